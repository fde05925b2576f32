#include "world/replay.hpp"

#include <algorithm>
#include <utility>

#include "record/codec.hpp"
#include "world/input.hpp"

namespace mobwright {
namespace {

/// Between two entries. It leaves room for a world that is busier than it was, as under other rules.
constexpr Tick most_busy_ticks = 10 * world::ticks_between_entries;

Error malformed(std::string_view why) { return base::malformed(world::recording_format, why); }

struct Segment {
    explicit Segment(base::Reader& in)
        : pack(in.block()), save(in.block()), names(record::NameTable::read(in)), entries(in.block()) {}

    base::Bytes pack;
    base::Bytes save;
    record::NameTable names;
    base::Reader entries;
};

/// As far as the segments can be read.
Tick ticks_in(base::Reader segments) {
    Tick total = 0;
    while (!segments.rest().empty()) {
        Segment segment(segments);
        for (base::Reader& in = segment.entries; !in.rest().empty();) {
            const auto entry = static_cast<world::Entry>(in.bounded(static_cast<unsigned>(world::Entry::mark)));
            total += static_cast<Tick>(in.bounded(static_cast<std::uint64_t>(record::last_tick - total)));
            world::Input input;
            if (entry == world::Entry::hash) in.fixed();
            if (entry == world::Entry::input) record::Decoder(in, segment.names, record::last_tick).get(input);
        }
    }
    return total;
}

class Player {
public:
    Player(const ReplayOptions& options, bool same_rules) : options_(options), same_rules_(same_rules) {}

    void watch(const world::ReplayWatcher& watcher, Tick total) {
        watcher_ = watcher;
        total_ = total;
    }

    Result<> play_segment(base::Reader& in) {
        auto [pack, save, names, entries] = Segment(in);
        if (in.failed() || (pack.empty() && !world_)) return malformed("a segment cannot be read");
        Result<Content> content = pack.empty() ? world_->content() : read_pack(pack);
        if (!content) return content.error();
        if (!names.bind(content::game_of(*content))) return malformed("it names what its own game lacks");
        Result<World> loaded = World::load(*content, save, {options_.events, options_.invariants});
        if (!loaded) return loaded.error();
        world_ = std::move(*loaded);
        agreed_at_ = world_->tick();
        if (options_.until) total_ = std::min(total_, played_ + std::max(*options_.until, agreed_at_) - agreed_at_);
        while (!done() && !entries.rest().empty()) play_entry(entries, names);
        if (overran_) return malformed("its world runs for more than 10,000 ticks between two entries");
        if (entries.failed()) return past_limit_.value_or(malformed("an input cannot be read"));
        return {};
    }

    [[nodiscard]] bool done() const { return stopped_ || divergence_ || (world_ && !world_->violations().empty()); }

    Result<Replay> finish() && {
        if (!world_) return malformed("it has no segment");
        return Replay{std::move(*world_), divergence_, same_rules_};
    }

private:
    /// Ticks in which nothing is due cost nothing, and are not counted.
    bool step_to(Tick tick) {
        constexpr Tick between_looks = 16;
        world::State& state = world::state_of(*world_);
        const auto goal = [&] { return std::min(tick, options_.until.value_or(tick)); };
        for (Tick left = most_busy_ticks; left > 0 && state.now < goal(); --left) {
            const Tick next =
                goal() - state.now <= left ? state.now + between_looks : world_->next_deadline().value_or(tick);
            const Tick ticks = std::min(goal(), next) - state.now;
            // The events are kept for the caller, however many steps this takes.
            world::advance(state, ticks);
            played_ += ticks;
            if (watcher_ && !watcher_(played_, total_)) options_.until = state.now;
        }
        return state.now >= goal();
    }

    void play_entry(base::Reader& in, const record::NameTable& names) {
        world::State& state = world::state_of(*world_);
        const auto entry = static_cast<world::Entry>(in.bounded(static_cast<unsigned>(world::Entry::mark)));
        const Tick tick =
            state.now + static_cast<Tick>(in.bounded(static_cast<std::uint64_t>(record::last_tick - state.now)));
        overran_ = !step_to(tick);
        stopped_ = options_.until && tick > *options_.until;
        if (overran_) return in.fail();
        if (stopped_ || entry == world::Entry::mark) return;
        if (entry == world::Entry::hash) {
            const std::uint64_t hash = in.fixed();
            if (same_rules_ && !in.failed() && hash != world_->hash()) divergence_ = {tick, agreed_at_};
            agreed_at_ = tick;
            return;
        }
        world::Input input;
        record::Decoder decoder(in, names, tick);
        decoder.get(input);
        past_limit_ = decoder.past_limit();
        if (in.failed() || !world::is_possible(input, state.game)) return in.fail();
        // It is refused now just as it was then.
        static_cast<void>(world::perform(state, input));
    }

    ReplayOptions options_;
    world::ReplayWatcher watcher_;
    Tick played_ = 0;
    Tick total_ = 0;
    bool same_rules_;
    bool stopped_ = false;
    bool overran_ = false;
    Tick agreed_at_ = 0;
    std::optional<World> world_;
    std::optional<Divergence> divergence_;
    std::optional<Error> past_limit_;
};

}  // namespace

Result<Replay> world::replay(base::Bytes recording, const ReplayOptions& options, const ReplayWatcher& watcher) {
    Result<base::Reader> in = base::open_file(world::recording_format, recording);
    if (!in) return in.error();
    Player player(options, in->varint() == world::rules_version);
    if (watcher) player.watch(watcher, ticks_in(*in));
    while (!player.done() && !in->rest().empty()) {
        if (const Result<> played = player.play_segment(*in); !played) return played.error();
    }
    return std::move(player).finish();
}

Result<Replay> replay(std::span<const std::byte> recording, const ReplayOptions& options) {
    return world::replay(recording, options, {});
}

}  // namespace mobwright
