// What has become of the names that older saves may hold.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "content/symbols.hpp"

namespace mobwright::content {

struct Game;

/// keys::sort_names has their words.
enum class Sort : std::uint8_t { kind, effect, item, ability, message, state, var, level, difficulty, word };

struct Succession {
    using Key = std::pair<Sort, std::string>;

    std::map<Key, std::string> renames;  ///< Each to the end of its chain.
    std::set<Key> drops;
    bool drops_unknown = false;
};

/// Whether a record could hold this word as a name of that sort.
bool is_defined(const Game& game, Sort sort, std::string_view word);

/// "did you mean ...?", or else the fallback.
std::string nearest_of(const Game& game, Sort sort, std::string_view word, std::string_view fallback = {});

}  // namespace mobwright::content
