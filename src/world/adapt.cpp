#include "world/adapt.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "record/codec.hpp"
#include "rules/commands.hpp"
#include "rules/fixings.hpp"
#include "rules/motion.hpp"
#include "rules/states.hpp"
#include "world/migration.hpp"
#include "world/populate.hpp"
#include "world/shifts.hpp"

namespace mobwright::world {
namespace {

class Adapter {
public:
    Adapter(const Content& content, SaveFile& file, const LoadOptions& options)
        : content_(content),
          game_(content::game_of(content)),
          file_(file),
          options_(options),
          migration_(file, game_, options.drop_unknown),
          report_(migration_.report),
          maps_(file.maps),
          map_names_(record::NameTable::read(maps_)),
          old_levels_(game_.levels.size()),
          shifts_(game_) {}

    Result<Loaded> run() {
        read_maps();
        if (const Result<> found = find_shifts(); !found) return found.error();
        const Result<> read = file_.read({
            .world = [&](const record::World& own) { take_world(own); },
            .level = [&](const record::Level& own) { take_level(own); },
            .actor =
                [&](record::Actor actor, bool /*plain*/) {
                    take_actor(actor);
                    return std::string_view();
                },
        });
        if (!read) return read.error();
        if (!maps_.finished()) return base::malformed(file_.format, "its maps do not add up");
        state_->finish_admitting();
        rescue_strays();
        if (report_.refused()) return report_.error();
        if (state_->record.issuers > base::last_issuer - game_.levels.size())
            return base::malformed(file_.format, "it has used up its ids");
        open_new_levels();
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
    struct OldLevel {
        bool reshaped = false;
        std::vector<record::Drawn> objects;
    };

    /// An actor of a level that is gone, not yet in the game's terms.
    struct Stray {
        record::Actor actor;
        bool saved = false;
    };

    void take_world(record::World own) {
        own.difficulty = migration_.names.need(Sort::difficulty, migration_.text(own.difficulty)).difficulty;
        if (!own.difficulty) own.difficulty = game_.settings.difficulty;
        state_ = std::make_unique<Loaded::element_type>(content_, own, file_.tick, options_);
    }

    /// What the game no longer has cannot match anything, so nothing here needs declaring.
    void translate(record::Drawn& object) {
        const content::NameLists& names = map_names_.names;
        Renaming& renaming = migration_.names;
        object.kind = renaming.find(Sort::kind, names(object.kind)).kind;
        object.fixing.name = game_.symbols.find(names(object.fixing.name));
        for (record::Var& var : object.presets) {
            var.name = renaming.find_var(names(var.name), var.type);
            if (var.type == Scalar::name)
                var.value = renaming.name_of(renaming.find(Sort::word, names(var.value.name())));
        }
        std::erase_if(object.presets, [](const record::Var& var) { return !var.name; });
    }

    void read_maps() {
        for (const SaveFile::LevelNote& note : file_.levels) {
            std::vector<record::Drawn>& objects = drawn_.emplace_back();
            record::Decoder decoder(maps_, map_names_, 0);
            while (objects.size() < note.placed.size() && !maps_.failed()) {
                decoder.get(objects.emplace_back());
                translate(objects.back());
            }
        }
    }

    /// An actor may hold a place in any level, so this takes a reading of its own before the first is admitted.
    Result<> find_shifts() {
        if (std::ranges::equal(file_.levels, game_.levels, {}, &SaveFile::LevelNote::terrain, &content::Level::terrain))
            return {};
        std::size_t count = 0;
        const auto measure = [&](const record::Level& own) {
            const std::size_t at = count++;
            const LevelId name = migration_.names.find(Sort::level, migration_.text(own.name)).level;
            const Point shift = name ? shift_of(game_[name], drawn_[at], file_.levels[at].terrain) : Point{};
            if (shift == Point{}) return;
            shifts_.set(name, shift);
            report_.tell("shifted",
                         base::join({"the map of '", game_.names(name), "' has moved by ", to_string(shift.x), ", ",
                                     to_string(shift.y), ", and all in it moved too"}));
        };
        return file_.read({.world = [](const record::World&) {},
                           .level = measure,
                           .actor = [](const record::Actor& /*any*/, bool /*plain*/) { return std::string_view(); }});
    }

    void take_level(record::Level own) {
        OldLevel old{.objects = std::move(drawn_[levels_read_])};
        SaveFile::LevelNote& note = file_.levels[levels_read_++];
        for (record::Drawn& object : old.objects) shifts_.apply(object.presets);
        own.name = migration_.names.need(Sort::level, migration_.text(own.name)).level;
        level_ = nullptr;
        if (!own.name) return;
        if (state_->levels[own.name.index]) {
            return report_.refuse(
                base::join({"two of the save's levels would both become '", game_.names(own.name), "'"}),
                "drop one of them instead");
        }
        old.reshaped = note.terrain != game_[own.name].terrain;
        if (old.reshaped) own.echoes.clear();
        old_levels_[own.name.index] = std::move(old);
        level_ = &state_->open(own);
        level_->placed = std::move(note.placed);
    }

    void take_actor(record::Actor& actor) {
        if (level_ == nullptr) return strays_.push_back({actor});
        const std::string_view kind = migration_.text(actor.core.kind);
        const std::optional<Mending> mending = migration_.translate(actor);
        if (!mending) return see_off(actor, base::quoted(kind) + " was removed, since its kind is gone");
        if (actor.detail.fixing && !rules::is_vacant(state_->scene(*level_), actor.detail.fixing))
            return see_off(actor, base::quoted(kind) + " was removed, since its floor, ceiling or line is gone");
        shifts_.apply(actor, level_->record.name);
        state_->admit(*level_, actor);
        mendings_.push_back(*mending);
    }

    /// As for any removal, its master is told and those bound to it go too.
    void see_off(const record::Actor& actor, std::string why) {
        const Ref gone = actor.core.ref;
        report_.tell("removed", std::move(why));
        dropped_.insert(gone.id());
        if (actor.detail.master)
            farewells_.push_back({{.order = sim::Order::lose, .to = actor.detail.master, .from = gone}, {}});
        for (const Ref minion : actor.detail.minions)
            farewells_.push_back({{.order = sim::Order::remove, .any_life = true, .to = minion, .from = gone}, {}});
    }

    /// Players outlive their level, and so do their pets, wherever the players are.
    void rescue_strays() {
        std::map<ActorId, const record::Actor*> masters;
        const auto is_player = [&](const Note& kind) {
            return content::has(kind.tags, game_.names(content::words::player)) ||
                   content::has(kind.tags, game_.names(content::words::pet)) ||
                   content::has(kind.tags, game_.names(game_.settings.player));
        };
        const auto has_living_master = [&](const record::Actor& actor) {
            const ActorId master = actor.detail.master.id();
            if (const auto found = masters.find(master); found != masters.end())
                return actor.core.status != Status::inert ||
                       content::has(found->second->detail.minions, actor.core.ref);
            const Found elsewhere = master ? state_->find(master) : Found{};
            return elsewhere && actor.core.status != Status::inert &&
                   content::has(game_[elsewhere.core().kind].traits.tags, content::words::player);
        };
        // A pet may come before its master, and have pets of its own.
        constexpr unsigned generations = 4;
        for (unsigned round = 0; round < generations; ++round) {
            for (Stray& each : strays_) {
                each.saved = each.saved || (!each.actor.detail.fixing && (is_player(file_.note(each.actor.core.kind)) ||
                                                                          has_living_master(each.actor)));
                if (each.saved) masters.emplace(each.actor.core.ref.id(), &each.actor);
            }
        }
        for (Stray& each : strays_) {
            const std::string_view kind = migration_.text(each.actor.core.kind);
            const std::optional<Mending> mending = each.saved ? migration_.translate(each.actor) : std::nullopt;
            if (mending) shifts_.apply(each.actor, {});
            mending ? homeless_.push_back({std::move(each.actor), *mending})
                    : see_off(each.actor, base::quoted(kind) + " was removed, since its level is gone");
        }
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
        const bool reshaped = old_levels_[found.level->record.name.index].reshaped;
        if (reshaped && scene.detail(found.slot).walk.under_way) scene.edit(found.slot).walk.postponed = true;
        // Among sectors, a map may stand a creature partly in a wall on purpose.
        if (reshaped || scene.level.sectors == nullptr) find_room(scene, found.slot);
        rules::settle(scene, found.slot);
        rules::drain(scene);
    }

    /// Takes a creature out of a wall; and a corpse or a pile, which may hold a player's things.
    void find_room(const sim::Scene& scene, sim::Slot slot) {
        const bool creature = scene.is(slot, sim::mark::solid) && scene.kind(slot).vital;
        const bool remains = !scene.detail(slot).items.empty() &&
                             (scene.detail(slot).corpse_of || scene.core(slot).kind == game_.settings.pile);
        const space::Passage passage = creature ? rules::passage_of(scene.stats(slot)) : space::any_opening;
        const space::Box box = creature ? scene.box(slot) : space::Box{scene.body(slot).at};
        if (!(creature || remains) || scene.level.space->fits(box, passage)) return;
        std::vector<Word> stats(scene.stats(slot), scene.stats(slot) + game_.stats.size());
        stats[content::stats::solid.index] = Word::of(true);
        const content::Level& level = game_[scene.level.record.name];
        std::optional<Point> room = rules::room_near(scene, stats.data(), box.centre, slot);
        if (!room && (remains || content::has(scene.kind(slot).traits.tags, content::words::player)))
            room = rules::room_near(scene, stats.data(), level.start, slot).value_or(level.start);
        if (room) rules::set_down(scene, slot, *room);
        report_.tell("moved",
                     base::join({"'", game_.names(scene.core(slot).kind), "' was in a wall of '",
                                 game_[level.name].text, room ? "', and was moved" : "', with no room nearby"}));
    }

    void follow_map(sim::Level& level) {
        // One that this load has dropped did not die, so whatever the map has in its place is new.
        for (ActorId& id : level.placed) id = dropped_.contains(id) ? ActorId{} : id;
        const LevelId name = level.record.name;
        const Population population =
            populate(*state_, level, old_levels_[name.index].objects, shifts_.of(name), file_.ticks_a_second);
        const auto tell = [&](std::string_view code, const std::map<KindId, unsigned>& counts, std::string_view what) {
            for (const auto& [kind, count] : counts) {
                report_.tell(
                    code, base::join({"'", game_.names(kind), "' was ", what, " the map of '", game_.names(name), "'"}),
                    count);
            }
        };
        tell("added", population.added, "added to");
        tell("removed", population.removed, "removed from");
        tell("altered", population.altered, "moved or edited on");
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
    base::Reader maps_;
    record::NameTable map_names_;
    Loaded state_;
    sim::Level* level_ = nullptr;  ///< Null while the actors of a level that is gone are read.
    std::size_t levels_read_ = 0;
    std::vector<OldLevel> old_levels_;               ///< By LevelId.
    std::vector<std::vector<record::Drawn>> drawn_;  ///< In the file's order, until each level is read.
    Shifts shifts_;
    std::vector<Mending> mendings_;
    std::vector<Stray> strays_;
    std::vector<Newcomer> homeless_;
    std::set<ActorId> dropped_;
    std::vector<sim::Letter> farewells_;
};

}  // namespace

Result<Loaded> load_adapted(const Content& content, SaveFile& file, const LoadOptions& options) {
    return Adapter(content, file, options).run();
}

}  // namespace mobwright::world
