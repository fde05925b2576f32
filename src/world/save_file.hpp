// Reading a save, or an exported character, which is a save of a few actors. docs/formats.md has the layout.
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
inline constexpr base::Format character_format{"character", 1};

/// Those whose definitions have notes.
inline constexpr std::array noted_families{base::Family::kind, base::Family::effect, base::Family::item};

/// A save whose checksum holds. It points into the file's bytes.
struct SaveFile {
    static Result<SaveFile> open(base::Bytes file, const base::Format& format = save_format);
    static Result<SaveFile> open_save_or_character(base::Bytes file);

    struct Visitor {
        std::function<void(const record::World&)> world;
        std::function<void(const record::Level&)> level;
        /// It gives what is wrong with the record, or nothing. A plain one has no detail.
        std::function<std::string_view(const record::Actor&, bool plain)> actor;
        std::function<void(std::size_t)> expect{};  ///< So many actors of that level are said to follow.
    };

    /// Gives every record to the visitor, in terms of `names`, once it has been checked as far as it can be with no
    /// game.
    [[nodiscard]] Result<> read(const Visitor& visitor) const;

    template <base::Family family>
    [[nodiscard]] const Note& note(base::Id<family> id) const {
        return notes[static_cast<unsigned>(family)][id.index];
    }

    struct LevelNote {
        std::uint64_t terrain = 0;
        std::vector<ActorId> placed;
    };

    base::Format format;
    std::uint32_t rules = 0;
    Tick tick = 0;
    std::uint64_t hash = 0;
    ActorId character{};
    std::string_view game;
    std::uint64_t fingerprint = 0;
    Number ticks_a_second{};
    record::NameTable names;
    std::array<std::vector<Note>, base::family_count> notes;
    std::vector<LevelNote> levels;  ///< In the body's order.
    base::Bytes maps;               ///< A name table, and a record::Drawn for each id of `levels`.
    base::Bytes body;
};

}  // namespace mobwright::world
