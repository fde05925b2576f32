// Portable bytes: variable-length integers and text, and a hash of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hints.hpp"
#include "base/varint.hpp"

namespace mobwright::base {

using Bytes = std::span<const std::byte>;

/// Any change within one aligned 8 bytes changes it for certain. It is no defence against forgery.
std::uint64_t hash_of(Bytes bytes);

class Writer {
public:
    MOBWRIGHT_INLINE void varint(std::uint64_t value) {
        if (value >= 0x80 || size_ == buffer_.size()) return long_varint(value);
        buffer_[size_++] = static_cast<std::byte>(value);
    }

    /// For up to so many varints, with no check between them. They count once it has been given to end_run().
    MOBWRIGHT_INLINE VarintWriter begin_run(std::size_t varints) { return {room(varints * longest_varint)}; }
    void end_run(VarintWriter run) { size_ = static_cast<std::size_t>(run.at - buffer_.data()); }

    void signed_varint(std::int64_t value) { varint(zigzag(value)); }
    void fixed(std::uint64_t value);
    void raw(Bytes bytes);
    void prepend(Bytes bytes);
    /// With its length first.
    void block(Bytes bytes);
    void text(std::string_view text) { block(std::as_bytes(std::span(text))); }

    /// Makes room for so many more bytes.
    void reserve(std::size_t count);

    [[nodiscard]] Bytes bytes() const { return {buffer_.data(), size_}; }

    [[nodiscard]] std::vector<std::byte> take() && {
        buffer_.resize(size_);
        return std::move(buffer_);
    }

private:
    MOBWRIGHT_INLINE std::byte* room(std::size_t count) {
        if (buffer_.size() - size_ < count) [[unlikely]]
            grow(count);
        return buffer_.data() + size_;
    }

    MOBWRIGHT_APART void grow(std::size_t count);
    void long_varint(std::uint64_t value);

    std::vector<std::byte> buffer_;
    std::size_t size_ = 0;
};

/// Reading past the end, or a malformed number, fails the reader for good: it then gives zeros and empty blocks.
class Reader {
public:
    explicit Reader(Bytes bytes) : rest_(bytes) {}

    MOBWRIGHT_INLINE std::uint64_t varint() {
        if (rest_.empty() || rest_.front() >= std::byte{0x80}) return long_varint();
        const auto value = std::to_integer<std::uint64_t>(rest_.front());
        rest_ = rest_.subspan(1);
        return value;
    }

    /// A number that is at most `most`.
    MOBWRIGHT_INLINE std::uint64_t bounded(std::uint64_t most) {
        const std::uint64_t value = varint();
        if (value <= most) return value;
        fail();
        return 0;
    }

    /// Goes past what a run has read, from `first` on: in rest(), or in a padded copy of it.
    MOBWRIGHT_INLINE void pass(VarintReader run, const std::byte* first) {
        const auto length = static_cast<std::size_t>(run.at - first);
        if (run.failed || length > rest_.size()) return fail();
        rest_ = rest_.subspan(length);
    }

    /// A count of things that each take at least a byte, so that it cannot lie about more than the input's size.
    std::size_t count() { return static_cast<std::size_t>(bounded(rest_.size())); }

    std::int64_t signed_varint() { return unzigzag(varint()); }
    std::uint64_t fixed();
    Bytes raw(std::size_t count);
    Bytes block() { return raw(count()); }
    std::string_view text();

    void fail() {
        failed_ = true;
        rest_ = {};
    }

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] Bytes rest() const { return rest_; }
    /// All was read, and read well.
    [[nodiscard]] bool finished() const { return !failed_ && rest_.empty(); }

private:
    std::uint64_t long_varint();

    Bytes rest_;
    bool failed_ = false;
};

}  // namespace mobwright::base
