// One page: what it is looking at, what it has been sent, and what has happened since.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "play/chronicle.hpp"
#include "play/pane.hpp"
#include "play/pilot.hpp"
#include "play/shelf.hpp"

namespace mobwright::play {

/// The way to a page.
struct Outlet {
    std::function<void(Bytes)> send{};
    /// The bytes that it has yet to take.
    std::function<std::size_t()> backlog = [] { return std::size_t{0}; };
};

enum class Role : std::uint8_t { designer, player, viewer };

struct End {
    std::string title{};
    const World* world = nullptr;
};

struct Time {
    bool paused = false;
    double speed = 1;
    Tick first = 0;
    Tick last = 0;
    bool fixed = false;
};

/// All that there is to show.
struct Shot {
    std::vector<End> ends{};  ///< At least one.
    std::string level{};      ///< The one to show when nothing chooses another. For a guest it is the only one.
    ActorId player{};
    Order order{};
    std::optional<Time> time{};
    std::uint64_t era = 0;
    const Chronicle* chronicle = nullptr;
    std::function<std::string(ActorId)> owner_of{};   ///< As in Owners.
    std::function<std::string(ActorId)> player_of{};  ///< On a server: the name of a character's player, or "".
    std::span<const std::string> scenarios{};
};

class Screen {
public:
    Screen(Role role, Outlet outlet, Shelf& shelf) : role_(role), outlet_(std::move(outlet)), shelf_(shelf) {}

    /// False if the request is not about looking.
    bool take(const Request& request);

    /// A page that has long stopped reading is sent nothing more.
    void send(Bytes message) const;

    void note(const World& world, std::span<const Event> events);
    void note_tick(Tick tick, double seconds, std::size_t awake);
    /// Time has jumped.
    void forget_notes();

    [[nodiscard]] bool wants_frame() const { return ready_ && stale_ && outlet_.backlog() == 0; }
    /// Sends a frame, after whatever the page needs for it.
    void show(const Shot& shot);

private:
    struct Look {
        std::string level{};
        ActorId follow{};
        Region region{};
        std::string region_of{};
        Overlays overlays{};
        ActorId inspect{};
        std::size_t pane = 0;
        bool states = false;
    };

    struct Sample {
        Tick tick = 0;
        double seconds = 0;
        std::size_t awake = 0;
    };

    [[nodiscard]] std::string level_in(const Shot& shot) const;
    [[nodiscard]] bool concerns(const World& world, const Event& event) const;
    void introduce(const Shot& shot);
    void write_history(Writer& json, const Shot& shot) const;
    void write_notes(Writer& json);

    Role role_;
    Outlet outlet_;
    Shelf& shelf_;
    Look look_;
    bool ready_ = true;
    bool stale_ = true;
    bool owes_history_ = true;

    std::optional<Content> content_;  ///< What the page has been sent.
    std::string level_;
    std::set<std::string> images_;

    View view_;
    std::deque<std::string> events_;  ///< As JSON, since their names may not outlast a reload.
    std::deque<Sample> samples_;
};

}  // namespace mobwright::play
