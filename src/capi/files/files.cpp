// Files and scenarios: all that needs more than the core.
#include "capi/call.hpp"
#include "mobwright/load.hpp"
#include "mobwright/testing.hpp"

using namespace mobwright;
using namespace mobwright::capi;

namespace {

/// By way of char8_t, since Windows would take plain text to be in its own code page.
std::filesystem::path path_of(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::vector<std::filesystem::path> mods_of(Call& in, const mw_list& list) {
    std::vector<std::filesystem::path> mods;
    for (const char* mod : in.items<const char*>(list, "mods")) mods.push_back(path_of(in.text(mod, "mods")));
    return mods;
}

mw_list scenario_list(Store& store, const std::vector<ScenarioResult>& results) {
    return list_of(store, results, [&](const ScenarioResult& result) {
        return mw_scenario_result{.name = store.text(result.name),
                                  .title = store.text(result.title),
                                  .evidence = store.text(result.evidence),
                                  .printed = store.text(to_string(result)),
                                  .failures = to_c(store, result.failures),
                                  .recording = to_c(store, result.recording),
                                  .plays = result.plays,
                                  .seconds = result.seconds};
    });
}

}  // namespace

const mw_error* mw_load_game(const char* path, const mw_game_options* options, mw_content** content) {
    return guarded([&](Call& in) {
        const std::filesystem::path game = path_of(in.text(path, "path"));
        const GameOptions chosen{.mods = mods_of(in, in.options(options).mods)};
        in.ask(in.owned(content, "content"), [&] { return load_game(game, chosen); });
    });
}

const mw_error* mw_read_file(const char* path, mw_bytes** bytes) {
    return guarded([&](Call& in) { in.ask(in.owned(bytes, "bytes"), read_file, path_of(in.text(path, "path"))); });
}

const mw_error* mw_write_file(const char* path, const void* bytes, size_t size) {
    return guarded(
        [&](Call& in) { in.run(write_file, path_of(in.text(path, "path")), in.bytes(bytes, size, "bytes")); });
}

const mw_error* mw_test_game(const char* path, const mw_test_options* options, mw_list** scenario_results) {
    return guarded([&](Call& in) {
        in.out(scenario_results, "scenario_results");
        const std::filesystem::path game = path_of(in.text(path, "path"));
        const mw_test_options given = in.options(options);
        const std::string_view scenario = in.optional_text(given.scenario, "scenario");
        const TestOptions chosen{.filter = std::string(in.optional_text(given.filter, "filter")),
                                 .seed = optional_of(given.seed),
                                 .seeds = optional_of(given.seeds),
                                 .mods = mods_of(in, given.mods)};
        const auto take = [&](const std::vector<ScenarioResult>& results) {
            *scenario_results = give([&](Store& store) { return scenario_list(store, results); });
        };
        in.ask(take, [&]() -> Result<std::vector<ScenarioResult>> {
            if (given.scenario == nullptr) return test_game(game, chosen);
            return std::vector{test_scenario(game, scenario, chosen)};
        });
    });
}
