// Which patches make a loop that takes no time.
#include <gmock/gmock.h>

#include "import/doom.hpp"

namespace mobwright::import::doom {
namespace {

using std::to_string;
using testing::HasSubstr;

std::string frame(int index, int tics, int next) {
    return "Frame " + to_string(index) + "\nDuration = " + to_string(tics) + "\nNext frame = " + to_string(next) + "\n";
}

std::string action(int index, const std::string& name, const std::string& fields = {}) {
    return "[CODEPTR]\nFrame " + to_string(index) + " = " + name + "\nFrame " + to_string(index) + "\n" + fields;
}

std::string durations(int first, int last, int tics) {
    std::string text;
    for (int i = first; i <= last; ++i) text += "Frame " + to_string(i) + "\nDuration = " + to_string(tics) + "\n";
    return text;
}

/// Every finding, such as "error normal fast 453;".
std::string found(const std::string& patch) {
    std::string text;
    for (const Finding& finding : check(patch, "mod.deh").findings) {
        text += finding.severity == Severity::error ? "error" : "warning";
        for (const std::string& word : finding.difficulties) text += " " + word;
        for (const std::string& word : finding.states) text += " " + word;
        text += ";";
    }
    return text;
}

TEST(DoomLoops, ARingOfInstantStatesIsAnErrorAndAChainIsNot) {
    EXPECT_EQ(found(""), "");
    EXPECT_EQ(found(durations(452, 453, 0)), "");
    EXPECT_EQ(found(frame(453, 0, 453)), "error normal fast 453;");
    EXPECT_EQ(found(durations(444, 451, 0)), "error normal fast 444 445 446 447 448 449 450 451;");
}

TEST(DoomLoops, HalvingMakesARingExceptUnderMbf21) {
    EXPECT_EQ(found(durations(477, 484, 1)), "error fast 477 478 479 480 481 482 483 484;");
    EXPECT_EQ(found(durations(477, 483, 1)), "");
    EXPECT_EQ(found(durations(444, 451, 1)), "");
    EXPECT_EQ(found(durations(477, 484, 1) + "MBF21 Bits = SKILL5FAST\n"), "");
}

TEST(DoomLoops, AFindingNamesTheThingsAndTheLine) {
    const Verdict verdict = check("# Faster\n" + frame(485, 0, 485) + "Sprite number = 3\n", "mod.deh");
    ASSERT_EQ(verdict.findings.size(), 1U);
    EXPECT_EQ(verdict.findings[0].code, "zero_time_loop");
    EXPECT_EQ(verdict.findings[0].line, 4U);
    EXPECT_THAT(verdict.findings[0].message, HasSubstr("Thing 13 (demon) and Thing 14 (spectre)"));
}

TEST(DoomLoops, ActionsRecurseWhateverTheDurations) {
    EXPECT_EQ(found("Thing 12\nClose attack frame = 444\n"), "error normal fast 444;");
    EXPECT_EQ(found("Thing 12\nInitial frame = 444\n"), "error normal fast 444;");
    EXPECT_EQ(found("Thing 12\nFirst moving frame = 442\n"), "error normal fast 442;");
    EXPECT_EQ(found("Thing 12\nFar attack frame = 444\n"), "warning normal fast 444;");
    EXPECT_EQ(found(action(266, "A_VileChase")), "warning normal fast 266;");
    EXPECT_EQ(found("Pointer 1 (Frame 452)\nCodep Frame = 444\n"), "error normal fast 452;");
}

TEST(DoomLoops, AJumpIsCertainOnlyWhenEveryWayLeadsBack) {
    const std::string to_itself = action(453, "RandomJump", "Unknown 1 = 453\n");
    EXPECT_EQ(found(to_itself), "");
    EXPECT_EQ(found(to_itself + "Unknown 2 = 255\n"), "warning normal fast 453;");
    EXPECT_EQ(found(to_itself + "Unknown 2 = 256\n"), "error normal fast 453;");
    EXPECT_EQ(found(to_itself + "Unknown 2 = 9\n" + frame(453, 0, 453)), "error normal fast 453;");
    EXPECT_EQ(found(action(453, "JumpIfHealthBelow", "Args1 = 453\nArgs2 = 9\n")), "warning normal fast 453;");
}

TEST(DoomLoops, OnlyWhatCanBeReachedCounts) {
    EXPECT_EQ(found(frame(2000, 0, 2000)), "");
    EXPECT_EQ(found(frame(2000, 0, 2000) + "Thing 200\nInitial frame = 2000\n"), "");
    EXPECT_EQ(found(frame(2000, 0, 2000) + "Thing 200\nInitial frame = 2000\nBits = MISSILE\n"),
              "error normal fast 2000;");
}

TEST(DoomLoops, WeaponsLoopToo) {
    EXPECT_EQ(found(frame(10, 0, 10)), "error normal fast 10;");
    EXPECT_EQ(found("Weapon 1\nDeselect frame = 11\n"), "error normal fast 11;");
    EXPECT_EQ(found(action(13, "ReFire")), "error normal fast 13;");
    EXPECT_EQ(found(action(17, "GunFlash")), "error normal fast 17;");
    EXPECT_EQ(found(action(14, "WeaponJump", "Args1 = 14\nArgs2 = 9\n")), "warning normal fast 14;");
}

TEST(DoomLoops, AWeaponsLoopMayEndByItself) {
    EXPECT_EQ(found(durations(12, 12, 0)), "");
    EXPECT_EQ(found(durations(11, 11, 0)), "warning normal fast 11;");
    EXPECT_EQ(found(durations(13, 15, 0)), "");
    EXPECT_EQ(found(durations(13, 15, 0) + "Weapon 1\nAmmo type = 5\n"), "error normal fast 13 14 15 16;");
    EXPECT_EQ(found(frame(14, 0, 14)), "error normal fast 14;");
}

}  // namespace
}  // namespace mobwright::import::doom
