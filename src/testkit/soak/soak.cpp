#include "testkit/soak/soak.hpp"

#include <set>
#include <utility>

#include "base/error.hpp"
#include "content/held.hpp"
#include "testkit/onlooker.hpp"
#include "testkit/soak/director.hpp"
#include "testkit/soak/shrink.hpp"

namespace mobwright {
namespace {

namespace kit = testkit::soak;

constexpr std::uint32_t most_peers = 32;

/// Plays the cues once more, to record them and to put them into words.
SoakViolation retell(const kit::Opening& opening, const std::vector<kit::Cue>& cues, const Finding& finding) {
    SoakViolation violation{.seed = opening.seed};
    kit::Stage stage(opening);
    stage.record();
    for (const kit::Cue& cue : cues) {
        if (const auto action = stage.action_of(cue)) violation.actions.push_back(in_words(stage.world(), *action));
        stage.perform(cue);
    }
    violation.finding = stage.violation().value_or(finding);
    violation.recording = stage.recording();
    return violation;
}

}  // namespace

Result<SoakResult> soak(const Content& content, const SoakOptions& options) {
    Result<testkit::Soaked> soaked = testkit::run_soak(content, options, testkit::always_go_on);
    if (!soaked) return soaked.error();
    return std::move(soaked->result);
}

Result<testkit::Soaked> testkit::run_soak(const Content& content, const SoakOptions& options,
                                          const Onlooker& onlooker) {
    if (options.runs == 0) return base::error("out_of_range", "a soak needs at least one run");
    if (options.peers > most_peers) return base::error("out_of_range", "a soak may have at most 32 peers");
    const content::Game& game = content::game_of(content);
    if (game.levels.empty()) return base::error("no_level", "the game has no level to play in", "add a [level.NAME]");
    const kit::Repertoire repertoire(game);
    SoakResult result;
    kit::Tally tally{};
    kit::SharedTally shared = options.peers > 0 ? kit::blank_shared_tally() : kit::SharedTally();
    std::set<std::string> codes;
    std::uint32_t run = 0;
    const std::function<bool()> go_on = [&] { return onlooker(run, options.runs); };
    for (; run < options.runs && go_on(); ++run) {
        const std::uint64_t seed = options.seed + run;
        Dice dice(seed);
        const kit::Opening opening = kit::choose_opening(content, options, seed, dice);
        kit::Witness witness(game, tally);
        kit::Stage stage(opening, &witness, &shared);
        kit::direct(stage, opening, witness, repertoire, dice);
        result.actions += stage.cues().size();
        result.ticks += stage.world().tick();
        if (!stage.violation()) continue;
        const Finding& finding = *stage.violation();
        result.violations.push_back(
            codes.insert(finding.code).second
                ? retell(opening, kit::shrink(opening, stage.cues(), finding.code, go_on), finding)
                : SoakViolation{seed, finding});
    }
    for (std::size_t at = 0; at < tally.size(); ++at) {
        result.situations.push_back({std::string(kit::situation_names[at]), tally[at]});
    }
    for (const auto& [name, count] : shared) result.situations.push_back({std::string(name), count});
    return Soaked{std::move(result), run};
}

}  // namespace mobwright
