// Content, saves, recordings and descriptions through the C API.
#include <array>
#include <filesystem>
#include <random>

#include "capi/both.hpp"

namespace mobwright::test {
namespace {

using Results = Both;

TEST_F(Results, APackHoldsTheGame) {
    Owned<mw_bytes> pack;
    ok(mw_pack(content, &pack));
    ok(mw_read_pack(pack->data, pack->size, &content));
    const mw_game_info* info = nullptr;
    ok(mw_info(content, &info));
    EXPECT_STREQ(info->name, "Bindings");
    EXPECT_STREQ(info->player, "hero");
    EXPECT_EQ(info->fingerprint, cpp_content.fingerprint());
    EXPECT_EQ(info->tick_seconds, 0.1);
    EXPECT_STREQ(at<const char*>(info->items, 1), "hat");
    EXPECT_EQ(at<mw_level_info>(info->levels, 1).width, 4U);
    // The world has outlived the content that it was made from.
    ok(mw_content_of(world, &content));
    EXPECT_STREQ(mw_text(content, mw_name_of(content, "poison")), "poison");
    EXPECT_EQ(mw_name_of(content, "posion"), MW_UNKNOWN_NAME);
    EXPECT_EQ(mw_name_of(content, ""), 0U);
}

TEST_F(Results, SavesAndClonesHaveTheSameFuture) {
    ok(mw_apply(world, hero, "poison", nullptr));
    const std::string path = testing::TempDir() + "/mobwright-é-" + std::to_string(std::random_device{}());
    Owned<mw_bytes> save;
    ok(mw_save(world, &save));
    ok(mw_write_file(path.c_str(), save->data, save->size));
    ok(mw_read_file(path.c_str(), &save));
    EXPECT_TRUE(std::filesystem::remove(path));
    Owned<mw_world> loaded;
    Owned<mw_world> clone;
    ok(mw_load(content, save->data, save->size, nullptr, &loaded));
    ok(mw_clone(world, &clone));
    for (mw_world* each : std::array<mw_world*, 3>{world, loaded, clone}) ok(mw_step(each, 9));
    EXPECT_EQ(hash_of(loaded), hash_of(world));
    EXPECT_EQ(hash_of(clone), hash_of(world));

    Owned<mw_bytes> later;
    Owned<mw_save_info> info;
    ok(mw_save(world, &later));
    ok(mw_inspect(later->data, later->size, &info));
    EXPECT_EQ(std::tuple(info->tick, info->seed, info->hash), std::tuple(9, 3U, hash_of(world)));
    EXPECT_STREQ(at<mw_actor_info>(info->actors, 2).kind, "chest");
}

TEST_F(Results, AReloadReportsWhatItChanged) {
    ok(mw_load_game(MOBWRIGHT_SOURCE_DIR "/tests/capi/chestless", nullptr, &content));
    EXPECT_NE(mw_reload(world, content, nullptr), nullptr);
    const mw_reload_options drop{sizeof drop, true};
    ok(mw_reload(world, content, &drop));
    Owned<mw_list> changes;
    ok(mw_changes(world, &changes));
    EXPECT_STREQ(at<mw_finding>(*changes, 0).code, "changed_content");
    EXPECT_STREQ(at<mw_finding>(*changes, 1).code, "dropped");
    EXPECT_EQ(at<mw_finding>(*changes, 0).severity, MW_SEVERITY_WARNING);
}

TEST_F(Results, ModsReachTheLoader) {
    const char* mod = MOBWRIGHT_SOURCE_DIR "/tests/capi/no such mod";
    const mw_game_options options{sizeof options, {static_cast<const void*>(&mod), 1, sizeof(const char*)}};
    const mw_error* error = mw_load_game(game_folder, &options, &content);
    ASSERT_NE(error, nullptr);
    EXPECT_NE(std::string(error->message).find("no such mod"), std::string::npos);
}

TEST_F(Results, ARecordingReplays) {
    const mw_record_options every_tick{sizeof every_tick, 1, nullptr};
    ok(mw_record(world, &every_tick));
    ok(mw_apply(world, hero, "poison", nullptr));
    ok(mw_step(world, 4));
    const std::uint64_t at_four = hash_of(world);
    ok(mw_step(world, 4));
    Owned<mw_bytes> recording;
    ok(mw_recording(world, &recording));
    const mw_tick until = 4;
    const mw_replay_options options{sizeof options, &until, MW_EVENTS(MW_EVENT_DAMAGED), true};
    auto verdict = sized<mw_verdict>();
    ok(mw_replay(recording->data, recording->size, &options, &world, &verdict));
    EXPECT_TRUE(verdict.same_rules && !verdict.diverged);
    EXPECT_EQ(hash_of(world), at_four);
    Owned<mw_list> violations;
    ok(mw_violations(world, &violations));
    EXPECT_EQ(violations->count, 0U);
}

TEST_F(Results, AnActorIsDescribedAndExplained) {
    const mw_message_options later{sizeof later, rival, 6, {}};
    ok(mw_tell(world, hero, "count", &later));
    ok(mw_apply(world, hero, "poison", nullptr));
    ok(mw_give(world, hero, "coin", 4));
    Owned<mw_actor_info> info;
    ok(mw_describe(world, hero, &info));
    EXPECT_STREQ(info->level, "field");
    EXPECT_EQ(info->position.y, 2);
    EXPECT_EQ(at<mw_effect_info>(info->effects, 0).ticks_left, 40);
    EXPECT_STREQ(at<mw_timer_info>(info->timers, 0).message, "count");
    EXPECT_EQ(at<mw_item_info>(info->items, 0).count, 4);
    EXPECT_EQ(at<mw_setting>(info->vars, 0).value.number, 100);

    Owned<mw_explanation> why;
    ok(mw_why(world, hero, MW_WHY_STAT, "max_health", 0, &why));
    const Explanation same = ok(cpp.why({hero}, Question::stat, "max_health"));
    EXPECT_EQ(why->answer, same.answer);
    EXPECT_EQ(at<const char*>(why->reasons, 0), same.reasons.front());
}

TEST_F(Results, AWorldAnswersSmallQuestions) {
    mw_tick tick = 0;
    ok(mw_next_deadline(world, &tick));
    EXPECT_EQ(tick, cpp.next_deadline());
    ok(mw_step(world, 3));
    ok(mw_now(world, &tick));
    EXPECT_EQ(tick, 3);
    auto census = sized<mw_census>();
    ok(mw_take_census(world, &census));
    EXPECT_EQ(census.actors, 3U);
    auto body = sized<mw_body_info>();
    ok(mw_body(world, hero, &body));
    EXPECT_EQ(std::tuple(body.extent.x, body.extent.y, body.stride, body.solid), std::tuple(0.8, 0.6, 1.0, true));
    Owned<mw_list> list;
    ok(mw_actors(world, "player", &list));
    EXPECT_EQ(at<mw_actor>(*list, 1), rival);
    ok(mw_tiles(world, "yard", &list));
    EXPECT_STREQ(at<const char*>(*list, 1), ".#~.");

    ok(mw_create(content, nullptr, &world));
    ok(mw_next_deadline(world, &tick));
    EXPECT_EQ(tick, -1);
}

TEST_F(Results, ScenariosArePlayed) {
    Owned<mw_list> results;
    ok(mw_test_game(game_folder, nullptr, &results));
    EXPECT_EQ(at<mw_scenario_result>(*results, 0).failures.count, 0U) << at<mw_scenario_result>(*results, 0).printed;
    EXPECT_GT(at<mw_scenario_result>(*results, 0).plays, 1U);
    auto options = sized<mw_test_options>();
    options.scenario = "\ntitle = = 1";
    ok(mw_test_game(game_folder, &options, &results));
    EXPECT_EQ(at<mw_finding>(at<mw_scenario_result>(*results, 0).failures, 0).line, 2U);
}

}  // namespace
}  // namespace mobwright::test
