// References to actors, and typed indexes of definitions.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>

#include "mobwright/values.hpp"

namespace mobwright::base {

inline constexpr unsigned serial_bits = 28;
inline constexpr std::uint32_t last_serial = (1U << serial_bits) - 1;
inline constexpr std::uint32_t last_issuer = (1U << 20) - 1;

constexpr ActorId make_id(std::uint32_t issuer, std::uint32_t serial) {
    return {std::uint64_t{issuer} << serial_bits | serial};
}
constexpr std::uint32_t issuer_of(ActorId id) { return static_cast<std::uint32_t>(id.value >> serial_bits); }
constexpr std::uint32_t serial_of(ActorId id) { return static_cast<std::uint32_t>(id.value & last_serial); }

/// One life of one actor, in a word. References sort by id.
struct Ref {
    std::uint64_t bits = 0;

    static constexpr Ref to(ActorId id, std::uint16_t life) { return {id.value << 16 | life}; }

    [[nodiscard]] constexpr ActorId id() const { return {bits >> 16}; }
    [[nodiscard]] constexpr std::uint16_t life() const { return static_cast<std::uint16_t>(bits); }

    /// After life 65,535 comes life 1 again.
    [[nodiscard]] constexpr Ref next_life() const {
        return to(id(), life() == 0xFFFF ? 1 : static_cast<std::uint16_t>(life() + 1));
    }

    explicit constexpr operator bool() const { return bits != 0; }
    friend constexpr auto operator<=>(Ref, Ref) = default;
};

/// The families of names that records refer to. Saves store these numbers.
enum class Family : std::uint8_t { word, kind, effect, item, state, var, level, difficulty };

inline constexpr unsigned family_count = 8;

/// The position of a definition in its family's list. The default is none.
template <Family family, class Index = std::uint16_t>
struct Id {
    static constexpr Index none = std::numeric_limits<Index>::max();

    Index index = none;

    static constexpr Id at(std::uint64_t position) { return {static_cast<Index>(position)}; }

    explicit constexpr operator bool() const { return index != none; }
    friend constexpr auto operator<=>(Id, Id) = default;
};

}  // namespace mobwright::base

namespace mobwright {

using base::Ref;
using KindId = base::Id<base::Family::kind>;
using EffectId = base::Id<base::Family::effect>;
using ItemId = base::Id<base::Family::item>;
using StateId = base::Id<base::Family::state>;
using VarId = base::Id<base::Family::var>;
using LevelId = base::Id<base::Family::level>;
using DifficultyId = base::Id<base::Family::difficulty>;

}  // namespace mobwright
