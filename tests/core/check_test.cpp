// The mistakes that compiling a game finds.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/stage.hpp"

namespace mobwright::test {
namespace {

/// The finding must point at the place between « and », which are taken out before compiling.
struct Mistake {
    const char* text;
    const char* code;
    const char* hint;  ///< A part of it.
};

constexpr const char* definitions = R"toml(
effect.poison = { vars = { dose = 1 } }
item.coin     = {}
rule.'twice(x)' = "x * 2"
kind.bell.on.told."ring(times = 1)" = "n += times"
)toml";

std::vector<Finding> findings_in(const std::string& text) {
    const Result<Content> content = compile_over_basics(text);
    return content ? content->warnings() : content.error().findings;
}

std::uint32_t characters(std::string_view text) {
    return static_cast<std::uint32_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

void expect_found(std::string text, const Mistake& mistake, Severity severity) {
    const std::size_t start = text.find("«");
    text.erase(start, std::string_view("«").size());
    const std::size_t end = text.find("»");
    text.erase(end, std::string_view("»").size());
    const std::string before = text.substr(0, start);
    const std::vector<Finding> found = findings_in(text + definitions);
    ASSERT_EQ(found.size(), 1U) << text << "\n" << to_string(Error{found});
    const Finding& finding = found.front();
    const auto summary = [](std::string_view code, std::int64_t line, std::uint32_t column, std::uint32_t width) {
        return std::string(code) + " " + std::to_string(line) + ":" + std::to_string(column) + "+" +
               std::to_string(width);
    };
    EXPECT_EQ(
        summary(finding.code, finding.line, finding.column, finding.width),
        summary(mistake.code, std::ranges::count(before, '\n') + 1,
                characters(before.substr(before.rfind('\n') + 1)) + 1, characters(text.substr(start, end - start))))
        << to_string(finding);
    EXPECT_TRUE(contains(finding.hint, mistake.hint) && finding.file == "game.toml" && finding.severity == severity)
        << to_string(finding);
}

TEST(Check, FindsMistakesInScripts) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"apply(other, «'posion'»)", "unknown_name", "did you mean 'poison'?"},
             {"say('héé'); give(other, «'con'»)", "unknown_name", "'coin'"},
             {"n = 1\\nspawn(«'heroe'»)", "unknown_name", "'hero'"},
             {"tell(other, «'rnig'»)", "unknown_name", "'ring'"},
             {"tell(other, 'ring', { «tmes» = 1 })", "unknown_name", "'times'"},
             {"apply(other, 'poison', { «dos» = 1 })", "unknown_name", "'dose'"},
             {"place(self, spot(«'feld'», 1, 1))", "unknown_name", "'field'"},
             {"if other is «'plyer'»: n = 1", "unknown_name", "'player'"},
             {"n = «helth»", "unknown_name", "'health'"},
             {"n = other.«powr»", "unknown_name", "'power'"},
             {"apply(other, «poison»)", "unknown_name", "single quotes"},
             {"«damge»(other, 1)", "unknown_name", "'damage'"},
             {"n = «twise»(1)", "unknown_name", "'twice'"},
             {"goto «idel»", "unknown_name", "'idle'"},
             {"n = «it».n", "unknown_name", ""},
             {"n = «source».n", "unknown_name", ""},
             {"n = «'coin'»", "wrong_type", ""},
             {"damage(«3», 1)", "wrong_type", ""},
             {"n = «now»", "wrong_type", "time"},
             {"if «n» is 'hero': n = 1", "wrong_type", "=="},
             {"if «at == home»: n = 1", "wrong_type", "distance"},
             {"for each in «self»: n = 1", "wrong_type", ""},
             {"n = [1, «self»].first", "wrong_type", ""},
             {"«damage(other)»", "wrong_arguments", "damage(who, amount"},
             {"«launch(self, 0)»", "wrong_arguments", "speed:"},
             {"walk(other, «witin»: 1)", "wrong_arguments", "within"},
             {"n = «twice(1, 2)»", "wrong_arguments", "twice(x)"},
             {"n = «random(1)»", "wrong_arguments", "random(low, high)"},
             {"give(self, 'coin', from: «other»)", "wrong_arguments", "take()"},
             {"damage(other, 1, «['a', 'b', 'c', 'd']»)", "limit", "remove"},
             {"«power» = 2", "not_assignable", ""},
             {"«amount» = 2", "not_assignable", ""},
             {"«n == 2»", "no_effect", "assign with ="},
             {"n = «1 / 0»", "arithmetic", "change"},
             {"«wait» 1", "not_allowed", "after:"},
             {"«cancel»", "not_allowed", "'before'"},
             {"n = 1«,»5", "syntax", "1.5"},
             {"if moving «=» true: n = 2", "syntax", "=="},
             {"if n > 1«:»", "syntax", "statement"},
             {"say(«'hi)»", "syntax", "'"},
             {"if n > 1: n = 0\\n«elif» n > 0: n = 2\\nelse: n = 3", "syntax", "else if"},
             {"if n > 1: n = 0 «elseif» (n > 0): n = 2", "syntax", "else if"},
             {"«while» not moving:\\n  n += 1", "syntax", "ends in 'wait' repeats"},
             {"«var» x = 1", "syntax", "let"},
             {"for each in near(1): «break»", "unknown_name", "under an 'if'"},
             {"«destroy»(self)", "unknown_name", "'remove'"},
             {"say(«'Wave ' + n» + '!')", "wrong_type", "emit('wave', wave)"},
             {"n = «'power'» + 1", "wrong_type", "written bare"},
             {"n = «n»[0]", "wrong_type", "only a list has"},
         })
        expect_found(std::string("kind.hero.on.hurt = \"") + mistake.text + "\"", mistake, Severity::error);
}

TEST(Check, FindsMistakesInDefinitions) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"«knid».rat = {}", "unknown_key", "'kind'"},
             {"kind.rat.«tgas» = []", "unknown_key", "'tags'"},
             {"kind.rat.on.«hrut» = 'n = 1'", "unknown_key", "hurt"},
             {"kind.rat.on.«tick» = 'n = 1'", "unknown_key", "on.spawn"},
             {"kind.rat.tags = «3»", "wrong_type", ""},
             {"kind.rat.tags = [«'dead'»]", "bad_name", "another word"},
             {"kind.rat.extends = «'bing'»", "unknown_name", "'being'"},
             {"kind.rat.extends = «'rat'»", "inheritance_cycle", "extends"},
             {"kind.rat.vital = «'helth'»", "unknown_name", "'health'"},
             {"kind.rat.replaces = [«'on.die'»]", "unknown_name", "replaces"},
             {"kind.rat.sleeps = «'often'»", "wrong_type", "always"},
             {"kind.rat.items = { «con» = 1 }", "unknown_name", "'coin'"},
             {"kind.rat.vars.«target» = 1", "bad_name", "another name"},
             {"kind.rat.vars.«power» = 1", "duplicate", "rename"},
             {"kind.rat.vars.n = «true»", "wrong_type", ""},
             {"kind.rat.stats.power = '«random»()'", "not_allowed", ""},
             {"kind.rat.stats.power = '«power» + 1'", "formula_cycle", "+="},
             {"kind.rat.states.idle = '«goto idle»'", "zero_time_loop", "wait"},
             {"kind.rat.states.idle = 'if n > 1: «wait» 1'", "not_allowed", "goto"},
             {"kind.rat.states.idle = 'let a = 1; wait 1; n = «a»'", "unknown_name", "var"},
             {"kind.rat.states.idle = '''\nn = 1\n  «n» = 2'''", "syntax", "align"},
             {"effect.hex.modify = '«health» += 1'", "unknown_name", "var"},
             {"effect.hex.modify = '«heal»(self, 1)'", "syntax", "stat +="},
             {"effect.hex.stack.mode = «'paralel'»", "unknown_name", "'parallel'"},
             {"effect.hex.stack.«limit» = 3", "no_effect", "parallel"},
             {"effect.«hex».on.tick = 'n = 1'", "missing_key", "every"},
             {"ability.zap = { cost = { «helth» = 1 }, do = 'n = 1' }", "unknown_name", "'health'"},
             {"ability.zap = { «charges» = 2, do = 'n = 1' }", "missing_key", "cooldown"},
             {"item.«ring».modify = 'power += 1'", "missing_key", "slot"},
             {"pool.hoard.each_of = [{ item = 'coin', chance = «60» }]", "out_of_range", "60%"},
             {"pool.mob.one_of = { hero = «-1» }", "out_of_range", "0 or more"},
             {"rule.loop = '«loop»()'\nkind.rat.on.spawn = 'loop()'", "recursion", "'for'"},
             {"kind.rat.on.«death» = 'n = 1'", "unknown_key", "did you mean 'die'?"},
             {"kind.rat.on.«hit» = 'n = 1'", "unknown_key", "'hurt' or 'dealt'"},
             {"kind.rat.on.«heal» = 'n = 1'", "unknown_key", "'before.heal'"},
             {"effect.hex.«duration» = 1", "unknown_key", "did you mean 'lasts'?"},
             {"effect.hex.modify = 'power «/=» 2'", "syntax", "*= 50%"},
             {"effect.hex.stack = «'refresh'»", "wrong_type", R"({ mode = "refresh" })"},
             {"kind.rat.senses = «5»", "wrong_type", "{ range = 5 }"},
             {"kind.rat.body = «true»", "wrong_type", "its keys are radius"},
             {"kind.rat.vars.waves = «[1, 2]»", "wrong_type", "let a rule give it"},
             {"level.cave.rows = «['..', '..']»", "wrong_type", R"(""")"},
             {"kind.rat.states.idle = 'for i in [1, 2]: «wait» 1'", "not_allowed", "left -= 1"},
             {"game.tick = «'fast'»", "syntax", "100ms"},
             {"game.format = «2»", "newer_format", "newer"},
             {"game.player = «'hreo'»", "unknown_name", "'hero'"},
             {"level.cave.rows = '''\n..\n.«x»'''", "syntax", "wall"},
             {"level.cave = { rows = '..', actors = [{ kind = «'hero'», at = [5, 5] }] }", "out_of_range", "inside"},
         })
        expect_found(mistake.text, mistake, Severity::error);
}

TEST(Check, WarnsOfWhatIsProbablyAMistake) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"kind.rat.states.«lost» = 'wait 1'", "unreachable_state", "goto"},
             {"kind.rat.on.spawn = 'return; «n» = 1'", "unreachable_code", "remove"},
             {"kind.hero.on.hurt = \"if cause is «'fier'»: damage(other, 1, 'fire')\"", "unknown_word", "'fire'"},
             {"kind.rat.states.idle = 'n += 1; wait 1; «if» n < 3: goto idle'", "state_stops", "above the 'wait'"},
             {"kind.rat = { stats.speed = 3, body.speed = «3» }\neffect.slow.modify = 'speed *= 50%'", "no_effect",
              R"(speed = "speed")"},
             {"kind.rat.stats.«armour» = 3\neffect.hex.modify = 'armour -= 1'", "unused", "read it"},
             {"kind.rat = { extends = 'being', stats.«pwoer» = 3 }", "unused", "did you mean 'power'?"},
             {"kind.rat = { extends = 'being', vars.«helth» = 3 }", "unused", "did you mean 'health'?"},
             {"kind.«rat».on.see = 'n = 1'", "no_effect", "senses"},
             {"kind.«rat».on.die = 'n = 1'", "no_effect", "vital"},
         })
        expect_found(mistake.text, mistake, Severity::warning);
}

TEST(Check, IsSilentOnWhatOnlyLooksLikeAMistake) {
    const std::string slow = "effect.slow.modify = 'speed *= 50%'\n";
    const std::string fox = slow + "kind.fox = { stats.speed = 3, body.speed = 'speed' }\n";
    for (const std::string& text : std::initializer_list<std::string>{
             "kind.rat.states.idle = \"wait 1\\nif n < 3: goto idle\\nwait never\"",
             "kind.rat.states.idle = 'wait 1; if n < 3: goto idle else: goto idle'",
             "kind.rat.states.idle = 'wait 1; if n < 3: n = 0'",
             fox + "kind.rat.body.speed = 3",
             fox + "kind.rat = { stats.speed = 3, body.speed = 3, immune = ['slow'] }",
             slow + "kind.rat = { stats.speed = 3, body.speed = 3, states.idle = 'wait 6 / speed' }",
             "kind.rat.stats.armour = 3\neffect.hex.modify = 'armour -= 1'\nrule.for_host = 'armour'",
             "kind.rat = { stats.armour = 3, on.hurt = 'n = attacker.armour' }\neffect.hex.modify = 'armour -= 1'",
             "kind.rat = { stats = { tower = 3, fame = 1 }, on.spawn = 'n = tower' }",
             "rule.'repeat(x)' = 'x'\nkind.rat = { vars.loop = 0, on.spawn = 'loop = 1; if loop > 0: repeat(loop)' }",
             "rule.sizes = '[1, 2]'\nkind.rat.on.spawn = 'for size in sizes(): n += size'",
         })
        EXPECT_EQ(to_string(Error{findings_in(text)}), "") << text;
}

TEST(Check, ReportsEveryMistakeAtOnceInOrderAndEachOnce) {
    std::string found;
    for (const Finding& finding : findings_in(R"toml(
            kind.being.on.hurt = "n = helth; damge(other, 1)"
            kind.rat    = { extends = "being", tgas = [] }
            kind.bat    = { extends = "being", on.die = "if" }
            effect.hex  = { lasts = "true", modify = "powr += 1" }
            rule.unused = "nonsense")toml"))
        found += std::to_string(finding.line) + ":" + finding.code + " ";
    EXPECT_EQ(found,
              "2:unknown_name 2:unknown_name 3:unknown_key 4:syntax 5:wrong_type 5:unknown_name 6:unknown_name ");
}

TEST(Check, PrintsLikeACompiler) {
    EXPECT_EQ(to_string(findings_in("kind.rat.on.spawn = \"spawn('rta')\"").at(0)),
              "game.toml:1:28: error: there is no kind or pool 'rta'\n"
              "    kind.rat.on.spawn = \"spawn('rta')\"\n"
              "                               ^~~~~ did you mean 'rat'?\n");
}

TEST(Check, NeedsOnlyAFormat) {
    EXPECT_EQ(outcome(compile("")), "missing_key");
    EXPECT_EQ(outcome(compile("[game]")), "missing_key");
    EXPECT_EQ(outcome(must(World::create(must(compile("game.format = 1\n[kind.rock]")))).spawn("rock")), "ok");
}

std::string repeated(std::string_view part, int times) {
    std::string all;
    for (; times > 0; --times) all += part;
    return all;
}

TEST(Check, RefusesMonstrousScripts) {
    for (const std::string& script :
         {"n = " + repeated("(", 50'000), "n = " + repeated("-", 50'000) + "1", "n = " + repeated("[", 50'000),
          "n = 1" + repeated(" + n", 40'000), "n = n" + repeated(" ^ n", 40'000),
          "n = self" + repeated(".master", 20'000), "if " + repeated("not ", 40'000), repeated("if true: ", 20'000),
          "n = " + repeated("1 if true else ", 10'000), "n = " + repeated("9", 400), repeated("n = 1;", 50'000),
          repeated("abs(", 40'000)}) {
        EXPECT_NE(outcome(compile_over_basics("kind.hero.on.hurt = '" + script + "'")), "ok") << script.substr(0, 30);
    }
}

TEST(Check, AnswersEveryScriptWithAPieceMissingAndRunsThoseThatPass) {
    const std::string script =
        "let all = near(5, it is 'being' and it != self, by: -it.health)\n"
        "for each in all:\n"
        "  if each.n > 50%: tell(each, 'ring', { times = twice(2) }, after: 1.5s)\n"
        "  else: damage(each, [1, 2].last ^ 2, ['a', 'b'], by: none)\n"
        "n += 1 if at.x < 2 else -1; wait 2; goto idle # done\n";
    int passed = 0;
    for (std::size_t at = 0; at < script.size(); ++at) {
        for (const std::size_t length : {std::size_t{1}, std::size_t{5}, script.size()}) {
            const std::string cut = std::string(script).erase(at, length);
            const Result<Content> content =
                compile_over_basics("kind.hero.states.idle = \"\"\"\n" + cut + "\"\"\"" + definitions);
            if (!content) {
                const Finding& first = content.error().findings.front();
                EXPECT_TRUE(first.line >= 2 && first.line <= 7 && !first.hint.empty()) << cut << to_string(first);
                continue;
            }
            Stage stage(must(World::create(*content)));
            stage.spawn("being");
            stage.spawn("hero");
            stage.step(3);
            (void)stage.faults();
            ++passed;
        }
    }
    EXPECT_GT(passed, 50);
}

}  // namespace
}  // namespace mobwright::test
