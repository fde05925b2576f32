// The peer: dsda-doom, with no picture and no sound, in a process of its own.
#pragma once

#include <cstddef>
#include <filesystem>

namespace mobwright::bench::arena {

class Dsda {
public:
    /// Gives the map its nodes, with zdbsp. Whatever either program writes goes in the WAD's folder.
    explicit Dsda(const std::filesystem::path& wad);

    /// The processor's time for starting up and playing so many tics.
    [[nodiscard]] double microseconds_for(std::size_t tics) const;

private:
    std::filesystem::path folder_;
};

}  // namespace mobwright::bench::arena
