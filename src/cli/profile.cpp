#include "cli/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "cli/wording.hpp"

namespace mobwright::cli {
namespace {

using testkit::Cost;
using testkit::Costs;

constexpr std::size_t rows_shown = 10;

struct Table {
    std::string_view noun;
    std::vector<Cost> Costs::* rows;
};

constexpr std::array tables{Table{"kind", &Costs::kinds}, Table{"state", &Costs::states},
                            Table{"effect", &Costs::effects}, Table{"rule", &Costs::rules},
                            Table{"script", &Costs::scripts}};

void write_cost(Json& json, const Cost& cost) {
    json.open_object()
        .field("name", cost.name)
        .field("count", cost.count)
        .field("seconds", cost.seconds)
        .close_object();
}

}  // namespace

void write_profile(Json& json, const Costs& costs) {
    json.key("profile").open_object();
    for (const Table& table : tables) json.list(fmt::format("{}s", table.noun), costs.*table.rows, write_cost);
    json.close_object();
}

std::string profile_text(const Costs& costs, double step_seconds) {
    std::string text;
    for (const Table& table : tables) {
        const std::span<const Cost> rows = costs.*table.rows;
        if (rows.empty()) continue;
        text += fmt::format("\n{:>6} {:>10} {:>12} {:>9}  {}\n", "share", "ms", "count", "ns each", table.noun);
        for (const Cost& cost : rows.first(std::min(rows.size(), rows_shown))) {
            text += fmt::format("{:>5.1f}% {:>10.2f} {:>12} {:>9.0f}  {}\n",
                                100 * cost.seconds / std::max(step_seconds, cost.seconds + 1e-12), cost.seconds * 1e3,
                                cost.count, cost.seconds * 1e9 / static_cast<double>(cost.count), printable(cost.name));
        }
        if (rows.size() > rows_shown)
            text += fmt::format("{:>42}and {} more, which --json lists\n", "", rows.size() - rows_shown);
    }
    return text.empty() ? "\nNothing ran, so there is no profile.\n" : text;
}

}  // namespace mobwright::cli
