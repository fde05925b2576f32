// Which files of a game's folder, and of its mods', make up the game.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "load/draft.hpp"
#include "load/files.hpp"
#include "load/mods.hpp"

namespace mobwright::load {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 200'000;
constexpr std::ptrdiff_t deepest_folder = 32;
constexpr std::size_t most_mods = 1000;

fs::path canonical_of(const fs::path& path) {
    std::error_code unknown;
    return fs::canonical(path, unknown);
}

/// Finds the files of one origin after another.
class Lister {
public:
    struct Listing {
        std::vector<std::string> tables;  ///< By the names that the source will call them.
        std::vector<std::string> maps;    ///< With the files that maps name, by their paths within the folder.
    };

    /// A mod may lie within the game's folder, and is no part of the game for that.
    Lister(Draft& draft, const GameOptions& options) : draft_(draft) {
        for (const fs::path& mod : options.mods) mods_.insert(canonical_of(mod));
    }

    Listing list(const Origin& origin) {
        Listing listing;
        entered_ = {canonical_of(origin.folder)};
        enter(origin, origin.folder, {}, listing);
        std::ranges::sort(listing.tables);
        return listing;
    }

private:
    /// `prefix` is the folder's name within the origin: empty, or ending in "/".
    void enter(const Origin& origin, const fs::path& folder, const std::string& prefix, Listing& listing) {
        constexpr std::array map_endings{".tmx", ".tmj", ".ldtk", ".ldtkl", ".tx", ".tj", ".tsx", ".tsj"};
        for (const auto& [name, is_folder] : entries_of(folder, origin.name_of(prefix))) {
            const std::string file = prefix + name;
            const fs::path path = folder / std::u8string{name.begin(), name.end()};
            if (draft_.past_limit()) return;
            if (name.starts_with('.') || file == "scenarios" || file == "mods") continue;
            if (!is_folder) {
                if (has_extension(path, ".toml")) listing.tables.push_back(origin.name_of(file));
                if (std::ranges::any_of(map_endings, [&](const char* ending) { return has_extension(path, ending); }))
                    listing.maps.push_back(file);
            } else if (std::ranges::count(prefix, '/') >= deepest_folder) {
                refuse(origin.name_of(file), "this folder is past the limit of 32 folders deep");
            } else if (const fs::path real = canonical_of(path);
                       !mods_.contains(real) && entered_.insert(real).second) {
                enter(origin, path, file + "/", listing);
            }
        }
    }

    /// Each name, and whether it is a folder's.
    std::map<std::string, bool> entries_of(const fs::path& folder, const std::string& name) {
        std::map<std::string, bool> entries;
        std::error_code failure;
        for (fs::directory_iterator at(folder, failure), end; !failure && at != end; at.increment(failure)) {
            if (++entries_ > most_entries) {
                refuse(name, "with this folder, the game passes the limit of 200,000 files and folders");
                return {};
            }
            std::error_code unknown;
            entries.emplace(to_text(at->path().filename()), at->is_directory(unknown));
        }
        if (failure) {
            draft_.miss({.code = "unreadable",
                         .message = "cannot read this folder: " + failure.message(),
                         .hint = "check the path and its permissions",
                         .file = name});
        }
        return entries;
    }

    void refuse(std::string name, std::string message) {
        draft_.miss({.code = "limit",
                     .message = std::move(message),
                     .hint = "name the game's own folder, and keep other things out of it",
                     .file = std::move(name)});
    }

    Draft& draft_;
    std::set<fs::path> mods_;
    std::set<fs::path> entered_;  ///< Links can lead to a folder twice, or in a circle.
    std::size_t entries_ = 0;
};

void add_mod(Draft& draft, const fs::path& folder, Lister& lister, Mods& mods) {
    const Origin mod = draft.origins().add_mod(folder);
    const auto refuse = [&](const char* message) {
        draft.miss({.code = "no_mod",
                    .message = message,
                    .hint = "name a folder that holds the mod's .toml files or maps",
                    .file = mod.name_of({})});
    };
    std::error_code unknown;
    if (!fs::exists(folder, unknown)) return refuse("there is no such mod");
    if (!fs::is_directory(folder, unknown)) return refuse("a mod is a whole folder, and this is a file");
    if (fs::equivalent(folder, draft.origins().game().folder, unknown)) return refuse("this is the game, not a mod");

    const Lister::Listing listing = lister.list(mod);
    if (listing.tables.empty() && listing.maps.empty() && draft.whole())
        return refuse("this folder has no .toml file and no map, so it is not a mod");
    mods.lay(draft.origins(), draft.read_files(listing.tables), draft.source(), draft.findings());
    for (const std::string& map : listing.maps) mods.add_map(draft.origins(), map, draft.findings());
}

void add_mods_and_maps(Draft& draft, const GameOptions& options, Lister& lister) {
    if (options.mods.size() > most_mods)
        draft.miss({.code = "limit", .message = "a game may have at most 1,000 mods", .hint = "join some of them"});
    if (options.mods.empty()) return draft.read_maps();
    Mods mods(draft.source().root);
    for (const fs::path& folder : options.mods) {
        if (!draft.past_limit()) add_mod(draft, folder, lister, mods);
    }
    draft.read_maps();
    // What could not be read may have used anything.
    if (draft.whole() && std::ranges::count(draft.findings(), Severity::error, &Finding::severity) == 0)
        mods.check_use(draft.source(), draft.maps().opened(), draft.findings());
}

}  // namespace

Draft read_source(const fs::path& folder, const GameOptions& options) {
    Draft draft(folder);
    Lister lister(draft, options);
    const Lister::Listing listing = lister.list(draft.origins().game());
    if (listing.tables.empty() && draft.whole()) {
        draft.miss({.code = "no_game",
                    .message = "this folder has no .toml file, so it is not a game",
                    .hint = "name a game's folder, or start a game with 'mobwright new'"});
    }
    draft.source().root = draft.read_files(listing.tables);
    add_mods_and_maps(draft, options, lister);
    return draft;
}

Draft read_source(const fs::path& pack, content::Source source, const GameOptions& options) {
    Draft draft(pack, std::move(source));
    Lister lister(draft, options);
    add_mods_and_maps(draft, options, lister);
    return draft;
}

}  // namespace mobwright::load
