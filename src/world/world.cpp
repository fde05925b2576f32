// A world's life, its time and its answers. What the host does to it is in calls.cpp.
#include "mobwright/world.hpp"

#include <utility>

#include "base/error.hpp"
#include "rules/intents.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"
#include "world/border.hpp"
#include "world/describe.hpp"
#include "world/input.hpp"
#include "world/save_file.hpp"
#include "world/values.hpp"
#include "world/write_save.hpp"

namespace mobwright {

World::World(std::unique_ptr<Held> held) : held_(std::move(held)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<> World::step(Tick ticks) {
    if (held_->border != nullptr)
        return base::error("shared", "this world is a server's or a peer's", "step the server or the peer instead");
    world::step(*held_, ticks);
    return {};
}

void World::lend(Threads threads) {
    held_->crew =
        threads.count > 1 && threads.run ? std::make_unique<world::Crew>(*held_, std::move(threads)) : nullptr;
}

std::optional<Tick> World::next_deadline() const { return world::next_deadline(*held_); }

std::span<const Event> World::events(EventTypes types) {
    const bool all = types == EventTypes::all() && held_->worker.wanted == held_->wanted;
    return all ? held_->reading.take_all() : held_->reading.take(types, held_->wanted);
}

void World::prefetch(std::span<const ActorId> actors) const {
    for (const ActorId id : actors) {
        if (const sim::Level* level = held_->level_of_issuer(id)) level->actors.prefetch_to_find(id);
    }
}

std::span<const Intent> World::intents() {
    held_->intents.clear();
    held_->for_each_level([&](sim::Level& level) {
        for (const sim::SlotOfId& each : level.asking.members())
            rules::list_intents(held_->scene(level), each.slot, held_->intents);
    });
    return held_->intents;
}

std::span<const Finding> World::changes() const { return held_->changes; }

std::vector<std::byte> World::save() const {
    if (!world::is_a_peers(*held_)) return world::write_save(*held_);
    return {world::note_for_a_save().begin(), world::note_for_a_save().end()};
}

std::uint64_t World::hash() const { return world::hash_of(*held_); }

Result<> World::record(const RecordOptions& options) {
    if (world::is_a_peers(*held_))
        return base::error("shared", "a peer's world cannot be recorded", "it holds only what its player sees");
    std::unique_ptr<world::Recorder> recorder;
    if (options.after != nullptr) recorder = std::move(options.after->held_->recorder);
    if (recorder) recorder->end_segment(*options.after->held_);
    held_->recorder = recorder ? std::move(recorder) : std::make_unique<world::Recorder>();
    held_->recorder->begin_segment(*held_, options.hash_every);
    return {};
}

std::vector<std::byte> World::recording() const {
    return held_->recorder ? held_->recorder->write(*held_) : std::vector<std::byte>();
}

std::span<const Finding> World::violations() const {
    return held_->invariants ? held_->invariants->violations() : std::span<const Finding>();
}

const Content& World::content() const { return held_->content; }

Tick World::tick() const { return held_->now; }

Census World::census() const {
    Census census;
    held_->for_each_level([&](const sim::Level& level) {
        census.actors += level.actors.size();
        census.awake += level.actors.size() - level.counts.asleep;
        census.deaths += level.record.deaths;
        census.faults += level.record.faults;
    });
    return census;
}

std::vector<ActorId> World::actors(NameRef tag) const {
    std::vector<ActorId> found;
    const Result<Name> wanted = world::resolve(held_->game, tag, content::Expect::anything);
    if (!wanted) return found;
    held_->for_each_level([&](sim::Level& level) {
        for (const sim::SlotOfId& each : level.actors.by_id()) {
            if (!*wanted || rules::has_tag(held_->scene(level), each.slot, *wanted)) found.push_back({each.id});
        }
    });
    return found;
}

Result<Value> World::get(ActorId actor, NameRef stat_or_var) const {
    const content::Game& game = held_->game;
    const world::Found found = held_->find(actor);
    if (!found) return world::gone(actor);
    const auto resolved = world::resolve_value(game, stat_or_var, true);
    if (!resolved) return resolved.error();
    const content::Symbol& symbol = **resolved;
    const sim::Scene scene = held_->scene(*found.level);
    if (symbol.stat) return world::value_of(game.names, game[symbol.stat].type, scene.stat(found.slot, symbol.stat));
    if (symbol.var == content::vars::facing) return Value(rules::heading_of(scene, found.slot));
    const auto part = [&](unsigned offset) { return scene.var(found.slot, VarId::at(symbol.var.index + offset)); };
    if (symbol.place)
        return Value(
            Place{std::string(game.names(part(0).name())), {part(1).number(), part(2).number(), part(3).number()}});
    const Word word = symbol.var == content::vars::target ? scene.body(found.slot).target : part(0);
    const Scalar type = game[symbol.var].type;
    return world::value_of(game.names, type, type == Scalar::actor && !held_->is_live(word.ref()) ? Word{} : word);
}

Result<Point> World::position(ActorId actor) const {
    const world::Found found = held_->find(actor);
    if (!found) return world::gone(actor);
    return found.level->actors.cold(found.slot).body.at;
}

Result<BodyInfo> World::body(ActorId actor) const {
    const world::Found found = held_->find(actor);
    if (!found) return world::gone(actor);
    const sim::Scene scene = held_->scene(*found.level);
    const space::Box box = scene.box(found.slot);
    return BodyInfo{{box.half_x * 2, box.half_y * 2, scene.stat(found.slot, content::stats::height).number()},
                    scene.stat(found.slot, content::stats::stride).number(),
                    scene.is(found.slot, sim::mark::solid),
                    scene.stat(found.slot, content::stats::flies).flag()};
}

Result<std::vector<std::string>> World::tiles(NameRef level) const {
    const Result<LevelId> name = held_->level_named(level);
    if (!name) return name.error();
    const content::Level& map = held_->game[*name];
    std::vector<std::string> rows;
    for (const std::uint8_t cell : map.cells) {
        if (rows.empty() || std::ssize(rows.back()) == map.width) rows.emplace_back();
        rows.back() += (cell & content::cell::stops_all) != 0    ? '#'
                       : (cell & content::cell::stops_feet) != 0 ? '~'
                                                                 : '.';
    }
    return rows;
}

Result<ActorInfo> World::describe(ActorId actor) const {
    const world::Found found = held_->find(actor);
    if (!found) return world::gone(actor);
    record::Actor record;
    found.level->actors.copy_out(found.slot, record);
    const content::Game& game = held_->game;
    return world::describe(
        record, found.level->record.name,
        {game.names, [&](base::Family family, std::size_t index) { return world::note_on(game, family, index); },
         [&](Ref ref) { return held_->is_live(ref); }, held_->now});
}

}  // namespace mobwright
