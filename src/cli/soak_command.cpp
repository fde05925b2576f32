#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/recordings.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "testkit/onlooker.hpp"

namespace mobwright::cli {
namespace {

struct Failure {
    const SoakViolation* violation = nullptr;
    std::optional<std::string> recording{};  ///< Its file.
};

void write_failure(Json& json, const Failure& failure) {
    const SoakViolation& violation = *failure.violation;
    json.open_object()
        .field("seed", std::to_string(violation.seed))
        .field("code", violation.finding.code)
        .field("message", violation.finding.message)
        .list("actions", violation.actions)
        .field("recording", failure.recording)
        .close_object();
}

Text as_json(const testkit::Soaked& soaked, bool interrupted, std::span<const Failure> failures) {
    const auto& [result, runs] = soaked;
    Json json;
    json.open_object().field("runs", runs).field("actions", result.actions).field("ticks", result.ticks);
    json.field("interrupted", interrupted)
        .field("violations", failures.size())
        .list("failures", failures, write_failure);
    std::vector<std::string> missed;
    json.key("reached").open_object();
    for (const auto& [name, count] : result.situations) {
        if (count > 0) json.field(name, count);
        if (count == 0) missed.push_back(name);
    }
    return json.close_object().list("never_reached", missed).close_object().end_line().take();
}

Text paragraph(const Failure& failure, const SoakResult& result) {
    const SoakViolation& violation = *failure.violation;
    const auto alike = std::ranges::count_if(
        result.violations, [&](const SoakViolation& each) { return each.finding.code == violation.finding.code; });
    Text text = Text{"\n"} + text_of(violation.finding);
    text += fmt::format("The run with the seed {} comes down to {} ({} in all had '{}'):\n", violation.seed,
                        counted(violation.actions.size(), "action"), counted(static_cast<std::uint64_t>(alike), "run"),
                        violation.finding.code);
    for (const std::string& action : violation.actions) text += fmt::format("    {}\n", printable(action));
    return text + (failure.recording ? replay_advice(*failure.recording) : "");
}

Text as_text(const testkit::Soaked& soaked, bool interrupted, std::span<const Failure> failures) {
    const SoakResult& result = soaked.result;
    Text text;
    std::string missed;
    for (const auto& [name, count] : result.situations) {
        if (count > 0) text += fmt::format("{:>8}  {}\n", count, name);
        if (count == 0) missed += (missed.empty() ? "" : ", ") + name;
    }
    if (!missed.empty()) text += fmt::format("Never reached: {}.\n", missed);
    for (const Failure& failure : failures) {
        if (!failure.violation->actions.empty() || !failure.violation->recording.empty())
            text += paragraph(failure, result);
    }
    text += fmt::format("\n{}{} ({}, {}): ", interrupted ? "Interrupted after " : "", counted(soaked.runs, "run"),
                        counted(result.actions, "action"), counted(static_cast<std::uint64_t>(result.ticks), "tick"));
    return text + Text{counted(failures.size(), "violation"), failures.empty() ? Ink::good : Ink::bad} + Text{".\n"};
}

}  // namespace

Result<Reply> execute(const SoakCommandOptions& options, Format format) {
    Result<RecordingFolder> folder = RecordingFolder::choose(options.recordings);
    if (!folder) return folder.error();
    Progress progress("Loading");
    const Result<Content> content = load_game(options.game, {options.mods});
    if (!content) return content.error();
    const Result<testkit::Soaked> soaked = testkit::run_soak(
        *content, {.runs = options.runs, .seed = options.seed, .peers = options.peers}, onlooker(progress, "Runs"));
    if (!soaked) return naming(options.game, soaked.error());
    const std::vector<SoakViolation>& violations = soaked->result.violations;

    Reply reply{.findings = content->warnings(), .exit = violations.empty() ? Exit::success : Exit::refused};
    std::vector<Failure> failures;
    for (const SoakViolation& violation : violations) {
        failures.push_back({&violation});
        if (violation.recording.empty() && violation.actions.empty()) continue;
        if (format == Format::json) reply.add({&violation.finding, 1});
        if (violation.recording.empty()) continue;
        const auto file = folder->keep(fmt::format("soak-{}", violation.seed), violation.recording);
        if (file) failures.back().recording = file->string();
        if (!file) reply.add(file.error().findings);
    }
    const std::uint32_t left = options.runs - soaked->runs;
    if (left > 0) {
        reply.add(interruption(fmt::format("interrupted after {} of {}", soaked->runs, counted(options.runs, "run")),
                               fmt::format("go on with --seed {} --runs {}", options.seed + soaked->runs, left))
                      .findings);
    }
    reply.output = (format == Format::json ? as_json : as_text)(*soaked, left > 0, failures);
    return reply;
}

}  // namespace mobwright::cli
