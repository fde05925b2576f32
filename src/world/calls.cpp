// Turns each of the host's calls into an input.
#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "world/characters.hpp"
#include "world/input.hpp"
#include "world/values.hpp"

namespace mobwright {
namespace {

using world::Act;
using world::Input;
using world::State;

Result<ActorId> submit_named(State& state, Input input, NameRef name, std::span<const Setting> settings = {}) {
    const Result<Name> resolved = world::resolve(state.game, name, world::name_expected_by(input.act));
    if (!resolved) return resolved.error();
    input.name = *resolved;
    const Result<> appended = world::append_settings(state, settings, input.values,
                                                     input.act == Act::tell ? state.game.names(input.name) : "");
    if (!appended) return appended.error();
    return world::perform(state, input);
}

Result<> outcome_of(const Result<ActorId>& done) { return done ? Result<>() : done.error(); }

Result<> submit(State& state, const Input& input) { return outcome_of(world::perform(state, input)); }

Result<> submit(State& state, Input input, NameRef name, std::span<const Setting> settings = {}) {
    return outcome_of(submit_named(state, std::move(input), name, settings));
}

Error not_positive(std::string_view what) {
    return base::error("out_of_range", base::join({what, " must be at least 1"}));
}

}  // namespace

Result<> World::walk(ActorId actor, Point to) {
    return submit(*held_, {.act = Act::walk, .actor = actor, .spot = {{}, to}});
}

Result<> World::follow(ActorId actor, ActorId other) { return submit(*held_, {Act::follow, actor, other}); }

Result<> World::move(ActorId actor, Number heading) {
    return submit(*held_, {.act = Act::move, .actor = actor, .amount = heading});
}

Result<> World::stop(ActorId actor) { return submit(*held_, {Act::stop, actor}); }

Result<> World::use(ActorId actor, NameRef what, ActorId other) {
    return submit(*held_, {Act::use, actor, other}, what);
}

Result<> World::use_at(ActorId actor, NameRef what, Point at) {
    return submit(*held_, {.act = Act::use, .actor = actor, .spot = {{}, at}, .placed = true}, what);
}

Result<> World::say(ActorId actor, std::string_view words) {
    if (words.size() > world::longest_speech)
        return base::error("limit", "speech may be at most 4,096 bytes long", "split it");
    if (!base::is_utf8(words)) return base::error("encoding", "speech must be UTF-8", "convert it first");
    return submit(*held_, {.act = Act::say, .actor = actor, .text = std::string(words)});
}

Result<> World::interact(ActorId actor, ActorId other) { return submit(*held_, {Act::interact, actor, other}); }

Result<> World::loot(ActorId actor, ActorId holder) { return submit(*held_, {Act::loot, actor, holder}); }

Result<> World::wear(ActorId actor, NameRef item) { return submit(*held_, {Act::wear, actor}, item); }

Result<> World::take_off(ActorId actor, NameRef item) { return submit(*held_, {Act::take_off, actor}, item); }

Result<> World::drop(ActorId actor, NameRef item, std::int64_t count) {
    return count < 1 ? not_positive("a count")
                     : submit(*held_, {.act = Act::drop, .actor = actor, .amount = count}, item);
}

Result<ActorId> World::spawn(NameRef kind, const SpawnOptions& options) {
    const world::Found master = options.master ? held_->find(options.master) : world::Found{};
    const Result<LevelId> level =
        master && options.level.empty() ? master.level->record.name : held_->level_named(options.level);
    if (!level) return level.error();
    if (master && master.level->record.name != *level) {
        return base::error("out_of_range", "a spawn with a master begins in its master's level",
                           "give no level, and place() it afterwards");
    }
    const Point usual = master ? master.level->actors.cold(master.slot).body.at : held_->game[*level].start;
    const record::Spot spot{*level, options.at.value_or(usual)};
    return submit_named(
        *held_,
        {.act = Act::spawn, .other = options.master, .amount = options.facing, .spot = spot, .key = options.key}, kind,
        options.vars);
}

Result<> World::remove(ActorId actor) { return submit(*held_, {Act::remove, actor}); }

Result<> World::revive(ActorId actor) { return submit(*held_, {Act::revive, actor}); }

Result<> World::place(ActorId actor, const Place& to) {
    const Result<Name> level = world::resolve(held_->game, to.level, content::Expect::level);
    if (!level) return level.error();
    return submit(*held_, {.act = Act::place, .actor = actor, .spot = {held_->game[*level].level, to.at}});
}

Result<> World::launch(ActorId actor, Point units_per_tick, std::optional<Tick> ticks) {
    if (ticks && *ticks < 1) return not_positive("a launch's ticks");
    return submit(*held_, {.act = Act::launch,
                           .actor = actor,
                           .amount = ticks ? Number(*ticks) : base::largest,
                           .spot = {{}, units_per_tick}});
}

Result<> World::damage(ActorId actor, Number amount, const HitOptions& options) {
    return submit(*held_, {.act = Act::damage, .actor = actor, .other = options.by, .amount = amount}, options.cause);
}

Result<> World::heal(ActorId actor, Number amount, ActorId by) {
    return submit(*held_, {.act = Act::heal, .actor = actor, .other = by, .amount = amount});
}

Result<> World::apply(ActorId actor, NameRef effect, const EffectOptions& options) {
    if (options.lasts && *options.lasts < 1) return not_positive("an effect's duration");
    return submit(*held_, {.act = Act::apply, .actor = actor, .other = options.by, .amount = options.lasts.value_or(0)},
                  effect, options.vars);
}

Result<> World::cure(ActorId actor, NameRef effect_or_tag) {
    return submit(*held_, {.act = Act::cure, .actor = actor, .amount = base::largest}, effect_or_tag);
}

Result<> World::give(ActorId actor, NameRef item, std::int64_t count) {
    return count < 1 ? not_positive("a count")
                     : submit(*held_, {.act = Act::give, .actor = actor, .amount = count}, item);
}

Result<> World::tell(ActorId actor, NameRef message, const MessageOptions& options) {
    return submit(*held_,
                  {.act = Act::tell, .actor = actor, .other = options.from, .amount = std::max<Tick>(options.after, 0)},
                  message, options.arguments);
}

Result<> World::set(ActorId actor, NameRef var, const Value& value) {
    const auto symbol = world::resolve_value(held_->game, var, false);
    if (!symbol) return symbol.error();
    Input input{Act::set, actor};
    if (Result<> appended = world::append_value(*held_, **symbol, value, input.values); !appended) return appended;
    return submit(*held_, input);
}

Result<> World::set_sleep(ActorId actor, Sleep sleep) {
    return submit(*held_, {.act = Act::set_sleep, .actor = actor, .amount = static_cast<int>(sleep)});
}

Result<> World::set_key(ActorId actor, std::uint64_t key) {
    return submit(*held_, {.act = Act::set_key, .actor = actor, .key = key});
}

Result<std::vector<std::byte>> World::export_character(ActorId actor, const ExportOptions& options) {
    Result<std::vector<std::byte>> character = world::character_of(*held_, actor);
    if (!character || !options.leave) return character;
    if (const Result<> left = submit(*held_, {Act::leave, actor}); !left) return left.error();
    return character;
}

Result<ActorId> World::import_character(std::span<const std::byte> character, const ImportOptions& options) {
    const Result<LevelId> level = options.level.empty() ? LevelId{} : held_->level_named(options.level);
    if (!level) return level.error();
    return world::perform(*held_, {.act = Act::enter,
                                   .spot = {*level, options.at.value_or(Point{})},
                                   .bytes = {character.begin(), character.end()},
                                   .flag = options.drop_unknown,
                                   .placed = options.at.has_value()});
}

Result<> World::moved(ActorId actor, Point at) {
    if (!held_->record.hosted) {
        return base::error("own_space", "this world moves its bodies itself",
                           "create it with host_space, or call place()");
    }
    return submit(*held_, {.act = Act::moved, .actor = actor, .spot = {{}, at}});
}

Result<> World::answer(IntentId intent, bool yes, ActorId hit) {
    const std::uint64_t key = std::uint64_t{intent.life} << 32 | intent.number;
    return submit(*held_, {.act = Act::answer, .actor = intent.actor, .other = hit, .key = key, .flag = yes});
}

Result<> World::touched(ActorId actor, ActorId other) { return submit(*held_, {Act::touched, actor, other}); }

}  // namespace mobwright
