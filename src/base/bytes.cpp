#include "base/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/random.hpp"

namespace mobwright::base {
namespace {

constexpr std::size_t least_growth = 64;
constexpr std::size_t most_growth = 4096;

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
    VarintWriter run = begin_run(1);
    run.varint(value);
    end_run(run);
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
    // Near the end it reads from a copy, and a number that runs on into the zeros is cut short.
    std::array<std::byte, longest_varint> padded{};
    if (rest_.size() < padded.size()) std::ranges::copy(rest_, padded.begin());
    const std::byte* const first = rest_.size() < padded.size() ? padded.data() : rest_.data();
    VarintReader run{first};
    const std::uint64_t value = run.varint();
    pass(run, first);
    return failed_ ? 0 : value;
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
