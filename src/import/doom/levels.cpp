// Maps as levels.
#include <fmt/core.h>

#include <iterator>
#include <optional>

#include "import/doom/job.hpp"
#include "import/doom/machinery.hpp"
#include "import/doom/traits.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::doom {
namespace {

constexpr std::int32_t ambush_flag = 8;
constexpr std::int32_t multiplayer_flag = 16;

struct Placeable {
    std::string kind;
    bool monster = false;
};

/// By editor number. The first thing that has a number keeps it.
using Placeables = std::map<std::int32_t, Placeable>;

class LevelWriter {
public:
    LevelWriter(const Map& map, const Placeables& placeables, Job& job)
        : map_(map), placeables_(placeables), job_(job), machinery_(machinery_of(map, job)) {}

    std::string text() {
        const Vertex start = start_of(map_);
        std::vector<std::string> actors;
        for (std::size_t index = 0; index < map_.things.size(); ++index) {
            if (const std::optional<Pairs> actor = actor_for(index)) actors.push_back(toml_inline(*actor));
        }
        if (starts_ == 0) list({"maps with no start", "players begin at the first line"}, "no thing of type 1");
        if (starts_ > 1)
            list({"voodoo dolls", "of several starts for the first player, only the last is used"}, "type 1");
        actors.insert(actors.end(), machinery_.actors.begin(), machinery_.actors.end());
        TomlWriter toml;
        toml.comment("Sectors and lines have the numbers that they had in the WAD.");
        toml.table({"level", map_.name}, {{"start", fmt::format("[{}, {}]", start.x, start.y)},
                                          {"actors", toml_rows(actors)},
                                          {"sectors", toml_lines(sector_rows())},
                                          {"lines", toml_lines(line_rows())}});
        return toml.text();
    }

private:
    void list(Omission omission, std::string_view which) {
        job_.left_out.add(omission, fmt::format("{}: {}", map_.name, which));
    }

    std::optional<Pairs> actor_for(std::size_t index) {
        const MapThing& thing = map_.things[index];
        const auto found = placeables_.find(thing.type);
        if (thing.type == 1) {
            ++starts_;
        } else if ((thing.type >= 2 && thing.type <= 4) || thing.type == 11) {
            job_.left_out.add({"starts of other players", "all players begin at the first"});
        } else if ((thing.flags & multiplayer_flag) != 0) {
            job_.left_out.add({"things for multiplayer alone", "the levels are as one player finds them"});
        } else if (found == placeables_.end()) {
            list({"things of unknown types", "no thing has their editor number"}, fmt::format("type {}", thing.type));
        } else {
            ++job_.placed[found->second.monster ? "monsters" : "other things"];
            return actor_for(thing, found->second.kind, index);
        }
        return std::nullopt;
    }

    [[nodiscard]] Pairs actor_for(const MapThing& thing, const std::string& kind, std::size_t index) const {
        Pairs actor{{"kind", toml_string(kind)}, {"at", fmt::format("[{}, {}]", thing.at.x, thing.at.y)}};
        if (const std::int32_t facing = (thing.facing / 45 % 8 + 8) % 8 * 45; facing != 0)
            actor.emplace_back("facing", std::to_string(facing));
        std::vector<std::string> tags;
        for (const auto& [bit, tag] :
             {std::pair{1, "not easy"}, std::pair{2, "not medium"}, std::pair{4, "not hard"}}) {
            if ((thing.flags & bit) == 0) tags.emplace_back(tag);
        }
        if (!tags.empty()) actor.emplace_back("tags", toml_strings(tags));
        Pairs vars;
        if ((thing.flags & ambush_flag) != 0) vars.emplace_back("ambush", "true");
        if (machinery_.landings.contains(index)) {
            actor.emplace_back("name", toml_string(landing_name(index)));
            if (map_.name == "MAP30") vars.emplace_back("stomps", "true");
        }
        if (!vars.empty()) actor.emplace_back("vars", toml_inline(vars));
        return actor;
    }

    std::string burning(int damage, const std::string& area) { return " " + (job_.burning_areas[damage] = area); }

    std::string area_for(std::int32_t type) {
        switch (type) {
            case 0:
            case 10:
            case 14: return "";
            case 7: return burning(5, "nukage");
            case 5: return burning(10, "slime");
            case 11: list({"floors that end a level", "they only burn"}, "type 11"); [[fallthrough]];
            case 4:
            case 16: return burning(20, "lava");
            default:
                list(type <= 17 ? Omission{"sectors with changing lights or secrets", "they are the host's"}
                                : Omission{"sectors of unknown types", "they are not Doom 1.9's"},
                     fmt::format("type {}", type));
                return "";
        }
    }

    std::string sector_rows() {
        std::string rows;
        for (std::size_t index = 0; index < map_.sectors.size(); ++index) {
            const Sector& sector = map_.sectors[index];
            rows +=
                fmt::format("{} {} {}{}\n", sector_name(index), sector.floor, sector.ceiling, area_for(sector.type));
        }
        return rows;
    }

    std::string line_rows() {
        std::string rows;
        for (std::size_t index = 0; index < map_.lines.size(); ++index) {
            const MapLine& line = map_.lines[index];
            if (line.from == line.to) {
                list({"lines of no length", "nothing can meet them"}, fmt::format("line {}", index));
                continue;
            }
            if (machinery_.worked_lines.contains(index)) rows += line_name(index) + ": ";
            rows += fmt::format("{} {} {} {} {} {}", line.from.x, line.from.y, line.to.x, line.to.y,
                                sector_name(line.front.sector), line.back ? sector_name(line.back->sector) : "-");
            for (const auto& [bit, flag] :
                 {std::pair{1, " stops"}, std::pair{2, " fence"}, std::pair{64, " muffles"}}) {
                if (line.back && (line.flags & bit) != 0) rows += flag;
            }
            rows += machinery_.opening_lines.contains(index) ? " opens\n" : "\n";
        }
        return rows;
    }

    const Map& map_;
    const Placeables& placeables_;
    Job& job_;
    Machinery machinery_;
    int starts_ = 0;
};

}  // namespace

void write_levels(Job& job) {
    Placeables placeables;
    for (const auto& [number, thing] : job.tables.things) {
        const Sort sort{number, thing};
        if (thing.editor_number > 0) placeables.emplace(thing.editor_number, Placeable{sort.kind(), sort.is_monster()});
    }
    FileNames names;
    for (const auto& [name, map] : job.maps) {
        job.files[fmt::format("levels/{}.toml", names.like(name))] = LevelWriter{map, placeables, job}.text();
    }
}

}  // namespace mobwright::import::doom
