// `check` on Doom's patches.
#include "cli/command.hpp"

namespace mobwright::test {
namespace {

using CheckPatch = Command;

TEST_F(CheckPatch, FailsOnAFreezeAndPassesAWarning) {
    write("MOD.DEH", "Thing 12\nClose attack frame = 444\n");
    const Json loop = {{"code", "zero_time_loop"},
                       {"file", "MOD.DEH"},
                       {"line", 2},
                       {"states", Words{"444"}},
                       {"difficulties", Words{"normal", "fast"}}};
    EXPECT_EQ(matching(ask({"check", "MOD.DEH"}, 1)["findings"], loop).size(), 1U);
    write("mod.bex", "Thing 12\nFar attack frame = 444\n");
    EXPECT_EQ(call({"check", "mod.bex"}).out, "mod.bex: 0 errors, 1 warning.\n");
    EXPECT_EQ(ask({"check", "missing.wad"}, 1)["findings"][0]["code"], "unreadable");
}

}  // namespace
}  // namespace mobwright::test
