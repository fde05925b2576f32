#include "world/renaming.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "content/keys.hpp"
#include "content/syntax.hpp"

namespace mobwright::world {
namespace {

constexpr std::size_t most_refusals = 50;
constexpr std::size_t most_guesses = 4;
constexpr std::string_view captured = "source.";

/// The sorts that a name in a var may be the name of.
constexpr std::array named_sorts{Sort::kind,    Sort::effect, Sort::item, Sort::ability,
                                 Sort::message, Sort::level,  Sort::state};

std::string_view word_for(Sort sort) { return content::keys::sort_names[static_cast<unsigned>(sort)]; }

/// The list in which a file holds the names of that sort.
base::Family family_of(Sort sort) {
    switch (sort) {
        case Sort::kind: return base::Family::kind;
        case Sort::effect: return base::Family::effect;
        case Sort::item: return base::Family::item;
        case Sort::state: return base::Family::state;
        case Sort::var: return base::Family::var;
        case Sort::level: return base::Family::level;
        case Sort::difficulty: return base::Family::difficulty;
        default: return base::Family::word;
    }
}

/// A place is stored as four vars: "to", "to.x", "to.y" and "to.z".
std::string_view without_axis(std::string_view text) {
    const bool axis = text.ends_with(".x") || text.ends_with(".y") || text.ends_with(".z");
    return axis && text.substr(0, text.size() - 1) != captured ? text.substr(0, text.size() - 2) : text;
}

bool lapses(std::string_view var) { return var.starts_with(captured) || var.find('(') != std::string_view::npos; }

std::string as_toml(std::string_view text) {
    std::string result = "\"";
    for (const char sign : text) result += sign == '"' || sign == '\\' ? std::string{'\\', sign} : std::string{sign};
    return result + '"';
}

}  // namespace

void Report::tell(std::string_view code, std::string message, unsigned times) {
    if (times > 0) lines_[{code, std::move(message)}] += times;
}

bool Report::is_full() const { return refusals_.size() == most_refusals; }

void Report::refuse(std::string message, std::string hint, Sort sort, std::string_view name) {
    const auto same = [&](const Refusal& each) { return each.finding.message == message; };
    if (is_full() || std::ranges::any_of(refusals_, same)) return;
    refusals_.push_back(
        {{.code = "unknown_name", .message = std::move(message), .hint = std::move(hint)}, sort, std::string(name)});
}

Error Report::error() const {
    Error error;
    for (const Refusal& each : refusals_) {
        const auto better = [&](const Refusal& other) { return other.sort != Sort::word && other.name == each.name; };
        if (each.sort != Sort::word || std::ranges::none_of(refusals_, better)) error.findings.push_back(each.finding);
    }
    return error;
}

std::vector<Finding> Report::changes() const {
    std::vector<Finding> findings;
    findings.reserve(lines_.size());
    for (const auto& [line, count] : lines_) {
        findings.push_back({.severity = Severity::warning,
                            .code = std::string(line.first),
                            .message = line.second + (count == 1 ? "" : " (" + std::to_string(count) + " times)")});
    }
    return findings;
}

Name Renaming::look_up(Sort sort, std::string_view text) const {
    if (content::is_defined(game_, sort, text)) return game_.symbols.find(text);
    const auto renamed = game_.succession.renames.find({sort, std::string(text)});
    if (renamed != game_.succession.renames.end()) return game_.symbols.find(renamed->second);
    // An item's use is an ability of the same name.
    return sort == Sort::ability ? look_up(Sort::item, text) : Name{};
}

/// A var that held the name of a kind follows that kind, even if the old word is still about as a tag.
Name Renaming::look_up_word(std::string_view text) const {
    const auto renamed = game_.succession.renames.find({Sort::word, std::string(text)});
    const Name same = game_.symbols.find(text);
    if (!same && renamed != game_.succession.renames.end()) return game_.symbols.find(renamed->second);
    const auto defined = [&](Sort sort) { return content::is_defined(game_, sort, text); };
    if (game_[same].pool || std::ranges::any_of(named_sorts, defined)) return same;
    for (const Sort sort : named_sorts) {
        if (const Name found = look_up(sort, text)) return found;
    }
    return same;
}

Renaming::Entry& Renaming::entry(Sort sort, std::string_view text) {
    const auto [place, fresh] = entries_.try_emplace({sort, text});
    if (fresh) place->second.now = sort == Sort::word ? look_up_word(text) : look_up(sort, text);
    return place->second;
}

const content::Symbol& Renaming::find(Sort sort, std::string_view text) { return game_[entry(sort, text).now]; }

/// A file holds only the names that it uses, so one that it lacks may be new, or may just have been idle.
std::string Renaming::guess_at(Sort sort, std::string_view text) const {
    if (std::string nearest = content::nearest_of(game_, sort, text); !nearest.empty()) return nearest;
    std::string names;
    std::size_t count = 0;
    for (const content::Symbol& each : game_.symbols.all()) {
        if (sort == Sort::word || !content::is_defined(game_, sort, each.text) ||
            content::has(stored_[family_of(sort)], each.text))
            continue;
        const bool built_in = each.var && each.var.index <= content::vars::credit.index;
        if (sort == Sort::var && (built_in || !content::is_bare_word(each.text))) continue;
        if (each.text.starts_with('(')) continue;
        if (++count > most_guesses) return {};
        names += (names.empty() ? "" : " or ") + base::quoted(each.text);
    }
    return names.empty() ? names : base::join({"is it now ", names, ", which the ", noun_, " does not have?"});
}

void Renaming::lose(Sort sort, std::string_view text, std::string_view how) {
    const auto declared = [&](Sort as) { return game_.succession.drops.contains({as, std::string(text)}); };
    const std::string what = base::join({"the ", word_for(sort), " '", text, "'"});
    if (drop_unknown_ || declared(sort) || (sort == Sort::ability && declared(Sort::item)) ||
        (sort == Sort::word && std::ranges::any_of(named_sorts, declared)))
        return report_.tell("dropped", what + " was dropped");
    if (report_.is_full()) return;
    const std::string key = as_toml(text);
    std::string hint = "under [saves], write ";
    if (sort == Sort::var && game_[game_.symbols.find(text)].stat) {
        hint.insert(0, "it is a stat now; ");
    } else if (!content::is_defined(game_, sort, text)) {
        if (const std::string guess = guess_at(sort, text); !guess.empty()) hint.insert(0, guess + " ");
        hint += base::join({"rename.", word_for(sort), " = { ", key, " = \"NEW\" } or "});
    }
    hint += base::join({"drop.", word_for(sort), " = [", key, "]; or unknown = \"drop\" for all such names"});
    if (sort == Sort::word) hint += ". If it named a kind, an item or the like, declare it as that instead";
    report_.refuse(base::join({"the ", noun_, " has ", what, how}), std::move(hint), sort, text);
}

const content::Symbol& Renaming::need(Sort sort, std::string_view text) {
    Entry& found = entry(sort, text);
    const content::Symbol& symbol = game_[found.now];
    if (std::exchange(found.told, true) || symbol.text == text) return symbol;
    found.now
        ? report_.tell("renamed", base::join({"the ", word_for(sort), " '", text, "' is now '", symbol.text, "'"}))
        : lose(sort, text, ", and the game does not");
    return symbol;
}

std::string Renaming::part_now(std::string_view text) {
    const auto now = [&](Sort sort, std::string_view part) {
        const content::Symbol& symbol = find(sort, part);
        return symbol.text.empty() ? part : std::string_view(symbol.text);
    };
    if (text.starts_with(captured)) return base::join({captured, now(Sort::var, text.substr(captured.size()))});
    const std::size_t bracket = text.find('(');
    return base::join({now(Sort::message, text.substr(0, bracket)), text.substr(bracket)});
}

VarId Renaming::find_var(std::string_view text, Scalar type) {
    const std::string_view whole = without_axis(text);
    const std::string now = lapses(whole) ? part_now(whole) : find(Sort::var, whole).text;
    const VarId var =
        now.empty() ? VarId{} : game_[game_.symbols.find(base::join({now, text.substr(whole.size())}))].var;
    return var && game_[var].type == type ? var : VarId{};
}

VarId Renaming::need_var(std::string_view text, Scalar type) {
    const auto [place, fresh] = vars_.try_emplace({text, type});
    if (!fresh) return place->second;
    place->second = find_var(text, type);
    const std::string_view whole = without_axis(text);
    if (!lapses(whole) && need(Sort::var, whole).var && !place->second)
        lose(Sort::var, whole, ", which holds another type in the game");
    return place->second;
}

StateId Renaming::state_of(const content::Kind& kind, std::string_view text) {
    const auto own = [&](std::string_view name) {
        const StateId state = game_[game_.symbols.find(name)].state;
        return state && kind.states[state.index] ? state : StateId{};
    };
    if (const StateId same = own(text)) return same;
    const auto renamed = game_.succession.renames.find({Sort::state, std::string(text)});
    const StateId now = renamed == game_.succession.renames.end() ? StateId{} : own(renamed->second);
    if (now) report_.tell("renamed", base::join({"the state '", text, "' is now '", renamed->second, "'"}));
    return now;
}

}  // namespace mobwright::world
