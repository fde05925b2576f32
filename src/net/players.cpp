#include "net/players.hpp"

#include <algorithm>

#include "net/owners.hpp"
#include "net/publishing.hpp"
#include "world/characters.hpp"

namespace mobwright::net {
namespace {

Result<> check_hello(const Ledger& ledger, const Hello& hello, bool has_content) {
    if (hello.rules != world::rules_version) {
        return base::error("other_rules",
                           base::join({"the peer has version ", std::to_string(hello.rules),
                                       " of the rules, and the server ", std::to_string(world::rules_version)}),
                           "use the same release of Mobwright at both ends");
    }
    if (has_content || hello.takes_pack) return {};
    const std::string& ours = ledger.state().game.settings.name;
    return base::error("other_content",
                       hello.game == ours ? base::join({"the server has another version of ", base::quoted(ours)})
                                          : base::join({"the server plays ", base::quoted(ours), ", not ",
                                                        base::quoted(base::first_characters(hello.game, 100))}),
                       "use the server's game and mods, or join with no content and take its own");
}

Result<> find_character(Ledger& ledger, const JoinOptions& options, Player& player) {
    World& world = ledger.world;
    if (options.character) {
        if (!ledger.state().find(options.character)) return world::gone(options.character);
        const bool has_its_own = !player.parked.empty() || (!player.borrowed && ledger.state().find(player.character));
        const bool taken = std::ranges::any_of(ledger.players, [&](const auto& each) {
            const Player& other = each.second;
            return &other != &player && other.character == options.character && (other.peer || !other.borrowed);
        });
        if (taken || has_its_own) {
            return base::error("has_character",
                               taken ? "that actor is another player's" : "this player has a character of its own",
                               "give another actor, or another name");
        }
        player.character = options.character;
        player.borrowed = true;
    }
    if (ledger.state().find(player.character) && player.borrowed == bool(options.character)) return {};
    const std::string& kind = options.kind.empty() ? world.content().info().player : options.kind;
    if (kind.empty() && player.parked.empty())
        return base::error("no_player", "the game has no kind for players",
                           "name one under [game], as in player = \"hero\"");
    const Result<ActorId> made =
        player.parked.empty() ? world.spawn(kind, {.level = options.level}) : world.import_character(player.parked);
    if (!made) return made.error();
    player.character = *made;
    player.parked = {};
    player.borrowed = false;
    return {};
}

Result<> seat(Ledger& ledger, Link& link, const Hello& hello, Player& player) {
    if (const Result<> found = find_character(ledger, link.options, player); !found) return found;
    if (player.peer) {
        refuse(ledger, ledger.links.at(player.peer),
               base::error("replaced", "this player has joined from elsewhere", "play from one place at a time"));
    }
    if (hello.session == 0 || hello.session != player.session) {
        player.session = ++ledger.sessions;
        player.acknowledged = 0;
    }
    player.peer = link.id;
    ledger.lingering.erase(link.options.player);
    ledger.note_change(link.options.player);
    return {};
}

/// A `move` is one tick's walk, so a player has one for each tick. A few can be saved up, as requests come in bunches.
bool may_move(const Ledger& ledger, Player& player) {
    const Tick now = ledger.state().now;
    const Tick tick = std::max(player.moved_until + 1, now - std::max<Tick>(ledger.terms.second / 4, 1));
    if (tick <= now) player.moved_until = tick;
    return tick <= now;
}

/// Whether the character has left the world.
bool park(Ledger& ledger, Player& player) {
    const world::Found character = ledger.state().find(player.character);
    if (player.borrowed) return true;
    if (character) {
        const bool overdue = ledger.state().now - player.left_at > ledger.terms.linger + ledger.terms.lease;
        std::vector<ActorId> leased;
        for (const world::Found& member : world::party_of(ledger.state(), character)) {
            if (world::is_copy(member)) leased.push_back(member.core().ref.id());
        }
        for (const ActorId pet : leased) {
            const auto deed = ledger.deeds.find(pet);
            if (deed == ledger.deeds.end()) continue;
            overdue ? end_lease(ledger, ledger.links.at(deed->second.owner)) : recall(ledger, pet);
        }
        Result<std::vector<std::byte>> file = ledger.world.export_character(player.character, {.leave = true});
        if (!file && file.error().code() == "not_owner") return false;
        if (file) player.parked = std::move(*file);
    }
    player.character = {};
    return true;
}

}  // namespace

Result<> join(Ledger& ledger, Link& link, const Hello& hello) {
    const world::State& state = ledger.state();
    const bool has_content = hello.fingerprint == state.game.fingerprint && hello.lexicon == ledger.lexicon.hash();
    if (const Result<> fit = check_hello(ledger, hello, has_content); !fit) return fit;
    Player* player = ledger.player_of(link);
    if (const Result<> seated = player != nullptr ? seat(ledger, link, hello, *player) : Result<>{}; !seated)
        return seated;

    Welcome welcome{.lexicon = ledger.lexicon.hash(),
                    .difficulty = std::string(state.game.names(state.record.difficulty)),
                    .hosted = state.record.hosted,
                    .session = player != nullptr ? player->session : 0,
                    .acknowledged = player != nullptr ? player->acknowledged : 0,
                    .requests_a_second = ledger.terms.requests_a_second};
    if (!has_content && ledger.pack.empty()) ledger.pack = state.content.pack();
    if (!has_content) welcome.pack = ledger.pack;
    for (std::size_t level = 0; level < state.levels.size(); ++level) {
        if (!state.levels[level]) welcome.closed.emplace_back(state.game.names(LevelId::at(level)));
    }
    put(link.outgoing, ledger.lexicon, state.now, welcome);
    link.phase = Link::Phase::joined;
    link.heard = state.now;
    link.events = hello.events;
    return {};
}

Result<> take_requests(Ledger& ledger, Link& link, const Turn& turn, std::span<const ActorId> owned_before) {
    if (turn.requests.empty()) return {};
    Player* player = ledger.player_of(link);
    if (player == nullptr && link.lease.issuers.empty() && link.lease.epoch == 1)
        return base::error("not_owner", "a viewer cannot act", "join as a player");
    std::uint64_t& acknowledged = player != nullptr ? player->acknowledged : link.acknowledged;
    const ActorId character = player != nullptr ? player->character : ActorId{};
    if (turn.first_request == 0 || turn.first_request > acknowledged + 1) return malformed("it skips a request");
    const auto repeats = std::min<std::uint64_t>(acknowledged + 1 - turn.first_request, turn.requests.size());
    for (const world::Input& input : std::span(turn.requests).subspan(static_cast<std::size_t>(repeats))) {
        if (!world::is_possible(input, ledger.state().game) || !input.bytes.empty())
            return malformed("no call could have made a request");
        ++acknowledged;
        ++ledger.census.requests;
        // In co-op a player's character is its own to act for, even while the server has it back.
        const bool owns_other = link.lease.actors.contains(input.other) || content::has(owned_before, input.other) ||
                                (ledger.terms.coop && input.other && input.other == character);
        if (world::is_a_players_to_ask(input, character, owns_other) &&
            (input.act != world::Act::move || (player != nullptr && may_move(ledger, *player))))
            route(ledger, {.call = {input}});
        collect(ledger);
    }
    if (player != nullptr) ledger.note_change(link.options.player);
    return {};
}

void part(Ledger& ledger, Link& link) {
    const bool had_joined = link.phase == Link::Phase::joined;
    link.phase = Link::Phase::refused;
    if (!had_joined) return;
    end_lease(ledger, link);
    close_view(ledger, link);
    if (Player* player = ledger.player_of(link)) {
        player->peer = {};
        player->left_at = ledger.state().now;
        ledger.lingering.insert(link.options.player);
    }
}

void refuse(Ledger& ledger, Link& link, const Error& error) {
    part(ledger, link);
    const Finding& why = error.findings.front();
    put(link.outgoing, ledger.lexicon, 0, Farewell{error.code(), why.message, why.hint});
    ++ledger.census.refusals;
}

void park_characters(Ledger& ledger) {
    std::erase_if(ledger.lingering, [&](const std::string& name) {
        Player& player = ledger.players[name];
        if (ledger.state().now - player.left_at < ledger.terms.linger || !park(ledger, player)) return false;
        ledger.note_change(name);
        return true;
    });
    collect(ledger);
}

}  // namespace mobwright::net
