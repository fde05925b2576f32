// A program written against release 1 of the C++ API. usage: program GAME MOD SCRATCH_FILE
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <mobwright/mobwright.hpp>
#include <mobwright/net.hpp>
#include <mobwright/testing.hpp>
#include <source_location>

namespace {

using namespace mobwright;
using Line = std::source_location;
using Words = std::vector<std::string>;

void expect(bool holds, Line line = Line::current()) {
    if (holds) return;
    std::cerr << line.file_name() << ':' << line.line() << ": error: this no longer holds\n";
    std::exit(1);
}

template <class T>
T must(Result<T>&& result, Line line = Line::current()) {
    if (!result) std::cerr << to_string(result.error());
    expect(static_cast<bool>(result), line);
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class T>
bool fails(const Result<T>& result, std::string_view code) {
    return !result && result.error().code() == code;
}

Number number(const World& world, ActorId actor, NameRef name) {
    return std::get<Number>(must(world.get(actor, name)));
}
ActorId first(const World& world, NameRef tag) { return world.actors(tag).at(0); }
ActorId spawn(World& world, NameRef kind, Number x) { return must(world.spawn(kind, {.at = Point{x, 0}})); }
World yard(const Content& content) { return must(World::create(content, {.level = "yard", .invariants = true})); }

// The types that the rest uses without naming them.
using Unnamed = std::variant<EffectOptions, EffectView, Error, Explanation, ExportOptions, HitOptions, ImportOptions,
                             IntentId, MessageOptions, PeerOptions, RecordOptions, ReloadOptions, ReplayOptions,
                             SpawnOptions, TestOptions, Threads, Tick, WorldOptions>;

void values() {
    expect(Number(2.5).millionths() == 5 * Number::scale / 2 && Number::from_millionths(500'000).to_double() == 0.5);
    expect(Number(1e30).millionths() == Number::limit && Number(1) < Number(2) && to_string(Number(-2.5)) == "-2.5");
    expect(!ActorId{} && !Name{} && !PeerId{} && NameRef().empty() && NameRef("rat").text() == "rat");
    expect(NameRef(Name{3}).name().index == 3 && to_string(ActorId{.value = 1}).find(':') != std::string::npos);

    using enum EventType;
    std::string names;
    EventTypes types;
    for (const EventType type :
         {spawned,        removed,      damaged,       healed,         died,  fell,     rose,
          effect_applied, effect_ended, state_entered, target_changed, slept, woke,     cast_started,
          cast_stopped,   used,         item_gained,   item_lost,      wore,  took_off, said,
          arrived,        emitted,      refused,       fault,          asked}) {
        expect(!types.has(type) && EventTypes::all().has(type));
        types.add(type);
        names += std::string(to_string(type)) + ' ';
    }
    expect(types.has(asked));
    expect(names ==
           "spawned removed damaged healed died fell rose effect_applied effect_ended state_entered target_changed "
           "slept woke cast_started cast_stopped used item_gained item_lost wore took_off said arrived emitted refused "
           "fault asked ");
}

void definitions(const Content& content) {
    const GameInfo& game = content.info();
    expect(game.name == "Towers" && game.tick_seconds == 0.1 && game.player == "builder" && game.bot == "bot");
    expect(game.kinds.front() == "arrow tower" && game.items == Words{"bomb", "boots"});
    const LevelInfo& pass = game.levels.at(0);
    expect(pass.name == "pass" && pass.width == 16 && pass.height == 7);
    expect(game.difficulties == Words{"hard", "normal"} && content.text(content.name("slow")) == "slow");
    for (const Finding& warning : content.warnings()) expect(warning.severity == Severity::warning);
    expect(must(read_pack(content.pack())).fingerprint() == content.fingerprint());
    expect(must(must(World::create(content)).tiles("pass")).at(2) == "#~~~~~~~~~~~~..#");
}

void a_player(const Content& content) {
    World world = yard(content);
    const ActorId me = must(world.spawn("builder", {.level = "yard", .at = Point{0, 0}, .facing = 90, .key = 7}));
    const ActorId plot = spawn(world, "plot", 9);
    expect(must(world.describe(me)).facing == 90 && fails(world.use(me, "build arrow", plot), "range"));
    expect(fails(world.use_at(me, "build arrow", {9, 0}), "range"));
    must(world.move(me, 0));
    must(world.walk(me, {5, 0}));
    world.step(2);
    must(world.stop(me));
    world.step(5);
    expect(must(world.position(me)) == Point{.x = 1.5, .y = 0, .z = 0});
    must(world.follow(me, plot));
    world.step(20);
    must(world.interact(me, plot));
    must(world.say(me, "Mine"));
    const auto speech = world.events({EventType::said});
    expect(speech.size() == 2 && speech[0].text == "Free" && speech[1].text == "Mine");

    must(world.use(me, content.name("build arrow"), plot));
    const Event used = world.events({EventType::used}).front();
    expect(used.type == EventType::used && used.tick == 27 && used.actor == me && used.life == 1 && used.key == 7);
    expect(used.other == plot && used.kind == content.name("builder") && content.text(used.name) == "build arrow");
    const ActorId runner = spawn(world, "runner", 8);
    world.step(30);
    expect(world.events({EventType::damaged}).back().amount == 3 && number(world, me, "gold") == 25);
    const ActorId remains = first(world, "remains");
    expect(must(world.describe(remains)).corpse_of == runner && must(world.describe(remains)).status == Status::inert);
    expect(must(world.describe(first(world, "tower"))).master == me && fails(world.heal(runner, 1), "gone"));

    must(world.loot(me, remains));
    must(world.give(me, "bomb", 4));
    must(world.drop(me, "bomb", 2));
    must(world.wear(me, "boots"));
    const BodyInfo body = must(world.body(me));
    expect(body.size == Point{0.5, 0.5} && body.stride == 1 && body.flies && !body.solid);
    for (const ItemInfo& item : must(world.describe(me)).items)
        expect(item.name == "bomb" ? item.count == 5 : item.worn);
    must(world.take_off(me, "boots"));
    const Census census = world.census();
    expect(number(world, me, "speed") == 5 && census.actors == 5 && census.awake == 5 && census.deaths == 1);
    expect(census.faults == 0 && world.violations().empty());
}

void a_host(const Content& content) {
    World world = must(World::create(content, {.seed = 3, .difficulty = "hard", .events = {EventType::died}}));
    const ActorId me = must(world.spawn("builder"));
    const ActorId grunt = must(world.spawn("grunt", {.vars = {{.name = "rank", .value = Number(2)}}}));
    must(world.damage(grunt, 15, {.cause = "blast", .by = me}));
    must(world.heal(grunt, 2));
    must(world.heal(grunt, 3, me));
    expect(world.heal(grunt, std::nan("")).error().code() == "not_finite");
    expect(world.damage(grunt, 1, {.cause = content.name("no such word")}).error().code() == "unknown_name");
    must(world.set(grunt, "facing", Number(90)));
    expect(number(world, grunt, "facing") == 90);
    must(world.apply(grunt, "slow", {.by = me, .lasts = 9, .vars = {{"share", Number(0.25)}}}));
    must(world.set(grunt, "target", me));
    must(world.set_sleep(grunt, Sleep::asleep));
    must(world.set_key(grunt, 8));
    const ActorInfo info = must(world.describe(grunt));
    expect(info.id == grunt && info.life == 1 && info.kind == "grunt" && std::ranges::count(info.tags, "creep") == 1);
    expect(info.level == "pass" && info.position == Point{8.5, 3.5} && info.state == "idle" && info.frame.empty());
    expect(info.status == Status::alive && !info.awake && info.target == me && info.key == 8);
    expect(std::ranges::count(info.vars, Setting{"health", Number(30)}) == 1 && number(world, grunt, "speed") == 0.5);
    const EffectInfo& slow = info.effects.at(0);
    expect(slow.name == "slow" && slow.source == me && slow.ticks_left == 9 && !slow.paused && slow.vars.size() == 1);
    for (const Question question : {Question::move, Question::death, Question::sleep, Question::waiting})
        expect(!must(world.why(grunt, question)).answer.empty());
    expect(!must(world.why(grunt, Question::stat, "speed")).reasons.empty());
    expect(!must(world.why(me, Question::use, "build arrow", grunt)).answer.empty());
    must(world.cure(grunt, "cold"));
    for (const Sleep sleep : {Sleep::awake, Sleep::automatic}) must(world.set_sleep(grunt, sleep));
    expect(number(world, grunt, "speed") == 2 && must(world.describe(grunt)).awake);
    must(world.remove(grunt));

    must(world.tell(me, "paid", {.from = me, .after = 4, .arguments = {{"coins", Number(6)}}}));
    const TimerInfo timer = must(world.describe(me)).timers.at(0);
    expect(timer.message == "paid" && timer.ticks_left == 4 && timer.arguments.at(0).value == Value(Number(6)));
    must(world.place(me, Place{.level = "yard", .at = {1, 1}}));
    must(world.launch(me, {0, 1}, 2));
    world.lend({.count = 2, .run = [](const std::function<void()>& work) { work(); }});
    world.step(4);
    expect(number(world, me, "gold") == 36 && must(world.position(me)) == Point{1, 3} && !world.next_deadline());
    must(world.damage(me, 99));
    const Status fallen = must(world.describe(me)).status;
    expect(fallen == Status::dead && fallen != Status::down && world.next_deadline() == 54);
    must(world.revive(me));
    expect(must(world.describe(me)).life == 2 && world.events().size() == 1);
    expect(!std::get<bool>(must(world.get(first(world, "plot"), "taken"))));
    expect(std::get<ActorId>(must(world.get(first(world, "gate"), "route"))) == first(world, "waypoint"));
    expect(std::get<std::string>(must(world.get(must(world.spawn("frost tower")), "shot"))) == "frost");
}

void a_frame(const Content& content) {
    World world = yard(content);
    const ActorId me = must(world.spawn("builder", {.at = Point{0, 0}, .key = 7}));
    must(world.use(me, "build cannon", spawn(world, "plot", -2)));
    must(world.apply(me, "slow"));
    const Region region{.level = "yard", .low = {-1, -1}, .high = {9, 9}};
    View view;
    must(world.view(region, view));
    expect(view.actors.size() == 1 && view.actors[0].cast == content.name("build cannon"));
    world.step(10);
    must(world.walk(me, {9, 0}));
    FixedStep pace(content.info().tick_seconds, 4);
    world.step(pace.advance(0.15));
    must(world.view(region, view));
    const ActorView& seen = view.actors.at(0);
    const Vector drawn = pace.place_of(seen);
    expect(seen.id == me && seen.key == 7 && seen.at.x == 0.25 && seen.previous.x == 0 && seen.facing == 0);
    expect(drawn.x > 0.12 && drawn.x < 0.13 && drawn.y == 0 && drawn.z == 0 && pace.blend() > 0.49);
    expect(seen.kind == content.name("builder") && content.text(seen.state) == "idle" && !seen.frame && seen.awake);
    expect(seen.life == 1 && seen.vital == 20 && seen.status == Status::alive && seen.progress == 1);
    expect(seen.effect_count == 1 && view.effects.at(seen.first_effect).name == content.name("slow"));
    expect(view.effects_of(seen).front().ticks_left == 9 && pace.advance(60) == 4);
}

void its_own_physics(const Content& content) {
    World world = must(World::create(content, {.level = "yard", .host_space = true}));
    const ActorId me = must(world.spawn("builder", {.at = Point{0, 0}, .key = 7}));
    const ActorId plot = spawn(world, "plot", 9);
    must(world.follow(me, plot));
    world.step();
    const Intent walk = world.intents().front();
    expect(walk.type == IntentType::walk && walk.id.actor == me && walk.id.life == 1 && walk.key == 7);
    expect(walk.other == plot && walk.goal == Point{9, 0} && walk.velocity == Point{0.5, 0} && walk.within >= 0);
    expect(!walk.diverted && !walk.through && !walk.spared);
    must(world.moved(me, {8, 0}));
    must(world.answer(walk.id, false, plot));
    expect(fails(world.answer(walk.id, true), "stale") && must(world.position(me)) == Point{8, 0});
    must(world.touched(me, plot));
    expect(world.events({EventType::emitted}).size() == 2);  // The answer's touch, and this one.
    must(world.move(me, 0));
    expect(world.intents().back().type == IntentType::step && world.intents().back().id.number != walk.id.number);
    must(world.launch(me, {1, 0}));
    expect(std::ranges::count(world.intents(), IntentType::launch, &Intent::type) == 1);
    must(world.place(me, {"yard", {5, 5}}));
    expect(std::ranges::count(world.intents(), IntentType::place, &Intent::type) == 1);
    expect(std::ranges::count(world.intents(), IntentType::sight, &Intent::type) == 0);
}

void files(const Content& content, const Content& rich, const std::filesystem::path& scratch) {
    World world = must(World::create(rich, {.seed = 5}));
    world.record({.hash_every = 1});
    const ActorId bot = must(world.spawn("bot"));
    must(world.apply(bot, "gilded"));
    world.step(50);
    must(write_file(scratch, world.save()));
    const std::vector<std::byte> save = must(read_file(scratch));
    const SaveInfo info = must(inspect(save));
    expect(info.format >= 1 && info.game == "Towers" && info.tick == 50 && info.hash == world.hash() && info.seed == 5);
    expect(info.difficulty == "normal" && info.fingerprint == rich.fingerprint() && !info.character);
    expect(info.actors.size() == world.actors().size() && world.actors("tower").size() == 4);

    World loaded = must(World::load(rich, save, {.events = {}, .invariants = true}));
    World twin = world.clone();
    loaded.record({.after = &world});
    loaded.step(50);
    twin.step(50);
    expect(loaded.hash() == twin.hash() && loaded.changes().empty() && loaded.events().empty());
    const Replay again =
        must(replay(loaded.recording(), {.until = 70, .events = EventTypes::all(), .invariants = true}));
    expect(again.world.tick() == 70 && again.same_rules);
    expect(again.divergence.value_or(Divergence{.tick = -1, .agreed_at = -1}).tick == -1);
    must(twin.set(bot, "gold", Number(1234)));
    expect(loaded.hash() != twin.hash());

    expect(!World::load(content, save) && !must(World::load(content, save, {.drop_unknown = true})).changes().empty());
    must(twin.reload(content, {.drop_unknown = true}));
    expect(twin.content().fingerprint() == content.fingerprint() && number(twin, bot, "max_health") == 20);
    const auto character = must(loaded.export_character(bot, {.leave = true}));
    const ActorId back =
        must(twin.import_character(character, {.level = "yard", .at = Point{4, 4}, .drop_unknown = true}));
    expect(loaded.actors("bot").empty() && must(twin.position(back)) == Point{4, 4});
}

void a_server(const Content& content) {
    const ServerOptions options{.coop = false,
                                .view_range = 30,
                                .lease_seconds = 2,
                                .tenure_seconds = 3,
                                .linger_seconds = 10,
                                .requests_a_second = 120,
                                .largest_message = 65536,
                                .pages = true};
    Server server = must(Server::create(must(World::create(content)), options));
    Peer peer({.content = content, .events = EventTypes::all()});
    const JoinOptions ann{.player = "ann", .kind = "builder", .level = "pass", .character = {}};
    PeerId id = must(server.connect(ann));
    std::vector<Page> pages;
    const auto exchange = [&] {
        for (int tick = 0; tick < 10; ++tick) {
            must(server.receive(id, peer.output()));
            server.step();
            const ServerOutput output = server.output();
            pages.insert(pages.end(), output.pages.begin(), output.pages.end());
            for (const Parcel& parcel : output.parcels) {
                expect(parcel.to == id && !parcel.last);
                must(peer.receive(parcel.bytes));
            }
            must(peer.step());
        }
    };
    expect(peer.world() == nullptr);
    exchange();
    const ActorId me = peer.character();
    expect(me == server.character(id) && content.text(peer.level()) == "pass" && !server.owner(me) && id.value != 0);
    const auto notices = peer.notices();
    const auto mine = std::ranges::find(notices, me, &Notice::actor);
    expect(mine != notices.end() && mine->type == NoticeType::appeared && mine->key == 0);
    must(peer.body_made(me, mine->kind));
    must(peer.body_fell(me));
    exchange();
    exchange();
    const auto noticed = [&](NoticeType type) { return std::ranges::count(peer.notices(), type, &Notice::type) > 0; };
    expect(noticed(NoticeType::stand_up));
    must(peer.body_stood(me));

    must(peer.world()->use(me, "build arrow", peer.world()->actors("plot").at(1)));
    expect(peer.unacknowledged() == 1 && fails(peer.world()->heal(me, 1), "not_owner"));
    server.disconnect(id);
    peer.reconnect();
    id = must(server.connect(ann));
    exchange();
    expect(peer.unacknowledged() == 0 && number(*peer.world(), me, "gold") == 20);
    must(server.hand_over(me, id));
    exchange();
    expect(peer.owns(me) && noticed(NoticeType::granted));
    expect(server.world().step().error().code() == "shared" && peer.world()->record().error().code() == "shared");
    must(server.hand_over(me, {}));
    exchange();
    expect(noticed(NoticeType::revoked));
    must(server.world().remove(first(server.world(), "keep")));
    exchange();
    expect(noticed(NoticeType::vanished) && std::ranges::any_of(pages, [](const Page& page) {
               return page.shelf == "game" && page.whole && !page.bytes.empty();
           }));
    const Server restored = must(Server::restore(content, pages, options, LoadOptions{}));
    expect(restored.world().actors("tower").size() == 1 && restored.world().actors("keep").empty());
}

void its_tests(const std::filesystem::path& game) {
    const auto results =
        must(test_game(game, {.filter = "splash", .seed = 4, .seeds = 2, .mods = {game / "mods/rich"}}));
    expect(results.size() == 1 && results[0].name == "splash" && results[0].passed() && results[0].plays > 2);
    expect(results[0].seconds >= 0);
    const ScenarioResult failed = test_scenario(
        game, "title = 'No'\ncast = ['grunt']\nstory = '''\nwhen grunt: damage(self, 1)\nthen grunt.health == 0'''");
    const Finding& finding = failed.failures.at(0);
    expect(failed.title == "No" && !failed.evidence.empty() && replay(failed.recording) && finding.code == "failed");
    expect(finding.severity == Severity::error && finding.line == 5 && finding.column == 1 && finding.width > 0);
    expect(finding.states.empty() && finding.difficulties.empty() && !finding.message.empty());
    for (const std::string& part : {finding.file, finding.hint, finding.excerpt, to_string(finding)})
        expect(to_string(failed).find(part) != std::string::npos);
    expect(!load_game(game / "missing").error().findings.empty());
}

}  // namespace

int main(int count, char** arguments) {
    expect(count == 4);
    const std::filesystem::path game = arguments[1];
    const Content content = must(load_game(game));
    values();
    definitions(content);
    a_player(content);
    a_host(content);
    a_frame(content);
    its_own_physics(content);
    files(content, must(load_game(game, GameOptions{.mods = {arguments[2]}})), arguments[3]);
    a_server(content);
    its_tests(game);
}
