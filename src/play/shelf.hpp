// The files of a game that its page may be shown. Nothing outside the folders of the game and its mods is among them,
// whatever a map or a link says.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "load/origins.hpp"
#include "mobwright/content.hpp"
#include "play/art.hpp"
#include "play/message.hpp"

namespace mobwright::play {

struct Image {
    std::string mime{};
    Bytes bytes{};
};

class Shelf {
public:
    /// A pack or a recording has no files, and neither has an empty path.
    Shelf(const std::filesystem::path& game, std::span<const std::filesystem::path> mods);

    [[nodiscard]] const load::Origins& origins() const { return origins_; }

    /// Each tileset's image is a key for image(), or empty if it is missing or no layer uses it.
    const Art& art(const Content& content, const std::string& level);
    [[nodiscard]] const Image& image(const std::string& key) const { return images_.at(key); }

    /// Empty if there is no such line.
    std::string_view line(const std::string& file, std::uint32_t number);

    /// What it has read may have changed.
    void forget();

private:
    [[nodiscard]] bool holds(const std::filesystem::path& file) const;
    [[nodiscard]] std::optional<std::filesystem::path> locate(const std::filesystem::path& within) const;
    bool read_image(const std::filesystem::path& within);

    load::Origins origins_;
    std::vector<std::filesystem::path> folders_;  ///< With no links in them.
    std::map<std::string, Art> arts_;
    std::map<std::string, Image> images_;
    std::map<std::string, std::optional<load::Text>> texts_;
};

}  // namespace mobwright::play
