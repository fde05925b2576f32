// Actors' records, straight from their table.
#pragma once

#include <span>

#include "record/codec.hpp"
#include "sim/actor_table.hpp"

namespace mobwright::world {

inline constexpr std::size_t usual_record_size = 96;

/// Each as Encoder::put would give its record::Actor.
void put_actors(record::Encoder& encoder, const sim::ActorTable& table, std::span<const sim::SlotOfId> actors);
/// By id.
void put_all_actors(record::Encoder& encoder, const sim::ActorTable& table);

}  // namespace mobwright::world
