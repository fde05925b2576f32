// The protocol's promises, between real processes.
#include <sys/wait.h>

#include <csignal>
#include <set>

#include "cli/serving.hpp"
#include "mobwright/load.hpp"
#include "server/store.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

/// A hero calls up one bandit from a list, which is knocked down when it is told to be, and then walks off.
constexpr const char* bandits = R"toml(
kind.hero.on.spawn = "if near(50, it is 'bandit').count == 0: spawn(pick('bandits'))"
pool.bandits.one_of = { thug = 1, archer = 1, chief = 1 }
kind.thug.extends   = "bandit"
kind.archer.extends = "bandit"
kind.chief.extends  = "bandit"
kind.statue = { extends = "bandit", before.use = "cancel" }
[kind.bandit]
abstract      = true
vital         = "health"
body          = { radius = 0.4, speed = 3 }
abilities     = ["count"]
on.told.stunt = "knock_down(self, 0.5s)"
on.rise       = "if n == 1: goto march"
states.march  = "walk(offset(self, 0, 9)); wait 1min"
)toml";

class Understudy : public Serving {
protected:
    /// Records the kind, falling or only using an ability.
    void record(const char* kind, bool falls) {
        write_quick_game(bandits);
        World world = must(World::create(must(load_game(path("game")))));
        world.record();
        const ActorId actor = must(world.spawn(kind, {.vars = {{"n", falls ? 1 : 0}}}));
        must(falls ? world.tell(actor, "stunt") : world.use(actor, "count"));
        world.step(falls ? 175 : 5);
        must(write_file(path("stunt.recording"), world.recording()));
        write("tokens", token("actor") + "\n" + token("watcher", {"--viewer"}) + "\n");
    }

    [[nodiscard]] Words bot(const char* actor, const Words& more = {}) const {
        Words words{"bot", url, "--tokens", "tokens", "--replay", "stunt.recording", "--actor", actor};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }
};

TEST_F(Understudy, AFallenCopyIsNotDraggedAndIsStoodUpInTime) {
    record("thug", true);
    serve({"--coop"});
    const auto guest = join(token("guest", {"--viewer"}));
    Peer& peer = guest->peer;
    const pid_t player = start(bot("thug", {"--tag", "bandit"}), {});

    ActorId bandit;
    std::optional<Vector> lay_at;
    std::optional<int> ticks_since_owner_rose;
    int calls_to_stand = 0;
    double farthest_owner = 0;
    View view;
    await({guest.get()}, [&] {
        if (ticks_since_owner_rose) ++*ticks_since_owner_rose;
        for (const Notice& notice : peer.notices()) {
            if (notice.type == NoticeType::appeared) must(peer.body_made(notice.actor, notice.kind));
            if (notice.type == NoticeType::stand_up && ++calls_to_stand == 2) must(peer.body_stood(notice.actor));
        }
        for (const Event& event : peer.world()->events()) {
            if (event.type == EventType::fell) bandit = event.actor;
            if (event.type == EventType::rose) ticks_since_owner_rose = 0;
        }
        must(peer.world()->view({}, view));
        const auto shown = std::ranges::find(view.actors, bandit, &ActorView::id);
        if (shown == view.actors.end()) return false;
        if (!lay_at) lay_at = shown->at;
        EXPECT_EQ(shown->at.y, lay_at->y);
        farthest_owner = std::max(farthest_owner, must(peer.world()->position(bandit)).y.to_double() - lay_at->y);
        return shown->status != Status::down;
    });
    EXPECT_THAT(must(peer.world()->describe(bandit)).kind, testing::AnyOf("thug", "archer", "chief"));
    EXPECT_GT(farthest_owner, 1);
    EXPECT_EQ(calls_to_stand, 2);
    EXPECT_LE(ticks_since_owner_rose.value(), 76);
    int status = -1;
    waitpid(player, &status, 0);
    EXPECT_EQ(status, 0) << read("../err");
    EXPECT_THAT(read("../out"), testing::HasSubstr("received at least 1"));
}

TEST_F(Understudy, FailsLoudlyIfNoActionCouldArrive) {
    record("thug", false);
    write("game/more.toml", std::string(bandits).replace(std::string(bandits).find("pick('bandits')"), 15, "'statue'"));
    serve({"--coop"});
    expect_refusal(bot("chief"), 1, "'chief' never falls, speaks or uses an ability");
    expect_refusal(bot("thug", {"--tag", "bandit"}), 1, "played 1 actions, and a watcher's copy received none");
    expect_refusal(bot("thug"), 1, "the bot owns no 'thug'");
}

/// Each hero brings three gems and a rat that dies and returns again and again.
constexpr const char* busy = R"toml(
item.gem = {}
kind.hero.items    = { gem = 3 }
kind.hero.on.spawn = "spawn('rat')"
kind.hero.on.interact = "give(other, 'gem', 1, from: self)"
game.reach = 50
kind.rat = { vital = "health", respawn = 2, states.idle = "wait 2; damage(self, 99)" }
)toml";

TEST_F(Serving, AHundredKillsLoseNothingAcknowledgedAndDoubleNothing) {
    write_quick_game(busy);
    serve();
    const Content content = must(load_game(path("game")));
    const std::array clients{join(token("a")), join(token("b")), join(token("c"))};
    std::array<std::size_t, 3> counted{};
    std::set<std::pair<ActorId, std::uint32_t>> deaths;
    std::size_t gifts = 0;
    const auto play = [&](bool calling) {
        tick({clients[0].get(), clients[1].get(), clients[2].get()});
        for (std::size_t at = 0; at < 3; ++at) {
            Peer& peer = clients[at]->peer;
            if (calling && peer.unacknowledged() < 20) {
                if (peer.world()->interact(peer.character(), clients[(at + 1) % 3]->peer.character())) {
                    must(peer.world()->use(peer.character(), "count"));
                    ++counted[at];
                }
            }
            for (const Event& event : peer.world()->events()) {
                gifts += event.type == EventType::item_gained ? 1 : 0;
                if (at == 0 && event.type == EventType::died) {
                    EXPECT_TRUE(deaths.emplace(event.actor, event.life).second);
                }
            }
        }
    };
    const auto check_file = [&] {
        const Server stored =
            must(Server::restore(content, must(must(server::Store::open(path("game.world"))).pages())));
        std::int64_t gems = 0;
        for (std::size_t at = 0; at < 3; ++at) {
            const ActorId hero = clients[at]->peer.character();
            const std::size_t unacknowledged = (clients[at]->peer.unacknowledged() + 1) / 2;
            const Number count = std::get<Number>(must(stored.world().get(hero, "n")));
            EXPECT_GE(count, Number(counted[at] - unacknowledged));
            EXPECT_LE(count, Number(counted[at]));
            for (const ItemInfo& item : must(stored.world().describe(hero)).items) gems += item.count;
        }
        EXPECT_EQ(gems, 9);
        EXPECT_GE(stored.world().census().deaths, deaths.size());
    };
    int in_mid_request = 0;
    for (unsigned round = 0; round < 100; ++round) {
        const auto all_served = [&] {
            return std::ranges::all_of(clients, [&](const auto& each) { return each->connections > round; });
        };
        while (!all_served()) play(true);
        for (unsigned more = round % 3; more > 0; --more) play(true);
        for (const auto& client : clients) client->flush();
        loop.run_until(server::Clock::now() + std::chrono::microseconds(200 * round));
        ASSERT_EQ(stop(SIGKILL), -SIGKILL);
        in_mid_request += clients[0]->peer.unacknowledged() > 0 ? 1 : 0;
        check_file();
        serve();
    }
    while (std::ranges::any_of(clients, [](const auto& each) { return each->peer.unacknowledged() > 0; })) play(false);
    stop(SIGKILL);
    check_file();
    EXPECT_GT(in_mid_request, 50);
    EXPECT_GT(deaths.size(), 30U);
    EXPECT_GT(gifts, 100U);
}

}  // namespace
}  // namespace mobwright::test
