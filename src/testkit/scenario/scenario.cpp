#include "testkit/scenario/scenario.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "base/text.hpp"
#include "content/builder.hpp"
#include "content/held.hpp"
#include "content/lexer.hpp"
#include "content/named_actors.hpp"
#include "content/naming.hpp"
#include "testkit/scenario/keys.hpp"

namespace mobwright::testkit {
namespace {

using content::Node;
using content::NodeType;

constexpr std::size_t most_peers = 32;
constexpr std::string_view stage_level = "(stage)";

/// Each row is a game of its own in memory.
constexpr std::size_t most_rows = 200;

Node text_node(std::string key, std::string text, content::Span span) {
    return {.type = NodeType::text, .key = std::move(key), .key_span = span, .span = span, .text = std::move(text)};
}

/// The children are given in the order of their keys.
Node table_node(std::string_view key, std::vector<Node> children) {
    return {.key = std::string(key), .children = std::move(children)};
}

/// `level` and `difficulty` are the scenario's own as text, and the game's as tables.
bool is_patch(const Node& node) {
    return node.type == NodeType::table && content::has(content::keys::top_names, node.key);
}

/// The bare words that a story reads as values, and does not define itself.
std::set<std::string> free_words(std::string_view story) {
    const std::vector<content::Token> tokens = content::tokenize(story);
    std::set<std::string> words;
    std::set<std::string> defined;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const std::string& word = tokens[at].text;
        const std::string& before = tokens[at - 1].text;
        const std::string& after = tokens[at + 1].text;
        if (tokens[at].lexeme != content::Lexeme::word || content::is_keyword(word)) continue;
        if (before == "let" || (before == "for" && after == "in")) defined.insert(word);
        if (before != "." && before != "goto" && after != "(") words.insert(word);
    }
    for (const std::string& word : defined) words.erase(word);
    return words;
}

class ScenarioReader {
public:
    ScenarioReader(load::Draft draft, const Node& table, const Node* row)
        : draft_(std::move(draft)), table_(table), row_(row), check_(draft_.source(), unused_, draft_.findings()) {}

    Result<Production> run(Scenario& scenario) && {
        read_head(scenario);
        read_cast();
        read_peers();
        read_link();
        read_patches();
        read_residents();
        read_row();
        std::vector<Line> story = std::move(lets_);
        if (const Node* text = required("story", "add story = \"\"\"...\"\"\"")) {
            const std::size_t mistakes = draft_.findings().size();
            for (Line& line : read_story(*text, draft_.source(), draft_.findings())) story.push_back(std::move(line));
            if (std::ranges::find(story, Verb::then, &Line::verb) == story.end() &&
                draft_.findings().size() == mistakes) {
                check_.error(
                    text->key_span, "vacuous", "this story has no 'then', so it tests nothing",
                    "add a 'when', and a 'then' that depends on it; for what time alone brings about, the 'when' is "
                    "'when wait 5s'");
            }
        }
        load::Draft annotator = draft_;
        Result<Content> content = load::compile(std::move(draft_));
        if (!content) return content.error();
        Production production{.content = *content,
                              .row = row_text_,
                              .cast = cast_,
                              .residents = residents_,
                              .story = std::move(story),
                              .peers = peers_,
                              .link = link_};
        Error late;
        settle(production, late.findings);
        for (Finding& finding : late.findings) annotator.annotate(finding);
        if (!late.findings.empty()) return late;
        return production;
    }

private:
    [[nodiscard]] const Node* own(std::string_view key) const {
        const Node* in_row = row_ != nullptr && key == "difficulty" ? row_->find(key) : nullptr;
        const Node* node = in_row != nullptr ? in_row : table_.find(key);
        return node != nullptr && is_patch(*node) ? nullptr : node;
    }

    const Node* text(std::string_view key) { return check_.is(own(key), NodeType::text) ? own(key) : nullptr; }

    const Node* required(std::string_view key, std::string hint) {
        if (own(key) == nullptr)
            check_.error({table_.span.file, 1, 1, 1}, "missing_key", "this scenario has no " + base::quoted(key),
                         std::move(hint));
        return text(key);
    }

    void read_head(Scenario& scenario) {
        for (const Node& node : table_.children) {
            if (content::has(own_keys, node.key) || is_patch(node)) continue;
            check_.error(node.key_span, "unknown_key", "a scenario has no key " + base::quoted(node.key),
                         base::Suggestion(node.key)
                             .among(own_keys)
                             .among(content::keys::top_names)
                             .hint("its keys are title, map, level, cast, still, story, each, difficulty, seed, seeds, "
                                   "peers and link"));
        }
        if (const Node* title = required("title", "say in a sentence what it shows")) scenario.title = title->text;
        scenario.seed = static_cast<std::uint64_t>(check_.whole(own("seed"), 0, 1'000'000'000'000).value_or(1));
        scenario.seeds = static_cast<std::uint32_t>(check_.whole(own("seeds"), 1, 10'000).value_or(1));
        text("difficulty");
        if (text("level") != nullptr && own("map") != nullptr)
            check_.error(own("map")->key_span, "duplicate", "this scenario has both a map and a level", "remove one");
    }

    void read_member(const Node& entry) {
        const std::string_view written = entry.text;
        const std::size_t equals = written.find('=');
        Member member{
            .name = std::string(base::trimmed(written.substr(0, equals))),
            .kind = std::string(base::trimmed(equals == std::string_view::npos ? written : written.substr(equals + 1))),
            .probe = draft_.source().probes.size(),
            .span = entry.span};
        if (!content::is_bare_word(member.name) ||
            std::ranges::find(cast_, member.name, &Member::name) != cast_.end()) {
            miscast_ = true;
            return check_.error(entry.span, "bad_name", "each of the cast needs a name of its own, in one word",
                                "write it like \"boss = " + member.kind + "\"");
        }
        draft_.source().probes.push_back({text_node({}, "none", entry.span), content::Probe::Role::value, member.name});
        cast_.push_back(std::move(member));
    }

    void read_cast() {
        for (const Node* entry : check_.texts(own("cast"))) read_member(*entry);
        if (own("cast") == nullptr) required("cast", R"(add cast = ["hero", "alf = brute"])");
        for (const Node* name : check_.texts(own("still"))) {
            const auto member = std::ranges::find(cast_, name->text, &Member::name);
            if (member == cast_.end())
                check_.error(name->span, "unknown_name", base::quoted(name->text) + " is not one of the cast",
                             "name one of 'cast'");
            if (member != cast_.end()) member->still = true;
        }
    }

    void read_peers() {
        std::vector<bool> owned(cast_.size());
        for (const Node& peer : check_.entries(own("peers"))) {
            if (!content::is_bare_word(peer.key) || peer.key == the_server || peers_.size() == most_peers) {
                return check_.error(peer.key_span, "bad_name",
                                    "there may be 32 peers, each named in one word but 'server'",
                                    R"(write it like peers = { host = ["rat"], guest = ["hero"] })");
            }
            // This makes its name a word of the game.
            draft_.source().probes.push_back({text_node({}, base::quoted(peer.key), peer.key_span)});
            PeerPart& part = peers_.emplace_back(PeerPart{peer.key});
            for (const Node* name : check_.texts(&peer)) {
                const auto at =
                    static_cast<std::size_t>(std::ranges::find(cast_, name->text, &Member::name) - cast_.begin());
                if (at == cast_.size() || owned[at]) {
                    return check_.error(name->span, "unknown_name",
                                        base::quoted(name->text) + " is not one of the cast, or has an owner already",
                                        "name each of 'cast' once at most");
                }
                owned[at] = true;
                part.members.push_back(at);
            }
        }
    }

    void read_link() {
        for (const Node& value : check_.entries(own("link"))) {
            if (!content::has(link_keys, value.key) || peers_.empty()) {
                return check_.error(value.key_span, peers_.empty() ? "missing_key" : "unknown_key",
                                    peers_.empty() ? "this scenario has a link, and no peers"
                                                   : "a link has no key " + base::quoted(value.key),
                                    peers_.empty() ? "add 'peers'"
                                                   : base::Suggestion(value.key).among(link_keys).hint(
                                                         "its keys are delay, jitter and loss"));
            }
            (value.key == "delay"    ? link_.delay
             : value.key == "jitter" ? link_.jitter
                                     : link_.loss) = draft_.source().probes.size();
            draft_.source().probes.push_back({value});
        }
    }

    /// Reports the signs of the map on which nobody stands, each once, and then those who are not on it.
    void report_strays(const Node& map, const std::vector<std::size_t>& strays) {
        std::set<char> told;
        for (const std::size_t at : strays) {
            const char sign = map.text[at];
            const auto meant = std::ranges::find_if(
                cast_, [&](const Member& each) { return !each.at && each.kind.starts_with(sign); });
            std::string hint =
                "write # for a wall, ~ for what stops feet, . for floor, or the initial of one of the cast";
            if (meant != cast_.end()) {
                meant->at = Point{};
                hint = base::join({"a letter is the initial of a name, not of its kind: write ",
                                   base::first_characters(meant->name, 1), " for '", meant->name, "'"});
            }
            if (told.insert(sign).second)
                check_.error(map.span_of(at, 1), "unknown_name", "nobody of the cast stands on this", std::move(hint));
        }
        for (const Member& member : cast_) {
            if (!member.at)
                check_.error(member.span, "missing_key", base::quoted(member.name) + " is not on the map",
                             "put the initial of that name there, which must be a letter from a to z");
        }
    }

    /// Finds the cast on their initials, and gives the map without them.
    Node read_map(const Node& map) {
        Node rows = map;
        rows.key = "rows";
        std::vector<std::size_t> strays;
        Point tile{base::half(1), base::half(1)};
        for (std::size_t at = 0; at < rows.text.size(); ++at, tile.x += 1) {
            char& sign = rows.text[at];
            if (sign == '\n') tile = {-base::half(1), tile.y + 1};
            if (std::string_view("#~. \t\r\n").find(sign) != std::string_view::npos) continue;
            // Those who share an initial take its places in the order of the cast.
            const auto member =
                std::ranges::find_if(cast_, [&](const Member& each) { return !each.at && each.name.front() == sign; });
            if (member != cast_.end()) member->at = tile;
            if (member == cast_.end() && base::starts_character(sign)) strays.push_back(at);
            sign = '.';
        }
        if (!miscast_) report_strays(map, strays);
        return rows;
    }

    /// The level's named actors that the story speaks of. Every other meaning of a word comes first.
    void read_residents() {
        if (own("level") == nullptr || own("story") == nullptr) return;
        std::set<std::string> words = free_words(own("story")->text);
        for (const Member& member : cast_) words.erase(member.name);
        std::set<std::string> taken;
        for (const content::NamedActor& actor : content::named_actors(draft_.source(), own("level")->text)) {
            if (!words.contains(actor.name) || content::is_value_word(draft_.source(), actor.name) ||
                (row_ != nullptr && row_->find(actor.name) != nullptr))
                continue;
            if (!taken.insert(actor.name).second) {
                check_.error(own("story")->key_span, "duplicate",
                             "several of the level's actors have the name " + base::quoted(actor.name),
                             "rename them, or find the one with let " + actor.name + " = near(...).first");
                continue;
            }
            residents_.push_back({draft_.source().probes.size(), actor.mark});
            draft_.source().probes.push_back(
                {text_node({}, "none", actor.span), content::Probe::Role::value, actor.name});
        }
    }

    void read_patches() {
        Node& game = draft_.source().root;
        for (const Node& node : table_.children) {
            if (is_patch(node)) content::overlay(game, table_node({}, {node}));
        }
        const Node* map = text("map");
        if (own("level") == nullptr) {
            content::overlay(
                game, table_node(
                          {}, {table_node("level", {table_node(stage_level, map != nullptr ? std::vector{read_map(*map)}
                                                                                           : std::vector<Node>())})}));
        }
        if (std::ranges::find(cast_, true, &Member::still) == cast_.end()) return;
        const content::Span span = own("still")->span;
        const Node refusals =
            table_node("before", {text_node("move", "cancel", span), text_node("use", "cancel", span)});
        content::overlay(game, table_node({}, {table_node("effect", {table_node(still_effect, {refusals})})}));
    }

    void read_row() {
        for (const Node& value : check_.entries(row_)) {
            const std::string shown = value.type == NodeType::number ? to_string(value.number)
                                      : value.type == NodeType::flag ? (value.flag ? "true" : "false")
                                                                     : value.text;
            row_text_ += base::join({row_text_.empty() ? "" : ", ", value.key, " = ", shown});
            if (value.key == "difficulty") continue;
            lets_.push_back({.verb = Verb::let, .span = value.span, .body = draft_.source().probes.size()});
            draft_.source().probes.push_back({value, content::Probe::Role::value, value.key});
        }
    }

    /// What can be checked only against the compiled game.
    void settle(Production& production, std::vector<Finding>& findings) const {
        using content::Expect;
        using content::Type;
        const content::Game& game = content::game_of(production.content);
        const auto find = [&](std::string_view name, Expect expect, content::Span span) -> const content::Symbol& {
            const content::Symbol& symbol = game[game.symbols.find(name)];
            if (content::names_a(game, symbol, expect)) return symbol;
            const Finding unknown = content::unknown_name(game, name, expect);
            findings.push_back(
                content::finding_at(production.source(), span, unknown.code, unknown.message, unknown.hint));
            return symbol;
        };
        const auto require = [&](std::size_t probe, Type type, std::string hint) {
            if (game.queries[probe].type == type) return;
            findings.push_back(content::finding_at(
                production.source(), production.source().probes[probe].formula.span, "wrong_type",
                base::join({"expected ", describe(type), ", but this is ", describe(game.queries[probe].type)}),
                std::move(hint)));
        };
        for (const Member& member : cast_) find(member.kind, Expect::kind, member.span);
        for (const Line& line : production.story) {
            if (line.mishap == Mishap::none && !line.waits && (line.verb == Verb::given || line.verb == Verb::when))
                require(line.head, Type::actor, "name one of the cast");
            if (line.mishap != Mishap::none && peers_.empty()) {
                findings.push_back(content::finding_at(production.source(), line.span, "missing_key",
                                                       "this line needs peers, and the scenario has none",
                                                       R"(add peers = { host = ["rat"], guest = ["hero"] })"));
            }
            const std::size_t peer_at = line.mishap == Mishap::hand_over || line.mishap == Mishap::trip ? 1 : 0;
            for (std::size_t at = 0; at < line.arguments.size(); ++at) {
                if (at < peer_at) require(line.arguments[at], Type::actor, "name one of the cast");
                if (at == peer_at) require(line.arguments[at], Type::name, "name one of the peers, in quotes");
                if (at > peer_at) require(line.arguments[at], Type::number, "write a duration or a count");
            }
            if (line.timing == Timing::within || line.timing == Timing::lasting)
                require(line.head, Type::number, "write a duration, such as 2s");
            if (line.waits) require(line.body, Type::number, "write a duration, such as 2s");
            if (!line.via.empty()) find(line.via, Expect::difficulty, line.span);
        }
        for (const std::optional<std::size_t>& probe : {link_.delay, link_.jitter, link_.loss}) {
            if (probe) require(*probe, Type::number, R"(write it like { delay = "100ms", loss = "5%" })");
        }
        const Node* difficulty = own("difficulty");
        production.difficulty = difficulty != nullptr
                                    ? find(difficulty->text, Expect::difficulty, difficulty->span).difficulty
                                    : game.settings.difficulty;
        const Node* level = own("level");
        production.level = level != nullptr ? find(level->text, Expect::level, level->span).text : stage_level;
        const Node* own_levels = table_.find("level");
        for (const content::Level& each : game.levels) {
            const content::Symbol& symbol = game[each.name];
            if (level != nullptr || symbol.text == stage_level ||
                (own_levels != nullptr && own_levels->find(symbol.text) != nullptr))
                production.levels.push_back(symbol.level);
        }
    }

    load::Draft draft_;
    const Node& table_;
    const Node* row_;
    content::Game unused_;
    content::Builder check_;  ///< For its checks of types and ranges.
    std::vector<Member> cast_;
    bool miscast_ = false;  ///< An entry of `cast` was refused, so the map cannot be judged.
    std::vector<Resident> residents_;
    std::vector<PeerPart> peers_;
    LinkProbes link_;
    std::vector<Line> lets_;
    std::string row_text_;
};

}  // namespace

const content::Source& Production::source() const { return Internals::held(content).source; }

Scenario read_scenario(load::Draft& game, const Node& table) {
    Scenario scenario;
    std::vector<const Node*> rows;
    if (const Node* each = table.find("each"); each != nullptr && each->type == NodeType::list) {
        for (const Node& row : each->children) rows.push_back(&row);
    } else if (each != nullptr) {
        scenario.mistakes.push_back(content::finding_at(game.source(), each->span, "wrong_type",
                                                        "'each' should be a list of tables",
                                                        "write each = [{ n = 1 }, { n = 2 }]"));
        game.annotate(scenario.mistakes.back());
        return scenario;
    }
    if (rows.size() > most_rows) {
        scenario.mistakes.push_back(content::finding_at(game.source(), rows[most_rows]->span, "limit",
                                                        "'each' may have at most 200 rows", "split the scenario"));
        game.annotate(scenario.mistakes.back());
        return scenario;
    }
    if (rows.empty()) rows.push_back(nullptr);
    for (const Node* row : rows) {
        Result<Production> production = ScenarioReader(game, table, row).run(scenario);
        if (!production) {
            std::ranges::copy_if(production.error().findings, std::back_inserter(scenario.mistakes),
                                 [](const Finding& each) { return each.severity == Severity::error; });
            break;
        }
        scenario.productions.push_back(std::move(*production));
    }
    return scenario;
}

}  // namespace mobwright::testkit
