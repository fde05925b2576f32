#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/recordings.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "mobwright/testing.hpp"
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

std::string as_json(std::span<const Played> all, std::size_t passed) {
    Json json;
    json.open_object().field("passed", passed).field("failed", all.size() - passed);
    return json.list("scenarios", all, write_scenario).close_object().end_line().take();
}

/// The failures come last, where they stay in view.
std::string as_text(std::span<const Played> all, std::size_t passed) {
    std::string lines;
    std::string failures;
    for (const auto& [result, recording] : all) {
        const std::string name = printable(result->name + (result->title.empty() ? "" : ": " + result->title));
        lines += fmt::format("{}  {} ({})\n", result->passed() ? "pass" : "FAIL", name, counted(result->plays, "play"));
        if (!result->passed()) failures += "\n" + to_string(*result) + (recording ? replay_advice(*recording) : "");
    }
    return fmt::format("{}{}\n{} passed, {} failed.\n", lines, failures, passed, all.size() - passed);
}

}  // namespace

Result<Reply> execute(const TestCommandOptions& options, Format format) {
    if (const Result<> output = check_output({"--junit", options.junit}, {}); !output) return output.error();
    Result<RecordingFolder> folder = RecordingFolder::choose(options.recordings);
    if (!folder) return folder.error();
    const Result<std::vector<ScenarioResult>> results = test_game(
        options.game, {.filter = options.filter, .seed = options.seed, .seeds = options.seeds, .mods = options.mods});
    if (!results) return naming(options.game, results.error());

    Reply reply;
    std::vector<Played> all;
    for (const ScenarioResult& result : *results) {
        all.push_back({&result});
        if (!result.passed()) reply.exit = Exit::refused;
        if (format == Format::json) reply.add(result.failures);
        if (result.recording.empty()) continue;
        const Result<std::filesystem::path> file = folder->keep(result.name, result.recording);
        if (file) all.back().recording = file->string();
        if (!file) reply.add(file.error().findings);
    }
    if (!options.junit.empty()) {
        const std::string xml = testkit::to_junit(*results, options.game.generic_string());
        reply.add(write_file(options.junit, std::as_bytes(std::span{xml})).error().findings);
    }
    const auto passed = static_cast<std::size_t>(std::ranges::count_if(*results, &ScenarioResult::passed));
    reply.output = format == Format::json ? as_json(all, passed) : as_text(all, passed);
    return reply;
}

}  // namespace mobwright::cli
