// What one thread needs while it works on a level. Between ticks it holds only events and spare memory.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "content/builtins.hpp"
#include "sim/command_queue.hpp"
#include "sim/event_log.hpp"
#include "sim/id_order.hpp"
#include "sim/profile.hpp"
#include "space/body_index.hpp"
#include "space/clearance.hpp"
#include "space/sectors.hpp"

namespace mobwright::sim {

namespace budget {
inline constexpr unsigned depth = 100;
inline constexpr std::size_t commands = 250'000;
inline constexpr unsigned jumps = 100;
inline constexpr unsigned nesting = 12;
inline constexpr std::uint64_t turns = 5'000'000;
}  // namespace budget

/// All that follows from one deadline, one move or one call of the host.
struct Chain {
    static constexpr unsigned trail_length = 8;

    std::uint32_t scripts = 0;
    std::uint32_t depth = 0;  ///< Of the command in hand.
    std::uint64_t turns = 0;
    bool reported = false;
    std::array<content::ScriptId, trail_length> trail{};  ///< The last scripts, as a ring.

    void restart() {
        scripts = 0;
        depth = 0;
        turns = 0;
        reported = false;
    }
};

/// A command for an actor that is not in the sender's level.
struct Letter {
    Command command;
    std::vector<record::Var> values;
};

struct Traveller {
    record::Actor actor;
    record::Spot to;
    std::uint16_t depth = 0;
};

/// An actor whose record in that level may have changed, come or gone.
struct Touch {
    LevelId level{};
    ActorId actor{};

    friend auto operator<=>(const Touch&, const Touch&) = default;
};

/// The id under which a scenario's question finds the way that the peer at this position shows an actor.
constexpr ActorId id_in_view(ActorId actor, std::size_t peer) {
    return {actor.value + (std::uint64_t{peer + 1} << 42)};
}

struct Nearby {
    Number distance{};
    Ref ref{};
    Slot slot = no_slot;
};

/// A modifier, with the effect whose vars it may read.
struct Modifying {
    const content::Modifier* modifier = nullptr;
    Name from{};
    EffectId effect{};
    record::Serial serial = 0;
    bool worn = false;
};

/// What is within a step of one actor. Whoever is blocked mostly tries another way at once, and this answers them all.
struct Surroundings {
    Slot slot = no_slot;
    bool plain = false;  ///< No line is near, nor anything to touch, and all the bodies that are near are listed.
    Number reach{};
    space::Box own{};
    std::size_t count = 0;
    space::BodyIndex::Keys neighbours{};
    space::Clearance clearance{};
};

/// The registers and constants of the scripts that are running, each inside the one before.
struct Stack {
    /// Formulas run inside scripts too, and need room beyond the budget.
    static constexpr unsigned deepest = budget::nesting + 4;

    /// One depth. It keeps the constants of the last script that ran there, since in a crowd that one mostly runs next.
    /// It keeps none that a profile watches.
    struct alignas(64) Berth {
        content::ScriptId id{};
        const content::Script* script = nullptr;
        std::vector<Word> words;
    };

    std::array<Berth, deepest> berths{};
};

struct Call;
using Native = void (*)(Call&);
using Natives = std::array<Native, content::builtin_count>;

struct Worker {
    const Natives* natives = nullptr;

    CommandQueue queue;
    std::vector<record::Var> values;
    Chain chain;
    StateId jump{};                 ///< The last `goto` of the actor in hand.
    record::Serial acting = 0;      ///< The effect whose hook is running, if one is.
    content::ScriptId canceller{};  ///< The last hook that cancelled anything, for explanations.

    Stack stack;
    Slot recent = no_slot;  ///< Whom a script last looked for. A crowd mostly asks about the same one, many times over.
    std::string failure;    ///< Why the native that has just returned stops its script.
    bool alert = false;     ///< A native has failed, or an actor's stats or vars have moved in memory.
    unsigned nesting = 0;
    std::vector<Word> lists;

    EventTypes wanted;
    EventLog log;
    std::span<const Event> history;     ///< What a scenario's question may ask about.
    std::span<const Name> peers;        ///< Likewise.
    std::uint64_t chains = 0;           ///< A measure of the work done so far.
    bool quiet = false;                 ///< Indexes are being rebuilt, which must leave no trace.
    bool stepping = false;              ///< It is in a tick, not a call of the host.
    bool patient = false;               ///< The running script is a state's or a look, which will ask again.
    std::vector<std::uint64_t> minted;  ///< By item: how many were made, less how many were destroyed. It may wrap.

    std::vector<Traveller> travellers;
    std::vector<Letter> letters;

    Profile* profile = nullptr;
    bool tracking = false;
    std::vector<Touch> touched;  ///< Only while tracking. It has repeats.

    std::vector<SlotOfId> due;
    IdOrder id_order;
    std::vector<std::uint16_t> bearers;
    std::vector<Modifying> modifying;
    std::vector<Nearby> nearby;
    Surroundings surroundings;
    std::vector<space::Box> obstacles;
    std::vector<Point> corners;
    std::vector<space::Crossing> crossings;
    space::SearchMemory search;
    space::Flood flood;
    std::vector<space::Room> rooms;

    [[nodiscard]] bool over_budget() const {
        return chain.depth > budget::depth || queue.size() > budget::commands || chain.turns > budget::turns;
    }

    [[nodiscard]] std::span<const record::Var> operator[](Values stretch) const {
        return std::span(values).subspan(stretch.first, stretch.count);
    }
    [[nodiscard]] Values values_from(std::size_t first) const {
        return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(values.size() - first)};
    }

    /// Null ends it.
    void keep_profile(Profile* lent) {
        profile = lent;
        for (Stack::Berth& berth : stack.berths) berth.id = {};
    }

    /// Call it when any body comes, goes, moves or changes, and when a chain ends.
    void forget_surroundings() { surroundings.slot = no_slot; }

    void mint(ItemId item, std::int64_t count) { minted[item.index] += static_cast<std::uint64_t>(count); }

    Values keep(std::span<const record::Var> more) {
        values.insert(values.end(), more.begin(), more.end());
        return values_from(values.size() - more.size());
    }

    /// Queues a command, for the caller to fill in.
    MOBWRIGHT_INLINE Command& send(Order order, Ref to, Ref from) {
        // Copying a blank one is a few wide moves, where clearing one in place is a slow string instruction.
        static constexpr Command blank{};
        Command& command = queue.add(blank);
        command.order = order;
        command.to = to;
        command.from = from;
        command.depth = static_cast<std::uint16_t>(chain.depth + 1);
        return command;
    }
};

}  // namespace mobwright::sim
