#include "cli/recordings.hpp"

#include <fmt/core.h>

#include <random>
#include <system_error>

#include "cli/reply.hpp"
#include "cli/wording.hpp"
#include "mobwright/load.hpp"

namespace mobwright::cli {
namespace {

namespace fs = std::filesystem;

Error no_folder(const fs::path& folder, const std::string& reason) {
    return file_error(folder, "unwritable", "cannot keep recordings here: " + reason,
                      "give --recordings another folder");
}

Result<fs::path> make_temporary_folder() {
    std::error_code problem;
    const fs::path parent = fs::temp_directory_path(problem);
    std::random_device random;
    while (!problem) {
        fs::path folder = parent / fmt::format("mobwright-{:08x}", random());
        if (fs::create_directory(folder, problem)) return folder;
    }
    return no_folder(parent, "no temporary folder can be made: " + problem.message());
}

}  // namespace

Result<RecordingFolder> RecordingFolder::choose(const fs::path& folder) {
    std::error_code problem;
    if (fs::exists(folder, problem) && !fs::is_directory(folder, problem)) return no_folder(folder, "it is a file");
    return RecordingFolder{folder};
}

Result<fs::path> RecordingFolder::keep(std::string_view name, std::span<const std::byte> recording) {
    if (folder_.empty()) {
        const Result<fs::path> made = make_temporary_folder();
        if (!made) return made.error();
        folder_ = *made;
    }
    fs::path file = folder_ / fmt::format("{}.recording", name);
    std::error_code problem;
    fs::create_directories(file.parent_path(), problem);
    if (problem) return no_folder(file.parent_path(), problem.message());
    if (const Result<> written = write_file(file, recording); !written) return written.error();
    return file;
}

std::string replay_advice(const fs::path& recording) {
    const fs::path path = recording.string().starts_with('-') ? "." / recording : recording;
    return fmt::format("To play it again: mobwright replay {} --invariants\n", shell_word(path.string()));
}

std::vector<Finding> findings_of(const Replay& played) {
    std::vector<Finding> findings{played.world.violations().begin(), played.world.violations().end()};
    if (!played.same_rules) {
        findings.push_back({.severity = Severity::warning,
                            .code = "other_rules",
                            .message = "this was recorded under another rules version, so no hash was compared",
                            .hint = "what happened may differ; the release that recorded it can check it"});
    }
    if (const std::optional<Divergence>& where = played.divergence) {
        findings.push_back(
            {.code = "diverged",
             .message = fmt::format("the replay differs from the recording at tick {}; they last agreed at tick {}",
                                    where->tick, where->agreed_at),
             .hint = where->tick - where->agreed_at > 1 ? "record with --hash-every 1 to find the very tick"
                                                        : "save both at that tick, and compare them with 'diff'"});
    }
    return findings;
}

}  // namespace mobwright::cli
