#include "load/ldtk/entities.hpp"

#include <algorithm>
#include <utility>

namespace mobwright::load::ldtk {
namespace {

using content::Digest;
using content::Node;
using content::NodeType;
using maps::quote;
using Type = Json::Type;

/// A reference to nothing, which sets no var.
Node unset() { return {.type = NodeType::object}; }

Node reference(std::uint32_t id) { return {.type = NodeType::object, .number = id}; }

Point middle_of(const Part& entity, const Frame& frame) {
    const auto [x, y] = entity.pair("px");
    const auto [across, down] = entity.has("__pivot") ? entity.pair("__pivot") : std::array{0.0, 0.0};
    const auto width = static_cast<double>(entity.whole("width", 0, maps::furthest, frame.cell));
    const auto height = static_cast<double>(entity.whole("height", 0, maps::furthest, frame.cell));
    return frame.in_tiles(x + (0.5 - across) * width, y + (0.5 - down) * height);
}

/// An entity has no name of its own, so a field gives it one.
std::string name_of(const Json& entity) {
    for (const Json& field : entity["fieldInstances"].children) {
        if (field["__identifier"].text == "name" && field["__value"].type == Type::text) return field["__value"].text;
    }
    return {};
}

}  // namespace

/// Reads the fields of one entity. A point or a path becomes an object, to which the field refers.
class EntityReader::Fields {
public:
    Fields(EntityReader& reader, const Frame& frame, const maps::Object& owner, std::vector<maps::Object>& objects)
        : reader_(reader), frame_(frame), owner_(owner), objects_(objects) {}

    Node read(const Part& entity) {
        Node table{.key_span = entity.span(), .span = entity.span()};
        const std::span<const Json> fields = entity.each("fieldInstances");
        if (!entity.scope().fits_properties(entity.span(), fields.size())) return table;
        for (const Json& json : fields) {
            const std::string& key = entity.at(json).name("__identifier");
            if (key == "name" && !owner_.name.empty()) continue;
            const Part field = entity.at(json).called("field " + quote(key));
            identity_ = Digest().whole(owner_.id).text(key);
            Node& node = table.children.emplace_back(read_field(field));
            node.key = key;
            node.key_span = node.span = field.span();
        }
        std::ranges::stable_sort(table.children, {}, &Node::key);
        const auto twice = std::ranges::adjacent_find(table.children, {}, &Node::key);
        if (twice != table.children.end()) entity.error("it has two fields named " + quote(twice->key), "keep one");
        return table;
    }

private:
    Node read_field(const Part& field) {
        std::string_view type = field.name("__type");
        const Json& value = field.json()["__value"];
        if (value.type == Type::null) return unset();
        if (!type.starts_with("Array<") || !type.ends_with('>')) return read_value(field.at(value), type);
        type = type.substr(type.find('<') + 1);
        type.remove_suffix(1);
        if (value.type != Type::array && value.type != Type::numbers) return wrong(field.at(value), "an array");
        if (type == "Point") return read_path(field, value);

        const auto count = value.children.size() + static_cast<std::size_t>(std::ranges::count(value.text, ','));
        if (!field.scope().fits_properties(field.span(), count + (value.type == Type::numbers ? 1 : 0))) return unset();
        const std::vector<Json> numbers = value.numbers();
        Node list{.type = NodeType::list};
        for (const Json& item : numbers.empty() ? value.children : numbers) {
            Node& node = list.children.emplace_back(read_value(field.at(item), type));
            node.key_span = node.span = field.span();
        }
        return list;
    }

    static Node wrong(const Part& value, const std::string& wanted) {
        value.error("its value must be " + wanted);
        return unset();
    }

    Node read_value(const Part& value, std::string_view type) {
        const Json& json = value.json();
        // A tile is a picture, which is the host's business.
        if (json.type == Type::null || type == "Tile") return unset();
        if (type == "Int" || type == "Float") {
            if (json.type != Type::number) return wrong(value, "a number");
            return {.type = NodeType::number, .number = value.scope().number(value.span(), "__value", &json.text)};
        }
        if (type == "Bool") {
            if (json.type != Type::flag) return wrong(value, "true or false");
            return {.type = NodeType::flag, .flag = json.text == "true"};
        }
        if (type == "EntityRef") return reference(reader_.id_of(value.name("entityIid")));
        if (type == "Point") return add(value, point_of(value), {});
        return read_text(value, type);
    }

    Node read_text(const Part& value, std::string_view type) const {
        const bool is_enum =
            type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.") || type.starts_with("Enum");
        if (!is_enum && type != "String" && type != "Multilines" && type != "Text" && type != "Color" &&
            type != "FilePath") {
            value.scope().warning(value.span(), "the type " + quote(type) + " is unknown, so it is left out",
                                  "choose another");
            return unset();
        }
        if (value.json().type != Type::text) return wrong(value, "text between quotes");
        Node node{.type = NodeType::text, .text = value.json().text};
        if (is_enum) node.text = reader_.spelling_->of(node.text);
        unify_line_breaks(node.text);
        return node;
    }

    [[nodiscard]] Point point_of(const Part& point) const {
        const auto middle = [&](const char* key) {
            const auto cell = static_cast<double>(point.whole(key, -maps::furthest, maps::furthest));
            return (cell + 0.5) * static_cast<double>(frame_.cell);
        };
        const double across = middle("cx");
        return frame_.in_tiles(across, middle("cy"));
    }

    /// The editor draws a path from the entity itself, so the route begins there.
    Node read_path(const Part& field, const Json& points) {
        if (points.type == Type::numbers) return wrong(field.at(points), "an array of points");
        std::vector<Point> line{owner_.at};
        for (const Json& point : points.children) {
            if (point.type != Type::null) line.push_back(point_of(field.at(point)));
        }
        if (line.size() == 1) return unset();
        return add(field, owner_.at, std::move(line));
    }

    Node add(const Part& source, Point at, std::vector<Point> line) {
        maps::Object object;
        object.id = reader_.derived_.derive(identity_);
        object.at = at;
        object.span = source.span();
        object.is_value = true;
        object.kind = line.empty() ? "" : maps::waypoint;
        object.closed = reader_.loops_.contains(source.json()["defUid"].text);
        object.line = std::move(line);
        if (!source.scope().afford(object)) return unset();
        objects_.push_back(std::move(object));
        return reference(objects_.back().id);
    }

    EntityReader& reader_;
    const Frame& frame_;
    const maps::Object& owner_;
    std::vector<maps::Object>& objects_;
    Digest identity_;  ///< Of the field that is being read.
};

EntityReader::EntityReader(const Part& definitions, const maps::Spelling& spelling) : spelling_(&spelling) {
    for (const Json& entity : definitions.each("entities")) {
        for (const Json& field : definitions.at(entity).each("fieldDefs")) {
            if (field["editorDisplayMode"].text == "PointPathLoop") loops_.insert(field["uid"].text);
        }
    }
}

std::uint32_t EntityReader::id_of(const std::string& iid) {
    const auto [entry, is_new] = ids_.try_emplace(iid);
    if (is_new) entry->second = derived_.derive(Digest().text(iid));
    return entry->second;
}

maps::Layer EntityReader::read(const Part& layer, const Frame& frame) {
    const std::span<const Json> entities = layer.each("entityInstances");
    maps::Layer made{.name = layer.text("__identifier"), .has_objects = true, .count = entities.size()};
    for (const Json& entity : entities) {
        if (!layer.scope().stopped()) read_entity(layer.at(entity), frame, made.objects);
    }
    return made;
}

void EntityReader::read_entity(const Part& unnamed, const Frame& frame, std::vector<maps::Object>& objects) {
    maps::Object object;
    object.name = name_of(unnamed.json());
    const std::string& identifier = unnamed.name("__identifier");
    // The editor shows the cell under the pointer, so that is the way to find an entity.
    const std::string& cell = unnamed.json()["__grid"].text;
    const Part entity =
        unnamed.called("entity " + quote(identifier) + (object.name.empty() ? "" : " " + quote(object.name)) +
                       (cell.empty() ? "" : " at " + quote(cell)));
    // An old project has no iids, so an entity is the next of its sort in its layer.
    const std::string& iid = entity.text("iid");
    object.id = iid.empty() ? derived_.derive(Digest().text(unnamed.scope().subject()).text(identifier)) : id_of(iid);
    if (!read_.insert(object.id).second) {
        entity.scope().warning(entity.span(), "another entity has the same iid", "delete it, and place it again");
        object.id = derived_.derive(Digest().text(iid));
    }
    object.kind = spelling_->of(identifier);
    object.at = middle_of(entity, frame);
    object.span = entity.span();
    object.subject = entity.scope().subject();
    object.properties = Fields(*this, frame, object, objects).read(entity);
    if (entity.scope().afford(object)) objects.push_back(std::move(object));
}

}  // namespace mobwright::load::ldtk
