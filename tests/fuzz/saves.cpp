// An input is a save, and the game to load it under.
#include "fuzz/games.hpp"
#include "fuzz/host.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "fuzz/varints.hpp"
#include "world/save_file.hpp"

namespace mobwright::fuzz {
namespace {

std::string folded_save(std::span<const std::byte> save) {
    return folded_file(text_of(save), text_of(must(world::SaveFile::open(save), "our saves open").body));
}

bool run_save(std::string_view input) {
    const Content& content = games()[take_choice(input, games().size())].content;
    const std::string save = unfold(input);
    const bool readable = accepted(inspect(bytes_of(save)));
    Result<World> world = World::load(content, bytes_of(save), {.invariants = true});
    if (!accepted(world)) return false;
    require(readable, "a save that loads can be inspected");
    must(diff(bytes_of(save), world->save()), "a save that loads can be compared");
    check_world(*world);
    return true;
}

Texts save_seeds() {
    Texts seeds;
    for (std::size_t game = 0; game < games().size(); ++game) {
        for (std::uint64_t seed = 0; seed < (game == 0 ? 24 : 3); ++seed) {
            World world = must(World::create(games()[game].content, {.seed = seed}), "our games start");
            Host host(world, {}, seed);
            host.populate();
            for (std::uint64_t round = 0; round <= seed; ++round) host.play_round();
            seeds.push_back(with_choice(game, folded_save(world.save())));
        }
    }
    return seeds;
}

}  // namespace

Fuzzer saves() { return {.name = "saves", .run = run_save, .seeds = save_seeds, .change = change_varints}; }

}  // namespace mobwright::fuzz
