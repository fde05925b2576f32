// How a record declares its fields. Every encoding, and every comparison of saves, is made from that one list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/hints.hpp"

namespace mobwright::record {

/// Who may be sent a field. Whatever a rule reads of another actor must reach a controller. Some entries of the lists
/// of vars and items are held back too: see net/audience.hpp.
enum class Seen : std::uint8_t { everyone, controller, owner };

/// Its type and default are the member's own. Its default and its number, from 1 to 64, are permanent.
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

/// In a mask of fields.
template <class Record, class Type>
constexpr std::uint64_t bit_of(const Field<Record, Type>& field) {
    return std::uint64_t{1} << (field.number - 1U);
}

template <class Type>
concept HasFields = requires { Type::fields(); };

/// As a constant, so that the list is not built again for each record that is visited.
template <HasFields Record>
inline constexpr auto fields_of = Record::fields();

template <HasFields Record>
inline constexpr std::make_index_sequence<std::tuple_size_v<decltype(Record::fields())>> positions_of{};

template <HasFields Record>
inline constexpr std::uint64_t every_bit_of =
    std::apply([](const auto&... each) { return (bit_of(each) | ...); }, fields_of<Record>);

template <HasFields Record, class Visit>
MOBWRIGHT_INLINE constexpr void for_each_field(Visit visit) {
    [&]<std::size_t... position>(std::index_sequence<position...>)
        MOBWRIGHT_INLINE_LAMBDA { (visit(std::get<position>(fields_of<Record>)), ...); }(positions_of<Record>);
}

template <class Record>
const Record& defaults() {
    static const Record record{};
    return record;
}

template <HasFields Record>
bool is_default(const Record& record);

/// A list is empty by default, and a record inside another has its own defaults. The rest are known when compiling,
/// unless the compiler cannot make a record that holds a string.
template <std::size_t position, HasFields Record>
MOBWRIGHT_INLINE bool has_default(const Record& record) {
    constexpr auto member = std::get<position>(fields_of<Record>).member;
    if constexpr (requires { (record.*member).empty(); }) {
        return (record.*member).empty();
    } else if constexpr (HasFields<std::remove_cvref_t<decltype(record.*member)>>) {
        return is_default(record.*member);
    } else if constexpr (requires { typename std::bool_constant<(Record{}.*member == Record{}.*member)>; }) {
        constexpr auto plain = Record{}.*member;
        return record.*member == plain;
    } else {
        return record.*member == defaults<Record>().*member;
    }
}

template <HasFields Record>
bool is_default(const Record& record) {
    return [&]<std::size_t... position>(std::index_sequence<position...>) {
        return (has_default<position>(record) && ...);
    }(positions_of<Record>);
}

/// Gives the fields of the mask their defaults. Lists keep their memory.
template <HasFields Record>
void clear(Record& record, std::uint64_t mask) {
    const Record& plain = defaults<Record>();
    for_each_field<Record>([&](const auto& field) {
        if ((mask & bit_of(field)) == 0) return;
        if constexpr (requires { (record.*field.member).clear(); }) {
            (record.*field.member).clear();
        } else {
            record.*field.member = plain.*field.member;
        }
    });
}

template <HasFields Record, class Visit>
MOBWRIGHT_INLINE void for_each_changed_field(const Record& record, Visit visit) {
    [&]<std::size_t... position>(std::index_sequence<position...>) MOBWRIGHT_INLINE_LAMBDA {
        ((has_default<position>(record) ? void() : visit(std::get<position>(fields_of<Record>))), ...);
    }(positions_of<Record>);
}

/// Of the fields that differ from their defaults.
template <HasFields Record>
std::uint64_t mask_of(const Record& record) {
    return [&]<std::size_t... position>(std::index_sequence<position...>) {
        return ((has_default<position>(record) ? 0 : bit_of(std::get<position>(fields_of<Record>))) | ...);
    }(positions_of<Record>);
}

}  // namespace mobwright::record
