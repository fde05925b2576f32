#include "space/body_index.hpp"

#include <bit>
#include <utility>

#include "base/prefetch.hpp"

namespace mobwright::space {

void BodyIndex::insert(std::uint32_t key, const Box& body) {
    if (key >= seats_.size()) seats_.resize(std::size_t{key} + 1);
    if (2 * seats_.size() > heads_.size()) grow();
    Seat& own = seats_[key];
    const std::int64_t half = fine(std::max(body.half_x, body.half_y));
    if (half >> fine_bits > 0) {
        own.block = large;
        return large_.push_back(key);
    }
    widest_half_ = std::max(widest_half_, half + 1);
    own.half_x = static_cast<std::uint32_t>(fine(body.half_x) + 1) & 0x3FFFU;
    own.half_y = static_cast<std::uint32_t>(fine(body.half_y) + 1) & 0x3FFFU;
    own.x = cell_of(fine(body.centre.x));
    own.y = cell_of(fine(body.centre.y));
    seat(key, outline_at(own, fine(body.centre.x), fine(body.centre.y)));
}

void BodyIndex::erase(std::uint32_t key) {
    if (seats_[key].block == large) {
        std::erase(large_, key);
    } else {
        unseat(key);
    }
    seats_[key].block = none;
}

std::size_t BodyIndex::list_around(std::uint32_t key, const Box& body, Number reach, Keys& found) {
    const Bounds bounds = bounds_of(body, fine(reach) + 1);
    const Sieve sieve = sieve_for(bounds);
    // To put its own outline out of reach for a moment costs less than to compare each key.
    const Seat& seat = seats_[key];
    Outlined& own = blocks_[seat.block == large ? none : seat.block].bodies[seat.lane];
    const Outline kept = own.outline();
    own.set(sieve.edges + 1);
    std::size_t count = 0;
    for_each_block(bounds, widest_half_, [&](const Block& block) {
        for_each_lane([&](std::size_t lane) {
            found[count] = block.bodies[lane].key;
            count += sieve.passes(block.bodies[lane].outline()) ? 1U : 0U;
        });
        count = std::min(count, most_listed);
    });
    own.set(kept);
    return count;
}

void BodyIndex::prefetch() const {
    base::prefetch_all(std::span(heads_));
    base::prefetch_all(std::span(blocks_));
    base::prefetch_all(std::span(seats_));
}

void BodyIndex::change_cell(std::uint32_t key, std::int64_t x, std::int64_t y) {
    unseat(key);
    seats_[key].x = cell_of(x);
    seats_[key].y = cell_of(y);
    seat(key, outline_at(seats_[key], x, y));
}

void BodyIndex::grow() {
    heads_.assign(std::bit_ceil(std::max<std::size_t>(2 * seats_.size(), 64)), none);
    last_bucket_ = heads_.size() - 1;
    stride_ = (std::size_t{1} << std::countr_zero(heads_.size()) / 2) + 3;
    distinct_ = std::min(stride_, last_bucket_ / stride_);
    free_ = none;
    const std::vector<Block> old = std::exchange(blocks_, std::vector<Block>(1));
    // There is never a need for more, so that bodies can move without allocating.
    blocks_.reserve(heads_.size() / 2 + 1);
    for (std::uint32_t key = 0; key < seats_.size(); ++key) {
        if (const Seat& each = seats_[key]; each.block != none && each.block != large)
            seat(key, old[each.block].bodies[each.lane].outline());
    }
}

void BodyIndex::seat(std::uint32_t key, Outline outline) {
    Seat& own = seats_[key];
    std::uint32_t& head = heads_[bucket_of(own.x, own.y)];
    if (head == none || blocks_[head].bodies.back().key != Outlined::nobody) {
        if (free_ == none) {
            free_ = static_cast<std::uint32_t>(blocks_.size());
            blocks_.emplace_back();
        }
        const std::uint32_t fresh = std::exchange(free_, blocks_[free_].next);
        blocks_[fresh].next = std::exchange(head, fresh);
    }
    Block& block = blocks_[head];
    own.block = head;
    own.lane = block.count() & 0xFU;
    block.bodies[own.lane].key = key;
    block.bodies[own.lane].set(outline);
}

/// The last of the bucket takes its lane.
void BodyIndex::unseat(std::uint32_t key) {
    const Seat own = seats_[key];
    std::uint32_t& head = heads_[bucket_of(own.x, own.y)];
    Block& first = blocks_[head];
    const std::uint32_t left = first.count() - 1;
    Outlined& last = first.bodies[left];
    seats_[last.key].block = own.block;
    seats_[last.key].lane = own.lane;
    blocks_[own.block].bodies[own.lane] = last;
    last = {};
    if (left == 0) free_ = std::exchange(head, std::exchange(first.next, free_));
}

}  // namespace mobwright::space
