// Writes a recording: segments that each begin with a save, and go on with inputs and hashes. docs/formats.md
// describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/envelope.hpp"
#include "mobwright/content.hpp"
#include "record/name_table.hpp"

namespace mobwright::world {

struct Input;
struct State;

inline constexpr base::Format recording_format{"recording", 1};

enum class Entry : std::uint8_t { input, hash, mark };

/// The first tick that does anything this long after an entry has one of its own, if only a mark. So a short file
/// cannot ask for a long replay.
inline constexpr Tick ticks_between_entries = 1000;

class Recorder {
public:
    void begin_segment(const State& state, Tick hash_every);
    void end_segment(const State& state);

    [[nodiscard]] Tick hash_every() const { return hash_every_; }

    void add(const State& state, const Input& input);
    void after_tick(const State& state);

    [[nodiscard]] std::vector<std::byte> write(const State& state) const;

private:
    void write_head(base::Writer& out, Entry entry, Tick tick) const;
    /// From its names on, ending in the state's hash.
    void write_rest_of_segment(base::Writer& out, const State& state) const;

    base::Writer segments_;
    std::optional<Content> content_;
    std::optional<record::NamesUsed> names_;
    base::Writer entries_;
    Tick last_entry_ = 0;
    Tick hash_every_ = 0;
    Tick last_hash_ = 0;
    std::uint64_t next_hash_work_ = 0;
};

}  // namespace mobwright::world
