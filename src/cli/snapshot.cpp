#include "cli/snapshot.hpp"

#include <span>
#include <utility>

#include "cli/recordings.hpp"
#include "cli/reply.hpp"
#include "mobwright/load.hpp"
#include "play/session.hpp"
#include "server/store.hpp"

namespace mobwright::cli {
namespace {

Result<Snapshot> of_server(const std::filesystem::path& file) {
    const Result<std::vector<Page>> pages = server::Store::read(file);
    if (!pages) return pages.error();
    Result<server::StoredWorld> stored = server::open_stored_world(*pages);
    if (!stored) return naming(file, stored.error());
    return Snapshot{.bytes = std::move(stored->save), .converted = true, .players = std::move(stored->players)};
}

Result<Snapshot> of_recording(const std::filesystem::path& file, std::span<const std::byte> recording) {
    const Result<Replay> played = replay(recording);
    if (!played) return naming(file, played.error());
    std::vector<Finding> findings = naming(file, findings_of(*played));
    if (played->divergence) return Error{std::move(findings)};
    return Snapshot{.bytes = played->world.save(), .converted = true, .warnings = std::move(findings)};
}

}  // namespace

Result<Snapshot> read_snapshot(const std::filesystem::path& file) {
    if (server::is_database(file)) return of_server(file);
    Result<std::vector<std::byte>> bytes = read_file(file);
    if (!bytes) return bytes.error();
    if (play::is_recording(*bytes)) return of_recording(file, *bytes);
    return Snapshot{.bytes = std::move(*bytes)};
}

}  // namespace mobwright::cli
