// What is on each sort of page.
#pragma once

#include <string_view>
#include <vector>

#include "base/envelope.hpp"
#include "net/mail.hpp"

namespace mobwright::net {

inline constexpr base::Format page_format{"page", 1};

namespace shelves {
/// The game's pack, and the name table of all other pages.
inline constexpr std::string_view game = "game";
inline constexpr std::string_view world = "world";
inline constexpr std::string_view level = "level:";
inline constexpr std::string_view player = "player:";
}  // namespace shelves

struct WorldPage {
    record::World world{};
    std::uint64_t sessions = 0;
    std::uint32_t levels = 0;
    std::vector<Mail> unread{};

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "world", &WorldPage::world), field(2, "sessions", &WorldPage::sessions),
                          field(3, "levels", &WorldPage::levels), field(4, "unread", &WorldPage::unread)};
    }
};

/// Records follow it, up to the page's end.
struct LevelPage {
    record::Level level{};
    std::vector<ActorId> placed{};  ///< On the first page alone.
    std::vector<ActorId> gone{};

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "level", &LevelPage::level), field(2, "placed", &LevelPage::placed),
                          field(3, "gone", &LevelPage::gone)};
    }
};

}  // namespace mobwright::net
