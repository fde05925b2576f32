#include "import/doom/machinery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "import/doom/line_types.hpp"
#include "import/doom/traits.hpp"
#include "import/doom/words.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::doom {
namespace {

constexpr std::int32_t secret_flag = 32;
constexpr std::int32_t multiplayer_flag = 16;
constexpr std::int32_t open_door = 2;
constexpr std::int32_t plain_exit = 52;

/// What the last of a kind sets off, as a type of line and a tag.
struct BossRule {
    std::string_view map;
    std::string_view flag;
    std::int32_t type;
    std::int32_t tag;
};

constexpr std::array boss_rules{
    BossRule{"MAP07", "MAP07BOSS1", 38, 666},    BossRule{"MAP07", "MAP07BOSS2", 30, 667},
    BossRule{"E1M8", "E1M8BOSS", 38, 666},       BossRule{"E2M8", "E2M8BOSS", plain_exit, 0},
    BossRule{"E3M8", "E3M8BOSS", plain_exit, 0}, BossRule{"E4M6", "E4M6BOSS", 109, 666},
    BossRule{"E4M8", "E4M8BOSS", 38, 666},
};

/// It is empty at the end of a game or an episode.
std::string map_after(const std::string& name, bool secret) {
    if (name.size() == 5 && name.starts_with("MAP")) {
        const std::int32_t number = number_of(name.substr(3)).value_or(30);
        if (secret && (number == 15 || number == 31)) return number == 15 ? "MAP31" : "MAP32";
        return number == 30 ? "" : fmt::format("MAP{:02}", number == 31 || number == 32 ? 16 : number + 1);
    }
    if (name.size() != 4 || name[0] != 'E' || name[2] != 'M' || name[3] == '8') return {};
    constexpr std::string_view after_secret_level = "4673";
    const auto episode = static_cast<std::size_t>(name[1] - '1');
    const char back = episode < after_secret_level.size() ? after_secret_level[episode] : '1';
    return name.substr(0, 3) + (secret ? '9' : name[3] == '9' ? back : static_cast<char>(name[3] + 1));
}

class Fitter {
public:
    Fitter(const Map& map, Job& job) : map_(map), job_(job) {
        for (std::size_t sector = 0; sector < map.sectors.size(); ++sector)
            tagged_[map.sectors[sector].tag].push_back(sector);
        const std::int32_t landing = job.tables.things.at(landing_number).editor_number;
        for (std::size_t index = 0; index < map.things.size(); ++index) {
            const MapThing& thing = map.things[index];
            if (thing.type != landing || (thing.flags & multiplayer_flag) != 0) continue;
            if (const auto sector = sector_at(map, thing.at)) landing_in_.emplace(*sector, index);
        }
    }

    Machinery fit() {
        for (std::size_t line = 0; line < map_.lines.size(); ++line) fit_line(line);
        fit_bosses();
        fit_timed_doors();
        for (auto& [key, vars] : planes_) write_plane(key, vars);
        return std::move(machinery_);
    }

private:
    using PlaneKey = std::pair<std::size_t, Plane>;
    using Vars = std::map<std::string, std::string>;
    using Sectors = std::vector<std::size_t>;

    static const char* word_for(Plane plane) { return plane == Plane::floor ? "floor" : "ceiling"; }

    /// The name of its actor, which the level then has.
    std::string plane(std::size_t sector, Plane which) {
        planes_[{sector, which}];
        return toml_string(fmt::format("{} {}", word_for(which), sector));
    }

    void write_plane(const PlaneKey& key, Vars& vars) {
        const auto [sector, which] = key;
        const Plane other = which == Plane::floor ? Plane::ceiling : Plane::floor;
        if (planes_.contains({sector, other})) vars["partner"] = plane(sector, other);
        add_actor({{"kind", toml_string(word_for(which))},
                   {word_for(which), toml_string(sector_name(sector))},
                   {"name", plane(sector, which)}},
                  {vars.begin(), vars.end()});
        ++job_.placed["moving floors and ceilings"];
    }

    void add_actor(Pairs actor, const Pairs& vars) {
        if (!vars.empty()) actor.emplace_back("vars", toml_inline(vars));
        machinery_.actors.push_back(toml_inline(actor));
    }

    void list(Omission omission, std::int32_t type) {
        job_.left_out.add(omission, fmt::format("{}: type {}", map_.name, type));
    }

    void fit_line(std::size_t index) {
        const MapLine& line = map_.lines[index];
        if (line.type == 0 || line.from == line.to) return;
        const auto found = line_types().find(line.type);
        if (found == line_types().end()) {
            return list(is_cosmetic_line(line.type)
                            ? Omission{"lines that change lights or scroll", "they are the host's"}
                            : Omission{"lines of unknown types", "they are not Doom 1.9's"},
                        line.type);
        }
        const LineType& type = found->second;
        Sectors sectors;
        if (type.trigger == 'D' && line.back) sectors = {line.back->sector};
        if (type.trigger != 'D' && line.tag != 0) sectors = tagged_[line.tag];
        std::optional<Pairs> vars = orders(type, sectors);
        if (!vars)
            return list({"lines with nothing to work", "no sector has their tag, or it has no teleport landing"},
                        line.type);
        if ((line.flags & secret_flag) != 0 && type.trigger == 'D') vars->emplace_back("secret", "true");
        add_actor({{"kind", toml_string(kind_of(type))}, {"line", toml_string(line_name(index))}}, *vars);
        machinery_.worked_lines.insert(index);
        ++job_.placed["working lines"];
        note_opening(index, type, sectors);
    }

    void note_opening(std::size_t index, const LineType& type, const Sectors& sectors) {
        const MapLine& line = map_.lines[index];
        const bool pushed = type.trigger == 'D' || type.trigger == 'S';
        if (!pushed || !line.back || std::ranges::find(sectors, line.back->sector) == sectors.end()) return;
        if (type.motion.to == "lowest floor") machinery_.opening_lines.insert(index);
        if (type.motion.plane != Plane::ceiling || type.motion.to != "lowest ceiling") return;
        for (const std::size_t edge : map_.sectors[line.back->sector].lines) {
            if (map_.lines[edge].back) machinery_.opening_lines.insert(edge);
        }
    }

    /// The vars of an actor of that type. There are none if it would do nothing.
    std::optional<Pairs> orders(const LineType& type, const Sectors& sectors) {
        const Motion& motion = type.motion;
        if (motion.job == "exit") return exit_to(map_after(map_.name, motion.name == "secret exit"));
        if (motion.job == "teleport") return teleport_to(sectors);
        if (sectors.empty()) return std::nullopt;
        for (std::size_t at = 0; at + 1 < sectors.size(); ++at) {
            planes_[{sectors[at], motion.plane}]["next"] = plane(sectors[at + 1], motion.plane);
        }
        if (motion.job == "stairs") link_stairs(sectors);
        for (const std::size_t sector : sectors) {
            if (motion.job == "donut") link_donut(sector);
            if (motion.to == "texture")
                planes_[{sector, Plane::floor}]["texture"] = std::to_string(shortest_texture(sector));
        }
        Pairs vars{{"first", plane(sectors.front(), motion.plane)}};
        if (sectors.size() > 1) vars.emplace_back("planes", std::to_string(sectors.size()));
        return vars;
    }

    Pairs exit_to(const std::string& name) {
        const auto next = job_.maps.find(name);
        if (next == job_.maps.end()) return {};
        const Vertex start = start_of(next->second);
        return {{"leads", toml_string(fmt::format("spot({}, {}, {})", script_quote(name), start.x, start.y))}};
    }

    std::optional<Pairs> teleport_to(const Sectors& sectors) {
        for (const std::size_t sector : sectors) {
            const auto landing = landing_in_.find(sector);
            if (landing == landing_in_.end()) continue;
            machinery_.landings.insert(landing->second);
            return Pairs{{"first", toml_string(landing_name(landing->second))}};
        }
        return std::nullopt;
    }

    /// Each step is behind the first line that faces the one below, and has the same picture on its floor.
    void link_stairs(const Sectors& feet) {
        std::set<std::size_t> taken;
        for (const std::size_t foot : feet) {
            int flight = 0;
            for (std::optional<std::size_t> step = foot; step && taken.insert(*step).second; ++flight) {
                const std::size_t below = *std::exchange(step, std::nullopt);
                for (const std::size_t index : map_.sectors[below].lines) {
                    const MapLine& line = map_.lines[index];
                    if (step || !line.back || line.front.sector != below || taken.contains(line.back->sector)) continue;
                    if (map_.sectors[line.back->sector].flat == map_.sectors[foot].flat) step = line.back->sector;
                }
                if (step) planes_[{below, Plane::floor}]["next_step"] = plane(*step, Plane::floor);
            }
            planes_[{foot, Plane::floor}]["flight"] = std::to_string(flight);
        }
    }

    void link_donut(std::size_t pillar) {
        const Sectors& edges = map_.sectors[pillar].lines;
        if (edges.empty() || !map_.lines[edges.front()].back) return;
        const MapLine& edge = map_.lines[edges.front()];
        const std::size_t ring = edge.front.sector == pillar ? edge.back->sector : edge.front.sector;
        for (const std::size_t index : map_.sectors[ring].lines) {
            const std::optional<Side>& outside = map_.lines[index].back;
            if (!outside || outside->sector == pillar) continue;
            planes_[{pillar, Plane::floor}]["ring"] = plane(ring, Plane::floor);
            planes_[{pillar, Plane::floor}]["beyond"] = plane(outside->sector, Plane::floor);
            return;
        }
    }

    std::int32_t shortest_texture(std::size_t sector) {
        // Doom takes a side with no texture to have its first, which is about this high.
        constexpr std::int32_t usual = 64;
        std::optional<std::int32_t> shortest;
        for (const std::size_t index : map_.sectors[sector].lines) {
            const MapLine& line = map_.lines[index];
            if (!line.back) continue;
            for (const std::string& name : {line.front.lower_texture, line.back->lower_texture}) {
                const auto known = job_.textures.find(name);
                if (known == job_.textures.end() && name != "-") {
                    job_.left_out.add(
                        {"heights of textures", "no WAD given defines them, so floors rise by 64 at most"},
                        printable(name));
                }
                const std::int32_t height = known != job_.textures.end() ? known->second : usual;
                shortest = std::min(shortest.value_or(height), height);
            }
        }
        return shortest.value_or(0);
    }

    /// An actor that does what a type of line does, but stands on none.
    void add_trigger(std::int32_t number, const Sectors& sectors, std::string var, std::string value) {
        const LineType& type = line_types().at(number);
        std::optional<Pairs> vars = orders(type, sectors);
        if (!vars) return;
        vars->emplace_back(std::move(var), std::move(value));
        const Vertex at = start_of(map_);
        add_actor({{"kind", toml_string(kind_of(type))}, {"at", fmt::format("[{}, {}]", at.x, at.y)}}, *vars);
    }

    void fit_bosses() {
        add_trigger(open_door, tagged_[666], "boss", toml_string("last keen"));
        add_trigger(plain_exit, {}, "boss", toml_string("dead brain"));
        for (const BossRule& rule : boss_rules) {
            if (rule.map != map_.name) continue;
            for (const auto& [number, thing] : job_.tables.things) {
                if (const Sort sort{number, thing}; sort.has(rule.flag)) {
                    add_trigger(rule.type, tagged_[rule.tag], "boss", toml_string(sort.kind()));
                }
            }
        }
    }

    void fit_timed_doors() {
        for (std::size_t sector = 0; sector < map_.sectors.size(); ++sector) {
            if (map_.sectors[sector].type == 10) add_trigger(3, {sector}, "delay", toml_string("30s"));
            if (map_.sectors[sector].type == 14) add_trigger(4, {sector}, "delay", toml_string("5min"));
        }
    }

    const Map& map_;
    Job& job_;
    std::map<std::int32_t, Sectors> tagged_;
    std::map<std::size_t, std::size_t> landing_in_;
    std::map<PlaneKey, Vars> planes_;
    Machinery machinery_;
};

}  // namespace

Machinery machinery_of(const Map& map, Job& job) { return Fitter{map, job}.fit(); }

Vertex start_of(const Map& map) {
    const auto last = std::ranges::find(map.things.rbegin(), map.things.rend(), 1, &MapThing::type);
    if (last != map.things.rend()) return last->at;
    const MapLine& line = map.lines.front();
    return {(line.from.x + line.to.x) / 2, (line.from.y + line.to.y) / 2};
}

}  // namespace mobwright::import::doom
