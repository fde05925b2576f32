// The commands of one chain, first in and first out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/hints.hpp"
#include "sim/command.hpp"

namespace mobwright::sim {

/// A reference to a command can be read until clear(), so one is obeyed where it lies while it sends more.
class CommandQueue {
public:
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    const Command& operator[](std::size_t position) const { return commands_[position]; }

    MOBWRIGHT_INLINE Command& add(const Command& command) {
        if (size_ == room_) [[unlikely]]
            grow();
        return commands_[size_++] = command;
    }

    void clear() { size_ = 0; }

private:
    /// The outgrown blocks together are smaller than the one in use.
    MOBWRIGHT_APART void grow() {
        room_ = std::max<std::size_t>(16, 2 * room_);
        outgrown_.push_back(std::exchange(commands_, std::vector<Command>(room_)));
        std::ranges::copy(outgrown_.back(), commands_.begin());
    }

    std::vector<Command> commands_;
    std::size_t size_ = 0;
    std::size_t room_ = 0;
    std::vector<std::vector<Command>> outgrown_;
};

}  // namespace mobwright::sim
