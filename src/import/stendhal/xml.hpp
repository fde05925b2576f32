// An XML file as a tree that knows its lines, and remembers which of its parts were read.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "load/text.hpp"
#include "mobwright/result.hpp"

namespace mobwright::import::stendhal_data {

/// Where something was written.
struct Origin {
    const load::Text* file = nullptr;  ///< Null for the stand-in of a missing element.
    std::size_t offset = 0;
    std::size_t length = 0;
};

/// Text has no space at its ends, and one between words.
struct Attribute {
    std::string name{};
    std::string value{};
    Origin origin{};
    mutable bool read = false;
};

struct Element {
    std::string name{};  ///< Without a namespace prefix.
    std::string text{};
    Origin origin{};
    std::vector<Attribute> attributes{};
    std::vector<Element> children{};
    mutable bool read = false;

    // These mark what they give as read.
    [[nodiscard]] const Attribute* attribute(std::string_view wanted) const;
    [[nodiscard]] std::vector<const Element*> all(std::string_view wanted) const;

    /// Its text, as if it were an attribute.
    [[nodiscard]] Attribute content() const { return {.name = name, .value = text, .origin = origin}; }
};

struct Document {
    std::unique_ptr<load::Text> text{};
    Element root{};
};

/// Reads UTF-8, or the ISO-8859-1 that Stendhal's files declare.
Result<Document> read_xml(const std::filesystem::path& path);

}  // namespace mobwright::import::stendhal_data
