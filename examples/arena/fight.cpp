#include "fight.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>

using namespace mobwright;

namespace {

constexpr EventTypes wanted{EventType::damaged, EventType::healed, EventType::used, EventType::fault};

}  // namespace

Result<Fight> Fight::start(const std::filesystem::path& game) {
    const auto content = load_game(game);
    if (!content) return content.error();
    auto world = World::create(*content, {.seed = 7, .events = wanted, .host_space = true});
    if (!world) return world.error();
    const auto hero = world->spawn("hero");
    if (!hero) return hero.error();

    Fight fight{*std::move(world), *hero};
    fight.take_up_world();
    return fight;
}

void Fight::tick(const Controls& controls) {
    // The rules may refuse any of these: the hero may be staggered or dead, or the ability cooling down.
    if (controls.x != 0 || controls.y != 0)
        world.move(hero, std::atan2(controls.y, controls.x) * 180 / std::numbers::pi);
    if (controls.swing) world.use(hero, "swing");
    if (controls.shoot) world.use(hero, "shoot");

    world.step();
    physics->advance(world);

    // The view is still that of the tick before, so it has those who have just died.
    for (const Event& event : world.events()) {
        if (event.type == EventType::fault) std::cerr << event.text << '\n';
        const auto actor = std::ranges::find(view.actors, event.actor, &ActorView::id);
        if (actor != view.actors.end()) flashes.push_back({event, actor->at});
    }
    std::erase_if(flashes, [&](const Flash& flash) { return world.tick() - flash.event.tick >= flash_ticks; });
    world.view({}, view);
}

Result<> Fight::save(const std::filesystem::path& file) const { return write_file(file, world.save()); }

Result<> Fight::load(const std::filesystem::path& file) {
    const auto bytes = read_file(file);
    if (!bytes) return bytes.error();
    auto loaded = World::load(world.content(), *bytes, {.events = wanted});
    if (!loaded) return loaded.error();
    const std::vector<ActorId> players = loaded->actors("player");
    if (players.empty()) return Error{{{.code = "no_hero", .message = "this save has no hero", .file = file.string()}}};

    world = *std::move(loaded);
    hero = players.front();
    take_up_world();
    return {};
}

void Fight::take_up_world() {
    tiles = *world.tiles();
    physics = std::make_unique<Physics>(tiles);
    flashes.clear();
    world.view({}, view);
}
