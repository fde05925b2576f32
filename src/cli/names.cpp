#include "cli/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/text.hpp"
#include "cli/reply.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t most_listed = 30;

Result<> check_name(std::string_view noun, std::string_view name, std::span<const std::string> choices) {
    if (name.empty() || std::ranges::find(choices, name) != choices.end()) return {};
    return file_error({}, "unknown_name", fmt::format("there is no {} '{}'", noun, name), choice_hint(name, choices));
}

}  // namespace

std::string choice_hint(std::string_view wrong, std::span<const std::string> choices) {
    std::string list;
    for (const std::string& choice : choices.first(std::min(choices.size(), most_listed)))
        list += (list.empty() ? "choose from: " : ", ") + choice;
    if (choices.size() > most_listed) list += fmt::format(", and {} more", choices.size() - most_listed);
    return base::Suggestion(wrong).among(choices).hint(list);
}

Result<> check_names(const GameInfo& game, const GivenNames& names) {
    std::vector<std::string> levels(game.levels.size());
    std::ranges::transform(game.levels, levels.begin(), &LevelInfo::name);
    if (Result<> known = check_name("difficulty", names.difficulty, game.difficulties); !known) return known;
    if (Result<> known = check_name("level", names.level, levels); !known) return known;
    return check_name("kind", names.kind, game.kinds);
}

}  // namespace mobwright::cli
