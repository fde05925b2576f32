#include "cli/actors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/text.hpp"
#include "cli/reply.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t most_ids_listed = 8;

Error ambiguous(const std::string& kind, const std::vector<ActorId>& actors) {
    std::string ids;
    for (std::size_t at = 0; at < std::min(actors.size(), most_ids_listed); ++at) {
        ids += (at == 0 ? "" : ", ") + to_string(actors[at]);
    }
    return file_error({}, "ambiguous", fmt::format("{} actors have the kind '{}'", actors.size(), kind),
                      fmt::format("name one by its id: {}{}", ids, actors.size() > most_ids_listed ? ", ..." : ""));
}

}  // namespace

Result<ActorId> find_actor(const SaveInfo& save, const std::string& word) {
    std::vector<ActorId> of_kind;
    ActorId corpse;
    base::Suggestion suggestion(word);
    for (const ActorInfo& actor : save.actors) {
        if (to_string(actor.id) == word) return actor.id;
        if (actor.corpse_of && to_string(actor.corpse_of) == word) corpse = actor.id;
        if (actor.kind == word) of_kind.push_back(actor.id);
        suggestion.consider(actor.kind);
    }
    if (corpse) return corpse;
    if (of_kind.size() == 1) return of_kind.front();
    if (!of_kind.empty()) return ambiguous(word, of_kind);
    const bool is_an_id = word.find(':') != std::string::npos;
    return file_error({}, "no_actor", fmt::format("no actor has the id or kind '{}'", word),
                      is_an_id ? "it may have gone and left no corpse; 'mobwright replay --until TICK --save FILE' "
                                 "gives an earlier save"
                               : suggestion.hint("'mobwright inspect' lists them"));
}

}  // namespace mobwright::cli
