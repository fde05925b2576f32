// One shape for both of Tiled's formats: that of its XML. A JSON file is rewritten into it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "content/source.hpp"
#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load::tiled {

/// Deeper files are refused, so that whatever walks the elements may recurse.
constexpr std::size_t deepest_nesting = 48;

struct Element {
    std::string tag{};
    std::vector<std::pair<std::string, std::string>> attributes{};
    std::string text{};
    std::vector<Element> children{};
    content::Span span{};

    [[nodiscard]] const std::string* find(std::string_view attribute) const {
        for (const auto& [name, value] : attributes) {
            if (name == attribute) return &value;
        }
        return nullptr;
    }

    [[nodiscard]] std::string get(std::string_view attribute, std::string_view otherwise = {}) const {
        const std::string* value = find(attribute);
        return value != nullptr ? *value : std::string{otherwise};
    }

    /// The first child with this tag, or an empty element.
    [[nodiscard]] const Element& child(std::string_view wanted) const {
        static const Element none;
        for (const Element& element : children) {
            if (element.tag == wanted) return element;
        }
        return none;
    }

    explicit operator bool() const { return !tag.empty(); }
};

Result<Element> parse_xml(const Text& text);
Result<Element> parse_json(const Text& text);

}  // namespace mobwright::load::tiled
