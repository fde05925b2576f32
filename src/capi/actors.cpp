// The calls that act on an actor.
#include "capi/call.hpp"

using namespace mobwright;
using namespace mobwright::capi;

static_assert(MW_SLEEP_AWAKE == static_cast<int>(Sleep::awake));

namespace {

auto spawned(Call& in, mw_actor* actor) {
    in.out(actor, "actor");
    return [actor](ActorId id) { *actor = id.value; };
}

}  // namespace

const mw_error* mw_walk(mw_world* world, mw_actor actor, mw_point to) {
    return guarded([&](Call& in) { in.run(&World::walk, in.world(world), ActorId{actor}, in.point(to, "to")); });
}

const mw_error* mw_follow(mw_world* world, mw_actor actor, mw_actor other) {
    return guarded([&](Call& in) { in.run(&World::follow, in.world(world), ActorId{actor}, ActorId{other}); });
}

const mw_error* mw_move(mw_world* world, mw_actor actor, double heading) {
    return guarded(
        [&](Call& in) { in.run(&World::move, in.world(world), ActorId{actor}, in.number(heading, "heading")); });
}

const mw_error* mw_stop(mw_world* world, mw_actor actor) {
    return guarded([&](Call& in) { in.run(&World::stop, in.world(world), ActorId{actor}); });
}

const mw_error* mw_use(mw_world* world, mw_actor actor, const char* what, mw_actor other) {
    return guarded(
        [&](Call& in) { in.run(&World::use, in.world(world), ActorId{actor}, in.text(what, "what"), ActorId{other}); });
}

const mw_error* mw_use_at(mw_world* world, mw_actor actor, const char* what, mw_point at) {
    return guarded([&](Call& in) {
        in.run(&World::use_at, in.world(world), ActorId{actor}, in.text(what, "what"), in.point(at, "at"));
    });
}

const mw_error* mw_say(mw_world* world, mw_actor actor, const char* words) {
    return guarded([&](Call& in) { in.run(&World::say, in.world(world), ActorId{actor}, in.text(words, "words")); });
}

const mw_error* mw_interact(mw_world* world, mw_actor actor, mw_actor other) {
    return guarded([&](Call& in) { in.run(&World::interact, in.world(world), ActorId{actor}, ActorId{other}); });
}

const mw_error* mw_loot(mw_world* world, mw_actor actor, mw_actor holder) {
    return guarded([&](Call& in) { in.run(&World::loot, in.world(world), ActorId{actor}, ActorId{holder}); });
}

const mw_error* mw_wear(mw_world* world, mw_actor actor, const char* item) {
    return guarded([&](Call& in) { in.run(&World::wear, in.world(world), ActorId{actor}, in.text(item, "item")); });
}

const mw_error* mw_take_off(mw_world* world, mw_actor actor, const char* item) {
    return guarded([&](Call& in) { in.run(&World::take_off, in.world(world), ActorId{actor}, in.text(item, "item")); });
}

const mw_error* mw_drop(mw_world* world, mw_actor actor, const char* item, int64_t count) {
    return guarded(
        [&](Call& in) { in.run(&World::drop, in.world(world), ActorId{actor}, in.text(item, "item"), count); });
}

const mw_error* mw_spawn(mw_world* world, const char* kind, const mw_spawn_options* options, mw_actor* actor) {
    return guarded([&](Call& in) {
        const mw_spawn_options given = in.options(options);
        const SpawnOptions chosen{.level = in.optional_text(given.level, "level"),
                                  .at = in.optional_point(given.at, "at"),
                                  .facing = in.number(given.facing, "facing"),
                                  .vars = in.settings(given.vars, "vars"),
                                  .key = given.key,
                                  .master = {given.master}};
        in.ask(spawned(in, actor), &World::spawn, in.world(world), in.text(kind, "kind"), chosen);
    });
}

const mw_error* mw_remove(mw_world* world, mw_actor actor) {
    return guarded([&](Call& in) { in.run(&World::remove, in.world(world), ActorId{actor}); });
}

const mw_error* mw_revive(mw_world* world, mw_actor actor) {
    return guarded([&](Call& in) { in.run(&World::revive, in.world(world), ActorId{actor}); });
}

const mw_error* mw_place(mw_world* world, mw_actor actor, const char* level, mw_point at) {
    return guarded([&](Call& in) {
        const Place to{std::string(in.optional_text(level, "level")), in.point(at, "at")};
        in.run(&World::place, in.world(world), ActorId{actor}, to);
    });
}

const mw_error* mw_launch(mw_world* world, mw_actor actor, mw_point units_per_tick, const mw_tick* ticks) {
    return guarded([&](Call& in) {
        in.run(&World::launch, in.world(world), ActorId{actor}, in.point(units_per_tick, "units_per_tick"),
               optional_of(ticks));
    });
}

const mw_error* mw_damage(mw_world* world, mw_actor actor, double amount, const mw_hit_options* options) {
    return guarded([&](Call& in) {
        const mw_hit_options given = in.options(options);
        const HitOptions chosen{.cause = in.optional_text(given.cause, "cause"), .by = {given.by}};
        in.run(&World::damage, in.world(world), ActorId{actor}, in.number(amount, "amount"), chosen);
    });
}

const mw_error* mw_heal(mw_world* world, mw_actor actor, double amount, mw_actor by) {
    return guarded([&](Call& in) {
        in.run(&World::heal, in.world(world), ActorId{actor}, in.number(amount, "amount"), ActorId{by});
    });
}

const mw_error* mw_apply(mw_world* world, mw_actor actor, const char* effect, const mw_effect_options* options) {
    return guarded([&](Call& in) {
        const mw_effect_options given = in.options(options);
        const EffectOptions chosen{
            .by = {given.by}, .lasts = optional_of(given.lasts), .vars = in.settings(given.vars, "vars")};
        in.run(&World::apply, in.world(world), ActorId{actor}, in.text(effect, "effect"), chosen);
    });
}

const mw_error* mw_cure(mw_world* world, mw_actor actor, const char* effect_or_tag) {
    return guarded([&](Call& in) {
        in.run(&World::cure, in.world(world), ActorId{actor}, in.text(effect_or_tag, "effect_or_tag"));
    });
}

const mw_error* mw_give(mw_world* world, mw_actor actor, const char* item, int64_t count) {
    return guarded(
        [&](Call& in) { in.run(&World::give, in.world(world), ActorId{actor}, in.text(item, "item"), count); });
}

const mw_error* mw_tell(mw_world* world, mw_actor actor, const char* message, const mw_message_options* options) {
    return guarded([&](Call& in) {
        const mw_message_options given = in.options(options);
        const MessageOptions chosen{
            .from = {given.from}, .after = given.after, .arguments = in.settings(given.arguments, "arguments")};
        in.run(&World::tell, in.world(world), ActorId{actor}, in.text(message, "message"), chosen);
    });
}

const mw_error* mw_set(mw_world* world, mw_actor actor, const char* var, const mw_value* value) {
    return guarded(
        [&](Call& in) { in.run(&World::set, in.world(world), ActorId{actor}, in.text(var, "var"), in.value(value)); });
}

const mw_error* mw_set_sleep(mw_world* world, mw_actor actor, int32_t sleep) {
    return guarded([&](Call& in) {
        in.run(&World::set_sleep, in.world(world), ActorId{actor}, in.choice(sleep, Sleep::awake, "sleep"));
    });
}

const mw_error* mw_set_key(mw_world* world, mw_actor actor, uint64_t key) {
    return guarded([&](Call& in) { in.run(&World::set_key, in.world(world), ActorId{actor}, key); });
}

const mw_error* mw_export_character(mw_world* world, mw_actor actor, const mw_export_options* options,
                                    mw_bytes** character) {
    return guarded([&](Call& in) {
        const ExportOptions chosen{.leave = in.options(options).leave};
        in.ask(in.owned(character, "character"), &World::export_character, in.world(world), ActorId{actor}, chosen);
    });
}

const mw_error* mw_import_character(mw_world* world, const void* character, size_t size,
                                    const mw_import_options* options, mw_actor* actor) {
    return guarded([&](Call& in) {
        const mw_import_options given = in.options(options);
        const ImportOptions chosen{.level = in.optional_text(given.level, "level"),
                                   .at = in.optional_point(given.at, "at"),
                                   .drop_unknown = given.drop_unknown};
        in.ask(spawned(in, actor), &World::import_character, in.world(world), in.bytes(character, size, "character"),
               chosen);
    });
}

const mw_error* mw_moved(mw_world* world, mw_actor actor, mw_point at) {
    return guarded([&](Call& in) { in.run(&World::moved, in.world(world), ActorId{actor}, in.point(at, "at")); });
}

const mw_error* mw_answer(mw_world* world, mw_intent_id intent, bool yes, mw_actor hit) {
    const IntentId id{{intent.actor}, intent.life, intent.number};
    return guarded([&](Call& in) { in.run(&World::answer, in.world(world), id, yes, ActorId{hit}); });
}

const mw_error* mw_touched(mw_world* world, mw_actor actor, mw_actor other) {
    return guarded([&](Call& in) { in.run(&World::touched, in.world(world), ActorId{actor}, ActorId{other}); });
}
