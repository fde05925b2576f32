#include "cli/grammar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <memory>
#include <string_view>
#include <utility>

#include "base/events.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/names.hpp"

namespace mobwright::cli {
namespace {

struct Range {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
};

/// Scripts hold times as Numbers, which end at nine times this.
constexpr Range any_ticks{0, 1'000'000'000'000};
constexpr Range any_seed{0, std::numeric_limits<std::uint64_t>::max()};
constexpr Range any_port{0, 65'535};
constexpr Range any_crowd{1, 1'000'000};
constexpr Range any_threads{1, 256};
constexpr Range any_count{1, 1'000'000'000};

constexpr const char* any_stored_file = "A save, a character, a recording or a server's world; its game is not needed";

/// Declares one command's parameters, each bound to a member of its options.
template <class Options>
class Declaration : public Grammar {
public:
    Declaration(const std::string& words, std::string its_job, std::vector<std::string> its_examples)
        : Grammar{.name = "mobwright " + words, .job = std::move(its_job), .examples = std::move(its_examples)} {
        command = [options = options_](Format format) { return execute(*options, format); };
    }

    /// `read(options, word)` stores the word, or refuses it. The reference lasts until the next parameter is added.
    Parameter& custom(const std::string& flag, const std::string& value, const std::string& help,
                      const std::function<Result<>(Options&, const std::string&)>& read) {
        const auto store = [options = options_, read](const std::string& word) { return read(*options, word); };
        parameters.push_back(
            {.name = flag, .value = value, .help = help, .read = store, .required = !flag.starts_with('-')});
        return parameters.back();
    }

    template <class Member>
    Parameter& text(const std::string& flag, const std::string& value, Member Options::* member,
                    const std::string& help) {
        return custom(flag, value, help, [member](Options& into, const std::string& word) {
            into.*member = word;
            return Result<>{};
        });
    }

    template <class Member>
    Parameter& list(const std::string& flag, const std::string& value, std::vector<Member> Options::* member,
                    const std::string& help) {
        Parameter& added = custom(flag, value, help, [member](Options& into, const std::string& word) {
            (into.*member).emplace_back(word);
            return Result<>{};
        });
        added.repeated = true;
        return added;
    }

    template <class Whole, class Member>
    Parameter& whole(const std::string& flag, const std::string& value, Member Options::* member, Range range,
                     const std::string& help) {
        return custom(flag, value, help, [member, range](Options& into, const std::string& word) -> Result<> {
            std::uint64_t number = 0;
            const char* const end = std::to_address(word.end());
            const auto [stop, problem] = std::from_chars(word.data(), end, number);
            if (problem != std::errc{} || stop != end || number < range.least || number > range.most)
                return usage_error(
                    fmt::format("'{}' is not a whole number from {} to {}", word, range.least, range.most));
            into.*member = static_cast<Whole>(number);
            return {};
        });
    }

    Parameter& toggle(const std::string& flag, bool Options::* member, const std::string& help) {
        return custom(flag, "", help, [member](Options& into, const std::string& /*word*/) {
            into.*member = true;
            return Result<>{};
        });
    }

    /// The game, and the mods to lay over it.
    void game(const std::string& help = "A game folder or a pack", const std::string& argument = "GAME") {
        text(argument, "", &Options::game, help);
        list("--mod", "DIR", &Options::mods, "A mod, laid over the game and any earlier mods");
    }

    void seed(const std::string& help) { whole<std::uint64_t>("--seed", "N", &Options::seed, any_seed, help); }

    Parameter& drop_unknown() {
        return toggle("--drop-unknown", &Options::drop_unknown,
                      "Leave out what the game no longer defines, instead of refusing");
    }

    void output(const std::string& value, const std::string& help) {
        Parameter& added = text("--output", value, &Options::output, help);
        added.letter = "-o";
        added.required = true;
    }

private:
    std::shared_ptr<Options> options_ = std::make_shared<Options>();
};

template <class Options>
Result<> read_event_types(Options& options, const std::string& list) {
    std::vector<std::string> names;
    names.reserve(event_type_count);
    for (unsigned type = 0; type < event_type_count; ++type)
        names.emplace_back(to_string(static_cast<EventType>(type)));
    const std::vector<std::string_view> given = base::split(list, ',');
    if (given.empty()) return usage_error("it names no event type", choice_hint("", names));
    options.event_types = {};
    for (const std::string_view name : given) {
        const std::optional<EventType> type = event_type_named(name);
        if (!type) return usage_error(fmt::format("there is no event type '{}'", name), choice_hint(name, names));
        options.event_types.add(*type);
    }
    return {};
}

template <class Options>
void add_event_flags(Declaration<Options>& it) {
    it.text("--events", "FILE", &Options::events, "Log events, one JSON object a line");
    it.custom("--event-types", "A,B", "Log only these types", read_event_types<Options>).needs = "--events";
}

Result<> read_question(WhyOptions& options, const std::string& word) {
    constexpr std::array questions{std::pair{"stat", Question::stat},   std::pair{"use", Question::use},
                                   std::pair{"move", Question::move},   std::pair{"death", Question::death},
                                   std::pair{"sleep", Question::sleep}, std::pair{"waiting", Question::waiting}};
    std::vector<std::string> names;
    for (const auto& [name, question] : questions) {
        options.question = question;
        if (word == name) return {};
        names.emplace_back(name);
    }
    return usage_error(fmt::format("there is no question '{}'", word), choice_hint(word, names));
}

Result<> read_export(RunOptions& options, const std::string& word) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == word.size())
        return usage_error(fmt::format("'{}' is not ACTOR=FILE", word), "write it like 3:17=hero.character");
    options.exports.push_back({word.substr(0, equals), word.substr(equals + 1)});
    return {};
}

Grammar new_grammar() {
    Declaration<NewOptions> it{"new", "Write a small working game to start from", {"new my-game"}};
    it.text("DIR", "", &NewOptions::folder, "A folder that is new or empty");
    return it;
}

Grammar check_grammar() {
    Declaration<CheckOptions> it{
        "check", "List every mistake in a game, a map or a patch", {"check my-game", "check my-game/maps/cellar.tmj"}};
    it.game("A game folder, a pack, a Tiled or LDtk map, or a Doom patch or WAD", "PATH");
    it.list("--against", "FILE", &CheckOptions::against,
            "Tell what loading this save, character, recording or server's world would change");
    it.drop_unknown().needs = "--against";
    return it;
}

Grammar play_grammar() {
    using Options = PlayOptions;
    Declaration<Options> it{
        "play", "Play and inspect a game in the browser", {"play my-game", "play my-game --scenario poison"}};
    it.game("A game folder, a pack or a recording");
    it.seed("The seed of every random draw (default 0)");
    it.text("--difficulty", "NAME", &Options::difficulty, "Instead of the game's default");
    it.text("--start", "LEVEL", &Options::level, "Where the player starts");
    it.text("--kind", "NAME", &Options::kind, "What to play, instead of the game's player");
    it.text("--load", "FILE", &Options::load, "Open a save, a recording or a server's world");
    it.text("--scenario", "NAME", &Options::scenario, "Open a scenario, at its failing tick if it fails").excludes =
        "--load";
    it.toggle("--paused", &Options::paused, "Start with time stopped");
    it.drop_unknown();
    it.whole<std::uint16_t>("--port", "N", &Options::port, any_port,
                            fmt::format("The port, or 0 for any that is free (default {})", Options{}.port));
    it.toggle("--no-open", &Options::no_open, "Print the URL, and start no browser");
    return it;
}

Grammar run_grammar() {
    using Options = RunOptions;
    Declaration<Options> it{"run",
                            "Step a world without a window, and tell what happened",
                            {"run my-game --bots 1 --ticks 50 --save first.save",
                             "run my-game --load first.save --save second.save --record fight.recording"}};
    it.game();
    it.whole<Tick>("--ticks", "N", &Options::ticks, any_ticks,
                   fmt::format("Step this many more ticks (default {})", Options{}.ticks));
    it.seed("The seed of every random draw (default 0)");
    it.text("--difficulty", "NAME", &Options::difficulty, "Instead of the game's default");
    it.text("--level", "NAME", &Options::level, "Run this level alone");
    it.whole<std::size_t>("--bots", "N", &Options::bots, {0, any_crowd.most},
                          "Stand-in players, spread over the levels");
    it.text("--load", "FILE", &Options::load, "Go on from a save, a recording or a server's world");
    it.text("--save", "FILE", &Options::save, "Save the world at the end, or at Ctrl-C");
    it.list("--import", "FILE", &Options::imports, "Bring in a character at the start");
    it.custom("--export", "ACTOR=FILE", "Write a character at the end, by its id or kind", read_export).repeated = true;
    it.toggle("--leave", &Options::leave, "Exported characters leave the world before it is saved").needs = "--export";
    it.drop_unknown();
    add_event_flags(it);
    it.text("--record", "FILE", &Options::record, "Record the run, for 'replay'");
    it.whole<Tick>("--hash-every", "TICKS", &Options::hash_every, {1, any_ticks.most},
                   "The time between recorded hashes")
        .needs = "--record";
    it.toggle("--invariants", &Options::invariants, "Check the world after every tick, which is slow");
    it.whole<unsigned>("--threads", "N", &Options::threads, any_threads,
                       "Step levels side by side (default 1); no result changes");
    it.toggle("--profile", &Options::profile, "Time and counts by kind, state, effect, rule and script").excludes =
        "--threads";
    return it;
}

Grammar pack_grammar() {
    Declaration<PackOptions> it{
        "pack", "Make one file of a game, for the core library alone", {"pack my-game -o my-game.pack"}};
    it.game();
    it.output("FILE", "The pack to write");
    return it;
}

template <class Options>
void add_destination(Declaration<Options>& it) {
    it.output("GAME", "The game folder to write");
    it.toggle("--force", &Options::force, "Replace the game folder if it is already there");
}

Grammar import_grammar() {
    Declaration<ImportStendhalOptions> stendhal{"import stendhal",
                                                "Import Stendhal's creatures, items and zones",
                                                {"import stendhal path/to/stendhal -o stendhal-game"}};
    stendhal.text("DIR", "", &ImportStendhalOptions::data, "Holds conf/ and tiled/, or is a Stendhal checkout");
    add_destination(stendhal);

    Declaration<ImportDoomOptions> doom{"import doom",
                                        "Import Doom's monsters, with maps and patches",
                                        {"import doom freedoom2.wad --deh mod.deh -o doom-game"}};
    doom.list("WAD", "", &ImportDoomOptions::wads, "Later ones override earlier ones");
    doom.list("--deh", "FILE", &ImportDoomOptions::patches, "A DeHackEd, BEX or MBF21 patch");
    add_destination(doom);
    return {.name = "mobwright import",
            .job = "Turn another game's data into a game folder",
            .examples = {stendhal.examples.front(), doom.examples.front()},
            .choices = {stendhal, doom}};
}

Grammar test_grammar() {
    using Options = TestCommandOptions;
    Declaration<Options> it{"test",
                            "Play a game's scenarios, with their controls",
                            {"test my-game", "test my-game --filter poison --seeds 20"}};
    it.game("A game folder");
    it.text("--filter", "TEXT", &Options::filter, "Only those whose file name or title holds this");
    it.seed("The first seed, instead of each one's own");
    it.whole<std::uint32_t>("--seeds", "N", &Options::seeds, any_count,
                            "How many to try, instead of each one's own 'seeds'");
    it.text("--junit", "FILE", &Options::junit, "Write the results as JUnit XML");
    it.text("--recordings", "DIR", &Options::recordings, "For recordings of failures (default: a temporary one)");
    return it;
}

Grammar soak_grammar() {
    using Options = SoakCommandOptions;
    Declaration<Options> it{"soak",
                            "Play at random, with saves and loads, and check the invariants",
                            {"soak my-game", "soak my-game --peers 3 --runs 5"}};
    it.game();
    it.whole<std::uint32_t>("--runs", "N", &Options::runs, any_count,
                            fmt::format("How many runs (default {})", Options{}.runs));
    it.seed("The seed of the first run (default 0)");
    it.whole<std::uint32_t>("--peers", "N", &Options::peers, {0, 32},
                            "Play with a server and this many players, on a bad network");
    it.text("--recordings", "DIR", &Options::recordings, "For recordings of violations (default: a temporary one)");
    return it;
}

Grammar replay_grammar() {
    using Options = ReplayCommandOptions;
    Declaration<Options> it{"replay",
                            "Play a recording again, and compare its hashes",
                            {"replay fight.recording", "replay fight.recording --until 300 --save before.save"}};
    it.text("RECORDING", "", &Options::recording, "A recording; it holds its own game");
    it.whole<Tick>("--until", "TICK", &Options::until, any_ticks, "Stop after this tick");
    it.text("--save", "FILE", &Options::save, "Save the world where the replay stops");
    add_event_flags(it);
    it.toggle("--invariants", &Options::invariants, "Check the world after every tick and call, which is slow");
    return it;
}

Grammar inspect_grammar() {
    Declaration<InspectOptions> it{"inspect", "Show what a stored file holds", {"inspect first.save"}};
    it.text("FILE", "", &InspectOptions::save, any_stored_file);
    return it;
}

Grammar diff_grammar() {
    Declaration<DiffOptions> it{
        "diff", "Compare two stored files, by actor and field", {"diff first.save second.save"}};
    it.text("FIRST", "", &DiffOptions::first, any_stored_file);
    it.text("SECOND", "", &DiffOptions::second, "Another");
    return it;
}

Grammar why_grammar() {
    Declaration<WhyOptions> it{"why",
                               "Explain something about an actor in a stored world",
                               {"why my-game first.save bot stat speed", "why my-game first.save bot waiting"}};
    it.game();
    it.text("FILE", "", &WhyOptions::save, "A save, a recording or a server's world, of that game");
    it.text("ACTOR", "", &WhyOptions::actor, "An id such as 3:17, or a kind that just one actor has");
    it.custom("QUESTION", "", "stat, use, move, death, sleep or waiting", read_question);
    it.text("NAME", "", &WhyOptions::name, "The stat, or the ability or item to use").required = false;
    it.text("--other", "ACTOR", &WhyOptions::other, "Whom it would be used on");
    return it;
}

Grammar serve_grammar() {
    using Options = ServeOptions;
    const Options usual;
    Declaration<Options> it{
        "serve", "Host a world for players, and keep it in a file", {"serve my-game", "serve my-game --coop"}};
    it.game();
    it.text("--world", "FILE", &Options::world, "Where the world is kept (default: the game's name with .world)");
    it.seed("The seed of a new world (default 0)");
    it.text("--difficulty", "NAME", &Options::difficulty, "Of a new world, instead of the game's default");
    it.text("--level", "NAME", &Options::level, "A new world has this level alone");
    it.drop_unknown();
    it.toggle("--coop", &Options::coop, "Players own their characters and the creatures near them, and can cheat");
    it.text("--kind", "NAME", &Options::kind, "Of new characters, instead of the game's player");
    it.toggle("--spread", &Options::spread, "New characters start in each level that has spawn points, by turns");
    it.whole<std::uint32_t>("--view-range", "N", &Options::view_range, any_count,
                            "How far a player sees, in the game's units");
    it.whole<std::uint32_t>("--linger", "SECONDS", &Options::linger, {0, 86'400},
                            fmt::format("How long a character stays after its player goes (default {})", usual.linger));
    it.text("--address", "IP", &Options::address,
            fmt::format("Where to listen (default {}); beyond this machine, only with TLS", usual.address));
    it.whole<std::uint16_t>("--port", "N", &Options::port, any_port,
                            fmt::format("The port, or 0 for any that is free (default {})", usual.port));
    it.text("--certificate", "FILE", &Options::certificate, "For TLS, as PEM with its chain").needs = "--key";
    it.text("--key", "FILE", &Options::key, "Its private key, as PEM").needs = "--certificate";
    it.list("--hostname", "NAME", &Options::hostnames, "A name by which it is reached");
    it.list("--origin", "URL", &Options::origins, "A site whose pages may join");
    it.whole<std::size_t>("--max-connections", "N", &Options::max_connections, any_crowd,
                          fmt::format("The most at once (default {})", usual.max_connections));
    it.whole<std::size_t>("--max-backlog", "BYTES", &Options::max_backlog, any_count,
                          fmt::format("A client with this much unsent is dropped (default {})", usual.max_backlog));
    it.whole<unsigned>("--threads", "N", &Options::threads, any_threads,
                       "Step levels side by side (default: one for each core, up to 8)");
    it.whole<Tick>("--ticks", "N", &Options::ticks, any_ticks, "Stop after this many ticks");
    return it;
}

Grammar token_grammar() {
    using Options = TokenOptions;
    Declaration<Options> it{"token",
                            "Let a player into a server's world, with a new token",
                            {"token my-game.world alice", "token my-game.world bot --count 5 > bots.tokens"}};
    it.text("WORLD", "", &Options::world, "The server's file; the server may be running");
    it.text("NAME", "", &Options::name, "The player, whose character it opens; any older token of theirs ends");
    it.whole<std::size_t>("--count", "N", &Options::count, any_crowd, "This many, named NAME1, NAME2 and so on");
    it.toggle("--viewer", &Options::viewer, "It lets its bearer watch, and not act");
    it.toggle("--revoke", &Options::revoke, "Withdraw the token instead; the character is kept").excludes = "--viewer";
    return it;
}

Grammar bot_grammar() {
    using Options = BotOptions;
    Declaration<Options> it{
        "bot", "Join a server as scripted players", {"bot ws://127.0.0.1:7350 --tokens bots.tokens --seconds 60"}};
    it.text("URL", "", &Options::url, "As 'serve' prints it");
    it.text("--tokens", "FILE", &Options::tokens, "One for each bot, a line each (default: MOBWRIGHT_TOKEN)");
    it.whole<std::size_t>("--bots", "N", &Options::bots, any_crowd, "This many, instead of one for each token");
    it.whole<std::uint32_t>("--seconds", "N", &Options::seconds, any_count, "Leave after this long");
    it.seed("The seed of their choices (default 0)");
    it.text("--authorities", "FILE", &Options::authorities, "Certificates to trust, as PEM, instead of the system's");
    it.text("--replay", "RECORDING", &Options::replay,
            "The first bot does what an actor did there, and the others watch")
        .needs = "--actor";
    it.text("--actor", "ACTOR", &Options::actor, "That actor, by its id or kind").needs = "--replay";
    it.text("--tag", "NAME", &Options::tag, "Do it with an actor that has this tag, instead of one of the same kind")
        .needs = "--replay";
    return it;
}

Grammar under(std::string heading, Grammar first) {
    first.heading = std::move(heading);
    return first;
}

}  // namespace

Grammar whole_grammar() {
    return {.name = "mobwright",
            .job = "Mobwright runs a game's creatures: their timers, states, effects and deaths",
            .examples = {"new my-game", "play my-game", "help run"},
            .choices = {under("Make a game", new_grammar()), check_grammar(), play_grammar(), run_grammar(),
                        pack_grammar(), import_grammar(), under("Test it", test_grammar()), soak_grammar(),
                        replay_grammar(), under("Look into a save", inspect_grammar()), diff_grammar(), why_grammar(),
                        under("Host it", serve_grammar()), token_grammar(), bot_grammar()}};
}

}  // namespace mobwright::cli
