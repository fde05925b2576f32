#include "support/stage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <ostream>

#include "load/draft.hpp"

namespace mobwright {

void PrintTo(ActorId id, std::ostream* out) { *out << to_string(id); }

void PrintTo(const Point& point, std::ostream* out) { *out << to_string(point.x) << ", " << to_string(point.y); }

}  // namespace mobwright

namespace mobwright::test {
namespace {

constexpr Tick most_reloads = 300;

constexpr const char* basics = R"toml(
[game]
format = 1
name   = "Test"
level  = "field"
stats  = { max_health = 100, power = 1 }
vars   = { health = { start = "max_health", max = "max_health" }, n = 0 }
[kind.being]
vital  = "health"
corpse = "corpse"
body   = { radius = 0.4, speed = 10 }
[kind.hero]
extends = "being"
tags    = ["player"]
[kind.corpse]
[kind.thing]
[level.field]
)toml";

void add_word(std::string& line, std::string_view word) {
    if (!line.empty()) line += ' ';
    line += word;
}

}  // namespace

Result<Content> compile(std::string_view toml) {
    load::Draft draft;
    draft.add_text("game.toml", std::string(toml));
    return load::compile(std::move(draft));
}

Result<Content> compile_over_basics(std::string_view toml) {
    load::Draft draft;
    draft.add_text("basics.toml", basics);
    if (auto own = draft.parse("game.toml", std::string(toml))) content::overlay(draft.source().root, *own);
    return load::compile(std::move(draft));
}

void must(const Result<>& result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::vector<Happening> read_events(World& world) {
    std::vector<Happening> all;
    for (const Event& event : world.events()) {
        all.push_back({event.type, event.tick, event.actor, event.life, std::string(world.content().text(event.kind)),
                       std::string(world.content().text(event.name)), event.other, event.amount.to_double(),
                       std::string(event.text)});
    }
    return all;
}

Stage::Stage(std::string_view toml, const WorldOptions& options)
    : world_(must(World::create(must(compile_over_basics(toml)), options))) {}

Stage::~Stage() {
    collect();
    EXPECT_EQ(unseen_faults_, "");
}

ActorId Stage::spawn(const char* kind, double x, double y, std::vector<Setting> vars) {
    return must(world_.spawn(kind, {.at = Point{x, y}, .vars = std::move(vars)}));
}

void Stage::tell(ActorId actor, const char* message, ActorId from) {
    must(world_.tell(actor, message, {.from = from}));
}

void Stage::hit(ActorId victim, double amount, ActorId by) { must(world_.damage(victim, amount, {.by = by})); }

void Stage::apply(ActorId actor, const char* effect, ActorId by) { must(world_.apply(actor, effect, {.by = by})); }

void Stage::step(Tick ticks) {
    collect();
    World twin = must(World::load(world_.content(), world_.save()));
    std::vector<Happening> twins;
    const Tick stride = ticks / most_reloads + 1;
    for (Tick left = ticks; left > 0; left -= stride) {
        twin.step(std::min(left, stride));
        for (Happening& each : read_events(twin)) twins.push_back(std::move(each));
        twin = must(World::load(world_.content(), twin.save()));
    }
    const auto before = static_cast<std::ptrdiff_t>(history_.size());
    world_.step(ticks);
    collect();
    EXPECT_TRUE(std::equal(history_.begin() + before, history_.end(), twins.begin(), twins.end()))
        << "saving changed the events before tick " << world_.tick();
    EXPECT_EQ(twin.hash(), world_.hash()) << "saving changed the world before tick " << world_.tick();
}

void Stage::reload() {
    collect();
    world_ = must(World::load(world_.content(), world_.save()));
}

Value Stage::value(ActorId actor, const char* stat_or_var) const { return must(world_.get(actor, stat_or_var)); }

double Stage::number(ActorId actor, const char* stat_or_var) const {
    return std::get<Number>(value(actor, stat_or_var)).to_double();
}

ActorInfo Stage::info(ActorId actor) const { return must(world_.describe(actor)); }

Point Stage::at(ActorId actor) const { return must(world_.position(actor)); }

bool Stage::exists(ActorId actor) const { return bool(world_.describe(actor)); }

bool Stage::has_tag(ActorId actor, std::string_view tag) const { return std::ranges::count(info(actor).tags, tag) > 0; }

std::size_t Stage::population(const char* tag) const { return world_.actors(tag).size(); }

ActorId Stage::only(const char* tag) const {
    const std::vector<ActorId> all = world_.actors(tag);
    if (all.size() != 1) throw std::runtime_error(std::to_string(all.size()) + " actors are '" + tag + "'");
    return all.front();
}

std::string Stage::items(ActorId actor) const {
    std::string line;
    for (const ItemInfo& item : info(actor).items)
        add_word(line, item.name + "=" + std::to_string(item.count) + (item.worn ? "(worn)" : ""));
    return line;
}

std::int64_t Stage::total(std::string_view item) const {
    std::int64_t sum = 0;
    for (const ActorInfo& actor : must(inspect(world_.save())).actors) {
        for (const ItemInfo& each : actor.items) sum += each.name == item ? each.count : 0;
    }
    return sum;
}

std::vector<Happening> Stage::events(EventType type, ActorId actor) {
    collect();
    std::vector<Happening> found;
    for (const Happening& each : history_) {
        if (each.type == type && (!actor || each.actor == actor)) found.push_back(each);
    }
    return found;
}

Happening Stage::last(EventType type, ActorId actor) {
    const std::vector<Happening> found = events(type, actor);
    if (found.empty()) throw std::runtime_error("there was no event '" + std::string(to_string(type)) + "'");
    return found.back();
}

std::string Stage::trace(EventType type, ActorId actor) {
    std::string line;
    for (const Happening& each : events(type, actor)) {
        const std::string& label = each.text.empty() ? each.name : each.text;
        add_word(line, std::to_string(each.tick) + (label.empty() ? "" : ":" + label) +
                           (each.amount == 0 ? "" : "=" + to_string(Number(each.amount))));
    }
    return line;
}

std::string Stage::types() {
    collect();
    std::string line;
    for (const Happening& each : history_) add_word(line, to_string(each.type));
    return line;
}

std::string Stage::faults() {
    std::string lines;
    for (const Happening& each : events(EventType::fault)) lines += each.text + "\n";
    unseen_faults_.clear();
    return lines;
}

void Stage::forget() {
    collect();
    history_.clear();
}

void Stage::collect() {
    for (Happening& each : read_events(world_)) {
        if (each.type == EventType::fault) unseen_faults_ += each.text + "\n";
        history_.push_back(std::move(each));
    }
}

}  // namespace mobwright::test
