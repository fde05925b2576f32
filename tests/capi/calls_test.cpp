// Each call of the C API changes a world exactly as its namesake in C++ does.
#include <array>

#include "capi/both.hpp"

namespace mobwright::test {
namespace {

class Calls : public Both {
protected:
    using Both::Both;

    /// Both succeeded, changed the world, and left it the same.
    testing::AssertionResult alike(const mw_error* error, const Result<>& result) {
        if (error != nullptr) return testing::AssertionFailure() << "C: " << error->message;
        if (!result) return testing::AssertionFailure() << "C++: " << to_string(result.error());
        if (hash_of(world) != cpp.hash()) return testing::AssertionFailure() << "the worlds differ";
        if (std::exchange(last_, cpp.hash()) == cpp.hash()) return testing::AssertionFailure() << "nothing changed";
        return testing::AssertionSuccess();
    }

    void step(Tick ticks) {
        cpp.step(ticks);
        EXPECT_TRUE(alike(mw_step(world, ticks), {}));
    }

    static mw_setting number(const char* name, double amount) {
        return {name, {MW_VALUE_NUMBER, false, amount, 0, nullptr, {}}};
    }

private:
    std::uint64_t last_ = cpp.hash();
};

TEST_F(Calls, OnLentThreads) {
    int ticks = 0;
    const auto run = [](void* count, void (*work)(void*), void* job) {
        ++*static_cast<int*>(count);
        work(job);
    };
    ASSERT_EQ(mw_lend(world, 2, run, &ticks), nullptr);
    EXPECT_TRUE(alike(mw_place(world, rival, "yard", {0.5, 0.5, 0}), cpp.place({rival}, {"yard", {0.5, 0.5}})));
    for (const mw_actor each : {hero, rival})
        EXPECT_TRUE(alike(mw_walk(world, each, {3.5, 0.5, 0}), cpp.walk({each}, {3.5, 0.5})));
    step(3);
    EXPECT_EQ(ticks, 3);
}

TEST_F(Calls, OfAPlayer) {
    EXPECT_TRUE(alike(mw_interact(world, hero, chest), cpp.interact({hero}, {chest})));
    EXPECT_TRUE(alike(mw_loot(world, hero, chest), cpp.loot({hero}, {chest})));
    EXPECT_TRUE(alike(mw_give(world, hero, "hat", 2), cpp.give({hero}, "hat", 2)));
    EXPECT_TRUE(alike(mw_wear(world, hero, "hat"), cpp.wear({hero}, "hat")));
    EXPECT_TRUE(alike(mw_take_off(world, hero, "hat"), cpp.take_off({hero}, "hat")));
    EXPECT_TRUE(alike(mw_drop(world, hero, "coin", 3), cpp.drop({hero}, "coin", 3)));
    EXPECT_TRUE(alike(mw_use(world, hero, "zap", rival), cpp.use({hero}, "zap", {rival})));
    EXPECT_TRUE(alike(mw_walk(world, hero, {-4.25, 1.5, 0}), cpp.walk({hero}, {-4.25, 1.5})));
    step(2);
    EXPECT_TRUE(alike(mw_follow(world, hero, rival), cpp.follow({hero}, {rival})));
    EXPECT_TRUE(alike(mw_stop(world, hero), cpp.stop({hero})));
    step(2);
    EXPECT_TRUE(alike(mw_move(world, hero, 200.5), cpp.move({hero}, 200.5)));
}

TEST_F(Calls, OfTheGame) {
    const mw_tick ticks = 3;
    const mw_hit_options hit{sizeof hit, "fire", rival};
    const std::array dose{number("dose", 2.5)};
    const mw_effect_options effect{sizeof effect, rival, &ticks, {dose.data(), 1, sizeof dose}};
    const std::array by{number("by", 4)};
    const mw_message_options message{sizeof message, rival, 2, {by.data(), 1, sizeof by}};
    EXPECT_TRUE(alike(mw_damage(world, hero, 9.5, &hit), cpp.damage({hero}, 9.5, {.cause = "fire", .by = {rival}})));
    EXPECT_TRUE(alike(mw_heal(world, hero, 0.000001, rival), cpp.heal({hero}, Number::from_millionths(1), {rival})));
    const mw_list* healings = nullptr;
    ok(mw_read_events(world, MW_EVENTS(MW_EVENT_HEALED), &healings));
    EXPECT_EQ(at<mw_event>(*healings, 0).other, rival);
    EXPECT_TRUE(alike(mw_apply(world, hero, "poison", &effect),
                      cpp.apply({hero}, "poison", {.by = {rival}, .lasts = 3, .vars = {{"dose", Number{2.5}}}})));
    EXPECT_TRUE(alike(mw_cure(world, hero, "poison"), cpp.cure({hero}, "poison")));
    EXPECT_TRUE(alike(mw_tell(world, hero, "count", &message),
                      cpp.tell({hero}, "count", {.from = {rival}, .after = 2, .arguments = {{"by", Number{4}}}})));
    EXPECT_TRUE(alike(mw_launch(world, hero, {0, -0.5, 0}, &ticks), cpp.launch({hero}, {0, -0.5}, 3)));
    step(5);
    EXPECT_TRUE(alike(mw_set_key(world, hero, UINT64_MAX), cpp.set_key({hero}, UINT64_MAX)));
    const std::vector<mw_actor> hinted{rival, 0, ~mw_actor{0}};
    EXPECT_EQ(mw_prefetch(world, hinted.data(), hinted.size()), nullptr);
    EXPECT_TRUE(alike(mw_set_sleep(world, rival, MW_SLEEP_ASLEEP), cpp.set_sleep({rival}, Sleep::asleep)));
    EXPECT_TRUE(alike(mw_place(world, hero, "yard", {2.5, 0.5, 0}), cpp.place({hero}, {"yard", {2.5, 0.5}})));
    EXPECT_TRUE(alike(mw_damage(world, hero, 1000, nullptr), cpp.damage({hero}, 1000)));
    EXPECT_TRUE(alike(mw_revive(world, hero), cpp.revive({hero})));
    EXPECT_TRUE(alike(mw_remove(world, chest), cpp.remove({chest})));
}

TEST_F(Calls, SetAndGetEveryTypeOfValue) {
    const auto round_trip = [&](const char* var, const mw_value& given, const Value& same) {
        EXPECT_TRUE(alike(mw_set(world, hero, var, &given), cpp.set({hero}, var, same))) << var;
        mw_value got{};
        ok(mw_get(world, hero, var, &got));
        EXPECT_EQ(got.type, given.type);
        return got;
    };
    EXPECT_EQ(round_trip("n", number("", -2.25).value, Number{-2.25}).number, -2.25);
    EXPECT_TRUE(round_trip("brave", {MW_VALUE_BOOL, true, 0, 0, nullptr, {}}, true).truth);
    EXPECT_EQ(round_trip("friend", {MW_VALUE_ACTOR, false, 0, rival, nullptr, {}}, ActorId{rival}).actor, rival);
    EXPECT_STREQ(round_trip("title", {MW_VALUE_TEXT, false, 0, 0, "hat", {}}, std::string("hat")).text, "hat");
    const mw_value den = round_trip("den", {MW_VALUE_PLACE, false, 0, 0, "yard", {1, 2, 3}}, Place{"yard", {1, 2, 3}});
    EXPECT_STREQ(den.text, "yard");
    EXPECT_EQ(den.at.z, 3);
}

TEST_F(Calls, SpawnWithEveryOption) {
    const mw_point place{3.5, 0.5, 0};
    const std::array vars{number("n", 8), number("health", 20)};
    const mw_spawn_options options{sizeof options, nullptr, &place, 45, {vars.data(), 2, sizeof vars[0]}, 77, rival};
    mw_actor actor = 0;
    ok(cpp.spawn("hero", {{}, Point{3.5, 0.5}, 45, {{"n", Number{8}}, {"health", Number{20}}}, 77, {rival}}));
    EXPECT_TRUE(alike(mw_spawn(world, "hero", &options, &actor), {}));
}

TEST_F(Calls, CarryACharacter) {
    const mw_export_options leave{sizeof leave, true};
    Owned<mw_bytes> character;
    const auto same = ok(cpp.export_character({hero}, {.leave = true}));
    EXPECT_TRUE(alike(mw_export_character(world, hero, &leave, &character), {}));
    const mw_point place{3.5, 0.5, 0};
    const mw_import_options there{sizeof there, "yard", &place, false};
    const ActorId expected = ok(cpp.import_character(same, {.level = "yard", .at = Point{3.5, 0.5}}));
    mw_actor back = 0;
    EXPECT_TRUE(alike(mw_import_character(world, character->data, character->size, &there, &back), {}));
    EXPECT_EQ(back, expected.value);
}

class HostCalls : public Calls {
protected:
    HostCalls() : Calls(true) {}
};

TEST_F(HostCalls, ListIntentsAndTakeFacts) {
    EXPECT_TRUE(alike(mw_set_key(world, hero, 9), cpp.set_key({hero}, 9)));
    EXPECT_TRUE(alike(mw_follow(world, hero, rival), cpp.follow({hero}, {rival})));
    step(1);
    const mw_list* intents = nullptr;
    ok(mw_read_intents(world, &intents));
    ASSERT_EQ(intents->count, 1U);
    const mw_intent intent = at<mw_intent>(*intents, 0);
    const Intent same = cpp.intents().front();
    EXPECT_EQ(intent.type, MW_INTENT_WALK);
    EXPECT_EQ(intent.key, 9U);
    EXPECT_EQ(intent.other, rival);
    EXPECT_EQ(intent.goal.x, 6);
    EXPECT_EQ(intent.velocity.x, 1);
    EXPECT_EQ(intent.within, same.within.to_double());
    EXPECT_TRUE(alike(mw_moved(world, hero, {2, 2.125, 0}), cpp.moved({hero}, {2, 2.125})));
    EXPECT_TRUE(alike(mw_touched(world, hero, chest), cpp.touched({hero}, {chest})));
    EXPECT_TRUE(alike(mw_answer(world, intent.id, false, chest), cpp.answer(same.id, false, {chest})));
    EXPECT_EQ(code_of(mw_answer(world, intent.id, true, 0)), "stale");
}

}  // namespace
}  // namespace mobwright::test
