// Each command takes every stored file that holds a world, and leaves a server's as it was.
#include <sqlite3.h>

#include <csignal>
#include <map>

#include "cli/serving.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using testing::HasSubstr;

constexpr const char* field = "[level.field]\nactors = [{ kind = 'clock', at = [3, 3] }]\n";
constexpr const char* clock = "[kind.clock]\nstates.idle = 'n += 1; wait 20ms'\n";

class Stored : public Serving {
protected:
    void SetUp() override {
        Serving::SetUp();
        write_quick_game(std::string(field) + clock);
    }

    /// Three files of one world, at tick 5.
    void store_all() const {
        ask({"run", "game", "--ticks", "5", "--save", "a.save", "--record", "a.recording"});
        ask({"serve", "game", "--port", "0", "--ticks", "5"});
    }

    void execute(const std::string& file, const char* sql) const {
        sqlite3* database = nullptr;
        sqlite3_open(path(file).c_str(), &database);
        EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
        sqlite3_close(database);
    }

    /// SQLite's shared index aside, in which a reader must leave its mark.
    [[nodiscard]] std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> all;
        for (const auto& entry : std::filesystem::directory_iterator(path(""))) {
            const std::string name = entry.path().filename();
            if (entry.is_regular_file()) all[name] = name.ends_with("-shm") ? "" : read(name);
        }
        return all;
    }

    void look_in_every_way(const std::string& file) const {
        EXPECT_THAT(matching(ask({"inspect", file})["actors"], {{"kind", "clock"}}), testing::SizeIs(1));
        EXPECT_EQ(ask({"why", "game", file, "clock", "waiting"})["kind"], "clock");
        EXPECT_EQ(ask({"check", "game", "--against", file})["against"][0]["loads"], true);
        EXPECT_GT(ask({"run", "game", "--load", file, "--ticks", "0"})["tick"], 0);
    }
};

TEST_F(Stored, ARecordingAndAServersFileAnswerAsTheSaveDoes) {
    store_all();
    const auto answers = [&](const std::string& file) {
        return Json{ask({"inspect", file}), ask({"why", "game", file, "clock", "waiting"}),
                    ask({"diff", "a.save", file}), ask({"run", "game", "--load", file, "--ticks", "3"})["hash"],
                    ask({"check", "game", "--against", file})["against"][0]["loads"]};
    };
    const Json expected = answers("a.save");
    EXPECT_EQ(expected[0]["tick"], 5);
    std::filesystem::copy(path("game.world"), path("50% é?#.db"));
    for (const char* file : {"a.recording", "game.world", "50% é?#.db"}) EXPECT_EQ(answers(file), expected) << file;
}

TEST_F(Stored, ReadingChangesNoFileAfterAStopOrACrash) {
    for (const int signal : {SIGTERM, SIGKILL}) {
        serve();
        const auto ann = join(token("ann"));
        const ActorId hero = ann->peer.character();
        stop(signal);
        ASSERT_EQ(exists("game.world-wal"), signal == SIGKILL);
        const auto before = files();
        look_in_every_way("game.world");
        EXPECT_EQ(ask({"inspect", "game.world"})["players"][0]["character"], to_string(hero));
        EXPECT_TRUE(ask({"diff", "game.world", "game.world"})["same"]);
        EXPECT_TRUE(files() == before) << signal;
    }
}

TEST_F(Stored, AServersFileIsReadWhileItIsServed) {
    serve();
    const auto ann = join(token("ann"));
    look_in_every_way("game.world");
    must(ann->peer.world()->use(ann->peer.character(), "count"));
    await({ann.get()}, [&] { return ann->peer.unacknowledged() == 0; });
    EXPECT_EQ(matching(ask({"inspect", "game.world"})["actors"], {{"kind", "hero"}}).at(0)["vars"]["n"], 1);
    EXPECT_EQ(stop(SIGTERM), 0);
}

TEST_F(Stored, CheckSeesTheCharacterOfAPlayerWhoIsAway) {
    write_quick_game(std::string(field) + clock + "[item.coin]\n[kind.miser]\nextends = 'hero'\nitems = { coin = 1 }");
    serve({"--kind", "miser", "--linger", "0"});
    join(token("ann")).reset();
    await({}, [&] { return call({"inspect", "game.world"}).out.find("player 'ann': away") != std::string::npos; });
    stop(SIGTERM);
    write_quick_game(std::string(field) + clock + "[kind.miser]\nextends = 'hero'");
    const Outcome refused = call({"check", "game", "--against", "game.world"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("game.world: error: for the player 'ann'"), HasSubstr("'coin'")));
    ask({"check", "game", "--against", "game.world", "--drop-unknown"});
}

TEST_F(Stored, CheckTellsWhatWouldChange) {
    store_all();
    write_quick_game("[level.field]");
    for (const char* file : {"a.recording", "game.world"}) {
        EXPECT_EQ(ask({"check", "game", "--against", file}, 1)["against"][0]["loads"], false);
        EXPECT_THAT(call({"check", "game", "--against", file, "--drop-unknown"}).out, HasSubstr("would load, with"));
    }
}

TEST_F(Stored, ThePageOpensAServersFile) {
    store_all();
    launch({"play", "game", "--load", "game.world", "--port", "0", "--no-open"});
    EXPECT_EQ(stop(SIGTERM), 0);
}

TEST_F(Stored, NoSaveReplacesAFileThatHeldMore) {
    store_all();
    const auto before = files();
    for (const char* file : {"a.recording", "game.world"})
        expect_refusal({"run", "game", "--load", file, "--save", file}, 2, "which is no save");
    EXPECT_TRUE(files() == before);
}

TEST_F(Stored, WhatHoldsNoWorldIsRefusedWithItsReason) {
    store_all();
    ask({"token", "new.world", "ann"});
    expect_refusal({"inspect", "new.world"}, 1, "new.world: error: no world has been served");
    EXPECT_EQ(ask({"check", "game", "--against", "new.world"})["against"][0]["loads"], true);
    execute("other.db", "CREATE TABLE pages (x)");
    expect_refusal({"inspect", "other.db"}, 1, "other.db: error: this is not a Mobwright server's world");
    write("cut.world", read("game.world").substr(0, 5000));
    expect_refusal({"inspect", "cut.world"}, 1, "cut.world: error: this world is damaged");
    execute("game.world", "DELETE FROM pages WHERE shelf = 'game'");
    expect_refusal({"inspect", "game.world"}, 1, "game.world: error: this world has lost its game");
    execute("game.world", "PRAGMA user_version = 99");
    expect_refusal({"inspect", "game.world"}, 1, "newer Mobwright");
    ask({"run", "game", "--ticks", "0", "--export", "clock=a.character"});
    expect_refusal({"why", "game", "a.character", "clock", "waiting"}, 1, "--import FILE");
}

}  // namespace
}  // namespace mobwright::test
