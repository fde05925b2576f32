// Finds a game's scenarios, and reports on them.
#include <algorithm>
#include <chrono>
#include <pugixml.hpp>
#include <sstream>

#include "load/files.hpp"
#include "mobwright/load.hpp"
#include "testkit/scenario/judge.hpp"

namespace mobwright {
namespace {

namespace fs = std::filesystem;

/// Their names below the folder, in order.
std::vector<std::string> scenario_files(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(folder, unreadable), end; !unreadable && entry != end;
         entry.increment(unreadable)) {
        const bool hidden = load::to_text(entry->path().filename()).starts_with('.');
        if (hidden) entry.disable_recursion_pending();
        if (!hidden && load::has_extension(entry->path(), ".toml"))
            names.push_back(load::to_text(entry->path().lexically_relative(folder)));
    }
    std::ranges::sort(names);
    return names;
}

/// Nothing if the filter leaves it out.
std::optional<ScenarioResult> test(load::Draft game, const std::optional<content::Node>& table, std::string name,
                                   const TestOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    ScenarioResult result{.name = std::move(name)};
    const content::Node* title = table ? table->find("title") : nullptr;
    if (title != nullptr) result.title = title->text;
    if (result.name.find(options.filter) == std::string::npos && result.title.find(options.filter) == std::string::npos)
        return std::nullopt;
    if (table) {
        const testkit::Scenario scenario = testkit::read_scenario(game, *table);
        if (scenario.mistakes.empty() && options.play) testkit::judge(scenario, options, result);
        for (Finding& finding : result.failures) game.annotate(finding);
        result.failures.insert(result.failures.end(), scenario.mistakes.begin(), scenario.mistakes.end());
    } else {
        result.failures = load::compile(std::move(game)).error().findings;
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

/// XML 1.0 has no way to write most control characters.
std::string for_xml(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; }, '?');
    return text;
}

}  // namespace

Result<std::vector<ScenarioResult>> test_game(const fs::path& game, const TestOptions& options) {
    const auto refusal = [&](std::string message, std::string hint) {
        return Error{{{.code = "no_scenario",
                       .message = std::move(message),
                       .hint = std::move(hint),
                       .file = load::to_text(game)}}};
    };
    Result<load::Draft> draft = load::read_game(game, {options.mods});
    if (!draft) return draft.error();
    if (const Result<Content> content = load::compile(*draft); !content) return content.error();
    std::vector<ScenarioResult> results;
    bool any = false;
    for (const load::Origin& origin : draft->origins().all()) {
        for (const std::string& file : scenario_files(origin.folder / "scenarios")) {
            any = true;
            load::Draft own = *draft;
            const std::optional<content::Node> table = own.parse_file(origin.name_of("scenarios/" + file));
            const std::string name = (origin.mod.empty() ? "" : origin.mod + "/") + file.substr(0, file.rfind('.'));
            if (auto result = test(std::move(own), table, name, options)) results.push_back(std::move(*result));
        }
    }
    if (std::error_code unknown; !any && !fs::is_directory(game, unknown))
        return refusal("a pack holds no scenarios", "test the game's folder");
    if (!any)
        return refusal("this game has no scenario, so nothing was tested",
                       "write one as scenarios/NAME.toml; 'mobwright new' shows how");
    if (results.empty())
        return refusal("no scenario's name or title holds '" + options.filter + "'", "change the filter");
    return results;
}

ScenarioResult test_scenario(const fs::path& game, std::string_view scenario, const TestOptions& options) {
    TestOptions unfiltered = options;
    unfiltered.filter.clear();
    load::Draft draft = game.empty() ? load::Draft() : load::read_source(game, {options.mods});
    const std::optional<content::Node> table = draft.parse("scenario.toml", std::string(scenario));
    return *test(std::move(draft), table, "scenario", unfiltered);
}

std::string to_string(const ScenarioResult& result) { return to_string(Error{result.failures}) + result.evidence; }

std::string to_junit(std::span<const ScenarioResult> results, std::string_view suite) {
    pugi::xml_document document;
    pugi::xml_node tests = document.append_child("testsuites").append_child("testsuite");
    const std::string name = for_xml(std::string(suite));
    double seconds = 0;
    unsigned failures = 0;
    for (const ScenarioResult& result : results) {
        pugi::xml_node test = tests.append_child("testcase");
        test.append_attribute("classname") = name.c_str();
        test.append_attribute("name") =
            for_xml(result.title.empty() ? result.name : result.name + ": " + result.title).c_str();
        test.append_attribute("time") = std::to_string(result.seconds).c_str();
        seconds += result.seconds;
        if (result.passed()) continue;
        ++failures;
        pugi::xml_node failure = test.append_child("failure");
        failure.append_attribute("type") = result.failures.front().code.c_str();
        failure.append_attribute("message") = for_xml(result.failures.front().message).c_str();
        failure.text() = for_xml(to_string(result)).c_str();
    }
    tests.append_attribute("name") = name.c_str();
    tests.append_attribute("tests") = static_cast<unsigned>(results.size());
    tests.append_attribute("failures") = failures;
    tests.append_attribute("errors") = 0;
    tests.append_attribute("time") = std::to_string(seconds).c_str();
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace mobwright
