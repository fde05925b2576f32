// The one machine word in which scripts and vars hold any value. Its type is known from elsewhere.
#pragma once

#include <cstdint>

#include "base/ids.hpp"
#include "base/number.hpp"

namespace mobwright {

struct Word {
    std::int64_t bits = 0;

    constexpr Word() = default;
    constexpr Word(Number number) : bits(number.millionths()) {}
    constexpr Word(Ref ref) : bits(static_cast<std::int64_t>(ref.bits)) {}
    constexpr Word(Name name) : bits(name.index) {}

    static constexpr Word raw(std::uint64_t bits) { return Ref{bits}; }

    /// A flag is the number 1 or 0, so stats need not tell them apart.
    static constexpr Word of(bool flag) { return Number(flag ? 1 : 0); }

    [[nodiscard]] constexpr Number number() const { return base::exactly(bits); }
    [[nodiscard]] constexpr Ref ref() const { return {static_cast<std::uint64_t>(bits)}; }
    [[nodiscard]] constexpr Name name() const { return {static_cast<std::uint32_t>(bits)}; }
    [[nodiscard]] constexpr bool flag() const { return bits != 0; }

    friend constexpr bool operator==(Word, Word) = default;
};

/// What a stored word means. Saves store these numbers.
enum class Scalar : std::uint8_t { number, flag, time, name, actor };

/// Up to three names in a word: the tags of a hit, or the ability being used.
struct Cause {
    static constexpr unsigned capacity = 3;
    static constexpr unsigned name_bits = 21;
    static constexpr std::uint32_t last_name = (1U << name_bits) - 1;

    std::uint64_t bits = 0;

    static constexpr Cause of(Word word) { return {word.ref().bits}; }
    [[nodiscard]] constexpr Word word() const { return Word::raw(bits); }
    [[nodiscard]] constexpr Cause with(Name name) const { return {bits << name_bits | name.index}; }

    [[nodiscard]] constexpr Name first() const {
        std::uint64_t rest = bits;
        while (rest > last_name) rest >>= name_bits;
        return {static_cast<std::uint32_t>(rest)};
    }

    template <class Test>
    [[nodiscard]] constexpr bool any(Test test) const {
        for (std::uint64_t rest = bits; rest != 0; rest >>= name_bits) {
            const Name name{static_cast<std::uint32_t>(rest & last_name)};
            if (name && test(name)) return true;
        }
        return false;
    }
};

}  // namespace mobwright
