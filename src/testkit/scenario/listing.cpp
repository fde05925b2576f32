#include "testkit/scenario/listing.hpp"

#include <algorithm>

#include "load/files.hpp"

namespace mobwright::testkit {
namespace {

namespace fs = std::filesystem;

/// Their names below the folder, in order.
std::vector<std::string> scenario_files(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code unreadable;
    for (fs::recursive_directory_iterator entry(folder, unreadable), end; !unreadable && entry != end;
         entry.increment(unreadable)) {
        const bool hidden = load::to_text(entry->path().filename()).starts_with('.');
        if (hidden) entry.disable_recursion_pending();
        if (!hidden && load::has_extension(entry->path(), ".toml"))
            names.push_back(load::to_text(entry->path().lexically_relative(folder)));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

std::vector<ScenarioFile> list_scenarios(const load::Origins& origins) {
    std::vector<ScenarioFile> all;
    for (const load::Origin& origin : origins.all()) {
        for (const std::string& file : scenario_files(origin.folder / "scenarios")) {
            all.push_back({(origin.mod.empty() ? "" : origin.mod + "/") + file.substr(0, file.rfind('.')),
                           origin.name_of("scenarios/" + file)});
        }
    }
    return all;
}

}  // namespace mobwright::testkit
