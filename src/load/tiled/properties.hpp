// Tiled's custom properties and classes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "content/source.hpp"
#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {

/// The classes of the Tiled project that a map belongs to. A map holds only the members that differ from theirs.
class Classes {
public:
    /// The project is the nearest from the map's folder up to `top`. It is sought when a class is first needed.
    Classes(Scope map, std::filesystem::path top) : map_(std::move(map)), top_(std::move(top)) {}

    /// Gives a table the members of the class that it lacks.
    void complete(const Scope& scope, const std::string& name, content::Node& table);

private:
    struct Class {
        const Element* unread = nullptr;
        content::Node members{};
    };

    void find_project();

    Scope map_;
    std::filesystem::path top_;
    bool sought_ = false;
    std::optional<Document> project_;
    std::map<std::string, Class> classes_;
    std::size_t depth_ = 0;  ///< How many classes are being read, each for a member of the one before.
};

/// An element's properties, as a table. A reference to no object has the number 0.
content::Node read_properties(const Scope& scope, const Element& owner, Classes& classes);

/// Gives a table what it lacks of `defaults`. Those may be written in another file, so they take the table's span.
void underlay(content::Node& table, const content::Node& defaults);

/// Tiled 1.9 alone wrote an object's or a tile's class as `class`; before and since, it is `type`.
inline std::string class_of(const Element& element) {
    const std::string type = element.get("type");
    return type.empty() ? element.get("class") : type;
}

}  // namespace mobwright::load::tiled
