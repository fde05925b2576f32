// One direction of a simulated stream. It is ordered and reliable, so what is lost is sent again and holds up the rest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "mobwright/values.hpp"
#include "testkit/dice.hpp"

namespace mobwright::testkit {

struct LinkQuality {
    Tick delay = 0;   ///< Each way.
    Tick jitter = 0;  ///< Up to this much more.
    Number loss{};    ///< The chance that a packet has to be sent again.
};

class Pipe {
public:
    /// It is cut in two anywhere, as a stream may be.
    void send(std::span<const std::byte> bytes, Tick now, const LinkQuality& quality, Dice& dice) {
        if (bytes.empty()) return;
        const auto cut = static_cast<std::size_t>(dice.below(bytes.size()));
        for (const std::span<const std::byte> packet : {bytes.first(cut), bytes.subspan(cut)}) {
            Tick due = now + quality.delay + dice.between(0, quality.jitter);
            for (int tries = 1; tries < most_tries && dice.between(1, Number::scale) <= quality.loss.millionths();
                 ++tries)
                due += 2 * quality.delay + 1;
            packets_.push_back({due, {packet.begin(), packet.end()}});
        }
    }

    /// Empty if nothing has arrived.
    std::vector<std::byte> receive(Tick now) {
        std::vector<std::byte> bytes;
        for (; !packets_.empty() && packets_.front().due <= now; packets_.pop_front())
            bytes.insert(bytes.end(), packets_.front().bytes.begin(), packets_.front().bytes.end());
        return bytes;
    }

    void hurry() {
        for (Packet& packet : packets_) packet.due = 0;
    }

private:
    static constexpr int most_tries = 16;

    struct Packet {
        Tick due = 0;
        std::vector<std::byte> bytes;
    };

    std::deque<Packet> packets_;
};

}  // namespace mobwright::testkit
