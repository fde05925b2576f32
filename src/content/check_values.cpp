#include "content/check_values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "content/from_mods.hpp"
#include "content/lexer.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t most_spelling_searches = 1000;  ///< Each searches all that a kind inherits.

struct BodyKey {
    std::string_view key;
    StatId stat;
};

constexpr std::array body_keys{
    BodyKey{"radius", stats::half_x}, BodyKey{"speed", stats::stride}, BodyKey{"solid", stats::solid},
    BodyKey{"opaque", stats::opaque}, BodyKey{"flies", stats::flies},  BodyKey{"height", stats::height},
    BodyKey{"climb", stats::climb},   BodyKey{"drop", stats::drop},    BodyKey{"fenced", stats::fenced},
};

void collect_words(const Node& node, std::set<std::string>& words) {
    if (node.type == NodeType::text) {
        for (Token& token : tokenize(node.text)) words.insert(std::move(token.text));
    }
    for (const Node& each : node.children) {
        if (node.key == "cost") words.insert(each.key);
        collect_words(each, words);
    }
}

bool modifies(const std::vector<Modifier>& modifiers, StatId stat) {
    return std::ranges::find(modifiers, stat, &Modifier::stat) != modifiers.end();
}

class ValueCheck {
public:
    explicit ValueCheck(Builder& builder) : builder_(builder), game_(builder.game) {}

    void run() {
        for (const BodyKey& each : body_keys) check_body(each);
        check_modified();
        for (const Definition& each : builder_.kinds.all) check_spelling(each);
    }

private:
    [[nodiscard]] bool reads(ScriptId script, StatId stat) const {
        return script && std::ranges::any_of(game_[script].code, [&](const Instruction& each) {
                   return each.op == Op::own_stat && each.c == stat.index;
               });
    }

    [[nodiscard]] bool reads(const Kind& kind, StatId stat) const {
        const auto in_ability = [&](Name name) {
            const Ability& ability = game_[game_[name].ability];
            return reads(ability.script, stat) || reads(ability.range.script, stat) ||
                   reads(ability.cast.script, stat) || reads(ability.cooldown.script, stat);
        };
        return std::ranges::any_of(kind.stats, [&](const Formula& each) { return reads(each.script, stat); }) ||
               std::ranges::any_of(kind.states, [&](ScriptId each) { return reads(each, stat); }) ||
               std::ranges::any_of(kind.traits.hooks,
                                   [&](const HookScript& each) { return reads(each.script, stat); }) ||
               std::ranges::any_of(kind.abilities, in_ability);
    }

    /// Something whose `modify` could change this stat, in words: that of one kind, or else of any.
    [[nodiscard]] std::string modifier_of(StatId stat, const Kind* kind) const {
        for (const Effect& effect : game_.effects) {
            if (effect.abstract || !modifies(effect.traits.modifiers, stat)) continue;
            if (kind == nullptr ||
                std::ranges::none_of(kind->traits.immune, [&](Name word) { return effect.is(word); }))
                return "the effect " + base::quoted(builder_.text(effect.name));
        }
        for (const Item& item : game_.items) {
            if (!item.abstract && modifies(item.traits.modifiers, stat))
                return "the item " + base::quoted(builder_.text(item.name));
        }
        for (const Difficulty& difficulty : game_.difficulties) {
            for (const Difficulty::Rule& rule : difficulty.rules) {
                if (modifies(rule.modifiers, stat) && (kind == nullptr || has(kind->traits.tags, rule.tag)))
                    return "the difficulty " + base::quoted(builder_.text(difficulty.name));
            }
        }
        return {};
    }

    /// A stat that is named as a key of `body` looks as if it were that key.
    void check_body(const BodyKey& body) {
        const StatId stat = game_[game_.symbols.find(body.key)].stat;
        if (!stat) return;
        for (const Definition& each : builder_.kinds.all) {
            const Kind& kind = game_.kinds[each.index];
            const Formula& own = kind.stats[body.stat.index];
            if (kind.abstract || !kind.stats[stat.index].given || own.script) continue;
            if (game_[stat].type == Scalar::number && own.constant.number() == 0) continue;
            const Node* written = nullptr;
            for (const Definition* above = &each; above != nullptr && written == nullptr; above = above->parent)
                written = child(above->node->find("body"), body.key);
            const std::string modifier = written == nullptr || reads(kind, stat) ? "" : modifier_of(stat, &kind);
            if (modifier.empty()) continue;
            add_new(reported_, stat);
            builder_.warning(
                written->span, "no_effect",
                base::join({modifier, " changes the stat '", body.key, "', but this body does not read it"}),
                base::join({"write ", body.key, " = \"", body.key, "\" here, and this value under 'stats'"}));
        }
    }

    void check_modified() {
        std::vector<bool> read(game_.stats.size());
        for (const Script& script : game_.scripts) {
            for (const Instruction& each : script.code) {
                if ((each.op == Op::own_stat || each.op == Op::stat) && each.c < read.size()) read[each.c] = true;
            }
        }
        for (const auto* captures : {&game_.all_captures, &game_.end_captures}) {
            for (const Capture& each : *captures) {
                if (each.stat) read[each.stat.index] = true;
            }
        }
        // A rule that nothing calls leaves no code.
        std::set<std::string> in_rules;
        for (const auto& entry : builder_.rules) {
            if (!entry.second.called) collect_words(*entry.second.node, in_rules);
        }
        for (const auto& [name, declared] : builder_.stats) {
            const StatId stat = game_[name].stat;
            const std::string& text = builder_.text(name);
            if (read[stat.index] || has(reported_, stat) || in_rules.contains(text)) continue;
            const std::string modifier = modifier_of(stat, nullptr);
            if (modifier.empty()) continue;
            builder_.warning(declared.span, "unused",
                             base::join({modifier, " changes '", text, "', which nothing reads"}),
                             base::join({"read it in a formula or a script; if it is for the host alone, say so with "
                                         "a rule: rule.for_host = \"",
                                         text, "\""}));
        }
    }

    [[nodiscard]] static bool declares(const Node& table, std::string_view name) {
        return child(table.find("stats"), name) != nullptr || child(table.find("vars"), name) != nullptr;
    }

    bool is_mentioned(const std::string& word) {
        if (!words_) collect_words(builder_.source.root, words_.emplace());
        return words_->contains(word);
    }

    /// A slip in the name of an inherited value declares a new one. The loader does this check for mods.
    void check_spelling(const Definition& kind) {
        std::vector<const Node*> above{&game_table(builder_)};
        for (const Definition* each = kind.parent; each != nullptr; each = each->parent) above.push_back(each->node);
        for (const char* key : {"stats", "vars"}) {
            for (const Node& own : children(kind.node->find(key))) {
                if (is_from_a_mod(builder_.source, own) ||
                    std::ranges::any_of(above, [&](const Node* each) { return declares(*each, own.key); }) ||
                    is_mentioned(own.key) || ++searches_ > most_spelling_searches)
                    continue;
                base::Suggestion suggestion(own.key);
                for (const Node* each : above) {
                    for (const Node& inherited : children(each->find(key))) {
                        if (!declares(*kind.node, inherited.key)) suggestion.consider(inherited.key);
                    }
                }
                if (!suggestion.found()) continue;
                builder_.warning(own.key_span, "unused",
                                 base::join({"this makes a new stat or var '", own.key, "', which nothing uses"}),
                                 suggestion.hint());
            }
        }
    }

    Builder& builder_;
    const Game& game_;
    std::vector<StatId> reported_;
    std::optional<std::set<std::string>> words_;  ///< Of every text in the game, once they are needed.
    std::size_t searches_ = 0;
};

}  // namespace

void check_values(Builder& builder) { ValueCheck(builder).run(); }

}  // namespace mobwright::content
