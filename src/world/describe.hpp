// A record in plain words.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "content/game.hpp"
#include "mobwright/inspect.hpp"
#include "record/actor.hpp"

namespace mobwright::world {

/// What a reader without the game, or with a later one, needs to know of a kind, an effect or an item. A save has this
/// for those that it names.
struct Note {
    struct Script {
        std::string_view state;
        std::uint32_t digest = 0;
        std::uint32_t shape = 0;
    };

    std::vector<std::string_view> tags{};
    std::string_view vital{};
    bool controls = false;
    std::vector<Script> states{};
    std::vector<std::string_view> effects{};  ///< Those that each life begins with.
};

Note note_on(const content::Game& game, base::Family family, std::size_t index);

struct Glossary {
    const content::NameLists& names;
    std::function<Note(base::Family, std::size_t)> note;
    std::function<bool(Ref)> is_live;
    Tick now = 0;
};

ActorInfo describe(const record::Actor& actor, LevelId level, const Glossary& glossary);

}  // namespace mobwright::world
