#include "fuzz/phrases.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "fuzz/dice.hpp"

namespace mobwright::fuzz {
namespace {

constexpr std::array<std::string_view, 14> extremes{"0",      "-1",    "0.000001", "0.5",  "360",     "65536", "2 ^ 31",
                                                    "2 ^ 40", "never", "-never",   "none", "nowhere", "self",  "''"};

bool in_word(char sign) { return std::isalnum(static_cast<unsigned char>(sign)) != 0 || sign == '_'; }

/// Past the quote or bracket that closes the one at `at`.
std::size_t closed(std::string_view text, std::size_t at) {
    if (text[at] == '\'') return std::min(text.find('\'', at + 1), text.size() - 1) + 1;
    for (int depth = 0; at < text.size(); ++at) {
        depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
        if (depth == 0) return at + 1;
    }
    return at;
}

/// Every word, number, quoted name and call, as parts of the text.
std::vector<std::string_view> values_in(std::string_view text) {
    std::vector<std::string_view> values;
    for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
        end = text[at] == '\'' ? closed(text, at) : at;
        while (end < text.size() && in_word(text[end])) ++end;
        if (end == at) continue;
        values.push_back(text.substr(at, (text.substr(end).starts_with('(') ? closed(text, end) : end) - at));
    }
    return values;
}

}  // namespace

Phrases::Phrases(const Texts& scripts) {
    for (const std::string_view script : scripts) {
        for (const std::string_view value : values_in(script)) values_.emplace_back(value);
        for (std::size_t at = 0, end = 0; at < script.size(); at = end + 1) {
            end = std::min(script.find('\n', at), script.size());
            lines_.emplace_back(script.substr(at, end - at));
        }
    }
}

std::string Phrases::change(std::string_view input, std::uint64_t seed) const {
    Dice dice(seed);
    std::string changed(input);
    const std::string_view old = dice.pick(values_in(input));
    const std::size_t at = old.empty() ? input.size() : static_cast<std::size_t>(old.data() - input.data());
    const std::size_t line_end = std::min(input.find('\n', at), input.size());
    switch (dice.below(5)) {
        case 0: return changed.insert(line_end, "\n" + dice.pick(lines_));
        case 1: return changed.insert(line_end, "; " + dice.pick(values_));
        case 2: return changed.replace(at, old.size(), dice.pick(values_));
        case 3: return changed.replace(at, old.size(), dice.pick(values_in(input)));
        default: return changed.replace(at, old.size(), dice.pick(extremes));
    }
}

}  // namespace mobwright::fuzz
