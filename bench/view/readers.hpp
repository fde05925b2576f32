// The two that read the world of sleepy, frame by frame. Each has its own copy of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "mobwright/values.hpp"
#include "sleepy/workload.hpp"

namespace mobwright::bench::view {

using sleepy::game_folder;

/// A square that holds a little over a hundredth of the actors.
inline constexpr double region_low = 400'000;
inline constexpr double region_high = 506'000;

struct Frame {
    double tick_us = 0;
    double read_us = 0;
    std::uint64_t actors = 0;
    std::uint64_t checksum = 0;  ///< Over the id, place, previous place, kind and effects of each.
    std::uint64_t garbage = 0;   ///< Managed bytes, over the tick, its events and the reading.
};

class Reader {
public:
    Reader() = default;
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    virtual ~Reader() = default;

    /// Plays a tick of sleepy, and then reads the region. `swaps` are by turns one to sleep and one to wake.
    virtual Frame frame(std::span<const ActorId> swaps) = 0;
};

std::unique_ptr<Reader> make_c_reader(const std::filesystem::path& save);
std::unique_ptr<Reader> make_csharp_reader(const std::filesystem::path& save);

}  // namespace mobwright::bench::view
