#include "fuzz/varints.hpp"

#include <algorithm>

#include "fuzz/dice.hpp"
#include "fuzz/stored.hpp"

namespace mobwright::fuzz {
namespace {

constexpr std::size_t field_numbers = 40;

bool goes_on(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

std::size_t skip(std::string_view input, std::size_t at, std::size_t varints) {
    for (; at < input.size() && varints > 0; ++at) varints -= goes_on(input[at]) ? 0U : 1U;
    return at;
}

/// A small number, or one by a power of two. Read as signed, those are the limits on both sides of zero.
std::string notable(Dice& dice) {
    if (dice.below(3) != 0) return varint(dice.below(dice.below(2) == 0 ? 4 : field_numbers));
    const std::uint64_t power = dice.below(4) == 0 ? 0 : std::uint64_t{1} << dice.below(64);
    return varint(power + 1 - dice.below(4));
}

std::string field(Dice& dice) {
    std::string bytes = varint(dice.below(field_numbers));
    for (std::size_t left = 1 + dice.below(3); left > 0; --left) bytes += notable(dice);
    return bytes;
}

}  // namespace

std::string change_varints(std::string_view input, std::uint64_t seed) {
    Dice dice(seed);
    const auto somewhere = [&] {
        std::size_t at = dice.below(input.size() + 1);
        while (at > 0 && goes_on(input[at - 1])) --at;
        return at;
    };
    std::string changed(input);
    const std::size_t at = somewhere();
    switch (dice.below(7)) {
        case 0: return changed.insert(at, field(dice));
        // At the end of a record, a field's number is the most likely to be in order.
        case 1: return changed.insert(std::min(input.find('\0', at), input.size()), field(dice));
        case 2: return changed.erase(at, skip(input, at, 2 + dice.below(3)) - at);
        case 3: {
            const std::size_t from = somewhere();
            return changed.insert(at, input.substr(from, skip(input, from, 2 + dice.below(12)) - from));
        }
        default: return changed.replace(at, skip(input, at, 1) - at, notable(dice));
    }
}

}  // namespace mobwright::fuzz
