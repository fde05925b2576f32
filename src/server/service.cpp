#include "server/service.hpp"

#include <fmt/core.h>

#include <future>
#include <map>
#include <utility>

#include "net/census.hpp"
#include "server/gate.hpp"
#include "server/lobby.hpp"
#include "server/metronome.hpp"
#include "server/page.hpp"
#include "server/threads.hpp"
#include "server/tokens.hpp"

namespace mobwright::server {
namespace {

/// For the last parcels and the closing handshakes.
constexpr double seconds_to_stop = 0.2;

class Service {
public:
    Service(const ServiceOptions& options, Store store, Store tokens, Server server)
        : options_(options), store_(std::move(store)), tokens_(std::move(tokens)), server_(std::move(server)) {}

    Result<Url> listen() {
        Result<Url> url =
            loop_.listen(options_.listen, [this](const Request& request, const std::shared_ptr<Socket>& socket) {
                Response response = answer(request, socket);
                if (response.status >= 400) ++metrics_.barred;
                return response;
            });
        if (url) gate_ = {*url, options_.names, options_.origins};
        loop_.catch_signals();
        return url;
    }

    /// Nothing is sent until what it acknowledges is on the disk.
    Result<> store_and_send() {
        ServerOutput output = server_.output();
        if (Result<> tidied = finish_tidying(); !tidied) return tidied;
        if (Result<> stored = store_.write(output.pages); !stored) return stored;
        for (Parcel& parcel : output.parcels) send(parcel);
        if (store_.is_untidy()) tidying_ = std::async(std::launch::async, [this] { return store_.tidy(); });
        return {};
    }

    Result<Served> run() {
        Metronome metronome;
        while (!options_.ticks || metrics_.ticks.count < static_cast<std::uint64_t>(*options_.ticks)) {
            loop_.run_until(metronome.next(server_.world().content().info().tick_seconds));
            if (loop_.signalled()) break;
            lobby_.before_tick();
            const Clock::time_point start = Clock::now();
            server_.step();
            if (const Result<> stored = store_and_send(); !stored) return stored.error();
            metrics_.ticks.add(std::exchange(seconds_receiving_, 0) + seconds_since(start));
            lobby_.after_tick(seconds_since(start));
        }
        stopping_ = true;
        if (const Result<> stored = store_and_send(); !stored) return stored.error();
        const Served served{server_.world().tick(), server_.world().census(), net::census_of(server_), metrics_};
        for (const auto& [id, socket] : sockets_) socket->close();
        lobby_.close();
        if (!sockets_.empty()) loop_.run_until(Clock::now() + duration_of(seconds_to_stop));
        if (const Result<> tidied = finish_tidying(); !tidied) return tidied.error();
        if (const Result<> tidied = store_.tidy(); !tidied) return tidied.error();
        return served;
    }

private:
    Result<> finish_tidying() { return tidying_.valid() ? tidying_.get() : Result<>{}; }

    Response answer(const Request& request, const std::shared_ptr<Socket>& socket) {
        if (std::optional<Response> barred = gate_.bar(request)) return *barred;
        if (!request.is_get) return refusal(405, "only GET is answered here", "use GET");
        if (stopping_) return refusal(503, "the server is stopping", "try again later");
        const std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
        if (path == "/health")
            return {200, fmt::format("{{\"status\":\"ok\",\"tick\":{}}}\n", server_.world().tick()),
                    "application/json"};
        if (path == page_socket && request.upgrades) {
            lobby_.receive(socket);
            return {Response::switching};
        }
        if (std::optional<Response> file = request.upgrades ? std::nullopt : page_file(path)) return *file;
        if (path != "/" && path != "/metrics")
            return refusal(404, "there is nothing at that path", "there are /, /health and /metrics");
        const Result<std::optional<Pass>> pass = pass_in(request, tokens_);
        if (!pass) return refusal(503, "the server cannot read its tokens", "try again later");
        if (!*pass && (path == "/" || !is_loopback(gate_.url.host))) {
            return refusal(401, request.authorization.empty() ? "a token is needed" : "that token is not known here",
                           "make one with `mobwright token`, and send it as 'Authorization: Bearer TOKEN'");
        }
        if (path == "/") {
            const Result<> admitted = admit(**pass, query_value(request.target, "level"), socket);
            if (admitted) return {Response::switching};
            return refusal(404, admitted.error().findings.front().message, admitted.error().findings.front().hint);
        }
        return {200, exposition(metrics_, server_, tokens_.bytes_on_disk()),
                "text/plain; version=0.0.4; charset=utf-8"};
    }

    Result<> admit(const Pass& pass, const std::string& level, const std::shared_ptr<Socket>& socket) {
        JoinOptions join{.player = pass.viewer ? "" : pass.name, .kind = options_.kind};
        if (pass.viewer) join.level = level;
        if (!pass.viewer && !options_.levels.empty())
            join.level = options_.levels[arrivals_++ % options_.levels.size()];
        const Result<PeerId> id = server_.connect(join);
        if (!id) return id.error();
        sockets_[*id] = socket;
        lobby_.introduce(*id, pass.name);
        const std::string who = fmt::format("{} (peer {})", pass.name, id->value);
        options_.log(who + " has connected");
        socket->on_bytes = [this, id = *id, who](std::span<const std::byte> bytes) {
            const Clock::time_point start = Clock::now();
            metrics_.bytes_in += bytes.size();
            // A refusal comes back as its last parcel.
            if (const Result<> taken = server_.receive(id, bytes); !taken && taken.error().code() != "no_peer")
                options_.log(who + " is refused: " + taken.error().findings.front().message);
            seconds_receiving_ += seconds_since(start);
        };
        socket->on_lost = [this, id = *id, who](const Error& /*why*/) {
            options_.log(who + " has gone");
            server_.disconnect(id);
            forget(id);
        };
        return {};
    }

    void forget(PeerId peer) {
        sockets_.erase(peer);
        lobby_.forget(peer);
    }

    void send(Parcel& parcel) {
        const auto found = sockets_.find(parcel.to);
        if (found == sockets_.end()) return;
        Socket& socket = *found->second;
        if (socket.backlog() > options_.longest_backlog) {
            ++metrics_.dropped;
            options_.log(fmt::format("peer {} is dropped, since it has stopped reading", parcel.to.value));
            socket.abort();
            server_.disconnect(parcel.to);
            return forget(parcel.to);
        }
        metrics_.bytes_out += parcel.bytes.size();
        socket.send(std::move(parcel.bytes));
        if (!parcel.last) return;
        socket.close();
        forget(parcel.to);
    }

    const ServiceOptions& options_;
    Store store_;
    Store tokens_;                   ///< The same file, for reading while `store_` is busy.
    std::future<Result<>> tidying_;  ///< Between two ticks. While it is valid, `store_` is another thread's.
    Server server_;
    Gate gate_;
    Loop loop_;
    std::map<PeerId, std::shared_ptr<Socket>> sockets_;
    Lobby lobby_{server_,
                 {options_.game, options_.mods,
                  [this](const std::string& token) { return tokens_.pass_of(hash_of_token(token)); },
                  [this](const auto&... arrival) { return admit(arrival...); }}};
    Metrics metrics_;
    double seconds_receiving_ = 0;
    std::size_t arrivals_ = 0;
    bool stopping_ = false;
};

Result<Server> open_world(const Content& content, const ServiceOptions& options, const Store& store, bool& restored) {
    const Result<std::vector<Page>> pages = store.pages();
    if (!pages) return pages.error();
    ServerOptions terms = options.server;
    terms.pages = true;
    restored = !pages->empty();
    if (!restored) {
        Result<World> world = World::create(content, options.world);
        if (!world) return world.error();
        return Server::create(std::move(*world), terms);
    }
    Result<Server> server =
        Server::restore(content, *pages, terms, {options.world.events, false, options.drop_unknown});
    if (server) return server;
    Error error = server.error();
    for (Finding& finding : error.findings) finding.file = options.file.string();
    return error;
}

}  // namespace

Result<Served> serve(const Content& content, const ServiceOptions& options,
                     const std::function<void(const Opened&)>& on_open) {
    Result<Store> store = Store::open(options.file);
    if (!store) return store.error();
    if (const Result<> held = store->hold(); !held) return held.error();
    Opened opened;
    Result<Server> server = open_world(content, options, *store, opened.restored);
    if (!server) return server.error();
    server->world().lend(start_threads(options.threads));
    opened.changes.assign(server->world().changes().begin(), server->world().changes().end());
    Result<Store> tokens = Store::open(options.file);
    if (!tokens) return tokens.error();
    Service service(options, std::move(*store), std::move(*tokens), std::move(*server));
    const Result<Url> url = service.listen();
    if (!url) return url.error();
    if (const Result<> stored = service.store_and_send(); !stored) return stored.error();
    opened.url = (url->secure ? "wss://" : "ws://") + url->authority();
    on_open(opened);
    return service.run();
}

}  // namespace mobwright::server
