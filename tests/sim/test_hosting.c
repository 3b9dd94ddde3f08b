// What a host sets up and an admin does: passwords, capacity, draining, reloads and moderation.
#include "tests/sim/scenario.h"

#include <stdio.h>
#include <string.h>

static void assert_refused(const RigPlayer *player, Failure failure) {
    AWAIT(player->rig, SECONDS(3), player->state->stage == CLIENT_FAILED);
    assert_int_equal(player->state->failure, failure);
    assert_true(strlen(player->state->failure_text) > 0);
}

static void relaunch(RigPlayer *player) {
    rig_launch(player);
    AWAIT(player->rig, SECONDS(3), player->state->stage != CLIENT_CONNECTING);
}

// What the hooks have been told.
typedef struct Desk {
    char log[8192];
} Desk;

static void write_log(void *context, ServerLogLevel level, const char *event, const char *text) {
    (void)level;
    Desk *desk = context;
    size_t used = strlen(desk->log);
    snprintf(desk->log + used, sizeof desk->log - used, "%s: %s\n", event, text);
}

static KeyPair admin_keys(void) {
    return key_pair_from_secret((uint8_t[KEY_SIZE]){1, 2, 3});
}

static ServerConfig config_with(Desk *desk) {
    ServerConfig config = server_config_default();
    config.admins[config.admin_count++] = admin_keys().public_key;
    config.hooks = (ServerHooks){.log = desk ? write_log : NULL, .context = desk};
    return config;
}

static RigPlayer *admin_arrives(Rig *rig) {
    RigPlayerConfig config = player_config("Boss", browse());
    config.client.keys = admin_keys();
    return arrive_as(rig, config);
}

static void a_player_is_welcomed_and_an_empty_server_sleeps(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.name = "Café\n";
    config.welcome = "Be kind.";
    Rig *rig = scenario_begin(&config);
    assert_int_equal(rig->server_deadline, NEVER);
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(private_room(MODE_DUEL)));
    assert_string_equal(ann->state->welcome.server_name, "Café");
    assert_string_equal(ann->state->welcome.message, "Be kind.");
    assert_false(ann->state->welcome.is_admin);
    ServerStatus status = server_status(rig->server, rig_now(rig));
    assert_true(status.players == 1 && status.matches == 1 && status.accepting && status.healthy);

    client_disconnect(ann->client);
    AWAIT(rig, SECONDS(3), rig->server_deadline == NEVER);
    assert_true(server_is_healthy(rig->server, rig_now(rig) + SECONDS(3600)));
    rig_destroy(rig);
}

static void a_password_is_asked_for_and_never_logged(void **state) {
    (void)state;
    Desk desk = {0};
    ServerConfig config = config_with(&desk);
    config.password = "sésame";
    Rig *rig = scenario_begin(&config);
    RigPlayer *eve = arrive(rig, "Eve", browse());
    assert_refused(eve, FAILURE_PASSWORD_NEEDED);
    static const char *const guesses[] = {"Sésame", "sésam", "sésame1", "sesame", "x"};
    for (int i = 0; i < 5; i++) {
        eve->config.client.password = guesses[i];
        relaunch(eve);
        assert_refused(eve, FAILURE_PASSWORD_WRONG);
    }
    eve->config.client.password = " sésame\n";
    relaunch(eve);
    assert_int_equal(eve->state->stage, CLIENT_ONLINE);
    assert_non_null(strstr(desk.log, "refused Eve"));
    assert_null(strstr(desk.log, "sam"));
    rig_destroy(rig);
}

static void a_changed_key_gets_no_password_until_the_player_agrees(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.password = "secret";
    Rig *rig = scenario_begin(&config);
    RigPlayerConfig player = player_config("Ann", quick_play(MODE_COOP));
    player.client.password = "secret";
    player.client.server_key = rig_make_keys(rig).public_key;
    player.client.trust = KEY_PINNED;
    assert_refused(arrive_as(rig, player), FAILURE_WRONG_KEY);

    player.client.trust = KEY_REMEMBERED;
    RigPlayer *ann = arrive_as(rig, player);
    rig_run(rig, SECONDS(30));
    assert_int_equal(ann->state->stage, CLIENT_KEY_CHANGED);
    assert_int_equal(server_stats(rig->server).logins, 0);
    client_trust_key(ann->client);
    AWAIT(rig, SECONDS(3), is_playing(ann));
    assert_false(ann->state->key_changed);
    rig_destroy(rig);
}

static void a_full_server_refuses_newcomers_but_keeps_held_seats(void **state) {
    (void)state;
    Desk desk = {0};
    ServerConfig config = config_with(&desk);
    config.max_players = 2;
    Pair pair = pair_begin(&config, MODE_DUEL);
    rig_crash(pair.ann);
    rig_run(pair.rig, SECONDS(15));
    assert_refused(arrive(pair.rig, "Cat", browse()), FAILURE_SERVER_FULL);
    assert_false(server_status(pair.rig->server, rig_now(pair.rig)).accepting);
    assert_int_equal(admin_arrives(pair.rig)->state->stage, CLIENT_ONLINE);
    rig_launch(pair.ann);
    AWAIT(pair.rig, SECONDS(1), is_playing(pair.ann));
    rig_destroy(pair.rig);
}

static void an_overloaded_server_refuses_newcomers_until_it_recovers(void **state) {
    (void)state;
    Desk desk = {0};
    ServerConfig config = config_with(&desk);
    config.sure_capacity = 3;
    Pair pair = pair_begin(&config, MODE_DUEL);
    Rig *rig = pair.rig;
    RigPlayer *cat = arrive(rig, "Cat", browse());
    rig_stall_server(rig, SECONDS(5));
    rig_run(rig, SECONDS(1));
    assert_false(server_stats(rig->server).overloaded);

    for (int i = 0; i < 70; i++) {
        rig_stall_server(rig, MILLISECONDS(50));
        rig_run(rig, MILLISECONDS(50));
    }
    assert_refused(arrive(rig, "Dan", browse()), FAILURE_OVERLOADED);
    expect_denial(cat, quick_play(MODE_COOP), NOTICE_BUSY);
    assert_keeps_time(pair.ben, 5);
    assert_true(arrive(rig, "Dan", quick_play(MODE_COOP))->state->in_room);
    assert_non_null(strstr(desk.log, "overload: newcomers are admitted again"));
    rig_destroy(rig);
}

static void a_drain_lets_matches_finish_and_starts_no_more(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    Rig *rig = pair.rig;
    RigPlayer *cat = arrive(rig, "Cat", quick_play(MODE_COOP));
    server_drain(rig->server, rig_now(rig), SECONDS(300));
    expect_notice(pair.ann, NOTICE_DRAINING);
    assert_non_null(strstr(pair.ann->state->notice.text, "300 seconds"));
    assert_refused(arrive(rig, "Dan", browse()), FAILURE_DRAINING);
    expect_denial(cat, quick_play(MODE_DUEL), NOTICE_DRAINING);
    expect_denial(cat, create(private_room(MODE_DUEL)), NOTICE_DRAINING);

    rig_launch(pair.ben);
    AWAIT(rig, SECONDS(3), is_playing(pair.ben));
    pair.ben->manual = true;
    AWAIT(rig, SECONDS(400), pair.ann->state->has_results);
    client_set_ready(pair.ann->client, true);
    expect_notice(pair.ann, NOTICE_DRAINING);
    assert_int_equal(server_stats(rig->server).matches, 0);
    assert_int_equal(server_stats(rig->server).matches_started, 1);

    rig_stop_server(rig, true);
    AWAIT(rig, MOMENT, pair.ann->state->failure == FAILURE_SHUTDOWN);
    rig_destroy(rig);
}

static void a_reload_leaves_running_matches_alone(void **state) {
    (void)state;
    Rig *rig = scenario_with_short_set("Old", 3);
    RoomSettings settings = private_room(MODE_COOP);
    strcpy(settings.set, "Old");
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));

    Catalog *catalog = catalog_with_short_set("New", 1);
    server_set_catalog(rig->server, catalog);
    catalog_release(catalog);
    RigPlayer *ben = arrive(rig, "Ben", browse());
    expect_denial(ben, create(settings), NOTICE_BAD_SETTINGS);
    strcpy(settings.set, "New");
    enter_room(ben, create(settings));
    assert_true(ben->state->in_room);

    AWAIT(rig, SECONDS(120), ann->state->has_results);
    assert_int_equal(ann->state->results.levels_cleared, 3);
    client_set_ready(ann->client, true);
    expect_notice(ann, NOTICE_BAD_SETTINGS);
    assert_non_null(strstr(ann->state->notice.text, "no longer has the level set \"Old\""));
    assert_string_equal(ann->state->room.settings.set, "Old");
    assert_int_equal(server_stats(rig->server).matches, 0);
    rig_destroy(rig);
}

static void only_an_admin_kicks_and_announces(void **state) {
    (void)state;
    Desk desk = {0};
    ServerConfig config = config_with(&desk);
    Pair pair = pair_begin(&config, MODE_DUEL);
    RigPlayer *boss = admin_arrives(pair.rig);
    int32_t ann_id = pair.ann->state->welcome.id;
    client_kick(pair.ben->client, ann_id);
    client_ban(pair.ben->client, ann_id, true);
    client_announce(pair.ben->client, "I am in charge");
    client_ask_people(pair.ben->client, "", 0);
    rig_run(pair.rig, MOMENT);
    assert_int_equal(pair.ben->state->notice.kind, NOTICE_NOT_ALLOWED);
    assert_true(is_playing(pair.ann) && pair.ann->state->notice_count == 0);
    assert_int_equal(pair.ben->state->people.total, 0);

    client_announce(boss->client, "Closing at ten");
    expect_notice(pair.ann, NOTICE_ANNOUNCEMENT);
    assert_string_equal(pair.ann->state->chat[0].text, "Closing at ten");
    client_ask_people(boss->client, "aN", 0);
    AWAIT(pair.rig, MOMENT, boss->state->people.count == 1);
    client_kick(boss->client, boss->state->people.rows[0].id);
    assert_refused(pair.ann, FAILURE_KICKED);
    rig_run(pair.rig, MOMENT);
    assert_null(room_state_member(&pair.ben->state->room, ann_id));
    assert_non_null(strstr(desk.log, "admin: Boss kicked Ann"));
    client_kick(boss->client, boss->state->welcome.id);
    expect_notice(boss, NOTICE_NOT_ALLOWED);
    relaunch(pair.ann);
    assert_int_equal(pair.ann->state->stage, CLIENT_ONLINE);
    rig_destroy(pair.rig);
}

static void check_ban(bool address_too) {
    ServerConfig config = config_with(NULL);
    Rig *rig = scenario_with_disk(&config);
    RigPlayer *boss = admin_arrives(rig);
    RigPlayer *eve = arrive(rig, "Eve", quick_play(MODE_COOP));
    client_ban(boss->client, eve->state->welcome.id, address_too);
    assert_refused(eve, FAILURE_BANNED);

    rig_stop_server(rig, true);
    rig_start_server(rig);
    assert_int_equal(rig->disk->ban_count, 1);
    KeyPair banned_keys = eve->config.client.keys;
    eve->config.client.keys = rig_make_keys(rig);
    relaunch(eve);
    assert_int_equal(eve->state->failure, address_too ? FAILURE_BANNED : FAILURE_NONE);
    eve->config.client.keys = banned_keys;
    eve->host->address = netsim_address(900, 5000);
    relaunch(eve);
    assert_refused(eve, FAILURE_BANNED);

    client_ask_bans(boss->client, 0);
    AWAIT(rig, SECONDS(3), boss->state->bans.count == 1);
    assert_string_equal(boss->state->bans.rows[0].name, "Eve");
    client_unban(boss->client, &boss->state->bans.rows[0].key);
    expect_notice(boss, NOTICE_DONE);
    assert_int_equal(rig->disk->ban_count, 0);
    relaunch(eve);
    assert_int_equal(eve->state->stage, CLIENT_ONLINE);
    rig_destroy(rig);
}

static void a_ban_holds_the_key_and_perhaps_the_address_across_a_restart(void **state) {
    (void)state;
    check_ban(false);
    check_ban(true);
}

static void leaving_does_not_dodge_a_ban(void **state) {
    (void)state;
    ServerConfig config = config_with(NULL);
    Rig *rig = scenario_with_disk(&config);
    RigPlayer *boss = admin_arrives(rig);
    RigPlayer *eve = arrive(rig, "Eve", browse());
    for (int visit = 0; visit < 2; visit++) {
        client_disconnect(eve->client);
        rig_run(rig, MOMENT);
        relaunch(eve);
        AWAIT(rig, MOMENT, eve->state->stage == CLIENT_ONLINE);
    }
    client_disconnect(eve->client);
    rig_run(rig, MOMENT);
    client_ask_people(boss->client, "", 0);
    AWAIT(rig, MOMENT, boss->state->people.count > 0);
    const Identity *rows = boss->state->people.rows;
    assert_int_equal(boss->state->people.count, 2);
    assert_true(!rows[0].has_left && rows[1].has_left);

    client_ban(boss->client, rows[1].id, true);
    expect_notice(boss, NOTICE_DONE);
    assert_non_null(disk_ban(rig->disk, &eve->config.client.keys.public_key));
    eve->config.client.keys = rig_make_keys(rig);
    relaunch(eve);
    assert_refused(eve, FAILURE_BANNED);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_is_welcomed_and_an_empty_server_sleeps),
        cmocka_unit_test(a_password_is_asked_for_and_never_logged),
        cmocka_unit_test(a_changed_key_gets_no_password_until_the_player_agrees),
        cmocka_unit_test(a_full_server_refuses_newcomers_but_keeps_held_seats),
        cmocka_unit_test(an_overloaded_server_refuses_newcomers_until_it_recovers),
        cmocka_unit_test(a_drain_lets_matches_finish_and_starts_no_more),
        cmocka_unit_test(a_reload_leaves_running_matches_alone),
        cmocka_unit_test(only_an_admin_kicks_and_announces),
        cmocka_unit_test(a_ban_holds_the_key_and_perhaps_the_address_across_a_restart),
        cmocka_unit_test(leaving_does_not_dodge_a_ban),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
