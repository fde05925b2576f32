// A fuzzer for each reader that we wrote. docs/development.md says how to run them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mobwright::fuzz {

using Texts = std::vector<std::string>;

struct Fuzzer {
    std::string_view name;
    /// Gives whether the reader accepted the input. It throws if a promise was broken.
    bool (*run)(std::string_view input) = nullptr;
    /// Inputs that the reader accepts.
    Texts (*seeds)() = nullptr;
    Texts (*dictionary)() = [] { return Texts(); };
    /// Changes an input in a way that suits its format. libFuzzer's own ways are used too.
    std::string (*change)(std::string_view input, std::uint64_t seed) = nullptr;
};

std::span<const Fuzzer> fuzzers();

Fuzzer scripts();
Fuzzer scenarios();
Fuzzer patches();
Fuzzer wads();
Fuzzer packs();
Fuzzer saves();
Fuzzer characters();
Fuzzer recordings();
Fuzzer messages();

/// Takes the first byte off an input, to choose among `count` things.
std::size_t take_choice(std::string_view& input, std::size_t count);
std::string with_choice(std::size_t choice, std::string_view rest);

}  // namespace mobwright::fuzz
