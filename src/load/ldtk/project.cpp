// A project's worlds and levels.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "load/ldtk.hpp"
#include "load/ldtk/entities.hpp"
#include "load/ldtk/layers.hpp"
#include "load/ldtk/part.hpp"

namespace mobwright::load::ldtk {
namespace {

using maps::furthest;
using maps::quote;

constexpr std::int64_t usual_grid_size = 16;

/// The project's default grid, unless it has int grids and none of them uses it. Then it is the finest of theirs.
std::int64_t tile_size(const Part& project) {
    const std::int64_t given = project.whole("defaultGridSize", 1, furthest, usual_grid_size);
    const Part definitions = project.at(project.json()["defs"]);
    std::set<std::int64_t> sizes;
    for (const Json& layer : definitions.json()["layers"].children) {
        if (layer["__type"].text == "IntGrid") sizes.insert(project.at(layer).whole("gridSize", 1, furthest, given));
    }
    return sizes.empty() || sizes.contains(given) ? given : *sizes.begin();
}

class ProjectReader {
public:
    ProjectReader(const Part& project, const maps::Spelling& spelling)
        : project_(project), entities_(project.at(project.json()["defs"]), spelling), tile_(tile_size(project)) {
        for (const Json& layer : project.at(project.json()["defs"]).each("layers")) {
            const Part definition = project.at(layer).called("layer " + quote(layer["identifier"].text));
            selections_[layer["uid"].text] = selections_of(definition);
        }
    }

    std::vector<maps::Level> read() && {
        read_world(project_, {});
        for (const Json& json : project_.each("worlds")) {
            const std::string& name = project_.at(json).name("identifier");
            read_world(project_.at(json).called("world " + quote(name)), name);
        }
        if (levels_.empty() && !project_.scope().reading().failed()) {
            project_.error("this project has no levels", "add one in LDtk");
        }
        return std::move(levels_);
    }

private:
    void read_world(const Part& world, const std::string& name) {
        for (const Json& json : world.each("levels")) {
            const std::string& identifier = world.at(json).name("identifier");
            const Part entry = world.at(json).called("level " + quote(identifier));
            const auto weight = static_cast<std::int64_t>(name.size() / maps::bytes_in_a_value);
            if (!entry.afford(maps::Stock::layers, 1) || !entry.afford(maps::Stock::values, weight)) return;
            maps::Level level{.name = identifier, .world = name};
            if (entry.has("layerInstances") || !entry.has("externalRelPath")) {
                read_level(entry, level);
            } else {
                read_separate_level(entry, level);
            }
            levels_.push_back(std::move(level));
        }
    }

    void read_separate_level(const Part& entry, maps::Level& level) {
        const std::string& path = entry.text("externalRelPath");
        if (!entry.scope().has_file(path)) {
            return entry.error("its file " + quote(path) + " is missing",
                               "put it there, or turn off 'Save levels to separate files' in LDtk");
        }
        const auto file = entry.scope().open(path);
        if (!file) return;
        const maps::Scope scope = entry.scope().on(*file);
        if (const auto json = scope.json()) read_level({scope.within(entry.scope().subject()), *json}, level);
    }

    void read_level(const Part& part, maps::Level& level) {
        const auto tiles = [&](const char* key) { return (part.whole(key, 1, furthest) + tile_ - 1) / tile_; };
        const std::int64_t width = tiles("pxWid");
        const std::int64_t height = tiles("pxHei");
        if (!part.scope().fits(part.span(), width, height)) return;
        level.file = part.scope().file().text.name();
        level.width = static_cast<std::uint32_t>(width);
        level.height = static_cast<std::uint32_t>(height);
        if (!part.has("layerInstances")) part.error("'layerInstances' is missing");
        for (const Json& json : part.each("layerInstances")) {
            const Part layer = part.at(json).called("layer " + quote(part.at(json).name("__identifier")));
            if (!layer.afford(maps::Stock::layers, 1)) return;
            level.layers.push_back(read_layer(layer, level));
        }
    }

    maps::Layer read_layer(const Part& layer, const maps::Level& level) {
        const auto offset = [&](const char* total, const char* own) {
            return layer.offset(layer.has(total) ? total : own);
        };
        const Frame frame{tile_, layer.whole("__gridSize", 1, furthest), offset("__pxTotalOffsetX", "pxOffsetX"),
                          offset("__pxTotalOffsetY", "pxOffsetY")};
        const std::string& type = layer.name("__type");
        if (type == "Entities") return entities_.read(layer, frame);
        if (type == "IntGrid") return read_int_grid(layer, frame, level, selections_[layer.json()["layerDefUid"].text]);
        if (type == "Tiles" || type == "AutoLayer") return read_tiles(layer, frame, level);
        if (layer.has("__type")) layer.error("the type " + quote(type) + " is unknown");
        return {};
    }

    const Part& project_;
    EntityReader entities_;
    std::int64_t tile_;
    std::map<std::string, Selections> selections_;  ///< By the uid of a layer's definition.
    std::vector<maps::Level> levels_;
};

}  // namespace

bool is_ldtk(const Json& root) {
    constexpr std::array signs{"__header__", "jsonVersion", "defs", "levels", "worlds", "layerInstances"};
    const auto has = [&](const char* key) { return root[key].type != Json::Type::null; };
    return !has("layers") && std::ranges::any_of(signs, has);
}

std::vector<maps::Level> read_project(const maps::Scope& file, const Json& root, const maps::Spelling& spelling) {
    const Part project(file, root);
    if (!project.has("layerInstances")) return ProjectReader(project, spelling).read();
    project.error("this is one level of an LDtk project, and cannot be read without it",
                  "name the project; a level's map can then be \"FILE.ldtk#LEVEL\"");
    return {};
}

}  // namespace mobwright::load::ldtk
