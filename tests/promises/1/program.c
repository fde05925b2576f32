// A program written against release 1 of the C API. usage: program GAME MOD SCRATCH_FILE
#include <mobwright/mobwright.h>
#include <mobwright/net.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(bool holds, int line, const char* what) {
    if (holds) return;
    fprintf(stderr, "%s:%d: error: this no longer holds: %s\n", __FILE__, line, what);
    exit(1);
}

static void must(const mw_error* error, int line) { expect(!error, line, error ? error->message : ""); }

#define EXPECT(condition) expect(condition, __LINE__, #condition)
#define MUST(call) must(call, __LINE__)
#define OPTIONS(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

static bool same(const char* one, const char* other) { return strcmp(one, other) == 0; }
static bool fails(const mw_error* error, const char* code) { return error && same(error->code, code); }
static const char* word(mw_list words, size_t index) { return *MW_AT(const char*, words, index); }

static size_t count_and_free(mw_list* list) {
    const size_t count = list->count;
    mw_free(list);
    return count;
}

static mw_actor nth(const mw_world* world, const char* tag, size_t index) {
    mw_list* actors;
    MUST(mw_actors(world, tag, &actors));
    const mw_actor found = index < actors->count ? *MW_AT(mw_actor, *actors, index) : 0;
    mw_free(actors);
    return found;
}

static double number(const mw_world* world, mw_actor actor, const char* name) {
    mw_value value;
    MUST(mw_get(world, actor, name, &value));
    EXPECT(value.type == MW_VALUE_NUMBER);
    return value.number;
}

static bool stands(const mw_world* world, mw_actor actor, double x, double y) {
    mw_point at;
    MUST(mw_position(world, actor, &at));
    return at.x == x && at.y == y && at.z == 0;
}

static mw_actor spawn(mw_world* world, const char* kind, double x) {
    mw_actor actor;
    MUST(mw_spawn(world, kind, OPTIONS(mw_spawn_options, .level = "yard", .at = &(mw_point){x, 0, 0}, .key = 7),
                  &actor));
    return actor;
}

static void definitions(const mw_content* content) {
    const mw_game_info *game, *unpacked;
    MUST(mw_info(content, &game));
    EXPECT(same(game->name, "Towers") && same(game->player, "builder") && game->tick_seconds == 0.1);
    EXPECT(same(word(game->kinds, 0), "arrow tower") && same(word(game->items, 1), "boots"));
    const mw_level_info* pass = MW_AT(mw_level_info, game->levels, 0);
    EXPECT(same(pass->name, "pass") && pass->width == 16 && pass->height == 7 && game->difficulties.count == 2);
    EXPECT(same(mw_text(content, mw_name_of(content, "slow")), "slow") && mw_version()[0] != '\0');
    EXPECT(same(mw_event_name(MW_EVENT_ASKED), "asked"));

    mw_bytes* pack;
    mw_content* again;
    MUST(mw_pack(content, &pack));
    MUST(mw_read_pack(pack->data, pack->size, &again));
    MUST(mw_info(again, &unpacked));
    EXPECT(unpacked->fingerprint == game->fingerprint);
    mw_free(again);
    const mw_error* cut = mw_read_pack(pack->data, 20, &again);
    EXPECT(cut && !again && MW_AT(mw_finding, cut->findings, 0)->severity == MW_SEVERITY_ERROR);
    mw_free(pack);
}

static void a_player(const mw_content* content) {
    mw_world* world;
    MUST(mw_create(content, OPTIONS(mw_world_options, .level = "yard", .invariants = true), &world));
    const mw_actor me = spawn(world, "builder", 0);
    const mw_actor plot = spawn(world, "plot", 9);
    EXPECT(fails(mw_use(world, me, "build arrow", plot), "range"));
    EXPECT(fails(mw_use_at(world, me, "build arrow", (mw_point){9, 0, 0}), "range"));
    MUST(mw_move(world, me, 0));
    MUST(mw_walk(world, me, (mw_point){5, 0, 0}));
    MUST(mw_step(world, 2));
    MUST(mw_stop(world, me));
    MUST(mw_step(world, 5));
    EXPECT(stands(world, me, 1.5, 0));
    MUST(mw_follow(world, me, plot));
    MUST(mw_step(world, 20));
    MUST(mw_interact(world, me, plot));
    MUST(mw_say(world, me, "Mine"));
    MUST(mw_use(world, me, "build arrow", plot));
    const mw_list* events;
    MUST(mw_read_events(world, MW_EVENTS(MW_EVENT_SAID) | MW_EVENTS(MW_EVENT_USED), &events));
    EXPECT(events->count == 3 && same(MW_AT(mw_event, *events, 0)->text, "Free"));
    const mw_event* used = MW_AT(mw_event, *events, 2);
    EXPECT(used->type == MW_EVENT_USED && used->tick == 27 && used->actor == me && used->other == plot &&
           used->key == 7);

    spawn(world, "runner", 8);
    MUST(mw_step(world, 30));
    MUST(mw_loot(world, me, nth(world, "remains", 0)));
    MUST(mw_give(world, me, "bomb", 4));
    MUST(mw_drop(world, me, "bomb", 2));
    MUST(mw_wear(world, me, "boots"));
    mw_body_info body = {.size = sizeof body};
    MUST(mw_body(world, me, &body));
    EXPECT(body.extent.x == 0.5 && body.stride == 1 && body.flies && !body.solid);
    MUST(mw_take_off(world, me, "boots"));
    mw_actor_info* info;
    MUST(mw_describe(world, me, &info));
    for (size_t i = 0; i < 2; ++i) {
        const mw_item_info* item = MW_AT(mw_item_info, info->items, i);
        EXPECT(!item->worn && item->count == (same(item->name, "bomb") ? 5 : 1));
    }
    mw_census census = {.size = sizeof census};
    mw_list* violations;
    MUST(mw_take_census(world, &census));
    MUST(mw_violations(world, &violations));
    EXPECT(number(world, me, "gold") == 25 && census.actors == 5 && census.deaths == 1 && census.faults == 0);
    EXPECT(count_and_free(violations) == 0);
    mw_free(info);
    mw_free(world);
}

static void run_here(void* context, void (*work)(void* job), void* job) {
    (void)context;
    work(job);
}

static void a_host(const mw_content* content) {
    mw_world* world;
    MUST(mw_create(content, OPTIONS(mw_world_options, .seed = 3, .difficulty = "hard"), &world));
    MUST(mw_lend(world, 2, run_here, NULL));
    const mw_setting rank[] = {{"rank", {.type = MW_VALUE_NUMBER, .number = 2}}};
    const mw_setting share[] = {{"share", {.type = MW_VALUE_NUMBER, .number = 0.25}}};
    const mw_setting coins[] = {{"coins", {.type = MW_VALUE_NUMBER, .number = 6}}};
    mw_actor me, grunt;
    MUST(mw_spawn(world, "builder", NULL, &me));
    MUST(mw_spawn(world, "grunt", OPTIONS(mw_spawn_options, .facing = 90, .vars = MW_LIST(rank)), &grunt));
    MUST(mw_damage(world, grunt, 15, OPTIONS(mw_hit_options, .cause = "blast", .by = me)));
    MUST(mw_heal(world, grunt, 5, me));
    MUST(mw_apply(world, grunt, "slow",
                  OPTIONS(mw_effect_options, .by = me, .lasts = &(mw_tick){9}, .vars = MW_LIST(share))));
    MUST(mw_set(world, grunt, "target", &(mw_value){.type = MW_VALUE_ACTOR, .actor = me}));
    MUST(mw_set_sleep(world, grunt, MW_SLEEP_ASLEEP));
    MUST(mw_set_key(world, grunt, 8));
    mw_actor_info* info;
    MUST(mw_describe(world, grunt, &info));
    const mw_effect_info* slow = MW_AT(mw_effect_info, info->effects, 0);
    EXPECT(same(info->kind, "grunt") && info->status == MW_STATUS_ALIVE && !info->awake && info->target == me);
    EXPECT(info->key == 8 && info->facing == 90 && slow->source == me && slow->ticks_left == 9);
    EXPECT(number(world, grunt, "health") == 30 && number(world, grunt, "speed") == 0.5);
    mw_explanation* why;
    MUST(mw_why(world, grunt, MW_WHY_STAT, "speed", 0, &why));
    EXPECT(why->answer[0] != '\0' && why->reasons.count > 0);
    MUST(mw_cure(world, grunt, "cold"));
    EXPECT(number(world, grunt, "speed") == 2);
    MUST(mw_remove(world, grunt));
    EXPECT(fails(mw_heal(world, grunt, 1, 0), "gone"));

    MUST(mw_tell(world, me, "paid", OPTIONS(mw_message_options, .from = me, .after = 4, .arguments = MW_LIST(coins))));
    MUST(mw_place(world, me, "yard", (mw_point){1, 1, 0}));
    MUST(mw_launch(world, me, (mw_point){0, 1, 0}, &(mw_tick){2}));
    MUST(mw_step(world, 4));
    EXPECT(number(world, me, "gold") == 36 && stands(world, me, 1, 3));
    MUST(mw_damage(world, me, 99, NULL));
    mw_tick now, due;
    MUST(mw_now(world, &now));
    MUST(mw_next_deadline(world, &due));
    MUST(mw_revive(world, me));
    mw_list* rows;
    MUST(mw_tiles(world, "pass", &rows));
    EXPECT(now == 4 && due == 54 && number(world, me, "health") == 20 && same(word(*rows, 2), "#~~~~~~~~~~~~..#"));
    mw_free(rows);
    mw_free(why);
    mw_free(info);
    mw_free(world);
}

static void a_frame_with_its_own_physics(const mw_content* content) {
    mw_world* world;
    const uint64_t unwanted = MW_ALL_EVENTS & ~MW_EVENTS(MW_EVENT_EMITTED);
    MUST(mw_create(content, OPTIONS(mw_world_options, .unwanted_events = unwanted, .host_space = true), &world));
    const mw_actor me = spawn(world, "builder", 0);
    const mw_actor plot = spawn(world, "plot", 9);
    MUST(mw_apply(world, me, "slow", NULL));
    MUST(mw_follow(world, me, plot));
    mw_pace* pace;
    mw_tick due;
    double blend;
    MUST(mw_create_pace(0.1, 8, &pace));
    MUST(mw_advance(pace, 0.15, &due, &blend));
    EXPECT(due == 1 && blend > 0.49 && blend < 0.51);
    MUST(mw_step(world, due));

    const mw_list *intents, *events;
    MUST(mw_read_intents(world, &intents));
    const mw_intent walk = *MW_AT(mw_intent, *intents, 0);
    EXPECT(walk.type == MW_INTENT_WALK && walk.id.actor == me && walk.other == plot && walk.velocity.x == 0.25);
    MUST(mw_moved(world, me, (mw_point){8, 0, 0}));
    MUST(mw_answer(world, walk.id, false, plot));
    MUST(mw_touched(world, me, plot));
    MUST(mw_read_events(world, MW_ALL_EVENTS, &events));
    EXPECT(events->count == 2 && MW_AT(mw_event, *events, 1)->name == mw_name_of(content, "trodden"));

    const mw_view* view;
    const mw_point low = {7, -1, 0}, high = {8.1, 1, 0};
    MUST(mw_read_view(world, OPTIONS(mw_region, .level = "yard", .low = &low, .high = &high), &view));
    const mw_actor_view* seen = MW_AT(mw_actor_view, view->actors, 0);
    EXPECT(view->actors.count == 1 && seen->id == me && seen->at.x == 8 && seen->vital == 20 && seen->awake);
    EXPECT(seen->effect_count == 1 && MW_AT(mw_effect_view, view->effects, seen->first_effect)->ticks_left == 19);
    mw_free(pace);
    mw_free(world);
}

static void files(const mw_content* content, const mw_content* rich, const char* scratch) {
    mw_world *world, *loaded, *twin, *again;
    mw_bytes *save, *stored, *recording, *character;
    mw_actor bot, back;
    MUST(mw_create(rich, NULL, &world));
    MUST(mw_record(world, OPTIONS(mw_record_options, .hash_every = 1)));
    MUST(mw_spawn(world, "bot", NULL, &bot));
    MUST(mw_apply(world, bot, "gilded", NULL));
    MUST(mw_step(world, 50));
    MUST(mw_save(world, &save));
    MUST(mw_write_file(scratch, save->data, save->size));
    MUST(mw_read_file(scratch, &stored));
    mw_save_info* info;
    uint64_t hash;
    MUST(mw_inspect(stored->data, stored->size, &info));
    MUST(mw_load(rich, stored->data, stored->size, OPTIONS(mw_load_options, .invariants = true), &loaded));
    MUST(mw_hash(loaded, &hash));
    EXPECT(same(info->game, "Towers") && info->tick == 50 && info->hash == hash && nth(loaded, "tower", 3));

    mw_verdict verdict = {.size = sizeof verdict};
    mw_tick now;
    MUST(mw_recording(world, &recording));
    MUST(mw_replay(recording->data, recording->size, OPTIONS(mw_replay_options, .until = &(mw_tick){20}), &again,
                   &verdict));
    MUST(mw_now(again, &now));
    EXPECT(now == 20 && verdict.same_rules && !verdict.diverged);

    mw_list* changes;
    MUST(mw_clone(loaded, &twin));
    MUST(mw_set(twin, bot, "gold", &(mw_value){.type = MW_VALUE_NUMBER, .number = 1234}));
    EXPECT(number(twin, bot, "gold") == 1234 && number(loaded, bot, "gold") != 1234);

    mw_content* plain;
    MUST(mw_reload(twin, content, OPTIONS(mw_reload_options, .drop_unknown = true)));
    MUST(mw_changes(twin, &changes));
    MUST(mw_content_of(twin, &plain));
    EXPECT(count_and_free(changes) > 0 && mw_name_of(plain, "gilded") == MW_UNKNOWN_NAME);
    MUST(mw_export_character(loaded, bot, OPTIONS(mw_export_options, .leave = true), &character));
    MUST(mw_import_character(
        twin, character->data, character->size,
        OPTIONS(mw_import_options, .level = "yard", .at = &(mw_point){4, 4, 0}, .drop_unknown = true), &back));
    EXPECT(!nth(loaded, "bot", 0) && stands(twin, back, 4, 4));
    void* owned[] = {world, loaded, twin, again, save, stored, recording, character, info, plain};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; ++i) mw_free(owned[i]);
}

typedef struct Link {
    mw_server* server;
    mw_peer* peer;
    mw_peer_id id;
    mw_server_output* outputs[30];
    size_t ticks;
    mw_page pages[200];
    size_t page_count;
} Link;

static void exchange(Link* link) {
    for (int tick = 0; tick < 10; ++tick) {
        mw_bytes* bytes;
        MUST(mw_peer_take_output(link->peer, &bytes));
        MUST(mw_server_receive(link->server, link->id, bytes->data, bytes->size));
        mw_free(bytes);
        MUST(mw_server_step(link->server));
        MUST(mw_server_take_output(link->server, &link->outputs[link->ticks]));
        const mw_server_output* output = link->outputs[link->ticks++];
        EXPECT(link->page_count + output->pages.count <= 200);
        for (size_t i = 0; i < output->pages.count; ++i)
            link->pages[link->page_count++] = *MW_AT(mw_page, output->pages, i);
        for (size_t i = 0; i < output->parcels.count; ++i) {
            const mw_parcel* parcel = MW_AT(mw_parcel, output->parcels, i);
            EXPECT(parcel->to == link->id && !parcel->last);
            MUST(mw_peer_receive(link->peer, parcel->bytes.data, parcel->bytes.size));
        }
        MUST(mw_peer_step(link->peer));
    }
}

static void a_server(const mw_content* content) {
    Link link = {0};
    mw_world *ledger, *seen;
    const mw_join_options ann = {.size = sizeof ann, .player = "ann", .kind = "builder", .level = "pass"};
    MUST(mw_create(content, NULL, &ledger));
    MUST(
        mw_create_server(ledger, OPTIONS(mw_server_options, .view_range = &(double){30}, .pages = true), &link.server));
    MUST(mw_create_peer(OPTIONS(mw_peer_options, .content = content), &link.peer));
    MUST(mw_server_connect(link.server, &ann, &link.id));
    exchange(&link);

    mw_actor me, played;
    mw_name level;
    bool has, owns;
    const mw_list* notices;
    MUST(mw_peer_world(link.peer, &seen));
    MUST(mw_peer_character(link.peer, &me));
    MUST(mw_server_character(link.server, link.id, &played));
    MUST(mw_peer_level(link.peer, &level));
    MUST(mw_peer_has_content(link.peer, content, &has));
    MUST(mw_peer_read_notices(link.peer, &notices));
    EXPECT(me == played && has && level == mw_name_of(content, "pass") && notices->count == 11);
    EXPECT(MW_AT(mw_notice, *notices, 10)->type == MW_NOTICE_APPEARED);
    EXPECT(fails(mw_peer_body_made(link.peer, me, "grunt"), "wrong_kind"));
    MUST(mw_peer_body_made(link.peer, me, "builder"));
    MUST(mw_peer_body_fell(link.peer, me));
    MUST(mw_peer_body_stood(link.peer, me));

    size_t calls;
    MUST(mw_use(seen, me, "build arrow", nth(seen, "plot", 1)));
    MUST(mw_peer_unacknowledged(link.peer, &calls));
    MUST(mw_server_disconnect(link.server, link.id));
    MUST(mw_peer_reconnect(link.peer));
    MUST(mw_server_connect(link.server, &ann, &link.id));
    exchange(&link);
    EXPECT(calls == 1 && number(seen, me, "gold") == 20);
    MUST(mw_server_hand_over(link.server, me, link.id));
    exchange(&link);
    mw_peer_id owner;
    MUST(mw_server_owner(link.server, me, &owner));
    MUST(mw_peer_owns(link.peer, me, &owns));
    EXPECT(owner == link.id && owns);

    mw_server* restored;
    mw_world* again;
    MUST(mw_restore_server(content, (mw_list){link.pages, link.page_count, sizeof(mw_page)}, NULL, NULL, &restored));
    MUST(mw_server_world(restored, &again));
    EXPECT(nth(again, "tower", 0) && nth(again, "tower", 0) == nth(ledger, "tower", 0));
    void* owned[] = {link.server, link.peer, ledger, seen, restored, again};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; ++i) mw_free(owned[i]);
    for (size_t i = 0; i < link.ticks; ++i) mw_free(link.outputs[i]);
}

static void its_tests(const char* game) {
    mw_list* results;
    MUST(mw_test_game(game, OPTIONS(mw_test_options, .filter = "splash", .seeds = &(uint32_t){2}), &results));
    const mw_scenario_result* splash = MW_AT(mw_scenario_result, *results, 0);
    EXPECT(results->count == 1 && same(splash->name, "splash") && splash->failures.count == 0 && splash->plays > 2);
    mw_free(results);
}

int main(int count, char** arguments) {
    EXPECT(count == 4);
    const char* mods[] = {arguments[2]};
    mw_content *content, *rich;
    MUST(mw_load_game(arguments[1], NULL, &content));
    MUST(mw_load_game(arguments[1], OPTIONS(mw_game_options, .mods = MW_LIST(mods)), &rich));
    definitions(content);
    a_player(content);
    a_host(content);
    a_frame_with_its_own_physics(content);
    files(content, rich, arguments[3]);
    a_server(content);
    its_tests(arguments[1]);
    mw_free(rich);
    mw_free(content);
    return 0;
}
