// A running world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mobwright/content.hpp"
#include "mobwright/events.hpp"
#include "mobwright/inspect.hpp"
#include "mobwright/result.hpp"
#include "mobwright/values.hpp"
#include "mobwright/view.hpp"

namespace mobwright {

class World;

struct WorldOptions {
    std::uint64_t seed = 0;
    NameRef difficulty{};                   ///< The game's default when empty.
    NameRef level{};                        ///< When set, the world has this level alone.
    EventTypes events = EventTypes::all();  ///< The types to report.
    bool invariants = false;  ///< Check the world after every tick and call; see World::violations. It is slow.
    bool host_space = false;  ///< The host moves the bodies and judges sight; see World::intents. A save keeps this.
};

struct LoadOptions {
    EventTypes events = EventTypes::all();
    bool invariants = false;
    bool drop_unknown = false;  ///< Leave out what the game no longer defines, as when a mod is switched off.
};

struct ReloadOptions {
    bool drop_unknown = false;
};

struct ExportOptions {
    bool leave = false;  ///< Remove it and its pets from the world, with no death, as at a logout.
};

struct ImportOptions {
    NameRef level{};            ///< When empty, the one that it left; or the game's first, if the world lacks that.
    std::optional<Point> at{};  ///< When empty, where it left, or in any other level the start.
    bool drop_unknown = false;
};

struct RecordOptions {
    /// The ticks between hashes. With 0 they are as close as they can be while costing a few percent.
    Tick hash_every = 0;
    /// A world whose recording this one continues, as after a load. That world stops recording.
    World* after = nullptr;
};

struct SpawnOptions {
    NameRef level{};            ///< The game's first level when empty.
    std::optional<Point> at{};  ///< The level's start when empty. A solid body takes the nearest free place.
    Number facing{};
    std::vector<Setting> vars{};
    std::uint64_t key = 0;  ///< See World::set_key.
    ActorId master{};       ///< As if this actor had spawned it: in its level, and by default at its place.
};

struct HitOptions {
    NameRef cause{};  ///< A tag such as "fire".
    ActorId by{};
};

struct EffectOptions {
    ActorId by{};
    std::optional<Tick> lasts{};  ///< Instead of the effect's own duration.
    std::vector<Setting> vars{};
};

struct MessageOptions {
    ActorId from{};
    Tick after = 0;
    std::vector<Setting> arguments{};
};

enum class Sleep : std::uint8_t { automatic, asleep, awake };

/// A box around an actor's position, with its feet at that height.
struct BodyInfo {
    Point size{};
    Number stride{};  ///< How far it walks in a tick.
    bool solid = false;
    bool flies = false;
};

/// Threads on which levels can step side by side.
struct Threads {
    unsigned count = 1;
    /// Calls `work` on up to `count` threads at once, perhaps its own too, and waits for all. It must not throw.
    std::function<void(const std::function<void()>& work)> run{};
};

struct Census {
    std::size_t actors = 0;
    std::size_t awake = 0;
    std::uint64_t deaths = 0;  ///< Since the world was created, through any saves.
    std::uint64_t faults = 0;
};

/// A world never calls the host, and holds nothing in common with another but its immutable content.
///
/// A call on an actor applies at once, with all that follows from it. It fails with the code "gone" if the actor's life
/// has ended, "unknown_name" if the game has no such definition, or the reason for which a rule refused it.
/// Use one world from one thread at a time.
class World {
public:
    /// Places the actors of every level, at tick 0.
    static Result<World> create(const Content& content, const WorldOptions& options = {});

    /// With the same content, the loaded world has the same future as the one that was saved: no rule runs, and no
    /// event is reported. With changed content it is adapted, as changes() tells, or refused.
    static Result<World> load(const Content& content, std::span<const std::byte> save, const LoadOptions& options = {});

    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// A world with the same future, which shares nothing that changes. It has no recording, threads or unread events.
    /// It is not for a peer's world.
    [[nodiscard]] World clone() const;

    /// Goes on under other content, exactly as a save and a load would. After an error nothing has changed.
    /// Unread events, threads and a recording carry over. Names of the old content must be looked up again.
    Result<> reload(const Content& content, const ReloadOptions& options = {});

    /// What the last load, reload or import had to change to fit the content. Each is a warning.
    [[nodiscard]] std::span<const Finding> changes() const;

    /// Advances time. Ticks in which nothing is due cost nothing. A server's or a peer's world refuses, with "shared".
    Result<> step(Tick ticks = 1);

    /// From now on a tick in which several levels are due runs on these. No result depends on them.
    void lend(Threads threads);

    /// The next tick at which anything is due, if anything is.
    [[nodiscard]] std::optional<Tick> next_deadline() const;

    /// The unread events of these types, in order. They are valid until the next call to events(), step() or reload().
    /// A step discards the unread events of earlier steps.
    std::span<const Event> events(EventTypes types = EventTypes::all());

    /// A hint that calls on these actors follow. In a large world their memory is then fetched together, not in turn.
    void prefetch(std::span<const ActorId> actors) const;

    /// Fills `into` with the actors whose bodies are in the region. One that waits to respawn has none.
    Result<> view(const Region& region, View& into) const;

    /// A peer's world cannot be saved: it gives only a note, which load() refuses with "shared".
    [[nodiscard]] std::vector<std::byte> save() const;

    /// Covers all that a save holds. It costs about as much as one.
    [[nodiscard]] std::uint64_t hash() const;

    /// Starts to record the game, a save, and each call that changes the world. A peer's world refuses, with "shared".
    Result<> record(const RecordOptions& options = {});

    /// All that has been recorded so far, for replay(). It is empty if record() has never succeeded.
    [[nodiscard]] std::vector<std::byte> recording() const;

    // What a player may do. The actor's `before` hooks can change or refuse these.

    Result<> walk(ActorId actor, Point to);
    Result<> follow(ActorId actor, ActorId other);
    /// One tick's walk in a direction, in degrees.
    Result<> move(ActorId actor, Number heading);
    Result<> stop(ActorId actor);
    /// Uses an ability, or a carried item, on an actor or at a place.
    Result<> use(ActorId actor, NameRef what, ActorId other = {});
    Result<> use_at(ActorId actor, NameRef what, Point at);
    Result<> say(ActorId actor, std::string_view words);
    Result<> interact(ActorId actor, ActorId other);
    /// Takes what a corpse, chest or pile within reach holds.
    Result<> loot(ActorId actor, ActorId holder);
    Result<> wear(ActorId actor, NameRef item);
    Result<> take_off(ActorId actor, NameRef item);
    Result<> drop(ActorId actor, NameRef item, std::int64_t count = 1);

    // What only the game may do.

    Result<ActorId> spawn(NameRef kind, const SpawnOptions& options = {});
    Result<> remove(ActorId actor);
    /// Stands up one that is down, raises a corpse, or starts the actor's next life.
    Result<> revive(ActorId actor);
    Result<> place(ActorId actor, const Place& to);
    /// Sends it in a straight line until it hits something or the ticks run out.
    Result<> launch(ActorId actor, Point units_per_tick, std::optional<Tick> ticks = {});
    Result<> damage(ActorId actor, Number amount, const HitOptions& options = {});
    Result<> heal(ActorId actor, Number amount, ActorId by = {});
    Result<> apply(ActorId actor, NameRef effect, const EffectOptions& options = {});
    Result<> cure(ActorId actor, NameRef effect_or_tag);
    Result<> give(ActorId actor, NameRef item, std::int64_t count = 1);
    /// Runs the actor's `on.told` hook, now or later.
    Result<> tell(ActorId actor, NameRef message, const MessageOptions& options = {});
    /// Assigns a var, "target" or "facing".
    Result<> set(ActorId actor, NameRef var, const Value& value);
    /// Holds an actor asleep or awake whoever is near. A direct hit ends a held sleep.
    Result<> set_sleep(ActorId actor, Sleep sleep);

    /// Keeps a number of the host's own with the actor, such as its entity's id. Views, intents and events have it. It
    /// lasts through the actor's lives and through saves, so it should not be an address.
    Result<> set_key(ActorId actor, std::uint64_t key);

    /// The actor with its items, effects, cooldowns and pets, as a file.
    Result<std::vector<std::byte>> export_character(ActorId actor, const ExportOptions& options = {});
    /// It and its pets get new ids, and their timers go on where they stopped. They forget everyone else.
    Result<ActorId> import_character(std::span<const std::byte> character, const ImportOptions& options = {});

    // The host's space. What is out of date fails with the code "stale", and changes nothing.

    /// All that is open now, by level and actor; one that is no longer listed is over. Valid until it is asked again.
    std::span<const Intent> intents();
    /// The body is there now. What it has passed over is touched.
    Result<> moved(ActorId actor, Point at);
    /// Closes an intent: it arrived, or it sees; or else it was stopped, by `hit` if that is an actor.
    Result<> answer(IntentId intent, bool yes, ActorId hit = {});
    /// The actor's body has bumped into another, whose `on.touch` runs.
    Result<> touched(ActorId actor, ActorId other);

    // Questions. They change nothing.

    [[nodiscard]] const Content& content() const;  ///< The reference lasts until a reload.
    [[nodiscard]] Tick tick() const;
    [[nodiscard]] Census census() const;
    /// By level, then by id. A tag may also be the name of a kind. An unknown tag has no actors.
    [[nodiscard]] std::vector<ActorId> actors(NameRef tag = {}) const;
    /// A level's tiles, for drawing or colliders: a text for each row, in which # blocks, ~ stops feet and . is open.
    [[nodiscard]] Result<std::vector<std::string>> tiles(NameRef level = {}) const;
    /// Reads a stat, a var, "target" or "facing".
    [[nodiscard]] Result<Value> get(ActorId actor, NameRef stat_or_var) const;
    [[nodiscard]] Result<Point> position(ActorId actor) const;
    [[nodiscard]] Result<BodyInfo> body(ActorId actor) const;
    [[nodiscard]] Result<ActorInfo> describe(ActorId actor) const;
    /// `name` is the stat, or the ability or item, and `other` is the ability's target.
    [[nodiscard]] Result<Explanation> why(ActorId actor, Question question, NameRef name = {},
                                          ActorId other = {}) const;
    /// The first hundred broken invariants, if they are switched on. Each is a fault of Mobwright's, never of a game's.
    [[nodiscard]] std::span<const Finding> violations() const;

private:
    friend struct Internals;
    struct Held;
    explicit World(std::unique_ptr<Held> held);

    std::unique_ptr<Held> held_;
};

struct ReplayOptions {
    std::optional<Tick> until{};  ///< Stop once this tick, and the calls made in it, have been played.
    EventTypes events = {};       ///< Those to keep for World::events, from the last load on.
    bool invariants = false;
};

struct Divergence {
    Tick tick = 0;       ///< The first at which a recorded hash differed.
    Tick agreed_at = 0;  ///< The last at which one was the same.
};

struct Replay {
    World world;  ///< As it was left: at the end, at `until`, or where it diverged.
    std::optional<Divergence> divergence{};
    /// False if a release with other rules made it. It is then played to its end, and no hash is compared.
    bool same_rules = true;
};

/// Plays again what World::record made. A recording holds its own game.
Result<Replay> replay(std::span<const std::byte> recording, const ReplayOptions& options = {});

}  // namespace mobwright
