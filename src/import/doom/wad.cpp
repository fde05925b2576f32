#include "import/doom/wad.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "import/doom/words.hpp"

namespace mobwright::import::doom {
namespace {

constexpr std::size_t header_bytes = 12;
constexpr std::size_t entry_bytes = 16;

std::uint64_t little_endian(std::string_view bytes, std::size_t at) {
    std::uint64_t value = 0;
    for (std::size_t i = 4; i > 0; --i) value = value << 8U | static_cast<unsigned char>(bytes[at + i - 1]);
    return value;
}

Error damaged(const std::string& file, std::string message) {
    return {{{.code = "bad_wad",
              .message = std::move(message),
              .hint = "copy the file again, or save it again from its editor",
              .file = file}}};
}

}  // namespace

bool starts_as_wad(std::string_view bytes) { return bytes.starts_with("IWAD") || bytes.starts_with("PWAD"); }

Result<std::vector<Lump>> read_wad(std::string_view bytes, const std::string& file) {
    if (bytes.size() < header_bytes) return damaged(file, "the WAD is cut short inside its header");
    if (!starts_as_wad(bytes)) return damaged(file, "this is not a WAD: it starts with neither IWAD nor PWAD");
    const std::uint64_t count = little_endian(bytes, 4);
    const std::uint64_t directory = little_endian(bytes, 8);
    if (const std::uint64_t end = directory + count * entry_bytes; end > bytes.size()) {
        return damaged(file, fmt::format("the WAD is cut short: its directory of lumps ends at byte {}, but the file "
                                         "has {}",
                                         end, bytes.size()));
    }
    std::vector<Lump> lumps;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view entry = bytes.substr(directory + index * entry_bytes, entry_bytes);
        const std::string_view name = entry.substr(8);
        Lump lump{.index = index, .name = capitals(printable(name.substr(0, name.find('\0'))))};
        const std::uint64_t start = little_endian(entry, 0);
        // A marker has no size, and editors leave any offset in it.
        if (const std::uint64_t size = little_endian(entry, 4); size > 0) {
            if (start + size > bytes.size()) {
                return damaged(file, fmt::format("{} lies outside the file: it ends at byte {}, but the file has {}",
                                                 describe(lump), start + size, bytes.size()));
            }
            lump.bytes = bytes.substr(start, size);
        }
        lumps.push_back(std::move(lump));
    }
    return lumps;
}

std::string describe(const Lump& lump) { return fmt::format("lump {} ({})", lump.index, lump.name); }

}  // namespace mobwright::import::doom
