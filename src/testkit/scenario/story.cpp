#include "testkit/scenario/story.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "content/lexer.hpp"

namespace mobwright::testkit {
namespace {

using content::Lexeme;
using content::Node;
using content::Token;
using Role = content::Probe::Role;
using Tokens = std::span<const Token>;

constexpr auto openings =
    std::to_array<std::string_view>({"given", "when", "then", "check", "never", "let", "wait", "reload", "for",
                                     "hand_over", "stall", "disconnect", "crash", "trip"});

struct MishapForm {
    std::string_view word;
    Mishap mishap;
    std::size_t arguments;
    std::string_view example;
    std::string_view option{};
};

constexpr std::array mishap_forms{
    MishapForm{"hand_over", Mishap::hand_over, 2, "hand_over(rat, 'guest')"},
    MishapForm{"stall", Mishap::stall, 2, "stall('guest', 3s)"},
    MishapForm{"disconnect", Mishap::disconnect, 2, "disconnect('guest', 3s)"},
    MishapForm{"crash", Mishap::crash, 1, "crash('guest')"},
    MishapForm{"trip", Mishap::trip, 2, "trip(rat, 'guest', ignores: 1)", "ignores"},
};

constexpr std::size_t most_lines = 2000;
constexpr unsigned deepest_loops = 4;

bool is(const Token& token, std::string_view text) {
    return (token.lexeme == Lexeme::word || token.lexeme == Lexeme::sign) && token.text == text;
}

/// The position of the first such sign outside brackets, or else the count of tokens.
std::size_t find_outside_brackets(Tokens tokens, std::string_view sign) {
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (depth == 0 && is(tokens[at], sign)) return at;
        if (is(tokens[at], "(") || is(tokens[at], "[") || is(tokens[at], "{")) ++depth;
        if (is(tokens[at], ")") || is(tokens[at], "]") || is(tokens[at], "}")) --depth;
    }
    return tokens.size();
}

Tokens without_line_ends(Tokens tokens) {
    while (!tokens.empty() && tokens.front().lexeme >= Lexeme::line_end) tokens = tokens.subspan(1);
    while (!tokens.empty() && tokens.back().lexeme >= Lexeme::line_end) tokens = tokens.first(tokens.size() - 1);
    return tokens;
}

/// Null unless the tokens begin as a call of one.
const MishapForm* mishap_in(Tokens tokens) {
    if (tokens.size() < 2 || !is(tokens[1], "(")) return nullptr;
    for (const MishapForm& form : mishap_forms) {
        if (is(tokens[0], form.word)) return &form;
    }
    return nullptr;
}

bool is_when_wait(Tokens tokens) { return tokens.size() > 1 && is(tokens[0], "when") && is(tokens[1], "wait"); }

Node slice(const Node& whole, std::size_t offset, std::size_t length) {
    Node part{.type = content::NodeType::text,
              .span = whole.span_of(offset, length),
              .text = whole.text.substr(offset, length)};
    part.anchors.push_back({0, part.span.line, part.span.column});
    for (const content::Anchor& anchor : whole.anchors) {
        if (anchor.offset > offset && anchor.offset < offset + length) {
            part.anchors.push_back({static_cast<std::uint32_t>(anchor.offset - offset), anchor.line, anchor.column});
        }
    }
    return part;
}

class StoryReader {
public:
    StoryReader(const Node& text, content::Source& source, std::vector<Finding>& findings)
        : text_(text), source_(source), findings_(findings) {}

    std::vector<Line> run() && {
        block(content::tokenize(text_.text), 0);
        return std::move(lines_);
    }

private:
    [[nodiscard]] static content::Extent extent_of(Tokens tokens) {
        return tokens.front().extent.through(tokens.back().extent);
    }
    [[nodiscard]] content::Span span_of(Tokens tokens) const {
        return text_.span_of(extent_of(tokens).offset, extent_of(tokens).length);
    }

    void error(Tokens where, std::string message, std::string hint) {
        Finding finding = content::finding_at(source_, span_of(where), "syntax", std::move(message), std::move(hint));
        const auto same = [&](const Finding& each) {
            return each.line == finding.line && each.message == finding.message;
        };
        if (std::ranges::none_of(findings_, same)) findings_.push_back(std::move(finding));
    }

    std::size_t probe(Node formula, Role role, std::string name = {}) {
        source_.probes.push_back({std::move(formula), role, std::move(name)});
        return source_.probes.size() - 1;
    }

    /// What begins on a line of its own keeps its indentation.
    std::size_t probe(Tokens tokens, Role role, std::string name = {}) {
        const Tokens bare = without_line_ends(tokens);
        const content::Extent extent = extent_of(bare);
        const std::size_t start =
            bare.data() == tokens.data() ? extent.offset : text_.text.rfind('\n', extent.offset) + 1;
        return probe(slice(text_, start, extent.offset + extent.length - start), role, std::move(name));
    }

    void add_operands(const Node& condition, const content::Expression& part, Line& line) {
        using content::Form;
        using content::Op;
        const bool compares = part.form == Form::binary && part.op >= Op::equal && part.op <= Op::at_most;
        if (part.form == Form::both || part.form == Form::either || part.form == Form::negation || compares) {
            for (const content::Expression& each : part.parts) add_operands(condition, each, line);
        } else if (part.form == Form::is) {
            if (!part.parts[0].is_word("cause")) add_operands(condition, part.parts[0], line);
        } else if (part.form != Form::number && part.form != Form::quoted && part.form != Form::wrong &&
                   !part.is_word("none")) {
            line.operands.push_back(probe(slice(condition, part.extent.offset, part.extent.length), Role::value));
        }
    }

    std::size_t condition(Tokens tokens, Line& line) {
        const std::size_t position = probe(tokens, Role::condition);
        const Node formula = source_.probes[position].formula;
        std::vector<content::SyntaxError> reported_later;
        const std::vector<content::Statement> parsed = content::parse_script(formula.text, reported_later);
        if (reported_later.empty() && parsed.size() == 1) add_operands(formula, parsed.front().value, line);
        return position;
    }

    /// Each line goes with those that are indented under it.
    void block(Tokens tokens, unsigned depth) {
        for (tokens = without_line_ends(tokens); !tokens.empty() && lines_.size() <= most_lines;) {
            std::size_t end = 1;
            while (end < tokens.size() &&
                   (tokens[end - 1].lexeme != Lexeme::line_end || tokens[end].indent > tokens.front().indent))
                ++end;
            line(without_line_ends(tokens.first(end)), depth);
            if (lines_.size() > most_lines)
                error(tokens.first(1), "a story may have at most 2,000 lines, with its loops", "shorten it");
            tokens = tokens.subspan(end);
        }
    }

    void line(Tokens tokens, unsigned depth) {
        while (!tokens.empty()) {
            const Token& first = tokens.front();
            if ((is(first, "given") || is(first, "when")) && mishap_in(tokens.subspan(1)) == nullptr &&
                !is_when_wait(tokens))
                return action(tokens);
            if (is(first, "for")) return loop(tokens, depth);
            const std::size_t end = find_outside_brackets(tokens, ";");
            if (end > 0) simple(tokens.first(end));
            tokens = without_line_ends(tokens.subspan(std::min(end + 1, tokens.size())));
        }
    }

    /// Splits `HEAD: BODY`, of which the head's first `skipped` tokens are already known.
    bool split(Tokens tokens, std::size_t skipped, Tokens& head, Tokens& body, std::string_view example) {
        const std::size_t colon = find_outside_brackets(tokens, ":");
        if (colon <= skipped || colon + 1 >= tokens.size()) {
            error(tokens, "this line is incomplete", base::join({"write it like \"", example, "\""}));
            return false;
        }
        head = tokens.subspan(skipped, colon - skipped);
        body = tokens.subspan(colon + 1);
        return !without_line_ends(head).empty();
    }

    void action(Tokens tokens) {
        Tokens who;
        Tokens script;
        if (!split(tokens, 1, who, script, tokens.front().text + " hero: damage(rat, 5)")) return;
        Line line{.verb = is(tokens.front(), "when") ? Verb::when : Verb::given, .span = span_of(tokens)};
        line.head = probe(who, Role::value);
        line.body = probe(script, Role::script);
        lines_.push_back(line);
    }

    void loop(Tokens tokens, unsigned depth) {
        constexpr std::string_view example = "for n in [1, 2, 3]: wait n";
        Tokens list;
        Tokens body;
        if (!split(tokens, 3, list, body, example)) return;
        if (tokens[1].lexeme != Lexeme::word || !is(tokens[2], "in") || list.size() < 3 || !is(list.front(), "[") ||
            !is(list.back(), "]")) {
            return error(tokens, "a story's loop walks a list that is written out",
                         base::join({"write it like \"", example, "\""}));
        }
        if (depth == deepest_loops)
            return error(tokens.first(1), "loops are nested more than 4 deep", "use 'each' for the outer ones");
        for (list = list.subspan(1, list.size() - 2); !list.empty() && lines_.size() <= most_lines;) {
            const std::size_t end = find_outside_brackets(list, ",");
            if (end > 0)
                lines_.push_back({.verb = Verb::let,
                                  .span = span_of(list.first(end)),
                                  .body = probe(list.first(end), Role::value, tokens[1].text)});
            block(body, depth + 1);
            list = list.subspan(std::min(end + 1, list.size()));
        }
    }

    void expectation(Tokens tokens, Verb verb) {
        Line line{.verb = verb, .span = span_of(tokens)};
        const Token& second = tokens[std::min<std::size_t>(1, tokens.size() - 1)];
        line.timing = is(second, "within")  ? Timing::within
                      : is(second, "for")   ? Timing::lasting
                      : is(second, "while") ? Timing::during
                                            : Timing::now;
        Tokens head;
        Tokens body = tokens.subspan(is(second, ":") ? 2 : 1);
        if (verb == Verb::never && line.timing != Timing::during) {
            return error(tokens, "'never' must name the situation that it guards",
                         "write it like \"never while hero is 'down': hero.moving\"");
        }
        if (line.timing != Timing::now) {
            const std::string example =
                base::join({tokens.front().text, " ", second.text,
                            line.timing == Timing::during ? " hero.casting" : " 2s", ": rat is 'alive'"});
            if (!split(tokens, 2, head, body, example)) return;
            line.head = line.timing == Timing::during ? condition(head, line) : probe(head, Role::value);
        } else if (body.empty()) {
            return error(tokens, "this expects nothing", "write a condition after it");
        }
        line.body = condition(body, line);
        lines_.push_back(std::move(line));
    }

    void reload(Tokens tokens) {
        const bool plain = tokens.size() == 3;
        const bool via =
            tokens.size() == 6 && is(tokens[2], "via") && is(tokens[3], ":") && tokens[4].lexeme == Lexeme::quoted;
        if ((!plain && !via) || !is(tokens[1], "(") || !is(tokens.back(), ")")) {
            return error(tokens, "this is not a reload", "write reload() or reload(via: 'difficulty')");
        }
        lines_.push_back({.verb = Verb::reload, .span = span_of(tokens), .via = via ? tokens[4].text : ""});
    }

    void mishap(Tokens tokens, Tokens call) {
        const MishapForm& form = *mishap_in(call);
        Line line{.verb = is(tokens.front(), "when") ? Verb::when : Verb::given,
                  .span = span_of(tokens),
                  .mishap = form.mishap};
        bool sound = is(call.back(), ")");
        for (Tokens rest = sound ? call.subspan(2, call.size() - 3) : Tokens(); sound && !rest.empty();) {
            const std::size_t end = find_outside_brackets(rest, ",");
            Tokens value = without_line_ends(rest.first(end));
            const bool labelled = value.size() > 2 && is(value[0], form.option) && is(value[1], ":");
            if (labelled) value = value.subspan(2);
            sound = !value.empty() &&
                    (labelled ? line.arguments.size() == form.arguments : line.arguments.size() < form.arguments);
            if (sound) line.arguments.push_back(probe(value, Role::value));
            rest = rest.subspan(std::min(end + 1, rest.size()));
        }
        if (!sound || line.arguments.size() < form.arguments)
            return error(tokens, "this call is incomplete, or has too much",
                         base::join({"write it like ", form.example}));
        lines_.push_back(std::move(line));
    }

    void simple(Tokens tokens) {
        const Token& first = tokens.front();
        const Tokens call = tokens.subspan(is(first, "given") || is(first, "when") ? 1 : 0);
        if (mishap_in(call) != nullptr) return mishap(tokens, call);
        if (is(first, "then") || is(first, "check") || is(first, "never")) {
            return expectation(tokens, is(first, "then") ? Verb::then : is(first, "check") ? Verb::check : Verb::never);
        }
        if (is(first, "reload")) return reload(tokens);
        const bool waits = is(first, "wait") || is_when_wait(tokens);
        if (waits && call.size() > 1) {
            lines_.push_back({.verb = is(first, "when") ? Verb::when : Verb::wait,
                              .span = span_of(tokens),
                              .body = probe(call.subspan(1), Role::value),
                              .waits = true});
        } else if (is(first, "let") && tokens.size() > 3 && tokens[1].lexeme == Lexeme::word && is(tokens[2], "=")) {
            lines_.push_back({.verb = Verb::let,
                              .span = span_of(tokens),
                              .body = probe(tokens.subspan(3), Role::value, tokens[1].text)});
        } else if (waits || is(first, "let")) {
            error(tokens, "this line is incomplete",
                  is(first, "let") ? "write it like \"let before = hero.health\"" : "write it like \"wait 2s\"");
        } else {
            error(tokens.first(1), "a line of a story cannot begin with this",
                  base::Suggestion(first.text)
                      .among(openings)
                      .hint("begin with given, when, then, check, never, let, wait, reload or for"));
        }
    }

    const Node& text_;
    content::Source& source_;
    std::vector<Finding>& findings_;
    std::vector<Line> lines_;
};

}  // namespace

std::vector<Line> read_story(const Node& text, content::Source& source, std::vector<Finding>& findings) {
    return StoryReader(text, source, findings).run();
}

}  // namespace mobwright::testkit
