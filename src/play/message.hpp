// The framing of what passes between the binary and its page. web/src/protocol.js describes every message.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/writer.hpp"
#include "load/json.hpp"

namespace mobwright::play {

using Bytes = std::vector<std::byte>;
using Writer = json::Writer;

/// One message to the page: a JSON object, and a tail of bytes.
class Message {
public:
    explicit Message(std::string_view type) { json.open_object().field("type", type); }

    /// Adds the bytes to the tail, and a field that says where they are.
    void attach(std::string_view key, std::span<const std::byte> bytes);
    void add_findings(std::span<const Finding> findings);

    [[nodiscard]] Bytes finish() &&;

    Writer json;

private:
    Bytes tail_;
};

Bytes failure_message(std::string_view request, const Error& error, bool fatal = false);

/// One request of the page. A member that is absent, or of the wrong type, reads as empty.
class Request {
public:
    static Result<Request> parse(std::string line);

    [[nodiscard]] const std::string& verb() const { return text("do"); }
    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const { return json_[key].text == "true"; }
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    /// Rounded, and held within a million million either way.
    [[nodiscard]] std::optional<std::int64_t> whole(std::string_view key) const;
    [[nodiscard]] std::vector<double> numbers(std::string_view key) const;
    [[nodiscard]] ActorId actor(std::string_view key) const;
    [[nodiscard]] std::optional<Point> spot(std::string_view key) const;
    [[nodiscard]] bool lists(std::string_view key, std::string_view word) const;

    /// The error for a request without that member.
    [[nodiscard]] Error lacks(std::string_view key) const;

private:
    explicit Request(load::Json json) : json_(std::move(json)) {}

    load::Json json_;
};

/// Cuts a stream of bytes into requests.
class RequestReader {
public:
    explicit RequestReader(std::size_t longest) : longest_(longest) {}

    /// It stops at the first error, whether its own or that of `take`.
    Result<> read(std::span<const std::byte> bytes, const std::function<Result<>(const Request&)>& take);

private:
    std::size_t longest_;
    std::string line_;
};

}  // namespace mobwright::play
