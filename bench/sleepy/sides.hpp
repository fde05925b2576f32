// The two that do the work.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "mobwright/content.hpp"
#include "mobwright/values.hpp"
#include "mobwright/world.hpp"
#include "sleepy/workload.hpp"

namespace mobwright::bench::sleepy {

class Side {
public:
    Side() = default;
    Side(const Side&) = delete;
    Side(Side&&) = delete;
    Side& operator=(const Side&) = delete;
    Side& operator=(Side&&) = delete;
    virtual ~Side() = default;

    /// Makes the host's swaps, steps once, and reads every event.
    virtual void tick() = 0;

    [[nodiscard]] virtual Proof proof() const = 0;
    [[nodiscard]] virtual std::size_t actors() const = 0;

    [[nodiscard]] virtual std::vector<std::byte> save() const = 0;
    /// A side with the same host, whose world is made from the bytes alone.
    [[nodiscard]] virtual std::unique_ptr<Side> load(std::span<const std::byte> bytes) const = 0;
};

/// The world before its first tick. It fills `ids` with those that the world gives out.
World make_world(const Workload& work, const Content& content, std::span<ActorId> ids);

/// Fills `ids` likewise. The host's own list must outlive the side.
std::unique_ptr<Side> make_mobwright(const Workload& work, const Content& content, std::span<ActorId> ids);

/// An actor's random draws depend on its id, so the peer is given Mobwright's.
std::unique_ptr<Side> make_entt_peer(const Workload& work, std::span<const ActorId> ids);

}  // namespace mobwright::bench::sleepy
