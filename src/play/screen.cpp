#include "play/screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "load/files.hpp"
#include "play/catalogue.hpp"
#include "play/sheets.hpp"
#include "world/state.hpp"

namespace mobwright::play {
namespace {

constexpr std::size_t most_events = 500;
constexpr std::size_t most_samples = 600;
constexpr std::size_t longest_backlog = std::size_t{128} << 20;

constexpr std::array<std::string_view, 3> roles{"designer", "player", "viewer"};

bool has_level(const world::State& state, const std::string& name) {
    const LevelId level = state.game[state.game.symbols.find(name)].level;
    return level && state.levels[level.index];
}

void write_time(Writer& json, const Time& time) {
    json.key("time").open_object().field("paused", time.paused).field("speed", time.speed);
    json.field("first", time.first).field("last", time.last).field("fixed", time.fixed).close_object();
}

void write_census(Writer& json, const Census& census) {
    json.key("census").open_object().field("actors", census.actors).field("awake", census.awake);
    json.field("deaths", census.deaths).field("faults", census.faults).close_object();
}

}  // namespace

bool Screen::take(const Request& request) {
    if (request.verb() == "next") return ready_ = true;
    if (request.verb() != "look") return false;
    owes_history_ = owes_history_ || request.flag("states") != look_.states;
    look_ = {.level = request.text("level"),
             .follow = request.actor("follow"),
             .region_of = request.text("regionOf"),
             .overlays = {request.lists("overlays", "paths"), request.lists("overlays", "sight"),
                          request.lists("overlays", "noise"), request.actor("inspect")},
             .inspect = request.actor("inspect"),
             .pane = static_cast<std::size_t>(std::max<std::int64_t>(0, request.whole("pane").value_or(0))),
             .states = request.flag("states")};
    if (const std::vector<double> edges = request.numbers("region"); edges.size() == 4)
        look_.region = {.low = {edges[0], edges[1]}, .high = {edges[2], edges[3]}};
    return stale_ = true;
}

void Screen::send(Bytes message) const {
    if (outlet_.backlog() <= longest_backlog) outlet_.send(std::move(message));
}

bool Screen::concerns(const World& world, const Event& event) const {
    if (event.type == EventType::state_entered && !look_.states) return false;
    if (role_ != Role::designer || level_.empty() || event.type == EventType::fault) return true;
    // One that was last seen here may be elsewhere by now, as the dead are while they wait to return.
    if (std::ranges::binary_search(view_.actors, event.actor, {}, &ActorView::id)) return true;
    return event.type == EventType::arrived || level_of(world, event) == level_;
}

void Screen::note(const World& world, std::span<const Event> events) {
    std::vector<const Event*> latest;
    for (auto event = events.rbegin(); event != events.rend() && latest.size() < most_events; ++event) {
        if (concerns(world, *event)) latest.push_back(&*event);
    }
    for (; !latest.empty(); latest.pop_back()) {
        const Event& event = *latest.back();
        if (events_.size() == most_events) events_.pop_front();
        events_.push_back(event_json(world, event, latest));
    }
    stale_ = true;
}

void Screen::note_tick(Tick tick, double seconds, std::size_t awake) {
    if (samples_.size() == most_samples) samples_.pop_front();
    samples_.push_back({tick, seconds, awake});
    stale_ = true;
}

void Screen::forget_notes() {
    events_.clear();
    samples_.clear();
    stale_ = owes_history_ = true;
}

std::string Screen::level_in(const Shot& shot) const {
    if (role_ != Role::designer) return shot.level;
    const world::State& state = world::state_of(*shot.ends.front().world);
    if (has_level(state, look_.level)) return look_.level;
    for (const ActorId actor : {look_.follow, shot.player}) {
        if (const world::Found found = state.find(actor))
            return std::string(state.game.names(found.level->record.name));
    }
    if (has_level(state, shot.level)) return shot.level;
    LevelId level = state.game.settings.level;
    state.for_each_level([&](const sim::Level& each) { level = state.levels[level.index] ? level : each.record.name; });
    return std::string(state.game.names(level));
}

void Screen::introduce(const Shot& shot) {
    const Content& content = shot.ends.front().world->content();
    if (!content_ || &content::game_of(*content_) != &content::game_of(content)) {
        content_ = content;
        level_.clear();
        images_.clear();
        send(game_message(content, roles[static_cast<unsigned>(role_)], shot.scenarios));
    }
    const std::string level = level_in(shot);
    if (level == level_ && !level_.empty()) return;
    level_ = level;
    owes_history_ = true;
    const Art& art = shelf_.art(content, level);
    for (const Art::Tileset& set : art.tilesets) {
        const std::string key = load::to_text(set.image);
        if (key.empty() || !images_.insert(key).second) continue;
        Message message("image");
        message.json.field("key", key).field("mime", shelf_.image(key).mime);
        message.attach("bytes", shelf_.image(key).bytes);
        send(std::move(message).finish());
    }
    send(level_message(content, level, art));
}

void Screen::write_history(Writer& json, const Shot& shot) const {
    const Chronicle::Interest interest{level_, shot.player, look_.states};
    json.key("history").open_object().list("deaths", shot.chronicle->deaths(interest));
    json.list("events", shot.chronicle->recall(interest, shot.ends.front().world->tick()),
              [](Writer& out, std::string_view event) { out.written(event); });
    json.close_object();
}

void Screen::write_notes(Writer& json) {
    json.list("events", events_, [](Writer& out, const std::string& event) { out.written(event); });
    json.list("samples", samples_, [](Writer& out, const Sample& sample) {
        out.open_list()
            .value(sample.tick)
            .value(std::round(sample.seconds * 1e7) / 1e4)
            .value(sample.awake)
            .close_list();
    });
    events_.clear();
    samples_.clear();
}

void Screen::show(const Shot& shot) {
    introduce(shot);
    const World& world = *shot.ends.front().world;
    const world::State& state = world::state_of(world);
    Message message("frame");
    Writer& json = message.json;
    json.field("tick", world.tick()).field("era", shot.era).field("level", level_);
    json.field("difficulty", state.game.names(state.record.difficulty));
    if (shot.time) write_time(json, *shot.time);
    write_player(json, world, shot.player, shot.order);

    Region region = look_.region_of == level_ ? look_.region : Region{};
    region.level = level_;
    look_.overlays.player = shot.player;
    Owners owners{shot.owner_of};
    json.list("panes", shot.ends, [&](Writer& out, const End& end) {
        out.open_object().field("title", end.title);
        if (end.world != nullptr) write_pane(message, *end.world, region, look_.overlays, owners, view_);
        if (end.world == nullptr) out.key("actors").written("[0,0]").key("effects").written("[0,0]");
        out.close_object();
    });
    json.list("owners", owners.names).list("names", view_.actors, [&](Writer& out, const ActorView& actor) {
        if (const std::string name = shot.player_of ? shot.player_of(actor.id) : ""; !name.empty())
            out.open_list().value(actor.id.value).value(name).close_list();
    });
    if (const World* inspected = shot.ends[std::min(look_.pane, shot.ends.size() - 1)].world;
        inspected && look_.inspect)
        write_details(json, *inspected, look_.inspect, role_ == Role::designer ? &shelf_ : nullptr);
    if (std::exchange(owes_history_, false) && shot.chronicle != nullptr) write_history(json, shot);
    write_notes(json);
    write_census(json, world.census());
    ready_ = stale_ = false;
    send(std::move(message).finish());
}

}  // namespace mobwright::play
