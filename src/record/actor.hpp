// An actor is a value: everything about it that can change is here.
//
// To add a field, add the member and its line in fields(). Saves, hashes and comparisons then have it.
#pragma once

#include <cstdint>
#include <vector>

#include "base/word.hpp"
#include "content/game.hpp"
#include "mobwright/inspect.hpp"
#include "record/field.hpp"
#include "record/times.hpp"

namespace mobwright::record {

/// Names one of an actor's effects or timers, among those that it has now. 0 is the actor itself.
using Serial = std::uint16_t;

inline constexpr Serial most_pending = 1000;

/// One word of a var: of the actor, of one of its effects, or an argument of one of its timers.
struct Var {
    VarId name{};
    Serial owner = 0;
    Scalar type = Scalar::number;
    Word value{};

    friend bool operator==(const Var&, const Var&) = default;
};

inline const Var* find_var(const std::vector<Var>& vars, VarId name, Serial owner = 0) {
    // The two are compared as one word.
    const auto both = [](VarId low, Serial high) { return std::uint32_t{low.index} | std::uint32_t{high} << 16; };
    for (const Var& var : vars) {
        if (both(var.name, var.owner) == both(name, owner)) return &var;
    }
    return nullptr;
}

enum class Wakefulness : std::uint8_t { awake, held_awake, asleep, held_asleep };

/// What a due actor needs first.
struct Core {
    Ref ref{};
    Number vital{};
    std::uint32_t draws = 0;
    KindId kind{};
    Status status = Status::inert;
    Wakefulness sleep = Wakefulness::awake;

    [[nodiscard]] bool asleep() const { return sleep >= Wakefulness::asleep; }

    static constexpr auto fields() {
        return std::tuple{
            field(1, "id", &Core::ref, Seen::everyone),        field(2, "kind", &Core::kind, Seen::everyone),
            field(3, "status", &Core::status, Seen::everyone), field(4, "vital", &Core::vital, Seen::everyone),
            field(5, "sleep", &Core::sleep, Seen::everyone),   field(6, "draws", &Core::draws)};
    }
    friend bool operator==(const Core&, const Core&) = default;
};

/// What a moving actor needs.
struct Body {
    static constexpr std::uint32_t endless = 0xFFFF'FFFF;

    Point at{};
    Number velocity_x{};
    Number velocity_y{};
    Ref target{};
    std::uint32_t heading = 0;  ///< In millionths of a degree.
    std::uint32_t flight = 0;   ///< The ticks that its launch has left.

    static constexpr auto fields() {
        return std::tuple{field(1, "at", &Body::at, Seen::everyone),
                          field(2, "facing", &Body::heading, Seen::everyone),
                          field(3, "target", &Body::target, Seen::everyone),
                          field(4, "velocity_x", &Body::velocity_x, Seen::everyone),
                          field(5, "velocity_y", &Body::velocity_y, Seen::everyone),
                          field(6, "flight", &Body::flight, Seen::everyone)};
    }
    friend bool operator==(const Body&, const Body&) = default;
};

struct Effect {
    Deadline due{};
    Deadline ends{};
    Ref source{};
    EffectId name{};
    Serial serial = 0;

    [[nodiscard]] std::size_t sort() const { return name.index; }

    static constexpr auto fields() {
        return std::tuple{field(1, "name", &Effect::name, Seen::everyone),
                          field(2, "serial", &Effect::serial, Seen::everyone), field(3, "due", &Effect::due),
                          field(4, "ends", &Effect::ends, Seen::everyone), field(5, "source", &Effect::source)};
    }
    friend bool operator==(const Effect&, const Effect&) = default;
};

/// An effect that waits its turn. It has no tags, modifiers or hooks meanwhile, and its deadlines are paused.
struct Queued {
    Effect effect{};
    bool started = false;

    static constexpr auto fields() {
        return std::tuple{field(1, "effect", &Queued::effect, Seen::controller), field(2, "started", &Queued::started)};
    }
    friend bool operator==(const Queued&, const Queued&) = default;
};

struct Timer {
    Deadline due{};
    Ref sender{};
    Name message{};
    Serial serial = 0;

    static std::size_t sort() { return 0; }

    static constexpr auto fields() {
        return std::tuple{field(1, "message", &Timer::message), field(2, "serial", &Timer::serial),
                          field(3, "due", &Timer::due), field(4, "sender", &Timer::sender)};
    }
    friend bool operator==(const Timer&, const Timer&) = default;
};

struct Stack {
    ItemId item{};
    bool worn = false;  ///< One of them is.
    std::int64_t count = 0;

    static constexpr auto fields() {
        return std::tuple{field(1, "item", &Stack::item, Seen::everyone),
                          field(2, "count", &Stack::count, Seen::everyone),
                          field(3, "worn", &Stack::worn, Seen::everyone)};
    }
    friend bool operator==(const Stack&, const Stack&) = default;
};

struct Cooldown {
    Name name{};
    Moment ready{};  ///< When a charge is next there.
    Moment full{};   ///< When they all are.

    static constexpr auto fields() {
        return std::tuple{field(1, "name", &Cooldown::name, Seen::controller),
                          field(2, "ready", &Cooldown::ready, Seen::controller),
                          field(3, "full", &Cooldown::full, Seen::controller)};
    }
    friend bool operator==(const Cooldown&, const Cooldown&) = default;
};

struct Threat {
    Ref who{};
    Number amount{};

    static constexpr auto fields() {
        return std::tuple{field(1, "who", &Threat::who), field(2, "amount", &Threat::amount)};
    }
    friend bool operator==(const Threat&, const Threat&) = default;
};

struct Spot {
    LevelId level{};
    Point at{};

    static constexpr auto fields() { return std::tuple{field(1, "level", &Spot::level), field(2, "at", &Spot::at)}; }
    friend bool operator==(const Spot&, const Spot&) = default;
};

/// The goal and plan stay after a walk ends, so that a search that failed is not made again at once.
struct Walk {
    bool under_way = false;
    bool complete = false;   ///< The plan goes all the way.
    bool postponed = false;  ///< It has no plan yet, since the level had searched enough for one tick.
    std::uint8_t stalls = 0;
    std::uint16_t limit = 0;
    Ref whom{};
    Point goal{};  ///< Where the goal was when the plan was made.
    Number within{};
    Moment retry{};
    std::vector<Point> path{};  ///< Its corners, the next one last.

    static constexpr auto fields() {
        return std::tuple{field(1, "under_way", &Walk::under_way, Seen::everyone),
                          field(2, "whom", &Walk::whom),
                          field(3, "goal", &Walk::goal),
                          field(4, "within", &Walk::within),
                          field(5, "limit", &Walk::limit),
                          field(6, "complete", &Walk::complete),
                          field(7, "path", &Walk::path),
                          field(8, "stalls", &Walk::stalls),
                          field(9, "retry", &Walk::retry),
                          field(10, "postponed", &Walk::postponed)};
    }
    friend bool operator==(const Walk&, const Walk&) = default;
};

struct Cast {
    Name what{};
    bool channelling = false;
    bool at_a_place = false;
    Ref target{};
    Deadline due{};
    std::int64_t channel_left = 0;  ///< Ticks, after `due`.
    Point aim{};

    static constexpr auto fields() {
        return std::tuple{
            field(1, "what", &Cast::what, Seen::everyone), field(2, "target", &Cast::target, Seen::everyone),
            field(3, "due", &Cast::due, Seen::everyone),   field(4, "channelling", &Cast::channelling, Seen::everyone),
            field(5, "channel_left", &Cast::channel_left), field(6, "at_a_place", &Cast::at_a_place, Seen::everyone),
            field(7, "aim", &Cast::aim, Seen::everyone)};
    }
    friend bool operator==(const Cast&, const Cast&) = default;
};

/// The blow that ended a life, or brought it down.
struct Fate {
    Moment when{};
    Ref blame{};
    Ref credit{};
    KindId blame_kind{};
    KindId credit_kind{};
    EffectId effect{};
    Name cause{};  ///< The first of its tags.

    static constexpr auto fields() {
        return std::tuple{field(1, "when", &Fate::when),
                          field(2, "blame", &Fate::blame),
                          field(3, "credit", &Fate::credit),
                          field(4, "blame_kind", &Fate::blame_kind),
                          field(5, "credit_kind", &Fate::credit_kind),
                          field(6, "effect", &Fate::effect),
                          field(7, "cause", &Fate::cause)};
    }
    friend bool operator==(const Fate&, const Fate&) = default;
};

/// The floor, ceiling or line that an actor is.
struct Fixing {
    content::Part part = content::Part::none;
    Name name{};

    explicit operator bool() const { return part != content::Part::none; }

    static constexpr auto fields() {
        return std::tuple{field(1, "part", &Fixing::part, Seen::everyone),
                          field(2, "name", &Fixing::name, Seen::everyone)};
    }
    friend bool operator==(const Fixing&, const Fixing&) = default;
};

/// What the host has said, or has been asked, about one line of sight.
struct Sighting {
    Ref whom{};
    Point at{};                  ///< If it is of nobody.
    std::uint32_t question = 0;  ///< The open intent.
    bool known = false;
    bool visible = false;
    Moment asked{};

    static constexpr auto fields() {
        return std::tuple{field(1, "whom", &Sighting::whom),         field(2, "at", &Sighting::at),
                          field(3, "question", &Sighting::question), field(4, "known", &Sighting::known),
                          field(5, "visible", &Sighting::visible),   field(6, "asked", &Sighting::asked)};
    }
    friend bool operator==(const Sighting&, const Sighting&) = default;
};

/// What an actor has asked of the host's space. Each open intent has its number, and 0 is none.
struct Intents {
    std::uint32_t issued = 0;
    std::uint32_t motion = 0;  ///< Its launch, or else its walk.
    std::uint32_t placing = 0;
    std::uint32_t stepping = 0;
    bool diverted = false;
    bool balked = false;  ///< The host could not make its last step.
    Point step{};
    std::vector<Sighting> sightings{};  ///< The one asked last is last.

    static constexpr auto fields() {
        return std::tuple{field(1, "issued", &Intents::issued),     field(2, "motion", &Intents::motion),
                          field(3, "placing", &Intents::placing),   field(4, "stepping", &Intents::stepping),
                          field(5, "diverted", &Intents::diverted), field(6, "balked", &Intents::balked),
                          field(7, "step", &Intents::step),         field(8, "sightings", &Intents::sightings)};
    }
    friend bool operator==(const Intents&, const Intents&) = default;
};

/// What only some actors need. One that needs none of it has none. What every step reads comes first.
struct Detail {
    std::vector<Var> vars{};
    StateId state{};         ///< None for 'idle'.
    std::uint16_t step = 0;  ///< The one that runs next.
    KindId was{};
    bool spent = false;     ///< It is down because its vital ran out, and gets it back on rising.
    bool thrown = false;    ///< Another actor launched it.
    bool piercing = false;  ///< Its launch passes through bodies.
    bool falling = false;
    Deadline state_due{};
    Deadline look_due{};
    Deadline life_due{};  ///< When it rises or respawns.
    Tick wait = 0;        ///< The whole length of the wait that ends at `state_due`.
    std::uint64_t key = 0;
    Fixing fixing{};
    Name frame{};
    Cast cast{};
    Walk walk{};
    Ref master{};
    Ref blame{};   ///< Of a missile: who is blamed for its hits.
    Ref credit{};  ///< Who is credited with its kills, if not itself.
    Ref corpse_of{};
    Ref homing{};
    Ref seen{};
    Ref heard{};
    Spot home{};
    std::vector<Queued> queued{};
    std::vector<Stack> items{};
    std::vector<Cooldown> cooldowns{};
    std::vector<Threat> threats{};
    std::vector<Ref> minions{};
    Fate fate{};
    Number velocity_z{};

    Intents intents{};

    static constexpr auto fields() {
        return std::tuple{field(1, "vars", &Detail::vars, Seen::everyone),
                          field(2, "state", &Detail::state, Seen::everyone),
                          field(3, "step", &Detail::step, Seen::everyone),
                          field(4, "state_due", &Detail::state_due, Seen::everyone),
                          field(5, "look_due", &Detail::look_due),
                          field(6, "life_due", &Detail::life_due, Seen::everyone),
                          field(7, "spent", &Detail::spent),
                          field(8, "cast", &Detail::cast, Seen::everyone),
                          field(9, "walk", &Detail::walk, Seen::everyone),
                          field(10, "master", &Detail::master, Seen::everyone),
                          field(11, "blame", &Detail::blame),
                          field(12, "credit", &Detail::credit, Seen::controller),
                          field(13, "corpse_of", &Detail::corpse_of, Seen::everyone),
                          field(14, "was", &Detail::was, Seen::everyone),
                          field(15, "homing", &Detail::homing),
                          field(16, "seen", &Detail::seen),
                          field(17, "heard", &Detail::heard, Seen::controller),
                          field(18, "home", &Detail::home, Seen::controller),
                          field(19, "queued", &Detail::queued, Seen::controller),
                          field(20, "items", &Detail::items, Seen::everyone),
                          field(21, "cooldowns", &Detail::cooldowns, Seen::controller),
                          field(22, "threats", &Detail::threats),
                          field(23, "minions", &Detail::minions),
                          field(24, "frame", &Detail::frame, Seen::everyone),
                          field(25, "fate", &Detail::fate),
                          field(26, "thrown", &Detail::thrown),
                          field(27, "piercing", &Detail::piercing),
                          field(28, "falling", &Detail::falling, Seen::everyone),
                          field(29, "velocity_z", &Detail::velocity_z, Seen::everyone),
                          field(30, "fixing", &Detail::fixing, Seen::everyone),
                          field(31, "wait", &Detail::wait, Seen::everyone),
                          field(32, "key", &Detail::key),
                          field(33, "intents", &Detail::intents)};
    }
    friend bool operator==(const Detail&, const Detail&) = default;
};

/// The whole of an actor, as it travels and is stored. A level keeps these parts apart, by how often each is needed.
struct Actor {
    Core core{};
    Body body{};
    std::vector<Effect> effects{};
    std::vector<Timer> timers{};
    Detail detail{};

    static constexpr auto fields() {
        return std::tuple{field(1, "core", &Actor::core, Seen::everyone),
                          field(2, "body", &Actor::body, Seen::everyone),
                          field(3, "effects", &Actor::effects, Seen::everyone), field(4, "timers", &Actor::timers),
                          field(5, "detail", &Actor::detail, Seen::everyone)};
    }
    friend bool operator==(const Actor&, const Actor&) = default;
};

/// How many values an enumeration has, for checking one that is read. Files store their numbers, so a new one goes
/// last.
constexpr unsigned count_of(Status /*any*/) { return 4; }
constexpr unsigned count_of(Wakefulness /*any*/) { return 4; }
constexpr unsigned count_of(Scalar /*any*/) { return 5; }
constexpr unsigned count_of(content::Part /*any*/) { return 4; }

}  // namespace mobwright::record
