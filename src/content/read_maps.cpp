#include <algorithm>

#include "base/text.hpp"
#include "content/level_objects.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t most_tiles_a_side = 8192;
constexpr std::size_t most_tiles = 500'000'000;

void paint(Builder& builder, Level& level, const Map& map, const Node* layers, std::uint8_t bits) {
    for (const Node* name : builder.texts(layers)) {
        base::Suggestion suggestion(name->text);
        bool found = false;
        for (const TileLayer& layer : map.layers) {
            suggestion.consider(layer.name);
            if (layer.name != name->text) continue;
            found = true;
            auto cell = level.cells.begin();
            for (const bool filled : layer.filled) *cell++ |= filled ? bits : std::uint8_t{0};
        }
        if (!found) {
            builder.error(name->span, "unknown_name", base::join({map.path, " has no tile layer '", name->text, "'"}),
                          suggestion.hint("add it in the map editor"));
        }
    }
}

bool resize(Builder& builder, Level& level, std::size_t width, std::size_t height, Span span) {
    if (width == 0 || height == 0 || width > most_tiles_a_side || height > most_tiles_a_side) {
        builder.error(span, "limit", "a map is from 1 to 8,192 tiles on a side",
                      "change its size, or split it into levels");
        return false;
    }
    builder.tiles += width * height;
    if (!builder.room_for(builder.tiles, most_tiles, "tiles", span)) return false;
    level.width = static_cast<std::int32_t>(width);
    level.height = static_cast<std::int32_t>(height);
    level.cells.resize(width * height);
    return true;
}

void read_rows(Builder& builder, Level& level, const Node& rows) {
    std::vector<std::string_view> lines;
    std::size_t width = 0;
    for (std::string_view rest = rows.text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
        width = std::max(width, lines.back().size());
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    if (!resize(builder, level, width, lines.size(), rows.span)) return;
    for (std::size_t y = 0; y < lines.size(); ++y) {
        for (std::size_t x = 0; x < lines[y].size(); ++x) {
            const char sign = lines[y][x];
            level.cells[y * width + x] = sign == '#'   ? cell::stops_feet | cell::stops_all
                                         : sign == '~' ? cell::stops_feet
                                                       : 0;
            if (std::string_view("#~. ").find(sign) != std::string_view::npos) continue;
            builder.error(rows.span_of(static_cast<std::size_t>(&lines[y][x] - rows.text.data()), 1), "syntax",
                          "this is not a tile", "write # for a wall, ~ for what stops feet, or .");
            break;
        }
    }
}

void read_tiles(Builder& builder, Level& level, const Definition& definition) {
    const Node& node = *definition.node;
    for (const Node& area : builder.entries(node.find("areas"))) {
        if (!builder.room_for(level.areas.size(), cell::most_areas, "areas in a level", area.key_span)) break;
        level.areas.push_back(builder.intern(area.key));
        builder.game.symbols[level.areas.back()].area = true;
    }
    const Node* rows = node.find("rows");
    if (rows != nullptr && node.find("map") != nullptr)
        builder.error(rows->key_span, "duplicate", "this level has both a map and rows", "remove one");
    if (builder.is(rows, NodeType::text)) read_rows(builder, level, *rows);
    if (!builder.is(node.find("map"), NodeType::text)) {
        for (const char* key : {"blocks", "stops", "areas"}) {
            if (const Node* layers = node.find(key))
                builder.error(layers->key_span, "missing_key", "only a map has layers",
                              R"(add map = "FILE", or remove this)");
        }
    }
    const Map* map = map_of(builder, definition);
    if (map == nullptr || !resize(builder, level, map->width, map->height, node.find("map")->span)) return;
    paint(builder, level, *map, node.find("blocks"), cell::stops_feet | cell::stops_all);
    paint(builder, level, *map, node.find("stops"), cell::stops_feet);
    for (std::size_t area = 0; area < level.areas.size(); ++area) {
        paint(builder, level, *map, &children(node.find("areas"))[area],
              static_cast<std::uint8_t>(1U << (cell::first_area_bit + area)));
    }
}

LevelObject object_from(Builder& builder, const MapObject& object) {
    LevelObject result{.id = object.id, .name = object.name, .kind = object.kind, .at = object.at, .span = object.span};
    for (const Node& property : object.properties.children) {
        if (property.key == "facing") {
            result.facing = &property;
        } else if (property.key != "tags") {
            result.vars.push_back(&property);
        } else if (builder.is(&property, NodeType::text)) {
            result.tags = base::split(property.text, ',');
        }
    }
    return result;
}

LevelObject object_from(Builder& builder, const Level& level, const Node& node) {
    LevelObject result{.span = node.span, .facing = node.find("facing")};
    if (const Node* name = node.find("name"); builder.is(name, NodeType::text)) result.name = name->text;
    if (const Node* kind = node.find("kind"); builder.is(kind, NodeType::text)) {
        result.kind = kind->text;
        result.span = kind->span;
    }
    const Node* at = node.find("at");
    result.at = read_point(builder, level, at).value_or(Point{});
    bool placed = at != nullptr;
    for (const char* key : {"floor", "ceiling", "line"}) {
        const Node* part = node.find(key);
        if (part == nullptr) continue;
        if (at != nullptr)
            builder.error(at->key_span, "duplicate", base::join({"its '", key, "' says where it is"}), "remove this");
        read_fixing(builder, level, *part, result);
        placed = true;
    }
    if (!placed) builder.error(node.span, "missing_key", "this actor has no position", "add at = [x, y]");
    for (const Node* tag : builder.texts(node.find("tags"))) result.tags.push_back(tag->text);
    for (const Node& var : builder.entries(node.find("vars"))) result.vars.push_back(&var);
    return result;
}

}  // namespace

const Map* map_of(const Builder& builder, const Definition& level) {
    const Node* path = level.node->find("map");
    if (path == nullptr || path->type != NodeType::text) return nullptr;
    const auto found = builder.maps.find(path->text);
    return found == builder.maps.end() ? nullptr : found->second;
}

std::optional<Point> read_point(Builder& builder, const Level& level, const Node* node) {
    if (!builder.is(node, NodeType::list)) return std::nullopt;
    const std::vector<Node>& parts = node->children;
    const auto is_number = [](const Node& part) { return part.type == NodeType::number; };
    if (parts.size() >= 2 && parts.size() <= 3 && std::ranges::all_of(parts, is_number)) {
        Point point{parts[0].number, parts[1].number};
        const std::uint16_t sector = level.plan.empty() ? no_sector : level.plan.sector_at(point);
        point.z = parts.size() == 3 ? parts[2].number : sector != no_sector ? level.plan.sectors[sector].floor : 0;
        return point;
    }
    builder.error(node->span, "wrong_type", "this is not a position",
                  "write [x, y], with points for decimals: [2.5, 1.5]");
    return std::nullopt;
}

std::vector<LevelObject> objects_of(Builder& builder, const Definition& level) {
    std::vector<LevelObject> objects;
    if (const Map* map = map_of(builder, level)) {
        for (const MapObject& object : map->objects) objects.push_back(object_from(builder, object));
    }
    if (const Node* actors = level.node->find("actors"); builder.is(actors, NodeType::list)) {
        for (const Node& node : actors->children) {
            if (builder.table(&node, keys::actor) != nullptr)
                objects.push_back(object_from(builder, builder.game.levels[level.index], node));
        }
    }
    return objects;
}

void read_maps(Builder& builder) {
    for (const Map& map : builder.source.maps) builder.maps.emplace(map.path, &map);
    for (const Definition& each : builder.levels.all) {
        read_tiles(builder, builder.game.levels[each.index], each);
        read_sectors(builder, builder.game.levels[each.index], *each.node);
        if (const Node* path = each.node->find("map"); path != nullptr && map_of(builder, each) == nullptr)
            builder.missing_map(*path);
        for (const LevelObject& object : objects_of(builder, each)) {
            if (!object.name.empty())
                builder.markers.emplace(std::pair(each.name, std::string(object.name)), object.at);
            for (const std::string_view tag : object.tags) builder.game.symbols[builder.intern(tag)].tag = true;
        }
    }
}

}  // namespace mobwright::content
