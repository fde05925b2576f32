#include "load/tiled/properties.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "load/decimal.hpp"

namespace mobwright::load::tiled {
namespace {

using content::Node;
using content::NodeType;

Node read_number(const Scope& scope, const Element& property, const std::string& written) {
    const auto number = parse_decimal(written.empty() ? "0" : base::trimmed(written));
    if (!number) scope.error(property, quote(written) + " is not a number, or is too large", "write one such as 12.5");
    return {.type = NodeType::number, .number = number.value_or(Number{})};
}

Node read_flag(const Scope& scope, const Element& property, const std::string& written) {
    if (!written.empty() && written != "true" && written != "false") {
        scope.error(property, quote(written) + " is neither true nor false");
    }
    return {.type = NodeType::flag, .flag = written == "true"};
}

Node read_value(const Scope& scope, const Element& property, Classes& classes) {
    const std::string type = property.get("type", "string");
    std::string written = property.get("value", property.text);
    Node node;
    if (type == "int" || type == "float") {
        node = read_number(scope, property, written);
    } else if (type == "bool") {
        node = read_flag(scope, property, written);
    } else if (type == "object") {
        node = {.type = NodeType::object, .number = scope.count(property, "value")};
    } else if (type == "class") {
        node = read_properties(scope, property, classes);
        classes.complete(scope, property.get("propertytype"), node);
    } else if (type == "list") {
        node.type = NodeType::list;
        if (!scope.fits_properties(property.span, property.children.size())) return node;
        for (const Element& item : property.children) {
            if (item.tag == "item") node.children.push_back(read_value(scope, item, classes));
        }
    } else {
        if (type != "string" && type != "file" && type != "color") {
            scope.warning(property, "the type " + quote(type) + " is unknown, so it is read as text", "choose another");
        }
        unify_line_breaks(written);
        node = {.type = NodeType::text, .text = std::move(written)};
    }
    node.span = node.key_span = property.span;
    return node;
}

Node borrowed(Node node, content::Span span) {
    node.span = node.key_span = span;
    for (Node& child : node.children) child = borrowed(std::move(child), span);
    return node;
}

}  // namespace

void underlay(Node& table, const Node& defaults) {
    if (defaults.children.empty()) return;
    Node combined = borrowed(defaults, table.span);
    content::overlay(combined, std::move(table));
    table = std::move(combined);
}

Node read_properties(const Scope& scope, const Element& owner, Classes& classes) {
    Node table{.key_span = owner.span, .span = owner.span};
    const std::vector<Element>& properties = owner.child("properties").children;
    if (!scope.fits_properties(owner.span, properties.size())) return table;
    for (const Element& property : properties) {
        if (property.tag != "property") continue;
        std::string name = property.get("name");
        table.children.push_back(read_value(scope.within("property " + quote(name)), property, classes));
        table.children.back().key = std::move(name);
    }
    std::ranges::stable_sort(table.children, {}, &Node::key);
    const auto twice = std::ranges::adjacent_find(table.children, {}, &Node::key);
    if (twice != table.children.end())
        scope.error(owner, "it has two properties named " + quote(twice->key), "keep one");
    return table;
}

}  // namespace mobwright::load::tiled
