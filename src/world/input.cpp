#include "world/input.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "content/naming.hpp"
#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/hits.hpp"
#include "rules/intents.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/senses.hpp"
#include "rules/sleep.hpp"
#include "rules/stats.hpp"
#include "rules/stepping.hpp"
#include "rules/traits.hpp"
#include "rules/walking.hpp"
#include "world/border.hpp"
#include "world/characters.hpp"
#include "world/values.hpp"

namespace mobwright::world {
namespace {

using content::Expect;
using rules::Refusal;
using sim::Order;
using sim::Scene;
using sim::Slot;

/// A player may walk anywhere that can be clicked on.
constexpr std::uint16_t host_path_limit = rules::longest_path_limit;

Refusal set_off(const Scene& scene, Slot slot, const rules::Goal& goal) {
    if (rules::incapacity(scene, slot) == Refusal::none) {
        rules::stop_cast(scene, slot);
        if (scene.body(slot).flight > 0) rules::stop_moving(scene, slot);
        // A player who asks again may have opened a door since, so a failed search is not remembered.
        if (!scene.detail(slot).walk.complete) {
            rules::stop_walking(scene, slot);
            scene.edit(slot).walk.retry = {};
        }
    }
    return rules::walk(scene, slot, goal);
}

Refusal move(const Scene& scene, Slot slot, Number heading) {
    if (rules::incapacity(scene, slot) == Refusal::none) rules::stop_moving(scene, slot);
    const Number stride = scene.stat(slot, content::stats::stride).number();
    return rules::step(scene, slot, heading, stride);
}

void say(const Scene& scene, Slot slot, const std::string& words) {
    rules::speak(scene, slot, scene.worker.log.keep(words), scene.game.phrases_in(words));
}

void set_sleep(const Scene& scene, Slot slot, Number choice) {
    using record::Wakefulness;
    const bool asleep = scene.core(slot).asleep() && scene.game.settings.sleep != content::SleepMode::by_host;
    rules::set_wakefulness(scene, slot,
                           choice == static_cast<int>(Sleep::asleep)  ? Wakefulness::held_asleep
                           : choice == static_cast<int>(Sleep::awake) ? Wakefulness::held_awake
                           : asleep                                   ? Wakefulness::asleep
                                                                      : Wakefulness::awake);
}

/// What the actor does itself. It is empty if the input is a command instead.
std::optional<Refusal> act(const Scene& scene, Slot slot, const Input& input, Ref other) {
    const ItemId item = scene.game[input.name].item;
    switch (input.act) {
        case Act::walk: return set_off(scene, slot, {.at = input.spot.at, .limit = host_path_limit});
        case Act::follow: {
            const Slot whom = scene.actors.find(other);
            return whom == sim::no_slot ? rules::refuse(scene, slot, Refusal::gone)
                                        : set_off(scene, slot, {.whom = whom, .limit = host_path_limit});
        }
        case Act::move: return move(scene, slot, input.amount);
        case Act::use:
            return rules::use(scene, slot, input.name,
                              input.placed ? rules::Aim{.at = input.spot.at} : rules::Aim{other});
        case Act::wear: return rules::wear(scene, slot, item);
        case Act::take_off: return rules::take_off(scene, slot, item);
        case Act::drop: return rules::drop(scene, slot, item, rules::item_count(input.amount));
        case Act::stop:
            if (const Refusal why = rules::incapacity(scene, slot); why != Refusal::none)
                return rules::refuse(scene, slot, why);
            rules::stop_walking(scene, slot);
            break;
        case Act::moved: return rules::take_move(scene, slot, input.spot.at);
        case Act::answer:
            if (input.key >> 32 != scene.ref(slot).life()) return Refusal::stale;
            return rules::take_answer(scene, slot, static_cast<std::uint32_t>(input.key), input.flag, other);
        case Act::touched: rules::send_hook(scene, rules::Hook::touch, other, scene.ref(slot)); break;
        case Act::set_key: scene.edit(slot).key = input.key; break;
        case Act::say: say(scene, slot, input.text); break;
        case Act::set_sleep: set_sleep(scene, slot, input.amount); break;
        case Act::script: {
            sim::Frame frame{.slot = slot, .arguments = scene.worker.keep(input.values)};
            sim::run(scene, frame,
                     scene.game.queries[static_cast<std::size_t>(base::floor_whole(input.amount))].script);
            break;
        }
        case Act::set:
            for (const record::Var& var : input.values) rules::write_var(scene, slot, var.name, var.value);
            break;
        default: return std::nullopt;
    }
    return Refusal::none;
}

Refusal command(const Scene& scene, Slot slot, const Input& input, Ref other) {
    sim::Command command{.name = input.name,
                         .to = scene.ref(slot),
                         .from = other,
                         .amount = input.amount,
                         .values = scene.worker.keep(input.values),
                         .spot = input.spot};
    switch (input.act) {
        case Act::interact:
        case Act::loot:
            command.order = input.act == Act::loot ? Order::loot : Order::interact;
            std::swap(command.to, command.from);
            if (const Slot holder = scene.actors.find(other); holder != sim::no_slot) {
                if (!scene.is(holder, sim::mark::copy)) return rules::obey(scene, holder, command);
                scene.worker.queue.add(command);
                return Refusal::none;
            }
            return rules::refuse(scene, slot, Refusal::gone);
        case Act::damage:
            command.order = Order::damage;
            command.cause = input.name;
            rules::attribute_hit(scene, {.slot = slot}, rules::origin_of(scene, other), command);
            break;
        case Act::apply:
            command.order = Order::apply;
            command.effect = scene.game[input.name].effect;
            rules::prepare_effect(scene, {.slot = slot}, rules::origin_of(scene, other), command, command.values.first);
            break;
        case Act::give:
            command.order = Order::give;
            if (rules::item_count(input.amount) == 0) return Refusal::none;
            scene.worker.mint(scene.game[input.name].item, rules::item_count(input.amount));
            break;
        case Act::revive: command.order = Order::revive; break;
        case Act::place: command.order = Order::place; break;
        case Act::launch: command.order = Order::launch; break;
        case Act::heal: command.order = Order::heal; break;
        case Act::cure: command.order = Order::cure; break;
        case Act::tell: command.order = Order::tell; break;
        default: command.order = Order::remove; break;
    }
    return rules::obey(scene, slot, command);
}

Refusal spawn(const Scene& scene, const Input& input, ActorId& spawned) {
    const Slot master = input.other ? scene.actors.find(input.other) : sim::no_slot;
    if (input.other && (master == sim::no_slot || scene.core(master).status == Status::dead)) return Refusal::gone;
    const std::size_t first_value = scene.worker.keep(input.values).first;
    rules::Birth birth{.kind = scene.game[input.name].kind,
                       .at = input.spot.at,
                       .heading = input.amount,
                       .master = input.other ? scene.ref(master) : Ref{},
                       .key = input.key};
    const Refusal why = rules::make_room(scene, birth);
    if (why == Refusal::limit && scene.worker.wanted.has(EventType::refused)) {
        scene.worker.log.events.push_back({.type = EventType::refused,
                                           .tick = scene.now,
                                           .kind = input.name,
                                           .name = input.name,
                                           .text = rules::reason_of(why).word,
                                           .key = input.key});
    }
    if (why != Refusal::none) return why;
    if (birth.master) rules::inherit_origin(scene, {.slot = master}, birth);
    birth.presets = scene.worker.values_from(first_value);
    const Slot slot = rules::create(scene, birth);
    rules::send_begin(scene, slot);
    spawned = scene.ref(slot).id();
    return Refusal::none;
}

bool reaches_the_dead(Act act) {
    return act == Act::remove || act == Act::revive || act == Act::give || act == Act::set_key;
}

/// A call on a copy is its owner's to carry out. Facts about its body are nobody's but the owner's to give.
Result<ActorId> pass_on(State& state, const Input& input, const Found& other) {
    Border& border = *state.border;
    const bool is_fact = input.act == Act::moved || input.act == Act::answer || input.act == Act::touched;
    if (is_fact || (border.partial && !is_a_players_to_ask(input, border.character, other && !is_copy(other))))
        return refused(Refusal::not_owner);
    if (border.partial && border.inputs.size() >= Border::most_waiting)
        return base::error("limit", "1,000 calls are waiting for the server already", "try again when it answers");
    border.inputs.push_back(input);
    return ActorId{};
}

}  // namespace

Expect name_expected_by(Act act) {
    switch (act) {
        case Act::use: return Expect::usable;
        case Act::wear:
        case Act::take_off:
        case Act::drop:
        case Act::give: return Expect::item;
        case Act::spawn: return Expect::kind;
        case Act::apply: return Expect::effect;
        case Act::cure: return Expect::effect_or_tag;
        case Act::tell: return Expect::message;
        default: return Expect::anything;
    }
}

bool is_possible(const Input& input, const content::Game& game) {
    const auto typed = [&](const record::Var& var) {
        return var.name && var.owner == 0 && game[var.name].type == var.type;
    };
    if (!content::names_a(game, game[input.name], name_expected_by(input.act)) ||
        !std::ranges::all_of(input.values, typed) || input.text.size() > longest_speech)
        return false;
    if (input.act != Act::script) return true;
    const auto query = static_cast<std::uint64_t>(base::floor_whole(input.amount));
    return query < game.queries.size() && game.queries[static_cast<std::size_t>(query)].type == content::Type::nothing;
}

Error gone(ActorId actor) { return base::error("gone", "the actor " + to_string(actor) + " is gone"); }

Error refused(Refusal refusal) {
    const rules::Reason& reason = rules::reason_of(refusal);
    return base::error(std::string(reason.word), base::join({"refused: ", reason.meaning}));
}

Result<ActorId> perform(State& state, const Input& input) {
    if (is_nan(input.amount) || is_nan(input.spot.at)) return not_finite();
    if (state.recorder) state.recorder->add(state, input);
    const bool at_the_door = input.act == Act::enter || input.act == Act::leave || input.act == Act::spawn;
    if (at_the_door && is_a_peers(state)) return refused(Refusal::not_owner);
    if (input.act == Act::enter) return enter(state, input);
    if (input.act == Act::leave) return leave(state, input.actor);
    ActorId spawned;
    Refusal refusal = Refusal::none;
    sim::Level* level = nullptr;
    if (input.act == Act::spawn) {
        level = input.spot.level ? state.levels[input.spot.level.index].get() : nullptr;
        if (level == nullptr) return refused(Refusal::no_level);
        refusal = spawn(state.scene(*level), input, spawned);
    } else {
        const Found actor = state.find(input.actor);
        if (!actor || (actor.core().status == Status::dead && !reaches_the_dead(input.act)))
            return input.act == Act::answer ? refused(Refusal::stale) : gone(input.actor);
        const Found other = input.other ? state.find(input.other) : Found{};
        if (input.other && !other && (input.act <= Act::loot || input.act == Act::touched)) return gone(input.other);
        if (is_copy(actor) && input.act != Act::set_key) return pass_on(state, input, other);
        level = actor.level;
        const Scene scene = state.scene(*level);
        const Ref second = other ? other.core().ref : Ref{};
        const std::optional<Refusal> acted = act(scene, actor.slot, input, second);
        if (acted && !is_copy(actor)) rules::settle(scene, actor.slot);
        refusal = acted ? *acted : command(scene, actor.slot, input, second);
    }
    rules::drain(state.scene(*level));
    state.rest(*level);
    state.pause();
    if (refusal != Refusal::none) return refused(refusal);
    return spawned;
}

}  // namespace mobwright::world
