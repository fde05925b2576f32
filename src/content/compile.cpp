#include "content/compile.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "content/check_values.hpp"
#include "content/digest.hpp"
#include "content/held.hpp"
#include "content/readers.hpp"
#include "content/tighten.hpp"

namespace mobwright {
namespace content {
namespace {

template <class Compiled>
std::vector<std::string> concrete_names(const Game& game, const std::vector<Compiled>& all) {
    std::vector<std::string> names;
    for (const Compiled& each : all) {
        if (!each.abstract) names.push_back(game[each.name].text);
    }
    std::ranges::sort(names);
    return names;
}

LevelInfo summary_of(const Game& game, const Level& level) {
    const Point size = level.plan.empty() ? Point{level.width, level.height} : level.plan.high - level.plan.low;
    return {game[level.name].text, static_cast<std::uint32_t>(base::ceil_whole(size.x)),
            static_cast<std::uint32_t>(base::ceil_whole(size.y))};
}

GameInfo summary_of(const Game& game) {
    const Settings& settings = game.settings;
    GameInfo info{.name = settings.name,
                  .tick_seconds = settings.tick_seconds.to_double() / settings.tick_divisor.to_double(),
                  .player = std::string(game.names(settings.player)),
                  .bot = std::string(game.names(settings.bot)),
                  .kinds = concrete_names(game, game.kinds),
                  .items = concrete_names(game, game.items)};
    for (const Difficulty& difficulty : game.difficulties) info.difficulties.push_back(game[difficulty.name].text);
    for (const Level& level : game.levels) info.levels.push_back(summary_of(game, level));
    return info;
}

void build(Builder& builder) {
    if (!read_clock(builder)) return;
    for (const auto stage : {declare_names, read_maps, declare_values, read_settings, read_pools, read_effects,
                             read_abilities_and_items, read_kinds, read_difficulties, read_placements, read_probes,
                             check_unused_rules, link, read_succession, take_likenesses, check_design}) {
        if (!builder.given_up()) stage(builder);
    }
}

}  // namespace

Result<Content> compile(Source source, std::vector<Finding> findings, const std::function<void(Finding&)>& annotate) {
    auto held = std::make_shared<Internals::Held<Content>>();
    held->source = std::move(source);
    Builder builder(held->source, held->game, findings);
    build(builder);
    // A script with a mistake in it may have been meant to read anything.
    if (std::ranges::find(findings, Severity::error, &Finding::severity) == findings.end()) check_values(builder);
    std::ranges::stable_sort(findings, {},
                             [](const Finding& each) { return std::tie(each.file, each.line, each.column); });
    if (annotate) std::ranges::for_each(findings, annotate);
    if (std::ranges::find(findings, Severity::error, &Finding::severity) != findings.end())
        return Error{std::move(findings)};
    held->warnings = std::move(findings);
    tighten(held->game);
    for (Wait& wait : held->game.waits) {
        if (annotate) annotate(wait.place);
    }
    held->info = summary_of(held->game);
    take_fingerprint(held->source, held->game);
    return Internals::wrap<Content>(std::move(held));
}

}  // namespace content

const GameInfo& Content::info() const { return held_->info; }

std::uint64_t Content::fingerprint() const { return held_->game.fingerprint; }

Name Content::name(std::string_view text) const {
    constexpr Name unknown{0xFFFF'FFFF};
    const Name found = held_->game.symbols.find(text);
    return found || text.empty() ? found : unknown;
}

std::string_view Content::text(Name name) const {
    return name.index < held_->game.symbols.size() ? held_->game.names(name) : std::string_view();
}

}  // namespace mobwright
