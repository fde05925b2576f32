// The objects of a level, whether a map or the level's own `actors` gives them.
#pragma once

#include <string_view>
#include <vector>

#include "content/builder.hpp"

namespace mobwright::content {

struct LevelObject {
    std::uint32_t id = 0;  ///< On its map; 0 if it is from `actors`.
    std::string_view name{};
    std::string_view kind{};
    Point at{};
    Span span{};  ///< Of its kind.
    const Node* facing = nullptr;
    std::vector<std::string_view> tags{};
    std::vector<const Node*> vars{};
    Part part = Part::none;
    Name part_name{};
    Number heading{};  ///< Unless it has a `facing`.
};

/// Null if the level has none, or it could not be read.
const Map* map_of(const Builder& builder, const Definition& level);

std::vector<LevelObject> objects_of(Builder& builder, const Definition& level);

/// `[x, y]`, which is on the level's floor, or `[x, y, z]`.
std::optional<Point> read_point(Builder& builder, const Level& level, const Node* node);

/// The level's `sectors` and `lines`, if it has them.
void read_sectors(Builder& builder, Level& level, const Node& node);

/// An object's `floor`, `ceiling` or `line`, which also says where it is.
void read_fixing(Builder& builder, const Level& level, const Node& node, LevelObject& object);

}  // namespace mobwright::content
