// The headers are C99, and a program that was compiled with earlier ones still finds everything where it was.
// A struct may grow, so each line gives where its last field of the first release lies, on 64-bit targets.
#include <mobwright/mobwright.h>
#include <mobwright/net.h>
#include <stdio.h>

static int failures = 0;

static void expect(size_t found, size_t expected, const char* what) {
    if (found == expected) return;
    printf("%s is %zu, not %zu\n", what, found, expected);
    ++failures;
}

#define IS(value, expected) expect((size_t)(value), expected, #value)
#define LIES(type, field, expected) expect(offsetof(type, field), expected, #type "." #field)

static void check_layout(void) {
    // These are passed by value or lie inside others, so they never grow.
    IS(sizeof(mw_point), 24);
    IS(sizeof(mw_bytes), 16);
    IS(sizeof(mw_list), 24);
    IS(sizeof(mw_intent_id), 16);
    IS(sizeof(mw_value), 56);

    LIES(mw_setting, value, 8);
    LIES(mw_finding, difficulties, 88);
    LIES(mw_error, findings, 24);
    LIES(mw_level_info, height, 12);
    LIES(mw_game_info, warnings, 144);
    LIES(mw_event, key, 56);
    LIES(mw_intent, within, 96);
    LIES(mw_effect_view, ticks_left, 8);
    LIES(mw_actor_view, awake, 117);
    LIES(mw_view, effects, 32);
    LIES(mw_effect_info, vars, 32);
    LIES(mw_timer_info, arguments, 16);
    LIES(mw_item_info, worn, 16);
    LIES(mw_actor_info, vars, 216);
    LIES(mw_save_info, actors, 72);
    LIES(mw_explanation, reasons, 16);
    LIES(mw_scenario_result, seconds, 80);
    LIES(mw_notice, key, 16);
    LIES(mw_page, whole, 24);
    LIES(mw_parcel, last, 24);
    LIES(mw_server_output, parcels, 32);

    // The library must go on taking each of these sizes. See Call::has_size before you change one.
    IS(sizeof(mw_census), 40);
    IS(sizeof(mw_body_info), 48);
    IS(sizeof(mw_verdict), 32);
    IS(sizeof(mw_world_options), 48);
    IS(sizeof(mw_load_options), 24);
    IS(sizeof(mw_reload_options), 16);
    IS(sizeof(mw_record_options), 24);
    IS(sizeof(mw_replay_options), 32);
    IS(sizeof(mw_region), 32);
    IS(sizeof(mw_spawn_options), 72);
    IS(sizeof(mw_hit_options), 24);
    IS(sizeof(mw_effect_options), 48);
    IS(sizeof(mw_message_options), 48);
    IS(sizeof(mw_export_options), 16);
    IS(sizeof(mw_import_options), 32);
    IS(sizeof(mw_game_options), 32);
    IS(sizeof(mw_test_options), 64);
    IS(sizeof(mw_page), 32);
    IS(sizeof(mw_server_options), 64);
    IS(sizeof(mw_join_options), 40);
    IS(sizeof(mw_peer_options), 24);
}

int main(void) {
    if (sizeof(void*) == 8) check_layout();
    IS(MW_EVENT_ASKED, 25);
    IS(MW_NOTICE_STAND_UP, 4);

    const char* words[] = {"one", "two"};
    const mw_list list = MW_LIST(words);
    IS(list.count, 2);
    IS(*MW_AT(const char*, list, 1) == words[1], 1);
    IS(mw_version()[0] != '\0', 1);
    return failures != 0;
}
