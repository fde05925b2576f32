// What the opaque types of the C API hold.
#pragma once

#include <string>
#include <vector>

#include "capi/api.hpp"
#include "mobwright/world.hpp"

struct mw_content {
    mobwright::Content content;
    mw_game_info info{};
    std::vector<const char*> texts{};  ///< Those of its names, each with a terminating zero.
};

struct mw_world {
    mobwright::World world;
    mutable bool broken = false;  ///< A call on it was cut short, as by a lack of memory.

    // What has been lent, and what that points to.
    mw_list event_list{};
    std::vector<mw_event> events{};
    std::vector<char> event_texts{};
    mw_list intent_list{};
    std::vector<mw_intent> intents{};
    mw_view view_lists{};
    mobwright::View view{};
    mutable mobwright::Value value{};
};

struct mw_pace {
    mobwright::FixedStep step;
};
