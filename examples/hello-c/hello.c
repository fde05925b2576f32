// A snake bites a rat and leaves. The world is saved and loaded, and the poison goes on working.
#include <mobwright/mobwright.h>
#include <stdio.h>
#include <stdlib.h>

static void check(const mw_error* error) {
    if (!error) return;
    fputs(error->message, stderr);
    exit(1);
}

static void play(const mw_content* content, mw_world* world, int ticks) {
    const uint64_t news = MW_EVENTS(MW_EVENT_DAMAGED) | MW_EVENTS(MW_EVENT_REMOVED) | MW_EVENTS(MW_EVENT_DIED);
    const mw_list* events;
    check(mw_step(world, ticks));
    check(mw_read_events(world, news, &events));
    for (size_t index = 0; index < events->count; ++index) {
        const mw_event* event = MW_AT(mw_event, *events, index);
        printf("tick %lld: %s %s", (long long)event->tick, mw_text(content, event->kind), mw_event_name(event->type));
        if (event->type == MW_EVENT_DAMAGED) printf(" by %g", event->amount);
        if (event->name) printf(" (%s)", mw_text(content, event->name));
        printf("\n");
    }
}

int main(void) {
    mw_content* content;
    mw_world *world, *loaded;
    mw_bytes* save;
    mw_actor rat, snake;
    check(mw_load_game(GAME, NULL, &content));
    check(mw_create(content, &(mw_world_options){.size = sizeof(mw_world_options), .seed = 7}, &world));
    mw_point at = {6, 0, 0};
    const mw_spawn_options there = {.size = sizeof there, .at = &at};
    check(mw_spawn(world, "rat", &there, &rat));
    at.x = 0;
    check(mw_spawn(world, "snake", &there, &snake));
    play(content, world, 6);

    check(mw_save(world, &save));
    check(mw_load(content, save->data, save->size, NULL, &loaded));
    printf("saved and loaded\n");
    play(content, loaded, 20);

    mw_free(loaded);
    mw_free(save);
    mw_free(world);
    mw_free(content);
}
