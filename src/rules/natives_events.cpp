// The built-ins by which a scenario asks what has happened. An event is its position in the history, from 1.
#include <algorithm>

#include "base/events.hpp"
#include "rules/natives.hpp"

namespace mobwright::rules {
namespace {

using content::Builtin;
using sim::Call;

void events(Call& call) {
    sim::Worker& worker = call.scene.worker;
    const auto type = event_type_named(call.scene.game[call[0].name()].text);
    const std::size_t first = worker.lists.size();
    for (std::size_t at = 0; at < worker.history.size(); ++at) {
        const Event& event = worker.history[at];
        if (event.type != type || (call.has(1) && event.actor != call[1].ref().id())) continue;
        const bool named =
            !call.has(2) || event.name == call[2].name() || event.text == call.scene.game[call[2].name()].text;
        if (named) worker.lists.push_back(Word::raw(at + 1));
    }
    call.give_list(first);
}

Event event_of(const Call& call) {
    const auto position = static_cast<std::size_t>(call[0].bits);
    return position == 0 ? Event{} : call.scene.worker.history[position - 1];
}

/// An event names no life of the other, so this is its present one, or else its first.
void other(Call& call) {
    const ActorId id = event_of(call).other;
    const Slot slot = id ? call.scene.actors.find(id) : no_slot;
    call.give(slot != no_slot ? call.scene.ref(slot) : Ref::to(id, id ? 1 : 0));
}

void view(Call& call) {
    const std::span<const Name> peers = call.scene.worker.peers;
    const auto peer = std::ranges::find(peers, call[1].name());
    if (peer == peers.end()) return call.fail("there is no such peer");
    const Ref actor = call[0].ref();
    const ActorId id = sim::id_in_view(actor.id(), static_cast<std::size_t>(peer - peers.begin()));
    const Slot slot = call.scene.actors.find(id);
    call.give(!actor ? actor : slot != no_slot ? call.scene.ref(slot) : Ref::to(id, actor.life()));
}

}  // namespace

void add_event_natives(NativeTable& table) {
    table[Builtin::events] = events;
    table[Builtin::event_tick] = [](Call& call) { call.give(Number(event_of(call).tick)); };
    table[Builtin::event_amount] = [](Call& call) { call.give(event_of(call).amount); };
    table[Builtin::event_name] = [](Call& call) { call.give(event_of(call).name); };
    table[Builtin::event_other] = other;
    table[Builtin::view] = view;
}

}  // namespace mobwright::rules
