// The one file that uses toml++.
#include <toml++/toml.h>

#include <algorithm>
#include <string>
#include <utility>

#include "load/decimal.hpp"
#include "load/toml.hpp"
#include "load/toml/explain.hpp"
#include "load/toml/lexical.hpp"

namespace mobwright::load {
namespace {

using content::Node;
using content::NodeType;
using content::Span;

constexpr std::size_t deepest_nesting = 24;
constexpr std::size_t most_syntax_errors = 20;
constexpr std::size_t most_findings = 1000;

Finding too_deep(const Text& text, Span span) {
    return text.error(span, "too_deep", "this is nested more than " + std::to_string(deepest_nesting) + " deep",
                      "nothing in a game goes so deep: look for a stray dot or bracket");
}

/// Parses from the start of a line to the end of the text.
Result<toml::table> parse_from(const Text& text, std::uint32_t line) {
    const std::size_t start = text.offset(line, 1);
    const std::string_view rest = text.view().substr(start);
    // The parser bounds its recursion into brackets, but not into the parts of a key.
    if (const std::size_t dot = find_long_key(rest, deepest_nesting); dot != std::string_view::npos) {
        return Error{{too_deep(text, text.span(start + dot))}};
    }
    try {
        return toml::parse(rest);
    } catch (const toml::parse_error& error) {
        const toml::source_position stop = error.source().begin;
        const std::size_t offset = text.offset(line - 1 + stop.line, stop.column);
        if (error.description().find("nested value depth") != std::string_view::npos) {
            return Error{{too_deep(text, text.span(offset))}};
        }
        return Error{{explain_syntax(text, offset, error.description())}};
    }
}

bool is_header(std::string_view line) {
    const char first = line.size() > 1 ? line[1] : ' ';
    return line.starts_with('[') && first >= 'a' && first <= 'z';
}

/// The parser stops at its first error, so it is started again at each table that follows one.
void report_syntax(const Text& text, Finding first, std::vector<Finding>& findings) {
    findings.push_back(std::move(first));
    for (std::size_t count = 1; count < most_syntax_errors; ++count) {
        std::uint32_t line = findings.back().line + 1;
        while (line <= text.lines() && !is_header(text.line(line))) ++line;
        if (line > text.lines()) return;
        const auto rest = parse_from(text, line);
        if (rest) return;
        findings.push_back(rest.error().findings.front());
    }
}

class Converter {
public:
    Converter(const Text& text, std::uint32_t file, std::vector<Finding>& findings)
        : text_(&text), file_(file), findings_(&findings) {}

    /// Nothing for a value that a game cannot hold.
    std::optional<Node> convert(const toml::node& from, std::size_t depth) {
        const std::size_t begin = offset(from.source().begin);
        Node node{.span = span(begin, offset(from.source().end))};
        if (depth > deepest_nesting) {
            if (may_report(Severity::error)) findings_->push_back(too_deep(*text_, node.span));
            return std::nullopt;
        }
        if (const auto* table = from.as_table()) {
            add_members(node, *table, depth);
        } else if (const auto* array = from.as_array()) {
            add_items(node, *array, depth);
        } else if (const auto* string = from.as_string()) {
            node.type = NodeType::text;
            node.text = string->get();
            node.anchors = anchors_of(*text_, begin, node.text);
            node.span = span(begin, end_of_string(text_->view(), begin));
        } else if (const auto* flag = from.as_boolean()) {
            node.type = NodeType::flag;
            node.flag = flag->get();
        } else {
            return number(from, begin);
        }
        return node;
    }

private:
    /// Among very many findings, a file gets only its first error.
    bool may_report(Severity severity) {
        const bool is_first = severity == Severity::error && !std::exchange(failed_, true);
        return is_first || findings_->size() < most_findings;
    }

    [[nodiscard]] std::size_t offset(toml::source_position place) const {
        return text_->offset(place.line, place.column);
    }

    [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
        Span span = text_->span(begin, std::max(begin, end) - begin);
        span.file = file_;
        return span;
    }

    [[nodiscard]] Span key_span(const toml::key& key) const {
        const std::size_t begin = offset(key.source().begin);
        const std::string_view rest = text_->view().substr(begin);
        const bool quoted = rest.starts_with('"') || rest.starts_with('\'');
        return span(begin, begin + (quoted ? end_of_string(rest, 0) : key.length()));
    }

    void add_members(Node& node, const toml::table& table, std::size_t depth) {
        node.children.reserve(table.size());
        for (const auto& [key, value] : table) {
            auto child = convert(value, depth + 1);
            if (!child) continue;
            child->key = key.str();
            child->key_span = key_span(key);
            if (value.is_table() && !value.as_table()->is_inline()) child->span = child->key_span;
            node.children.push_back(std::move(*child));
        }
    }

    void add_items(Node& node, const toml::array& array, std::size_t depth) {
        node.type = NodeType::list;
        node.children.reserve(array.size());
        for (const toml::node& value : array) {
            // A stand-in keeps the list's length, so that one mistake is not reported as two.
            Node item = convert(value, depth + 1).value_or(Node{.type = NodeType::number, .span = node.span});
            item.key_span = item.span;
            node.children.push_back(std::move(item));
        }
    }

    /// Reads the digits as they were written: the parser's double is not exact.
    std::optional<Node> number(const toml::node& from, std::size_t begin) {
        const std::string_view rest = text_->view().substr(begin);
        const std::string written{rest.substr(0, rest.find_first_of(" \t\n,]}#"))};
        const Span where = span(begin, begin + written.size());
        const auto report = [&](const char* code, const std::string& message, std::string hint,
                                Severity severity = Severity::error) {
            if (may_report(severity))
                findings_->emplace_back(text_->error(where, code, message, std::move(hint))).severity = severity;
            return std::nullopt;
        };
        if (!from.is_number()) {
            return report("wrong_type", "a game has no dates or times of day",
                          R"(write a duration such as "90s", or put text between quotes)");
        }
        const auto value = parse_decimal(from.is_integer() ? std::to_string(from.as_integer()->get()) : written);
        if (!value) {
            return report("out_of_range", written + " is not a number that a game can hold",
                          "numbers go from -9223372036854 to 9223372036854");
        }
        if (*value == 0 && from.is_floating_point() && from.as_floating_point()->get() != 0) {
            report("out_of_range", written + " is so small that it counts as 0", "numbers have six decimals",
                   Severity::warning);
        }
        return Node{.type = NodeType::number, .span = where, .number = *value};
    }

    const Text* text_;
    std::uint32_t file_;
    std::vector<Finding>* findings_;
    bool failed_ = false;
};

}  // namespace

std::optional<Node> parse_toml(const Text& text, std::uint32_t file, std::vector<Finding>& findings) {
    const auto table = parse_from(text, 1);
    if (table) return Converter(text, file, findings).convert(*table, 0);
    report_syntax(text, table.error().findings.front(), findings);
    return std::nullopt;
}

}  // namespace mobwright::load
