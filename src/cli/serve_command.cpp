#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <thread>

#include "base/text.hpp"
#include "cli/bots.hpp"
#include "cli/commands.hpp"
#include "cli/names.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"
#include "server/interrupts.hpp"
#include "server/service.hpp"

namespace mobwright::cli {
namespace {

/// The game's own name with ".world", in the working folder.
std::filesystem::path default_file(const std::filesystem::path& game) {
    std::error_code ignored;
    std::filesystem::path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(game, ignored), ignored);
    if (!whole.has_filename()) whole = whole.parent_path();
    return whole.filename().replace_extension(".world");
}

server::ServiceOptions service_options(const ServeOptions& options, const Content& content) {
    server::ServiceOptions service{
        .file = options.world.empty() ? default_file(options.game) : options.world,
        .world = {.seed = options.seed.value_or(0),
                  .difficulty = options.difficulty,
                  .level = options.level,
                  .events = {}},
        .drop_unknown = options.drop_unknown,
        .server = {.coop = options.coop, .linger_seconds = static_cast<double>(options.linger)},
        .listen = {options.address, options.port, options.certificate, options.key, options.max_connections},
        .names = options.hostnames,
        .origins = options.origins,
        .kind = options.kind,
        .longest_backlog = options.max_backlog,
        .ticks = options.ticks};
    service.game = options.game;
    service.mods = options.mods;
    service.threads = options.threads.value_or(std::min(std::thread::hardware_concurrency(), 8U));
    if (options.view_range) service.server.view_range = *options.view_range;
    for (const std::string_view level : options.spread ? levels_for_bots(content) : std::vector<std::string_view>())
        service.levels.emplace_back(level);
    return service;
}

Text warning(std::string message) { return text_of({.severity = Severity::warning, .message = std::move(message)}); }

/// A server's answer comes only when it stops, so this much is printed as it starts.
void announce(const server::Opened& opened, const ServeOptions& options, const std::filesystem::path& file,
              Format format) {
    Text text;
    for (const Finding& change : naming(file, opened.changes)) text += text_of(change);
    if (opened.restored && (options.seed || !options.difficulty.empty() || !options.level.empty()))
        text += warning("the stored world keeps its own seed, difficulty and levels");
    const std::string name = shell_word(file.string());
    text += fmt::format(
        "Serving {} world {} at {}\nTo let a player in: mobwright token {} NAME\n"
        "With that token, a browser can join at http{}/\n",
        opened.restored ? "the" : "a new", name, opened.url, name, opened.url.substr(2));
    print(stderr, text, format);
    if (format == Format::text) print(stdout, opened.url + "\n", format);
}

/// Either would otherwise never match.
Result<> check_hosts(const ServeOptions& options) {
    for (const std::string& name : options.hostnames) {
        if (name.find('/') != std::string::npos || std::ranges::count(name, ':') == 1)
            return usage_error("--hostname takes a host alone, and " + base::quoted(name) + " is more",
                               "write it like game.example");
    }
    for (const std::string& origin : options.origins) {
        const std::size_t scheme = origin.find("://");
        if (scheme == std::string::npos || origin.find('/', scheme + 3) != std::string::npos)
            return usage_error(base::quoted(origin) + " is not an origin",
                               "write it like https://game.example, with no path");
    }
    return {};
}

std::string as_json(const server::Served& served) {
    const server::Durations& ticks = served.metrics.ticks;
    Json json;
    json.open_object().field("tick", served.tick).field("ticks", ticks.count);
    json.field("actors", served.world.actors).field("awake", served.world.awake).field("deaths", served.world.deaths);
    json.field("faults", served.world.faults)
        .field("peers", served.census.peers)
        .field("requests", served.census.requests);
    json.field("updates", served.census.updates).field("sent_bytes", served.metrics.bytes_out);
    json.key("tick_seconds").open_object().field("median", ticks.quantile(0.5)).field("p99", ticks.quantile(0.99));
    return json.field("longest", ticks.longest).close_object().close_object().end_line().take();
}

}  // namespace

Result<Reply> execute(const ServeOptions& options, Format format) {
    if (const Result<> sound = check_hosts(options); !sound) return sound.error();
    const Result<Content> content = load_game(options.game, {options.mods});
    if (!content) return content.error();
    const Result<> known = check_names(content->info(), {options.difficulty, options.level, options.kind});
    if (!known) return naming(options.game, known.error());
    if (options.kind.empty() && content->info().player.empty())
        print(stderr, warning("the game names no 'player' under [game], so only viewers can join"), format);
    server::ServiceOptions service = service_options(options, *content);
    service.log = [format](const std::string& line) { print(stderr, printable(line) + "\n", format); };
    if (const Result<> free = check_output({"--world", service.file}, game_files(options.game, options.mods)); !free)
        return free.error();
    server::defer_interrupts();
    const Result<server::Served> served = server::serve(
        *content, service, [&](const server::Opened& opened) { announce(opened, options, service.file, format); });
    if (!served) return served.error();
    const server::Durations& ticks = served->metrics.ticks;
    return Reply{format == Format::json
                     ? as_json(*served)
                     : fmt::format("Stopped at tick {}, with all stored. 99% of {} took under {:.1f} ms.\n",
                                   served->tick, counted(ticks.count, "tick"), 1000 * ticks.quantile(0.99))};
}

}  // namespace mobwright::cli
