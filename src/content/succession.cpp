#include "content/succession.hpp"

#include "base/text.hpp"
#include "content/digest.hpp"
#include "content/lexer.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

/// Longer chains of renames are taken for a circle.
constexpr unsigned most_renames_of_a_name = 100;

Sort sort_named(std::string_view word) {
    return static_cast<Sort>(std::ranges::find(keys::sort_names, word) - keys::sort_names.begin());
}

template <class Visit>
void for_each_sort(Builder& builder, const Node* table, Visit visit) {
    for (const Node& node : children(builder.table(table, keys::sorts))) {
        if (has(keys::sort_names, node.key)) visit(sort_named(node.key), node);
    }
}

void check_is_gone(Builder& builder, Sort sort, const Node& list, std::string_view word, Span span) {
    // Each kind has states of its own, so another may well have one of the old name.
    if (sort == Sort::word || sort == Sort::state || !is_defined(builder.game, sort, word)) return;
    builder.error(span, "duplicate", base::join({"the game still has the ", list.key, " '", word, "'"}),
                  "a save cannot tell the old one from the new, so give the new one another name");
}

void follow_rename(Builder& builder, Sort sort, const Node& list, const Node& entry) {
    Succession& succession = builder.game.succession;
    std::string last = entry.text;
    for (unsigned count = 0; count < most_renames_of_a_name; ++count) {
        const Node* next = list.find(last);
        if (next == nullptr) break;
        last = next->text;
    }
    if (succession.drops.contains({sort, last})) {
        succession.drops.emplace(sort, entry.key);
    } else if (is_defined(builder.game, sort, last)) {
        succession.renames[{sort, entry.key}] = last;
    } else {
        builder.error(entry.span, "unknown_name", base::join({"there is no ", list.key, " '", last, "'"}),
                      nearest_of(builder.game, sort, last, "give the name that it has now, or drop it"));
    }
}

Likeness likeness_of(std::string_view script, const std::set<std::string_view>& new_names) {
    const std::vector<Token> tokens = tokenize(script);
    Digest digest;
    Digest shape;
    Likeness likeness;
    std::vector<std::uint32_t> indents;
    for (std::size_t at = 0; tokens[at].lexeme != Lexeme::text_end; ++at) {
        const Token& token = tokens[at];
        const bool is_name = token.lexeme == Lexeme::word || token.lexeme == Lexeme::quoted;
        if (at == 0 || tokens[at - 1].lexeme == Lexeme::line_end) {
            while (!indents.empty() && indents.back() >= token.indent) indents.pop_back();
            indents.push_back(token.indent);
        }
        if (at == 0 || tokens[at - 1].lexeme == Lexeme::line_end || tokens[at - 1].text == ";")
            likeness.repeats = token.text == "wait" && tokens[at + 1].text != "never";
        for (Digest* each : {&digest, &shape}) {
            each->whole(indents.size()).whole(static_cast<unsigned>(token.lexeme));
            each->number(token.number).whole(static_cast<unsigned>(token.unit));
            if (token.lexeme != Lexeme::number && (each == &digest || !is_name)) each->text(token.text);
        }
        likeness.renamed = likeness.renamed || (is_name && new_names.contains(token.text));
    }
    likeness.digest = digest.small();
    likeness.shape = shape.small();
    return likeness;
}

}  // namespace

void take_likenesses(Builder& builder) {
    Game& game = builder.game;
    std::set<std::string_view> new_names;
    for (const auto& entry : game.succession.renames) new_names.insert(entry.second);
    for (const Definition& kind : builder.kinds.all) {
        for (const Node& state : children(child(kind.node, "states"))) {
            const StateId id = game[game.symbols.find(state.key)].state;
            const std::vector<ScriptId>& scripts = game.kinds[kind.index].states;
            if (id && id.index < scripts.size() && scripts[id.index])
                game.scripts[scripts[id.index].index].likeness = likeness_of(state.text, new_names);
        }
    }
}

bool is_defined(const Game& game, Sort sort, std::string_view word) {
    const Name name = game.symbols.find(word);
    const Symbol& symbol = game[name];
    switch (sort) {
        case Sort::kind: return symbol.kind && !game[symbol.kind].abstract;
        case Sort::effect: return symbol.effect && !game[symbol.effect].abstract;
        case Sort::item: return symbol.item && !game[symbol.item].abstract;
        case Sort::ability: return symbol.ability && !game[symbol.ability].abstract;
        case Sort::message: return symbol.message;
        case Sort::state: return bool(symbol.state);
        case Sort::var: return bool(symbol.var);
        case Sort::level: return bool(symbol.level);
        case Sort::difficulty: return bool(symbol.difficulty);
        case Sort::word: break;
    }
    return bool(name);
}

std::string nearest_of(const Game& game, Sort sort, std::string_view word, std::string_view fallback) {
    base::Suggestion suggestion(word);
    for (const Symbol& symbol : game.symbols.all()) {
        if (symbol.text != word && is_defined(game, sort, symbol.text)) suggestion.consider(symbol.text);
    }
    return suggestion.hint(fallback);
}

void read_succession(Builder& builder) {
    const Node* table = builder.table(builder.source.root.find("saves"), keys::saves);
    Succession& succession = builder.game.succession;
    for_each_sort(builder, child(table, "drop"), [&](Sort sort, const Node& list) {
        for (const Node* word : builder.texts(&list)) {
            // A var that has another type now is dropped under the name that it still has.
            if (sort != Sort::var) check_is_gone(builder, sort, list, word->text, word->span);
            succession.drops.emplace(sort, word->text);
        }
    });
    for_each_sort(builder, child(table, "rename"), [&](Sort sort, const Node& list) {
        for (const Node& entry : builder.entries(&list)) {
            if (!builder.is(&entry, NodeType::text)) continue;
            check_is_gone(builder, sort, list, entry.key, entry.key_span);
            follow_rename(builder, sort, list, entry);
        }
    });
    const Node* unknown = child(table, "unknown");
    if (!builder.is(unknown, NodeType::text)) return;
    succession.drops_unknown = unknown->text == "drop";
    if (!succession.drops_unknown && unknown->text != "refuse")
        builder.error(unknown->span, "wrong_type", "'unknown' cannot be this", R"(write "refuse" or "drop")");
}

}  // namespace mobwright::content
