#include "fuzz/games.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "content/builtins.hpp"
#include "content/held.hpp"
#include "content/keys.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "mobwright/load.hpp"

namespace mobwright::fuzz {
namespace {

namespace fs = std::filesystem;

/// Few actors, close together, so that a play is short and eventful.
constexpr std::string_view smaller_golden = R"toml(
[level.keep]
actors = [
    { kind = "door", at = [7.5, 3.5], name = "gate" },
    { kind = "lever", at = [1.5, 1.5], vars = { opens = "gate" } },
    { kind = "portal", at = [1.5, 4.5], vars = { to = "spot('yard', 2.5, 2.5)" } },
    { kind = "spawner", at = [4.5, 2.5], vars = { delay = "1s" }, tags = ["extra"] },
]

[level.void]
actors = []

[kind.hive]
on.spawn = "for n in range(3): spawn('mote', at: offset(at, n, 1))"
)toml";

using Renamed = std::pair<std::string_view, std::string_view>;
constexpr std::array renamed{Renamed{"snake", "adder"}, Renamed{"chill", "fear"},  Renamed{"fang", "coin"},
                             Renamed{"fame", "glory"},  Renamed{"chase", "hunts"}, Renamed{"vault", "crypt"},
                             Renamed{"hound", "wolf"},  Renamed{"focus", "calm"}};

/// With those renames, it has a change of every sort. What it neither renames nor drops is unknown to it.
constexpr std::string_view changed_golden = R"toml(
[saves]
rename.kind   = { snake = "adder" }
rename.effect = { chill = "fear", focus = "calm" }
rename.item   = { fang = "coin" }
rename.var    = { fame = "glory" }
rename.state  = { chase = "hunts" }
drop.level    = ["vault"]

[kind.hero]
stats = { max_health = 50 }
vars  = { mana = { max = 10 }, luck = "random(1, 6)" }

[kind.lever]
vital = "health"

[kind.witch]
vital = "wits"
vars  = { wits = 9 }

[kind.corpse]
states.idle = "wait 2; remove(self)"

[effect.poison]
stack = { mode = "queue", limit = 2 }

[item.bread]
slot = "body"

[level.keep]
rows = """
##########
#..#.....#
#....#...#
#.#......#
#........#
##########
"""
)toml";

fs::path in_project(std::string_view path) { return fs::path(MOBWRIGHT_SOURCE_DIR) / path; }

std::string read(const fs::path& file) { return std::string(text_of(must(read_file(file), "our files can be read"))); }

std::set<fs::path> listing(const fs::path& folder) {
    if (!fs::is_directory(folder)) return {};
    return {fs::directory_iterator(folder), fs::directory_iterator()};
}

Game game_of(const load::Draft& draft, Texts scenarios) {
    return {draft, must(load::compile(draft), "our games compile"), std::move(scenarios)};
}

void lay_over(load::Draft& draft, std::string name, std::string_view text) {
    content::Node patch = draft.parse(std::move(name), std::string(text)).value();
    content::overlay(draft.source().root, std::move(patch));
}

Game golden_game() {
    load::Draft draft = load::read_source(in_project("tests/golden/game"));
    lay_over(draft, "smaller.toml", smaller_golden);
    return game_of(draft, {});
}

/// A key that becomes the same as another gives way to it.
void rename(content::Node& node, std::string_view old, std::string_view now) {
    for (std::string* text : {&node.key, &node.text}) {
        for (std::size_t at = 0; (at = text->find(old, at)) != std::string::npos;) text->replace(at, old.size(), now);
    }
    node.anchors.clear();
    if (node.find(now) != nullptr) std::erase_if(node.children, [&](const auto& child) { return child.key == old; });
    for (content::Node& child : node.children) rename(child, old, now);
    if (node.type == content::NodeType::table) std::ranges::sort(node.children, {}, &content::Node::key);
}

Game changed_golden_game() {
    load::Draft draft = golden_game().draft;
    for (const auto& [old, now] : renamed) rename(draft.source().root, old, now);
    lay_over(draft, "changed.toml", changed_golden);
    return game_of(draft, {});
}

Game cookbook_game() {
    constexpr std::string_view fence = "```toml\n";
    const std::string page = read(in_project("docs/cookbook.md"));
    Texts blocks;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    load::Draft draft;
    draft.add_text("game.toml", blocks.at(0));
    return game_of(draft, {blocks.begin() + 1, blocks.end()});
}

Game game_in(const fs::path& folder) {
    Texts scenarios;
    for (const fs::path& file : listing(folder / "scenarios")) scenarios.push_back(read(file));
    return game_of(load::read_source(folder), std::move(scenarios));
}

}  // namespace

const std::vector<Game>& games() {
    static const std::vector<Game> all{golden_game(),
                                       cookbook_game(),
                                       game_in(in_project("src/cli/template")),
                                       game_in(in_project("games/duel")),
                                       game_in(in_project("games/marsh")),
                                       changed_golden_game()};
    return all;
}

Texts script_words() {
    Texts words{"if ",    " else ", "else: ",    "for n in ", "let n = ", "goto ",        "wait ",   "return ",
                "cancel", " and ",  " or ",      "not ",      " is ",     " is not ",     " == ",    " != ",
                " <= ",   " += ",   " *= ",      " ^ ",       " / ",      "; ",           ":\n    ", "\n    ",
                "\n",     "''",     "{ n = 1 }", "[]",        "ms",       "min",          "%",       "self",
                "other",  "amount", "cause",     "attacker.", "this",     "source.",      "corpse",  "it",
                "now",    "none",   "nowhere",   "never",     "anywhere", "true",         "false",   ".first",
                ".last",  ".count", ".level",    "0.000001",  "-never",   "9223372036854"};
    for (const content::Signature& signature : content::signatures()) {
        words.push_back(std::string(signature.name) + "(");
        for (const content::Parameter& each : signature.parameters) {
            if (each.need >= content::Need::option) words.push_back(", " + std::string(each.name) + ": ");
        }
    }
    for (const content::Field& field : content::fields()) words.push_back("." + std::string(field.name));
    for (const content::Symbol& symbol : content::game_of(games().front().content).symbols.all())
        words.push_back(symbol.stat || symbol.var || symbol.state ? symbol.text : "'" + symbol.text + "'");
    return words;
}

Texts content_keys() {
    namespace keys = content::keys;
    Texts words;
    const auto add = [&](const auto&... lists) { (words.insert(words.end(), lists.begin(), lists.end()), ...); };
    add(keys::top_names, keys::game_names, keys::sleep_names, keys::var_names, keys::kind_names, keys::body_names,
        keys::senses_names, keys::respawn_names, keys::down_names, keys::effect_names, keys::stack_names,
        keys::ability_names, keys::item_names, keys::pool_names, keys::row_names, keys::difficulty_names,
        keys::level_names, keys::actor_names, keys::saves_names);
    for (const content::HookSpec& hook : content::hook_specs) words.emplace_back(hook.name);
    return words;
}

}  // namespace mobwright::fuzz
