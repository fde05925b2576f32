// The warnings that need a game's formulas to be run: waits that come to less than a tick.
#include <algorithm>

#include "base/text.hpp"

#include "sim/interpreter.hpp"
#include "world/state.hpp"

namespace mobwright {
namespace {

struct Shortest {
    Number ticks = 1;
    KindId kind{};
    std::vector<std::string> difficulties{};
};

void measure_waits(const Content& content, DifficultyId difficulty, std::vector<Shortest>& shortest) {
    world::State state(content, {.difficulty = difficulty}, 0, {.events = {}});
    state.worker.quiet = true;
    const content::Game& game = state.game;
    const sim::Scene scene = state.scene(state.open({.name = LevelId{0}, .issuer = 1}));
    for (std::size_t at = 0; at < game.kinds.size(); ++at) {
        const content::Kind& kind = game.kinds[at];
        if (kind.abstract) continue;
        sim::Frame frame{.slot =
                             scene.actors.insert({.ref = Ref::to(base::make_id(1, 1), 1), .kind = KindId::at(at)}, {})};
        for (const content::ScriptId script : kind.states) {
            for (const content::Wait& wait : std::ranges::equal_range(
                     game.waits, script.index, {}, [](const content::Wait& each) { return each.state.index; })) {
                const Number ticks = sim::evaluate(scene, frame, wait.length).number();
                if (ticks >= 1) continue;
                Shortest& known = shortest[static_cast<std::size_t>(&wait - game.waits.data())];
                if (!content::has(known.difficulties, game.names(difficulty)))
                    known.difficulties.emplace_back(game.names(difficulty));
                if (ticks < known.ticks) known = {ticks, KindId::at(at), known.difficulties};
            }
        }
        scene.actors.erase(frame.slot);
    }
}

}  // namespace

std::vector<Finding> Content::warnings() const {
    const content::Game& game = held_->game;
    std::vector<Finding> findings = held_->warnings;
    std::vector<Shortest> shortest(game.waits.size());
    for (std::size_t difficulty = 0; difficulty < game.difficulties.size() && !game.waits.empty(); ++difficulty) {
        measure_waits(*this, DifficultyId::at(difficulty), shortest);
    }
    for (std::size_t at = 0; at < shortest.size(); ++at) {
        if (!shortest[at].kind) continue;
        Finding& finding = findings.emplace_back(game.waits[at].place);
        finding.severity = Severity::warning;
        finding.difficulties = shortest[at].difficulties;
        std::string on;
        for (const std::string& name : finding.difficulties) on += (on.empty() ? "" : ", ") + base::quoted(name);
        finding.message = base::join({"for '", game.names(shortest[at].kind), "' this wait is as little as ",
                                      to_string(shortest[at].ticks), " ticks, on ", on});
        finding.hint =
            "it will last a whole tick, so the actor is slower than this says; lengthen it, or write max(1, ...)";
    }
    return findings;
}

}  // namespace mobwright
