#include "server/client.hpp"

#include <utility>

namespace mobwright::server {
namespace {

constexpr std::chrono::milliseconds between_tries(50);

}  // namespace

Client::Client(Loop& loop, Destination destination, std::string token, const PeerOptions& options)
    : peer(options), loop_(loop), destination_(std::move(destination)), token_(std::move(token)) {
    dial();
}

Client::~Client() {
    if (socket_) socket_->close();
}

void Client::lose(const Error& why) {
    if (socket_) std::exchange(socket_, nullptr)->abort();
    (why.code() == "unreachable" || why.code() == "disconnected" ? outage_ : refusal_) = why;
    peer.reconnect();
    next_try_ = Clock::now() + between_tries;
}

void Client::dial() {
    Result<std::shared_ptr<Socket>> dialled = loop_.dial(destination_.url, token_, destination_.authorities);
    if (!dialled) return lose(dialled.error());
    socket_ = *dialled;
    answered_ = false;
    socket_->on_lost = [this](const Error& why) { lose(why); };
    socket_->on_bytes = [this](std::span<const std::byte> bytes) {
        connections += std::exchange(answered_, true) ? 0U : 1U;
        bytes_in += bytes.size();
        outage_.reset();
        if (const Result<> taken = peer.receive(bytes); !taken) lose(taken.error());
    };
    flush();
}

Result<> Client::step() {
    if (refusal_) return *refusal_;
    Result<> stepped = peer.step();
    if (stepped && !socket_ && Clock::now() >= next_try_) dial();
    return stepped;
}

void Client::flush() {
    if (socket_) socket_->send(peer.output());
}

}  // namespace mobwright::server
