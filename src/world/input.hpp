// A call of the host, as a value. Every change from outside is one of these, so a list of them replays a game.
#pragma once

#include <string>
#include <vector>

#include "rules/refusal.hpp"
#include "world/state.hpp"

namespace mobwright::world {

/// Recordings store these numbers.
enum class Act : std::uint8_t {
    walk,
    follow,
    move,
    stop,
    use,
    say,
    interact,
    loot,
    wear,
    take_off,
    drop,
    spawn,
    remove,
    revive,
    place,
    launch,
    damage,
    heal,
    apply,
    cure,
    give,
    tell,
    set,
    set_sleep,
    script,  ///< A scenario's, whose position among the queries is the amount.
    set_key,
    leave,
    enter,  ///< An exported character, in `bytes`.
    moved,
    answer,  ///< The key holds the intent's life and number.
    touched,
};

constexpr unsigned count_of(Act /*any*/) { return static_cast<unsigned>(Act::touched) + 1; }

inline constexpr std::size_t longest_speech = 4096;

struct Input {
    Act act = Act::stop;
    ActorId actor{};
    ActorId other{};
    Name name{};
    Number amount{};
    record::Spot spot{};
    std::vector<record::Var> values{};
    std::string text{};
    std::uint64_t key = 0;
    std::vector<std::byte> bytes{};
    bool flag = false;
    bool placed = false;  ///< The spot's point was given.

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "act", &Input::act),       field(2, "actor", &Input::actor),
                          field(3, "other", &Input::other),   field(4, "name", &Input::name),
                          field(5, "amount", &Input::amount), field(6, "spot", &Input::spot),
                          field(7, "values", &Input::values), field(8, "text", &Input::text),
                          field(9, "key", &Input::key),       field(10, "bytes", &Input::bytes),
                          field(11, "flag", &Input::flag),    field(12, "placed", &Input::placed)};
    }
    friend bool operator==(const Input&, const Input&) = default;
};

/// What the input's name must name.
content::Expect name_expected_by(Act act);

/// Whether a call could have made it. One from a file must pass this first.
bool is_possible(const Input& input, const content::Game& game);

/// Gives the actor that it spawned, if it spawned one.
Result<ActorId> perform(State& state, const Input& input);

Error gone(ActorId actor);
Error refused(rules::Refusal refusal);

}  // namespace mobwright::world
