// Tiled's XML files into elements.
#include <algorithm>
#include <iterator>
#include <optional>
#include <pugixml.hpp>

#include "load/tiled/element.hpp"

namespace mobwright::load::tiled {
namespace {

bool refuse(const maps::Scope& file, content::Span span, std::string code, std::string message) {
    file.reading().report(file.file().text.error(span, std::move(code), std::move(message),
                                                 "restore the file, or save it again from Tiled"));
    return false;
}

/// A character reference can stand for what a file could not hold directly.
bool is_text(const std::string& value) { return find_invalid_utf8(value) == std::string::npos; }

bool copy(const maps::Scope& file, pugi::xml_node node, Element& element, std::size_t depth) {
    element.tag = node.name();
    element.span = file.file().text.span(static_cast<std::size_t>(node.offset_debug()), element.tag.size());
    if (depth > maps::deepest_nesting) {
        return refuse(file, element.span, "too_deep", "this passes the limit of 48 levels of nesting");
    }
    const auto attributes = std::distance(node.attributes_begin(), node.attributes_end());
    if (!fits_attributes(file, element, static_cast<std::size_t>(attributes)) ||
        !file.afford(element.span, maps::Stock::values, attributes)) {
        return false;
    }
    const auto is_element = [](pugi::xml_node child) { return child.type() == pugi::node_element; };
    element.children.reserve(static_cast<std::size_t>(std::count_if(node.begin(), node.end(), is_element)));
    for (const pugi::xml_attribute attribute : node.attributes()) {
        element.attributes.emplace_back(attribute.name(), attribute.value());
    }
    for (const pugi::xml_node child : node.children()) {
        if (!is_element(child)) {
            element.text += child.value();
        } else if (!copy(file, child, element.children.emplace_back(), depth + 1)) {
            return false;
        }
    }
    const auto value = [](const auto& attribute) -> auto& { return attribute.second; };
    return (is_text(element.text) && std::ranges::all_of(element.attributes, is_text, value)) ||
           refuse(file, element.span, "encoding", "a character reference here names no character");
}

}  // namespace

std::optional<Element> parse_xml(const maps::Scope& file) {
    const Text& text = file.file().text;
    // The parser has no limit of its own, so its tags are counted first.
    if (!file.afford({}, maps::Stock::values, std::ranges::count(text.view(), '<'))) return std::nullopt;
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.view().data(), text.view().size(), pugi::parse_default, pugi::encoding_utf8);
    Element root;
    const bool whole = parsed ? copy(file, document.document_element(), root, 0)
                              : refuse(file, text.span(static_cast<std::size_t>(parsed.offset)), "syntax",
                                       std::string{"this is not well-formed XML: "} + parsed.description());
    return whole ? std::optional{std::move(root)} : std::nullopt;
}

}  // namespace mobwright::load::tiled
