#include "fuzz/host.hpp"

#include <algorithm>

#include "content/held.hpp"
#include "fuzz/promises.hpp"

namespace mobwright::fuzz {
namespace {

constexpr std::size_t extras = 3;
constexpr std::size_t calls_in_round = 3;
constexpr Tick ticks_in_round = 3;
constexpr std::size_t most_actors = 300;
constexpr std::size_t most_asked = 6;

}  // namespace

Host::Host(World& world, std::string_view focus, std::uint64_t seed)
    : world_(world), dice_(seed), focus_(content::game_of(world.content()).symbols.find(focus)) {
    const content::Game& game = content::game_of(world.content());
    for (Name name{1}; name.index < game.symbols.size(); ++name.index) {
        const content::Symbol& symbol = game[name];
        if (symbol.kind && !game[symbol.kind].abstract) kinds_.push_back(name);
        if (symbol.effect) effects_.push_back(name);
        if (symbol.item) items_.push_back(name);
        if (symbol.ability) abilities_.push_back(name);
        if (symbol.message) messages_.push_back(name);
        if (symbol.var) vars_.push_back(name);
    }
}

void Host::populate() {
    const Content& content = world_.content();
    static_cast<void>(world_.spawn(content.info().player));
    if (content::game_of(content)[focus_].kind) static_cast<void>(world_.spawn(focus_));
    for (std::size_t left = extras; left > 0; --left) static_cast<void>(world_.spawn(dice_.pick(kinds_)));
}

void Host::play_round() {
    const std::vector<ActorId> actors = world_.actors();
    for (std::size_t left = calls_in_round; left > 0; --left) {
        const ActorId actor = dice_.pick(actors);
        call(actor, dice_.pick(actors));
    }
    if (focus_) {
        const ActorId player = dice_.pick(world_.actors("player"));
        use_focus(player, dice_.pick(actors));
    }
    answer_intents(dice_.pick(actors));
    for (Tick left = ticks_in_round; left > 0 && !is_runaway(world_); --left) world_.step();
}

void Host::call(ActorId actor, ActorId other) {
    const Result<Point> there = world_.position(other);
    const Point at = there ? *there : Point{};
    switch (dice_.below(27)) {
        case 0: world_.walk(actor, at); break;
        case 1: world_.follow(actor, other); break;
        case 2: world_.move(actor, dice_.below(360)); break;
        case 3: world_.stop(actor); break;
        case 4: world_.use(actor, dice_.pick(abilities_), other); break;
        case 5: world_.say(actor, "hi"); break;
        case 6: world_.interact(actor, other); break;
        case 7: world_.loot(actor, other); break;
        case 8: world_.wear(actor, dice_.pick(items_)); break;
        case 9: world_.take_off(actor, dice_.pick(items_)); break;
        case 10: world_.drop(actor, dice_.pick(items_)); break;
        case 11: static_cast<void>(world_.spawn(dice_.pick(kinds_))); break;
        case 12: world_.remove(actor); break;
        case 13: world_.revive(actor); break;
        case 14: world_.place(actor, {dice_.pick(world_.content().info().levels).name, at}); break;
        case 15: world_.launch(actor, {0.5, 0.25}, 4); break;
        case 16: world_.damage(actor, 3, {.by = other}); break;
        case 17: world_.damage(actor, 1e6, {.by = other}); break;
        case 18: world_.heal(actor, 2); break;
        case 19: world_.apply(actor, dice_.pick(effects_), {.by = other}); break;
        case 20: world_.cure(actor, dice_.pick(effects_)); break;
        case 21: world_.give(actor, dice_.pick(items_), 2); break;
        case 22: world_.set(actor, dice_.pick(vars_), Number(1)); break;
        case 23: world_.set_key(actor, 7); break;
        case 24: world_.touched(actor, other); break;
        case 25: log_out_and_in(actor); break;
        default: world_.set_sleep(actor, static_cast<Sleep>(dice_.below(3)));
    }
    world_.tell(other, dice_.pick(messages_), {.from = actor});
}

void Host::log_out_and_in(ActorId actor) {
    if (const auto character = world_.export_character(actor, {.leave = true})) {
        const Result<ActorId> back = world_.import_character(*character);
        require(back || back.error().code() != "damaged", "a world's own character is whole",
                back ? "" : to_string(back.error()));
    }
}

void Host::answer_intents(ActorId obstacle) {
    const std::span<const Intent> open = world_.intents();
    for (const Intent& intent : std::vector(open.begin(), open.end())) {
        if (intent.type != IntentType::sight && dice_.below(2) == 0) world_.moved(intent.id.actor, intent.goal);
        if (dice_.below(2) == 0) world_.answer(intent.id, dice_.below(2) == 0, obstacle);
    }
}

void Host::use_focus(ActorId actor, ActorId other) {
    const content::Symbol& symbol = content::game_of(world_.content())[focus_];
    if (symbol.effect) world_.apply(actor, focus_, {.by = other});
    if (symbol.item) world_.give(actor, focus_);
    if (symbol.item) world_.wear(actor, focus_);
    if (symbol.ability) world_.use(actor, focus_, other);
    if (!symbol.kind) return;
    const ActorId subject = dice_.pick(world_.actors(focus_));
    for (const Name message : messages_) world_.tell(subject, message, {.from = actor});
    call(subject, actor);
}

World played_world(const Content& content, std::uint64_t seed) {
    World world = must(World::create(content, {.seed = seed, .host_space = seed % 4 == 2}), "our games start");
    Host host(world, {}, seed);
    host.populate();
    for (std::uint64_t round = 0; round <= seed; ++round) host.play_round();
    return world;
}

bool is_runaway(const World& world) {
    const Census census = world.census();
    return census.actors > most_actors || census.faults > 2;
}

void ask_questions(const World& world) {
    const content::Game& game = content::game_of(world.content());
    std::vector<ActorId> actors = world.actors();
    Dice dice(0);
    for (std::size_t left = std::min(actors.size(), most_asked); left > 0; --left) {
        const ActorId actor = dice.pick(actors);
        const Name stat = dice.pick(game.stats).name;
        static_cast<void>(world.describe(actor));
        static_cast<void>(world.body(actor));
        static_cast<void>(world.get(actor, stat));
        static_cast<void>(world.why(actor, Question::stat, stat));
        static_cast<void>(world.why(actor, Question::use, dice.pick(game.abilities).name, actors.front()));
        for (const Question question : {Question::move, Question::death, Question::sleep, Question::waiting})
            static_cast<void>(world.why(actor, question));
    }
    static_cast<void>(world.next_deadline());
}

}  // namespace mobwright::fuzz
