// However a game's files were saved or typed, they give the same game, or a message that names the cause.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <map>

#include "load/scratch.hpp"
#include "mobwright/mobwright.hpp"
#include "mobwright/testing.hpp"

namespace mobwright::load {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* marsh = MOBWRIGHT_SOURCE_DIR "/games/marsh";

using Saving = std::function<std::string(std::string)>;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string crlf(std::string text) { return replaced(std::move(text), "\n", "\r\n"); }
std::string byte_order_mark(const std::string& text) { return "\xEF\xBB\xBF" + text; }
std::string trailing_spaces(std::string text) { return replaced(std::move(text), "\n", " \t \n"); }
std::string no_last_newline(const std::string& text) { return text.substr(0, text.find_last_not_of('\n') + 1); }

std::string tabs(std::string text) { return replaced(replaced(std::move(text), "\n    ", "\n\t"), "\t    ", "\t\t"); }

/// The fingerprint, and the hash after a bot has played for a while.
std::pair<std::uint64_t, std::uint64_t> identity_of(const fs::path& game) {
    const Result<Content> content = load_game(game);
    if (!content) throw std::runtime_error(to_string(content.error()));
    World world = *World::create(*content, {.seed = 3});
    EXPECT_TRUE(world.spawn(content->info().bot, {.level = "marsh"}));
    world.step(600);
    EXPECT_GT(world.census().deaths, 0U);
    return {content->fingerprint(), world.hash()};
}

class Ordinary : public testing::Test {
protected:
    /// The marsh, with each text file saved anew.
    fs::path copy_marsh(const Saving& save) {
        const std::string name = "Jeu d'été " + std::to_string(++copies_);
        fs::copy(marsh, folder.path() / name, fs::copy_options::recursive);
        int changed = 0;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path() / name)) {
            if (entry.path().extension() != ".toml" && entry.path().extension() != ".tmj") continue;
            const std::string clean = folder.read(entry.path());
            changed += save(clean) != clean ? 1 : 0;
            folder.write(entry.path(), save(clean));
        }
        EXPECT_GT(changed, 3);
        return folder.path() / name;
    }

    [[nodiscard]] std::vector<std::string> mistakes_in(const std::string& tables) const {
        folder.write("game.toml", "[game]\nformat = 1\nstats = { power = 1 }\n[effect.poison]\n");
        folder.write("more.toml", tables);
        return told(load_game(folder.path()));
    }

    Scratch folder;

private:
    int copies_ = 0;
};

TEST_F(Ordinary, HoweverItWasSavedItHasTheSameHashAndFingerprint) {
    const auto clean = identity_of(marsh);
    const std::map<std::string, Saving> savings{
        {"CRLF", crlf}, {"a byte order mark", byte_order_mark}, {"trailing spaces", trailing_spaces},
        {"tabs", tabs}, {"no last newline", no_last_newline},
    };
    for (const auto& [name, save] : savings) EXPECT_EQ(identity_of(copy_marsh(save)), clean) << name;

    const fs::path all = copy_marsh(
        [](const std::string& text) { return byte_order_mark(crlf(trailing_spaces(tabs(no_last_newline(text))))); });
    EXPECT_EQ(identity_of(all), clean);
    const auto results = test_game(all, {.filter = "poison"});
    ASSERT_THAT(told(results), IsEmpty());
    for (const ScenarioResult& result : *results) EXPECT_THAT(told(result.failures), IsEmpty());
}

TEST_F(Ordinary, TheOrderAndNamesOfFilesMakeNoDifference) {
    const fs::path game = copy_marsh(crlf);
    fs::create_directory(game / "Z über");
    const std::map<std::string, std::string> reversed{{"places", "1"}, {"party", "2"},       {"monsters", "3 怪物"},
                                                      {"lair", "4"},   {"game", "Z über/5"}, {"bot", "Z über/6"}};
    for (const auto& [from, to] : reversed) fs::rename(game / (from + ".toml"), game / (to + ".toml"));
    EXPECT_EQ(identity_of(game), identity_of(marsh));
}

TEST_F(Ordinary, ARealChangeHasAnotherFingerprint) {
    const fs::path game = copy_marsh(crlf);
    folder.write(game / "more.toml", "[kind.newt]");
    EXPECT_NE(identity_of(game).first, identity_of(marsh).first);
}

TEST_F(Ordinary, NamesAndChatWorkInAnyScript) {
    folder.write("地図/пещера.tmx", R"(<map width="3" height="1" tilewidth="8" tileheight="8">
        <objectgroup><object id="1" x="12" y="4" type="Змея"/></objectgroup></map>)");
    ASSERT_THAT(mistakes_in(R"toml(
[effect."毒"]
[kind."بطل 🛡"]
[kind."Змея"]
senses  = { range = 5 }
vars    = { "счёт" = 0 }
on.chat."привет, こんにちは, مرحبا, ΓΕΙΑ" = "счёт += 1; apply(other, '毒'); say('नमस्ते')"
[level."Σπηλιά"]
map = "地図/пещера.tmx"
)toml"),
                IsEmpty());
    const Content content = *read_pack(load_game(folder.path())->pack());
    World world = *World::create(content);
    const ActorId hero = *world.spawn("بطل 🛡", {.at = Point{2, 0}});
    for (const char* words : {"ПРИВЕТ, змея!", "あ、こんにちは。", "مرحبا", "γεια σου", "hello"})
        ASSERT_TRUE(world.say(hero, words));
    EXPECT_EQ(std::ranges::count(world.events(), std::string_view{"नमस्ते"}, &Event::text), 4);

    const World loaded = *World::load(content, world.save());
    EXPECT_EQ(std::get<Number>(*loaded.get(loaded.actors("Змея").at(0), "счёт")), 4);
    EXPECT_EQ(loaded.describe(hero)->effects.at(0).name, "毒");
    EXPECT_EQ(loaded.describe(hero)->level, "Σπηλιά");
}

TEST_F(Ordinary, Utf16IsNamed) {
    std::string wide;
    for (const char letter : std::string{"[kind.rat]\n"}) wide += {letter, '\0'};
    for (const std::string& text : {"\xFF\xFE" + wide, wide, "\xFE\xFF" + std::string(1, '\0') + wide})
        EXPECT_THAT(mistakes_in(text), ElementsAre(AllOf(HasSubstr("more.toml"), HasSubstr("saved as UTF-16"))));
}

TEST_F(Ordinary, CurlyQuotesAreNamed) {
    for (const char* line : {"tags = [“small”]", "extends = \"pile”", "on.spawn = \"apply(self, ‘poison’)\""})
        EXPECT_THAT(mistakes_in(std::string{"[kind.rat]\n"} + line), Contains(HasSubstr("curly quote"))) << line;
}

TEST_F(Ordinary, ADecimalCommaIsNamed) {
    for (const char* line :
         {"stats.power = 1,5", "stats = { power = 1,5 }", "stats.power = '1,5'", "stats.power = '2 * 1,5'",
          "respawn = '1,5s'", "states.idle = 'wait 1,5s'", "states.idle = 'if chance(0,5): wait 1s'"})
        EXPECT_THAT(mistakes_in(std::string{"[kind.rat]\n"} + line), Contains(HasSubstr("decimal"))) << line;
}

TEST_F(Ordinary, ANameInTheWrongCaseIsNamed) {
    folder.write("maps/pit.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8"/>)");
    for (const char* tables :
         {"[Kind.rat]", "kind.rat.Tags = []", "kind.rat.extends = 'Pile'", "kind.rat.effects = ['POISON']",
          "kind.rat.on.Spawn = 'say(power)'", "kind.rat.on.spawn = 'say(Power)'", "kind.rat.on.spawn = 'Say(power)'",
          "kind.rat.states.idle = 'Wait 1s'", "kind.rat.on.spawn = \"apply(self, 'Poison')\"",
          "kind.\"Змея\" = {}\nkind.rat.extends = 'змея'"})
        EXPECT_THAT(mistakes_in(tables), Contains(HasSubstr("Names keep their case"))) << tables;
    // Some disks find the file all the same.
    EXPECT_THAT(mistakes_in("level.pit.map = 'Maps/Pit.tmx'"),
                testing::Each(HasSubstr("did you mean 'maps/pit.tmx'? Names keep their case")));
}

}  // namespace
}  // namespace mobwright::load
