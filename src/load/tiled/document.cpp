#include "load/tiled/document.hpp"

namespace mobwright::load::tiled {
namespace {

std::size_t start_of(const Text& text) { return text.view().find_first_not_of(" \t\n"); }

std::nullopt_t refuse(const maps::Scope& file, content::Span span, std::string_view tag, const std::string& because) {
    const std::string wanted{tag};
    const bool may_be_ldtk = tag == "map" && !because.starts_with(" but");
    file.error(span, "this is not a Tiled " + wanted + (may_be_ldtk ? " or an LDtk project" : "") + because,
               tag == "map" ? "name a map that Tiled saved as XML or JSON, or an LDtk project"
                            : "name a " + wanted + " that Tiled saved");
    return std::nullopt;
}

std::optional<Element> expect(const maps::Scope& file, std::optional<Element> root, std::string_view tag) {
    if (!root || root->tag == tag) return root;
    if (root->tag != "unknown") return refuse(file, root->span, tag, " but a " + quote(root->tag));
    // An old tileset and a project with no classes do not say what they are.
    return tag == "tileset" || tag == "project" ? std::move(root) : refuse(file, root->span, tag, "");
}

}  // namespace

bool is_json(const Text& text) {
    return start_of(text) != std::string_view::npos && text.view()[start_of(text)] == '{';
}

std::optional<Element> read_root(const maps::Scope& file, std::string_view tag) {
    const Text& text = file.file().text;
    if (is_json(text)) {
        const auto json = file.json();
        return json ? root_of(file, *json, tag) : std::nullopt;
    }
    const std::size_t start = start_of(text);
    if (start == std::string_view::npos) return refuse(file, text.span(0), tag, ": the file is empty");
    if (text.view()[start] != '<') return refuse(file, text.span(start), tag, ": it is neither XML nor JSON");
    return expect(file, parse_xml(file), tag);
}

std::optional<Element> root_of(const maps::Scope& file, const Json& json, std::string_view tag) {
    return expect(file, rewrite_json(file, json), tag);
}

bool fits_attributes(const maps::Scope& file, const Element& element, std::size_t count) {
    if (count <= most_attributes) return true;
    file.reading().report(file.file().text.error(element.span, "limit", "this passes the limit of 200 attributes",
                                                 "restore the file, or save it again from Tiled"));
    return false;
}

std::optional<Document> Scope::read(std::string_view written, std::string_view tag) const {
    auto other = open(written);
    auto root = other ? read_root(on(*other), tag) : std::nullopt;
    if (!root) return std::nullopt;
    return Document{std::move(*other), std::move(*root)};
}

}  // namespace mobwright::load::tiled
