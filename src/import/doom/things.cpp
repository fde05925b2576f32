// Things as kinds.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "import/doom/job.hpp"
#include "import/doom/pickups.hpp"
#include "import/doom/states.hpp"
#include "import/doom/traits.hpp"
#include "import/doom/words.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::doom {
namespace {

/// The rules search this far for a body's middle, beyond its edge.
constexpr std::int32_t widest_radius = 128;

/// Pairs, of which only those that differ from the parent kind's are wanted.
struct Figures {
    Pairs pairs{};

    void add(std::string key, std::string value) { pairs.emplace_back(std::move(key), std::move(value)); }

    void add(std::string key, std::int64_t value, std::int64_t usual) {
        if (value != usual) add(std::move(key), std::to_string(value));
    }

    void add_if(bool wanted, std::string key, std::string value = "true") {
        if (wanted) add(std::move(key), std::move(value));
    }

    void add_table(std::string key, const Figures& table) {
        add_if(!table.pairs.empty(), std::move(key), toml_inline(table.pairs));
    }
};

std::string script_value(const std::string& lines) {
    return std::ranges::count(lines, '\n') == 1 ? toml_string(lines.substr(0, lines.size() - 1)) : toml_lines(lines);
}

std::int64_t group_number(std::int32_t group) { return group < 0 ? 0 : std::int64_t{group} + 1; }

class KindWriter {
public:
    KindWriter(const Sort& sort, Job& job) : sort_(sort), thing_(sort.thing), job_(job) {}

    void write(TomlWriter& toml) {
        list_unused_traits();
        const States states = states_of(sort_, job_);
        Figures kind;
        kind.add("extends", toml_string(parent()));
        add_tags(kind, tags());
        kind.add_table("body", body(states.reshapes));
        kind.add_table("vars", vars(states.reshapes));
        kind.add_if(sort_.is_creature(), "corpse", toml_string(corpse_name()));
        add_hooks(kind, states);
        toml.comment(
            fmt::format("Thing {}{}", sort_.number,
                        thing_.editor_number < 0 ? "" : fmt::format(", editor number {}", thing_.editor_number)));
        write_kind(toml, sort_.kind(), kind, stats(), states);
        if (sort_.is_creature()) write_corpse(toml);
    }

    [[nodiscard]] std::string_view file() const {
        if (sort_.number == player_number) return "player";
        if (sort_.is_monster()) return "monsters";
        if (sort_.is_missile()) return "missiles";
        return parent() == "pickup" ? "pickups" : "others";
    }

private:
    static void write_kind(TomlWriter& toml, const std::string& name, Figures kind, const Figures& stats,
                           const States& states) {
        constexpr std::size_t few = 4;
        if (stats.pairs.size() <= few) kind.add_table("stats", stats);
        Pairs scripts;
        for (const auto& [state, script] : states.scripts) scripts.emplace_back(state, script_value(script));
        if (scripts.size() == 1) kind.add("states." + scripts[0].first, scripts[0].second);
        toml.table({"kind", name}, kind.pairs);
        if (stats.pairs.size() > few) toml.table({"kind", name, "stats"}, stats.pairs);
        if (scripts.size() > 1) toml.table({"kind", name, "states"}, scripts);
    }

    static void add_tags(Figures& kind, const std::vector<std::string>& tags) {
        kind.add_if(!tags.empty(), "tags", toml_strings(tags));
    }

    [[nodiscard]] std::string corpse_name() const { return sort_.kind() + " corpse"; }

    [[nodiscard]] std::optional<Pairs> gifts() const {
        const auto first = job_.tables.states.find(thing_.spawn.state);
        if (!sort_.has("SPECIAL") || first == job_.tables.states.end()) return std::nullopt;
        return pickup_stats(sprite_name(first->second.sprite));
    }

    [[nodiscard]] std::string_view parent() const {
        if (sort_.number == player_number) return "marine";
        if (sort_.is_creature()) return sort_.is_monster() ? "monster" : "beast";
        return sort_.is_missile() ? "missile" : gifts() ? "pickup" : "thing";
    }

    [[nodiscard]] std::vector<std::string> tags() const {
        std::vector<std::string> tags;
        if (sort_.has("NORADIUSDMG") || sort_.has("BOSS")) tags.emplace_back("blast-proof");
        if (sort_.has("DMGIGNORED")) tags.emplace_back("never blamed");
        if (sort_.has("NOTHRESHOLD")) tags.emplace_back("fickle");
        return tags;
    }

    [[nodiscard]] Figures size() const {
        Figures body;
        body.add("radius", from_fixed(std::max(thing_.radius, 0)));
        body.add("height", toml_string("stature"));
        return body;
    }

    [[nodiscard]] bool is_solid() const {
        return sort_.has("SOLID") && !sort_.has("NOBLOCKMAP") && !sort_.is_missile();
    }

    [[nodiscard]] Figures body(bool reshapes) const {
        Figures body = size();
        if (reshapes) {
            body.add_if(!sort_.is_missile(), "solid", toml_string("solid"));
            body.add("flies", toml_string("weightless"));
        } else {
            body.add_if(is_solid() != sort_.is_creature(), "solid", is_solid() ? "true" : "false");
            body.add_if(sort_.has("NOGRAVITY"), "flies");
        }
        if (!sort_.is_creature() && thing_.see.state == 0) return body;
        body.add("climb", "24");
        body.add_if(!sort_.has("DROPOFF") && !sort_.has("FLOAT"), "drop", "24");
        body.add_if(sort_.number != player_number, "fenced");
        return body;
    }

    [[nodiscard]] Figures vars(bool reshapes) const {
        Figures vars;
        vars.add_if(sort_.has("SHADOW"), "shadow");
        vars.add_if(sort_.has("AMBUSH"), "ambush");
        vars.add_if(reshapes && !is_solid(), "solid", "false");
        vars.add_if(reshapes && sort_.has("NOGRAVITY"), "weightless");
        return vars;
    }

    void add_hooks(Figures& kind, const States& states) {
        std::string start = sort_.has("SPAWNCEILING") ? "hang()\n" : "";
        if (sort_.is_creature() && sort_.number != player_number && thing_.raise.state != 0)
            start += "if life > 1: goto raise\n";
        if (states.starts_apart) start += "goto spawned\n";
        if (!start.empty()) kind.add("on.spawn", script_value(start));
        if (sort_.drop() == 0 || !sort_.is_creature()) return;
        if (const auto item = job_.tables.things.find(sort_.drop()); item != job_.tables.things.end()) {
            const std::string name = script_quote(Sort{item->first, item->second}.kind());
            kind.add("on.die", toml_string(fmt::format("spawn({}, {{ dropped = true }})", name)));
        } else {
            job_.left_out.add({"spawns of undefined things", "no patch defines them"},
                              fmt::format("Thing {}", sort_.drop()));
        }
    }

    /// A patch gives a walker's speed in units, and a missile's in 65,536ths.
    [[nodiscard]] std::string stride(std::int32_t speed) const {
        return sort_.is_missile() || std::abs(std::int64_t{speed}) >= fixed_one ? from_fixed(speed)
                                                                                : std::to_string(speed);
    }

    [[nodiscard]] Figures blast_stats() const {
        Figures stats;
        stats.add("power", thing_.damage, 0);
        stats.add("splash_group", group_number(thing_.splash_group), 0);
        stats.add_if(sort_.has("FORCERADIUSDMG"), "blasts_all");
        stats.add_if(thing_.height != 16 * fixed_one, "stature", from_fixed(std::max(thing_.height, 0)));
        return stats;
    }

    [[nodiscard]] bool spares_own_species() const {
        constexpr std::int32_t on = 221;
        bool spares = true;
        for (const Setting& setting : job_.tables.settings) {
            if (setting.block == "MISC" && folded(setting.key) == "MONSTERSINFIGHT")
                spares = number_of(setting.value) != on;
        }
        return spares;
    }

    void add_fighting_stats(Figures& stats) const {
        stats.add("reaction_time", thing_.reaction_time, 8);
        stats.add_if(thing_.see.state != 0, "can_run");
        stats.add_if(thing_.melee.state != 0, "has_melee");
        stats.add_if(thing_.missile.state != 0, "has_missile");
        stats.add_if(thing_.melee_range != unset, "melee_range", from_fixed(thing_.melee_range));
        stats.add_if(sort_.has("LONGMELEE"), "shortest_shot", "196");
        stats.add_if(sort_.has("SHORTMRANGE"), "longest_shot", "896");
        stats.add_if(sort_.has("RANGEHALF"), "range_weight", "0.5");
        stats.add_if(sort_.has("HIGHERMPROB"), "reluctance", "160");
    }

    [[nodiscard]] Figures stats() const {
        Figures stats;
        if (sort_.is_creature() || thing_.health != 1000)
            stats.add("max_health", std::to_string(std::max(thing_.health, 1)));
        if (thing_.fast_speed != unset) {
            stats.add("stride",
                      toml_string(fmt::format("{} if fast else {}", stride(thing_.fast_speed), stride(thing_.speed))));
        } else {
            stats.add_if(thing_.speed != 0, "stride", stride(thing_.speed));
        }
        for (auto& [key, value] : blast_stats().pairs) stats.add(key, value);
        stats.add_if(sort_.has("RIP"), "rips");
        if (sort_.number != player_number && (sort_.is_creature() || thing_.see.state != 0)) add_fighting_stats(stats);
        if (sort_.is_creature()) {
            stats.add("mass", thing_.mass, 100);
            stats.add("pain_chance", thing_.pain_chance, 0);
            stats.add("species", spares_own_species() ? sort_.species() : 0, 0);
            stats.add("infight_group", group_number(thing_.infighting_group), 0);
        } else if (parent() == "pickup") {
            for (auto& [key, value] : gifts().value_or(Pairs{})) stats.add(key, value);
        }
        return stats;
    }

    void write_corpse(TomlWriter& toml) {
        const States states = states_of_corpse(sort_, job_);
        const auto has_state = [&](std::string_view name) {
            return std::ranges::any_of(states.scripts, [&](const auto& each) { return each.first == name; });
        };
        std::vector<std::string> tags;
        if (thing_.raise.state != 0 && sort_.number != player_number) tags.emplace_back("raisable");
        if (sort_.is_monster() && sort_.has("COUNTKILL")) tags.emplace_back("respawns");
        Figures shape = size();
        shape.add_if(is_solid(), "solid", toml_string("solid"));
        shape.add_if(sort_.number == lost_soul_number && sort_.has("NOGRAVITY"), "flies");
        Figures stats = blast_stats();
        // A patch can send the dying back to the chase.
        if (has_state("idle") || has_state("run")) {
            stats.add("stride", stride(thing_.speed));
            add_fighting_stats(stats);
        }
        Figures kind;
        kind.add("extends", toml_string("corpse"));
        add_tags(kind, tags);
        kind.add_table("body", shape);
        write_kind(toml, corpse_name(), kind, stats, states);
    }

    void list_unused_traits() {
        const auto list = [&](bool applies, Omission omission) {
            if (applies) job_.left_out.add(omission, sort_.kind());
        };
        if (thing_.changed.line == 0) return;
        for (const std::string_view flag : {"TOUCHY", "BOUNCES", "FRIEND", "NOCLIP", "LOGRAV"}) {
            if (!sort_.has(flag) || (flag == "FRIEND" && sort_.number == player_number)) continue;
            job_.left_out.add({"flags of things", "the rules have nothing like them"},
                              fmt::format("{}: {}", sort_.kind(), flag));
        }
        list(sort_.has("SHOOTABLE") && !is_solid(),
             {"shootable things that are not solid", "bullets and missiles pass through them"});
        list(sort_.has("SPECIAL") && parent() != "pickup",
             {"pickups", "they have no pickup's sprite, or are creatures or missiles too"});
        list(sort_.has("SHOOTABLE") && thing_.radius > widest_radius * fixed_one,
             {"radii above 128", "blasts and teleporters can miss the edge of such a body"});
        list(std::max({thing_.see_sound, thing_.attack_sound, thing_.pain_sound, thing_.death_sound,
                       thing_.active_sound, thing_.rip_sound}) != unset,
             {"sounds of things", "the game emits cues, such as 'pain', and the host chooses the sound"});
    }

    const Sort& sort_;
    const Thing& thing_;
    Job& job_;
};

}  // namespace

void write_things(Job& job) {
    std::map<std::string_view, TomlWriter> files;
    for (const auto& [number, thing] : job.tables.things) {
        const Sort sort{number, thing};
        KindWriter writer{sort, job};
        writer.write(files[writer.file()]);
    }
    for (const auto& [name, toml] : files) job.files[fmt::format("things/{}.toml", name)] = toml.text();
}

}  // namespace mobwright::import::doom
