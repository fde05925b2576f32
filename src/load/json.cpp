#include "load/json.hpp"

#include <algorithm>
#include <istream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "base/text.hpp"

namespace mobwright::load {
namespace {

/// The parser's input, which can say how far it has been read.
class Input : public std::stringbuf {
public:
    explicit Input(std::string_view text) : std::stringbuf(std::string{text}, std::ios::in) {}
    [[nodiscard]] std::uint32_t last() const { return static_cast<std::uint32_t>(std::max(gptr() - eback(), {1}) - 1); }
};

/// Builds the tree from the parser's events.
class Builder {
public:
    Builder(const Text& text, const Input& input, std::size_t deepest, std::size_t most)
        : text_(text), input_(input), deepest_(deepest), most_(most) {}

    bool null() { return add(Json::Type::null, {}); }
    bool boolean(bool value) { return add(Json::Type::flag, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add_number(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add_number(std::to_string(value)); }
    bool string(std::string& value) { return add(Json::Type::text, std::move(value)); }
    static bool binary(nlohmann::json::binary_t& /*never in text*/) { return false; }
    bool start_object(std::size_t /*unknown*/) { return open(Json::Type::object); }
    bool start_array(std::size_t /*unknown*/) { return open(Json::Type::array); }
    bool end_array() { return close(); }

    bool number_float(double /*rounded*/, std::string written) {
        std::ranges::replace(written, ',', '.');  // The parser writes the point of the host's locale.
        return add_number(std::move(written));
    }

    bool key(std::string& name) {
        constexpr std::size_t most_members = 100'000;
        key_ = std::move(name);
        return open_.back()->children.size() < most_members ||
               fail(input_.last(), "limit", "this object passes the limit of 100,000 members", "remove some");
    }

    bool end_object() {
        auto& members = open_.back()->children;
        std::ranges::stable_sort(members, {}, &Json::key);
        const auto twice = std::ranges::adjacent_find(members, {}, &Json::key);
        if (twice == members.end()) return close();
        return fail(std::next(twice)->offset, "duplicate_key",
                    base::quoted(base::first_characters(twice->key, 80)) + " is given twice", "keep one");
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
        // Its text is "[id] parse error at PLACE: syntax error while parsing WHAT - CAUSE; last read: BYTES".
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause = dash != std::string_view::npos ? cause.substr(dash + 3) : "a number is too large";
        return fail(input_.last(), "syntax", "this is not well-formed JSON: " + std::string{cause},
                    "look for a stray or missing comma or bracket, a curly quote or a non-breaking space");
    }

    Result<Json> finish() && {
        if (!error_.findings.empty()) return std::move(error_);
        return std::move(root_);
    }

private:
    bool count(std::size_t values) {
        values_ += values;
        return values_ <= most_ ||
               fail(input_.last(), "limit", "this file passes the limit of " + std::to_string(most_) + " values",
                    "split it into several");
    }

    /// Turns the numbers that an array has gathered as text into children, once it proves to hold something else too.
    bool spread(Json& array) {
        if (!count(static_cast<std::size_t>(std::ranges::count(array.text, ',')) + 1)) return false;
        array.children = array.numbers();
        array.type = Json::Type::array;
        array.text.clear();
        return true;
    }

    bool add(Json::Type type, std::string text) {
        if (!count(1)) return false;
        Json value{.type = type, .offset = input_.last(), .key = std::exchange(key_, {}), .text = std::move(text)};
        if (open_.empty()) {
            root_ = std::move(value);
            return true;
        }
        if (open_.back()->type == Json::Type::numbers && !spread(*open_.back())) return false;
        open_.back()->children.push_back(std::move(value));
        return true;
    }

    bool add_number(std::string text) {
        if (open_.empty() || open_.back()->type == Json::Type::object || !open_.back()->children.empty()) {
            return add(Json::Type::number, std::move(text));
        }
        Json& array = *open_.back();
        if (std::exchange(array.type, Json::Type::numbers) == Json::Type::numbers) array.text += ',';
        array.text += text;
        return true;
    }

    bool open(Json::Type type) {
        if (open_.size() >= deepest_) {
            return fail(input_.last(), "too_deep",
                        "this passes the limit of " + std::to_string(deepest_) + " levels of nesting",
                        "save the file again from its editor");
        }
        if (!add(type, {})) return false;
        open_.push_back(open_.empty() ? &root_ : &open_.back()->children.back());
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    bool fail(std::size_t offset, std::string code, std::string message, std::string hint) {
        error_.findings.push_back(
            text_.error(text_.span(offset), std::move(code), std::move(message), std::move(hint)));
        return false;
    }

    const Text& text_;
    const Input& input_;
    std::size_t deepest_;
    std::size_t most_;
    std::size_t values_ = 0;
    Json root_;
    std::vector<Json*> open_;
    std::string key_;
    Error error_;
};

}  // namespace

const Json& Json::operator[](std::string_view member) const {
    static const Json none;
    const auto found = std::ranges::lower_bound(children, member, {}, &Json::key);
    return type == Type::object && found != children.end() && found->key == member ? *found : none;
}

std::vector<Json> Json::numbers() const {
    std::vector<Json> all;
    for (const std::string_view number : base::split(type == Type::numbers ? std::string_view{text} : "", ',')) {
        all.push_back({.type = Type::number, .offset = offset, .text = std::string{number}});
    }
    return all;
}

Result<Json> read_json(const Text& text, std::size_t deepest, std::size_t most) {
    Input input(text.view());
    std::istream stream(&input);
    Builder builder(text, input, deepest, most);
    nlohmann::json::sax_parse(stream, &builder);
    return std::move(builder).finish();
}

}  // namespace mobwright::load
