// What can be reached and seen in a level, leaving its actors aside.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "content/game.hpp"
#include "space/geometry.hpp"

namespace mobwright::space {

class Sectors;

/// What decides where a body can go. A grid asks only whether it goes by air.
struct Passage {
    bool by_air = false;
    bool solid = false;
    bool fenced = false;
    bool any_height = false;     ///< The body will be wherever the floor, or its wings, take it.
    bool through_doors = false;  ///< It is only a plan.
    Number height{};
    Number climb{};
    Number drop = base::largest;
};

/// Whatever has an opening at all.
inline constexpr Passage any_opening{.by_air = true, .any_height = true};

struct Route {
    Box body{};
    Passage passage{};
    Box goal{};  ///< The body's centre is to come within `within` of this.
    Number within{};
    std::uint16_t limit = 0;  ///< In paces.
    std::span<const Box> obstacles{};
};

/// Memory for searches, which a thread keeps so that they allocate nothing.
struct SearchMemory {
    struct Node {
        std::uint32_t search = 0;  ///< The node is unvisited unless this is the current one.
        std::uint16_t cost = 0;
        std::uint8_t came_by = 0;
        std::uint8_t state = 0;
    };

    std::vector<Node> nodes;
    std::vector<std::uint64_t> open;
    std::uint32_t search = 0;
    std::uint64_t visited = 0;  ///< Tiles, since the caller last cleared this.
};

class Space {
public:
    Space() = default;
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    virtual ~Space() = default;

    [[nodiscard]] virtual bool has_walls() const = 0;
    [[nodiscard]] virtual bool fits(const Box& body, const Passage& passage) const = 0;

    /// A hint that a body is about to move from there.
    virtual void prefetch(const Point& /*place*/) const {}

    /// The first wall that the body meets on its move.
    [[nodiscard]] virtual std::optional<Contact> sweep(const Box& body, const Point& move,
                                                       const Passage& passage) const = 0;

    /// The part of a move that runs along what a body met.
    [[nodiscard]] virtual Point slide(const Contact& contact, const Point& move) const {
        return contact.along_x ? Point{0, move.y} : Point{move.x, 0};
    }

    /// Whether any of an upright line, from `feet` to that height above, can be seen.
    [[nodiscard]] virtual bool in_sight(const Point& eye, const Point& feet, Number /*height*/) const {
        return !sweep({eye}, feet - eye, any_opening);
    }

    /// The length in which the limits of this body's paths are counted.
    [[nodiscard]] virtual Number pace(const Box& /*body*/) const { return 1; }

    /// Fills `corners`, the first one last. Without a whole path it gives false, and the way to the nearest place
    /// found.
    virtual bool find_path(const Route& route, SearchMemory& memory, std::vector<Point>& corners) const = 0;

    /// A natural place for the body, some steps from where it is. These are tried when it has to stand aside.
    [[nodiscard]] virtual Point beside(const Box& body, std::int32_t steps_x, std::int32_t steps_y) const {
        return body.centre + Point{body.half_x * (2 * steps_x), body.half_y * (2 * steps_y)};
    }

    [[nodiscard]] virtual bool inside(Name area, const Point& point) const = 0;

    /// Null unless it has floors and ceilings.
    virtual Sectors* sectors() { return nullptr; }
};

/// It refers to the level, which must outlive it.
std::unique_ptr<Space> make_space(const content::Level& level);

}  // namespace mobwright::space
