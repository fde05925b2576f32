#include "cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace mobwright::cli {
namespace {

constexpr std::size_t page_columns = 80;

/// A line of a table, under the heading of any group that it begins.
struct Row {
    std::string heading{};
    std::string term{};
    std::string meaning{};
};

/// It begins in that column, and so does each further line.
std::string wrapped(std::string_view sentence, std::size_t margin) {
    std::string text;
    std::size_t column = margin;
    for (const std::string_view word : base::split(sentence, ' ')) {
        const bool fits = column + 1 + word.size() <= page_columns;
        if (!text.empty()) text += fits ? " " : "\n" + std::string(margin, ' ');
        column = (text.empty() || !fits ? margin : column + 1) + word.size();
        text += word;
    }
    return text + "\n";
}

Text title(const std::string& words) { return Text{"\n"} + Text{words + ":", Ink::strong} + Text{"\n"}; }

Text table(const std::vector<Row>& rows) {
    std::size_t widest = 0;
    for (const Row& row : rows) widest = std::max(widest, row.term.size());
    Text text;
    for (const auto& [heading, term, meaning] : rows) {
        if (!heading.empty()) text += title(heading);
        text += Text{"  "} + Text{term, Ink::pointer};
        text += std::string(widest - term.size() + 2, ' ') + wrapped(meaning, widest + 4);
    }
    return text;
}

Row row_of(const Parameter& parameter) {
    Row row{.term = parameter.name, .meaning = parameter.help};
    if (!parameter.letter.empty()) row.term.insert(0, parameter.letter + ", ");
    if (!parameter.value.empty()) row.term += " " + parameter.value;
    if (parameter.repeated && parameter.is_flag()) row.meaning += "; it may be repeated";
    if (!parameter.needs.empty()) row.meaning += fmt::format(" (with {})", parameter.needs);
    if (!parameter.excludes.empty()) row.meaning += fmt::format(" (not with {})", parameter.excludes);
    return row;
}

std::vector<Row> rows_of(const Grammar& grammar) {
    std::vector<Row> rows;
    std::vector<Row> flags;
    rows.reserve(grammar.choices.size());
    for (const Grammar& choice : grammar.choices) rows.push_back({choice.heading, choice.word(), choice.job});
    for (const Parameter& each : grammar.parameters) (each.is_flag() ? flags : rows).push_back(row_of(each));
    if (rows.front().heading.empty()) rows.front().heading = grammar.choices.empty() ? "Arguments" : "Commands";
    flags.push_back({.term = "--json", .meaning = "Answer with one JSON object"});
    flags.push_back({.term = "-h, --help", .meaning = "Show a command's flags and examples"});
    if (grammar.name == grammar.word()) flags.push_back({.term = "--version", .meaning = "Print the version"});
    flags.front().heading = "Flags";
    rows.insert(rows.end(), flags.begin(), flags.end());
    return rows;
}

}  // namespace

std::string synopsis_of(const Grammar& grammar) {
    std::string arguments = grammar.choices.empty() ? "" : " COMMAND";
    std::string flags;
    for (const Parameter& each : grammar.parameters) {
        if (!each.is_flag())
            arguments += each.required ? " " + each.name + (each.repeated ? "..." : "") : " [" + each.name + "]";
        else if (each.required)
            flags += fmt::format(" {} {}", each.letter.empty() ? each.name : each.letter, each.value);
    }
    return grammar.name + arguments + flags + " [FLAGS]";
}

Text help_for(const Grammar& grammar) {
    Text text = Text{grammar.job + ".\n\n"} + Text{"Usage:", Ink::strong} + (" " + synopsis_of(grammar) + "\n");
    text += table(rows_of(grammar)) + title("Examples");
    for (const std::string& example : grammar.examples) text += "  mobwright " + example + "\n";
    return text;
}

}  // namespace mobwright::cli
