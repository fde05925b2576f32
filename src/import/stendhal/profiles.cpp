#include "import/stendhal/profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "import/stendhal/figures.hpp"

namespace mobwright::import::stendhal_data {
namespace {

using namespace std::string_view_literals;

/// Only one way of fighting counts: the first of these that a creature has.
constexpr std::array ways_of_fighting{"archer"sv,         "coward"sv,   "gandhi"sv,    "stupid coward"sv,
                                      "attack weakest"sv, "strategy"sv, "camouflage"sv};

/// Stendhal's server gives these no behaviour.
constexpr std::array labels{"abnormal"sv, "active_idle"sv, "animal"sv,        "boss"sv, "brave"sv,
                            "flying"sv,   "human"sv,       "non-offensive"sv, "rare"sv};

constexpr Omission disguises{"disguises (camouflage, outfit_changer)",
                             "they change only a creature's looks; it fights as usual"};

/// Splits at commas, and keeps the parts that are empty.
std::vector<Attribute> parts_of(const Attribute& list) {
    std::vector<Attribute> parts;
    for (std::string_view rest = list.value;;) {
        const std::size_t comma = rest.find(',');
        parts.push_back(part_of(list, rest.substr(0, comma)));
        if (comma == std::string_view::npos) return parts;
        rest.remove_prefix(comma + 1);
    }
}

/// A part of a strategy, such as "archer(9)".
struct Tactic {
    std::string name;
    Attribute argument;
};

class Profiles {
public:
    explicit Profiles(Job& job) : job_(&job), reader_(&job.reader) {}

    Behaviour read(const Element& ai) {
        std::map<std::string, const Element*, std::less<>> seen;
        for (const Element* profile : ai.all("profile")) {
            const std::string& name = reader_->attribute(*profile, "name").value;
            if (seen.emplace(name, profile).second) {
                add(name, *profile);
            } else {
                pass_over({"repeated AI profiles", "the first one counts"}, name, *profile);
            }
        }
        bool chosen = false;
        for (const std::string_view way : ways_of_fighting) {
            const auto found = seen.find(way);
            if (found == seen.end()) continue;
            if (chosen) {
                pass_over({"outranked AI profiles", "a creature has one way of fighting"}, way, *found->second);
            } else {
                fight_by(way, *found->second);
            }
            chosen = true;
        }
        return behaviour_;
    }

private:
    void set(std::string stat, std::string value) {
        if (std::ranges::find(behaviour_.stats, stat, &Pairs::value_type::first) != behaviour_.stats.end()) return;
        behaviour_.stats.emplace_back(std::move(stat), std::move(value));
    }

    void pass_over(Omission omission, std::string_view name, const Element& profile) {
        text_of(profile, "params");
        reader_->left_out().add(omission, name);
    }

    void add(const std::string& name, const Element& profile) {
        if (name == "offensive") {
            set("offensive", "true");
        } else if (name == "patrolling") {
            set("patrols", "true");
        } else if (name == "heal") {
            const auto parts = fields(reader_->attribute(profile, "params"), 2, "hp,turns");
            set("regen", std::to_string(reader_->whole(parts[0])));
            set("regen_period", std::to_string(reader_->whole(parts[1], {1, any_amount.most})));
        } else if (name == "lifesteal") {
            set("lifesteal", to_string(reader_->number(reader_->attribute(profile, "params"), {-100, 100})));
        } else if (name == "poisonous") {
            add_venom(reader_->attribute(profile, "params"));
        } else if (name == "status_attackers") {
            add_statuses(reader_->attribute(profile, "params"));
        } else if (std::ranges::find(labels, name) != labels.end()) {
            behaviour_.tags.push_back(name);
        } else if (std::ranges::find(ways_of_fighting, name) == ways_of_fighting.end()) {
            reader_->warn(profile.origin, "unknown_name", fmt::format("the AI profile '{}' is left out", name),
                          "check its spelling");
            pass_over({"unknown AI profiles", "Stendhal 1.36 has no such profile"}, name, profile);
        }
    }

    std::vector<Attribute> fields(const Attribute& list, std::size_t count, std::string_view form) {
        std::vector<Attribute> parts = parts_of(list);
        if (parts.size() == count) return parts;
        reader_->fail(list.origin, "syntax", fmt::format("'{}' does not have {} parts", list.value, count),
                      fmt::format("write it as {}", form));
        return std::vector<Attribute>(count);
    }

    void add_venom(const Attribute& params) {
        const auto parts = fields(params, 2, "percent,item");
        set("venom", toml_string(percent(*reader_, parts[0])));
        const Element* item = reader_->find(job_->items, parts[1]);
        if (item == nullptr) return;
        const auto dose = dose_of(*reader_, *item);
        if (!dose || dose->total >= 0 || dose->each >= 0) {
            reader_->fail(params.origin, "wrong_type", fmt::format("'{}' is not a poison", parts[1].value),
                          "name an item whose amount and regen are below zero");
            return;
        }
        set("venom_total", std::to_string(-dose->total));
        set("venom_bite", std::to_string(-dose->each));
        set("venom_period", std::to_string(dose->turns));
    }

    void add_statuses(const Attribute& params) {
        for (const std::string_view entry : base::split(params.value, ';')) {
            const auto parts = fields(part_of(params, entry), 2, "ShockStatus,percent;");
            const std::string odds = toml_string(percent(*reader_, parts[1]));
            if (parts[0].value == "ConfuseStatus") {
                set("confuses", odds);
            } else if (parts[0].value == "ShockStatus") {
                set("shocks", odds);
            } else {
                reader_->left_out().add({"other status attacks", "the rules have confusion and shock"}, parts[0].value);
            }
        }
    }

    void fight_by(std::string_view way, const Element& profile) {
        if (way != "strategy") {
            const Attribute* params = profile.attribute("params");
            adopt({std::string{way}, params != nullptr ? *params : Attribute{}}, profile);
            return;
        }
        const auto parts = fields(reader_->attribute(profile, "params"), 3, "attack,targeting,positioning");
        const Tactic positioning = tactic(parts[2]);
        adopt(tactic(parts[0]), profile);
        adopt(tactic(parts[1]), profile);
        if (positioning.name != "archer") adopt(positioning, profile);
        if (parts[0].value.starts_with("archer") && positioning.name != "archer") set("closes_in", "true");
    }

    static Tactic tactic(const Attribute& part) {
        const std::string_view text = part.value;
        const std::size_t open = text.find('(');
        if (open == std::string_view::npos || !text.ends_with(')')) return {part.value, {}};
        return {part_of(part, text.substr(0, open)).value,
                part_of(part, text.substr(open + 1, text.size() - open - 2))};
    }

    void adopt(Tactic chosen, const Element& profile) {
        if (chosen.name == "outfit_changer") {
            reader_->left_out().add(disguises);
            chosen = {chosen.argument.value.substr(0, chosen.argument.value.find(';')), {}};
        }
        std::ranges::replace(chosen.name, '_', ' ');
        if (chosen.name == "archer") {
            set("reach",
                chosen.argument.value.empty() ? "7" : std::to_string(reader_->whole(chosen.argument, {1, 12})));
        } else if (chosen.name == "coward" || chosen.name == "stupid coward") {
            set("flees_from", chosen.name == "coward" ? "0" : "7");
        } else if (chosen.name == "gandhi") {
            set("peaceful", "true");
        } else if (chosen.name == "attack weakest") {
            set("picks_weakest", "true");
        } else if (chosen.name == "camouflage") {
            reader_->left_out().add(disguises);
        } else if (!chosen.name.empty() && chosen.name != "hand to hand" && chosen.name != "dual attack") {
            reader_->fail(profile.origin, "unknown_name", fmt::format("there is no strategy '{}'", chosen.name),
                          base::Suggestion(chosen.name).among(ways_of_fighting).hint("leave it empty for melee"));
        }
    }

    Job* job_;
    Reader* reader_;
    Behaviour behaviour_;
};

}  // namespace

Behaviour behaviour_of(Job& job, const Element& ai) { return Profiles(job).read(ai); }

}  // namespace mobwright::import::stendhal_data
