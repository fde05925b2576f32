#include "world/save_file.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "record/codec.hpp"
#include "world/flaws.hpp"

namespace mobwright::world {
namespace {

using base::Family;

constexpr std::array noted_families{Family::kind, Family::effect, Family::item};

std::uint64_t hash_of(Tick tick, base::Bytes names, base::Bytes body) {
    return base::mix(base::mix(base::mix(static_cast<std::uint64_t>(tick)) ^ base::hash_of(names)) +
                     base::hash_of(body));
}

struct Encoded {
    explicit Encoded(const State& state) : used(state.game.names) {
        record::Encoder encoder(body, used, state.now);
        encoder.put(state.record);
        body.varint(static_cast<std::uint64_t>(std::ranges::count(state.tuning.open_levels, true)));
        record::Actor actor;
        state.for_each_level([&](const sim::Level& level) {
            encoder.put(level.record);
            body.varint(level.actors.size());
            for (const sim::SlotOfId& each : level.actors.by_id()) {
                level.actors.copy_out(each.slot, actor);
                encoder.put(actor);
            }
        });
        used.write(names);
        hash = hash_of(state.now, names.bytes(), body.bytes());
    }

    record::NamesUsed used;
    base::Writer body;
    base::Writer names;
    std::uint64_t hash = 0;
};

void write_notes(base::Writer& out, const content::Game& game, const record::NamesUsed& used) {
    out.text(game.settings.name);
    for (const Family family : noted_families) {
        for (const std::uint32_t index : used.indexes(family)) {
            const Note note = note_on(game, family, index);
            out.text(note.vital);
            out.varint(note.tags.size());
            for (const std::string_view tag : note.tags) out.text(tag);
        }
    }
}

void read_notes(base::Reader& in, SaveFile& save) {
    const auto text = [&] {
        const std::string_view found = in.text();
        if (!base::is_utf8(found)) in.fail();
        return found;
    };
    save.game = text();
    for (const Family family : noted_families) {
        std::vector<Note>& notes = save.notes[static_cast<unsigned>(family)];
        notes.resize(save.names.names[family].size());
        for (Note& note : notes) {
            note.vital = text();
            for (std::size_t left = in.count(); left > 0; --left) note.tags.push_back(text());
        }
    }
}

/// No id may be there twice, or be one that a level has yet to give.
class IdCheck {
public:
    bool add(const record::Level& level, const record::World& world) {
        last_ = {};
        return level.name && level.issuer != 0 && level.issuer <= world.issuers &&
               level.serial <= base::last_serial / 8 * 7 && names_.insert(level.name).second &&
               serials_.emplace(level.issuer, level.serial).second;
    }

    bool add(const record::Actor& actor) {
        const ActorId id = actor.core.ref.id();
        ids_.push_back(id);
        if (actor.detail.corpse_of) dead_.push_back(actor.detail.corpse_of.id());
        return std::exchange(last_, id) < id;
    }

    bool holds(const record::World& world) {
        if (!std::ranges::is_sorted(ids_)) std::ranges::sort(ids_);
        const auto issued = [&](ActorId id) {
            const auto level = serials_.find(base::issuer_of(id));
            return level != serials_.end() ? base::serial_of(id) <= level->second
                                           : base::issuer_of(id) <= world.issuers;
        };
        return std::ranges::adjacent_find(ids_) == ids_.end() && std::ranges::all_of(ids_, issued) &&
               std::ranges::all_of(dead_, issued);
    }

private:
    std::set<LevelId> names_;
    std::map<std::uint32_t, std::uint32_t> serials_;
    std::vector<ActorId> ids_;
    std::vector<ActorId> dead_;
    ActorId last_;
};

Error unfit(const std::string& why) {
    return base::error("changed_content", "the save does not fit this game: " + why,
                       "open it with the game that made it");
}

}  // namespace

std::uint64_t hash_of(const State& state) { return Encoded(state).hash; }

std::vector<std::byte> write_save(const State& state) {
    const Encoded encoded(state);
    base::Writer out = base::begin_file(save_format);
    out.varint(rules_version);
    out.varint(static_cast<std::uint64_t>(state.now));
    out.fixed(encoded.hash);
    out.block(encoded.names.bytes());
    write_notes(out, state.game, encoded.used);
    out.block(encoded.body.bytes());
    return base::end_file(std::move(out));
}

Result<SaveFile> SaveFile::open(base::Bytes file) {
    Result<base::Reader> in = base::open_file(save_format, file);
    if (!in) return in.error();
    SaveFile save;
    save.rules = static_cast<std::uint32_t>(in->bounded(0xFFFF'FFFF));
    save.tick = static_cast<Tick>(in->bounded(record::last_tick));
    save.hash = in->fixed();
    base::Reader names(in->block());
    save.names = record::NameTable::read(names);
    read_notes(*in, save);
    save.body = in->block();
    if (!names.finished() || !in->finished()) return base::malformed(save_format, "its parts do not add up");
    return save;
}

Result<> SaveFile::read(const Visitor& visitor) const {
    const auto malformed = [](std::string_view why) { return base::malformed(save_format, why); };
    base::Reader in(body);
    record::Decoder decoder(in, names, tick);
    record::World world;
    decoder.get(world);
    if (in.failed() || !world.difficulty || world.issuers > base::last_issuer)
        return malformed("its world cannot be read");
    if (const std::string why = visitor.world(world); !why.empty()) return unfit(why);
    IdCheck ids;
    record::Actor actor;
    for (std::size_t levels = in.count(); levels > 0; --levels) {
        record::Level level;
        decoder.get(level);
        if (in.failed() || !ids.add(level, world)) return malformed("a level cannot be read");
        if (const std::string why = visitor.level(level); !why.empty()) return unfit(why);
        for (auto actors = in.bounded(sim::ActorTable::most_actors / 2); actors > 0; --actors) {
            actor = record::defaults<record::Actor>();
            decoder.get(actor);
            if (in.failed() || !ids.add(actor)) return malformed("an actor cannot be read");
            const auto about = [&](std::string_view why) {
                return base::join({"actor ", to_string(actor.core.ref.id()), ": ", why});
            };
            if (const std::string_view flaw = flaw_in(actor); !flaw.empty()) return malformed(about(flaw));
            if (const std::string why = visitor.actor(actor); !why.empty()) return unfit(about(why));
        }
    }
    if (!in.finished()) return malformed("its records do not add up");
    if (!ids.holds(world)) return malformed("an id is there twice, or was never given");
    return {};
}

}  // namespace mobwright::world
