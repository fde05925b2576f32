// The built-ins that queue a command for the actor that is their first argument.
#include <algorithm>

#include "rules/hits.hpp"
#include "rules/items.hpp"
#include "rules/natives.hpp"
#include "rules/timers.hpp"

namespace mobwright::rules {
namespace {

using content::Builtin;
using content::Expect;
using sim::Call;
using sim::Command;
using sim::Order;

MOBWRIGHT_INLINE Command& send(const Call& call, Order order) {
    Command& command = call.scene.worker.send(order, call[0].ref(), call.scene.ref(call.self()));
    command.hint = call.self();
    return command;
}

MOBWRIGHT_INLINE Ref blamed(const Call& call, unsigned by) {
    return call.has(by) ? call[by].ref() : answerable_for(call.scene, call.frame);
}

void damage(Call& call) {
    if (call.frame.reaction == sim::Reaction::spent) return;
    Command& command = send(call, Order::damage);
    command.amount = call[1].number();
    if (call.has(2)) command.cause = call[2];
    prepare_hit(call.scene, call.frame, blamed(call, 3), command);
}

void heal(Call& call) {
    Command& command = send(call, Order::heal);
    command.amount = call[1].number();
    if (!call.frame.own_hook) return;
    command.from = call.frame.source;
    command.effect = call.frame.effect;
}

void apply(Call& call) {
    const content::Symbol* symbol = named(call, call[1].name(), Expect::effect);
    if (symbol == nullptr) return;
    Command& command = send(call, Order::apply);
    command.effect = symbol->effect;
    if (call.has(3)) command.amount = std::max<Number>(call[3].number(), 1);
    const std::size_t first = take_values(call, 2);
    prepare_effect(call.scene, call.frame, origin_of(call.scene, call.frame, blamed(call, 4)), command, first);
}

void send_cure(Call& call) {
    Command& command = send(call, Order::cure);
    command.name = call[1].name();
    command.amount = call.number_or(2, base::largest);
    if (call.has(3)) command.third = call[3].ref();
}

void send_message(const Call& call, Number delay, bool any_life) {
    const Scene& scene = call.scene;
    if (named(call, call[1].name(), Expect::message) == nullptr || delay == base::largest) return;
    const sim::Values arguments = scene.worker.values_from(take_values(call, 2));
    // An actor's own timer is its own to set, so it is there at once.
    if (const Ref self = scene.ref(call.self()); delay > 0 && call[0].ref() == self) {
        return set_timer(scene, call.self(), call[1].name(), self, arguments, content::whole_ticks(delay));
    }
    Command& command = send(call, Order::tell);
    command.name = call[1].name();
    command.values = arguments;
    command.amount = delay;
    command.any_life = any_life;
}

void give(Call& call) {
    const content::Symbol* symbol = named(call, call[1].name(), Expect::item);
    const std::int64_t count = item_count(call.number_or(2, 1));
    if (symbol == nullptr || count == 0) return;
    if (!call.has(3)) {
        call.scene.worker.mint(symbol->item, count);
    } else if (!take_out(call.scene, call.self(), symbol->item, count, call[0].ref())) {
        refuse(call.scene, call.self(), Refusal::lacks, call[1].name(), call[0].ref());
        return;
    }
    send_items(call.scene, call.self(), call[0].ref(), symbol->item, count);
}

void take(Call& call) {
    if (named(call, call[1].name(), Expect::item) == nullptr) return;
    Command& command = send(call, Order::take);
    command.name = call[1].name();
    command.amount = call.number_or(2, 1);
    if (call.has(3)) command.cause = call[3];
}

void send_launch(Call& call) {
    Number stride = std::max(Number(), call.scene.game.settings.per_tick(call[2].number()));
    Number ticks = base::largest;
    if (const Number range = std::max(Number(), call.number_or(3, base::largest));
        range != base::largest && stride > 0) {
        // The pace is evened out, so that it ends at exactly its range.
        ticks = std::max<std::int64_t>(1, base::ceil_whole(range / stride));
        stride = range / ticks;
    }
    Command& command = send(call, Order::launch);
    command.spot.at = base::towards(call[1].number(), stride);
    command.spot.at.z = call.scene.game.settings.per_tick(call.number_or(6, 0));
    command.amount = ticks;
    if (call.has(4)) command.third = call[4].ref();
    command.piercing = call.has(5) && call[5].flag();
}

}  // namespace

void add_command_natives(NativeTable& table) {
    table[Builtin::damage] = damage;
    table[Builtin::heal] = heal;
    table[Builtin::apply] = apply;
    table[Builtin::cure] = send_cure;
    table[Builtin::tell] = [](Call& call) {
        send_message(call, call.has(3) ? std::max<Number>(call[3].number(), 1) : 0, false);
    };
    table[Builtin::reward] = [](Call& call) { send_message(call, 0, true); };
    table[Builtin::give] = give;
    table[Builtin::take] = take;
    table[Builtin::loot] = [](Call& call) { send(call, Order::loot); };
    table[Builtin::interact] = [](Call& call) { send(call, Order::interact); };
    table[Builtin::launch] = send_launch;
    table[Builtin::place] = [](Call& call) { send(call, Order::place).spot = where(call, 1).spot; };
    table[Builtin::knock_down] = [](Call& call) { send(call, Order::knock_down).amount = call[1].number(); };
    table[Builtin::interrupt] = [](Call& call) { send(call, Order::interrupt); };
    table[Builtin::revive] = [](Call& call) {
        send(call, Order::revive).spot = call.has(1) ? where(call, 1).spot : record::Spot{};
    };
    table[Builtin::remove] = [](Call& call) { send(call, Order::remove); };
}

}  // namespace mobwright::rules
