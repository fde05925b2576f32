// What compile() knows while it works: the game so far, what has been declared, and the findings.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "content/builtins.hpp"
#include "content/game.hpp"
#include "content/keys.hpp"
#include "content/source.hpp"
#include "content/syntax.hpp"

namespace mobwright::content {

/// A var with a constant start, which belongs to an effect or a message.
struct Argument {
    Name name{};
    VarId var{};
    Type type = Type::unknown;
    std::array<Word, place_width> start{};
};

/// One table of [kind], [effect], [item], [ability], [pool], [difficulty] or [level].
struct Definition {
    const Node* node = nullptr;
    Name name{};
    std::size_t index = 0;
    const Definition* parent = nullptr;
    std::string label{};                ///< "kind.snake".
    std::set<Name> values{};            ///< A kind's stats and vars, with its ancestors' and descendants'.
    std::set<Name> states{};            ///< Likewise.
    std::vector<Argument> arguments{};  ///< An effect's vars.
};

struct Family {
    std::vector<Definition> all;       ///< By name, which is the order of their ids.
    std::vector<Definition*> ordered;  ///< Parents before their children.
};

/// A stat or var, whose first declaration gives its type.
struct Declaration {
    const Node* start = nullptr;
    Span span{};
    Type type = Type::nothing;       ///< Until it is resolved.
    bool of_actors = false;          ///< Not only of effects.
    std::optional<Expect> expect{};  ///< What scripts pass it for.
};

struct Rule {
    const Node* node = nullptr;
    std::vector<std::string> parameters;
    std::vector<Statement> body;
    bool called = false;
    std::uint32_t index = 0;  ///< Among Game::rules, once it is called.
};

struct Jump {
    StateId state{};
    bool certain = false;  ///< It is taken, in the script's first step, whatever happens.
    Span span{};
};

struct Mention {
    Name name{};
    Span span{};
    Name var{};  ///< The var that it was given to, if any.
};

class Builder {
public:
    Builder(const Source& from, Game& into, std::vector<Finding>& found) : source(from), game(into), findings_(found) {}

    /// The same finding is made once, however often its rule is compiled.
    void error(Span span, std::string code, std::string message, std::string hint);
    void warning(Span span, std::string code, std::string message, std::string hint);

    /// The finding that was made last, if the last call made one.
    Finding* latest = nullptr;

    /// Each reports a value of the wrong sort, and then gives nothing. A null node gives nothing in silence.
    bool is(const Node* node, NodeType type);
    const Node* table(const Node* node, const Keys& keys);
    std::span<const Node> entries(const Node* table);
    std::optional<bool> flag(const Node* node);
    std::optional<std::int64_t> whole(const Node* node, std::int64_t least, std::int64_t most);
    /// A list of texts, or a single one.
    std::vector<const Node*> texts(const Node* node);
    Name name(const Node* node, Expect expect);
    std::vector<Name> names(const Node* node, Expect expect);

    /// Reports a name that is not of this sort.
    bool expect(Name name, Expect expect, Span span);

    /// Reports a map that the source lacks, unless its reader has already said why.
    void missing_map(const Node& path);

    /// Whether one more fits under a limit of the format. If not, the builder gives up.
    bool room_for(std::size_t count, std::size_t most, std::string_view what, Span span);

    /// Whether a table of every kind's stats, vars and states would fit.
    bool room_for_kinds(std::size_t stat_count, std::size_t var_count, Span span);

    /// Counts a script that is about to be compiled, or a rule at each call of it, against the whole game's limit.
    bool room_for_script(const Node& script);

    /// After a limit of the whole game, nothing more is reported, and whatever is slow should be skipped.
    [[nodiscard]] bool given_up() const { return given_up_; }

    StatId add_stat(Name name, Span span);
    /// A place takes four ids in a row. Asking again for the same word gives the same id.
    VarId add_var(std::string_view word, Type type, Span span);

    Name intern(std::string_view text) { return game.symbols.intern(text); }
    [[nodiscard]] const std::string& text(Name name) const { return game[name].text; }

    const Source& source;
    Game& game;
    unsigned muted = 0;  ///< While above zero, findings are dropped: a script is being compiled only for its type.
    std::size_t dropped = 0;

    Family kinds;
    Family effects;
    Family items;
    Family abilities;
    Family pools;
    Family difficulties;
    Family levels;
    std::set<Name> game_values;
    std::map<Name, Declaration> stats;
    std::map<Name, Declaration> vars;
    std::map<std::string, Rule, std::less<>> rules;
    std::map<Name, std::vector<Argument>> messages;
    std::map<std::string_view, const Map*> maps;
    std::size_t tiles = 0;
    std::map<std::pair<Name, std::string>, Point> markers;  ///< By level and name.

    std::map<Name, std::map<Name, Span>> reads;  ///< For each stat or var, those that its formulas read.
    std::vector<std::vector<Jump>> jumps;        ///< By ScriptId.
    std::set<Name> given_words;                  ///< Quoted anywhere but in a test.
    std::vector<Mention> tested_words;
    std::vector<Mention> assigned_words;

private:
    void add(Severity severity, Span span, std::string code, std::string message, std::string hint);

    std::vector<Finding>& findings_;
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::string>> made_;
    std::size_t errors_ = 0;
    std::size_t script_bytes_ = 0;
    bool given_up_ = false;
};

inline constexpr std::size_t most_vars = 60'000;

constexpr unsigned width_of(Type type) { return type == Type::place ? place_width : 1; }

/// The var that holds one word of a wider one.
constexpr VarId part_of(VarId var, unsigned part) { return VarId::at(var.index + part); }

}  // namespace mobwright::content
