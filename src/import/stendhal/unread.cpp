// Nothing is dropped in silence: whatever the conversion did not read is counted, by its path in the XML.
#include <algorithm>
#include <array>

#include "import/stendhal/job.hpp"

namespace mobwright::import::stendhal_data {
namespace {

constexpr Omission looks{"pictures, menus and other looks", "Mobwright draws nothing"};
constexpr Omission sounds{"sounds of creatures", "Mobwright plays none"};
constexpr Omission trade{"prices and weights of items", "there are no shops, and a bag has no limit"};
constexpr Omission workings{"figures for special powers of items", "the Java code that reads them is left out"};
constexpr Omission guidebook{"titles, points of interest and other notes", "no rule reads them"};
constexpr Omission portal_details{"details of portals", "they set looks, facing and Java conditions"};
constexpr Omission unknown{"elements and attributes that the importer does not know",
                           "Stendhal 1.36 has none of them in that place"};

struct Known {
    std::string_view path;  ///< It covers all that begins so.
    Omission omission;
};

constexpr auto known = std::to_array<Known>({
    {"creature/ai/says/", sounds},
    {"creature/attributes/ratk", {"ranged attack figures", "the damage formula uses atk for shots too"}},
    {"creature/blood", looks},
    {"creature/corpse", looks},
    {"creature/equips", {"equipment of creatures", "every creature counts as having a weapon of 5"}},
    {"creature/hidden", guidebook},
    {"creature/type@", looks},
    {"item/attributes/amount", workings},
    {"item/attributes/atk", workings},
    {"item/attributes/def", workings},
    {"item/attributes/durability", workings},
    {"item/attributes/infostring", workings},
    {"item/attributes/life_support", workings},
    {"item/attributes/max_quantity", {"limits on stacks", "a stack has no limit"}},
    {"item/attributes/menu", looks},
    {"item/attributes/min_level", {"minimum levels of items", "gear works in full at any level"}},
    {"item/attributes/persistent", workings},
    {"item/attributes/range", workings},
    {"item/attributes/slot_", workings},
    {"item/behavior", workings},
    {"item/equipable", {"lists of slots for items", "an item is worn where its class belongs"}},
    {"item/preview", looks},
    {"item/type@", looks},
    {"item/value", trade},
    {"item/weight", trade},
    {"zone/attributes/", {"weather, colours and life support of zones", "Mobwright draws nothing, and nobody drowns"}},
    {"zone/configurator", {"zone configurators", "they are Java code: NPCs, quests, shops and special spawns"}},
    {"zone/entity", {"zone entities", "they are Java code: signs, sounds, chests, gates, walk blockers and the like"}},
    {"zone/point-of-interest", guidebook},
    {"zone/portal/attribute", portal_details},
    {"zone/portal/implementation/parameter", portal_details},
    {"zone/title", guidebook},
    {"zone@accessible", guidebook},
});

/// The Java class behind an element, or the name that it gives itself; either says more than its tag.
std::string_view detail_of(const Element& element) {
    for (const Element& child : element.children) {
        if (child.name == "implementation") return java_class(child);
    }
    const std::string_view java = java_class(element);
    return java.empty() ? text_of(element, "name") : java;
}

void list(Reader& reader, const std::string& path, std::string_view detail, Origin origin) {
    const auto* entry = std::ranges::find_if(known, [&](const Known& one) { return path.starts_with(one.path); });
    const std::string which = detail.empty() ? path : path + ' ' + std::string{detail};
    reader.left_out().add(entry != known.end() ? entry->omission : unknown, which);
    if (entry != known.end()) return;
    reader.warn(origin, "unknown_key", path + " is unknown, and is left out", "check its spelling and its place");
}

void sweep(Reader& reader, const Element& element, const std::string& path) {
    for (const Attribute& attribute : element.attributes) {
        if (!attribute.read) list(reader, path + '@' + attribute.name, {}, attribute.origin);
    }
    for (const Element& child : element.children) {
        if (child.read) {
            sweep(reader, child, path + '/' + child.name);
        } else if (child.name != "equips" || !child.children.empty()) {
            list(reader, path + '/' + child.name, detail_of(child), child.origin);
        }
    }
}

}  // namespace

void list_unread(Job& job) {
    for (const Catalogue* catalogue : {&job.creatures, &job.items, &job.zones}) {
        for (const auto& [name, member] : catalogue->by_name) sweep(job.reader, *member, catalogue->sort);
    }
}

}  // namespace mobwright::import::stendhal_data
