// A client that lies, floods or skips steps gains nothing, and those beside it play on.
#include "tests/sim/rogue.h"

#include "common/base/address.h"
#include "protocol/snapshot/input_run.h"

#include <stdlib.h>
#include <string.h>

#define TICK_TIME (SECONDS(1) / TICK_RATE)

// Ann, honest, in a duel with a rogue. It notes how the rogue's paddle moves on the server.
typedef struct Table {
    Rig *rig;
    RigPlayer *ann;
    Rogue rogue;
    Scene scene;
    Fixed longest_move;
} Table;

static void *match_began(void *context, const RoomState *room) {
    (void)room;
    return context;
}

static void match_scene(void *context, void *recording, const RoomState *room, const Scene *scene) {
    (void)recording;
    (void)room;
    Table *table = context;
    const Player *paddle = &scene->players[1];
    assert_in_range(paddle->x, paddle->lane_left, paddle->lane_right);
    Fixed move = table->scene.tick > 0 ? abs(paddle->x - table->scene.players[1].x) : 0;
    table->longest_move = move > table->longest_move ? move : table->longest_move;
    table->scene = *scene;
}

static void table_begin(Table *table, const char *rogue_name) {
    *table = (Table){0};
    ServerConfig config = server_config_default();
    config.hooks =
        (ServerHooks){.match_began = match_began, .match_scene = match_scene, .context = table};
    table->rig = scenario_begin(&config);
    table->ann = arrive(table->rig, "Ann", quick_play(MODE_DUEL));
    rogue_log_in(&table->rogue, table->rig, 0, rogue_name);
    rogue_send(&table->rogue, MESSAGE_QUICK_PLAY, &(int32_t){MODE_DUEL});
    rogue_run(&table->rogue, SECONDS(4));
    assert_int_equal(table->rogue.stream.seat, 1);
}

// Whatever happened, Ann must have had every snapshot of a match that ran at its true pace.
static void table_end(Table *table) {
    rig_run(table->rig, MOMENT);
    ClientStats stats = client_stats(table->ann->client);
    assert_true(stats.stream.snapshots + 2 >= (uint64_t)table->scene.tick / SNAPSHOT_INTERVAL);
    assert_true(stats.stream.desyncs == 0 && stats.disconnects == 0);
    assert_keeps_time(table->ann, 1);
    rogue_destroy(&table->rogue);
    rig_destroy(table->rig);
}

static void send_input(Table *table, int ticks_ahead, Fixed target) {
    InputRun run = {
        .stream = table->rogue.stream.number,
        .tick = table->scene.tick + ticks_ahead,
        .acknowledged = table->scene.tick + ticks_ahead,
        .count = 1,
        .inputs = {{.target = target}},
    };
    uint8_t bytes[MAX_DATAGRAM];
    Writer writer = writer_make(bytes, sizeof bytes);
    input_run_write(&writer, &run);
    connection_send(table->rogue.connection, bytes, writer.size);
}

static void impossible_input_moves_a_paddle_no_faster_however_often_it_comes(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "Eve");
    for (int tick = 0; tick < 5 * TICK_RATE; tick++) {
        for (int ahead = 1; ahead <= 4; ahead++) {
            send_input(&table, ahead, tick / 30 % 2 ? FIXED(8000) : FIXED(-8000));
        }
        rogue_run(&table.rogue, TICK_TIME);
    }
    assert_int_equal(table.longest_move, SNAPSHOT_INTERVAL * PADDLE_TOP_SPEED);
    table_end(&table);
}

static void input_from_far_ahead_does_nothing(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "Eve");
    Fixed x = table.scene.players[1].x;
    for (int ahead = 70; ahead < INT16_MAX; ahead *= 2) {
        send_input(&table, ahead, 0);
        rogue_run(&table.rogue, MOMENT);
    }
    assert_int_equal(table.scene.players[1].x, x);
    send_input(&table, 4, x + FIXED(10));
    rogue_run(&table.rogue, MOMENT);
    assert_int_equal(table.scene.players[1].x, x + FIXED(10));
    table_end(&table);
}

static void a_flood_of_input_is_dropped(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "Eve");
    for (int i = 0; i < 20000; i++) {
        send_input(&table, 4, FIXED(i % 600));
        rogue_run(&table.rogue, 100);
    }
    assert_true(server_stats(table.rig->server).gateway.drops[DROP_PACKET_RATE] > 18000);
    table_end(&table);
}

typedef struct Tape {
    NetAddress from;
    int count;
    size_t sizes[64];
    uint8_t datagrams[64][MAX_DATAGRAM];
} Tape;

static void record(void *context, const NetAddress *from, const NetAddress *to,
                   const uint8_t *bytes, size_t size) {
    (void)to;
    Tape *tape = context;
    if (address_equal(from, &tape->from) && tape->count < 64) {
        memcpy(tape->datagrams[tape->count], bytes, size);
        tape->sizes[tape->count++] = size;
    }
}

static void an_opponents_replayed_packets_do_nothing(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "Eve");
    Netsim *network = table.rig->network;
    Tape tape = {.from = table.ann->host->address};
    netsim_set_tap(network, (Tap){record, &tape});
    client_chat(table.ann->client, "once");
    rogue_run(&table.rogue, SECONDS(4));
    for (int i = 0; i < 2 * tape.count; i++) {
        netsim_inject(network, i % 2 ? tape.from : table.rogue.host->address,
                      table.rig->server_host->address, tape.datagrams[i / 2], tape.sizes[i / 2]);
    }
    rogue_run(&table.rogue, MOMENT);
    GatewayStats stats = server_stats(table.rig->server).gateway;
    assert_true(stats.drops[DROP_REPLAYED] == 128 && stats.moves == 0);
    assert_int_equal(table.rogue.received[MESSAGE_CHAT], 1);
    table_end(&table);
}

static void names_and_chat_are_cleaned_and_cut_by_the_server(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "\x1b[2JE\u202Ev\u202Ce\n\xff");
    assert_string_equal(table.rogue.room.members[1].name, "[2JEve\uFFFD");

    char text[3001] = "";
    for (int i = 0; i < 1000; i++) {
        memcpy(text + 3 * i, "語", sizeof "語");
    }
    uint8_t bytes[4096];
    Writer writer = writer_make(bytes, sizeof bytes);
    message_write(&writer, MESSAGE_SAY, text);
    rogue_send_bytes(&table.rogue, bytes, writer.size);
    rogue_send(&table.rogue, MESSAGE_SAY, " \a\u200B\r\n");
    rogue_run(&table.rogue, MOMENT);
    assert_int_equal(table.ann->state->chat_count, 1);
    assert_int_equal(strlen(table.ann->state->chat[0].text), CHAT_SIZE - 1);
    table_end(&table);
}

static void chat_is_limited_and_a_flood_of_it_ends_the_connection(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "Eve");
    for (int i = 0; i < 20; i++) {
        rogue_send(&table.rogue, MESSAGE_SAY, "spam");
    }
    rogue_run(&table.rogue, MOMENT);
    assert_int_equal(table.ann->state->chat_count, 5);
    assert_int_equal(table.rogue.notice.kind, NOTICE_TOO_FAST);
    assert_int_equal(table.rogue.received[MESSAGE_NOTICE], 1);

    for (int i = 0; i < 400; i++) {
        rogue_send(&table.rogue, MESSAGE_SAY, "spam");
    }
    rogue_run(&table.rogue, MOMENT);
    assert_int_equal(rogue_close_reason(&table.rogue), CLOSE_TOO_FAST);
    assert_int_equal(table.ann->state->chat_count, 5);
    table_end(&table);
}

static void malformed_messages_are_counted_and_unknown_ones_answered(void **state) {
    (void)state;
    Table table;
    table_begin(&table, "Eve");
    const uint8_t later_type[] = {0x92, 99, 1};
    const uint8_t wrong_seat[] = {0x92, MESSAGE_TAKE_SEAT, 100};
    const uint8_t endless_array[] = {0xdd, 0xff, 0xff, 0xff, 0xff};
    rogue_send_bytes(&table.rogue, later_type, sizeof later_type);
    rogue_send_bytes(&table.rogue, wrong_seat, sizeof wrong_seat);
    rogue_send_bytes(&table.rogue, endless_array, sizeof endless_array);
    rogue_run(&table.rogue, MOMENT);
    assert_int_equal(server_stats(table.rig->server).malformed_messages, 2);
    assert_int_equal(table.rogue.received[MESSAGE_NOT_SUPPORTED], 1);
    assert_int_equal(table.rogue.unsupported, 99);
    assert_int_equal(table.ann->state->welcome.capabilities, OWN_CAPABILITIES);
    assert_int_equal(rogue_close_reason(&table.rogue), CLOSE_REASON_COUNT);

    for (int i = 0; i < 300; i++) {
        rogue_send_bytes(&table.rogue, endless_array, sizeof endless_array);
    }
    rogue_run(&table.rogue, MOMENT);
    assert_int_equal(rogue_close_reason(&table.rogue), CLOSE_PROTOCOL_ERROR);
    table_end(&table);
}

static void nothing_is_served_before_the_login(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.password = "secret";
    Rig *rig = scenario_begin(&config);
    Rogue rogue;
    rogue_connect(&rogue, rig, 0);
    MessageBody body;
    memset(&body, 0, sizeof body);
    for (MessageType type = MESSAGE_QUICK_PLAY; type <= MESSAGE_RETURN; type++) {
        rogue_send(&rogue, type, &body);
    }
    rogue_send_bytes(&rogue, (uint8_t[]){0x91, 99}, 2);
    rogue_run(&rogue, MILLISECONDS(3500));
    for (int type = 0; type < MESSAGE_TYPE_COUNT; type++) {
        assert_true(rogue.received[type] == 0 || type == MESSAGE_NOTICE);
    }
    assert_int_equal(rogue_close_reason(&rogue), CLOSE_TIMED_OUT);
    rogue_destroy(&rogue);
    rig_destroy(rig);
}

static void a_return_is_a_join_whatever_else_it_claims(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    Rogue rogue;
    rogue_log_in(&rogue, rig, 0, "Eve");
    // [24, "AAAAAA", false, true, [1, 2]]: a code, and a claim to have owned a duel there.
    uint8_t order[] = {0x95, 24, 0xa6, 'A', 'A', 'A', 'A', 'A', 'A', 0xc2, 0xc3, 0x92, 1, 2};
    rogue_send_bytes(&rogue, order, sizeof order);
    rogue_run(&rogue, MOMENT);
    assert_int_equal(rogue.notice.kind, NOTICE_UNKNOWN_ROOM);
    assert_int_equal(server_stats(rig->server).rooms, 1);

    memcpy(order + 3, ann->state->room.code, ROOM_CODE_LENGTH);
    rogue_send_bytes(&rogue, order, sizeof order);
    rogue_run(&rogue, MOMENT);
    assert_int_equal(rogue.room.owner, ann->state->welcome.id);
    assert_int_equal(rogue.room.settings.mode, MODE_COOP);
    rogue_destroy(&rogue);
    rig_destroy(rig);
}

// How many of 20 rooms from each of 40 connections at one address are refused.
static int count_refused_rooms(int max_per_address) {
    ServerConfig config = server_config_default();
    config.max_per_address = max_per_address;
    Rig *rig = scenario_begin(&config);
    int refused = 0;
    for (int i = 0; i < 40; i++) {
        Rogue rogue;
        rogue_log_in(&rogue, rig, 0, "Eve");
        for (int room = 0; room < 20; room++) {
            rogue_send(&rogue, MESSAGE_CREATE_ROOM, &(CreateRoom){.settings.seats = 1});
        }
        rogue_run(&rogue, MILLISECONDS(10));
        refused += rogue.received[MESSAGE_DENIED];
        rogue_destroy(&rogue);
    }
    assert_true(arrive(rig, "Ann", quick_play(MODE_COOP))->state->in_room);
    rig_destroy(rig);
    return refused;
}

static void new_rooms_are_limited_by_connection_and_by_address(void **state) {
    (void)state;
    assert_int_equal(count_refused_rooms(0), 400);
    assert_in_range(count_refused_rooms(64), 800 - 256 - 15, 800 - 256);
}

static void one_address_cannot_fill_the_server_with_held_seats(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.max_players = 8;
    config.max_per_address = 3;
    Rig *rig = scenario_begin(&config);
    for (int i = 0; i < 12; i++) {
        Rogue rogue;
        rogue_log_in(&rogue, rig, 0, "Eve");
        rogue_send(&rogue, MESSAGE_CREATE_ROOM, &(CreateRoom){.settings.seats = 1});
        rogue_run(&rogue, MILLISECONDS(10));
        connection_close(rogue.connection, CLOSE_TIMED_OUT);
        rogue_destroy(&rogue);
    }
    rig_run(rig, MOMENT);
    assert_int_equal(server_stats(rig->server).rooms, 3);
    assert_true(arrive(rig, "Ann", quick_play(MODE_COOP))->state->in_room);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impossible_input_moves_a_paddle_no_faster_however_often_it_comes),
        cmocka_unit_test(input_from_far_ahead_does_nothing),
        cmocka_unit_test(a_flood_of_input_is_dropped),
        cmocka_unit_test(an_opponents_replayed_packets_do_nothing),
        cmocka_unit_test(names_and_chat_are_cleaned_and_cut_by_the_server),
        cmocka_unit_test(chat_is_limited_and_a_flood_of_it_ends_the_connection),
        cmocka_unit_test(malformed_messages_are_counted_and_unknown_ones_answered),
        cmocka_unit_test(nothing_is_served_before_the_login),
        cmocka_unit_test(a_return_is_a_join_whatever_else_it_claims),
        cmocka_unit_test(new_rooms_are_limited_by_connection_and_by_address),
        cmocka_unit_test(one_address_cannot_fill_the_server_with_held_seats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
