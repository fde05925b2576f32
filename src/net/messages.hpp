// What a server and a peer say to each other. docs/formats.md describes the bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "net/mail.hpp"

namespace mobwright::net {

/// It rises with any change to these messages, but for the opening of a hello and the whole of a farewell.
inline constexpr std::uint32_t protocol_version = 1;

enum class Topic : std::uint8_t { hello, farewell, welcome, update, turn };

/// It follows the word "mobwright" and the protocol's version.
struct Hello {
    std::uint32_t rules = 0;
    std::string game{};  ///< These three are of the content that the peer has, if it has any.
    std::uint64_t fingerprint = 0;
    std::uint64_t lexicon = 0;
    bool takes_pack = false;
    std::uint64_t session = 0;  ///< The one that it would go on with.
    std::uint64_t events = 0;   ///< A bit for each type that it wants.

    static constexpr Topic topic = Topic::hello;
    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "rules", &Hello::rules),
                          field(2, "game", &Hello::game),
                          field(3, "fingerprint", &Hello::fingerprint),
                          field(4, "lexicon", &Hello::lexicon),
                          field(5, "takes_pack", &Hello::takes_pack),
                          field(6, "session", &Hello::session),
                          field(7, "events", &Hello::events)};
    }
};

struct Farewell {
    std::string code{};
    std::string message{};
    std::string hint{};

    static constexpr Topic topic = Topic::farewell;
    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "code", &Farewell::code), field(2, "message", &Farewell::message),
                          field(3, "hint", &Farewell::hint)};
    }
};

struct Welcome {
    std::vector<std::byte> pack{};
    std::uint64_t lexicon = 0;
    std::string difficulty{};
    std::vector<std::string> closed{};  ///< The game's levels that the world lacks.
    bool hosted = false;
    std::uint64_t session = 0;
    std::uint64_t acknowledged = 0;
    std::uint32_t requests_a_second = 0;

    static constexpr Topic topic = Topic::welcome;
    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "pack", &Welcome::pack),
                          field(2, "lexicon", &Welcome::lexicon),
                          field(3, "difficulty", &Welcome::difficulty),
                          field(4, "closed", &Welcome::closed),
                          field(5, "hosted", &Welcome::hosted),
                          field(6, "session", &Welcome::session),
                          field(7, "acknowledged", &Welcome::acknowledged),
                          field(8, "requests_a_second", &Welcome::requests_a_second)};
    }
};

/// An event, as it travels.
struct News {
    std::uint8_t type = 0;
    Ref actor{};
    KindId kind{};
    std::int64_t ago = 0;  ///< Ticks before its message's.
    Name name{};
    ActorId other{};
    Number amount{};
    std::string text{};

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "type", &News::type),     field(2, "actor", &News::actor),
                          field(3, "kind", &News::kind),     field(4, "ago", &News::ago),
                          field(5, "name", &News::name),     field(6, "other", &News::other),
                          field(7, "amount", &News::amount), field(8, "text", &News::text)};
    }
    friend bool operator==(const News&, const News&) = default;
};

/// A record with a place: where it is, or for a traveller where it is going.
struct Entry {
    record::Actor actor{};
    LevelId level{};
    Point point{};  ///< A copy's last move, or a traveller's goal.

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "actor", &Entry::actor), field(2, "level", &Entry::level),
                          field(3, "point", &Entry::point)};
    }
    friend bool operator==(const Entry&, const Entry&) = default;
};

/// Who gives the ids of the actors that a peer makes in one level, under one lease.
struct Issuer {
    LevelId level{};
    std::uint32_t number = 0;
    std::uint32_t serial = 0;  ///< The last that the server has seen.

    static constexpr auto fields() {
        return std::tuple{record::field(1, "level", &Issuer::level), record::field(2, "number", &Issuer::number)};
    }
    friend bool operator==(const Issuer&, const Issuer&) = default;
};

/// All that has changed for one peer. The first five are 0 unless they have.
struct Update {
    std::uint32_t epoch = 0;  ///< A new one ends the last lease.
    std::uint64_t acknowledged = 0;
    std::uint64_t turns = 0;  ///< How many the server has had on this stream.
    ActorId character{};
    LevelId level{};
    std::vector<ActorId> vanished{};
    std::vector<std::byte> deltas{};  ///< For each changed copy, how many in id order to pass over, and its delta.
    std::vector<Entry> appeared{};
    std::vector<News> events{};
    std::uint64_t seed = 0;
    std::vector<Issuer> issuers{};
    std::vector<Entry> granted{};
    std::vector<ActorId> recalled{};
    std::vector<Mail> mail{};

    static constexpr Topic topic = Topic::update;
    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "epoch", &Update::epoch),        field(2, "acknowledged", &Update::acknowledged),
                          field(3, "turns", &Update::turns),        field(4, "character", &Update::character),
                          field(5, "level", &Update::level),        field(6, "vanished", &Update::vanished),
                          field(7, "deltas", &Update::deltas),      field(8, "appeared", &Update::appeared),
                          field(9, "events", &Update::events),      field(10, "seed", &Update::seed),
                          field(11, "issuers", &Update::issuers),   field(12, "granted", &Update::granted),
                          field(13, "recalled", &Update::recalled), field(14, "mail", &Update::mail)};
    }
    friend bool operator==(const Update&, const Update&) = default;
};

struct Revision {
    ActorId actor{};
    std::vector<std::byte> delta{};  ///< From its last committed record, or for a new actor from a blank one.

    static constexpr auto fields() {
        return std::tuple{record::field(1, "actor", &Revision::actor), record::field(2, "delta", &Revision::delta)};
    }
    friend bool operator==(const Revision&, const Revision&) = default;
};

/// What an owner's actors have done in whole ticks. All of it happens, or none.
struct Commit {
    std::vector<Revision> changed{};
    std::vector<ActorId> ended{};
    std::vector<Entry> travellers{};
    std::vector<ActorId> released{};
    std::vector<Mail> letters{};
    std::vector<News> events{};
    std::vector<record::Stack> made{};  ///< Less those that were used up.
    std::uint64_t read = 0;             ///< The number of the last mail that is accounted for.

    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "changed", &Commit::changed),
                          field(2, "ended", &Commit::ended),
                          field(3, "travellers", &Commit::travellers),
                          field(4, "released", &Commit::released),
                          field(5, "letters", &Commit::letters),
                          field(6, "events", &Commit::events),
                          field(7, "made", &Commit::made),
                          field(8, "read", &Commit::read)};
    }
    friend bool operator==(const Commit&, const Commit&) = default;
};

/// How many requests this one counts as. Words weigh more, since all who are near are sent them.
inline std::int64_t weight_of(const world::Input& request, std::uint32_t requests_a_second) {
    return std::min<std::int64_t>(1 + std::ssize(request.text) / 64, requests_a_second);
}

struct Turn {
    std::uint32_t epoch = 0;
    record::Moment heard{};  ///< The tick of the last update that it has taken in.
    Commit commit{};
    std::uint64_t first_request = 0;  ///< Its number in the session.
    std::vector<world::Input> requests{};

    static constexpr Topic topic = Topic::turn;
    static constexpr auto fields() {
        using record::field;
        return std::tuple{field(1, "epoch", &Turn::epoch), field(2, "heard", &Turn::heard),
                          field(3, "commit", &Turn::commit), field(4, "first_request", &Turn::first_request),
                          field(5, "requests", &Turn::requests)};
    }
};

}  // namespace mobwright::net
