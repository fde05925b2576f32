#include "world/save_file.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "record/codec.hpp"
#include "world/encode.hpp"
#include "world/flaws.hpp"
#include "world/populate.hpp"

namespace mobwright::world {
namespace {

using base::Family;

constexpr std::size_t least_record_size = 6;
constexpr std::array noted_families{Family::kind, Family::effect, Family::item};

std::uint64_t hash_of(Tick tick, base::Bytes names, base::Bytes body) {
    return base::mix(base::mix(base::mix(static_cast<std::uint64_t>(tick)) ^ base::hash_of(names)) +
                     base::hash_of(body));
}

struct Encoded {
    /// `encode` puts the body's records.
    template <class Encode>
    Encoded(const State& state, Encode encode) : used(state.game.names) {
        record::Encoder encoder(body, used, state.now);
        encode(encoder, body);
        used.write(names);
        hash = hash_of(state.now, names.bytes(), body.bytes());
    }

    record::NamesUsed used;
    base::Writer body;
    base::Writer names;
    std::uint64_t hash = 0;
};

Encoded encode_world(const State& state) {
    return {state, [&](record::Encoder& encoder, base::Writer& body) {
                encoder.put(state.record);
                body.varint(static_cast<std::uint64_t>(std::ranges::count(state.tuning.open_levels, true)));
                std::size_t actors = 0;
                state.for_each_level([&](const sim::Level& level) { actors += level.actors.size(); });
                body.reserve(actors * usual_record_size);
                state.for_each_level([&](const sim::Level& level) {
                    encoder.put(level.record);
                    body.varint(level.actors.size());
                    put_actors(encoder, level.actors, level.actors.by_id());
                });
            }};
}

/// They have a name table of their own, which keeps them out of the hash.
base::Writer encode_maps(const State& state) {
    record::NamesUsed used(state.game.names);
    base::Writer objects;
    record::Encoder encoder(objects, used, 0);
    record::Drawn drawn;
    state.for_each_level([&](const sim::Level& level) {
        for (const content::Placement& placement : state.game[level.record.name].placements) {
            draw(state.game, placement, drawn);
            encoder.put(drawn);
        }
    });
    base::Writer out;
    used.write(out);
    out.raw(objects.bytes());
    return out;
}

void write_id(base::Writer& out, ActorId id) {
    out.varint(base::issuer_of(id));
    out.varint(base::serial_of(id));
}

ActorId read_id(base::Reader& in) {
    const auto issuer = static_cast<std::uint32_t>(in.bounded(base::last_issuer));
    return base::make_id(issuer, static_cast<std::uint32_t>(in.bounded(base::last_serial)));
}

/// All that comes before the notes on levels.
base::Writer begin_writing(const base::Format& format, const State& state, const Encoded& encoded) {
    base::Writer out = base::begin_file(format);
    out.varint(rules_version);
    out.varint(static_cast<std::uint64_t>(state.now));
    out.fixed(encoded.hash);
    out.block(encoded.names.bytes());
    out.text(state.game.settings.name);
    out.fixed(state.game.fingerprint);
    out.signed_varint(state.game.settings.ticks_in(1).millionths());
    for (const Family family : noted_families) {
        for (const std::uint32_t index : encoded.used.indexes(family)) {
            const Note note = note_on(state.game, family, index);
            out.text(note.vital);
            out.varint(note.controls ? 1 : 0);
            out.varint(note.tags.size());
            for (const std::string_view tag : note.tags) out.text(tag);
            out.varint(note.states.size());
            for (const Note::Script& script : note.states) {
                out.text(script.state);
                out.varint(script.digest);
                out.varint(script.shape);
            }
            out.varint(note.effects.size());
            for (const std::string_view effect : note.effects) out.text(effect);
        }
    }
    return out;
}

std::uint32_t read_digest(base::Reader& in) { return static_cast<std::uint32_t>(in.bounded(0xFFFF'FFFF)); }

/// An entry of the notes takes many times its bytes in memory, so a file may have only so many.
class NoteReader {
public:
    explicit NoteReader(base::Reader& in) : in_(in) {}

    void read_definitions(SaveFile& save) {
        save.game = text();
        save.fingerprint = in_.fixed();
        save.ticks_a_second = base::micro(in_.signed_varint());
        for (const Family family : noted_families) {
            std::vector<Note>& notes = save.notes[static_cast<unsigned>(family)];
            notes.resize(save.names.names[family].size());
            for (Note& note : notes) {
                note.vital = text();
                note.controls = in_.bounded(1) == 1;
                repeat([&] { note.tags.push_back(text()); });
                repeat([&] { note.states.push_back({text(), read_digest(in_), read_digest(in_)}); });
                repeat([&] { note.effects.push_back(text()); });
            }
        }
    }

    void read_levels(SaveFile& save) {
        repeat([&] {
            SaveFile::LevelNote& level = save.levels.emplace_back();
            level.terrain = in_.fixed();
            repeat([&] { level.placed.push_back(read_id(in_)); });
        });
        save.maps = in_.block();
    }

    [[nodiscard]] bool past_limit() const { return entries_ > most_entries; }

private:
    static constexpr std::size_t most_entries = 30'000'000;

    std::string_view text() {
        const std::string_view found = in_.text();
        if (!base::is_utf8(found)) in_.fail();
        return found;
    }

    template <class Read>
    void repeat(Read read) {
        std::size_t left = in_.count();
        entries_ += left;
        if (past_limit()) in_.fail();
        for (; left > 0 && !in_.failed(); --left) read();
    }

    base::Reader& in_;
    std::size_t entries_ = 0;
};

/// No id may be there twice, or be one that a level has yet to give.
class IdCheck {
public:
    bool add(const record::Level& level, const record::World& world) {
        last_ = {};
        return level.name && level.issuer != 0 && level.issuer <= world.issuers &&
               level.serial <= base::last_serial / 8 * 7 && names_.insert(level.name).second &&
               serials_.emplace(level.issuer, level.serial).second;
    }

    void expect(std::size_t actors) {
        if (ids_.empty()) ids_.reserve(actors);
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

}  // namespace

std::uint64_t hash_of(const State& state) { return encode_world(state).hash; }

std::vector<std::byte> write_save(const State& state) {
    const Encoded encoded = encode_world(state);
    base::Writer out = begin_writing(save_format, state, encoded);
    out.varint(static_cast<std::uint64_t>(std::ranges::count(state.tuning.open_levels, true)));
    state.for_each_level([&](const sim::Level& level) {
        out.fixed(state.game[level.record.name].terrain);
        out.varint(level.placed.size());
        for (const ActorId id : level.placed) write_id(out, id);
    });
    out.block(encode_maps(state).bytes());
    out.reserve(encoded.body.bytes().size());
    out.block(encoded.body.bytes());
    return base::end_file(std::move(out));
}

std::vector<std::byte> write_character(const State& state, std::span<const Found> party) {
    std::map<LevelId, std::map<ActorId, Found>> levels;
    for (const Found& each : party) levels[each.level->record.name][each.core().ref.id()] = each;
    const Encoded encoded(state, [&](record::Encoder& encoder, base::Writer& body) {
        encoder.put(record::World{.difficulty = state.record.difficulty, .issuers = state.record.issuers});
        body.varint(levels.size());
        for (const auto& [name, members] : levels) {
            const record::Level& own = state.levels[name.index]->record;
            encoder.put(record::Level{.name = name, .issuer = own.issuer, .serial = own.serial});
            body.varint(members.size());
            for (const auto& [id, member] : members)
                put_actors(encoder, member.level->actors, std::array{sim::SlotOfId{id.value, member.slot}});
        }
    });
    base::Writer out = begin_writing(character_format, state, encoded);
    write_id(out, party.front().core().ref.id());
    out.block(encoded.body.bytes());
    return base::end_file(std::move(out));
}

Result<SaveFile> SaveFile::open(base::Bytes file, const base::Format& format) {
    Result<base::Reader> in = base::open_file(format, file);
    if (!in) return in.error();
    SaveFile save;
    save.format = format;
    save.rules = static_cast<std::uint32_t>(in->bounded(0xFFFF'FFFF));
    save.tick = static_cast<Tick>(in->bounded(record::last_tick));
    save.hash = in->fixed();
    base::Reader names(in->block());
    save.names = record::NameTable::read(names);
    NoteReader notes(*in);
    notes.read_definitions(save);
    if (format.noun == save_format.noun) {
        notes.read_levels(save);
    } else {
        save.character = read_id(*in);
    }
    save.body = in->block();
    if (notes.past_limit())
        return base::error("limit", "this file passes the limit of 30,000,000 notes on tags, states and objects",
                           "use another copy");
    if (!names.finished() || !in->finished()) return base::malformed(format, "its parts do not add up");
    return save;
}

Result<SaveFile> SaveFile::open_save_or_character(base::Bytes file) {
    Result<SaveFile> save = open(file);
    if (save || save.error().code() != "wrong_format") return save;
    Result<SaveFile> character = open(file, character_format);
    return character || character.error().code() != "wrong_format" ? std::move(character) : std::move(save);
}

Result<> SaveFile::read(const Visitor& visitor) const {
    base::Reader in(body);
    record::Decoder decoder(in, names, tick);
    const auto malformed = [&](std::string_view why) {
        return decoder.past_limit().value_or(base::malformed(format, why));
    };
    record::World world;
    decoder.get(world);
    if (in.failed() || !world.difficulty || world.issuers > base::last_issuer)
        return malformed("its world cannot be read");
    visitor.world(world);
    IdCheck ids;
    record::Actor actor;
    const std::size_t level_count = in.count();
    if (format.noun == save_format.noun && level_count != levels.size()) return malformed("its levels do not add up");
    for (std::size_t left = level_count; left > 0; --left) {
        record::Level level;
        decoder.get(level);
        if (in.failed() || !ids.add(level, world)) return malformed("a level cannot be read");
        std::size_t actors =
            in.bounded(std::min(sim::ActorTable::most_actors / 2, in.rest().size() / least_record_size));
        visitor.level(level);
        if (visitor.expect) visitor.expect(actors);
        ids.expect(actors);
        for (; actors > 0; --actors) {
            record::clear(actor);
            decoder.get(actor);
            if (in.failed() || !ids.add(actor)) return malformed("an actor cannot be read");
            const ActorId id = actor.core.ref.id();
            std::string_view flaw = flaw_in(actor);
            if (flaw.empty()) flaw = visitor.actor(actor);
            if (!flaw.empty()) return malformed(base::join({"actor ", to_string(id), ": ", flaw}));
        }
    }
    if (!in.finished()) return malformed("its records do not add up");
    if (!ids.holds(world)) return malformed("an id is there twice, or was never given");
    return {};
}

}  // namespace mobwright::world
