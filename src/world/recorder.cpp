#include "world/recorder.hpp"

#include "record/codec.hpp"
#include "world/input.hpp"
#include "world/write_save.hpp"

namespace mobwright::world {
namespace {

/// Hashing an actor costs about as much as a chain, so this keeps hashes to a few percent of the stepping.
constexpr std::uint64_t chains_per_actor = 64;

std::uint64_t work_until_hash(const State& state) {
    std::uint64_t size = 16;
    state.for_each_level([&](const sim::Level& level) { size += 1 + level.actors.size(); });
    return state.worker.chains + chains_per_actor * size;
}

}  // namespace

void Recorder::begin_segment(const State& state, Tick hash_every) {
    const bool same_game = content_ && &content::game_of(*content_) == &state.game;
    segments_.block(same_game ? std::vector<std::byte>() : state.content.pack());
    segments_.block(write_save(state));
    names_.emplace(state.game.names);
    content_ = state.content;
    entries_ = {};
    last_entry_ = last_hash_ = state.now;
    hash_every_ = hash_every;
    next_hash_work_ = work_until_hash(state);
}

void Recorder::end_segment(const State& state) { write_rest_of_segment(segments_, state); }

void Recorder::write_head(base::Writer& out, Entry entry, Tick tick) const {
    out.varint(static_cast<std::uint64_t>(entry));
    out.varint(static_cast<std::uint64_t>(tick - last_entry_));
}

void Recorder::add(const State& state, const Input& input) {
    write_head(entries_, Entry::input, state.now);
    record::Encoder(entries_, *names_, state.now).put(input);
    last_entry_ = state.now;
}

void Recorder::after_tick(const State& state) {
    const bool hashes =
        hash_every_ > 0 ? state.now - last_hash_ >= hash_every_ : state.worker.chains >= next_hash_work_;
    if (!hashes && state.now - last_entry_ < ticks_between_entries) return;
    write_head(entries_, hashes ? Entry::hash : Entry::mark, state.now);
    last_entry_ = state.now;
    if (!hashes) return;
    entries_.fixed(hash_of(state));
    last_hash_ = state.now;
    next_hash_work_ = work_until_hash(state);
}

void Recorder::write_rest_of_segment(base::Writer& out, const State& state) const {
    base::Writer entries = entries_;
    write_head(entries, Entry::hash, state.now);
    entries.fixed(hash_of(state));
    names_->write(out);
    out.block(entries.bytes());
}

std::vector<std::byte> Recorder::write(const State& state) const {
    base::Writer out = base::begin_file(recording_format);
    out.varint(rules_version);
    out.raw(segments_.bytes());
    write_rest_of_segment(out, state);
    return base::end_file(std::move(out));
}

}  // namespace mobwright::world
