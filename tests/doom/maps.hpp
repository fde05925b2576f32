// Small maps in Doom's format, and the games that they import as.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "import/doom.hpp"
#include "load/scratch.hpp"
#include "mobwright/load.hpp"
#include "support/stage.hpp"

namespace mobwright::test {

using Lumps = std::vector<std::pair<std::string, std::string>>;

/// A room of a hall, with the line on its west side. That line faces west, unless it is flipped.
struct Room {
    int width = 256;
    int floor = 0;
    int ceiling = 128;
    int tag = 0;
    int type = 0;
    int line_type = 0;
    int line_tag = 0;
    int line_flags = 0;
    bool flipped = false;
    const char* flat = "FLAT1";
};

struct Placed {
    int type = 0;  ///< An editor number.
    int x = 0;
    int y = 0;
    int facing = 0;
    int flags = 7;  ///< On every skill.
};

inline constexpr int in_ambush = 15;

/// Rooms in a row, eastwards from x = 0. The row reaches as far north as south of y = 0.
struct Hall {
    std::vector<Room> rooms{};
    std::vector<Placed> things{};
    std::string name = "MAP01";
    int breadth = 512;

    [[nodiscard]] Lumps lumps() const;
};

std::string shorts(const std::vector<int>& values);
std::string wad_of(const Lumps& lumps);

/// Imports the WADs, and the patch if there is one, into the folder "game".
Result<import::Report> import_into(const load::Scratch& scratch, const std::vector<Lumps>& wads,
                                   const std::string& patch = {});

/// `more` is one more file of the game. Any warning fails the test, unless there is a patch.
Content game_of(const std::vector<Hall>& halls, const std::string& patch = {}, const std::string& more = {});

/// One empty room, 4,096 square and 512 high, in which players do not die and are not pushed.
const Content& arena();
inline constexpr const char* sturdy_player = "Misc 0\nInitial Health = 1000000\nThing 1\nMass = 0\n";

class Doom : public Stage {
public:
    explicit Doom(const Content& content, const char* difficulty = "uv", std::uint64_t seed = 1)
        : Stage(must(World::create(content, {.seed = seed, .difficulty = difficulty}))) {}

    ActorId put(const char* kind, double x, double y = 0, double facing = 0, const char* level = "");
    /// Fires a pistol the way that the player faces.
    void fire(ActorId player) { must((*this)->use(player, "pistol")); }
    /// Steps a tick at a time, with no twin, until the condition holds. It ends the test if that takes too long.
    template <class Condition>
    void until(Condition holds, Tick most = 2000) {
        for (; !holds(); run(1)) {
            if (most-- == 0) throw std::runtime_error("it did not happen by tick " + std::to_string((*this)->tick()));
        }
    }
    /// Steps with no twin.
    void run(Tick ticks);

    [[nodiscard]] double x(ActorId actor) const { return at(actor).x.to_double(); }
    [[nodiscard]] double z(ActorId actor) const { return at(actor).z.to_double(); }
    [[nodiscard]] std::string state(ActorId actor) const { return info(actor).state; }
    [[nodiscard]] ActorId target(ActorId actor) const { return info(actor).target; }
    [[nodiscard]] ActorId link(ActorId actor, const char* var) const { return std::get<ActorId>(value(actor, var)); }
    /// The length of each step that the actor has had in the state.
    std::vector<double> steps(ActorId actor, const std::string& state);
};

}  // namespace mobwright::test
