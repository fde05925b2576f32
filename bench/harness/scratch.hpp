#pragma once

#include <filesystem>

namespace mobwright::bench {

/// A new, empty folder, which is removed with all that it holds.
struct Scratch {
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::filesystem::path folder;
};

}  // namespace mobwright::bench
