// Checked access to Stendhal's XML. A mistake is noted and a stand-in is given, so that one run finds them all.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/left_out.hpp"
#include "import/stendhal/xml.hpp"
#include "mobwright/values.hpp"

namespace mobwright::import::stendhal_data {

/// The creatures, items or zones of one file.
struct Group {
    std::string name{};  ///< Safe as the name of a file.
    std::string uri{};
    std::vector<const Element*> members{};
};

/// All the creatures, all the items or all the zones.
struct Catalogue {
    std::string sort{};  ///< "creature", "item" or "zone".
    std::vector<Group> groups{};
    std::map<std::string, const Element*, std::less<>> by_name{};
};

struct Bounds {
    Number least;
    Number most;
};

inline constexpr Bounds any_amount{0, 2'147'483'647};

class Reader {
public:
    /// Reads `<sort>s.xml` in the folder, and the groups that it lists. What a condition switches off is dropped.
    Catalogue catalogue(const std::filesystem::path& conf, const std::string& sort);

    /// The only child of that name, or else an empty element, about which no mistake is ever noted.
    const Element& optional(const Element& parent, std::string_view name);
    const Element& required(const Element& parent, std::string_view name);
    const Attribute& attribute(const Element& element, std::string_view name);
    /// The `value` of a child that must be there.
    const Attribute& value(const Element& parent, std::string_view child);

    /// The stand-in is the lower bound.
    Number number(const Attribute& text, Bounds bounds = any_amount);
    int whole(const Attribute& text, Bounds bounds = any_amount);

    /// The member that the text names, or null.
    const Element* find(const Catalogue& catalogue, const Attribute& name);

    void fail(Origin origin, std::string code, std::string message, std::string hint);
    void fail(const Error& error);
    void warn(Origin origin, std::string code, std::string message, std::string hint);

    [[nodiscard]] bool failed() const;
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
    LeftOut& left_out() { return left_out_; }

private:
    const Element* open(const std::filesystem::path& path, std::string_view root);
    void drop_switched_off(Element& element);
    void enter(Catalogue& catalogue, const Element& member);
    void note(Finding finding);

    std::deque<Document> documents_;
    std::vector<Finding> findings_;
    std::set<std::string> noted_;
    LeftOut left_out_;
    Element no_element_;
    Attribute no_attribute_;
};

inline bool present(const Element& element) { return element.origin.file != nullptr; }

/// The attribute's value, or nothing.
std::string_view text_of(const Element& element, std::string_view attribute);

/// A part of an attribute's value, with the same origin.
Attribute part_of(const Attribute& whole, std::string_view part);

/// The last word of a `class-name`.
std::string_view java_class(const Element& implementation);

}  // namespace mobwright::import::stendhal_data
