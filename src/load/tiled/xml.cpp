// Tiled's XML files into elements.
#include <algorithm>
#include <optional>
#include <pugixml.hpp>

#include "load/tiled/element.hpp"

namespace mobwright::load::tiled {
namespace {

constexpr const char* remedy = "restore the file, or save it again from Tiled";

/// A character reference can stand for what a file could not hold directly.
bool is_text(const std::string& value) { return find_invalid_utf8(value) == std::string::npos; }

std::optional<Finding> copy(const Text& text, pugi::xml_node node, Element& element, std::size_t depth) {
    element.tag = node.name();
    element.span = text.span(static_cast<std::size_t>(node.offset_debug()), element.tag.size());
    if (depth > deepest_nesting) return text.error(element.span, "too_deep", "this is nested too deeply", remedy);

    for (const pugi::xml_attribute attribute : node.attributes()) {
        element.attributes.emplace_back(attribute.name(), attribute.value());
    }
    for (const pugi::xml_node child : node.children()) {
        if (child.type() != pugi::node_element) {
            element.text += child.value();
        } else if (auto mistake = copy(text, child, element.children.emplace_back(), depth + 1)) {
            return mistake;
        }
    }
    if (is_text(element.text) && std::ranges::all_of(element.attributes, is_text,
                                                     [](const auto& attribute) -> auto& { return attribute.second; })) {
        return std::nullopt;
    }
    return text.error(element.span, "encoding", "a character reference here names no character", remedy);
}

}  // namespace

Result<Element> parse_xml(const Text& text) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.view().data(), text.view().size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        return Error{{text.error(text.span(static_cast<std::size_t>(parsed.offset)), "syntax",
                                 std::string{"this is not well-formed XML: "} + parsed.description(), remedy)}};
    }
    Element root;
    if (auto mistake = copy(text, document.document_element(), root, 0)) return Error{{std::move(*mistake)}};
    return root;
}

}  // namespace mobwright::load::tiled
