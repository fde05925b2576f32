// An input is a recording. It is replayed, and the world that it leaves is played on.
#include "fuzz/games.hpp"
#include "fuzz/host.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "fuzz/varints.hpp"
#include "record/name_table.hpp"
#include "world/state.hpp"

namespace mobwright::fuzz {
namespace {

/// It stands for the pack of the chosen game. Packs have their own fuzzer, and would draw most of the changes.
constexpr std::string_view pack_mark = "<pack>";

/// An honest recording may take any time, so a long one is no finding.
constexpr Tick last_played = 100;

bool run_recording(std::string_view input) {
    const Content& content = games()[take_choice(input, games().size())].content;
    std::string folded(input);
    if (const std::size_t at = folded.find(pack_mark); at != std::string::npos)
        folded.replace(at, pack_mark.size(), text_of(content.pack()));
    Result<Replay> played = replay(bytes_of(unfold(folded)), {.until = last_played, .invariants = true});
    if (!accepted(played)) return false;
    check_world(played->world);
    return true;
}

/// With another version of the rules no hash is compared, so a changed segment does not end the play.
std::string folded_recording(std::span<const std::byte> recording, std::uint32_t rules) {
    base::Reader in = must(base::open_file(world::recording_format, recording), "our recordings open");
    std::string file(text_of(recording.first(static_cast<std::size_t>(in.rest().data() - recording.data()))));
    in.varint();
    file += varint(rules);
    while (!in.rest().empty()) {
        file += folded_block(in.block().empty() ? "" : pack_mark);
        file += folded_block(folded_file(text_of(in.block())));
        const base::Bytes names = in.rest();
        record::NameTable::read(in);
        file += text_of(names.first(names.size() - in.rest().size()));
        file += folded_block(text_of(in.block()));
    }
    return folded_file(file + std::string(text_of(recording.last(checksum_bytes))));
}

std::vector<std::byte> record_play(const Content& content, std::uint64_t seed) {
    World world = must(World::create(content, {.seed = seed, .host_space = seed % 4 == 2}), "our games start");
    world.record();
    Host host(world, {}, seed);
    host.populate();
    for (unsigned round = 0; round < 6; ++round) {
        host.play_round();
        if (round != 3 || seed % 4 != 3) continue;
        World loaded = must(World::load(content, world.save()), "our saves load");
        loaded.record({.hash_every = 2, .after = &world});
        world = std::move(loaded);
    }
    return world.recording();
}

Texts recording_seeds() {
    Texts seeds;
    for (std::size_t game = 0; game < games().size(); ++game) {
        for (std::uint32_t seed = 0; seed < 4; ++seed) {
            const std::vector<std::byte> recording = record_play(games()[game].content, 4 * game + seed);
            seeds.push_back(with_choice(game, folded_recording(recording, world::rules_version + seed % 2)));
        }
    }
    return seeds;
}

}  // namespace

Fuzzer recordings() {
    return {.name = "recordings", .run = run_recording, .seeds = recording_seeds, .change = change_varints};
}

}  // namespace mobwright::fuzz
