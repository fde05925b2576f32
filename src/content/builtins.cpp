#include "content/builtins.hpp"

#include <array>

namespace mobwright::content {
namespace {

constexpr Parameter number(std::string_view name, Need need = Need::required) { return {name, Takes::number, need}; }
constexpr Parameter actor(std::string_view name, Need need = Need::required) { return {name, Takes::actor, need}; }
constexpr Parameter where(std::string_view name, Need need = Need::required) { return {name, Takes::where, need}; }
constexpr Parameter values(std::string_view name) { return {name, Takes::values, Need::optional}; }
constexpr Parameter word(std::string_view name, Expect expect, Need need = Need::required) {
    return {name, Takes::name, need, expect};
}

constexpr Parameter who = actor("who");
constexpr Parameter item = word("item", Expect::item);
constexpr Parameter message = word("message", Expect::message);
constexpr Parameter count = number("count", Need::optional);
constexpr Parameter by = actor("by", Need::option);
constexpr Parameter within = number("within", Need::option);
constexpr Parameter limit = number("limit", Need::option);

Signature action(std::string_view name, Builtin builtin, std::vector<Parameter> parameters,
                 Type result = Type::nothing) {
    return {name, builtin, Access::actions, result, std::move(parameters)};
}

Signature question(std::string_view name, Builtin builtin, std::vector<Parameter> parameters, Type result,
                   Type element = Type::nothing) {
    return {name, builtin, Access::questions, result, std::move(parameters), element};
}

Signature pure(std::string_view name, Op op, std::vector<Parameter> parameters = {number("x")}) {
    return {name, Builtin::inlined, Access::constant, Type::number, std::move(parameters), Type::nothing, op};
}

std::vector<Signature> all_signatures() {
    using B = Builtin;
    return {
        action("damage", B::damage, {who, number("amount"), {"tags", Takes::tags, Need::optional}, by}),
        action("heal", B::heal, {who, number("amount")}),
        action("apply", B::apply,
               {who, word("effect", Expect::effect), values("vars"), number("lasts", Need::option), by}),
        action("cure", B::cure, {who, word("effect_or_tag", Expect::effect_or_tag), number("count", Need::option), by}),
        action("tell", B::tell, {who, message, values("arguments"), number("after", Need::option)}),
        action("reward", B::reward, {who, message, values("arguments")}),
        action("give", B::give, {who, item, count, actor("from", Need::option)}),
        action("take", B::take, {who, item, count, word("reply", Expect::message, Need::option)}),
        action("loot", B::loot, {who}),
        action("interact", B::interact, {who}),
        action("launch", B::launch,
               {who, number("heading"), number("speed", Need::required_option), number("range", Need::option),
                actor("toward", Need::option), Parameter{"through", Takes::flag, Need::option},
                number("rise", Need::option)}),
        action("place", B::place, {who, where("where")}),
        action("knock_down", B::knock_down, {who, number("duration")}),
        action("interrupt", B::interrupt, {who}),
        action("revive", B::revive, {who, where("at", Need::option)}),
        action("remove", B::remove, {who}),

        action("use", B::use, {word("ability_or_item", Expect::usable), where("other", Need::optional)}, Type::flag),
        action("spawn", B::spawn,
               {word("kind_or_pool", Expect::kind_or_pool), values("vars"), where("at", Need::option),
                Parameter{"bound", Takes::flag, Need::option}},
               Type::actor),
        action("walk", B::walk, {where("goal"), within, limit}, Type::flag),
        action("step", B::step, {number("heading"), number("distance")}, Type::flag),
        action("lift", B::lift, {number("distance"), Parameter{"force", Takes::flag, Need::option}}, Type::flag),
        action("stop", B::stop, {}),
        action("say", B::say, {word("text", Expect::anything)}),
        action("noise", B::noise, {number("radius")}),
        action("provoke", B::provoke, {who, number("amount")}),
        action("wear", B::wear, {item}, Type::flag),
        action("take_off", B::take_off, {item}, Type::flag),
        action("drop", B::drop, {item, count}, Type::flag),
        action("unschedule", B::unschedule, {message}),
        action("emit", B::emit, {word("name", Expect::anything), number("amount", Need::optional)}),

        action("show", B::show, {word("frame", Expect::anything)}),

        question("near", B::near,
                 {number("radius"), {"filter", Takes::flag, Need::optional}, number("by", Need::option)}, Type::list,
                 Type::actor),
        question("distance", B::distance, {where("a"), where("b", Need::optional)}, Type::number),
        question("aim", B::aim, {}, Type::place),
        question("gap", B::gap, {where("where")}, Type::number),
        question("bearing", B::bearing, {where("where")}, Type::number),
        question("sees", B::sees, {where("where"), number("arc", Need::option)}, Type::flag),
        question("reaches", B::reaches, {where("goal"), within, limit}, Type::flag),
        question("trace", B::trace,
                 {number("heading"), number("range"), actor("toward", Need::option),
                  word("only", Expect::tag, Need::option)},
                 Type::actor),
        question("fits", B::fits, {where("where")}, Type::flag),
        question("inside", B::inside, {word("area", Expect::area), where("where", Need::optional)}, Type::flag),
        {"spot", B::inlined, Access::constant, Type::place,
         std::vector{word("level", Expect::level), number("x"), number("y", Need::optional)}},
        question("offset", B::offset, {where("where"), number("x"), number("y"), number("z", Need::optional)},
                 Type::place),
        question("carried", B::carried, {who, word("item_or_tag", Expect::item_or_tag)}, Type::number),
        question("items", B::items, {who}, Type::list, Type::name),
        question("wearing", B::wearing, {who, word("slot", Expect::slot)}, Type::name),
        question("stacks", B::stacks, {who, word("effect_or_tag", Expect::effect_or_tag)}, Type::number),
        question("ready", B::ready, {word("ability_or_item", Expect::usable)}, Type::flag),
        question("threat", B::threat, {who}, Type::number),
        question("rivals", B::rivals, {}, Type::list, Type::actor),
        question("minions", B::minions, {}, Type::list, Type::actor),
        question("floor_at", B::floor_at, {where("where", Need::optional)}, Type::number),
        question("ceiling_at", B::ceiling_at, {where("where", Need::optional)}, Type::number),
        question("floors_beside", B::floors_beside, {}, Type::list, Type::number),
        question("ceilings_beside", B::ceilings_beside, {}, Type::list, Type::number),
        question("echo", B::echo, {}, Type::actor),

        question("events", B::events,
                 {word("type", Expect::anything), actor("who", Need::optional),
                  word("name", Expect::anything, Need::optional)},
                 Type::list, Type::event),
        question("view", B::view, {who, word("peer", Expect::anything)}, Type::actor),

        question("chance", B::chance, {number("p")}, Type::flag),
        question("random", B::random, {number("low", Need::optional), number("high", Need::optional)}, Type::number),
        question("pick", B::pick, {word("list_or_pool", Expect::pool)}, Type::name),
        question("range", B::range, {number("count")}, Type::list, Type::number),
        pure("min", Op::min, {number("a"), number("b")}),
        pure("max", Op::max, {number("a"), number("b")}),
        pure("mod", Op::mod, {number("a"), number("b")}),
        pure("clamp", Op::finish, {number("x"), number("low"), number("high")}),
        pure("abs", Op::abs),
        pure("floor", Op::floor),
        pure("ceil", Op::ceil),
        pure("round", Op::round),
        pure("sqrt", Op::sqrt),
        pure("log", Op::log),
        pure("sin", Op::sin, {number("degrees")}),
        pure("cos", Op::cos, {number("degrees")}),
    };
}

constexpr std::array all_fields{
    Field{"target", Builtin::target, Type::actor},
    Field{"master", Builtin::master, Type::actor},
    Field{"home", Builtin::home, Type::place},
    Field{"at", Builtin::at, Type::place},
    Field{"facing", Builtin::facing, Type::number},
    Field{"radius", Builtin::radius, Type::number},
    Field{"kind", Builtin::kind, Type::name, Expect::kind},
    Field{"state", Builtin::state, Type::name, Expect::state},
    Field{"life", Builtin::life, Type::number},
    Field{"heard", Builtin::heard, Type::actor},
    Field{"was", Builtin::was, Type::name, Expect::kind},
    Field{"moving", Builtin::moving, Type::flag},
    Field{"casting", Builtin::casting, Type::flag},
    Field{"asleep", Builtin::asleep, Type::flag},
};

constexpr std::array all_event_fields{
    Field{"tick", Builtin::event_tick, Type::time},      Field{"amount", Builtin::event_amount, Type::number},
    Field{"ticks", Builtin::event_amount, Type::number}, Field{"name", Builtin::event_name, Type::name},
    Field{"other", Builtin::event_other, Type::actor},
};

}  // namespace

std::string_view describe(Type type) {
    constexpr std::array<std::string_view, 12> words{"no value",  "a number", "a flag",  "a time",
                                                     "a name",    "an actor", "a place", "a cause",
                                                     "an effect", "an event", "a list",  "a value"};
    return words[static_cast<unsigned>(type)];
}

std::span<const Signature> signatures() {
    static const std::vector<Signature> all = all_signatures();
    return all;
}

std::span<const Field> fields() { return all_fields; }

std::span<const Field> event_fields() { return all_event_fields; }

}  // namespace mobwright::content
