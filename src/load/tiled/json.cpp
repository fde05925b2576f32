// Tiled's JSON files into elements, as its XML would have given them.
#include "load/json.hpp"

#include <algorithm>
#include <array>

#include "load/tiled/element.hpp"

namespace mobwright::load::tiled {
namespace {

using Type = Json::Type;

bool is_scalar(const Json& json) {
    return json.type == Type::flag || json.type == Type::number || json.type == Type::text;
}

std::string layer_tag(const Json& layer) { return layer["type"].text == "tilelayer" ? "layer" : layer["type"].text; }

/// The members of a class carry no type of their own.
std::string type_of(const Json& value) {
    if (value.type == Type::flag) return "bool";
    if (value.type == Type::number) return "float";
    if (value.type == Type::object) return "class";
    return value.type == Type::array || value.type == Type::numbers ? "list" : "string";
}

class Rewriter {
public:
    explicit Rewriter(const maps::Scope& file) : file_(file) {}

    std::optional<Element> root(const Json& json) && {
        if (json["propertyTypes"].type != Type::null) return project(json);
        // Files from before Tiled 1.0 do not say what they are.
        const char* const guess = json["layers"].type == Type::array ? "map" : "unknown";
        Element element = rewrite(json, json["type"].text.empty() ? guess : json["type"].text);
        return refused_ || file_.stopped() ? std::nullopt : std::optional{std::move(element)};
    }

private:
    Element blank(const Json& json, std::string tag) const {
        return {.tag = std::move(tag), .span = file_.file().text.span(json.offset)};
    }

    void refuse(const Json& json, const std::string& message) {
        file_.error(file_.file().text.span(json.offset), message, "save it again from Tiled");
        refused_ = true;
    }

    Element project(const Json& json) {
        Element element = blank(json, "project");
        for (const Json* type : each(json["propertyTypes"])) {
            if ((*type)["type"].text != "class") continue;
            element.children.push_back(rewrite(*type, "class"));
            element.children.back().children.push_back(properties((*type)["members"]));
        }
        return element;
    }

    /// The objects in an array.
    std::vector<const Json*> each(const Json& list) {
        std::vector<const Json*> items;
        if (list.type == Type::null) return items;
        // Each becomes an element, so it counts again.
        if (!file_.afford(blank(list, {}).span, maps::Stock::values, std::ssize(list.children))) return items;
        for (const Json& item : list.children) {
            if (item.type == Type::object) items.push_back(&item);
        }
        if (list.type != Type::array || items.size() != list.children.size()) {
            refuse(list, maps::quote(list.key) + " must be an array of objects");
        }
        return items;
    }

    Element rewrite(const Json& json, std::string tag) {
        Element element = blank(json, std::move(tag));
        if (!fits_attributes(file_, element, json.children.size())) return element;
        element.attributes.reserve(json.children.size());
        for (const Json& member : json.children) {
            if (member.key == "data" || member.type == Type::null) continue;
            element.attributes.emplace_back(member.key, is_scalar(member) ? member.text : "...");
        }
        auto& children = element.children;
        if (json["properties"].type != Type::null) children.push_back(properties(json["properties"]));
        if (element.tag == "layer") children.push_back(data(json));
        for (const Json* layer : each(json["layers"])) children.push_back(this->layer(*layer));
        for (const Json* tileset : each(json["tilesets"])) children.push_back(rewrite(*tileset, "tileset"));
        for (const Json* object : each(json["objects"])) children.push_back(rewrite(*object, "object"));
        if (json["tiles"].type == Type::array) {
            for (const Json* tile : each(json["tiles"])) children.push_back(rewrite(*tile, "tile"));
        } else {
            add_old_tiles(json, children);
        }
        for (const char* part : {"tileset", "object"}) {
            if (json[part].type == Type::object) children.push_back(rewrite(json[part], part));
        }
        for (const char* shape : {"polygon", "polyline"}) {
            if (json[shape].type != Type::null) children.push_back(points(json[shape]));
        }
        if (json["point"].text == "true") children.push_back(blank(json, "point"));
        if (json["image"].type == Type::text) {
            children.push_back({.tag = "image", .attributes = {{"source", json["image"].text}}});
        }
        return element;
    }

    /// Before Tiled 1.2, a tileset had its tiles and their properties in two objects, by id.
    void add_old_tiles(const Json& tileset, std::vector<Element>& tiles) {
        const auto add = [&](const Json& entry) {
            Element& tile = tiles.emplace_back(blank(entry, "tile"));
            tile.attributes = {{"id", entry.key}, {"type", tileset["tiles"][entry.key]["type"].text}};
            tile.children.push_back(properties(tileset["tileproperties"][entry.key]));
        };
        const auto count = std::ssize(tileset["tiles"].children) + std::ssize(tileset["tileproperties"].children);
        if (count == 0 || !file_.afford(blank(tileset, {}).span, maps::Stock::values, 4 * count)) return;
        for (const Json& entry : tileset["tiles"].children) add(entry);
        for (const Json& entry : tileset["tileproperties"].children) {
            if (tileset["tiles"][entry.key].type == Type::null) add(entry);
        }
    }

    Element layer(const Json& json) {
        constexpr std::array<std::string_view, 4> types{"tilelayer", "objectgroup", "imagelayer", "group"};
        if (std::ranges::find(types, json["type"].text) == types.end()) {
            refuse(json, "layer " + maps::quote(json["name"].text) + " has the unknown type " +
                             maps::quote(json["type"].text));
        }
        return rewrite(json, layer_tag(json));
    }

    Element data(const Json& layer) {
        Element element = blank(layer["data"].type != Type::null ? layer["data"] : layer, "data");
        element.attributes = {{"encoding", layer["encoding"].text.empty() ? "csv" : layer["encoding"].text},
                              {"compression", layer["compression"].text}};
        element.text = cells(layer["data"]);
        for (const Json* chunk : each(layer["chunks"])) {
            element.children.push_back(rewrite(*chunk, "chunk"));
            element.children.back().text = cells((*chunk)["data"]);
        }
        return element;
    }

    std::string cells(const Json& data) {
        if (!data.children.empty()) refuse(data, "'data' must hold nothing but numbers");
        return data.text;
    }

    Element points(const Json& list) {
        std::string written;
        for (const Json* point : each(list)) written += (*point)["x"].text + "," + (*point)["y"].text + " ";
        Element element = blank(list, list.key);
        element.attributes = {{"points", written}};
        return element;
    }

    /// An array of names, types and values; or an object, for a class's members and before Tiled 1.2.
    Element properties(const Json& json) {
        Element element = blank(json, "properties");
        if (!file_.fits_properties(element.span, json.children.size())) return element;
        if (json.type == Type::object) {
            if (!file_.afford(element.span, maps::Stock::values, 3 * std::ssize(json.children))) return element;
            for (const Json& member : json.children) {
                element.children.push_back(property("property", member.key, {}, member));
            }
            return element;
        }
        for (const Json* one : each(json)) element.children.push_back(described("property", *one));
        return element;
    }

    /// A map and a project spell the key for a custom type differently.
    Element described(std::string tag, const Json& json) {
        Element element = property(std::move(tag), json["name"].text, json["type"].text, json["value"]);
        element.attributes.emplace_back("propertytype", json["propertytype"].text + json["propertyType"].text);
        return element;
    }

    Element property(std::string tag, const std::string& name, const std::string& type, const Json& value) {
        Element element = blank(value, std::move(tag));
        element.attributes = {{"name", name}, {"type", type.empty() ? type_of(value) : type}};
        if (is_scalar(value)) {
            element.attributes.emplace_back("value", value.text);
        } else if (value.type == Type::object) {
            element.children.push_back(properties(value));
        } else {
            for (const Json* item : each(value)) element.children.push_back(described("item", *item));
        }
        return element;
    }

    const maps::Scope& file_;
    bool refused_ = false;
};

}  // namespace

std::optional<Element> rewrite_json(const maps::Scope& file, const Json& json) { return Rewriter(file).root(json); }

}  // namespace mobwright::load::tiled
