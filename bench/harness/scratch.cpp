#include "harness/scratch.hpp"

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "harness/benchmark.hpp"

namespace mobwright::bench {

Scratch::Scratch() {
    std::string name = (std::filesystem::temp_directory_path() / "mobwright-bench-XXXXXX").string();
    const bool made = mkdtemp(name.data()) != nullptr;
    require(made, "cannot make the folder " + name);
    folder = std::filesystem::absolute(name);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

}  // namespace mobwright::bench
