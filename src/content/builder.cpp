#include "content/builder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "content/habits.hpp"
#include "content/naming.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t most_stats = 2'000;
constexpr std::size_t most_kind_cells = 20'000'000;
constexpr std::size_t most_script_bytes = 16'000'000;
constexpr std::size_t most_errors = 1'000;

// A suggestion searches every name, so past this many findings there is none.
constexpr std::size_t most_suggestions = 300;

std::string_view noun(NodeType type) {
    constexpr std::array<std::string_view, 6> nouns{"a table",  "a list",        "text",
                                                    "a number", "true or false", "an object"};
    return nouns[static_cast<unsigned>(type)];
}

std::string_view example(NodeType type) {
    constexpr std::array<std::string_view, 6> examples{
        "write it as { key = value }",    "write it in square brackets",         "write it in double quotes",
        "write a number, with no quotes", "write true or false, with no quotes", "choose an object of the map"};
    return examples[static_cast<unsigned>(type)];
}

std::string all_keys(const Keys& keys) {
    std::string all = "its keys are";
    for (const std::string_view key : keys.names) all += base::join({" ", key, ","});
    all.pop_back();
    return all;
}

/// What a lone value most probably means, where a table is wanted.
struct LoneValue {
    const Keys* table;
    NodeType type;
    std::string_view before;
};

constexpr std::array lone_values{
    LoneValue{&keys::stack, NodeType::text, "mode"},
    LoneValue{&keys::stack, NodeType::number, R"(mode = "parallel", limit)"},
    LoneValue{&keys::body, NodeType::number, "radius"},
    LoneValue{&keys::senses, NodeType::number, "range"},
    LoneValue{&keys::sleep, NodeType::number, "radius"},
    LoneValue{&keys::limits, NodeType::number, "actors"},
    LoneValue{&keys::down, NodeType::text, "lasts"},
    LoneValue{&keys::channel, NodeType::text, "lasts"},
    LoneValue{&keys::row, NodeType::text, "item"},
};

std::string as_a_table(const Node& value, const Keys& keys) {
    for (const LoneValue& each : lone_values) {
        if (each.table->table != keys.table || each.type != value.type) continue;
        const std::string written = value.type == NodeType::text ? '"' + value.text + '"' : to_string(value.number);
        return base::join({"write { ", each.before, " = ", written, " }"});
    }
    return base::join({example(NodeType::table), "; ", all_keys(keys)});
}

std::string not_of_type(const Node& node, NodeType type) {
    const std::string subject = node.key.empty() ? "this" : base::quoted(node.key);
    return base::join({subject, " should be ", noun(type), ", not ", noun(node.type)});
}

Scalar scalar_of(Type type) {
    switch (type) {
        case Type::flag: return Scalar::flag;
        case Type::time: return Scalar::time;
        case Type::name:
        case Type::place: return Scalar::name;
        case Type::actor: return Scalar::actor;
        default: return Scalar::number;
    }
}

}  // namespace

void Builder::add(Severity severity, Span span, std::string code, std::string message, std::string hint) {
    latest = nullptr;
    if (muted > 0 && severity == Severity::error) ++dropped;
    if (muted > 0 || given_up_ || !made_.emplace(span.file, span.line, span.column, message).second) return;
    if (severity == Severity::error && ++errors_ > most_errors) {
        given_up_ = true;
        return findings_.push_back(finding_at(source, span, "limit", "checking stops at the limit of 1,000 errors",
                                              "mend those, and check again"));
    }
    findings_.push_back(finding_at(source, span, std::move(code), std::move(message), std::move(hint)));
    latest = &findings_.back();
    latest->severity = severity;
}

void Builder::error(Span span, std::string code, std::string message, std::string hint) {
    add(Severity::error, span, std::move(code), std::move(message), std::move(hint));
}

void Builder::warning(Span span, std::string code, std::string message, std::string hint) {
    add(Severity::warning, span, std::move(code), std::move(message), std::move(hint));
}

bool Builder::is(const Node* node, NodeType type) {
    if (node == nullptr) return false;
    if (node->type == type) return true;
    const bool lines = type == NodeType::text && node->type == NodeType::list;
    error(node->span, "wrong_type", not_of_type(*node, type),
          std::string(lines ? R"(write one text; if it has several lines, put them between """ and """)"
                            : example(type)));
    return false;
}

const Node* Builder::table(const Node* node, const Keys& keys) {
    if (node == nullptr) return nullptr;
    if (node->type != NodeType::table) {
        error(node->span, "wrong_type", not_of_type(*node, NodeType::table), as_a_table(*node, keys));
        return nullptr;
    }
    for (const Node& child : node->children) {
        if (given_up_ || has(keys.names, child.key)) continue;
        error(child.key_span, "unknown_key", base::join({keys.table, " has no key '", child.key, "'"}),
              likely_meant(child.key, keys.names, all_keys(keys)));
    }
    return node;
}

std::span<const Node> Builder::entries(const Node* table) {
    return is(table, NodeType::table) ? std::span<const Node>(table->children) : std::span<const Node>();
}

std::optional<bool> Builder::flag(const Node* node) {
    return is(node, NodeType::flag) ? std::optional(node->flag) : std::nullopt;
}

std::optional<std::int64_t> Builder::whole(const Node* node, std::int64_t least, std::int64_t most) {
    if (!is(node, NodeType::number)) return std::nullopt;
    if (base::is_whole(node->number) && node->number >= least && node->number <= most) {
        return base::floor_whole(node->number);
    }
    error(node->span, "out_of_range", base::quoted(node->key) + " cannot be " + to_string(node->number),
          "write a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return std::nullopt;
}

std::vector<const Node*> Builder::texts(const Node* node) {
    std::vector<const Node*> found;
    if (node != nullptr && node->type == NodeType::text) return {node};
    if (!is(node, NodeType::list)) return found;
    for (const Node& child : node->children) {
        if (is(&child, NodeType::text)) found.push_back(&child);
    }
    return found;
}

Name Builder::name(const Node* node, Expect expected) {
    if (!is(node, NodeType::text)) return {};
    const Name word = intern(node->text);
    return expect(word, expected, node->span) ? word : Name{};
}

std::vector<Name> Builder::names(const Node* node, Expect expected) {
    std::vector<Name> found;
    for (const Node* each : texts(node)) {
        if (const Name word = name(each, expected)) found.push_back(word);
    }
    return found;
}

bool Builder::expect(Name name, Expect expected, Span span) {
    if (names_a(game, game[name], expected)) return true;
    if (muted > 0) return false;
    if (made_.size() > most_suggestions) {
        error(span, "unknown_name", base::quoted(text(name)) + " is not defined", "mend the first mistakes first");
        return false;
    }
    Finding finding = unknown_name(game, text(name), expected);
    error(span, std::move(finding.code), std::move(finding.message), std::move(finding.hint));
    return false;
}

void Builder::missing_map(const Node& path) {
    if (findings_.empty())
        error(path.span, "no_file", "the map " + base::quoted(path.text) + " was not read", "check its path");
}

bool Builder::room_for(std::size_t count, std::size_t most, std::string_view what, Span span) {
    if (count < most) return true;
    const unsigned was_muted = std::exchange(muted, 0);
    error(span, "limit", base::join({"a game may have at most ", std::to_string(most), " ", what}), "remove some");
    muted = was_muted;
    given_up_ = true;
    return false;
}

bool Builder::room_for_kinds(std::size_t stat_count, std::size_t var_count, Span span) {
    const std::uint64_t cells = std::uint64_t{game.kinds.size()} * (2 * stat_count + var_count + game.states.size());
    return room_for(static_cast<std::size_t>(std::min<std::uint64_t>(cells, most_kind_cells)), most_kind_cells,
                    "kinds times stats, vars and states", span);
}

bool Builder::room_for_script(const Node& script) {
    if (given_up_) return false;
    script_bytes_ += script.text.size();
    return room_for(script_bytes_, most_script_bytes, "bytes of scripts, with a rule counted at each call",
                    script.span);
}

StatId Builder::add_stat(Name name, Span span) {
    if (room_for(game.stats.size(), most_stats, "stats and bounds", span)) game.stats.push_back({name});
    return StatId::at(game.stats.size() - 1);
}

VarId Builder::add_var(std::string_view word, Type type, Span span) {
    Symbol& symbol = game.symbols[intern(word)];
    if (symbol.var) return symbol.var;
    if (!room_for(game.vars.size(), most_vars, "vars", span)) return VarId::at(game.vars.size() - place_width);
    symbol.var = VarId::at(game.vars.size());
    symbol.place = type == Type::place;
    game.vars.push_back({intern(word), scalar_of(type)});
    if (symbol.place) {
        for (const char* axis : {".x", ".y", ".z"}) add_var(base::join({word, axis}), Type::number, span);
    }
    return symbol.var;
}

}  // namespace mobwright::content
