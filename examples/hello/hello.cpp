// A snake bites a rat and leaves. The world is saved and loaded, and the poison goes on working.
#include <iostream>
#include <mobwright/mobwright.hpp>

using namespace mobwright;

int fail(const Error& error) {
    std::cerr << to_string(error);
    return 1;
}

void play(World& world, int ticks) {
    world.step(ticks);
    for (const Event& event : world.events()) {
        std::cout << "tick " << event.tick << ": " << world.content().text(event.kind) << ' ' << to_string(event.type);
        if (event.type == EventType::damaged) std::cout << " by " << to_string(event.amount);
        if (event.name) std::cout << " (" << world.content().text(event.name) << ')';
        std::cout << '\n';
    }
}

int main() {
    const auto content = load_game(GAME);
    if (!content) return fail(content.error());
    const EventTypes news{EventType::damaged, EventType::removed, EventType::died};
    auto world = World::create(*content, {.seed = 7, .events = news});
    if (!world) return fail(world.error());
    if (const auto rat = world->spawn("rat", {.at = Point{6, 0}}); !rat) return fail(rat.error());
    if (const auto snake = world->spawn("snake", {.at = Point{0, 0}}); !snake) return fail(snake.error());
    play(*world, 6);

    auto loaded = World::load(*content, world->save(), {.events = news});
    if (!loaded) return fail(loaded.error());
    std::cout << "saved and loaded\n";
    play(*loaded, 20);
}
