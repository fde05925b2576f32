#include "import/stendhal.hpp"

#include <fmt/format.h>

#include <array>
#include <system_error>
#include <utility>

#include "embedded/stendhal_rules.hpp"
#include "import/stendhal/job.hpp"
#include "import/toml_writer.hpp"
#include "load/files.hpp"

namespace mobwright::import {
namespace {

namespace fs = std::filesystem;
using namespace stendhal_data;

struct Folders {
    fs::path conf;
    fs::path tiled;
};

Result<Folders> find_folders(const fs::path& from) {
    const auto is_folder = [](const fs::path& path) {
        std::error_code unknown;
        return fs::is_directory(path, unknown);
    };
    const fs::path conf = is_folder(from / "data" / "conf") ? from / "data" / "conf" : from / "conf";
    if (is_folder(conf) && is_folder(from / "tiled")) return Folders{conf, from / "tiled"};
    const std::string lack = fmt::format("this folder has no {}/", is_folder(conf) ? "tiled" : "conf");
    return load::file_error(from, "no_file", is_folder(from) ? lack : "there is no such folder",
                            "name a Stendhal checkout, or a folder that holds its conf/ and tiled/");
}

void check_not_in_rules(Job& job, const Catalogue& catalogue, std::string_view table) {
    for (const auto& [name, element] : catalogue.by_name) {
        const std::string header = fmt::format("\n[{}.{}]\n", table, toml_key(name));
        for (const auto& file : embedded::stendhal_rules()) {
            if (file.contents.find(header) == std::string_view::npos) continue;
            job.reader.fail(element->origin, "duplicate",
                            fmt::format("the imported rules have a {} '{}' of their own", table, name),
                            fmt::format("rename this {}", catalogue.sort));
        }
    }
}

void add_rules(Job& job, const fs::path& from) {
    check_not_in_rules(job, job.creatures, "kind");
    check_not_in_rules(job, job.items, "item");
    for (const auto& file : embedded::stendhal_rules()) {
        const bool on_top = file.path == "README.md" || file.path == "game.toml";
        job.files[fmt::format("{}{}", on_top ? "" : "rules/", file.path)] = file.contents;
    }
    if (const auto licence = load::read_text(from / "LICENSE.txt", {})) job.files["LICENSE.txt"] = licence->view();
}

void list_spells(Job& job, const fs::path& conf) {
    if (std::error_code unknown; fs::exists(conf / "spells.xml", unknown)) {
        job.reader.left_out().add({"lists of spells", "these rules have no magic"}, "spells.xml");
    }
}

Report report_of(Job& job) {
    return {.counts = {{"creatures", job.creatures.by_name.size()},
                       {"items", job.items.by_name.size()},
                       {"zones", job.zones.by_name.size()},
                       {"spawn points", job.placed["spawn point"]},
                       {"portals", job.placed["portal"]},
                       {"portal landings", job.placed[""]},
                       {"stairs", job.placed["stairs"]},
                       {"zone crossings", job.placed["crossing"]},
                       {"sheep", job.placed["sheep"]},
                       {"berry bushes", job.placed["berry bush"]},
                       {"scroll creatures", job.weak_creatures.size()}},
            .left_out = job.reader.left_out().lines(),
            .warnings = job.reader.findings()};
}

}  // namespace

Result<Report> stendhal(const fs::path& from, const fs::path& to, const Options& options) {
    const auto folders = find_folders(from);
    if (!folders) return folders.error();
    const std::array inputs{from, folders->conf, folders->tiled};
    if (const auto allowed = check_destination(to, inputs, options); !allowed) return allowed.error();

    Job job;
    job.creatures = job.reader.catalogue(folders->conf, "creature");
    job.items = job.reader.catalogue(folders->conf, "item");
    job.zones = job.reader.catalogue(folders->conf, "zone");
    // Every reference into a file that could not be read would be a further, false mistake.
    if (job.reader.failed()) return Error{job.reader.findings()};

    add_rules(job, from);
    convert_creatures(job);
    if (const Result<> zones = convert_zones(job, folders->tiled, options); !zones) return zones.error();
    convert_items(job);
    write_summons(job);
    write_settings(job);
    if (job.reader.failed()) return Error{job.reader.findings()};
    list_unread(job);
    list_spells(job, folders->conf);
    job.files["LEFT-OUT.md"] = job.reader.left_out().markdown();

    const auto warnings = write_game(job.files, to, inputs, options);
    if (!warnings) return warnings.error();
    Report report = report_of(job);
    report.warnings.insert(report.warnings.end(), warnings->begin(), warnings->end());
    return report;
}

}  // namespace mobwright::import
