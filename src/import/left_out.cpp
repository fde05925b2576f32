#include "import/left_out.hpp"

#include <fmt/format.h>

namespace mobwright::import {

void LeftOut::add(Omission omission, std::string_view which) {
    Tally& tally = tallies_[{std::string{omission.what}, std::string{omission.why}}];
    ++tally.count;
    if (!which.empty()) ++tally.names[std::string{which}];
}

std::vector<std::string> LeftOut::lines() const {
    std::vector<std::string> lines;
    lines.reserve(tallies_.size());
    for (const auto& [sort, tally] : tallies_) {
        lines.push_back(fmt::format("{} ({}): {}", sort.first, tally.count, sort.second));
    }
    return lines;
}

std::string LeftOut::markdown() const {
    std::string page = "# Left out\n\nWhat the data holds and this game does not, with how many there are and why.\n\n";
    for (const auto& [sort, tally] : tallies_) {
        page += fmt::format("- **{}** ({}): {}\n", sort.first, tally.count, sort.second);
        for (const auto& [name, count] : tally.names) {
            page += count == 1 ? fmt::format("  - `{}`\n", name) : fmt::format("  - `{}` ({})\n", name, count);
        }
    }
    return page;
}

}  // namespace mobwright::import
