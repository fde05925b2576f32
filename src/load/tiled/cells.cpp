#include "load/tiled/cells.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "load/base64.hpp"

namespace mobwright::load::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;
using Bytes = std::span<unsigned char>;

// Each of these writes no further than `out` reaches. It returns how many bytes it wrote, or nothing for bad data.

std::optional<std::size_t> unpack_plain(Bytes in, Bytes out) {
    const std::size_t size = std::min(in.size(), out.size());
    std::ranges::copy(in.first(size), out.begin());
    return size;
}

std::optional<std::size_t> unpack_deflate(Bytes in, Bytes out) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) return std::nullopt;
    stream.next_in = in.data();
    stream.avail_in = static_cast<uInt>(in.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out != 0) return std::nullopt;
    return out.size() - stream.avail_out;
}

std::optional<std::size_t> unpack_zstd(Bytes in, Bytes out) {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), in.data(), in.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
    return ZSTD_isError(size) != 0 ? std::nullopt : std::optional{size};
}

// Each of these stops after `most` gids, and returns nothing once it has reported a mistake.

std::optional<Gids> read_base64(const Scope& scope, const Element& holder, const std::string& compression,
                                std::size_t most) {
    auto* unpack = unpack_plain;
    if (compression == "zlib" || compression == "gzip") {
        unpack = unpack_deflate;
    } else if (compression == "zstd") {
        unpack = unpack_zstd;
    } else if (!compression.empty()) {
        scope.error(holder, "the compression " + quote(compression) + " is unknown", "use zlib, gzip, zstd or none");
        return std::nullopt;
    }
    auto packed = from_base64(holder.text);
    if (!packed) {
        scope.error(holder, "its data is not base64");
        return std::nullopt;
    }
    Gids gids(most);
    const auto size = unpack(*packed, {reinterpret_cast<unsigned char*>(gids.data()), most * sizeof(std::uint32_t)});
    if (!size || *size % sizeof(std::uint32_t) != 0) {
        scope.error(holder, "its " + (compression.empty() ? "base64" : compression) + " data is damaged",
                    "restore the file, or save it again from Tiled");
        return std::nullopt;
    }
    gids.resize(*size / sizeof(std::uint32_t));
    if constexpr (std::endian::native == std::endian::big) {
        for (auto& gid : gids) gid = (gid << 24U) | ((gid & 0xFF00U) << 8U) | ((gid >> 8U) & 0xFF00U) | (gid >> 24U);
    }
    return gids;
}

std::optional<Gids> read_csv(const Scope& scope, const Element& holder, std::size_t most) {
    Gids gids;
    for (std::string_view rest = base::trimmed(holder.text); !rest.empty() && gids.size() < most;) {
        const std::size_t comma = std::min(rest.find(','), rest.size());
        const std::string_view cell = base::trimmed(rest.substr(0, comma));
        const auto gid = maps::parse_cell(cell);
        if (!gid) {
            scope.error(holder,
                        "cell " + std::to_string(gids.size() + 1) + " holds " + quote(cell) + ", not a tile's id");
            return std::nullopt;
        }
        gids.push_back(*gid);
        rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
    return gids;
}

Gids read_tiles(const Scope& scope, const Element& holder, std::size_t most) {
    Gids gids;
    for (const Element& tile : holder.children) {
        if (tile.tag == "tile" && gids.size() < most) gids.push_back(scope.count(tile, "gid"));
    }
    return gids;
}

std::optional<Gids> read_any(const Scope& scope, const Element& data, const Element& holder, std::size_t most) {
    const std::string encoding = data.get("encoding");
    if (encoding == "base64") return read_base64(scope, holder, data.get("compression"), most);
    if (encoding == "csv") return read_csv(scope, holder, most);
    if (encoding.empty()) return read_tiles(scope, holder, most);
    scope.error(data, "the encoding " + quote(encoding) + " is unknown", "use csv or base64");
    return std::nullopt;
}

}  // namespace

Gids read_cells(const Scope& scope, const Element& data, const Element& holder, std::size_t count) {
    auto gids = read_any(scope, data, holder, count + 1);
    if (!gids) return {};
    if (gids->size() == count) return std::move(*gids);
    const std::string needed = std::to_string(count);
    scope.error(holder, "its size calls for " + needed + " cells, but its data has " +
                            (gids->size() > count ? "more" : std::to_string(gids->size())));
    return {};
}

}  // namespace mobwright::load::tiled
