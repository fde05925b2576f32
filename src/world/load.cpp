// A save into a world: as it is under the same content, and adapted under any other.
#include <utility>

#include "base/text.hpp"
#include "rules/commands.hpp"
#include "rules/fixings.hpp"
#include "rules/motion.hpp"
#include "rules/states.hpp"
#include "world/flaws.hpp"
#include "world/migration.hpp"

namespace mobwright {
namespace world {
namespace {

using Loaded = std::unique_ptr<Internals::Held<World>>;

Result<Loaded> load_as_it_is(const Content& content, SaveFile& file, const LoadOptions& options) {
    Loaded state;
    sim::Level* level = nullptr;
    auto note = file.levels.begin();
    const Result<> read = file.read({
        .world =
            [&](const record::World& own) {
                state = std::make_unique<Loaded::element_type>(content, own, file.tick, options);
            },
        .level =
            [&](const record::Level& own) {
                level = &state->open(own);
                level->placed = std::move(note++->placed);
            },
        .actor = [&](const record::Actor& actor) -> std::string_view {
            if (const std::string_view misfit = misfit_of(actor, state->game); !misfit.empty()) return misfit;
            if (actor.detail.fixing && !rules::is_vacant(state->scene(*level), actor.detail.fixing))
                return "its map has no such floor, ceiling or line for it";
            state->admit(*level, actor);
            return {};
        },
    });
    if (!read) return read.error();
    state->finish_admitting();
    state->pause();
    return state;
}

class Adapter {
public:
    Adapter(const Content& content, SaveFile& file, const LoadOptions& options)
        : content_(content),
          game_(content::game_of(content)),
          file_(file),
          options_(options),
          migration_(file, game_, options.drop_unknown),
          report_(migration_.report) {}

    Result<Loaded> run() {
        const Result<> read = file_.read({
            .world = [&](const record::World& own) { take_world(own); },
            .level = [&](const record::Level& own) { take_level(own); },
            .actor =
                [&](record::Actor& actor) {
                    take_actor(actor);
                    return std::string_view();
                },
        });
        if (!read) return read.error();
        if (report_.refused()) return report_.error();
        if (state_->record.issuers > base::last_issuer - game_.levels.size())
            return base::malformed(file_.format, "it has used up its ids");
        open_new_levels();
        state_->finish_admitting();
        for (const Mending& each : mendings_) mend(each);
        state_->for_each_level([&](sim::Level& level) { state_->rest(level); });
        rehouse();
        state_->for_each_level([&](sim::Level& level) { follow_map(level); });
        state_->worker.letters.insert(state_->worker.letters.end(), farewells_.begin(), farewells_.end());
        state_->pause();
        report_.tell("changed_content", "the game has changed since this was saved, and stats were computed afresh");
        state_->changes = report_.changes();
        return std::move(state_);
    }

private:
    void take_world(record::World own) {
        own.difficulty = migration_.names.need(Sort::difficulty, migration_.text(own.difficulty)).difficulty;
        if (!own.difficulty) own.difficulty = game_.settings.difficulty;
        state_ = std::make_unique<Loaded::element_type>(content_, own, file_.tick, options_);
        reshaped_.resize(game_.levels.size());
    }

    void take_level(record::Level own) {
        SaveFile::LevelNote& note = file_.levels[levels_read_++];
        const std::string_view was = migration_.text(own.name);
        own.name = migration_.names.need(Sort::level, was).level;
        level_ = nullptr;
        if (!own.name) return;
        if (state_->levels[own.name.index]) {
            return report_.refuse(
                base::join({"two of the save's levels would both become '", game_.names(own.name), "'"}),
                "drop one of them instead");
        }
        reshaped_[own.name.index] = note.terrain != game_[own.name].terrain;
        if (reshaped_[own.name.index]) own.echoes.clear();
        level_ = &state_->open(own);
        level_->placed = std::move(note.placed);
    }

    void take_actor(record::Actor& actor) {
        if (level_ == nullptr && !is_keeper(actor)) return see_off(actor);
        const std::optional<Mending> mending = migration_.translate(actor);
        if (!mending) return see_off(actor);
        if (actor.detail.fixing &&
            (level_ == nullptr || !rules::is_vacant(state_->scene(*level_), actor.detail.fixing))) {
            report_.tell("removed",
                         base::quoted(game_.names(actor.core.kind)) + " was part of a map that has lost that part");
            return see_off(actor);
        }
        if (level_ == nullptr) return homeless_.push_back({actor, *mending});
        state_->admit(*level_, actor);
        mendings_.push_back(*mending);
    }

    /// Players and pets outlive their level.
    [[nodiscard]] bool is_keeper(const record::Actor& actor) const {
        return std::ranges::any_of(game_.settings.keepers, [&](Name tag) {
            return content::has(file_.note(actor.core.kind).tags, game_.names(tag));
        });
    }

    /// As for any removal, its master is told and those bound to it go too.
    void see_off(const record::Actor& actor) {
        const Ref gone = actor.core.ref;
        if (actor.detail.master)
            farewells_.push_back({{.order = sim::Order::lose, .to = actor.detail.master, .from = gone}, {}});
        for (const Ref minion : actor.detail.minions)
            farewells_.push_back({{.order = sim::Order::remove, .any_life = true, .to = minion, .from = gone}, {}});
    }

    void open_new_levels() {
        const bool empty = !content::has(state_->tuning.open_levels, true);
        for (std::size_t at = 0; at < game_.levels.size(); ++at) {
            const LevelId name = LevelId::at(at);
            if (state_->levels[at] || (state_->record.partial && !(empty && name == game_.settings.level))) continue;
            state_->open(name);
            report_.tell("added", base::join({"the level '", game_.names(name), "' is new"}));
        }
    }

    void mend(const Mending& mending) {
        const Found found = state_->find(mending.who.id());
        if (!found || found.core().ref != mending.who) return;
        const sim::Scene scene = state_->scene(*found.level);
        migration_.mend(scene, found.slot, mending);
        if (reshaped_[found.level->record.name.index]) find_room(scene, found.slot);
        rules::settle(scene, found.slot);
        rules::drain(scene);
    }

    void find_room(const sim::Scene& scene, sim::Slot slot) {
        if (scene.detail(slot).walk.under_way) scene.edit(slot).walk.postponed = true;
        const space::Box box = scene.box(slot);
        if (!scene.is(slot, sim::mark::solid) || !scene.kind(slot).vital ||
            scene.level.space->fits(box, rules::passage_of(scene.stats(slot))))
            return;
        const content::Level& level = game_[scene.level.record.name];
        std::optional<Point> room = rules::room_near(scene, scene.stats(slot), box.centre, slot);
        if (!room && scene.is(slot, sim::mark::keeper))
            room = rules::room_near(scene, scene.stats(slot), level.start, slot).value_or(level.start);
        if (room) rules::set_down(scene, slot, *room);
        report_.tell("moved",
                     base::join({"'", game_.names(scene.core(slot).kind), "' was in a new wall of '",
                                 game_[level.name].text, room ? "', and was moved" : "', with no room nearby"}));
    }

    void follow_map(sim::Level& level) {
        const Population population = populate(*state_, level);

        const std::string where = base::join({"the map of '", game_.names(level.record.name), "'"});
        report_.tell("added", "an actor was added to " + where, population.added);
        report_.tell("removed", "an actor was removed from " + where, population.removed);
        report_.tell("altered", "an actor was moved or edited on " + where, population.altered);
    }

    void rehouse() {
        const LevelId name = *state_->level_named({});
        for (Newcomer& each : homeless_) {
            each.actor.body.at = game_[name].start;
            report_.tell("moved",
                         base::join({"'", game_.names(each.actor.core.kind),
                                     "' was in a level that is gone, and was moved to '", game_.names(name), "'"}));
        }
        migration_.bring_in(*state_, *state_->levels[name.index], homeless_, EventType::arrived);
    }

    const Content& content_;
    const content::Game& game_;
    SaveFile& file_;
    const LoadOptions& options_;
    Migration migration_;
    Report& report_;
    Loaded state_;
    sim::Level* level_ = nullptr;  ///< Null while the actors of a level that is gone are read.
    std::size_t levels_read_ = 0;
    std::vector<bool> reshaped_;  ///< By LevelId.
    std::vector<Mending> mendings_;
    std::vector<Newcomer> homeless_;
    std::vector<sim::Letter> farewells_;
};

Result<Loaded> load(const Content& content, base::Bytes save, const LoadOptions& options) {
    Result<SaveFile> file = SaveFile::open(save);
    if (!file) return file.error();
    const content::Game& game = content::game_of(content);
    if (file->fingerprint == game.fingerprint && file->names.bind(game)) return load_as_it_is(content, *file, options);
    return Adapter(content, *file, options).run();
}

/// Puts the unread events of one world ahead of another's, in the other's names.
void hand_over_events(const State& from, State& to) {
    std::vector<Event> events = from.worker.log.events;
    for (Event& event : events) {
        event.kind = to.game.symbols.find(from.game.names(event.kind));
        event.name = to.game.symbols.find(from.game.names(event.name));
        if (!event.text.empty()) event.text = to.worker.log.keep(std::string(event.text));
    }
    to.worker.log.events.insert(to.worker.log.events.begin(), events.begin(), events.end());
    to.old_events = from.old_events;
    if (to.invariants) to.invariants->has_seen(to.worker.log.events.size());
}

}  // namespace
}  // namespace world

Result<World> World::load(const Content& content, std::span<const std::byte> save, const LoadOptions& options) {
    Result<world::Loaded> state = world::load(content, save, options);
    if (!state) return state.error();
    return World(std::move(*state));
}

Result<> World::reload(const Content& content, const ReloadOptions& options) {
    Result<world::Loaded> next =
        world::load(content, save(), {held_->wanted, held_->invariants != nullptr, options.drop_unknown});
    if (!next) return next.error();
    Held& state = **next;
    world::hand_over_events(*held_, state);
    if (held_->recorder) {
        held_->recorder->end_segment(*held_);
        state.recorder = std::move(held_->recorder);
        state.recorder->begin_segment(state, state.recorder->hash_every());
    }
    held_ = std::move(*next);
    return {};
}

}  // namespace mobwright
