// Variable-length integers, seven bits to a byte and the lowest first, where it is known that there is room for them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/hints.hpp"

namespace mobwright::base {

/// No varint is longer, and none is written or read by touching more.
inline constexpr std::size_t longest_varint = 10;

constexpr std::uint64_t zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t value) {
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

// A length is hard to foresee, so the first four bytes are made and read all at once.

struct VarintWriter {
    std::byte* at;

    MOBWRIGHT_INLINE void varint(std::uint64_t value) {
        if (std::endian::native == std::endian::little && value >= 0x80) {
            auto bits = static_cast<std::uint32_t>(value);
            bits = (bits & 0x3FFF) | (bits & 0x0FFF'C000) << 2;
            bits += bits & 0x3F80'3F80;
            value >>= 28;
            const unsigned more = static_cast<unsigned>(31 - std::countl_zero(bits | 1)) / 8;
            bits |= value == 0 ? 0x0080'8080U >> (24 - 8 * more) : 0x8080'8080;
            std::memcpy(at, &bits, sizeof(bits));
            at += value == 0 ? more + 1 : 4;
            if (value == 0) return;
        }
        for (; value >= 0x80; value >>= 7) *at++ = static_cast<std::byte>((value & 0x7F) | 0x80);
        *at++ = static_cast<std::byte>(value);
    }
};

/// After a failure it still reads within its room, but what it gives means nothing.
struct VarintReader {
    const std::byte* at;
    bool failed = false;

    MOBWRIGHT_INLINE std::uint64_t varint() {
        if (*at < std::byte{0x80}) return std::to_integer<std::uint64_t>(*at++);
        std::uint64_t value = 0;
        unsigned shift = 0;
        if constexpr (std::endian::native == std::endian::little) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, at, sizeof(bits));
            const std::uint32_t ends = ~bits & 0x8080'8080;
            bits &= ends ^ (ends - 1);
            bits = (bits & 0x007F'007F) | (bits & 0x7F00'7F00) >> 1;
            value = (bits & 0x3FFF) | (bits & 0x3FFF'0000) >> 2;
            at += ends == 0 ? 4 : static_cast<unsigned>(std::countr_zero(ends)) / 8 + 1;
            if (ends != 0) return value;
            shift = 28;
        }
        for (; shift < 7 * longest_varint; shift += 7) {
            const auto byte = std::to_integer<std::uint64_t>(*at++);
            value |= (byte & 0x7F) << shift;
            // The last byte has room for one bit.
            if (byte < 0x80 && (shift < 63 || byte < 2)) return value;
        }
        fail();
        return 0;
    }

    /// A number that is at most `most`.
    MOBWRIGHT_INLINE std::uint64_t bounded(std::uint64_t most) {
        const std::uint64_t value = varint();
        if (value <= most) [[likely]]
            return value;
        fail();
        return 0;
    }

    void fail() { failed = true; }
};

}  // namespace mobwright::base
