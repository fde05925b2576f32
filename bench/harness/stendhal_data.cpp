#include "harness/stendhal_data.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "harness/benchmark.hpp"
#include "harness/scratch.hpp"
#include "import/stendhal.hpp"
#include "mobwright/load.hpp"

namespace mobwright::bench {

namespace fs = std::filesystem;

fs::path stendhal_data(std::span<const std::string> arguments) {
    require(arguments.size() <= 1, "this benchmark takes one folder at most");
    fs::path folder = fs::path{MOBWRIGHT_SOURCE_DIR}.parent_path() / "shared/data/stendhal";
    if (const char* named = std::getenv("STENDHAL_DATA"); named != nullptr && *named != '\0') folder = named;
    if (!arguments.empty()) folder = arguments.front();
    require(fs::is_directory(folder),
            fmt::format("Stendhal's data is not in {}. Name a Stendhal checkout, or a folder with its conf/ and "
                        "tiled/, as the argument or in STENDHAL_DATA.",
                        folder.string()));
    return folder;
}

Content import_stendhal(std::span<const std::string> arguments) {
    const Scratch scratch;
    const std::filesystem::path game = scratch.folder / "game";
    must(import::stendhal(stendhal_data(arguments), game, {}));
    return must(load_game(game));
}

}  // namespace mobwright::bench
