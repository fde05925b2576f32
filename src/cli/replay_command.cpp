#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/event_log.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/recordings.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "mobwright/world.hpp"
#include "server/interrupts.hpp"
#include "testkit/onlooker.hpp"

namespace mobwright::cli {
namespace {

Result<> check_outputs(const ReplayCommandOptions& options) {
    const NamedFile recording{"the recording", options.recording};
    if (Result<> save = check_output({"--save", options.save}, {recording}); !save) return save;
    return check_output({"--events", options.events}, {recording, {"the file of --save", options.save}});
}

Result<> write_outputs(const ReplayCommandOptions& options, World& world) {
    if (!options.save.empty()) {
        if (Result<> saved = write_file(options.save, world.save()); !saved) return saved;
    }
    if (options.events.empty()) return {};
    Result<EventLog> log = EventLog::open(options.events, world.content(), options.event_types);
    if (!log) return log.error();
    if (Result<> written = log->write(world.events()); !written) return written;
    return log->close();
}

std::string as_json(const Replay& played, bool interrupted, std::span<const Finding> findings) {
    const std::optional<Divergence>& where = played.divergence;
    Json json;
    json.open_object()
        .field("tick", played.world.tick())
        .field("hash", hash_text(played.world.hash()))
        .field("same_rules", played.same_rules)
        .field("diverged_at", where ? std::optional{where->tick} : std::nullopt)
        .field("agreed_at", where ? std::optional{where->agreed_at} : std::nullopt)
        .field("violations", played.world.violations().size())
        .field("interrupted", interrupted);
    write_findings(json, findings);
    return json.close_object().end_line().take();
}

std::string as_text(const ReplayCommandOptions& options, const Replay& played) {
    const std::string_view verdict = played.divergence                    ? ", where it differs from the recording"
                                     : !played.world.violations().empty() ? ", where an invariant is broken"
                                     : played.same_rules                  ? ", and no recorded hash differed"
                                                                          : ", without comparing hashes";
    std::string text = fmt::format("Played to tick {}{}. The hash is {}.\n", played.world.tick(), verdict,
                                   hash_text(played.world.hash()));
    if (!options.events.empty()) text += fmt::format("The events are in {}.\n", options.events.string());
    if (!options.save.empty()) text += fmt::format("Saved to {}.\n", options.save.string());
    return text;
}

}  // namespace

Result<Reply> execute(const ReplayCommandOptions& options, Format format) {
    if (const Result<> outputs = check_outputs(options); !outputs) return outputs.error();
    const Result<std::vector<std::byte>> bytes = read_file(options.recording);
    if (!bytes) return naming(options.recording, bytes.error());
    Progress progress("Replaying", !is_stream(options.events));
    const testkit::Onlooker watch = onlooker(progress, "Ticks");
    bool interrupted = false;
    Result<Replay> played = testkit::run_replay(*bytes,
                                                {.until = options.until,
                                                 .events = options.events.empty() ? EventTypes{} : options.event_types,
                                                 .invariants = options.invariants},
                                                [&](double done, std::size_t total) {
                                                    interrupted = !watch(done, total);
                                                    return !interrupted;
                                                });
    if (!played) return naming(options.recording, played.error());
    server::defer_interrupts();
    progress.show("Writing");
    if (const Result<> written = write_outputs(options, played->world); !written) return written.error();

    Reply reply;
    reply.add(naming(options.recording, findings_of(*played)));
    if (interrupted) reply.add(interruption(fmt::format("interrupted at tick {}", played->world.tick())).findings);
    reply.output = format == Format::json ? as_json(*played, interrupted, reply.findings) : as_text(options, *played);
    return reply;
}

}  // namespace mobwright::cli
