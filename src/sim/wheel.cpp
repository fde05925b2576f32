#include "sim/wheel.hpp"

#include <bit>
#include <cassert>
#include <span>
#include <utility>

#include "base/prefetch.hpp"

namespace mobwright::sim {

void Wheel::reset(std::size_t buckets) {
    assert(std::has_single_bit(buckets) && buckets >= fewest_buckets && buckets <= most_buckets);
    buckets_.assign(buckets, {});
    occupied_.assign(buckets / 64, 0);
    entries_ = 0;
    chunks_.clear();
    older_.clear();
    free_.clear();
    unfiled_count_ = 0;
}

void Wheel::file() {
    const std::span<const Entry> entries = std::span(unfiled_).first(std::exchange(unfiled_count_, 0));
    entries_ += entries.size();
    for (const Entry& entry : entries) {
        const Bucket& bucket = buckets_[entry.bucket];
        if (bucket.count != 0) base::prefetch(&chunks_[bucket.chunk].slots[bucket.count % chunk_size]);
    }
    for (const Entry& entry : entries) {
        Bucket& bucket = buckets_[entry.bucket];
        if (bucket.count % chunk_size == 0) grow(entry.bucket);
        chunks_[bucket.chunk].slots[bucket.count++ % chunk_size] = entry.slot;
    }
}

void Wheel::grow(std::uint16_t index) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(chunks_.size()));
        chunks_.emplace_back();
        older_.emplace_back();
    }
    older_[free_.back()] = buckets_[index].chunk;
    buckets_[index].chunk = free_.back();
    free_.pop_back();
    occupied_[index / 64U] |= std::uint64_t{1} << index % 64U;
}

void Wheel::empty(std::uint16_t index) {
    for (std::uint32_t chunk = buckets_[index].chunk; chunk != no_chunk; chunk = older_[chunk]) free_.push_back(chunk);
    entries_ -= buckets_[index].count;
    buckets_[index] = {};
    occupied_[index / 64U] &= ~(std::uint64_t{1} << index % 64U);
}

std::optional<Tick> Wheel::next(Tick now, Tick after) const {
    for (Tick tick = after + 1; tick <= now + horizon();) {
        const unsigned index = bucket_of(tick);
        const std::uint64_t ahead = occupied_[index / 64] >> index % 64;
        tick += ahead == 0 ? 64 - static_cast<Tick>(index % 64) : std::countr_zero(ahead);
        if (ahead != 0 && tick <= now + horizon()) return tick;
    }
    return std::nullopt;
}

}  // namespace mobwright::sim
