#include <algorithm>
#include <utility>

#include "record/codec.hpp"
#include "world/input.hpp"

namespace mobwright {
namespace {

/// Between two entries. It leaves room for a world that is busier than it was, as under other rules.
constexpr Tick most_busy_ticks = 10 * world::ticks_between_entries;

Error malformed(std::string_view why) { return base::malformed(world::recording_format, why); }

class Player {
public:
    Player(const ReplayOptions& options, bool same_rules) : options_(options), same_rules_(same_rules) {}

    Result<> play_segment(base::Reader& in) {
        const base::Bytes pack = in.block();
        const base::Bytes save = in.block();
        record::NameTable names = record::NameTable::read(in);
        base::Reader entries(in.block());
        if (in.failed() || (pack.empty() && !world_)) return malformed("a segment cannot be read");
        Result<Content> content = pack.empty() ? world_->content() : read_pack(pack);
        if (!content) return content.error();
        if (!names.bind(content::game_of(*content))) return malformed("it names what its own game lacks");
        Result<World> loaded = World::load(*content, save, {options_.events, options_.invariants});
        if (!loaded) return loaded.error();
        world_ = std::move(*loaded);
        agreed_at_ = world_->tick();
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
        world::State& state = world::state_of(*world_);
        for (Tick left = most_busy_ticks; left > 0 && state.now < tick; --left) {
            const Tick end = tick - state.now <= left ? tick : std::min(tick, world_->next_deadline().value_or(tick));
            // The events are kept for the caller, however many steps this takes.
            world::advance(state, end - state.now);
        }
        return state.now >= tick;
    }

    void play_entry(base::Reader& in, const record::NameTable& names) {
        world::State& state = world::state_of(*world_);
        const auto entry = static_cast<world::Entry>(in.bounded(static_cast<unsigned>(world::Entry::mark)));
        const Tick tick =
            state.now + static_cast<Tick>(in.bounded(static_cast<std::uint64_t>(record::last_tick - state.now)));
        stopped_ = options_.until && tick > *options_.until;
        overran_ = !step_to(stopped_ ? *options_.until : tick);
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

    const ReplayOptions& options_;
    bool same_rules_;
    bool stopped_ = false;
    bool overran_ = false;
    Tick agreed_at_ = 0;
    std::optional<World> world_;
    std::optional<Divergence> divergence_;
    std::optional<Error> past_limit_;
};

}  // namespace

Result<Replay> replay(std::span<const std::byte> recording, const ReplayOptions& options) {
    Result<base::Reader> in = base::open_file(world::recording_format, recording);
    if (!in) return in.error();
    Player player(options, in->varint() == world::rules_version);
    while (!player.done() && !in->rest().empty()) {
        if (const Result<> played = player.play_segment(*in); !played) return played.error();
    }
    return std::move(player).finish();
}

}  // namespace mobwright
