#include "import/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "load/files.hpp"
#include "mobwright/load.hpp"

namespace mobwright::import {
namespace {

namespace fs = std::filesystem;

Error unwritable(const fs::path& path, std::error_code cause) {
    return load::file_error(path, "unwritable", "cannot write the game here: " + cause.message(),
                            "check the path, its permissions and the free space");
}

/// Absolute, through any links, and with no separator at its end.
fs::path resolved(const fs::path& path) {
    std::error_code failure;
    const fs::path absolute = fs::absolute(path, failure);
    fs::path real = fs::weakly_canonical(absolute, failure);
    if (failure) real = absolute.lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

bool holds(const fs::path& folder, const fs::path& inner) {
    return std::ranges::mismatch(folder, inner).in1 == folder.end();
}

/// A game that was edited until it no longer loads is still a game. A folder with a game further down is not.
bool is_game(const fs::path& folder) {
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
        if (entry->path().extension() != ".toml") continue;
        const auto text = load::read_text(entry->path(), {});
        if (!text) continue;
        for (std::uint32_t line = 1; line <= text->lines(); ++line) {
            if (text->line(line).starts_with("[game]")) return true;
        }
    }
    return false;
}

/// A hidden folder beside the destination, and any missing folders above it. Whatever is not kept goes with it.
class Workshop {
public:
    Workshop() = default;
    Workshop(const Workshop&) = delete;
    Workshop(Workshop&&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    Workshop& operator=(Workshop&&) = delete;

    ~Workshop() {
        std::error_code ignored;
        if (!path_.empty()) fs::remove_all(path_, ignored);
        for (const fs::path& parent : made_) fs::remove(parent, ignored);  // only if it is empty
    }

    std::error_code open_beside(const fs::path& place) {
        std::error_code failure;
        for (fs::path above = place.parent_path(); above.has_relative_path() && !fs::exists(above, failure);
             above = above.parent_path()) {
            made_.push_back(above);
        }
        fs::create_directories(place.parent_path(), failure);
        for (int attempt = 1; !failure && path_.empty(); ++attempt) {
            const fs::path wish = place.parent_path() / fmt::format(".mobwright-import-{}", attempt);
            if (fs::create_directory(wish, failure)) path_ = wish;
        }
        return failure;
    }

    void keep() { path_.clear(); }
    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
    std::vector<fs::path> made_;  ///< The deepest first.
};

std::error_code write_one(const fs::path& path, const std::string& contents) {
    std::error_code failure;
    fs::create_directories(path.parent_path(), failure);
    if (failure) return failure;
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    file << contents;
    file.close();
    if (!file) return {errno != 0 ? errno : EIO, std::generic_category()};
    return {};
}

/// Findings name files where they are going to be, not where they were checked.
std::vector<Finding> moved(std::span<const Finding> findings, const fs::path& from, const fs::path& to) {
    std::vector<Finding> result(findings.begin(), findings.end());
    const std::string old = load::to_text(from) + '/';
    for (Finding& finding : result) {
        if (!finding.file.starts_with(old)) continue;
        finding.file = load::to_text(to / load::to_path(std::string_view{finding.file}.substr(old.size())));
    }
    return result;
}

Result<> swap_in(Workshop& workshop, const fs::path& built, const fs::path& place) {
    const fs::path old = workshop.path() / "replaced";
    std::error_code failure;
    const bool replacing = fs::exists(place, failure);
    if (replacing) fs::rename(place, old, failure);
    if (failure) return unwritable(place, failure);
    fs::rename(built, place, failure);
    if (!failure) return {};

    std::error_code stranded;
    if (replacing) fs::rename(old, place, stranded);
    if (!stranded) return unwritable(place, failure);
    workshop.keep();
    return load::file_error(place, "unwritable", "cannot write the game here: " + failure.message(),
                            "the game that was here is now in " + load::to_text(old));
}

}  // namespace

std::string FileNames::like(std::string_view wish) {
    constexpr std::size_t longest = 80;
    std::string stem = base::ascii_lower_case(wish.substr(0, longest));
    for (char& byte : stem) {
        if ((byte < 'a' || byte > 'z') && (byte < '0' || byte > '9') && byte != '-') byte = '_';
    }
    // Windows keeps some names for devices, and the loader skips a folder named "scenarios".
    const bool port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] <= '9';
    const std::set<std::string_view> reserved{"", "con", "prn", "aux", "nul", "scenarios"};
    if (port || reserved.contains(stem)) stem += '_';
    std::string name = stem;
    for (int number = 2; !taken_.insert(name).second; ++number) name = fmt::format("{}_{}", stem, number);
    return name;
}

Result<> check_destination(const fs::path& to, std::span<const fs::path> inputs, const Options& options) {
    const std::string elsewhere = "name a folder that does not exist yet";
    if (to.empty()) return load::file_error(to, "unwritable", "the folder for the game has no name", elsewhere);
    const fs::path place = resolved(to);
    std::error_code failure;
    if (!fs::exists(place, failure)) return failure ? Result<>{unwritable(to, failure)} : Result<>{};
    if (!fs::is_directory(place, failure))
        return load::file_error(to, "exists", "there is a file of this name", elsewhere);
    if (holds(place, resolved("."))) {
        return load::file_error(to, "exists", "this folder cannot be replaced from inside it", elsewhere);
    }
    if (fs::is_empty(place, failure)) return {};
    if (std::ranges::any_of(inputs, [&](const fs::path& input) { return holds(place, resolved(input)); })) {
        return load::file_error(to, "exists", "this folder holds what is being imported, so it is never replaced",
                                elsewhere);
    }
    if (!is_game(place)) {
        return load::file_error(to, "exists", "this folder exists and is not a game, so it is never replaced",
                                elsewhere);
    }
    if (options.replace) return {};
    return load::file_error(to, "exists", "there is a game here already",
                            "name another folder, or pass --force to replace it along with any changes made to it");
}

Result<> go_on(const Options& options, std::string_view stage, std::size_t done, std::size_t total) {
    if (!options.onlooker || options.onlooker(stage, done, total)) return {};
    return refusal({}, "interrupted", "the import was interrupted, and nothing was changed", "");
}

Result<std::vector<Finding>> write_game(const Files& files, const fs::path& to, std::span<const fs::path> inputs,
                                        const Options& options) {
    const fs::path place = resolved(to);
    if (const Result<> on = go_on(options, "Writing files", 0, files.size()); !on) return on.error();
    Workshop workshop;
    if (const std::error_code failure = workshop.open_beside(place)) return unwritable(to, failure);
    const fs::path built = workshop.path() / "game";
    for (std::size_t done = 0; const auto& [name, contents] : files) {
        if (const std::error_code failure = write_one(built / load::to_path(name), contents))
            return unwritable(to, failure);
        if (const Result<> on = go_on(options, "Writing files", ++done, files.size()); !on) return on.error();
    }

    if (const Result<> on = go_on(options, "Checking the game"); !on) return on.error();
    const auto content = load_game(built);
    if (const Result<> on = go_on(options, "Checking the game"); !on) return on.error();
    if (!content) {
        Error error =
            load::file_error(to, "unplayable", "the game that this data makes does not load, so it was not written",
                             "change the data behind the lines that follow");
        for (Finding& finding : moved(content.error().findings, built, to)) {
            error.findings.push_back(std::move(finding));
        }
        return error;
    }
    if (const auto allowed = check_destination(to, inputs, options); !allowed) return allowed.error();
    if (const auto swapped = swap_in(workshop, built, place); !swapped) return swapped.error();
    return moved(content->warnings(), built, to);
}

}  // namespace mobwright::import
