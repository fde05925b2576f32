#include "server/playhouse.hpp"

#include <map>
#include <utility>

#include "server/gate.hpp"
#include "server/metronome.hpp"
#include "server/page.hpp"

namespace mobwright::server {
namespace {

constexpr std::size_t most_connections = 100;
/// For the closing handshakes.
constexpr double seconds_to_stop = 0.05;

class Playhouse {
public:
    explicit Playhouse(play::Studio& studio) : studio_(studio) {}
    Playhouse(const Playhouse&) = delete;
    Playhouse& operator=(const Playhouse&) = delete;

    /// No socket may outlive the loop.
    ~Playhouse() {
        for (const auto& [page, socket] : sockets_) studio_.leave(page);
    }

    Result<Url> listen(std::uint16_t port) {
        Result<Url> url = loop_.listen(
            {.port = port, .most_connections = most_connections},
            [this](const Request& request, const std::shared_ptr<Socket>& socket) { return answer(request, socket); });
        if (url) gate_ = {*url};
        loop_.catch_signals();
        return url;
    }

    void run() {
        for (Clock::time_point then = Clock::now(); !loop_.signalled();) {
            loop_.run_until(then + duration_of(studio_.seconds_to_spare()));
            const Clock::time_point now = Clock::now();
            studio_.advance(std::chrono::duration<double>(now - std::exchange(then, now)).count());
        }
        for (const auto& [page, socket] : sockets_) socket->close();
        if (!sockets_.empty()) loop_.run_until(Clock::now() + duration_of(seconds_to_stop));
    }

private:
    Response answer(const Request& request, const std::shared_ptr<Socket>& socket) {
        if (const std::optional<Response> barred = gate_.bar(request))
            return refusal(barred->status, "only its own page may use this", "open http://" + gate_.url.authority());
        if (!request.is_get) return refusal(405, "only GET is answered here", "use GET");
        const std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
        if (path == page_socket && request.upgrades) return admit(socket);
        return page_file(path).value_or(refusal(404, "there is nothing at that path", "the page is at /"));
    }

    Response admit(const std::shared_ptr<Socket>& socket) {
        const play::Studio::PageId page = studio_.join(
            {[socket](play::Bytes bytes) { socket->send(std::move(bytes)); }, [socket] { return socket->backlog(); }});
        sockets_[page] = socket;
        socket->on_bytes = [this, page](std::span<const std::byte> bytes) {
            if (!studio_.receive(page, bytes)) sockets_.extract(page).mapped()->close();
        };
        socket->on_lost = [this, page](const Error& /*why*/) {
            studio_.leave(page);
            sockets_.erase(page);
        };
        return {Response::switching};
    }

    play::Studio& studio_;
    Gate gate_;
    Loop loop_;
    std::map<play::Studio::PageId, std::shared_ptr<Socket>> sockets_;
};

}  // namespace

Result<> host_studio(play::Studio& studio, std::uint16_t port, const std::function<void(const std::string&)>& on_open) {
    Playhouse house(studio);
    const Result<Url> url = house.listen(port);
    if (!url) return url.error();
    on_open("http://" + url->authority() + "/");
    house.run();
    return {};
}

}  // namespace mobwright::server
