#include "world/border.hpp"

namespace mobwright::world {

void open_border(State& state, Border& border) {
    state.border = &border;
    state.reading.skip_fresh();
    state.worker.wanted = EventTypes::all();
    state.worker.tracking = true;
}

std::span<const std::byte> note_for_a_save() {
    constexpr std::string_view note = "This is no save: Mobwright cannot save a peer's world.\n";
    return std::as_bytes(std::span(note));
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
