#include "testkit/scenario/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "testkit/scenario/plays.hpp"

namespace mobwright::testkit {
namespace {

/// What the controls of one production have shown, over all its seeds.
struct Proof {
    std::set<std::size_t> mattering;  ///< The `when`s that broke something, and the `then`s that broke.
    std::map<std::size_t, std::size_t> stopped_at;
};

class Judge {
public:
    Judge(const Production& production, ScenarioResult& result)
        : production_(production), story_(production.story), result_(result) {}

    bool run(std::uint64_t first_seed, std::uint32_t seeds, const std::function<bool()>& go_on) {
        Performance plain;
        for (std::uint64_t seed = first_seed; seed - first_seed < seeds; ++seed) {
            if (!go_on()) return false;
            plain = play_plainly(production_, seed);
            std::optional<Trouble> trouble = plain.trouble;
            // What is on its way between peers is in no save and no recording.
            const bool again = !trouble && production_.peers.empty();
            if (again) trouble = play_through_saves(production_, seed, plain);
            if (again && !trouble) trouble = play_recording(plain);
            result_.plays += again ? 3U : 1U;
            if (trouble) {
                add(trouble->line != nullptr ? *trouble->line : story_.front(), trouble->code,
                    fmt::format("{} ({}seed {})", trouble->message, row(", "), seed), trouble->hint);
                result_.evidence = trouble->evidence;
                result_.recording = plain.recording;
                return true;
            }
            play_controls(seed, plain);
        }
        for (std::size_t at = 0; at < story_.size(); ++at) {
            if (!proof_.mattering.contains(at)) blame(at, plain);
        }
        if (!result_.passed()) result_.recording = plain.recording;
        return true;
    }

private:
    [[nodiscard]] std::string row(std::string_view after) const {
        return production_.row.empty() ? "" : production_.row + std::string(after);
    }

    void add(const Line& line, std::string code, std::string message, std::string hint) {
        result_.failures.push_back(
            content::finding_at(production_.source(), line.span, std::move(code), std::move(message), std::move(hint)));
    }

    void play_controls(std::uint64_t seed, const Performance& plain) {
        for (std::size_t at = 0; at < story_.size(); ++at) {
            if (story_[at].verb != Verb::when) continue;
            const Control control = play_control(production_, seed, plain, at);
            ++result_.plays;
            proof_.mattering.insert(control.broken.begin(), control.broken.end());
            if (!control.broken.empty()) proof_.mattering.insert(at);
            if (control.stopped_at) proof_.stopped_at[at] = *control.stopped_at;
        }
    }

    /// The advice for a control that could not reach that line, if there was one.
    [[nodiscard]] std::string stoppage(std::size_t when, std::size_t reaching) const {
        const auto stop = proof_.stopped_at.find(when);
        if (stop == proof_.stopped_at.end() || stop->second > reaching) return {};
        return fmt::format(
            "without the 'when' of line {}, the story cannot run past line {}, and that proves nothing; put a 'then' "
            "between them",
            story_[when].span.line, story_[stop->second].span.line);
    }

    void blame(std::size_t at, const Performance& plain) {
        const std::string with = production_.row.empty() ? "" : " (" + production_.row + ")";
        std::string hint;
        if (story_[at].verb == Verb::when) {
            hint = stoppage(at, story_.size());
            if (hint.empty() && story_[at].waits)
                hint = "follow it with a 'then' that would not hold so early, or make it a plain 'wait'";
            add(story_[at], "idle_stimulus",
                "no 'then' fails when this is withheld, so the story does not show that it does anything" + with,
                hint.empty() ? "add a 'then' for what it should cause, or make it a 'given' if it only arranges"
                             : hint);
            result_.evidence += fmt::format("  line {}:\n{}", story_[at].span.line, plain.reactions[at]);
        } else if (story_[at].verb == Verb::then) {
            const bool stimulated = std::ranges::any_of(std::span(story_).first(at),
                                                        [](const Line& each) { return each.verb == Verb::when; });
            for (std::size_t when = 0; when < at && hint.empty(); ++when) hint = stoppage(when, at);
            if (hint.empty())
                hint = stimulated ? "expect something that only a 'when' brings about, or make it a 'check' if it is a "
                                    "side condition"
                                  : "add the 'when' that should cause it; if time alone does, write 'when wait 5s', "
                                    "and then what holds by that time";
            add(story_[at], "vacuous",
                (stimulated ? "this holds whichever 'when' is withheld, so it proves nothing"
                            : "no 'when' comes before this, so it proves nothing") +
                    with,
                hint);
        }
    }

    const Production& production_;
    const std::vector<Line>& story_;
    ScenarioResult& result_;
    Proof proof_;
};

}  // namespace

bool judge(const Scenario& scenario, const TestOptions& options, ScenarioResult& result,
           const std::function<bool(double)>& go_on) {
    const std::uint32_t seeds = std::max(1U, options.seeds.value_or(scenario.seeds));
    const double all = static_cast<double>(scenario.productions.size()) * seeds;
    double begun = 0;
    const auto before_seed = [&] { return !go_on || go_on(begun++ / all); };
    for (const Production& production : scenario.productions) {
        if (!Judge(production, result).run(options.seed.value_or(scenario.seed), seeds, before_seed)) return false;
        if (!result.passed()) break;
    }
    return true;
}

}  // namespace mobwright::testkit
