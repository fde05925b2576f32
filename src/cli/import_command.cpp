#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/wording.hpp"
#include "import/doom.hpp"
#include "import/stendhal.hpp"
#include "server/interrupts.hpp"

namespace mobwright::cli {
namespace {

std::string as_json(const std::filesystem::path& game, const import::Report& report) {
    Json json;
    json.open_object().field("game", game.string()).key("counts").open_object();
    for (const auto& [what, count] : report.counts) json.field(what, count);
    json.close_object().list("left_out", report.left_out);
    write_findings(json, report.warnings);
    return json.close_object().end_line().take();
}

std::string as_text(const std::filesystem::path& game, const import::Report& report, int bots) {
    std::string text = fmt::format("Imported into {}:\n", game.string());
    for (const auto& [what, count] : report.counts) text += fmt::format("{:>8} {}\n", count, what);
    if (!report.left_out.empty()) text += "\nLeft out:\n";
    for (const std::string& line : report.left_out) text += fmt::format("  {}\n", printable(line));
    return text + fmt::format("\nWatch bots play it:\n  mobwright run {} --bots {}\n", shell_word(game.string()), bots);
}

/// `bots` is how many it suggests.
Result<Reply> reply_to(const Result<import::Report>& report, const std::filesystem::path& game, Format format,
                       int bots) {
    if (!report) return report.error();
    return Reply{.output = format == Format::json ? as_json(game, *report) : as_text(game, *report, bots),
                 .findings = report->warnings};
}

import::Options watched(Progress& progress, bool replace) {
    return {.replace = replace, .onlooker = [&progress](std::string_view stage, std::size_t done, std::size_t total) {
                server::defer_interrupts();
                progress.show(stage, static_cast<double>(done), total);
                return !server::interrupted();
            }};
}

}  // namespace

Result<Reply> execute(const ImportStendhalOptions& options, Format format) {
    Progress progress("Reading");
    return reply_to(import::stendhal(options.data, options.output, watched(progress, options.force)), options.output,
                    format, 20);
}

Result<Reply> execute(const ImportDoomOptions& options, Format format) {
    Progress progress("Reading");
    const import::doom::Inputs inputs{.wads = options.wads, .patches = options.patches};
    return reply_to(import::doom::import_game(inputs, options.output, watched(progress, options.force)), options.output,
                    format, 1);
}

}  // namespace mobwright::cli
