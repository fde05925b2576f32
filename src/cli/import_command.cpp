#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "cli/commands.hpp"
#include "cli/wording.hpp"
#include "import/stendhal.hpp"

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

std::string as_text(const std::filesystem::path& game, const import::Report& report) {
    std::string text = fmt::format("Imported into {}:\n", game.string());
    for (const auto& [what, count] : report.counts) text += fmt::format("{:>8} {}\n", count, what);
    if (!report.left_out.empty()) text += "\nLeft out:\n";
    for (const std::string& line : report.left_out) text += fmt::format("  {}\n", printable(line));
    return text + fmt::format("\nWatch bots play it:\n  mobwright run {} --bots 20\n", shell_word(game.string()));
}

}  // namespace

Result<Reply> execute(const ImportStendhalOptions& options, Format format) {
    const Result<import::Report> report = import::stendhal(options.data, options.output, {.replace = options.force});
    if (!report) return report.error();
    return Reply{.output = format == Format::json ? as_json(options.output, *report) : as_text(options.output, *report),
                 .findings = report->warnings};
}

}  // namespace mobwright::cli
