#include "fuzz/fuzzer.hpp"

#include <array>

namespace mobwright::fuzz {

std::span<const Fuzzer> fuzzers() {
    static const std::array all{scripts(), scenarios(),  patches(),    wads(),    packs(),
                                saves(),   characters(), recordings(), messages()};
    return all;
}

std::size_t take_choice(std::string_view& input, std::size_t count) {
    if (input.empty()) return 0;
    const auto first = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    return first % count;
}

std::string with_choice(std::size_t choice, std::string_view rest) {
    return static_cast<char>(choice) + std::string(rest);
}

}  // namespace mobwright::fuzz
