#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string>

#include "cli/commands.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"

namespace mobwright::cli {
namespace {

void write_level(Json& json, const LevelInfo& level) {
    json.open_object()
        .field("name", level.name)
        .field("width", level.width)
        .field("height", level.height)
        .field("blocked", level.blocked)
        .field("spawns", level.spawns)
        .close_object();
}

std::string as_json(const GameInfo& game, std::span<const Finding> findings) {
    Json json;
    write_findings(json.open_object(), findings);
    json.list("kinds", game.kinds).list("items", game.items).list("difficulties", game.difficulties);
    return json.list("levels", game.levels, write_level).close_object().end_line().take();
}

std::string as_text(const std::filesystem::path& path, const GameInfo& game, std::span<const Finding> findings) {
    const auto errors = static_cast<std::size_t>(std::ranges::count(findings, Severity::error, &Finding::severity));
    const std::string tally = counted(errors, "error") + ", " + counted(findings.size() - errors, "warning");
    if (errors > 0) return fmt::format("{}: {}.\n", path.string(), tally);
    return fmt::format("{}: {}, in {}, {} and {}.\n", path.string(), tally, counted(game.kinds.size(), "kind"),
                       counted(game.items.size(), "item"), counted(game.levels.size(), "level"));
}

}  // namespace

Result<Reply> execute(const CheckOptions& options, Format format) {
    const Result<Content> content = load_game(options.game);
    const GameInfo nothing;
    const GameInfo& game = content ? content->info() : nothing;
    const std::vector<Finding> findings = content ? content->warnings() : content.error().findings;
    return Reply{.output = format == Format::json ? as_json(game, findings) : as_text(options.game, game, findings),
                 .findings = {findings.begin(), findings.end()},
                 .exit = content ? Exit::success : Exit::refused};
}

}  // namespace mobwright::cli
