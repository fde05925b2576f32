// The page's way in to `play` and to `serve`, and what each refuses.
#include <csignal>

#include "cli/page.hpp"
#include "cli/serving.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

constexpr const char* upgrade =
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Tab : Page {
    ~Tab() { socket->abort(); }

    std::shared_ptr<server::Socket> socket;
    bool closed = false;
};

class Pages : public Serving {
protected:
    void play() {
        launch({"play", "game", "--port", "0", "--no-open"});
        EXPECT_THAT(url, StartsWith("http://127.0.0.1:"));
        url = "ws" + url.substr(4, url.size() - 5);
    }

    /// It has had a frame, or has been closed.
    std::unique_ptr<Tab> open(const std::string& token = {}) {
        auto tab = std::make_unique<Tab>();
        tab->socket = must(loop.dial(must(server::parse_url(url + "/page")), {}));
        tab->write = [own = tab.get()](const std::string& text) {
            const auto bytes = std::as_bytes(std::span(text));
            own->socket->send({bytes.begin(), bytes.end()});
        };
        tab->socket->on_bytes = [own = tab.get()](std::span<const std::byte> bytes) {
            const std::size_t frames = own->frames;
            own->receive(bytes);
            if (own->frames > frames) own->send({{"do", "next"}});
        };
        tab->socket->on_lost = [own = tab.get()](const Error& /*why*/) { own->closed = true; };
        tab->send({{"do", "hello"}, {"token", token}});
        await({}, [&] { return tab->frames > 0 || tab->closed; });
        return tab;
    }

    std::string refusal_of(Tab& tab, const Json& request) {
        tab.send(request);
        await({}, [&] { return !tab["failed"].is_null(); });
        return tab.failure();
    }

    Json inspect(Tab& tab, const Json& actor) {
        tab.send({{"do", "look"}, {"inspect", actor}});
        await({}, [&] { return tab["frame"]["details"]["id"] == actor; });
        return tab["frame"]["details"];
    }
};

TEST_F(Pages, PlayServesItsOwnFilesToItsOwnPageAndStopsCleanly) {
    write_quick_game();
    play();
    EXPECT_THAT(get("/protocol.js?v=1"),
                AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("text/javascript"), HasSubstr("default-src 'self'")));
    for (const std::string target :
         {"/game.toml", "/game/game.toml", "/../game/game.toml", "/%2e%2e/game/game.toml", "//protocol.js", "/page"})
        EXPECT_THAT(get(target), StartsWith("HTTP/1.1 404")) << target;
    const std::string opening = std::string(upgrade) + "Host: localhost:1\r\nOrigin: ";
    EXPECT_THAT(get("/page", opening + "http://localhost:1\r\n"), StartsWith("HTTP/1.1 101"));
    for (const std::string origin : {"http://localhost:2", "https://foe.example", "null"})
        EXPECT_THAT(get("/page", opening + origin + "\r\n"), StartsWith("HTTP/1.1 403")) << origin;
    EXPECT_THAT(get("/page", std::string(upgrade) + "Host: foe.example\r\nOrigin: http://foe.example\r\n"),
                StartsWith("HTTP/1.1 421"));
    expect_refusal({"play", "game", "--no-open", "--port", must(server::parse_url(url)).port}, 1,
                   "choose another with --port");
    expect_refusal({"play", "game", "--no-open", "--start", "attic"}, 1, "no level 'attic'");

    const auto garbled = open();
    const auto tab = open();
    garbled->write("{\"do\": \n");
    await({}, [&] { return garbled->closed && (*tab)["frame"]["tick"] > 5; });
    EXPECT_EQ(garbled->failure(), "malformed");
    EXPECT_EQ(stop(SIGINT), 0);
}

TEST_F(Pages, AServerLetsInPlayersAndViewersAndNoDesigner) {
    write_quick_game(R"toml(
kind.hero.vars.secret = { start = 0, shown = false }
kind.hero.on.spawn = "secret = 4242; tell(self, 'later', after: 1000s)"
kind.hero.on.told.later = "n += 1"
)toml");
    const std::string key = token("<b>ann</b>");
    serve();
    EXPECT_THAT(get("/protocol.js"), StartsWith("HTTP/1.1 200"));
    EXPECT_THAT(get("/page", std::string(upgrade) + "Host: localhost\r\nOrigin: https://foe.example\r\n"),
                StartsWith("HTTP/1.1 403"));
    for (const std::string& wrong : {std::string(), std::string(64, 'a')}) {
        const auto stranger = open(wrong);
        EXPECT_EQ(stranger->failure(), "bad_token");
        EXPECT_THAT(stranger->all, Not(HasSubstr("hero")));
    }

    const auto ann = open(key);
    const auto bob = open(token("bob"));
    const auto viewer = open(token("cy", {"--viewer"}));
    const Json hero = (*ann)["frame"]["player"]["id"];
    ann->send({{"do", "say"}, {"text", "hello"}});
    await({}, [&] { return !matching(bob->events, {{"text", "hello"}, {"actor", hero}}).empty(); });
    EXPECT_THAT((*bob)["frame"]["names"], testing::Contains(Json({hero, "<b>ann</b>"})));
    EXPECT_THAT(inspect(*ann, hero)["vars"].dump(), HasSubstr("4242"));
    EXPECT_THAT(inspect(*bob, hero)["timers"], IsEmpty());
    EXPECT_THAT(inspect(*viewer, hero)["why"], IsEmpty());
    EXPECT_THAT(bob->all + viewer->all, Not(HasSubstr("\"4242\"")));

    EXPECT_EQ(refusal_of(*viewer, {{"do", "say"}, {"text", "boo"}}), "not_owner");
    for (const char* verb : {"pause", "seek", "spawn", "apply", "remove", "possess", "save", "open", "restart", "why"})
        EXPECT_EQ(refusal_of(*bob, {{"do", verb}, {"actor", hero}}), "not_allowed") << verb;
    EXPECT_FALSE((*bob)["frame"].contains("time"));
    EXPECT_THAT(bob->of_kind("hero"), SizeIs(2));

    const auto again = open(key);
    await({}, [&] { return ann->closed; });
    EXPECT_EQ(ann->failure(), "replaced");
    bob->write(std::string(40'000, ' '));
    await({}, [&] { return bob->closed && metric("mobwright_peers") == 2; });
    EXPECT_EQ(bob->failure(), "limit");
    EXPECT_EQ(stop(SIGINT), 0);
    EXPECT_THAT(read("server.log"), AllOf(HasSubstr("bob (peer 2) has gone"), Not(HasSubstr(key))));
}

TEST_F(Pages, InCoopAPageOwnsItsCharacterAndIsToldWhoOwnsTheOthers) {
    write_quick_game();
    serve({"--coop"});
    const auto ann = open(token("ann"));
    const auto bob = open(token("bob"));
    const Json hero = (*ann)["frame"]["player"]["id"];
    ann->send({{"do", "walk"}, {"to", {-3, 0}}});
    await({}, [&] { return !matching(bob->actors(), {{"id", hero}, {"x", -3}, {"copy", true}}).empty(); });
    EXPECT_THAT(matching(ann->actors(), {{"id", hero}, {"copy", false}}), SizeIs(1));
    const std::size_t owner = matching(bob->actors(), {{"id", hero}})[0]["owner"];
    EXPECT_EQ((*bob)["frame"]["owners"].at(owner - 1), "ann");
}

}  // namespace
}  // namespace mobwright::test
