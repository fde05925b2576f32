// What is behind a Peer.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "mobwright/net.hpp"
#include "net/figures.hpp"
#include "net/wire.hpp"
#include "world/border.hpp"

namespace mobwright::net {

/// A copy's record as the server last sent it, which the next delta is from.
struct Copy {
    record::Actor actor{};
    LevelId level{};
    Point drift{};
};

/// What a peer has under its present epoch.
struct Holding {
    std::uint32_t epoch = 0;
    std::map<ActorId, record::Actor> committed{};  ///< Those that it owned at its last commit or since a grant.
    std::set<ActorId> recalled{};
    std::deque<Mail> unread{};
    std::uint64_t read = 0;  ///< Since the last commit.
};

struct Waiting {
    Tick tick = 0;
    Update update{};
};

/// What lasts as long as one stream does.
struct Stream {
    /// A pack comes in one message.
    static constexpr std::size_t largest_message = std::size_t{1} << 30;

    Inlet inlet{largest_message};
    bool greeted = false;
    bool welcomed = false;
    std::optional<Error> failure{};
    std::deque<Waiting> waiting{};
    Tick steps_with_spare = 0;
    std::optional<Tick> heard{};  ///< The tick of the last update that it has taken in.
    Tick heard_told = 0;
    std::uint32_t epoch_told = 0;
    std::uint64_t turns = 0;
    std::size_t requests_sent = 0;
    std::uint32_t requests_a_second = 0;
    std::int64_t spent = 0;  ///< On requests, in parts of which each step gives back the rate.
    std::map<ActorId, Copy> copies{};
    std::map<ActorId, std::uint64_t>
        released{};  ///< With the turn. Each stays as a copy until the server has had that.
    Holding holding{};
};

struct Outpost {
    explicit Outpost(PeerOptions from) : options(std::move(from)), content(options.content) {
        if (content) lexicon.emplace(content::game_of(*content));
        border.partial = true;
    }

    [[nodiscard]] world::State& state() { return world::state_of(*world); }

    PeerOptions options;
    std::optional<Content> content;
    std::optional<Lexicon> lexicon;
    std::optional<World> world;
    world::Border border;
    Figures figures;
    LevelId level;

    std::uint64_t session = 0;
    Tick last_heard = 0;
    std::uint64_t acknowledged = 0;
    std::deque<world::Input> requests;  ///< Those after it.

    Stream stream;
};

/// Takes in all of an update. After an error the world is sound, but no longer the server's.
Result<> apply(Outpost& outpost, Tick tick, const Update& update);

/// Carries out the mail that has come, as far as it can before the next commit.
void read_mail(Outpost& outpost);

/// All that its actors have done since the last, for the turn with this number.
Commit commit(Outpost& outpost, std::uint64_t turn);

}  // namespace mobwright::net

namespace mobwright {

struct Peer::Held : net::Outpost {
    using Outpost::Outpost;
};

}  // namespace mobwright
