// The only file that includes Boost.Beast, which is slow to compile.
#include "server/sockets.hpp"

#include <fmt/core.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "server/interrupts.hpp"

namespace mobwright::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using beast::error_code;
using Tcp = asio::ip::tcp;
using Answer = std::function<Response(const Request&, const std::shared_ptr<Socket>&)>;
using namespace std::chrono_literals;

constexpr auto time_to_open = 5s;
constexpr auto longest_silence = 30s;
constexpr std::size_t read_at_once = 65'536;
/// Left to itself, the system would hold megabytes for a client that has stopped reading.
constexpr int system_buffer = 131'072;

/// Makes a handler one that std::function can hold.
template <class Handler>
auto shared(Handler handler) {
    return [held = std::make_shared<Handler>(std::move(handler))](auto... results) { (*held)(results...); };
}

/// A stream with or without TLS. Its handlers and buffers have one type, so that Beast is compiled once for both.
class Wire {
public:
    using executor_type = Tcp::socket::executor_type;

    Wire(Tcp::socket from, asio::ssl::context* context) : socket(std::move(from)) {
        if (context != nullptr) tls.emplace(socket, *context);
    }

    executor_type get_executor() { return socket.get_executor(); }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler handler) {
        read(beast::buffers_front(buffers), shared(std::move(handler)));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler handler) {
        constexpr std::size_t most = 65'536;
        joined_.resize(std::min(most, beast::buffer_bytes(buffers)));
        asio::buffer_copy(asio::buffer(joined_), buffers);
        write(shared(std::move(handler)));
    }

    friend void beast_close_socket(Wire& wire) {
        error_code ignored;
        std::ignore = wire.socket.close(ignored);
    }

    /// WebSocket's own closing has told the other end that nothing is cut off, so TLS need not.
    template <class Handler>
    friend void async_teardown(beast::role_type role, Wire& wire, Handler done) {
        websocket::async_teardown(role, wire.socket, std::function<void(error_code)>(shared(std::move(done))));
    }

    Tcp::socket socket;
    std::optional<asio::ssl::stream<Tcp::socket&>> tls;

private:
    using Done = std::function<void(error_code, std::size_t)>;

    void read(asio::mutable_buffer buffer, Done done) {
        tls ? tls->async_read_some(buffer, std::move(done)) : socket.async_read_some(buffer, std::move(done));
    }

    void write(Done done) {
        const asio::const_buffer buffer = asio::buffer(joined_);
        tls ? tls->async_write_some(buffer, std::move(done)) : socket.async_write_some(buffer, std::move(done));
    }

    std::vector<char> joined_;
};

/// What a refusal's status stands for, and its body as the message and the hint.
Error refusal_in(const websocket::response_type& response) {
    const std::vector<std::string_view> lines = base::split(response.body(), '\n');
    const unsigned status = response.result_int();
    return base::error(
        status == 401   ? "bad_token"
        : status >= 500 ? "unreachable"
                        : "refused",
        fmt::format("the server answered {}: {}", status,
                    lines.empty() || !base::is_utf8(lines[0]) ? "" : base::first_characters(lines[0], 200)),
        lines.size() > 1 && base::is_utf8(lines[1]) ? std::string(base::first_characters(lines[1], 200)) : "");
}

class Connection final : public Socket, public std::enable_shared_from_this<Connection> {
public:
    /// `seat` counts the open connections by its copies.
    Connection(Tcp::socket socket, asio::ssl::context* context, std::shared_ptr<Answer> seat)
        : timer_(socket.get_executor()), stream_(std::move(socket), context), answer_(std::move(seat)) {
        stream_.set_option(websocket::stream_base::timeout{time_to_open, longest_silence, true});
        stream_.binary(true);
        stream_.auto_fragment(false);
        // A message is passed on in pieces as it comes, and the protocol has limits of its own.
        stream_.read_message_max(0);
    }

    void serve() {
        begin_opening();
        secure(asio::ssl::stream_base::server, [this] {
            http::async_read(wire(), buffer_, request_,
                             then([this](error_code failure) { failure ? abort() : answer(); }));
        });
    }

    void call(const Tcp::resolver::results_type& addresses, const Url& url, const std::string& token) {
        stream_.set_option(websocket::stream_base::decorator([token](websocket::request_type& request) {
            if (!token.empty()) request.set(http::field::authorization, "Bearer " + token);
        }));
        if (wire().tls) {
            error_code not_an_address;
            asio::ip::make_address(url.host, not_an_address);
            if (not_an_address) {
                SSL_ctrl(wire().tls->native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                         std::string(url.host).data());
            }
            wire().tls->set_verify_callback(asio::ssl::host_name_verification(url.host));
        }
        asio::async_connect(wire().socket, addresses, then([this, url](error_code failure) {
                                if (failure) return lose("unreachable", "cannot reach " + url.authority(), failure);
                                begin_opening();
                                secure(asio::ssl::stream_base::client, [this, url] { shake_hands(url); });
                            }));
    }

    void send(std::vector<std::byte> bytes) override {
        if (bytes.empty() || ending_) return;
        backlog_ += bytes.size();
        queue_.push_back(std::move(bytes));
        write();
    }

    [[nodiscard]] std::size_t backlog() const override { return backlog_; }

    void close() override {
        if (std::exchange(ending_, true)) return;
        abort_after(time_to_open);
        write();
    }

    void abort() override {
        ending_ = true;
        timer_.cancel();
        beast_close_socket(wire());
    }

private:
    /// Every handler has this one type, and keeps the connection alive.
    struct Then {
        std::shared_ptr<Connection> self;
        std::function<void(error_code)> next;

        template <class... Rest>
        void operator()(error_code failure, const Rest&... /*rest*/) const {
            next(failure);
        }
    };

    Then then(std::function<void(error_code)> next) { return {shared_from_this(), std::move(next)}; }
    Wire& wire() { return stream_.next_layer(); }

    void lose(const Error& error) {
        const bool news = !ending_;
        abort();
        if (news && on_lost) on_lost(error);
    }

    void lose(std::string code, const std::string& what, error_code why) {
        lose(
            base::error(std::move(code), what + ": " + why.message(), "check the URL, and that the server is running"));
    }

    void abort_after(Clock::duration time) {
        timer_.expires_after(time);
        timer_.async_wait(then([this](error_code cancelled) {
            if (!cancelled) beast_close_socket(wire());
        }));
    }

    void begin_opening() {
        error_code ignored;
        std::ignore = wire().socket.set_option(Tcp::no_delay(true), ignored);
        std::ignore = wire().socket.set_option(Tcp::socket::send_buffer_size(system_buffer), ignored);
        abort_after(time_to_open);
    }

    void secure(asio::ssl::stream_base::handshake_type side, const std::function<void()>& next) {
        if (!wire().tls) return next();
        wire().tls->async_handshake(
            side, then([this, next](error_code failure) {
                if (!failure) return next();
                if (failure.category() != asio::error::get_ssl_category())
                    return lose("unreachable", "TLS was cut off", failure);
                lose(base::error(
                    "tls", "TLS failed: " + failure.message(),
                    "check the server's name and certificate; for one of your own making, give --authorities"));
            }));
    }

    void shake_hands(const Url& url) {
        stream_.async_handshake(response_, url.authority(), url.target, then([this](error_code failure) {
                                    if (failure == websocket::error::upgrade_declined)
                                        return lose(refusal_in(response_));
                                    failure ? lose("unreachable", "the server did not open a WebSocket", failure)
                                            : open();
                                }));
    }

    void answer() {
        const auto& asked = request_.get();
        const Response response =
            (*answer_)({asked.method() == http::verb::get, websocket::is_upgrade(asked), std::string(asked.target()),
                        std::string(asked[http::field::host]), std::string(asked[http::field::origin]),
                        std::string(asked[http::field::authorization])},
                       shared_from_this());
        if (response.status == Response::switching) {
            return stream_.async_accept(asked, then([this](error_code failure) {
                                            failure ? lose("disconnected", "the WebSocket did not open", failure)
                                                    : open();
                                        }));
        }
        response_.result(response.status);
        response_.set(http::field::content_type, response.type);
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Content-Security-Policy",
                      "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; "
                      "frame-ancestors 'none'");
        response_.set(http::field::cache_control, "no-cache");
        if (response.status == 401) response_.set(http::field::www_authenticate, "Bearer");
        if (response.status == 405) response_.set(http::field::allow, "GET");
        response_.keep_alive(false);
        response_.body() = response.body;
        response_.prepare_payload();
        http::async_write(wire(), response_, then([this](error_code /*either way*/) { abort(); }));
    }

    void open() {
        if (!ending_) timer_.cancel();
        open_ = true;
        buffer_.clear();
        read();
        write();
    }

    void read() {
        stream_.async_read_some(
            buffer_, read_at_once, then([this](error_code failure) {
                if (failure) return lose("disconnected", "the connection was lost", failure);
                if (!ending_ && on_bytes)
                    on_bytes({static_cast<const std::byte*>(buffer_.data().data()), buffer_.size()});
                buffer_.clear();
                read();
            }));
    }

    void write() {
        if (!open_ || writing_ || (queue_.empty() && !ending_)) return;
        writing_ = true;
        if (queue_.empty())
            return stream_.async_close(websocket::close_code::normal,
                                       then([this](error_code /*either way*/) { abort(); }));
        backlog_ -= queue_.front().size();
        stream_.async_write(asio::const_buffer(queue_.front().data(), queue_.front().size()),
                            then([this](error_code failure) {
                                // The reader finds it too, after all that has come, such as a refusal.
                                if (failure) return;
                                queue_.pop_front();
                                writing_ = false;
                                write();
                            }));
    }

    asio::steady_timer timer_;
    websocket::stream<Wire, false> stream_;
    std::shared_ptr<Answer> answer_;
    beast::flat_buffer buffer_;
    http::request_parser<http::empty_body> request_;
    websocket::response_type response_;
    std::deque<std::vector<std::byte>> queue_;
    std::size_t backlog_ = 0;
    bool open_ = false;
    bool writing_ = false;
    bool ending_ = false;
};

asio::ssl::context tls_context(asio::ssl::context::method side) {
    asio::ssl::context context(side);
    context.set_options(asio::ssl::context::default_workarounds | asio::ssl::context::no_tlsv1 |
                        asio::ssl::context::no_tlsv1_1);
    return context;
}

Error unusable(const std::filesystem::path& file, std::string_view what, error_code why) {
    return {{{.code = "tls",
              .message = fmt::format("this cannot be used as {}: {}", what, why.message()),
              .hint = "give a PEM file, and a key that has no password and belongs to the certificate",
              .file = file.string()}}};
}

}  // namespace

struct Loop::Held {
    void accept() {
        acceptor.async_accept([this](error_code failure, Tcp::socket socket) {
            if (!failure && static_cast<std::size_t>(answer.use_count()) <= most_connections)
                std::make_shared<Connection>(std::move(socket), serving ? &*serving : nullptr, answer)->serve();
            if (!failure) return accept();
            // Most likely the process has no file descriptor left.
            pause.expires_after(100ms);
            pause.async_wait([this](error_code /*either way*/) { accept(); });
        });
    }

    Result<> load_certificate(const ListenOptions& options) {
        error_code failure;
        serving.emplace(tls_context(asio::ssl::context::tls_server));
        serving->set_password_callback([](std::size_t, asio::ssl::context::password_purpose) { return std::string(); });
        if (serving->use_certificate_chain_file(options.certificate.string(), failure); failure)
            return unusable(options.certificate, "a certificate", failure);
        std::ignore = serving->use_private_key_file(options.key.string(), asio::ssl::context::pem, failure);
        return failure ? unusable(options.key, "the certificate's key", failure) : Result<>{};
    }

    Result<asio::ssl::context*> trusting(const std::filesystem::path& authorities) {
        if (const auto known = dialling.find(authorities); known != dialling.end()) return &known->second;
        asio::ssl::context context = tls_context(asio::ssl::context::tls_client);
        context.set_verify_mode(asio::ssl::verify_peer);
        error_code failure;
        std::ignore = authorities.empty() ? context.set_default_verify_paths(failure)
                                          : context.load_verify_file(authorities.string(), failure);
        if (failure) return unusable(authorities, "authorities to trust", failure);
        return &dialling.emplace(authorities, std::move(context)).first->second;
    }

    // Connections end with `io`, so what they use comes before it.
    std::optional<asio::ssl::context> serving;
    std::map<std::filesystem::path, asio::ssl::context> dialling;
    asio::io_context io{1};
    asio::executor_work_guard<asio::io_context::executor_type> work = asio::make_work_guard(io);
    Tcp::acceptor acceptor{io};
    asio::steady_timer pause{io};
    std::shared_ptr<Answer> answer;
    std::size_t most_connections = 0;
    bool catches_signals = false;
    bool signalled = false;
};

Loop::Loop() : held_(std::make_unique<Held>()) {}
Loop::~Loop() = default;

Result<Url> Loop::listen(const ListenOptions& options, Answer answer) {
    error_code failure;
    const asio::ip::address address =
        asio::ip::make_address(options.address == "localhost" ? "127.0.0.1" : options.address, failure);
    if (failure) {
        return base::error("bad_address", base::quoted(options.address) + " is not an IP address",
                           "write one of this machine's, or 0.0.0.0 for all of them");
    }
    if (options.certificate.empty() && !address.is_loopback()) {
        return base::error("needs_tls", "beyond this machine the server listens only with TLS",
                           "give --certificate and --key");
    }
    if (const Result<> loaded = options.certificate.empty() ? Result<>{} : held_->load_certificate(options); !loaded)
        return loaded.error();
    const Tcp::endpoint endpoint(address, options.port);
    Tcp::acceptor& acceptor = held_->acceptor;
    const bool listens = !acceptor.open(endpoint.protocol(), failure) &&
                         !acceptor.set_option(Tcp::acceptor::reuse_address(true), failure) &&
                         !acceptor.bind(endpoint, failure) &&
                         !acceptor.listen(Tcp::acceptor::max_listen_connections, failure);
    if (!listens) {
        return base::error(
            failure == asio::error::address_in_use ? "port_in_use" : "bad_address",
            fmt::format("cannot listen on port {} of {}: {}", options.port, options.address, failure.message()),
            "choose another with --port, or 0 for any that is free");
    }
    held_->answer = std::make_shared<Answer>(std::move(answer));
    held_->most_connections = options.most_connections;
    held_->accept();
    return Url{held_->serving.has_value(), address.to_string(), std::to_string(acceptor.local_endpoint().port())};
}

Result<std::shared_ptr<Socket>> Loop::dial(const Url& url, const std::string& token,
                                           const std::filesystem::path& authorities) {
    const Result<asio::ssl::context*> context = url.secure ? held_->trusting(authorities) : nullptr;
    if (!context) return context.error();
    error_code failure;
    const Tcp::resolver::results_type addresses = Tcp::resolver(held_->io).resolve(url.host, url.port, failure);
    if (failure)
        return base::error("unreachable", "cannot find " + url.host + ": " + failure.message(), "check the URL");
    const auto connection = std::make_shared<Connection>(Tcp::socket(held_->io), *context, nullptr);
    connection->call(addresses, url, token);
    return std::shared_ptr<Socket>(connection);
}

void Loop::catch_signals() {
    defer_interrupts();
    held_->catches_signals = true;
}

bool Loop::signalled() const { return held_->signalled; }

void Loop::run_until(Clock::time_point time) {
    constexpr auto between_looks = 50ms;
    const Clock::time_point end = std::max(time, Clock::now() + 1ms);
    do {
        held_->io.restart();
        held_->io.run_until(std::min(end, Clock::now() + between_looks));
        if (held_->catches_signals && interrupted() && !std::exchange(held_->signalled, true)) return;
    } while (Clock::now() < end);
}

}  // namespace mobwright::server
