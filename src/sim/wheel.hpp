// The timer wheel: for each of the next ticks, the slots that may be due then.
//
// Nothing is ever taken out early or moved down from a coarser wheel. An entry that has gone stale fails against its
// actor when its tick comes, and a deadline beyond the horizon is looked at again there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "mobwright/values.hpp"

namespace mobwright::sim {

class Wheel {
public:
    static constexpr std::size_t fewest_buckets = 256;
    static constexpr std::size_t most_buckets = 16384;

    /// Empties it. The count is a power of two.
    void reset(std::size_t buckets);

    [[nodiscard]] std::size_t buckets() const { return buckets_.size(); }
    /// With those that have gone stale.
    [[nodiscard]] std::size_t entries() const { return entries_; }
    [[nodiscard]] Tick horizon() const { return static_cast<Tick>(buckets_.size()) - 1; }
    [[nodiscard]] std::uint16_t bucket_of(Tick tick) const { return static_cast<std::uint16_t>(tick & horizon()); }
    [[nodiscard]] Tick tick_of(std::uint16_t bucket, Tick now) const { return now + ((bucket - now) & horizon()); }

    /// Its bucket has it only after the next file().
    void add(std::uint16_t index, std::uint32_t slot) {
        unfiled_[unfiled_count_++] = {slot, index};
        if (unfiled_count_ == unfiled_.size()) file();
    }

    /// Each entry goes to memory that is seldom in a cache, and those fetches overlap when many go together.
    void file();

    template <class Visit>
    void for_each(std::uint16_t index, Visit visit) const {
        list(index, [&](std::size_t /*position*/, std::uint32_t slot) { visit(slot); });
    }

    /// Tells `put` of each entry, with its position in the order in which they were added.
    template <class Put>
    void list(std::uint16_t index, Put put) const {
        std::uint32_t chunk = buckets_[index].chunk;
        for (std::uint32_t left = buckets_[index].count; left > 0; chunk = older_[chunk]) {
            const std::uint32_t count = (left - 1) % chunk_size + 1;
            left -= count;
            for (std::uint32_t at = 0; at < count; ++at) put(left + at, chunks_[chunk].slots[at]);
        }
    }

    [[nodiscard]] std::size_t count(std::uint16_t index) const { return buckets_[index].count; }
    void empty(std::uint16_t index);

    /// The first tick after `after`, and within the horizon of `now`, that has an entry.
    [[nodiscard]] std::optional<Tick> next(Tick now, Tick after) const;

private:
    static constexpr std::uint32_t chunk_size = 32;
    static constexpr std::uint32_t no_chunk = 0xFFFF'FFFF;

    struct alignas(64) Chunk {
        std::array<std::uint32_t, chunk_size> slots{};
    };

    struct Entry {
        std::uint32_t slot = 0;
        std::uint16_t bucket = 0;
    };

    struct Bucket {
        std::uint32_t chunk = no_chunk;  ///< The newest, which alone may have room.
        std::uint32_t count = 0;
    };

    void grow(std::uint16_t index);

    std::size_t entries_ = 0;
    std::vector<Bucket> buckets_;
    std::vector<std::uint64_t> occupied_;
    std::vector<Chunk> chunks_;
    std::vector<std::uint32_t> older_;  ///< By chunk: the one before it in its bucket.
    std::vector<std::uint32_t> free_;
    std::size_t unfiled_count_ = 0;
    std::array<Entry, 64> unfiled_{};
};

}  // namespace mobwright::sim
