#include "load/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <sstream>
#include <utility>

#include "load/decimal.hpp"
#include "load/tiled/properties.hpp"
#include "load/tiled/tilesets.hpp"

namespace mobwright::load::tiled {
namespace {

using content::Node;
using maps::Object;

const Element& outline_of(const Element& object) {
    static const Element none;
    const auto found = std::ranges::find_if(
        object.children, [](const Element& child) { return child.tag == "polygon" || child.tag == "polyline"; });
    return found != object.children.end() ? *found : none;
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

std::vector<Pixels> points_of(const Scope& scope, const Element& outline) {
    std::vector<Pixels> points;
    std::istringstream written(outline.get("points"));
    for (std::string point; written >> point && scope.afford(outline.span, maps::Stock::values, 1);) {
        const std::size_t comma = point.find(',');
        const auto x = parse_decimal(point.substr(0, comma));
        const auto y = parse_decimal(comma != std::string::npos ? point.substr(comma + 1) : "");
        if (!x || !y) {
            scope.error(outline, quote(point) + " is not a point such as 16,32");
            return {};
        }
        points.push_back({x->to_double(), y->to_double()});
    }
    return points;
}

/// The middle of the box around some points.
Pixels middle_of(const std::vector<Pixels>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Pixels::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Pixels::y);
    return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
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

/// From an object's position to its middle, before it is turned.
Pixels to_middle(const Scope& scope, const Element& object, const Tileset* tileset, const std::vector<Pixels>& points) {
    const Pixels size{scope.real(object, "width"), scope.real(object, "height")};
    if (tileset != nullptr) return middle_of_tile(size, *tileset);
    if (object.child("point")) return {};
    return points.empty() ? Pixels{size.x / 2, size.y / 2} : middle_of(points);
}

std::int64_t weight_of(const Element& element) {
    std::size_t bytes = element.tag.size();
    for (const auto& [name, value] : element.attributes) bytes += maps::bytes_in_a_value + name.size() + value.size();
    auto weight = static_cast<std::int64_t>(1 + bytes / maps::bytes_in_a_value);
    for (const Element& child : element.children) weight += weight_of(child);
    return weight;
}

void inherit(Object& object, const std::string& kind, const Node& properties) {
    if (object.kind.empty()) object.kind = kind;
    underlay(object.properties, properties);
}

void inherit_from_tile(const Scope& scope, const Element& element, const Tileset& tileset, std::uint32_t gid,
                       Object& object) {
    if (const auto tile = tileset.tiles.find(tile_of(gid) - tileset.firstgid); tile != tileset.tiles.end()) {
        if (!scope.afford(element.span, maps::Stock::values, maps::weight_of(tile->second.properties))) return;
        inherit(object, tile->second.kind, tile->second.properties);
    }
    if (tileset.missing && object.kind.empty()) {
        scope.warning(element, "its tile may give it a class, but the tileset " + quote(tileset.source) + " is missing",
                      "put the tileset there, or give the object a class of its own");
    }
}

}  // namespace

Object ObjectReader::read(const Scope& layer, const Element& element, Pixels offset) {
    Object object;
    object.id = layer.count(element, "id");
    object.span = element.span;
    const auto scope_as = [&](const std::string& name) {
        return layer.within("object " + std::to_string(object.id) + (name.empty() ? "" : " " + quote(name)));
    };
    const Template& model = template_of(scope_as(element.get("name")), element);
    if (!layer.afford(element.span, maps::Stock::values, model.weight)) return object;
    const Element whole = complete(element, model.object);
    object.name = whole.get("name");
    const Scope scope = scope_as(object.name);
    object.subject = scope.subject();
    if (object.id != 0 && !ids_.insert(object.id).second) {
        scope.warning(element, "another object has the same id", "cut and paste it in Tiled, to give it a new one");
    }
    object.kind = class_of(element);
    object.properties = read_properties(scope, element, *classes_);
    inherit(object, class_of(model.object), model.properties);

    const std::uint32_t gid = scope.count(whole, "gid");
    const Tileset unknown{.tile_width = map_->tile_width, .tile_height = map_->tile_height};
    const Tileset* tileset = find_tileset(element.find("gid") != nullptr ? map_->tilesets : model.tilesets, gid);
    if (tileset != nullptr) inherit_from_tile(scope, element, *tileset, gid, object);
    classes_->complete(scope, object.kind, object.properties);

    place(scope, whole, tile_of(gid) != 0 && tileset == nullptr ? &unknown : tileset,
          {offset.x + scope.real(element, "x"), offset.y + scope.real(element, "y")}, object);
    if (!scope.afford(object)) return {};
    return object;
}

/// An object turns clockwise about its position.
void ObjectReader::place(const Scope& scope, const Element& element, const Tileset* tileset, Pixels position,
                         Object& object) const {
    const double angle = scope.real(element, "rotation") * std::numbers::pi / 180;
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    const auto in_tiles = [&](Pixels point) {
        return Point{(position.x + (point.x * cosine - point.y * sine)) / map_->tile_width,
                     (position.y + (point.x * sine + point.y * cosine)) / map_->tile_height};
    };
    const Element& outline = outline_of(element);
    const std::vector<Pixels> points = outline ? points_of(scope, outline) : std::vector<Pixels>{};
    object.at = in_tiles(to_middle(scope, element, tileset, points));
    object.closed = outline.tag == "polygon";
    std::ranges::transform(points, std::back_inserter(object.line), in_tiles);
}

const ObjectReader::Template& ObjectReader::template_of(const Scope& scope, const Element& element) {
    const std::string file = element.get("template");
    const auto [entry, is_new] = templates_.try_emplace(file);
    if (!is_new || file.empty()) return entry->second;
    if (!scope.has_file(file)) {
        scope.error(element, "its template " + quote(file) + " is missing",
                    "put the file there, or detach the object from it in Tiled");
    } else if (const auto document = scope.read(file, "template")) {
        const Scope inner = scope.on(document->file);
        const Element& object = document->root.child("object");
        if (!object) inner.error(document->root, "this template has no object");
        entry->second = {object, weight_of(object), read_properties(inner, object, *classes_),
                         read_tilesets(inner, document->root, *classes_)};
        entry->second.weight += maps::weight_of(entry->second.properties);
    }
    return entry->second;
}

}  // namespace mobwright::load::tiled
