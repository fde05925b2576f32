// Speeds, durations, damage and pain chances, measured against Doom's table of monsters.
#include <cmath>
#include <numeric>
#include <set>

#include "doom/maps.hpp"

namespace mobwright::test {
namespace {

struct Figures {
    const char* kind;
    int health, speed, radius, pain_chance;
    int step_tics, pain_tics, death_tics;
    const char* attack;  ///< The state that attack_tics measures, up to any loop.
    int attack_tics;
    int each, sides;  ///< The damage of one hit from close by.
};

void PrintTo(const Figures& figures, std::ostream* out) { *out << figures.kind; }

constexpr std::array monsters{
    Figures{"zombieman", 20, 8, 20, 200, 4, 6, 20, "missile", 26, 3, 5},
    Figures{"shotgun guy", 30, 8, 20, 170, 3, 6, 20, "missile", 30, 3, 5},
    Figures{"chaingunner", 70, 8, 20, 170, 3, 6, 30, "missile", 10, 3, 5},
    Figures{"SS", 50, 8, 20, 170, 3, 6, 20, "missile", 10, 3, 5},
    Figures{"imp", 60, 8, 20, 200, 3, 4, 28, "melee", 22, 3, 8},
    Figures{"demon", 150, 10, 30, 180, 2, 4, 28, "melee", 24, 4, 10},
    Figures{"spectre", 150, 10, 30, 180, 2, 4, 28, "melee", 24, 4, 10},
    Figures{"lost soul", 100, 8, 16, 256, 6, 6, 36, "missile", 14, 3, 8},
    Figures{"cacodemon", 400, 8, 31, 128, 3, 12, 40, "missile", 15, 0, 0},
    Figures{"knight", 500, 8, 24, 50, 3, 4, 48, "melee", 24, 0, 0},
    Figures{"baron", 1000, 8, 24, 50, 3, 4, 48, "melee", 24, 0, 0},
    Figures{"arachnotron", 500, 12, 64, 128, 3, 6, 55, "missile", 20, 5, 8},
    Figures{"pain elemental", 400, 8, 31, 128, 3, 12, 48, "missile", 15, 0, 0},
    Figures{"revenant", 300, 10, 20, 100, 2, 10, 35, "melee", 18, 6, 10},
    Figures{"mancubus", 600, 8, 48, 80, 4, 6, 54, "missile", 80, 8, 8},
    Figures{"arch-vile", 700, 15, 20, 10, 2, 10, 59, "missile", 94, 0, 0},
    Figures{"spider", 3000, 12, 128, 40, 3, 6, 130, "missile", 20, 3, 5},
    Figures{"cyberdemon", 4000, 16, 40, 20, 3, 10, 110, "missile", 66, 0, 0},
};

/// From the first time that the actor entered the state until it next entered another.
Tick first_stay(Doom& doom, ActorId actor, const std::string& state) {
    std::optional<Tick> entered;
    for (const Happening& each : doom.events(EventType::state_entered, actor)) {
        if (!entered && each.name == state) entered = each.tick;
        if (entered && each.name != state) return each.tick - *entered;
    }
    return -1;
}

std::set<double> hits_on(Doom& doom, ActorId victim) {
    std::set<double> amounts;
    for (const Happening& hit : doom.events(EventType::damaged, victim)) amounts.insert(hit.amount);
    return amounts;
}

std::set<double> dice(int each, int sides) {
    std::set<double> amounts;
    for (int face = 1; face <= sides; ++face) amounts.insert(each * face);
    return amounts;
}

/// Keeps a monster at a distance from a player, and gives the damage of every hit.
std::set<double> hits_from(const char* kind, double distance, int rounds = 400) {
    Doom doom(arena(), "uv-fast");
    const ActorId player = doom.put("player", 2000);
    const ActorId monster = doom.put(kind, 2000 - distance);
    for (int round = 0; round < rounds; ++round) {
        doom->step(20);
        doom.count(EventType::fault);
        if (doom.state(monster) != "missile_2") must(doom->place(monster, {"MAP01", {2000 - distance, 0}}));
    }
    return hits_on(doom, player);
}

using DoomMonster = testing::TestWithParam<Figures>;

TEST_P(DoomMonster, WalksAtItsSpeed) {
    const Figures& figures = GetParam();
    Doom doom(arena());
    doom.put("player", 4000);
    const ActorId monster = doom.put(figures.kind, 200);
    EXPECT_EQ(doom.health(monster), figures.health);
    must(doom->set(monster, "reaction", Number(1000)));
    doom.run(40);
    const double from = doom.x(monster);
    doom.run(Tick{12} * figures.step_tics);
    EXPECT_EQ(doom.x(monster) - from, 12 * figures.speed);
    must(doom->place(monster, {"MAP01", {figures.radius, 0}}));
    EXPECT_EQ(doom.x(monster), figures.radius);
    doom->place(monster, {"MAP01", {figures.radius - 1, 0}});
    EXPECT_NE(doom.x(monster), figures.radius - 1);
}

TEST_P(DoomMonster, AttacksFlinchesAndDiesInItsTime) {
    const Figures& figures = GetParam();
    Doom doom(arena());
    const ActorId player = doom.put("player", 2000);
    const ActorId monster = doom.put(figures.kind, 1970 - figures.radius);
    doom.until([&] { return doom.state(monster) == figures.attack; });
    // With nobody to attack, one attack cannot run on into the next.
    must(doom->remove(player));
    doom.run(100);
    EXPECT_EQ(first_stay(doom, monster, figures.attack), figures.attack_tics);

    doom.until([&] { return doom.hit(monster, 0), doom.state(monster) == "pain"; });
    doom.run(20);
    EXPECT_EQ(first_stay(doom, monster, "pain"), figures.pain_tics);

    doom.hit(monster, doom.health(monster));
    const ActorId corpse = doom.only("corpse");
    doom.run(140);
    std::vector<double> steps = doom.steps(corpse, "death");
    std::erase(steps, -1);
    EXPECT_NEAR(std::accumulate(steps.begin(), steps.end(), 0.0), figures.death_tics - 1.5, 1.5);
}

TEST_P(DoomMonster, FlinchesByItsChance) {
    constexpr int hits = 4000;
    Doom doom(arena());
    const ActorId monster = doom.put(GetParam().kind, 2000);
    for (int hit = 0; hit < hits; ++hit) doom.hit(monster, 0);
    const double chance = GetParam().pain_chance / 256.0;
    EXPECT_NEAR(static_cast<double>(doom.steps(monster, "pain").size()), hits * chance,
                4 * std::sqrt(hits * chance * (1 - chance)));
}

INSTANTIATE_TEST_SUITE_P(Table, DoomMonster, testing::ValuesIn(monsters));

TEST(DoomDamage, EachAttackRollsItsDice) {
    for (const Figures& figures : monsters) {
        if (figures.each == 0) continue;
        EXPECT_EQ(hits_from(figures.kind, figures.radius + 24), dice(figures.each, figures.sides)) << figures.kind;
    }
    EXPECT_EQ(hits_from("imp", 400), dice(3, 8));
    EXPECT_EQ(hits_from("cacodemon", 48), dice(10, 6));
    EXPECT_EQ(hits_from("cacodemon", 400), dice(5, 8));
    EXPECT_EQ(hits_from("baron", 44), dice(10, 8));
    EXPECT_EQ(hits_from("knight", 400), dice(8, 8));
    EXPECT_EQ(hits_from("revenant", 600), dice(10, 8));
    const std::set<double> rockets = hits_from("cyberdemon", 400);
    EXPECT_THAT(rockets, testing::IsSupersetOf(dice(20, 8)));
    // The rest are blasts, from a rocket that stopped at the player's edge.
    EXPECT_THAT(rockets, testing::Contains(testing::AllOf(testing::Gt(100), testing::Lt(120))));
}

TEST(DoomDamage, MissilesFlyAtTheirSpeeds) {
    struct Flight {
        const char *monster, *missile;
        double usual, fast;
    };
    for (const Flight& flight : {Flight{"imp", "imp fireball", 10, 20},
                                 {"cacodemon", "cacodemon fireball", 10, 20},
                                 {"baron", "baron fireball", 15, 20},
                                 {"arachnotron", "arachnotron plasma", 25, 25},
                                 {"revenant", "revenant missile", 10, 10},
                                 {"mancubus", "mancubus fireball", 20, 20},
                                 {"cyberdemon", "rocket", 20, 20},
                                 {"pain elemental", "lost soul", 20, 20}}) {
        for (const bool fast : {false, true}) {
            Doom doom(arena(), fast ? "uv-fast" : "uv");
            doom.put("player", 3000);
            doom.put(flight.monster, 1000);
            doom.until([&] { return doom.population(flight.missile) > 0; });
            const ActorId missile = doom->actors(flight.missile).front();
            const Point from = doom.at(missile);
            doom.step(8);
            const Point to = doom.at(missile);
            EXPECT_NEAR(std::hypot(to.x.to_double() - from.x.to_double(), to.y.to_double() - from.y.to_double()) / 8,
                        fast ? flight.fast : flight.usual, 0.01)
                << flight.missile;
        }
    }
}

}  // namespace
}  // namespace mobwright::test
