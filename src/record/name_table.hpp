// Stored records name things by their position in a table of their own, so they do not depend on the content's order.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "content/game.hpp"
#include "mobwright/result.hpp"

namespace mobwright::record {

/// Numbers names from 1, in the order of their first use.
class NamesUsed {
public:
    explicit NamesUsed(const content::NameLists& names) : names_(names) {}

    std::uint32_t number(base::Family family, std::uint32_t index) {
        const std::vector<std::uint32_t>& numbers = families_[static_cast<unsigned>(family)].numbers;
        return index < numbers.size() && numbers[index] != 0 ? numbers[index] : add(family, index);
    }

    /// The content's indexes, in the table's order.
    [[nodiscard]] const std::vector<std::uint32_t>& indexes(base::Family family) const {
        return families_[static_cast<unsigned>(family)].indexes;
    }

    void write(base::Writer& out) const;

private:
    struct Used {
        std::vector<std::uint32_t> numbers;
        std::vector<std::uint32_t> indexes;
    };

    MOBWRIGHT_APART std::uint32_t add(base::Family family, std::uint32_t index);

    const content::NameLists& names_;
    std::array<Used, base::family_count> families_;
};

/// A table that has been read. Its texts point into the file's bytes.
struct NameTable {
    content::NameLists names;  ///< The list of words begins with the empty one, as a game's does.
    std::array<std::vector<std::uint32_t>, base::family_count> indexes;  ///< What each number, less 1, stands for.

    /// At first each name stands for its own place in `names`, so records can be read with no game.
    static NameTable read(base::Reader& in);

    /// Makes each name stand for the game's, unless the game lacks any.
    bool bind(const content::Game& game);
};

/// The game's own index for a name.
std::optional<std::uint32_t> index_in(const content::Game& game, base::Family family, std::string_view text);

}  // namespace mobwright::record
