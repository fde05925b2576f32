#include "cli/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "cli/help.hpp"
#include "cli/names.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t shortest_abbreviation = 3;

std::string see_help(const Grammar& command) { return fmt::format("see '{} --help'", command.name); }

std::string_view without_dashes(std::string_view word) {
    return word.substr(std::min(word.find_first_not_of('-'), word.size()));
}

/// Of the command's flags and commands, the one that is nearest or that the word begins. Dashes do not count.
std::string meant_by(const Grammar& command, std::string_view word) {
    std::vector<std::string> names;
    for (const Parameter& each : command.parameters) {
        if (each.is_flag()) names.push_back(each.name);
    }
    for (const Grammar& choice : command.choices) names.push_back(choice.word());
    names.insert(names.end(), {"--json", "--help"});
    if (command.name == command.word()) names.emplace_back("--version");

    const std::string_view bare = without_dashes(word);
    base::Suggestion nearest(bare);
    for (const std::string& name : names) nearest.consider(without_dashes(name));
    auto meant = std::ranges::find_if(names, [&](std::string_view name) {
        return nearest.hint().find(base::quoted(without_dashes(name))) != std::string::npos;
    });
    if (meant == names.end() && bare.size() >= shortest_abbreviation)
        meant =
            std::ranges::find_if(names, [&](std::string_view name) { return without_dashes(name).starts_with(bare); });
    return meant == names.end() ? "" : *meant;
}

std::string list_of_commands(const Grammar& command) {
    std::vector<std::string> words(command.choices.size());
    std::ranges::transform(command.choices, words.begin(), &Grammar::word);
    return choice_hint("", words);
}

}  // namespace

Error wrong_usage(const Grammar& command, std::string message) {
    return usage_error(std::move(message), see_help(command));
}

Error stray_word(const Grammar& command, const std::string& word) {
    const bool is_flag = word.size() > 1 && word.starts_with('-');
    const std::string name = is_flag ? word.substr(0, word.find('=')) : word;
    const std::string meant = meant_by(command, name);
    const auto hint = [&](const std::string& otherwise) {
        return meant.empty() ? otherwise : fmt::format("did you mean '{}'?", meant);
    };
    if (is_flag) return usage_error(fmt::format("'{}' has no flag '{}'", command.name, name), hint(see_help(command)));
    if (command.choices.empty())
        return usage_error(fmt::format("'{}' is one argument too many", word),
                           hint("the form is: " + synopsis_of(command)));
    return usage_error(fmt::format("'{}' has no command '{}'", command.name, word), hint(list_of_commands(command)));
}

Error missing_command(const Grammar& command) {
    return usage_error(fmt::format("'{}' needs a command", command.name), list_of_commands(command));
}

Error missing_parameter(const Grammar& command, const Parameter& parameter) {
    return usage_error(fmt::format("{} is missing", parameter.name),
                       fmt::format("the form is: {}; {}", synopsis_of(command), see_help(command)));
}

}  // namespace mobwright::cli
