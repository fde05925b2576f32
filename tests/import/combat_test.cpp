// Blows and loot, against Stendhal's formulas worked out here in floating point.
#include <algorithm>
#include <cmath>
#include <map>

#include "play.hpp"

namespace mobwright::test {
namespace {

using enum EventType;
using Combat = Play;

struct Duel {
    double atk = 200;  // a brute against a post
    double level = 30;
    double weapon = 5;
    double rate = 5;
    double def = 20;
    double foe_level = 10;
    double armour = 0;
    double susceptibility = 1;
    double share = 1;
};

/// The damage at each point of a fine grid over the formula's two uniform draws, sorted.
std::vector<double> outcomes(const Duel& d) {
    const double la = d.level + 5;
    const double ld = d.foe_level + 5;
    const double speed = ld < 1.2 * la ? 1 - (0.5 * (1 - (8 / (d.rate + 3))) * std::pow(1 - (ld / (1.2 * la)), 2)) : 1;
    const double most = d.atk * (1 + d.weapon) * (1 + (0.03 * la)) * speed;
    const double guard = std::sqrt(d.def * (10 + d.armour)) * (10 + (0.03 * ld));
    std::vector<double> all;
    for (int i = 0; i < 500; ++i) {
        for (int j = 0; j < 20; ++j) {
            const double raw = d.susceptibility * ((8 * (i + 0.5) / 500 * most) - ((j + 0.5) / 20 * guard)) / guard;
            all.push_back(std::floor(d.share * std::max(0.0, std::trunc(raw))));
        }
    }
    std::ranges::sort(all);
    return all;
}

/// Kolmogorov and Smirnov's test, at about one in a thousand.
void expect_distribution(const Log& hits, const Duel& duel) {
    ASSERT_GE(hits.size(), 1500U);
    const std::vector<double> expected = outcomes(duel);
    std::map<double, int> seen;
    for (const Happening& hit : hits) ++seen[hit.amount];
    const auto count = static_cast<double>(hits.size());
    double so_far = 0;
    double widest = 0;
    for (const auto& [amount, times] : seen) {
        so_far += times / count;
        const auto below = static_cast<double>(std::ranges::upper_bound(expected, amount) - expected.begin());
        widest = std::max(widest, std::abs(so_far - (below / static_cast<double>(expected.size()))));
    }
    EXPECT_LT(widest, 1.95 / std::sqrt(count));
    EXPECT_NEAR(seen.rbegin()->first, expected.back(), 1 + (0.01 * expected.back()));
}

TEST_F(Combat, AnAttackHitsIfTwentyTimesAtkBeatsAD20TimesDef) {
    // 20 * 12 > d * 20 for d up to 11.
    const Log hits = attacks(spawn("boxer", 10, 10), spawn("post", 11, 10), 6000);
    EXPECT_NEAR(static_cast<double>(hits.size()) / 6000, 11.0 / 20, 0.02);
    EXPECT_TRUE(std::ranges::any_of(hits, [](const Happening& hit) { return hit.amount == 0; })) << "blocks are hits";
}

TEST_F(Combat, DamageFollowsTheFormula) {
    expect_distribution(attacks(spawn("brute", 10, 10), spawn("post", 11, 10), 3000), {});
}

TEST_F(Combat, SusceptibilityScalesOnlyItsOwnNature) {
    expect_distribution(attacks(spawn("salamander", 10, 10), spawn("post", 11, 10), 2000), {.susceptibility = 2});
}

TEST_F(Combat, ArmourIsWeightedByItsPiece) {
    const ActorId post = spawn("post", 11, 10);
    for (const char* gear : {"ice shield", "leather armor", "cape", "cap", "short sword"}) equip(post, gear);
    const double armour = (4 * 40) + (2 * 3) + (1.5 * 2) + 7 + (4 * 1);
    EXPECT_EQ(number(post, "armour"), armour);
    expect_distribution(attacks(spawn("salamander", 10, 10), post, 2000),
                        {.armour = armour, .susceptibility = 2 * 0.5});
}

TEST_F(Combat, AFastWeaponIsWorthMoreAgainstTheWeak) {
    const ActorId brute = spawn("brute", 10, 10);
    equip(brute, "dagger");
    expect_distribution(attacks(brute, spawn("post", 11, 10), 2000), {.weapon = 5 + 8, .rate = 3});
}

TEST_F(Combat, AShotFallsOffWithDistance) {
    const ActorId sniper = spawn("sniper", 10, 10);
    expect_distribution(attacks(sniper, spawn("post", 9, 10), 2000, "shoot"), {.share = 0.8});
    expect_distribution(attacks(sniper, spawn("post", 18, 10), 2000, "shoot"), {.share = 4 * (7.0 / 8) * (1.0 / 8)});
    EXPECT_FALSE(world->use(sniper, "shoot", spawn("post", 10, 19)));
}

TEST_F(Combat, APlayerAttacksItsTargetAtItsWeaponsRate) {
    const ActorId hero = player(10, 10);
    equip(hero, "dagger");
    ASSERT_TRUE(world->set(hero, "target", spawn("post", 11, 10)));
    step(30);
    EXPECT_EQ(log(used, hero, "attack").size(), 10U);
}

TEST_F(Combat, ABowUsesUpItsArrows) {
    const ActorId hero = player(10, 10);
    equip(hero, "bow");
    ASSERT_TRUE(world->give(hero, "arrow", 2));
    equip(hero, "arrow");
    ASSERT_TRUE(world->set(hero, "target", spawn("post", 15, 10)));
    step(50);
    EXPECT_EQ(log(used, hero, "arrow").size(), 3U);
    EXPECT_EQ(carried(hero, "arrow"), 0);
}

TEST_F(Combat, LifestealGivesBackAShareOfTheDamage) {
    const ActorId leech = spawn("leech", 10, 10);
    ASSERT_TRUE(world->damage(leech, 900));
    double expected = 100;
    for (const Happening& hit : attacks(leech, spawn("post", 11, 10), 8)) expected += std::round(hit.amount / 2);
    EXPECT_GT(expected, 100);
    EXPECT_EQ(hp(leech), expected);
}

TEST_F(Combat, AProtectedTileStopsPlayersButNotCreatures) {
    const ActorId sheltered = player(2, 2);
    const ActorId rogue = player(3, 2);
    EXPECT_FALSE(world->use(rogue, "attack", sheltered));
    EXPECT_TRUE(world->use(spawn("boxer", 1, 2), "attack", sheltered));
    EXPECT_TRUE(world->use(rogue, "attack", player(4, 2)));
}

TEST_F(Combat, EachRowOfLootIsRolledByItselfAtDeath) {
    constexpr int deaths = 2000;
    std::map<std::int64_t, int> purses;
    double vials = 0;
    double both = 0;
    for (int i = 0; i < deaths; ++i) {
        const ActorId rat = spawn("rat", 10, 10);
        ASSERT_TRUE(info(rat).items.empty());
        kill(rat);
        const ActorId corpse = corpse_of(rat);
        const std::int64_t money = carried(corpse, "money");
        ++purses[money];
        vials += static_cast<double>(carried(corpse, "poison"));
        both += money > 0 && carried(corpse, "poison") > 0 ? 1 : 0;
        ASSERT_TRUE(world->remove(corpse));
        forget();
    }
    EXPECT_EQ(purses.size(), 6U);
    EXPECT_NEAR(purses[0] / double{deaths}, 0.4, 0.035);
    for (int count = 2; count <= 6; ++count) EXPECT_NEAR(purses[count] / double{deaths}, 0.6 / 5, 0.025) << count;
    EXPECT_NEAR(vials / deaths, 0.1, 0.022);
    EXPECT_NEAR(both / deaths, 0.06, 0.018);
}

TEST_F(Combat, LootBeyondFourItemsIsLostInListOrder) {
    const ActorId hoarder = spawn("hoarder", 10, 10);
    kill(hoarder);
    std::vector<std::string> names;
    for (const ItemInfo& item : info(corpse_of(hoarder)).items) names.push_back(item.name);
    EXPECT_THAT(names, testing::UnorderedElementsAre("ham", "meat", "apple", "cheese"));
    EXPECT_TRUE(world->actors("pile").empty());
}

}  // namespace
}  // namespace mobwright::test
