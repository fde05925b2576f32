// A game's definitions, compiled. Nothing here changes once compile() has returned.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/word.hpp"
#include "content/builtins.hpp"
#include "content/floor_plan.hpp"
#include "content/hooks.hpp"
#include "content/script.hpp"
#include "content/succession.hpp"
#include "content/symbols.hpp"
#include "mobwright/result.hpp"

namespace mobwright::content {

template <class Range, class Item>
bool has(const Range& range, const Item& item) {
    for (const auto& each : range) {
        if (each == item) return true;
    }
    return false;
}

/// A kind's body and senses are stats that have no name, so they are cached and recomputed as any other.
namespace stats {
inline constexpr StatId half_x{0};
inline constexpr StatId half_y{1};
inline constexpr StatId stride{2};  ///< Units a tick.
inline constexpr StatId solid{3};
inline constexpr StatId opaque{4};
inline constexpr StatId flies{5};
inline constexpr StatId sense_range{6};
inline constexpr StatId sense_arc{7};
inline constexpr StatId height{8};
inline constexpr StatId climb{9};
inline constexpr StatId drop{10};
inline constexpr StatId fenced{11};
inline constexpr unsigned fixed_count = 12;
}  // namespace stats

/// Fields that can be set as if they were vars, and the actor that an effect credits.
namespace vars {
inline constexpr VarId target{0};
inline constexpr VarId facing{1};
inline constexpr VarId credit{2};
}  // namespace vars

inline constexpr StateId idle_state{0};

struct Stat {
    Name name{};
    Scalar type = Scalar::number;
};

struct Var {
    Name name{};
    Scalar type = Scalar::number;
    bool feeds_stats = false;
    std::optional<bool> shown{};  ///< To other players. Unless the game says, it is if it feeds stats.
    StatId min{};                 ///< Bounds are nameless stats too.
    StatId max{};
};

enum class Change : std::uint8_t { set, add, multiply };

struct Modifier {
    StatId stat{};
    Change change = Change::set;
    Formula value{};
};

struct HookScript {
    Hook hook = Hook::spawn;
    Name key{};  ///< The message of on.told, or a phrase of on.chat.
    ScriptId script{};
};

/// What kinds, effects and worn items all give to an actor.
struct Traits {
    std::vector<Name> tags;
    std::vector<Name> immune;
    std::vector<Modifier> modifiers;
    std::vector<HookScript> hooks;  ///< In the order of Hook, and then as they were written.
    std::uint32_t hook_bits = 0;
    std::array<std::uint32_t, hook_specs.size() + 1> hook_starts{};
    bool keeps_awake = false;  ///< One of its tags is among Settings::keepers.

    [[nodiscard]] bool hooks_into(Hook hook) const { return (hook_bits & bit_of(hook)) != 0; }
    [[nodiscard]] std::span<const HookScript> scripts_of(Hook hook) const {
        const auto index = static_cast<std::size_t>(hook);
        return std::span(hooks).subspan(hook_starts[index], hook_starts[index + 1] - hook_starts[index]);
    }
};

/// A stat or var of whoever causes a hit or an effect, which is kept in the var `into`.
struct Capture {
    VarId into{};
    StatId stat{};
    VarId var{};

    friend bool operator==(const Capture&, const Capture&) = default;
};

/// A var that is computed as each life begins.
struct Start {
    VarId var{};
    std::uint8_t width = 1;
    ScriptId script{};
};

struct ItemCount {
    ItemId item{};
    std::int64_t count = 0;
};

enum class Hibernation : std::uint8_t { never, without_target, always };

struct Kind {
    Name name{};
    bool abstract = false;
    bool remembers_home = false;
    bool keeps_items = false;
    Hibernation hibernation = Hibernation::without_target;
    VarId vital{};
    KindId corpse{};
    PoolId loot{};
    Traits traits;  ///< Its tags include its own name and its ancestors'.

    std::vector<Formula> stats;  ///< By StatId.
    std::vector<Word> starts;    ///< By VarId: what a var holds until it is stored.
    std::vector<Start> computed_starts;
    std::vector<VarId> kept;
    std::vector<ScriptId> states;  ///< By StateId.

    ScriptId notice{};
    Tick look_every = 1;

    std::vector<Name> abilities;
    std::vector<EffectId> effects;
    std::vector<ItemCount> items;
    std::size_t capacity = SIZE_MAX;

    Formula respawn_after{};
    ScriptId respawn_at{};
    Formula down_for{};
    Formula rise_for{};
};

enum class Stacking : std::uint8_t { refresh, ignore, parallel, queue };

struct Effect {
    Name name{};
    bool abstract = false;
    bool sleeps = false;
    bool controls = false;
    Stacking stacking = Stacking::refresh;
    std::size_t limit = SIZE_MAX;
    VarId best{};
    Formula lasts{};
    Formula every{};
    Traits traits;
    std::vector<Name> lineage;  ///< Its own name and its ancestors'.
    std::vector<std::pair<VarId, Word>> starts;
    std::vector<Capture> captures;

    [[nodiscard]] bool is(Name word) const { return has(lineage, word) || has(traits.tags, word); }

    [[nodiscard]] Word start_of(VarId var) const {
        for (const auto& start : starts) {
            if (start.first == var) return start.second;
        }
        return {};
    }
};

struct Cost {
    VarId var{};
    Formula amount{};
};

struct Ability {
    Name name{};
    bool abstract = false;
    ItemId item{};              ///< The item that it uses up.
    std::vector<Name> lineage;  ///< Its own name, its ancestors' and its tags.
    ScriptId script{};
    ScriptId needs{};
    Formula range{};
    Formula cast{};
    Formula channel_for{};
    Formula channel_every{};
    Formula cooldown{};
    Formula charges{};
    Name shares{};
    std::vector<Cost> costs;

    [[nodiscard]] Name cooldown_name() const { return shares ? shares : name; }
};

struct Item {
    Name name{};
    bool abstract = false;
    Name slot{};
    Traits traits;
};

struct Pool {
    struct Choice {
        Name name{};
        Number weight{};
    };
    struct Row {
        ItemId item{};
        Formula count{};
        Formula chance{};
    };

    Name name{};
    std::vector<Choice> one_of;
    Number total_weight{};
    std::vector<Row> each_of;
};

struct Difficulty {
    struct Rule {
        Name tag{};
        std::vector<Modifier> modifiers;
    };

    Name name{};
    std::vector<Rule> rules;
    std::vector<Name> omits;
};

/// What of a floor plan an actor can be. Saves store these numbers.
enum class Part : std::uint8_t { none, floor, ceiling, line };

/// An actor on a level's map.
struct Placement {
    struct Preset {
        VarId var{};
        Word value{};
        bool link = false;  ///< The value is the position of another placement, and stands for its actor.
    };

    KindId kind{};
    Point at{};
    Number facing{};
    std::vector<Name> tags;
    std::vector<Preset> presets;
    Part part = Part::none;  ///< Of the floor plan, if it is one.
    Name part_name{};
    std::uint32_t mark = 0;  ///< A digest of its id in the editor, or else of its name or its part; or else 0.
};

namespace cell {
inline constexpr std::uint8_t stops_feet = 1;
inline constexpr std::uint8_t stops_all = 2;
inline constexpr unsigned first_area_bit = 2;
inline constexpr unsigned most_areas = 6;
}  // namespace cell

struct Level {
    Name name{};
    std::int32_t width = 0;  ///< 0 unless it has tiles.
    std::int32_t height = 0;
    std::vector<std::uint8_t> cells;
    FloorPlan plan;
    std::vector<Name> areas;
    std::vector<Placement> placements;
    Point start{};
    std::uint64_t terrain = 0;  ///< A digest of its tiles or its floor plan.
};

/// A scenario's script or question, compiled.
struct Query {
    ScriptId script{};
    Type type = Type::nothing;  ///< Nothing for a script that acts.
    VarId var{};                ///< Under which later ones read its value.
};

/// A `wait` whose length follows from stats alone, so that it can be checked for each kind and difficulty.
struct Wait {
    ScriptId state{};
    Formula length{};
    Finding place{};
};

enum class SleepMode : std::uint8_t { by_host, by_radius, by_level };

struct Settings {
    std::string name;
    Number tick_seconds = 1;  ///< A tick lasts tick_seconds / tick_divisor.
    Number tick_divisor = 10;
    KindId player{};
    KindId bot{};
    KindId pile{};
    LevelId level{0};
    DifficultyId difficulty{0};
    Number reach = base::micro(1'500'000);
    Number gravity{};  ///< Units a tick, gained each tick. With none, what would fall is on the floor at once.
    SleepMode sleep = SleepMode::by_host;
    Number sleep_radius{};
    Tick sleep_every = 1;
    std::vector<Name> keepers{words::player, words::pet};
    std::size_t most_actors = 100'000;

    [[nodiscard]] Number ticks_in(Number seconds) const { return base::scaled(seconds, tick_divisor, tick_seconds); }
    [[nodiscard]] Number per_tick(Number rate) const { return base::scaled(rate, tick_seconds, tick_divisor); }
};

/// The text of every id, by family: all that is needed to read a record.
struct NameLists {
    std::array<std::vector<std::string_view>, base::family_count> lists;

    auto& operator[](base::Family family) { return lists[static_cast<unsigned>(family)]; }
    const auto& operator[](base::Family family) const { return lists[static_cast<unsigned>(family)]; }

    template <base::Family family>
    std::string_view operator()(base::Id<family> id) const {
        return id ? (*this)[family][id.index] : std::string_view{};
    }
    std::string_view operator()(Name name) const { return (*this)[base::Family::word][name.index]; }
};

struct Game {
    Settings settings;
    Succession succession;
    std::uint64_t fingerprint = 0;
    Symbols symbols;
    NameLists names;
    std::vector<std::string> files;

    std::vector<Kind> kinds;
    std::vector<Effect> effects;
    std::vector<Item> items;
    std::vector<Ability> abilities;
    std::vector<Pool> pools;
    std::vector<Difficulty> difficulties;
    std::vector<Level> levels;
    std::vector<Stat> stats;
    std::vector<Var> vars;
    std::vector<Name> states;
    std::vector<Script> scripts;
    std::vector<std::string> rules;  ///< The names of those that are called.
    std::vector<Query> queries;
    std::vector<Wait> waits;

    std::vector<StatId> stat_order;  ///< Each stat comes after those that it reads.
    std::vector<VarId> bounded_vars;
    bool effects_sleep = false;         ///< Whether any does.
    std::uint32_t hook_bits = 0;        ///< Of all its kinds, effects and items.
    std::uint32_t borne_hook_bits = 0;  ///< Of its effects and items.
    std::vector<Capture> hit_captures;  ///< What `attacker` is asked for anywhere.
    std::vector<Capture> all_captures;  ///< Those, and what `source` is asked for.
    std::vector<Capture> end_captures;  ///< What on.kill and on.lose ask of the life that has ended.
    bool reads_home = false;
    bool listens = false;       ///< Whether anyone could hear a noise.
    std::vector<Name> phrases;  ///< Of every on.chat, as base::spoken_words gives them.

    const Kind& operator[](KindId id) const { return kinds[id.index]; }
    const Effect& operator[](EffectId id) const { return effects[id.index]; }
    const Item& operator[](ItemId id) const { return items[id.index]; }
    const Ability& operator[](AbilityId id) const { return abilities[id.index]; }
    const Pool& operator[](PoolId id) const { return pools[id.index]; }
    const Difficulty& operator[](DifficultyId id) const { return difficulties[id.index]; }
    const Level& operator[](LevelId id) const { return levels[id.index]; }
    const Stat& operator[](StatId id) const { return stats[id.index]; }
    const Var& operator[](VarId id) const { return vars[id.index]; }
    const Script& operator[](ScriptId id) const { return scripts[id.index]; }
    const Symbol& operator[](Name name) const { return symbols[name]; }

    /// The chat phrases that some speech holds.
    [[nodiscard]] std::vector<Name> phrases_in(std::string_view speech) const;
};

/// No wait is longer, so that a deadline always fits its field. It is centuries at any tick rate that games use.
inline constexpr Tick longest_wait = Tick{1} << 40;

/// A duration as whole ticks: at least one.
constexpr Tick whole_ticks(Number duration) {
    constexpr std::uint64_t scale = Number::scale;
    const std::uint64_t beyond_one = Word(duration).ref().bits - scale;
    if (beyond_one > (longest_wait - 1) * scale) [[unlikely]]
        return duration < 1 ? 1 : longest_wait;
    return static_cast<Tick>((beyond_one + scale + scale / 2) / scale);
}

}  // namespace mobwright::content
