#include "cli/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace mobwright::cli {

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string clock_text(double seconds) {
    // The nudge keeps 30 ticks of 0.1 s from reading as 2.999... s.
    const auto whole = static_cast<std::uint64_t>(std::clamp(seconds + 1e-6, 0.0, 1e18));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string printable(std::string_view text) {
    std::string result{text};
    std::ranges::replace_if(result, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
    return result;
}

std::string shell_word(std::string_view word) {
    const auto is_safe = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view{"_-./"}.find(letter) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_safe)) return std::string{word};
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
    return quoted + "'";
}

}  // namespace mobwright::cli
