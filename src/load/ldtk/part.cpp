#include "load/ldtk/part.hpp"

#include <algorithm>

namespace mobwright::load::ldtk {

using maps::quote;
using Type = Json::Type;

content::Span Part::span_of(const Json& value) const {
    return scope_.file().text.span((value.type != Type::null ? value : *json_).offset);
}

std::int64_t Part::whole(std::string_view key, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> otherwise) const {
    static const std::string list = "...";
    const Json& value = (*json_)[key];
    const std::string& written = value.type == Type::numbers ? list : value.text;
    return scope_.whole(span_of(value), key, has(key) ? &written : nullptr, least, most, otherwise);
}

const std::string& Part::text(std::string_view key) const {
    static const std::string none;
    const Json& value = (*json_)[key];
    if (value.type == Type::text) return value.text;
    if (has(key)) scope_.error(span_of(value), quote(key) + " must be text between quotes");
    return none;
}

const std::string& Part::name(std::string_view key) const {
    if (!has(key)) error(quote(key) + " is missing");
    return text(key);
}

std::array<double, 2> Part::pair(std::string_view key) const {
    const Json& value = (*json_)[key];
    const content::Span place = span_of(value);
    if (value.type != Type::numbers || std::ranges::count(value.text, ',') != 1) {
        scope_.error(place, quote(key) + (has(key) ? " must be two numbers, such as [16, 32]" : " is missing"));
        return {};
    }
    const std::vector<Json> numbers = value.numbers();
    return {scope_.number(place, key, &numbers.front().text).to_double(),
            scope_.number(place, key, &numbers.back().text).to_double()};
}

std::span<const Json> Part::each(std::string_view key) const {
    const Json& list = (*json_)[key];
    const auto is_object = [](const Json& item) { return item.type == Type::object; };
    if (list.type == Type::array && std::ranges::all_of(list.children, is_object)) return list.children;
    if (has(key)) scope_.error(span_of(list), quote(key) + " must be an array of objects");
    return {};
}

}  // namespace mobwright::load::ldtk
