// One world shared by a server and its peers: bytes in and bytes out, over any ordered and reliable stream.
// docs/network.md gives the rules, and docs/limits.md what is not promised.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mobwright/world.hpp"

namespace mobwright {

/// One connection to a server. The default one stands for the server itself.
struct PeerId {
    std::uint64_t value = 0;

    explicit constexpr operator bool() const { return value != 0; }
    friend constexpr auto operator<=>(PeerId, PeerId) = default;
};

struct ServerOptions {
    bool coop = false;                   ///< Players own their characters and the creatures near them, and can cheat.
    std::optional<Number> view_range{};  ///< By default half as much again as the game's sleep radius, or the level.
    double lease_seconds = 2;            ///< An owner that shows no progress for this long loses all that it owns.
    double tenure_seconds = 3;           ///< An owner keeps an actor this long, though another player comes nearer.
    double linger_seconds = 10;          ///< A character stays in the world this long after its player has gone.
    std::uint32_t requests_a_second = 120;
    std::size_t largest_message = std::size_t{1} << 20;  ///< From a peer.
    bool pages = false;                                  ///< Give pages to store, for Server::restore.
};

/// Who a connection is. The server's host decides this, as from a token; the peer has no say.
struct JoinOptions {
    std::string player{};  ///< When empty it is a viewer, which sees a whole level and cannot act.
    std::string kind{};    ///< Of a new character. When empty, the game's `player`.
    std::string level{};   ///< Where a new character starts, or what a viewer sees. When empty, the game's first.
    ActorId character{};   ///< An actor to play instead. It stays in the world when its player goes.
};

/// A piece of a server's stored world.
struct Page {
    std::string shelf{};  ///< "game", "world", "level:NAME" or "player:NAME".
    std::vector<std::byte> bytes{};
    bool whole = false;  ///< It replaces the shelf's earlier pages. With no bytes it only removes them.
};

struct Parcel {
    PeerId to{};
    std::vector<std::byte> bytes{};
    bool last = false;  ///< It is a refusal. Send it, and close the connection.
};

/// Store all the pages or none, and only then send the parcels: they acknowledge what the pages hold.
struct ServerOutput {
    std::vector<Page> pages{};
    std::vector<Parcel> parcels{};
};

/// The ledger: something has happened only once it is in this world. A call on an actor that a peer owns succeeds at
/// once, and is carried out by that peer.
class Server {
public:
    /// It takes the world only if it succeeds.
    static Result<Server> create(World&& world, const ServerOptions& options = {});

    /// From stored pages, those of each shelf in their order. Changed content is adapted, as by World::load.
    static Result<Server> restore(const Content& content, std::span<const Page> pages,
                                  const ServerOptions& options = {}, const LoadOptions& load = {});

    Server(Server&&) noexcept;
    Server& operator=(Server&&) noexcept;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    World& world();
    [[nodiscard]] const World& world() const;

    /// A stream has opened. Once it has said hello, it replaces any other of the same player.
    Result<PeerId> connect(const JoinOptions& options = {});
    /// Bytes from that stream, cut anywhere. An error is also the peer's last parcel, and harms nobody else.
    Result<> receive(PeerId from, std::span<const std::byte> bytes);
    void disconnect(PeerId peer);

    /// One tick of the world, in place of World::step, and of leases.
    void step();
    /// All that is to be stored and sent since it was last asked. Ask after each step, and again before a stop.
    ServerOutput output();

    /// Has that peer own the actor whenever it can, or with none has the server own it. It takes a round trip.
    Result<> hand_over(ActorId actor, PeerId to);
    [[nodiscard]] PeerId owner(ActorId actor) const;
    [[nodiscard]] ActorId character(PeerId peer) const;

private:
    friend struct Internals;
    struct Held;
    explicit Server(std::unique_ptr<Held> held);

    std::unique_ptr<Held> held_;
};

struct PeerOptions {
    std::optional<Content> content{};  ///< A server with other content refuses it. With none, the server sends its own.
    EventTypes events = EventTypes::all();
};

enum class NoticeType : std::uint8_t {
    appeared,  ///< Make a body of that kind. It may be down already.
    vanished,  ///< It is out of view, or its life has ended.
    granted,   ///< This peer owns it now.
    revoked,   ///< It is a copy again.
    stand_up,  ///< Its body has stayed down for 1.5 s while its owner is up. This comes each tick until it stands.
};

struct Notice {
    NoticeType type = NoticeType::appeared;
    ActorId actor{};
    Name kind{};
    std::uint64_t key = 0;  ///< This peer's own; see World::set_key.
};

/// A player's or a viewer's end. Its world has the actors in view: those that it owns, and copies of the others.
class Peer {
public:
    explicit Peer(const PeerOptions& options = {});
    Peer(Peer&&) noexcept;
    Peer& operator=(Peer&&) noexcept;
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer();

    /// Call it as soon as the stream breaks: it owns nothing now, and its output is for a new stream. Calls that were
    /// never acknowledged are sent again.
    void reconnect();
    /// Bytes from the server, cut anywhere. After an error, such as the server's refusal, close the stream.
    Result<> receive(std::span<const std::byte> bytes);
    /// One tick, in place of World::step. It gives an error as receive() does.
    Result<> step();
    /// The bytes to send now. The first are its hello.
    std::vector<std::byte> output();

    /// Null until it has joined, and then always the same. World::view gives each actor's shown place and posture.
    /// A player's calls on its character are sent to the owner, and any other call on a copy fails with "not_owner".
    World* world();
    [[nodiscard]] ActorId character() const;
    /// The level that its character, or a viewer, is in.
    [[nodiscard]] Name level() const;
    [[nodiscard]] bool owns(ActorId actor) const;
    /// How many of its calls the server has yet to acknowledge.
    [[nodiscard]] std::size_t unacknowledged() const;

    /// Those that are unread, valid until the next call. Only the latest 100,000 are sure to be kept.
    std::span<const Notice> notices();

    /// The host has a body for the actor, and will say when it stands. Another kind fails with "wrong_kind".
    Result<> body_made(ActorId actor, NameRef kind);
    /// For whatever cause. Until it stands it is shown down and is not moved, whatever its owner does.
    Result<> body_fell(ActorId actor);
    Result<> body_stood(ActorId actor);

private:
    friend struct Internals;
    struct Held;

    std::unique_ptr<Held> held_;
};

}  // namespace mobwright
