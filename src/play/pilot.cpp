#include "play/pilot.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "play/subject.hpp"
#include "rules/abilities.hpp"
#include "rules/fixings.hpp"
#include "world/input.hpp"
#include "world/values.hpp"

namespace mobwright::play {
namespace {

using rules::Refusal;
using world::Act;
using world::Input;

/// After so many walks that brought it no nearer, it tries from where it is, and the refusal says why.
constexpr unsigned most_walks = 6;
constexpr double seconds_between_walks = 0.4;

constexpr std::array<std::pair<std::string_view, Act>, 12> acts{{{"walk", Act::walk},
                                                                 {"move", Act::move},
                                                                 {"stop", Act::stop},
                                                                 {"follow", Act::follow},
                                                                 {"attack", Act::use},
                                                                 {"use", Act::use},
                                                                 {"loot", Act::loot},
                                                                 {"interact", Act::interact},
                                                                 {"say", Act::say},
                                                                 {"wear", Act::wear},
                                                                 {"take_off", Act::take_off},
                                                                 {"drop", Act::drop}}};

std::optional<Act> act_of(std::string_view verb) {
    for (const auto& [word, act] : acts) {
        if (word == verb) return act;
    }
    return std::nullopt;
}

Result<Input> input_of(const Request& request, const content::Game& game, ActorId player) {
    Input input{.act = *act_of(request.verb()), .actor = player, .other = request.actor("other")};
    if (input.act == Act::walk) {
        const std::optional<Point> to = request.spot("to");
        if (!to) return request.lacks("to");
        input.spot.at = *to;
    }
    if (input.act == Act::move) input.amount = request.number("heading").value_or(0);
    if (input.act == Act::drop) input.amount = std::max<std::int64_t>(1, request.whole("count").value_or(1));
    if (input.act == Act::say) input.text = request.text("text");
    if (input.text.size() > world::longest_speech)
        return base::error("limit", "speech may be at most 4,096 bytes long", "split it");
    const content::Expect expect = world::name_expected_by(input.act);
    const std::string& name = request.text(input.act == Act::use ? "what" : "item");
    if (expect == content::Expect::anything || (name.empty() && request.verb() == "attack")) return input;
    const Result<Name> resolved = world::resolve(game, name, expect);
    if (!resolved) return resolved.error();
    input.name = *resolved;
    return input;
}

/// Its quickest plain blow; or else, as among weapons that are listed from the weakest, the last that it can use.
Name usual_attack(const Subject& own, Ref other) {
    Name blow;
    Name last;
    Number quickest = base::largest;
    for (const Name name : own.scene.kind(own.slot).abilities) {
        const content::Ability& ability = own.ability(name);
        const Number cooldown = own.evaluate(ability.cooldown, other).number();
        if (ability.range.given && ability.costs.empty() && !ability.cast.given && cooldown < quickest) {
            quickest = cooldown;
            blow = name;
        }
        const auto affords = [&](const content::Cost& cost) {
            return own.scene.var(own.slot, cost.var).number() >= own.evaluate(cost.amount, other).number();
        };
        if (std::ranges::all_of(ability.costs, affords) &&
            (!ability.needs || own.evaluate({.script = ability.needs}, other).flag()))
            last = name;
    }
    return blow ? blow : last;
}

struct Prospect {
    bool over = false;  ///< There is nothing more to be done.
    bool held = false;  ///< It is casting, down or under another's control.
    bool near = false;
    bool walking = false;
    bool cooling = false;
    bool futile = false;  ///< It would be refused, and waiting will not help.
    Name what{};
};

bool is_near_enough(const Subject& own, const world::Found& other, const Order& order, Name what) {
    const Number gap = rules::gap_between(own.scene, own.slot, other.slot);
    if (!what) return gap <= own.scene.game.settings.reach;
    const content::Ability& ability = own.ability(what);
    if (ability.range.given) return gap <= own.evaluate(ability.range, other.core().ref).number();
    if (order.verb != "attack") return true;
    // With no range to go by, what costs something is taken for a shot, and anything else for a blow.
    if (ability.costs.empty()) return gap * 2 <= own.scene.game.settings.reach;
    const Point eye = own.body.at + Point{0, 0, base::half(own.stat(content::stats::height))};
    return own.scene.level.space->in_sight(eye, own.scene.body(other.slot).at,
                                           own.scene.stat(other.slot, content::stats::height).number());
}

Prospect prospect_of(const world::State& state, ActorId player, const Order& order) {
    const world::Found self = state.find(player);
    const world::Found other = state.find(order.other);
    if (!self || !other || self.level != other.level || self.core().status == Status::dead ||
        other.core().status == Status::dead)
        return {.over = true};
    const Subject own(state, self);
    const bool attacks = order.verb == "attack";
    const Name what = attacks && !order.what ? usual_attack(own, other.core().ref) : order.what;
    if (attacks && (!what || other.core().status == Status::inert)) return {.over = true};
    const Refusal refusal =
        what ? rules::obstacle_to_use(own.scene, own.slot, own.ability(what), {other.core().ref}) : Refusal::none;
    return {.held = own.detail.cast.what || rules::incapacity(own.scene, own.slot) != Refusal::none,
            .near = is_near_enough(own, other, order, what),
            .walking = own.detail.walk.under_way,
            .cooling = refusal == Refusal::cooldown,
            .futile = refusal == Refusal::cost || refusal == Refusal::lacks || refusal == Refusal::unusable ||
                      refusal == Refusal::needs,
            .what = what};
}

}  // namespace

bool Pilot::is_an_act(const Request& request) { return act_of(request.verb()).has_value(); }

Result<> Pilot::take(const Request& act, const World& world, ActorId player, const Perform& perform) {
    const world::State& state = world::state_of(world);
    if (!state.find(player)) return base::error("no_player", "there is no character to play just now");
    const Result<Input> input = input_of(act, state.game, player);
    if (!input) return input.error();
    if (input->other && !state.find(input->other)) return world::gone(input->other);
    if (input->act == Act::move) {
        order_ = {.verb = act.verb(), .heading = input->amount};
        return {};
    }
    const bool has_errand = input->act == Act::loot || input->act == Act::interact || act.verb() == "attack" ||
                            (input->act == Act::use && input->other);
    if (!has_errand) {
        if (input->act <= Act::stop) forget();
        static_cast<void>(perform(*input));
        return {};
    }
    if (!input->other) return act.lacks("other");
    const Order before = std::exchange(order_, {.verb = act.verb(), .other = input->other, .what = input->name});
    walks_ = 0;
    next_walk_ = 0;
    pursue(world, player, perform);
    // A spell that went off at once does not end the fight.
    if (act.verb() == "use" && order_.verb.empty() && before.verb == "attack") order_ = before;
    return {};
}

void Pilot::steer(const World& world, ActorId player, const Perform& perform) {
    if (order_.verb.empty()) return;
    if (order_.verb != "move") return pursue(world, player, perform);
    const world::State& state = world::state_of(world);
    const world::Found self = state.find(player);
    if (self && rules::incapacity(state.scene(*self.level), self.slot) == Refusal::none)
        static_cast<void>(perform({.act = Act::move, .actor = player, .amount = order_.heading}));
}

void Pilot::pursue(const World& world, ActorId player, const Perform& perform) {
    const Prospect prospect = prospect_of(world::state_of(world), player, order_);
    if (prospect.over) return forget();
    if (prospect.held) return;
    const bool gives_up = prospect.futile || (walks_ >= most_walks && !prospect.walking);
    if (!prospect.near && !gives_up) {
        if ((prospect.walking && walks_ > 0) || world.tick() < next_walk_) return;
        ++walks_;
        next_walk_ = world.tick() + content::whole_ticks(seconds_between_walks / world.content().info().tick_seconds);
        static_cast<void>(perform({Act::follow, player, order_.other}));
        return;
    }
    if (prospect.walking && walks_ > 0) static_cast<void>(perform({Act::stop, player}));
    walks_ = 0;
    const bool goes_on = order_.verb == "attack" && !gives_up;
    if (goes_on && prospect.cooling) return;
    static_cast<void>(perform({*act_of(order_.verb), player, order_.other, prospect.what}));
    if (!goes_on) forget();
}

}  // namespace mobwright::play
