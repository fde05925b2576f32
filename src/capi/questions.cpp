// Questions about a world or a save.
#include "capi/call.hpp"

using namespace mobwright;
using namespace mobwright::capi;

static_assert(MW_WHY_WAITING == static_cast<int>(Question::waiting));

const mw_error* mw_content_of(const mw_world* world, mw_content** content) {
    return guarded([&](Call& in) { in.ask(in.owned(content, "content"), &World::content, in.world(world)); });
}

const mw_error* mw_now(const mw_world* world, mw_tick* tick) {
    return guarded([&](Call& in) {
        in.out(tick, "tick");
        in.ask([&](Tick now) { *tick = now; }, &World::tick, in.world(world));
    });
}

const mw_error* mw_next_deadline(const mw_world* world, mw_tick* tick) {
    return guarded([&](Call& in) {
        in.out(tick, "tick");
        in.ask([&](std::optional<Tick> due) { *tick = due.value_or(-1); }, &World::next_deadline, in.world(world));
    });
}

const mw_error* mw_hash(const mw_world* world, uint64_t* hash) {
    return guarded([&](Call& in) {
        in.out(hash, "hash");
        in.ask([&](std::uint64_t found) { *hash = found; }, &World::hash, in.world(world));
    });
}

const mw_error* mw_take_census(const mw_world* world, mw_census* census) {
    return guarded([&](Call& in) {
        in.out(census, "census");
        const auto take = [&](const Census& found) {
            *census = {sizeof(mw_census), found.actors, found.awake, found.deaths, found.faults};
        };
        in.ask(take, &World::census, in.world(world));
    });
}

const mw_error* mw_actors(const mw_world* world, const char* tag, mw_list** actors) {
    return guarded([&](Call& in) {
        in.ask(in.owned(actors, "actors"), &World::actors, in.world(world), in.optional_text(tag, "tag"));
    });
}

const mw_error* mw_get(const mw_world* world, mw_actor actor, const char* stat_or_var, mw_value* value) {
    return guarded([&](Call& in) {
        in.out(value, "value");
        const auto take = [&](Value found) {
            world->value = std::move(found);
            *value = lend(world->value);
        };
        in.ask(take, &World::get, in.world(world), ActorId{actor}, in.text(stat_or_var, "stat_or_var"));
    });
}

const mw_error* mw_position(const mw_world* world, mw_actor actor, mw_point* position) {
    return guarded([&](Call& in) {
        in.out(position, "position");
        in.ask([&](const Point& at) { *position = to_c(at); }, &World::position, in.world(world), ActorId{actor});
    });
}

const mw_error* mw_body(const mw_world* world, mw_actor actor, mw_body_info* body) {
    return guarded([&](Call& in) {
        in.out(body, "body");
        const auto take = [&](const BodyInfo& found) {
            *body = {sizeof(mw_body_info), to_c(found.size), found.stride.to_double(), found.solid, found.flies};
        };
        in.ask(take, &World::body, in.world(world), ActorId{actor});
    });
}

const mw_error* mw_tiles(const mw_world* world, const char* level, mw_list** rows) {
    return guarded([&](Call& in) {
        in.ask(in.owned(rows, "rows"), &World::tiles, in.world(world), in.optional_text(level, "level"));
    });
}

const mw_error* mw_describe(const mw_world* world, mw_actor actor, mw_actor_info** info) {
    return guarded(
        [&](Call& in) { in.ask(in.owned(info, "info"), &World::describe, in.world(world), ActorId{actor}); });
}

const mw_error* mw_why(const mw_world* world, mw_actor actor, int32_t question, const char* name, mw_actor other,
                       mw_explanation** explanation) {
    return guarded([&](Call& in) {
        in.ask(in.owned(explanation, "explanation"), &World::why, in.world(world), ActorId{actor},
               in.choice(question, Question::waiting, "question"), in.optional_text(name, "name"), ActorId{other});
    });
}

const mw_error* mw_violations(const mw_world* world, mw_list** findings) {
    return guarded([&](Call& in) { in.ask(in.owned(findings, "findings"), &World::violations, in.world(world)); });
}

const mw_error* mw_inspect(const void* save, size_t size, mw_save_info** info) {
    return guarded([&](Call& in) { in.ask(in.owned(info, "info"), inspect, in.bytes(save, size, "save")); });
}
