// Reading saves: into a world, or into a description.
#include <set>

#include "rules/fixings.hpp"
#include "rules/indexes.hpp"
#include "world/flaws.hpp"
#include "world/save_file.hpp"

namespace mobwright {

Result<World> World::load(const Content& content, std::span<const std::byte> save, const LoadOptions& options) {
    Result<world::SaveFile> file = world::SaveFile::open(save);
    if (!file) return file.error();
    if (std::vector<Finding> missing = file->names.bind(content::game_of(content), "save"); !missing.empty())
        return Error{std::move(missing)};

    std::unique_ptr<Held> state;
    sim::Level* level = nullptr;
    const Result<> read = file->read({
        .world =
            [&](const record::World& own) {
                state = std::make_unique<Held>(content, own, file->tick, options);
                state->worker.quiet = true;
                return std::string();
            },
        .level =
            [&](const record::Level& own) {
                level = &state->open(own);
                return std::string();
            },
        .actor =
            [&](const record::Actor& actor) {
                const std::string_view misfit = world::misfit_of(actor, state->game);
                if (!misfit.empty()) return std::string(misfit);
                if (actor.detail.fixing && !rules::is_vacant(state->scene(*level), actor.detail.fixing))
                    return std::string("its map has no such floor, ceiling or line for it");
                rules::admit(state->scene(*level), actor);
                for (const record::Stack& stack : actor.detail.items) state->worker.mint(stack.item, stack.count);
                return std::string();
            },
    });
    if (!read) return read.error();
    state->for_each_level([&](sim::Level& each) {
        each.keeper_came = false;
        state->rest(each);
    });
    state->worker.quiet = false;
    state->pause();
    return World(std::move(state));
}

Result<SaveInfo> inspect(std::span<const std::byte> save) {
    const Result<world::SaveFile> file = world::SaveFile::open(save);
    if (!file) return file.error();
    const content::NameLists& names = file->names.names;
    SaveInfo info{
        .format = world::save_format.version, .game = std::string(file->game), .tick = file->tick, .hash = file->hash};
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
                return std::string();
            },
        .level =
            [&](const record::Level& own) {
                level = own.name;
                return std::string();
            },
        .actor =
            [&](const record::Actor& actor) {
                if (actor.core.status != Status::dead) live.insert(live.end(), actor.core.ref);
                targets.push_back(actor.body.target);
                info.actors.push_back(world::describe(actor, level, glossary));
                return std::string();
            },
    });
    if (!read) return read.error();
    for (std::size_t at = 0; at < targets.size(); ++at) {
        if (!live.contains(targets[at])) info.actors[at].target = {};
    }
    return info;
}

}  // namespace mobwright
