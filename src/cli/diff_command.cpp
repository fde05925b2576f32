#include <fmt/core.h>

#include <span>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/snapshot.hpp"
#include "cli/wording.hpp"
#include "mobwright/inspect.hpp"
#include "testkit/diff.hpp"

namespace mobwright::cli {
namespace {

/// Each is inspected by itself, so that a refusal names the right file.
Result<Snapshot> read_save(const std::filesystem::path& path) {
    Result<Snapshot> snapshot = read_snapshot(path);
    if (!snapshot) return snapshot;
    if (const Result<SaveInfo> save = inspect(snapshot->bytes); !save) return naming(path, save.error());
    return snapshot;
}

void write_difference(Json& json, const Difference& difference) {
    json.open_object()
        .field("actor", difference.actor)
        .field("kind", difference.kind)
        .field("field", difference.field)
        .field("first", difference.first)
        .field("second", difference.second)
        .close_object();
}

std::string as_json(std::span<const Difference> differences) {
    Json json;
    json.open_object().field("same", differences.empty());
    return json.list("differences", differences, write_difference).close_object().end_line().take();
}

std::string line(const Difference& difference) {
    if (difference.field.empty()) return difference.first.empty() ? "only in the second" : "only in the first";
    const auto shown = [](const std::string& value) { return value.empty() ? "(unset)" : value; };
    return fmt::format("{}: {} -> {}", difference.field, shown(difference.first), shown(difference.second));
}

std::string as_text(std::span<const Difference> differences) {
    if (differences.empty()) return "The saves hold the same world.\n";
    std::string text;
    std::string heading;
    for (const Difference& difference : differences) {
        const std::string who = difference.actor ? to_string(difference.actor) + " " + difference.kind : "the world";
        if (who != heading) text += printable(heading = who) + "\n";
        text += fmt::format("    {}\n", printable(line(difference)));
    }
    return text + fmt::format("{}.\n", counted(differences.size(), "difference"));
}

}  // namespace

Result<Reply> execute(const DiffOptions& options, Format format) {
    const Progress progress("Reading");
    const Result<Snapshot> first = read_save(options.first);
    if (!first) return first.error();
    const Result<Snapshot> second = read_save(options.second);
    if (!second) return second.error();
    const Result<std::vector<Difference>> differences = diff(first->bytes, second->bytes);
    if (!differences) return differences.error();
    Reply reply{.output = format == Format::json ? as_json(*differences) : as_text(*differences),
                .exit = differences->empty() ? Exit::success : Exit::refused};
    reply.add(first->warnings);
    reply.add(second->warnings);
    return reply;
}

}  // namespace mobwright::cli
