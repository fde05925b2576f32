// An input takes the place of one message in a short play between a server and a player, in either direction.
#include "base/bytes.hpp"
#include "fuzz/games.hpp"
#include "fuzz/host.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stored.hpp"
#include "fuzz/varints.hpp"
#include "mobwright/net.hpp"

namespace mobwright::fuzz {
namespace {

constexpr std::size_t rounds = 5;
constexpr std::size_t most_messages = 2 * rounds + 1;

class Play {
public:
    /// The message at position `replaced`, counting both directions, gives way to `forged`.
    Play(const Content& content, std::size_t replaced, std::string_view forged)
        : server_(must(Server::create(must(World::create(content), "our games start"), {.coop = true, .pages = true}),
                       "a server starts")),
          player_({content}),
          viewer_({content}),
          replaced_(replaced),
          forged_(forged) {
        Host(server_.world()).populate();
        player_id_ =
            must(server_.connect({.player = "one", .character = server_.world().actors().back()}), "it connects");
        viewer_id_ = must(server_.connect(), "a viewer connects");
    }

    /// Whether the forged message was taken in.
    bool run() {
        for (std::size_t round = 0; round < rounds && !is_runaway(server_.world()); ++round) {
            if (World* world = player_.world(); world != nullptr && !refused_ && !is_runaway(*world))
                Host(*world, {}, round).play_round();
            note(server_.receive(player_id_, carried(player_.output())));
            require(bool(server_.receive(viewer_id_, viewer_.output())), "others notice nothing");
            if (round == 1) Host(server_.world(), {}, round).play_round();
            for (const ActorId actor : round == 0 ? server_.world().actors() : std::vector<ActorId>()) {
                if (actor.value % 2 == 0) server_.hand_over(actor, player_id_);
            }
            server_.step();
            deliver(server_.output());
        }
        must(World::load(server_.world().content(), server_.world().save()), "the ledger saves and loads");
        must(Server::restore(server_.world().content(), pages_), "its pages open");
        return !refused_ && messages.size() > replaced_;
    }

    Texts messages;

private:
    void note(const Result<>& result) { refused_ = !accepted(result) || refused_; }

    void deliver(const ServerOutput& output) {
        pages_.insert(pages_.end(), output.pages.begin(), output.pages.end());
        for (const Parcel& parcel : output.parcels) {
            if (parcel.to == player_id_) note(player_.receive(carried(parcel.bytes)));
            if (parcel.to == viewer_id_) require(bool(viewer_.receive(parcel.bytes)), "others notice nothing");
        }
        note(player_.step());
        require(bool(viewer_.step()), "others notice nothing");
    }

    std::vector<std::byte> carried(base::Bytes stream) {
        base::Writer out;
        for (base::Reader in(stream); !in.rest().empty();) {
            messages.emplace_back(text_of(in.block()));
            out.text(messages.size() - 1 == replaced_ ? forged_ : messages.back());
        }
        return std::move(out).take();
    }

    Server server_;
    Peer player_;
    Peer viewer_;
    PeerId player_id_;
    PeerId viewer_id_;
    std::size_t replaced_;
    std::string_view forged_;
    std::vector<Page> pages_;
    bool refused_ = false;
};

bool run_message(std::string_view input) {
    const Content& content = games()[take_choice(input, games().size())].content;
    const std::size_t replaced = take_choice(input, most_messages);
    return Play(content, replaced, input).run();
}

Texts message_seeds() {
    Texts seeds;
    for (std::size_t game = 0; game < games().size(); ++game) {
        Play play(games()[game].content, most_messages, {});
        play.run();
        for (std::size_t at = play.messages.size(); at-- > 0;)
            seeds.push_back(with_choice(game, with_choice(at, play.messages[at])));
    }
    return seeds;
}

}  // namespace

Fuzzer messages() { return {.name = "messages", .run = run_message, .seeds = message_seeds, .change = change_varints}; }

}  // namespace mobwright::fuzz
