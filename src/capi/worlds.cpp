// Content, and the making, saving and recording of worlds.
#include <algorithm>
#include <array>
#include <limits>

#include "capi/call.hpp"

using namespace mobwright;
using namespace mobwright::capi;

const char* mw_version() { return MOBWRIGHT_VERSION; }

const mw_error* mw_read_pack(const void* pack, size_t size, mw_content** content) {
    return guarded([&](Call& in) { in.ask(in.owned(content, "content"), read_pack, in.bytes(pack, size, "pack")); });
}

const mw_error* mw_pack(const mw_content* content, mw_bytes** pack) {
    return guarded([&](Call& in) { in.ask(in.owned(pack, "pack"), &Content::pack, in.content(content)); });
}

const mw_error* mw_info(const mw_content* content, const mw_game_info** info) {
    return guarded([&](Call& in) {
        in.out(info, "info");
        in.content(content);
        if (in.sound()) *info = &content->info;
    });
}

mw_name mw_name_of(const mw_content* content, const char* text) {
    return content != nullptr && text != nullptr ? content->content.name(text).index : MW_UNKNOWN_NAME;
}

const char* mw_text(const mw_content* content, mw_name name) {
    return content != nullptr && name < content->texts.size() ? content->texts[name] : "";
}

const mw_error* mw_create(const mw_content* content, const mw_world_options* options, mw_world** world) {
    return guarded([&](Call& in) {
        const mw_world_options given = in.options(options);
        const WorldOptions chosen{.seed = given.seed,
                                  .difficulty = in.optional_text(given.difficulty, "difficulty"),
                                  .level = in.optional_text(given.level, "level"),
                                  .events = event_types(~given.unwanted_events),
                                  .invariants = given.invariants,
                                  .host_space = given.host_space};
        const Content* game = in.content(content);
        in.ask(in.owned(world, "world"), [&] { return World::create(*game, chosen); });
    });
}

const mw_error* mw_load(const mw_content* content, const void* save, size_t size, const mw_load_options* options,
                        mw_world** world) {
    return guarded([&](Call& in) {
        const LoadOptions chosen = load_options(in.options(options));
        const Content* game = in.content(content);
        const std::span<const std::byte> bytes = in.bytes(save, size, "save");
        in.ask(in.owned(world, "world"), [&] { return World::load(*game, bytes, chosen); });
    });
}

const mw_error* mw_clone(const mw_world* world, mw_world** clone) {
    return guarded([&](Call& in) { in.ask(in.owned(clone, "clone"), &World::clone, in.world(world)); });
}

const mw_error* mw_reload(mw_world* world, const mw_content* content, const mw_reload_options* options) {
    return guarded([&](Call& in) {
        World* running = in.world(world);
        const Content* game = in.content(content);
        const ReloadOptions chosen{.drop_unknown = in.options(options).drop_unknown};
        in.run([&] { return running->reload(*game, chosen); });
    });
}

const mw_error* mw_changes(const mw_world* world, mw_list** findings) {
    return guarded([&](Call& in) { in.ask(in.owned(findings, "findings"), &World::changes, in.world(world)); });
}

const mw_error* mw_step(mw_world* world, mw_tick ticks) {
    return guarded([&](Call& in) {
        in.in_range(ticks, 0, std::numeric_limits<Tick>::max(), "ticks");
        in.run(&World::step, in.world(world), ticks);
    });
}

const mw_error* mw_prefetch(const mw_world* world, const mw_actor* actors, size_t count) {
    return guarded([&](Call& in) {
        const World* running = in.world(world);
        if (count > 0) in.present(actors, "actors");
        std::array<ActorId, 64> batch;
        for (std::size_t first = 0; in.sound() && first < count; first += batch.size()) {
            const std::span<const mw_actor> some(actors + first, std::min(batch.size(), count - first));
            std::ranges::transform(some, batch.begin(), [](mw_actor each) { return ActorId{each}; });
            running->prefetch(std::span(batch).first(some.size()));
        }
    });
}

const mw_error* mw_lend(mw_world* world, uint32_t count, mw_run_threads* run, void* context) {
    return guarded([&](Call& in) {
        using Work = std::function<void()>;
        Threads threads{count};
        if (run == nullptr) {
            if (count > 1) in.fail("null", "run", "is null", "give a function, or a count of 1");
        } else {
            threads.run = [run, context](const Work& work) {
                const Work* job = &work;
                run(context, [](void* given) { (**static_cast<const Work**>(given))(); }, static_cast<void*>(&job));
            };
        }
        in.run(&World::lend, in.world(world), threads);
    });
}

const mw_error* mw_save(const mw_world* world, mw_bytes** save) {
    return guarded([&](Call& in) {
        if (world != nullptr && std::holds_alternative<Peer>(world->home->held))
            in.fail("shared", "world", "is a peer's, which cannot be saved", "save the server's, or store its pages");
        in.ask(in.owned(save, "save"), &World::save, in.world(world));
    });
}

const mw_error* mw_record(mw_world* world, const mw_record_options* options) {
    return guarded([&](Call& in) {
        const mw_record_options given = in.options(options);
        World* after = given.after != nullptr ? in.world(given.after) : nullptr;
        in.run(&World::record, in.world(world), RecordOptions{.hash_every = given.hash_every, .after = after});
    });
}

const mw_error* mw_recording(const mw_world* world, mw_bytes** recording) {
    return guarded([&](Call& in) { in.ask(in.owned(recording, "recording"), &World::recording, in.world(world)); });
}

const mw_error* mw_replay(const void* recording, size_t size, const mw_replay_options* options, mw_world** world,
                          mw_verdict* verdict) {
    return guarded([&](Call& in) {
        const mw_replay_options given = in.options(options);
        const auto take_world = in.owned(world, "world");
        in.out(verdict, "verdict");
        const auto take = [&](Replay played) {
            take_world(std::move(played.world));
            const Divergence divergence = played.divergence.value_or(Divergence{-1, -1});
            *verdict = {sizeof(mw_verdict), played.same_rules, played.divergence.has_value(), divergence.tick,
                        divergence.agreed_at};
        };
        in.ask(take, replay, in.bytes(recording, size, "recording"),
               ReplayOptions{.until = optional_of(given.until),
                             .events = event_types(given.events),
                             .invariants = given.invariants});
    });
}
