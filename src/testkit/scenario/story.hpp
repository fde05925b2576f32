// A scenario's story: its lines, with their scripts and questions set aside for the game's compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "content/source.hpp"

namespace mobwright::testkit {

enum class Verb : std::uint8_t { given, when, then, check, never, let, wait, reload };

enum class Timing : std::uint8_t { now, within, lasting, during };

/// What a `given` or a `when` does to the network, in place of running a script.
enum class Mishap : std::uint8_t { none, hand_over, stall, disconnect, crash, trip };

inline constexpr std::string_view the_server = "server";

/// Each number is a position in Source::probes.
struct Line {
    Verb verb = Verb::wait;
    Timing timing = Timing::now;
    content::Span span{};
    std::size_t body = 0;                 ///< Its script, condition, value or duration.
    std::size_t head = 0;                 ///< Who acts, for how long, or while what.
    std::vector<std::size_t> operands{};  ///< The values to show when its condition fails.
    std::string via{};                    ///< The difficulty that a reload passes through.
    Mishap mishap = Mishap::none;
    std::vector<std::size_t> arguments{};
    bool waits = false;  ///< It is a `wait`, or a `when wait`.
};

std::vector<Line> read_story(const content::Node& text, content::Source& source, std::vector<Finding>& findings);

}  // namespace mobwright::testkit
