#include "load/toml/budget.hpp"

#include <algorithm>

#include "load/toml/lexical.hpp"

namespace mobwright::load {
namespace {

constexpr std::uintmax_t most_files = 10'000;
constexpr std::uintmax_t most_bytes = std::uintmax_t{64} * 1024 * 1024;
constexpr std::uintmax_t most_lines = 4'000'000;
constexpr std::uintmax_t most_values = 1'000'000;
/// The parser's time grows with the square of this.
constexpr std::size_t most_tables_in_a_file = 100'000;

Finding refusal(const std::string& name, const std::string& limit) {
    return {.code = "limit",
            .message = "with this file, the game's TOML passes the limit of " + limit,
            .hint = "check that the file belongs to the game, and remove what the game does not need",
            .file = name};
}

}  // namespace

std::optional<Finding> TomlBudget::add_file(const std::string& name, std::uintmax_t bytes) {
    if (++files_ > most_files) return refusal(name, "10,000 files");
    bytes_ += std::min(bytes, most_bytes + 1);
    if (bytes_ > most_bytes) return refusal(name, "64 MiB");
    return std::nullopt;
}

std::optional<Finding> TomlBudget::add_text(const Text& text) {
    lines_ += text.lines() + static_cast<std::uintmax_t>(std::ranges::count(text.view(), '\\'));
    if (lines_ > most_lines) return refusal(text.name(), "4,000,000 lines and backslashes");
    const Tally tally = tally_of(text.view());
    if (tally.tables > most_tables_in_a_file) {
        return Finding{.code = "limit",
                       .message = "this file passes the limit of 100,000 headings and dots in keys",
                       .hint = "split it into several",
                       .file = text.name()};
    }
    values_ += tally.values;
    if (values_ > most_values) return refusal(text.name(), "1,000,000 values");
    return std::nullopt;
}

}  // namespace mobwright::load
