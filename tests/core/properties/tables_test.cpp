// The wheel, timers and the tables of actors, against sorted lists and maps.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "base/random.hpp"
#include "core/properties/property.hpp"
#include "load/draft.hpp"
#include "mobwright/world.hpp"
#include "sim/id_order.hpp"
#include "sim/roster.hpp"
#include "sim/wheel.hpp"

namespace mobwright::property {
namespace {

using sim::Slot;
using SlotsById = std::map<std::uint64_t, Slot>;

template <class Container>
auto any_member(Container& container) {
    return std::next(container.begin(), static_cast<std::ptrdiff_t>(index_below(container.size())));
}

bool same(std::span<const sim::SlotOfId> found, const SlotsById& expected) {
    return std::ranges::equal(found, expected, [](const sim::SlotOfId& entry, const auto& pair) {
        return entry.id == pair.first && entry.slot == pair.second;
    });
}

ActorId any_id(std::int64_t serials) {
    const auto issuer = one_of<std::uint32_t>({1, 2, base::last_issuer});
    const auto serial = static_cast<std::uint32_t>(between(1, serials));
    return base::make_id(issuer, one_in(8) ? base::last_serial + 1 - serial : serial);
}

TEST(WheelProperty, GivesWhatASortedListWould) {
    check(60, {"at the horizon", "several chunks", "a second lap", "nothing is due"}, [] {
        sim::Wheel wheel;
        wheel.reset(one_of({sim::Wheel::fewest_buckets, std::size_t{1024}, sim::Wheel::most_buckets}));
        std::map<Tick, std::vector<Slot>> list;
        const Tick start = one_of<Tick>({0, 63, wheel.horizon(), record::last_tick / 2 - 1});
        Tick now = start;
        for (Slot turn = 0; turn < 60; ++turn) {
            if (one_in(2)) {
                const Tick due = now + one_of<Tick>({1, 64, between(1, wheel.horizon()), wheel.horizon()});
                reached("at the horizon", due == now + wheel.horizon());
                RC_ASSERT(wheel.tick_of(wheel.bucket_of(due), now) == due);
                for (Slot count = one_of<Slot>({1, 1, 31, 32, 33, 70}); count > 0; --count) {
                    wheel.add(wheel.bucket_of(due), 100 * turn + count);
                    list[due].push_back(100 * turn + count);
                }
                wheel.file();
            }
            const Tick after = one_in(2) ? now : now + between(0, wheel.horizon());
            const auto next = list.upper_bound(after);
            RC_ASSERT(wheel.next(now, after).value_or(-1) == (next == list.end() ? -1 : next->first));
            reached("nothing is due", list.empty());
            if (list.empty() || one_in(2)) continue;

            now = list.begin()->first;
            std::multiset<Slot> due;
            wheel.for_each(wheel.bucket_of(now), [&](Slot slot) { due.insert(slot); });
            RC_ASSERT(due == std::multiset<Slot>(list.begin()->second.begin(), list.begin()->second.end()));
            std::vector<Slot> taken;
            wheel.take(wheel.bucket_of(now), taken);
            RC_ASSERT(taken == list.begin()->second);
            list.erase(list.begin());
            reached("several chunks", due.size() > 64);
            reached("a second lap", now > start + 2 * wheel.horizon());
        }
    });
}

/// A world of actors that only report their timers, beside a sorted list of those timers.
class Clocks {
public:
    explicit Clocks(const Content& content) : world_(*World::create(content, {.events = {EventType::emitted}})) {
        spawn(3);
    }

    void spawn(int count) {
        for (; count > 0; --count) actors_.push_back(*world_.spawn("clock"));
        reached("the wheel grows under timers", actors_.size() > sim::Wheel::fewest_buckets && !list_.empty());
    }

    void set_timer() {
        const ActorId actor = one_in(2) ? actors_.front() : *any_member(actors_);
        const Tick delay = any_delay();
        RC_ASSERT(bool(world_.tell(actor, "ring", {.after = delay, .arguments = {{"number", Number(++timers_)}}})));
        list_.emplace(world_.tick() + delay, actor.value, timers_);
    }

    void remove() {
        const ActorId actor = actors_.front();
        RC_ASSERT(bool(world_.remove(actor)));
        const auto ended = std::erase_if(list_, [&](const Timer& timer) { return std::get<1>(timer) == actor.value; });
        reached("removed with timers", ended > 0);
        actors_.erase(actors_.begin());
        spawn(1);
    }

    void reload() { world_ = *World::load(world_.content(), world_.save(), {.events = {EventType::emitted}}); }

    void step(Tick ticks) {
        RC_ASSERT(world_.next_deadline().value_or(-1) == (list_.empty() ? -1 : std::get<0>(*list_.begin())));
        const Tick start = world_.tick();
        world_.step(ticks);
        RC_ASSERT(world_.tick() == start + ticks);
        std::vector<Timer> rung;
        for (const Event& event : world_.events()) {
            if (!rung.empty() && std::get<0>(rung.back()) == event.tick) {
                reached(std::get<1>(rung.back()) == event.actor.value ? "a tie in one actor" : "a tie between actors");
            }
            reached("rings in a long step", event.tick > start + 1'000'000);
            reached("rings as the step ends", ticks > 300 && event.tick == world_.tick());
            rung.emplace_back(event.tick, event.actor.value, base::floor_whole(event.amount));
        }
        const auto end = list_.lower_bound({world_.tick() + 1, 0, 0});
        RC_ASSERT(rung == std::vector<Timer>(list_.begin(), end));
        list_.erase(list_.begin(), end);
    }

    [[nodiscard]] Tick any_delay() const {
        if (!list_.empty() && one_in(3)) {
            return std::max<Tick>(1, std::get<0>(*any_member(list_)) - world_.tick() + one_of({0, 0, -1, 1}));
        }
        const Tick lap = one_of({256, 512, 1024, 65536});
        return one_of({between(1, 5), between(1, 2000), lap + between(-2, 2), between(1, 100'000'000)});
    }

private:
    using Timer = std::tuple<Tick, std::uint64_t, std::int64_t>;  ///< When, whose, and the order in which it was set.

    World world_;
    std::vector<ActorId> actors_;
    std::set<Timer> list_;
    std::int64_t timers_ = 0;
};

TEST(WheelProperty, TimersRingInTheOrderOfASortedList) {
    load::Draft draft;
    draft.add_text("game.toml", R"toml(
        game.format = 1
        level.void = {}
        kind.clock.on.told."ring(number = 0)" = "emit('rang', number)"
    )toml");
    const Result<Content> content = load::compile(std::move(draft));
    ASSERT_TRUE(content) << to_string(content.error());

    check(60,
          {"the wheel grows under timers", "removed with timers", "a tie in one actor", "a tie between actors",
           "rings in a long step", "rings as the step ends"},
          [&] {
              Clocks clocks(*content);
              for (std::int64_t turns = between(1, 100); turns > 0; --turns) {
                  const std::int64_t choice = between(0, 39);
                  if (choice < 26) clocks.set_timer();
                  if (choice >= 26 && choice < 36) clocks.step(clocks.any_delay());
                  if (choice == 36) clocks.spawn(260);
                  if (choice == 37) clocks.reload();
                  if (choice > 37) clocks.remove();
              }
              clocks.step(200'000'000);
          });
}

TEST(TableProperty, FindsActorsAsAMapWould) {
    check(30, {"emptied", "an id returns", "several doublings", "at home beyond a gap"}, [] {
        sim::ActorTable table;
        SlotsById map;
        std::set<std::uint64_t> erased;
        const std::int64_t serials = one_of({3, 20, 400});
        const std::int64_t erase_one_in = one_of({2, 4});
        for (int turn = 0; turn < 250; ++turn) {
            const ActorId id = !map.empty() && one_in(erase_one_in) ? ActorId{any_member(map)->first} : any_id(serials);
            if (const auto known = map.find(id.value); known != map.end()) {
                table.erase(known->second);
                map.erase(known);
                erased.insert(id.value);
                reached("emptied", map.empty());
            } else {
                map[id.value] = table.insert({.ref = Ref::to(id, 1)}, {});
                reached("at home beyond a gap", map[id.value] + 1 == base::serial_of(id) && table.end() > table.size());
                reached("an id returns", erased.erase(id.value) > 0);
            }
            RC_ASSERT(table.size() == map.size());
            RC_ASSERT(
                std::ranges::all_of(map, [&](auto pair) { return table.find(ActorId{pair.first}) == pair.second; }));
            RC_ASSERT(
                std::ranges::all_of(erased, [&](auto gone) { return table.find(ActorId{gone}) == sim::no_slot; }));
        }
        RC_ASSERT(same(table.by_id(), map));
        RC_ASSERT(table.has_strays() ==
                  std::ranges::any_of(map, [&](auto pair) { return sim::is_stray(table.ticket(pair.second)); }));
        reached("several doublings", map.size() > 64);
    });
}

TEST(TableProperty, ARosterListsWhatAMapWould) {
    check(40, {"changed twice between readings", "tidied"}, [] {
        sim::Roster roster;
        SlotsById map;
        std::set<std::uint64_t> changed;
        const std::int64_t read_one_in = one_of({2, 10, 200});
        for (Slot turn = 0; turn < 150; ++turn) {
            const ActorId id = any_id(8);
            const bool joins = map.erase(id.value) == 0;
            if (joins) map[id.value] = turn;
            roster.note(id, turn, joins);
            reached("changed twice between readings", !changed.insert(id.value).second);
            roster.tidy();
            reached("tidied", roster.unchanged());
            RC_ASSERT(roster.size() == map.size());
            if (!one_in(read_one_in)) continue;
            RC_ASSERT(same(roster.members(), map));
            changed.clear();
        }
        RC_ASSERT(same(roster.members(), map));
    });
}

TEST(TableProperty, SortsByIdWhicheverBitsDiffer) {
    check(150, {"few", "many", "many, in the top bit"}, [] {
        const std::uint64_t differing = any_bits() << between(0, 20);
        const std::uint64_t seed = any_bits();
        const Slot count = one_of<Slot>({0, 1, 199, 200, 201, 600});
        SlotsById map;
        std::vector<sim::SlotOfId> entries;
        for (Slot slot = 0; slot < count; ++slot) {
            const std::uint64_t id = seed ^ (base::random_bits(seed, 0, slot) & differing);
            if (map.emplace(id, slot).second) entries.push_back({id, slot});
        }
        sim::IdOrder().sort(entries);
        RC_ASSERT(same(entries, map));
        reached(map.size() < 200 ? "few" : differing >> 63 == 0 ? "many" : "many, in the top bit");
    });
}

TEST(TableProperty, TicketsComeBackInTheOrderOfTheirIds) {
    check(40, {"strays on both sides of those at home", "many at home", "three digits"}, [] {
        sim::ActorTable table;
        std::vector<SlotsById::value_type> all;
        const auto insert = [&](ActorId id) { all.emplace_back(id.value, table.insert({.ref = Ref::to(id, 1)}, {})); };
        const auto natives = one_of<std::uint32_t>({1, 47, 300, 17'000});
        for (std::uint32_t serial = 1; serial <= natives; ++serial) insert(base::make_id(5, serial));
        for (auto serial = one_of<std::uint32_t>({0, 3, 60}); serial > 0; --serial)
            insert(base::make_id(serial % 2 == 0 ? 4 : 6, serial));
        // It is of the same issuer, but far from its home.
        insert(base::make_id(5, 1'000'000));

        const std::uint64_t seed = any_bits();
        std::vector<std::size_t> chosen;
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (at >= natives || base::random_bits(seed, 1, static_cast<std::uint32_t>(at)) % natives < 200)
                chosen.push_back(at);
        }
        std::ranges::sort(chosen, {}, [&](std::size_t at) { return base::random_bits(seed, at, 0); });
        sim::IdOrder order;
        std::vector<sim::Ticket>& tickets = order.tickets();
        SlotsById map;
        for (const std::size_t at : chosen) tickets.push_back(table.ticket(map.insert(all[at]).first->second));
        const auto strays = std::ranges::count_if(tickets, sim::is_stray);
        reached("strays on both sides of those at home", strays > 2 && std::ssize(tickets) > strays);
        reached("many at home", std::ssize(tickets) - strays > 100);
        reached("three digits", table.end() > 1U << 14);
        std::vector<sim::SlotOfId> found(index_below(3));
        order.redeem(table, found);
        RC_ASSERT(same(found, map));
    });
}

/// One actor's effects or timers, by their serials.
template <class Value>
struct Serials {
    std::vector<record::Serial> expected;

    void change(sim::ActorTable& table, Slot slot, record::Serial fresh) {
        if (expected.empty() || one_in(2)) {
            Value value{};
            if constexpr (std::same_as<Value, record::Effect>) value.name = EffectId::at(index_below(3));
            value.serial = fresh;
            RC_ASSERT(table.add(slot, value).serial == fresh);
            expected.push_back(fresh);
        } else {
            const record::Serial gone = *any_member(expected);
            RC_ASSERT(table.find<Value>(slot, gone)->serial == gone);
            table.erase_if<Value>(slot, [&](const Value& each) { return each.serial == gone; });
            RC_ASSERT(table.find<Value>(slot, gone) == nullptr);
            std::erase(expected, gone);
        }
    }

    void expect(auto range) const {
        std::vector<record::Serial> found;
        for (const Value& each : range) found.push_back(each.serial);
        RC_ASSERT(found == expected);
    }
};

TEST(TableProperty, EffectsAndTimersKeepTheirOrderWhereverTheyLie) {
    check(40, {"both, and several", "a lone one in a pool", "a lone one in its actor again"}, [] {
        constexpr Slot actors = 2;
        sim::ActorTable table;
        for (Slot slot = 0; slot < actors; ++slot) table.insert({.ref = Ref::to(base::make_id(1, slot + 1), 1)}, {});
        std::array<Serials<record::Effect>, actors> effects;
        std::array<Serials<record::Timer>, actors> timers;
        for (record::Serial fresh = 1; fresh < 100; ++fresh) {
            const auto changed = static_cast<Slot>(index_below(actors));
            const bool was_spilt = table.hot(changed).is(sim::mark::spilt);
            one_in(2) ? effects[changed].change(table, changed, fresh) : timers[changed].change(table, changed, fresh);
            for (Slot slot = 0; slot < actors; ++slot) {
                effects[slot].expect(table.effects(slot));
                timers[slot].expect(table.timers(slot));
                std::vector<record::Serial> all;
                table.lists().for_each(table.hot(slot), [&](const auto& each) { all.push_back(each.serial); });
                std::vector<record::Serial> expected = effects[slot].expected;
                expected.insert(expected.end(), timers[slot].expected.begin(), timers[slot].expected.end());
                RC_ASSERT(all == expected);
                reached("both, and several", effects[slot].expected.size() > 1 && timers[slot].expected.size() > 1);
                if (slot != changed || !was_spilt || all.size() != 1) continue;
                reached(table.hot(slot).is(sim::mark::spilt) ? "a lone one in a pool"
                                                             : "a lone one in its actor again");
            }
        }
    });
}

}  // namespace
}  // namespace mobwright::property
