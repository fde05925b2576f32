// Small games written inline, and a world that remembers its events.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mobwright/world.hpp"

namespace mobwright {

// For GoogleTest, which finds them by their argument.
void PrintTo(ActorId id, std::ostream* out);
void PrintTo(const Point& point, std::ostream* out);

}  // namespace mobwright

namespace mobwright::test {

/// Compiles the text as a game's only file, "game.toml".
Result<Content> compile(std::string_view toml);

/// Lays the text, key by key, over a small game. That has ticks of 100 ms; the stats `max_health` (100) and `power`
/// (1); the vars `health` and `n`; an open level, `field`; a mortal `being`, 0.8 wide, who walks a tile a tick and
/// leaves a `corpse`; a `hero`, who is a being tagged `player`; and a `thing`, which has neither body nor life.
Result<Content> compile_over_basics(std::string_view toml);

/// The value of a result. A failure ends the test with its findings.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}
void must(const Result<>& result);

/// "ok", or the code of the error.
template <class T>
std::string outcome(const Result<T>& result) {
    return result ? "ok" : result.error().code();
}

bool contains(std::string_view text, std::string_view part);

/// An event that outlives its step.
struct Happening {
    EventType type = EventType::spawned;
    Tick tick = 0;
    ActorId actor{};
    std::uint32_t life = 0;
    std::string kind{};
    std::string name{};
    ActorId other{};
    double amount = 0;
    std::string text{};

    friend bool operator==(const Happening&, const Happening&) = default;
};

std::vector<Happening> read_events(World& world);

/// A world under test. Every test that uses one also proves two things: that saving changes no future (see step), and
/// that no script faulted, unless the test asked for the faults.
class Stage {
public:
    /// The text is laid over the basic game.
    explicit Stage(std::string_view toml, const WorldOptions& options = {});
    explicit Stage(World world) : world_(std::move(world)) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    World* operator->() { return &world_; }

    ActorId spawn(const char* kind, double x = 0, double y = 0, std::vector<Setting> vars = {});
    void tell(ActorId actor, const char* message, ActorId from = {});
    void hit(ActorId victim, double amount, ActorId by = {});
    void apply(ActorId actor, const char* effect, ActorId by = {});
    void kill(ActorId victim, ActorId by = {}) { hit(victim, 1e9, by); }

    /// Steps the world in one call. Beside it a twin is saved and loaded at every tick, or at 300 evenly spread ones,
    /// and must have the same events and end with the same hash.
    void step(Tick ticks = 1);

    /// Goes on with a world that is loaded from this one's save.
    void reload();

    [[nodiscard]] double number(ActorId actor, const char* stat_or_var) const;
    [[nodiscard]] double health(ActorId actor) const { return number(actor, "health"); }
    [[nodiscard]] Value value(ActorId actor, const char* stat_or_var) const;
    [[nodiscard]] ActorInfo info(ActorId actor) const;
    [[nodiscard]] Point at(ActorId actor) const;
    [[nodiscard]] bool exists(ActorId actor) const;
    [[nodiscard]] bool has_tag(ActorId actor, std::string_view tag) const;
    [[nodiscard]] std::size_t population(const char* tag) const;
    /// Ends the test unless exactly one actor has the tag.
    [[nodiscard]] ActorId only(const char* tag) const;
    /// Such as "coin=3 mail=1(worn)".
    [[nodiscard]] std::string items(ActorId actor) const;
    /// How many of an item the whole world holds.
    [[nodiscard]] std::int64_t total(std::string_view item) const;

    /// The events of a type so far, of one actor or of all.
    std::vector<Happening> events(EventType type, ActorId actor = {});
    std::size_t count(EventType type, ActorId actor = {}) { return events(type, actor).size(); }
    /// Ends the test if there is none.
    Happening last(EventType type, ActorId actor = {});
    /// Those events as "tick:name=amount", without what is empty or zero. Text takes the place of the name.
    std::string trace(EventType type, ActorId actor = {});
    /// What scripts have emitted, as a trace.
    std::string marks(ActorId actor = {}) { return trace(EventType::emitted, actor); }
    /// The types of all events so far, in order.
    std::string types();
    /// The text of each fault so far, a line each.
    std::string faults();
    /// Forgets the events so far.
    void forget();

private:
    void collect();

    World world_;
    std::vector<Happening> history_;
    std::string unseen_faults_;
};

}  // namespace mobwright::test
