#include "world/save_file.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "record/codec.hpp"
#include "world/flaws.hpp"

namespace mobwright::world {
namespace {

using base::Family;

constexpr std::size_t least_record_size = 6;
constexpr std::uint64_t detail_bit =
    record::bit_of(std::get<record::Field<record::Actor, record::Detail>>(record::Actor::fields()));

ActorId read_id(base::Reader& in) {
    const auto issuer = static_cast<std::uint32_t>(in.bounded(base::last_issuer));
    return base::make_id(issuer, static_cast<std::uint32_t>(in.bounded(base::last_serial)));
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

    bool add(const record::Actor& actor) {
        const ActorId id = actor.core.ref.id();
        if (runs_.empty() || runs_.back().second.value + 1 != id.value || base::serial_of(id) == 0)
            runs_.emplace_back(id, id);
        runs_.back().second = id;
        if (actor.detail.corpse_of) dead_.push_back(actor.detail.corpse_of.id());
        return std::exchange(last_, id) < id;
    }

    bool holds(const record::World& world) {
        if (!std::ranges::is_sorted(runs_)) std::ranges::sort(runs_);
        const auto issued = [&](ActorId id) {
            const auto level = serials_.find(base::issuer_of(id));
            return level != serials_.end() ? base::serial_of(id) <= level->second
                                           : base::issuer_of(id) <= world.issuers;
        };
        const auto overlap = [](const Run& one, const Run& next) { return next.first <= one.second; };
        return std::ranges::adjacent_find(runs_, overlap) == runs_.end() &&
               std::ranges::all_of(runs_, issued, &Run::second) && std::ranges::all_of(dead_, issued);
    }

private:
    /// The first and the last of one issuer's ids in a row.
    using Run = std::pair<ActorId, ActorId>;

    std::set<LevelId> names_;
    std::map<std::uint32_t, std::uint32_t> serials_;
    std::vector<Run> runs_;
    std::vector<ActorId> dead_;
    ActorId last_;
};

}  // namespace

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
    std::uint64_t had = 0;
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
        for (; actors > 0; --actors) {
            record::clear(actor, had);
            had = decoder.get(actor);
            if (in.failed() || !ids.add(actor)) return malformed("an actor cannot be read");
            const bool plain = (had & detail_bit) == 0;
            std::string_view flaw = flaw_in(actor, plain);
            if (flaw.empty()) flaw = visitor.actor(actor, plain);
            if (!flaw.empty()) return malformed(base::join({"actor ", to_string(actor.core.ref.id()), ": ", flaw}));
        }
    }
    if (!in.finished()) return malformed("its records do not add up");
    if (!ids.holds(world)) return malformed("an id is there twice, or was never given");
    return {};
}

}  // namespace mobwright::world
