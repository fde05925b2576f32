#include "play.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>
#include <thread>

#include "base/bytes.hpp"
#include "base/number.hpp"
#include "mobwright/world.hpp"

namespace mobwright::golden {
namespace {

constexpr Tick last_tick = 1200;
constexpr Tick reload_every = 97;
constexpr std::array<Tick, 7> compared_ticks{1, 10, 100, 300, 600, 900, last_tick};

Error failure(std::string message) { return {{{.code = "golden", .message = std::move(message)}}}; }

ActorId first(const World& world, NameRef tag) {
    const std::vector<ActorId> actors = world.actors(tag);
    return actors.empty() ? ActorId{} : actors.front();
}

/// The knight's errands, after which he fights like the other hero. Refusals are a part of the play.
void run_errands(World& world, ActorId knight) {
    switch (world.tick()) {
        case 1: world.wear(knight, "thorns"); break;
        case 2: world.say(knight, "Oh, grüß dich!"); break;
        case 3: world.follow(knight, first(world, "lever")); break;
        case 8: world.interact(knight, first(world, "lever")); break;
        case 9: world.drop(knight, "coin", 3); break;
        case 10: world.loot(knight, first(world, "pile")); break;
        case 11: world.move(knight, 33.3); break;
        case 12: world.walk(knight, {1.5, 4.5}); break;
        case 30: world.take_off(knight, "thorns"); break;
        case 31: world.wear(knight, "thorns"); break;
        case 40: world.walk(knight, {8.5, 1.5}); break;
        case 90: world.place(knight, {"keep", {9.25, 6.75}}); break;
        default: break;
    }
}

/// What only the game may do, over and over.
void meddle(World& world, ActorId hero) {
    const ActorId monster = first(world, "monster");
    switch (world.tick() % 150) {
        case 20: world.use(hero, "whistle"); break;
        case 35: world.give(hero, "bread", 2); break;
        case 36:
        case 37: world.use(hero, "bread"); break;
        case 50: world.launch(hero, {0.31, -0.17}, 6); break;
        case 60: world.apply(monster, "chill", {.by = hero, .lasts = 40}); break;
        case 61: world.set_sleep(monster, Sleep::asleep); break;
        case 75: world.damage(monster, 7.125, {.cause = "fire", .by = hero}); break;
        case 76: world.set_sleep(monster, Sleep::automatic); break;
        case 90: world.heal(hero, 25); break;
        case 91: world.cure(hero, "poisoned"); break;
        case 100: world.set(hero, "mana", Number(60)); break;
        case 110: world.tell(first(world, "abacus"), "blunder", {.after = 300}); break;
        case 120: world.remove(first(world, "mote")); break;
        case 130: world.revive(first(world, "corpse")); break;
        case 140: world.stop(hero); break;
        default: break;
    }
}

/// Events are not in the world's hash, and a game shows them, so they have one of their own.
std::uint64_t digest(World& world, std::uint64_t so_far, std::set<std::string>& happened) {
    base::Writer out;
    out.fixed(so_far);
    for (const Event& event : world.events()) {
        const std::string_view name = world.content().text(event.name);
        happened.emplace(event.type == EventType::emitted ? name : to_string(event.type));
        out.text(to_string(event.type));
        out.text(name);
        out.varint(event.actor.value);
        out.varint(event.other.value);
        out.signed_varint(event.amount.millionths());
        // The wording of a fault may improve.
        if (event.type != EventType::fault) out.text(event.text);
    }
    return base::hash_of(out.bytes());
}

std::string line_for(const std::string& difficulty, const World& world, std::uint64_t events) {
    std::ostringstream line;
    line << difficulty << " tick " << world.tick() << std::hex << std::setfill('0') << " world " << std::setw(16)
         << world.hash() << " events " << std::setw(16) << events;
    return line.str();
}

Threads three_threads(unsigned& uses) {
    return {3, [&uses](const std::function<void()>& work) {
                std::thread second(work);
                std::thread third(work);
                work();
                second.join();
                third.join();
                ++uses;
            }};
}

Result<> reload(World& world) {
    Result<World> loaded = World::load(world.content(), world.save());
    if (!loaded) return loaded.error();
    loaded->record({.hash_every = 50, .after = &world});
    world = std::move(*loaded);
    return {};
}

Result<> check_recording(const World& world) {
    const Result<Replay> again = replay(world.recording());
    if (!again) return again.error();
    if (again->divergence) return failure("the replay diverges at tick " + std::to_string(again->divergence->tick));
    if (again->world.save() != world.save()) return failure("the replay ends in another world");
    return {};
}

/// The hero goes on in a world whose host does what it is asked, a little clumsily.
Result<> visit_a_host(World& home, ActorId hero, const std::string& difficulty, Outcome& outcome) {
    const auto character = home.export_character(hero, {.leave = true});
    if (!character) return character.error();
    Result<World> world = World::create(home.content(), {.difficulty = difficulty, .host_space = true});
    if (!world) return world.error();
    const Result<ActorId> guest = world->import_character(*character);
    if (!guest) return guest.error();
    std::uint64_t events = 0;
    while (world->tick() < 100) {
        if (world->tick() % 4 == 0) world->tell(*guest, "act");
        world->step();
        for (const Intent& intent : world->intents()) {
            const Result<Point> at = world->position(intent.id.actor);
            if (intent.type >= IntentType::place || intent.id.number % 7 == 0) {
                world->answer(intent.id, intent.id.number % 3 != 0);
            } else if (at) {
                world->moved(intent.id.actor, *at + intent.velocity);
            }
        }
        events = digest(*world, events, outcome.happened);
    }
    outcome.hashes.push_back(line_for(difficulty + " hosted", *world, events));
    return {};
}

}  // namespace

Result<Outcome> play(const Content& content, const std::string& difficulty, std::uint64_t seed, bool reloads) {
    Result<World> created = World::create(content, {.seed = seed, .difficulty = difficulty});
    if (!created) return created.error();
    World& world = *created;
    world.record({.hash_every = 50});
    const Result<ActorId> knight = world.spawn("hero");
    const Result<ActorId> rover = world.spawn("hero", {.at = Point{2.5, 8.5}, .facing = 45});
    if (!knight || !rover) return failure("the heroes could not be spawned");

    Outcome outcome;
    std::uint64_t events = 0;
    unsigned threaded_ticks = 0;
    while (world.tick() < last_tick) {
        run_errands(world, *knight);
        meddle(world, *rover);
        if (world.tick() % 4 == 0) world.tell(*rover, "act");
        if (world.tick() % 5 == 0 && world.tick() > 90) world.tell(*knight, "act");
        world.step();
        events = digest(world, events, outcome.happened);
        if (std::ranges::binary_search(compared_ticks, world.tick()))
            outcome.hashes.push_back(line_for(difficulty, world, events));
        if (!reloads || world.tick() % reload_every != 0) continue;
        if (const Result<> loaded = reload(world); !loaded) return loaded.error();
        world.lend(three_threads(threaded_ticks));
    }
    if (reloads && threaded_ticks < 100) return failure("too few ticks ran on several threads");
    // With nobody near, the levels fall asleep, and a long step passes the wheel's horizon.
    world.remove(*knight);
    if (const Result<> visited = visit_a_host(world, *rover, difficulty, outcome); !visited) return visited.error();
    world.step(700);
    outcome.hashes.push_back(line_for(difficulty, world, digest(world, events, outcome.happened)));
    if (const Result<> replayed = check_recording(world); !replayed) return replayed.error();
    return outcome;
}

}  // namespace mobwright::golden
