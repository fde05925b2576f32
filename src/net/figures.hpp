// How a peer shows each actor. A figure's posture and place are its own: no update writes them.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "mobwright/net.hpp"
#include "world/border.hpp"

namespace mobwright::net {

class Figures {
public:
    /// Makes a figure for each life in the world, drops the others, and notes who has fallen or changed owner.
    void survey(const world::State& state);

    /// One tick of moving towards where the actors are, and of waiting for bodies to stand.
    void advance(const world::State& state);

    /// All vanish, as before another world.
    void clear(world::Border& border);

    Result<> body_made(const world::State& state, ActorId actor, Name kind);
    Result<> set_body_down(const world::State& state, ActorId actor, bool down);

    std::span<const Notice> take_notices();

private:
    struct Figure {
        Ref life{};
        LevelId level{};
        Name kind{};
        std::uint64_t key = 0;
        std::uint64_t survey = 0;  ///< The last that found it.
        bool owned = false;
        bool owner_down = false;
        bool has_body = false;
        bool body_down = false;
        Tick overdue = 0;      ///< How long its body has lain while its owner was up.
        bool adrift = false;   ///< It has lain, or changed owner, so it has a way to make up.
        Point lag{};           ///< From where it is to where it is shown.
        Tick catching_up = 0;  ///< The ticks in which that is to close.
        Number pace{};
    };

    void look_at(const sim::Scene& scene, sim::Slot slot, world::Border& border);
    void move(const sim::Scene& scene, sim::Slot slot, Figure& figure, world::Pose& pose);
    void notify(NoticeType type, const Figure& figure);

    std::map<ActorId, Figure> figures_;
    std::uint64_t surveys_ = 0;
    std::vector<Notice> unread_;
    std::vector<Notice> taken_;
};

}  // namespace mobwright::net
