#include "play/timeline.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "play/stopwatch.hpp"
#include "record/codec.hpp"

namespace mobwright::play {
namespace {

/// Saves take at most one part in this many of the time.
constexpr double steps_to_a_save = 5;

std::size_t weight_of(const world::Input& input) {
    return sizeof(Tick) + sizeof input + input.text.size() + input.bytes.size() +
           input.values.size() * sizeof(record::Var);
}

bool is_same(const Content& one, const Content& other) { return &content::game_of(one) == &content::game_of(other); }

Finding divergence_of(const Divergence& divergence) {
    return {.code = "diverged",
            .message = "played again, the world differs from its recording at tick " + std::to_string(divergence.tick) +
                       ", and last agreed at tick " + std::to_string(divergence.agreed_at)};
}

}  // namespace

Timeline::Timeline(World world, const TimelineLimits& limits)
    : world_(std::move(world)), limits_(limits), last_(world_.tick()) {
    begin_chapter(false);
}

Result<Timeline> Timeline::of_recording(std::span<const std::byte> recording, std::vector<Finding>& findings) {
    // All that is read below has passed this, as far as the divergence.
    const Result<Replay> checked = replay(recording);
    if (!checked) return checked.error();
    if (checked->divergence) findings.push_back(divergence_of(*checked->divergence));
    if (!checked->same_rules) {
        findings.push_back({.severity = Severity::warning,
                            .code = "other_rules",
                            .message = "a release with other rules made this recording, so it may play differently"});
    }
    base::Reader in = *base::open_file(world::recording_format, recording);
    static_cast<void>(in.varint());
    std::optional<Timeline> line;
    while (!in.rest().empty()) {
        const base::Bytes pack = in.block();
        const Content content = pack.empty() ? line->world_.content() : *read_pack(pack);
        World loaded = *World::load(content, in.block());
        record::NameTable names = record::NameTable::read(in);
        names.bind(content::game_of(content));
        if (line && line->last_ == loaded.tick()) {
            line->world_ = std::move(loaded);
            line->begin_chapter(false);
        } else {
            line.emplace(std::move(loaded));
        }
        for (base::Reader entries(in.block()); !entries.rest().empty();) {
            const auto entry = static_cast<world::Entry>(entries.varint());
            line->step_to(line->last_ + static_cast<Tick>(entries.varint()));
            if (entry == world::Entry::hash) {
                static_cast<void>(entries.fixed());
                if (checked->divergence && checked->divergence->tick == line->last_) return std::move(*line);
            } else if (entry == world::Entry::input) {
                world::Input input;
                record::Decoder(entries, names, line->last_).get(input);
                static_cast<void>(line->perform(input));
            }
            line->events();
        }
    }
    return std::move(*line);
}

std::span<const Event> Timeline::events() {
    const std::span<const Event> latest = world_.events();
    if (std::exchange(has_news_, false)) chronicle_.add(world_, latest);
    return latest;
}

void Timeline::step() { step_to(world_.tick() + 1); }

void Timeline::step_to(Tick tick) {
    for (const Tick start = world_.tick(); world_.tick() < tick;) {
        const Tick now = world_.tick();
        // Where an event happened, and to whom, is known only while it is fresh.
        if (now > start) events();
        // Ticks in which nothing is due are passed over, as far as the next call or chapter.
        Tick next = tick == now + 1 ? tick : std::clamp(world_.next_deadline().value_or(tick), now + 1, tick);
        if (call_ < chapters_[chapter_].calls.size()) next = std::min(next, chapters_[chapter_].calls[call_].tick);
        if (chapter_ + 1 < chapters_.size()) next = std::min(next, chapters_[chapter_ + 1].tick);
        const Stopwatch watch;
        world_.step(next - now);
        step_seconds_ = watch.seconds();
        if (world_.tick() < next) return;
        if (next <= last_) {
            replay_calls();
            continue;
        }
        last_ = next;
        has_news_ = true;
        seconds_until_save_ -= step_seconds_;
        if (seconds_until_save_ <= 0 || next - chapters_.back().tick >= limits_.replay_ticks) begin_chapter(true);
    }
}

void Timeline::replay_calls() {
    for (;;) {
        const std::deque<Call>& calls = chapters_[chapter_].calls;
        // Each is refused now just as it was then.
        for (; call_ < calls.size() && calls[call_].tick <= world_.tick(); ++call_)
            static_cast<void>(world::perform(world::state_of(world_), calls[call_].input));
        if (chapter_ + 1 == chapters_.size() || chapters_[chapter_ + 1].tick > world_.tick()) return;
        if (!chapters_[chapter_ + 1].follows) {
            if (!enter(chapter_ + 1)) return branch();
        } else {
            ++chapter_;
            call_ = 0;
        }
    }
}

Result<> Timeline::enter(std::size_t chapter) {
    Result<World> loaded = World::load(chapters_[chapter].content, chapters_[chapter].save);
    if (!loaded) return loaded.error();
    world_ = std::move(*loaded);
    chapter_ = chapter;
    call_ = 0;
    return {};
}

Result<> Timeline::seek(Tick tick) {
    events();
    tick = std::clamp(tick, first(), last_);
    const auto after = std::ranges::upper_bound(chapters_, tick, {}, &Chapter::tick);
    const auto chapter = static_cast<std::size_t>(after - chapters_.begin()) - 1;
    if (chapter != chapter_ || tick < world_.tick()) {
        if (Result<> entered = enter(chapter); !entered) return entered;
        replay_calls();
    }
    step_to(tick);
    events();
    return {};
}

void Timeline::branch() {
    for (; chapters_.size() > chapter_ + 1; chapters_.pop_back()) bytes_ -= chapters_.back().bytes;
    Chapter& chapter = chapters_.back();
    for (; chapter.calls.size() > call_; chapter.calls.pop_back()) {
        chapter.bytes -= weight_of(chapter.calls.back().input);
        bytes_ -= weight_of(chapter.calls.back().input);
    }
    // How long this chapter takes to replay is no longer known.
    if (is_past()) seconds_until_save_ = 0;
    last_ = world_.tick();
    chronicle_.forget_after(last_);
    has_news_ = true;
}

Result<ActorId> Timeline::perform(const world::Input& input) {
    branch();
    if (chapters_.back().bytes - chapters_.back().save.size() > limits_.bytes / 4) begin_chapter(true);
    chapters_.back().calls.push_back({last_, input});
    chapters_.back().bytes += weight_of(input);
    bytes_ += weight_of(input);
    ++call_;
    if (bytes_ > limits_.bytes) forget_the_oldest();
    const Stopwatch watch;
    Result<ActorId> done = world::perform(world::state_of(world_), input);
    seconds_until_save_ -= watch.seconds();
    return done;
}

Result<> Timeline::reload(const Content& content, const ReloadOptions& options) {
    if (Result<> reloaded = world_.reload(content, options); !reloaded) return reloaded;
    branch();
    begin_chapter(false);
    return {};
}

void Timeline::begin_chapter(bool follows) {
    const Stopwatch watch;
    Chapter& chapter = chapters_.emplace_back(Chapter{world_.content(), world_.tick(), world_.save(), follows});
    chapter.save.shrink_to_fit();
    // An empty deque holds a block of its own.
    chapter.bytes = sizeof chapter + 1024 + chapter.save.size();
    bytes_ += chapter.bytes;
    chapter_ = chapters_.size() - 1;
    call_ = 0;
    seconds_until_save_ = std::max(limits_.replay_seconds, steps_to_a_save * watch.seconds());
    if (!follows || bytes_ > limits_.bytes) forget_the_oldest();
}

void Timeline::forget_the_oldest() {
    std::size_t contents = 1;
    for (std::size_t at = 1; at < chapters_.size(); ++at)
        contents += is_same(chapters_[at - 1].content, chapters_[at].content) ? 0U : 1U;
    for (; chapter_ > 0 && (bytes_ > limits_.bytes || contents > limits_.contents); --chapter_) {
        contents -= is_same(chapters_[0].content, chapters_[1].content) ? 0U : 1U;
        bytes_ -= chapters_.front().bytes;
        chapters_.pop_front();
    }
}

}  // namespace mobwright::play
