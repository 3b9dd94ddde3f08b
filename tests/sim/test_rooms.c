// Playing together: finding, making and sharing rooms, and talking in them.
#include "common/base/macros.h"
#include "server/lobby/user.h"
#include "tests/sim/scenario.h"

#include <ctype.h>
#include <string.h>

static const RoomList *ask_rooms(RigPlayer *player, int first) {
    uint32_t received = player->state->rooms_received;
    client_ask_rooms(player->client, first);
    AWAIT(player->rig, SECONDS(1), player->state->rooms_received > received);
    return &player->state->rooms;
}

static void the_list_shows_public_rooms_with_made_ones_first(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    Rig *rig = pair.rig;
    arrive(rig, "Secret", create(private_room(MODE_COOP)));
    RigPlayer *cat = arrive(rig, "Cat", create(room_settings_default(MODE_COOP)));
    RigPlayer *dan = arrive(rig, "Dan", watch(cat));

    const RoomList *list = ask_rooms(dan, 0);
    assert_true(list->total == 2 && list->count == 2);
    const RoomSummary *made = &list->rows[0];
    assert_string_equal(made->code, cat->state->room.code);
    assert_string_equal(made->owner, "Cat");
    assert_string_equal(made->set, cat->state->room.settings.set);
    assert_true(made->mode == MODE_COOP && made->stage == ROOM_WAITING);
    assert_true(made->seats == 4 && made->players == 1 && made->watchers == 1);
    assert_true(list->rows[1].mode == MODE_DUEL && list->rows[1].stage == ROOM_PLAYING);

    for (int i = 0; i < ROOM_PAGE; i++) {
        RigPlayerConfig config = player_config("Many", create(room_settings_default(MODE_DUEL)));
        rig_add(rig, &config);
    }
    AWAIT(rig, SECONDS(2), server_stats(rig->server).rooms == ROOM_PAGE + 3);
    assert_int_equal(ask_rooms(dan, 0)->count, ROOM_PAGE);
    assert_int_equal(ask_rooms(dan, ROOM_PAGE)->count, 2);
    rig_destroy(rig);
}

static void a_room_plays_with_the_settings_it_was_given(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RoomSettings settings = private_room(MODE_DUEL);
    settings.seats = 4;
    strcpy(settings.paddle_rule, "classic");
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    AWAIT(rig, MOMENT, is_playing(ann));
    assert_int_equal(ann->state->room.member_count, 4);
    assert_true(scene_of(ann)->players[3].present);
    assert_string_equal(ann->state->room.settings.paddle_rule, "classic");

    settings = private_room(MODE_COOP);
    settings.seats = 3;
    settings.bots = 1;
    enter_room(ann, create_and_start(settings));
    AWAIT(rig, MOMENT, is_playing(ann));
    const Player *players = scene_of(ann)->players;
    assert_true(players[0].present && !players[1].present && players[2].present);
    assert_int_equal(server_stats(rig->server).rooms, 1);
    rig_destroy(rig);
}

static void settings_that_cannot_be_played_are_refused_by_name(void **state) {
    (void)state;
    static const struct {
        RoomSettings settings;
        const char *cause;
    } cases[] = {
        {{.mode = MODE_DUEL, .seats = 3}, "same number of seats"},
        {{.mode = MODE_COOP, .seats = 5}, "at most 4 seats"},
        {{.mode = MODE_COOP, .seats = 1, .set = "Nowhere"}, "\"Nowhere\""},
        {{.mode = MODE_COOP, .seats = 1, .paddle_rule = "edge,wobble=1"}, "wobble"},
    };
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", browse());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_denial(ann, create(cases[i].settings), NOTICE_BAD_SETTINGS);
        assert_non_null(strstr(ann->state->denial.text, cases[i].cause));
    }
    assert_int_equal(server_stats(rig->server).rooms, 0);
    rig_destroy(rig);
}

static void sets_can_be_searched_and_previewed_as_fast_as_one_types(void **state) {
    (void)state;
    Rig *rig = scenario_with_short_set("Çay Saati", 3);
    RigPlayer *ann = arrive(rig, "Ann", browse());
    for (int i = 0; i < 600; i++) {
        client_ask_sets(ann->client, MODE_COOP, "", 0);
        client_ask_preview(ann->client, "Nowhere", i);
        client_ask_rooms(ann->client, 0);
        client_ask_scores(ann->client, &(ScoreQuery){0});
        rig_run(rig, MILLISECONDS(20));
    }
    client_ask_sets(ann->client, MODE_COOP, "çAY", 0);
    client_ask_preview(ann->client, "çay saati", 2);
    AWAIT(rig, SECONDS(5), ann->state->sets.total == 1 && ann->state->preview.level_count == 3);
    assert_string_equal(ann->state->sets.rows[0].name, "Çay Saati");
    assert_string_equal(ann->state->preview.level.title, "Level 3");
    assert_string_equal(ann->state->preview.level.bricks[LEVEL_ROWS - 1], "**************");
    assert_int_equal(ann->state->notice_count, 0);
    rig_destroy(rig);
}

static void a_private_room_takes_its_code_and_guessing_is_limited(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(private_room(MODE_DUEL)));
    RoomRequest typed = join(ann);
    assert_int_equal(strlen(typed.code), ROOM_CODE_LENGTH);
    for (char *letter = typed.code; *letter; letter++) {
        *letter = (char)tolower(*letter);
    }
    RigPlayer *eve = arrive(rig, "Eve", quick_play(MODE_DUEL));
    assert_false(in_same_room(ann, eve));
    expect_denial(eve, (RoomRequest){.kind = REQUEST_WATCH}, NOTICE_NOTHING_TO_WATCH);

    RoomRequest guess = {.kind = REQUEST_JOIN, .code = "AAAAAA"};
    for (int i = 0; i < 5; i++) {
        expect_denial(eve, guess, NOTICE_UNKNOWN_ROOM);
    }
    expect_denial(eve, guess, NOTICE_TOO_FAST);
    expect_denial(eve, typed, NOTICE_TOO_FAST);
    assert_true(arrive(rig, "Ben", typed)->state->in_room);
    rig_destroy(rig);
}

static void news_of_the_old_room_does_not_answer_a_request_for_a_new_one(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    arrive(rig, "Ben", join(ann));
    client_set_ready(ann->client, true);
    rig_run(rig, MILLISECONDS(10));
    expect_denial(ann, (RoomRequest){.kind = REQUEST_JOIN, .code = "AAAAAA"}, NOTICE_UNKNOWN_ROOM);
    assert_true(ann->state->in_room);
    rig_destroy(rig);
}

static void a_match_starts_when_all_are_ready_or_the_owner_says(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    arrive(rig, "Watcher", watch(ann));
    client_set_ready(ben->client, true);
    rig_run(rig, SECONDS(30));
    assert_true(as_seen_by(ann, ben)->ready && ann->state->room.stage == ROOM_WAITING);

    RoomSettings duel = private_room(MODE_DUEL);
    client_configure_room(ben->client, &duel);
    expect_notice(ben, NOTICE_NOT_ALLOWED);
    client_start_match(ben->client);
    expect_notice(ben, NOTICE_NOT_ALLOWED);
    client_configure_room(ann->client, &duel);
    AWAIT(rig, MOMENT, ben->state->room.settings.mode == MODE_DUEL);
    assert_false(client_member(ben->client)->ready);

    client_set_ready(ann->client, true);
    client_set_ready(ben->client, true);
    AWAIT(rig, MOMENT, is_playing(ann) && is_playing(ben));
    client_configure_room(ann->client, &duel);
    expect_notice(ann, NOTICE_NOT_ALLOWED);

    enter_room(ann, create(duel));
    enter_room(ben, join(ann));
    client_start_match(ann->client);
    AWAIT(rig, MOMENT, is_playing(ann) && is_playing(ben));
    rig_destroy(rig);
}

static void a_room_made_private_gives_up_its_listed_code(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(room_settings_default(MODE_COOP)));
    RoomRequest by_listed_code = join(ann);
    RigPlayer *ben = arrive(rig, "Ben", by_listed_code);
    RoomSettings settings = private_room(MODE_COOP);
    client_configure_room(ann->client, &settings);
    rig_run(rig, MOMENT);
    assert_true(in_same_room(ann, ben));
    RigPlayer *eve = arrive(rig, "Eve", browse());
    expect_denial(eve, by_listed_code, NOTICE_UNKNOWN_ROOM);

    RoomRequest by_invite = join(ann);
    settings.difficulty = DIFFICULTY_HARD;
    client_configure_room(ann->client, &settings);
    rig_run(rig, MOMENT);
    assert_true(in_same_room(ann, arrive(rig, "Cat", by_invite)));
    rig_destroy(rig);
}

static void an_owner_removes_people_and_ownership_passes_on(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(room_settings_default(MODE_COOP)));
    RigPlayer *eve = arrive(rig, "Eve", join(ann));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    RigPlayer *cat = arrive(rig, "Cat", join(ann));
    client_remove_member(eve->client, ann->state->welcome.id);
    expect_notice(eve, NOTICE_NOT_ALLOWED);
    client_remove_member(ann->client, eve->state->welcome.id);
    expect_notice(eve, NOTICE_REMOVED);
    assert_false(eve->state->in_room);
    expect_denial(eve, watch(ann), NOTICE_REMOVED);

    enter_room(ann, browse());
    AWAIT(rig, MOMENT, cat->state->room.owner == ben->state->welcome.id);
    rig_crash(ben);
    AWAIT(rig, SECONDS(11), cat->state->room.owner == cat->state->welcome.id);
    client_disconnect(cat->client);
    AWAIT(rig, SECONDS(61), server_stats(rig->server).rooms == 0);
    rig_destroy(rig);
}

static void a_watcher_sees_the_match_and_may_take_a_bots_seat(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(room_settings_default(MODE_DUEL)));
    RigPlayer *ben = arrive(rig, "Ben", (RoomRequest){.kind = REQUEST_WATCH});
    rig_run(rig, SECONDS(10));
    assert_int_equal(client_view(ben->client)->seat, NO_SEAT);
    assert_in_range(scene_of(ben)->tick, 9 * TICK_RATE, 11 * TICK_RATE);

    client_take_seat(ben->client, ann->state->seat);
    expect_notice(ben, NOTICE_SEAT_TAKEN);
    client_take_seat(ben->client, 2);
    rig_run(rig, MOMENT);
    assert_int_equal(ben->state->seat, NO_SEAT);
    client_take_seat(ben->client, 1);
    AWAIT(rig, MOMENT, is_playing(ben));
    assert_int_equal(ben->state->room.member_count, 2);
    assert_int_equal(ben->state->matches_entered, 1);

    RigPlayer *late = arrive(rig, "Late", watch(ann));
    assert_true(late->state->in_room && late->state->seat == NO_SEAT);
    client_disconnect(ann->client);
    client_disconnect(ben->client);
    AWAIT(rig, MOMENT, late->state->room.stage == ROOM_WAITING);
    assert_int_equal(server_stats(rig->server).matches, 0);
    rig_destroy(rig);
}

static void watchers_cannot_crowd_out_players(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(room_settings_default(MODE_COOP)));
    for (int i = 0; i < ROOM_PEOPLE - MAX_SEATS; i++) {
        assert_true(arrive(rig, "Watcher", watch(ann))->state->in_room);
    }
    RigPlayer *ben = arrive(rig, "Ben", browse());
    expect_denial(ben, watch(ann), NOTICE_ROOM_FULL);
    enter_room(ben, join(ann));
    assert_int_equal(ben->state->seat, 1);
    rig_destroy(rig);
}

static void a_watcher_is_sent_to_a_match_that_has_a_place(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    for (int i = 0; i < 2; i++) {
        arrive(rig, "Player", create_and_start(room_settings_default(MODE_DUEL)));
    }
    RoomRequest any_match = {.kind = REQUEST_WATCH};
    for (int i = 0; i < 2 * (ROOM_PEOPLE - MAX_SEATS); i++) {
        assert_true(arrive(rig, "Watcher", any_match)->state->in_room);
    }
    expect_denial(arrive(rig, "Late", browse()), any_match, NOTICE_ROOM_FULL);
    rig_destroy(rig);
}

static void chat_stays_in_its_room_and_can_be_muted(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    const ClientState *heard = pair.ben->state;
    RigPlayer *cat = arrive(pair.rig, "Cat", watch(pair.ann));
    RigPlayer *outsider = arrive(pair.rig, "Out", create(private_room(MODE_COOP)));
    client_chat(pair.ann->client, "こんにちは 100%s");
    rig_run(pair.rig, MOMENT);
    client_chat(cat->client, "Привет");
    AWAIT(pair.rig, MOMENT, heard->chat_count == 2);
    assert_string_equal(heard->chat[0].name, "Ann");
    assert_string_equal(heard->chat[0].text, "こんにちは 100%s");

    client_set_muted(pair.ben->client, pair.ann->state->welcome.id, true);
    client_chat(pair.ann->client, "unheard");
    rig_run(pair.rig, MOMENT);
    assert_int_equal(heard->chat_count, 1);
    assert_string_equal(heard->chat[0].text, "Привет");
    assert_int_equal(cat->state->chat_count, 3);

    client_set_muted(pair.ben->client, pair.ann->state->welcome.id, false);
    client_chat(pair.ann->client, "heard");
    AWAIT(pair.rig, MOMENT, heard->chat_count == 2);
    assert_int_equal(outsider->state->chat_count, 0);
    rig_destroy(pair.rig);
}

static void equal_names_are_told_apart(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"ZOË", "ZOË (2)"},
        {"Zoe\u0308", "Zoe\u0308 (3)"},
        {"Zoë (2)", "Zoë (2) (2)"},
        {"Rivet", "Rivet"},
    };
    Rig *rig = scenario_begin(NULL);
    RigPlayer *zoe = arrive(rig, "Zoë", create(private_room(MODE_DUEL)));
    assert_string_equal(room_state_seated(&zoe->state->room, 1)->name, "Rivet");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        RigPlayer *other = arrive(rig, names[i][0], watch(zoe));
        assert_string_equal(client_member(other->client)->name, names[i][1]);
    }
    rig_run(rig, MOMENT);
    assert_string_equal(room_state_seated(&zoe->state->room, 1)->name, "Rivet (2)");
    rig_destroy(rig);
}

static void a_pause_does_not_follow_the_player_to_the_next_match(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(private_room(MODE_COOP)));
    client_set_paused(ann->client, true);
    AWAIT(rig, MOMENT, ann->state->room.paused);
    enter_room(ann, create_and_start(private_room(MODE_COOP)));
    rig_run(rig, SECONDS(2));
    assert_in_range(scene_of(ann)->tick, 2 * TICK_RATE - 10, 2 * TICK_RATE);
    rig_destroy(rig);
}

static void a_room_request_that_is_not_supported_ends_in_a_denial(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", browse());
    const User *user = user_next_online(rig->server, &(int){0});
    assert_int_equal(user->capabilities, OWN_CAPABILITIES);
    // The server answers as an older one would, and never hears the request itself.
    user_send(rig->server, user, MESSAGE_NOT_SUPPORTED, &(int32_t){MESSAGE_QUICK_PLAY});
    RoomRequest request = quick_play(MODE_DUEL);
    client_enter_room(ann->client, &request);
    assert_true(ann->state->entering);
    rig_stall_server(rig, MOMENT);
    assert_true(ann->state->denied && !ann->state->entering);
    assert_non_null(strstr(ann->state->denial.text, "too old"));
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_request_that_is_not_supported_ends_in_a_denial),
        cmocka_unit_test(the_list_shows_public_rooms_with_made_ones_first),
        cmocka_unit_test(a_room_plays_with_the_settings_it_was_given),
        cmocka_unit_test(settings_that_cannot_be_played_are_refused_by_name),
        cmocka_unit_test(sets_can_be_searched_and_previewed_as_fast_as_one_types),
        cmocka_unit_test(a_private_room_takes_its_code_and_guessing_is_limited),
        cmocka_unit_test(news_of_the_old_room_does_not_answer_a_request_for_a_new_one),
        cmocka_unit_test(a_match_starts_when_all_are_ready_or_the_owner_says),
        cmocka_unit_test(a_room_made_private_gives_up_its_listed_code),
        cmocka_unit_test(an_owner_removes_people_and_ownership_passes_on),
        cmocka_unit_test(a_watcher_sees_the_match_and_may_take_a_bots_seat),
        cmocka_unit_test(watchers_cannot_crowd_out_players),
        cmocka_unit_test(a_watcher_is_sent_to_a_match_that_has_a_place),
        cmocka_unit_test(chat_stays_in_its_room_and_can_be_muted),
        cmocka_unit_test(equal_names_are_told_apart),
        cmocka_unit_test(a_pause_does_not_follow_the_player_to_the_next_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
