#include "world/describe.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "world/values.hpp"

namespace mobwright::world {
namespace {

using base::Family;

/// A timer's argument is stored as "message(argument)".
std::string plain_name(std::string_view name) {
    const std::size_t bracket = name.find('(');
    return std::string(bracket == std::string_view::npos ? name
                                                         : name.substr(bracket + 1, name.rfind(')') - bracket - 1));
}

/// A place is stored as a name and three numbers: "to", "to.x", "to.y" and "to.z".
std::vector<Setting> settings_of(const record::Actor& actor, record::Serial owner, const content::NameLists& names) {
    const auto find = [&](std::string_view name) -> const record::Var* {
        const auto& vars = actor.detail.vars;
        const auto found = std::ranges::find_if(
            vars, [&](const record::Var& var) { return var.owner == owner && names(var.name) == name; });
        return found == vars.end() ? nullptr : &*found;
    };
    const auto is_axis = [&](std::string_view name) {
        const bool suffixed = name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z");
        return suffixed && find(name.substr(0, name.size() - 2)) != nullptr;
    };
    std::vector<Setting> settings;
    for (const record::Var& var : actor.detail.vars) {
        const std::string_view name = names(var.name);
        if (var.owner != owner || is_axis(name)) continue;
        Value value = value_of(names, var.type, var.value);
        if (var.type == Scalar::name && find(base::join({name, ".x"})) != nullptr) {
            const auto axis = [&](std::string_view suffix) {
                const record::Var* part = find(base::join({name, suffix}));
                return part != nullptr ? part->value.number() : Number();
            };
            value = Place{std::string(names(var.value.name())), {axis(".x"), axis(".y"), axis(".z")}};
        }
        settings.push_back({plain_name(name), std::move(value)});
    }
    return settings;
}

}  // namespace

Note note_on(const content::Game& game, Family family, std::size_t index) {
    const content::Traits& traits = family == Family::kind     ? game.kinds[index].traits
                                    : family == Family::effect ? game.effects[index].traits
                                                               : game.items[index].traits;
    Note note{{}, family == Family::kind ? game.names(game.kinds[index].vital) : std::string_view()};
    for (const Name tag : traits.tags) note.tags.push_back(game.names(tag));
    note.controls = family == Family::effect && game.effects[index].controls;
    for (std::size_t state = 0; family == Family::kind && state < game.states.size(); ++state) {
        if (const content::ScriptId script = game.kinds[index].states[state])
            note.states.push_back(
                {game.names(StateId::at(state)), game[script].likeness.digest, game[script].likeness.shape});
    }
    if (family != Family::kind) return note;
    for (const EffectId effect : game.kinds[index].effects) note.effects.push_back(game.names(effect));
    return note;
}

ActorInfo describe(const record::Actor& actor, LevelId level, const Glossary& glossary) {
    const content::NameLists& names = glossary.names;
    const record::Detail& detail = actor.detail;
    ActorInfo info{
        .id = actor.core.ref.id(),
        .life = actor.core.ref.life(),
        .kind = std::string(names(actor.core.kind)),
        .status = actor.core.status,
        .level = std::string(names(level)),
        .position = actor.body.at,
        .facing = base::micro(actor.body.heading),
        .state = std::string(detail.state ? names(detail.state) : "idle"),
        .frame = std::string(names(detail.frame)),
        .awake = !actor.core.asleep(),
        .target = actor.body.target && glossary.is_live(actor.body.target) ? actor.body.target.id() : ActorId{},
        .master = detail.master.id(),
        .corpse_of = detail.corpse_of.id(),
        .vars = settings_of(actor, 0, names),
        .key = detail.key};
    std::set<std::string_view> tagged;
    const auto add_tags = [&](const Note& note) {
        for (const std::string_view tag : note.tags) {
            if (tagged.insert(tag).second) info.tags.emplace_back(tag);
        }
    };
    const auto add_effect = [&](const record::Effect& effect, bool paused) {
        info.effects.push_back({std::string(names(effect.name)), effect.source.id(),
                                effect.ends ? std::optional(effect.ends.ticks_left(glossary.now)) : std::nullopt,
                                paused, settings_of(actor, effect.serial, names)});
    };
    const Note kind = glossary.note(Family::kind, actor.core.kind.index);
    add_tags(kind);
    if (!kind.vital.empty()) info.vars.insert(info.vars.begin(), {std::string(kind.vital), actor.core.vital});
    for (const record::Stack& stack : detail.items) {
        info.items.push_back({std::string(names(stack.item)), stack.count, stack.worn});
        if (stack.worn) add_tags(glossary.note(Family::item, stack.item.index));
    }
    for (const record::Effect& effect : actor.effects) {
        add_effect(effect, effect.due.paused() || effect.ends.paused());
        add_tags(glossary.note(Family::effect, effect.name.index));
    }
    for (const record::Queued& queued : detail.queued) add_effect(queued.effect, true);
    for (const record::Timer& timer : actor.timers) {
        info.timers.push_back({std::string(names(timer.message)), timer.due.ticks_left(glossary.now),
                               settings_of(actor, timer.serial, names)});
    }
    return info;
}

}  // namespace mobwright::world
