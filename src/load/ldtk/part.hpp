// One value of an LDtk file, and the means to take others from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "load/json.hpp"
#include "load/maps/scope.hpp"

namespace mobwright::load::ldtk {

/// A member that is null counts as absent. One of the wrong type is a finding, and reads as its default.
class Part {
public:
    Part(maps::Scope scope, const Json& json) : scope_(std::move(scope)), json_(&json) {}

    [[nodiscard]] const maps::Scope& scope() const { return scope_; }
    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] content::Span span() const { return span_of(*json_); }
    [[nodiscard]] bool has(std::string_view key) const { return (*json_)[key].type != Json::Type::null; }

    /// Something inside it, under the same subject.
    [[nodiscard]] Part at(const Json& inner) const { return {scope_, inner}; }

    /// Itself, with findings that also name it as `subject`.
    [[nodiscard]] Part called(const std::string& subject) const { return {scope_.within(subject), *json_}; }

    void error(const std::string& message, std::string hint = {}) const {
        scope_.error(span(), message, std::move(hint));
    }

    [[nodiscard]] bool afford(maps::Stock stock, std::int64_t amount) const {
        return scope_.afford(span(), stock, amount);
    }

    [[nodiscard]] std::int64_t whole(std::string_view key, std::int64_t least, std::int64_t most,
                                     std::optional<std::int64_t> otherwise = {}) const;

    /// A position or an offset, which is 0 if it is absent.
    [[nodiscard]] std::int64_t offset(std::string_view key) const {
        return whole(key, -maps::furthest, maps::furthest, 0);
    }

    /// Empty if it is absent.
    [[nodiscard]] const std::string& text(std::string_view key) const;

    /// A text that must be there.
    [[nodiscard]] const std::string& name(std::string_view key) const;

    /// `[x, y]`, which must be there.
    [[nodiscard]] std::array<double, 2> pair(std::string_view key) const;

    /// The objects of an array; none if it is absent.
    [[nodiscard]] std::span<const Json> each(std::string_view key) const;

private:
    [[nodiscard]] content::Span span_of(const Json& value) const;

    maps::Scope scope_;
    const Json* json_;
};

}  // namespace mobwright::load::ldtk
