#include "host.h"

static size_t drawn;

void draw(const mw_actor_view* actor) { drawn += actor->id != 0; }

int main(void) {
    mw_content* content;
    mw_world* world;
    if (mw_load_game("games/marsh", NULL, &content) || mw_create(content, NULL, &world)) return 1;
    run_fragments(world);
    mw_free(world);
    mw_free(content);
    return drawn == 0;
}
