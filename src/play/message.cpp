#include "play/message.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace mobwright::play {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers go into a message's tail as they are in memory");

using Type = load::Json::Type;

constexpr double largest_whole = 1e12;
constexpr double largest_id = 0x1p48;

void pad(Bytes& bytes) { bytes.resize((bytes.size() + 7) / 8 * 8); }

double double_of(const load::Json& number) { return std::strtod(number.text.c_str(), nullptr); }

}  // namespace

void Message::attach(std::string_view key, std::span<const std::byte> bytes) {
    pad(tail_);
    json.key(key).open_list().value(tail_.size()).value(bytes.size()).close_list();
    tail_.insert(tail_.end(), bytes.begin(), bytes.end());
}

void Message::add_findings(std::span<const Finding> findings) {
    json.list("findings", findings, [](Writer& out, const Finding& each) {
        out.open_object().field("severity", each.severity == Severity::error ? "error" : "warning");
        out.field("code", each.code).field("message", each.message).field("hint", each.hint);
        out.field("file", each.file).field("line", each.line).field("column", each.column);
        out.field("width", each.width).field("excerpt", each.excerpt).close_object();
    });
}

Bytes Message::finish() && {
    const std::span<const std::byte> text = std::as_bytes(std::span(json.close_object().text()));
    Bytes bytes;
    bytes.reserve(text.size() + tail_.size() + 12);
    for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::byte>(text.size() >> shift));
    bytes.insert(bytes.end(), text.begin(), text.end());
    pad(bytes);
    bytes.insert(bytes.end(), tail_.begin(), tail_.end());
    return bytes;
}

Bytes failure_message(std::string_view request, const Error& error, bool fatal) {
    Message message("failed");
    message.json.field("request", request).field("fatal", fatal);
    message.add_findings(error.findings);
    return std::move(message).finish();
}

Result<Request> Request::parse(std::string line) {
    constexpr std::size_t deepest = 4;
    constexpr std::size_t most_values = 100;
    const Result<load::Text> text = load::Text::decode(std::move(line), "");
    Result<load::Json> json = text ? load::read_json(*text, deepest, most_values) : text.error();
    if (!json || json->type != Type::object)
        return base::error("malformed", "the page sent something that is no request", "reload the page");
    return Request(std::move(*json));
}

const std::string& Request::text(std::string_view key) const {
    static const std::string none;
    return json_[key].type == Type::text ? json_[key].text : none;
}

std::optional<double> Request::number(std::string_view key) const {
    return json_[key].type == Type::number ? std::optional(double_of(json_[key])) : std::nullopt;
}

std::optional<std::int64_t> Request::whole(std::string_view key) const {
    const std::optional<double> given = number(key);
    if (!given) return std::nullopt;
    return std::llround(std::clamp(*given, -largest_whole, largest_whole));
}

std::vector<double> Request::numbers(std::string_view key) const {
    std::vector<double> all;
    if (json_[key].type != Type::numbers) return all;
    for (const load::Json& each : json_[key].numbers()) all.push_back(double_of(each));
    return all;
}

ActorId Request::actor(std::string_view key) const {
    const double given = number(key).value_or(0);
    return {given > 0 && given < largest_id ? static_cast<std::uint64_t>(given) : 0};
}

std::optional<Point> Request::spot(std::string_view key) const {
    const std::vector<double> parts = numbers(key);
    return parts.size() == 2 ? std::optional(Point{parts[0], parts[1]}) : std::nullopt;
}

bool Request::lists(std::string_view key, std::string_view word) const {
    return std::ranges::any_of(json_[key].children, [&](const load::Json& each) { return each.text == word; });
}

Error Request::lacks(std::string_view key) const {
    return base::error("malformed", base::join({base::quoted(verb()), " needs ", base::quoted(key)}));
}

Result<> RequestReader::read(std::span<const std::byte> bytes, const std::function<Result<>(const Request&)>& take) {
    for (const std::byte byte : bytes) {
        if (byte != std::byte{'\n'}) {
            if (line_.size() >= longest_)
                return base::error("limit", "a request may have at most " + std::to_string(longest_) + " bytes");
            line_ += static_cast<char>(byte);
            continue;
        }
        const Result<Request> request = Request::parse(std::exchange(line_, {}));
        if (!request) return request.error();
        if (Result<> taken = take(*request); !taken) return taken;
    }
    return {};
}

}  // namespace mobwright::play
