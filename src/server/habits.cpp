#include "server/habits.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "net/pace.hpp"
#include "world/state.hpp"

namespace mobwright::server {
namespace {

constexpr double seconds_to_think = 0.5;
/// It minds what it could walk to in this time.
constexpr double seconds_of_reach = 4;

double distance(const ActorView& a, const ActorView& b) { return std::hypot(a.at.x - b.at.x, a.at.y - b.at.y); }

}  // namespace

void Habits::fight(World& world, const ActorView& self, const ActorView& foe) {
    const content::Game& game = content::game_of(world.content());
    const Name ability = dice_.pick(game[game[self.kind].kind].abilities);
    if (!ability || dice_.one_in(2)) world.follow(self.id, foe.id);
    if (ability) world.use(self.id, ability, foe.id);
}

void Habits::play(Peer& peer) {
    if (peer.world() == nullptr || --pause_ > 0 || peer.unacknowledged() > 10) return;
    World& world = *peer.world();
    const world::State& state = world::state_of(world);
    pause_ = dice_.between(1, 2 * net::ticks_in(state.game, seconds_to_think) - 1);
    if (!world.view({peer.level()}, view_)) return;
    const auto self = std::ranges::find(view_.actors, peer.character(), &ActorView::id);
    if (self == view_.actors.end() || self->status != Status::alive || self->cast) return;

    const Number reach = world.body(self->id)->stride * net::ticks_in(state.game, seconds_of_reach);
    const auto nearest = [&](auto wanted) {
        const ActorView* best = nullptr;
        for (const ActorView& each : view_.actors) {
            if (wanted(each) && distance(*self, each) <= (best != nullptr ? distance(*self, *best) : reach.to_double()))
                best = &each;
        }
        return best;
    };
    const ActorView* holder = nearest([&](const ActorView& each) {
        const world::Found found = state.find(each.id);
        return each.status == Status::inert && !found.level->actors.extra(found.slot).detail.items.empty();
    });
    const ActorView* foe = nearest([&](const ActorView& each) {
        const std::vector<Name>& tags = state.game[state.game[each.kind].kind].traits.tags;
        return each.status == Status::alive && each.id != self->id && !content::has(tags, content::words::player) &&
               !content::has(tags, content::words::pet);
    });
    ++calls;
    if (holder != nullptr && dice_.one_in(2)) {
        world.follow(self->id, holder->id);
        world.loot(self->id, holder->id);
    } else if (foe != nullptr && !dice_.one_in(8)) {
        fight(world, *self, *foe);
    } else {
        world.walk(self->id, *world.position(self->id) + base::towards(dice_.between(0, 359), reach));
        pause_ *= 4;
    }
}

}  // namespace mobwright::server
