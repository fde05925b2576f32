// Archives for EnTT's snapshots that copy memory as it lies, and check nothing.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace mobwright::bench::sleepy {

class RawWriter {
public:
    explicit RawWriter(std::size_t most_bytes) : bytes_(most_bytes), next_(bytes_.data()) {}

    template <class Plain>
    void operator()(const Plain& value) {
        write(&value, sizeof value);
    }

    template <class Plain>
    void operator()(const std::vector<Plain>& values) {
        (*this)(values.size());
        write(values.data(), values.size() * sizeof(Plain));
    }

    std::vector<std::byte> take() {
        bytes_.resize(static_cast<std::size_t>(next_ - bytes_.data()));
        return std::move(bytes_);
    }

private:
    void write(const void* from, std::size_t size) { std::memcpy(std::exchange(next_, next_ + size), from, size); }

    std::vector<std::byte> bytes_;
    std::byte* next_;
};

class RawReader {
public:
    explicit RawReader(std::span<const std::byte> bytes) : next_(bytes.data()) {}

    template <class Plain>
    void operator()(Plain& value) {
        read(&value, sizeof value);
    }

    template <class Plain>
    void operator()(std::vector<Plain>& values) {
        std::size_t count = 0;
        (*this)(count);
        values.resize(count);
        read(values.data(), count * sizeof(Plain));
    }

private:
    void read(void* to, std::size_t size) { std::memcpy(to, std::exchange(next_, next_ + size), size); }

    const std::byte* next_;
};

}  // namespace mobwright::bench::sleepy
