#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/events.hpp"
#include "cli/bots.hpp"
#include "cli/characters.hpp"
#include "cli/commands.hpp"
#include "cli/event_log.hpp"
#include "cli/names.hpp"
#include "cli/outputs.hpp"
#include "cli/profile.hpp"
#include "cli/progress.hpp"
#include "cli/snapshot.hpp"
#include "cli/story.hpp"
#include "cli/wording.hpp"
#include "mobwright/mobwright.hpp"
#include "server/interrupts.hpp"
#include "server/threads.hpp"

namespace mobwright::cli {
namespace {

/// A step keeps all its events until they are read, so a long run is made of short steps.
constexpr Tick ticks_between_reads = 16;
/// With no reader, a step need only be short enough for Ctrl-C to be heeded soon.
constexpr Tick ticks_unread = 64;

/// Those who read the world's events.
struct Audience {
    std::optional<EventLog> log{};
    std::optional<Story> story{};
    Error excused{};  ///< Why the log ended early.

    Result<> read(std::span<const Event> events) {
        if (story) story->read(events);
        return excuse(log ? log->write(events) : Result<>{});
    }

    Result<> close() { return excuse(log ? log->close() : Result<>{}); }

    /// Ctrl-C also ends a program that the log is piped into, and that must not cost the save.
    Result<> excuse(Result<> written) {
        if (written || !server::interrupted()) return written;
        excused = written.error();
        log.reset();
        return {};
    }
};

/// What there is to tell beside the world itself.
struct Account {
    std::vector<Finding> warnings{};  ///< About the file of --load.
    std::vector<Finding> changes{};
    std::vector<Traveller> imported{};
    std::vector<Traveller> exported{};
    std::vector<Finding> not_exported{};
    Tick ticks = 0;  ///< That were stepped.
    bool interrupted = false;
    double step_seconds = 0;
    std::optional<testkit::Costs> costs{};
};

EventTypes types_wanted(const RunOptions& options, Format format) {
    EventTypes wanted = format == Format::text ? Story::types : EventTypes{};
    if (options.events.empty()) return wanted;
    for (unsigned number = 0; number < event_type_count; ++number) {
        const auto type = static_cast<EventType>(number);
        if (options.event_types.has(type)) wanted.add(type);
    }
    return wanted;
}

/// A save may replace the save that was loaded, and a character one that was imported. Nothing else may be replaced.
Result<> check_outputs(const RunOptions& options) {
    std::vector<NamedFile> keep = game_files(options.game, options.mods);
    const auto check = [&](const NamedFile& output, std::string_view as, const std::vector<NamedFile>& inputs) {
        std::vector<NamedFile> all = keep;
        all.insert(all.end(), inputs.begin(), inputs.end());
        keep.push_back({as, output.path});
        return check_output(output, all);
    };
    const NamedFile load{"the file of --load", options.load};
    std::vector<NamedFile> inputs;
    for (const std::filesystem::path& file : options.imports) inputs.push_back({"a file of --import", file});

    if (Result<> save = check({"--save", options.save}, "the file of --save", inputs); !save) return save;
    for (const Export& each : options.exports) {
        if (Result<> character = check({"--export", each.file}, "a file of --export", {load}); !character)
            return character;
    }
    inputs.push_back(load);
    if (Result<> events = check({"--events", options.events}, "the file of --events", inputs); !events) return events;
    return check({"--record", options.record}, "the file of --record", inputs);
}

/// A kind to export is checked too, so that a slip does not come to light only after a long run.
Result<> check_names_in(const GameInfo& game, const RunOptions& options) {
    for (const Export& each : options.exports) {
        const bool is_id = each.actor.find_first_not_of("0123456789:") == std::string::npos;
        if (Result<> known = is_id ? Result<>{} : check_names(game, {.kind = each.actor}); !known) return known;
    }
    // Beside --load they must agree with the save instead.
    return options.load.empty() ? check_names(game, {options.difficulty, options.level}) : Result<>{};
}

/// The flags that set up a new world may stand beside --load only where they repeat what the save holds.
Result<> check_flags_agree(const RunOptions& options, const GameInfo& game, std::span<const std::byte> bytes) {
    if (!options.seed && !options.bots && options.difficulty.empty() && options.level.empty()) return {};
    const Result<SaveInfo> save = inspect(bytes);
    if (!save) return save.error();
    const auto contradiction = [](std::string_view flag, const std::string& fact) {
        return usage_error(fmt::format("{} contradicts --load: this save has {}", flag, fact),
                           fmt::format("leave out {}", flag));
    };
    if (options.seed && *options.seed != save->seed) {
        return contradiction("--seed", fmt::format("the seed {}", save->seed));
    }
    if (!options.difficulty.empty() && options.difficulty != save->difficulty) {
        return contradiction("--difficulty", fmt::format("the difficulty '{}'", save->difficulty));
    }
    const auto bots = static_cast<std::size_t>(std::ranges::count(save->actors, game.bot, &ActorInfo::kind));
    if (options.bots && *options.bots != bots) return contradiction("--bots", counted(bots, "bot"));
    for (const ActorInfo& actor : save->actors) {
        if (options.level.empty() || actor.level == options.level) continue;
        return contradiction("--level", fmt::format("the level '{}'", actor.level));
    }
    return {};
}

Result<World> load_world(const Content& content, const RunOptions& options, EventTypes events, Account& account) {
    const Result<Snapshot> snapshot = read_snapshot(options.load);
    if (!snapshot) return snapshot.error();
    account.warnings = snapshot->warnings;
    if (snapshot->converted) {
        const Result<> free =
            check_output({"--save", options.save}, {{"the file of --load, which is no save", options.load}});
        if (!free) return free.error();
    }
    if (const Result<> agree = check_flags_agree(options, content.info(), snapshot->bytes); !agree) {
        return naming(options.load, agree.error());
    }
    Result<World> world =
        World::load(content, snapshot->bytes,
                    {.events = events, .invariants = options.invariants, .drop_unknown = options.drop_unknown});
    if (!world) return naming(options.load, world.error());
    return world;
}

Result<World> create_world(const Content& content, const RunOptions& options, EventTypes events) {
    Result<World> world = World::create(content, {.seed = options.seed.value_or(0),
                                                  .difficulty = options.difficulty,
                                                  .level = options.level,
                                                  .events = events,
                                                  .invariants = options.invariants});
    if (!world) return naming(options.game, world.error());
    return world;
}

/// Recording starts first, so that a replay brings in the bots and characters again.
Result<World> begin_world(const Content& content, const RunOptions& options, EventTypes events, Account& account) {
    const bool fresh = options.load.empty();
    Result<World> world =
        fresh ? create_world(content, options, events) : load_world(content, options, events, account);
    if (!world) return world;
    account.changes = naming(options.load, world->changes());
    if (!options.record.empty()) world->record({.hash_every = options.hash_every});
    if (const Result<> bots = spawn_bots(*world, fresh ? options.bots.value_or(0) : 0, options.level); !bots) {
        return naming(options.game, bots.error());
    }
    Result<std::vector<Traveller>> imported = import_characters(*world, options, account.changes);
    if (!imported) return imported.error();
    account.imported = std::move(*imported);
    return world;
}

/// Steps for the ticks that were asked for, or until Ctrl-C.
Result<> play(World& world, const RunOptions& options, Audience& audience, Account& account, Progress& progress) {
    while (true) {
        const std::span<const Event> events = world.events();
        if (Result<> read = audience.read(events); !read) return read;
        const Tick left = options.ticks - account.ticks;
        account.interrupted = left > 0 && server::interrupted();
        if (left == 0 || account.interrupted) return {};
        progress.show("Ticks", static_cast<double>(account.ticks), static_cast<std::uint64_t>(options.ticks));

        Tick stride = options.invariants ? 1 : audience.log || audience.story ? ticks_between_reads : ticks_unread;
        if (events.empty() && stride < left) {
            const std::optional<Tick> deadline = world.next_deadline();
            stride = deadline ? std::max(stride, *deadline - world.tick()) : left;
        }
        stride = std::min(stride, left);
        const auto start = std::chrono::steady_clock::now();
        world.step(stride);
        account.step_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        account.ticks += stride;
    }
}

/// Characters are written first: if the save then fails, one that has left the world is not lost. After Ctrl-C, one
/// that cannot be exported at that tick does not cost the run: the world is saved with everyone still in it.
Result<> write_outputs(World& world, const RunOptions& options, Audience& audience, Account& account) {
    const bool may_fall_back = account.interrupted && options.leave && !options.save.empty();
    const std::vector<std::byte> with_everyone = may_fall_back ? world.save() : std::vector<std::byte>{};
    Result<std::vector<Traveller>> exported = export_characters(world, options);
    if (!exported && !account.interrupted) return exported.error();
    if (!exported) account.not_exported = exported.error().findings;
    if (exported) account.exported = std::move(*exported);
    if (Result<> read = audience.read(world.events()); !read) return read;
    if (Result<> closed = audience.close(); !closed) return closed;
    if (!options.save.empty()) {
        Result<> saved = write_file(options.save, may_fall_back && !exported ? with_everyone : world.save());
        if (!saved) return saved;
    }
    return options.record.empty() ? Result<>{} : write_file(options.record, world.recording());
}

Error stopped_early(const World& world, const RunOptions& options, const Account& account) {
    const Tick left = options.ticks - account.ticks;
    return interruption(fmt::format("interrupted at tick {}, with {} to go", world.tick(),
                                    counted(static_cast<std::uint64_t>(left), "tick")),
                        options.save.empty()
                            ? ""
                            : fmt::format("go on with --load {} --ticks {}", shell_word(options.save.string()), left));
}

void write_traveller(Json& json, const Traveller& traveller) {
    json.open_object().field("actor", traveller.actor).field("file", traveller.file.string()).close_object();
}

std::string as_json(const World& world, const Account& account) {
    const Census census = world.census();
    Json json;
    json.open_object()
        .field("tick", world.tick())
        .field("hash", hash_text(world.hash()))
        .field("actors", census.actors)
        .field("awake", census.awake)
        .field("deaths", census.deaths)
        .field("faults", census.faults)
        .field("violations", world.violations().size())
        .field("interrupted", account.interrupted)
        .field("step_seconds", account.step_seconds)
        .list("imported", account.imported, write_traveller)
        .list("exported", account.exported, write_traveller);
    if (account.costs) write_profile(json, *account.costs);
    write_findings(json, account.changes, "changes");
    return json.close_object().end_line().take();
}

std::string as_text(const World& world, const RunOptions& options, const Story& story, const Account& account) {
    const GameInfo& game = world.content().info();
    const Census census = world.census();
    std::string highlights = story.tell();
    if (highlights.empty()) {
        const bool deserted =
            options.load.empty() && options.imports.empty() && options.bots.value_or(0) == 0 && !game.bot.empty();
        highlights = fmt::format("Nothing of note happened.{}\n", deserted ? " Add players with --bots 2." : "");
    }
    std::string text =
        fmt::format("{}, ticks {} to {} ({} of play)\n\n{}\n",
                    printable(game.name.empty() ? options.game.string() : game.name), world.tick() - account.ticks,
                    world.tick(), clock_text(static_cast<double>(account.ticks) * game.tick_seconds), highlights);
    text += fmt::format("{} ({} awake), {}, {}. Stepping took {:.3f} s. The hash is {}.\n",
                        counted(census.actors, "actor"), census.awake, counted(census.deaths, "death"),
                        counted(census.faults, "fault"), account.step_seconds, hash_text(world.hash()));
    if (!account.changes.empty())
        text +=
            fmt::format("Loading made {}, to fit the game as it is now.\n", counted(account.changes.size(), "change"));
    for (const auto& [actor, file] : account.imported)
        text += fmt::format("Imported {} from {}.\n", to_string(actor), file.string());
    for (const auto& [actor, file] : account.exported)
        text += fmt::format("Exported {} to {}.\n", to_string(actor), file.string());
    if (!options.events.empty()) text += fmt::format("The events are in {}.\n", options.events.string());
    if (!options.save.empty()) text += fmt::format("Saved to {}.\n", options.save.string());
    if (!options.record.empty()) text += fmt::format("Recorded to {}.\n", options.record.string());
    if (options.invariants && world.violations().empty()) text += "Every invariant held.\n";
    if (account.costs) text += profile_text(*account.costs, account.step_seconds);
    if (account.interrupted) text += fmt::format("Interrupted at tick {}.\n", world.tick());
    return text;
}

}  // namespace

Result<Reply> execute(const RunOptions& options, Format format) {
    if (options.drop_unknown && options.load.empty() && options.imports.empty())
        return usage_error("--drop-unknown needs --load or --import", "leave it out");
    if (const Result<> outputs = check_outputs(options); !outputs) return outputs.error();
    Progress progress("Loading", !is_stream(options.events));
    const Result<Content> content = load_game(options.game, {options.mods});
    if (!content) return content.error();
    if (const Result<> known = check_names_in(content->info(), options); !known)
        return naming(options.game, known.error());
    const EventTypes types = types_wanted(options, format);
    Account account;
    Result<World> world = begin_world(*content, options, types, account);
    if (!world) return world.error();

    server::defer_interrupts();
    Audience audience;
    if (format == Format::text) audience.story.emplace(*world);
    if (!options.events.empty()) {
        Result<EventLog> log = EventLog::open(options.events, *content, options.event_types);
        if (!log) return log.error();
        audience.log = std::move(*log);
    }
    world->lend(server::start_threads(options.threads));
    std::optional<testkit::Profiler> profiler;
    if (options.profile) profiler.emplace(*world);
    if (const Result<> played = play(*world, options, audience, account, progress); !played) return played.error();
    progress.show("Writing");
    if (profiler) account.costs = profiler->costs();
    if (const Result<> written = write_outputs(*world, options, audience, account); !written) return written.error();
    Reply reply{
        .output = audience.story ? as_text(*world, options, *audience.story, account) : as_json(*world, account),
        .findings = content->warnings()};
    reply.add(account.warnings);
    reply.add(account.changes);
    reply.add(world->violations());
    reply.add(account.not_exported);
    reply.add(audience.excused.findings);
    if (account.interrupted) reply.add(stopped_early(*world, options, account).findings);
    return reply;
}

}  // namespace mobwright::cli
