// An input is a pack. If it is read, it must pack again to a game that is read too, and it is played, from its start
// and from a save of the golden game.
#include "fuzz/games.hpp"
#include "fuzz/host.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "fuzz/varints.hpp"
#include "testkit/scenario/scenario.hpp"

namespace mobwright::fuzz {
namespace {

bool run_pack(std::string_view input) {
    const Result<Content> content = read_pack(bytes_of(unfold(input)));
    if (!accepted(content)) return false;
    const std::vector<std::byte> again = content->pack();
    require(must(read_pack(again), "a game's own pack is read").pack() == again, "a pack is read whole");
    check_content(*content);
    static const std::vector<std::byte> save = played_world(games().front().content, 5).save();
    Result<World> adapted = World::load(*content, save, {.invariants = true, .drop_unknown = true});
    if (accepted(adapted)) check_world(*adapted);
    return true;
}

Texts pack_seeds() {
    Texts seeds;
    for (const Game& game : games()) seeds.push_back(folded_file(text_of(game.content.pack())));
    // The cookbook's recipes are small games, with probes.
    const Game& cookbook = games().at(1);
    for (const std::string& recipe : cookbook.scenarios) {
        load::Draft draft = cookbook.draft;
        const content::Node table = draft.parse("scenario.toml", recipe).value();
        seeds.push_back(folded_file(text_of(testkit::read_scenario(draft, table).productions.at(0).content.pack())));
    }
    return seeds;
}

Texts pack_words() {
    Texts words = content_keys();
    for (std::string& word : words) word.insert(0, varint(word.size()));
    return words;
}

}  // namespace

Fuzzer packs() { return {"packs", run_pack, pack_seeds, pack_words, change_varints}; }

}  // namespace mobwright::fuzz
