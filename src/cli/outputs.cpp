#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "base/text.hpp"
#include "cli/reply.hpp"
#include "load/files.hpp"
#include "server/interrupts.hpp"

namespace mobwright::cli {
namespace {

namespace fs = std::filesystem;

/// Where the path leads, whether or not its file exists yet.
fs::path resolved(fs::path path) {
    constexpr int most_links = 64;
    std::error_code problem;
    for (int link = 0; link < most_links && fs::is_symlink(path, problem); ++link) {
        path = path.parent_path() / fs::read_symlink(path, problem);
    }
    const fs::path result = fs::weakly_canonical(fs::absolute(path, problem), problem);
    return problem ? path : result;
}

bool same_file(const fs::path& one, const fs::path& other) {
    std::error_code problem;
    if (fs::is_other(one, problem)) return false;  // A device such as /dev/null holds nothing to lose.
    return fs::equivalent(one, other, problem) || resolved(one) == resolved(other);
}

bool ends_in(const fs::path& path, std::initializer_list<std::string_view> endings) {
    const std::string ending = base::ascii_lower_case(path.extension().string());
    return std::ranges::find(endings, ending) != endings.end();
}

/// By name rather than by folder, as a game's maps may lie anywhere, and any new .toml file would become part of it.
bool is_game_source(const fs::path& path) {
    return ends_in(path, {".toml", ".tmj", ".tmx", ".tsj", ".tsx", ".tj", ".tx", ".tiled-project", ".ldtk", ".ldtkl"});
}

/// Tiled also saves under these general endings.
bool may_be_map_in(const fs::path& folder, const fs::path& file) {
    std::error_code problem;
    const fs::path within = resolved(file).lexically_relative(resolved(folder));
    return fs::exists(file, problem) && ends_in(within, {".json", ".xml"}) && *within.begin() != "..";
}

/// Zero, or the value of errno.
int try_opening(const fs::path& path, const char* mode) {
    std::FILE* file = std::fopen(path.string().c_str(), mode);
    return file != nullptr && std::fclose(file) == 0 ? 0 : errno;
}

int try_writing(const fs::path& path) {
    std::error_code problem;
    const fs::file_status status = fs::status(path, problem);
    if (!fs::status_known(status)) return problem.value();
    if (fs::is_directory(status)) return EISDIR;
    if (fs::is_other(status)) return 0;  // Opening a pipe just to try it would end its reader.
    // A file is written by way of a new one beside it, so its folder must be writable too.
    const int reason = fs::exists(status) ? try_opening(path, "r+b") : 0;
    const server::Undisturbed undisturbed;  // The trial makes a file, which must not be left.
    return reason != 0 ? reason : load::try_writing_in(resolved(path).parent_path()).value();
}

}  // namespace

Result<> check_output(const NamedFile& output, const std::vector<NamedFile>& keep) {
    if (output.path.empty()) return {};
    const std::string remedy = fmt::format("give {} another file", output.flag);
    for (const NamedFile& kept : keep) {
        if (kept.path.empty() || !(same_file(output.path, kept.path) || may_be_map_in(kept.path, output.path)))
            continue;
        return naming(output.path, usage_error(fmt::format("{} would overwrite {}", output.flag, kept.flag), remedy));
    }
    if (is_game_source(output.path) || is_game_source(resolved(output.path))) {
        return naming(output.path, usage_error(fmt::format("{} names a game's source file", output.flag), remedy));
    }
    if (const int reason = try_writing(output.path); reason != 0) return unwritable(output.path, reason);
    return {};
}

bool is_stream(const fs::path& path) {
    std::error_code problem;
    return fs::is_other(path, problem);
}

std::vector<NamedFile> game_files(const fs::path& game, std::span<const fs::path> mods) {
    std::vector<NamedFile> files{{"the game", game}};
    for (const fs::path& mod : mods) files.push_back({"a mod", mod});
    return files;
}

Error unwritable(const fs::path& file, int reason) {
    return file_error(file, "unwritable", "cannot write this file: " + std::generic_category().message(reason),
                      reason == ENOENT ? "create its folder first" : "");
}

}  // namespace mobwright::cli
