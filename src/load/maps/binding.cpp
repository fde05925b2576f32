#include "load/maps/binding.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "load/maps/ids.hpp"
#include "load/maps/scope.hpp"

namespace mobwright::load::maps {
namespace {

using content::MapObject;
using content::Node;
using content::NodeType;

Finding finding_in(const Level& level, content::Span span, std::string code, std::string message, std::string hint) {
    return {.code = std::move(code),
            .message = std::move(message),
            .hint = std::move(hint),
            .file = level.file,
            .line = span.line,
            .column = span.column,
            .width = span.width};
}

bool is_unset(const Node& node) { return node.type == NodeType::object && node.number == 0; }

/// A name as a script would write it.
std::string literal(const std::string& name) {
    std::string text = "'";
    for (const char letter : name) text.append(letter == '\'' ? 2 : 1, letter);
    return text + "'";
}

Node joined(const Node& list) {
    Node tags{.type = NodeType::text, .key_span = list.key_span, .span = list.span};
    for (const Node& tag : list.children) tags.text += tag.text + ",";
    return tags;
}

/// The stops of a route in order. One that neither closes nor leads on returns the way that it came.
std::vector<Point> stops_of(const Object& route, bool leads_on) {
    std::vector<Point> stops = route.line;
    if (route.closed || leads_on || stops.size() < 3) return stops;
    stops.insert(stops.end(), route.line.rbegin() + 1, route.line.rend() - 1);
    return stops;
}

}  // namespace

class Binding::Maker {
public:
    Maker(const Binding& binding, std::size_t level, std::uint32_t file, std::vector<Finding>& findings)
        : binding_(binding), index_(level), level_(binding.atlas_->levels[level]), file_(file), findings_(findings) {}

    content::Map make() && {
        map_.width = level_.width;
        map_.height = level_.height;
        for (const Layer& layer : level_.layers) {
            if (!layer.has_objects) map_.layers.push_back({layer.name, layer.filled});
            map_.layers.insert(map_.layers.end(), layer.parts.begin(), layer.parts.end());
            for (const Object& object : layer.objects) {
                if (!object.is_value) add(object, ignores(layer.name) || ignores(object.kind));
            }
        }
        for (const Object* value : std::exchange(values_, {})) add(*value, false);
        return std::move(map_);
    }

private:
    [[nodiscard]] bool ignores(const std::string& name) const { return binding_.ignored_.contains(name); }

    [[nodiscard]] content::Span here(content::Span span) const {
        span.file = file_;
        return span;
    }

    /// An object that is ignored still marks a place.
    void add(const Object& object, bool ignored) {
        MapObject made{.id = object.id, .name = object.name, .at = object.at, .span = here(object.span)};
        if (!ignored && !object.kind.empty()) {
            made.kind = object.kind;
            made.properties = vars_of(object);
        }
        if (!ignored && object.is_route()) return add_route(object, made);
        map_.objects.push_back(std::move(made));
    }

    /// The first waypoint has the line's id and name, so whatever refers to the line refers to it.
    void add_route(const Object& route, const MapObject& model) {
        const bool leads_on = model.properties.find("next") != nullptr;
        const std::vector<Point> stops = stops_of(route, leads_on);
        const std::uint32_t first = model.id != 0 ? model.id : id_of(route, 0);
        std::uint32_t id = first;
        for (std::size_t stop = 0; stop < stops.size(); ++stop) {
            MapObject made = model;
            made.id = id;
            made.at = stops[stop];
            if (stop > 0) made.name.clear();
            const bool last = stop + 1 == stops.size();
            id = last ? first : id_of(route, stop + 1);
            const Node next{
                .type = NodeType::object, .key = "next", .key_span = model.span, .span = model.span, .number = id};
            if (!last || !leads_on) content::overlay(made.properties, {.children = {next}});
            map_.objects.push_back(std::move(made));
        }
    }

    /// The stops of the way back follow those of the way there. Each keeps its id if the line is made longer.
    std::uint32_t id_of(const Object& route, std::size_t stop) {
        const bool returning = stop >= route.line.size();
        const std::size_t vertex = returning ? 2 * (route.line.size() - 1) - stop : stop;
        content::Digest identity;
        route.id != 0 ? identity.whole(route.id) : identity.text(route.name);
        identity.whole(vertex).whole(returning ? 1 : 0);
        std::uint32_t id = ids_.derive(identity);
        while (binding_.find(id) != nullptr) id = ids_.derive(identity);
        return id;
    }

    Node vars_of(const Object& object) {
        Node vars{.key_span = here(object.span), .span = here(object.span)};
        for (const Node& property : object.properties.children) {
            const bool lists_tags = property.key == "tags" && property.type == NodeType::list;
            spread(lists_tags ? joined(property) : property, property.key, vars.children);
        }
        std::ranges::stable_sort(vars.children, {}, &Node::key);
        const auto twice = std::ranges::adjacent_find(vars.children, {}, &Node::key);
        if (twice != vars.children.end()) {
            findings_.push_back(finding_in(level_, object.span, "duplicate",
                                           "two of its properties set the var " + quote(twice->key), "rename one"));
        }
        return vars;
    }

    /// A var holds one value, so each member of a class and each item of a list goes to a var of its own.
    void spread(const Node& property, const std::string& name, std::vector<Node>& vars) {
        if (ignores(name) || is_unset(property)) return;
        if (property.type == NodeType::table) {
            for (const Node& member : property.children) spread(member, name + "_" + member.key, vars);
        } else if (property.type == NodeType::list) {
            for (std::size_t at = 0; at < property.children.size(); ++at) {
                spread(property.children[at], at == 0 ? name : name + "_" + std::to_string(at + 1), vars);
            }
        } else {
            Node var = property;
            var.key = name;
            var.key_span = var.span = here(property.span);
            if (var.type != NodeType::object || follow(var)) vars.push_back(std::move(var));
        }
    }

    /// A reference into another level becomes a place. False if it cannot.
    bool follow(Node& reference) {
        const Whereabouts* found = binding_.find(reference.number);
        if (found == nullptr) return true;
        if (found->level == index_) {
            if (found->object->is_value) values_.push_back(found->object);
            return true;
        }
        const std::vector<std::string>& names = binding_.played_as_[found->level];
        if (names.size() != 1) {
            const std::string& other = binding_.atlas_->levels[found->level].name;
            findings_.push_back(finding_in(
                level_, reference.span, names.empty() ? "unknown_name" : "duplicate",
                base::join({quote(reference.key), " refers to an entity in ", quote(other), ", which ",
                            names.empty() ? "no level of the game uses" : "several levels of the game use"}),
                names.empty() ? "add a level whose map ends in " + quote("#" + other)
                              : "make the field a string, such as spot(" + literal(names[0]) + ", 4.5, 2.5)"));
            return false;
        }
        const Point& at = found->object->at;
        reference.type = NodeType::text;
        reference.number = {};
        reference.text = base::join({"spot(", literal(names[0]), ", ", to_string(at.x), ", ", to_string(at.y), ")"});
        return true;
    }

    const Binding& binding_;
    std::size_t index_;
    const Level& level_;
    std::uint32_t file_;
    std::vector<Finding>& findings_;
    content::Map map_;
    std::vector<const Object*> values_;  ///< The points and routes that the vars so far refer to.
    Ids ids_;
};

Binding::Binding(const Atlas& atlas, std::set<std::string> ignored, std::vector<std::vector<std::string>> played_as)
    : atlas_(&atlas), ignored_(std::move(ignored)), played_as_(std::move(played_as)) {
    played_as_.resize(atlas.levels.size());
    for (std::size_t level = 0; level < atlas.levels.size(); ++level) {
        for (const Layer& layer : atlas.levels[level].layers) {
            for (const Object& object : layer.objects) objects_.emplace(object.id, Whereabouts{level, &object});
        }
    }
}

const Binding::Whereabouts* Binding::find(Number id) const {
    const auto found = objects_.find(id);
    return found != objects_.end() ? &found->second : nullptr;
}

content::Map Binding::map_of(std::size_t level, std::uint32_t file, std::vector<Finding>& findings) const {
    return Maker(*this, level, file, findings).make();
}

std::vector<Finding> Binding::loose_references() const {
    constexpr std::size_t most = 100;
    std::vector<Finding> warnings;
    for (const auto& entry : objects_) {
        const Whereabouts& owner = entry.second;
        for (const Node& property : owner.object->properties.children) {
            each_node(property, [&](const Node& node) {
                if (node.type != NodeType::object || is_unset(node) || find(node.number) != nullptr) return;
                if (warnings.size() == most) return;
                warnings.push_back(finding_in(
                    atlas_->levels[owner.level], node.span, "unknown_name",
                    owner.object->subject + ": " + quote(property.key) + " refers to an object that is not on the map",
                    "choose another"));
                warnings.back().severity = Severity::warning;
            });
        }
    }
    return warnings;
}

void each_node(const Node& node, const std::function<void(const Node&)>& visit) {
    visit(node);
    for (const Node& child : node.children) each_node(child, visit);
}

}  // namespace mobwright::load::maps
