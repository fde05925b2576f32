#include "rules/natives.hpp"

#include <algorithm>

namespace mobwright::rules {

const sim::Natives& natives() {
    static const NativeTable table = [] {
        NativeTable filled;
        for (const auto add : {add_command_natives, add_action_natives, add_question_natives, add_height_natives,
                               add_value_natives, add_event_natives})
            add(filled);
        assert(!content::has(filled.all, nullptr));
        return filled;
    }();
    return table.all;
}

Where where_is_place(const Scene& scene, const Word* words) {
    const LevelId level = scene.game[words->name()].level;
    if (!level) return {};
    return {
        {level, {words[1].number(), words[2].number(), words[3].number()}}, no_slot, level == scene.level.record.name};
}

std::optional<Goal> goal_of(const sim::Call& call) {
    const Where goal = where(call, 0);
    if (!goal.here) return std::nullopt;
    const auto limit =
        std::clamp<std::int64_t>(base::ceil_whole(call.number_or(2, usual_path_limit)), 1, longest_path_limit);
    return Goal{goal.slot, goal.spot.at, std::max(Number(), call.number_or(1, 0)), static_cast<std::uint16_t>(limit)};
}

void fail_on_name(const sim::Call& call, Name name, content::Expect expect) {
    call.fail(content::unknown_name(call.scene.game, call.scene.game[name].text, expect).message);
}

MOBWRIGHT_APART std::size_t take_values(const sim::Call& call, unsigned argument) {
    std::vector<record::Var>& values = call.scene.worker.values;
    const std::size_t first = values.size();
    if (!call.has(argument)) return first;
    const Word* row = call.row(argument);
    for (std::int64_t at = 0; at < row[0].bits; ++at) {
        const VarId name = VarId::at(row[1 + 2 * at].ref().bits);
        values.push_back({name, 0, call.scene.game[name].type, row[2 + 2 * at]});
    }
    return first;
}

}  // namespace mobwright::rules
