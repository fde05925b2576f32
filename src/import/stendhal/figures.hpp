// The figures that creatures and items both give.
#pragma once

#include <optional>
#include <string>

#include "import/stendhal/reader.hpp"

namespace mobwright::import::stendhal_data {

/// What a food, drink or poison does. Both amounts are negative for a poison.
struct Dose {
    int total = 0;
    int each = 0;
    int turns = 1;
};

/// Nothing if the item is not consumed.
std::optional<Dose> dose_of(Reader& reader, const Element& item);

/// One of the five natures of damage.
std::string nature_of(Reader& reader, const Attribute& type);

/// As a formula, such as "2.5%".
std::string percent(Reader& reader, const Attribute& text);

}  // namespace mobwright::import::stendhal_data
