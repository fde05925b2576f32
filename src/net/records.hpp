// Records that come from another world, or go to one. No rule runs while they are put in place.
#pragma once

#include <string_view>
#include <vector>

#include "world/state.hpp"

namespace mobwright::net {

/// Overwrites `actor` with the record, less the host's key, which means nothing elsewhere.
void copy_out(const world::Found& found, record::Actor& actor);

/// Why the world cannot hold this record in that level; empty if it can.
std::string_view fault_in(const world::State& state, const record::Actor& actor, sim::Level& level);

/// A batch of records. The world is whole again after finish(). Items are neither made nor used up by it.
class Placing {
public:
    explicit Placing(world::State& state) : state_(state) {}

    /// In place of any record with its id, whose key it keeps.
    void put(sim::Level& level, const record::Actor& actor, bool as_copy);
    void remove(ActorId actor);

    /// Makes a copy the world's own, or the other way round.
    void set_copy(ActorId actor, bool as_copy);

    void finish();

private:
    world::State& state_;
    std::vector<sim::Level*> levels_;
    record::Actor scratch_;
};

}  // namespace mobwright::net
