#include "rules/senses.hpp"

#include <algorithm>
#include <utility>

#include "rules/fixings.hpp"
#include "rules/heights.hpp"
#include "rules/indexes.hpp"
#include "rules/intents.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"
#include "sim/schedule.hpp"

namespace mobwright::rules {
namespace {

namespace mark = sim::mark;

/// Keepers are few, so looking through them beats the grid until there are this many.
constexpr std::size_t few_keepers = 32;

bool within_arc(const Scene& scene, Slot slot, const Point& way, Number arc) {
    if (arc >= 360 || (way.x == 0 && way.y == 0)) return true;
    const Number off = base::normal_angle(base::angle_of(way) - heading_of(scene, slot));
    return std::min(off, 360 - off) * 2 <= arc;
}

bool in_sight(const Scene& scene, Slot slot, const Point& at, Slot other) {
    const Number height = height_of(scene, slot);
    const Point eye = scene.body(slot).at + Point{0, 0, height - base::half(base::half(height))};
    return scene.level.space->in_sight(eye, at, other == no_slot ? Number() : height_of(scene, other));
}

bool notices(const Scene& scene, Slot slot, Slot other) {
    if (other == slot) return false;
    Frame frame{.slot = slot, .other = scene.ref(other)};
    const content::ScriptId notice = scene.kind(slot).notice;
    const bool matters =
        notice ? sim::run(scene, frame, notice).value->flag() : scene.core(other).status == Status::alive;
    return matters &&
           sees(scene, slot, scene.body(other).at, other, scene.stat(slot, content::stats::sense_arc).number());
}

Ref nearest_noticed(const Scene& scene, Slot slot) {
    find_near(scene, scene.body(slot).at, scene.stat(slot, content::stats::sense_range).number(), {});
    // The condition may search too, so the candidates move out of its way.
    std::vector<Word>& candidates = scene.worker.lists;
    const std::size_t first = candidates.size();
    for (const sim::Nearby& each : scene.worker.nearby) candidates.push_back(Word::raw(each.slot));
    Ref found;
    for (std::size_t at = first; !found && at < candidates.size(); ++at) {
        const auto other = static_cast<Slot>(candidates[at].bits);
        if (notices(scene, slot, other)) found = scene.ref(other);
    }
    candidates.resize(first);
    return found;
}

}  // namespace

void find_near(const Scene& scene, const Point& centre, Number radius, Cause tags) {
    std::vector<sim::Nearby>& found = scene.worker.nearby;
    found.clear();
    const auto consider = [&](Slot other) {
        const Point way = scene.body(other).at - centre;
        if (base::abs(way.x) > radius || base::abs(way.y) > radius) return;
        ++scene.worker.chain.turns;
        if (tags.bits != 0 && !tags.any([&](Name tag) { return has_tag(scene, other, tag); })) return;
        if (const Number distance = base::length(way); distance <= radius)
            found.push_back({distance, scene.ref(other), other});
    };
    const bool only_keepers =
        tags.bits != 0 && !tags.any([&](Name tag) { return !content::has(scene.game.settings.keepers, tag); });
    if (only_keepers && scene.level.keepers.size() <= few_keepers) {
        for (const sim::SlotOfId& keeper : scene.level.keepers.members()) consider(keeper.slot);
    } else if (radius >= 0) {
        bodies(scene).centres_in({centre, radius, radius}, consider);
    }
    std::ranges::sort(found, {}, [](const sim::Nearby& each) { return std::pair(each.distance, each.ref); });
}

bool sees(const Scene& scene, Slot slot, const Point& at, Slot other, Number arc) {
    const space::Box eye{scene.body(slot).at};
    const Point way = at - eye.centre;
    if (!within_arc(scene, slot, way, arc)) return false;
    const std::optional<bool> told = scene.tuning.hosted ? ask_sight(scene, slot, at, other) : std::nullopt;
    if (!(told ? *told : in_sight(scene, slot, at, other))) return false;
    bool clear = true;
    if (scene.level.counts.opaque == 0) return clear;
    bodies(scene).bodies_in(eye.swept(way), [&](Slot between) {
        if (between != slot && between != other && scene.is(between, mark::opaque))
            clear = clear && !space::first_contact(eye, way, scene.box(between));
    });
    return clear;
}

Slot trace(const Scene& scene, Slot slot, Point line, Slot aim, Name tag) {
    const space::Box start{middle_of(scene, slot)};
    if (const Point way = aim == no_slot ? Point{} : middle_of(scene, aim) - start.centre; space::flat(way) != Point{})
        line.z = base::scaled(way.z, base::length(line), base::length(space::flat(way)));
    const auto wall = scene.level.space->sweep(start, line, {.by_air = true, .any_height = aim == no_slot});
    const auto in_line = [&](Slot other, const space::Contact& contact) {
        if (tag && !has_tag(scene, other, tag)) return false;
        if (scene.level.sectors == nullptr) return true;
        if (aim == no_slot) return in_sight(scene, slot, scene.body(other).at, other);
        const Number above = start.centre.z + contact.when.of(line.z) - scene.body(other).at.z;
        return height_of(scene, other) == 0 || (above >= 0 && above <= height_of(scene, other));
    };
    space::Fraction nearest = wall ? wall->when : space::Fraction{1, 1};
    Slot first = no_slot;
    bodies(scene).bodies_in(start.swept(line), [&](Slot other) {
        const auto contact = other != slot && scene.is(other, mark::solid)
                                 ? space::first_contact(start, line, scene.box(other))
                                 : std::nullopt;
        if (!contact || nearest < contact->when || !in_line(other, *contact)) return;
        if (contact->when < nearest || (first != no_slot && scene.ref(other) < scene.ref(first))) {
            nearest = contact->when;
            first = other;
        }
    });
    return first == no_slot && wall ? actor_of_line(scene, wall->line) : first;
}

Refusal out_of_reach(const Scene& scene, Slot slot, Slot other) {
    if (const Refusal why = incapacity(scene, slot); why != Refusal::none) return why;
    return gap_between(scene, slot, other) > scene.game.settings.reach ? Refusal::range : Refusal::none;
}

void start_looking(const Scene& scene, Slot slot) {
    const content::Kind& kind = scene.kind(slot);
    if (!in_use(scene, Hook::see) || !kind.stats[content::stats::sense_range.index].given) return;
    // Those born together do not all look in the same tick.
    const Tick first = 1 + base::serial_of(scene.ref(slot).id()) % kind.look_every;
    sim::set_deadline(scene, slot, scene.edit(slot).look_due, first, scene.core(slot).asleep());
}

void look(const Scene& scene, Slot slot) {
    record::Detail& detail = scene.edit(slot);
    sim::set_deadline(scene, slot, detail.look_due, scene.kind(slot).look_every);
    const bool watchful = scene.core(slot).status != Status::down && hooks_into(scene, slot, Hook::see) &&
                          scene.actors.find(scene.body(slot).target) == no_slot;
    scene.worker.patient = true;
    const Ref found = watchful ? nearest_noticed(scene, slot) : Ref{};
    scene.worker.patient = false;
    if (std::exchange(detail.seen, found) != found && found) run_hooks(scene, slot, Hook::see, found);
}

void make_noise(const Scene& scene, Slot slot, Number radius) {
    const space::Sectors* sectors = scene.level.sectors;
    space::Flood& flood = scene.worker.flood;
    if (sectors != nullptr) {
        sectors->flood(sector_of(scene, slot), flood);
        scene.worker.chain.turns += flood.sectors.size();
        scene.level.record.echoes.resize(sectors->rooms.size());
        for (const std::uint16_t sector : flood.sectors) scene.level.record.echoes[sector] = scene.ref(slot);
    }
    if (!scene.game.listens) return;
    const auto is_reached = [&](Slot other) {
        const std::uint16_t sector = sector_of(scene, other);
        return sectors == nullptr || (sector != content::no_sector && flood.reached[sector]);
    };
    find_near(scene, scene.body(slot).at, radius, {});
    for (const sim::Nearby& each : scene.worker.nearby) {
        const bool hears = scene.kind(each.slot).stats[content::stats::sense_range.index].given ||
                           hooks_into(scene, each.slot, Hook::hear);
        if (hears && each.slot != slot && is_reached(each.slot))
            scene.worker.send(sim::Order::hear, each.ref, scene.ref(slot)).hint = each.slot;
    }
}

void hear(const Scene& scene, Slot slot, Ref maker) {
    scene.edit(slot).heard = maker;
    run_hooks(scene, slot, Hook::hear, maker);
}

void speak(const Scene& scene, Slot slot, std::string_view text, std::span<const Name> phrases) {
    scene.report(EventType::said, slot, {}, {}, {}, text);
    if (phrases.empty()) return;
    const std::size_t first = scene.worker.values.size();
    for (const Name phrase : phrases) scene.worker.values.push_back({.type = Scalar::name, .value = phrase});
    // How far it searches depends on who was here before a load, so the search must not count against the budget.
    const std::uint64_t turns = scene.worker.chain.turns;
    find_near(scene, scene.body(slot).at, scene.level.longest_hearing, {});
    scene.worker.chain.turns = turns;
    for (const sim::Nearby& each : scene.worker.nearby) {
        if (each.slot == slot || each.distance > scene.stat(each.slot, content::stats::sense_range).number() ||
            !hooks_into(scene, each.slot, Hook::chat))
            continue;
        send_hook(scene, Hook::chat, each.ref, scene.ref(slot))->values = scene.worker.values_from(first);
    }
}

}  // namespace mobwright::rules
