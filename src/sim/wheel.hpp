// The timer wheel: for each of the next ticks, the tickets of those that may be due then.
//
// Nothing is ever taken out early or moved down from a coarser wheel. An entry that has gone stale fails against its
// actor when its tick comes, and a deadline beyond the horizon is looked at again there.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/hints.hpp"
#include "base/prefetch.hpp"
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
    [[nodiscard]] Tick horizon() const { return horizon_; }
    [[nodiscard]] std::uint16_t bucket_of(Tick tick) const { return static_cast<std::uint16_t>(tick & horizon()); }
    [[nodiscard]] Tick tick_of(std::uint16_t bucket, Tick now) const { return now + ((bucket - now) & horizon()); }

    /// Its bucket has it only after the next file().
    MOBWRIGHT_INLINE void add(std::uint32_t index, std::uint32_t ticket) {
        unfiled_[unfiled_count_++] = {ticket, index};
        if (unfiled_count_ == unfiled_.size()) file();
    }

    /// Each entry goes to memory that is seldom in a cache, and those fetches overlap when many go together.
    void file();

    template <class Visit>
    void for_each(std::uint16_t index, Visit visit) const {
        for_each_run(index, [&](std::span<const std::uint32_t> run) { std::ranges::for_each(run, visit); });
    }

    /// Empties a bucket into an empty list, in the order in which its entries were added.
    void take(std::uint16_t index, std::vector<std::uint32_t>& into);

    /// Asks for a little more of the bucket after the one that was last taken. Each run says where the next is, so to
    /// fetch them all at once would be to wait for each in turn.
    void look_ahead() {
        if (ahead_ == 0) return;
        const Chunk& chunk = chunks_[chunk_before(ahead_)];
        base::prefetch(&chunk.tickets.front());
        base::prefetch(&chunk.tickets.back());
        ahead_ = older_[chunk_before(ahead_)];
    }

    /// The first tick after `after`, and within the horizon of `now`, that has an entry.
    [[nodiscard]] std::optional<Tick> next(Tick now, Tick after) const;

private:
    static constexpr std::uint32_t chunk_size = 32;

    /// The position, among all the chunks' entries, that follows a run of entries, which began with its chunk. 0 is
    /// none.
    using End = std::uint32_t;

    struct Entry {
        std::uint32_t ticket = 0;
        std::uint32_t bucket = 0;
    };

    struct alignas(64) Chunk {
        std::array<std::uint32_t, chunk_size> tickets{};
    };

    static std::uint32_t chunk_before(End end) { return (end - 1) / chunk_size; }

    /// The newest first.
    template <class Visit>
    void for_each_run(std::uint16_t index, Visit visit) const {
        for (End end = buckets_[index]; end != 0; end = older_[chunk_before(end)])
            visit(std::span(chunks_[chunk_before(end)].tickets).first((end - 1) % chunk_size + 1));
    }

    void grow(std::uint32_t index);

    Tick horizon_ = 0;
    std::size_t entries_ = 0;
    End ahead_ = 0;
    std::vector<End> buckets_;  ///< Each one's newest run, whose chunk alone may have room.
    std::vector<std::uint64_t> occupied_;
    std::vector<Chunk> chunks_;
    std::vector<End> older_;  ///< By chunk: the run before it in its bucket.
    std::vector<std::uint32_t> free_;
    std::size_t unfiled_count_ = 0;
    std::array<Entry, 64> unfiled_{};
};

}  // namespace mobwright::sim
