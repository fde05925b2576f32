// Tiled's custom properties and classes.
#pragma once

#include <string>

#include "content/source.hpp"
#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {

/// An element's properties, as a table. A reference to no object has the number 0.
content::Node read_properties(const Scope& scope, const Element& owner);

/// Tiled 1.9 alone wrote an object's or a tile's class as `class`; before and since, it is `type`.
inline std::string class_of(const Element& element) {
    const std::string type = element.get("type");
    return type.empty() ? element.get("class") : type;
}

}  // namespace mobwright::load::tiled
