// How a level's map looks in its editor: layers of tiles, and the images that they are cut from.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mobwright::play {

/// In Tiled's terms, whichever editor made it.
struct Art {
    struct Tileset {
        std::uint32_t first_gid = 1;
        std::filesystem::path image{};  ///< From the map's folder.
        std::uint32_t tile_width = 0;
        std::uint32_t tile_height = 0;
        std::uint32_t margin = 0;
        std::uint32_t spacing = 0;
    };

    struct Layer {
        std::string name{};
        double opacity = 1;
        std::vector<std::uint32_t> gids{};
    };

    std::uint32_t width = 0;  ///< In tiles.
    std::uint32_t height = 0;
    std::uint32_t tile_width = 0;  ///< In pixels.
    std::uint32_t tile_height = 0;
    std::vector<Tileset> tilesets{};
    std::vector<Layer> layers{};
};

// Each gives art with no layers if the file is not one of that editor's. The size is the level's, in tiles.

Art read_tiled_art(const std::filesystem::path& map, std::uint32_t width, std::uint32_t height);
Art read_ldtk_art(const std::filesystem::path& project, std::string_view level, std::uint32_t width,
                  std::uint32_t height);

}  // namespace mobwright::play
