// The game around the manual's fragments of C.
#pragma once

#include <mobwright/mobwright.h>
#include <stdio.h>

void draw(const mw_actor_view* actor);
void run_fragments(mw_world* world);
