// One of Tiled's files, and the means to take values from it and to say what is wrong with them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "load/text.hpp"
#include "load/tiled/element.hpp"

namespace mobwright::load::tiled {

struct Document {
    std::filesystem::path path;
    Text text;
    Element root;
};

/// Reads XML or JSON, whichever the file holds. Its root must be a `tag`: a map, a tileset or a template.
Result<Document> read_document(const std::filesystem::path& path, std::string name, std::string_view tag);

/// The part of a document that is being read. A bad value becomes a finding, and reading goes on with its default.
class Scope {
public:
    Scope(const Document& document, std::vector<Finding>& findings) : document_(&document), findings_(&findings) {}

    /// A scope whose findings also name `part`, such as "layer 'walls'".
    [[nodiscard]] Scope within(const std::string& part) const;

    /// A scope on another document, with the same findings.
    [[nodiscard]] Scope on(const Document& document) const { return {document, *findings_}; }

    void error(const Element& element, const std::string& message, std::string hint = {}) const;
    void warning(const Element& element, const std::string& message, std::string hint) const;

    [[nodiscard]] std::int64_t whole(const Element& element, std::string_view attribute, std::int64_t least,
                                     std::int64_t most, std::optional<std::int64_t> otherwise = {}) const;

    /// A count or an id, which is 0 if it is absent.
    [[nodiscard]] std::uint32_t count(const Element& element, std::string_view attribute) const;

    /// A number of pixels or degrees, which is 0 if it is absent.
    [[nodiscard]] double real(const Element& element, std::string_view attribute) const;

    /// Whether a file that the document names, from its own folder, is there.
    [[nodiscard]] bool has_file(std::string_view written) const;

    /// Reads a file that the document names. If that fails, the findings say why.
    [[nodiscard]] std::optional<Document> read(std::string_view written, std::string_view tag) const;

private:
    const Document* document_;
    std::vector<Finding>* findings_;
    std::string subject_;
};

/// Text from a file between quotes, cut short if it is long.
std::string quote(std::string_view text);

}  // namespace mobwright::load::tiled
