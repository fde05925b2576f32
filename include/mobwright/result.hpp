// How Mobwright reports failure. Nothing throws: whatever can fail returns a Result.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace mobwright {

enum class Severity : std::uint8_t { error, warning };

/// One mistake or refusal.
struct Finding {
    Severity severity = Severity::error;
    std::string code{};  ///< A stable word for programs, such as "unknown_name" or "gone".
    std::string message{};
    std::string hint{};                       ///< What to do about it; may be empty.
    std::string file{};                       ///< Empty when no file is at fault.
    std::uint32_t line = 0;                   ///< From 1; 0 when there is no line.
    std::uint32_t column = 0;                 ///< From 1, in characters.
    std::uint32_t width = 0;                  ///< How many characters to underline.
    std::string excerpt{};                    ///< The line itself, when its file could be read.
    std::vector<std::string> states{};        ///< Those of a loop that takes no time.
    std::vector<std::string> difficulties{};  ///< Those on which it occurs, for a finding about timing.
};

/// The finding as a compiler would print it, ending in a line break.
std::string to_string(const Finding& finding);

/// Why something failed: every finding, of which at least one is an error.
struct Error {
    std::vector<Finding> findings;

    /// The code of the first error.
    [[nodiscard]] const std::string& code() const;
};

std::string to_string(const Error& error);

/// A value, or the error that stood in its way. Test it before use.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : held_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : held_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return held_.index() == 0; }
    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() { return checked(std::get_if<0>(&held_)); }
    const T* operator->() const { return checked(std::get_if<0>(&held_)); }
    [[nodiscard]] const Error& error() const { return *checked(std::get_if<1>(&held_)); }

private:
    template <class U>
    static U* checked(U* held) {
        assert(held != nullptr && "test a Result before using it");
        return held;
    }

    std::variant<T, Error> held_;
};

/// Success, or an error. It may be ignored. A rule's refusal is also an event; a wrong name, id or argument is not.
template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return error_.findings.empty(); }
    [[nodiscard]] const Error& error() const { return error_; }

private:
    Error error_;
};

}  // namespace mobwright
