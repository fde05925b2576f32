#include "net/wire.hpp"

#include <string>

namespace mobwright::net {
namespace {

constexpr std::size_t longest_length = 10;
constexpr std::string_view first_word = "mobwright";

Result<> read_greeting(base::Reader& in) {
    if (in.text() != first_word) return malformed("this is not a Mobwright peer");
    const std::uint64_t version = in.varint();
    if (version == protocol_version) return {};
    return base::error("other_protocol",
                       base::join({"the peer speaks protocol ", std::to_string(version), ", and the server ",
                                   std::to_string(protocol_version)}),
                       "use the same release of Mobwright at both ends");
}

}  // namespace

template <class Message>
void put(base::Writer& stream, Lexicon& lexicon, Tick tick, const Message& message) {
    base::Writer out;
    out.varint(static_cast<unsigned>(Message::topic));
    out.varint(static_cast<std::uint64_t>(tick));
    if (Message::topic == Topic::hello) {
        out.text(first_word);
        out.varint(protocol_version);
    }
    lexicon.encoder(out, tick).put(message);
    stream.block(out.bytes());
}

template <class Message>
Result<Message> get(const Frame& frame, const Lexicon& lexicon, std::size_t longest_list) {
    if (frame.topic != Message::topic) return malformed("it comes out of turn");
    base::Reader in(frame.body);
    if (Message::topic == Topic::hello) {
        if (const Result<> greeted = read_greeting(in); !greeted) return greeted.error();
    }
    Message message;
    record::Decoder(in, lexicon.table(), frame.tick, longest_list).get(message);
    if (!in.finished()) return malformed("its fields cannot be read");
    return message;
}

template void put(base::Writer&, Lexicon&, Tick, const Hello&);
template void put(base::Writer&, Lexicon&, Tick, const Farewell&);
template void put(base::Writer&, Lexicon&, Tick, const Welcome&);
template void put(base::Writer&, Lexicon&, Tick, const Update&);
template void put(base::Writer&, Lexicon&, Tick, const Turn&);
template Result<Hello> get(const Frame&, const Lexicon&, std::size_t);
template Result<Farewell> get(const Frame&, const Lexicon&, std::size_t);
template Result<Welcome> get(const Frame&, const Lexicon&, std::size_t);
template Result<Update> get(const Frame&, const Lexicon&, std::size_t);
template Result<Turn> get(const Frame&, const Lexicon&, std::size_t);

void Inlet::add(base::Bytes bytes) {
    bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(used_));
    used_ = 0;
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

Result<std::optional<Frame>> Inlet::next() {
    const base::Bytes waiting = base::Bytes(bytes_).subspan(used_);
    base::Reader stream(waiting);
    const std::uint64_t length = stream.varint();
    if (stream.failed() && waiting.size() >= longest_length) return malformed("it has no length");
    if (length > largest_) {
        return base::error("limit",
                           base::join({"a message of ", std::to_string(length), " bytes passes the limit of ",
                                       std::to_string(largest_)}),
                           "send less at once");
    }
    if (stream.failed() || length > stream.rest().size()) return std::optional<Frame>();
    base::Reader in(stream.raw(static_cast<std::size_t>(length)));
    used_ = bytes_.size() - stream.rest().size();
    const auto topic = static_cast<Topic>(in.bounded(static_cast<unsigned>(Topic::turn)));
    const auto tick = static_cast<Tick>(in.bounded(record::last_tick));
    if (in.failed()) return malformed("it has no topic or no tick");
    return std::optional(Frame{topic, tick, in.rest()});
}

Error malformed(std::string_view why) {
    return base::error("malformed", base::join({"a message is malformed: ", why}),
                       "carry every byte once and in order, and use the same release of Mobwright at both ends");
}

}  // namespace mobwright::net
