// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/events.hpp"
#include "cli/commands.hpp"

namespace mobwright::cli {
namespace {

/// Scripts hold times as Numbers, which end at nine times this.
constexpr std::uint64_t most_ticks = 1'000'000'000'000;
constexpr std::uint64_t most_bots = 1'000'000;
constexpr unsigned most_threads = 256;
constexpr std::uint64_t most_runs = 1'000'000'000;
constexpr std::uint64_t largest_seed = std::numeric_limits<std::uint64_t>::max();

constexpr const char* drop_unknown_help = "Leave out what the game no longer defines, instead of refusing";

/// Declares one command's flags, each bound to a member of its options.
template <class Options>
class Flags {
public:
    /// `chosen` becomes this command if the command line names it.
    Flags(CLI::App& parent, Command& chosen, const std::string& name, const std::string& job,
          const std::string& example)
        : app_(parent.add_subcommand(name, job)) {
        app_->footer("Example:\n  mobwright " + example);
        app_->add_flag("--json")->description("Answer with one JSON object")->disable_flag_override();
        app_->callback(
            [&chosen, options = options_] { chosen = [options](Format format) { return execute(*options, format); }; });
    }

    /// `read(options, word)` stores the word, or throws CLI::ValidationError.
    template <class Read>
    CLI::Option* custom(const std::string& flag, const std::string& placeholder, const std::string& help,
                        const Read& read) {
        const auto store = [options = options_, flag, read](const std::string& word) {
            if (word.empty()) throw CLI::ValidationError(flag, "it cannot be empty");
            read(*options, word);
        };
        return app_->add_option_function<std::string>(flag, store, help)->type_name(placeholder);
    }

    template <class Text>
    CLI::Option* text(const std::string& flag, const std::string& placeholder, Text Options::* member,
                      const std::string& help) {
        return custom(flag, placeholder, help,
                      [member](Options& into, const std::string& word) { into.*member = word; });
    }

    CLI::Option* paths(const std::string& flag, const std::string& placeholder,
                       std::vector<std::filesystem::path> Options::* member, const std::string& help) {
        const auto store = [options = options_, member](const std::vector<std::string>& words) {
            ((*options).*member).assign(words.begin(), words.end());
        };
        return app_->add_option_function<std::vector<std::string>>(flag, store, help)->type_name(placeholder);
    }

    /// A flag that may be given many times, each with one word for `read`.
    template <class Read>
    CLI::Option* repeated(const std::string& flag, const std::string& placeholder, const std::string& help,
                          const Read& read) {
        const auto store = [options = options_, flag, read](const std::vector<std::string>& words) {
            for (const std::string& word : words) {
                if (word.empty()) throw CLI::ValidationError(flag, "it cannot be empty");
                read(*options, word);
            }
        };
        return app_->add_option_function<std::vector<std::string>>(flag, store, help + "; it may be repeated")
            ->type_name(placeholder)
            ->allow_extra_args(false);
    }

    CLI::Option* repeated_path(const std::string& flag, const std::string& placeholder, Paths Options::* member,
                               const std::string& help) {
        return repeated(flag, placeholder, help,
                        [member](Options& into, const std::string& word) { (into.*member).emplace_back(word); });
    }

    /// The GAME, and the mods to lay over it.
    void game(const std::string& help = "A game folder or a pack") {
        text("GAME", "", &Options::game, help)->required();
        repeated_path("--mod", "DIR", &Options::mods, "A mod, laid over the game and any earlier mods");
    }

    /// CLI11's own reading would take "010" for 8, and "-1" for the largest number.
    template <class Whole, class Member>
    CLI::Option* whole(const std::string& flag, Member Options::* member, std::uint64_t most, const std::string& help,
                       std::uint64_t least = 0) {
        return custom(flag, "N", help, [flag, member, least, most](Options& into, const std::string& word) {
            std::uint64_t number = 0;
            const char* const end = std::to_address(word.end());
            const auto [stop, problem] = std::from_chars(word.data(), end, number);
            if (problem != std::errc{} || stop != end || number < least || number > most) {
                throw CLI::ValidationError(flag,
                                           fmt::format("'{}' is not a whole number from {} to {}", word, least, most));
            }
            into.*member = static_cast<Whole>(number);
        });
    }

    CLI::Option* toggle(const std::string& flag, bool Options::* member, const std::string& help) {
        return app_->add_flag(flag, (*options_).*member, help);
    }

private:
    CLI::App* app_;
    std::shared_ptr<Options> options_ = std::make_shared<Options>();
};

std::string every_event_type() {
    std::string names;
    for (unsigned type = 0; type < event_type_count; ++type) {
        names += fmt::format("{}{}", type == 0 ? "" : ", ", to_string(static_cast<EventType>(type)));
    }
    return names;
}

template <class Options>
void read_event_types(Options& options, const std::string& list) {
    options.event_types = {};
    for (std::string& name : CLI::detail::split(list, ',')) {
        const std::optional<EventType> type = event_type_named(CLI::detail::trim(name));
        if (!type) {
            throw CLI::ValidationError(
                "--event-types", fmt::format("there is no event type '{}'; there are {}", name, every_event_type()));
        }
        options.event_types.add(*type);
    }
}

template <class Options>
void add_event_flags(Flags<Options>& flags) {
    CLI::Option* events = flags.text("--events", "FILE", &Options::events, "Log events, one JSON object a line");
    flags.custom("--event-types", "A,B", "Log only these types", read_event_types<Options>)->needs(events);
}

void read_question(WhyOptions& options, const std::string& word) {
    constexpr std::array questions{std::pair{"stat", Question::stat},   std::pair{"use", Question::use},
                                   std::pair{"move", Question::move},   std::pair{"death", Question::death},
                                   std::pair{"sleep", Question::sleep}, std::pair{"waiting", Question::waiting}};
    std::string names;
    for (const auto& [name, question] : questions) {
        options.question = question;
        if (word == name) return;
        names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
    }
    throw CLI::ValidationError("QUESTION", fmt::format("there is no question '{}'; there are {}", word, names));
}

void read_export(RunOptions& options, const std::string& word) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == word.size())
        throw CLI::ValidationError("--export", fmt::format("'{}' is not ACTOR=FILE, as in 3:17=hero.character", word));
    options.exports.push_back({word.substr(0, equals), word.substr(equals + 1)});
}

void add_new(CLI::App& app, Command& chosen) {
    Flags<NewOptions> flags{app, chosen, "new", "Write a small working game to start from", "new my-game"};
    flags.text("DIR", "", &NewOptions::folder, "A folder that is new or empty")->required();
}

void add_check(CLI::App& app, Command& chosen) {
    Flags<CheckOptions> flags{app, chosen, "check", "List every mistake in a game", "check my-game"};
    flags.game("A game folder, a pack, a Tiled or LDtk map, or a Doom patch or WAD");
    CLI::Option* against = flags.repeated_path("--against", "SAVE", &CheckOptions::against,
                                               "Tell what loading this save or character would change");
    flags.toggle("--drop-unknown", &CheckOptions::drop_unknown, drop_unknown_help)->needs(against);
}

void add_run(CLI::App& app, Command& chosen) {
    Flags<RunOptions> flags{app, chosen, "run", "Step a world without a window, and tell what happened",
                            "run my-game --bots 2 --ticks 600 --save one-minute.save"};
    flags.game();
    flags.whole<Tick>("--ticks", &RunOptions::ticks, most_ticks,
                      fmt::format("Step this many more ticks (default {})", RunOptions{}.ticks));
    flags.whole<std::uint64_t>("--seed", &RunOptions::seed, largest_seed, "The seed of every random draw (default 0)");
    flags.text("--difficulty", "NAME", &RunOptions::difficulty, "Instead of the game's default");
    flags.text("--level", "NAME", &RunOptions::level, "Run this level alone");
    flags.whole<std::size_t>("--bots", &RunOptions::bots, most_bots, "Stand-in players, spread over the levels");
    flags.text("--load", "FILE", &RunOptions::load, "Go on from a save, with its seed, difficulty, levels and bots");
    flags.text("--save", "FILE", &RunOptions::save, "Save the world at the end");
    flags.repeated_path("--import", "FILE", &RunOptions::imports, "Bring in a character at the start");
    CLI::Option* exports =
        flags.repeated("--export", "ACTOR=FILE", "Write a character at the end, by its id or kind", read_export);
    flags.toggle("--leave", &RunOptions::leave, "Exported characters leave the world before it is saved")
        ->needs(exports);
    flags.toggle("--drop-unknown", &RunOptions::drop_unknown, drop_unknown_help);
    add_event_flags(flags);
    CLI::Option* record = flags.text("--record", "FILE", &RunOptions::record, "Record the run, for 'replay'");
    flags.whole<Tick>("--hash-every", &RunOptions::hash_every, most_ticks, "The ticks between recorded hashes", 1)
        ->needs(record);
    flags.toggle("--invariants", &RunOptions::invariants, "Check the world after every tick, which is slow");
    CLI::Option* threads = flags.whole<unsigned>("--threads", &RunOptions::threads, most_threads,
                                                 "Step levels side by side (default 1); no result changes", 1);
    flags.toggle("--profile", &RunOptions::profile, "Time and counts by kind, state, effect, rule and script")
        ->excludes(threads);
}

void add_test(CLI::App& app, Command& chosen) {
    using Options = TestCommandOptions;
    Flags<Options> flags{app, chosen, "test", "Play a game's scenarios, with their controls",
                         "test my-game --filter poison --seeds 20"};
    flags.game("A game folder");
    flags.text("--filter", "TEXT", &Options::filter, "Only those whose file name or title holds this");
    flags.whole<std::uint64_t>("--seed", &Options::seed, largest_seed, "The first seed, instead of each one's own");
    flags.whole<std::uint32_t>("--seeds", &Options::seeds, most_runs, "How many seeds to try with each", 1);
    flags.text("--junit", "FILE", &Options::junit, "Write the results as JUnit XML");
    flags.text("--recordings", "DIR", &Options::recordings, "For recordings of failures (default: a temporary one)");
}

void add_soak(CLI::App& app, Command& chosen) {
    using Options = SoakCommandOptions;
    Flags<Options> flags{app, chosen, "soak", "Play at random, with saves and loads, and check the invariants",
                         "soak my-game --runs 200"};
    flags.game();
    flags.whole<std::uint32_t>("--runs", &Options::runs, most_runs,
                               fmt::format("How many runs (default {})", Options{}.runs), 1);
    flags.whole<std::uint64_t>("--seed", &Options::seed, largest_seed, "The seed of the first run (default 0)");
    flags.whole<std::uint32_t>("--peers", &Options::peers, 32,
                               "Play with a server and this many players, on a bad network");
    flags.text("--recordings", "DIR", &Options::recordings, "For recordings of violations (default: a temporary one)");
}

void add_replay(CLI::App& app, Command& chosen) {
    using Options = ReplayCommandOptions;
    Flags<Options> flags{app, chosen, "replay", "Play a recording again, and compare its hashes",
                         "replay fight.recording --until 300 --save before.save"};
    flags.text("RECORDING", "", &Options::recording, "A recording; it holds its own game")->required();
    flags.whole<Tick>("--until", &Options::until, most_ticks, "Stop after this tick");
    flags.text("--save", "FILE", &Options::save, "Save the world where the replay stops");
    add_event_flags(flags);
    flags.toggle("--invariants", &Options::invariants, "Check the world after every tick and call, which is slow");
}

void add_diff(CLI::App& app, Command& chosen) {
    Flags<DiffOptions> flags{app, chosen, "diff", "Compare two saves, by actor and field",
                             "diff before.save after.save"};
    flags.text("FIRST", "", &DiffOptions::first, "A save; its game is not needed")->required();
    flags.text("SECOND", "", &DiffOptions::second, "Another")->required();
}

void add_why(CLI::App& app, Command& chosen) {
    Flags<WhyOptions> flags{app, chosen, "why", "Explain something about an actor in a save",
                            "why my-game one-minute.save 3:17 stat speed"};
    flags.game();
    flags.text("SAVE", "", &WhyOptions::save, "A save of that game")->required();
    flags.text("ACTOR", "", &WhyOptions::actor, "An id such as 3:17, or a kind that just one actor has")->required();
    flags.custom("QUESTION", "", "stat, use, move, death, sleep or waiting", read_question)->required();
    flags.text("NAME", "", &WhyOptions::name, "The stat, or the ability or item to use");
    flags.text("--other", "ACTOR", &WhyOptions::other, "Whom it would be used on");
}

void add_inspect(CLI::App& app, Command& chosen) {
    Flags<InspectOptions> flags{app, chosen, "inspect", "Show what a save or a character holds",
                                "inspect one-minute.save"};
    flags.text("SAVE", "", &InspectOptions::save, "A save or a character; its game is not needed")->required();
}

void add_pack(CLI::App& app, Command& chosen) {
    Flags<PackOptions> flags{app, chosen, "pack", "Make one file of a game, for the core library alone",
                             "pack my-game -o my-game.pack"};
    flags.game();
    flags.text("-o,--output", "FILE", &PackOptions::output, "The pack to write")->required();
}

void add_play(CLI::App& app, Command& chosen) {
    using Options = PlayOptions;
    Flags<Options> flags{app, chosen, "play", "Play and inspect a game in the browser", "play my-game"};
    flags.game("A game folder, a pack or a recording");
    flags.whole<std::uint64_t>("--seed", &Options::seed, largest_seed, "The seed of every random draw (default 0)");
    flags.text("--difficulty", "NAME", &Options::difficulty, "Instead of the game's default");
    flags.text("--level", "NAME", &Options::level, "Where the player starts");
    flags.text("--kind", "NAME", &Options::kind, "What to play, instead of the game's player");
    flags.text("--scenario", "NAME", &Options::scenario, "Open a scenario, at its failing tick if it fails")
        ->excludes(flags.text("--load", "FILE", &Options::load, "Open a save or a recording"));
    flags.toggle("--paused", &Options::paused, "Start with time stopped");
    flags.toggle("--drop-unknown", &Options::drop_unknown, drop_unknown_help);
    flags.whole<std::uint16_t>("--port", &Options::port, 65'535, "The port, or 0 for any that is free (default 7351)");
    flags.toggle("--no-open", &Options::no_open, "Print the URL, and start no browser");
}

void add_serve(CLI::App& app, Command& chosen) {
    using Options = ServeOptions;
    Flags<Options> flags{app, chosen, "serve", "Host a world for players, and keep it in a file",
                         "serve my-game --coop"};
    flags.game();
    flags.text("--world", "FILE", &Options::world, "Where the world is kept (default: the game's name with .world)");
    flags.whole<std::uint64_t>("--seed", &Options::seed, largest_seed, "The seed of a new world (default 0)");
    flags.text("--difficulty", "NAME", &Options::difficulty, "Of a new world, instead of the game's default");
    flags.text("--level", "NAME", &Options::level, "A new world has this level alone");
    flags.toggle("--drop-unknown", &Options::drop_unknown, drop_unknown_help);
    flags.toggle("--coop", &Options::coop, "Players own their characters and the creatures near them, and can cheat");
    flags.text("--kind", "NAME", &Options::kind, "Of new characters, instead of the game's player");
    flags.toggle("--spread", &Options::spread, "New characters start in each level that has spawn points, by turns");
    flags.whole<std::uint32_t>("--view", &Options::view, most_runs, "How far a player sees, in the game's units", 1);
    flags.whole<std::uint32_t>("--linger", &Options::linger, 86'400,
                               "Seconds that a character stays after its player goes (default 10)");
    flags.text("--address", "IP", &Options::address,
               "Where to listen (default 127.0.0.1); beyond this machine, only with TLS");
    flags.whole<std::uint16_t>("--port", &Options::port, 65'535, "The port, or 0 for any that is free (default 7350)");
    CLI::Option* certificate =
        flags.text("--certificate", "FILE", &Options::certificate, "For TLS, as PEM with its chain");
    certificate->needs(flags.text("--key", "FILE", &Options::key, "Its private key, as PEM")->needs(certificate));
    flags.repeated("--name", "HOST", "A name by which it is reached",
                   [](Options& into, const std::string& word) { into.names.push_back(word); });
    flags.repeated("--origin", "URL", "A site whose pages may join",
                   [](Options& into, const std::string& word) { into.origins.push_back(word); });
    flags.whole<std::size_t>("--connections", &Options::connections, most_bots, "The most at once (default 1000)", 1);
    flags.whole<unsigned>("--threads", &Options::threads, most_threads,
                          "On which levels step (default: one for each core, up to 8)", 1);
    flags.whole<std::size_t>("--backlog", &Options::backlog, most_runs,
                             "Unsent bytes at which a client is dropped (default 1048576)", 1);
    flags.whole<Tick>("--ticks", &Options::ticks, most_ticks, "Stop after this many ticks");
}

void add_token(CLI::App& app, Command& chosen) {
    Flags<TokenOptions> flags{app, chosen, "token",
                              "Print a new token for a server's world, in place of any of that name",
                              "token my-game.world alice > alice.token"};
    flags.text("WORLD", "", &TokenOptions::world, "The server's file; the server may be running")->required();
    flags.text("NAME", "", &TokenOptions::name, "The player, whose character it opens")->required();
    flags.whole<std::size_t>("--count", &TokenOptions::count, most_bots, "This many, named NAME1, NAME2 and so on", 1);
    flags.toggle("--revoke", &TokenOptions::revoke, "Withdraw the token instead; the character is kept")
        ->excludes(flags.toggle("--viewer", &TokenOptions::viewer, "It lets its bearer watch, and not act"));
}

void add_bot(CLI::App& app, Command& chosen) {
    Flags<BotOptions> flags{app, chosen, "bot", "Join a server as scripted players",
                            "bot ws://127.0.0.1:7350 --tokens bots.tokens --seconds 60"};
    flags.text("URL", "", &BotOptions::url, "As 'serve' prints it")->required();
    flags.text("--tokens", "FILE", &BotOptions::tokens, "One for each bot, a line each (default: MOBWRIGHT_TOKEN)");
    flags.whole<std::size_t>("--count", &BotOptions::count, most_bots, "Only this many of them", 1);
    flags.whole<std::uint32_t>("--seconds", &BotOptions::seconds, most_runs, "Leave after this long", 1);
    flags.whole<std::uint64_t>("--seed", &BotOptions::seed, largest_seed, "The seed of their choices (default 0)");
    flags.text("--authorities", "FILE", &BotOptions::authorities,
               "Certificates to trust, as PEM, instead of the system's");
    CLI::Option* replay = flags.text("--replay", "RECORDING", &BotOptions::replay,
                                     "The first bot does what an actor did there, and the others watch");
    replay->needs(flags.text("--actor", "ACTOR", &BotOptions::actor, "That actor, by its id or kind")->needs(replay));
    flags
        .text("--on", "TAG", &BotOptions::on, "Do it with an actor that has this tag, instead of one of the same kind")
        ->needs(replay);
}

void add_import(CLI::App& app, Command& chosen) {
    const std::string example = "import stendhal path/to/stendhal -o stendhal-game";
    CLI::App& import = *app.add_subcommand("import", "Turn another game's data into a game folder");
    import.footer("Example:\n  mobwright " + example);
    Flags<ImportStendhalOptions> flags{import, chosen, "stendhal", "Import Stendhal's creatures, items and zones",
                                       example};
    flags.text("DIR", "", &ImportStendhalOptions::data, "Holds conf/ and tiled/, or is a Stendhal checkout")
        ->required();
    flags.text("-o,--output", "GAME", &ImportStendhalOptions::output, "The game folder to write")->required();
    flags.toggle("--force", &ImportStendhalOptions::force, "Replace the game folder if it is already there");

    Flags<ImportDoomOptions> doom{import, chosen, "doom", "Import Doom's monsters, with maps and patches",
                                  "import doom freedoom2.wad --deh mod.deh -o doom-game"};
    doom.paths("WAD", "", &ImportDoomOptions::wads, "Later ones override earlier ones")->required();
    doom.repeated_path("--deh", "FILE", &ImportDoomOptions::patches, "A DeHackEd, BEX or MBF21 patch");
    doom.text("-o,--output", "GAME", &ImportDoomOptions::output, "The game folder to write")->required();
    doom.toggle("--force", &ImportDoomOptions::force, "Replace the game folder if it is already there");
}

/// The innermost command that the command line named.
const CLI::App& named_command(const CLI::App& app) {
    const CLI::App* named = &app;
    while (!named->get_subcommands().empty()) named = named->get_subcommands().front();
    return *named;
}

/// Such as "mobwright import stendhal".
std::string full_name(const CLI::App& command) {
    std::string name = command.get_name();
    for (const CLI::App* outer = command.get_parent(); outer != nullptr; outer = outer->get_parent()) {
        name.insert(0, outer->get_name() + " ");
    }
    return name;
}

Error wrong_usage(const CLI::App& command, std::string message) {
    std::string choices;
    for (const CLI::App* choice : command.get_subcommands({})) {
        choices += (choices.empty() ? "" : ", ") + choice->get_name();
    }
    if (!choices.empty()) message += fmt::format("; '{}' takes one of: {}", full_name(command), choices);
    return usage_error(std::move(message), fmt::format("see '{} --help'", full_name(command)));
}

std::string help_for(const CLI::App& command) {
    const CLI::App* outer = command.get_parent();
    return command.help(outer != nullptr ? full_name(*outer) : "");
}

Command printing(std::string text) {
    return [text = std::move(text)](Format /*format*/) -> Result<Reply> { return Reply{.output = text}; };
}

}  // namespace

Result<Command> parse_command(std::span<const char* const> words) {
    CLI::App app{"Mobwright runs a game's creatures: their timers, states, effects, targets and deaths.", "mobwright"};
    app.set_version_flag("--version", "mobwright " MOBWRIGHT_VERSION, "Print the version and exit");
    app.footer("Example:\n  mobwright new my-game\n  mobwright run my-game --bots 2");
    app.require_subcommand(0, 1);
    Command chosen;
    for (const auto add : {add_new, add_check, add_run, add_test, add_soak, add_replay, add_inspect, add_diff, add_why,
                           add_pack, add_play, add_serve, add_token, add_bot, add_import}) {
        add(app, chosen);
    }

    try {
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::CallForHelp&) {
        return printing(help_for(named_command(app)));
    } catch (const CLI::CallForVersion& version) {
        return printing(std::string{version.what()} + "\n");
    } catch (const CLI::ParseError& mistake) {
        return wrong_usage(named_command(app), mistake.what());
    }
    if (!chosen) return wrong_usage(named_command(app), "a command is missing");
    return chosen;
}

Format format_asked_for(std::span<const char* const> words) {
    for (const std::string_view word : words) {
        if (word == "--") break;
        if (word == "--json") return Format::json;
    }
    return Format::text;
}

}  // namespace mobwright::cli
