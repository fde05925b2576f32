#include "net/mail.hpp"

#include <algorithm>

#include "content/naming.hpp"
#include "rules/items.hpp"

namespace mobwright::net {
namespace {

using content::Expect;
using content::Hook;
using sim::Order;

/// The others are run only by the actor's own rules.
constexpr std::array sent_hooks{Hook::dealt, Hook::kill, Hook::chat, Hook::touch, Hook::cross, Hook::land};

bool could_be_ordered(const Mail& mail, const world::State& state) {
    const content::Game& game = state.game;
    const auto is = [&](Name name, Expect expect) { return content::names_a(game, game[name], expect); };
    const auto cause_is = [&](Expect expect) { return mail.cause.size() == 1 && is(mail.cause.front(), expect); };
    const auto hook = static_cast<Hook>(mail.hook);
    switch (static_cast<Order>(mail.order)) {
        case Order::give:
            return is(mail.name, Expect::item) && rules::item_count(mail.amount) > 0 && mail.spot.level &&
                   state.tuning.open_levels[mail.spot.level.index];
        case Order::take: return is(mail.name, Expect::item) && mail.cause.size() <= 1;
        case Order::lose: return cause_is(Expect::kind);
        case Order::hook: return content::has(sent_hooks, hook) && (hook != Hook::kill || cause_is(Expect::kind));
        case Order::apply: return mail.effect && !game[mail.effect].abstract;
        case Order::tell: return bool(mail.name);
        default: return mail.order <= static_cast<unsigned>(Order::revive);
    }
}

}  // namespace

Mail mail_of(const sim::Letter& letter) {
    const sim::Command& command = letter.command;
    Mail mail{.order = static_cast<std::uint8_t>(command.order),
              .hook = static_cast<std::uint8_t>(command.hook),
              .any_life = command.any_life,
              .reaction = command.reaction,
              .depth = command.depth,
              .effect = command.effect,
              .name = command.name,
              .to = command.to,
              .from = command.from,
              .third = command.third,
              .amount = command.amount,
              .piercing = command.piercing,
              .values = letter.values,
              .spot = command.spot};
    static_cast<void>(Cause::of(command.cause).any([&](Name tag) {
        mail.cause.insert(mail.cause.begin(), tag);
        return false;
    }));
    return mail;
}

sim::Letter letter_of(const Mail& mail) {
    Cause cause;
    for (const Name tag : mail.cause) cause = cause.with(tag);
    return {{.order = static_cast<Order>(mail.order),
             .hook = static_cast<Hook>(mail.hook),
             .any_life = mail.any_life,
             .reaction = mail.reaction,
             .depth = mail.depth,
             .effect = mail.effect,
             .name = mail.name,
             .to = mail.to,
             .from = mail.from,
             .third = mail.third,
             .amount = mail.amount,
             .cause = cause.word(),
             .spot = mail.spot,
             .piercing = mail.piercing},
            mail.values};
}

bool could_be_sent(const Mail& mail, const world::State& state) {
    if (!mail.call.empty()) return mail.call.size() == 1 && world::is_possible(mail.call.front(), state.game);
    // The values of speech are the phrases that it holds, which belong to no var.
    const bool speech = static_cast<Order>(mail.order) == Order::hook && static_cast<Hook>(mail.hook) == Hook::chat;
    const auto typed = [&](const record::Var& var) {
        return speech ? !var.name && var.type == Scalar::name : var.name && state.game[var.name].type == var.type;
    };
    return mail.to && mail.depth <= 2 * sim::budget::depth && mail.cause.size() <= Cause::capacity &&
           std::ranges::all_of(mail.values, typed) && could_be_ordered(mail, state);
}

void mint_cargo(world::State& state, const Mail& mail) {
    if (mail.call.empty() && static_cast<Order>(mail.order) == Order::give)
        state.worker.mint(state.game[mail.name].item, rules::item_count(mail.amount));
}

void deliver(world::State& state, const Mail& mail) {
    if (mail.call.empty()) {
        state.worker.letters.push_back(letter_of(mail));
        state.pause();
    } else {
        // A rule's refusal is an event, and nobody waits for any other.
        static_cast<void>(world::perform(state, mail.call.front()));
    }
}

}  // namespace mobwright::net
