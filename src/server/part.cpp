#include "server/part.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "world/state.hpp"

namespace mobwright::server {
namespace {

/// Each is a replay of its own.
constexpr Tick most_waypoints = 24;

Result<Event> first_gesture_of(const World& world, std::span<const Event> events, std::string_view who) {
    std::optional<Event> first;
    std::set<std::string> all;
    for (const Event& event : events) {
        if (!shows_a_gesture(event)) continue;
        const std::string_view kind = world.content().text(event.kind);
        if (all.size() < 10) all.insert(base::join({kind, " ", to_string(event.actor)}));
        if (who != kind && who != to_string(event.actor)) continue;
        if (first && first->actor != event.actor) {
            return base::error(
                "ambiguous", base::join({"more than one ", base::quoted(who), " acts in this recording"}),
                base::join({"give an id, such as ", to_string(first->actor), " or ", to_string(event.actor)}));
        }
        if (!first) first = event;
    }
    if (first) return *first;
    std::string hint;
    for (const std::string& each : all) hint += (hint.empty() ? "these do: " : ", ") + each;
    return base::error("no_actions",
                       base::join({base::quoted(who), " never falls, speaks or uses an ability in this recording"}),
                       hint.empty() ? "record a play in which it does" : hint);
}

void add_walks(std::span<const std::byte> recording, ActorId actor, Tick start, Part& part) {
    const Tick stride = part.length / most_waypoints + 1;
    std::optional<Point> origin;
    Point last;
    for (Tick tick = 0; tick < part.length + stride; tick += stride) {
        const Result<Replay> then = replay(recording, {.until = start + tick});
        const Result<Point> at = then ? then->world.position(actor) : then.error();
        if (!at) continue;
        if (!origin) origin = last = *at;
        if (*at != last) part.gestures.push_back({.tick = tick - stride, .offset = *at - *origin});
        last = *at;
    }
}

}  // namespace

bool shows_a_gesture(const Event& event) {
    return event.type == EventType::fell || event.type == EventType::said || event.type == EventType::used;
}

Result<Part> read_part(std::span<const std::byte> recording, std::string_view who) {
    Result<Replay> played =
        replay(recording, {.events = {EventType::fell, EventType::rose, EventType::said, EventType::used}});
    if (!played) return played.error();
    const Content content = played->world.content();
    const std::span<const Event> events = played->world.events();
    const Result<Event> first = first_gesture_of(played->world, events, who);
    if (!first) return first.error();
    Part part{std::string(content.text(first->kind)), {}, played->world.tick() - first->tick};
    for (const Event& event : events) {
        if (event.actor != first->actor) continue;
        const Tick tick = event.tick - first->tick;
        using enum Gesture::Sort;
        if (event.type == EventType::fell) part.gestures.push_back({fall, tick, part.length - tick});
        if (event.type == EventType::said)
            part.gestures.push_back({.sort = say, .tick = tick, .text = std::string(event.text)});
        if (event.type == EventType::used)
            part.gestures.push_back({.sort = use, .tick = tick, .text = std::string(content.text(event.name))});
        const auto fallen = std::ranges::find(part.gestures.rbegin(), part.gestures.rend(), fall, &Gesture::sort);
        if (event.type == EventType::rose && fallen != part.gestures.rend()) fallen->lasts = tick - fallen->tick;
    }
    add_walks(recording, first->actor, first->tick, part);
    std::ranges::stable_sort(part.gestures, {}, &Gesture::tick);
    return part;
}

void perform(World& world, ActorId actor, const Point& start, const Gesture& gesture) {
    world::State& state = world::state_of(world);
    const world::Found found = state.find(actor);
    switch (gesture.sort) {
        case Gesture::Sort::walk: world.walk(actor, start + gesture.offset); break;
        case Gesture::Sort::say: world.say(actor, gesture.text); break;
        case Gesture::Sort::use:
            world.use(actor, gesture.text, found.level->actors.cold(found.slot).body.target.id());
            break;
        case Gesture::Sort::fall:
            state.worker.letters.push_back(
                {{.order = sim::Order::knock_down, .to = found.core().ref, .amount = gesture.lasts}, {}});
            state.pause();
            break;
    }
}

}  // namespace mobwright::server
