#include "mobwright/values.hpp"

#include "base/ids.hpp"

namespace mobwright {
namespace {

std::string as_in_a_script(std::string_view name) {
    std::string text = "'";
    for (const char sign : name) text.append(sign == '\'' ? 2 : 1, sign);
    return text + "'";
}

}  // namespace

std::string to_string(ActorId id) {
    return std::to_string(base::issuer_of(id)) + ":" + std::to_string(base::serial_of(id));
}

std::string to_string(const Value& value) {
    if (const auto* number = std::get_if<Number>(&value)) return to_string(*number);
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* actor = std::get_if<ActorId>(&value)) return *actor ? to_string(*actor) : "none";
    if (const auto* name = std::get_if<std::string>(&value)) return as_in_a_script(*name);
    const auto& place = *std::get_if<Place>(&value);
    if (place.level.empty()) return "nowhere";
    const std::string height = place.at.z == 0 ? "" : ", " + to_string(place.at.z);
    return place.level + " (" + to_string(place.at.x) + ", " + to_string(place.at.y) + height + ")";
}

}  // namespace mobwright
