// A save or a character in plain words, with no game.
#include <set>

#include "world/save_file.hpp"

namespace mobwright {

Result<SaveInfo> inspect(std::span<const std::byte> save) {
    const Result<world::SaveFile> file = world::SaveFile::open_save_or_character(save);
    if (!file) return file.error();
    const content::NameLists& names = file->names.names;
    SaveInfo info{.format = file->format.version,
                  .game = std::string(file->game),
                  .tick = file->tick,
                  .hash = file->hash,
                  .fingerprint = file->fingerprint,
                  .character = file->character};
    const world::Glossary glossary{
        names,
        [&](base::Family family, std::size_t index) { return file->notes[static_cast<unsigned>(family)][index]; },
        [](Ref) { return true; }, file->tick};
    LevelId level;
    std::set<Ref> live;
    std::vector<Ref> targets;
    const Result<> read = file->read({
        .world =
            [&](const record::World& own) {
                info.seed = own.seed;
                info.difficulty = names(own.difficulty);
            },
        .level = [&](const record::Level& own) { level = own.name; },
        .actor =
            [&](const record::Actor& actor) {
                if (actor.core.status != Status::dead) live.insert(live.end(), actor.core.ref);
                targets.push_back(actor.body.target);
                info.actors.push_back(world::describe(actor, level, glossary));
                return std::string_view();
            },
    });
    if (!read) return read.error();
    for (std::size_t at = 0; at < targets.size(); ++at) {
        if (!live.contains(targets[at])) info.actors[at].target = {};
    }
    return info;
}

}  // namespace mobwright
