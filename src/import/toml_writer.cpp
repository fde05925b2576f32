#include "import/toml_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "base/text.hpp"

namespace mobwright::import {
namespace {

constexpr std::size_t line_width = 120;

bool is_control(char byte) { return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F; }

bool is_bare(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || byte == '-';
}

std::string on_one_line(std::string_view text) {
    std::string line{text};
    std::ranges::replace_if(line, is_control, ' ');
    return line;
}

}  // namespace

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') quoted += '\\';
        if (is_control(byte)) {
            quoted += fmt::format("\\u{:04X}", static_cast<unsigned>(byte));
        } else {
            quoted += byte;
        }
    }
    return quoted + '"';
}

std::string toml_lines(std::string_view text) {
    std::string quoted = "\"\"\"\n";
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const std::string escaped = toml_string(line);
        quoted.append(escaped, 1, escaped.size() - 2) += '\n';
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return quoted + R"(""")";
}

std::string toml_key(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, is_bare) ? std::string{word} : toml_string(word);
}

std::string toml_strings(const std::vector<std::string>& texts) {
    std::string list;
    for (const std::string& text : texts) list += (list.empty() ? "" : ", ") + toml_string(text);
    return '[' + list + ']';
}

std::string toml_inline(const Pairs& pairs) {
    std::string list;
    for (const auto& [key, value] : pairs) list += fmt::format("{} {} = {}", list.empty() ? "" : ",", key, value);
    return '{' + list + " }";
}

std::string toml_rows(const std::vector<std::string>& values) {
    std::string list = "[\n";
    for (const std::string& value : values) list += fmt::format("    {},\n", value);
    return list + ']';
}

std::string script_quote(std::string_view text) {
    std::string quoted = "'";
    for (const char byte : on_one_line(text)) quoted.append(byte == '\'' ? 2 : 1, byte);
    return quoted + '\'';
}

void TomlWriter::comment(std::string_view text) {
    const std::string flat = on_one_line(text);
    std::size_t column = 0;
    for (const std::string_view word : base::split(flat, ' ')) {
        if (after_table_) blank_line();
        if (column == 0 || column + 1 + word.size() > line_width) {
            text_ += column == 0 ? "#" : "\n#";
            column = 1;
        }
        text_ += ' ';
        text_ += word;
        column += 1 + word.size();
    }
    if (column > 0) text_ += '\n';
}

void TomlWriter::blank_line() {
    text_ += '\n';
    after_table_ = false;
}

void TomlWriter::table(std::initializer_list<std::string_view> path, const Pairs& pairs) {
    if (after_table_) blank_line();
    std::string header;
    for (const std::string_view part : path) header += (header.empty() ? "" : ".") + toml_key(part);
    text_ += fmt::format("[{}]\n", header);
    std::size_t widest = 0;
    for (const auto& pair : pairs) widest = std::max(widest, base::character_count(pair.first));
    for (const auto& [key, value] : pairs) {
        text_ += fmt::format("{}{} = {}\n", key, std::string(widest - base::character_count(key), ' '), value);
    }
    after_table_ = true;
}

}  // namespace mobwright::import
