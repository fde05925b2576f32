// The count of all that an import did not carry over.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mobwright::import {

/// A sort of thing, in the plural, and why it stays behind.
struct Omission {
    std::string_view what;
    std::string_view why;
};

class LeftOut {
public:
    /// Counts one more. `which` names it or its type, where that would help someone to find it.
    void add(Omission omission, std::string_view which = {});

    /// "what (count): why", in alphabetical order.
    [[nodiscard]] std::vector<std::string> lines() const;

    /// A page with the same lines, and the names under each.
    [[nodiscard]] std::string markdown() const;

private:
    struct Tally {
        std::size_t count = 0;
        std::map<std::string, std::size_t> names;
    };

    std::map<std::pair<std::string, std::string>, Tally> tallies_;
};

}  // namespace mobwright::import
