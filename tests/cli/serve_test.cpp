// `serve`, `token` and `bot`, and what they refuse.
#include <sqlite3.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "cli/serving.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string upgrade_with(const std::string& token) {
    return "Host: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
           "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
           (token.empty() ? "" : "Authorization: Bearer " + token + "\r\n");
}

/// A binary frame with a mask of zeros.
std::string frame_of(std::span<const std::byte> bytes) {
    return std::string{'\x82', static_cast<char>(0x80 | bytes.size()), 0, 0, 0, 0} +
           std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

double count_of(server::Client& client) {
    return std::get<Number>(must(client.peer.world()->get(client.peer.character(), "n"))).to_double();
}

TEST_F(Serving, StartsWithNoSetUpAndKeepsACharacterThroughALogoutAndARestart) {
    write_quick_game();
    serve({"--linger", "0"});
    EXPECT_THAT(url, StartsWith("ws://127.0.0.1:"));
    EXPECT_THAT(get("/health"), AllOf(StartsWith("HTTP/1.1 200"), HasSubstr(R"({"status":"ok","tick":)")));
    const std::string key = token("Zoë");
    auto client = join(key);
    must(client->peer.world()->use(client->peer.character(), "count"));
    await({client.get()}, [&] { return client->peer.unacknowledged() == 0; });
    EXPECT_EQ(metric("mobwright_requests_total"), 1);
    EXPECT_EQ(metric("mobwright_peers"), 1);
    EXPECT_GT(metric("mobwright_tick_seconds_bucket{le=\"+Inf\"}"), 0);
    client.reset();
    await({}, [&] { return metric("mobwright_actors") == 0; });

    expect_refusal({"serve", "game", "--port", "0"}, 1, "another server holds this world");
    expect_refusal({"serve", "game", "--world", "other.world", "--port", must(server::parse_url(url)).port}, 1,
                   "choose another with --port");
    EXPECT_THAT(read("server.log") + read("game.world") + read("game.world-wal"),
                AllOf(HasSubstr("Zoë"), Not(HasSubstr(key))));
    EXPECT_EQ(stop(SIGTERM), 0);
    EXPECT_FALSE(exists("game.world-wal"));

    write("game/more.toml", "kind.hero.stats.might = 3");
    serve();
    client = join(key);
    EXPECT_EQ(count_of(*client), 1);
    EXPECT_EQ(outcome(client->peer.world()->get(client->peer.character(), "might")), "ok");
}

TEST_F(Serving, RefusesWrongTokensHostsAndOrigins) {
    write_quick_game("level.cellar = {}\nlevel.'upper hall' = {}");
    const std::string key = token("alice");
    serve({"--origin", "https://friend.example", "--hostname", "game.example"});
    EXPECT_THAT(get("/", upgrade_with("")), AllOf(StartsWith("HTTP/1.1 401"), HasSubstr("a token is needed")));
    EXPECT_THAT(to_string(join(std::string(64, 'a'))->step().error()), HasSubstr("401: that token is not known"));
    EXPECT_THAT(get("/", upgrade_with(key) + "Origin: https://foe.example\r\n"), StartsWith("HTTP/1.1 403"));
    EXPECT_THAT(get("/", upgrade_with(key) + "Origin: null\r\n"), StartsWith("HTTP/1.1 403"));
    for (const std::string origin : {"https://Friend.example", "http://localhost"})
        EXPECT_THAT(get("/", upgrade_with(key) + "Origin: " + origin + "\r\n"), StartsWith("HTTP/1.1 101"));
    EXPECT_THAT(get("/metrics", "Host: 127.0.0.1.foe.example\r\n"), StartsWith("HTTP/1.1 421"));
    EXPECT_THAT(get("/health", "Host: game.example:80\r\n"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(get("/../game.world"), StartsWith("HTTP/1.1 404"));

    const std::string onlooker = token("bob", {"--viewer"});
    EXPECT_THAT(get("/?level=attic", upgrade_with(onlooker)), HasSubstr("no level 'attic'"));
    url += "/?level=upper%20hall";
    const auto viewer = join(onlooker);
    EXPECT_EQ(viewer->peer.world()->content().text(viewer->peer.level()), "upper hall");
    EXPECT_FALSE(viewer->peer.character());
    EXPECT_EQ(ask({"token", "game.world", "alice", "--revoke"})["revoked"], Json({"alice"}));
    EXPECT_EQ(outcome(join(key)->step()), "bad_token");
    expect_refusal({"token", "game.world", "alice", "--revoke"}, 1, "'alice' has no token");
    expect_refusal({"token", "gmae.world", "alice", "--revoke"}, 1, "no such world");
    EXPECT_THAT(call({"token", "gmae.world", "alice"}).err, HasSubstr("this file is new"));
    expect_refusal({"serve", "game", "--origin", "friend.example/"}, 2, "is not an origin");
    expect_refusal({"serve", "game", "--hostname", "game.example:80"}, 2, "takes a host alone");
    EXPECT_THAT(read("server.log"), HasSubstr("bob (peer 3) has connected"));
}

TEST_F(Serving, DropsAFloodAndAClientThatStopsReadingWhileAnotherPlaysOn) {
    write_quick_game("kind.crier.states.idle = \"say('" + std::string(4000, 'a') + "'); wait 1\"\n" +
                     "kind.hero.on.spawn = \"for k in range(5): spawn('crier')\"");
    serve({"--max-backlog", "100000"});
    const auto player = join(token("alice"));
    const int deaf = send_raw("GET / HTTP/1.1\r\n" + upgrade_with(token("deaf", {"--viewer"})) + "\r\n");
    char first = 0;
    ASSERT_EQ(::read(deaf, &first, 1), 1);
    const std::string hello = frame_of(Peer().output());
    ASSERT_EQ(send(deaf, hello.data(), hello.size(), MSG_NOSIGNAL), std::ssize(hello));
    await({player.get()}, [&] { return metric("mobwright_dropped_total") == 1; });
    close(deaf);

    const auto flooder = join(token("bob"));
    Result<> stepped;
    await({player.get()}, [&] {
        for (int call = 0; call < 100; ++call) flooder->peer.world()->stop(flooder->peer.character());
        // Its clock runs fifty times too fast, so it does not hold back.
        for (int step = 0; step < 50; ++step) flooder->peer.step();
        flooder->flush();
        return !(stepped = flooder->step());
    });
    EXPECT_EQ(outcome(stepped), "flood");
    must(player->peer.world()->use(player->peer.character(), "count"));
    await({player.get()}, [&] { return count_of(*player) == 1; });
    EXPECT_EQ(player->connections, 1U);
}

TEST_F(Serving, UsesTlsAndNeedsItBeyondTheLoopback) {
    write_quick_game();
    expect_refusal({"serve", "game", "--address", "0.0.0.0"}, 1, "only with TLS");
    expect_refusal({"serve", "game", "--certificate", "game/game.toml", "--key", "game/game.toml"}, 1,
                   "cannot be used as a certificate");
    EXPECT_EQ(outcome(server::parse_url("ws://game.example")), "needs_tls");
    for (const std::string name : {"right", "wrong"}) {
        const std::string command =
            "cd '" + path("").string() +
            "' && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
            " -addext subjectAltName=" +
            (name == "right" ? "IP:127.0.0.1" : "DNS:game.example") + " -keyout " + name + ".key -out " + name +
            ".pem 2>/dev/null";
        ASSERT_EQ(std::system(command.c_str()), 0);
    }
    const std::string key = token("alice");
    serve({"--certificate", "wrong.pem", "--key", "wrong.key"});
    EXPECT_EQ(outcome(join(key, "wrong.pem")->step()), "tls");
    stop(SIGTERM);
    serve({"--certificate", "right.pem", "--key", "right.key"});
    EXPECT_THAT(url, StartsWith("wss://"));
    EXPECT_EQ(outcome(join(key)->step()), "tls");
    const auto client = join(key, "right.pem");
    must(client->peer.world()->use(client->peer.character(), "count"));
    await({client.get()}, [&] { return count_of(*client) == 1; });
}

TEST_F(Serving, LeavesAloneAFileThatIsNotItsOwn) {
    write_quick_game();
    const auto run_sql = [&](const std::string& file, const char* sql) {
        sqlite3* database = nullptr;
        sqlite3_open(path(file).c_str(), &database);
        EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
        sqlite3_close(database);
    };
    write("notes.world", std::string(2000, 'x'));
    run_sql("shop.world", "CREATE TABLE orders (id)");
    EXPECT_EQ(ask({"serve", "game", "--port", "0", "--ticks", "2"})["tick"], 2);
    run_sql("game.world", "PRAGMA user_version = 2");
    for (const auto& [file, why] : {std::pair{"notes.world", "not a Mobwright server's world"},
                                    {"shop.world", "not a Mobwright server's world"},
                                    {"game.world", "has schema 2"}}) {
        const std::string before = read(file);
        expect_refusal({"serve", "game", "--world", file}, 1, why);
        EXPECT_EQ(read(file), before);
    }
    run_sql("game.world",
            "PRAGMA user_version = 1; UPDATE pages SET bytes = substr(bytes, 1, 30) WHERE shelf = 'world'");
    expect_refusal({"serve", "game"}, 1, "game.world: error: this page is cut short");
}

/// That file is never edited, and neither is what this expects of it. One player is away, and one was cut off.
TEST_F(Serving, OpensTheSampleWorldWhole) {
    const std::filesystem::path samples = MOBWRIGHT_SOURCE_DIR "/tests/formats/1";
    std::filesystem::copy(samples / "sample.pack", path("game"));
    std::filesystem::copy(samples / "sample.world", path("game.world"));
    const Json opened = ask({"serve", "game", "--port", "0", "--ticks", "0"});
    EXPECT_EQ(Json({opened["tick"], opened["actors"], opened["deaths"]}), Json({60, 252, 1}));
    serve();
    const auto ann = join("9645f035ff2a1d833bb1dac30a067586ccf35f03acc560d55f42f6b2ca838f3c");
    EXPECT_EQ(must(ann->peer.world()->describe(ann->peer.character())).kind, "hero");
    EXPECT_EQ(ann->peer.world()->actors("hero").size(), 2U);
}

TEST_F(Serving, BotsPlayWithNoVitalOrNoLegs) {
    write_quick_game(R"toml(
[kind.builder]
tags      = ["player"]
body      = { radius = 0.4, speed = 5 }
items     = { brick = 1 }
abilities = ["build"]
[kind.gunner]
tags      = ["player"]
vital     = "health"
abilities = ["shoot"]
[item.brick]
[ability]
build = { range = 1, needs = "other is 'plot'", do = "remove(other)" }
shoot = { range = 9, needs = "other is 'rat'", do = "remove(other)" }
[kind.plot]
[kind.stone]
[kind.rat]
vital = "health"
[level.field]
start  = [1, 1]
actors = [{ kind = "stone", at = [2, 1] }, { kind = "plot", at = [5, 1] }, { kind = "rat", at = [1, 4] }]
)toml");
    for (const auto& [kind, goal] : {std::pair{"builder", "plot"}, {"gunner", "rat"}}) {
        serve({"--kind", kind});
        write("tokens", token(kind));
        const Json wanted{{"kind", goal}};
        const auto is_there = [&] { return !matching(ask({"inspect", "game.world"})["actors"], wanted).empty(); };
        ASSERT_TRUE(is_there());
        const pid_t bot = start({"bot", url, "--tokens", "tokens", "--seconds", "70"}, {});
        EXPECT_NO_THROW(await({}, [&] { return !is_there(); })) << kind;
        kill(bot, SIGTERM);
        EXPECT_EQ(finish(bot).status, 0);
        stop(SIGTERM);
    }
}

TEST_F(Serving, BotsPlayTheMarsh) {
    std::filesystem::copy(marsh, path("game"), std::filesystem::copy_options::recursive);
    expect_refusal({"serve", "game", "--kind", "bott"}, 1, "did you mean 'bot'?");
    serve({"--spread", "--coop", "--kind", "bot"});
    write("bots", "\xEF\xBB\xBF" + call({"token", "game.world", "bot", "--count", "6"}).out + "\r\n");
    const Json played = ask({"bot", url, "--tokens", "bots", "--seconds", "2"});
    EXPECT_EQ(played["bots"], 6);
    EXPECT_GT(played["events"], 0);
    EXPECT_GT(metric("mobwright_commits_total"), 20);
    EXPECT_EQ(metric("mobwright_refusals_total"), 0);

    expect_refusal({"bot", url}, 1, "a bot needs a token");
    expect_refusal({"bot", url, "--tokens", "game/game.toml"}, 1, "token 1 is not 64 hexadecimal digits");
    expect_refusal({"bot", url, "--tokens", "bots", "--bots", "7"}, 1, "needs 7 tokens");
    expect_refusal({"bot", "http://127.0.0.1", "--tokens", "bots"}, 1, "must begin ws://");
    stop(SIGTERM);
    expect_refusal({"bot", url, "--tokens", "bots"}, 1, "cannot reach 127.0.0.1");
}

}  // namespace
}  // namespace mobwright::test
