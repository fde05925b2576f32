#include "server/lobby.hpp"

#include <map>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "play/guest.hpp"
#include "server/metronome.hpp"

namespace mobwright::server {

struct Lobby::Held {
    class Visit;

    const Server& server;
    LobbyOptions options;
    play::Shelf shelf;
    std::map<PeerId, std::string> names{};
    std::map<ActorId, std::string> players{};  ///< By their characters, as of this tick.
    std::vector<std::shared_ptr<Visit>> visits{};
};

/// One page. To the server it is a socket, with the page's peer at the other end.
class Lobby::Held::Visit final : public Socket, public std::enable_shared_from_this<Visit> {
public:
    Visit(Held& lobby, std::shared_ptr<Socket> page) : lobby_(lobby), page_(std::move(page)) {
        page_->on_bytes = [this](std::span<const std::byte> bytes) {
            const Result<> read = reader_.read(bytes, [this](const play::Request& request) { return take(request); });
            if (!read) refuse(read.error());
        };
        page_->on_lost = [this](const Error& why) { end(why); };
    }

    void send(std::vector<std::byte> bytes) override {
        if (const Result<> taken = guest_->receive(bytes); !taken) refusal_ = taken.error();
    }
    /// Its peer takes all at once, and the page is sent a frame only when it has taken the last.
    [[nodiscard]] std::size_t backlog() const override { return 0; }
    void close() override { on_lost = nullptr; }
    void abort() override { on_lost = nullptr; }

    void before_tick() {
        if (over_) return;
        if (!guest_) {
            if (seconds_since(since_) > seconds_to_greet) refuse(base::error("timeout", "no hello came in time"));
            return;
        }
        if (const play::Bytes bytes = guest_->output(); !bytes.empty()) on_bytes(bytes);
    }

    void after_tick(double seconds) {
        if (over_ || !guest_) return;
        if (const Result<> stepped = refusal_ ? *refusal_ : guest_->step(seconds); !stepped) refuse(stepped.error());
    }

    void stop() {
        page_->close();
        over_ = true;
    }

    [[nodiscard]] bool is_over() const { return over_; }

private:
    static constexpr std::size_t longest_request = 32'768;
    static constexpr double seconds_to_greet = 5;
    static constexpr std::size_t requests_a_second = 1000;
    /// A level's images may be waiting, and a request's answer is small.
    static constexpr std::size_t most_unread_answers = 1000;

    Result<> take(const play::Request& request) {
        if (!guest_) return greet(request);
        if (seconds_since(since_) >= 1) {
            since_ = Clock::now();
            requests_ = 0;
        }
        unread_ = page_->backlog() == 0 ? 0 : unread_ + 1;
        if (++requests_ > requests_a_second || unread_ > most_unread_answers)
            return base::error("flood", "the page sent too many requests", "reload it");
        guest_->take(request);
        return {};
    }

    Result<> greet(const play::Request& hello) {
        const std::string& token = hello.text("token");
        const Result<std::optional<Pass>> pass = lobby_.options.pass_of(token);
        if (!pass) return base::error("unavailable", "the server cannot read its tokens", "try again later");
        if (hello.verb() != "hello" || !*pass) {
            return base::error("bad_token", token.empty() ? "a token is needed" : "that token is not known here",
                               "the server's host makes one with `mobwright token`");
        }
        if (Result<> admitted = lobby_.options.admit(**pass, hello.text("level"), shared_from_this()); !admitted)
            return admitted;
        const auto name_in = [](const auto& names, const auto& key) {
            const auto found = names.find(key);
            return found == names.end() ? std::string() : found->second;
        };
        guest_.emplace(lobby_.server.world().content(), (*pass)->viewer ? play::Role::viewer : play::Role::player,
                       play::Outlet{[this](play::Bytes bytes) { page_->send(std::move(bytes)); },
                                    [this] { return page_->backlog(); }},
                       lobby_.shelf,
                       play::Acquaintance{
                           [this, name_in](ActorId actor) { return name_in(lobby_.names, lobby_.server.owner(actor)); },
                           [this, name_in](ActorId actor) { return name_in(lobby_.players, actor); }});
        return {};
    }

    void refuse(const Error& error) {
        const bool may_pass = error.code() == "timeout" || error.code() == "unavailable";
        page_->send(play::failure_message(guest_ ? "" : "hello", error, !may_pass));
        page_->close();
        end(error);
    }

    void end(const Error& why) {
        over_ = true;
        if (const auto tell = std::exchange(on_lost, nullptr)) tell(why);
    }

    Held& lobby_;
    std::shared_ptr<Socket> page_;
    play::RequestReader reader_{longest_request};
    std::optional<play::Guest> guest_;
    std::optional<Error> refusal_;  ///< The server's. It is passed on once the server has finished sending.
    Clock::time_point since_ = Clock::now();
    std::size_t requests_ = 0;
    std::size_t unread_ = 0;
    bool over_ = false;
};

Lobby::Lobby(const Server& server, LobbyOptions options) {
    play::Shelf shelf(options.game, options.mods);
    held_ = std::make_unique<Held>(Held{server, std::move(options), std::move(shelf)});
}

Lobby::~Lobby() = default;

void Lobby::receive(const std::shared_ptr<Socket>& page) {
    held_->visits.push_back(std::make_shared<Held::Visit>(*held_, page));
}

void Lobby::introduce(PeerId peer, const std::string& name) { held_->names[peer] = name; }

void Lobby::forget(PeerId peer) { held_->names.erase(peer); }

void Lobby::before_tick() {
    for (const auto& visit : held_->visits) visit->before_tick();
}

void Lobby::after_tick(double seconds) {
    if (held_->visits.empty()) return;
    held_->players.clear();
    for (const auto& [peer, name] : held_->names) held_->players[held_->server.character(peer)] = name;
    for (const auto& visit : held_->visits) visit->after_tick(seconds);
    std::erase_if(held_->visits, [](const auto& visit) { return visit->is_over(); });
}

void Lobby::close() {
    for (const auto& visit : held_->visits) visit->stop();
}

}  // namespace mobwright::server
