// Creatures, their loot and their summoned selves.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/stendhal/figures.hpp"
#include "import/stendhal/job.hpp"
#include "import/stendhal/profiles.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {
namespace {

constexpr int strongest_summon = 4;

/// Reads "1,2", "[1,2]", or one number for both.
std::pair<int, int> two_numbers(Reader& reader, const Attribute& text, Bounds bounds) {
    std::string_view inner = text.value;
    if (inner.starts_with('[') && inner.ends_with(']')) inner = inner.substr(1, inner.size() - 2);
    const std::size_t comma = inner.find(',');
    const int first = reader.whole(part_of(text, inner.substr(0, comma)), bounds);
    return {first, reader.whole(part_of(text, inner.substr(comma + 1)), bounds)};
}

std::vector<std::string> loot_rows(Job& job, const Element& drops) {
    Reader& reader = job.reader;
    std::vector<std::string> rows;
    for (const Element* drop : drops.all("item")) {
        const Attribute& item = reader.attribute(*drop, "value");
        reader.find(job.items, item);
        Pairs row{{"item", toml_string(item.value)}};
        const Attribute& quantity = reader.attribute(*drop, "quantity");
        const auto [least, most] = two_numbers(reader, quantity, any_amount);
        if (least > most) {
            reader.fail(quantity.origin, "bad_number", fmt::format("{} runs backwards", quantity.value),
                        "write [least,most]");
        }
        if (least != most) {
            row.emplace_back("count", toml_string(fmt::format("random({}, {})", least, most)));
        } else if (least != 1) {
            row.emplace_back("count", std::to_string(least));
        }
        row.emplace_back("chance", toml_string(percent(reader, reader.attribute(*drop, "probability"))));
        rows.push_back(toml_inline(row));
    }
    return rows;
}

void add_natures(Reader& reader, const Element& abilities, Pairs& stats) {
    const Element& damage = reader.optional(abilities, "damage");
    if (const Attribute* type = damage.attribute("type")) {
        stats.emplace_back("nature", toml_string(nature_of(reader, *type)));
    }
    if (const Attribute* type = damage.attribute("rangedType")) {
        stats.emplace_back("shot_nature", toml_string(nature_of(reader, *type)));
    }
    for (const Element* weakness : abilities.all("susceptibility")) {
        std::string stat = "takes_" + nature_of(reader, reader.attribute(*weakness, "type"));
        if (std::ranges::find(stats, stat, &Pairs::value_type::first) != stats.end()) {
            reader.fail(weakness->origin, "duplicate", "this susceptibility is given twice", "remove one");
        }
        stats.emplace_back(std::move(stat), to_string(reader.number(reader.attribute(*weakness, "value"), {0, 1000})));
    }
}

std::string say_one_of(const std::vector<std::string>& lines) {
    return lines.size() == 1 ? fmt::format("say({})", lines[0])
                             : fmt::format("say(pick([{}]))", fmt::join(lines, ", "));
}

/// A creature with lines for its idle moments says all but its last words at any time; any other, only in a fight.
void add_speech(Reader& reader, const Element& says, Pairs& keys, Pairs& stats) {
    std::vector<std::string> lines;
    std::vector<std::string> last_words;
    bool when_idle = false;
    for (const Element* noise : says.all("noise")) {
        const std::string_view states = text_of(*noise, "state");
        when_idle = when_idle || states.find("idle") != std::string_view::npos;
        (states == "death" ? last_words : lines).push_back(script_quote(reader.attribute(*noise, "value").value));
    }
    if (!lines.empty()) {
        stats.emplace_back("talks", "true");
        keys.emplace_back("on.told.speak", toml_string((when_idle ? "" : "if target: ") + say_one_of(lines)));
    }
    if (!last_words.empty()) keys.emplace_back("on.die", toml_string(say_one_of(last_words)));
}

void enter_tile(Job& job, const Element& type, Spawnable spawnable) {
    const Attribute* tile = type.attribute("tileid");
    if (tile == nullptr) return;
    const auto [first, fresh] = job.by_tile.emplace(tile->value, std::move(spawnable));
    if (fresh || tile->value.find(':') == std::string::npos) return;
    job.reader.fail(tile->origin, "duplicate",
                    fmt::format("the tile {} stands for '{}' already", tile->value, first->second.creature),
                    "give this creature a tile of its own");
}

void convert(Job& job, const Element& creature, TomlWriter& out) {
    Reader& reader = job.reader;
    const std::string name{text_of(creature, "name")};
    const Element& type = reader.required(creature, "type");
    const Element& attributes = reader.required(creature, "attributes");
    const Element& ai = reader.optional(creature, "ai");
    const auto figure = [&](const Element& parent, std::string_view child, Number least) {
        return std::to_string(reader.whole(reader.value(parent, child), {least, any_amount.most}));
    };

    const int level = reader.whole(reader.value(creature, "level"), {0, 100'000});
    Pairs stats{{"level", std::to_string(level)},
                {"max_hp", figure(attributes, "hp", 1)},
                {"atk", figure(attributes, "atk", 0)},
                {"def", figure(attributes, "def", 0)},
                {"pace", to_string(reader.number(reader.value(attributes, "speed"), {0, 10}))},
                {"bounty", figure(creature, "experience", 0)},
                {"respawn_mean", figure(creature, "respawn", 0)}};
    const auto [width, height] = two_numbers(reader, reader.value(attributes, "size"), {1, 16});
    if (width != 1 || height != 1) {
        stats.insert(stats.end(), {{"width", std::to_string(width)}, {"height", std::to_string(height)}});
    }
    add_natures(reader, reader.optional(creature, "abilities"), stats);
    auto [habits, tags] = behaviour_of(job, ai);
    stats.insert(stats.end(), habits.begin(), habits.end());

    if (level <= strongest_summon && std::ranges::count(tags, "rare") + std::ranges::count(tags, "abnormal") == 0) {
        job.weak_creatures.insert(name);
    }
    enter_tile(job, type, {name, width, height});
    const std::string family{text_of(type, "class")};
    if (!family.empty() && std::ranges::count(tags, family) == 0) tags.insert(tags.begin(), family);

    const std::vector<std::string> loot = loot_rows(job, reader.optional(creature, "drops"));
    Pairs keys{{"extends", toml_string("creature")}, {"tags", toml_strings(tags)}};
    if (!loot.empty()) keys.emplace_back("loot", toml_string(name + " loot"));
    add_speech(reader, reader.optional(ai, "says"), keys, stats);

    out.comment(reader.optional(creature, "description").text);
    out.table({"kind", name}, keys);
    out.table({"kind", name, "stats"}, stats);
    if (!loot.empty()) out.table({"pool", name + " loot"}, {{"each_of", toml_rows(loot)}});
}

}  // namespace

void convert_creatures(Job& job) {
    for (const Group& group : job.creatures.groups) {
        TomlWriter out;
        out.comment(fmt::format("From Stendhal's {}. ../rules/creature.toml explains the stats.", group.uri));
        out.blank_line();
        for (const Element* creature : group.members) convert(job, *creature, out);
        job.files[fmt::format("creatures/{}.toml", group.name)] = out.text();
    }
}

void write_summons(Job& job) {
    TomlWriter out;
    out.comment(
        "What scrolls summon. A summon drops nothing, never flees, and fights whoever attacks it or its master.");
    out.blank_line();
    Pairs weights;
    for (const std::string& name : job.weak_creatures) weights.emplace_back(toml_key(summoned(name)), "1");
    if (!weights.empty()) {
        out.comment("Every creature up to level 4 that is neither rare nor abnormal.");
        out.table({"pool", summon_pool, "one_of"}, weights);
    }
    std::set<std::string> all = job.weak_creatures;
    all.insert(job.named_summons.begin(), job.named_summons.end());
    for (const std::string& name : all) {
        out.table({"kind", summoned(name)},
                  {{"extends", toml_string(name)},
                   {"tags", toml_strings({"summoned", "friend"})},
                   {"loot", toml_string("")},
                   {"stats", toml_inline({{"offensive", "true"}, {"flees_from", toml_string("never")}})}});
    }
    job.files["summons.toml"] = out.text();
}

}  // namespace mobwright::import::stendhal_data
