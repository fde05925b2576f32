#include <algorithm>

#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr std::int64_t most_of_an_item = 1'000'000'000'000;

void read_stats(Builder& builder, Kind& kind, const Node* table, const Scope& outer) {
    for (const Node& node : children(table)) {
        Scope scope = outer.at("stats." + node.key, Access::own_values);
        scope.defines = builder.intern(node.key);
        const StatId stat = builder.game[scope.defines].stat;
        if (stat) read_formula(builder, kind.stats[stat.index], &node, scope, type_of(builder, scope.defines, true));
    }
}

void read_start(Builder& builder, Kind& kind, Name name, const Node& node, Scope scope) {
    scope.defines = name;
    const VarId var = builder.game[name].var;
    const Type type = type_of(builder, name, false);
    const Computed start = compile_value(builder, node, scope, type);
    if (type == Type::name && !start.script)
        builder.assigned_words.push_back({start.constant[0].name(), node.span, name});
    std::erase_if(kind.computed_starts, [&](const Start& each) { return each.var == var; });
    if (start.script) kind.computed_starts.push_back({var, static_cast<std::uint8_t>(width_of(type)), start.script});
    for (unsigned part = 0; part < width_of(type); ++part) kind.starts[part_of(var, part).index] = start.constant[part];
}

void read_var(Builder& builder, Kind& kind, const Node& node, const Scope& outer) {
    const Name name = builder.intern(node.key);
    if (!builder.vars.contains(name)) return;
    const Scope asking = outer.at("vars." + node.key, Access::questions);
    if (node.type != NodeType::table) return read_start(builder, kind, name, node, asking);
    builder.table(&node, keys::var);
    if (const Node* start = node.find("start")) read_start(builder, kind, name, *start, asking);
    const VarId id = builder.game[name].var;
    const Var var = builder.game[id];
    for (const auto& [key, stat] : {std::pair{"min", var.min}, std::pair{"max", var.max}}) {
        const Node* bound = node.find(key);
        if (bound == nullptr) continue;
        if (var.type != Scalar::number)
            builder.error(bound->key_span, "wrong_type", "only a number has bounds", "remove this");
        read_formula(builder, kind.stats[stat.index], bound, asking.at(key, Access::own_values));
    }
    if (const auto shown = builder.flag(node.find("shown"))) {
        if (var.shown && var.shown != shown) {
            builder.error(node.find("shown")->span, "duplicate", "elsewhere this var's 'shown' says the opposite",
                          "it holds for the whole game, so say it once");
        }
        for (unsigned part = 0; part < width_of(type_of(builder, name, false)); ++part)
            builder.game.vars[part_of(id, part).index].shown = shown;
    }
    if (const auto keep = builder.flag(node.find("keep"))) {
        for (unsigned part = 0; part < width_of(type_of(builder, name, false)); ++part) {
            std::erase(kind.kept, part_of(id, part));
            if (*keep) kind.kept.push_back(part_of(id, part));
        }
    }
}

void read_values(Builder& builder, Kind& kind, const Node& node, const Scope& scope) {
    read_stats(builder, kind, node.find("stats"), scope);
    for (const Node& var : children(node.find("vars"))) read_var(builder, kind, var, scope);
}

void read_body(Builder& builder, Kind& kind, const Node& body, const Scope& outer) {
    const auto read = [&](StatId stat, const Node* node, std::string_view key, Type type, Scale scale = {}) {
        read_formula(builder, kind.stats[stat.index], node, outer.at(base::join({"body.", key}), Access::own_values),
                     type, scale);
    };
    read(stats::half_x, body.find("radius"), "radius", Type::number);
    read(stats::half_y, body.find("radius"), "radius", Type::number);
    if (const Node* size = body.find("size"); builder.is(size, NodeType::list)) {
        if (size->children.size() != 2 || body.find("radius") != nullptr) {
            return builder.error(size->span, "wrong_type", "a body has a radius, or a size of two numbers",
                                 "write size = [2, 1], and no radius");
        }
        read(stats::half_x, &size->children.front(), "size", Type::number, {.over = 2});
        read(stats::half_y, &size->children.back(), "size", Type::number, {.over = 2});
    }
    const Settings& settings = builder.game.settings;
    read(stats::stride, body.find("speed"), "speed", Type::number, {settings.tick_seconds, settings.tick_divisor});
    read(stats::solid, body.find("solid"), "solid", Type::flag);
    read(stats::opaque, body.find("opaque"), "opaque", Type::flag);
    read(stats::flies, body.find("flies"), "flies", Type::flag);
    read(stats::height, body.find("height"), "height", Type::number);
    read(stats::climb, body.find("climb"), "climb", Type::number);
    read(stats::drop, body.find("drop"), "drop", Type::number);
    read(stats::fenced, body.find("fenced"), "fenced", Type::flag);
}

void read_senses(Builder& builder, Kind& kind, const Node& senses, const Scope& scope) {
    read_formula(builder, kind.stats[stats::sense_range.index], senses.find("range"),
                 scope.at("senses.range", Access::own_values));
    read_formula(builder, kind.stats[stats::sense_arc.index], senses.find("arc"),
                 scope.at("senses.arc", Access::own_values));
    if (const Node* notice = senses.find("notice"))
        kind.notice =
            compile_getter(builder, notice, scope.at("senses.notice", Access::questions, offers::it), Type::flag);
    if (const Node* every = senses.find("every")) {
        kind.look_every =
            whole_ticks(compile_value(builder, *every, scope.at("senses.every", Access::constant), Type::number)
                            .constant[0]
                            .number());
    }
}

void read_belongings(Builder& builder, Kind& kind, const Node& node) {
    const Game& game = builder.game;
    for (const Name name : builder.names(node.find("abilities"), Expect::ability)) add_new(kind.abilities, name);
    for (const Name name : builder.names(node.find("effects"), Expect::effect))
        add_new(kind.effects, game[name].effect);
    for (const Node& entry : builder.entries(node.find("items"))) {
        const Name name = builder.intern(entry.key);
        const auto count = builder.whole(&entry, 0, most_of_an_item);
        if (!builder.expect(name, Expect::item, entry.key_span) || !count) continue;
        std::erase_if(kind.items, [&](const ItemCount& each) { return each.item == game[name].item; });
        if (*count > 0) kind.items.push_back({game[name].item, *count});
    }
    if (const auto capacity = builder.whole(node.find("capacity"), 0, 1'000'000))
        kind.capacity = static_cast<std::size_t>(*capacity);
    kind.keeps_items = builder.flag(node.find("keeps_items")).value_or(kind.keeps_items);
}

/// The empty text stands for none.
const Symbol& optional_name(Builder& builder, const Node* node, Expect expect) {
    return builder.game[node->type == NodeType::text && node->text.empty() ? Name{} : builder.name(node, expect)];
}

void read_vital(Builder& builder, Kind& kind, const Node& vital, const Definition& definition) {
    const Name name = builder.intern(vital.text);
    const auto declared = builder.vars.find(name);
    const bool own = definition.values.contains(name) || builder.game_values.contains(name);
    if (own && declared != builder.vars.end() &&
        (declared->second.type == Type::number || declared->second.type == Type::unknown)) {
        kind.vital = builder.game[name].var;
        return;
    }
    kind.vital = {};
    if (!name) return;
    base::Suggestion suggestion(vital.text);
    for (const auto& entry : builder.vars) {
        if (entry.first != name) suggestion.consider(builder.text(entry.first));
    }
    builder.error(vital.span, "unknown_name", "this kind has no number var " + base::quoted(vital.text),
                  suggestion.hint("declare it under 'vars'"));
}

void read_mortality(Builder& builder, Kind& kind, const Definition& definition, const Scope& scope) {
    const Node& node = *definition.node;
    if (const Node* vital = node.find("vital"); builder.is(vital, NodeType::text))
        read_vital(builder, kind, *vital, definition);
    if (const Node* corpse = node.find("corpse")) kind.corpse = optional_name(builder, corpse, Expect::kind).kind;
    if (const Node* loot = node.find("loot")) kind.loot = optional_name(builder, loot, Expect::pool).pool;
    const auto is_off = [](const Node* value) {
        return value != nullptr && value->type == NodeType::flag && !value->flag;
    };
    if (const Node* respawn = node.find("respawn"); is_off(respawn)) {
        kind.respawn_after = {};
    } else if (respawn != nullptr) {
        const Node* table = respawn->type == NodeType::table ? builder.table(respawn, keys::respawn) : nullptr;
        read_formula(builder, kind.respawn_after, table != nullptr ? table->find("after") : respawn,
                     scope.at("respawn", Access::questions));
        if (const Node* at = child(table, "at"))
            kind.respawn_at = compile_getter(builder, at, scope.at("respawn.at", Access::questions), Type::place);
        if (!kind.respawn_after.given)
            builder.error(respawn->span, "missing_key", "'respawn' has no delay", R"(add after = "10s")");
    }
    if (is_off(node.find("down"))) {
        kind.down_for = {};
    } else if (const Node* down = builder.table(node.find("down"), keys::down)) {
        read_formula(builder, kind.down_for, down->find("lasts"), scope.at("down.lasts", Access::questions));
        read_formula(builder, kind.rise_for, down->find("rise"), scope.at("down.rise", Access::questions));
    }
}

void read_hibernation(Builder& builder, Kind& kind, const Node& node) {
    if (node.type == NodeType::flag) {
        kind.hibernation = node.flag ? Hibernation::without_target : Hibernation::never;
    } else if (node.type == NodeType::text && node.text == "always") {
        kind.hibernation = Hibernation::always;
    } else {
        builder.error(node.span, "wrong_type", "'sleeps' cannot be this", R"(write true, false or "always")");
    }
}

void read_kind(Builder& builder, Kind& kind, const Definition& definition) {
    const Node& node = *definition.node;
    const Scope scope{.label = definition.label, .kind = &definition};
    add_new(kind.traits.tags, definition.name);
    read_traits(builder, kind.traits, definition, scope);
    read_values(builder, kind, node, scope);
    if (const Node* body = builder.table(node.find("body"), keys::body)) read_body(builder, kind, *body, scope);
    if (const Node* senses = builder.table(node.find("senses"), keys::senses))
        read_senses(builder, kind, *senses, scope);
    if (const Node* sleeps = node.find("sleeps")) read_hibernation(builder, kind, *sleeps);
    read_belongings(builder, kind, node);
    read_mortality(builder, kind, definition, scope);
    for (const Node& state : children(node.find("states"))) {
        Scope inner = scope.at("states." + state.key, Access::actions);
        inner.is_state = true;
        if (const StateId id = builder.game[builder.intern(state.key)].state)
            kind.states[id.index] = compile_script(builder, &state, inner);
    }
}

/// What [game] gives to every kind.
Kind common_kind(Builder& builder) {
    const Game& game = builder.game;
    Kind kind;
    kind.stats.resize(game.stats.size());
    kind.starts.resize(game.vars.size());
    kind.states.resize(game.states.size());
    kind.stats[stats::sense_arc.index] = Formula::of(Number(360));
    kind.stats[stats::drop.index] = Formula::of(base::largest);
    kind.look_every = whole_ticks(game.settings.ticks_in(base::micro(300'000)));
    for (const Var& var : game.vars) {
        if (var.min) kind.stats[var.min.index] = Formula::of(-base::largest);
        if (var.max) kind.stats[var.max.index] = Formula::of(base::largest);
    }
    read_values(builder, kind, game_table(builder), {"game"});
    return kind;
}

}  // namespace

void read_kinds(Builder& builder) {
    Game& game = builder.game;
    if (!builder.room_for_kinds(game.stats.size(), game.vars.size(), game_table(builder).key_span)) return;
    Kind common = common_kind(builder);
    for (const Definition* each : builder.kinds.ordered) {
        Kind& kind = inherit(game.kinds, *each);
        if (each->parent == nullptr) {
            common.name = kind.name;
            common.abstract = kind.abstract;
            kind = common;
        }
        read_kind(builder, kind, *each);
    }
    // These depend on the whole of a kind, so a child must not inherit them.
    for (Kind& kind : game.kinds) {
        Formula& solid = kind.stats[stats::solid.index];
        if (!solid.given) solid = Formula::of(Word::of(kind.vital && kind.stats[stats::half_x.index].given));
        kind.remembers_home = game.reads_home || kind.respawn_after.given;
        game.listens = game.listens || kind.stats[stats::sense_range.index].given;
    }
}

}  // namespace mobwright::content
