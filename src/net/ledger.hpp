// What is behind a Server. Its world has every committed record, and those that peers own are copies there.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "mobwright/net.hpp"
#include "net/census.hpp"
#include "net/wire.hpp"
#include "world/border.hpp"

namespace mobwright::net {

/// A server's options, in its game's ticks and units.
struct Terms {
    Terms(const ServerOptions& options, const content::Game& game);

    bool coop;
    std::optional<Number> view_range;
    std::optional<Number> own_range;
    Tick second;
    Tick lease;
    Tick tenure;
    Tick linger;
    std::uint32_t requests_a_second;
    std::size_t largest_message;
};

/// One actor as one audience last had it. All who watch it share this, and each delta is made once.
struct Edition {
    LevelId level{};
    std::uint32_t watchers = 0;
    Point drift{};
    record::Actor actor{};
};

struct Watch {
    ActorId actor{};
    record::Seen audience = record::Seen::everyone;
};

/// What has become of an edition since the last updates. With no delta, its actor has left the level, and it is gone.
struct Change {
    ActorId actor{};
    record::Seen audience = record::Seen::everyone;
    std::size_t first = 0;  ///< In the ledger's deltas.
    std::size_t size = 0;
};

/// All that a peer owns. It ends as a whole, and the next has another epoch.
struct Lease {
    std::uint32_t epoch = 1;
    std::set<ActorId> actors{};
    std::vector<Issuer> issuers{};
    std::deque<Mail> inbox{};  ///< Until a commit accounts for it.
    Tick unread_since = 0;     ///< When the inbox last was empty, or lost any mail.
};

/// How much more a peer may send just now, in parts of which it gains its rate each tick.
struct Allowance {
    std::int64_t spent = 0;
    Tick at = 0;
};

struct Link {
    enum class Phase : std::uint8_t { greeting, joined, refused };

    PeerId id;
    JoinOptions options;
    Inlet inlet;
    Tick heard;  ///< The tick of the last update that it has taken in, under its present epoch.
    Phase phase = Phase::greeting;
    base::Writer outgoing{};
    std::uint64_t events = 0;
    Allowance allowance{};

    Lease lease{};
    bool confirmed = true;  ///< It knows its epoch.
    std::uint64_t mailed = 0;
    std::uint64_t mail_sent = 0;
    std::uint64_t turns = 0;
    std::uint64_t acknowledged = 0;  ///< A viewer's, if the host has it own anything.
    std::vector<ActorId> to_grant{};
    std::vector<ActorId> to_recall{};
    std::vector<ActorId> given_up{};  ///< Since the last update. It is still to hear what became of them.
    std::size_t issuers_sent = 0;

    record::Spot eye{};         ///< Where its character was last.
    std::vector<Watch> view{};  ///< By id, just as the peer has it.
    Update told{};              ///< The last values of the fields that are sent only when they change.
    Tick told_at = -1;
};

struct Player {
    ActorId character{};
    std::uint64_t session = 0;
    std::uint64_t acknowledged = 0;   ///< The number of the session's last request.
    std::vector<std::byte> parked{};  ///< Its character, while that is out of the world.
    bool borrowed = false;            ///< The character is the host's, and stays.

    PeerId peer{};
    Tick left_at = 0;
    Tick moved_until = -1;  ///< The tick that its last `move` stood for.

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "character", &Player::character), field(2, "session", &Player::session),
                          field(3, "acknowledged", &Player::acknowledged), field(4, "parked", &Player::parked),
                          field(5, "borrowed", &Player::borrowed)};
    }
};

struct Deed {
    PeerId owner{};
    Tick since = 0;
    std::optional<Tick> recalled{};
};

/// An event that has yet to go out.
struct Tiding {
    Event event{};
    PeerId from{};  ///< The peer that committed it, and so has it already.
};

/// How many bytes a level's shelf holds.
struct Shelf {
    std::size_t whole = 0;
    std::size_t added = 0;
};

struct Journal {
    bool begun = false;
    Tick asked_at = 0;
    Tick clock = 0;  ///< As it was last stored.
    std::vector<Shelf> levels{};
    std::vector<std::string> obsolete{};
    std::set<std::string> changed_players{};
};

struct Ledger {
    Ledger(World from, const ServerOptions& options);

    [[nodiscard]] world::State& state() { return world::state_of(world); }
    [[nodiscard]] const world::State& state() const { return world::state_of(world); }

    /// Null for a viewer.
    Player* player_of(const Link& link) {
        return link.options.player.empty() ? nullptr : &players[link.options.player];
    }
    void note_change(const std::string& player) {
        if (journal) journal->changed_players.insert(player);
    }

    World world;
    world::Border border;
    Terms terms;
    Lexicon lexicon;
    std::vector<std::byte> pack;  ///< Once a peer has needed it.

    std::map<PeerId, Link> links;
    std::uint64_t connections = 0;
    std::map<std::string, Player> players;
    std::set<std::string> lingering;
    std::uint64_t sessions = 0;

    std::map<ActorId, Deed> deeds;   ///< Of the actors that peers own.
    std::map<ActorId, PeerId> pins;  ///< The host's own choices of owner.

    std::vector<Tiding> tidings;
    std::array<std::unordered_map<std::uint64_t, Edition>, 2> editions;  ///< For everyone, and for controllers; by id.
    std::vector<Change> changes;
    base::Writer deltas;
    record::Actor scratch;

    std::optional<Journal> journal;
    ServerCensus census;
};

}  // namespace mobwright::net

namespace mobwright {

struct Server::Held : net::Ledger {
    using Ledger::Ledger;
};

}  // namespace mobwright
