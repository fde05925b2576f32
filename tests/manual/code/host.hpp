// The game around the manual's fragments of C++: all that they use and do not declare.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <iostream>
#include <mobwright/mobwright.hpp>
#include <mobwright/net.hpp>
#include <string>
#include <vector>

namespace manual {

struct Body {
    mobwright::ActorId actor{};
    mobwright::Point position{};
};

struct Jobs {
    void run_and_wait(unsigned /*threads*/, const std::function<void()>& work) { work(); }
};

/// Takes any arguments, and does nothing.
inline constexpr auto stand_in = [](const auto&...) { return true; };

/// A marsh with a hero in it.
class Host : public testing::Test {
protected:
    Host();

    static void report(const std::string& mistakes) { ADD_FAILURE() << mistakes; }

    static constexpr auto draw = stand_in, play_sound = stand_in, tint_green = stand_in, send = stand_in,
                          make_or_destroy_body = stand_in, stop_all_bodies = stand_in, ray_is_clear = stand_in,
                          teleport = stand_in, set_velocity = stand_in, step_physics = stand_in;

    mobwright::Result<mobwright::Content> content;
    mobwright::Result<mobwright::World> world;
    mobwright::Result<mobwright::ActorId> hero;
    mobwright::View view;
    mobwright::Point goal;
    std::vector<std::byte> bytes;
    std::vector<Body> bodies;
    Jobs my_jobs;
    double seconds_since_last_frame = 0.25;
    bool clicked = true;
};

}  // namespace manual
