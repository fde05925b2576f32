// A scenario's file, read and compiled with its game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/ids.hpp"
#include "load/draft.hpp"
#include "testkit/scenario/story.hpp"

namespace mobwright::testkit {

struct Member {
    std::string name{};
    std::string kind{};
    std::optional<Point> at{};
    bool still = false;
    std::size_t probe = 0;
    content::Span span{};
};

/// One of the level's own actors, whom the story calls by its name.
struct Resident {
    std::size_t probe = 0;
    std::uint32_t mark = 0;  ///< That of its placement.
};

struct PeerPart {
    std::string name{};
    std::vector<std::size_t> members{};  ///< Those of the cast that it owns at first.
};

/// Each is a position in Source::probes.
struct LinkProbes {
    std::optional<std::size_t> delay{};
    std::optional<std::size_t> jitter{};
    std::optional<std::size_t> loss{};
};

/// A scenario with one row of its `each`.
struct Production {
    Content content;
    std::string row{};  ///< In words; empty if it has no `each`.
    std::string level{};
    std::vector<LevelId> levels{};
    DifficultyId difficulty{};
    std::vector<Member> cast{};
    std::vector<Resident> residents{};
    std::vector<Line> story{};
    std::vector<PeerPart> peers{};
    LinkProbes link{};

    [[nodiscard]] const content::Source& source() const;
};

struct Scenario {
    std::string title{};
    std::uint64_t seed = 1;
    std::uint32_t seeds = 1;
    std::vector<Production> productions{};
    std::vector<Finding> mistakes{};  ///< Annotated.
};

/// The effect that holds a member of the cast still.
inline constexpr std::string_view still_effect = "(still)";

/// `table` has been parsed by `game`, and not merged into it.
Scenario read_scenario(load::Draft& game, const content::Node& table);

}  // namespace mobwright::testkit
