#include "import/stendhal/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "import/folder.hpp"
#include "load/decimal.hpp"
#include "load/files.hpp"

namespace mobwright::import::stendhal_data {
namespace {

Finding finding_at(Origin origin, std::string code, std::string message, std::string hint) {
    return origin.file->error(origin.file->span(origin.offset, origin.length), std::move(code), std::move(message),
                              std::move(hint));
}

}  // namespace

std::string_view text_of(const Element& element, std::string_view attribute) {
    const Attribute* found = element.attribute(attribute);
    return found != nullptr ? found->value : std::string_view{};
}

Attribute part_of(const Attribute& whole, std::string_view part) {
    return {.name = whole.name, .value = std::string{base::trimmed(part)}, .origin = whole.origin};
}

std::string_view java_class(const Element& implementation) {
    const std::string_view name = text_of(implementation, "class-name");
    return name.substr(name.rfind('.') + 1);
}

Catalogue Reader::catalogue(const std::filesystem::path& conf, const std::string& sort) {
    Catalogue catalogue{.sort = sort};
    const Element* list = open(conf / (sort + "s.xml"), "groups");
    if (list == nullptr) return catalogue;
    FileNames file_names;
    for (const Element& entry : list->children) {
        if (entry.name != "group") {
            fail(entry.origin, "unknown_key", fmt::format("<{}> cannot stand in this list", entry.name),
                 "write <group uri=\"...\"/>");
            continue;
        }
        const Attribute& uri = attribute(entry, "uri");
        if (uri.value.empty()) continue;
        const std::filesystem::path path = conf / load::to_path(uri.value);
        if (std::error_code unknown; !std::filesystem::exists(path, unknown)) {
            fail(uri.origin, "no_file", fmt::format("there is no file '{}'", load::to_text(path)),
                 "restore the file, or remove this group");
            continue;
        }
        const Element* root = open(path, sort + 's');
        if (root == nullptr) continue;
        Group group{.name = file_names.like(load::to_text(path.stem())), .uri = uri.value, .members = root->all(sort)};
        for (const Element& member : root->children) enter(catalogue, member);
        catalogue.groups.push_back(std::move(group));
    }
    return catalogue;
}

const Element* Reader::open(const std::filesystem::path& path, std::string_view root) {
    auto document = read_xml(path);
    if (!document) {
        fail(document.error());
        return nullptr;
    }
    Element& element = documents_.emplace_back(std::move(*document)).root;
    if (element.name != root) {
        fail(element.origin, "wrong_type", fmt::format("this file holds <{}>, not <{}>", element.name, root),
             "check that it is the file that you meant");
        return nullptr;
    }
    drop_switched_off(element);
    return &element;
}

void Reader::drop_switched_off(Element& element) {
    std::erase_if(element.children, [&](const Element& child) {
        const std::string_view condition = text_of(child, "condition");
        if (condition.empty() || condition.starts_with('!')) return false;
        left_out_.add({"seasonal and test elements", "their conditions are off"}, condition);
        return true;
    });
    for (Element& child : element.children) drop_switched_off(child);
}

void Reader::enter(Catalogue& catalogue, const Element& member) {
    if (member.name != catalogue.sort) {
        fail(member.origin, "unknown_key", fmt::format("<{}> cannot stand among {}s", member.name, catalogue.sort),
             fmt::format("write <{}>, or move it inside one", catalogue.sort));
        return;
    }
    const Attribute& name = attribute(member, "name");
    if (name.value.empty()) return;
    const auto [first, fresh] = catalogue.by_name.emplace(name.value, &member);
    if (fresh) return;
    const Origin& other = first->second->origin;
    fail(name.origin, "duplicate", fmt::format("there is a {} '{}' already", catalogue.sort, name.value),
         fmt::format("rename this one, or the one at {}:{}", other.file->name(), other.file->span(other.offset).line));
}

const Element& Reader::optional(const Element& parent, std::string_view name) {
    const std::vector<const Element*> found = parent.all(name);
    if (found.size() > 1) {
        fail(found[1]->origin, "duplicate", fmt::format("<{}> has <{}> twice", parent.name, name), "remove one");
    }
    return found.empty() ? no_element_ : *found.front();
}

const Element& Reader::required(const Element& parent, std::string_view name) {
    const Element& found = optional(parent, name);
    if (!present(found)) {
        fail(parent.origin, "missing_key", fmt::format("<{}> has no <{}>", parent.name, name),
             fmt::format("add <{}> to it", name));
    }
    return found;
}

const Attribute& Reader::attribute(const Element& element, std::string_view name) {
    const Attribute* found = element.attribute(name);
    if (found != nullptr && !found->value.empty()) return *found;
    fail(element.origin, "missing_key", fmt::format("<{}> has no {}", element.name, name),
         fmt::format("give it {}=\"...\"", name));
    return no_attribute_;
}

const Attribute& Reader::value(const Element& parent, std::string_view child) {
    return attribute(required(parent, child), "value");
}

Number Reader::number(const Attribute& text, Bounds bounds) {
    const auto parsed = load::parse_decimal(text.value);
    if (parsed && *parsed >= bounds.least && *parsed <= bounds.most) return *parsed;
    fail(text.origin, "bad_number", fmt::format("'{}' is {}", text.value, parsed ? "out of range" : "not a number"),
         fmt::format("write one from {} to {}{}", to_string(bounds.least), to_string(bounds.most),
                     parsed ? "" : ", with a point for decimals and nothing between thousands"));
    return bounds.least;
}

int Reader::whole(const Attribute& text, Bounds bounds) {
    const std::int64_t millionths = number(text, bounds).millionths();
    if (millionths % Number::scale != 0) {
        fail(text.origin, "bad_number", fmt::format("'{}' is not a whole number", text.value), "drop its decimals");
    }
    return static_cast<int>(millionths / Number::scale);
}

const Element* Reader::find(const Catalogue& catalogue, const Attribute& name) {
    if (const auto found = catalogue.by_name.find(name.value); found != catalogue.by_name.end()) return found->second;
    fail(name.origin, "unknown_name", fmt::format("there is no {} '{}'", catalogue.sort, name.value),
         base::Suggestion(name.value)
             .among(catalogue.by_name | std::views::keys)
             .hint(fmt::format("define it in a group that {}s.xml lists", catalogue.sort)));
    return nullptr;
}

void Reader::fail(Origin origin, std::string code, std::string message, std::string hint) {
    if (origin.file != nullptr) note(finding_at(origin, std::move(code), std::move(message), std::move(hint)));
}

void Reader::fail(const Error& error) {
    for (const Finding& finding : error.findings) note(finding);
}

void Reader::warn(Origin origin, std::string code, std::string message, std::string hint) {
    if (origin.file == nullptr) return;
    Finding finding = finding_at(origin, std::move(code), std::move(message), std::move(hint));
    finding.severity = Severity::warning;
    note(std::move(finding));
}

void Reader::note(Finding finding) {
    if (noted_.insert(to_string(finding)).second) findings_.push_back(std::move(finding));
}

bool Reader::failed() const {
    return std::ranges::any_of(findings_, [](const Finding& finding) { return finding.severity == Severity::error; });
}

}  // namespace mobwright::import::stendhal_data
