// Where a world's time goes, in the game's own names.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "mobwright/world.hpp"

namespace mobwright::sim {
struct Profile;
}  // namespace mobwright::sim

namespace mobwright::testkit {

struct Cost {
    std::string name{};
    std::uint64_t count = 0;
    double seconds = 0;
};

/// Each list has the dearest first, and nothing that never ran. sim/profile.hpp says what each counts.
struct Costs {
    std::vector<Cost> kinds{};
    std::vector<Cost> states{};
    std::vector<Cost> effects{};
    std::vector<Cost> rules{};
    std::vector<Cost> scripts{};
};

/// While it lasts, the world steps on one thread and reads the clock often. It must not be reloaded or destroyed.
class Profiler {
public:
    explicit Profiler(World& world);
    Profiler(const Profiler&) = delete;
    Profiler& operator=(const Profiler&) = delete;
    ~Profiler();

    [[nodiscard]] Costs costs() const;

private:
    World& world_;
    std::unique_ptr<sim::Profile> profile_;
};

}  // namespace mobwright::testkit
