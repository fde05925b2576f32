#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/recordings.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "testkit/soak/soak.hpp"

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

std::string as_json(std::uint32_t runs, const SoakResult& result, std::span<const Failure> failures) {
    Json json;
    json.open_object().field("runs", runs).field("actions", result.actions).field("ticks", result.ticks);
    json.field("violations", failures.size()).list("failures", failures, write_failure);
    std::vector<std::string> missed;
    json.key("reached").open_object();
    for (const auto& [name, count] : result.situations) {
        if (count > 0) json.field(name, count);
        if (count == 0) missed.push_back(name);
    }
    return json.close_object().list("never_reached", missed).close_object().end_line().take();
}

std::string paragraph(const Failure& failure, const SoakResult& result) {
    const SoakViolation& violation = *failure.violation;
    const auto alike = std::ranges::count_if(
        result.violations, [&](const SoakViolation& each) { return each.finding.code == violation.finding.code; });
    std::string text =
        fmt::format("\n{}The run with the seed {} comes down to {} ({} in all had '{}'):\n",
                    to_string(violation.finding), violation.seed, counted(violation.actions.size(), "action"),
                    counted(static_cast<std::uint64_t>(alike), "run"), violation.finding.code);
    for (const std::string& action : violation.actions) text += fmt::format("    {}\n", printable(action));
    return text + (failure.recording ? replay_advice(*failure.recording) : "");
}

std::string as_text(std::uint32_t runs, const SoakResult& result, std::span<const Failure> failures) {
    std::string text;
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
    return text + fmt::format("\n{} ({}, {}): {}.\n", counted(runs, "run"), counted(result.actions, "action"),
                              counted(static_cast<std::uint64_t>(result.ticks), "tick"),
                              counted(failures.size(), "violation"));
}

}  // namespace

Result<Reply> execute(const SoakCommandOptions& options, Format format) {
    Result<RecordingFolder> folder = RecordingFolder::choose(options.recordings);
    if (!folder) return folder.error();
    const Result<Content> content = load_game(options.game, {options.mods});
    if (!content) return content.error();
    const Result<SoakResult> result =
        soak(*content, {.runs = options.runs, .seed = options.seed, .peers = options.peers});
    if (!result) return naming(options.game, result.error());

    Reply reply{.findings = content->warnings(), .exit = result->violations.empty() ? Exit::success : Exit::refused};
    std::vector<Failure> failures;
    for (const SoakViolation& violation : result->violations) {
        failures.push_back({&violation});
        if (violation.recording.empty() && violation.actions.empty()) continue;
        if (format == Format::json) reply.add({&violation.finding, 1});
        if (violation.recording.empty()) continue;
        const auto file = folder->keep(fmt::format("soak-{}", violation.seed), violation.recording);
        if (file) failures.back().recording = file->string();
        if (!file) reply.add(file.error().findings);
    }
    reply.output = (format == Format::json ? as_json : as_text)(options.runs, *result, failures);
    return reply;
}

}  // namespace mobwright::cli
