#include "net/interest.hpp"

#include <algorithm>

#include "base/maths.hpp"
#include "rules/indexes.hpp"

namespace mobwright::net {

const Interest::Listing& Interest::listing_of(LevelId level) {
    const auto [listing, fresh] = listings_.try_emplace(level);
    if (!fresh) return listing->second;
    const sim::Level& listed = *ledger_.state().levels[level.index];
    listing->second.all.reserve(listed.actors.size());
    for (const sim::SlotOfId& each : listed.actors.by_id()) {
        listing->second.all.push_back({each.id});
        if (listed.sectors != nullptr && listed.actors.extra(each.slot).detail.fixing)
            listing->second.fixings.push_back({each.id});
    }
    return listing->second;
}

void Interest::look_from(const Link& link, const record::Spot& eye, std::optional<Number> range) {
    if (!eye.level || content::has(seen_whole_, eye.level)) return;
    const sim::Scene scene = ledger_.state().scene(*ledger_.state().levels[eye.level.index]);
    if (!range || scene.level.sectors != nullptr) {
        const Listing& listing = listing_of(eye.level);
        const std::vector<ActorId>& always = range ? listing.fixings : listing.all;
        found_.insert(found_.end(), always.begin(), always.end());
    }
    if (!range) return seen_whole_.push_back(eye.level);
    // One that is in view stays a little further, so that it does not flicker at the edge.
    const Number farthest = *range + *range / 8;
    rules::bodies(scene).centres_in({eye.at, farthest, farthest}, [&](sim::Slot slot) {
        const ActorId id = scene.ref(slot).id();
        const Number distance = base::length(space::flat(scene.body(slot).at - eye.at));
        if (distance <= *range ||
            (distance <= farthest && std::ranges::binary_search(link.view, id, {}, &Watch::actor)))
            found_.push_back(id);
    });
}

const std::vector<ActorId>& Interest::of(const Link& link, ActorId character) {
    const world::State& state = ledger_.state();
    const Terms& terms = ledger_.terms;
    found_.clear();
    seen_whole_.clear();
    look_from(link, link.eye, link.options.player.empty() ? std::nullopt : terms.view_range);
    if (state.find(character)) found_.push_back(character);
    // An owner's rules need the surroundings of whatever it owns.
    for (const ActorId actor : link.lease.actors) {
        const world::Found found = state.find(actor);
        const record::Spot spot = state.scene(*found.level).spot(found.slot);
        if (spot.level != link.eye.level || (terms.own_range && base::length(spot.at - link.eye.at) > *terms.own_range))
            look_from(link, spot, terms.view_range);
    }
    if (!std::ranges::is_sorted(found_)) std::ranges::sort(found_);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    if (!link.lease.actors.empty()) std::erase_if(found_, [&](ActorId id) { return link.lease.actors.contains(id); });
    return found_;
}

}  // namespace mobwright::net
