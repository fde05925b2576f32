#include "base/text.hpp"
#include "content/readers.hpp"

namespace mobwright::content {
namespace {

constexpr std::int64_t content_format = 1;
constexpr std::int64_t most_actors = 100'000'000;

/// "300ms", "0.3s" or "1/35s".
bool parse_tick(std::string_view text, Settings& settings) {
    std::vector<SyntaxError> errors;
    const std::vector<Statement> parsed = parse_script(text, errors);
    if (!errors.empty() || parsed.size() != 1 || parsed.front().verb != Verb::evaluate) return false;
    const Expression& whole = parsed.front().value;
    const bool fraction = whole.form == Form::binary && whole.op == Op::divide;
    const Expression& above = fraction ? whole.parts[0] : whole;
    const Expression& below = fraction ? whole.parts[1] : whole;
    if (above.form != Form::number || below.form != Form::number) return false;
    const Unit unit = below.unit == Unit::none ? above.unit : below.unit;
    const Number seconds = unit == Unit::minutes ? above.number * 60 : above.number;
    const Number divisor = (fraction ? below.number : 1) * (unit == Unit::milliseconds ? 1000 : 1);
    if (unit == Unit::none || seconds <= 0 || divisor <= 0 || seconds > 1'000'000 || divisor > seconds * 10'000)
        return false;
    settings.tick_seconds = seconds;
    settings.tick_divisor = divisor;
    return true;
}

Number constant(Builder& builder, const Node* node, Number otherwise) {
    if (node == nullptr) return otherwise;
    const Number value =
        compile_value(builder, *node, {"game." + node->key, Access::constant}, Type::number).constant[0].number();
    if (value < 0)
        builder.error(node->span, "out_of_range", base::quoted(node->key) + " cannot be negative", "write 0 or more");
    return value;
}

void read_sleep(Builder& builder, const Node& sleep) {
    Settings& settings = builder.game.settings;
    const Node* radius = sleep.find("radius");
    const bool by_level = builder.flag(sleep.find("level")).value_or(false);
    if (by_level == (radius != nullptr)) {
        builder.error(sleep.span, "missing_key", "'sleep' needs either a radius or the whole level",
                      "write { radius = 16 } or { level = true }");
    }
    settings.sleep = by_level ? SleepMode::by_level : SleepMode::by_radius;
    settings.sleep_radius = constant(builder, radius, 0);
    settings.sleep_every = whole_ticks(constant(builder, sleep.find("every"), settings.ticks_in(base::half(1))));
    if (const Node* by = sleep.find("by")) settings.keepers = builder.names(by, Expect::tag);
}

}  // namespace

const Node& game_table(const Builder& builder) { return *builder.source.root.find("game"); }

bool read_clock(Builder& builder) {
    builder.table(&builder.source.root, keys::top);
    const Node* game = builder.source.root.find("game");
    if (game == nullptr) builder.error({}, "missing_key", "the game has no [game] table", "add one, with format = 1");
    if (builder.table(game, keys::game) == nullptr) return false;
    const Node* format = game->find("format");
    if (format == nullptr) builder.error(game->key_span, "missing_key", "[game] has no 'format'", "add format = 1");
    if (builder.whole(format, 1, 1'000'000).value_or(content_format) > content_format) {
        builder.error(format->span, "newer_format",
                      "this game has format " + to_string(format->number) + ", and this release reads 1",
                      "open it with a newer Mobwright");
        return false;
    }
    if (const Node* tick = game->find("tick");
        builder.is(tick, NodeType::text) && !parse_tick(tick->text, builder.game.settings)) {
        builder.error(tick->span, "syntax", "this is not the length of a tick",
                      R"(write "100ms", "0.3s" or "1/35s", of at least 0.1 ms)");
    }
    return true;
}

void read_settings(Builder& builder) {
    const Node& table = game_table(builder);
    const Game& game = builder.game;
    Settings& settings = builder.game.settings;
    const auto named = [&](std::string_view key, Expect expect) -> const Symbol& {
        return game[builder.name(table.find(key), expect)];
    };
    if (const Node* name = table.find("name"); builder.is(name, NodeType::text)) settings.name = name->text;
    settings.player = named("player", Expect::kind).kind;
    settings.bot = named("bot", Expect::kind).kind;
    settings.pile =
        table.find("pile") != nullptr ? named("pile", Expect::kind).kind : game[builder.intern("pile")].kind;
    if (const LevelId level = named("level", Expect::level).level) settings.level = level;
    if (const DifficultyId normal = game[builder.intern("normal")].difficulty) settings.difficulty = normal;
    if (const DifficultyId chosen = named("difficulty", Expect::difficulty).difficulty) settings.difficulty = chosen;
    builder.texts(table.find("map_ignores"));  // The readers of maps have used it already.
    settings.reach = constant(builder, table.find("reach"), settings.reach);
    if (const Number gravity = constant(builder, table.find("gravity"), 0); gravity > 0)
        settings.gravity = std::max(settings.per_tick(settings.per_tick(gravity)), base::micro(1));
    if (const Node* sleep = builder.table(table.find("sleep"), keys::sleep)) read_sleep(builder, *sleep);
    if (const auto most =
            builder.whole(child(builder.table(table.find("limits"), keys::limits), "actors"), 1, most_actors)) {
        settings.most_actors = static_cast<std::size_t>(*most);
    }
}

void read_difficulties(Builder& builder) {
    for (const Definition* each : builder.difficulties.ordered) {
        Difficulty& difficulty = builder.game.difficulties[each->index];
        if (each->parent != nullptr) {
            difficulty = builder.game.difficulties[each->parent->index];
            difficulty.name = each->name;
        }
        for (const Node& rule : builder.entries(each->node->find("modify"))) {
            const Name tag = builder.intern(rule.key);
            builder.expect(tag, Expect::tag, rule.key_span);
            difficulty.rules.push_back(
                {tag, compile_modifiers(builder, &rule, {each->label + ".modify", Access::own_values})});
        }
        for (const Name tag : builder.names(each->node->find("omits"), Expect::tag)) add_new(difficulty.omits, tag);
    }
}

}  // namespace mobwright::content
