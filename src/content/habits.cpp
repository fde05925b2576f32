#include "content/habits.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace mobwright::content {
namespace {

struct Habit {
    std::string_view theirs;  ///< Words, between spaces.
    std::string_view ours;
};

/// One counts only where our word may stand, so the keys of all tables, the hooks and the functions share this list.
constexpr std::array synonyms{
    Habit{"death dead died dies killed destroy destroyed", "die"},
    Habit{"hit damage damaged attacked pain", "hurt"},
    Habit{"hit damage attack strike", "dealt"},
    Habit{"killed", "kill"},
    Habit{"spawned create created init ready birth", "spawn"},
    Habit{"fell fall downed", "down"},
    Habit{"rose recover", "rise"},
    Habit{"sight seen notice detect", "see"},
    Habit{"collide collision contact overlap", "touch"},
    Habit{"impact landed", "land"},
    Habit{"activate click", "interact"},
    Habit{"message timer signal", "told"},
    Habit{"apply applied begin", "start"},
    Habit{"expire expired remove removed finish", "end"},
    Habit{"update", "tick"},
    Habit{"duration time length lifetime", "lasts"},
    Habit{"interval period rate", "every"},
    Habit{"delay time", "after"},
    Habit{"parent base inherits", "extends"},
    Habit{"modifier modifiers", "modify"},
    Habit{"stacking", "stack"},
    Habit{"max stacks max_stacks", "limit"},
    Habit{"script action run", "do"},
    Habit{"condition requires", "needs"},
    Habit{"cast_time windup delay", "cast"},
    Habit{"drops", "loot"},
    Habit{"inventory", "items"},
    Habit{"variables", "vars"},
    Habit{"attributes", "stats"},
    Habit{"immunities", "immune"},
    Habit{"default initial value", "start"},
    Habit{"position pos", "at"},
    Habit{"heading angle direction", "facing"},
    Habit{"type class", "kind"},
    Habit{"radius distance", "range"},
    Habit{"fov angle", "arc"},
    Habit{"destroy despawn delete", "remove"},
    Habit{"move move_to follow chase", "walk"},
    Habit{"teleport", "place"},
    Habit{"hurt hit kill", "damage"},
    Habit{"send", "tell"},
    Habit{"print", "say"},
};

constexpr std::array foreign_keywords{
    Habit{"elif elsif elseif", "write 'else if'"},
    Habit{"while until repeat loop",
          "a state that ends in 'wait' repeats; leave it with an 'if' and a 'goto' above that"},
    Habit{"unless", "write 'if not'"},
    Habit{"switch match case", "write 'if' and 'else if'"},
    Habit{"foreach", "write 'for NAME in LIST:'"},
    Habit{"var local const", "write 'let NAME = ...', or declare a var under 'vars'"},
    Habit{"def function func", "define it under [rule]"},
    Habit{"break continue", "put the rest of the loop under an 'if'"},
};

bool covers(const Habit& habit, std::string_view word) {
    const std::vector<std::string_view> words = base::split(habit.theirs, ' ');
    return std::ranges::find(words, word) != words.end();
}

}  // namespace

std::string likely_meant(std::string_view wrong, std::span<const std::string_view> known, std::string_view fallback) {
    std::string meant;
    for (const Habit& each : synonyms) {
        if (covers(each, wrong) && std::ranges::find(known, each.ours) != known.end())
            meant += (meant.empty() ? "" : " or ") + base::quoted(each.ours);
    }
    return meant.empty() ? base::Suggestion(wrong).among(known).hint(fallback) : "did you mean " + meant + "?";
}

std::string_view instead_of_keyword(std::string_view word) {
    for (const Habit& each : foreign_keywords) {
        if (covers(each, word)) return each.ours;
    }
    return {};
}

}  // namespace mobwright::content
