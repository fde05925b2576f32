// The portals that the zones' XML declares.
#include <fmt/format.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "import/stendhal/zone.hpp"
#include "import/toml_writer.hpp"

namespace mobwright::import::stendhal_data {
namespace {

using Properties = std::vector<TmxProperty>;

std::optional<Attribute> parameter(const Element& implementation, std::string_view name) {
    for (const Element& child : implementation.children) {
        if (child.name != "parameter" || text_of(child, "name") != name) continue;
        child.read = true;
        return child.content();
    }
    return std::nullopt;
}

Attribute required_parameter(Reader& reader, const Element& implementation, std::string_view name) {
    if (auto found = parameter(implementation, name)) return *found;
    reader.fail(implementation.origin, "missing_key", fmt::format("this portal has no parameter '{}'", name),
                fmt::format("add <parameter name=\"{}\"> to it", name));
    return {};
}

void add_levels(Reader& reader, const Element& implementation, Properties& properties) {
    if (const auto least = parameter(implementation, "minimum-level")) {
        properties.push_back({"min_level", std::to_string(reader.whole(*least)), "int"});
    }
    if (const auto most = parameter(implementation, "maximum-level")) {
        properties.push_back({"max_level", std::to_string(reader.whole(*most)), "int"});
    }
}

void add_key(Job& job, const Element& implementation, Properties& properties) {
    const Attribute key = required_parameter(job.reader, implementation, "key");
    if (job.items.by_name.contains(key.value)) {
        properties.push_back({"key", key.value});
    } else {  // Stendhal 1.36 has one such door
        job.reader.warn(key.origin, "unknown_name",
                        fmt::format("there is no item '{}', so this door never opens", key.value),
                        "name an item, or define this one");
        job.reader.left_out().add({"keys that are no item", "their doors arrive locked"}, key.value);
        properties.push_back({"locked", "true", "bool"});
    }
    if (const auto count = parameter(implementation, "quantity")) {
        properties.push_back({"keys", std::to_string(job.reader.whole(*count, {1, any_amount.most})), "int"});
    }
}

void add_checks(Job& job, const Element& implementation, Properties& properties) {
    const std::string_view java = java_class(implementation);
    if (java == "LevelCheckingPortal") {
        add_levels(job.reader, implementation, properties);
    } else if (java == "KeyedPortal" || java == "LockedDoor" || java == "KeyDestroyingDoor") {
        add_key(job, implementation, properties);
        if (java == "KeyDestroyingDoor") properties.push_back({"takes_key", "true", "bool"});
    } else if (!java.empty() && java != "Portal") {
        properties.push_back({"locked", "true", "bool"});
        job.reader.left_out().add(
            {"checks of house, quest and condition portals", "they are Java code; the portals arrive locked"}, java);
    }
    if (const auto refusal = parameter(implementation, "rejected")) properties.push_back({"refusal", refusal->value});
}

std::set<std::string> refs_in(const Element& zone) {
    std::set<std::string> refs;
    for (const Element* portal : zone.all("portal")) refs.emplace(text_of(*portal, "ref"));
    return refs;
}

std::string destination_of(Job& job, const Element& destination) {
    Reader& reader = job.reader;
    const Attribute& zone = reader.attribute(destination, "zone");
    const Attribute& ref = reader.attribute(destination, "ref");
    if (const Element* there = reader.find(job.zones, zone)) {
        if (const auto refs = refs_in(*there); !refs.contains(ref.value)) {
            reader.fail(ref.origin, "unknown_name", fmt::format("'{}' has no portal '{}'", zone.value, ref.value),
                        base::Suggestion(ref.value).among(refs).hint("name the ref of one of its portals"));
        }
    }
    return fmt::format("spot({}, {})", script_quote(zone.value), script_quote(ref.value));
}

void add_portals(Job& job, Zone& zone) {
    Reader& reader = job.reader;
    std::set<std::string> refs;
    for (const Element* portal : zone.xml->all("portal")) {
        text_of(*portal, "replacing");  // any portal replaces the stairs on its tile
        const Tile at{reader.whole(reader.attribute(*portal, "x"), {0, zone.map.width - 1}),
                      reader.whole(reader.attribute(*portal, "y"), {0, zone.map.height - 1})};
        TmxObject object{.name = reader.attribute(*portal, "ref").value, .box = {at.x, at.y}};
        if (!refs.insert(object.name).second) object.name.clear();  // as in Stendhal, a ref means its first portal

        const Element& implementation = reader.optional(*portal, "implementation");
        const Element& destination = reader.optional(*portal, "destination");
        if (java_class(implementation) != "OneWayPortalDestination" && present(destination)) {
            object.kind = "portal";
            object.properties.push_back({"to", destination_of(job, destination)});
            add_checks(job, implementation, object.properties);
        } else {
            text_of(destination, "zone");
            text_of(destination, "ref");
        }
        zone.portals.push_back(at);
        zone.map.objects.push_back(std::move(object));
    }
}

}  // namespace

void link_portals(Job& job, std::span<Zone> zones) {
    for (Zone& zone : zones) {
        if (!zone.map.layers.empty()) add_portals(job, zone);
    }
}

}  // namespace mobwright::import::stendhal_data
