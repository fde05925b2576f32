// What must hold whatever the input was. Each of these throws if it does not.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "mobwright/world.hpp"

namespace mobwright::fuzz {

void require(bool holds, std::string_view promise, std::string_view evidence = {});

/// Each has a code, and prints as UTF-8.
void check_findings(std::span<const Finding> findings);

/// Whether it is a success. A refusal must say why.
template <class T>
bool accepted(const Result<T>& result) {
    if (result) return true;
    require(!result.error().code().empty(), "a refusal has an error");
    check_findings(result.error().findings);
    return false;
}

template <class T>
T must(Result<T> result, std::string_view promise) {
    if (!result) require(false, promise, to_string(result.error()));
    return *std::move(result);
}

/// Plays a world that checks its invariants, beside a twin that is loaded from its save. They must hold, the twin must
/// have the same future, and the end must save and load to the same hash. `focus` is a definition to bring into play.
void check_world(World& world, std::string_view focus = {});

/// Likewise for a new world of this content, with a few of its kinds.
void check_content(const Content& content, std::string_view focus = {});

}  // namespace mobwright::fuzz
