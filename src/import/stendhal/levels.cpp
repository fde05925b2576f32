// Zones as levels, each with a map.
#include <fmt/format.h>

#include "import/stendhal/zone.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {
namespace {

void write_level(Job& job, const Zone& zone, const std::string& map_path, TomlWriter& out) {
    Pairs keys{{"map", toml_string(map_path)},
               {"blocks", toml_string("collision")},
               {"areas", toml_inline({{"protection", toml_string("protection")}})}};
    if (zone.entry) keys.emplace_back("start", fmt::format("[{}.5, {}.5]", zone.entry->x, zone.entry->y));
    if (zone.site) {
        out.comment(fmt::format("Floor {}, at {}, {}.", zone.site->floor, zone.site->corner.x, zone.site->corner.y));
    }
    out.table({"level", zone.name}, keys);
    job.files[map_path] = to_tmx(zone.map, "../tiles.png");
    if (!zone.map.layers.empty()) job.zone_sizes[zone.name] = {.width = zone.map.width, .height = zone.map.height};
    for (const TmxObject& object : zone.map.objects) ++job.placed[object.kind];
}

}  // namespace

Result<> convert_zones(Job& job, const std::filesystem::path& tiled, const Options& options) {
    std::vector<Zone> zones;
    const std::size_t total = job.zones.by_name.size();
    for (const Group& group : job.zones.groups) {
        for (const Element* xml : group.members) {
            if (Result<> on = go_on(options, "Reading zones", zones.size(), total); !on) return on;
            zones.push_back(read_zone(job, *xml, tiled));
        }
    }
    link_portals(job, zones);
    link_stairs(job, zones);
    link_edges(zones);

    auto zone = zones.begin();
    for (const Group& group : job.zones.groups) {
        TomlWriter out;
        out.comment(fmt::format("From Stendhal's {}. Spawn points and portals are objects on the maps.", group.uri));
        out.blank_line();
        FileNames names;
        for (const auto end = zone + std::ssize(group.members); zone != end; ++zone) {
            const auto done = static_cast<std::size_t>(zone - zones.begin());
            if (Result<> on = go_on(options, "Making levels", done, total); !on) return on;
            write_level(job, *zone, fmt::format("maps/{}/{}.tmx", group.name, names.like(zone->name)), out);
        }
        job.files[fmt::format("levels/{}.toml", group.name)] = out.text();
    }
    job.files["maps/tiles.png"] = tiles_png();
    return {};
}

}  // namespace mobwright::import::stendhal_data
