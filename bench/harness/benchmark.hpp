// What a benchmark is. The harness has main(), and each benchmark's main.cpp defines measure().
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "mobwright/result.hpp"

namespace mobwright::bench {

struct Figure {
    std::string key{};  ///< In the JSON object.
    double value = 0;
    std::string meaning{};
};

/// `arguments` are those after the benchmark's name, without --json. It throws if it cannot prove its work.
std::vector<Figure> measure(std::span<const std::string> arguments);

inline void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::runtime_error{"error: " + otherwise};
}

/// The value of a call that has no reason to fail.
template <class T>
T must(Result<T>&& result) {
    if (!result) throw std::runtime_error{to_string(result.error())};
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace mobwright::bench
