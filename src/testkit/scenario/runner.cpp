// Finds a game's scenarios, and reports on them.
#include <algorithm>
#include <chrono>

#include "load/files.hpp"
#include "mobwright/load.hpp"
#include "testkit/scenario/judge.hpp"
#include "testkit/scenario/listing.hpp"
#include "testkit/scenario/runner.hpp"

namespace mobwright {
namespace {

namespace fs = std::filesystem;

/// Nothing if the filter leaves it out.
std::optional<ScenarioResult> test(load::Draft game, const std::optional<content::Node>& table, std::string name,
                                   const TestOptions& options, bool play) {
    const auto start = std::chrono::steady_clock::now();
    ScenarioResult result{.name = std::move(name)};
    const content::Node* title = table ? table->find("title") : nullptr;
    if (title != nullptr) result.title = title->text;
    if (result.name.find(options.filter) == std::string::npos && result.title.find(options.filter) == std::string::npos)
        return std::nullopt;
    if (table) {
        const testkit::Scenario scenario = testkit::read_scenario(game, *table);
        if (scenario.mistakes.empty() && play) testkit::judge(scenario, options, result);
        for (Finding& finding : result.failures) game.annotate(finding);
        result.failures.insert(result.failures.end(), scenario.mistakes.begin(), scenario.mistakes.end());
    } else {
        result.failures = load::compile(std::move(game)).error().findings;
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

Result<std::vector<ScenarioResult>> test_all(const fs::path& game, const TestOptions& options, bool play) {
    const auto refusal = [&](std::string message, std::string hint) {
        return load::file_error(game, "no_scenario", std::move(message), std::move(hint));
    };
    Result<load::Draft> draft = load::read_game(game, {options.mods});
    if (!draft) return draft.error();
    if (const Result<Content> content = load::compile(*draft); !content) return content.error();
    std::vector<ScenarioResult> results;
    const std::vector<testkit::ScenarioFile> files = testkit::list_scenarios(draft->origins());
    for (const auto& [name, file] : files) {
        load::Draft own = *draft;
        const std::optional<content::Node> table = own.parse_file(file);
        if (auto result = test(std::move(own), table, name, options, play)) results.push_back(std::move(*result));
    }
    if (std::error_code unknown; files.empty() && !fs::is_directory(game, unknown))
        return refusal("a pack holds no scenarios", "test the game's folder");
    if (files.empty())
        return refusal("this game has no scenario, so nothing was tested",
                       "write one as scenarios/NAME.toml; 'mobwright new' shows how");
    if (results.empty())
        return refusal("no scenario's name or title holds '" + options.filter + "'", "change the filter");
    return results;
}

}  // namespace

Result<std::vector<ScenarioResult>> test_game(const fs::path& game, const TestOptions& options) {
    return test_all(game, options, true);
}

Result<std::vector<ScenarioResult>> testkit::check_scenarios(const fs::path& game, const std::vector<fs::path>& mods) {
    return test_all(game, {.mods = mods}, false);
}

ScenarioResult test_scenario(const fs::path& game, std::string_view scenario, const TestOptions& options) {
    TestOptions unfiltered = options;
    unfiltered.filter.clear();
    load::Draft draft = game.empty() ? load::Draft() : load::read_source(game, {options.mods});
    const std::optional<content::Node> table = draft.parse("scenario.toml", std::string(scenario));
    return *test(std::move(draft), table, "scenario", unfiltered, true);
}

std::string to_string(const ScenarioResult& result) { return to_string(Error{result.failures}) + result.evidence; }

}  // namespace mobwright
