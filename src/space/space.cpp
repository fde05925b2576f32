#include "space/space.hpp"

#include "space/grid.hpp"

namespace mobwright::space {
namespace {

class OpenSpace final : public Space {
public:
    [[nodiscard]] bool has_walls() const override { return false; }
    [[nodiscard]] bool fits(const Box& /*body*/, Passage /*passage*/) const override { return true; }
    [[nodiscard]] bool inside(Name /*area*/, const Point& /*point*/) const override { return false; }

    [[nodiscard]] std::optional<Contact> sweep(const Box& /*body*/, const Point& /*move*/,
                                               Passage /*passage*/) const override {
        return std::nullopt;
    }

    bool find_path(const Route& /*route*/, SearchMemory& /*memory*/, std::vector<Point>& corners) const override {
        corners.clear();
        return true;
    }

    [[nodiscard]] Point beside(const Box& body, std::int32_t steps_x, std::int32_t steps_y) const override {
        return body.centre + Point{body.half_x * (2 * steps_x), body.half_y * (2 * steps_y)};
    }
};

}  // namespace

std::unique_ptr<const Space> make_space(const content::Level& level) {
    if (level.width == 0) return std::make_unique<OpenSpace>();
    return std::make_unique<Grid>(level);
}

}  // namespace mobwright::space
