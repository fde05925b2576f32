// LDtk capitalises its names and allows no spaces in them, so they are matched loosely with a game's.
#pragma once

#include <map>
#include <set>
#include <string>

#include "content/source.hpp"

namespace mobwright::load::maps {

class Spelling {
public:
    Spelling() = default;

    /// Learns the names of the game's definitions.
    explicit Spelling(const content::Node& game);

    /// The one name that differs from the word only in capitals, spaces, hyphens and underscores; or else the word.
    [[nodiscard]] std::string of(const std::string& word) const;

private:
    std::map<std::string, std::set<std::string>> names_;
};

}  // namespace mobwright::load::maps
