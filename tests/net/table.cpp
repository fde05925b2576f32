#include "net/table.hpp"

#include <algorithm>

#include "load/draft.hpp"

namespace mobwright::test {
namespace {

constexpr std::string_view common = R"toml(
game.player = "hero"
item.coin   = {}
pool.purse.each_of = [{ item = "coin", count = 5 }]
kind.rat.extends = "being"
kind.rat.loot    = "purse"
kind.bandit = { extends = "being", down = { lasts = "2s" } }
effect.poison = { lasts = "10s", every = "1s", on.tick = "damage(self, 1, 'poison')" }
effect.frozen = { lasts = "3s", before.move = "cancel" }
)toml";

}  // namespace

Content shared_game(std::string_view more) {
    return must(compile_over_basics(std::string(common) + std::string(more)));
}

Table::Table(std::string_view more, const ServerOptions& options)
    : network_(must(World::create(shared_game(more), {.seed = 7, .invariants = true})), options, 1) {}

Table::~Table() {
    network_.settle();
    if (network_.violation) ADD_FAILURE() << to_string(*network_.violation);
    EXPECT_EQ(ledger().census().faults, 0U);
}

ActorId Table::join(double x, double y) {
    const std::size_t seat = network_.add_seat({.player = "player " + std::to_string(network_.seats.size())});
    network_.flush();
    while (!peer(seat).character() && !network_.violation) step();
    must(ledger().place(peer(seat).character(), {"field", {x, y}}));
    network_.flush();
    return peer(seat).character();
}

ActorId Table::spawn(const char* kind, double x, double y) {
    const ActorId actor = must(ledger().spawn(kind, {.at = Point{x, y}}));
    network_.flush();
    return actor;
}

void Table::step(Tick ticks) {
    for (; ticks > 0; --ticks) network_.step();
}

void Table::await_owner(ActorId actor, std::size_t seat) {
    for (int left = 100; seat == nobody ? bool(server().owner(actor)) : owner(actor) != seat; --left) {
        if (left == 0) throw std::runtime_error("the actor never came to that owner");
        step();
    }
}

std::optional<ActorView> Table::shown(std::size_t seat, ActorId actor) {
    View view;
    must(world(seat).view({peer(seat).level()}, view));
    const auto found = std::ranges::find(view.actors, actor, &ActorView::id);
    return found == view.actors.end() ? std::nullopt : std::optional(*found);
}

std::size_t Table::count(EventType type, ActorId actor, std::size_t seat) const {
    const std::vector<Event>& events = (seat == nobody ? network_.history : network_.seats.at(seat).host.log).events;
    return static_cast<std::size_t>(std::ranges::count_if(
        events, [&](const Event& event) { return event.type == type && (!actor || event.actor == actor); }));
}

double number_in(const World& world, ActorId actor, const char* name) {
    return std::get<Number>(must(world.get(actor, name))).to_double();
}

std::int64_t carried_in(const World& world, ActorId actor, std::string_view item) {
    for (const ItemInfo& each : must(world.describe(actor)).items) {
        if (each.name == item) return each.count;
    }
    return 0;
}

}  // namespace mobwright::test
