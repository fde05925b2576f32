#include "import/stendhal/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace mobwright::import::stendhal_data {

std::optional<Dose> dose_of(Reader& reader, const Element& item) {
    const Element& attributes = reader.optional(item, "attributes");
    if (!present(reader.optional(attributes, "regen"))) return std::nullopt;
    constexpr Bounds either_way{-1'000'000'000, 1'000'000'000};
    return Dose{.total = reader.whole(reader.value(attributes, "amount"), either_way),
                .each = reader.whole(reader.value(attributes, "regen"), either_way),
                .turns = reader.whole(reader.value(attributes, "frequency"), {1, any_amount.most})};
}

std::string nature_of(Reader& reader, const Attribute& type) {
    constexpr std::array<std::string_view, 5> natures{"cut", "fire", "ice", "light", "dark"};
    if (std::ranges::find(natures, type.value) != natures.end()) return type.value;
    reader.fail(type.origin, "unknown_name", fmt::format("there is no damage of type '{}'", type.value),
                base::Suggestion(type.value).among(natures).hint("write cut, fire, ice, light or dark"));
    return "cut";
}

std::string percent(Reader& reader, const Attribute& text) { return to_string(reader.number(text, {0, 100})) + '%'; }

}  // namespace mobwright::import::stendhal_data
