#include "draw.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "art.hpp"

using namespace mobwright;

namespace {

constexpr int tile = 12;
constexpr int pixels_a_dot = 4;
constexpr Uint32 white = 0xf4f0e6ff, grey = 0x9a94b0ff, red = 0xf0564aff, green = 0x8fe05aff, gold = 0xffd35aff;

double number(const World& world, ActorId actor, Name name) {
    const auto value = world.get(actor, name);
    return value ? std::get<Number>(*value).to_double() : 0;
}

Uint32 faded(Uint32 rgba, double age) { return (rgba & ~0xffU) | static_cast<Uint32>(255 * (1 - age * age)); }

}  // namespace

Painter::Painter(SDL_Renderer* renderer, const Content& content)
    : renderer_(renderer),
      poison_(content.name("poison")),
      swing_(content.name("swing")),
      max_health_(content.name("max_health")),
      kills_(content.name("kills")) {
    for (const Sprite& sprite : sprites) sprites_[content.name(sprite.kind)] = &sprite;
}

SDL_Point Painter::size_of(const Tiles& tiles) {
    return {static_cast<int>(tiles.at(0).size()) * tile * pixels_a_dot,
            static_cast<int>(tiles.size() + 1) * tile * pixels_a_dot};
}

void Painter::draw(const Fight& fight, const FixedStep& pace, std::string_view notice) const {
    SDL_SetRenderDrawColor(renderer_, 0x16, 0x14, 0x20, 0xff);
    SDL_RenderClear(renderer_);
    draw_tiles(fight.tiles);
    for (const int layer : {0, 1, 2}) {
        for (const ActorView& actor : fight.view.actors) {
            const auto sprite = sprites_.find(actor.kind);
            if (sprite != sprites_.end() && sprite->second->layer == layer)
                draw_actor(fight, actor, pace.place_of(actor));
        }
    }
    for (const Flash& flash : fight.flashes)
        draw_flash(flash,
                   (static_cast<double>(fight.world.tick() - flash.event.tick) + pace.blend()) / Fight::flash_ticks);

    const double width = static_cast<double>(fight.tiles[0].size()) * tile;
    const double bottom = static_cast<double>(fight.tiles.size()) * tile;
    text(20, bottom + 4, "KILLS " + to_string(Number(number(fight.world, fight.hero, kills_))), 0.75, gold);
    text(width - 88, bottom + 4, "WASD MOVE   SPACE SWING   F SHOOT   F5 SAVE   F9 LOAD", 0.75, grey);
    if (notice.empty()) return;
    box(width / 2 - 30, 1, 60, 10, 0x161420e0);
    text(width / 2, 3.5, notice, 1, white);
}

void Painter::draw_tiles(const Tiles& tiles) const {
    for (std::size_t row = 0; row < tiles.size(); ++row) {
        for (std::size_t column = 0; column < tiles[row].size(); ++column) {
            const double x = static_cast<double>(column) * tile, y = static_cast<double>(row) * tile;
            if (tiles[row][column] != '#') {
                box(x, y, tile, tile, (row + column) % 2 == 0 ? 0x35324aff : 0x312e45ff);
                if (row > 0 && tiles[row - 1][column] == '#') box(x, y, tile, 2, 0x00000050);
                continue;
            }
            box(x, y, tile, tile, 0x474463ff);
            box(x, y, 11, 5, 0x6b6890ff);
            box(x, y + 6, 5, 5, 0x615e84ff);
            box(x + 6, y + 6, 6, 5, 0x615e84ff);
        }
    }
}

void Painter::draw_actor(const Fight& fight, const ActorView& actor, Vector at) const {
    const Sprite& sprite = *sprites_.at(actor.kind);
    const auto width = static_cast<double>(sprite.rows[0].size()), height = static_cast<double>(sprite.rows.size());
    const bool walking = std::hypot(actor.at.x - actor.previous.x, actor.at.y - actor.previous.y) > 0.02;
    const bool hops = actor.status == Status::alive && walking && fight.world.tick() / 4 % 2 == 0;
    const bool mirrored = actor.status == Status::alive && std::cos(actor.facing * std::numbers::pi / 180) < -0.01;
    const double left = at.x * tile - width / 2, top = at.y * tile - height / 2;

    if (sprite.layer == 1) box(left + 1, top + height - 1, width - 2, 2, 0x00000050);
    double y = hops ? top - 0.5 : top;
    for (const std::string_view row : sprite.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const char ink = row[mirrored ? row.size() - 1 - column : column];
            if (ink != '.') box(left + static_cast<double>(column), y, 1, 1, palette.at(ink));
        }
        y += 1;
    }
    if (actor.status != Status::alive) return;

    const bool poisoned = std::ranges::count(fight.view.effects_of(actor), poison_, &EffectView::name) > 0;
    box(at.x * tile - 5.25, top - 3.25, 10.5, 1.5, 0x000000c0);
    box(at.x * tile - 5, top - 3, 10 * actor.vital / number(fight.world, actor.id, max_health_), 1,
        poisoned ? green : red);
    if (actor.cast) text(at.x * tile + 7, top - 5, "!", 1, gold);
}

/// `age` goes from 0 to 1.
void Painter::draw_flash(const Flash& flash, double age) const {
    const Event& event = flash.event;
    const double x = flash.at.x * tile, y = flash.at.y * tile;
    if (event.type == EventType::damaged || event.type == EventType::healed) {
        const bool healed = event.type == EventType::healed;
        const Uint32 ink = healed ? gold : event.name == poison_ ? green : white;
        text(x, y - 13 - 10 * age, (healed ? "+" : "") + to_string(event.amount), 1, faded(ink, age));
    } else if (event.name == swing_ && age < 0.3) {
        const double radius = 10 + 30 * age;
        for (int spark = 0; spark < 48; ++spark) {
            const double angle = spark * std::numbers::pi / 24;
            box(x + radius * std::cos(angle) - 0.5, y + radius * std::sin(angle) - 0.5, 1, 1, faded(white, age / 0.3));
        }
    }
}

void Painter::text(double middle, double y, std::string_view words, double dot, Uint32 rgba) const {
    double x = middle - (static_cast<double>(words.size()) * 4 - 1) * dot / 2;
    for (const char letter : words) {
        const std::size_t at = letters.find(letter);
        for (int row = 0; row < 5 && at != std::string_view::npos; ++row) {
            for (int column = 0; column < 3; ++column) {
                if ((glyphs.at(at) >> (14 - row * 3 - column) & 1) != 0)
                    box(x + column * dot, y + row * dot, dot, dot, rgba);
            }
        }
        x += 4 * dot;
    }
}

void Painter::box(double x, double y, double width, double height, Uint32 rgba) const {
    const auto pixel = [](double dots) { return static_cast<int>(std::floor(dots * pixels_a_dot + 0.5)); };
    const auto channel = [&](int shift) { return static_cast<Uint8>(rgba >> shift); };
    const SDL_Rect area{pixel(x), pixel(y), pixel(x + width) - pixel(x), pixel(y + height) - pixel(y)};
    SDL_SetRenderDrawColor(renderer_, channel(24), channel(16), channel(8), channel(0));
    SDL_RenderFillRect(renderer_, &area);
}
