// What a game reads at each frame: events, a view, intents and the ticks that are due.
#include <cstddef>
#include <limits>

#include "capi/call.hpp"

using namespace mobwright;
using namespace mobwright::capi;

// A view is lent without a copy, so the C++ structs must begin exactly as the C ones do.
#define MOBWRIGHT_SAME(ours, theirs, field) \
    static_assert(offsetof(ours, field) == offsetof(theirs, field) && sizeof(ours::field) == sizeof(theirs::field))
MOBWRIGHT_SAME(mw_point, Vector, x);
MOBWRIGHT_SAME(mw_point, Vector, y);
MOBWRIGHT_SAME(mw_effect_view, EffectView, name);
MOBWRIGHT_SAME(mw_effect_view, EffectView, ticks_left);
MOBWRIGHT_SAME(mw_actor_view, ActorView, id);
MOBWRIGHT_SAME(mw_actor_view, ActorView, key);
MOBWRIGHT_SAME(mw_actor_view, ActorView, at);
MOBWRIGHT_SAME(mw_actor_view, ActorView, previous);
MOBWRIGHT_SAME(mw_actor_view, ActorView, facing);
MOBWRIGHT_SAME(mw_actor_view, ActorView, progress);
MOBWRIGHT_SAME(mw_actor_view, ActorView, vital);
MOBWRIGHT_SAME(mw_actor_view, ActorView, kind);
MOBWRIGHT_SAME(mw_actor_view, ActorView, state);
MOBWRIGHT_SAME(mw_actor_view, ActorView, frame);
MOBWRIGHT_SAME(mw_actor_view, ActorView, cast);
MOBWRIGHT_SAME(mw_actor_view, ActorView, life);
MOBWRIGHT_SAME(mw_actor_view, ActorView, first_effect);
MOBWRIGHT_SAME(mw_actor_view, ActorView, effect_count);
MOBWRIGHT_SAME(mw_actor_view, ActorView, status);
MOBWRIGHT_SAME(mw_actor_view, ActorView, awake);

// Enumerations cross by their numbers.
static_assert(MW_EVENT_ASKED == static_cast<int>(EventType::asked));
static_assert(MW_INTENT_SIGHT == static_cast<int>(IntentType::sight));
static_assert(MW_STATUS_DEAD == static_cast<int>(Status::dead));

namespace {

void keep_events(std::span<const Event> events, mw_world& into) {
    std::size_t text_bytes = 0;
    for (const Event& event : events) text_bytes += event.text.empty() ? 0 : event.text.size() + 1;
    into.event_texts.resize(text_bytes);
    char* next_text = into.event_texts.data();
    into.events.clear();
    for (const Event& event : events) {
        into.events.push_back({.type = static_cast<std::int32_t>(event.type),
                               .life = event.life,
                               .tick = event.tick,
                               .actor = event.actor.value,
                               .other = event.other.value,
                               .kind = event.kind.index,
                               .name = event.name.index,
                               .amount = event.amount.to_double(),
                               .text = event.text.empty() ? "" : next_text,
                               .key = event.key});
        if (event.text.empty()) continue;
        next_text += event.text.copy(next_text, event.text.size());
        *next_text++ = '\0';
    }
    into.event_list = lend(into.events);
}

void keep_intents(std::span<const Intent> intents, mw_world& into) {
    into.intents.clear();
    for (const Intent& intent : intents) {
        into.intents.push_back({.id = {intent.id.actor.value, intent.id.life, intent.id.number},
                                .type = static_cast<std::int32_t>(intent.type),
                                .diverted = intent.diverted,
                                .through = intent.through,
                                .key = intent.key,
                                .other = intent.other.value,
                                .spared = intent.spared.value,
                                .goal = to_c(intent.goal),
                                .velocity = to_c(intent.velocity),
                                .within = intent.within.to_double()});
    }
    into.intent_list = lend(into.intents);
}

}  // namespace

const char* mw_event_name(int32_t type) {
    if (type < 0 || type > MW_EVENT_ASKED) return "";
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): these are whole literals.
    return to_string(static_cast<EventType>(type)).data();
}

const mw_error* mw_read_events(mw_world* world, uint64_t types, const mw_list** events) {
    return guarded([&](Call& in) {
        in.out(events, "events");
        World* running = in.world(world);
        if (!in.sound()) return;
        keep_events(running->events(event_types(types)), *world);
        *events = &world->event_list;
    });
}

const mw_error* mw_read_intents(mw_world* world, const mw_list** intents) {
    return guarded([&](Call& in) {
        in.out(intents, "intents");
        World* running = in.world(world);
        if (!in.sound()) return;
        keep_intents(running->intents(), *world);
        *intents = &world->intent_list;
    });
}

const mw_error* mw_read_view(mw_world* world, const mw_region* region, const mw_view** view) {
    return guarded([&](Call& in) {
        in.out(view, "view");
        const World* running = in.world(world);
        const mw_region given = in.options(region, "region");
        Region chosen{.level = in.optional_text(given.level, "level")};
        chosen.low = in.optional_point(given.low, "low").value_or(chosen.low);
        chosen.high = in.optional_point(given.high, "high").value_or(chosen.high);
        in.run([&] { return running->view(chosen, world->view); });
        if (!in.sound()) return;
        world->view_lists = {sizeof(mw_view), lend(world->view.actors), lend(world->view.effects)};
        *view = &world->view_lists;
    });
}

const mw_error* mw_create_pace(double tick_seconds, mw_tick most_ticks, mw_pace** pace) {
    return guarded([&](Call& in) {
        in.out(pace, "pace");
        in.number(tick_seconds, "tick_seconds");
        if (tick_seconds <= 0) in.fail("out_of_range", "tick_seconds", "must be above 0", "give the game's own");
        in.in_range(most_ticks, 1, std::numeric_limits<Tick>::max(), "most_ticks");
        if (in.sound()) *pace = give([&](Store& /*store*/) { return mw_pace{FixedStep{tick_seconds, most_ticks}}; });
    });
}

const mw_error* mw_advance(mw_pace* pace, double seconds, mw_tick* due, double* blend) {
    return guarded([&](Call& in) {
        in.out(due, "due");
        in.out(blend, "blend");
        in.present(pace, "pace");
        in.number(seconds, "seconds");
        if (!in.sound()) return;
        *due = pace->step.advance(seconds);
        *blend = pace->step.blend();
    });
}
