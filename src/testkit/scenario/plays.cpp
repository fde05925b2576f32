#include "testkit/scenario/plays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "content/held.hpp"
#include "testkit/scenario/evidence.hpp"

namespace mobwright::testkit {
namespace {

/// No line takes longer, so that a story always ends.
constexpr Tick longest_line = 100'000;

constexpr const char* our_fault = "this is a fault in Mobwright; please report it, with the scenario";

Tick deadline_of(Stage& stage, std::size_t probe) {
    const Tick ticks = content::whole_ticks(stage.ask(probe)[0].number());
    if (ticks > longest_line && !stage.trouble)
        stage.trouble = {"limit", "a line may take at most 100,000 ticks",
                         "shorten it, and patch the game's durations to match"};
    return stage.world().tick() + ticks;
}

/// Plays an expectation out, and gives how it failed, if it did.
std::optional<Trouble> watch(Stage& stage, const Line& line) {
    const auto holds = [&](std::size_t probe) { return stage.ask(probe)[0].flag(); };
    const auto failed = [](std::string message, std::string hint = {}) {
        return Trouble{"failed", std::move(message), std::move(hint)};
    };
    const Tick start = stage.world().tick();
    if (line.timing == Timing::now)
        return holds(line.body) ? std::nullopt : std::optional(failed("this does not hold"));
    if (line.timing == Timing::during && !holds(line.head)) {
        return Trouble{"never_met", "this guard never met its situation: its 'while' is false from the start",
                       "bring the situation about first, and wait for it with 'then within'"};
    }
    const Tick end = line.timing == Timing::during ? start + longest_line : deadline_of(stage, line.head);
    for (; !stage.trouble; stage.step()) {
        const Tick passed = stage.world().tick() - start;
        if (line.timing == Timing::during && !holds(line.head)) break;
        if (line.timing == Timing::within && holds(line.body)) break;
        if (line.timing != Timing::within && !holds(line.body))
            return failed(passed == 0 ? "this does not hold"
                                      : fmt::format("this stopped holding after {} ticks", passed));
        if (stage.world().tick() < end) continue;
        if (line.timing == Timing::lasting) break;
        return line.timing == Timing::within
                   ? failed(fmt::format("this did not come to hold within {} ticks", passed))
                   : failed("its 'while' was still true after 100,000 ticks", "use 'for' with a duration");
    }
    return std::nullopt;
}

/// All but the expectations.
void carry_out(Stage& stage, const Line& line) {
    if (line.waits) return stage.step_to(deadline_of(stage, line.body));
    if (line.verb == Verb::given || line.verb == Verb::when) stage.act(line);
    if (line.verb == Verb::let) stage.let(line.body);
    if (line.verb == Verb::reload) stage.reload(line.via);
}

/// The `never` lines that have been passed, and whether each has met its situation.
class Guards {
public:
    void add(const Line& line) { guards_.emplace_back(&line, false); }

    void check(Stage& stage) {
        for (auto& [line, met] : guards_) {
            if (stage.trouble || !stage.ask(line->head)[0].flag()) continue;
            met = true;
            if (stage.ask(line->body)[0].flag()) stage.trouble = {"failed", "this happened", "", line};
        }
    }

    void check_met(Stage& stage) const {
        for (const auto& [line, met] : guards_) {
            if (met || stage.trouble) continue;
            stage.trouble = {"never_met", "this guard never met its situation: its 'while' was never true",
                             "bring the situation about after this line", line};
        }
    }

private:
    std::vector<std::pair<const Line*, bool>> guards_;
};

Performance perform(Stage& stage, const std::function<void()>& after_tick) {
    Performance result;
    Guards guards;
    stage.on_change = [&](bool ticked) {
        if (ticked) after_tick();
        guards.check(stage);
    };
    const std::vector<Line>& story = stage.production().story;
    const Line* current = &story.front();
    for (const Line& line : story) {
        if (stage.trouble) break;
        current = &line;
        const std::size_t before = stage.history().size();
        if (line.verb == Verb::never) guards.add(line);
        if (line.verb == Verb::never) guards.check(stage);
        const auto failure = line.verb == Verb::then || line.verb == Verb::check ? watch(stage, line) : std::nullopt;
        if (failure && !stage.trouble) stage.trouble = failure;
        carry_out(stage, line);
        result.ends.push_back(stage.world().tick());
        result.reactions.push_back(line.verb == Verb::when ? reaction_to(stage, line, before) : "");
    }
    guards.check_met(stage);
    stage.on_change = {};
    result.trouble = stage.trouble;
    if (!result.trouble) return result;
    if (result.trouble->line == nullptr) result.trouble->line = current;
    if (result.trouble->evidence.empty()) result.trouble->evidence = evidence_for(stage, *result.trouble->line);
    return result;
}

}  // namespace

Performance play_plainly(const Production& production, std::uint64_t seed, Tick keep) {
    Stage stage(production, seed, true);
    std::vector<std::uint64_t> hashes;
    std::vector<std::byte> kept;
    Performance result = perform(stage, [&] {
        hashes.push_back(stage.world().hash());
        if (stage.world().tick() == keep) kept = stage.world().save();
    });
    result.hashes = std::move(hashes);
    result.kept_save = std::move(kept);
    result.recording = stage.world().recording();
    return result;
}

void play_until(Stage& stage, Tick tick) {
    const auto stop_if_there = [&] {
        if (!stage.trouble && stage.world().tick() >= tick) stage.trouble = {.code = "stopped", .evidence = "none"};
    };
    stop_if_there();
    perform(stage, stop_if_there);
}

std::optional<Trouble> play_through_saves(const Production& production, std::uint64_t seed, const Performance& plain) {
    Stage stage(production, seed, false);
    stage.reload();
    std::optional<Trouble> trouble =
        perform(stage, [&] {
            const Tick tick = stage.world().tick();
            const auto index = static_cast<std::size_t>(tick - 1);
            if (index < plain.hashes.size() && plain.hashes[index] == stage.world().hash()) return stage.reload();
            if (stage.trouble) return;
            stage.trouble = {"save_differs", fmt::format("the world differs at tick {}", tick), our_fault, nullptr,
                             list_differences(play_plainly(production, seed, tick).kept_save, stage.world().save())};
        }).trouble;
    if (trouble) trouble->message = "with a save and load at every tick, " + trouble->message;
    return trouble;
}

std::optional<Trouble> play_recording(const Performance& plain) {
    const Result<Replay> again = replay(plain.recording);
    if (!again)
        return Trouble{"replay_differs", "its recording was refused: " + again.error().findings.front().message,
                       our_fault};
    if (!again->divergence) return std::nullopt;
    return Trouble{"replay_differs",
                   fmt::format("played from its recording, the world differs at tick {}", again->divergence->tick),
                   our_fault};
}

Control play_control(const Production& production, std::uint64_t seed, const Performance& plain, std::size_t withheld) {
    // To withhold a wait is to withhold its time, so all that follows comes that much sooner.
    const Tick began = withheld == 0 ? 0 : plain.ends[withheld - 1];
    const Tick saved = production.story[withheld].waits ? plain.ends[withheld] - began : 0;
    const auto keep_to_timeline = [&](Stage& stage, std::size_t at) {
        if (at != withheld && !production.story[at].waits) carry_out(stage, production.story[at]);
        stage.step_to(plain.ends[at] - (at >= withheld ? saved : 0));
    };
    const auto play_again_up_to = [&](std::size_t line) {
        Stage again(production, seed, false);
        for (std::size_t at = 0; at < line; ++at) keep_to_timeline(again, at);
        return again;
    };
    Control control;
    Stage stage(production, seed, false);
    for (std::size_t at = 0; at < production.story.size(); ++at) {
        const Line& line = production.story[at];
        if (line.verb == Verb::then && at > withheld) {
            // It is given all its time, in a play of its own, while this one keeps to the plain play's timeline.
            std::optional<Stage> aside;
            if (line.timing != Timing::now) aside = production.peers.empty() ? stage.fork() : play_again_up_to(at);
            Stage& judged = aside ? *aside : stage;
            if (watch(judged, line) && !judged.trouble) control.broken.push_back(at);
        }
        keep_to_timeline(stage, at);
        if (!stage.trouble) continue;
        control.stopped_at = at;
        break;
    }
    return control;
}

}  // namespace mobwright::testkit
