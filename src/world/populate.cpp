#include "world/populate.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/death.hpp"
#include "rules/fixings.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/sleep.hpp"
#include "rules/stats.hpp"

namespace mobwright::world {
namespace {

using content::Placement;
using record::Drawn;

constexpr std::size_t unmatched = SIZE_MAX;

record::Fixing fixing_of(const Placement& placement) { return {placement.part, placement.part_name}; }

Ref link_to(std::size_t position) { return Ref::to(base::make_id(1, static_cast<std::uint32_t>(position)), 1); }

/// For each placement, which of the old objects it is. One with no mark is known by its kind and place, or failing
/// that is the next of its kind, so that nudging it does not make a second. One whose mark is new may still
/// be a copy of an old one, in the very same place.
std::vector<std::size_t> match_objects(std::span<const Placement> now, std::span<const Drawn> before) {
    std::vector<std::size_t> matches(now.size(), unmatched);
    std::vector<bool> taken(before.size());
    const auto pair_by = [&](auto key) {
        std::map<decltype(key(Drawn{})), std::deque<std::size_t>> waiting;
        for (std::size_t at = 0; at < before.size(); ++at) {
            if (!taken[at]) waiting[key(before[at])].push_back(at);
        }
        for (std::size_t at = 0; at < now.size(); ++at) {
            const auto found = matches[at] == unmatched ? waiting.find(key(now[at])) : waiting.end();
            if (found == waiting.end() || found->second.empty()) continue;
            taken[matches[at] = found->second.front()] = true;
            found->second.pop_front();
        }
    };
    if (before.empty()) return matches;
    pair_by([](const auto& each) { return std::tuple(each.mark, each.kind, each.at.x, each.at.y); });
    pair_by([](const auto& each) { return std::pair(each.mark, each.kind); });
    pair_by([](const auto& each) { return std::tuple(each.kind, each.at.x, each.at.y); });
    return matches;
}

class Populator {
public:
    Populator(State& state, sim::Level& level, std::span<const Drawn> before, Point shift, Number ticks_a_second)
        : state_(state),
          scene_(state.scene(level)),
          placements_(state.game[level.record.name].placements),
          before_(before),
          shift_(shift),
          old_ticks_a_second_(ticks_a_second),
          old_ids_(std::move(level.placed)),
          matches_(match_objects(placements_, before)) {}

    Population run() {
        clear_the_way();
        // They may refer to each other, so all have their ids before any is made, and all are made before any runs.
        std::vector<ActorId>& placed = scene_.level.placed;
        std::vector<std::size_t> fresh;
        placed.assign(placements_.size(), {});
        for (std::size_t at = 0; at < placements_.size(); ++at) {
            if (matches_[at] != unmatched) {
                placed[at] = old_ids_[matches_[at]];
            } else if (can_add(placements_[at])) {
                placed[at] = rules::future_ref(scene_, fresh.size()).id();
                fresh.push_back(at);
            }
        }
        for (const std::size_t at : fresh) add(at);
        for (const std::size_t at : fresh) aim(at);
        for (std::size_t at = 0; at < placements_.size(); ++at) {
            if (matches_[at] != unmatched) alter(at);
        }
        for (const std::size_t at : fresh) {
            scene_.worker.send(sim::Order::begin, Ref::to(placed[at], 1), {});
            rules::drain(scene_);
        }
        rules::review_sleep(scene_);
        state_.rest(scene_.level);
        for (const std::size_t at : fresh) ++result_.added[placements_[at].kind];
        return result_;
    }

private:
    [[nodiscard]] bool can_add(const Placement& placement) const {
        const auto omits = [&](Name tag) {
            return content::has(placement.tags, tag) || content::has(state_.game[placement.kind].traits.tags, tag);
        };
        return std::ranges::none_of(state_.game[state_.record.difficulty].omits, omits) &&
               (!fixing_of(placement) || rules::is_vacant(scene_, fixing_of(placement)));
    }

    [[nodiscard]] sim::Slot slot_of(ActorId id) const { return id ? scene_.actors.find(id) : sim::no_slot; }

    /// Doors, portals, spawners and their like follow the map. Creatures have lives of their own.
    [[nodiscard]] bool is_fixture(sim::Slot slot) const {
        return slot != sim::no_slot && scene_.core(slot).status == Status::inert;
    }

    /// Unmatches those that are to be made afresh, and removes the fixtures that have no match.
    void clear_the_way() {
        std::vector<bool> stays(before_.size());
        for (std::size_t at = 0; at < placements_.size(); ++at) {
            const std::size_t old = matches_[at];
            if (old == unmatched) continue;
            const bool changed = before_[old].fixing != fixing_of(placements_[at]);
            stays[old] = old_ids_[old] && !(changed && is_fixture(slot_of(old_ids_[old])));
            if (!stays[old]) matches_[at] = unmatched;
        }
        for (std::size_t old = 0; old < before_.size(); ++old) {
            if (const sim::Slot slot = slot_of(old_ids_[old]); !stays[old] && is_fixture(slot)) take_away(slot);
        }
    }

    /// Whatever it has been given since it was made falls to the ground.
    void take_away(sim::Slot slot) {
        ++result_.removed[scene_.core(slot).kind];
        for (const content::ItemCount& own : scene_.kind(slot).items) {
            const std::int64_t count = std::min(own.count, rules::carried(scene_, slot, own.item));
            if (rules::take_out(scene_, slot, own.item, count)) scene_.worker.mint(own.item, -count);
        }
        rules::spill_items(scene_, slot, sim::no_slot);
        rules::remove(scene_, slot);
        rules::drain(scene_);
    }

    [[nodiscard]] ActorId linked_by(const Placement::Preset& preset) const {
        return scene_.level.placed[static_cast<std::size_t>(preset.value.bits)];
    }

    [[nodiscard]] Word value_of(const Placement::Preset& preset) const {
        if (!preset.link) return preset.value;
        const ActorId id = linked_by(preset);
        const Found found = id ? state_.find(id) : Found{};
        return found ? found.core().ref : id ? Ref::to(id, 1) : Ref{};
    }

    void add(std::size_t at) {
        const Placement& placement = placements_[at];
        for (const Placement::Preset& preset : placement.presets) {
            if (preset.var != content::vars::target)
                scene_.worker.values.push_back({preset.var, 0, state_.game[preset.var].type, value_of(preset)});
        }
        rules::Birth birth{.kind = placement.kind,
                           .at = placement.at,
                           .heading = placement.facing,
                           .presets = scene_.worker.values_from(0),
                           .fixing = fixing_of(placement)};
        // A door stands where it was put, even in a wall. So does everyone on a map that has no tiles to step aside to.
        if (state_.game[birth.kind].vital && scene_.level.sectors == nullptr) rules::make_room(scene_, birth);
        rules::create(scene_, birth);
        rules::drain(scene_);
    }

    /// A target has to be there already.
    void aim(std::size_t at) {
        for (const Placement::Preset& preset : placements_[at].presets) {
            if (preset.var == content::vars::target)
                rules::write_var(scene_, slot_of(scene_.level.placed[at]), preset.var, value_of(preset));
        }
    }

    [[nodiscard]] bool is_as_it_was(const Placement::Preset& preset, const Drawn& old) const {
        const auto was = std::ranges::find(old.presets, preset.var, &record::Var::name);
        if (was == old.presets.end() || !preset.link) return was != old.presets.end() && was->value == preset.value;
        const std::size_t position = base::serial_of(was->value.ref().id());
        return was->value.ref() && position < old_ids_.size() && old_ids_[position] == linked_by(preset);
    }

    /// It lasts as long as it did, in a game whose tick has another length.
    [[nodiscard]] bool is_retimed(const Placement::Preset& preset, const Drawn& old) const {
        const auto was = std::ranges::find(old.presets, preset.var, &record::Var::name);
        const Number now = state_.game.settings.ticks_in(1);
        return was != old.presets.end() && was->type == Scalar::number && old_ticks_a_second_ > 0 &&
               old_ticks_a_second_ != now &&
               base::abs(base::scaled(was->value.number(), now, old_ticks_a_second_) - preset.value.number()) < 1;
    }

    /// Only what the designer has changed is written, so that a door that the player has opened stays open.
    bool alter_vars(sim::Slot slot, const Placement& placement, const Drawn& old) {
        bool altered = false;
        for (const Placement::Preset& preset : placement.presets) {
            if (is_as_it_was(preset, old)) continue;
            rules::write_var(scene_, slot, preset.var, value_of(preset));
            altered = altered || !is_retimed(preset, old);
        }
        for (const record::Var& was : old.presets) {
            const auto same = [&](const record::Var& var) { return var.owner == 0 && var.name == was.name; };
            if (std::ranges::find(placement.presets, was.name, &Placement::Preset::var) != placement.presets.end() ||
                std::erase_if(scene_.edit(slot).vars, same) == 0)
                continue;
            rules::start_vars(scene_, slot, true);
            altered = true;
        }
        return altered;
    }

    bool alter_place(sim::Slot slot, const Placement& placement, const Drawn& old) {
        if (placement.facing != old.facing) rules::set_heading(scene_, slot, placement.facing);
        if (placement.at == old.at + shift_) return placement.facing != old.facing;
        const Number z = placement.at.z == old.at.z ? scene_.body(slot).at.z : placement.at.z;
        rules::set_down(scene_, slot, {placement.at.x, placement.at.y, z});
        if (scene_.detail(slot).home.level) scene_.edit(slot).home.at = placement.at;
        if (scene_.detail(slot).fixing) {
            rules::index_fixing(scene_, slot);
            rules::release_bodies(scene_, slot);
        }
        return true;
    }

    void alter(std::size_t at) {
        const sim::Slot slot = slot_of(scene_.level.placed[at]);
        if (slot == sim::no_slot || scene_.core(slot).status == Status::dead) return;
        const Drawn& old = before_[matches_[at]];
        const bool moved = is_fixture(slot) && alter_place(slot, placements_[at], old);
        if (alter_vars(slot, placements_[at], old) || moved) ++result_.altered[old.kind];
        rules::settle(scene_, slot);
        rules::drain(scene_);
    }

    State& state_;
    sim::Scene scene_;
    const std::vector<Placement>& placements_;
    std::span<const Drawn> before_;
    Point shift_;
    Number old_ticks_a_second_;
    std::vector<ActorId> old_ids_;      ///< By old object.
    std::vector<std::size_t> matches_;  ///< By placement.
    Population result_;
};

}  // namespace

Population populate(State& state, sim::Level& level, std::span<const Drawn> before, Point shift,
                    Number ticks_a_second) {
    return Populator(state, level, before, shift, ticks_a_second).run();
}

void draw(const content::Game& game, const Placement& placement, Drawn& drawn) {
    drawn.mark = placement.mark;
    drawn.kind = placement.kind;
    drawn.fixing = fixing_of(placement);
    drawn.at = placement.at;
    drawn.facing = placement.facing;
    drawn.presets.clear();
    for (const Placement::Preset& preset : placement.presets) {
        const Word value = preset.link ? link_to(static_cast<std::size_t>(preset.value.bits)) : preset.value;
        drawn.presets.push_back({preset.var, 0, game[preset.var].type, value});
    }
}

}  // namespace mobwright::world
