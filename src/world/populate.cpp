// Puts the actors of a map into its level: all of them at first, and later whatever a designer has edited.
#include <algorithm>
#include <map>

#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/death.hpp"
#include "rules/fixings.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/sleep.hpp"
#include "rules/stats.hpp"
#include "world/state.hpp"

namespace mobwright::world {
namespace {

using content::Placement;

record::Fixing fixing_of(const Placement& placement) { return {placement.part, placement.part_name}; }

class Populator {
public:
    Populator(State& state, sim::Level& level)
        : state_(state), scene_(state.scene(level)), placements_(state.game[level.record.name].placements) {}

    Population run() {
        match();
        // They may refer to each other, so all have their ids before any is made, and all are made before any runs.
        std::vector<record::Placed>& placed = scene_.level.placed;
        for (const std::size_t at : fresh_) {
            refs_[at] = rules::future_ref(scene_, result_.added++);
            placed[at].actor = refs_[at].id();
        }
        for (const std::size_t at : fresh_) add(placements_[at]);
        for (const std::size_t at : edited_) alter(placements_[at], refs_[at]);
        for (const std::size_t at : fresh_) {
            scene_.worker.send(sim::Order::begin, refs_[at], {});
            rules::drain(scene_);
        }
        rules::review_sleep(scene_);
        state_.rest(scene_.level);
        return result_;
    }

private:
    [[nodiscard]] bool is_omitted(const Placement& placement) const {
        return std::ranges::any_of(state_.game[state_.record.difficulty].omits, [&](Name tag) {
            return content::has(placement.tags, tag) || content::has(state_.game[placement.kind].traits.tags, tag);
        });
    }

    /// Doors, portals, spawners and their like follow the map. Creatures have lives of their own.
    [[nodiscard]] sim::Slot fixture(ActorId id) const {
        const sim::Slot slot = id ? scene_.actors.find(id) : sim::no_slot;
        return slot != sim::no_slot && scene_.core(slot).status == Status::inert ? slot : sim::no_slot;
    }

    void match() {
        std::map<std::uint32_t, record::Placed> old;
        for (const record::Placed& each : scene_.level.placed) old.emplace(each.mark, each);
        scene_.level.placed.clear();
        for (std::size_t at = 0; at < placements_.size(); ++at) {
            const Placement& placement = placements_[at];
            const auto before = old.find(placement.mark);
            const bool stays = before != old.end() && !is_replaced(before->second, placement);
            const ActorId id = stays ? before->second.actor : ActorId{};
            const Found found = id ? state_.find(id) : Found{};
            scene_.level.placed.push_back({placement.mark, placement.form, id});
            refs_.push_back(found ? found.core().ref : Ref{});
            if (!stays && !is_omitted(placement)) fresh_.push_back(at);
            if (!stays) continue;
            if (before->second.form != placement.form) edited_.push_back(at);
            old.erase(before);
        }
        for (const auto& entry : old) take_away(entry.second.actor);
        std::erase_if(fresh_, [&](std::size_t at) {
            return fixing_of(placements_[at]) && !rules::is_vacant(scene_, fixing_of(placements_[at]));
        });
    }

    [[nodiscard]] bool is_replaced(const record::Placed& before, const Placement& placement) const {
        if (before.form == placement.form) return false;
        const sim::Slot slot = fixture(before.actor);
        if (slot == sim::no_slot) return fixing_of(placement) && rules::is_vacant(scene_, fixing_of(placement));
        return scene_.core(slot).kind != placement.kind || scene_.detail(slot).fixing != fixing_of(placement);
    }

    void take_away(ActorId id) {
        const sim::Slot slot = fixture(id);
        if (slot == sim::no_slot) return;
        rules::spill_items(scene_, slot, sim::no_slot);
        rules::remove(scene_, slot);
        rules::drain(scene_);
        ++result_.removed;
    }

    sim::Values presets_of(const Placement& placement) {
        for (const Placement::Preset& preset : placement.presets) {
            const Word value = preset.link ? refs_[static_cast<std::size_t>(preset.value.bits)] : preset.value;
            scene_.worker.values.push_back({preset.var, 0, state_.game[preset.var].type, value});
        }
        return scene_.worker.values_from(0);
    }

    void add(const Placement& placement) {
        rules::Birth birth{.kind = placement.kind,
                           .at = placement.at,
                           .heading = placement.facing,
                           .presets = presets_of(placement),
                           .fixing = fixing_of(placement)};
        // A door stands where it was put, even in a wall. So does everyone on a map that has no tiles to step aside to.
        if (state_.game[birth.kind].vital && scene_.level.sectors == nullptr) rules::make_room(scene_, birth);
        rules::create(scene_, birth);
        rules::drain(scene_);
    }

    void alter(const Placement& placement, Ref ref) {
        const sim::Slot slot = fixture(ref.id());
        if (slot == sim::no_slot) return;
        const sim::Values presets = presets_of(placement);
        for (std::uint32_t at = 0; at < presets.count; ++at) {
            const record::Var var = scene_.worker.values[at];
            rules::write_var(scene_, slot, var.name, var.value);
        }
        rules::set_heading(scene_, slot, placement.facing);
        rules::set_down(scene_, slot, placement.at);
        if (fixing_of(placement)) rules::index_fixing(scene_, slot);
        if (scene_.detail(slot).home.level) scene_.edit(slot).home = scene_.spot(slot);
        rules::refresh(scene_, slot);
        rules::drain(scene_);
        ++result_.altered;
    }

    State& state_;
    sim::Scene scene_;
    const std::vector<Placement>& placements_;
    std::vector<Ref> refs_;  ///< By placement.
    std::vector<std::size_t> fresh_;
    std::vector<std::size_t> edited_;
    Population result_;
};

}  // namespace

Population populate(State& state, sim::Level& level) { return Populator(state, level).run(); }

}  // namespace mobwright::world
