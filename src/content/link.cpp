#include <algorithm>

#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

/// Ranks every stat and var after those that its formulas read, and reports those that read themselves.
std::map<Name, std::size_t> rank_values(Builder& builder) {
    struct Visit {
        Name name;
        std::map<Name, Span>::const_iterator next;
    };
    std::map<Name, std::size_t> ranks;
    std::vector<Visit> path;
    const auto enter = [&](Name name, Span span) {
        if (ranks.contains(name)) return;
        const auto loop = std::ranges::find(path, name, &Visit::name);
        if (loop == path.end()) return path.push_back({name, builder.reads[name].begin()});
        std::string line;
        for (auto step = loop; step != path.end(); ++step) line += builder.text(step->name) + " -> ";
        builder.error(span, "formula_cycle", "a formula needs its own value: " + line + builder.text(name),
                      "build on a stat with += or *=, or give its base another name");
    };
    for (const auto* declared : {&builder.stats, &builder.vars}) {
        for (const auto& entry : *declared) {
            for (enter(entry.first, {}); !path.empty();) {
                Visit& visit = path.back();
                if (visit.next != builder.reads[visit.name].end()) {
                    const auto read = *visit.next++;
                    enter(read.first, read.second);
                } else {
                    ranks.emplace(visit.name, ranks.size());
                    path.pop_back();
                }
            }
        }
    }
    return ranks;
}

void order_values(Builder& builder) {
    Game& game = builder.game;
    std::map<Name, std::size_t> ranks = rank_values(builder);
    ranks[Name{}] = SIZE_MAX;  // Nothing reads a nameless stat.
    for (std::size_t at = 0; at < game.stats.size(); ++at) game.stat_order.push_back(StatId::at(at));
    std::ranges::stable_sort(game.stat_order, {}, [&](StatId stat) { return ranks[game[stat].name]; });
    for (Kind& kind : game.kinds) {
        std::ranges::stable_sort(kind.computed_starts, {},
                                 [&](const Start& start) { return ranks[game[start.var].name]; });
        kind.starts.resize(game.vars.size());
    }
    for (std::size_t at = 0; at < game.vars.size(); ++at) {
        if (game.vars[at].min || game.vars[at].max) game.bounded_vars.push_back(VarId::at(at));
    }
}

template <class Compiled>
void list_names(Game& game, base::Family family, const std::vector<Compiled>& all) {
    for (const Compiled& each : all) game.names[family].push_back(game[each.name].text);
}

}  // namespace

void link(Builder& builder) {
    Game& game = builder.game;
    order_values(builder);
    game.listens = game.listens || (game.hook_bits & bit_of(Hook::hear)) != 0;
    const auto mark_keepers = [&](auto& definitions) {
        const auto is_keeper = [&](Name tag) { return has(game.settings.keepers, tag); };
        for (auto& each : definitions) each.traits.keeps_awake = std::ranges::any_of(each.traits.tags, is_keeper);
    };
    mark_keepers(game.kinds);
    mark_keepers(game.effects);
    mark_keepers(game.items);
    for (Effect& effect : game.effects) {
        for (const Capture& capture : game.hit_captures) add_new(effect.captures, capture);
    }
    builder.room_for(game.symbols.size(), Cause::last_name, "different words and texts", {});
    for (std::uint32_t at = 0; at < game.symbols.size(); ++at) {
        Symbol& symbol = game.symbols[Name{at}];
        if (builder.given_words.contains(Name{at})) symbol.phrases = game.phrases_in(symbol.text);
        game.names[base::Family::word].push_back(symbol.text);
    }
    list_names(game, base::Family::kind, game.kinds);
    list_names(game, base::Family::effect, game.effects);
    list_names(game, base::Family::item, game.items);
    list_names(game, base::Family::var, game.vars);
    list_names(game, base::Family::level, game.levels);
    list_names(game, base::Family::difficulty, game.difficulties);
    for (const Name state : game.states) game.names[base::Family::state].push_back(game[state].text);
    game.files = builder.source.files;
}

}  // namespace mobwright::content
