#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "fuzz/fuzzer.hpp"

namespace mobwright::fuzz {

/// The values and lines of some scripts. A script in which one takes another's place still parses, and so reaches the
/// compiler and the rules, as one with a changed byte seldom does.
class Phrases {
public:
    explicit Phrases(const Texts& scripts);

    [[nodiscard]] std::string change(std::string_view input, std::uint64_t seed) const;

private:
    Texts values_;
    Texts lines_;
};

}  // namespace mobwright::fuzz
