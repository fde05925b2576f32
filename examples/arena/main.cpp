// The window, the keyboard and the loop. `arena FRAMES` stops by itself after that many frames.
#include <SDL.h>

#include <chrono>
#include <cstdlib>
#include <iostream>

#include "draw.hpp"
#include "fight.hpp"

using namespace mobwright;

namespace {

constexpr const char* save_file = "arena.save";

Controls read_controls() {
    const Uint8* down = SDL_GetKeyboardState(nullptr);
    return {.x = (down[SDL_SCANCODE_D] | down[SDL_SCANCODE_RIGHT]) - (down[SDL_SCANCODE_A] | down[SDL_SCANCODE_LEFT]),
            .y = (down[SDL_SCANCODE_S] | down[SDL_SCANCODE_DOWN]) - (down[SDL_SCANCODE_W] | down[SDL_SCANCODE_UP]),
            .swing = down[SDL_SCANCODE_SPACE] != 0,
            .shoot = down[SDL_SCANCODE_F] != 0};
}

void play(Fight& fight, SDL_Renderer* renderer, long frames) {
    FixedStep pace(fight.world.content().info().tick_seconds);
    const Painter painter(renderer, fight.world.content());
    auto last_frame = std::chrono::steady_clock::now();
    std::string_view notice;
    Uint64 notice_ends = 0;
    const auto announce = [&](const Result<>& result, std::string_view done, std::string_view failed) {
        if (!result) std::cerr << to_string(result.error());
        notice = result ? done : failed;
        notice_ends = SDL_GetTicks64() + 1500;
    };

    for (long frame = 0; frames <= 0 || frame < frames; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return;
            if (key == SDLK_F5) announce(fight.save(save_file), "SAVED", "CANNOT SAVE");
            if (key == SDLK_F9) announce(fight.load(save_file), "LOADED", "CANNOT LOAD");
        }

        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> passed = now - last_frame;
        last_frame = now;
        for (Tick due = pace.advance(passed.count()); due > 0; --due) fight.tick(read_controls());

        painter.draw(fight, pace, SDL_GetTicks64() < notice_ends ? notice : "");
        SDL_RenderPresent(renderer);
        SDL_Delay(4);  // Not every display makes the frame wait.
    }
}

}  // namespace

int main(int argc, char* argv[]) {
    auto fight = Fight::start(GAME);
    if (!fight) {
        std::cerr << to_string(fight.error());
        return 1;
    }

    const SDL_Point size = Painter::size_of(fight->tiles);
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(size.x, size.y, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        std::cerr << "cannot open a window: " << SDL_GetError() << '\n';
        return 1;
    }
    SDL_SetWindowTitle(window, "Arena");
    SDL_RenderSetLogicalSize(renderer, size.x, size.y);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);

    play(*fight, renderer, argc > 1 ? std::strtol(argv[1], nullptr, 10) : 0);
    std::cout << "played " << fight->world.tick() << " ticks\n";

    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
