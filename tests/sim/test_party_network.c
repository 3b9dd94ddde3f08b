// A party on a bad network and across restarts, and what it costs to keep a room up to date.
#include "protocol/snapshot/urgency.h"
#include "protocol/transport/packet.h"
#include "server/lobby/room_party.h"
#include "tests/sim/party_scenario.h"
#include "tests/sim/rogue.h"
#include "tests/support/party_trial.h"

#include <stdlib.h>
#include <string.h>

static const Line BAD_LINE = {.delay = MILLISECONDS(50), .jitter = MILLISECONDS(20), .loss = 0.02};

static void a_full_party_joins_soon_and_costs_little(void **state) {
    (void)state;
    PartyCase trial = {BAD_LINE, NETCODE_INTERPOLATE, MIN_PARTY_SECONDS, .rounds = 1};
    PartyResult result = party_trial_run(&trial, scenario_seed());
    assert_int_equal(result.rounds, 1);
    assert_in_range(result.join_time, 0, SECONDS(10));
    assert_in_range(result.peak_rate, 1000, 6000);
    assert_in_range(result.largest_size, 0, SHORT_DATAGRAM);
    assert_true(result.screens.paddle_hits > PARTY_BOARDS);
    assert_int_equal(result.screens.desyncs + result.disconnects + result.malformed_messages, 0);
}

static void watchers_fit_beside_64_players(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *owner = arrive(rig, "Ann", create(party_room(PARTY_BOARDS, 0)));
    while (rig->player_count < PARTY_PEOPLE) {
        bool watches = rig->player_count <= PARTY_PEOPLE - PARTY_BOARDS;
        RigPlayerConfig config = player_config("Guest", watches ? watch(owner) : join(owner));
        rig_add(rig, &config);
    }
    AWAIT(rig, SECONDS(2), owner->state->room.member_count == PARTY_PEOPLE);
    assert_int_equal(arrive(rig, "Late", watch(owner))->state->denial.kind, NOTICE_ROOM_FULL);
    RoomSettings settings = private_room(MODE_COOP);
    client_configure_room(owner->client, &settings);
    expect_notice(owner, NOTICE_BAD_SETTINGS);
    client_start_match(owner->client);
    AWAIT(rig, SECONDS(1), watches_a_board(rig->players[1]) && plays_own_board(owner));
    assert_int_equal(party_of(owner)->party.count, PARTY_BOARDS);
    rig_destroy(rig);
}

static const Scene *board_on_server(const Pair *pair, int board) {
    const Room *room = room_find(pair->rig->server, pair->ann->state->room.code);
    return match_scene(party_match_board(room->party->match, board));
}

static RoomSettings lively_room(void) {
    RoomSettings settings = party_room(8, 6);
    settings.duel_seconds = 0;
    settings.bot_strength = STRENGTH_STRONG;
    return settings;
}

static void rows_from_rivals_cause_no_desync(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), lively_room());
    pair.ann->host->line = BAD_LINE;
    const RowStatus *rows = &board_on_server(&pair, party_of(pair.ann)->own)->rows;
    AWAIT(pair.rig, SECONDS(120), rows->landed + rows->cancelled >= 2);
    rig_run(pair.rig, SECONDS(2));
    StreamStats stats = client_stats(pair.ann->client).stream;
    assert_true(stats.seen_hits > 0 && stats.desyncs + stats.phantom_misses == 0);
    rig_destroy(pair.rig);
}

// With differences in place of input, each row that creeps down would be sent to the watcher.
static void a_watcher_is_sent_no_more_than_the_player(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), lively_room());
    RigPlayer *cat = arrive(pair.rig, "Cat", watch(pair.ann));
    client_party_watch(cat->client, party_of(pair.ben)->own);
    pair.ben->host->line = cat->host->line = (Line){.delay = MILLISECONDS(50)};
    rig_run(pair.rig, SECONDS(1));
    uint64_t bens = client_stats(pair.ben->client).traffic.bytes_in;
    uint64_t cats = client_stats(cat->client).traffic.bytes_in;
    rig_run(pair.rig, SECONDS(20));
    bens = client_stats(pair.ben->client).traffic.bytes_in - bens;
    cats = client_stats(cat->client).traffic.bytes_in - cats;
    assert_int_equal(party_of(cat)->watched, party_of(pair.ben)->own);
    assert_in_range(cats, bens / 2, bens + bens / 20);
    assert_int_equal(client_stats(cat->client).stream.desyncs, 0);
    rig_destroy(pair.rig);
}

static bool has_true_bricks(const Pair *pair) {
    const PartyState *party = party_of(pair->ann);
    for (int board = 0; board < party->party.count; board++) {
        BoardSummary real = board_summary(board_on_server(pair, board));
        if (memcmp(real.bricks, party->summaries[board].bricks, sizeof real.bricks) != 0) {
            return false;
        }
    }
    return true;
}

static void miniatures_mend_after_an_outage(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), lively_room());
    rig_run(pair.rig, SECONDS(5));
    pair.ann->host->line.loss = 1;
    rig_run(pair.rig, MILLISECONDS(1800));
    assert_false(has_true_bricks(&pair));
    pair.ann->host->line.loss = 0;
    AWAIT(pair.rig, SECONDS(5), has_true_bricks(&pair));
    rig_destroy(pair.rig);
}

static void a_wait_for_input_delays_one_board_alone(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_begin(NULL), lively_room());
    const Scene *anns = board_on_server(&pair, party_of(pair.ann)->own);
    const Scene *bens = board_on_server(&pair, party_of(pair.ben)->own);
    AWAIT(pair.rig, SECONDS(20), anns->players[0].returns > 0);
    AWAIT(pair.rig, SECONDS(20), ball_is_near(anns, 0, anns->tick + 2 * URGENT_TICKS));
    Micros began = rig_now(pair.rig);
    Tick before = bens->tick;
    pair.ann->host->line.loss = 1;
    AWAIT(pair.rig, SECONDS(1), bens->tick - anns->tick >= 3 * SNAPSHOT_INTERVAL);
    Tick passed = (Tick)((rig_now(pair.rig) - began) * TICK_RATE / SECONDS(1));
    assert_true(abs(bens->tick - before - passed) <= SNAPSHOT_INTERVAL);
    pair.ann->host->line.loss = 0;
    AWAIT(pair.rig, SECONDS(1), bens->tick == anns->tick);
    rig_destroy(pair.rig);
}

static void restart(const Pair *pair, bool politely) {
    uint64_t logins = client_stats(pair->ann->client).logins;
    rig_stop_server(pair->rig, politely);
    rig_start_server(pair->rig);
    AWAIT(pair->rig, SECONDS(5), client_stats(pair->ann->client).logins > logins);
    rig_run(pair->rig, SECONDS(2));
}

static void a_round_and_the_standings_outlive_restarts(void **state) {
    (void)state;
    Pair pair = party_begin(scenario_with_disk(NULL), party_room(8, 3));
    Rig *rig = pair.rig;
    AWAIT(rig, SHORT_ROUND, party_of(pair.ann)->next_round_in > 0);
    rig_run(rig, SECONDS(1));
    Standings standings = party_of(pair.ann)->standings;
    int winner = party_winner(&party_of(pair.ann)->party);
    restart(&pair, false);
    const PartyState *party = party_of(pair.ann);
    assert_true(party->next_round_in > 0 && party_winner(&party->party) == winner);
    assert_memory_equal(party->standings.rows, standings.rows, sizeof standings.rows);

    AWAIT(rig, PODIUM_TIME, plays_own_board(pair.ann));
    int bens = party->own + 1;
    client_take_seat(pair.ben->client, NO_SEAT);
    rig_run(rig, SECONDS(12));
    BoardSummary before = board_summary(board_on_server(&pair, party->own));
    int32_t score = board_on_server(&pair, party->own)->players[0].score;
    restart(&pair, true);
    party = party_of(pair.ann);
    assert_true(plays_own_board(pair.ann) && watches_a_board(pair.ben));
    assert_true(party->round == 2 && party->party.players[bens].place == 5);
    assert_true(score > 0 && scene_of(pair.ann)->players[0].score == score);
    assert_memory_equal(party->summaries[party->own].bricks, before.bricks, sizeof before.bricks);

    AWAIT(rig, SECONDS(MIN_PARTY_SECONDS - 4), party->next_round_in > 0);
    for (const Standing *row = standings.rows; row < standings.rows + standings.count; row++) {
        const Standing *now = standing_of(pair.ann, row->who.name);
        assert_int_equal(now->total.points, row->total.points + now->gained);
    }
    assert_int_equal(client_stats(pair.ann->client).stream.desyncs, 0);
    rig_destroy(rig);
}

static void assert_same_members(const RoomState *a, const RoomState *b) {
    MemberChanges changes;
    assert_false(member_changes_find(a->members, a->member_count, b, &changes));
}

// The rogue has no capabilities, so it is sent the whole room each time.
static void changes_give_the_same_room_for_fewer_bytes(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RoomSettings settings = private_room(MODE_COOP);
    settings.bots = 2;
    RigPlayer *ann = arrive(rig, "Ann", create(settings));
    Rogue old;
    rogue_log_in(&old, rig, 1, "Old");
    JoinRoom room = {.watch = true};
    memcpy(room.code, ann->state->room.code, sizeof room.code);
    rogue_send(&old, MESSAGE_JOIN_ROOM, &room);
    while (rig->player_count < 12) {
        RigPlayerConfig config = player_config("Guest", join(ann));
        rig_add(rig, &config);
    }
    rogue_run(&old, SECONDS(1));
    for (int step = 0; step < 60; step++) {
        Client *client = rig->players[dice_between(&rig->dice, 1, 11)]->client;
        RoomRequest requests[] = {browse(), join(ann), watch(ann)};
        client_enter_room(client, &requests[dice_between(&rig->dice, 0, 2)]);
        rogue_run(&old, MOMENT);
        assert_same_members(&ann->state->room, &old.room);
    }

    uint64_t bytes = client_stats(ann->client).traffic.bytes_in;
    client_set_ready(ann->client, true);
    AWAIT(rig, MOMENT, client_member(ann->client)->ready);
    assert_in_range(client_stats(ann->client).traffic.bytes_in - bytes, 1, 120);
    rogue_destroy(&old);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_party_joins_soon_and_costs_little),
        cmocka_unit_test(watchers_fit_beside_64_players),
        cmocka_unit_test(rows_from_rivals_cause_no_desync),
        cmocka_unit_test(a_watcher_is_sent_no_more_than_the_player),
        cmocka_unit_test(miniatures_mend_after_an_outage),
        cmocka_unit_test(a_wait_for_input_delays_one_board_alone),
        cmocka_unit_test(a_round_and_the_standings_outlive_restarts),
        cmocka_unit_test(changes_give_the_same_room_for_fewer_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
