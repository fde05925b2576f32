// How a record declares its fields. Every encoding, and every comparison of saves, is made from that one list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <utility>

namespace mobwright::record {

/// Who may be sent a field. Whatever a rule reads of another actor must reach a controller. Some entries of the lists
/// of vars and items are held back too: see net/audience.hpp.
enum class Seen : std::uint8_t { everyone, controller, owner };

/// Its type and default are the member's own. Its number is permanent: never change or reuse one.
template <class Record, class Type>
struct Field {
    std::uint8_t number;
    std::string_view name;
    Type Record::* member;
    Seen seen = Seen::owner;
};

template <class Record, class Type>
constexpr Field<Record, Type> field(std::uint8_t number, std::string_view name, Type Record::* member,
                                    Seen seen = Seen::owner) {
    return {number, name, member, seen};
}

template <class Type>
concept HasFields = requires { Type::fields(); };

/// As a constant, so that the list is not built again for each record that is visited.
template <HasFields Record>
inline constexpr auto fields_of = Record::fields();

template <HasFields Record, class Visit>
constexpr void for_each_field(Visit visit) {
    [&]<std::size_t... position>(std::index_sequence<position...>) {
        (visit(std::get<position>(fields_of<Record>)), ...);
    }(std::make_index_sequence<std::tuple_size_v<decltype(Record::fields())>>());
}

template <class Record>
const Record& defaults() {
    static const Record record{};
    return record;
}

}  // namespace mobwright::record
