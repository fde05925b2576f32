// The built-ins by which an actor acts, or changes its own record.
#include <algorithm>

#include "rules/abilities.hpp"
#include "rules/birth.hpp"
#include "rules/effects.hpp"
#include "rules/hits.hpp"
#include "rules/items.hpp"
#include "rules/motion.hpp"
#include "rules/natives.hpp"
#include "rules/senses.hpp"
#include "rules/stats.hpp"
#include "rules/stepping.hpp"
#include "rules/timers.hpp"

namespace mobwright::rules {
namespace {

using content::Builtin;
using content::Expect;
using sim::Call;

void give_success(const Call& call, Refusal refusal) { call.give(refusal == Refusal::none); }

void call_use(Call& call) {
    if (named(call, call[0].name(), Expect::usable) == nullptr) return;
    Aim aim;
    if (call.has(1) && !is_a_place(call[1])) {
        aim.other = call[1].ref();
    } else if (call.has(1) && call[1].name()) {
        const Where place = where(call, 1);
        if (!place.here) return give_success(call, refuse(call.scene, call.self(), Refusal::range, call[0].name()));
        aim.at = place.spot.at;
    }
    give_success(call, use(call.scene, call.self(), call[0].name(), aim));
}

/// Bodies in one heap all meet each other, so a script that spawns without end would stall the game long before the
/// level is full.
bool is_overcrowded(const Scene& scene, const Point& at) {
    constexpr std::size_t most_in_a_heap = 500;
    if (scene.actors.size() < most_in_a_heap) return false;
    find_near(scene, at, 1, {});
    return scene.worker.nearby.size() >= most_in_a_heap;
}

void spawn(Call& call) {
    const Scene& scene = call.scene;
    const Slot self = call.self();
    const content::Symbol& wanted = scene.game[call[0].name()];
    const Name name = wanted.pool && !wanted.kind ? pick_from(scene, self, scene.game[wanted.pool]) : call[0].name();
    const content::Symbol* symbol = named(call, name, Expect::kind);
    if (symbol == nullptr) return;
    const Where at = call.has(2) ? where(call, 2) : Where{scene.spot(self), self, true};
    Birth birth{.kind = symbol->kind,
                .at = at.here ? at.spot.at : scene.body(self).at,
                .heading = heading_of(scene, self),
                .master = scene.ref(self)};
    const Refusal refusal =
        at.spot.level && scene.tuning.open_levels[at.spot.level.index] ? make_room(scene, birth) : Refusal::no_level;
    if (refusal == Refusal::limit) return call.fail("this level already holds as many actors as limits.actors allows");
    if (refuse(scene, self, refusal, name) != Refusal::none) return call.give(Ref{});
    if (is_overcrowded(scene, birth.at)) return call.fail("500 actors are already within one unit of this place");

    const std::size_t first = take_values(call, 1);
    inherit_origin(scene, call.frame, birth);
    birth.presets = scene.worker.values_from(first);
    const Slot slot = create(scene, birth);
    if (call.has(3) && call[3].flag()) scene.edit(self).minions.push_back(scene.ref(slot));
    if (!at.here) send_place(scene, scene.ref(slot), at.spot);
    send_begin(scene, slot);
    call.give(scene.ref(slot));
}

void call_walk(Call& call) {
    const std::optional<Goal> goal = goal_of(call);
    give_success(call, goal ? walk(call.scene, call.self(), *goal)
                            : refuse(call.scene, call.self(), Refusal::gone, content::words::walk));
}

MOBWRIGHT_APART void try_a_step(Call& call) {
    give_success(call, step(call.scene, call.self(), call[0].number(), call[1].number()));
}

void call_step(Call& call) {
    const Number heading = call[0].number();
    if (!is_known_to_be_blocked(call.scene, call.self(), heading, call[1].number())) return try_a_step(call);
    call.give(false);
    bump(call.scene, call.self(), heading);
}

void say(Call& call) {
    const content::Symbol& text = call.scene.game[call[0].name()];
    if (!text.text.empty()) speak(call.scene, call.self(), text.text, text.phrases);
}

void provoke(Call& call) {
    const Scene& scene = call.scene;
    const Ref who = call[0].ref();
    if (!who || scene.core(call.self()).status == Status::dead) return;
    std::vector<record::Threat>& threats = scene.edit(call.self()).threats;
    auto threat = std::ranges::find(threats, who, &record::Threat::who);
    if (threat == threats.end()) {
        // Those who have gone are forgotten when someone new comes, so the list cannot grow for ever.
        constexpr std::size_t remembered = 32;
        if (threats.size() >= remembered)
            std::erase_if(threats, [&](const record::Threat& each) { return scene.actors.find(each.who) == no_slot; });
        threat = threats.insert(threats.end(), {who});
    }
    threat->amount += call[1].number();
    if (threat->amount <= 0) threats.erase(threat);
}

template <Refusal (*act)(const Scene&, Slot, ItemId)>
void with_item(Call& call) {
    if (const content::Symbol* symbol = named(call, call[0].name(), Expect::item))
        give_success(call, act(call.scene, call.self(), symbol->item));
}

void call_drop(Call& call) {
    const content::Symbol* symbol = named(call, call[0].name(), Expect::item);
    if (symbol != nullptr)
        give_success(call, drop(call.scene, call.self(), symbol->item, item_count(call.number_or(1, 1))));
}

void set_effect_var(Call& call) {
    const Scene& scene = call.scene;
    const sim::Frame& frame = call.frame;
    const VarId name = VarId::at(call[0].ref().bits);
    if (find_effect(scene, frame.slot, frame.serial) != nullptr) {
        store_var(scene, frame.slot, name, call[1], frame.serial);
        if (!scene.game[frame.effect].traits.modifiers.empty()) refresh(scene, frame.slot);
        return;
    }
    // An effect that has ended has its vars as arguments, among which the first of a name counts.
    std::vector<record::Var>& values = scene.worker.values;
    const std::size_t first = values.size();
    values.push_back({name, 0, scene.game[name].type, call[1]});
    for (std::uint32_t at = 0; at < frame.arguments.count; ++at) {
        if (const record::Var old = values[frame.arguments.first + at]; old.name != name) values.push_back(old);
    }
    call.frame.arguments = scene.worker.values_from(first);
}

void set_var(Call& call) {
    const VarId name = VarId::at(call[0].ref().bits);
    if (name != content::vars::target || call.scene.core(call.self()).status != Status::dead)
        write_var(call.scene, call.self(), name, call[1]);
}

}  // namespace

void add_action_natives(NativeTable& table) {
    table[Builtin::use] = call_use;
    table[Builtin::spawn] = spawn;
    table[Builtin::walk] = call_walk;
    table[Builtin::step] = call_step;
    table[Builtin::stop] = [](Call& call) {
        if (incapacity(call.scene, call.self()) == Refusal::none) stop_walking(call.scene, call.self());
    };
    table[Builtin::say] = say;
    table[Builtin::noise] = [](Call& call) { make_noise(call.scene, call.self(), call[0].number()); };
    table[Builtin::provoke] = provoke;
    table[Builtin::wear] = with_item<wear>;
    table[Builtin::take_off] = with_item<take_off>;
    table[Builtin::drop] = call_drop;
    table[Builtin::unschedule] = [](Call& call) { cancel_timers(call.scene, call.self(), call[0].name()); };
    table[Builtin::emit] = [](Call& call) {
        call.scene.report(EventType::emitted, call.self(), call[0].name(), {}, call.number_or(1, 0));
    };
    table[Builtin::show] = [](Call& call) { call.scene.edit(call.self()).frame = call[0].name(); };
    table[Builtin::set_var] = set_var;
    table[Builtin::set_effect_var] = set_effect_var;
    table[Builtin::set_home] = [](Call& call) { call.scene.edit(call.self()).home = where(call, 0).spot; };
    table[Builtin::end_effect] = [](Call& call) { call.frame.effect_spent = true; };
}

}  // namespace mobwright::rules
