#include "cli/trial_load.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <span>

#include "cli/reply.hpp"
#include "cli/snapshot.hpp"
#include "cli/wording.hpp"
#include "mobwright/net.hpp"
#include "server/store.hpp"

namespace mobwright::cli {
namespace {

/// A character is brought into a new world.
Result<World> open_in(const Content& content, std::span<const std::byte> bytes, bool drop_unknown) {
    Result<World> loaded = World::load(content, bytes, {.events = {}, .drop_unknown = drop_unknown});
    if (loaded || loaded.error().code() != "wrong_format") return loaded;
    Result<World> world = World::create(content, {.events = {}});
    if (!world) return world;
    const Result<ActorId> actor = world->import_character(bytes, {.drop_unknown = drop_unknown});
    if (actor) return world;
    return actor.error().code() == "wrong_format" ? loaded.error() : actor.error();
}

/// As `serve` would open it, with the characters of the players who are away.
TrialLoad try_serving(const Content& content, const std::filesystem::path& file, bool drop_unknown) {
    const Result<std::vector<Page>> pages = server::Store::read(file);
    if (!pages) return {file, false, pages.error().findings};
    if (pages->empty()) return {file, true};
    const Result<Server> server = Server::restore(content, *pages, {}, {.events = {}, .drop_unknown = drop_unknown});
    if (!server) return {file, false, naming(file, server.error()).findings};
    return {file, true, naming(file, server->world().changes())};
}

}  // namespace

TrialLoad try_loading(const Content& content, const std::filesystem::path& file, bool drop_unknown) {
    if (server::is_database(file)) return try_serving(content, file, drop_unknown);
    const Result<Snapshot> snapshot = read_snapshot(file);
    if (!snapshot) return {file, false, snapshot.error().findings};
    const Result<World> world = open_in(content, snapshot->bytes, drop_unknown);
    if (!world) return {file, false, naming(file, world.error()).findings};
    return {file, true, naming(file, world->changes()), snapshot->warnings};
}

void write_trial(Json& json, const TrialLoad& trial) {
    json.open_object().field("file", trial.file.string()).field("loads", trial.loads);
    write_findings(json, trial.findings);
    json.close_object();
}

std::string verdict_on(const TrialLoad& trial) {
    if (!trial.loads) return fmt::format("{} would be refused.\n", trial.file.string());
    if (trial.findings.empty()) return fmt::format("{} would load as it is.\n", trial.file.string());
    return fmt::format("{} would load, with {}.\n", trial.file.string(), counted(trial.findings.size(), "change"));
}

}  // namespace mobwright::cli
