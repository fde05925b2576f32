// Plays the pack on standard input with nothing but the core, and prints the world's hash.
#include <cinttypes>
#include <cstdio>
#include <mobwright/world.hpp>
#include <vector>

int main() {
    std::vector<std::byte> pack;
    for (int byte = std::getchar(); byte != EOF; byte = std::getchar()) pack.push_back(static_cast<std::byte>(byte));
    const auto content = mobwright::read_pack(pack);
    if (!content) return 1;
    auto world = mobwright::World::create(*content, {.seed = 7});
    if (!world) return 1;
    world->step(100);
    std::printf("%016" PRIx64 "\n", world->hash());
}
