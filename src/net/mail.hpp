// A command or a call of the host, on its way to whoever owns its actor.
#pragma once

#include <cstdint>
#include <vector>

#include "world/input.hpp"

namespace mobwright::net {

struct Mail {
    std::uint64_t number = 0;          ///< Its place in an inbox.
    std::vector<world::Input> call{};  ///< The one call. Without it, all the rest is a sim::Command.
    std::uint8_t order = 0;
    std::uint8_t hook = 0;
    bool any_life = false;
    bool reaction = false;
    std::uint16_t depth = 0;
    EffectId effect{};
    Name name{};
    Ref to{};
    Ref from{};
    Ref third{};
    Number amount{};
    std::vector<Name> cause{};
    bool piercing = false;
    std::vector<record::Var> values{};
    record::Spot spot{};

    [[nodiscard]] ActorId receiver() const { return call.empty() ? to.id() : call.front().actor; }

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "number", &Mail::number),      field(2, "call", &Mail::call),
                          field(3, "order", &Mail::order),        field(4, "hook", &Mail::hook),
                          field(5, "any_life", &Mail::any_life),  field(6, "reaction", &Mail::reaction),
                          field(7, "depth", &Mail::depth),        field(8, "effect", &Mail::effect),
                          field(9, "name", &Mail::name),          field(10, "to", &Mail::to),
                          field(11, "from", &Mail::from),         field(12, "third", &Mail::third),
                          field(13, "amount", &Mail::amount),     field(14, "cause", &Mail::cause),
                          field(15, "piercing", &Mail::piercing), field(16, "values", &Mail::values),
                          field(17, "spot", &Mail::spot)};
    }
    friend bool operator==(const Mail&, const Mail&) = default;
};

Mail mail_of(const sim::Letter& letter);
sim::Letter letter_of(const Mail& mail);

/// Whether the rules or a host could have sent it. Any that comes from outside must pass this first.
bool could_be_sent(const Mail& mail, const world::State& state);

/// Counts the items that it carries, if it does, as being in this world.
void mint_cargo(world::State& state, const Mail& mail);

/// Carries it out, or leaves it at the border again.
void deliver(world::State& state, const Mail& mail);

}  // namespace mobwright::net
