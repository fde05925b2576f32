// Space as square tiles, one unit wide. Bodies move freely over them; only paths keep to the tiles.
#pragma once

#include <algorithm>
#include <cstdint>

#include "space/space.hpp"

namespace mobwright::space {

struct Tile {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend constexpr bool operator==(Tile, Tile) = default;
};

/// The tiles that a body takes when it stands squarely on them. Its anchor is the top left one.
struct Footprint {
    explicit Footprint(const Box& body);

    [[nodiscard]] Tile anchor_near(const Point& centre) const;
    [[nodiscard]] Point centre_at(Tile anchor, Number z) const;

    std::int32_t width;
    std::int32_t height;
};

class Grid final : public Space {
public:
    explicit Grid(const content::Level& level) : level_(level) {}

    [[nodiscard]] bool has_walls() const override { return true; }
    [[nodiscard]] bool fits(const Box& body, const Passage& passage) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Box& body, const Point& move,
                                               const Passage& passage) const override;
    void prefetch(const Point& place) const override;
    bool find_path(const Route& route, SearchMemory& memory, std::vector<Point>& corners) const override;
    [[nodiscard]] Point beside(const Box& body, std::int32_t steps_x, std::int32_t steps_y) const override;
    [[nodiscard]] bool inside(Name area, const Point& point) const override;

    /// Beyond the edge everything is.
    [[nodiscard]] bool blocked(Tile tile, const Passage& passage) const {
        if (!holds(tile)) return true;
        return (cell(tile) & (passage.by_air ? content::cell::stops_all : content::cell::stops_feet)) != 0;
    }

private:
    [[nodiscard]] bool holds(Tile tile) const {
        return tile.x >= 0 && tile.y >= 0 && tile.x < level_.width && tile.y < level_.height;
    }
    [[nodiscard]] const std::uint8_t& cell(Tile tile) const {
        return level_.cells[static_cast<unsigned>(tile.y * level_.width + tile.x)];
    }

    /// The tile of a coordinate, or the one just beyond the edge.
    [[nodiscard]] std::int32_t column(Number x) const {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(base::floor_whole(x), -1, level_.width));
    }
    [[nodiscard]] std::int32_t row(Number y) const {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(base::floor_whole(y), -1, level_.height));
    }

    const content::Level& level_;
};

}  // namespace mobwright::space
