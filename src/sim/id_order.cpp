#include "sim/id_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <span>
#include <utility>

namespace mobwright::sim {
namespace {

constexpr std::size_t few = 48;

/// A radix sort with fixed digits, which are all counted at once. It gives the one of the two that has the result.
template <unsigned digit_bits, unsigned... place>
std::span<Slot> sort_by_digits(std::span<Slot> from, std::span<Slot> to) {
    constexpr Slot digits = 1U << digit_bits;
    std::array<std::array<std::uint32_t, digits>, sizeof...(place)> starts{};
    MOBWRIGHT_UNROLL
    for (const Slot slot : from) (++starts[place][(slot >> digit_bits * place) % digits], ...);
    std::array<std::uint32_t, sizeof...(place)> totals{};
    MOBWRIGHT_UNROLL
    for (Slot digit = 0; digit < digits; ++digit)
        ((totals[place] += std::exchange(starts[place][digit], totals[place])), ...);
    const auto pass = [&](unsigned by) MOBWRIGHT_INLINE_LAMBDA {
        MOBWRIGHT_UNROLL
        for (const Slot slot : from) to[starts[by][(slot >> digit_bits * by) % digits]++] = slot;
        std::swap(from, to);
    };
    (pass(place), ...);
    return from;
}

std::span<Slot> sort_slots(std::span<Slot> slots, std::vector<Slot>& spare, Slot end) {
    if (std::ranges::is_sorted(slots)) return slots;
    if (slots.size() < few) {
        std::ranges::sort(slots);
        return slots;
    }
    if (spare.size() < slots.size()) spare.resize(slots.size());
    const std::span<Slot> other = std::span(spare).first(slots.size());
    static_assert(ActorTable::most_actors >> 4 * 7 == 0);
    // Wide digits save a pass, but have more counts to clear and add up.
    return end >> 2 * 7 == 0                           ? sort_by_digits<7, 0, 1>(slots, other)
           : end >> 2 * 10 == 0 && slots.size() > 1000 ? sort_by_digits<10, 0, 1>(slots, other)
           : end >> 3 * 7 == 0                         ? sort_by_digits<7, 0, 1, 2>(slots, other)
                                                       : sort_by_digits<7, 0, 1, 2, 3>(slots, other);
}

}  // namespace

void IdOrder::sort(std::vector<SlotOfId>& entries) {
    if (std::ranges::is_sorted(entries, {}, &SlotOfId::id)) return;
    if (entries.size() < few) {
        std::ranges::sort(entries, {}, &SlotOfId::id);
        return;
    }
    // A radix sort, over only the bits in which the ids differ.
    constexpr std::size_t most_digits = 2048;
    std::uint64_t differing = 0;
    for (const SlotOfId& entry : entries) differing |= entry.id ^ entries.front().id;
    const int widest = std::countr_zero(std::min(std::bit_floor(entries.size()) * 2, most_digits));
    const int bits = std::popcount(differing);
    const int passes = (bits + widest - 1) / widest;
    const std::uint64_t digit_mask = (std::uint64_t{1} << (bits + passes - 1) / passes) - 1;
    std::array<std::uint32_t, most_digits> room;
    const std::span<std::uint32_t> starts = std::span(room).first(static_cast<std::size_t>(digit_mask) + 1);
    spare_entries_.resize(entries.size());
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(digit_mask << shift);
        std::ranges::fill(starts, 0U);
        for (const SlotOfId& entry : entries) ++starts[entry.id >> shift & digit_mask];
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts) total += std::exchange(start, total);
        for (const SlotOfId& entry : entries) spare_entries_[starts[entry.id >> shift & digit_mask]++] = entry;
        entries.swap(spare_entries_);
    }
}

void IdOrder::redeem(const ActorTable& actors, std::vector<SlotOfId>& into) {
    Ticket all = 0;
    MOBWRIGHT_UNROLL
    for (const Ticket each : tickets_) all |= each;
    const auto first_stray =
        is_stray(all) ? std::partition(tickets_.begin(), tickets_.end(), std::not_fn(is_stray)) : tickets_.end();
    const std::span<const Ticket> astray(first_stray, tickets_.end());
    for (const Ticket each : astray) base::prefetch(&actors.hot(slot_of(each)));
    strays_.clear();
    for (const Ticket each : astray) strays_.push_back({actors.hot(slot_of(each)).core.ref.id().value, slot_of(each)});
    sort(strays_);

    into.resize(tickets_.size());
    auto out = into.begin();
    auto stray = strays_.cbegin();
    const std::span<const Slot> at_home = sort_slots({tickets_.begin(), first_stray}, spare_tickets_, actors.end());
    auto next = at_home.begin();
    for (; stray != strays_.cend(); *out++ = *stray++) {
        while (next != at_home.end() && actors.at_home(*next).id < stray->id) *out++ = actors.at_home(*next++);
    }
    const std::uint64_t first = actors.at_home(0).id;
    MOBWRIGHT_UNROLL
    for (const Slot slot : std::span(next, at_home.end())) *out++ = {first + slot, slot};
}

}  // namespace mobwright::sim
