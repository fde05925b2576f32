// What a game reads at each frame through the C API.
#include "base/events.hpp"
#include "capi/both.hpp"
#include "core/allocations.hpp"

namespace mobwright::test {
namespace {

static_assert(MW_EVENT_ASKED + 1 == event_type_count, "add the new event type to mobwright.h, src/capi and C#");

using Frames = Both;

TEST_F(Frames, EventsComeByTypeWithTheirTexts) {
    ok(mw_set_key(world, rival, 5));
    ok(mw_step(world, 1));
    ok(mw_say(world, hero, "héllo 🐍"));
    ok(mw_use(world, hero, "zap", rival));
    ok(mw_say(world, rival, "ow"));
    const mw_list* events = nullptr;
    ok(mw_read_events(world, MW_EVENTS(MW_EVENT_SAID), &events));
    ASSERT_EQ(events->count, 2U);
    EXPECT_STREQ(at<mw_event>(*events, 0).text, "héllo 🐍");
    EXPECT_STREQ(at<mw_event>(*events, 1).text, "ow");

    ok(mw_read_events(world, MW_EVENTS(MW_EVENT_DAMAGED), &events));
    const auto& hit = at<mw_event>(*events, 0);
    EXPECT_STREQ(mw_event_name(hit.type), "damaged");
    EXPECT_STREQ(mw_text(content, hit.kind), "hero");
    EXPECT_STREQ(hit.text, "");
    EXPECT_EQ(std::tuple(hit.actor, hit.other, hit.life, hit.tick, hit.amount, hit.key),
              std::tuple(rival, hero, 1U, 1, 7.0, 5U));
}

TEST_F(Frames, UnwantedEventsAreNotReported) {
    auto options = sized<mw_world_options>();
    options.unwanted_events = ~MW_EVENTS(MW_EVENT_SAID);
    ok(mw_create(content, &options, &world));
    ok(mw_spawn(world, "hero", nullptr, &hero));
    ok(mw_say(world, hero, "alone"));
    const mw_list* events = nullptr;
    ok(mw_read_events(world, MW_ALL_EVENTS, &events));
    ASSERT_EQ(events->count, 1U);
    EXPECT_EQ(at<mw_event>(*events, 0).type, MW_EVENT_SAID);
}

TEST_F(Frames, AViewHoldsItsRegion) {
    const mw_point low{4, 0, 0};
    const mw_point high{20, 9, 0};
    const mw_region region{sizeof region, "field", &low, &high};
    const mw_view* view = nullptr;
    ok(mw_read_view(world, nullptr, &view));
    EXPECT_EQ(view->actors.count, 3U);
    ok(mw_apply(world, rival, "poison", nullptr));
    ok(mw_walk(world, rival, {12, 2, 0}));
    ok(mw_step(world, 2));
    ok(mw_read_view(world, &region, &view));
    ASSERT_EQ(view->actors.count, 1U);
    const auto& seen = at<mw_actor_view>(view->actors, 0);
    EXPECT_EQ(std::tuple(seen.id, seen.previous.x, seen.at.x, seen.vital), std::tuple(rival, 7.0, 8.0, 99.0));
    EXPECT_EQ(seen.frame, mw_name_of(content, "stand"));
    EXPECT_EQ(seen.status, MW_STATUS_ALIVE);
    const auto& effect = at<mw_effect_view>(view->effects, seen.first_effect);
    EXPECT_STREQ(mw_text(content, effect.name), "poison");
    EXPECT_EQ(effect.ticks_left, 38);
}

class HostFrames : public Both {
protected:
    HostFrames() : Both(true) {}
};

TEST_F(HostFrames, ReadingAllocatesNothing) {
    ok(mw_follow(world, hero, rival));
    const mw_list* events = nullptr;
    const mw_list* intents = nullptr;
    const mw_view* view = nullptr;
    std::size_t made = 0;
    for (int frame = 0; frame < 20; ++frame) {
        ok(mw_step(world, 4));
        ok(mw_say(world, rival, "words that are too long to fit inside a string"));
        const std::size_t before = allocations();
        ok(mw_read_events(world, MW_ALL_EVENTS, &events));
        ok(mw_read_intents(world, &intents));
        ok(mw_read_view(world, nullptr, &view));
        made = allocations() - before;
        ASSERT_TRUE(events->count > 0 && intents->count > 0 && view->actors.count > 0);
        if (frame == 0) {
            ASSERT_GT(made, 0U) << "the library's allocations are not being counted";
        }
        if (frame > 4) {
            EXPECT_EQ(made, 0U) << frame;
        }
    }
}

TEST(Pace, TurnsFramesIntoTicks) {
    Owned<mw_pace> pace;
    ok(mw_create_pace(0.125, 4, &pace));
    mw_tick due = 0;
    double blend = 0;
    ok(mw_advance(pace, 0.3125, &due, &blend));
    EXPECT_EQ(std::pair(due, blend), std::pair(mw_tick{2}, 0.5));
    ok(mw_advance(pace, 60, &due, &blend));
    EXPECT_EQ(due, 4);
}

}  // namespace
}  // namespace mobwright::test
