// Getting in, and back in: many people at one address, typos, idle connections and restarts.
#include "common/base/macros.h"
#include "tests/sim/rogue.h"

#include <stdio.h>
#include <string.h>

enum {
    CLASS_SIZE = 100,
    GUESSES_AT_ONCE = 200,
    ROGUE_ADDRESS = RIG_MAX_PLAYERS + 1, // that of rogue number 0
};

#define GUESS_INTERVAL SECONDS(2)

static const RoomRequest WRONG_ROOM = {.kind = REQUEST_JOIN, .code = "AAAAAA"};

static Rig *begin_with_password(const char *password) {
    ServerConfig config = server_config_default();
    config.password = password;
    return scenario_begin(&config);
}

static void relaunch(RigPlayer *player, const char *password, RoomRequest room_request) {
    client_disconnect(player->client);
    player->config.client.password = password;
    player->config.client.room_request = room_request;
    rig_launch(player);
}

// Starts a client at the one address that all pupils share.
static RigPlayer *add_pupil(Rig *rig, const char *password, RoomRequest room_request) {
    RigPlayerConfig config = player_config("Pupil", room_request);
    RigPlayer *pupil = rig_add(rig, &config);
    pupil->host->address = netsim_address(ROGUE_ADDRESS, (uint16_t)(100 * rig->player_count));
    relaunch(pupil, password, room_request);
    return pupil;
}

typedef bool Condition(const RigPlayer *player);

static int count(const Rig *rig, Condition *holds) {
    int total = 0;
    for (int i = 0; i < rig->player_count; i++) {
        total += holds(rig->players[i]);
    }
    return total;
}

static bool is_in_room(const RigPlayer *player) {
    const ClientState *state = player->state;
    return state->stage == CLIENT_ONLINE && state->in_room && !state->entering;
}

static bool is_back(const RigPlayer *player) {
    return is_in_room(player) && client_stats(player->client).logins == 2;
}

static bool was_told_wrong(const RigPlayer *player) {
    const ClientState *state = player->state;
    return state->failure == FAILURE_PASSWORD_WRONG ||
           (state->denied && state->denial.kind == NOTICE_UNKNOWN_ROOM);
}

static bool was_turned_away(const RigPlayer *player) {
    const ClientState *state = player->state;
    return state->failure == FAILURE_TOO_FAST ||
           (state->denied && state->denial.kind == NOTICE_TOO_FAST);
}

static Rig *begin_class(RoomRequest room_request) {
    Rig *rig = begin_with_password("secret");
    for (int i = 0; i < CLASS_SIZE; i++) {
        add_pupil(rig, "secret", room_request);
    }
    AWAIT(rig, SECONDS(2), count(rig, is_in_room) == CLASS_SIZE);
    return rig;
}

static void a_class_is_back_within_four_seconds_of_a_restart(void **state) {
    (void)state;
    for (int politely = 0; politely < 2; politely++) {
        Rig *rig = begin_class(quick_play(MODE_DUEL));
        for (int i = 0; i < CLASS_SIZE; i++) {
            rig->players[i]->host->line = (Line){.delay = MILLISECONDS(50), .loss = 0.02};
        }
        rig_run(rig, SECONDS(2));
        Micros stopped_at = rig_now(rig);
        rig_stop_server(rig, politely);
        rig_run(rig, MILLISECONDS(200));
        rig_start_server(rig);
        AWAIT(rig, MILLISECONDS(3800), count(rig, is_back) == CLASS_SIZE);
        print_message("back after %d ms\n", (int)((rig_now(rig) - stopped_at) / 1000));
        rig_destroy(rig);
    }
}

static void a_class_has_a_room_each_and_keeps_them_through_an_outage(void **state) {
    (void)state;
    Rig *rig = begin_class(create(private_room(MODE_COOP)));
    const Micros outages[] = {SECONDS(5), SECONDS(15)};
    for (int round = 0; round < 2; round++) {
        for (int dead = 1; dead >= 0; dead--) {
            rig->server_host->line.loss = dead;
            rig_run(rig, dead ? outages[round] : SECONDS(4));
        }
        ServerStats stats = server_stats(rig->server);
        assert_int_equal(stats.seats_reclaimed, round * CLASS_SIZE);
        assert_int_equal(stats.logins, (round + 1) * CLASS_SIZE);
        assert_int_equal(stats.gateway.peers, CLASS_SIZE);
        assert_int_equal(count(rig, is_in_room), CLASS_SIZE);
    }
    rig_destroy(rig);
}

static void a_server_with_another_key_cannot_end_a_connection(void **state) {
    (void)state;
    Pair pair = pair_begin(NULL, MODE_DUEL);
    Rig *rig = pair.rig;
    Server *original = rig->server;
    rig->server_config.keys = rig_make_keys(rig);
    rig_start_server(rig);
    rig_run(rig, SECONDS(6));
    assert_int_equal(server_stats(rig->server).gateway.handshakes, 0);
    rig_stop_server(rig, false);
    rig->server = original;
    AWAIT(rig, SECONDS(1), !pair.ann->state->server_silent);
    assert_int_equal(client_stats(pair.ann->client).disconnects, 0);
    rig_destroy(rig);
}

// Has the whole class ask twice with these, which uses up the address's allowance.
static void guess_wrong_twice_each(Rig *rig, const char *password, RoomRequest room_request) {
    for (int i = 0; i < CLASS_SIZE; i++) {
        add_pupil(rig, password, room_request);
    }
    AWAIT(rig, SECONDS(2), count(rig, was_told_wrong) == CLASS_SIZE);
    for (int i = rig->player_count - CLASS_SIZE; i < rig->player_count; i++) {
        relaunch(rig->players[i], password, room_request);
    }
    AWAIT(rig, SECONDS(2), count(rig, was_told_wrong) == CLASS_SIZE);
}

static void typos_only_delay_the_right_password(void **state) {
    (void)state;
    Rig *rig = begin_with_password("secret");
    guess_wrong_twice_each(rig, "secert", browse());
    for (int i = 0; i < CLASS_SIZE; i++) {
        relaunch(rig->players[i], i < 3 ? "Secret" : "secret", quick_play(MODE_DUEL));
    }
    AWAIT(rig, SECONDS(10), count(rig, is_in_room) == CLASS_SIZE - 3);
    rig_destroy(rig);
}

static RoomRequest open_private_room(Rig *rig) {
    RigPlayerConfig owner = player_config("Ann", create(private_room(MODE_COOP)));
    owner.client.password = "secret";
    return join(arrive_as(rig, owner));
}

static void wrong_codes_only_delay_the_right_code(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RoomRequest invite = open_private_room(rig);
    guess_wrong_twice_each(rig, NULL, WRONG_ROOM);
    for (int i = 1; i <= 13; i++) {
        client_enter_room(rig->players[i]->client, i <= 3 ? &WRONG_ROOM : &invite);
    }
    // One who gives up waiting is not pulled into the room later.
    RigPlayer *impatient = rig->players[13];
    rig_run(rig, MOMENT);
    assert_true(impatient->state->entering);
    enter_room(impatient, create(private_room(MODE_DUEL)));
    rig_run(rig, SECONDS(10));
    assert_int_equal(rig->players[0]->state->room.member_count, 10);
    assert_false(in_same_room(impatient, rig->players[0]));
    rig_destroy(rig);
}

// 50 connections guess for a minute. Behind them, a right guess fares just as a wrong one.
static void check_guess_rate(const char *password, bool guess_code) {
    Rig *rig = begin_with_password("secret");
    RoomRequest invite = open_private_room(rig);
    RoomRequest room_request = guess_code ? WRONG_ROOM : browse();
    Micros start = rig_now(rig);
    for (int i = 0; i < 50; i++) {
        add_pupil(rig, password, room_request);
    }
    int answers = 0;
    while (rig_now(rig) < start + SECONDS(60)) {
        rig_run(rig, MILLISECONDS(100));
        for (int i = 1; i < rig->player_count; i++) {
            RigPlayer *guesser = rig->players[i];
            answers += was_told_wrong(guesser);
            if (was_told_wrong(guesser) || was_turned_away(guesser)) {
                relaunch(guesser, password, room_request);
            }
        }
    }
    int allowed = GUESSES_AT_ONCE + SECONDS(60) / GUESS_INTERVAL;
    assert_in_range(answers, allowed - 2, allowed);

    RigPlayer *right = add_pupil(rig, "secret", invite);
    rig_run(rig, SECONDS(3));
    assert_true(right->state->entering && !was_turned_away(right));
    RigPlayerConfig elsewhere = player_config("Ben", invite);
    elsewhere.client.password = "secret";
    RigPlayer *ben = rig_add(rig, &elsewhere);
    AWAIT(rig, MOMENT, is_in_room(ben));
    AWAIT(rig, SECONDS(10), is_in_room(right) || was_turned_away(right));
    rig_destroy(rig);
}

static void guesses_are_answered_at_the_stated_rate(void **state) {
    (void)state;
    check_guess_rate("wrong", false);
    check_guess_rate("secret", true);
}

static bool lets_in(const char *password, const char *typed) {
    Rig *rig = begin_with_password(password);
    RigPlayerConfig config = player_config("Ann", browse());
    config.client.password = typed;
    bool online = arrive_as(rig, config)->state->stage == CLIENT_ONLINE;
    rig_destroy(rig);
    return online;
}

static void repeat(char text[PASSWORD_SIZE], const char *part, int times) {
    for (size_t i = 0, size = strlen(part); i < (size_t)times; i++) {
        snprintf(text + i * size, PASSWORD_SIZE - i * size, "%s", part);
    }
}

static void a_password_matches_however_its_letters_are_composed(void **state) {
    (void)state;
    static const char *const spellings[][2] = {
        {"\u00E9", "e\u0301"},
        {"\uD55C", "\u1112\u1161\u11AB"},
        {"\u1EAD", "a\u0302\u0323"},
        {"\u0958", "\u0915\u093C"}, // normalizing makes this one longer
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        char composed[PASSWORD_SIZE];
        char decomposed[PASSWORD_SIZE];
        int most = MAX_PASSWORD_BYTES / (int)strlen(spellings[i][0]);
        repeat(composed, spellings[i][0], most);
        repeat(decomposed, spellings[i][1], most);
        assert_true(lets_in(composed, decomposed));
        assert_true(lets_in(decomposed, composed));
        repeat(decomposed, spellings[i][1], most - 1);
        assert_false(lets_in(composed, decomposed));
    }
    assert_false(lets_in("\u00E9", "e"));
}

// Fills the server, or else one address, with connections that never log in.
static void check_displacement(bool one_address) {
    enum {
        IDLERS = 127
    };
    ServerConfig config = server_config_default();
    config.max_players = one_address ? config.max_players : 64;
    Rig *rig = scenario_begin(&config);
    RigPlayer *first = add_pupil(rig, NULL, quick_play(MODE_COOP));
    AWAIT(rig, MOMENT, is_in_room(first));
    static Rogue idlers[IDLERS];
    for (int i = 0; i < IDLERS; i++) {
        rogue_connect(&idlers[i], rig, one_address ? 0 : 1 + i);
    }
    assert_int_equal(server_stats(rig->server).gateway.peers, IDLERS + 1);
    assert_true(server_status(rig->server, rig_now(rig)).accepting);

    for (int i = 0; i < 40; i++) {
        add_pupil(rig, NULL, quick_play(MODE_COOP));
    }
    AWAIT(rig, MOMENT, count(rig, is_in_room) == 41);
    assert_int_equal(client_stats(first->client).disconnects, 0);
    CloseReason full = one_address ? CLOSE_ADDRESS_FULL : CLOSE_SERVER_FULL;
    for (int i = 0; i < IDLERS; i++) {
        assert_int_equal(rogue_close_reason(&idlers[i]), i < 40 ? full : CLOSE_REASON_COUNT);
        rogue_destroy(&idlers[i]);
    }
    rig_run(rig, MILLISECONDS(3250));
    assert_int_equal(server_stats(rig->server).gateway.peers, 41);
    rig_destroy(rig);
}

static void newcomers_displace_those_who_have_not_logged_in(void **state) {
    (void)state;
    check_displacement(false);
    check_displacement(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_is_back_within_four_seconds_of_a_restart),
        cmocka_unit_test(a_class_has_a_room_each_and_keeps_them_through_an_outage),
        cmocka_unit_test(a_server_with_another_key_cannot_end_a_connection),
        cmocka_unit_test(typos_only_delay_the_right_password),
        cmocka_unit_test(wrong_codes_only_delay_the_right_code),
        cmocka_unit_test(guesses_are_answered_at_the_stated_rate),
        cmocka_unit_test(a_password_matches_however_its_letters_are_composed),
        cmocka_unit_test(newcomers_displace_those_who_have_not_logged_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
