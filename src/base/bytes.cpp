#include "base/bytes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/random.hpp"

namespace mobwright::base {
namespace {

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

void Writer::reserve(std::size_t count) { buffer_.resize(std::max(buffer_.size(), size_ + count)); }

void Writer::fixed(std::uint64_t value) {
    std::byte* at = room(8);
    for (unsigned shift = 0; shift < 64; shift += 8) *at++ = static_cast<std::byte>(value >> shift & 0xFF);
    size_ += 8;
}

void Writer::raw(Bytes bytes) {
    std::ranges::copy(bytes, room(bytes.size()));
    size_ += bytes.size();
}

void Writer::block(Bytes bytes) {
    varint(bytes.size());
    raw(bytes);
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
