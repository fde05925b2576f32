#include "base/error.hpp"

#include <algorithm>
#include <string_view>

#include "base/ids.hpp"
#include "base/text.hpp"

namespace mobwright {
namespace {

constexpr std::size_t widest_excerpt = 140;
constexpr std::size_t context_before = 60;

std::string place_of(const Finding& finding) {
    if (finding.file.empty()) return {};
    std::string place = finding.file;
    if (finding.line != 0) place += ":" + std::to_string(finding.line);
    if (finding.line != 0 && finding.column != 0) place += ":" + std::to_string(finding.column);
    return place + ": ";
}

/// The line, or the part of a long one that matters, with a mark under the mistake.
std::string underlined(const Finding& finding) {
    std::string_view line = finding.excerpt;
    std::size_t before = finding.column - 1;
    if (base::character_count(line) > widest_excerpt && before > context_before) {
        line.remove_prefix(base::first_characters(line, before - context_before).size());
        before = context_before;
    }
    line = base::first_characters(line, widest_excerpt);
    std::string marks;
    for (const char byte : base::first_characters(line, before)) {
        if (base::starts_character(byte)) marks += byte == '\t' ? '\t' : ' ';
    }
    const std::size_t room = base::character_count(line) - marks.size();
    marks += "^" + std::string(std::max<std::size_t>(std::min<std::size_t>(finding.width, room), 1) - 1, '~');
    return "    " + std::string(line) + "\n    " + marks + (finding.hint.empty() ? "" : " " + finding.hint) + "\n";
}

}  // namespace

Error base::error(std::string code, std::string message, std::string hint) {
    return {{Finding{.code = std::move(code), .message = std::move(message), .hint = std::move(hint)}}};
}

const std::string& Error::code() const {
    static const std::string none;
    const auto first = std::ranges::find(findings, Severity::error, &Finding::severity);
    return first == findings.end() ? none : first->code;
}

std::string to_string(const Finding& finding) {
    const std::string head =
        place_of(finding) + (finding.severity == Severity::error ? "error: " : "warning: ") + finding.message + "\n";
    if (!finding.excerpt.empty() && finding.column != 0) return head + underlined(finding);
    return finding.hint.empty() ? head : head + "    hint: " + finding.hint + "\n";
}

std::string to_string(const Error& error) {
    std::string text;
    for (const Finding& finding : error.findings) text += to_string(finding);
    return text;
}

}  // namespace mobwright
