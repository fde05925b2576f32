// The small values that cross the API.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <variant>

namespace mobwright {

/// A count of ticks, or a moment counted in ticks from the world's creation.
using Tick = std::int64_t;

/// A number with six decimals, the same on every machine. It holds about ±9.2 million million and saturates there.
class Number {
public:
    static constexpr std::int64_t scale = 1'000'000;
    static constexpr std::int64_t limit = std::numeric_limits<std::int64_t>::max();

    constexpr Number() = default;

    template <std::integral Whole>
        requires(!std::same_as<Whole, bool>)
    constexpr Number(Whole whole) {
        constexpr std::int64_t most = limit / scale;
        if constexpr (std::signed_integral<Whole>) {
            millionths_ = whole > most ? limit : whole < -most ? -limit : whole * scale;
        } else {
            millionths_ = whole > std::uint64_t{most} ? limit : static_cast<std::int64_t>(whole) * scale;
        }
    }

    /// Rounds to the nearest millionth. A NaN becomes a mark, not a number, which every call refuses with "not_finite".
    Number(double value);

    static constexpr Number from_millionths(std::int64_t millionths) {
        Number number;
        number.millionths_ = millionths < -limit ? -limit : millionths;
        return number;
    }

    [[nodiscard]] constexpr std::int64_t millionths() const { return millionths_; }
    [[nodiscard]] constexpr double to_double() const { return static_cast<double>(millionths_) / scale; }

    friend constexpr auto operator<=>(Number, Number) = default;

private:
    std::int64_t millionths_ = 0;
};

/// Exact decimal text, such as "-2.5".
std::string to_string(Number number);

/// A position in a level's units. On a grid these are tiles from the top left, so a tile's middle is at .5.
struct Point {
    Number x{};
    Number y{};
    Number z{};

    friend constexpr bool operator==(const Point&, const Point&) = default;
};

/// An actor through all its lives. An id is never reused, and the default one names nobody.
struct ActorId {
    std::uint64_t value = 0;

    explicit constexpr operator bool() const { return value != 0; }
    friend constexpr auto operator<=>(ActorId, ActorId) = default;
};

/// "issuer:serial", such as "3:17".
std::string to_string(ActorId id);

/// A word of the content, as a handle: see Content::name and Content::text. It means nothing under other content, as
/// after a reload. The default one is the empty word. The unknown one is false too, but equals nothing that a world
/// reports, and a call that is given it fails with "unknown_name".
struct Name {
    std::uint32_t index = 0;  ///< Opaque: do not store it, or index by it. Its order is only for maps.

    explicit constexpr operator bool() const { return static_cast<std::int32_t>(index) > 0; }
    friend constexpr auto operator<=>(Name, Name) = default;
};

/// A parameter that takes a word as text, or as a Name to skip the look-up. It does not own the text.
class NameRef {
public:
    constexpr NameRef() = default;
    constexpr NameRef(Name name) : name_(name) {}
    constexpr NameRef(const char* text) : text_(text != nullptr ? text : "") {}
    constexpr NameRef(std::string_view text) : text_(text) {}
    NameRef(const std::string& text) : text_(text) {}

    [[nodiscard]] constexpr Name name() const { return name_; }
    [[nodiscard]] constexpr std::string_view text() const { return text_; }
    [[nodiscard]] constexpr bool empty() const { return name_.index == 0 && text_.empty(); }

private:
    Name name_;
    std::string_view text_;
};

/// A point in a named level.
struct Place {
    std::string level{};
    Point at{};

    friend bool operator==(const Place&, const Place&) = default;
};

/// What a stat or var holds. A time is a Number of ticks, and a name is its text.
using Value = std::variant<Number, bool, ActorId, std::string, Place>;

/// For people: 3.5, true, 1:7, none, 'fire', cave (2, 3) or nowhere.
std::string to_string(const Value& value);

/// A var and its value.
struct Setting {
    std::string name{};
    Value value{};

    friend bool operator==(const Setting&, const Setting&) = default;
};

}  // namespace mobwright
