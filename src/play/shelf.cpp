#include "play/shelf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "content/held.hpp"
#include "load/files.hpp"
#include "load/tiled.hpp"
#include "mobwright/load.hpp"

namespace mobwright::play {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_image = std::uintmax_t{32} << 20;

/// By its first bytes, so that a map cannot have any other file sent by calling it an image.
std::string_view mime_of(const Bytes& bytes) {
    const std::string_view start(reinterpret_cast<const char*>(bytes.data()), std::min<std::size_t>(bytes.size(), 12));
    if (start.starts_with("\x89PNG\r\n\x1A\n")) return "image/png";
    if (start.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    if (start.starts_with("GIF87a") || start.starts_with("GIF89a")) return "image/gif";
    if (start.starts_with("RIFF") && start.ends_with("WEBP")) return "image/webp";
    return start.starts_with("BM") && start.size() == 12 && start[9] == '\0' ? "image/bmp" : "";
}

std::string map_key_of(const Content& content, const std::string& level) {
    const content::Node* node = &Internals::held(content).source.root;
    for (const std::string_view key : std::array<std::string_view, 3>{"level", level, "map"})
        node = node != nullptr ? node->find(key) : nullptr;
    return node != nullptr ? node->text : "";
}

std::set<std::uint32_t> first_gids_in_use(const Art& art) {
    std::set<std::uint32_t> used;
    for (const Art::Layer& layer : art.layers) {
        for (const std::uint32_t gid : layer.gids) {
            const auto after =
                std::ranges::upper_bound(art.tilesets, load::tiled::tile_of(gid), {}, &Art::Tileset::first_gid);
            if (after != art.tilesets.begin()) used.insert(std::prev(after)->first_gid);
        }
    }
    return used;
}

}  // namespace

Shelf::Shelf(const fs::path& game, std::span<const fs::path> mods) : origins_(game) {
    for (const fs::path& mod : mods) origins_.add_mod(mod);
    for (const load::Origin& origin : origins_.all()) {
        std::error_code unknown;
        if (fs::is_directory(origin.folder, unknown)) folders_.push_back(fs::canonical(origin.folder, unknown));
    }
    std::erase(folders_, fs::path());
}

bool Shelf::holds(const fs::path& file) const {
    std::error_code unknown;
    const fs::path real = fs::canonical(file, unknown);
    return !unknown && fs::is_regular_file(real, unknown) && std::ranges::any_of(folders_, [&](const fs::path& folder) {
        return std::mismatch(folder.begin(), folder.end(), real.begin(), real.end()).first == folder.end();
    });
}

std::optional<fs::path> Shelf::locate(const fs::path& within) const {
    const load::Origin* origin = origins_.holder_of(within);
    if (origin == nullptr || !holds(origin->folder / within)) return std::nullopt;
    return origin->folder / within;
}

bool Shelf::read_image(const fs::path& within) {
    if (images_.contains(load::to_text(within))) return true;
    const std::optional<fs::path> file = locate(within);
    std::error_code unknown;
    if (!file || fs::file_size(*file, unknown) > largest_image) return false;
    Result<Bytes> bytes = read_file(*file);
    if (!bytes || mime_of(*bytes).empty()) return false;
    images_[load::to_text(within)] = {std::string(mime_of(*bytes)), std::move(*bytes)};
    return true;
}

const Art& Shelf::art(const Content& content, const std::string& level) {
    const content::Game& game = content::game_of(content);
    const content::Level& own = game[game[game.symbols.find(level)].level];
    const auto width = static_cast<std::uint32_t>(own.width);
    const auto height = static_cast<std::uint32_t>(own.height);
    const std::string key = map_key_of(content, level);
    const auto [entry, is_new] = arts_.try_emplace(fmt::format("{} {} {}", width, height, key));
    Art& art = entry->second;
    if (!is_new || key.empty()) return art;

    const std::size_t mark = locate(load::to_path(key)) ? std::string::npos : key.rfind('#');
    const fs::path within = load::to_path(key.substr(0, mark));
    const std::optional<fs::path> file = locate(within);
    if (file) art = read_tiled_art(*file, width, height);
    if (file && art.layers.empty())
        art = read_ldtk_art(*file, mark == std::string::npos ? "" : key.substr(mark + 1), width, height);
    const std::set<std::uint32_t> used = first_gids_in_use(art);
    for (Art::Tileset& set : art.tilesets) {
        set.image = (within.parent_path() / set.image).lexically_normal();
        if (!used.contains(set.first_gid) || !read_image(set.image)) set.image.clear();
    }
    return art;
}

std::string_view Shelf::line(const std::string& file, std::uint32_t number) {
    const auto [entry, is_new] = texts_.try_emplace(file);
    if (const fs::path path = origins_.path_of(file); is_new && load::has_extension(path, ".toml") && holds(path)) {
        if (Result<load::Text> text = load::read_text(path, file)) entry->second = std::move(*text);
    }
    return entry->second ? entry->second->line(number) : "";
}

void Shelf::forget() {
    arts_.clear();
    images_.clear();
    texts_.clear();
}

}  // namespace mobwright::play
