// The text of small maps, as the editors would save it.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "content/source.hpp"

namespace mobwright::load {

/// One after another, each on a line of its own.
inline std::string listed(const std::vector<std::string>& parts) {
    return fmt::format("\n{}", fmt::join(parts, ",\n"));
}

inline std::string picture(const std::vector<bool>& filled) {
    std::string cells;
    for (const bool cell : filled) cells += cell ? '#' : '.';
    return cells;
}

/// Each object as "kind@x,y".
inline std::vector<std::string> census(const content::Map& map) {
    std::vector<std::string> all;
    all.reserve(map.objects.size());
    for (const auto& object : map.objects) {
        all.push_back(object.kind + "@" + to_string(object.at.x) + "," + to_string(object.at.y));
    }
    return all;
}

namespace ldtk {

inline std::string field(const std::string& name, const std::string& type, const std::string& value, int uid = 0) {
    return fmt::format(R"({{"__identifier": "{}", "__type": "{}", "__value": {}, "defUid": {}}})", name, type, value,
                       uid);
}

inline std::string ref(const std::string& iid) { return fmt::format(R"({{"entityIid": "{}"}})", iid); }

/// It fills the cell, with its pivot at the top left.
inline std::string entity(const std::string& identifier, int x, int y, const std::vector<std::string>& fields = {},
                          const std::string& iid = {}) {
    return fmt::format(R"({{"__identifier": "{}", "__grid": [{}, {}], "px": [{}, {}], "__pivot": [0, 0], "width": 16, )"
                       R"("height": 16, "iid": "{}", "fieldInstances": [{}]}})",
                       identifier, x, y, x * 16, y * 16, iid, fmt::join(fields, ", "));
}

inline std::string layer(const std::string& name, const std::string& type, const std::string& rest, int width = 3,
                         int height = 2, int grid = 16) {
    return fmt::format(R"({{"__identifier": "{}", "__type": "{}", "layerDefUid": 1, "__cWid": {}, "__cHei": {}, )"
                       R"("__gridSize": {}, {}}})",
                       name, type, width, height, grid, rest);
}

inline std::string things(const std::vector<std::string>& entities) {
    return layer("Things", "Entities", R"("entityInstances": [)" + listed(entities) + "]");
}

inline std::string level(const std::string& name, const std::vector<std::string>& layers, int width = 3,
                         int height = 2) {
    return fmt::format(R"({{"identifier": "{}", "pxWid": {}, "pxHei": {}, "layerInstances": [{}]}})", name, width * 16,
                       height * 16, listed(layers));
}

/// Its int grid has the values 1 (rock) and 2 (brick), which make the group `walls`, and 3 (water). Field 7 is a loop.
inline std::string project(const std::vector<std::string>& levels, const std::string& worlds = {}) {
    return R"({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {"layers": [{"uid": 1, "__type": "IntGrid", )"
           R"("gridSize": 16, "intGridValuesGroups": [{"uid": 4, "identifier": "walls"}], "intGridValues": [)"
           R"({"value": 1, "identifier": "rock", "groupUid": 4}, {"value": 3, "identifier": "water", "groupUid": 0}, )"
           R"({"value": 2, "identifier": "brick", "groupUid": 4}]}], )"
           R"("entities": [{"fieldDefs": [{"uid": 7, "editorDisplayMode": "PointPathLoop"}]}]}, "worlds": [)" +
           worlds + R"(], "levels": [)" + listed(levels) + "]}";
}

}  // namespace ldtk
}  // namespace mobwright::load
