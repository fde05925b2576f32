// Chance alone seldom removes an actor in mid-cast. So a run is a series of episodes: each gets an actor into the
// middle of something, and then disturbs it. Any beginning goes with any disturbance, and aimless calls come in
// between.
#include "testkit/soak/director.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <variant>
#include <vector>

#include "base/maths.hpp"
#include "content/held.hpp"

namespace mobwright::testkit::soak {
namespace {

constexpr std::size_t most_levels = 3;
constexpr int episodes_in_a_run = 32;
constexpr int episodes_among_peers = 6;
constexpr Number lethal = 1'000'000'000;

/// An actor who is in the middle of something, and the other party to it. Either may be nobody.
struct Pair {
    ActorId actor{};
    ActorId other{};
};

class Director {
public:
    Director(Stage& stage, const Opening& opening, const Witness& witness, const Repertoire& repertoire, Dice& dice)
        : stage_(stage),
          opening_(opening),
          game_(content::game_of(opening.content)),
          seen_(witness),
          all_(repertoire),
          dice_(dice) {}

    void run() {
        for (auto players = peers() > 0 ? 0 : dice_.between(1, 4); players > 0; --players)
            spawn(dice_.pick(all_.players));
        const int episodes = peers() > 0 ? episodes_among_peers : episodes_in_a_run;
        for (int episode = 0; episode < episodes && !stage_.violation(); ++episode) {
            const Pair pair = begin_something();
            if (dice_.one_in(3)) wait(3);
            if (peers() > 0) upset_network(pair);
            for (auto times = dice_.between(1, 3); pair.actor && times > 0; --times) disturb(pair);
            for (auto times = dice_.between(0, 4); times > 0; --times) act(aimless());
            wait(peers() == 0 && dice_.one_in(episodes_in_a_run) ? 20 * all_.moment
                 : dice_.one_in(3)                               ? all_.moment
                                                                 : 3);
        }
        if (peers() > 0) act({Verb::settle});
    }

private:
    [[nodiscard]] std::uint32_t peers() const { return opening_.options->peers; }

    /// Gives the actor to a peer, and then has something befall one.
    void upset_network(const Pair& pair) {
        act({Verb::hand_over, pair.actor});
        wait(3);
        static constexpr std::array mishaps{Verb::hand_over,  Verb::take_back, Verb::stall, Verb::stall,
                                            Verb::disconnect, Verb::crash,     Verb::trip};
        const Verb verb = dice_.pick(mishaps);
        const bool of_a_peer = verb == Verb::stall || verb == Verb::disconnect || verb == Verb::crash;
        act({verb, of_a_peer ? ActorId{} : pair.actor, {}, {}, dice_.between(0, of_a_peer ? all_.moment : 1)});
        act({Verb::damage, pair.actor, pair.other, {}, 1});
        wait(3);
    }

    Pair begin_something() {
        static constexpr std::array beginnings{
            &Director::cast,  &Director::fly,   &Director::afflict, &Director::afflict, &Director::hunt,
            &Director::sleep, &Director::await, &Director::summon,  &Director::fall,    &Director::equip};
        return (this->*dice_.pick(beginnings))();
    }

    Pair cast() {
        const Repertoire::Spell spell = dice_.pick(all_.spells);
        const ActorId caster = spawn(spell.caster, someone());
        const ActorId target = spawn(dice_.pick(all_.mortals), caster);
        act({Verb::wake, caster});
        if (game_[spell.what].item) act({Verb::give, caster, {}, spell.what, 1});
        act({Verb::use, caster, target, spell.what});
        return {caster, target};
    }

    Pair fly() {
        const ActorId flier = someone();
        act({Verb::wake, flier});
        act(launching(flier));
        return {flier, neighbour(flier)};
    }

    Pair afflict() {
        const ActorId victim = someone();
        const ActorId source = spawn(dice_.pick(all_.mortals), victim);
        const Name effect = dice_.pick(all_.ticking_effects);
        for (auto stacks = dice_.between(1, 3); stacks > 0; --stacks) act(applying(effect, victim, source));
        return {victim, source};
    }

    Pair hunt() {
        const ActorId prey = spawn(dice_.pick(all_.players), someone());
        const ActorId hunter = spawn(dice_.pick(all_.mortals), prey);
        act({Verb::damage, hunter, prey, {}, 1});
        act({Verb::target, hunter, prey});
        return {hunter, prey};
    }

    Pair sleep() {
        const ActorId sleeper = someone();
        act({Verb::sleep, sleeper});
        return {sleeper, neighbour(sleeper)};
    }

    Pair await() {
        const Pair pair{someone(), someone()};
        act({Verb::tell, pair.actor, pair.other, message_for(pair.actor), dice_.between(1, all_.moment)});
        return pair;
    }

    /// Nothing says which abilities and items summon, so it tries some unless there is a living master already.
    Pair summon() {
        const auto serves = [&](const ActorInfo& it) { return seen_[it.master].info.status == Status::alive; };
        for (int tries = 0; tries < 3 && !any(serves); ++tries) {
            const ActorId user = someone();
            const Name what = dice_.pick(dice_.one_in(3) ? kind_of(user).abilities : all_.usable_items);
            if (game_[what].item) act({Verb::give, user, {}, what, 1});
            act({Verb::use, user, neighbour(user), what});
        }
        const ActorId servant = any(serves);
        return {seen_[servant].info.master, servant};
    }

    /// Leaves one that is down, between lives, or a corpse.
    Pair fall() {
        const ActorId victim = dice_.one_in(2) ? spawn(dice_.pick(all_.fallers), someone()) : someone();
        const ActorId killer = neighbour(victim);
        act({Verb::damage, victim, killer, {}, lethal});
        const ActorId corpse = any([&](const ActorInfo& it) { return it.corpse_of == victim; });
        if (corpse && dice_.one_in(2)) act({Verb::loot, spawn(dice_.pick(all_.players), corpse), corpse});
        return {corpse && dice_.one_in(2) ? corpse : victim, killer};
    }

    Pair equip() {
        const ActorId wearer = someone();
        const Name item = dice_.pick(all_.wearable_items);
        act({Verb::give, wearer, {}, item, dice_.between(1, 2)});
        act({Verb::wear, wearer, {}, item});
        return {wearer, neighbour(wearer)};
    }

    void disturb(const Pair& pair) {
        const auto [actor, other] = pair;
        switch (dice_.below(14)) {
            case 0: act({Verb::remove, actor}); break;
            case 1: act({Verb::remove, other}); break;
            case 2: act({Verb::damage, other, actor, {}, lethal}); break;
            case 3: act({Verb::damage, actor, other, {}, lethal}); [[fallthrough]];
            case 4: act({Verb::damage, actor, someone(), {}, lethal}); break;
            case 5: act({Verb::damage, actor, other, {}, nearly_lethal(actor)}); break;
            case 6: act(placing(actor)); break;
            case 7: act(placing(other)); break;
            case 8: act({Verb::sleep, actor}); break;
            case 9: act(launching(actor)); break;
            case 10: act({Verb::revive, actor}); break;
            default: act({Verb::load}); break;
        }
    }

    /// Any call on anyone. Many are refused, which must do no harm either.
    Action aimless() {
        const ActorId actor = dice_.one_in(3) ? any([](const ActorInfo&) { return true; }) : someone();
        const ActorInfo& info = seen_[actor].info;
        const auto verb =
            static_cast<Verb>(dice_.between(static_cast<int>(Verb::walk), static_cast<int>(Verb::let_be)));
        switch (verb) {
            case Verb::walk: return {.verb = verb, .actor = actor, .at = point_near(actor, 8)};
            case Verb::move: return {verb, actor, {}, {}, dice_.between(0, 359)};
            case Verb::follow:
            case Verb::interact:
            case Verb::loot:
            case Verb::target: return {verb, actor, neighbour(actor)};
            case Verb::use:
                return {verb, actor, neighbour(actor),
                        dice_.one_in(2) ? dice_.pick(kind_of(actor).abilities) : word(dice_.pick(info.items).name)};
            case Verb::say: return {verb, actor, {}, dice_.pick(game_.phrases)};
            case Verb::wear:
            case Verb::take_off: return {verb, actor, {}, word(dice_.pick(info.items).name)};
            case Verb::drop: return {verb, actor, {}, word(dice_.pick(info.items).name), dice_.between(1, 2)};
            case Verb::give: return {verb, actor, {}, dice_.pick(all_.items), dice_.between(1, 5)};
            case Verb::spawn: return spawning(dice_.pick(all_.kinds), actor);
            case Verb::place: return placing(actor);
            case Verb::launch: return launching(actor);
            case Verb::damage: return {verb, actor, someone(), dice_.pick(all_.tags), dice_.between(0, 30)};
            case Verb::heal: return {verb, actor, {}, {}, dice_.between(0, 30)};
            case Verb::apply: {
                const Name effect = dice_.pick(all_.effects);
                return applying(effect, actor, someone());
            }
            case Verb::cure: return {verb, actor, {}, word(dice_.pick(info.effects).name)};
            case Verb::tell: return {verb, actor, someone(), message_for(actor)};
            case Verb::set: return {verb, actor, {}, word(dice_.pick(info.vars).name), dice_.between(-1, 20)};
            default: return {verb, actor};
        }
    }

    /// Beside an actor, or else at the start of a level.
    Action spawning(Name kind, ActorId beside) {
        const content::Level& level = game_[dice_.pick(opening_.levels)];
        return {.verb = Verb::spawn,
                .name = kind,
                .amount = dice_.between(0, 359),
                .level = seen_[beside].info.id ? word(seen_[beside].info.level) : level.name,
                .at = seen_[beside].info.id ? point_near(beside, 1) : level.start};
    }

    /// Half of the time its numbers are set, as many an effect does nothing with those that it starts with.
    Action applying(Name effect, ActorId victim, ActorId source) {
        Action action{Verb::apply, victim, source, effect, dice_.one_in(4) ? dice_.between(1, all_.moment) : 0};
        if (!effect || dice_.one_in(2)) return action;
        for (const auto& start : game_[game_[effect].effect].starts) {
            const content::Var& var = game_[start.first];
            if (var.type != Scalar::number || game_.names(var.name).find('.') != std::string_view::npos) continue;
            action.vars.push_back({std::string(game_.names(var.name)), Number(dice_.between(1, 12))});
        }
        return action;
    }

    Action placing(ActorId actor) {
        const Action there = spawning({}, dice_.one_in(2) ? someone() : ActorId{});
        return {.verb = Verb::place, .actor = actor, .level = there.level, .at = there.at};
    }

    Action launching(ActorId actor) {
        const Number heading = dice_.between(0, 359);
        const Number speed = base::micro(dice_.between(50'000, 900'000));
        return {
            .verb = Verb::launch, .actor = actor, .amount = dice_.between(1, 20), .at = base::towards(heading, speed)};
    }

    ActorId spawn(Name kind, ActorId beside = {}) {
        if (!kind || !act(spawning(kind, beside))) return {};
        return stage_.first_made(kind);
    }

    bool act(Action action) {
        if (peers() > 0 && action.verb != Verb::wait) action.seat = static_cast<unsigned>(dice_.between(1, peers()));
        return stage_.perform(action);
    }

    void wait(Tick most) { act({.verb = Verb::wait, .amount = dice_.between(1, most)}); }

    template <class Test>
    ActorId any(Test test) {
        std::vector<ActorId> found;
        for (const auto& [id, sighting] : seen_.actors()) {
            if (test(sighting.info)) found.push_back(id);
        }
        return dice_.pick(found);
    }

    /// Someone alive, and more often than not awake.
    ActorId someone() {
        const bool awake = !dice_.one_in(3);
        const ActorId found =
            any([&](const ActorInfo& it) { return it.status == Status::alive && (it.awake || !awake); });
        return found ? found : any([](const ActorInfo& it) { return it.status == Status::alive; });
    }

    /// Anything close by, or else anyone.
    ActorId neighbour(ActorId actor) {
        const ActorInfo& own = seen_[actor].info;
        const ActorId found = any([&](const ActorInfo& it) {
            return it.id != actor && it.level == own.level && base::length(it.position - own.position) <= 2;
        });
        return found ? found : someone();
    }

    Point point_near(ActorId actor, std::int64_t reach) {
        const auto offset = [&] { return base::micro(dice_.between(-10 * reach, 10 * reach) * Number::scale / 10); };
        const Result<Point> at = stage_.world().position(actor);
        return (at ? *at : Point{}) + Point{offset(), offset()};
    }

    /// A message that it has a hook for, if it has any.
    Name message_for(ActorId actor) {
        std::vector<Name> heard;
        for (const content::HookScript& hook : kind_of(actor).traits.hooks) {
            if (hook.hook == content::Hook::told) heard.push_back(hook.key);
        }
        return dice_.pick(heard.empty() ? all_.messages : heard);
    }

    /// A hit that leaves it so little that the next tick of an effect may kill.
    [[nodiscard]] Number nearly_lethal(ActorId actor) const {
        const Result<Value> vital = stage_.world().get(actor, game_.names(kind_of(actor).vital));
        const Number* left = vital ? std::get_if<Number>(&*vital) : nullptr;
        return left != nullptr ? std::max(Number(), *left - 1) : Number(1);
    }

    [[nodiscard]] const content::Kind& kind_of(ActorId actor) const {
        static const content::Kind none;
        const KindId kind = game_[word(seen_[actor].info.kind)].kind;
        return kind ? game_[kind] : none;
    }

    [[nodiscard]] Name word(std::string_view text) const { return game_.symbols.find(text); }

    Stage& stage_;
    const Opening& opening_;
    const content::Game& game_;
    const Witness& seen_;
    const Repertoire& all_;
    Dice& dice_;
};

}  // namespace

Opening choose_opening(const Content& content, const SoakOptions& options, std::uint64_t seed, Dice& dice) {
    const content::Game& game = content::game_of(content);
    Opening opening{content, &options, seed, DifficultyId::at(dice.below(game.difficulties.size()))};
    while (opening.levels.size() < std::min(options.peers > 0 ? most_levels - 1 : most_levels, game.levels.size())) {
        // The fuller of two, as a large game has many empty rooms.
        LevelId level = LevelId::at(dice.below(game.levels.size()));
        const LevelId rival = LevelId::at(dice.below(game.levels.size()));
        if (game[rival].placements.size() > game[level].placements.size()) level = rival;
        if (!content::has(opening.levels, level)) opening.levels.push_back(level);
    }
    std::ranges::sort(opening.levels, {}, &LevelId::index);
    return opening;
}

void direct(Stage& stage, const Opening& opening, const Witness& witness, const Repertoire& repertoire, Dice& dice) {
    Director(stage, opening, witness, repertoire, dice).run();
}

}  // namespace mobwright::testkit::soak
