#include "net/figures.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "net/pace.hpp"

namespace mobwright::net {
namespace {

/// For a host that never reads them.
constexpr std::size_t notices_kept = 100'000;

constexpr double seconds_to_stand = 1.5;
constexpr double seconds_to_catch_up = 1;

/// A move of more than this many ticks' way is a leap to another place, and is not drawn as a walk.
constexpr int strides_in_a_leap = 4;

}  // namespace

void Figures::notify(NoticeType type, const Figure& figure) {
    if (unread_.size() == 2 * notices_kept) unread_.erase(unread_.begin(), unread_.begin() + notices_kept);
    unread_.push_back({type, figure.life.id(), figure.kind, figure.key});
}

void Figures::look_at(const sim::Scene& scene, sim::Slot slot, world::Border& border) {
    const Ref life = scene.ref(slot);
    Figure& figure = figures_[life.id()];
    world::Pose& pose = border.poses[life.id().value];
    figure.key = scene.detail(slot).key;
    if (figure.life != life || figure.level != scene.level.record.name || figure.kind != scene.kind(slot).name) {
        if (figure.life) notify(NoticeType::vanished, figure);
        figure = {.life = life, .level = scene.level.record.name, .kind = scene.kind(slot).name, .key = figure.key};
        pose = {scene.body(slot).at, scene.body(slot).at};
        notify(NoticeType::appeared, figure);
    }
    figure.survey = surveys_;
    if (const bool owned = !scene.is(slot, sim::mark::copy); std::exchange(figure.owned, owned) != owned) {
        notify(owned ? NoticeType::granted : NoticeType::revoked, figure);
        figure.adrift = figure.adrift || !owned;
    }
    // The owner's fall is replayed on the host's body, and from then on only the host can say that it stands.
    const bool owner_down = scene.core(slot).status == Status::down;
    if (owner_down && !figure.owner_down && figure.has_body) figure.body_down = true;
    figure.owner_down = owner_down;
    pose.down = figure.owner_down || figure.body_down;
}

void Figures::survey(const world::State& state) {
    ++surveys_;
    state.for_each_level([&](sim::Level& level) {
        if (level.actors.size() == 0) return;
        const sim::Scene scene = state.scene(level);
        for (const sim::SlotOfId& each : level.actors.by_id()) {
            if (scene.is(each.slot, sim::mark::present)) look_at(scene, each.slot, *state.border);
        }
    });
    std::erase_if(figures_, [&](const auto& each) {
        if (each.second.survey == surveys_) return false;
        notify(NoticeType::vanished, each.second);
        state.border->poses.erase(each.first.value);
        return true;
    });
}

void Figures::move(const sim::Scene& scene, sim::Slot slot, Figure& figure, world::Pose& pose) {
    const record::Body& body = scene.body(slot);
    const Number pace =
        std::max(scene.stat(slot, content::stats::stride).number(), base::length({body.velocity_x, body.velocity_y}));
    const Number leap = std::max(pace, std::exchange(figure.pace, pace)) * strides_in_a_leap;
    pose.previous = pose.at;
    if (pose.down) {
        figure.adrift = true;
        return;
    }
    if (std::exchange(figure.adrift, false) && base::length(pose.at - body.at) > pace) {
        figure.lag = pose.at - body.at;
        figure.catching_up = std::max<Tick>(ticks_in(scene.game, seconds_to_catch_up), 2);
    }
    if (figure.catching_up == 0) {
        pose.at = body.at;
        if (base::length(space::flat(pose.at - pose.previous)) > leap) pose.previous = pose.at;
        return;
    }
    const Number left = figure.catching_up--;
    figure.lag = figure.lag - Point{figure.lag.x / left, figure.lag.y / left, figure.lag.z / left};
    pose.at = body.at + figure.lag;
}

void Figures::advance(const world::State& state) {
    const Tick patience = ticks_in(state.game, seconds_to_stand);
    for (auto& [id, figure] : figures_) {
        const world::Found found = state.find(id);
        move(state.scene(*found.level), found.slot, figure, state.border->poses[id.value]);
        figure.overdue = figure.body_down && found.core().status == Status::alive ? figure.overdue + 1 : 0;
        if (figure.overdue >= patience) notify(NoticeType::stand_up, figure);
    }
}

void Figures::clear(world::Border& border) {
    for (const auto& [id, figure] : std::exchange(figures_, {})) notify(NoticeType::vanished, figure);
    border.poses.clear();
}

Result<> Figures::body_made(const world::State& state, ActorId actor, Name kind) {
    const auto found = figures_.find(actor);
    if (found == figures_.end()) return world::gone(actor);
    Figure& figure = found->second;
    if (kind != figure.kind) {
        return base::error(
            "wrong_kind",
            base::join({"the actor ", to_string(actor), " is a ", base::quoted(state.game.names(figure.kind)),
                        ", and the host made a ", base::quoted(state.game.names(kind))}),
            "make the kind that the notice names: its owner has drawn it already");
    }
    figure.has_body = true;
    figure.body_down = figure.body_down || figure.owner_down;
    return {};
}

Result<> Figures::set_body_down(const world::State& state, ActorId actor, bool down) {
    const auto found = figures_.find(actor);
    if (found == figures_.end()) return world::gone(actor);
    Figure& figure = found->second;
    figure.has_body = true;
    figure.body_down = down;
    if (!down) figure.overdue = 0;
    world::Pose& pose = state.border->poses[actor.value];
    pose.down = down || figure.owner_down;
    pose.previous = down ? pose.at : pose.previous;
    return {};
}

std::span<const Notice> Figures::take_notices() {
    taken_.swap(unread_);
    unread_.clear();
    return taken_;
}

}  // namespace mobwright::net
