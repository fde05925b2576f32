#include "world/state.hpp"

#include <algorithm>
#include <utility>

#include "rules/birth.hpp"
#include "rules/commands.hpp"
#include "rules/motion.hpp"
#include "rules/natives.hpp"
#include "rules/sleep.hpp"
#include "rules/states.hpp"
#include "rules/stats.hpp"
#include "rules/turn.hpp"

namespace mobwright::world {

State::State(const Content& from, const record::World& own, Tick tick, EventTypes wanted)
    : content(from),
      game(content::game_of(from)),
      record(own),
      now(tick),
      levels(game.levels.size()),
      next_turns(game.levels.size(), no_turn) {
    worker.natives = &rules::natives();
    worker.wanted = wanted;
    worker.registers.resize(sim::registers_for(game));
    worker.minted.resize(game.items.size());
    tuning = rules::tune(game, record.seed, record.difficulty, worker);
    tuning.open_levels.resize(game.levels.size());
}

sim::Level& State::open(const record::Level& level) {
    tuning.open_levels[level.name.index] = true;
    if (issuers.size() <= level.issuer) issuers.resize(std::size_t{level.issuer} + 1);
    issuers[level.issuer] = level.name;
    return *(levels[level.name.index] = std::make_unique<sim::Level>(level, game[level.name]));
}

Found State::find(ActorId id) const {
    const auto in = [&](LevelId name) {
        sim::Level* level = levels[name.index].get();
        const sim::Slot slot = level->actors.find(id);
        return slot == sim::no_slot ? Found{} : Found{level, slot};
    };
    const std::uint64_t issuer = id.value >> base::serial_bits;
    if (const LevelId home = issuer < issuers.size() ? issuers[static_cast<std::size_t>(issuer)] : LevelId{}) {
        if (const Found found = in(home)) return found;
    }
    const auto abroad = foreigners.find(id.value);
    return abroad == foreigners.end() ? Found{} : in(abroad->second);
}

bool State::is_live(Ref ref) const {
    const Found found = find(ref.id());
    return found && found.level->actors.lives_in(found.slot, ref);
}

void State::renew_issuer(sim::Level& level) {
    if (record.issuers == base::last_issuer) return;
    issuers[level.record.issuer] = {};
    level.record.issuer = ++record.issuers;
    level.record.serial = 0;
    issuers.resize(std::size_t{record.issuers} + 1);
    issuers.back() = level.record.name;
    for (const sim::SlotOfId& each : level.actors.by_id()) foreigners[each.id] = level.record.name;
}

void State::rest(sim::Level& level) {
    rules::rest_level(scene(level));
    for (const ActorId id : level.foreigners) {
        if (level.actors.find(id) != sim::no_slot) {
            foreigners[id.value] = level.record.name;
        } else if (const auto entry = foreigners.find(id.value);
                   entry != foreigners.end() && entry->second == level.record.name) {
            foreigners.erase(entry);
        }
    }
    level.foreigners.clear();
    if (level.record.serial > base::last_serial / 2) renew_issuer(level);
    next_turns[level.record.name.index] = rules::next_turn(game, level, now, false).value_or(no_turn);
}

void State::deliver(sim::Letter& letter) {
    const Found receiver = find(letter.command.to.id());
    if (!receiver && letter.command.order != sim::Order::give) return;
    sim::Level& level = receiver ? *receiver.level : *levels[letter.command.spot.level.index];
    letter.command.hint = receiver.slot;
    letter.command.values = worker.keep(letter.values);
    worker.chain.depth = letter.command.depth;
    receiver ? worker.queue.push_back(letter.command) : rules::abandon(scene(level), letter.command);
    rules::drain(scene(level));
    rest(level);
}

void State::deliver() {
    // Each delivery is a chain of its own, so those that multiply across levels need this budget too.
    const std::size_t affordable = worker.letters.size() + sim::budget::commands;
    std::size_t traveller = 0;
    std::size_t letter = 0;
    while (traveller < worker.travellers.size() || letter < worker.letters.size()) {
        // Travellers go first, so that every letter finds its receiver somewhere.
        if (traveller < worker.travellers.size()) {
            const sim::Traveller next = std::move(worker.travellers[traveller++]);
            sim::Level& level = *levels[next.to.level.index];
            worker.chain.depth = next.depth;
            rules::settle(scene(level), rules::arrive(scene(level), next));
            rules::drain(scene(level));
            rest(level);
        } else {
            sim::Letter next = std::move(worker.letters[letter++]);
            if (letter > affordable) next.command.depth = sim::budget::depth + 1;
            deliver(next);
        }
    }
    worker.travellers.clear();
    worker.letters.clear();
}

void populate(State& state, sim::Level& level) {
    const sim::Scene scene = state.scene(level);
    const std::vector<content::Placement>& placements = state.game[level.record.name].placements;
    const auto omitted = [&](const content::Placement& placement) {
        return std::ranges::any_of(state.game[state.record.difficulty].omits, [&](Name tag) {
            return content::has(placement.tags, tag) || content::has(state.game[placement.kind].traits.tags, tag);
        });
    };
    // They may refer to each other, so all have their ids before any is made, and all are made before any runs.
    std::vector<Ref> refs;
    refs.reserve(placements.size());
    std::size_t count = 0;
    for (const content::Placement& each : placements)
        refs.push_back(omitted(each) ? Ref{} : rules::future_ref(scene, count++));
    for (std::size_t at = 0; at < placements.size(); ++at) {
        if (!refs[at]) continue;
        for (const content::Placement::Preset& preset : placements[at].presets) {
            const Word value = preset.link ? refs[static_cast<std::size_t>(preset.value.bits)] : preset.value;
            state.worker.values.push_back({preset.var, 0, state.game[preset.var].type, value});
        }
        rules::Birth birth{.kind = placements[at].kind,
                           .at = placements[at].at,
                           .heading = placements[at].facing,
                           .presets = state.worker.values_from(0)};
        // A door stands where it was put, even in a wall.
        if (state.game[birth.kind].vital) rules::make_room(scene, birth);
        rules::create(scene, birth);
        rules::drain(scene);
    }
    for (const Ref ref : refs) {
        state.worker.send(sim::Order::begin, ref, {});
        rules::drain(scene);
    }
    rules::review_sleep(scene);
    state.rest(level);
}

}  // namespace mobwright::world
