// TOML text that reads as if a person had laid it out.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mobwright::import {

/// Keys with their values, both already spelled as TOML.
using Pairs = std::vector<std::pair<std::string, std::string>>;

/// All of these take UTF-8.
std::string toml_string(std::string_view text);
/// A string of several lines, each of which ends in a line feed.
std::string toml_lines(std::string_view text);
/// Bare where it can be.
std::string toml_key(std::string_view word);
std::string toml_strings(const std::vector<std::string>& texts);
std::string toml_inline(const Pairs& pairs);
/// A list with each of its values on a line.
std::string toml_rows(const std::vector<std::string>& values);

/// A name or a line of speech as a script quotes it. A quote cannot span lines, so control characters become spaces.
std::string script_quote(std::string_view text);

class TomlWriter {
public:
    /// Wraps the text. It stands directly above whatever is written next.
    void comment(std::string_view text);
    void blank_line();
    /// A header, and the pairs with their `=` in a column.
    void table(std::initializer_list<std::string_view> path, const Pairs& pairs);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    bool after_table_ = false;
};

}  // namespace mobwright::import
