// An input is a save or a character, after the choice of a game to read it with, and of whether to drop unknown names.
#include "fuzz/games.hpp"
#include "fuzz/host.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "fuzz/varints.hpp"
#include "testkit/diff.hpp"
#include "world/save_file.hpp"

namespace mobwright::fuzz {
namespace {

bool run_save(std::string_view input) {
    const Content& content = games()[take_choice(input, games().size())].content;
    const bool drops = take_choice(input, 2) == 1;
    const std::string save = unfold(input);
    const bool readable = accepted(inspect(bytes_of(save)));
    Result<World> world = World::load(content, bytes_of(save), {.invariants = true, .drop_unknown = drops});
    if (!accepted(world)) return false;
    require(readable, "a save that loads can be inspected");
    must(diff(bytes_of(save), world->save()), "a save that loads can be compared");
    check_findings(world->changes());
    check_world(*world);
    return true;
}

/// For each game, the save of a world to come into.
const std::vector<std::byte>& destination(std::size_t game) {
    static const auto saves = [] {
        std::vector<std::vector<std::byte>> all;
        for (const Game& each : games()) all.push_back(played_world(each.content, all.size() % 3).save());
        return all;
    }();
    return saves[game];
}

bool run_character(std::string_view input) {
    const std::size_t game = take_choice(input, games().size());
    const bool drops = take_choice(input, 2) == 1;
    const std::string character = unfold(input);
    // An import reads it in the same way first, and making a world for it takes far longer.
    if (!accepted(inspect(bytes_of(character)))) return false;
    World world = must(World::load(games()[game].content, destination(game), {.invariants = true}), "our saves load");
    const std::uint64_t before = world.hash();
    if (!accepted(world.import_character(bytes_of(character), {.drop_unknown = drops}))) {
        require(world.hash() == before, "a refused character changes nothing");
        return false;
    }
    check_findings(world.changes());
    check_world(world);
    return true;
}

using File = std::vector<std::byte>;

/// Files from worlds of each game, for that game. Those of the golden game and of its changed self are for each other
/// too.
Texts seeds_of(File (*write)(World& world)) {
    const std::size_t changed = games().size() - 1;
    Texts seeds;
    for (std::size_t game = 0; game <= changed; ++game) {
        for (std::uint64_t seed = 0; seed < (game == 0 ? 16 : 3); ++seed) {
            World world = played_world(games()[game].content, seed);
            const File file = write(world);
            const base::Bytes body = must(world::SaveFile::open_save_or_character(file), "our files open").body;
            const std::string folded = folded_file(text_of(file), text_of(body));
            seeds.push_back(with_choice(game, with_choice(0, folded)));
            if (game == 0 || game == changed) seeds.push_back(with_choice(changed - game, with_choice(1, folded)));
        }
    }
    return seeds;
}

Texts save_seeds() {
    return seeds_of([](World& world) { return world.save(); });
}

Texts character_seeds() {
    return seeds_of([](World& world) {
        const std::string& player = world.content().info().player;
        const ActorId actor =
            must(world.spawn(player.empty() ? world.content().info().kinds.back() : player), "a spawn");
        // In the golden game this calls a pet, and starts a cast.
        world.use(actor, "whistle");
        world.use(actor, "fireball", actor);
        Host(world, player, world.hash()).play_round();
        Result<File> own = world.export_character(actor);
        return own ? *std::move(own) : must(world.export_character(world.actors().back()), "an export");
    });
}

}  // namespace

Fuzzer saves() { return {.name = "saves", .run = run_save, .seeds = save_seeds, .change = change_varints}; }

Fuzzer characters() {
    return {.name = "characters", .run = run_character, .seeds = character_seeds, .change = change_varints};
}

}  // namespace mobwright::fuzz
