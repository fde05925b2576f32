// The only file that includes CLI11, which is slow to compile. It sorts the words, and the grammar judges them.
#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/help.hpp"
#include "cli/mistakes.hpp"

namespace mobwright::cli {
namespace {

using Words = std::vector<std::string>;

/// Takes the words that name a command from the front, and gives that command. "help" among them becomes --help.
const Grammar& take_command(const Grammar& whole, Words& words) {
    const Grammar* command = &whole;
    Words flags;
    for (; !words.empty() && !command->choices.empty(); words.erase(words.begin())) {
        const std::string& word = words.front();
        const auto choice = std::ranges::find(command->choices, word, &Grammar::word);
        if (choice != command->choices.end())
            command = &*choice;
        else if (word == "help" || word == "--help" || word == "-h" || word == "--json")
            flags.push_back(word == "help" ? "--help" : word);
        else
            break;
    }
    words.insert(words.begin(), flags.begin(), flags.end());
    return *command;
}

void declare(CLI::App& app, const Parameter& parameter) {
    const std::string names = parameter.letter.empty() ? parameter.name : parameter.letter + "," + parameter.name;
    if (parameter.is_flag() && parameter.value.empty()) {
        app.add_flag(names)->disable_flag_override();
    } else if (parameter.is_flag()) {
        // With its value optional here, a flag that lacks one does not swallow the next flag.
        app.add_option(names)->expected(0, 1)->take_all();
    } else if (parameter.repeated) {
        app.add_option(names)->expected(1, -1)->allow_extra_args();
    } else {
        app.add_option(names);
    }
}

Result<> read(const CLI::App& app, const Grammar& command, const Parameter& parameter) {
    const Words& words = app.get_option(parameter.name)->results();
    const auto refusal = [&](std::string_view what) {
        return wrong_usage(command, parameter.name + " " + std::string{what});
    };
    if (words.empty()) return {};
    if (words.size() > 1 && !parameter.repeated && !parameter.value.empty()) return refusal("is given more than once");
    for (const std::string& word : words) {
        if (word.empty()) return refusal(parameter.is_flag() ? "needs a value: " + parameter.value : "cannot be empty");
        const Result<> stored = parameter.read(word);
        if (stored) continue;
        const Finding& why = stored.error().findings.front();
        const std::string message = parameter.is_flag() ? parameter.name + ": " + why.message : why.message;
        return why.hint.empty() ? wrong_usage(command, message) : usage_error(message, why.hint);
    }
    if (!parameter.needs.empty() && app.count(parameter.needs) == 0) return refusal("needs " + parameter.needs);
    if (!parameter.excludes.empty() && app.count(parameter.excludes) > 0)
        return refusal("cannot be used with " + parameter.excludes);
    return {};
}

std::optional<std::string> switch_with_value(const CLI::App& app, const Words& words) {
    for (const std::string& word : words) {
        const std::string name = word.substr(0, word.find('='));
        const CLI::Option* flag = name != word ? app.get_option_no_throw(name) : nullptr;
        if (flag != nullptr && flag->get_expected_max() == 0) return name + " takes no value";
    }
    return std::nullopt;
}

/// With --json, the plain words stand under the key.
Command telling(Text text, std::string_view key, std::string plain) {
    return [text = std::move(text), key, plain = std::move(plain)](Format format) -> Result<Reply> {
        return Reply{format == Format::text ? text
                                            : Json{}.open_object().field(key, plain).close_object().end_line().take()};
    };
}

Command helping(const Grammar& command) {
    const Text help = help_for(command);
    return telling(help, "help", help.for_people(false));
}

}  // namespace

Result<Command> parse_command(std::span<const char* const> words) {
    const Grammar whole = whole_grammar();
    Words rest{words.begin() + (words.empty() ? 0 : 1), words.end()};
    const Grammar& command = take_command(whole, rest);

    CLI::App app;
    app.allow_extras()->allow_windows_style_options(false)->set_help_flag();
    for (const Parameter& parameter : command.parameters) declare(app, parameter);
    declare(app, {.name = "--json"});
    declare(app, {.name = "--help", .letter = "-h"});
    if (&command == &whole) declare(app, {.name = "--version"});
    try {
        app.parse(Words{rest.rbegin(), rest.rend()});
    } catch (const CLI::ParseError& mistake) {
        return wrong_usage(command, switch_with_value(app, rest).value_or(mistake.what()));
    }

    Words strays = app.remaining();
    std::erase(strays, "--");
    const bool wants_help = app.count("--help") > 0;
    if (wants_help && command.choices.empty()) return helping(command);
    if (!strays.empty()) return stray_word(command, strays.front());
    if (&command == &whole && app.count("--version") > 0)
        return telling(Text{"mobwright " MOBWRIGHT_VERSION "\n"}, "version", MOBWRIGHT_VERSION);
    if (wants_help || &command == &whole) return helping(command);
    if (!command.choices.empty()) return missing_command(command);
    for (const Parameter& parameter : command.parameters) {
        if (const Result<> sound = read(app, command, parameter); !sound) return sound.error();
    }
    for (const Parameter& parameter : command.parameters) {
        if (parameter.required && app.count(parameter.name) == 0) return missing_parameter(command, parameter);
    }
    return command.command;
}

Format format_asked_for(std::span<const char* const> words) {
    for (const std::string_view word : words) {
        if (word == "--") break;
        if (word == "--json") return Format::json;
    }
    return Format::text;
}

}  // namespace mobwright::cli
