// A room plays a level set that its owner has sent.
#include "client/core/own_sets.h"
#include "tests/sim/rogue.h"
#include "tests/support/set_text.h"

#include <string.h>

enum {
    LARGE_SET_LEVELS = 300, // more than the largest published set has
};

static RoomSettings settings_for(const OwnSet *set) {
    RoomSettings settings = room_settings_default(set->mode);
    room_settings_use_own_set(&settings, set);
    return settings;
}

// These two use up the caller's reference.
static RigPlayer *arrive_with(Rig *rig, OwnSet *set) {
    RigPlayerConfig config = player_config("Ann", create(settings_for(set)));
    config.client.own_set = set;
    RigPlayer *player = arrive_as(rig, config);
    own_set_release(set);
    return player;
}

static void change_set(const RigPlayer *owner, OwnSet *set, bool start) {
    RoomSettings settings = settings_for(set);
    client_change_set(owner->client, set, &settings, start);
    own_set_release(set);
}

static const Preview *preview(const RigPlayer *player, const char *set) {
    client_ask_preview(player->client, set, 0);
    rig_run(player->rig, MOMENT);
    return &player->state->preview;
}

static void assert_says(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" does not say \"%s\"", text, part);
    }
}

static void a_set_is_played_by_its_room_alone_and_never_ranked(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive_with(rig, make_own_set("Voyage", MODE_COOP, "Mine", 2));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RigPlayer *cat = arrive(rig, "Cat", create(private_room(MODE_COOP)));
    assert_string_equal(ben->state->room.settings.set, "Voyage (own)");
    assert_string_equal(preview(ben, "Voyage (own)")->level.title, "Mine 1");
    assert_int_equal(preview(ben, "Voyage")->level_count, 24);
    assert_int_equal(preview(cat, "Voyage (own)")->level_count, 0);
    assert_int_equal(cat->state->room.level_count, 24);
    client_ask_sets(cat->client, MODE_COOP, "own", 0);
    AWAIT(rig, MOMENT, cat->state->sets_received);
    assert_int_equal(cat->state->sets.total, 0);
    expect_denial(cat, create(ben->state->room.settings), NOTICE_BAD_SETTINGS);
    expect_denial(ben, create(ben->state->room.settings), NOTICE_BAD_SETTINGS);

    client_start_match(ann->client);
    AWAIT(rig, SECONDS(90), ben->state->has_results);
    assert_int_equal(ben->state->results.levels_cleared, 2);
    assert_true(ben->state->results.ranked_score > 0);
    assert_int_equal(ben->state->results.saving, SAVING_NONE);
    rig_run(rig, SECONDS(1));
    assert_int_equal(rig->disk->record_count, 0);
    rig_destroy(rig);
}

static void a_new_version_replaces_a_running_match(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive_with(rig, make_own_set("Mine", MODE_COOP, "Old", 3));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(2), is_playing(ben));
    RoomRequest saved_run;
    assert_false(client_checkpoint(ann->client, &saved_run));

    change_set(ben, make_own_set("Mine", MODE_COOP, "Not his", 1), true);
    assert_int_equal(ben->state->notice.kind, NOTICE_NOT_ALLOWED);
    change_set(ann, make_own_set("Mine", MODE_COOP, "New", 3), true);
    AWAIT(rig, SECONDS(2), ben->state->matches_entered == 2 && is_playing(ben));
    assert_string_equal(ben->state->room.level_title, "New 1");

    change_set(ann, make_own_set("Pit", MODE_DUEL, "Arena", 1), true);
    AWAIT(rig, SECONDS(2), ben->state->matches_entered == 3 && is_playing(ben));
    assert_string_equal(ben->state->room.level_title, "Arena 1");
    assert_int_equal(scene_of(ben)->status.mode, MODE_DUEL);
    assert_int_equal(client_stats(ben->client).logins, 1);
    rig_destroy(rig);
}

// Which is all that an owner of release 1.0.0 can do.
static void settings_keep_the_set_by_naming_it(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive_with(rig, make_own_set("Voyage", MODE_COOP, "Mine", 2));
    RoomSettings own = ann->state->room.settings;
    RoomSettings settings = own;
    settings.own_set = 0;
    settings.difficulty = DIFFICULTY_HARD;
    client_configure_room(ann->client, &settings);
    AWAIT(rig, MOMENT, ann->state->room.settings.difficulty == DIFFICULTY_HARD);
    assert_int_equal(ann->state->room.settings.own_set, own.own_set);

    strcpy(settings.set, "Voyage");
    client_configure_room(ann->client, &settings);
    AWAIT(rig, MOMENT, ann->state->room.level_count == 24);
    client_configure_room(ann->client, &own);
    expect_notice(ann, NOTICE_BAD_SETTINGS);
    rig_destroy(rig);
}

static void a_guest_fetches_the_same_bytes(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    OwnSet *set = make_own_set("Voyage", MODE_DUEL, "Mine", LARGE_SET_LEVELS);
    RigPlayer *ann = arrive_with(rig, own_set_retain(set));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    ben->host->line.loss = 0.05;
    client_fetch_set(ben->client);
    AWAIT(rig, SECONDS(60), client_fetched_set(ben->client));
    const OwnSet *copy = client_fetched_set(ben->client);
    assert_string_equal(copy->name, "Voyage");
    assert_int_equal(copy->mode, MODE_DUEL);
    assert_int_equal(copy->size, set->size);
    assert_memory_equal(copy->text, set->text, set->size);

    client_fetch_set(ben->client);
    change_set(ann, make_own_set("Voyage", MODE_DUEL, "New", 1), false);
    AWAIT(rig, SECONDS(5), ben->state->download.total == 0);
    assert_null(client_fetched_set(ben->client));
    assert_says(ben->state->notice.text, "no longer has that version");
    own_set_release(set);
    rig_destroy(rig);
}

static void the_set_comes_back_with_its_room_or_is_an_error(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive_with(rig, make_own_set("Voyage", MODE_COOP, "Mine", 40));
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(60), ann->state->room.level == 1);
    rig_run(rig, MOMENT);
    assert_true(rig->disk->state_size < 2000);
    rig_stop_server(rig, false);
    rig_start_server(rig);
    AWAIT(rig, SECONDS(5), ann->state->matches_entered == 2 && is_playing(ann));
    assert_string_equal(ann->state->room.level_title, "Mine 2");

    rig_stop_server(rig, true);
    rig->disk->set_count = 0;
    rig_start_server(rig);
    AWAIT(rig, SECONDS(5), ann->state->room.stage == ROOM_WAITING);
    client_start_match(ann->client);
    expect_notice(ann, NOTICE_BAD_SETTINGS);
    assert_says(ann->state->notice.text, "no longer has the level set \"Voyage (own)\"");
    assert_int_equal(server_stats(rig->server).matches, 0);
    assert_int_equal(rig->disk->record_count, 0);

    change_set(ann, make_own_set("Voyage", MODE_COOP, "Mine", 40), true);
    AWAIT(rig, SECONDS(3), is_playing(ann));
    rig_destroy(rig);
}

static void an_upload_outlasts_a_restart(void **state) {
    (void)state;
    Rig *rig = scenario_with_disk(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    change_set(ann, make_own_set("Mine", MODE_COOP, "Mine", LARGE_SET_LEVELS), false);
    AWAIT(rig, SECONDS(2), ann->state->upload.done > 50000);
    rig_stop_server(rig, true);
    rig_start_server(rig);
    AWAIT(rig, SECONDS(10), ann->state->room.level_count == LARGE_SET_LEVELS);
    rig_destroy(rig);
}

static void a_cancelled_upload_changes_nothing_and_frees_its_memory(void **state) {
    (void)state;
    OwnSet *set = make_own_set("Mine", MODE_COOP, "Mine", LARGE_SET_LEVELS);
    ServerConfig config = server_config_default();
    config.max_per_address = 0;
    config.own_set_memory = own_set_most_memory(set->size);
    Rig *rig = scenario_begin(&config);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    RigPlayer *ben = arrive(rig, "Ben", create(private_room(MODE_COOP)));
    change_set(ann, own_set_retain(set), true);
    AWAIT(rig, SECONDS(2), ann->state->upload.done > 50000);
    client_cancel_upload(ann->client);
    rig_run(rig, MOMENT);
    change_set(ben, set, false);
    AWAIT(rig, SECONDS(10), ben->state->room.settings.own_set);
    assert_int_equal(ann->state->upload.total, 0);
    assert_int_equal(ann->state->room.settings.own_set, 0);
    assert_int_equal(ann->state->room.stage, ROOM_WAITING);
    rig_destroy(rig);
}

static void an_upload_stops_when_the_room_changes_hands(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive_with(rig, make_own_set("Mine", MODE_COOP, "Old", LARGE_SET_LEVELS));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(2), is_playing(ben));
    change_set(ann, make_own_set("Mine", MODE_COOP, "New", LARGE_SET_LEVELS), true);
    ann->host->line.loss = 1;
    AWAIT(rig, SECONDS(150), ben->state->room.owner == ben->state->welcome.id);
    ann->host->line.loss = 0;
    AWAIT(rig, SECONDS(20), ann->state->upload.total == 0);
    assert_says(ann->state->notice.text, "was not sent");
    assert_true(is_playing(ben));
    assert_says(ben->state->room.level_title, "Old");
    rig_destroy(rig);
}

// Says something every second while the transfer lasts, and returns the longest wait for its echo.
static Micros chat_during(const RigPlayer *player, const Transferred *transfer, Tick *worst_gap) {
    Rig *rig = player->rig;
    Micros worst = 0;
    for (int32_t done = -1; transfer->total > 0; done = transfer->done) {
        Micros said_at = rig_now(rig);
        uint32_t lines = player->state->chat_received;
        client_chat(player->client, "still here");
        AWAIT(rig, SECONDS(5), player->state->chat_received > lines);
        worst = later_of(worst, rig_now(rig) - said_at);
        Tick tick = scene_of(player)->tick;
        rig_run(rig, SECONDS(1));
        if (transfer->total > 0) {
            assert_true(transfer->done > done);
            *worst_gap = fixed_max(*worst_gap, TICK_RATE - (scene_of(player)->tick - tick));
        }
    }
    return worst;
}

static void a_slow_link_shows_progress_and_keeps_chat_and_play_going(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive_with(rig, make_own_set("Mine", MODE_COOP, "Old", LARGE_SET_LEVELS));
    ann->host->line =
        (Line){.delay = MILLISECONDS(50), .bytes_per_second = 16000, .queue = SECONDS(3)};
    client_start_match(ann->client);
    AWAIT(rig, SECONDS(3), is_playing(ann));
    Micros began = rig_now(rig);
    Tick gap = 0;
    client_fetch_set(ann->client);
    Micros wait = chat_during(ann, &ann->state->download, &gap);
    assert_non_null(client_fetched_set(ann->client));
    change_set(ann, make_own_set("Mine", MODE_COOP, "New", LARGE_SET_LEVELS), true);
    wait = later_of(wait, chat_during(ann, &ann->state->upload, &gap));
    print_message(
        "both ways in %d s; chat took up to %d ms, and play lost up to %d ticks a second\n",
        (int)((rig_now(rig) - began) / SECONDS(1)), (int)(wait / 1000), gap);
    assert_true(wait < MILLISECONDS(350) && gap < 10);
    AWAIT(rig, SECONDS(1), strcmp(ann->state->room.level_title, "New 1") == 0);
    rig_destroy(rig);
}

static const UploadStatus *ask(Rogue *rogue, MessageType type, const void *body) {
    rogue->upload = (UploadStatus){0};
    rogue_send(rogue, type, body);
    rogue_run(rogue, MILLISECONDS(10));
    assert_int_not_equal(rogue->upload.id, 0);
    return &rogue->upload;
}

static const UploadStatus *offer(Rogue *rogue, int32_t size) {
    return ask(rogue, MESSAGE_OFFER_SET, &(SetOffer){1, "Set", MODE_COOP, size});
}

static void each_refusal_comes_at_once_and_names_its_cause(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    Rogue eve;
    rogue_log_in(&eve, rig, 0, "Eve");
    assert_says(offer(&eve, MAX_UPLOAD_SIZE + 1)->text, "up to 1024 KiB, and this one has 1025");
    assert_says(offer(&eve, INT32_MAX)->text, "up to 1024 KiB");
    assert_says(offer(&eve, 0)->text, "line 1: the file holds no level");
    SetPart part = {.id = 1, .size = 5, .bytes = "Lev\nl"};
    assert_says(ask(&eve, MESSAGE_UPLOAD_PART, &part)->text, "must be offered");
    offer(&eve, 4);
    assert_says(ask(&eve, MESSAGE_UPLOAD_PART, &part)->text, "not the next part");
    offer(&eve, 5);
    assert_says(ask(&eve, MESSAGE_UPLOAD_PART, &part)->text, "line 1: expected \"Level:\"");
    for (int i = 3; i < 10; i++) {
        assert_int_equal(offer(&eve, 5)->stage, UPLOAD_WANTS_MORE);
    }
    assert_says(offer(&eve, 5)->text, "10 level sets at once");
    rogue_destroy(&eve);
    rig_destroy(rig);

    ServerConfig config = server_config_default();
    config.own_set_memory = 0;
    rig = scenario_begin(&config);
    const RigPlayer *ann = arrive_with(rig, make_own_set("Mine", MODE_COOP, "Mine", 1));
    assert_false(ann->state->in_room);
    assert_says(ann->state->denial.text, "turned off");
    rig_destroy(rig);
}

static void one_address_gets_a_share_of_the_memory_and_not_for_ever(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    static Rogue rogues[12];
    for (int i = 0; i < 12; i++) {
        rogue_log_in(&rogues[i], rig, i < 3 ? 0 : i, "Eve");
        const UploadStatus *status = offer(&rogues[i], MAX_UPLOAD_SIZE);
        assert_int_equal(status->stage, i == 2 || i == 11 ? UPLOAD_REFUSED : UPLOAD_WANTS_MORE);
    }
    assert_says(rogues[2].upload.text, "from one address may take 8192 KiB");
    assert_says(rogues[11].upload.text, "The 32768 KiB");
    for (int i = 0; i < 12 * 31; i++) {
        rogue_run(&rogues[i % 12], SECONDS(1) / 12);
    }
    assert_says(rogues[0].upload.text, "after 30 seconds");
    assert_int_equal(offer(&rogues[2], MAX_UPLOAD_SIZE)->stage, UPLOAD_WANTS_MORE);
    for (int i = 0; i < 12; i++) {
        rogue_destroy(&rogues[i]);
    }
    rig_destroy(rig);
}

static void a_set_takes_memory_until_its_room_goes(void **state) {
    (void)state;
    OwnSet *set = make_own_set("Mine", MODE_COOP, "Mine", 10);
    ServerConfig config = server_config_default();
    config.max_per_address = 0;
    config.own_set_memory = own_set_most_memory(set->size) + set->size;
    Rig *rig = scenario_begin(&config);
    RigPlayer *ann = arrive_with(rig, own_set_retain(set));
    RigPlayer *ben = arrive_with(rig, own_set_retain(set));
    assert_says(ben->state->denial.text, "are in use");
    enter_room(ann, browse());
    rig_run(rig, MOMENT);
    enter_room(ben, create(settings_for(set)));
    assert_true(ben->state->in_room);
    own_set_release(set);
    rig_destroy(rig);
}

static void bytes_past_the_rate_wait_in_both_directions(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    ann->host->line.delay = ben->host->line.delay = MILLISECONDS(1);
    OwnSet *set = make_own_set("Mine", MODE_COOP, "Mine", 1000);
    Micros least = SECONDS((int)set->size / 1024 - 192) / 64;
    Micros began = rig_now(rig);
    change_set(ann, set, false);
    AWAIT(rig, 2 * least, ben->state->room.settings.own_set);
    assert_true(rig_now(rig) - began >= least);
    began = rig_now(rig);
    client_fetch_set(ben->client);
    AWAIT(rig, 2 * least, client_fetched_set(ben->client));
    assert_true(rig_now(rig) - began >= least);
    assert_int_equal(server_stats(rig->server).gateway.drops[DROP_PACKET_RATE], 0);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_is_played_by_its_room_alone_and_never_ranked),
        cmocka_unit_test(a_new_version_replaces_a_running_match),
        cmocka_unit_test(settings_keep_the_set_by_naming_it),
        cmocka_unit_test(a_guest_fetches_the_same_bytes),
        cmocka_unit_test(the_set_comes_back_with_its_room_or_is_an_error),
        cmocka_unit_test(an_upload_outlasts_a_restart),
        cmocka_unit_test(a_cancelled_upload_changes_nothing_and_frees_its_memory),
        cmocka_unit_test(an_upload_stops_when_the_room_changes_hands),
        cmocka_unit_test(a_slow_link_shows_progress_and_keeps_chat_and_play_going),
        cmocka_unit_test(each_refusal_comes_at_once_and_names_its_cause),
        cmocka_unit_test(one_address_gets_a_share_of_the_memory_and_not_for_ever),
        cmocka_unit_test(a_set_takes_memory_until_its_room_goes),
        cmocka_unit_test(bytes_past_the_rate_wait_in_both_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
