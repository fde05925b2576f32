#include "server/habits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/maths.hpp"
#include "net/pace.hpp"
#include "world/state.hpp"

namespace mobwright::server {
namespace {

constexpr double seconds_to_think = 0.5;
/// It minds what it could walk to in this time, or all in view if it cannot walk.
constexpr double seconds_of_reach = 4;

double distance(const ActorView& a, const ActorView& b) { return std::hypot(a.at.x - b.at.x, a.at.y - b.at.y); }

}  // namespace

void Habits::engage(World& world, const ActorView& self, ActorId other) {
    const content::Game& game = content::game_of(world.content());
    const Name ability = dice_.pick(game[game[self.kind].kind].abilities);
    if (!ability || dice_.one_in(2)) world.follow(self.id, other);
    if (ability) world.use(self.id, ability, other);
}

const ActorView* Habits::choose_work(const std::vector<const ActorView*>& near) {
    const auto same = std::ranges::find(near, work_, &ActorView::id);
    const ActorView* chosen = same != near.end() && !dice_.one_in(4) ? *same : dice_.pick(near);
    work_ = chosen != nullptr ? chosen->id : ActorId{};
    return chosen;
}

void Habits::play(Peer& peer) {
    if (peer.world() == nullptr || --pause_ > 0 || peer.unacknowledged() > 10) return;
    World& world = *peer.world();
    const world::State& state = world::state_of(world);
    pause_ = dice_.between(1, 2 * net::ticks_in(state.game, seconds_to_think) - 1);
    if (!world.view({peer.level()}, view_)) return;
    const auto self = std::ranges::find(view_.actors, peer.character(), &ActorView::id);
    if (self == view_.actors.end() || self->status == Status::down || self->status == Status::dead || self->cast)
        return;

    const Number stroll = world.body(self->id)->stride * net::ticks_in(state.game, seconds_of_reach);
    const double reach = stroll > 0 ? stroll.to_double() : std::numeric_limits<double>::infinity();
    std::vector<const ActorView*> near;
    for (const ActorView& each : view_.actors) {
        const std::vector<Name>& tags = state.game[state.game[each.kind].kind].traits.tags;
        if (each.id != self->id && distance(*self, each) <= reach && !content::has(tags, content::words::player) &&
            !content::has(tags, content::words::pet))
            near.push_back(&each);
    }
    const auto nearest = [&](auto wanted) {
        const ActorView* best = nullptr;
        for (const ActorView* each : near) {
            if (wanted(*each) && (best == nullptr || distance(*self, *each) <= distance(*self, *best))) best = each;
        }
        return best;
    };
    const ActorView* holder = nearest([&](const ActorView& each) {
        const world::Found found = state.find(each.id);
        return each.status == Status::inert && !found.level->actors.extra(found.slot).detail.items.empty();
    });
    const ActorView* other = self->status == Status::inert
                                 ? choose_work(near)
                                 : nearest([](const ActorView& each) { return each.status == Status::alive; });
    ++calls;
    if (holder != nullptr && dice_.one_in(2)) {
        world.follow(self->id, holder->id);
        world.loot(self->id, holder->id);
    } else if (other != nullptr && !dice_.one_in(8)) {
        engage(world, *self, other->id);
    } else {
        world.walk(self->id, *world.position(self->id) + base::towards(dice_.between(0, 359), stroll));
        pause_ *= 4;
    }
}

}  // namespace mobwright::server
