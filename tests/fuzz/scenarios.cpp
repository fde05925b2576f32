// An input is a scenario's file, for one of our games. It may patch the game, so this reads every key of content too.
#include <algorithm>

#include "content/game.hpp"
#include "fuzz/games.hpp"
#include "fuzz/phrases.hpp"
#include "fuzz/promises.hpp"
#include "testkit/scenario/evidence.hpp"
#include "testkit/scenario/judge.hpp"

namespace mobwright::fuzz {
namespace {

using testkit::Timing;
using testkit::Verb;

/// A story may take 100,000 ticks a line, many times over. Only one that is shorter than this is judged in full.
constexpr Tick longest_story = 40;
constexpr std::size_t most_rows = 3;

/// A fuzzer must not open whatever path it has made up.
bool names_a_file(const content::Node& table) {
    const content::Node* levels = table.find("level");
    return levels != nullptr && std::ranges::any_of(levels->children, [](const content::Node& level) {
               return level.find("map") != nullptr;
           });
}

void check_blameless(std::string_view hint, std::string_view message) {
    require(hint.find("a fault in Mobwright") == std::string_view::npos, "no scenario finds a fault of ours", message);
}

void rehearse(testkit::Stage& stage, const testkit::Line& line) {
    const auto pass = [&](std::size_t duration) {
        const Tick end = stage.world().tick() + content::whole_ticks(stage.ask(duration)[0].number());
        while (!stage.trouble && stage.world().tick() < std::min(end, longest_story)) {
            if (line.timing == Timing::within && stage.ask(line.body)[0].flag()) break;
            stage.step();
        }
    };
    if (line.waits) return pass(line.body);
    if (line.verb == Verb::given || line.verb == Verb::when) return stage.act(line);
    if (line.verb == Verb::let) return stage.let(line.body);
    if (line.verb == Verb::reload) return stage.reload(line.via);
    if (line.timing == Timing::within || line.timing == Timing::lasting) pass(line.head);
    while (line.timing == Timing::during && !stage.trouble && stage.world().tick() < longest_story &&
           stage.ask(line.head)[0].flag())
        stage.step();
    stage.ask(line.body);
}

/// Plays every line, with the clock stopped once the story has grown long. Gives whether it stayed short.
bool rehearse(const testkit::Production& production) {
    testkit::Stage stage(production, 1, true);
    for (const testkit::Line& line : production.story) {
        if (!stage.trouble) rehearse(stage, line);
    }
    if (stage.trouble) check_blameless(stage.trouble->hint, stage.trouble->message);
    return stage.world().tick() < longest_story;
}

bool run_scenario(std::string_view input) {
    load::Draft game = games()[take_choice(input, games().size())].draft;
    const std::optional<content::Node> table = game.parse("scenario.toml", std::string(input));
    if (!table) check_findings(game.findings());
    if (!table || names_a_file(*table)) return false;
    const testkit::Scenario scenario = testkit::read_scenario(game, *table);
    check_findings(scenario.mistakes);
    if (!scenario.mistakes.empty()) return false;
    if (scenario.productions.size() > most_rows ||
        !std::ranges::all_of(scenario.productions, [](const auto& each) { return rehearse(each); }))
        return true;
    ScenarioResult result;
    testkit::judge(scenario, {.seed = 1, .seeds = 1}, result);
    check_findings(result.failures);
    for (const Finding& failure : result.failures) check_blameless(failure.hint, to_string(result));
    return true;
}

Texts scenario_seeds() {
    Texts seeds;
    for (std::size_t game = 0; game < games().size(); ++game) {
        for (const std::string& scenario : games()[game].scenarios) seeds.push_back(with_choice(game, scenario));
    }
    return seeds;
}

Texts scenario_words() {
    Texts words{"\ngiven hero: ",
                "\nwhen hero: ",
                "\nthen ",
                "\ncheck ",
                "within 1s: ",
                "for 1s: ",
                "while true: ",
                "\nnever ",
                "\nlet n = ",
                "\nwait 1",
                "\nreload()",
                "via: 'normal'",
                "\nfor n in [1, 2]: ",
                "events(",
                "'fault'",
                ".tick",
                "\neach = [{ n = 1 }]",
                "\nstill = ",
                "\nseeds = ",
                "\"\"\"",
                "'''",
                "\\u00e9",
                "\r\n",
                "\xEF\xBB\xBF",
                "\xE2\x80\x9C",
                "1e99",
                "nan",
                "0x7FFFFFFF",
                "1979-05-27",
                "\n[kind.hero]\n"};
    for (const std::string& key : content_keys()) words.push_back("\n" + key + " = ");
    const Texts script = script_words();
    words.insert(words.end(), script.begin(), script.end());
    return words;
}

std::string change_scenario(std::string_view input, std::uint64_t seed) {
    static const Phrases phrases(games().at(1).scenarios);
    return phrases.change(input, seed);
}

}  // namespace

Fuzzer scenarios() { return {"scenarios", run_scenario, scenario_seeds, scenario_words, change_scenario}; }

}  // namespace mobwright::fuzz
