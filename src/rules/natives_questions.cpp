// The built-ins that ask about actors and the level.
#include <algorithm>
#include <utility>

#include "rules/abilities.hpp"
#include "rules/fixings.hpp"
#include "rules/motion.hpp"
#include "rules/natives.hpp"
#include "rules/senses.hpp"
#include "rules/states.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

using content::Builtin;
using sim::Call;

/// Most questions are about the script's own actor, or the one that was last asked about. Those need no search, so
/// `at_hand` answers with no call. A place goes to `otherwise`, since its first word is no actor's reference.
template <class AtHand>
MOBWRIGHT_INLINE void ask_about(Call& call, AtHand at_hand, sim::Native otherwise) {
    const Ref whom = call[0].ref();
    const bool own = whom == call.scene.ref(call.self());
    own || call.is_recent(whom) ? at_hand(own ? call.self() : call.scene.worker.recent) : otherwise(call);
}

/// A question about the first argument, whose answer is zero once that actor is gone.
template <class Ask>
MOBWRIGHT_APART void answer(const Call& call, Ask ask) {
    const Slot slot = call.readable(call[0].ref());
    slot == no_slot ? call.give(Word{}) : call.give(ask(call, call.scene, slot));
}

template <class Ask>
sim::Native about(Ask /*ask*/) {
    return [](Call& call) {
        ask_about(
            call, [&](Slot slot) { call.give(Ask{}(call, call.scene, slot)); },
            [](Call& same) { answer(same, Ask{}); });
    };
}

void give_nearby(const Call& call) {
    sim::Worker& worker = call.scene.worker;
    const std::size_t first = worker.lists.size();
    for (const sim::Nearby& each : worker.nearby) worker.lists.emplace_back(each.ref);
    call.give_list(first);
}

void near(Call& call) {
    find_near(call.scene, call.scene.body(call.self()).at, call[0].number(), Cause::of(call[1]));
    give_nearby(call);
}

MOBWRIGHT_APART void distance_between(Call& call) {
    const Where a = where(call, 0);
    const record::Spot b = call.has(1) ? where(call, 1).spot : call.scene.spot(call.self());
    call.give(a.spot.level && a.spot.level == b.level ? base::length(a.spot.at - b.at) : base::largest);
}

void distance(Call& call) {
    if (call.has(1)) return distance_between(call);
    const auto from_self = [&](Slot other) {
        call.give(base::length(call.scene.body(other).at - call.scene.body(call.self()).at));
    };
    ask_about(call, from_self, distance_between);
}

MOBWRIGHT_APART void place_of_any(Call& call) { give_place(call, where(call, 0).spot); }

void position(Call& call) {
    ask_about(call, [&](Slot slot) { give_place(call, call.scene.spot(slot)); }, place_of_any);
}

void gap(Call& call) {
    const Where other = where(call, 0);
    if (other.slot != no_slot) return call.give(gap_between(call.scene, call.self(), other.slot));
    call.give(other.here ? space::gap(call.scene.box(call.self()), {other.spot.at}) : base::largest);
}

void bearing(Call& call) {
    const Where other = where(call, 0);
    const Point way = other.spot.at - call.scene.body(call.self()).at;
    call.give(other.here && (way.x != 0 || way.y != 0) ? base::angle_of(way) : heading_of(call.scene, call.self()));
}

void call_sees(Call& call) {
    const Where other = where(call, 0);
    call.give(other.here && sees(call.scene, call.self(), other.spot.at, other.slot, call.number_or(1, 360)));
}

void call_reaches(Call& call) {
    const std::optional<Goal> goal = goal_of(call);
    call.give(goal && reaches(call.scene, call.self(), *goal));
}

void call_trace(Call& call) {
    const Slot aim = call.has(2) ? call.find(call[2].ref()) : no_slot;
    const Slot found = trace(call.scene, call.self(), base::towards(call[0].number(), call[1].number()), aim,
                             call.has(3) ? call[3].name() : Name{});
    call.give(found == no_slot ? Ref{} : call.scene.ref(found));
}

void fits(Call& call) {
    const Where there = where(call, 0);
    call.give(there.here && has_room(call.scene, call.scene.stats(call.self()), there.spot.at, call.self()));
}

void inside(Call& call) {
    const Where there = call.has(1) ? where(call, 1) : Where{call.scene.spot(call.self()), call.self(), true};
    call.give(there.here && call.scene.level.space->inside(call[0].name(), there.spot.at));
}

void offset(Call& call) {
    const record::Spot from = where(call, 0).spot;
    give_place(call, from.level ? record::Spot{from.level, from.at + Point{call[1].number(), call[2].number(),
                                                                           call.number_or(3, 0)}}
                                : from);
}

Number count_carried(const Call& call, const Scene& scene, Slot slot) {
    Number count;
    for (const record::Stack& stack : scene.detail(slot).items) {
        if (content::has(scene.game.abilities[stack.item.index].lineage, call[1].name())) count += stack.count;
    }
    return count;
}

void items(Call& call) {
    std::vector<Word>& lists = call.scene.worker.lists;
    const std::size_t first = lists.size();
    if (const Slot slot = call.readable(call[0].ref()); slot != no_slot) {
        for (const record::Stack& stack : call.scene.detail(slot).items)
            lists.emplace_back(call.scene.game[stack.item].name);
    }
    call.give_list(first);
}

Name wearing(const Call& call, const Scene& scene, Slot slot) {
    for (const record::Stack& stack : scene.detail(slot).items) {
        if (stack.worn && scene.game[stack.item].slot == call[1].name()) return scene.game[stack.item].name;
    }
    return {};
}

Number stacks(const Call& call, const Scene& scene, Slot slot) {
    int count = 0;
    for (const record::Effect& effect : scene.actors.effects(slot))
        count += scene.game[effect.name].is(call[1].name()) ? 1 : 0;
    for (const record::Queued& each : scene.detail(slot).queued)
        count += scene.game[each.effect.name].is(call[1].name()) ? 1 : 0;
    return count;
}

void ready(Call& call) {
    const content::Symbol* symbol = named(call, call[0].name(), content::Expect::usable);
    call.give(symbol != nullptr && cooling_left(call.scene, call.self(), call.scene.game[symbol->ability]) == 0);
}

void threat(Call& call) {
    const std::vector<record::Threat>& threats = call.scene.detail(call.self()).threats;
    const auto found = std::ranges::find(threats, call[0].ref(), &record::Threat::who);
    call.give(found == threats.end() ? Number() : found->amount);
}

void rivals(Call& call) {
    std::vector<sim::Nearby>& sorted = call.scene.worker.nearby;
    sorted.clear();
    for (const record::Threat& each : call.scene.detail(call.self()).threats) {
        if (call.readable(each.who) != no_slot) sorted.push_back({-each.amount, each.who});
    }
    std::ranges::sort(sorted, {}, [](const sim::Nearby& each) { return std::pair(each.distance, each.ref); });
    give_nearby(call);
}

void minions(Call& call) {
    std::vector<Word>& lists = call.scene.worker.lists;
    const std::size_t first = lists.size();
    for (const Ref minion : call.scene.detail(call.self()).minions) lists.emplace_back(minion);
    call.give_list(first);
}

void aim(Call& call) {
    if (call.frame.aim != nullptr) return give_place(call, {call.scene.level.record.name, *call.frame.aim});
    const Slot other = call.find(call.frame.other);
    give_place(call, call.scene.spot(other != no_slot ? other : call.self()));
}

void home(Call& call) {
    const Slot slot = call.readable(call[0].ref());
    if (slot == no_slot) return give_place(call, {});
    const record::Spot& remembered = call.scene.detail(slot).home;
    give_place(call, remembered.level ? remembered : call.scene.spot(slot));
}

void actor_is(Call& call) {
    const Slot slot = call.readable(call[0].ref());
    call.give(slot == no_slot ? call[1].name() == content::words::dead : has_tag(call.scene, slot, call[1].name()));
}

void add_fields(NativeTable& table) {
    using C = const Call&;
    using S = const Scene&;
    table[Builtin::target] = about([](C, S scene, Slot slot) { return scene.body(slot).target; });
    table[Builtin::master] = about([](C, S scene, Slot slot) { return scene.detail(slot).master; });
    table[Builtin::heard] = about([](C, S scene, Slot slot) { return scene.detail(slot).heard; });
    table[Builtin::facing] = about([](C, S scene, Slot slot) { return heading_of(scene, slot); });
    table[Builtin::radius] =
        about([](C, S scene, Slot slot) { return Number(std::max(scene.box(slot).half_x, scene.box(slot).half_y)); });
    table[Builtin::kind] = about([](C, S scene, Slot slot) { return scene.kind(slot).name; });
    table[Builtin::state] =
        about([](C, S scene, Slot slot) { return scene.game.states[state_of(scene.detail(slot)).index]; });
    table[Builtin::life] = about([](C, S scene, Slot slot) { return Number(scene.ref(slot).life()); });
    table[Builtin::was] = about([](C, S scene, Slot slot) {
        return scene.detail(slot).was ? scene.game[scene.detail(slot).was].name : Name{};
    });
    table[Builtin::moving] =
        about([](C, S scene, Slot slot) { return scene.body(slot).flight > 0 || scene.detail(slot).walk.under_way; });
    table[Builtin::casting] = about([](C, S scene, Slot slot) { return bool(scene.detail(slot).cast.what); });
    table[Builtin::asleep] = about([](C, S scene, Slot slot) { return scene.core(slot).asleep(); });
    table[Builtin::home] = home;
    table[Builtin::aim] = aim;
    table[Builtin::at] = position;
}

}  // namespace

void add_question_natives(NativeTable& table) {
    table[Builtin::near] = near;
    table[Builtin::distance] = distance;
    table[Builtin::gap] = gap;
    table[Builtin::bearing] = bearing;
    table[Builtin::sees] = call_sees;
    table[Builtin::reaches] = call_reaches;
    table[Builtin::trace] = call_trace;
    table[Builtin::fits] = fits;
    table[Builtin::inside] = inside;
    table[Builtin::offset] = offset;
    table[Builtin::carried] = [](Call& call) { answer(call, count_carried); };
    table[Builtin::items] = items;
    table[Builtin::wearing] = [](Call& call) { answer(call, wearing); };
    table[Builtin::stacks] = [](Call& call) { answer(call, stacks); };
    table[Builtin::ready] = ready;
    table[Builtin::threat] = threat;
    table[Builtin::rivals] = rivals;
    table[Builtin::minions] = minions;
    table[Builtin::actor_is] = actor_is;
    add_fields(table);
}

}  // namespace mobwright::rules
