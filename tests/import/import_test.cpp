// The folder that an import makes, and what it refuses.
#include <gmock/gmock.h>

#include <algorithm>

#include "content/level_tally.hpp"
#include "mobwright/mobwright.hpp"
#include "sample.hpp"

namespace mobwright::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using testing::Pair;

constexpr const char* creatures = "conf/creatures/all.xml";
constexpr const char* items = "conf/items/all.xml";
constexpr const char* zones = "conf/zones/all.xml";

std::map<fs::path, std::string> contents_of(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files[entry.path().lexically_relative(folder)] = slurp(entry.path());
    }
    return files;
}

std::ptrdiff_t entries_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST(Import, ItReportsWhatArrivedAndWhatDidNot) {
    const Sample sample;
    const auto report = sample.run();
    ASSERT_TRUE(report) << to_string(report.error());
    for (const Finding& warning : report->warnings) ADD_FAILURE() << to_string(warning);
    EXPECT_THAT(report->counts, testing::IsSupersetOf({Pair("creatures", 23U), Pair("items", 30U), Pair("zones", 8U),
                                                       Pair("spawn points", 2U), Pair("portals", 5U)}));
    EXPECT_THAT(report->left_out, Contains(HasSubstr("seasonal and test elements (2)")));
    EXPECT_THAT(report->left_out, Contains(HasSubstr("zone configurators (1)")));
    const std::string page = slurp(sample.game() / "LEFT-OUT.md");
    for (const char* name : {"Baker", "dice", "HousePortal", "creature/corpse"}) EXPECT_THAT(page, HasSubstr(name));
    EXPECT_THAT(slurp(sample.game() / "README.md"), HasSubstr("General Public License"));

    const auto content = load_game(sample.game());
    ASSERT_TRUE(content);
    const LevelInfo& den = *std::ranges::find(content->info().levels, "den", &LevelInfo::name);
    const content::LevelTally tally = content::tally_of(*content, den);
    EXPECT_EQ(std::tuple(den.width, den.height, tally.blocked, tally.spawns), std::tuple(29U, 7U, 6U, 2U));
}

TEST(Import, AnUnknownElementIsListedAndWarnedOf) {
    Sample sample;
    sample.replace(creatures, "<ai>", "<wings span=\"2\"/><ai>");
    const auto report = sample.run();
    ASSERT_TRUE(report);
    EXPECT_THAT(to_string(report->warnings.at(0)), HasSubstr("all.xml:9:4: warning: creature/wings"));
    EXPECT_THAT(slurp(sample.game() / "LEFT-OUT.md"), HasSubstr("creature/wings"));
}

TEST(Import, ACheckoutAndFilesSavedInOtherWaysGiveTheSameGame) {
    const Sample clean;
    ASSERT_TRUE(clean.run());
    Sample other;
    other.replace(creatures, "\xE9", "\xC3\xA9");
    other.replace(creatures, "<hp value=\"20\"/>", "<hp value=' 20.0 ' /><!-- weak -->");
    other.files[items].insert(0, "\xEF\xBB\xBF");
    other.replace(zones, "Level 0/west", "Level 0\\west");
    std::map<std::string, std::string> moved;
    for (auto [name, text] : other.files) {
        for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; at += 2) text.insert(at, 1, '\r');
        moved[name.starts_with("conf") ? "data/" + name : name] = text;
    }
    other.files = moved;
    const auto report = other.run();
    ASSERT_TRUE(report) << to_string(report.error());
    EXPECT_TRUE(contents_of(other.game()) == contents_of(clean.game()));
}

TEST(Import, NamesThatDifferByASpaceOrCouldEscapeTheFolderAreKept) {
    Sample sample;
    sample.replace(creatures, "name=\"ox\"", "name=\"rat \"");
    sample.replace(zones, "name=\"arena\"", "name=\"../../../Den\"");
    const auto report = sample.run();
    ASSERT_TRUE(report) << to_string(report.error());
    EXPECT_EQ(entries_in(sample.root), 2);
    const auto content = load_game(sample.game());
    ASSERT_TRUE(content);
    const auto world = World::create(*content, {.level = "den"});
    ASSERT_TRUE(world);
    EXPECT_EQ(world->actors("rat").size(), 1U);
    EXPECT_EQ(world->actors("rat ").size(), 1U);
}

TEST(Import, DataWithNoCreaturesOrItemsStillMakesAGame) {
    Sample sample;
    sample.files[creatures] = "<creatures/>";
    sample.files[items] = "<items/>";
    sample.files[zones] = R"(<zones><zone name="room" file="room.tmx"/></zones>)";
    const auto report = sample.run();
    EXPECT_TRUE(report) << to_string(report.error());
}

struct Mistake {
    const char* file;
    std::string_view old;
    std::string_view with;
    const char* code;
    const char* says;
};

TEST(Import, EachMistakeIsRefusedAtItsLineWithARemedy) {
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {creatures, "hp value=\"20\"", "hp value=\"2O\"", "bad_number", "'2O' is not a number"},
             {creatures, "hp value=\"20\"", "hp value=\"0\"", "bad_number", "from 1 to"},
             {creatures, "hp value=\"20\"", "hp value=\"20.5\"", "bad_number", "whole"},
             {creatures, "hp value=\"20\"", "hp", "missing_key", "value"},
             {creatures, "hp value=\"20\"", R"(hp value="20" value="9")", "syntax", "twice"},
             {creatures, "\"0.5\"", "\"0,5\"", "bad_number", "point for decimals"},
             {creatures, "[2,6]", "[6,2]", "bad_number", "backwards"},
             {creatures, "\"60.0\"", "\"160\"", "bad_number", "0 to 100"},
             {creatures, "\"money\"", "\"mony\"", "unknown_name", "did you mean 'money'?"},
             {creatures, "100,poison", "100,ham", "wrong_type", "not a poison"},
             {creatures, "5,50", "5", "syntax", "hp,turns"},
             {creatures, "type=\"fire\"", "type=\"fir\"", "unknown_name", "'fire'"},
             {creatures, "name=\"ox\"", "name=\"rat\"", "duplicate", "all.xml:3"},
             {creatures, "name=\"ox\"", "name=\"corpse\"", "duplicate", "rename"},
             {creatures, "</ai>", "</ia>", "syntax", "well-formed"},
             {items, "0_east 2 3", "0_east 2 5", "bad_number", "0 to 4"},
             {zones, "zone=\"vault\"", "zone=\"fault\"", "unknown_name", "'vault'"},
             {zones, "ref=\"landing\"", "ref=\"landin\"", "unknown_name", "'landing'"},
             {zones, "portal x=\"0\"", "portal x=\"5\"", "bad_number", "0 to 4"},
             {zones, "den.tmx", "lair.tmx", "no_file", "lair.tmx"},
             {"conf/items.xml", "all.xml", "none.xml", "no_file", "none.xml"},
         }) {
        Sample sample;
        const std::string before = sample.files[mistake.file].substr(0, sample.files[mistake.file].find(mistake.old));
        sample.replace(mistake.file, mistake.old, mistake.with);
        const auto report = sample.run();
        ASSERT_FALSE(report) << mistake.with;
        const Finding& finding = report.error().findings.front();
        SCOPED_TRACE(to_string(report.error()));
        EXPECT_EQ(report.error().findings.size(), 1U);
        EXPECT_EQ(finding.code, mistake.code);
        EXPECT_THAT(finding.file, testing::EndsWith(mistake.file));
        EXPECT_EQ(finding.line, std::ranges::count(before, '\n') + 1);
        EXPECT_THAT(finding.message + finding.hint, HasSubstr(mistake.says));
        EXPECT_FALSE(finding.hint.empty());
        EXPECT_EQ(entries_in(sample.root), 1);
    }
}

TEST(Import, AllMistakesAreReportedAtOnce) {
    Sample sample;
    sample.replace(creatures, "\"money\"", "\"mony\"");
    sample.replace(items, "atk value=\"8\"", "atk value=\"x\"");
    sample.replace("tiled/den.tmx", ">11,", ">15,");
    sample.replace("tiled/cave.tmx", "name=\"protection\"", "name=\"safe\"");
    const auto report = sample.run();
    ASSERT_FALSE(report);
    EXPECT_EQ(report.error().findings.size(), 4U);
    EXPECT_THAT(to_string(report.error()), HasSubstr("beast.png:4"));
}

TEST(Import, ACutOrMissingFileIsNamed) {
    for (const char* file : {creatures, "conf/zones.xml", "tiled/den.tmx"}) {
        for (const int thirds : {-1, 0, 1, 2}) {
            Sample sample;
            std::string& text = sample.files[file];
            text.resize(text.size() * static_cast<std::size_t>(std::max(thirds, 0)) / 3);
            if (thirds < 0) sample.files.erase(file);
            const auto report = sample.run();
            ASSERT_FALSE(report);
            EXPECT_THAT(to_string(report.error()), HasSubstr(file));
            EXPECT_EQ(entries_in(sample.root), 1);
        }
    }
    const Sample sample;
    const auto elsewhere = import::stendhal(sample.root, sample.game(), {});
    ASSERT_FALSE(elsewhere);
    EXPECT_EQ(elsewhere.error().code(), "no_file");
}

TEST(Import, AGameThatWouldNotLoadLeavesNoFolderAtAll) {
    Sample sample;
    sample.replace(creatures, "name=\"ox\"", "name=\"summoned rat\"");
    sample.write();
    const auto report = import::stendhal(sample.data(), sample.root / "new" / "game", {});
    ASSERT_FALSE(report);
    EXPECT_EQ(report.error().code(), "unplayable");
    EXPECT_EQ(entries_in(sample.root), 1);
}

TEST(Import, AGameIsReplacedOnlyWhenAskedAndOnlyByAGoodOne) {
    Sample sample;
    fs::create_directory(sample.game());
    ASSERT_TRUE(sample.run());
    put(sample.game() / "mine.toml", "not even TOML");
    const auto unasked = sample.run();
    ASSERT_FALSE(unasked);
    EXPECT_THAT(to_string(unasked.error()), HasSubstr("--force"));
    sample.replace(creatures, "\"money\"", "\"mony\"");
    EXPECT_FALSE(sample.run({.replace = true}));
    EXPECT_TRUE(fs::exists(sample.game() / "mine.toml"));
    sample.replace(creatures, "\"mony\"", "\"money\"");
    EXPECT_TRUE(sample.run({.replace = true}));
    EXPECT_FALSE(fs::exists(sample.game() / "mine.toml"));
    EXPECT_EQ(entries_in(sample.root), 2);
}

TEST(Import, NothingButAGameIsEverReplaced) {
    const Sample sample;
    sample.write();
    put(sample.root / "papers" / "older" / "game.toml", "[game]\n");
    put(sample.root / "file", "text");
    put(sample.root / "game.toml", "[game]\n");
    fs::create_directory_symlink(sample.root, sample.root / "link");
    const auto before = contents_of(sample.root);
    for (const char* place : {"papers", "file", ".", "link", "data", "data/conf/"}) {
        const auto report = import::stendhal(sample.data(), sample.root / place, {.replace = true});
        ASSERT_FALSE(report) << place;
        EXPECT_EQ(report.error().code(), "exists");
    }
    EXPECT_TRUE(contents_of(sample.root) == before);
}

}  // namespace
}  // namespace mobwright::test
