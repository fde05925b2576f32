// Carries stored actors into a game that may have changed. Records are first put into the game's terms, which can be
// refused and touches no world. Once they have all been admitted, the rules finish the job.
#pragma once

#include <optional>
#include <vector>

#include "world/renaming.hpp"
#include "world/save_file.hpp"

namespace mobwright::world {

/// What is left to do for an actor once it is in a level.
struct Mending {
    Ref who{};
    bool restarts = false;
    bool needs_vital = false;
    const Note* was = nullptr;  ///< Its kind, as the file knew it.
};

struct Newcomer {
    record::Actor actor;
    Mending mending;
    bool was_flying = false;
};

class Migration {
public:
    /// The file's names must be unbound.
    Migration(const SaveFile& file, const content::Game& game, bool drop_unknown);

    /// It is empty if the actor's kind is gone, unless it is a player.
    std::optional<Mending> translate(record::Actor& actor);

    /// The caller settles the actor.
    void mend(const sim::Scene& scene, sim::Slot slot, const Mending& mending);

    /// Admits and mends actors that were somewhere else, each at the free place nearest to its position.
    void bring_in(State& state, sim::Level& level, std::span<Newcomer> newcomers, EventType event);

    template <base::Family family>
    [[nodiscard]] std::string_view text(base::Id<family> id) const {
        return file_.names.names(id);
    }
    [[nodiscard]] std::string_view text(Name name) const { return file_.names.names(name); }

    Report report;
    Renaming names;

private:
    Name need_word(Sort sort, Name name) { return name ? names.name_of(names.need(sort, text(name))) : name; }
    Name find_word(Name name) { return name ? names.name_of(names.find(Sort::word, text(name))) : name; }

    KindId translate_kind(KindId old);
    bool translate_effects(record::Actor& actor);
    void translate_vars(record::Actor& actor);
    void translate_items(std::vector<record::Stack>& items);
    void translate_abilities(record::Detail& detail);
    void translate_memories(record::Detail& detail);
    bool translate_state(record::Actor& actor, const Note& was);
    bool translate_vital(record::Actor& actor, const Note& was);

    void mend_vars(const sim::Scene& scene, sim::Slot slot, bool needs_vital);
    void mend_innate_effects(const sim::Scene& scene, sim::Slot slot, const Note& was);

    const SaveFile& file_;
    const content::Game& game_;
};

}  // namespace mobwright::world
