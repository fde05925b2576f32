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

/// Sight goes by air.
enum class Passage : std::uint8_t { on_foot, by_air };

struct Route {
    Box body{};
    Passage passage = Passage::on_foot;
    Box goal{};  ///< The body's centre is to come within `within` of this.
    Number within{};
    std::uint16_t limit = 0;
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
    [[nodiscard]] virtual bool fits(const Box& body, Passage passage) const = 0;

    /// The first wall that the body meets on its move.
    [[nodiscard]] virtual std::optional<Contact> sweep(const Box& body, const Point& move, Passage passage) const = 0;

    /// Fills `corners`, the first one last. Without a whole path it gives false, and the way to the nearest place
    /// found.
    virtual bool find_path(const Route& route, SearchMemory& memory, std::vector<Point>& corners) const = 0;

    /// A natural place for the body, some steps from where it is. These are tried when it has to stand aside.
    [[nodiscard]] virtual Point beside(const Box& body, std::int32_t steps_x, std::int32_t steps_y) const = 0;

    [[nodiscard]] virtual bool inside(Name area, const Point& point) const = 0;
};

/// It refers to the level, which must outlive it.
std::unique_ptr<const Space> make_space(const content::Level& level);

}  // namespace mobwright::space
