#include "sim/wheel.hpp"

#include <bit>
#include <cassert>

namespace mobwright::sim {

void Wheel::reset(std::size_t buckets) {
    assert(std::has_single_bit(buckets) && buckets >= fewest_buckets && buckets <= most_buckets);
    buckets_.assign(buckets, {});
    occupied_.assign(buckets / 64, 0);
    entries_ = 0;
    chunks_.clear();
    free_.clear();
}

void Wheel::grow(std::uint16_t index) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(chunks_.size()));
        chunks_.emplace_back();
    }
    chunks_[free_.back()].next = buckets_[index].chunk;
    buckets_[index].chunk = free_.back();
    free_.pop_back();
    occupied_[index / 64U] |= std::uint64_t{1} << index % 64U;
}

void Wheel::empty(std::uint16_t index) {
    for (std::uint32_t chunk = buckets_[index].chunk; chunk != no_chunk; chunk = chunks_[chunk].next)
        free_.push_back(chunk);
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
