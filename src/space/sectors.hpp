// Space as a floor plan. The plan is content. The heights here are an index of the actors that are floors and ceilings.
#pragma once

#include <cstdint>
#include <vector>

#include "space/space.hpp"

namespace mobwright::space {

/// From a floor to a ceiling.
struct Room {
    Number floor = -base::largest;
    Number ceiling = base::largest;

    [[nodiscard]] Number height() const { return ceiling - floor; }
    [[nodiscard]] Room and_also(const Room& other) const {
        return {std::max(floor, other.floor), std::min(ceiling, other.ceiling)};
    }
    friend bool operator==(const Room&, const Room&) = default;
};

struct Crossing {
    Fraction when{};
    std::uint32_t line = content::no_line;
    bool from_front = false;
};

/// Memory for floods.
struct Flood {
    std::vector<bool> reached;  ///< By sector.
    std::vector<std::uint16_t> sectors;
};

class Sectors final : public Space {
public:
    static constexpr std::uint32_t nobody = 0xFFFF'FFFF;

    explicit Sectors(const content::Level& level);

    [[nodiscard]] bool has_walls() const override { return true; }
    [[nodiscard]] bool fits(const Box& body, const Passage& passage) const override;
    [[nodiscard]] std::optional<Contact> sweep(const Box& body, const Point& move,
                                               const Passage& passage) const override;
    [[nodiscard]] Point slide(const Contact& contact, const Point& move) const override;
    [[nodiscard]] bool in_sight(const Point& eye, const Point& feet, Number height) const override;
    [[nodiscard]] Number pace(const Box& body) const override;
    bool find_path(const Route& route, SearchMemory& memory, std::vector<Point>& corners) const override;
    [[nodiscard]] bool inside(Name area, const Point& point) const override;
    Sectors* sectors() override { return this; }

    /// Whether no line is near the body's move, so that it stays in one sector. It may say no when none is.
    [[nodiscard]] bool is_open(const Box& body, const Point& move) const;

    /// The highest floor and the lowest ceiling that the body overlaps. Outside every sector there are none.
    [[nodiscard]] Room room_for(const Box& body) const;

    /// The opening of a line, if only its heights could stop such a body.
    [[nodiscard]] std::optional<Room> opening(std::uint32_t line, const Passage& passage) const;

    /// The lines with an actor that a point crosses, in order.
    void list_crossings(const Point& from, const Point& to, std::vector<Crossing>& crossings) const;

    [[nodiscard]] Point nearest_on(std::uint32_t line, const Point& point) const;

    /// Lists the sectors that a noise reaches.
    void flood(std::uint16_t from, Flood& flood) const;

    const content::FloorPlan& plan;
    std::vector<Room> rooms;                 ///< By sector.
    std::vector<std::uint8_t> taken;         ///< By sector: a bit each for its floor and ceiling, if an actor is that.
    std::vector<std::uint32_t> line_actors;  ///< By line: whatever key the rules give, or `nobody`.

private:
    template <class Visit>
    bool for_each_crossing(const Point& from, const Point& to, Visit visit) const;
    [[nodiscard]] bool stops(std::uint32_t line, const Point& at, const Passage& passage) const;

    const std::vector<Name>& areas_;
};

}  // namespace mobwright::space
