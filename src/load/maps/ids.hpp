// Ids for the objects that an editor does not number.
#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "content/digest.hpp"

namespace mobwright::load::maps {

/// A save knows an object by its id, so each follows from what the object is, and not from how many came before it.
class Ids {
public:
    /// One that has not been given yet. Editors count up from 1, so a reference to a deleted object cannot meet it.
    std::uint32_t derive(content::Digest identity) {
        constexpr std::uint32_t upper_half = 1U << 31U;
        std::uint64_t& tries = tries_[identity.value()];
        while (true) {
            const std::uint32_t id = content::Digest(identity).whole(tries++).small() | upper_half;
            if (given_.insert(id).second) return id;
        }
    }

private:
    std::map<std::uint64_t, std::uint64_t> tries_;  ///< By identity.
    std::set<std::uint32_t> given_;
};

}  // namespace mobwright::load::maps
