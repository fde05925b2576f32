#include "world/write_save.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "record/codec.hpp"
#include "world/encode.hpp"
#include "world/populate.hpp"
#include "world/save_file.hpp"

namespace mobwright::world {
namespace {

using base::Family;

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
                    put_all_actors(encoder, level.actors);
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

}  // namespace

std::uint64_t hash_of(const State& state) { return encode_world(state).hash; }

std::vector<std::byte> write_save(const State& state) {
    Encoded encoded = encode_world(state);
    base::Writer out = begin_writing(save_format, state, encoded);
    out.varint(static_cast<std::uint64_t>(std::ranges::count(state.tuning.open_levels, true)));
    state.for_each_level([&](const sim::Level& level) {
        out.fixed(state.game[level.record.name].terrain);
        out.varint(level.placed.size());
        for (const ActorId id : level.placed) write_id(out, id);
    });
    out.block(encode_maps(state).bytes());
    out.varint(encoded.body.bytes().size());
    // To move a large body along costs less than to take fresh memory for it.
    encoded.body.prepend(out.bytes());
    return base::end_file(std::move(encoded.body));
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

}  // namespace mobwright::world
