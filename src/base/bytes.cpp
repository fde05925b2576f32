#include "base/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/random.hpp"

namespace mobwright::base {
namespace {

constexpr std::uint64_t top_bits = 0x8080'8080'8080'8080;
constexpr std::size_t least_growth = 64;
constexpr std::size_t most_growth = 4096;

/// By a number's highest bit: how many bytes it takes after the first.
constexpr auto more_bytes = [] {
    std::array<std::uint8_t, 64> all{};
    for (unsigned bit = 0; bit < all.size(); ++bit) all[bit] = static_cast<std::uint8_t>(bit / 7);
    return all;
}();

/// The lowest 28 bits, seven to a byte.
constexpr std::uint64_t spread(std::uint64_t bits) {
    bits = (bits & 0x3FFF) | (bits & 0x0FFF'C000) << 2;
    return bits + (bits & 0x3F80'3F80);
}

/// The reverse, of the lowest four bytes.
constexpr std::uint64_t gather(std::uint64_t bits) {
    bits = (bits & 0x007F'007F) | (bits & 0x7F00'7F00) >> 1;
    return (bits & 0x3FFF) | (bits & 0x3FFF'0000) >> 2;
}

std::uint64_t little_endian(Bytes bytes) {
    std::uint64_t value = 0;
    if (std::endian::native == std::endian::little && bytes.size() == 8) {
        std::memcpy(&value, bytes.data(), 8);
        return value;
    }
    for (std::size_t at = 0; at < bytes.size(); ++at) value |= std::to_integer<std::uint64_t>(bytes[at]) << (8 * at);
    return value;
}

}  // namespace

std::uint64_t hash_of(Bytes bytes) {
    std::uint64_t hash = mix(bytes.size() + golden_ratio);
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        hash = std::rotl(hash ^ mix(little_endian(bytes.first(8))), 27) * golden_ratio + 1;
    }
    return mix(hash ^ mix(little_endian(bytes)));
}

void Writer::reserve(std::size_t count) { buffer_.reserve(size_ + count + least_growth); }

/// The vector doubles its memory by itself. Only what is about to be written is cleared, while it is in the cache.
void Writer::grow(std::size_t count) {
    const std::size_t wanted = size_ + count + std::clamp(size_, least_growth, most_growth);
    buffer_.resize(size_ + count <= buffer_.capacity() ? std::min(wanted, buffer_.capacity()) : wanted);
}

void Writer::long_varint(std::uint64_t value) {
    std::byte* at = room(10);
    if (std::endian::native == std::endian::little && value >> 56 == 0) {
        // A length is hard to foresee, so all the bytes are made at once.
        const unsigned more = more_bytes[static_cast<unsigned>(63 - std::countl_zero(value | 1))];
        value = value >> 28 == 0 ? spread(value) : spread(value) | spread(value >> 28) << 32;
        value |= top_bits & ((std::uint64_t{1} << 8 * more) - 1);
        size_ += more + 1;
        std::memcpy(at, &value, 8);
        return;
    }
    for (; value >= 0x80; value >>= 7, ++size_) *at++ = static_cast<std::byte>((value & 0x7F) | 0x80);
    *at = static_cast<std::byte>(value);
    ++size_;
}

void Writer::fixed(std::uint64_t value) {
    std::byte* at = room(8);
    for (unsigned shift = 0; shift < 64; shift += 8) *at++ = static_cast<std::byte>(value >> shift & 0xFF);
    size_ += 8;
}

void Writer::raw(Bytes bytes) {
    if (buffer_.size() - size_ >= bytes.size()) {
        std::ranges::copy(bytes, buffer_.data() + size_);
    } else {
        buffer_.resize(size_);
        buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    }
    size_ += bytes.size();
}

void Writer::prepend(Bytes bytes) {
    buffer_.insert(buffer_.begin(), bytes.begin(), bytes.end());
    size_ += bytes.size();
}

void Writer::block(Bytes bytes) {
    varint(bytes.size());
    raw(bytes);
}

std::uint64_t Reader::long_varint() {
    if (std::uint64_t bits = rest_.size() >= 8 ? little_endian(rest_.first(8)) : top_bits; (~bits & top_bits) != 0) {
        const std::uint64_t ends = ~bits & top_bits;
        rest_ = rest_.subspan(static_cast<unsigned>(std::countr_zero(ends)) / 8 + 1);
        bits &= ends ^ (ends - 1);
        return bits >> 32 == 0 ? gather(bits) : gather(bits) | gather(bits >> 32) << 28;
    }
    std::uint64_t value = 0;
    const Bytes most = rest_.first(std::min<std::size_t>(rest_.size(), 10));
    for (std::size_t count = 0; count < most.size(); ++count) {
        const auto byte = std::to_integer<std::uint64_t>(most[count]);
        value |= (byte & 0x7F) << (7 * count);
        if (byte >= 0x80) continue;
        rest_ = rest_.subspan(count + 1);
        return value;
    }
    fail();
    return 0;
}

std::uint64_t Reader::fixed() { return little_endian(raw(8)); }

Bytes Reader::raw(std::size_t count) {
    if (count > rest_.size()) fail();
    if (failed_) return {};
    const Bytes bytes = rest_.first(count);
    rest_ = rest_.subspan(count);
    return bytes;
}

std::string_view Reader::text() {
    const Bytes bytes = block();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace mobwright::base
