#include "testkit/soak/action.hpp"

#include <optional>
#include <string_view>

#include "base/number.hpp"
#include "base/text.hpp"

namespace mobwright::testkit::soak {
namespace {

/// What a verb is called, and what it calls the general members of Action.
struct Wording {
    std::string_view verb{};
    std::string_view other{};
    std::string_view amount{};
    std::string_view at = "at";
};

Wording wording_of(Verb verb) {
    switch (verb) {
        case Verb::wait: return {"wait"};
        case Verb::load: return {"save and load"};
        case Verb::walk: return {.verb = "walk", .at = "to"};
        case Verb::follow: return {"follow", "after"};
        case Verb::move: return {"move", {}, "heading"};
        case Verb::stop: return {"stop"};
        case Verb::use: return {"use", "on"};
        case Verb::say: return {"say"};
        case Verb::interact: return {"interact", "with"};
        case Verb::loot: return {"loot", "from"};
        case Verb::wear: return {"wear"};
        case Verb::take_off: return {"take off"};
        case Verb::drop: return {"drop", {}, "count"};
        case Verb::spawn: return {"spawn", {}, "facing"};
        case Verb::remove: return {"remove"};
        case Verb::revive: return {"revive"};
        case Verb::place: return {"place"};
        case Verb::launch: return {"launch", {}, "ticks", "each"};
        case Verb::damage: return {"damage", "by", "amount"};
        case Verb::heal: return {"heal", {}, "amount"};
        case Verb::apply: return {"apply", "by", "ticks"};
        case Verb::cure: return {"cure"};
        case Verb::give: return {"give", {}, "count"};
        case Verb::tell: return {"tell", "from", "after"};
        case Verb::set: return {"set", {}, "to"};
        case Verb::target: return {"set the target of", "to"};
        case Verb::sleep: return {"hold asleep"};
        case Verb::wake: return {"hold awake"};
        case Verb::let_be: return {"stop holding"};
        case Verb::hand_over: return {"hand over"};
        case Verb::take_back: return {"have the server own"};
        case Verb::stall: return {"stall", {}, "ticks"};
        case Verb::disconnect: return {"disconnect", {}, "ticks"};
        case Verb::crash: return {"crash", {}, "ticks"};
        case Verb::trip: return {"trip the body of", {}, "ignoring"};
        case Verb::settle: return {"mend the network"};
    }
    return {};
}

std::string called(const World& world, ActorId actor) {
    const Result<ActorInfo> info = world.describe(actor);
    return base::join({to_string(actor), " (", info ? info->kind : "gone", ")"});
}

}  // namespace

Result<> call(World& world, const Action& action) {
    const auto& [verb, actor, other, name, amount, level, at, vars, seat] = action;
    const std::int64_t whole = base::round_whole(amount);
    switch (verb) {
        case Verb::walk: return world.walk(actor, at);
        case Verb::follow: return world.follow(actor, other);
        case Verb::move: return world.move(actor, amount);
        case Verb::stop: return world.stop(actor);
        case Verb::use: return world.use(actor, name, other);
        case Verb::say: return world.say(actor, world.content().text(name));
        case Verb::interact: return world.interact(actor, other);
        case Verb::loot: return world.loot(actor, other);
        case Verb::wear: return world.wear(actor, name);
        case Verb::take_off: return world.take_off(actor, name);
        case Verb::drop: return world.drop(actor, name, whole);
        case Verb::spawn: {
            const Result<ActorId> spawned = world.spawn(name, {.level = level, .at = at, .facing = amount});
            return spawned ? Result<>{} : spawned.error();
        }
        case Verb::remove: return world.remove(actor);
        case Verb::revive: return world.revive(actor);
        case Verb::place: return world.place(actor, {std::string(world.content().text(level)), at});
        case Verb::launch: return world.launch(actor, at, whole);
        case Verb::damage: return world.damage(actor, amount, {.cause = name, .by = other});
        case Verb::heal: return world.heal(actor, amount);
        case Verb::apply:
            return world.apply(actor, name,
                               {.by = other, .lasts = whole > 0 ? std::optional(whole) : std::nullopt, .vars = vars});
        case Verb::cure: return world.cure(actor, name);
        case Verb::give: return world.give(actor, name, whole);
        case Verb::tell: return world.tell(actor, name, {.from = other, .after = whole});
        case Verb::set: return world.set(actor, name, amount);
        case Verb::target: return world.set(actor, "target", other);
        case Verb::sleep: return world.set_sleep(actor, Sleep::asleep);
        case Verb::wake: return world.set_sleep(actor, Sleep::awake);
        case Verb::let_be: return world.set_sleep(actor, Sleep::automatic);
        default: return {};
    }
}

std::string in_words(const World& world, const Action& action) {
    const Content& content = world.content();
    if (action.verb == Verb::wait) {
        return base::join({"wait ", to_string(action.amount), action.amount == 1 ? " tick" : " ticks"});
    }
    const Wording wording = wording_of(action.verb);
    std::string words(wording.verb);
    const auto add = [&](std::string_view label, const std::string& value) {
        words += base::join({", ", label, " ", value});
    };
    if (action.actor) words += " " + called(world, action.actor);
    if (action.name) words += " " + base::quoted(content.text(action.name));
    if (action.seat != 0) add("peer", std::to_string(action.seat));
    if (action.other) add(wording.other, called(world, action.other));
    if (action.amount != 0 || action.verb == Verb::set) add(wording.amount, to_string(action.amount));
    if (action.level) add("in", base::quoted(content.text(action.level)));
    if (action.at != Point{})
        add(wording.at, base::join({"(", to_string(action.at.x), ", ", to_string(action.at.y), ")"}));
    for (const Setting& var : action.vars) add(var.name, "= " + to_string(std::get<Number>(var.value)));
    return words;
}

}  // namespace mobwright::testkit::soak
