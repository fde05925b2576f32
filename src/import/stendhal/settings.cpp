// The part of the rules that names zones and items, and so depends on which ones the data has.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "import/stendhal/job.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {
namespace {

constexpr std::string_view first_zone = "int_semos_guard_house";
constexpr std::string_view afterlife = "int_afterlife";
constexpr TileBox afterlife_arrival{.x = 31, .y = 23};

constexpr std::array<std::pair<std::string_view, int>, 4> provisions{
    {{"ham", 10}, {"potion", 3}, {"antidote", 2}, {"summon scroll", 1}}};

/// An item, and the slot that it fills.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> first_gear{
    {{"short sword", "weapon"}, {"leather armor", "armor"}, {"wooden shield", "shield"}}};

std::string rebirth(const Job& job) {
    const auto size = job.zone_sizes.find(std::string{afterlife});
    if (size == job.zone_sizes.end()) return "home";
    const bool fits = afterlife_arrival.x < size->second.width && afterlife_arrival.y < size->second.height;
    return fmt::format("spot({}, {}.5, {}.5)", script_quote(afterlife),
                       fits ? afterlife_arrival.x : size->second.width / 2,
                       fits ? afterlife_arrival.y : size->second.height / 2);
}

std::string restock(const Job& job) {
    std::string script;
    for (const auto& [item, count] : provisions) {
        if (job.items.by_name.contains(item)) script += fmt::format("top_up('{}', {})\n", item, count);
    }
    for (const auto& [item, slot] : first_gear) {
        if (!job.items.by_name.contains(item)) continue;
        script += fmt::format("if not wearing(self, '{}'): top_up('{}', 1)\n", slot, item);
    }
    return script.empty() ? toml_string("return") : fmt::format("\"\"\"\n{}\"\"\"", script);
}

}  // namespace

void write_settings(Job& job) {
    TomlWriter out;
    out.comment("The zones and items that the rules name.");
    out.blank_line();
    if (job.zones.by_name.contains(first_zone)) out.table({"game"}, {{"level", toml_string(first_zone)}});
    out.table({"kind", "player"}, {{"respawn", toml_inline({{"after", "1"}, {"at", toml_string(rebirth(job))}})}});
    out.comment("What a bot has at the start of each life.");
    out.table({"rule"}, {{"restock", restock(job)}});
    if (!job.items.by_name.contains("meat")) {
        out.comment("Pets leave this, and the data has none.");
        out.table({"item", "meat"}, {{"tags", toml_strings({"stackable"})}});
    }
    job.files["settings.toml"] = out.text();
}

}  // namespace mobwright::import::stendhal_data
