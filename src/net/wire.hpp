// Messages to a stream of bytes, and back. Each has its length, its topic and its sender's tick, and then its fields.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "net/lexicon.hpp"
#include "net/messages.hpp"

namespace mobwright::net {

/// These two are there for each type of message.
template <class Message>
void put(base::Writer& stream, Lexicon& lexicon, Tick tick, const Message& message);

struct Frame {
    Topic topic = Topic::hello;
    Tick tick = 0;
    base::Bytes body{};
};

/// No list in it may be longer than `longest_list`.
template <class Message>
Result<Message> get(const Frame& frame, const Lexicon& lexicon, std::size_t longest_list);

/// Finds the messages in a stream, however it was cut.
class Inlet {
public:
    explicit Inlet(std::size_t largest) : largest_(largest) {}

    void add(base::Bytes bytes);

    /// Empty until a whole one has come. It is valid until the next add().
    Result<std::optional<Frame>> next();

private:
    std::size_t largest_;
    std::vector<std::byte> bytes_;
    std::size_t used_ = 0;
};

Error malformed(std::string_view why);

}  // namespace mobwright::net
