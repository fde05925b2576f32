// A save or a character in plain words, with no game.
#include <set>

#include "base/error.hpp"
#include "world/save_file.hpp"

namespace mobwright {

namespace {

/// A file holds each name once, and its description holds it at every use.
constexpr std::size_t most_described_bytes = 1'000'000'000;

std::size_t bytes_in(const std::string& text) { return sizeof(std::string) + text.size(); }

std::size_t bytes_in(const std::vector<Setting>& settings) {
    std::size_t bytes = 0;
    for (const Setting& setting : settings) {
        const auto* text = std::get_if<std::string>(&setting.value);
        bytes += sizeof setting + setting.name.size() + (text != nullptr ? text->size() : 0);
    }
    return bytes;
}

std::size_t bytes_in(const ActorInfo& actor) {
    std::size_t bytes = sizeof actor + bytes_in(actor.vars);
    for (const std::string* text : {&actor.kind, &actor.level, &actor.state, &actor.frame}) bytes += text->size();
    for (const std::string& tag : actor.tags) bytes += bytes_in(tag);
    for (const ItemInfo& item : actor.items) bytes += bytes_in(item.name);
    for (const EffectInfo& effect : actor.effects) bytes += bytes_in(effect.name) + bytes_in(effect.vars);
    for (const TimerInfo& timer : actor.timers) bytes += bytes_in(timer.message) + bytes_in(timer.arguments);
    return bytes;
}

}  // namespace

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
    std::size_t bytes = 0;
    const Result<> read = file->read({
        .world =
            [&](const record::World& own) {
                info.seed = own.seed;
                info.difficulty = names(own.difficulty);
            },
        .level = [&](const record::Level& own) { level = own.name; },
        .actor =
            [&](const record::Actor& actor, bool /*plain*/) {
                if (actor.core.status != Status::dead) live.insert(live.end(), actor.core.ref);
                targets.push_back(actor.body.target);
                info.actors.push_back(world::describe(actor, level, glossary));
                bytes += bytes_in(info.actors.back());
                return std::string_view(bytes > most_described_bytes ? "it is too large" : "");
            },
    });
    if (bytes > most_described_bytes)
        return base::error("limit", "describing this file would pass the limit of 1 GB",
                           "load it with its game instead");
    if (!read) return read.error();
    for (std::size_t at = 0; at < targets.size(); ++at) {
        if (!live.contains(targets[at])) info.actors[at].target = {};
    }
    return info;
}

}  // namespace mobwright
