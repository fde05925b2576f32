// Bad input to the C API is an error value with a message, and changes nothing.
#include <cmath>
#include <limits>
#include <thread>

#include "capi/both.hpp"

namespace mobwright::test {
namespace {

class BadInput : public Both {
protected:
    void TearDown() override { EXPECT_EQ(hash_of(world), cpp.hash()); }

    static testing::AssertionResult is(const mw_error* error, const char* code, const char* mention = "") {
        if (code_of(error) == code && error->findings.count > 0 && *at<mw_finding>(error->findings, 0).message != 0 &&
            std::string(error->message).find(mention) != std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << code_of(error) << ": " << (error != nullptr ? error->message : "");
    }

    template <class... Parameters>
    static const mw_error* with_zeros(const mw_error* (*function)(Parameters...)) {
        return function(Parameters{}...);
    }

    template <class... Functions>
    static void refuse_zeros(Functions... functions) {
        int index = 0;
        for (const std::string& code : {code_of(with_zeros(functions))...}) EXPECT_EQ(code, "null") << index++;
    }

    mw_actor actor = 1;
};

TEST_F(BadInput, NullsEverywhere) {
    refuse_zeros(mw_read_pack, mw_pack, mw_info, mw_create, mw_load, mw_clone, mw_reload, mw_changes, mw_step, mw_save,
                 mw_record, mw_recording, mw_replay, mw_read_events, mw_read_view, mw_read_intents, mw_create_pace,
                 mw_advance, mw_walk, mw_follow, mw_move, mw_stop, mw_use, mw_use_at, mw_say, mw_interact, mw_loot,
                 mw_wear, mw_take_off, mw_drop, mw_spawn, mw_remove, mw_revive, mw_place, mw_launch, mw_damage, mw_heal,
                 mw_apply, mw_cure, mw_give, mw_tell, mw_set, mw_set_sleep, mw_prefetch, mw_set_key,
                 mw_export_character, mw_import_character, mw_moved, mw_answer, mw_touched, mw_content_of, mw_now,
                 mw_next_deadline, mw_hash, mw_take_census, mw_actors, mw_get, mw_position, mw_body, mw_tiles,
                 mw_describe, mw_why, mw_violations, mw_inspect, mw_load_game, mw_read_file, mw_write_file,
                 mw_test_game);
    mw_free(nullptr);
    EXPECT_EQ(mw_name_of(nullptr, "hero"), MW_UNKNOWN_NAME);
    EXPECT_EQ(mw_name_of(content, nullptr), MW_UNKNOWN_NAME);
    EXPECT_TRUE(is(mw_lend(world, 2, nullptr, nullptr), "null", "'run'"));
    EXPECT_EQ(mw_lend(world, 1, nullptr, nullptr), nullptr);
    EXPECT_STREQ(mw_text(nullptr, 1), "");
}

TEST_F(BadInput, OneNull) {
    EXPECT_TRUE(is(mw_spawn(world, nullptr, nullptr, &actor), "null", "'kind'"));
    EXPECT_EQ(actor, 0U);
    EXPECT_TRUE(is(mw_spawn(world, "hero", nullptr, nullptr), "null", "'actor'"));
    EXPECT_TRUE(is(mw_set(world, hero, "n", nullptr), "null", "'value'"));
    const mw_value text{MW_VALUE_TEXT, false, 0, 0, nullptr, {}};
    EXPECT_TRUE(is(mw_set(world, hero, "title", &text), "null", "'value.text'"));
    const mw_effect_options no_items{sizeof no_items, 0, nullptr, {nullptr, 1, sizeof(mw_setting)}};
    EXPECT_TRUE(is(mw_apply(world, hero, "poison", &no_items), "null", "'vars'"));
    EXPECT_TRUE(is(mw_import_character(world, nullptr, 9, nullptr, &actor), "null", "'character'"));
    EXPECT_TRUE(is(mw_reload(world, nullptr, nullptr), "null", "'content'"));
}

TEST_F(BadInput, StaleIds) {
    ok(mw_remove(world, chest));
    ASSERT_TRUE(cpp.remove({chest}));
    for (const mw_actor stale : {chest, mw_actor{0}, chest + 1, UINT64_MAX}) {
        mw_point position{1, 1, 1};
        Owned<mw_actor_info> info;
        EXPECT_TRUE(is(mw_position(world, stale, &position), "gone"));
        EXPECT_EQ(position.x, 0);
        EXPECT_TRUE(is(mw_describe(world, stale, &info), "gone"));
        EXPECT_TRUE(is(mw_damage(world, stale, 1, nullptr), "gone"));
        EXPECT_TRUE(is(mw_walk(world, stale, {}), "gone"));
    }
    EXPECT_STREQ(mw_text(content, UINT32_MAX), "");
}

TEST_F(BadInput, StructsOfTheWrongSize) {
    // Nothing beyond the size is there to be read, as the address sanitizer would show.
    const auto only_a_size = std::make_unique<std::size_t>(sizeof(std::size_t));
    void* short_struct = only_a_size.get();
    EXPECT_TRUE(
        is(mw_spawn(world, "hero", static_cast<mw_spawn_options*>(short_struct), &actor), "bad_size", "sizeof"));
    EXPECT_TRUE(is(mw_take_census(world, static_cast<mw_census*>(short_struct)), "bad_size", "'census'"));
    for (const std::size_t size : {std::size_t{0}, sizeof(mw_hit_options) - 1, sizeof(mw_hit_options) + 8}) {
        const mw_hit_options options{size, nullptr, 0};
        EXPECT_TRUE(is(mw_damage(world, hero, 1, &options), "bad_size", "'options'"));
    }
    const mw_setting setting{"dose", {}};
    const mw_effect_options no_stride{sizeof no_stride, 0, nullptr, {&setting, 1, 0}};
    EXPECT_TRUE(is(mw_apply(world, hero, "poison", &no_stride), "bad_size", "stride"));
}

TEST_F(BadInput, InvalidUtf8) {
    for (const char* text : {"ab\x80", "ab\xC3", "ab\xC3(", "ab\xC0\xAF", "ab\xE0\x9F\xBF", "ab\xED\xA0\x80",
                             "ab\xF0\x8F\xBF\xBF", "ab\xF4\x90\x80\x80", "ab\xFF"}) {
        Owned<mw_content> game;
        EXPECT_TRUE(is(mw_say(world, hero, text), "encoding", "at byte 2"));
        EXPECT_TRUE(is(mw_place(world, hero, text, {}), "encoding", "'level'"));
        EXPECT_TRUE(is(mw_load_game(text, nullptr, &game), "encoding", "'path'"));
    }
    for (const char* text : {"\xC2\x80", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"})
        EXPECT_TRUE(is(mw_give(world, hero, text, 1), "unknown_name"));
}

TEST_F(BadInput, NumbersThatAreNotFinite) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double bad : {std::nan(""), infinity, -infinity}) {
        for (const mw_point point : {mw_point{bad, 0, 0}, mw_point{0, bad, 0}, mw_point{0, 0, bad}}) {
            const mw_spawn_options there{sizeof there, nullptr, &point, 0, {}, 0, 0};
            const mw_region region{sizeof region, nullptr, nullptr, &point};
            const mw_value place{MW_VALUE_PLACE, false, 0, 0, "yard", point};
            const mw_view* view = nullptr;
            EXPECT_TRUE(is(mw_walk(world, hero, point), "not_finite", "'to'"));
            EXPECT_TRUE(is(mw_place(world, hero, "field", point), "not_finite"));
            EXPECT_TRUE(is(mw_launch(world, hero, point, nullptr), "not_finite"));
            EXPECT_TRUE(is(mw_moved(world, hero, point), "not_finite"));
            EXPECT_TRUE(is(mw_spawn(world, "hero", &there, &actor), "not_finite"));
            EXPECT_TRUE(is(mw_read_view(world, &region, &view), "not_finite"));
            EXPECT_TRUE(is(mw_set(world, hero, "den", &place), "not_finite"));
        }
        Owned<mw_pace> pace;
        EXPECT_TRUE(is(mw_damage(world, hero, bad, nullptr), "not_finite"));
        EXPECT_TRUE(is(mw_heal(world, hero, bad, 0), "not_finite"));
        EXPECT_TRUE(is(mw_move(world, hero, bad), "not_finite"));
        EXPECT_TRUE(is(mw_create_pace(bad, 8, &pace), "not_finite"));
    }
}

TEST_F(BadInput, NumbersOutOfRange) {
    for (const std::int32_t bad : {-1, 6, 256, INT32_MIN}) {
        Owned<mw_explanation> why;
        const mw_value value{bad, false, 0, 0, nullptr, {}};
        EXPECT_TRUE(is(mw_set_sleep(world, hero, bad), "out_of_range", "'sleep'"));
        EXPECT_TRUE(is(mw_why(world, hero, bad, nullptr, 0, &why), "out_of_range", "'question'"));
        EXPECT_TRUE(is(mw_set(world, hero, "n", &value), "out_of_range", "'value.type'"));
    }
    Owned<mw_pace> pace;
    Owned<mw_save_info> info;
    EXPECT_TRUE(is(mw_create_pace(0, 8, &pace), "out_of_range"));
    EXPECT_TRUE(is(mw_step(world, -1), "out_of_range"));
    EXPECT_TRUE(is(mw_inspect("", SIZE_MAX, &info), "out_of_range"));
    EXPECT_STREQ(mw_event_name(256), "");
}

TEST_F(BadInput, BytesOfTheWrongKind) {
    Owned<mw_world> loaded;
    EXPECT_NE(mw_load(content, "junk", 4, nullptr, &loaded), nullptr);
    EXPECT_NE(mw_load(content, nullptr, 0, nullptr, &loaded), nullptr);
    EXPECT_FALSE(loaded);
}

TEST_F(BadInput, AnErrorOutlastsSuccessesAndOtherThreads) {
    const mw_error* error = mw_give(world, hero, "coyn", 1);
    hash_of(world);
    std::thread([] { EXPECT_TRUE(is(mw_step(nullptr, 1), "null")); }).join();
    EXPECT_TRUE(is(error, "unknown_name", "did you mean 'coin'?"));
}

}  // namespace
}  // namespace mobwright::test
