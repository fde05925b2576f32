// The folders that a game's files come from: its own, and then its mods'.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mobwright::load {

struct Origin {
    std::filesystem::path folder{};
    std::string mod{};  ///< A name that no other mod has; empty for the game itself.

    /// What the source calls a file of this folder, as in "mod:hard/kinds.toml". Packs keep it, so it has no path.
    [[nodiscard]] std::string name_of(std::string_view file) const;
};

class Origins {
public:
    explicit Origins(std::filesystem::path game) : all_{{.folder = std::move(game)}} {}

    Origin add_mod(const std::filesystem::path& folder);

    [[nodiscard]] const Origin& game() const { return all_.front(); }
    [[nodiscard]] std::span<const Origin> all() const { return all_; }

    /// The last that has this file, or null.
    [[nodiscard]] const Origin* holder_of(const std::filesystem::path& file) const;

    /// Where the file is that the source calls `name`.
    [[nodiscard]] std::filesystem::path path_of(std::string_view name) const;

private:
    std::vector<Origin> all_;
};

}  // namespace mobwright::load
