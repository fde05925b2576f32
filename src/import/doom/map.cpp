#include "import/doom/map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "import/doom/words.hpp"

namespace mobwright::import::doom {
namespace {

constexpr std::size_t no_side = 0xFFFF;
constexpr std::array<std::string_view, 12> map_lumps{"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                                     "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                                     "REJECT", "BLOCKMAP", "BEHAVIOR", "TEXTMAP"};

bool is_map_lump(const Lump& lump) { return std::ranges::find(map_lumps, lump.name) != map_lumps.end(); }

std::size_t index_at(std::string_view record, std::size_t at) {
    return std::size_t{static_cast<unsigned char>(record[at + 1])} << 8U | static_cast<unsigned char>(record[at]);
}

std::int32_t signed_at(std::string_view record, std::size_t at) {
    return static_cast<std::int16_t>(index_at(record, at));
}
std::int32_t unsigned_at(std::string_view record, std::size_t at) {
    return static_cast<std::int32_t>(index_at(record, at));
}
Vertex vertex_at(std::string_view record) { return {signed_at(record, 0), signed_at(record, 2)}; }

std::string name_at(std::string_view record, std::size_t at) {
    const std::string_view name = record.substr(at, 8);
    return capitals(name.substr(0, name.find('\0')));
}

class MapReader {
public:
    MapReader(MapLumps lumps, const std::string& file) : lumps_(lumps), file_(file) {}

    Result<Map> read() {
        map_.name = lumps_.front().name;
        if (map_.name.empty()) fail(lumps_.front(), "has no name", "give the map's marker a name, such as MAP01");
        check_format();
        if (findings_.empty()) read_records();
        if (!findings_.empty()) return Error{std::move(findings_)};
        return std::move(map_);
    }

private:
    struct Records {
        const Lump* lump = nullptr;
        std::vector<std::string_view> rows{};
    };

    /// One fault tends to bring thousands, so only the first is told.
    void fail(const Lump& lump, std::string_view problem, std::string hint, std::string code = "bad_wad") {
        if (!findings_.empty()) return;
        findings_.push_back({.code = std::move(code),
                             .message = fmt::format("map {}: {} {}", map_.name, describe(lump), problem),
                             .hint = std::move(hint),
                             .file = file_});
    }

    [[nodiscard]] const Lump* find(std::string_view name) const {
        const auto found = std::ranges::find(lumps_.subspan(1), name, &Lump::name);
        return found == lumps_.end() ? nullptr : &*found;
    }

    void check_format() {
        for (const auto& [name, format] : {std::pair{"TEXTMAP", "UDMF"}, std::pair{"BEHAVIOR", "Hexen"}}) {
            if (const Lump* lump = find(name)) {
                fail(*lump, fmt::format("shows that it is in the {} format, which cannot be imported", format),
                     "save the map in Doom's format", "unsupported");
            }
        }
    }

    Records records(std::string_view name, std::size_t size) {
        Records found{.lump = find(name)};
        if (found.lump == nullptr) {
            fail(lumps_.front(), fmt::format("is not followed by a {} lump", name),
                 "save the map again from its editor");
            return found;
        }
        const std::string_view bytes = found.lump->bytes;
        if (bytes.size() % size != 0) {
            fail(*found.lump, fmt::format("is cut short: it has {} bytes, and each entry takes {}", bytes.size(), size),
                 "save the map again from its editor, in Doom's format");
        }
        for (std::size_t at = 0; at + size <= bytes.size(); at += size) found.rows.push_back(bytes.substr(at, size));
        return found;
    }

    /// Whether the entry's index is one of those in `among`.
    bool refers(const Records& from, std::size_t entry, std::size_t index, const Records& among,
                std::string_view what) {
        if (index < among.rows.size()) return true;
        fail(*from.lump,
             fmt::format("has an index out of range: entry {} names {} {}, but there are {}", entry, what, index,
                         among.rows.size()),
             "mend that entry in a map editor", "out_of_range");
        return false;
    }

    std::optional<Side> side(std::size_t line, std::size_t index) {
        if (!refers(lines_, line, index, sides_, "sidedef")) return std::nullopt;
        const std::size_t sector = index_at(sides_.rows[index], 28);
        if (!refers(sides_, index, sector, sectors_, "sector")) return std::nullopt;
        std::vector<std::size_t>& lines = map_.sectors[sector].lines;
        if (lines.empty() || lines.back() != line) lines.push_back(line);
        return Side{sector, name_at(sides_.rows[index], 12)};
    }

    Vertex vertex(std::size_t line, std::size_t index) {
        return refers(lines_, line, index, vertexes_, "vertex") ? vertex_at(vertexes_.rows[index]) : Vertex{};
    }

    void read_records() {
        const Records things = records("THINGS", 10);
        lines_ = records("LINEDEFS", 14);
        sides_ = records("SIDEDEFS", 30);
        vertexes_ = records("VERTEXES", 4);
        sectors_ = records("SECTORS", 26);
        if (!findings_.empty()) return;
        if (lines_.rows.empty()) return fail(*lines_.lump, "is empty", "draw a room, or remove the map");
        for (const std::string_view row : things.rows) {
            map_.things.push_back({vertex_at(row), signed_at(row, 4), signed_at(row, 6), unsigned_at(row, 8)});
        }
        for (const std::string_view row : sectors_.rows) {
            map_.sectors.push_back(
                {signed_at(row, 0), signed_at(row, 2), name_at(row, 4), unsigned_at(row, 22), unsigned_at(row, 24)});
        }
        for (const std::string_view row : lines_.rows) {
            const std::size_t line = map_.lines.size();
            map_.lines.push_back({.from = vertex(line, index_at(row, 0)),
                                  .to = vertex(line, index_at(row, 2)),
                                  .flags = unsigned_at(row, 4),
                                  .type = unsigned_at(row, 6),
                                  .tag = unsigned_at(row, 8),
                                  .front = side(line, index_at(row, 10)).value_or(Side{}),
                                  .back = index_at(row, 12) == no_side ? std::nullopt : side(line, index_at(row, 12))});
        }
    }

    MapLumps lumps_;
    const std::string& file_;
    Records lines_, sides_, vertexes_, sectors_;
    Map map_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<MapLumps> find_maps(std::span<const Lump> lumps) {
    std::vector<MapLumps> maps;
    for (std::size_t marker = 0; marker < lumps.size();) {
        std::size_t end = marker + 1;
        while (end < lumps.size() && is_map_lump(lumps[end])) ++end;
        // A library of Hexen's scripts can be named BEHAVIOR too.
        const bool is_map = end > marker + 1 && lumps[marker + 1].name != "BEHAVIOR";
        if (is_map) maps.push_back(lumps.subspan(marker, end - marker));
        marker = end;
    }
    return maps;
}

Result<Map> read_map(MapLumps lumps, const std::string& file) { return MapReader{lumps, file}.read(); }

std::optional<std::size_t> sector_at(const Map& map, Vertex point) {
    // A ray goes east from a little north of the point, so that it meets no vertex.
    const double y = point.y + 0.25;
    std::optional<double> nearest;
    std::optional<std::size_t> sector;
    for (const MapLine& line : map.lines) {
        if ((line.from.y < y) == (line.to.y < y)) continue;
        const double x = line.from.x + (y - line.from.y) * (line.to.x - line.from.x) / (line.to.y - line.from.y);
        if (x <= point.x || (nearest && x >= *nearest)) continue;
        nearest = x;
        sector = line.to.y < line.from.y ? line.front.sector
                 : line.back             ? std::optional{line.back->sector}
                                         : std::nullopt;
    }
    return sector;
}

void read_texture_heights(const Lump& lump, TextureHeights& heights) {
    const std::string_view bytes = lump.bytes;
    const auto long_at = [&](std::size_t at) { return index_at(bytes, at) | index_at(bytes, at + 2) << 16U; };
    for (std::size_t entry = 1; (entry + 1) * 4 <= bytes.size() && entry <= long_at(0); ++entry) {
        const std::size_t start = long_at(entry * 4);
        if (start + 16 <= bytes.size()) heights[name_at(bytes, start)] = signed_at(bytes, start + 14);
    }
}

}  // namespace mobwright::import::doom
