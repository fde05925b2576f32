#include "world/invariants.hpp"

#include <utility>

#include "base/text.hpp"
#include "world/flaws.hpp"
#include "world/index_check.hpp"
#include "world/state.hpp"

namespace mobwright::world {
namespace {

constexpr std::size_t most_violations = 100;
constexpr std::array watched{EventType::spawned, EventType::died,         EventType::removed,        EventType::damaged,
                             EventType::healed,  EventType::fell,         EventType::effect_applied, EventType::rose,
                             EventType::used,    EventType::state_entered};

}  // namespace

Invariants::Invariants(EventTypes& wanted) {
    for (const EventType type : watched) wanted.add(type);
}

void Invariants::violated(std::string code, const std::string& what) {
    if (violations_.size() == most_violations) return;
    violations_.push_back({.code = std::move(code),
                           .message = "at tick " + std::to_string(now_) + ", " + what,
                           .hint = "this is a fault in Mobwright; please report it, with a recording"});
}

void Invariants::check_event(const Event& event) {
    if (!content::has(watched, event.type)) return;
    const auto ending = endings_.find(event.actor);
    if (ending != endings_.end() && ending->second.life == event.life) {
        const bool ends = event.type == EventType::died || event.type == EventType::removed;
        violated(ends ? "ended_twice" : "acted_after_end",
                 base::join({"actor ", to_string(event.actor), " had the event '", to_string(event.type),
                             "' after its life had ended"}));
    } else if (event.type == EventType::died || event.type == EventType::removed) {
        endings_[event.actor] = {event.life, event.type == EventType::died};
    } else if (event.type == EventType::spawned) {
        if (ending != endings_.end()) endings_.erase(ending);
        if (event.other && !std::exchange(endings_[event.other].corpse_allowed, false)) {
            violated("extra_corpse", "actor " + to_string(event.other) + " left a corpse with no death of its own");
        }
    }
}

void Invariants::check_items(const State& state, const std::vector<std::uint64_t>& held) {
    for (std::size_t item = 0; item < held.size(); ++item) {
        if (held[item] == state.worker.minted[item]) continue;
        violated("items_not_conserved",
                 base::join({"there are ", std::to_string(held[item]), " of '", state.game.names(ItemId::at(item)),
                             "', but ", std::to_string(state.worker.minted[item]), " were made and not used up"}));
        state.worker.minted[item] = held[item];
    }
}

void Invariants::check(const State& state, std::span<const Event> events) {
    now_ = state.now;
    for (const Event& event : events) check_event(event);

    std::vector<std::uint64_t> held(state.game.items.size());
    record::Actor actor;
    state.for_each_level([&](sim::Level& level) {
        for (sim::Slot slot = 0; slot < level.actors.end(); ++slot) {
            const Ref ref = level.actors.hot(slot).core.ref;
            if (!ref) continue;
            level.actors.copy_out(slot, actor);
            for (const record::Stack& stack : actor.detail.items)
                held[stack.item.index] += static_cast<std::uint64_t>(stack.count);
            std::string_view flaw = flaw_in(actor);
            if (flaw.empty()) flaw = misfit_of(actor, state.game);
            const auto ending = endings_.find(ref.id());
            if (ending != endings_.end() && ending->second.life == ref.life() && actor.core.status != Status::dead)
                flaw = "it goes on in a life that has ended";
            if (!flaw.empty())
                violated(actor.core.status == Status::dead ? "pending_on_ended_life" : "flawed_record",
                         base::join({"actor ", to_string(ref.id()), ": ", flaw}));
        }
        if (const std::string stale = stale_index_in(state, level); !stale.empty()) {
            violated("stale_index", base::join({"in the level '", state.game.names(level.record.name), "', ", stale}));
        }
    });
    check_items(state, held);
}

}  // namespace mobwright::world
