// The keys that each table of a game may have.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace mobwright::content {

struct Keys {
    std::string_view table;  ///< For messages: "a kind".
    std::span<const std::string_view> names;
};

namespace keys {

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> list(Words... words) {
    return {words...};
}

inline constexpr auto top_names =
    list("game", "kind", "effect", "ability", "item", "pool", "rule", "difficulty", "level", "saves");
inline constexpr auto game_names = list("format", "name", "tick", "player", "bot", "level", "difficulty", "pile",
                                        "reach", "gravity", "map_ignores", "sleep", "limits", "stats", "vars");
inline constexpr auto sleep_names = list("radius", "level", "every", "by");
inline constexpr auto limits_names = list("actors");
inline constexpr auto var_names = list("start", "min", "max", "keep", "shown");
inline constexpr auto kind_names = list("extends", "abstract", "tags", "immune", "on", "before", "replaces", "stats",
                                        "vars", "states", "vital", "body", "senses", "abilities", "effects", "items",
                                        "capacity", "corpse", "loot", "keeps_items", "respawn", "down", "sleeps");
inline constexpr auto body_names =
    list("radius", "size", "speed", "solid", "opaque", "flies", "height", "climb", "drop", "fenced");
inline constexpr auto senses_names = list("range", "arc", "notice", "every");
inline constexpr auto respawn_names = list("after", "at");
inline constexpr auto down_names = list("lasts", "rise");
inline constexpr auto effect_names = list("extends", "abstract", "tags", "immune", "on", "before", "replaces", "modify",
                                          "vars", "lasts", "every", "stack", "sleeps", "controls");
inline constexpr auto stack_names = list("mode", "limit", "best");
inline constexpr auto ability_names = list("extends", "abstract", "tags", "do", "range", "needs", "cost", "cast",
                                           "channel", "cooldown", "charges", "shares");
inline constexpr auto item_names =
    list("extends", "abstract", "tags", "do", "range", "needs", "cost", "cast", "channel", "cooldown", "charges",
         "shares", "slot", "modify", "immune", "on", "before", "replaces");
inline constexpr auto channel_names = list("lasts", "every");
inline constexpr auto pool_names = list("one_of", "each_of");
inline constexpr auto row_names = list("item", "count", "chance");
inline constexpr auto difficulty_names = list("extends", "modify", "omits");
inline constexpr auto level_names =
    list("map", "blocks", "stops", "areas", "rows", "sectors", "lines", "actors", "start");
inline constexpr auto actor_names = list("kind", "at", "floor", "ceiling", "line", "name", "facing", "tags", "vars");
inline constexpr auto saves_names = list("rename", "drop", "unknown");
/// In the order of content::Sort.
inline constexpr auto sort_names =
    list("kind", "effect", "item", "ability", "message", "state", "var", "level", "difficulty", "word");

inline constexpr Keys top{"a game", top_names};
inline constexpr Keys game{"[game]", game_names};
inline constexpr Keys sleep{"'sleep'", sleep_names};
inline constexpr Keys limits{"'limits'", limits_names};
inline constexpr Keys var{"a var", var_names};
inline constexpr Keys kind{"a kind", kind_names};
inline constexpr Keys body{"'body'", body_names};
inline constexpr Keys senses{"'senses'", senses_names};
inline constexpr Keys respawn{"'respawn'", respawn_names};
inline constexpr Keys down{"'down'", down_names};
inline constexpr Keys effect{"an effect", effect_names};
inline constexpr Keys stack{"'stack'", stack_names};
inline constexpr Keys ability{"an ability", ability_names};
inline constexpr Keys item{"an item", item_names};
inline constexpr Keys channel{"'channel'", channel_names};
inline constexpr Keys pool{"a pool", pool_names};
inline constexpr Keys row{"a row of loot", row_names};
inline constexpr Keys difficulty{"a difficulty", difficulty_names};
inline constexpr Keys level{"a level", level_names};
inline constexpr Keys actor{"an actor", actor_names};
inline constexpr Keys saves{"[saves]", saves_names};
inline constexpr Keys sorts{"'rename' or 'drop'", sort_names};

}  // namespace keys
}  // namespace mobwright::content
