#include "world/border.hpp"

namespace mobwright::world {

void open_border(State& state, Border& border) {
    state.border = &border;
    state.events_seen = state.worker.log.events.size();
    state.worker.wanted = EventTypes::all();
    state.worker.tracking = true;
}

bool is_a_players_to_ask(const Input& input, ActorId character, bool owns_other) {
    switch (input.act) {
        case Act::damage:
        case Act::apply:
        case Act::tell: return owns_other;
        default: return input.act <= Act::drop && input.actor == character;
    }
}

}  // namespace mobwright::world
