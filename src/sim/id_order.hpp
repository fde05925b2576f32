// Puts actors in the order of their ids, which is the order of everything that can affect a result.
#pragma once

#include <vector>

#include "sim/actor_table.hpp"

namespace mobwright::sim {

/// Keep one, and sorting allocates nothing.
class IdOrder {
public:
    void sort(std::vector<SlotOfId>& entries);

    /// Empty, for the caller to fill before it calls redeem().
    std::vector<Ticket>& tickets() {
        tickets_.clear();
        return tickets_;
    }

    /// Fills `into` from the tickets. It reads the records of strays alone. For a ticket whose actor has gone it gives
    /// that actor, or whoever has its slot now, or the id 0.
    void redeem(const ActorTable& actors, std::vector<SlotOfId>& into);

private:
    std::vector<Ticket> tickets_;
    std::vector<Ticket> spare_tickets_;
    std::vector<SlotOfId> strays_;
    std::vector<SlotOfId> spare_entries_;
};

}  // namespace mobwright::sim
