#include "play.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "sample.hpp"

namespace mobwright::test {
namespace {

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}

void must(const Result<>& result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
}

const Content& sample_game() {
    static const Content content = [] {
        const Sample sample;
        must(sample.run());
        return must(load_game(sample.game()));
    }();
    return content;
}

}  // namespace

double total(const Log& log) {
    double sum = 0;
    for (const Happening& one : log) sum += one.amount;
    return sum;
}

void Play::SetUp() { world = must(World::create(sample_game(), {.seed = 1})); }

void Play::TearDown() {
    if (!world) return;
    const Log faults = log(EventType::fault);
    EXPECT_EQ(world->census().faults, 0U) << (faults.empty() ? "" : faults.front().text);
}

ActorId Play::spawn(std::string_view kind, int x, int y, std::string_view level) {
    return must(world->spawn(kind, {.level = level, .at = Point{x + 0.5, y + 0.5}}));
}

ActorId Play::player(int x, int y, int level) {
    const ActorId made = spawn("player", x, y);
    const int n = level - 1;
    const int xp = level <= 5 ? 25 << level : ((10 * n * n * n) + (5 * n * n) + (16 * n) + 300) / 100 * 100;
    if (level > 0) must(world->tell(made, "earn", {.arguments = {{"points", Number{xp}}}}));
    EXPECT_EQ(number(made, "level"), level);
    return made;
}

void Play::collect() {
    for (const Event& event : world->events()) {
        if (event.type == EventType::state_entered) continue;
        log_.push_back({event.type, event.tick, event.actor, event.other,
                        std::string{world->content().text(event.name)}, event.amount.to_double(),
                        std::string{event.text}});
    }
}

void Play::step(Tick ticks) {
    collect();
    world->step(ticks);
    collect();
}

void Play::consume(ActorId who, std::string_view item) {
    must(world->give(who, item));
    must(world->use(who, item));
}

void Play::equip(ActorId who, std::string_view item) {
    must(world->give(who, item));
    must(world->wear(who, item));
}

void Play::kill(ActorId victim, ActorId by) { must(world->damage(victim, 2'000'000'000, {.by = by})); }

Log Play::attacks(ActorId by, ActorId on, int count, std::string_view ability) {
    forget();
    for (int i = 0; i < count; ++i) {
        must(world->use(by, ability, on));
        step(5);
    }
    Log hits = log(EventType::damaged, on);
    std::erase_if(hits, [&](const Happening& hit) { return hit.other != by; });
    return hits;
}

Log Play::log(EventType type, ActorId actor, std::string_view name) {
    collect();
    Log found;
    for (const Happening& one : log_) {
        if (one.type == type && (!actor || one.actor == actor) && (name.empty() || one.name == name)) {
            found.push_back(one);
        }
    }
    return found;
}

void Play::forget() {
    collect();
    std::erase_if(log_, [](const Happening& one) { return one.type != EventType::fault; });
}

double Play::number(ActorId actor, std::string_view stat) {
    return std::get<Number>(must(world->get(actor, stat))).to_double();
}

ActorInfo Play::info(ActorId actor) { return must(world->describe(actor)); }

double Play::distance(ActorId a, ActorId b) { return std::hypot(x(a) - x(b), y(a) - y(b)); }

int Play::stacks(ActorId actor, std::string_view effect) {
    int count = 0;
    for (const EffectInfo& one : info(actor).effects) count += one.name == effect ? 1 : 0;
    return count;
}

std::int64_t Play::carried(ActorId actor, std::string_view item) {
    for (const ItemInfo& one : info(actor).items) {
        if (one.name == item) return one.count;
    }
    return 0;
}

ActorId Play::corpse_of(ActorId dead) {
    const Log spawned = log(EventType::spawned);
    const auto last = std::ranges::find(spawned.rbegin(), spawned.rend(), dead, &Happening::other);
    if (last != spawned.rend()) return last->actor;
    throw std::runtime_error("there is no corpse");
}

}  // namespace mobwright::test
