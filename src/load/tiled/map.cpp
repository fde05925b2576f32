// A map's layers, from the elements of its file.
#include <algorithm>
#include <cmath>
#include <utility>

#include "load/decimal.hpp"
#include "load/files.hpp"
#include "load/tiled.hpp"
#include "load/tiled/cells.hpp"
#include "load/tiled/document.hpp"
#include "load/tiled/objects.hpp"
#include "load/tiled/tilesets.hpp"

namespace mobwright::load::tiled {
namespace {

using maps::furthest;
using maps::Stock;

/// A rectangle of a layer's cells.
struct Chunk {
    std::size_t layer = 0;
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t width = 0;
    std::vector<std::uint32_t> gids{};

    /// Calls `visit(x, y, gid)` for every cell that is not empty.
    template <class Visit>
    void each(Visit visit) const {
        auto gid = gids.begin();
        for (std::int64_t row = y; gid != gids.end(); ++row) {
            for (std::int64_t column = x; column < x + width; ++column, ++gid) {
                if (tile_of(*gid) != 0) visit(column, row, *gid);
            }
        }
    }
};

/// The cells that an infinite map uses, and the one at its origin.
struct Bounds {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;

    void include(std::int64_t x, std::int64_t y) {
        *this = {std::min(left, x), std::min(top, y), std::max(right, x), std::max(bottom, y)};
    }
};

std::int32_t whole_tiles(double tiles) {
    return static_cast<std::int32_t>(std::clamp(tiles, -double{furthest}, double{furthest}));
}

/// It changes only how a map looks, so no value is a mistake.
double opacity_of(const Element& layer) {
    if (layer.get("visible") == "0" || layer.get("visible") == "false") return 0;
    const std::optional<Number> given = parse_decimal(layer.get("opacity", "1"));
    return std::clamp(given.value_or(1).to_double(), 0.0, 1.0);
}

class MapReader {
public:
    MapReader(const Scope& file, const Element& root, const std::filesystem::path& top)
        : root_(root), scope_(file), classes_(file, top), objects_(map_, classes_) {
        map_.file = file.file().text.name();
    }

    Map read() && {
        read_header();
        if (!failed()) {
            map_.tilesets = read_tilesets(scope_, root_, classes_);
            read_layers(root_, {}, 1);
        }
        if (infinite_ && !failed()) lay_out_chunks();
        return std::move(map_);
    }

private:
    [[nodiscard]] bool failed() const { return scope_.reading().failed(); }

    /// Whether a rectangle of cells is within the limits, if `cells` are allocated for it.
    static bool afford(const Scope& scope, const Element& element, std::int64_t width, std::int64_t height,
                       std::int64_t cells) {
        return scope.fits(element.span, width, height) && scope.afford(element.span, Stock::cells, cells);
    }

    void read_header() {
        const auto length = [&](std::string_view name) {
            return static_cast<std::uint32_t>(scope_.whole(root_, name, 1, furthest));
        };
        map_.span = root_.span;
        map_.orientation = root_.get("orientation", "orthogonal");
        map_.tile_width = length("tilewidth");
        map_.tile_height = length("tileheight");
        infinite_ = root_.get("infinite") == "1" || root_.get("infinite") == "true";
        if (infinite_) return;
        map_.width = length("width");
        map_.height = length("height");
        afford(scope_, root_, map_.width, map_.height, 0);
    }

    void read_layers(const Element& group, Pixels outer, double outer_opacity) {
        for (const Element& element : group.children) {
            if (element.tag != "layer" && element.tag != "objectgroup" && element.tag != "group") continue;
            const Scope scope = scope_.within("layer " + quote(element.get("name")));
            if (!scope.afford(element.span, Stock::layers, 1)) return;
            const Pixels offset{outer.x + scope.real(element, "offsetx"), outer.y + scope.real(element, "offsety")};
            const double opacity = outer_opacity * opacity_of(element);
            if (element.tag == "layer") map_.layers.emplace_back(read_tiles(scope, element, offset)).opacity = opacity;
            if (element.tag == "objectgroup") map_.layers.push_back(read_objects(scope, element, offset));
            if (element.tag == "group") read_layers(element, offset, opacity);
        }
    }

    Layer read_objects(const Scope& scope, const Element& element, Pixels offset) {
        Layer layer{.type = LayerType::objects, .name = element.get("name")};
        for (const Element& child : element.children) {
            if (child.tag == "object" && !scope.stopped()) layer.objects.push_back(objects_.read(scope, child, offset));
        }
        return layer;
    }

    Layer read_tiles(const Scope& scope, const Element& element, Pixels offset) {
        Layer layer{.name = element.get("name"),
                    .shift_x = whole_tiles(std::round(offset.x / map_.tile_width)),
                    .shift_y = whole_tiles(std::round(offset.y / map_.tile_height))};
        const Element& data = element.child("data");
        if (!data) {
            scope.error(element, "it has no data");
        } else if (infinite_) {
            read_chunks(scope, element, data);
        } else {
            layer.gids = read_grid(scope, element, data);
        }
        return layer;
    }

    /// Tiled allows a layer a size of its own. It is cut or padded to the map's, from the top left.
    std::vector<std::uint32_t> read_grid(const Scope& scope, const Element& layer, const Element& data) {
        const std::int64_t width = scope.whole(layer, "width", 0, furthest, map_.width);
        const std::int64_t height = scope.whole(layer, "height", 0, furthest, map_.height);
        const std::int64_t cells = std::int64_t{map_.width} * map_.height;
        if (!afford(scope, layer, width, height, std::max(cells, width * height))) return {};
        Chunk own{.width = width, .gids = read_cells(scope, data, data, static_cast<std::size_t>(width * height))};
        if (width == map_.width && height == map_.height) return std::move(own.gids);

        std::vector<std::uint32_t> gids(static_cast<std::size_t>(cells));
        own.each([&](std::int64_t x, std::int64_t y, std::uint32_t gid) {
            if (x < map_.width && y < map_.height) gids[static_cast<std::size_t>(y * map_.width + x)] = gid;
        });
        return gids;
    }

    void read_chunks(const Scope& scope, const Element& layer, const Element& data) {
        const auto add = [&](const Element& box, const Element& holder) {
            const std::int64_t width = scope.whole(box, "width", 1, furthest);
            const std::int64_t height = scope.whole(box, "height", 1, furthest);
            if (!afford(scope, box, width, height, width * height)) return;
            chunks_.push_back({map_.layers.size(), scope.whole(box, "x", -furthest, furthest, 0),
                               scope.whole(box, "y", -furthest, furthest, 0), width,
                               read_cells(scope, data, holder, static_cast<std::size_t>(width * height))});
        };
        for (const Element& chunk : data.children) {
            if (chunk.tag == "chunk") add(chunk, chunk);
        }
        if (data.child("tile") || data.text.find_first_not_of(" \t\n") != std::string::npos) add(layer, data);
    }

    [[nodiscard]] Bounds bounds() const {
        Bounds bounds;
        for (const Chunk& chunk : chunks_) {
            const Layer& layer = map_.layers[chunk.layer];
            chunk.each([&](std::int64_t x, std::int64_t y, std::uint32_t /*gid*/) {
                bounds.include(x + layer.shift_x, y + layer.shift_y);
            });
        }
        const auto cell = [](Number number) { return whole_tiles(std::floor(number.to_double())); };
        for (const Layer& layer : map_.layers) {
            for (const maps::Object& object : layer.objects) {
                bounds.include(cell(object.at.x), cell(object.at.y));
                if (!object.is_route()) continue;
                for (const Point& point : object.line) bounds.include(cell(point.x), cell(point.y));
            }
        }
        return bounds;
    }

    void lay_out_chunks() {
        const Bounds used = bounds();
        const std::int64_t width = used.right - used.left + 1;
        const std::int64_t height = used.bottom - used.top + 1;
        const auto layers = std::ranges::count(map_.layers, LayerType::tiles, &Layer::type);
        if (!afford(scope_, root_, width, height, width * height * layers)) return;
        map_.width = static_cast<std::uint32_t>(width);
        map_.height = static_cast<std::uint32_t>(height);
        const auto move = [&](Point& point) {
            point = {point.x.to_double() - static_cast<double>(used.left),
                     point.y.to_double() - static_cast<double>(used.top)};
        };
        for (Layer& layer : map_.layers) {
            if (layer.type == LayerType::tiles) layer.gids.resize(static_cast<std::size_t>(width * height));
            for (maps::Object& object : layer.objects) {
                move(object.at);
                std::ranges::for_each(object.line, move);
            }
        }
        for (const Chunk& chunk : chunks_) {
            Layer& layer = map_.layers[chunk.layer];
            chunk.each([&](std::int64_t x, std::int64_t y, std::uint32_t gid) {
                const std::int64_t cell = (y + layer.shift_y - used.top) * width + x + layer.shift_x - used.left;
                layer.gids[static_cast<std::size_t>(cell)] = gid;
            });
        }
        for (Layer& layer : map_.layers) layer.shift_x = layer.shift_y = 0;
    }

    const Element& root_;
    Scope scope_;
    Classes classes_;
    Map map_;
    ObjectReader objects_;
    bool infinite_ = false;
    std::vector<Chunk> chunks_;
};

}  // namespace

Map read_map(const maps::Scope& file, const Element& root, const std::filesystem::path& top) {
    return MapReader(file, root, top).read();
}

Result<Map> read_map(const std::filesystem::path& path, std::string name) {
    maps::Reading reading;
    Map map;
    if (const auto file = reading.open({path, name.empty() ? to_text(path) : std::move(name)})) {
        if (const auto root = read_root({*file, reading}, "map")) map = read_map({*file, reading}, *root, {});
    }
    if (reading.failed()) return Error{std::move(reading).findings()};
    map.warnings = std::move(reading).findings();
    return map;
}

}  // namespace mobwright::load::tiled
