#include <algorithm>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "testkit/diff.hpp"
#include "testkit/soak/venue.hpp"
#include "world/state.hpp"

namespace mobwright::testkit::soak {
namespace {

bool same_event(const Event& a, const Event& b) {
    const auto all = [](const Event& e) {
        return std::tie(e.type, e.life, e.tick, e.actor, e.kind, e.name, e.other, e.amount, e.text);
    };
    return all(a) == all(b);
}

/// Such as ": snake 2:7 has body.target = '' instead of '1:3'".
std::string first_difference(const World& world, const World& twin) {
    const Result<std::vector<Difference>> differences = diff(world.save(), twin.save());
    if (!differences || differences->empty()) return {};
    const Difference& first = differences->front();
    const std::string who = first.actor ? first.kind + " " + to_string(first.actor) : "the world";
    if (first.field.empty()) return base::join({": only one of them has ", who});
    return base::join({": ", who, " has ", first.field, " = ", base::quoted(first.first), " instead of ",
                       base::quoted(first.second)});
}

class Twins final : public Venue {
public:
    explicit Twins(const Opening& opening) : world_(open(opening, true)), twin_(open(opening, false)) {}

    [[nodiscard]] const World& world() const override { return world_; }

    Result<> perform(const Action& action) override {
        if (action.verb == Verb::load) load();
        call(twin_, action);
        return call(world_, action);
    }

    void step() override {
        world_.step();
        twin_.step();
    }

    std::span<const Event> events() override {
        const std::span<const Event> events = world_.events();
        if (!violation && !world_.violations().empty()) violation = world_.violations().front();
        if (!std::ranges::equal(events, twin_.events(), same_event)) {
            compare();
            violated("load_changed_events", "a world that was saved and loaded has other events than one that was not");
        }
        return events;
    }

    void compare() override {
        if (violation || world_.hash() == twin_.hash()) return;
        violated("load_changed_future",
                 "a world that was saved and loaded differs from one that was not" + first_difference(world_, twin_));
    }

    /// It records the twin, with a new segment at each load. A replay then does just what the loaded world did, and is
    /// held to the twin's hashes.
    void record() override {
        twin_.record({.hash_every = 1, .after = recording_ ? &twin_ : nullptr});
        recording_ = true;
    }

    [[nodiscard]] std::vector<std::byte> recording() const override { return twin_.recording(); }

private:
    void load() {
        Result<World> loaded = World::load(world_.content(), world_.save(), {.invariants = true});
        if (recording_) record();
        if (loaded) {
            world_ = std::move(*loaded);
        } else {
            violated("load_refused", "the world's own save was refused: " + loaded.error().findings.front().message);
        }
    }

    World world_;
    World twin_;
    bool recording_ = false;
};

}  // namespace

World open(const Opening& opening, bool invariants) {
    return world::create(opening.content, {opening.seed, opening.difficulty}, opening.levels,
                         {.invariants = invariants});
}

std::unique_ptr<Venue> twins(const Opening& opening) { return std::make_unique<Twins>(opening); }

}  // namespace mobwright::testkit::soak
