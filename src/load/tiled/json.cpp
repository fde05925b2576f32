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
    explicit Rewriter(const Text& text) : text_(text) {}

    Result<Element> root(const Json& json) && {
        // Files from before Tiled 1.0 do not say what they are.
        const char* const guess = json["layers"].type == Type::array ? "map" : "unknown";
        Element element = rewrite(json, json["type"].text.empty() ? guess : json["type"].text);
        if (!error_.findings.empty()) return std::move(error_);
        return element;
    }

private:
    Element blank(const Json& json, std::string tag) const {
        return {.tag = std::move(tag), .span = text_.span(json.offset)};
    }

    void refuse(const Json& json, const std::string& message) {
        error_.findings.push_back(text_.error(text_.span(json.offset), "bad_map", message, "save it again from Tiled"));
    }

    /// The objects in an array.
    std::vector<const Json*> each(const Json& list) {
        std::vector<const Json*> items;
        for (const Json& item : list.children) {
            if (item.type == Type::object) items.push_back(&item);
        }
        if (list.type != Type::null && (list.type != Type::array || items.size() != list.children.size())) {
            refuse(list, "'" + list.key + "' must be an array of objects");
        }
        return items;
    }

    Element rewrite(const Json& json, std::string tag) {
        Element element = blank(json, std::move(tag));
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

    Element layer(const Json& json) {
        constexpr std::array<std::string_view, 4> types{"tilelayer", "objectgroup", "imagelayer", "group"};
        if (std::ranges::find(types, json["type"].text) == types.end()) {
            refuse(json, "layer '" + json["name"].text + "' has the unknown type '" + json["type"].text + "'");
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
        if (json.type == Type::object) {
            for (const Json& member : json.children) {
                element.children.push_back(property("property", member.key, {}, member));
            }
            return element;
        }
        for (const Json* one : each(json)) {
            element.children.push_back(property("property", (*one)["name"].text, (*one)["type"].text, (*one)["value"]));
        }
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
            for (const Json* item : each(value)) {
                element.children.push_back(property("item", {}, (*item)["type"].text, (*item)["value"]));
            }
        }
        return element;
    }

    const Text& text_;
    Error error_;
};

}  // namespace

Result<Element> parse_json(const Text& text) {
    const auto json = read_json(text, deepest_nesting);
    if (!json) return json.error();
    return Rewriter(text).root(*json);
}

}  // namespace mobwright::load::tiled
