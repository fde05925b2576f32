#include "import/stendhal/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "load/files.hpp"
#include "mobwright/load.hpp"

namespace mobwright::import::stendhal_data {
namespace {

constexpr int deepest = 32;

bool declares_latin1(std::string_view bytes) {
    if (!bytes.starts_with("<?xml")) return false;
    const std::string declaration = base::ascii_lower_case(bytes.substr(0, bytes.find("?>")));
    const auto names = [&](std::string_view name) { return declaration.find(name) != std::string::npos; };
    return names("iso-8859-1") || names("latin1") || names("windows-1252");
}

/// Editors that claim ISO-8859-1 write Windows-1252, which puts punctuation where the other has only controls.
std::string from_latin1(std::string_view bytes) {
    constexpr std::u16string_view windows =
        u"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD\u017D\uFFFD"
        u"\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\uFFFD\u017E\u0178";
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        base::append_character(text, code >= 0x80 && code < 0xA0 ? char32_t{windows[code - 0x80]} : code);
    }
    return text;
}

/// A file that is well-formed UTF-8 was saved as that, whatever it still declares.
Result<load::Text> decode(const std::filesystem::path& path) {
    auto text = load::read_text(path, load::to_text(path));
    if (text || text.error().code() != "encoding") return text;
    const auto bytes = read_file(path);
    if (!bytes) return bytes.error();
    const std::string_view raw{reinterpret_cast<const char*>(bytes->data()), bytes->size()};
    return declares_latin1(raw) ? load::Text::decode(from_latin1(raw), load::to_text(path)) : std::move(text);
}

std::string tidied(std::string_view text) {
    std::string tidy;
    bool gap = false;
    for (const char byte : text) {
        const bool space = static_cast<unsigned char>(byte) <= ' ';
        if (!space && gap && !tidy.empty()) tidy += ' ';
        if (!space) tidy += byte;
        gap = space;
    }
    return tidy;
}

/// Parses a copy of the text in place, so that every name and value points to where it was written.
class Parser {
public:
    explicit Parser(const load::Text& text) : text_(&text), buffer_(text.view()) {}

    Result<Element> parse() {
        pugi::xml_document document;
        const auto parsed =
            document.load_buffer_inplace(buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!parsed) {
            fail({text_, static_cast<std::size_t>(parsed.offset), 1},
                 fmt::format("this is not well-formed XML ({})", parsed.description()),
                 "mend the tag here; if the file was cut short, restore it");
            return error_;
        }
        const pugi::xml_node root = document.document_element();
        for (pugi::xml_node extra = root.next_sibling(); !extra.empty(); extra = extra.next_sibling()) {
            fail(origin_of(extra.name()), "this stands after the end of the document", "move it into the first tag");
        }
        Element element = convert(root, 0);
        if (!error_.findings.empty()) return error_;
        return element;
    }

private:
    void fail(Origin origin, std::string message, std::string hint) {
        error_.findings.push_back(
            text_->error(text_->span(origin.offset, origin.length), "syntax", std::move(message), std::move(hint)));
    }

    [[nodiscard]] Origin origin_of(std::string_view part) const {
        const char* first = buffer_.data();
        const bool inside = !std::less{}(part.data(), first) && std::less{}(part.data(), first + buffer_.size());
        return {text_, inside ? static_cast<std::size_t>(part.data() - first) : 0, part.size()};
    }

    std::string checked(std::string_view value, Origin origin) {
        if (load::find_invalid_utf8(value) == std::string_view::npos) return tidied(value);
        fail(origin, "a character reference here stands for no character", "correct its number");
        return {};
    }

    Element convert(pugi::xml_node node, int depth) {
        const std::string_view name = node.name();
        Element element{.name = std::string{name.substr(name.find(':') + 1)}, .origin = origin_of(name)};
        if (depth > deepest) {
            fail(element.origin, "tags are nested too deeply here", "close the tags that were left open above");
            return element;
        }
        for (const pugi::xml_attribute attribute : node.attributes()) add(element, attribute);
        std::string text;
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) {
                element.children.push_back(convert(child, depth + 1));
            } else {
                text += child.value();
            }
        }
        element.text = checked(text, element.origin);
        return element;
    }

    void add(Element& element, pugi::xml_attribute attribute) {
        const std::string name = attribute.name();
        if (name.starts_with("xmlns") || name.starts_with("xsi:")) return;
        const Origin origin = origin_of(attribute.value());
        if (std::ranges::find(element.attributes, name, &Attribute::name) != element.attributes.end()) {
            fail(origin_of(attribute.name()), fmt::format("'{}' is given twice", name), "remove one of them");
        }
        std::string value = checked(attribute.value(), origin);
        // Stendhal tells its chess piece "madaram queen " from the real one by a space.
        if (element.name == "creature" && name == "name" && !value.empty()) value = attribute.value();
        element.attributes.push_back({.name = name, .value = std::move(value), .origin = origin});
    }

    const load::Text* text_;
    std::string buffer_;
    Error error_;
};

}  // namespace

const Attribute* Element::attribute(std::string_view wanted) const {
    const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
    if (found == attributes.end()) return nullptr;
    found->read = true;
    return &*found;
}

std::vector<const Element*> Element::all(std::string_view wanted) const {
    std::vector<const Element*> found;
    for (const Element& child : children) {
        if (child.name != wanted) continue;
        child.read = true;
        found.push_back(&child);
    }
    return found;
}

Result<Document> read_xml(const std::filesystem::path& path) {
    auto decoded = decode(path);
    if (!decoded) return decoded.error();
    auto text = std::make_unique<load::Text>(std::move(*decoded));
    auto root = Parser(*text).parse();
    if (!root) return root.error();
    return Document{.text = std::move(text), .root = std::move(*root)};
}

}  // namespace mobwright::import::stendhal_data
