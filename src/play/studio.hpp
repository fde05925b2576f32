// What `mobwright play` runs: one world, its clock and its past, and the pages that look at it. It has no sockets.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "mobwright/result.hpp"
#include "play/screen.hpp"

namespace mobwright::play {

struct StudioOptions {
    std::filesystem::path game{};  ///< A folder, a pack or a recording.
    std::vector<std::filesystem::path> mods{};
    std::uint64_t seed = 0;
    std::string difficulty{};
    std::string level{};            ///< In which the player starts.
    std::string kind{};             ///< Of the player, if not the game's.
    std::filesystem::path open{};   ///< A save or a recording to begin with.
    std::vector<std::byte> save{};  ///< If given, it stands for that file.
    std::string scenario{};         ///< Or a scenario.
    bool paused = false;
    bool drop_unknown = false;
};

class Studio {
public:
    using PageId = std::uint64_t;

    static Result<Studio> open(const StudioOptions& options);

    Studio(Studio&&) noexcept;
    ~Studio();

    PageId join(Outlet outlet);
    /// Bytes from that page, cut anywhere. After an error it has left, and has been told why.
    Result<> receive(PageId page, std::span<const std::byte> bytes);
    void leave(PageId page);

    /// That much time has passed by the wall's clock. The world stands still while no page is there.
    void advance(double seconds);
    /// How long until advance() should be called again.
    [[nodiscard]] double seconds_to_spare() const;

    struct Held;

private:
    explicit Studio(std::unique_ptr<Held> held);

    std::unique_ptr<Held> held_;
};

}  // namespace mobwright::play
