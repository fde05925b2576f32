// A mod may define anything, so a slip in a name makes something new instead of an error. This finds such slips.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "content/source.hpp"
#include "mobwright/result.hpp"

namespace mobwright::load {

class NewNames {
public:
    explicit NewNames(const content::Node& game) { add_table(game); }

    void add_mod(const content::Node& table);

    /// Warns of each name that a mod brought, that nothing in the source uses, and that is close to an earlier one.
    void check(const content::Source& source, std::vector<Finding>& findings) const;

private:
    struct Introduction {
        std::size_t layer = 0;  ///< 0 is the game, and 1 its first mod.
        content::Span span{};
        bool deliberate = false;  ///< It says what it extends, so it was meant to be new.
    };

    void add_table(const content::Node& table);
    void add_members(const content::Node& definition);
    void add(std::string_view noun, std::string_view name, const content::Node& node);

    std::map<std::string_view, std::map<std::string, Introduction>> names_;  ///< By what messages call their sort.
    std::size_t layer_ = 0;
};

}  // namespace mobwright::load
