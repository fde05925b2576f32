#include "load/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>
#include <utility>

#include "load/decimal.hpp"
#include "load/tiled/properties.hpp"
#include "load/tiled/tilesets.hpp"

namespace mobwright::load::tiled {
namespace {

using content::Node;

const Element& outline_of(const Element& object) {
    return object.child("polygon") ? object.child("polygon") : object.child("polyline");
}

/// An instance with whatever attributes and shape it leaves to its template.
Element complete(const Element& instance, const Element& model) {
    Element object{.tag = instance.tag, .attributes = instance.attributes, .span = instance.span};
    object.attributes.insert(object.attributes.end(), model.attributes.begin(), model.attributes.end());
    for (const Element* owner : {&instance, &model}) {
        for (const Element& child : owner->children) {
            if (child.tag == "properties") continue;
            object.children.push_back({.tag = child.tag, .attributes = child.attributes, .span = instance.span});
        }
    }
    return object;
}

/// The middle of the box around a polygon or a line.
Pixels middle_of_outline(const Scope& scope, const Element& outline) {
    std::vector<double> xs;
    std::vector<double> ys;
    std::istringstream points(outline.get("points"));
    for (std::string point; points >> point;) {
        const std::size_t comma = point.find(',');
        const auto x = parse_decimal(point.substr(0, comma));
        const auto y = parse_decimal(comma != std::string::npos ? point.substr(comma + 1) : "");
        if (!x || !y) {
            scope.error(outline, quote(point) + " is not a point such as 16,32");
            return {};
        }
        xs.push_back(x->to_double());
        ys.push_back(y->to_double());
    }
    if (xs.empty()) return {};
    return {(std::ranges::min(xs) + std::ranges::max(xs)) / 2, (std::ranges::min(ys) + std::ranges::max(ys)) / 2};
}

/// A tile object's position is that of its bottom left, unless its tileset names another point.
Pixels middle_of_tile(Pixels size, const Tileset& tileset) {
    const std::string_view point = tileset.alignment.empty() || tileset.alignment == "unspecified"
                                       ? "bottomleft"
                                       : std::string_view{tileset.alignment};
    const double width = size.x != 0 ? size.x : tileset.tile_width;
    const double height = size.y != 0 ? size.y : tileset.tile_height;
    const auto towards = [](bool forwards, bool backwards) { return (forwards ? 0.5 : 0) - (backwards ? 0.5 : 0); };
    return {width * towards(point.ends_with("left"), point.ends_with("right")),
            height * towards(point.starts_with("top"), point.starts_with("bottom"))};
}

/// From an object's position to its middle. It turns clockwise about its position.
Pixels to_middle(const Scope& scope, const Element& object, const Tileset* tileset) {
    const Pixels size{scope.real(object, "width"), scope.real(object, "height")};
    Pixels middle{size.x / 2, size.y / 2};
    if (tileset != nullptr) {
        middle = middle_of_tile(size, *tileset);
    } else if (object.child("point")) {
        middle = {};
    } else if (outline_of(object)) {
        middle = middle_of_outline(scope, outline_of(object));
    }
    const double angle = scope.real(object, "rotation") * std::numbers::pi / 180;
    return {middle.x * std::cos(angle) - middle.y * std::sin(angle),
            middle.x * std::sin(angle) + middle.y * std::cos(angle)};
}

/// What comes from a template or a tile may be written in another file, so it is reported at the object.
Node borrowed(Node node, content::Span span) {
    node.span = node.key_span = span;
    for (Node& child : node.children) child = borrowed(std::move(child), span);
    return node;
}

void inherit(Object& object, const std::string& kind, const Node& properties) {
    if (object.kind.empty()) object.kind = kind;
    if (properties.children.empty()) return;
    Node combined = borrowed(properties, object.span);
    content::overlay(combined, std::move(object.properties));
    object.properties = std::move(combined);
}

void inherit_from_tile(const Scope& scope, const Element& element, const Tileset& tileset, Object& object) {
    if (const auto tile = tileset.tiles.find(tile_of(object.gid) - tileset.firstgid); tile != tileset.tiles.end()) {
        inherit(object, tile->second.kind, tile->second.properties);
    }
    if (tileset.missing && object.kind.empty()) {
        scope.warning(element, "its tile may give it a class, but the tileset " + quote(tileset.source) + " is missing",
                      "put the tileset there, or give the object a class of its own");
    }
}

bool is_unset(const Node& property) { return property.type == content::NodeType::object && property.number == 0; }

}  // namespace

Object ObjectReader::read(const Scope& layer, const Element& element, Pixels offset) {
    Object object{.id = layer.count(element, "id"), .name = element.get("name"), .span = element.span};
    const Scope scope =
        layer.within("object " + std::to_string(object.id) + (object.name.empty() ? "" : " " + quote(object.name)));
    if (object.id != 0 && !ids_.insert(object.id).second) {
        scope.warning(element, "another object has the same id", "cut and paste it in Tiled, to give it a new one");
    }
    const Template& model = template_of(scope, element);
    const Element whole = complete(element, model.object);
    object.name = whole.get("name");
    object.kind = class_of(element);
    object.gid = scope.count(whole, "gid");
    object.properties = read_properties(scope, element);
    inherit(object, class_of(model.object), model.properties);

    const Tileset unknown{.tile_width = map_->tile_width, .tile_height = map_->tile_height};
    const Tileset* tileset = find_tileset(element.find("gid") != nullptr ? map_->tilesets : model.tilesets, object.gid);
    if (tileset != nullptr) inherit_from_tile(scope, element, *tileset, object);
    if (tile_of(object.gid) != 0 && tileset == nullptr) tileset = &unknown;
    std::erase_if(object.properties.children, is_unset);

    const Pixels middle = to_middle(scope, whole, tileset);
    object.at = {(offset.x + scope.real(element, "x") + middle.x) / map_->tile_width,
                 (offset.y + scope.real(element, "y") + middle.y) / map_->tile_height};
    return object;
}

const ObjectReader::Template& ObjectReader::template_of(const Scope& scope, const Element& element) {
    const std::string file = element.get("template");
    const auto [entry, is_new] = templates_.try_emplace(file);
    if (!is_new || file.empty()) return entry->second;
    if (!scope.has_file(file)) {
        scope.error(element, "its template " + quote(file) + " is missing",
                    "put the file there, or detach the object from it in Tiled");
    } else if (const auto document = scope.read(file, "template")) {
        const Scope inner = scope.on(*document);
        const Element& object = document->root.child("object");
        entry->second = {object, read_properties(inner, object), read_tilesets(inner, document->root)};
    }
    return entry->second;
}

}  // namespace mobwright::load::tiled
