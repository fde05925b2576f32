#include "sim/wheel.hpp"

#include <bit>
#include <cassert>
#include <cstring>
#include <span>
#include <utility>

#include "base/hints.hpp"
#include "base/prefetch.hpp"

namespace mobwright::sim {

void Wheel::reset(std::size_t buckets) {
    assert(std::has_single_bit(buckets) && buckets >= fewest_buckets && buckets <= most_buckets);
    buckets_.assign(buckets, 0);
    horizon_ = static_cast<Tick>(buckets) - 1;
    occupied_.assign(buckets / 64, 0);
    entries_ = 0;
    ahead_ = 0;
    chunks_.clear();
    older_.clear();
    free_.clear();
    unfiled_count_ = 0;
}

MOBWRIGHT_APART void Wheel::file() {
    const std::span<const Entry> entries = std::span(unfiled_).first(std::exchange(unfiled_count_, 0));
    entries_ += entries.size();
    End* const ends = buckets_.data();
    const auto place_at = [&](End end) {
        return reinterpret_cast<std::byte*>(chunks_.data()) + end * sizeof(Entry::ticket);
    };
    MOBWRIGHT_UNROLL
    for (const Entry& entry : entries) base::prefetch(place_at(ends[entry.bucket]));
    MOBWRIGHT_UNROLL
    for (const Entry& entry : entries) {
        End& end = ends[entry.bucket];
        if (end % chunk_size == 0) [[unlikely]]
            grow(entry.bucket);
        std::memcpy(place_at(end++), &entry.ticket, sizeof(entry.ticket));
    }
}

MOBWRIGHT_APART void Wheel::grow(std::uint32_t index) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(chunks_.size()));
        chunks_.emplace_back();
        older_.emplace_back();
    }
    older_[free_.back()] = std::exchange(buckets_[index], free_.back() * chunk_size);
    free_.pop_back();
    occupied_[index / 64U] |= std::uint64_t{1} << index % 64U;
}

void Wheel::take(std::uint16_t index, std::vector<std::uint32_t>& into) {
    std::size_t count = 0;
    for_each_run(index, [&](std::span<const std::uint32_t> run) {
        base::prefetch_all(run);
        count += run.size();
    });
    into.resize(count);
    auto filled = into.end();
    for_each_run(index,
                 [&](std::span<const std::uint32_t> run) { filled = std::ranges::copy_backward(run, filled).out; });
    for (End end = std::exchange(buckets_[index], 0); end != 0; end = older_[chunk_before(end)])
        free_.push_back(chunk_before(end));
    entries_ -= count;
    ahead_ = buckets_[bucket_of(index + 1)];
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
