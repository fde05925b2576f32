// Which files of a folder make up a game.
#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "load/draft.hpp"
#include "load/files.hpp"

namespace mobwright::load {
namespace {

namespace fs = std::filesystem;

struct Listing {
    std::vector<std::string> files;
    std::vector<Finding> findings;
    std::set<fs::path> entered;  ///< Links can lead to a folder twice, or in a circle.
};

/// `prefix` is the folder's name within the game: empty, or ending in "/".
void list(const fs::path& folder, const std::string& prefix, Listing& listing) {
    std::error_code failure;
    if (!listing.entered.insert(fs::canonical(folder, failure)).second) return;
    std::set<fs::directory_entry> entries;
    for (fs::directory_iterator at(folder, failure), end; !failure && at != end; at.increment(failure)) {
        entries.insert(*at);
    }
    if (failure) {
        listing.findings.push_back({.code = "unreadable",
                                    .message = "cannot read this folder: " + failure.message(),
                                    .hint = "check the path and its permissions",
                                    .file = prefix});
    }
    for (const fs::directory_entry& entry : entries) {
        const std::string name = to_text(entry.path().filename());
        if (name.starts_with('.') || prefix + name == "scenarios") continue;
        if (entry.is_directory(failure)) {
            list(entry.path(), prefix + name + "/", listing);
        } else if (has_extension(entry.path(), ".toml")) {
            listing.files.push_back(prefix + name);
        }
    }
}

}  // namespace

Draft read_source(const fs::path& folder) {
    Listing listing;
    list(folder, {}, listing);
    if (listing.files.empty() && listing.findings.empty()) {
        listing.findings.push_back({.code = "no_game",
                                    .message = "this folder has no .toml file, so it is not a game",
                                    .hint = "name a game's folder, or start a game with 'mobwright new'"});
    }
    Draft draft(folder);
    for (Finding& finding : listing.findings) draft.miss(std::move(finding));
    std::ranges::sort(listing.files);
    for (const std::string& file : listing.files) draft.add_file(file);
    draft.read_maps();
    return draft;
}

}  // namespace mobwright::load
