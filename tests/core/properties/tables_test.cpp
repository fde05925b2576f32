// The wheel, timers and the tables of actors, against sorted lists and maps.
#include <gtest/gtest.h>

#include <algorithm>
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
        std::map<Tick, std::multiset<Slot>> list;
        const Tick start = one_of<Tick>({0, 63, wheel.horizon(), record::last_tick / 2 - 1});
        Tick now = start;
        for (Slot turn = 0; turn < 60; ++turn) {
            if (one_in(2)) {
                const Tick due = now + one_of<Tick>({1, 64, between(1, wheel.horizon()), wheel.horizon()});
                reached("at the horizon", due == now + wheel.horizon());
                RC_ASSERT(wheel.tick_of(wheel.bucket_of(due), now) == due);
                for (Slot count = one_of<Slot>({1, 1, 31, 32, 33, 70}); count > 0; --count) {
                    wheel.add(wheel.bucket_of(due), 100 * turn + count);
                    list[due].insert(100 * turn + count);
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
            wheel.empty(wheel.bucket_of(now));
            RC_ASSERT(due == list.begin()->second);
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
        std::vector<sim::SlotOfId> scratch(index_below(3));
        sim::sort_by_id(entries, scratch);
        RC_ASSERT(same(entries, map));
        reached(map.size() < 200 ? "few" : differing >> 63 == 0 ? "many" : "many, in the top bit");
    });
}

}  // namespace
}  // namespace mobwright::property
