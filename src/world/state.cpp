#include "world/state.hpp"

#include <utility>

#include "rules/commands.hpp"
#include "rules/indexes.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/natives.hpp"
#include "rules/states.hpp"
#include "rules/stats.hpp"
#include "rules/turn.hpp"
#include "world/border.hpp"
#include "world/values.hpp"

namespace mobwright::world {

void equip(sim::Worker& worker, const content::Game& game) {
    worker.natives = &rules::natives();
    worker.stack = sim::stack_for(game);
    worker.minted.resize(game.items.size());
}

State::State(const Content& from, const record::World& own, Tick tick, const LoadOptions& options,
             const sim::Tuning* tuned)
    : content(from),
      game(content::game_of(from)),
      record(own),
      now(tick),
      levels(game.levels.size()),
      next_turns(game.levels.size(), no_turn),
      wanted(options.events) {
    equip(worker, game);
    worker.wanted = wanted;
    if (options.invariants) invariants = std::make_unique<Invariants>(worker.wanted);
    tuning = tuned != nullptr ? *tuned : rules::tune(game, record.seed, record.difficulty, worker);
    tuning.open_levels.assign(game.levels.size(), false);
    tuning.hosted = record.hosted;
}

sim::Level& State::open(const record::Level& level) {
    tuning.open_levels[level.name.index] = true;
    if (issuers.size() <= level.issuer) issuers.resize(std::size_t{level.issuer} + 1);
    issuers[level.issuer] = level.name;
    return *(levels[level.name.index] = std::make_unique<sim::Level>(level, game[level.name]));
}

sim::Level& State::open(LevelId name) { return open({.name = name, .issuer = ++record.issuers}); }

Result<LevelId> State::level_named(NameRef name) const {
    if (!name.empty()) {
        const Result<Name> found = resolve(game, name, content::Expect::level);
        if (!found) return found.error();
        return game[*found].level;
    }
    LevelId level = game.settings.level;
    if (!levels[level.index]) for_each_level([&](const sim::Level& other) { level = other.record.name; });
    return level;
}

sim::Slot State::admit(sim::Level& level, const record::Actor& actor, rules::Admission how) {
    for (const record::Stack& stack : actor.detail.items) worker.mint(stack.item, stack.count);
    const bool was_quiet = std::exchange(worker.quiet, true);
    const sim::Slot slot = rules::admit(scene(level), actor, how);
    worker.quiet = was_quiet;
    return slot;
}

void State::finish_admitting() {
    for_each_level([&](sim::Level& level) {
        level.keeper_came = false;
        rest(level);
    });
}

Found State::find(ActorId id) const {
    const auto in = [&](sim::Level* level) {
        const sim::Slot slot = level == nullptr ? sim::no_slot : level->actors.find(id);
        return slot == sim::no_slot ? Found{} : Found{level, slot};
    };
    if (const Found found = in(level_of_issuer(id))) return found;
    const auto abroad = foreigners.find(id.value);
    return abroad == foreigners.end() ? Found{} : in(levels[abroad->second.index].get());
}

bool State::is_live(Ref ref) const {
    const Found found = find(ref.id());
    return found && found.level->actors.lives_in(found.slot, ref);
}

void State::change_issuer(sim::Level& level, std::uint32_t issuer) {
    issuers[level.record.issuer] = {};
    level.record.issuer = issuer;
    level.record.serial = 0;
    if (issuers.size() <= issuer) issuers.resize(std::size_t{issuer} + 1);
    issuers[issuer] = level.record.name;
    for (const sim::SlotOfId& each : level.actors.by_id()) foreigners[each.id] = level.record.name;
}

void State::rest(sim::Level& level) {
    rest_alone(scene(level));
    update_directory(level);
}

void State::rest_alone(const sim::Scene& worked) {
    rules::rest_level(worked);
    next_turns[worked.level.record.name.index] = rules::next_turn(game, worked.level, now, false).value_or(no_turn);
}

void State::update_directory(sim::Level& level) {
    for (const ActorId id : level.foreigners) {
        if (level.actors.find(id) != sim::no_slot) {
            foreigners[id.value] = level.record.name;
        } else if (const auto entry = foreigners.find(id.value);
                   entry != foreigners.end() && entry->second == level.record.name) {
            foreigners.erase(entry);
        }
    }
    level.foreigners.clear();
    if (level.record.serial > base::last_serial / 2 && record.issuers < base::last_issuer)
        change_issuer(level, ++record.issuers);
}

void State::pause() {
    deliver();
    const std::span<const Event> fresh = reading.take_fresh();
    if (invariants) invariants->check(*this, fresh);
    if (border == nullptr) return;
    for (Event event : fresh) {
        if (!event.text.empty()) event.text = border->log.keep(std::string(event.text));
        border->log.events.push_back(event);
    }
}

void State::deliver(sim::Letter& letter) {
    const Found receiver = find(letter.command.to.id());
    if (border != nullptr && (receiver ? is_copy(receiver) : border->partial)) {
        if (letter.command.order == sim::Order::give)
            worker.mint(game[letter.command.name].item, -rules::item_count(letter.command.amount));
        border->letters.push_back(std::move(letter));
        return;
    }
    if (!receiver && letter.command.order != sim::Order::give) return;
    sim::Level& level = receiver ? *receiver.level : *levels[letter.command.spot.level.index];
    letter.command.hint = receiver.slot;
    letter.command.values = worker.keep(letter.values);
    worker.chain.depth = letter.command.depth;
    if (receiver) {
        worker.queue.add(letter.command);
    } else {
        rules::abandon(scene(level), letter.command);
    }
    rules::drain(scene(level));
    rest(level);
}

void State::deliver() {
    worker.chain.restart();
    if (worker.letters.empty() && worker.travellers.empty()) return;
    // Each delivery is a chain of its own, so those that multiply across levels need this budget too.
    const auto posted = [&] { return worker.letters.size() + worker.travellers.size(); };
    const std::size_t affordable = posted() + sim::budget::commands;
    const auto depth_of = [&](std::uint16_t depth) {
        return posted() > affordable ? std::uint16_t{sim::budget::depth + 1} : depth;
    };
    const std::size_t reviewable = worker.travellers.size() + sim::budget::depth;
    bool reported = false;
    std::size_t traveller = 0;
    std::size_t letter = 0;
    while (traveller < worker.travellers.size() || letter < worker.letters.size()) {
        // One fault speaks for all that are cut short.
        worker.chain.reported = posted() > affordable && std::exchange(reported, true);
        // Travellers go first, so that every letter finds its receiver somewhere.
        if (traveller < worker.travellers.size()) {
            sim::Traveller next = std::move(worker.travellers[traveller++]);
            if (border != nullptr && border->partial) {
                for (const record::Stack& stack : next.actor.detail.items) worker.mint(stack.item, -stack.count);
                border->travellers.push_back(std::move(next));
                continue;
            }
            sim::Level& level = *levels[next.to.level.index];
            worker.chain.depth = depth_of(next.depth);
            rules::settle(scene(level), rules::arrive(scene(level), next));
            rules::drain(scene(level));
            // Those who wake may send the keeper on again without end, so late arrivals wait for the regular review.
            if (traveller > reviewable) level.keeper_came = false;
            rest(level);
        } else {
            sim::Letter next = std::move(worker.letters[letter++]);
            next.command.depth = depth_of(next.command.depth);
            deliver(next);
        }
    }
    worker.chain.restart();
    worker.travellers.clear();
    worker.letters.clear();
}

}  // namespace mobwright::world
