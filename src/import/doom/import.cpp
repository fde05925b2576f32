// An import from start to end.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "embedded/doom_rules.hpp"
#include "import/doom.hpp"
#include "import/doom/job.hpp"
#include "import/doom/line_types.hpp"
#include "import/doom/loops.hpp"
#include "import/doom/sources.hpp"
#include "load/files.hpp"

namespace mobwright::import::doom {
namespace {

namespace fs = std::filesystem;

/// Lumps in which other engines' mods define things and levels.
constexpr std::array<std::string_view, 7> foreign_lumps{"DECORATE", "ZSCRIPT",  "MAPINFO", "ZMAPINFO",
                                                        "UMAPINFO", "EMAPINFO", "OPTIONS"};

void append(std::vector<Finding>& to, const std::vector<Finding>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

/// A map that a later WAD replaces is never read, and so may be in any state.
Result<> read_wads(const Inputs& inputs, Sources& sources, Job& job) {
    std::deque<std::vector<Lump>> wads;
    std::map<std::string, std::pair<MapLumps, std::string>> maps;
    for (const fs::path& path : inputs.wads) {
        const std::string file = load::to_text(path);
        const Result<std::string_view> bytes = sources.read(path);
        if (!bytes) return bytes.error();
        Result<std::vector<Lump>> read = read_wad(*bytes, file);
        if (!read) return read.error();
        const std::vector<Lump>& lumps = wads.emplace_back(*std::move(read));
        sources.add_lumps(lumps, file);
        for (const MapLumps map : find_maps(lumps)) maps[map.front().name] = {map, file};
        for (const Lump& lump : lumps) {
            if (lump.name == "TEXTURE1" || lump.name == "TEXTURE2") read_texture_heights(lump, job.textures);
            if (std::ranges::find(foreign_lumps, lump.name) == foreign_lumps.end()) continue;
            job.left_out.add({"lumps for other engines", "only maps and DEHACKED are read"}, lump.name);
        }
    }
    Error error;
    for (const auto& [name, place] : maps) {
        Result<Map> map = read_map(place.first, place.second);
        if (map)
            job.maps[name] = *std::move(map);
        else
            append(error.findings, map.error().findings);
    }
    if (maps.empty()) {
        error.findings.push_back({.code = "no_map",
                                  .message = "there is no map in the WADs",
                                  .hint = "name a WAD with maps too, such as the IWAD",
                                  .file = inputs.wads.empty() ? "" : load::to_text(inputs.wads.back())});
    }
    return error.findings.empty() ? Result<>{} : error;
}

/// Gives the warnings. A loop that would freeze Doom is only one of them, since it cannot freeze this game.
Result<std::vector<Finding>> patch_tables(const Inputs& inputs, Sources& sources, Job& job) {
    for (const fs::path& path : inputs.patches) {
        const Result<std::string_view> bytes = sources.read(path);
        if (!bytes) return bytes.error();
        if (const Result<> added = sources.add_patches(*bytes, load::to_text(path)); !added) return added.error();
    }
    std::vector<Finding> findings = apply_patches(sources.patches(), job.tables);
    if (std::ranges::find(findings, Severity::error, &Finding::severity) != findings.end()) return Error{findings};
    for (const Finding& finding : findings) {
        if (finding.code == "not_understood")
            job.left_out.add({"lines of patches", "they are not understood"}, finding.message);
    }
    for (const Loop& loop : find_loops(job.tables)) {
        findings.emplace_back(to_finding(loop, job.tables, sources.patches())).severity = Severity::warning;
    }
    return findings;
}

void write_files(Job& job) {
    for (const auto& file : embedded::doom_rules()) {
        const bool on_top = file.path == "README.md" || file.path == "game.toml";
        job.files[fmt::format("{}{}", on_top ? "" : "rules/", file.path)] = file.contents;
    }
    job.files["lines.toml"] = line_kinds();
    write_things(job);
    write_levels(job);
    write_settings(job);
    job.files["LEFT-OUT.md"] = job.left_out.markdown();
}

}  // namespace

Result<Report> import_game(const Inputs& inputs, const fs::path& to, const Options& options) {
    std::vector<fs::path> paths = inputs.wads;
    paths.insert(paths.end(), inputs.patches.begin(), inputs.patches.end());
    if (const auto allowed = check_destination(to, paths, options); !allowed) return allowed.error();

    Sources sources;
    Job job;
    if (const Result<> read = read_wads(inputs, sources, job); !read) return read.error();
    const Result<std::vector<Finding>> patched = patch_tables(inputs, sources, job);
    if (!patched) return patched.error();
    write_files(job);
    const Result<std::vector<Finding>> written = write_game(job.files, to, paths, options);
    if (!written) return written.error();

    Report report{.counts = {{"maps", job.maps.size()},
                             {"patches", sources.patches().size()},
                             {"types of thing", job.tables.things.size()}},
                  .left_out = job.left_out.lines(),
                  .warnings = *patched};
    report.counts.insert(report.counts.end(), job.placed.begin(), job.placed.end());
    append(report.warnings, *written);
    return report;
}

}  // namespace mobwright::import::doom
