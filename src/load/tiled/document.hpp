// One of Tiled's files, and the means to take values from its elements.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "load/maps/scope.hpp"
#include "load/tiled/element.hpp"

namespace mobwright::load::tiled {

using maps::quote;

struct Document {
    maps::File file;
    Element root;
};

bool is_json(const Text& text);

/// Reads XML or JSON, whichever the file holds. Its root must be a `tag`: a map, a tileset, a template or a project.
/// These give nothing once the findings say why.
std::optional<Element> read_root(const maps::Scope& file, std::string_view tag);
std::optional<Element> root_of(const maps::Scope& file, const Json& json, std::string_view tag);

/// A scope that knows elements.
class Scope : public maps::Scope {
public:
    Scope(maps::Scope scope) : maps::Scope(std::move(scope)) {}

    void error(const Element& element, const std::string& message, std::string hint = {}) const {
        maps::Scope::error(element.span, message, std::move(hint));
    }

    void warning(const Element& element, const std::string& message, std::string hint) const {
        maps::Scope::warning(element.span, message, std::move(hint));
    }

    [[nodiscard]] std::int64_t whole(const Element& element, std::string_view attribute, std::int64_t least,
                                     std::int64_t most, std::optional<std::int64_t> otherwise = {}) const {
        return maps::Scope::whole(element.span, attribute, element.find(attribute), least, most, otherwise);
    }

    /// A count or an id, which is 0 if it is absent.
    [[nodiscard]] std::uint32_t count(const Element& element, std::string_view attribute) const {
        return static_cast<std::uint32_t>(whole(element, attribute, 0, UINT32_MAX, 0));
    }

    /// A number of pixels or degrees, which is 0 if it is absent.
    [[nodiscard]] double real(const Element& element, std::string_view attribute) const {
        return number(element.span, attribute, element.find(attribute)).to_double();
    }

    /// Reads a file that this one names. If that fails, the findings say why.
    [[nodiscard]] std::optional<Document> read(std::string_view written, std::string_view tag) const;
};

}  // namespace mobwright::load::tiled
