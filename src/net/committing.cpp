// What a peer's own actors have done, as a commit.
#include <algorithm>
#include <utility>

#include "net/delta.hpp"
#include "net/news.hpp"
#include "net/outpost.hpp"
#include "net/records.hpp"
#include "net/sharing.hpp"

namespace mobwright::net {
namespace {

void add_border(Outpost& outpost, Commit& commit) {
    world::State& state = outpost.state();
    world::Border& border = outpost.border;
    // What has left by the border was not used up.
    for (sim::Traveller& traveller : border.travellers) {
        for (const record::Stack& stack : traveller.actor.detail.items) state.worker.mint(stack.item, stack.count);
        traveller.actor.detail.key = 0;
        outpost.stream.holding.committed.erase(traveller.actor.core.ref.id());
        commit.travellers.push_back({std::move(traveller.actor), traveller.to.level, traveller.to.at});
    }
    for (const sim::Letter& letter : border.letters) mint_cargo(state, commit.letters.emplace_back(mail_of(letter)));
    for (const Event& event : border.log.events) {
        if (event.type != EventType::asked) commit.events.push_back(news_of(event, state.game, state.now));
    }
    border.travellers.clear();
    border.letters.clear();
    border.log.clear();
    for (std::size_t item = 0; item < state.worker.minted.size(); ++item) {
        if (const std::uint64_t count = std::exchange(state.worker.minted[item], 0); count != 0)
            commit.made.push_back({.item = ItemId::at(item), .count = static_cast<std::int64_t>(count)});
    }
}

void add_records(Outpost& outpost, Commit& commit) {
    world::State& state = outpost.state();
    Holding& holding = outpost.stream.holding;
    std::vector<sim::Touch>& touched = state.worker.touched;
    std::ranges::sort(touched, {}, &sim::Touch::actor);
    record::Actor actor;
    ActorId last;
    for (const sim::Touch& touch : touched) {
        if (std::exchange(last, touch.actor) == touch.actor) continue;
        const world::Found found = state.find(touch.actor);
        if (!found && holding.committed.erase(touch.actor) > 0) commit.ended.push_back(touch.actor);
        if (!found || world::is_copy(found)) continue;
        if (!can_be_leased(found)) holding.recalled.insert(touch.actor);
        copy_out(found, actor);
        record::Actor& committed = holding.committed[touch.actor];
        if (actor == committed) continue;
        base::Writer delta;
        put_delta(delta, *outpost.lexicon, state.now, committed, {}, actor);
        commit.changed.push_back({touch.actor, std::move(delta).take()});
    }
}

void add_releases(Outpost& outpost, Commit& commit, std::uint64_t turn) {
    Holding& holding = outpost.stream.holding;
    if (holding.recalled.empty()) return;
    Placing placing(outpost.state());
    for (const ActorId actor : std::exchange(holding.recalled, {})) {
        if (holding.committed.erase(actor) == 0) continue;
        placing.set_copy(actor, true);
        commit.released.push_back(actor);
        outpost.stream.released[actor] = turn;
    }
    placing.finish();
}

}  // namespace

Commit commit(Outpost& outpost, std::uint64_t turn) {
    Holding& holding = outpost.stream.holding;
    Commit commit{.read = std::exchange(holding.read, 0)};
    add_border(outpost, commit);
    add_records(outpost, commit);
    outpost.state().worker.touched.clear();
    add_releases(outpost, commit, turn);
    std::erase_if(holding.unread, [&](const Mail& mail) { return !holding.committed.contains(mail.receiver()); });
    return commit;
}

}  // namespace mobwright::net
