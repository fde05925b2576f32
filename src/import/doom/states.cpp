#include "import/doom/states.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <string_view>

#include "import/doom/calls.hpp"

namespace mobwright::import::doom {
namespace {

/// Rules are inlined, so a script cannot be of any length.
constexpr std::size_t most_frames = 40;

std::string picture_of(const State& frame) {
    constexpr std::int32_t bright = 0x8000;
    const std::int32_t letter = frame.frame & (bright - 1);
    return fmt::format("show('{} {}{}')", sprite_name(frame.sprite),
                       letter < 26 ? std::string(1, static_cast<char>('A' + letter)) : std::to_string(letter),
                       (frame.frame & bright) != 0 ? "*" : "");
}

class Cutter {
public:
    Cutter(const Sort& sort, bool corpse, Job& job) : sort_(sort), thing_(sort.thing), corpse_(corpse), job_(job) {}

    States cut() {
        enter_all();
        while (!pending_.empty()) {
            const auto [index, family] = pending_.front();
            pending_.pop_front();
            follow(index, family);
        }
        break_rings();
        for (const std::int32_t index : order_) {
            if (Reached& frame = reached_.at(index); frame.starts && frame.name.empty()) {
                frame.name = fmt::format("{}_{}", frame.family, ++family_sizes_[frame.family] + 1);
            }
        }
        if (states_.starts_apart) states_.scripts.emplace_back("spawned", first_frame());
        for (const std::int32_t index : order_) write_states_at(index);
        return std::move(states_);
    }

private:
    struct Reached {
        std::string_view family{};  ///< The entry from which it was first reached.
        Call call{};
        std::int32_t tics = 0;
        bool starts = false;  ///< A state starts here.
        std::string name{};
    };

    /// One that nothing defines waits for ever.
    [[nodiscard]] State frame_at(std::int32_t index) const {
        const auto found = job_.tables.states.find(index);
        return found != job_.tables.states.end() ? found->second : State{.next = index};
    }

    void enter_all() {
        if (corpse_) {
            enter("death");
            enter("gib");
            return;
        }
        enter("idle");
        const State first = frame_at(thing_.spawn.state);
        const bool plain = first.action.empty() && first.tics != 0 && !sort_.is_monster();
        states_.starts_apart = thing_.spawn.state != 0 && !plain && sort_.number != player_number;
        if (sort_.is_missile()) enter("death");
        if (!sort_.is_creature() || sort_.number == player_number) return;
        for (const std::string_view entry : {"run", "pain", "raise"}) enter(entry);
    }

    void enter(std::string_view entry) {
        const std::map<std::string_view, Entry> all{
            {"idle", thing_.spawn}, {"run", thing_.see},     {"melee", thing_.melee}, {"missile", thing_.missile},
            {"pain", thing_.pain},  {"death", thing_.death}, {"gib", thing_.gib},     {"raise", thing_.raise}};
        enter(entry, all.at(entry).state);
    }

    void enter(std::string_view entry, std::int32_t index) {
        if (index == 0 || !entries_.emplace(entry, index).second) return;
        // An attack comes before pain, so that what they share is named after the attack.
        const bool attack = entry == "melee" || entry == "missile" || entry == "heal";
        const auto later = std::ranges::find_if(pending_, [](const auto& each) { return each.second == "pain"; });
        pending_.insert(attack ? later : pending_.end(), {index, entry});
    }

    void follow(std::int32_t start, std::string_view family) {
        std::int32_t index = start;
        for (std::size_t length = 0; index != 0 && !reached_.contains(index); ++length) {
            const State frame = frame_at(index);
            const Call call = call_for(frame, sort_, job_);
            reached_[index] = {.family = family, .call = call, .tics = frame.tics, .starts = length % most_frames == 0};
            order_.push_back(index);
            for (const std::string_view entry : call.entries) enter(entry);
            if (call.heals) enter("heal", *call.jump);
            if (call.jump) pending_.emplace_back(*call.jump, family);
            flies_ = flies_ || call.flies;
            states_.reshapes = states_.reshapes || call.reshapes;
            index = frame.tics < 0 ? 0 : frame.next;
        }
        if (index != 0) reached_.at(index).starts = true;
        const auto entry = entries_.find(family);
        if (start != 0 && entry->second == start && reached_.at(start).name.empty()) reached_.at(start).name = family;
        if (start == thing_.spawn.state && states_.starts_apart && after_first() != start) {
            if (const auto second = reached_.find(after_first()); second != reached_.end())
                second->second.starts = true;
        }
    }

    static bool may_leave(const Call& call) { return call.jump && !call.heals; }

    /// Doom would go round such a ring for ever, within one tic. A ring with a jump in it may well be left.
    void break_rings() {
        std::map<std::int32_t, std::int32_t> walk_of;
        for (const std::int32_t first : order_) {
            std::int32_t index = first;
            while (index != 0 && reached_.at(index).tics == 0 && !may_leave(reached_.at(index).call) &&
                   walk_of.emplace(index, first).second) {
                const std::int32_t next = frame_at(index).next;
                if (const auto met = walk_of.find(next); met != walk_of.end() && met->second == first) {
                    reached_.at(index).tics = 1;
                    job_.left_out.add({"rings of 0-tic frames", "they would freeze Doom; here each turn takes a tic"},
                                      fmt::format("Frame {}", index));
                }
                index = next;
            }
        }
    }

    /// Where a new thing goes from its first frame. Two frames that differ only in their picture need not be parted.
    [[nodiscard]] std::int32_t after_first() const {
        const State first = frame_at(thing_.spawn.state);
        const State second = frame_at(first.next);
        const bool twins = second.next == thing_.spawn.state && second.action == first.action &&
                           second.tics == first.tics && (first.action == "Look" || first.action == "Tracer");
        return twins ? thing_.spawn.state : first.next;
    }

    [[nodiscard]] std::string go_to(std::int32_t index) const {
        return index == 0 ? "remove(self)" : "goto " + reached_.at(index).name;
    }

    [[nodiscard]] std::string preamble() const { return flies_ || sort_.is_missile() ? "fly_on()\n" : ""; }

    /// Spawning runs no action, and a first frame of no length sticks.
    [[nodiscard]] std::string first_frame() const {
        const State first = frame_at(thing_.spawn.state);
        const std::int32_t tics = sort_.is_missile() && first.tics == 0 ? 1 : first.tics;
        if (tics <= 0) return fmt::format("{}; wait never\ngoto idle\n", picture_of(first));
        return fmt::format("{}; wait first_wait({})\n{}\n", picture_of(first), tics, go_to(after_first()));
    }

    [[nodiscard]] std::string line_for(std::int32_t index) const {
        const State frame = frame_at(index);
        const Reached& own = reached_.at(index);
        std::string call = own.call.script;
        if (const auto jump = own.call.jump)
            call.replace(call.find('@'), 1, *jump == 0 ? "gone" : reached_.at(*jump).name);
        std::string length = std::to_string(own.tics);
        if ((frame.flags & fast_flag) != 0) length = fmt::format("quick({})", length);
        if (own.name == "death" || own.name == "gib") length = fmt::format("shortened({})", length);

        std::string line = own.tics != 0 ? picture_of(frame) : "";
        const bool branches = call.find(": ") != std::string::npos;
        const auto add = [&](const std::string& part) {
            if (!part.empty()) line += (line.empty() ? "" : branches ? "\n" : "; ") + part;
        };
        add(call);
        add(own.tics > 0 ? "wait " + length : own.tics < 0 && corpse_ ? "lie_still()" : "");
        return line.empty() ? line : line + '\n';
    }

    [[nodiscard]] std::string script_from(std::int32_t start) const {
        std::string script = reached_.at(start).family == "death" ? "" : preamble();
        for (std::int32_t index = start;;) {
            script += line_for(index);
            const std::int32_t tics = reached_.at(index).tics;
            index = frame_at(index).next;
            if (tics < 0 || (index == start && tics > 0)) return script;
            if (index == 0 || reached_.at(index).starts) return script + go_to(index) + '\n';
        }
    }

    void write_states_at(std::int32_t index) {
        const Reached& frame = reached_.at(index);
        if (!frame.starts) return;
        states_.scripts.emplace_back(frame.name, script_from(index));
        for (const auto& [entry, start] : entries_) {
            // No rule goes to "heal": a frame names where it goes.
            if (start == index && entry != frame.name && entry != "heal")
                states_.scripts.emplace_back(entry, go_to(index) + '\n');
        }
    }

    const Sort& sort_;
    const Thing& thing_;
    bool corpse_;
    Job& job_;
    std::map<std::string_view, std::int32_t> entries_;
    std::deque<std::pair<std::int32_t, std::string_view>> pending_;
    std::map<std::int32_t, Reached> reached_;
    std::vector<std::int32_t> order_;
    std::map<std::string_view, int> family_sizes_;
    bool flies_ = false;
    States states_;
};

}  // namespace

States states_of(const Sort& sort, Job& job) { return Cutter{sort, false, job}.cut(); }
States states_of_corpse(const Sort& sort, Job& job) { return Cutter{sort, true, job}.cut(); }

}  // namespace mobwright::import::doom
