// Finds a game's scenarios, and reports on them.
#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "load/files.hpp"
#include "mobwright/load.hpp"
#include "testkit/onlooker.hpp"
#include "testkit/scenario/judge.hpp"
#include "testkit/scenario/listing.hpp"
#include "testkit/scenario/runner.hpp"

namespace mobwright {
namespace {

namespace fs = std::filesystem;

enum class Depth : std::uint8_t { check, play };

std::string title_of(const std::optional<content::Node>& table) {
    const content::Node* title = table ? table->find("title") : nullptr;
    return title != nullptr ? title->text : std::string();
}

/// Leaves the files that the filter selects. If that is none, gives advice.
std::string apply_filter(const load::Draft& game, const std::string& filter,
                         std::vector<testkit::ScenarioFile>& files) {
    base::Suggestion suggestion(filter);
    const auto selects = [&](const std::string& text) {
        suggestion.consider(text);
        for (const char separator : {' ', '-', '_', '/'}) suggestion.among(base::split(text, separator));
        return text.find(filter) != std::string::npos;
    };
    std::erase_if(files, [&](const testkit::ScenarioFile& each) {
        const auto& [name, file] = each;
        return !selects(name) && !selects(title_of(load::Draft(game).parse_file(file)));
    });
    return suggestion.hint("leave out the filter to see them all");
}

/// Nothing if it was called off.
std::optional<ScenarioResult> test(load::Draft game, const std::optional<content::Node>& table, std::string name,
                                   const TestOptions& options, Depth depth,
                                   const std::function<bool(double)>& go_on = {}) {
    const auto start = std::chrono::steady_clock::now();
    ScenarioResult result{.name = std::move(name), .title = title_of(table)};
    if (table) {
        const testkit::Scenario scenario = testkit::read_scenario(game, *table);
        if (scenario.mistakes.empty() && depth == Depth::play && !testkit::judge(scenario, options, result, go_on))
            return std::nullopt;
        for (Finding& finding : result.failures) game.annotate(finding);
        result.failures.insert(result.failures.end(), scenario.mistakes.begin(), scenario.mistakes.end());
    } else {
        result.failures = load::compile(std::move(game)).error().findings;
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

Result<testkit::Tested> test_all(const fs::path& game, const TestOptions& options, Depth depth,
                                 const testkit::Onlooker& onlooker) {
    const auto refusal = [&](std::string message, std::string hint) {
        return load::file_error(game, "no_scenario", std::move(message), std::move(hint));
    };
    Result<load::Draft> draft = load::read_game(game, {options.mods});
    if (!draft) return draft.error();
    if (const Result<Content> content = load::compile(*draft); !content) return content.error();
    std::vector<testkit::ScenarioFile> files = testkit::list_scenarios(draft->origins());
    if (std::error_code unknown; files.empty() && !fs::is_directory(game, unknown))
        return refusal("a pack holds no scenarios", "test the game's folder");
    if (files.empty())
        return refusal("this game has no scenario, so nothing was tested",
                       "write one as scenarios/NAME.toml; 'mobwright new' shows how");
    const std::string advice = apply_filter(*draft, options.filter, files);
    if (files.empty()) return refusal("no scenario's name or title holds '" + options.filter + "'", advice);

    std::vector<ScenarioResult> results;
    const auto go_on = [&](double share) {
        return onlooker(static_cast<double>(results.size()) + share, files.size());
    };
    for (const auto& [name, file] : files) {
        load::Draft own = *draft;
        const std::optional<content::Node> table = own.parse_file(file);
        std::optional<ScenarioResult> result = test(std::move(own), table, name, options, depth, go_on);
        if (!result) break;
        results.push_back(std::move(*result));
    }
    const std::size_t not_played = files.size() - results.size();
    return testkit::Tested{std::move(results), not_played};
}

Result<std::vector<ScenarioResult>> results_of(Result<testkit::Tested> tested) {
    if (!tested) return tested.error();
    return std::move(tested->results);
}

}  // namespace

Result<std::vector<ScenarioResult>> test_game(const fs::path& game, const TestOptions& options) {
    return results_of(test_all(game, options, Depth::play, testkit::always_go_on));
}

Result<std::vector<ScenarioResult>> testkit::check_scenarios(const fs::path& game, const std::vector<fs::path>& mods) {
    return results_of(test_all(game, {.mods = mods}, Depth::check, always_go_on));
}

Result<testkit::Tested> testkit::run_scenarios(const fs::path& game, const TestOptions& options,
                                               const Onlooker& onlooker) {
    return test_all(game, options, Depth::play, onlooker);
}

ScenarioResult test_scenario(const fs::path& game, std::string_view scenario, const TestOptions& options) {
    load::Draft draft = game.empty() ? load::Draft() : load::read_source(game, {options.mods});
    const std::optional<content::Node> table = draft.parse("scenario.toml", std::string(scenario));
    return *test(std::move(draft), table, "scenario", options, Depth::play);
}

std::string to_string(const ScenarioResult& result) { return to_string(Error{result.failures}) + result.evidence; }

}  // namespace mobwright
