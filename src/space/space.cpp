#include "space/space.hpp"

#include "space/grid.hpp"
#include "space/sectors.hpp"

namespace mobwright::space {
namespace {

class OpenSpace final : public Space {
public:
    [[nodiscard]] bool has_walls() const override { return false; }
    [[nodiscard]] bool fits(const Box& /*body*/, const Passage& /*passage*/) const override { return true; }
    [[nodiscard]] bool inside(Name /*area*/, const Point& /*point*/) const override { return false; }

    [[nodiscard]] std::optional<Contact> sweep(const Box& /*body*/, const Point& /*move*/,
                                               const Passage& /*passage*/) const override {
        return std::nullopt;
    }

    bool find_path(const Route& /*route*/, SearchMemory& /*memory*/, std::vector<Point>& corners) const override {
        corners.clear();
        return true;
    }
};

}  // namespace

std::unique_ptr<Space> make_space(const content::Level& level) {
    if (!level.plan.empty()) return std::make_unique<Sectors>(level);
    if (level.width == 0) return std::make_unique<OpenSpace>();
    return std::make_unique<Grid>(level);
}

}  // namespace mobwright::space
