// One shape for both of Tiled's formats: that of its XML. A JSON file is rewritten into it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "content/source.hpp"
#include "load/maps/scope.hpp"

namespace mobwright::load::tiled {

/// An element's attributes are searched one by one, so their number is bounded.
constexpr std::size_t most_attributes = 200;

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

/// These give nothing once the findings say why.
std::optional<Element> parse_xml(const maps::Scope& file);
std::optional<Element> rewrite_json(const maps::Scope& file, const Json& json);

/// False, once it has said so, if there are too many.
bool fits_attributes(const maps::Scope& file, const Element& element, std::size_t count);

}  // namespace mobwright::load::tiled
