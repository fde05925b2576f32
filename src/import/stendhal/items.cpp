// Items: what is worn, and what is used up.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "import/stendhal/figures.hpp"
#include "import/stendhal/job.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {
namespace {

using namespace std::string_view_literals;

/// A class of item that is worn, what it extends in rules/gear.toml, and the stats to which its figures add.
struct Family {
    std::string_view type;
    std::string_view parent;
    std::string_view def;
    std::string_view atk = "weapon";
};

constexpr std::array<Family, 13> families{{
    {"sword", "any weapon", "parry"},
    {"axe", "any weapon", "parry"},
    {"club", "any weapon", "parry"},
    {"ranged", "any bow", "parry", "missile"},
    {"missile", "any missile", "parry", "missile"},
    {"ammunition", "any ammunition", "parry", "missile"},
    {"shield", "any shield", "shield"},
    {"armor", "any armor", "mail"},
    {"cloak", "any cloak", "cloak"},
    {"helmet", "any helmet", "trim"},
    {"legs", "any legs", "trim"},
    {"boots", "any boots", "trim"},
    {"ring", "any ring", "trim"},
}};

constexpr std::array alcohol{"beer"sv, "pina colada"sv, "wine"sv, "strong koboldish torcibud"sv,
                             "vsop koboldish torcibud"sv};

/// The Java classes that do no more than their items' figures say.
constexpr std::array plain_classes{""sv,     "Item"sv,  "StackableItem"sv, "NoStatsStackableItem"sv, "Money"sv,
                                   "Food"sv, "Drink"sv, "StatusHealer"sv,  "StatusResistantItem"sv,  "RingOfLife"sv};

class Converter {
public:
    Converter(Job& job, const Element& item)
        : job_(&job),
          reader_(&job.reader),
          item_(&item),
          attributes_(&job.reader.optional(item, "attributes")),
          name_(text_of(item, "name")) {}

    void write(TomlWriter& out) {
        const std::string_view type = text_of(reader_->required(*item_, "type"), "class");
        const auto* family = std::ranges::find(families, type, &Family::type);
        if (family != families.end()) wear_as(*family);
        if (family == families.end() || parent_ == "any weapon") tags_.emplace_back(type);
        std::erase(tags_, "");
        add_use(java_class(reader_->optional(*item_, "implementation")));
        if (flag("quantity")) tags_.emplace_back("stackable");
        const bool binds = flag("autobind");
        if (flag("undroppableondeath") || binds) tags_.emplace_back("bound");

        Pairs keys;
        if (!parent_.empty()) keys.emplace_back("extends", toml_string(parent_));
        if (!tags_.empty()) keys.emplace_back("tags", toml_strings(tags_));
        if (!modifiers_.empty()) keys.emplace_back("modify", toml_string(fmt::to_string(fmt::join(modifiers_, "; "))));
        if (!script_.empty()) keys.emplace_back("do", toml_string(script_));
        out.comment(reader_->optional(*item_, "description").text);
        out.table({"item", name_}, keys);
    }

private:
    bool flag(std::string_view child) {
        const Element& element = reader_->optional(*attributes_, child);
        return present(element) && text_of(element, "value") != "0";
    }

    void modify(std::string_view child, std::string_view change, Bounds bounds = {-1'000'000, 1'000'000}) {
        if (!present(reader_->optional(*attributes_, child))) return;
        const Number figure = reader_->number(reader_->value(*attributes_, child), bounds);
        modifiers_.push_back(fmt::format("{} {}", change, to_string(figure)));
    }

    void wear_as(const Family& family) {
        parent_ = family.parent;
        const bool shoots = family.atk == "missile";
        modify("atk", fmt::format("{} +=", family.atk));
        modify("def", fmt::format("{} +=", family.def));
        modify("rate", "rate =", {1, 1000});
        modify("lifesteal", "lifesteal +=", {-100, 100});
        if (shoots) modify("range", "reach +=", {0, 100});
        if (const Attribute* type = reader_->optional(*item_, "damage").attribute("type")) {
            modifiers_.push_back(fmt::format("{} = {}", shoots ? "shot_nature" : "nature", nature_of(*reader_, *type)));
        }
        for (const Element* weakness : item_->all("susceptibility")) {
            const std::string nature = nature_of(*reader_, reader_->attribute(*weakness, "type"));
            const Number share = reader_->number(reader_->attribute(*weakness, "value"), {0, 1000});
            modifiers_.push_back(fmt::format("takes_{} *= {}", nature, to_string(share)));
        }
        for (const Element* resistance : attributes_->all("status_resist")) {
            text_of(*resistance, "slots");  // always the item's own
            const std::string_view status = status_of(reader_->attribute(*resistance, "type"));
            const Number share = reader_->number(reader_->attribute(*resistance, "value"), {0, 1});
            if (!status.empty()) modifiers_.push_back(fmt::format("resists_{} += {}", status, to_string(share)));
        }
    }

    std::string_view status_of(const Attribute& status) {
        if (status.value == "poisoned") return "poison";
        if (status.value == "shocked") return "shock";
        reader_->left_out().add({"cures and resistances for other statuses", "the rules have poison and shock"}, name_);
        return {};
    }

    void add_use(std::string_view java) {
        if (java == "SummonScroll") {
            summon();
        } else if (java == "SummonPetScroll") {
            parent_ = "any pet scroll";
        } else if (java == "MarkedScroll") {
            teleport();
        } else if (std::ranges::find(plain_classes, java) == plain_classes.end()) {
            reader_->left_out().add({"special powers of items", "they are Java code; the items arrive without them"},
                                    name_);
        }
        if (java == "RingOfLife") tags_.emplace_back("ring of life");
        if (const auto dose = dose_of(*reader_, *item_)) consume(*dose);
    }

    void consume(Dose dose) {
        if (present(reader_->optional(*attributes_, "immunization"))) {
            const std::string_view status = status_of(reader_->value(*attributes_, "immunization"));
            if (!status.empty()) script_ = fmt::format("cure_{}({})", status, dose.total);
            if (status == "poison") tags_.emplace_back("cures poison");
        } else if (dose.total < 0 && dose.each < 0) {
            script_ = fmt::format("poison(self, {}, {}, {})", -dose.total, -dose.each, dose.turns);
        } else if (dose.total > 0 && dose.each == dose.total) {
            script_ = fmt::format("heal(self, {})", dose.total);
            tags_.emplace_back("heals at once");
        } else if (dose.total > 0 && dose.each > 0) {
            script_ = fmt::format("eat({}, {}, {})", dose.total, dose.each, dose.turns);
            if (std::ranges::find(alcohol, name_) != alcohol.end()) script_ += "; apply(self, 'drunk')";
            tags_.emplace_back("meal");
        } else {
            reader_->left_out().add({"drinks that neither heal nor harm", "there is no mana; they cannot be used"},
                                    name_);
        }
    }

    void summon() {
        if (present(reader_->optional(*attributes_, "infostring"))) {
            const Attribute& creature = reader_->value(*attributes_, "infostring");
            if (reader_->find(job_->creatures, creature) == nullptr) return;
            job_->named_summons.insert(creature.value);
            script_ = fmt::format("spawn({})", script_quote(summoned(creature.value)));
        } else if (job_->weak_creatures.empty()) {
            reader_->left_out().add({"uses of summon scrolls", "no creature is weak enough to be summoned"}, name_);
            return;
        } else {
            script_ = fmt::format("spawn({})", script_quote(summon_pool));
        }
        parent_ = "any summon scroll";
    }

    void teleport() {
        if (!present(reader_->optional(*attributes_, "infostring"))) {
            reader_->left_out().add({"scrolls that a player marks", "an item holds no place of its own"}, name_);
            return;
        }
        const Attribute& goal = reader_->value(*attributes_, "infostring");
        const auto words = base::split(goal.value, ' ');
        if (words.size() != 3) {
            reader_->fail(goal.origin, "syntax", fmt::format("'{}' is not a place", goal.value), "write: zone x y");
            return;
        }
        const Attribute zone = part_of(goal, words[0]);
        const auto size = job_->zone_sizes.find(zone.value);
        if (reader_->find(job_->zones, zone) == nullptr || size == job_->zone_sizes.end()) return;
        const int x = reader_->whole(part_of(goal, words[1]), {0, size->second.width - 1});
        const int y = reader_->whole(part_of(goal, words[2]), {0, size->second.height - 1});
        script_ = fmt::format("tell(self, 'travel', {{ to = spot({}, {}.5, {}.5) }})", script_quote(zone.value), x, y);
    }

    Job* job_;
    Reader* reader_;
    const Element* item_;
    const Element* attributes_;
    std::string name_;
    std::string_view parent_;
    std::string script_;
    std::vector<std::string> tags_;
    std::vector<std::string> modifiers_;
};

}  // namespace

void convert_items(Job& job) {
    for (const Group& group : job.items.groups) {
        TomlWriter out;
        out.comment(fmt::format("From Stendhal's {}. See gear.toml and statuses.toml in ../rules.", group.uri));
        out.blank_line();
        for (const Element* item : group.members) Converter(job, *item).write(out);
        job.files[fmt::format("items/{}.toml", group.name)] = out.text();
    }
}

}  // namespace mobwright::import::stendhal_data
