// Words that people bring from other engines and languages. They are never accepted, but they get the right hint.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace mobwright::content {

/// "did you mean ...?" for a key, a hook or a function that is none of `known`: by its meaning if that is familiar, or
/// else by its spelling. Failing both, it is the fallback.
std::string likely_meant(std::string_view wrong, std::span<const std::string_view> known, std::string_view fallback);

/// What to write in place of another language's keyword. It is empty for any other word.
std::string_view instead_of_keyword(std::string_view word);

}  // namespace mobwright::content
