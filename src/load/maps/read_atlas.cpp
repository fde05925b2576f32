#include "load/maps/read_atlas.hpp"

#include <utility>

#include "load/files.hpp"
#include "load/ldtk.hpp"
#include "load/maps/scope.hpp"
#include "load/tiled.hpp"
#include "load/tiled/document.hpp"

namespace mobwright::load::maps {
namespace {

std::vector<Level> read_levels(const Scope& scope, const std::filesystem::path& folder, const Spelling& spelling) {
    std::optional<tiled::Element> root;
    if (!tiled::is_json(scope.file().text)) {
        root = tiled::read_root(scope, "map");
    } else if (const auto json = scope.json()) {
        if (ldtk::is_ldtk(*json)) return ldtk::read_project(scope, *json, spelling);
        root = tiled::root_of(scope, *json, "map");
    }
    if (!root) return {};
    tiled::Map map = tiled::read_map(scope, *root, folder);
    std::vector<Level> levels;
    if (!scope.reading().failed()) levels.push_back(tiled::to_level(std::move(map)));
    return levels;
}

Result<Atlas> read_in(Reading reading, const std::filesystem::path& folder, Address file, const Spelling& spelling) {
    std::vector<Level> levels;
    if (const auto opened = reading.open(std::move(file))) levels = read_levels({*opened, reading}, folder, spelling);
    if (reading.failed()) return Error{std::move(reading).findings()};
    return Atlas{std::move(levels), std::move(reading).findings()};
}

}  // namespace

Result<Atlas> read_atlas(const std::filesystem::path& folder, const std::filesystem::path& file,
                         const Spelling& spelling) {
    return read_in({}, folder, {folder / file, to_text(file)}, spelling);
}

Result<Atlas> read_atlas(const Origins& origins, const Origin& holder, const std::filesystem::path& file,
                         const Spelling& spelling, std::set<std::filesystem::path>& opened) {
    return read_in({origins, opened}, holder.folder, {holder.folder / file, to_text(file), &holder}, spelling);
}

}  // namespace mobwright::load::maps
