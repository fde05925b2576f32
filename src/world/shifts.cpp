#include "world/shifts.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <utility>

#include "base/number.hpp"
#include "content/terrain.hpp"
#include "record/leaves.hpp"

namespace mobwright::world {
namespace {

using TileOffset = std::pair<std::int64_t, std::int64_t>;

struct Witnesses {
    std::size_t count = 0;
    std::set<KindId> kinds;

    void add(KindId kind) {
        ++count;
        kinds.insert(kind);
    }
};

/// A position comes from pixels, so the same one may be rounded either way.
bool is_whole_tiles(Number length) { return base::abs(length - base::round_whole(length)) <= base::micro(10); }

/// Whether the level, without its first columns and rows, has the terrain that it had.
bool has_only_grown(const content::Level& level, TileOffset offset, std::uint64_t terrain) {
    const auto [left, top] = offset;
    if (left < 0 || top < 0 || left >= level.width || top >= level.height) return false;
    content::Level part;
    part.width = level.width - static_cast<std::int32_t>(left);
    for (std::int64_t y = top; y < level.height; ++y) {
        const auto row = level.cells.begin() + static_cast<std::ptrdiff_t>(y * level.width + left);
        part.cells.insert(part.cells.end(), row, row + part.width);
    }
    return content::terrain_of(part) == terrain;
}

}  // namespace

Point shift_of(const content::Level& level, std::span<const record::Drawn> before, std::uint64_t terrain) {
    if (level.width == 0 || level.terrain == terrain) return {};
    std::map<std::pair<std::uint32_t, KindId>, Point> was;
    for (const record::Drawn& object : before) {
        if (object.mark != 0) was.emplace(std::pair(object.mark, object.kind), object.at);
    }
    Witnesses all;
    std::map<TileOffset, Witnesses> by_offset;
    for (const content::Placement& placement : level.placements) {
        const auto old = was.find({placement.mark, placement.kind});
        if (old == was.end()) continue;
        all.add(placement.kind);
        if (const Point way = placement.at - old->second; is_whole_tiles(way.x) && is_whole_tiles(way.y))
            by_offset[{base::round_whole(way.x), base::round_whole(way.y)}].add(placement.kind);
    }
    for (const auto& [offset, some] : by_offset) {
        if (2 * some.count <= all.count) continue;
        // One object, or the many points of one route, may simply have been dragged.
        const bool clear =
            some.count > 1 && 3 * some.count >= 2 * all.count && 2 * some.kinds.size() > all.kinds.size();
        if (clear || has_only_grown(level, offset, terrain)) return {offset.first, offset.second};
    }
    return {};
}

void Shifts::set(LevelId level, Point shift) {
    by_level_[level.index] = shift;
    any_ = any_ || shift != Point{};
}

void Shifts::apply(std::vector<record::Var>& vars) const {
    if (!any_) return;
    std::map<std::pair<record::Serial, VarId>, Number> axes;
    for (const record::Var& var : vars) {
        if (var.type != Scalar::name || !game_[game_[var.name].name].place) continue;
        const Point shift = of(game_[var.value.name()].level);
        axes[{var.owner, VarId::at(var.name.index + 1U)}] = shift.x;
        axes[{var.owner, VarId::at(var.name.index + 2U)}] = shift.y;
    }
    for (record::Var& var : vars) {
        if (const auto axis = axes.find({var.owner, var.name}); axis != axes.end())
            var.value = var.value.number() + axis->second;
    }
}

void Shifts::apply(record::Actor& actor, LevelId level) const {
    if (!any_) return;
    record::Detail& detail = actor.detail;
    apply(detail.vars);
    // A home may be in another level, and a step is no position.
    const Point home = detail.home.at + of(detail.home.level);
    const Point step = detail.intents.step;
    const auto move = [&](Point& point) { point = point == Point{} ? point : point + of(level); };
    record::for_each_leaf(detail, move);
    detail.home.at = home;
    detail.intents.step = step;
    actor.body.at = actor.body.at + of(level);
}

}  // namespace mobwright::world
