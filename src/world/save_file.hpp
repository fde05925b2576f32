// The layout of a save. docs/formats.md describes it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "base/envelope.hpp"
#include "record/name_table.hpp"
#include "world/describe.hpp"
#include "world/state.hpp"

namespace mobwright::world {

inline constexpr base::Format save_format{"save", 1};

std::vector<std::byte> write_save(const State& state);
std::uint64_t hash_of(const State& state);

/// A save whose checksum holds. It points into the file's bytes.
struct SaveFile {
    static Result<SaveFile> open(base::Bytes file);

    struct Visitor {
        /// Each gives what is wrong, or nothing.
        std::function<std::string(const record::World&)> world;
        std::function<std::string(const record::Level&)> level;
        std::function<std::string(const record::Actor&)> actor;
    };

    /// Gives every record to the visitor, in terms of `names`, once it has been checked as far as it can be with no
    /// game.
    [[nodiscard]] Result<> read(const Visitor& visitor) const;

    std::uint32_t rules = 0;
    Tick tick = 0;
    std::uint64_t hash = 0;
    std::string_view game;
    record::NameTable names;
    std::array<std::vector<Note>, base::family_count> notes;
    base::Bytes body;
};

}  // namespace mobwright::world
