#include "import/doom/sources.hpp"

#include <fstream>
#include <optional>
#include <sstream>

#include "base/text.hpp"
#include "import/doom/words.hpp"
#include "load/files.hpp"

namespace mobwright::import::doom {
namespace {

namespace fs = std::filesystem;

/// What follows a first word, if the line has that word.
std::optional<std::string_view> after(std::string_view word, std::string_view line) {
    const std::size_t end = line.find_first_of(" \t");
    if (end == std::string_view::npos || capitals(line.substr(0, end)) != word) return std::nullopt;
    return base::trimmed(line.substr(end));
}

/// Patches come from DOS, where case did not count.
std::optional<fs::path> file_beside(const fs::path& patch, std::string_view name) {
    std::optional<fs::path> found;
    std::error_code problem;
    for (fs::directory_iterator at(patch.has_parent_path() ? patch.parent_path() : ".", problem), end;
         !problem && at != end; at.increment(problem)) {
        const std::string own = load::to_text(at->path().filename());
        fs::path path = patch.parent_path() / at->path().filename();
        if (own == name) return path;
        if (capitals(own) == capitals(name) && (!found || path < *found)) found = path;
    }
    return found;
}

}  // namespace

Result<std::string_view> Sources::read(const fs::path& path) {
    std::ifstream stream;
    if (std::error_code problem; fs::is_regular_file(path, problem)) stream.open(path, std::ios::binary);
    if (!stream.is_open()) {
        return Error{{{.code = "unreadable",
                       .message = "there is no such file, or it cannot be read",
                       .hint = "check its name and its permissions",
                       .file = load::to_text(path)}}};
    }
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return std::string_view{files_.emplace_back(std::move(bytes).str())};
}

void Sources::add_lumps(std::span<const Lump> lumps, const std::string& file) {
    for (const Lump& lump : lumps) {
        if (lump.name == "DEHACKED") patches_.push_back({.text = lump.bytes, .file = file, .lump = describe(lump)});
    }
}

Result<> Sources::add_patches(std::string_view bytes, const std::string& file) {
    if (starts_as_wad(bytes) || load::has_extension(load::to_path(file), ".wad")) {
        const Result<std::vector<Lump>> lumps = read_wad(bytes, file);
        if (!lumps) return lumps.error();
        add_lumps(*lumps, file);
    } else {
        patches_.push_back({.text = bytes, .file = file});
        add_includes(patches_.size() - 1);
    }
    return {};
}

void Sources::add_includes(std::size_t patch) {
    const std::string text = plain_text(patches_[patch].text);
    for (const std::string_view raw : words_of(text, "\n")) {
        const std::string line{base::trimmed(plain_spaces(base::trimmed(raw)))};
        const std::optional<std::string_view> name = after("INCLUDE", line);
        if (!name || patches_[patch].includes.contains(line)) continue;
        const auto path = file_beside(load::to_path(patches_[patch].file), after("NOTEXT", *name).value_or(*name));
        if (!path) continue;
        if (const Result<std::string_view> bytes = read(*path)) {
            patches_[patch].includes[line] = patches_.size();
            patches_.push_back({.text = *bytes, .file = load::to_text(*path), .included = true});
        }
    }
}

}  // namespace mobwright::import::doom
