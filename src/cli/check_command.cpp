#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/trial_load.hpp"
#include "cli/wording.hpp"
#include "content/level_tally.hpp"
#include "import/doom.hpp"
#include "load/maps.hpp"
#include "mobwright/load.hpp"
#include "testkit/scenario/runner.hpp"

namespace mobwright::cli {
namespace {

bool has_scenarios(const std::filesystem::path& folder) {
    std::error_code problem;
    return std::filesystem::is_directory(folder / "scenarios", problem);
}

std::vector<Finding> mistakes_in_scenarios(const CheckOptions& options) {
    std::vector<Finding> mistakes;
    // Asking would compile the game again, only to say that it has none.
    if (!has_scenarios(options.game) && std::ranges::none_of(options.mods, has_scenarios)) return mistakes;
    const Result<std::vector<ScenarioResult>> results = testkit::check_scenarios(options.game, options.mods);
    if (!results) return results.error().code() == "no_scenario" ? mistakes : results.error().findings;
    for (const ScenarioResult& result : *results) {
        mistakes.insert(mistakes.end(), result.failures.begin(), result.failures.end());
    }
    return mistakes;
}

void write_level(Json& json, const Content& content, const LevelInfo& level) {
    const content::LevelTally tally = content::tally_of(content, level);
    json.open_object()
        .field("name", level.name)
        .field("width", level.width)
        .field("height", level.height)
        .field("blocked", tally.blocked)
        .field("spawns", tally.spawns)
        .close_object();
}

/// The keys that every answer has. The object is left open.
template <class Levels, class Write>
Json begin_json(const GameInfo& game, std::span<const Finding> findings, const Levels& levels, Write write) {
    Json json;
    write_findings(json.open_object(), findings);
    json.list("kinds", game.kinds).list("items", game.items).list("difficulties", game.difficulties);
    json.list("levels", levels, write);
    return json;
}

std::string end_json(Json json) { return json.close_object().end_line().take(); }

Text tally_of(std::span<const Finding> findings) {
    const auto errors = static_cast<std::size_t>(std::ranges::count(findings, Severity::error, &Finding::severity));
    const std::size_t warnings = findings.size() - errors;
    return Text{counted(errors, "error"), errors > 0 ? Ink::bad : Ink::good} + Text{", "} +
           Text{counted(warnings, "warning"), warnings > 0 ? Ink::doubtful : Ink::plain};
}

Text as_text(const std::filesystem::path& path, const GameInfo& game, std::span<const Finding> findings) {
    const Text tally = path.string() + ": " + tally_of(findings);
    if (std::ranges::count(findings, Severity::error, &Finding::severity) > 0) return tally + Text{".\n"};
    return tally + fmt::format(", in {}, {} and {}.\n", counted(game.kinds.size(), "kind"),
                               counted(game.items.size(), "item"), counted(game.levels.size(), "level"));
}

void write_map_level(Json& json, const load::maps::Level& level) {
    json.open_object().field("name", level.name);
    if (!level.world.empty()) json.field("world", level.world);
    json.field("width", level.width).field("height", level.height);
    json.list("layers", level.layers, [](Json& out, const load::maps::Layer& layer) {
        out.open_object().field("name", layer.name).field(layer.has_objects ? "objects" : "cells", layer.count);
        out.close_object();
    });
    json.close_object();
}

std::string describe(const load::maps::Level& level) {
    std::string text = fmt::format("{}: {} by {} tiles\n", printable(level.full_name()), level.width, level.height);
    for (const load::maps::Layer& layer : level.layers) {
        text += fmt::format("  {}: {}\n", printable(layer.name),
                            counted(layer.count, layer.has_objects ? "object" : "cell"));
        for (const auto& part : layer.parts) text += fmt::format("    {}\n", printable(part.name));
    }
    return text;
}

Reply check_map(const std::filesystem::path& path, Format format) {
    const Result<load::maps::Atlas> atlas = load::check_map(path);
    const auto levels = atlas ? std::span{atlas->levels} : std::span<const load::maps::Level>{};
    Reply reply;
    reply.add(atlas ? atlas->warnings : atlas.error().findings);
    if (format == Format::json) {
        reply.output = end_json(begin_json({}, reply.findings, levels, write_map_level));
        return reply;
    }
    for (const load::maps::Level& level : levels) reply.output += describe(level);
    reply.output += path.string() + ": " + tally_of(reply.findings) + Text{".\n"};
    return reply;
}

Reply check_patches(const std::filesystem::path& path, Format format) {
    const import::doom::Verdict verdict = import::doom::check_file(path);
    Reply reply;
    reply.add(verdict.findings);
    const bool empty = verdict.patches == 0 && verdict.findings.empty();
    const Text verdict_text = empty ? Text{"it has no DEHACKED lump to check"} : tally_of(reply.findings);
    reply.output = format == Format::json
                       ? end_json(begin_json({}, reply.findings, std::span<const load::maps::Level>{}, write_map_level))
                       : path.string() + ": " + verdict_text + Text{".\n"};
    return reply;
}

Reply check_game(const CheckOptions& options, Format format) {
    const Result<Content> content = load_game(options.game, {options.mods});
    const GameInfo nothing;
    const GameInfo& game = content ? content->info() : nothing;
    Reply reply;
    reply.add(content ? content->warnings() : content.error().findings);
    if (content) reply.add(mistakes_in_scenarios(options));
    reply.output = as_text(options.game, game, reply.findings);

    std::vector<TrialLoad> trials;
    for (const std::filesystem::path& file : content ? options.against : Paths{}) {
        trials.push_back(try_loading(*content, file, options.drop_unknown));
        reply.add(trials.back().warnings);
        reply.add(trials.back().findings);
        reply.output += verdict_on(trials.back());
    }
    if (format == Format::json) {
        const auto write = [&](Json& out, const LevelInfo& level) { write_level(out, *content, level); };
        Json json = begin_json(game, reply.findings, game.levels, write);
        json.field("fingerprint", content ? std::optional{hash_text(content->fingerprint())} : std::nullopt);
        reply.output = end_json(json.list("against", trials, write_trial));
    }
    return reply;
}

}  // namespace

Result<Reply> execute(const CheckOptions& options, Format format) {
    const Progress progress("Checking");
    const bool is_map = load::is_map_file(options.game);
    if (!is_map && !import::doom::is_patch_or_wad(options.game)) return check_game(options, format);
    if (!options.mods.empty() || !options.against.empty())
        return usage_error("--mod and --against need a game, not a lone map or patch",
                           "name a game's folder or a pack");
    return is_map ? check_map(options.game, format) : check_patches(options.game, format);
}

}  // namespace mobwright::cli
