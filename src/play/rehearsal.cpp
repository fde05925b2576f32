#include "play/rehearsal.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sim/worker.hpp"
#include "testkit/scenario/judge.hpp"
#include "testkit/scenario/listing.hpp"
#include "testkit/scenario/plays.hpp"

namespace mobwright::play {

struct Rehearsal::Held {
    testkit::Production production;
    std::uint64_t seed = 0;
    Tick last = 0;
    std::optional<testkit::Stage> stage{};
    Chronicle chronicle{};
};

namespace {

struct Take {
    const testkit::Production* production = nullptr;
    std::uint64_t seed = 0;
    testkit::Performance performance{};
};

Take take_to_show(const testkit::Scenario& scenario, bool failed) {
    std::optional<Take> first;
    for (const testkit::Production& production : scenario.productions) {
        for (std::uint32_t more = 0; more < std::max(1U, scenario.seeds); ++more) {
            Take take{&production, scenario.seed + more, testkit::play_plainly(production, scenario.seed + more)};
            if (take.performance.trouble || !failed) return take;
            if (!first) first = std::move(take);
        }
    }
    return std::move(*first);
}

}  // namespace

Rehearsal::Rehearsal(std::unique_ptr<Held> held) : held_(std::move(held)) { seek(0); }
Rehearsal::~Rehearsal() = default;

const World& Rehearsal::world() const { return held_->stage->world(); }

Tick Rehearsal::last() const { return held_->last; }

std::vector<Event> Rehearsal::seek(Tick tick) {
    const std::size_t known = held_->stage ? held_->stage->history().size() : 0;
    // At its end it may have been stopped by an invariant, and those are checked only when it is watched.
    const bool to_the_end = tick >= held_->last;
    testkit::Stage& stage = held_->stage.emplace(held_->production, held_->seed, to_the_end);
    // A level remembers where its actors were only once it has been viewed.
    View view;
    static_cast<void>(stage.world().view({held_->production.level}, view));
    testkit::play_until(stage, to_the_end ? held_->last + 1 : tick);
    std::vector<Event> events;
    held_->chronicle = {};
    std::vector<Event> all;
    for (std::size_t at = 0; at < stage.history().size(); ++at) {
        const Event& event = stage.history()[at];
        if (event.actor >= sim::id_in_view({}, 0)) continue;
        all.push_back(event);
        if (at >= known) events.push_back(event);
    }
    held_->chronicle.add(stage.world(), all);
    return events;
}

void Rehearsal::describe(Shot& shot) const {
    testkit::Network* network = held_->stage->network();
    const std::vector<testkit::PeerPart>& peers = held_->production.peers;
    shot.ends = {{"server", &world()}};
    shot.chronicle = &held_->chronicle;
    // A play whose cast found no room has no network.
    if (network == nullptr) return;
    for (std::size_t seat = 0; seat < peers.size(); ++seat)
        shot.ends.push_back({peers[seat].name, network->seats[seat].peer.world()});
    shot.owner_of = [network, &peers](ActorId actor) {
        const std::size_t seat = network->runner_of(actor);
        return seat < peers.size() ? peers[seat].name : "";
    };
}

std::vector<std::string> scenario_names(const load::Origins& origins) {
    std::vector<std::string> names;
    for (testkit::ScenarioFile& each : testkit::list_scenarios(origins)) names.push_back(std::move(each.name));
    return names;
}

Result<OpenedScenario> open_scenario(const std::filesystem::path& game, const GameOptions& options,
                                     const std::string& name) {
    Result<load::Draft> draft = load::read_game(game, options);
    if (!draft) return draft.error();
    const std::vector<testkit::ScenarioFile> files = testkit::list_scenarios(draft->origins());
    const auto file = std::ranges::find(files, name, &testkit::ScenarioFile::name);
    if (file == files.end()) {
        return base::error("no_scenario", "there is no scenario " + base::quoted(name),
                           base::Suggestion(name)
                               .among(scenario_names(draft->origins()))
                               .hint("give its file's name below scenarios/, without .toml"));
    }
    const std::optional<content::Node> table = draft->parse_file(file->file);
    if (!table) return load::compile(std::move(*draft)).error();
    const testkit::Scenario scenario = testkit::read_scenario(*draft, *table);
    if (!scenario.mistakes.empty()) return Error{scenario.mistakes};

    ScenarioResult result;
    testkit::judge(scenario, {}, result);
    for (Finding& finding : result.failures) draft->annotate(finding);
    Take take = take_to_show(scenario, !result.passed());
    OpenedScenario opened{std::move(result.failures), std::move(result.evidence), take.production->level};
    if (take.production->peers.empty()) {
        opened.recording = std::move(result.recording.empty() ? take.performance.recording : result.recording);
    } else {
        opened.rehearsal = std::make_unique<Rehearsal>(std::make_unique<Rehearsal::Held>(
            Rehearsal::Held{*take.production, take.seed, std::ssize(take.performance.hashes)}));
    }
    return opened;
}

}  // namespace mobwright::play
