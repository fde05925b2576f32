#include "sim/portraits.hpp"

#include <algorithm>

namespace mobwright::sim {

void Portraits::sift(std::vector<Ticket>& wanted, Slot end) {
    bits_.resize(end / 64 + 1);
    std::erase_if(wanted, [bits = bits_.data()](Ticket each) {
        Bits& own = bits[slot_of(each) / 64];
        own.wanted |= own.holds & bit_of(each);
        return (own.holds & bit_of(each)) != 0;
    });
}

std::uint32_t Portraits::take_blank() {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(portraits_.size()));
        portraits_.emplace_back();
        details_.emplace_back();
    }
    const std::uint32_t position = free_.back();
    free_.pop_back();
    return position;
}

void Portraits::seat(std::span<SlotOfId> others) {
    merged_.resize(std::max(merged_.size(), count_ + others.size()));
    Sitter* out = merged_.data();
    const auto carry_over = [&, bits = bits_.data()](const Sitter& sitter) MOBWRIGHT_INLINE_LAMBDA {
        Bits& own = bits[sitter.slot / 64];
        const std::uint64_t bit = bit_of(sitter.slot);
        if ((own.wanted & bit) != 0) [[likely]] {
            own.wanted ^= bit;
            *out = sitter;
            out++->views_missed = 0;
        } else if ((own.holds & bit) != 0 && sitter.views_missed < most_views_missed) {
            *out = sitter;
            ++out++->views_missed;
        } else {
            own.holds &= ~bit;
            free_.push_back(sitter.portrait);
        }
    };
    const Sitter* old = sitters_.data();
    const Sitter* const end = old + count_;
    for (SlotOfId& other : others) {
        while (old != end && old->id <= other.id) carry_over(*old++);
        other.kept_at = take_blank();
        *out++ = {.id = other.id, .slot = other.slot, .portrait = other.kept_at & ((1U << Sitter::portrait_bits) - 1)};
    }
    while (old != end) carry_over(*old++);
    count_ = static_cast<std::size_t>(out - merged_.data());
    sitters_.swap(merged_);
}

}  // namespace mobwright::sim
