#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/recordings.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "server/interrupts.hpp"
#include "testkit/onlooker.hpp"
#include "testkit/scenario/junit.hpp"

namespace mobwright::cli {
namespace {

struct Played {
    const ScenarioResult* result = nullptr;
    std::optional<std::string> recording{};  ///< Its file.
};

void write_scenario(Json& json, const Played& played) {
    const ScenarioResult& result = *played.result;
    json.open_object()
        .field("name", result.name)
        .field("title", result.title)
        .field("passed", result.passed())
        .field("plays", result.plays)
        .field("seconds", result.seconds)
        .field("evidence", result.evidence)
        .field("recording", played.recording);
    write_findings(json, result.failures);
    json.close_object();
}

Text as_json(std::span<const Played> all, std::size_t passed, std::size_t not_played) {
    Json json;
    json.open_object().field("passed", passed).field("failed", all.size() - passed);
    json.field("interrupted", not_played > 0).field("not_played", not_played);
    return json.list("scenarios", all, write_scenario).close_object().end_line().take();
}

/// The failures come last, where they stay in view.
Text as_text(std::span<const Played> all, std::size_t passed, std::size_t not_played) {
    Text lines;
    Text failures;
    for (const auto& [result, recording] : all) {
        const std::string name = printable(result->name + (result->title.empty() ? "" : ": " + result->title));
        lines += result->passed() ? Text{"pass", Ink::good} : Text{"FAIL", Ink::bad};
        lines += fmt::format("  {} ({})\n", name, counted(result->plays, "play"));
        if (result->passed()) continue;
        failures += Text{"\n"};
        for (const Finding& finding : result->failures) failures += text_of(finding);
        failures += result->evidence + (recording ? replay_advice(*recording) : "");
    }
    const std::string tally = fmt::format("{} passed, {} failed{}.", passed, all.size() - passed,
                                          not_played > 0 ? fmt::format(", {} not played", not_played) : "");
    const Ink ink = passed < all.size() ? Ink::bad : not_played > 0 ? Ink::doubtful : Ink::good;
    return lines + failures + Text{"\n"} + Text{tally, ink} + Text{"\n"};
}

/// An interruption is a failure of its own there, so that a part cannot pass for the whole.
Result<> write_junit(const TestCommandOptions& options, std::vector<ScenarioResult> results, const Error& cut_short) {
    if (!cut_short.findings.empty()) results.push_back({.name = "interrupted", .failures = cut_short.findings});
    const std::string xml = testkit::to_junit(results, options.game.generic_string());
    return write_file(options.junit, std::as_bytes(std::span{xml}));
}

}  // namespace

Result<Reply> execute(const TestCommandOptions& options, Format format) {
    if (const Result<> output = check_output({"--junit", options.junit}, {}); !output) return output.error();
    Result<RecordingFolder> folder = RecordingFolder::choose(options.recordings);
    if (!folder) return folder.error();
    Progress progress("Loading");
    const Result<testkit::Tested> tested = testkit::run_scenarios(
        options.game, {.filter = options.filter, .seed = options.seed, .seeds = options.seeds, .mods = options.mods},
        onlooker(progress, "Scenarios"));
    if (!tested) return naming(options.game, tested.error());
    server::defer_interrupts();
    const auto& [results, not_played] = *tested;

    Reply reply;
    std::vector<Played> all;
    for (const ScenarioResult& result : results) {
        all.push_back({&result});
        if (!result.passed()) reply.exit = Exit::refused;
        if (format == Format::json) reply.add(result.failures);
        if (result.recording.empty()) continue;
        const Result<std::filesystem::path> file = folder->keep(result.name, result.recording);
        if (file) all.back().recording = file->string();
        if (!file) reply.add(file.error().findings);
    }
    const Error cut_short =
        not_played == 0 ? Error{}
                        : interruption(fmt::format("interrupted with {} not played", counted(not_played, "scenario")));
    reply.add(cut_short.findings);
    if (!options.junit.empty()) reply.add(write_junit(options, results, cut_short).error().findings);
    const auto passed = static_cast<std::size_t>(std::ranges::count_if(results, &ScenarioResult::passed));
    reply.output = (format == Format::json ? as_json : as_text)(all, passed, not_played);
    return reply;
}

}  // namespace mobwright::cli
