// Digests of what a game means, whatever its layout. Saves store them, so they must not change between releases.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/bytes.hpp"
#include "base/random.hpp"
#include "content/game.hpp"
#include "content/source.hpp"

namespace mobwright::content {

class Digest {
public:
    Digest& whole(std::uint64_t value) {
        bits_ = base::mix(bits_ + base::golden_ratio) ^ value;
        return *this;
    }
    Digest& number(Number value) { return whole(static_cast<std::uint64_t>(value.millionths())); }
    Digest& point(const Point& at) { return number(at.x).number(at.y).number(at.z); }
    Digest& text(std::string_view words) { return whole(base::hash_of(std::as_bytes(std::span(words)))); }

    /// Without its comments, its blank lines, or the widths of its spaces and indents.
    Digest& script(std::string_view words);
    Digest& node(const Node& node);

    [[nodiscard]] std::uint64_t value() const { return base::mix(bits_); }
    /// Never 0.
    [[nodiscard]] std::uint32_t small() const { return std::max(static_cast<std::uint32_t>(value()), 1U); }

private:
    std::uint64_t bits_ = 0;
};

/// Sets the game's fingerprint, and each level's `terrain`.
void take_fingerprint(const Source& source, Game& game);

}  // namespace mobwright::content
