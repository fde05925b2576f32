// Small maps that open in Tiled: layers of plain tiles, and objects.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "content/source.hpp"

namespace mobwright::import {

struct TmxProperty {
    std::string name{};
    std::string value{};
    std::string_view type{};  ///< "int" or "bool"; empty for text.
};

/// In tiles, from the top left.
struct TileBox {
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;
};

struct TmxObject {
    std::string name{};
    std::string kind{};
    TileBox box{};
    std::vector<TmxProperty> properties{};
};

struct TmxMap {
    int width = 0;
    int height = 0;
    std::vector<content::TileLayer> layers{};  ///< The first shows the first tile of the image, the rest its second.
    std::vector<TmxObject> objects{};
};

/// `image` is the path, from the map's folder, at which tiles_png() is kept.
std::string to_tmx(const TmxMap& map, std::string_view image);

/// Two plain tiles, a grey one and a green one.
std::string tiles_png();

}  // namespace mobwright::import
