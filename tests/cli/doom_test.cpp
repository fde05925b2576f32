// `check` on Doom's patches, and `import doom`.
#include <csignal>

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

using ImportDoom = Command;

/// One sector with one wall, and an imp.
std::string tiny_wad() {
    const auto bytes = [](const std::vector<int>& values) {
        std::string text;
        for (const int value : values) text += {static_cast<char>(value & 0xFF), static_cast<char>(value >> 8)};
        return text;
    };
    const std::vector<std::pair<std::string, std::string>> lumps{{"E1M1", ""},
                                                                 {"THINGS", bytes({100, 100, 0, 3001, 7})},
                                                                 {"LINEDEFS", bytes({0, 1, 1, 0, 0, 0, -1})},
                                                                 {"SIDEDEFS", std::string(30, '\0')},
                                                                 {"VERTEXES", bytes({0, 0, 0, 200})},
                                                                 {"SECTORS", bytes({0, 128}) + std::string(22, '\0')}};
    std::string body;
    std::string directory;
    for (const auto& [name, lump] : lumps) {
        directory += bytes({static_cast<int>(12 + body.size()), 0, static_cast<int>(lump.size()), 0}) + name;
        directory.append(8 - name.size(), '\0');
        body += lump;
    }
    return "PWAD" + bytes({6, 0, static_cast<int>(12 + body.size()), 0}) + body + directory;
}

TEST_F(ImportDoom, TakesWadsAndPatchesInAnyOrder) {
    write("a.wad", tiny_wad());
    write("a.deh", "Thing 12\nHit points = 77\n");
    write("b.deh", "Thing 12\nMass = 88\n");
    const Json report = ask({"import", "doom", "--deh", "a.deh", "a.wad", "a.wad", "--deh", "b.deh", "-o", "game"});
    EXPECT_EQ(report["counts"]["maps"], 1);
    EXPECT_EQ(report["counts"]["monsters"], 1);
    EXPECT_THAT(read("game/things/monsters.toml"),
                testing::AllOf(testing::HasSubstr("= 77"), testing::HasSubstr("= 88")));
    EXPECT_EQ(ask({"run", "game", "--level", "E1M1", "--difficulty", "uv", "--ticks", "35"})["faults"], 0);
    expect_refusal({"import", "doom", "a.wad", "-o", "game"}, 1, "--force");
}

TEST_F(ImportDoom, AnInterruptLeavesTheOldGameOrTheWholeNewOne) {
    write("a.wad", tiny_wad());
    ask({"import", "doom", "a.wad", "-o", "game"});
    // The signal may come too late, so it is tried until it has once come in time.
    wait_until([&] {
        write("game/mine.txt", "by hand");
        const pid_t child = start({"import", "doom", "a.wad", "-o", "game", "--force"}, {});
        wait_until([&] { return exists(".mobwright-import-1") || has_ended(child); });
        kill(child, SIGINT);
        const Outcome outcome = finish(child);
        const bool stopped = outcome.err.find("interrupted, and nothing was changed") != std::string::npos;
        EXPECT_EQ(outcome.status, stopped ? 1 : 0) << outcome.err;
        EXPECT_EQ(exists("game/mine.txt"), stopped);
        EXPECT_FALSE(exists(".mobwright-import-1"));
        return stopped || HasFailure();
    });
    ask({"check", "game"});
}

TEST_F(ImportDoom, RefusesACutWad) {
    write("cut.wad", tiny_wad().substr(0, 100));
    expect_refusal({"import", "doom", "cut.wad", "-o", "game"}, 1, "cut.wad: error: the WAD is cut short");
    expect_refusal({"import", "doom", "-o", "game"}, 2, "WAD");
    EXPECT_FALSE(exists("game"));
}

}  // namespace
}  // namespace mobwright::test
