#include <fmt/core.h>

#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "cli/commands.hpp"
#include "cli/wording.hpp"
#include "embedded/game_template.hpp"
#include "mobwright/load.hpp"
#include "server/interrupts.hpp"

namespace mobwright::cli {
namespace {

namespace fs = std::filesystem;

/// Hidden files do not count, so that a fresh repository will do.
Result<> check_vacant(const fs::path& folder) {
    std::error_code problem;
    if (!fs::exists(fs::symlink_status(folder, problem))) return {};
    const std::string remedy = "name a folder that is new or empty";
    const fs::directory_iterator entries{folder, problem};
    if (problem) return file_error(folder, "exists", "cannot use this as a folder: " + problem.message(), remedy);
    for (const fs::directory_entry& entry : entries) {
        if (entry.path().filename().string().starts_with('.')) continue;
        return file_error(folder, "exists", "this folder is not empty", remedy);
    }
    return {};
}

/// Adds each folder that it makes to `made`.
Result<> make_folders(const fs::path& folder, std::vector<fs::path>& made) {
    fs::path so_far;
    for (const fs::path& part : folder) {
        so_far /= part;
        std::error_code problem;
        if (fs::is_directory(so_far, problem)) continue;
        fs::create_directory(so_far, problem);
        if (problem) return file_error(so_far, "unwritable", "cannot create this folder: " + problem.message());
        made.push_back(so_far);
    }
    return {};
}

/// Adds each file and folder that it makes to `made`.
Result<> write_template(const fs::path& folder, std::vector<fs::path>& made) {
    for (const auto& file : embedded::game_template()) {
        const fs::path path = folder / file.path;
        if (Result<> folders = make_folders(path.parent_path(), made); !folders) return folders;
        if (Result<> written = write_file(path, std::as_bytes(std::span{file.contents})); !written) return written;
        made.push_back(path);
    }
    return {};
}

}  // namespace

Result<Reply> execute(const NewOptions& options, Format format) {
    if (const Result<> vacant = check_vacant(options.folder); !vacant) return vacant.error();
    server::defer_interrupts();
    std::vector<fs::path> made;
    if (const Result<> written = write_template(options.folder, made); !written) {
        for (std::error_code ignored; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
        return written.error();
    }

    const std::string folder = options.folder.string();
    if (format == Format::text) {
        return Reply{.output =
                         fmt::format("Wrote a new game to {0}. Read its game.toml, watch a bot play it, and test it:\n"
                                     "  mobwright run {1} --bots 1\n  mobwright test {1}\n",
                                     folder, shell_word(folder))};
    }
    Json json;
    json.open_object().field("game", folder);
    json.list("files", embedded::game_template(), [](Json& list, const auto& file) { list.value(file.path); });
    return Reply{.output = json.close_object().end_line().take()};
}

}  // namespace mobwright::cli
