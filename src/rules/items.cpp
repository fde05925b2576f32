#include "rules/items.hpp"

#include "rules/birth.hpp"
#include "rules/death.hpp"
#include "rules/senses.hpp"
#include "rules/stats.hpp"
#include "rules/traits.hpp"

namespace mobwright::rules {
namespace {

using record::Stack;

Stack* stack_of(const Scene& scene, Slot slot, ItemId item) {
    if (scene.detail(slot).items.empty()) return nullptr;
    std::vector<Stack>& items = scene.edit(slot).items;
    const auto found = std::ranges::find(items, item, &Stack::item);
    return found == items.end() ? nullptr : &*found;
}

bool put_in(const Scene& scene, Slot slot, ItemId item, std::int64_t count, Ref giver) {
    Stack* stack = stack_of(scene, slot, item);
    if (stack != nullptr ? stack->count > 1000 * most_items
                         : scene.detail(slot).items.size() >= scene.kind(slot).capacity)
        return false;
    if (stack == nullptr) stack = &scene.edit(slot).items.emplace_back(Stack{.item = item});
    stack->count += count;
    scene.report(EventType::item_gained, slot, scene.game[item].name, giver, count);
    return true;
}

/// Makes its pile when the first thing falls, so that there is never an empty one.
class Ground {
public:
    Ground(const Scene& scene, const Point& at) : scene_(scene), at_(at) {}

    void take(ItemId item, std::int64_t count) {
        if (pile_ != no_slot && put_in(scene_, pile_, item, count, {})) return;
        pile_ = create(scene_, {.kind = scene_.game.settings.pile, .at = at_});
        send_begin(scene_, pile_);
        if (!put_in(scene_, pile_, item, count, {})) scene_.edit(pile_).items.push_back({.item = item, .count = count});
    }

private:
    const Scene& scene_;
    Point at_;
    Slot pile_ = no_slot;
};

Refusal finish_yielding(const Scene& scene, Slot holder, Ref taker, Refusal refusal, Name what = {}) {
    if (const Slot slot = scene.actors.find(taker); slot != no_slot)
        refuse(scene, slot, refusal, what, scene.ref(holder));
    if (scene.core(holder).kind == scene.game.settings.pile && scene.detail(holder).items.empty()) {
        scene.worker.jump = {};
        remove(scene, holder);
    } else {
        settle(scene, holder);
    }
    return refusal;
}

bool consents(const Scene& scene, Slot holder, Ref taker) {
    Frame frame{.slot = holder, .other = taker};
    return run_hooks(scene, frame, Hook::before_take);
}

/// One that is dying may still let things fall, in on.die.
bool has_no_hands(const Scene& scene, Slot slot) {
    const Refusal why = incapacity(scene, slot);
    return why != Refusal::none && why != Refusal::gone;
}

void set_worn(const Scene& scene, Slot slot, Stack& stack, bool worn) {
    stack.worn = worn;
    scene.report(worn ? EventType::wore : EventType::took_off, slot, scene.game[stack.item].name);
}

}  // namespace

std::int64_t carried(const Scene& scene, Slot slot, ItemId item) {
    const Stack* stack = stack_of(scene, slot, item);
    return stack == nullptr ? 0 : stack->count;
}

bool take_out(const Scene& scene, Slot slot, ItemId item, std::int64_t count, Ref taker) {
    Stack* stack = stack_of(scene, slot, item);
    if (stack == nullptr || count <= 0 || stack->count < count) return false;
    stack->count -= count;
    const bool comes_off = stack->count == 0 && stack->worn;
    if (comes_off) set_worn(scene, slot, *stack, false);
    std::erase_if(scene.edit(slot).items, [](const Stack& each) { return each.count == 0; });
    scene.report(EventType::item_lost, slot, scene.game[item].name, taker, count);
    if (comes_off) refresh(scene, slot);
    return true;
}

void send_items(const Scene& scene, Slot sender, Ref to, ItemId item, std::int64_t count) {
    for (; count > 0; count -= most_items) {
        sim::Command& command = scene.worker.send(sim::Order::give, to, scene.ref(sender));
        command.any_life = true;
        command.name = scene.game[item].name;
        command.amount = std::min(count, most_items);
        command.spot = scene.spot(sender);
    }
}

void receive_items(const Scene& scene, Slot slot, ItemId item, std::int64_t count, Ref giver) {
    if (!put_in(scene, slot, item, count, giver)) drop_on_ground(scene, scene.body(slot).at, item, count);
}

void drop_on_ground(const Scene& scene, const Point& at, ItemId item, std::int64_t count) {
    Ground(scene, at).take(item, count);
}

void spill_items(const Scene& scene, Slot slot, Slot heir) {
    Ground ground(scene, scene.body(slot).at);
    while (!scene.detail(slot).items.empty()) {
        const Stack stack = scene.detail(slot).items.front();
        take_out(scene, slot, stack.item, stack.count, heir == no_slot ? Ref{} : scene.ref(heir));
        if (heir == no_slot || !put_in(scene, heir, stack.item, stack.count, scene.ref(slot)))
            ground.take(stack.item, stack.count);
    }
}

Name pick_from(const Scene& scene, Slot slot, const content::Pool& pool) {
    if (pool.one_of.empty()) return {};
    Number roll =
        base::with_sign(base::below(scene.draw(slot), base::magnitude(pool.total_weight.millionths())), false);
    for (const content::Pool::Choice& choice : pool.one_of) {
        if (roll < choice.weight) return choice.name;
        roll -= choice.weight;
    }
    return pool.one_of.back().name;
}

void roll_loot(const Scene& scene, Slot slot, Slot corpse) {
    const content::Pool& pool = scene.game[scene.kind(slot).loot];
    Ground ground(scene, scene.body(slot).at);
    const auto make = [&](ItemId item, std::int64_t count) {
        if (count == 0 || (corpse != no_slot && !put_in(scene, corpse, item, count, {}))) return;
        if (corpse == no_slot) ground.take(item, count);
        scene.worker.mint(item, count);
    };
    if (const ItemId item = scene.game[pick_from(scene, slot, pool)].item) make(item, 1);
    for (const content::Pool::Row& row : pool.each_of) {
        Frame frame{.slot = slot};
        const Number chance = sim::evaluate(scene, frame, row.chance).number();
        if (scene.fraction(slot) < chance) make(row.item, item_count(sim::evaluate(scene, frame, row.count).number()));
    }
}

Refusal yield_items(const Scene& scene, Slot holder, const sim::Command& take) {
    const ItemId item = scene.game[take.name].item;
    const std::int64_t count = item_count(take.amount);
    if (!consents(scene, holder, take.from))
        return finish_yielding(scene, holder, take.from, Refusal::cancelled, take.name);
    if (!take_out(scene, holder, item, count, take.from))
        return finish_yielding(scene, holder, take.from, Refusal::lacks, take.name);
    send_items(scene, holder, take.from, item, count);
    if (take.cause.name()) scene.worker.send(sim::Order::tell, take.from, scene.ref(holder)).name = take.cause.name();
    return finish_yielding(scene, holder, take.from, Refusal::none);
}

Refusal yield_all(const Scene& scene, Slot holder, Ref looter) {
    const Slot slot = scene.actors.find(looter);
    Refusal refusal = slot == no_slot || slot == holder            ? Refusal::gone
                      : scene.core(holder).status != Status::inert ? Refusal::alive
                                                                   : out_of_reach(scene, slot, holder);
    if (refusal == Refusal::none && !consents(scene, holder, looter)) refusal = Refusal::cancelled;
    if (refusal != Refusal::none) return finish_yielding(scene, holder, looter, refusal);

    refusal = scene.detail(holder).items.empty() ? Refusal::lacks : Refusal::no_room;
    std::size_t stacks = scene.detail(slot).items.size();
    for (std::size_t at = 0; at < scene.detail(holder).items.size();) {
        const Stack stack = scene.detail(holder).items[at];
        if (carried(scene, slot, stack.item) == 0 && stacks++ >= scene.kind(slot).capacity) {
            ++at;
            continue;
        }
        take_out(scene, holder, stack.item, stack.count, looter);
        send_items(scene, holder, looter, stack.item, stack.count);
        refusal = Refusal::none;
    }
    return finish_yielding(scene, holder, looter, refusal);
}

Refusal wear(const Scene& scene, Slot slot, ItemId item) {
    if (has_no_hands(scene, slot)) return refuse(scene, slot, incapacity(scene, slot), scene.game[item].name);
    const content::Item& definition = scene.game[item];
    Stack* stack = stack_of(scene, slot, item);
    if (stack == nullptr || !definition.slot)
        return refuse(scene, slot, stack == nullptr ? Refusal::lacks : Refusal::unusable, definition.name);
    if (stack->worn) return Refusal::none;
    for (Stack& other : scene.edit(slot).items) {
        if (other.worn && scene.game[other.item].slot == definition.slot) set_worn(scene, slot, other, false);
    }
    set_worn(scene, slot, *stack, true);
    refresh(scene, slot);
    return Refusal::none;
}

Refusal take_off(const Scene& scene, Slot slot, ItemId item) {
    if (has_no_hands(scene, slot)) return refuse(scene, slot, incapacity(scene, slot), scene.game[item].name);
    Stack* stack = stack_of(scene, slot, item);
    if (stack == nullptr || !stack->worn) return refuse(scene, slot, Refusal::lacks, scene.game[item].name);
    set_worn(scene, slot, *stack, false);
    refresh(scene, slot);
    return Refusal::none;
}

Refusal drop(const Scene& scene, Slot slot, ItemId item, std::int64_t count) {
    if (has_no_hands(scene, slot)) return refuse(scene, slot, incapacity(scene, slot), scene.game[item].name);
    if (!take_out(scene, slot, item, count)) return refuse(scene, slot, Refusal::lacks, scene.game[item].name);
    drop_on_ground(scene, scene.body(slot).at, item, count);
    return Refusal::none;
}

}  // namespace mobwright::rules
