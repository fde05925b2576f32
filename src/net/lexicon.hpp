// Both ends number all of a game's names alike, in the order of their texts, so that no message carries a name table.
#pragma once

#include <cstdint>

#include "record/codec.hpp"

namespace mobwright::net {

class Lexicon {
public:
    /// For the messages that pass before the game is agreed.
    Lexicon();
    explicit Lexicon(const content::Game& game);

    record::Encoder encoder(base::Writer& out, Tick origin) { return {out, used_, origin}; }

    [[nodiscard]] const record::NameTable& table() const { return table_; }
    void write(base::Writer& out) const { used_.write(out); }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    record::NamesUsed used_;
    record::NameTable table_;
    std::uint64_t hash_ = 0;
};

}  // namespace mobwright::net
