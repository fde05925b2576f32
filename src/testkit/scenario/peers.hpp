// A scenario's peers: the lines that upset the network, and the way that a question sees what each peer shows.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "testkit/network/network.hpp"
#include "testkit/scenario/story.hpp"
#include "world/state.hpp"

namespace mobwright::testkit {

/// `values` are the line's arguments, and `peers` the names of the seats. It gives why it cannot be done, or "".
std::string befall(Network& network, Mishap mishap, std::span<const Word> values, std::span<const Name> peers);

/// While it lasts, a level also holds each actor as each peer shows it, under sim::id_in_view. No index lists them.
class Phantoms {
public:
    Phantoms(Network& network, const sim::Scene& scene);
    Phantoms(const Phantoms&) = delete;
    Phantoms& operator=(const Phantoms&) = delete;
    ~Phantoms();

private:
    sim::ActorTable& actors_;
    std::vector<sim::Slot> slots_;
};

}  // namespace mobwright::testkit
