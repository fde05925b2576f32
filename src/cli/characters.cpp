#include "cli/characters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "cli/actors.hpp"
#include "mobwright/load.hpp"

namespace mobwright::cli {
namespace {

Result<std::vector<Traveller>> find_leavers(const World& world, const RunOptions& options) {
    std::vector<Traveller> leavers;
    if (options.exports.empty()) return leavers;
    const Result<SaveInfo> save = inspect(world.save());
    if (!save) return save.error();
    for (const auto& [word, file] : options.exports) {
        const Result<ActorId> actor = find_actor(*save, word);
        if (!actor) return actor.error();
        if (to_string(std::ranges::find(save->actors, *actor, &ActorInfo::id)->corpse_of) == word) {
            return file_error({}, "gone", fmt::format("{} has died", word),
                              fmt::format("export it sooner, or name its corpse: {}", to_string(*actor)));
        }
        leavers.push_back({*actor, file});
    }
    return leavers;
}

}  // namespace

Result<std::vector<Traveller>> import_characters(World& world, const RunOptions& options,
                                                 std::vector<Finding>& changes) {
    std::vector<Traveller> arrivals;
    for (const std::filesystem::path& file : options.imports) {
        const Result<std::vector<std::byte>> bytes = read_file(file);
        if (!bytes) return bytes.error();
        const Result<ActorId> actor = world.import_character(*bytes, {.drop_unknown = options.drop_unknown});
        if (!actor) return naming(file, actor.error());
        for (Finding& change : naming(file, world.changes())) changes.push_back(std::move(change));
        arrivals.push_back({*actor, file});
    }
    return arrivals;
}

Result<std::vector<Traveller>> export_characters(World& world, const RunOptions& options) {
    Result<std::vector<Traveller>> leavers = find_leavers(world, options);
    if (!leavers) return leavers;
    std::vector<std::vector<std::byte>> characters;
    for (const Traveller& leaver : *leavers) {
        Result<std::vector<std::byte>> bytes = world.export_character(leaver.actor, {.leave = options.leave});
        if (!bytes) return bytes.error();
        characters.push_back(std::move(*bytes));
    }
    for (std::size_t at = 0; at < characters.size(); ++at) {
        if (const Result<> written = write_file((*leavers)[at].file, characters[at]); !written) return written.error();
    }
    return leavers;
}

}  // namespace mobwright::cli
