// An input is a WAD. The steps of an import run on it in memory, and a few inputs are imported in full and played.
#include <array>

#include "base/bytes.hpp"
#include "doom/maps.hpp"
#include "fuzz/dice.hpp"
#include "fuzz/fuzzer.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "import/doom/job.hpp"
#include "import/doom/sources.hpp"
#include "load/draft.hpp"

namespace mobwright::fuzz {
namespace {

namespace doom = import::doom;

constexpr int last_line_type = 141;

/// The whole takes a hundred times as long, most of it for Doom's own things. A hash chooses, so that the choice is not
/// inherited.
bool is_imported_in_full(std::string_view input) { return base::hash_of(bytes_of(input)) % 64 == 0; }

void import_in_full(std::string_view input) {
    const load::Scratch scratch;
    const Result<import::Report> report =
        doom::import_game({.wads = {scratch.write("fuzz.wad", input)}}, scratch.path() / "game", {});
    if (!accepted(report)) return;
    check_findings(report->warnings);
    check_content(must(load_game(scratch.path() / "game"), "an imported game loads"));
}

bool apply_patches(std::span<const doom::Lump> lumps, doom::Job& job) {
    doom::Sources sources;
    sources.add_lumps(lumps, "fuzz.wad");
    if (sources.patches().empty()) return true;
    const Error found{doom::apply_patches(sources.patches(), job.tables)};
    check_findings(found.findings);
    return found.code().empty();
}

bool run_wad(std::string_view input) {
    static const doom::Job fresh;
    const Result<std::vector<doom::Lump>> lumps = doom::read_wad(input, "fuzz.wad");
    if (!accepted(lumps)) return false;
    std::map<std::string, doom::Map> maps;
    for (const doom::MapLumps each : doom::find_maps(*lumps)) {
        Result<doom::Map> map = doom::read_map(each, "fuzz.wad");
        if (!accepted(map)) return false;
        maps[each.front().name] = *std::move(map);
    }
    if (maps.empty()) return false;
    doom::Job job = fresh;
    job.maps = std::move(maps);
    for (const doom::Lump& lump : *lumps) {
        if (lump.name == "TEXTURE1") doom::read_texture_heights(lump, job.textures);
    }
    if (!apply_patches(*lumps, job)) return false;
    doom::write_levels(job);
    doom::write_settings(job);
    // Of the things, only those that a patch names.
    std::erase_if(job.tables.things, [](const auto& thing) { return thing.second.changed.line == 0; });
    doom::write_things(job);
    for (const auto& [name, text] : job.files) {
        load::Draft draft;
        const bool parsed = draft.parse(name, text).has_value();
        require(parsed, "an import writes TOML", to_string(Error{draft.findings()}));
    }
    if (is_imported_in_full(input)) import_in_full(input);
    return true;
}

/// A hall with a monster, things to take, a teleporter's end, and these lines with the sectors that they move.
test::Lumps hall_with(int first_type, int types) {
    test::Hall hall{.rooms = {{}},
                    .things = {{1, 200, 0}, {3001, 64, 64}, {2011, 200, 32}, {14, 300, 0}, {2035, 64, 0}}};
    for (int n = 1; n <= types; ++n) {
        hall.rooms.push_back(
            {.width = 128, .floor = 8 * (n % 4), .tag = n, .type = n, .line_type = first_type + n - 1, .line_tag = n});
    }
    return hall.lumps();
}

Texts wad_seeds() {
    constexpr int types_in_hall = 8;
    Texts seeds;
    for (int type = 1; type <= last_line_type; type += types_in_hall)
        seeds.push_back(test::wad_of(hall_with(type, types_in_hall)));
    test::Lumps textured = hall_with(30, 1);
    textured.emplace_back("TEXTURE1", test::shorts({1, 0, 8, 0}) + "STEP" + test::shorts({0, 0, 0, 0, 64, 24}));
    seeds.push_back(test::wad_of(textured));
    for (const std::string& patch : patches().seeds()) {
        test::Lumps patched = hall_with(1, 1);
        patched.emplace_back("DEHACKED", patch);
        seeds.push_back(test::wad_of(patched));
    }
    while (!is_imported_in_full(seeds.front())) seeds.front() += ' ';
    return seeds;
}

Texts wad_words() {
    return {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "BEHAVIOR", "TEXTMAP", "TEXTURE1", "DEHACKED",
            "DECORATE", "E1M1",     "E2M8",     "MAP07",    "MAP31",   "IWAD",     "\"\"\"",  "'",        "\\"};
}

/// A map is made of numbers of 16 bits: indexes, types, tags and coordinates.
std::string change_wad(std::string_view input, std::uint64_t seed) {
    constexpr std::array notable{-32768, -1, 0, 1, 2, 14, 16, 71, 88, 666, 667, 3001, 32767};
    Dice dice(seed);
    std::string changed(input);
    if (changed.size() < 2) return changed;
    const std::size_t at = 2 * dice.below(changed.size() / 2);
    const auto small = static_cast<int>(dice.below(dice.below(2) == 0 ? 12 : last_line_type + 1));
    return changed.replace(at, 2, test::shorts({dice.below(3) == 0 ? dice.pick(notable) : small}));
}

}  // namespace

Fuzzer wads() { return {"wads", run_wad, wad_seeds, wad_words, change_wad}; }

}  // namespace mobwright::fuzz
