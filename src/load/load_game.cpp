// From a path to content.
#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include "content/compile.hpp"
#include "content/held.hpp"
#include "load/draft.hpp"
#include "load/files.hpp"
#include "mobwright/load.hpp"

namespace mobwright {
namespace {

namespace fs = std::filesystem;

/// For a path that is no folder.
Result<Content> load_pack(const fs::path& path) {
    if (std::error_code unknown; fs::status(path, unknown).type() == fs::file_type::not_found) {
        return load::file_error(path, "no_file", "there is no such folder or pack",
                                "name a game's folder, or start a game with 'mobwright new'");
    }
    if (load::has_extension(path, ".toml")) {
        const std::string folder = path.has_parent_path() ? load::to_text(path.parent_path()) : ".";
        return load::file_error(path, "no_game", "a game is a whole folder, and this is one of its files",
                                "name the folder instead: " + folder);
    }
    if (load::is_map_file(path)) {
        return load::file_error(path, "no_game", "this is a map, not a game",
                                "name the folder of a game whose level uses it");
    }
    const auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    auto content = read_pack(*bytes);
    if (content) return content;
    Error error = content.error();
    for (Finding& finding : error.findings) {
        finding.file = load::to_text(finding.file.empty() ? path : path / load::to_path(finding.file));
    }
    return error;
}

/// The last word that a message quotes. What is underlined may differ: it can be a rule's parameter.
std::string_view name_in(std::string_view message) {
    message = message.substr(0, message.rfind('\''));
    return message.substr(message.rfind('\'') + 1);
}

/// Whether a finding in a game with a broken file would stay once that file is mended. Most would not: whatever the
/// file defines is unknown at every use. Of those, only the near miss of a known name is worth telling.
bool stands_alone(const Finding& finding, const load::Draft& draft) {
    if (finding.code == "syntax" || finding.code == "unknown_key") return true;
    return finding.code == "unknown_name" && finding.hint.starts_with("did you mean") &&
           !draft.may_hide(name_in(finding.message));
}

}  // namespace

Result<Content> load::compile(Draft draft) {
    draft.read_maps();
    const auto annotate = [&](Finding& finding) { draft.annotate(finding); };
    if (draft.whole()) return content::compile(std::move(draft.source()), std::move(draft.findings()), annotate);

    Error error{std::move(draft.findings())};
    std::ranges::for_each(error.findings, annotate);
    if (draft.past_limit()) return error;
    if (const auto rest = content::compile(std::move(draft.source()), {}, annotate); !rest) {
        std::ranges::copy_if(rest.error().findings, std::back_inserter(error.findings),
                             [&](const Finding& finding) { return stands_alone(finding, draft); });
    }
    return error;
}

Result<load::Draft> load::read_game(const fs::path& path, const GameOptions& options) {
    if (std::error_code unknown; fs::is_directory(path, unknown)) return read_source(path, options);
    const Result<Content> packed = load_pack(path);
    if (!packed) return packed.error();
    return read_source(path, Internals::held(*packed).source, options);
}

Result<Content> load_game(const fs::path& path, const GameOptions& options) {
    if (std::error_code unknown; options.mods.empty() && !fs::is_directory(path, unknown)) return load_pack(path);
    Result<load::Draft> draft = load::read_game(path, options);
    if (!draft) return draft.error();
    return load::compile(std::move(*draft));
}

}  // namespace mobwright
