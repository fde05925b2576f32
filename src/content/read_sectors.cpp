// A level's `sectors` and `lines`: rows of words, as docs/sectors.md describes them.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "content/level_objects.hpp"

namespace mobwright::content {
namespace {

constexpr std::size_t most_sectors = 60'000;
constexpr std::size_t most_lines = 1'000'000;
constexpr unsigned most_mistakes = 20;
constexpr std::array<std::string_view, 4> flag_words{"stops", "fence", "muffles", "opens"};

/// A plain decimal, of which six places count.
std::optional<Number> decimal_of(std::string_view word) {
    const bool negative = word.starts_with('-');
    word.remove_prefix(negative ? 1 : 0);
    Number value;
    std::int64_t place = 0;
    for (const char sign : word) {
        if (sign == '.' && place == 0) {
            place = 10 * Number::scale;
        } else if (sign < '0' || sign > '9') {
            return std::nullopt;
        } else if (place == 0) {
            value = base::micro(std::min(value, 2 * FloorPlan::farthest).millionths() * 10) + (sign - '0');
        } else if (place > 1) {
            place /= 10;
            value += base::micro(((sign - '0') * place + 5) / 10);
        }
    }
    if (word.empty() || word == ".") return std::nullopt;
    return negative ? -value : value;
}

class PlanReader {
public:
    PlanReader(Builder& builder, Level& level) : builder_(builder), level_(level), plan_(level.plan) {}

    void run(const Node& sectors, const Node& lines) {
        for_each_row(sectors, [&] { read_sector(); });
        for_each_row(lines, [&] { read_line(); });
        if (plan_.empty() && mistakes_ == 0)
            builder_.error(lines.key_span, "missing_key", "this level has no lines", "bound each sector with lines");
        if (plan_.empty() || plan_.index()) return;
        builder_.error(lines.key_span, "limit",
                       "these lines overlap too much: on average each may span 32 cells of "
                       "a grid that has four cells for each line",
                       "split the level");
        plan_ = {};
    }

private:
    template <class Read>
    void for_each_row(const Node& node, Read read) {
        constexpr std::string_view blanks = " \t\r";
        node_ = &node;
        for (std::string_view rest = node.text; !rest.empty() && mistakes_ < most_mistakes;) {
            std::string_view row = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(row.size() + 1, rest.size()));
            row = row.substr(0, row.find('#'));
            words_.clear();
            for (auto at = row.find_first_not_of(blanks); at != std::string_view::npos;) {
                const std::size_t end = std::min(row.find_first_of(blanks, at), row.size());
                words_.push_back(row.substr(at, end - at));
                at = row.find_first_not_of(blanks, end);
            }
            if (!words_.empty()) read();
        }
    }

    void mistake(std::string_view word, std::string code, std::string message, std::string hint) {
        ++mistakes_;
        builder_.error(node_->span_of(static_cast<std::size_t>(word.data() - node_->text.data()), word.size()),
                       std::move(code), std::move(message), std::move(hint));
    }

    bool has_room(std::size_t count, std::size_t most, std::string_view what) {
        if (!builder_.room_for(count, most, what, node_->key_span)) mistakes_ = most_mistakes;
        return mistakes_ < most_mistakes;
    }

    Number number(std::string_view word) {
        const std::optional<Number> value = decimal_of(word);
        if (value && base::abs(*value) <= FloorPlan::farthest) return *value;
        value ? mistake(word, "limit", "a map of sectors reaches at most 500,000 units from 0", "use a larger unit")
              : mistake(word, "syntax", "this is not a number", "write digits, with a point for decimals: -12.5");
        return 0;
    }

    std::uint8_t area_bit(std::string_view word) {
        const Name name = builder_.intern(word);
        if (!has(level_.areas, name) && has_room(level_.areas.size(), cell::most_areas, "areas in a level"))
            level_.areas.push_back(name);
        builder_.game.symbols[name].area = true;
        return static_cast<std::uint8_t>(1U << (std::ranges::find(level_.areas, name) - level_.areas.begin()));
    }

    template <class Index>
    void give_name(std::map<Name, Index>& names, std::string_view word, std::size_t index) {
        if (!names.emplace(builder_.intern(word), static_cast<Index>(index)).second)
            mistake(word, "duplicate", base::quoted(word) + " is in this list twice", "give each a name of its own");
    }

    void read_sector() {
        if (words_.size() < 3)
            return mistake(words_[0], "syntax", "this is not a sector",
                           "write its name, floor and ceiling: hall 0 128");
        if (!has_room(plan_.sectors.size(), most_sectors, "sectors in a level")) return;
        give_name(plan_.sector_names, words_[0], plan_.sectors.size());
        Sector& sector = plan_.sectors.emplace_back(Sector{number(words_[1]), number(words_[2])});
        for (const std::string_view area : std::span(words_).subspan(3)) sector.areas |= area_bit(area);
    }

    std::uint16_t side(std::string_view word) {
        const auto found = plan_.sector_names.find(builder_.game.symbols.find(word));
        if (found != plan_.sector_names.end()) return found->second;
        if (word == "-") return no_sector;
        base::Suggestion suggestion(word);
        for (const auto& entry : plan_.sector_names) suggestion.consider(builder_.text(entry.first));
        mistake(word, "unknown_name", "this level has no sector " + base::quoted(word),
                suggestion.hint("add it to 'sectors', or write - for none"));
        return no_sector;
    }

    void read_line() {
        const bool named = words_[0].ends_with(':');
        const std::span<const std::string_view> parts = std::span(words_).subspan(named ? 1 : 0);
        if (parts.size() < 6) {
            return mistake(words_[0], "syntax", "this is not a line",
                           "write its two ends, and the sectors at its front and back: 0 0 0 64 hall -");
        }
        if (!has_room(plan_.lines.size(), most_lines, "lines in a level")) return;
        if (named) give_name(plan_.line_names, words_[0].substr(0, words_[0].size() - 1), plan_.lines.size());
        Edge& line = plan_.lines.emplace_back(Edge{number(parts[0]), number(parts[1]), number(parts[2]),
                                                   number(parts[3]), Normal{}, side(parts[4]), side(parts[5])});
        for (const std::string_view word : parts.subspan(6)) {
            const auto bit = static_cast<std::size_t>(std::ranges::find(flag_words, word) - flag_words.begin());
            if (bit == flag_words.size()) {
                mistake(word, "unknown_name", "a line has no flag " + base::quoted(word),
                        base::Suggestion(word).among(flag_words).hint("write stops, fence, muffles or opens"));
            }
            line.flags |= static_cast<std::uint8_t>(1U << bit);
        }
    }

    Builder& builder_;
    Level& level_;
    FloorPlan& plan_;
    const Node* node_ = nullptr;
    std::vector<std::string_view> words_;
    unsigned mistakes_ = 0;
};

}  // namespace

void read_sectors(Builder& builder, Level& level, const Node& node) {
    const Node* sectors = node.find("sectors");
    const Node* lines = node.find("lines");
    if (sectors == nullptr && lines == nullptr) return;
    const Span span = (sectors != nullptr ? sectors : lines)->key_span;
    if (sectors == nullptr || lines == nullptr) {
        builder.error(span, "missing_key", "a map of sectors needs both 'sectors' and 'lines'", "add the other");
    } else if (node.find("map") != nullptr || node.find("rows") != nullptr) {
        builder.error(span, "duplicate", "this level has both sectors and tiles", "remove one");
    } else if (builder.is(sectors, NodeType::text) && builder.is(lines, NodeType::text)) {
        PlanReader(builder, level).run(*sectors, *lines);
    }
}

void read_fixing(Builder& builder, const Level& level, const Node& node, LevelObject& object) {
    const FloorPlan& plan = level.plan;
    const bool on_line = node.key == "line";
    if (object.part != Part::none) {
        return builder.error(node.key_span, "duplicate", "an actor can be only one floor, ceiling or line",
                             "make two actors");
    }
    const std::string word = node.type == NodeType::number ? to_string(node.number) : node.text;
    const Name name = object.part_name = builder.game.symbols.find(word);
    if (const auto line = plan.line_names.find(name); on_line && line != plan.line_names.end()) {
        const Edge& edge = plan.lines[line->second];
        object.at = {base::half(edge.x1 + edge.x2), base::half(edge.y1 + edge.y2)};
        if (edge.front != no_sector) object.at.z = plan.sectors[edge.front].floor;
        object.heading = base::angle_of({edge.y2 - edge.y1, edge.x1 - edge.x2});
        object.part = Part::line;
    } else if (const auto found = plan.sector_names.find(name); !on_line && found != plan.sector_names.end()) {
        const Sector& sector = plan.sectors[found->second];
        object.part = node.key == "floor" ? Part::floor : Part::ceiling;
        object.at = {base::half(sector.low.x + sector.high.x), base::half(sector.low.y + sector.high.y),
                     object.part == Part::floor ? sector.floor : sector.ceiling};
    } else {
        builder.error(node.span, "unknown_name",
                      base::join({"this level has no ", on_line ? "line" : "sector", " '", word, "'"}),
                      on_line ? "begin its row of 'lines' with the name and a colon" : "add it to 'sectors'");
    }
}

}  // namespace mobwright::content
