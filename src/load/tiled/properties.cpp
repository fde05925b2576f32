#include "load/tiled/properties.hpp"

#include <algorithm>
#include <utility>

#include "load/decimal.hpp"

namespace mobwright::load::tiled {
namespace {

using content::Node;
using content::NodeType;

Node read_number(const Scope& scope, const Element& property, const std::string& written) {
    const auto number = parse_decimal(written.empty() ? "0" : written);
    if (!number) scope.error(property, quote(written) + " is not a number, or is too large", "write one such as 12.5");
    return {.type = NodeType::number, .number = number.value_or(Number{})};
}

Node read_flag(const Scope& scope, const Element& property, const std::string& written) {
    if (!written.empty() && written != "true" && written != "false") {
        scope.error(property, quote(written) + " is neither true nor false");
    }
    return {.type = NodeType::flag, .flag = written == "true"};
}

Node read_value(const Scope& scope, const Element& property) {
    const std::string type = property.get("type", "string");
    std::string written = property.get("value", property.text);
    Node node;
    if (type == "string" || type == "file" || type == "color") {
        unify_line_breaks(written);
        node = {.type = NodeType::text, .text = std::move(written)};
    } else if (type == "int" || type == "float") {
        node = read_number(scope, property, written);
    } else if (type == "bool") {
        node = read_flag(scope, property, written);
    } else if (type == "object") {
        node = {.type = NodeType::object, .number = scope.count(property, "value")};
    } else if (type == "class") {
        node = read_properties(scope, property);
    } else if (type == "list") {
        node.type = NodeType::list;
        for (const Element& item : property.children) node.children.push_back(read_value(scope, item));
    } else {
        scope.error(property, "the type " + quote(type) + " is unknown");
    }
    node.span = node.key_span = property.span;
    return node;
}

}  // namespace

Node read_properties(const Scope& scope, const Element& owner) {
    Node table{.key_span = owner.span, .span = owner.span};
    for (const Element& property : owner.child("properties").children) {
        std::string name = property.get("name");
        table.children.push_back(read_value(scope.within("property " + quote(name)), property));
        table.children.back().key = std::move(name);
    }
    std::ranges::stable_sort(table.children, {}, &Node::key);
    const auto twice = std::ranges::adjacent_find(table.children, {}, &Node::key);
    if (twice != table.children.end())
        scope.error(owner, "it has two properties named " + quote(twice->key), "keep one");
    return table;
}

}  // namespace mobwright::load::tiled
