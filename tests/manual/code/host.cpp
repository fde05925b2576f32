#include "manual/code/host.hpp"

namespace manual {

Host::Host()
    : content(mobwright::load_game("games/marsh")),
      world(mobwright::World::create(*content)),
      hero(world->spawn("hero", {.level = "marsh"})) {}

}  // namespace manual
