// What `play` does for its page, without the sockets: acts, time, files, reloads and scenarios.
#include "play/studio.hpp"

#include <chrono>
#include <thread>

#include "cli/page.hpp"
#include "mobwright/load.hpp"
#include "play/timeline.hpp"
#include "support/stage.hpp"

namespace mobwright::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr const char* arena = R"toml(
game = { format = 1, name = "Arena", tick = "100ms", player = "hero", vars = { health = 10 } }
difficulty.normal = {}
difficulty.hard.modify.rat = "bite *= 3"
item.tooth = {}
effect.poison = { lasts = "9s", every = "1s", on.tick = "damage(self, 1)" }
ability.hit  = { range = 1, cooldown = 5, do = "damage(other, 4)" }
ability.luck = { cooldown = "random(1, 9)", do = "say('lucky')" }
[kind.corpse]
[kind.hero]
tags      = ["player"]
vital     = "health"
body      = { radius = 0.4, speed = 5 }
abilities = ["hit", "luck"]
[kind.rat]
vital  = "health"
body   = { radius = 0.4 }
stats  = { bite = 1 }
items  = { tooth = 2 }
corpse = "corpse"
states.idle = """
facing = random(0, 359)
wait 4
say('squeak'); wait 4
"""
)toml";

constexpr const char* png = "\x89PNG\r\n\x1A\n";

std::string base64(const std::string& bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t at) { return unsigned{static_cast<unsigned char>(bytes[at])}; };
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
    }
    return text;
}

class Studio : public Command {
protected:
    void SetUp() override {
        Command::SetUp();
        write("game/game.toml", arena);
    }

    void open(play::StudioOptions options = {}) {
        if (options.game.empty()) options.game = path("game");
        options.paused = true;
        studio.emplace(must(play::Studio::open(options)));
        page = {};
        const auto id = studio->join({[this](const play::Bytes& bytes) { page.receive(bytes); }});
        page.write = [this, id](const std::string& text) { must(studio->receive(id, std::as_bytes(std::span(text)))); };
        tell("hello");
    }

    /// Gives the code of its failure, or "none".
    std::string tell(const std::string& verb, Json request = Json::object()) {
        request["do"] = verb;
        page.send(request);
        page.send({{"do", "next"}});
        return page.failure();
    }

    void await(const std::function<bool()>& holds) {
        for (const auto start = std::chrono::steady_clock::now(); !holds(); std::this_thread::sleep_for(1ms)) {
            if (std::chrono::steady_clock::now() > start + 60s) throw std::runtime_error("it never came to hold");
            studio->advance(0);
            page.send({{"do", "next"}});
        }
    }

    Tick tick() { return page["frame"]["tick"]; }

    void step(Tick ticks) {
        const Tick end = tick() + ticks;
        tell("step", {{"ticks", ticks}});
        await([&] { return tick() == end; });
    }

    Json spawn_rat() {
        EXPECT_EQ(tell("spawn", {{"kind", "rat"}, {"at", {6, 0}}}), "none");
        return page.of_kind("rat").at(0)["id"];
    }

    std::string save() {
        tell("save");
        return page.slice("saved", page["saved"]["bytes"]);
    }

    Json rewrite(const std::string& file, const std::string& text) {
        page["reloaded"] = nullptr;
        write(file, text);
        await([&] { return !page["reloaded"].is_null(); });
        return page["reloaded"];
    }

    std::size_t count(const Json& pattern) const { return matching(page.events, pattern).size(); }

    std::optional<play::Studio> studio;
    Page page;
};

TEST_F(Studio, AnOrderWalksUpFightsAndLoots) {
    open();
    tell("attack", {{"other", spawn_rat()}});
    step(40);
    EXPECT_EQ(count({{"type", "damaged"}, {"kind", "rat"}, {"otherKind", "hero"}}), 3);
    EXPECT_EQ(count({{"type", "refused"}}), 0);
    EXPECT_FALSE(page["frame"]["player"].contains("order"));
    tell("move", {{"heading", 180}});
    step(10);
    ASSERT_LT(page["frame"]["player"]["at"][0], 1);
    tell("loot", {{"other", page.of_kind("corpse").at(0)["id"]}});
    step(20);
    EXPECT_EQ(page["frame"]["player"]["items"],
              Json::parse(R"([{"name":"tooth","count":2,"worn":false,"wearable":false}])"));
    EXPECT_EQ(tell("use", {{"what", "hti"}}), "unknown_name");
    EXPECT_EQ(tell("walk", {{"to", "north"}}), "malformed");
}

TEST_F(Studio, SendsAFrameOnlyWhenTheLastWasTakenAndOnlyOfTheRegion) {
    open();
    spawn_rat();
    tell("run");
    const std::size_t frames = page.frames;
    for (int left = 20; left > 0; --left) studio->advance(0.1);
    EXPECT_EQ(page.frames, frames + 1);
    tell("look", {{"region", {4, -1, 8, 1}}, {"regionOf", page["frame"]["level"]}});
    EXPECT_EQ(tick(), 20);
    EXPECT_THAT(page.actors(), SizeIs(1));
    tell("speed", {{"speed", 4}});
    studio->advance(0.1);
    tell("pause");
    EXPECT_EQ(tick(), 24);
}

TEST_F(Studio, LookingChangesNothing) {
    open();
    const Json rat = spawn_rat();
    tell("apply", {{"actor", rat}, {"effect", "poison"}});
    step(2);
    const std::string before = save();
    tell("look", {{"inspect", rat}, {"overlays", {"paths", "sight", "noise"}}});
    tell("why", {{"actor", page["frame"]["player"]["id"]}, {"question", "use"}, {"name", "luck"}});
    EXPECT_EQ(page["answer"]["answer"], "it could");
    EXPECT_EQ(page["frame"]["details"]["script"],
              Json({{"file", "game.toml"}, {"line", 24}, {"text", "say('squeak'); wait 4"}}));
    EXPECT_EQ(page["frame"]["details"]["effects"][0]["ticksLeft"], 88);
    EXPECT_THAT(page["frame"]["details"]["why"].dump(), HasSubstr("the effect 'poison' ticks in 8 ticks"));
    EXPECT_THAT(page["frame"]["panes"][0]["sight"], SizeIs(1));
    EXPECT_TRUE(save() == before);
}

TEST_F(Studio, TheFutureIsKeptAfterASeekUntilSomethingIsChanged) {
    open();
    const Json rat = spawn_rat();
    tell("attack", {{"other", rat}});
    step(1500);
    const std::string end = save();
    ASSERT_THAT(page.of_kind("rat"), IsEmpty());
    tell("seek", {{"tick", 3}});
    EXPECT_THAT(page.of_kind("rat"), SizeIs(1));
    tell("stop");
    EXPECT_EQ(tell("spawn", {{"kind", "dragon"}}), "unknown_name");
    step(1497);
    EXPECT_TRUE(save() == end);

    tell("seek", {{"tick", 3}});
    tell("walk", {{"to", {-5, 0}}});
    EXPECT_EQ(page["frame"]["time"]["last"], 3);
    step(100);
    EXPECT_EQ(page.of_kind("rat").at(0)["vital"], 10);
}

TEST_F(Studio, ASeekBringsTheHistoryUpToItsTickAndAChangeDropsTheRest) {
    open();
    tell("attack", {{"other", spawn_rat()}});
    step(100);
    const auto history_at = [&](Tick at) {
        tell("seek", {{"tick", at}});
        return page["frame"].at("history");
    };
    const Json whole = history_at(100);
    ASSERT_THAT(whole["deaths"], SizeIs(1));
    EXPECT_EQ(whole["events"].back()["kind"], "corpse");
    const Json early = history_at(3);
    EXPECT_EQ(early["deaths"], whole["deaths"]);
    EXPECT_THAT(early["events"].dump(), Not(HasSubstr("died")));

    // What is played again is not entered twice.
    step(97);
    EXPECT_EQ(history_at(100), whole);
    tell("seek", {{"tick", 3}});
    tell("walk", {{"to", {-5, 0}}});
    step(97);
    EXPECT_THAT(history_at(100)["deaths"], IsEmpty());
}

TEST_F(Studio, ATimelineForgetsItsOldestPartAndStaysExact) {
    constexpr std::size_t bytes = 30'000;
    play::Timeline timeline(must(World::create(must(load_game(path("game"))))),
                            {.bytes = bytes, .contents = 2, .replay_seconds = 1e9, .replay_ticks = 50});
    const Content content = timeline.world().content();
    const auto spawn = [&](const char* kind) {
        return must(timeline.perform({.act = world::Act::spawn, .name = content.name(kind), .spot = {LevelId{0}}}));
    };
    const ActorId hero = spawn("hero");
    spawn("rat");
    std::vector<std::uint64_t> hashes;
    for (; hashes.size() < 1000; timeline.step()) {
        static_cast<void>(timeline.perform({.act = world::Act::move, .actor = hero, .amount = hashes.size()}));
        hashes.push_back(timeline.world().hash());
        ASSERT_LE(timeline.bytes(), bytes);
    }
    ASSERT_GT(timeline.first(), 500);
    ASSERT_LT(timeline.first(), 940);
    for (const Tick tick : {Tick{999}, timeline.first(), Tick{950}, Tick{951}, Tick{949}}) {
        must(timeline.seek(tick));
        EXPECT_EQ(timeline.world().hash(), hashes[static_cast<std::size_t>(tick)]) << tick;
    }
    must(timeline.seek(0));
    EXPECT_EQ(timeline.world().tick(), timeline.first());

    const Tick first = timeline.first();
    for (const Tick kept_from : {first, first + 1}) {
        timeline.step();
        must(timeline.reload(must(load_game(path("game"))), {}));
        EXPECT_EQ(timeline.first(), kept_from);
    }
}

TEST_F(Studio, SavesLoadsAndRestartsOnAnotherDifficulty) {
    open({.difficulty = "normal"});
    spawn_rat();
    step(7);
    const std::string saved = save();
    tell("restart", {{"difficulty", "hard"}});
    EXPECT_EQ(page["frame"]["difficulty"], "hard");
    EXPECT_THAT(page.actors(), SizeIs(1));
    EXPECT_EQ(tell("restart", {{"difficulty", "easy"}}), "unknown_name");
    EXPECT_EQ(tell("open", {{"name", "cut.save"}, {"base64", base64(saved.substr(0, 40))}}), "damaged");
    EXPECT_EQ(page["frame"]["difficulty"], "hard");
    EXPECT_EQ(tell("open", {{"name", "one.save"}, {"base64", base64(saved)}}), "none");
    EXPECT_EQ(page["frame"]["player"]["kind"], "hero");
    EXPECT_TRUE(save() == saved);
}

TEST_F(Studio, ReloadsASavedFileAndGoesOnAfterAMistake) {
    open();
    const Json rat = spawn_rat();
    step(5);
    const Json mistake = rewrite("game/more.toml", "\n[kind.rat.on]\nhurt = \"apply(self, 'posion')\"\n");
    EXPECT_EQ(mistake["ok"], false);
    EXPECT_THAT(mistake["findings"][0]["file"].get<std::string>(), testing::EndsWith("more.toml"));
    EXPECT_EQ(mistake["findings"][0]["line"], 3);
    step(5);
    EXPECT_EQ(rewrite("game/more.toml", "kind.rat.on.hurt = \"say('ouch')\"")["ok"], true);
    tell("attack", {{"other", rat}});
    step(40);
    const std::size_t cries = count({{"text", "ouch"}});
    EXPECT_GT(cries, 0);

    // The past has the content of its time, and a future that starts from it has the files'.
    const std::string end = save();
    tell("seek", {{"tick", 1}});
    step(49);
    EXPECT_TRUE(save() == end);
    tell("seek", {{"tick", 1}});
    tell("attack", {{"other", rat}});
    step(40);
    EXPECT_EQ(count({{"text", "ouch"}}), 3 * cries);
}

TEST_F(Studio, OpensARecordingAtItsEnd) {
    ask({"run", marsh, "--bots", "2", "--ticks", "1200", "--record", "a.recording", "--save", "end.save"});
    ask({"replay", "a.recording", "--until", "333", "--save", "middle.save"});
    open({.game = path("a.recording")});
    EXPECT_EQ(page["source"]["what"], "recording");
    EXPECT_THAT(page["frame"].at("history")["deaths"], Not(IsEmpty()));
    EXPECT_TRUE(save() == read("end.save"));
    tell("seek", {{"tick", 333}});
    EXPECT_TRUE(save() == read("middle.save"));
    const std::string cut = read("a.recording").substr(0, 500);
    EXPECT_EQ(tell("open", {{"name", "cut"}, {"base64", base64(cut)}}), "damaged");
}

TEST_F(Studio, OpensAFailedScenarioAtItsFailingTickAndAgainWhenItIsMended) {
    const auto scenario = [](const std::string& time) {
        return "title = 'Poison'\ncast = ['rat']\nstory = '''\nwhen rat: apply(self, 'poison')\nthen within " + time +
               ": rat.health == 7\n'''";
    };
    write("game/scenarios/slow.toml", scenario("25"));
    open({.scenario = "slow"});
    EXPECT_EQ(tick(), 25);
    EXPECT_EQ(page["source"]["findings"][0]["line"], 5);
    EXPECT_EQ(page.of_kind("rat").at(0)["vital"], 8);
    EXPECT_EQ(tell("scenario", {{"name", "../game"}}), "no_scenario");
    rewrite("game/scenarios/slow.toml", scenario("35"));
    EXPECT_THAT(page["source"]["findings"], IsEmpty());
    EXPECT_EQ(page["frame"]["time"]["last"], 30);
}

TEST_F(Studio, ShowsEachEndOfAScenarioWithPeers) {
    write("game/scenarios/lag.toml", R"(
title = "Lag"
cast = ["hero"]
peers = { ann = ["hero"], bob = [] }
link = { delay = "300ms" }
story = '''
when hero: walk(offset(at, 20, 0))
then within 5s: hero.at.x > 15
'''
)");
    open({.scenario = "lag"});
    step(15);
    ASSERT_THAT(page["frame"]["panes"], SizeIs(3));
    EXPECT_EQ(page["frame"]["owners"], Json({"ann"}));
    const Json owned = page.actors(1).at(0);
    const Json copy = page.actors(2).at(0);
    EXPECT_EQ(owned["copy"], false);
    EXPECT_EQ(copy["copy"], true);
    EXPECT_GT(copy["x"], 0);
    EXPECT_LT(copy["x"], owned["x"]);
    tell("seek", {{"tick", 2}});
    tell("seek", {{"tick", 15}});
    EXPECT_EQ(page.actors(2).at(0), copy);
    EXPECT_EQ(tell("remove", {{"actor", copy["id"]}}), "fixed");
    EXPECT_EQ(tell("save"), "fixed");
}

TEST_F(Studio, SendsAMapsOwnImagesAndNoOtherFile) {
    write("outside.png", std::string(png) + "PRIVATE");
    write("game-2/near.png", std::string(png) + "PRIVATE");
    write("game/maps/notes.png", "PRIVATE notes");
    write("game/art/own.png", std::string(png) + "ours");
    fs::create_symlink(path("outside.png"), path("game/maps/link.png"));
    fs::create_directory_symlink(path(""), path("game/maps/up"));
    Json map{{"type", "map"}, {"width", 7}, {"height", 1}, {"tilewidth", 8}, {"tileheight", 8}};
    for (const std::string& image : Words{"../art/own.png", "../../outside.png", path("outside.png"), "link.png",
                                          "up/outside.png", "../../game-2/near.png", "notes.png"}) {
        map["tilesets"].push_back({{"firstgid", map["tilesets"].size() + 1}, {"image", image}, {"spacing", 2}});
    }
    for (const bool visible : {true, false})
        map["layers"].push_back(
            {{"type", "tilelayer"}, {"visible", visible}, {"opacity", 0.5}, {"data", {1, 2, 3, 4, 5, 6, 7}}});
    write("game/maps/yard.tmj", map.dump());
    write("game/more.toml", "level.yard.map = 'maps/yard.tmj'");
    open();
    const Json& art = page["level"]["art"];
    EXPECT_EQ(page["image"]["key"], "art/own.png");
    EXPECT_EQ(page.slice("image", page["image"]["bytes"]), read("game/art/own.png"));
    EXPECT_THAT(matching(art["tilesets"], {{"image", ""}, {"spacing", 2}}), SizeIs(6));
    ASSERT_THAT(art["layers"], SizeIs(1));
    EXPECT_EQ(art["layers"][0]["opacity"], 0.5);
    EXPECT_THAT(page.all, Not(HasSubstr("PRIVATE")));
}

TEST_F(Studio, DrawsLdtksTilesInPiles) {
    write("game/tiles.png", png);
    write("game/world.ldtk", R"({"defaultGridSize": 8,
        "defs": {"tilesets": [{"uid": 5, "relPath": "tiles.png", "tileGridSize": 8}]},
        "levels": [{"identifier": "Cave", "pxWid": 16, "pxHei": 8, "layerInstances": [
            {"__identifier": "Rock", "__type": "Tiles", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 5,
             "gridTiles": [{"px": [8, 0], "t": 2, "f": 0}, {"px": [8, 0], "t": 4, "f": 1}]}]}]})");
    write("game/more.toml", "level.cave.map = 'world.ldtk#Cave'");
    open();
    const Json& layers = page["level"]["art"]["layers"];
    ASSERT_THAT(layers, SizeIs(2));
    EXPECT_EQ(page.slice("level", layers[0]["gids"]), std::string("\0\0\0\0\x03\0\0\0", 8));
    EXPECT_EQ(page.slice("level", layers[1]["gids"]), std::string("\0\0\0\0\x05\0\0\x80", 8));
}

}  // namespace
}  // namespace mobwright::test
