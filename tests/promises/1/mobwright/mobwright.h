// Mobwright for C99, in the shared library mobwright::c. Each function has the contract of its namesake in the C++
// headers, and docs/c-and-csharp.md has the rest. Servers and peers are in net.h. In short:
// - A call gives NULL, or an error that lasts until the thread's next one. After an error its results are zero.
// - Text is UTF-8. What comes back through a `T**` is yours to mw_free; through a `const T**` it is only lent.
// - Options may be NULL. Set their `size`, and leave the rest zero for the defaults: {.size = sizeof options}.
// - Later releases add to the ends of structs and enumerations, so step through a list with MW_AT. Only mw_point,
//   mw_bytes, mw_list, mw_intent_id and mw_value never grow.
#ifndef MOBWRIGHT_MOBWRIGHT_H
#define MOBWRIGHT_MOBWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef MW_API
#define MW_API extern
#endif

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
typedef struct mw_content mw_content;
typedef struct mw_world mw_world;
typedef struct mw_pace mw_pace;
typedef int64_t mw_tick;
typedef uint64_t mw_actor;  ///< 0 is nobody.
typedef uint32_t mw_name;   ///< 0 is the empty word.
#define MW_UNKNOWN_NAME UINT32_MAX
typedef struct mw_point { double x, y, z; } mw_point;
typedef struct mw_bytes { const void* data; size_t size; } mw_bytes;
typedef struct mw_list { const void* items; size_t count, stride; } mw_list;  ///< `stride` is in bytes.
typedef struct mw_intent_id { mw_actor actor; uint32_t life, number; } mw_intent_id;

/// A pointer to one item of a list, and the initializer of a list of a whole array.
// NOLINTNEXTLINE(bugprone-macro-parentheses, bugprone-casting-through-void): it takes a type, and keeps alignment.
#define MW_AT(type, list, index) ((type const*)(const void*)((const char*)(list).items + (index) * (list).stride))
#define MW_LIST(array) {(const void*)(array), sizeof(array) / sizeof *(array), sizeof *(array)}

enum { MW_SEVERITY_ERROR, MW_SEVERITY_WARNING };
enum { MW_VALUE_NUMBER, MW_VALUE_BOOL, MW_VALUE_ACTOR, MW_VALUE_TEXT, MW_VALUE_PLACE };
enum { MW_STATUS_INERT, MW_STATUS_ALIVE, MW_STATUS_DOWN, MW_STATUS_DEAD };
enum { MW_SLEEP_AUTOMATIC, MW_SLEEP_ASLEEP, MW_SLEEP_AWAKE };
enum { MW_WHY_STAT, MW_WHY_USE, MW_WHY_MOVE, MW_WHY_DEATH, MW_WHY_SLEEP, MW_WHY_WAITING };
enum { MW_INTENT_WALK, MW_INTENT_STEP, MW_INTENT_LAUNCH, MW_INTENT_PLACE, MW_INTENT_SIGHT };
enum {
    MW_EVENT_SPAWNED, MW_EVENT_REMOVED, MW_EVENT_DAMAGED, MW_EVENT_HEALED, MW_EVENT_DIED, MW_EVENT_FELL, MW_EVENT_ROSE,
    MW_EVENT_EFFECT_APPLIED, MW_EVENT_EFFECT_ENDED, MW_EVENT_STATE_ENTERED, MW_EVENT_TARGET_CHANGED, MW_EVENT_SLEPT,
    MW_EVENT_WOKE, MW_EVENT_CAST_STARTED, MW_EVENT_CAST_STOPPED, MW_EVENT_USED, MW_EVENT_ITEM_GAINED,
    MW_EVENT_ITEM_LOST, MW_EVENT_WORE, MW_EVENT_TOOK_OFF, MW_EVENT_SAID, MW_EVENT_ARRIVED, MW_EVENT_EMITTED,
    MW_EVENT_REFUSED, MW_EVENT_FAULT, MW_EVENT_ASKED
};
/// Sets of event types, to be joined with |.
#define MW_EVENTS(type) (UINT64_C(1) << (type))
#define MW_ALL_EVENTS UINT64_MAX

/// `type` says which field counts. An MW_VALUE_PLACE is `at`, in the level that `text` names.
typedef struct mw_value { int32_t type; bool truth; double number; mw_actor actor; const char* text; mw_point at; }
    mw_value;
typedef struct mw_setting { const char* name; mw_value value; } mw_setting;

// What the library gives. No text in it is NULL, and a time of -1 is none.

typedef struct mw_finding {
    int32_t severity;  ///< MW_SEVERITY_ERROR or MW_SEVERITY_WARNING.
    uint32_t line, column, width;
    const char *code, *message, *hint, *file, *excerpt, *printed;
    mw_list states, difficulties;  ///< Of const char*.
} mw_finding;
typedef struct mw_error {
    size_t size;
    const char* code;     ///< A stable word, such as "gone".
    const char* message;  ///< Every finding, as a compiler would print it.
    mw_list findings;     ///< Of mw_finding.
} mw_error;

typedef struct mw_level_info { const char* name; uint32_t width, height; } mw_level_info;
typedef struct mw_game_info {
    size_t size;
    const char *name, *player, *bot;
    double tick_seconds;
    uint64_t fingerprint;
    mw_list kinds, items, difficulties;  ///< Of const char*.
    mw_list levels, warnings;            ///< Of mw_level_info, and of mw_finding.
} mw_game_info;

typedef struct mw_event {
    int32_t type;
    uint32_t life;
    mw_tick tick;
    mw_actor actor, other;
    mw_name kind, name;
    double amount;
    const char* text;
    uint64_t key;
} mw_event;
typedef struct mw_intent {
    mw_intent_id id;
    int32_t type;
    bool diverted, through;
    uint64_t key;
    mw_actor other, spared;
    mw_point goal, velocity;
    double within;
} mw_intent;

typedef struct mw_effect_view { mw_name name; mw_tick ticks_left; } mw_effect_view;
typedef struct mw_actor_view {
    mw_actor id;
    uint64_t key;
    mw_point at, previous;
    double facing, progress, vital;
    mw_name kind, state, frame, cast;
    uint32_t life, first_effect, effect_count;
    uint8_t status;  ///< MW_STATUS_ALIVE and so on.
    bool awake;
} mw_actor_view;
typedef struct mw_view { size_t size; mw_list actors, effects; } mw_view;  ///< Of mw_actor_view and mw_effect_view.

/// `vars` and `arguments` are always lists of mw_setting.
typedef struct mw_effect_info { const char* name; mw_actor source; mw_tick ticks_left; bool paused; mw_list vars; }
    mw_effect_info;
typedef struct mw_timer_info { const char* message; mw_tick ticks_left; mw_list arguments; } mw_timer_info;
typedef struct mw_item_info { const char* name; int64_t count; bool worn; } mw_item_info;
typedef struct mw_actor_info {
    size_t size;
    mw_actor id, target, master, corpse_of;
    uint64_t key;
    uint32_t life;
    uint8_t status;
    bool awake;
    const char *kind, *level, *state, *frame;
    mw_point position;
    double facing;
    mw_list tags, effects, timers, items, vars;  ///< Of const char*, mw_effect_info, mw_timer_info and mw_item_info.
} mw_actor_info;
typedef struct mw_save_info {
    size_t size;
    uint32_t format;
    const char *game, *difficulty;
    mw_tick tick;
    uint64_t hash, seed, fingerprint;
    mw_actor character;
    mw_list actors;  ///< Of mw_actor_info.
} mw_save_info;
typedef struct mw_explanation { size_t size; const char* answer; mw_list reasons; } mw_explanation;  ///< const char*.
/// These three are your own, so set their `size` before they are filled in.
typedef struct mw_census { size_t size; uint64_t actors, awake, deaths, faults; } mw_census;
typedef struct mw_body_info { size_t size; mw_point extent; double stride; bool solid, flies; } mw_body_info;
typedef struct mw_verdict { size_t size; bool same_rules, diverged; mw_tick diverged_at, agreed_at; } mw_verdict;

// Options. A pointer stands for what is optional. `unwanted_events` are the types that are not to be reported.

typedef struct mw_world_options {
    size_t size;
    uint64_t seed, unwanted_events;
    const char *difficulty, *level;
    bool invariants, host_space;
} mw_world_options;
typedef struct mw_load_options { size_t size; uint64_t unwanted_events; bool invariants, drop_unknown; }
    mw_load_options;
typedef struct mw_reload_options { size_t size; bool drop_unknown; } mw_reload_options;
typedef struct mw_record_options { size_t size; mw_tick hash_every; mw_world* after; } mw_record_options;
typedef struct mw_replay_options { size_t size; const mw_tick* until; uint64_t events; bool invariants; }
    mw_replay_options;
typedef struct mw_region { size_t size; const char* level; const mw_point *low, *high; } mw_region;
typedef struct mw_spawn_options {
    size_t size;
    const char* level;
    const mw_point* at;
    double facing;
    mw_list vars;
    uint64_t key;
    mw_actor master;
} mw_spawn_options;
typedef struct mw_hit_options { size_t size; const char* cause; mw_actor by; } mw_hit_options;
typedef struct mw_effect_options { size_t size; mw_actor by; const mw_tick* lasts; mw_list vars; } mw_effect_options;
typedef struct mw_message_options { size_t size; mw_actor from; mw_tick after; mw_list arguments; } mw_message_options;
typedef struct mw_export_options { size_t size; bool leave; } mw_export_options;
typedef struct mw_import_options { size_t size; const char* level; const mw_point* at; bool drop_unknown; }
    mw_import_options;

/// Frees a content, a world, a pace, a server, a peer or a result, in any order. It ignores NULL.
MW_API void mw_free(void* owned);
MW_API const char* mw_version(void);

// Content. The three look-ups cannot fail: they give MW_UNKNOWN_NAME or "" for whatever they do not know.

MW_API const mw_error* mw_read_pack(const void* pack, size_t size, mw_content** content);
MW_API const mw_error* mw_pack(const mw_content* content, mw_bytes** pack);
MW_API const mw_error* mw_info(const mw_content* content, const mw_game_info** info);  ///< Lent until it is freed.
MW_API mw_name mw_name_of(const mw_content* content, const char* text);
MW_API const char* mw_text(const mw_content* content, mw_name name);  ///< Lent until the content is freed.
MW_API const char* mw_event_name(int32_t type);

// Worlds.

MW_API const mw_error* mw_create(const mw_content* content, const mw_world_options* options, mw_world** world);
MW_API const mw_error* mw_load(const mw_content* content, const void* save, size_t size, const mw_load_options* options,
                               mw_world** world);
MW_API const mw_error* mw_clone(const mw_world* world, mw_world** clone);
MW_API const mw_error* mw_reload(mw_world* world, const mw_content* content, const mw_reload_options* options);
MW_API const mw_error* mw_changes(const mw_world* world, mw_list** findings);
MW_API const mw_error* mw_step(mw_world* world, mw_tick ticks);
MW_API const mw_error* mw_prefetch(const mw_world* world, const mw_actor* actors, size_t count);
/// `run` calls `work(job)` on up to `count` threads at once, and returns when all have. A count of 1 takes them back.
typedef void mw_run_threads(void* context, void (*work)(void* job), void* job);
MW_API const mw_error* mw_lend(mw_world* world, uint32_t count, mw_run_threads* run, void* context);
MW_API const mw_error* mw_save(const mw_world* world, mw_bytes** save);  ///< A peer's world fails with "shared".
MW_API const mw_error* mw_record(mw_world* world, const mw_record_options* options);
MW_API const mw_error* mw_recording(const mw_world* world, mw_bytes** recording);
MW_API const mw_error* mw_replay(const void* recording, size_t size, const mw_replay_options* options, mw_world** world,
                                 mw_verdict* verdict);

// A frame. These do not allocate once the world's lists have grown. Each result is lent until the same function is
// next called on that world, or the world is freed.

MW_API const mw_error* mw_read_events(mw_world* world, uint64_t types, const mw_list** events);
MW_API const mw_error* mw_read_view(mw_world* world, const mw_region* region, const mw_view** view);
MW_API const mw_error* mw_read_intents(mw_world* world, const mw_list** intents);

/// FixedStep. Draw an actor at previous + (at - previous) * blend.
MW_API const mw_error* mw_create_pace(double tick_seconds, mw_tick most_ticks, mw_pace** pace);
MW_API const mw_error* mw_advance(mw_pace* pace, double seconds, mw_tick* due, double* blend);

// What a player may do.

MW_API const mw_error* mw_walk(mw_world* world, mw_actor actor, mw_point to);
MW_API const mw_error* mw_follow(mw_world* world, mw_actor actor, mw_actor other);
MW_API const mw_error* mw_move(mw_world* world, mw_actor actor, double heading);
MW_API const mw_error* mw_stop(mw_world* world, mw_actor actor);
MW_API const mw_error* mw_use(mw_world* world, mw_actor actor, const char* what, mw_actor other);
MW_API const mw_error* mw_use_at(mw_world* world, mw_actor actor, const char* what, mw_point at);
MW_API const mw_error* mw_say(mw_world* world, mw_actor actor, const char* words);
MW_API const mw_error* mw_interact(mw_world* world, mw_actor actor, mw_actor other);
MW_API const mw_error* mw_loot(mw_world* world, mw_actor actor, mw_actor holder);
MW_API const mw_error* mw_wear(mw_world* world, mw_actor actor, const char* item);
MW_API const mw_error* mw_take_off(mw_world* world, mw_actor actor, const char* item);
MW_API const mw_error* mw_drop(mw_world* world, mw_actor actor, const char* item, int64_t count);

// What only the game may do.

MW_API const mw_error* mw_spawn(mw_world* world, const char* kind, const mw_spawn_options* options, mw_actor* actor);
MW_API const mw_error* mw_remove(mw_world* world, mw_actor actor);
MW_API const mw_error* mw_revive(mw_world* world, mw_actor actor);
MW_API const mw_error* mw_place(mw_world* world, mw_actor actor, const char* level, mw_point at);
MW_API const mw_error* mw_launch(mw_world* world, mw_actor actor, mw_point units_per_tick, const mw_tick* ticks);
MW_API const mw_error* mw_damage(mw_world* world, mw_actor actor, double amount, const mw_hit_options* options);
MW_API const mw_error* mw_heal(mw_world* world, mw_actor actor, double amount, mw_actor by);
MW_API const mw_error* mw_apply(mw_world* world, mw_actor actor, const char* effect, const mw_effect_options* options);
MW_API const mw_error* mw_cure(mw_world* world, mw_actor actor, const char* effect_or_tag);
MW_API const mw_error* mw_give(mw_world* world, mw_actor actor, const char* item, int64_t count);
MW_API const mw_error* mw_tell(mw_world* world, mw_actor actor, const char* message, const mw_message_options* options);
MW_API const mw_error* mw_set(mw_world* world, mw_actor actor, const char* var, const mw_value* value);
MW_API const mw_error* mw_set_sleep(mw_world* world, mw_actor actor, int32_t sleep);
MW_API const mw_error* mw_set_key(mw_world* world, mw_actor actor, uint64_t key);
MW_API const mw_error* mw_export_character(mw_world* world, mw_actor actor, const mw_export_options* options,
                                           mw_bytes** character);
MW_API const mw_error* mw_import_character(mw_world* world, const void* character, size_t size,
                                           const mw_import_options* options, mw_actor* actor);

// The host's space.

MW_API const mw_error* mw_moved(mw_world* world, mw_actor actor, mw_point at);
MW_API const mw_error* mw_answer(mw_world* world, mw_intent_id intent, bool yes, mw_actor hit);
MW_API const mw_error* mw_touched(mw_world* world, mw_actor actor, mw_actor other);

// Questions. `level`, `tag` and `name` may be NULL, here as above.

MW_API const mw_error* mw_content_of(const mw_world* world, mw_content** content);
MW_API const mw_error* mw_now(const mw_world* world, mw_tick* tick);
MW_API const mw_error* mw_next_deadline(const mw_world* world, mw_tick* tick);  ///< -1 if nothing is due.
MW_API const mw_error* mw_hash(const mw_world* world, uint64_t* hash);
MW_API const mw_error* mw_take_census(const mw_world* world, mw_census* census);
MW_API const mw_error* mw_actors(const mw_world* world, const char* tag, mw_list** actors);  ///< Of mw_actor.
/// The value's text is lent until the next mw_get on that world.
MW_API const mw_error* mw_get(const mw_world* world, mw_actor actor, const char* stat_or_var, mw_value* value);
MW_API const mw_error* mw_position(const mw_world* world, mw_actor actor, mw_point* position);
MW_API const mw_error* mw_body(const mw_world* world, mw_actor actor, mw_body_info* body);
MW_API const mw_error* mw_tiles(const mw_world* world, const char* level, mw_list** rows);  ///< Of const char*.
MW_API const mw_error* mw_describe(const mw_world* world, mw_actor actor, mw_actor_info** info);
MW_API const mw_error* mw_why(const mw_world* world, mw_actor actor, int32_t question, const char* name, mw_actor other,
                              mw_explanation** explanation);
MW_API const mw_error* mw_violations(const mw_world* world, mw_list** findings);
MW_API const mw_error* mw_inspect(const void* save, size_t size, mw_save_info** info);

// Files and scenarios. A library that was built with MOBWRIGHT_CORE_ONLY lacks these.

typedef struct mw_game_options { size_t size; mw_list mods; } mw_game_options;  ///< Of const char*.
typedef struct mw_test_options {
    size_t size;
    const char* filter;
    const char* scenario;  ///< TOML text to play in place of the game's own scenarios, as test_scenario does.
    const uint64_t* seed;
    const uint32_t* seeds;
    mw_list mods;
} mw_test_options;
typedef struct mw_scenario_result {
    const char *name, *title, *evidence, *printed;
    mw_list failures;  ///< Of mw_finding; empty if it passed.
    mw_bytes recording;
    uint64_t plays;
    double seconds;
} mw_scenario_result;

MW_API const mw_error* mw_load_game(const char* path, const mw_game_options* options, mw_content** content);
MW_API const mw_error* mw_read_file(const char* path, mw_bytes** bytes);
MW_API const mw_error* mw_write_file(const char* path, const void* bytes, size_t size);
MW_API const mw_error* mw_test_game(const char* path, const mw_test_options* options, mw_list** scenario_results);
// clang-format on

#ifdef __cplusplus
}
#endif
#endif
