#include "load/toml/explain.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "load/toml/lexical.hpp"

namespace mobwright::load {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The line on which the parser stopped.
struct Line {
    std::string_view text;
    std::string bare;  ///< The same, with a quote in place of every byte of a string, and with no comment.
    std::size_t stop = 0;
    std::string_view complaint;

    [[nodiscard]] bool says(std::string_view words) const { return complaint.find(words) != npos; }
};

struct Slip {
    std::size_t at = 0;
    std::size_t length = 1;
    std::string message;
    std::string hint;
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string without_strings(std::string_view text) {
    std::string bare;
    while (bare.size() < text.size() && text[bare.size()] != '#') {
        const char next = text[bare.size()];
        const bool opens = next == '"' || next == '\'';
        bare.resize(opens ? end_of_string(text, bare.size()) : bare.size() + 1, opens ? '"' : next);
    }
    return bare;
}

std::optional<Slip> typographic(const Line& line) {
    struct Mark {
        std::string_view bytes;
        const char* name;
        const char* hint;
    };
    constexpr const char* double_quote = "type the straight quote \" instead, with smart quotes turned off";
    constexpr const char* single_quote = "type the straight quote ' instead, with smart quotes turned off";
    static constexpr std::array<Mark, 13> marks{{
        {"“", "a curly quote", double_quote},
        {"”", "a curly quote", double_quote},
        {"„", "a curly quote", double_quote},
        {"«", "an angle quote", double_quote},
        {"‘", "a curly quote", single_quote},
        {"’", "a curly quote", single_quote},
        {"–", "a dash", "type the minus sign - instead"},
        {"—", "a dash", "type the minus sign - instead"},
        {"−", "a typographic minus", "type the minus sign - instead"},
        {"\xC2\xA0", "a non-breaking space", "type a plain space instead"},
        {"\xE2\x80\xAF", "a non-breaking space", "type a plain space instead"},
        {"\xE2\x80\x8B", "an invisible zero-width space", "delete it"},
        {"\xEF\xBB\xBF", "an invisible byte order mark", "delete it"},
    }};
    const auto place = [&](const Mark& mark) { return line.bare.find(mark.bytes); };
    const Mark& first = *std::ranges::min_element(marks, {}, place);
    if (place(first) == npos) return std::nullopt;
    return Slip{place(first), first.bytes.size(), std::string{"this is "} + first.name, first.hint};
}

std::optional<Slip> foreign_line(const Line& line) {
    if (line.text.starts_with("```")) return Slip{0, 3, "this is a Markdown code fence", "delete this line"};
    if (!line.text.starts_with("<<<<<<<") && !line.text.starts_with("=======") && !line.text.starts_with(">>>>>>>")) {
        return std::nullopt;
    }
    return Slip{0, 7, "this is the mark of a merge conflict", "keep one side of it, and delete the marks"};
}

std::optional<Slip> unclosed_string(const Line& line) {
    if (!line.says("string") || line.says("escape sequence") || line.stop < line.text.size()) return std::nullopt;
    if (!line.bare.ends_with('"') || line.says("multi-line")) return std::nullopt;
    const std::size_t opening = line.bare.find_last_not_of('"') + 1;
    for (const std::string_view curly : {"”", "“", "’"}) {
        if (const std::size_t at = line.text.rfind(curly); at != npos && at > opening) {
            return Slip{at, curly.size(), "a curly quote cannot close a string", "type a straight quote instead"};
        }
    }
    return Slip{opening, line.text.size() - opening, "this string is not closed on its line",
                R"(add the closing quote, or put a text of several lines between """ and """)"};
}

/// The value that follows the last "=" before the stop, as far as whatever would end it.
std::string_view last_value(const Line& line) {
    const std::size_t equals = line.bare.rfind('=', line.stop);
    if (equals == npos) return {};
    const std::size_t begin = std::min(line.bare.find_first_not_of(" \t", equals + 1), line.bare.size());
    const std::string_view rest = std::string_view{line.bare}.substr(begin);
    const std::string_view value = rest.substr(0, std::min(rest.find(", "), rest.find('}')));
    return value.substr(0, value.find_last_not_of(" \t,") + 1);
}

std::optional<Slip> bare_value(const Line& line) {
    const std::string_view value = last_value(line);
    if (value.empty() || value.find_first_of("\"[{=") != npos) return std::nullopt;
    const auto at = static_cast<std::size_t>(value.data() - line.bare.data());
    if (line.stop < at || line.stop > line.bare.find_first_not_of(" \t", at + value.size())) return std::nullopt;
    const std::string written{value};
    const auto slip = [&](std::string message, std::string hint) {
        return Slip{at, value.size(), std::move(message), std::move(hint)};
    };

    if (value.find_first_not_of("+-0123456789.,_ ") == npos) {
        const std::size_t comma = value.find(',');
        if (comma != npos && comma > 0 && is_digit(value[comma - 1]) && is_digit(value[comma + 1])) {
            return slip("a number cannot have a decimal comma, or a comma between thousands",
                        "write a point for decimals and nothing between thousands, as in 1500.5");
        }
        if (line.says("inline table")) return std::nullopt;
        return slip(
            "'" + written + "' is not a number",
            "write it as in 1500 or 0.5: a digit on each side of the point, no spaces and no extra zero in front");
    }
    if (value == "true" || value == "false") return std::nullopt;
    constexpr std::array<std::string_view, 8> flags{"True", "TRUE", "False", "FALSE", "yes", "no", "Yes", "No"};
    if (std::ranges::find(flags, value) != flags.end()) {
        return slip("'" + written + "' is not a flag", "write true or false, in small letters");
    }
    return slip("this value needs quotes", "write \"" + written + "\"");
}

std::string general_hint(const Line& line) {
    if (line.says("cannot redefine") || line.says("cannot insert")) return "give each key and each [table] only once";
    if (line.says("escape sequence")) return "write a backslash twice, or put the text between single quotes";
    if (line.says("trailing comma")) return "remove the comma before }";
    if (line.says("inline table")) return "keep { key = value, key = value } on one line, with commas between";
    if (line.says("string")) return "look above for a string that was opened and never closed";
    if (line.says("array")) return "write a list as [1, 2, 3], and check that each [ above has its ]";
    if (line.says("table header"))
        return R"(write it as [kind.snake], or as [kind."king cobra"] for a name with spaces)";
    if (line.text.substr(line.stop).starts_with("//") || line.text.substr(line.stop).starts_with(';')) {
        return "a comment begins with #";
    }
    return R"(write each line as key = value, with quotes around text and around a key with spaces or accents)";
}

/// The parser says "Error while parsing WHAT: CAUSE".
std::string plain(std::string_view complaint) {
    constexpr std::string_view opening = "Error while parsing ";
    const std::size_t colon = complaint.find(": ");
    const std::string_view cause =
        complaint.starts_with(opening) && colon != npos ? complaint.substr(colon + 2) : complaint;
    return "this is not valid TOML: " + std::string{cause.substr(0, find_invalid_utf8(cause))};
}

}  // namespace

Finding explain_syntax(const Text& text, std::size_t offset, std::string_view complaint) {
    const std::uint32_t number = text.span(offset).line;
    const std::size_t start = text.offset(number, 1);
    const Line line{text.line(number), without_strings(text.line(number)), offset - start, complaint};

    std::optional<Slip> slip;
    for (const auto detect : {foreign_line, typographic, unclosed_string, bare_value}) {
        const bool may_be_inside_string = line.says("string") && detect != unclosed_string;
        if (!slip && !may_be_inside_string && !line.says("cannot redefine")) slip = detect(line);
    }
    if (!slip) slip = {line.stop, 1, plain(complaint), general_hint(line)};
    return text.error(text.span(start + slip->at, slip->length), "syntax", slip->message, slip->hint);
}

}  // namespace mobwright::load
