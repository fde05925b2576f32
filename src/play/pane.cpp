#include "play/pane.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "play/sheets.hpp"
#include "play/subject.hpp"
#include "space/sectors.hpp"
#include "world/border.hpp"

namespace mobwright::play {
namespace {

constexpr std::size_t most_watchers = 200;
constexpr std::size_t most_paths = 1000;
constexpr double degrees_between_rays = 6;
constexpr Number longest_ray = 10'000;

namespace flag {
enum : std::uint16_t {
    awake = 1U << 0,
    solid = 1U << 1,
    launched = 1U << 2,
    holds_items = 1U << 3,
    part = 1U << 4,
    copy = 1U << 5,
    walking = 1U << 6,
    flies = 1U << 7,
};
}  // namespace flag

/// As actorsOf in protocol.js reads it. An id has 48 bits, so a double holds it.
struct PackedActor {
    double id, target, master;
    float x, y, z, previous_x, previous_y, facing, half_x, half_y, vital, max_vital, cast_progress;
    std::uint32_t state, cast;
    std::uint16_t kind, was, effects, owner, flags, status;
};
static_assert(sizeof(PackedActor) == 88);

struct Stacks {
    std::uint32_t name = 0;
    std::uint32_t count = 0;
};

float narrow(double number) { return static_cast<float>(number); }
float narrow(Number number) { return narrow(number.to_double()); }

double cast_progress(const Subject& actor) {
    const record::Cast& cast = actor.detail.cast;
    if (!cast.what) return 0;
    const content::Ability& ability = actor.ability(cast.what);
    const Tick whole = content::whole_ticks(
        actor.evaluate(cast.channelling ? ability.channel_for : ability.cast, cast.target).number());
    const Tick left = cast.due.ticks_left(actor.scene.now) + cast.channel_left;
    return std::clamp(1 - static_cast<double>(left) / static_cast<double>(whole), 0.0, 1.0);
}

std::uint16_t flags_of(const Subject& actor, bool is_copy) {
    const auto bit = [](bool holds, unsigned value) { return holds ? value : 0U; };
    return static_cast<std::uint16_t>(bit(!actor.core.asleep(), flag::awake) |
                                      bit(actor.scene.stat(actor.slot, content::stats::solid).flag(), flag::solid) |
                                      bit(actor.body.flight > 0, flag::launched) |
                                      bit(!actor.detail.items.empty(), flag::holds_items) |
                                      bit(static_cast<bool>(actor.detail.fixing), flag::part) |
                                      bit(is_copy, flag::copy) | bit(actor.detail.walk.under_way, flag::walking) |
                                      bit(actor.scene.stat(actor.slot, content::stats::flies).flag(), flag::flies));
}

std::uint16_t add_stacks(std::span<const EffectView> effects, std::vector<Stacks>& all) {
    const auto first = std::ssize(all);
    for (const EffectView& effect : effects) {
        auto known = std::ranges::find(all.begin() + first, all.end(), effect.name.index, &Stacks::name);
        if (known == all.end()) known = all.insert(known, {effect.name.index});
        ++known->count;
    }
    return static_cast<std::uint16_t>(std::ssize(all) - first);
}

void write_actors(Message& message, const world::State& state, const View& view, Owners& owners) {
    const auto living = [&](Ref ref) { return ref && state.is_live(ref) ? static_cast<double>(ref.id().value) : 0; };
    std::vector<PackedActor> actors;
    std::vector<Stacks> stacks;
    actors.reserve(view.actors.size());
    for (const ActorView& shown : view.actors) {
        const world::Found found = state.find(shown.id);
        const Subject actor(state, found);
        actors.push_back({.id = static_cast<double>(shown.id.value),
                          .target = living(actor.body.target),
                          .master = living(actor.detail.master),
                          .x = narrow(shown.at.x),
                          .y = narrow(shown.at.y),
                          .z = narrow(shown.at.z),
                          .previous_x = narrow(shown.previous.x),
                          .previous_y = narrow(shown.previous.y),
                          .facing = narrow(shown.facing),
                          .half_x = narrow(actor.stat(content::stats::half_x)),
                          .half_y = narrow(actor.stat(content::stats::half_y)),
                          .vital = narrow(shown.vital),
                          .max_vital = narrow(full_vital(actor)),
                          .cast_progress = narrow(cast_progress(actor)),
                          .state = shown.state.index,
                          .cast = shown.cast.index,
                          .kind = actor.core.kind.index,
                          .was = static_cast<std::uint16_t>(actor.detail.was ? actor.detail.was.index + 1 : 0),
                          .effects = add_stacks(view.effects_of(shown), stacks),
                          .owner = owners.number_of(shown.id),
                          .flags = flags_of(actor, world::is_copy(found)),
                          .status = static_cast<std::uint16_t>(shown.status)});
    }
    message.attach("actors", std::as_bytes(std::span(actors)));
    message.attach("effects", std::as_bytes(std::span(stacks)));
}

/// To a hundredth, which keeps the text short.
void write_spot(Writer& json, const Point& at) {
    const auto rounded = [](Number number) { return std::round(number.to_double() * 100) / 100; };
    json.open_list().value(rounded(at.x)).value(rounded(at.y)).close_list();
}

void write_heights(Writer& json, const space::Sectors& sectors) {
    json.key("heights").open_list();
    for (std::size_t at = 0; at < sectors.rooms.size(); ++at) {
        const space::Room& room = sectors.rooms[at];
        const content::Sector& drawn = sectors.plan.sectors[at];
        if (room.floor != drawn.floor || room.ceiling != drawn.ceiling)
            json.open_list().value(at).value(room.floor).value(room.ceiling).close_list();
    }
    json.close_list();
}

void write_paths(Writer& json, const world::State& state, const View& view) {
    std::size_t count = 0;
    json.list("paths", view.actors, [&](Writer& out, const ActorView& shown) {
        const Subject actor(state, state.find(shown.id));
        const record::Walk& walk = actor.detail.walk;
        if (!walk.under_way || (walk.path.empty() && !walk.complete) || ++count > most_paths) return;
        out.open_object().field("actor", shown.id.value).key("points").open_list();
        for (const Point& corner : std::views::reverse(walk.path)) write_spot(out, corner);
        if (walk.path.empty()) write_spot(out, walk.goal);
        out.close_list().close_object();
    });
}

bool has_senses(const Subject& actor) {
    return actor.scene.kind(actor.slot).stats[content::stats::sense_range.index].given;
}

/// Walls stop its rays. Opaque bodies and heights do not, though they hide things from the rules.
void write_field_of_view(Writer& json, const Subject& actor) {
    const bool senses = has_senses(actor);
    const Number range = senses ? std::min(actor.stat(content::stats::sense_range), longest_ray) : longest_ray;
    const double arc = senses ? std::clamp(actor.stat(content::stats::sense_arc).to_double(), 0.0, 360.0) : 360;
    const double first = base::micro(actor.body.heading).to_double() - arc / 2;
    const int gaps = std::max(1, static_cast<int>(std::ceil(senses ? arc / degrees_between_rays : arc)));
    json.open_object().field("actor", actor.core.ref.id().value).key("points").open_list();
    if (arc < 360) write_spot(json, actor.body.at);
    for (int ray = 0; ray <= gaps; ++ray) {
        const Point way = base::towards(first + arc * ray / gaps, range);
        const auto wall = actor.scene.level.space->sweep({actor.body.at}, way, space::any_opening);
        write_spot(json, actor.body.at + (wall ? wall->when.of(way) : way));
    }
    json.close_list().close_object();
}

void write_sight(Writer& json, const world::State& state, const View& view, const Region& region,
                 const Overlays& overlays) {
    const ActorId chosen = overlays.chosen;
    const double x = (region.low.x.to_double() + region.high.x.to_double()) / 2;
    const double y = (region.low.y.to_double() + region.high.y.to_double()) / 2;
    std::vector<std::pair<double, ActorId>> watchers;
    for (const ActorView& shown : view.actors) {
        const Subject actor(state, state.find(shown.id));
        const bool watches = has_senses(actor) ? shown.awake : shown.id == chosen && shown.status == Status::alive;
        if (watches && shown.status != Status::down)
            watchers.emplace_back(shown.id == chosen ? 0 : std::hypot(shown.at.x - x, shown.at.y - y), shown.id);
    }
    if (watchers.empty() && std::ranges::binary_search(view.actors, overlays.player, {}, &ActorView::id))
        watchers.emplace_back(0, overlays.player);
    std::ranges::sort(watchers);
    watchers.resize(std::min(watchers.size(), most_watchers));
    json.list("sight", watchers,
              [&](Writer& out, const auto& each) { write_field_of_view(out, {state, state.find(each.second)}); });
}

void write_noise(Writer& json, const world::State& state, const sim::Level& level, const View& view) {
    json.key("noise").open_object().list("heard", view.actors, [&](Writer& out, const ActorView& shown) {
        const Subject actor(state, state.find(shown.id));
        if (const Ref maker = actor.detail.heard)
            out.open_list().value(shown.id.value).value(maker.id().value).close_list();
    });
    json.key("sectors").open_list();
    for (std::size_t at = 0; at < level.record.echoes.size(); ++at) {
        if (const Ref maker = level.record.echoes[at]) json.open_list().value(at).value(maker.id().value).close_list();
    }
    json.close_list().close_object();
}

}  // namespace

std::uint16_t Owners::number_of(ActorId actor) {
    std::string name = name_of ? name_of(actor) : "";
    if (name.empty()) return 0;
    auto known = std::ranges::find(names, name);
    if (known == names.end()) known = names.insert(known, std::move(name));
    return static_cast<std::uint16_t>(known - names.begin() + 1);
}

void write_pane(Message& message, const World& world, const Region& region, Overlays overlays, Owners& owners,
                View& view) {
    const world::State& state = world::state_of(world);
    const bool is_there = static_cast<bool>(world.view(region, view));
    write_actors(message, state, view, owners);
    if (!is_there) return;
    const sim::Level& level = *state.levels[state.level_named(region.level)->index];
    if (level.sectors != nullptr) write_heights(message.json, *level.sectors);
    if (overlays.paths) write_paths(message.json, state, view);
    if (overlays.sight) write_sight(message.json, state, view, region, overlays);
    if (overlays.noise) write_noise(message.json, state, level, view);
}

}  // namespace mobwright::play
