// Reading patches and WADs.
#include <gmock/gmock.h>

#include "import/doom.hpp"
#include "import/doom/patch.hpp"

namespace mobwright::import::doom {
namespace {

using testing::HasSubstr;

Tables patched(std::string_view text) {
    Tables tables = stock_tables();
    const Patch patch{.text = text};
    for (const Finding& finding : apply_patches({&patch, 1}, tables)) ADD_FAILURE() << to_string(finding);
    return tables;
}

std::string printed(std::string_view bytes, const std::string& file = "a.deh") {
    return to_string(Error{check(bytes, file).findings});
}

std::string four_bytes(std::size_t value) { return {static_cast<char>(value), 0, 0, 0}; }

std::string wad_of(const std::vector<std::string>& patches) {
    std::string body;
    std::string directory;
    for (const std::string& patch : patches) {
        directory += four_bytes(12 + body.size()) + four_bytes(patch.size()) + "DEHACKED";
        body += patch;
    }
    return "PWAD" + four_bytes(patches.size()) + four_bytes(12 + body.size()) + body + directory;
}

TEST(DoomPatch, SetsTheFieldsOfEachTable) {
    const Tables tables = patched(
        "Thing 12 (a = b)\nID # = 7\nHit points = 0x10\nBits = SOLID | friend+4\nMBF21 Bits = RIP\n"
        "Frame 1500\nArgs8 = -2 # why not\nWeapon 2\nDeselect frame = 1500\nMisc 0\nMax Health = 9\n"
        "[CODEPTR]\nFRAME 444 = NULL\n[STRINGS]\nGOTCLIP = one \\\n  Thing 0\n[PARS]\npar 1 30\n");
    const Thing& imp = tables.things.at(12);
    EXPECT_EQ(imp.editor_number, 7);
    EXPECT_EQ(imp.health, 16);
    EXPECT_EQ(imp.radius, 20 * 65536);
    EXPECT_EQ(imp.flags, 0x40000006);
    EXPECT_EQ(imp.mbf21_flags, 0x20000);
    EXPECT_EQ(tables.states.at(1500).args[7], -2);
    EXPECT_EQ(tables.states.at(444).action, "");
    EXPECT_EQ(tables.weapons[2].up.state, 1500);
    EXPECT_EQ(tables.settings.at(1).value, "one Thing 0");
}

TEST(DoomPatch, CopiesTheActionThatAFrameHadAtFirst) {
    const Tables tables = patched("[CODEPTR]\nFrame 444 = Fall\nPointer 9 (Frame 453)\nCodep Frame = 444\n");
    EXPECT_EQ(tables.states.at(453).action, "Chase");
}

TEST(DoomPatch, MeansTheSameHoweverItWasSaved) {
    const std::string clean = printed("Text 2 3\nabc\nd\nFrame 453\nDuration = 0\nNext frame = 453\n");
    EXPECT_THAT(clean, HasSubstr("a.deh:6: error: Thing 12 (imp)"));
    EXPECT_EQ(printed("Text 2 3\r\nabc\r\nd\r\nFrame 453\r\nDuration = 0\r\nNext frame = 453\r\n\x1A"), clean);
    EXPECT_EQ(printed("Text 2 3\nabc\nd\nFrame 453\nDuration\xA0= 0\nNext\xC2\xA0"
                      "frame = 453\n"),
              clean);
    EXPECT_EQ(printed("TEXT 2 3\r\xE9\xE9z\rz\r FRAME\t453 (\xFF)\rduration=0\r\tnext   FRAME\t=453"), clean);
    EXPECT_EQ(printed("\xEF\xBB\xBFText 2 3\n\xC3\xA9\xC3\xA9\nzz\nFrame 453\nDuration = 0\nNext frame = 453"), clean);
}

TEST(DoomPatch, WarnsOfWhatItDoesNotUnderstand) {
    for (const char* text : {"Thing 1\nColour = 2", "Thing 1\nBits = SHINY", "Thing 1\nMass = \xE9", "\nHello",
                             "\n[MORE]\na = 1", "[CODEPTR]\nFrame 3 = Dance", "Misc 0\nLuck = 1", "\nINCLUDE b.deh"}) {
        EXPECT_THAT(printed(text), testing::StartsWith("a.deh:2: warning: ")) << text;
    }
}

TEST(DoomPatch, RefusesAnIndexOutOfRange) {
    for (const char* text :
         {"\nThing 0\nMass = 1", "\nFrame -1", "\nFrame 99999999999", "\nWeapon 9\nAmmo type = 1",
          "Frame 5\nNext frame = 50000", "Thing 2\nDeath frame = -4", "Pointer 1 (Frame 2)\nCodep Frame = 5000"}) {
        EXPECT_THAT(printed(text), testing::ContainsRegex("^a.deh:2: error: .*out of range")) << text;
    }
    EXPECT_THAT(printed("Text 5 5\nabc"), HasSubstr("error: the lengths"));
}

TEST(DoomWad, AppliesItsPatchesInOrder) {
    const std::string wad = wad_of({"Frame 453\nDuration = 0\n", "Frame 453\nNext frame = 453\n"});
    EXPECT_THAT(printed(wad, "a.wad"), HasSubstr("a.wad:2: error: lump 1 (DEHACKED): Thing 12"));
}

TEST(DoomWad, NamesItsDamage) {
    std::string wad = wad_of({"Frame 1\n"});
    for (std::size_t size = 0; size < wad.size(); ++size) {
        EXPECT_THAT(printed(wad.substr(0, size), "a.wad"), HasSubstr("cut short")) << size;
    }
    wad[wad.size() - 9] = '\xFF';
    EXPECT_THAT(printed(wad, "a.wad"), HasSubstr("lump 0 (DEHACKED) lies outside the file"));
}

}  // namespace
}  // namespace mobwright::import::doom
