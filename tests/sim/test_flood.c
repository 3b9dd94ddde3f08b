// Floods: from forged addresses against a server with a match running, and from a server against a
// client. tests/bench/bench_flood.py measures the first over real sockets, where time and memory
// count too.
#include "common/levels/builtin/builtin.h"
#include "protocol/transport/handshake.h"
#include "protocol/transport/server_query.h"
#include "server/match/simulation.h"
#include "tests/sim/scenario.h"

#include <string.h>

enum {
    PER_MILLISECOND = 20,
    FLOOD_SECONDS = 10,
    FORGED_PORT = 666
};

typedef size_t Forgery(Dice *dice, uint8_t datagram[MAX_DATAGRAM]);

// Any type of packet, at any length.
static size_t junk(Dice *dice, uint8_t datagram[MAX_DATAGRAM]) {
    for (size_t at = 0; at < sizeof(InitPacket); at += 8) {
        store_u64(datagram + at, dice_roll(dice));
    }
    datagram[0] %= PACKET_CLOSE + 1;
    return (size_t)dice_between(dice, 0, MAX_DATAGRAM);
}

static size_t hello(Dice *dice, uint8_t datagram[MAX_DATAGRAM]) {
    HelloPacket packet = {.header = clear_header(PACKET_HELLO, dice_roll(dice)),
                          .magic = {'B', 'R', 'K', 'O'},
                          .versions = {PROTOCOL_VERSION, PROTOCOL_VERSION}};
    memcpy(datagram, &packet, sizeof packet);
    return sizeof packet;
}

static size_t status_query(Dice *dice, uint8_t datagram[MAX_DATAGRAM]) {
    status_query_write(dice_roll(dice), datagram);
    return STATUS_QUERY_SIZE;
}

// Half of the flood claims the IP address of `victim`, in the hope of using up its allowances.
static void flood_for_a_millisecond(Rig *rig, Forgery *forge, NetAddress victim) {
    static uint8_t datagram[MAX_DATAGRAM];
    victim.port = FORGED_PORT;
    for (int i = 0; i < PER_MILLISECOND; i++) {
        NetAddress stranger = netsim_address(dice_between(&rig->dice, 5000, 60000), FORGED_PORT);
        size_t size = forge(&rig->dice, datagram);
        uint64_t before = server_stats(rig->server).gateway.traffic.bytes_out;
        netsim_inject(rig->network, i % 2 ? victim : stranger, rig->server_host->address, datagram,
                      size);
        assert_true(server_stats(rig->server).gateway.traffic.bytes_out - before <= size);
    }
    rig_run(rig, MILLISECONDS(1));
}

static void play_through(Forgery *forge) {
    Rig *rig = scenario_begin(NULL);
    RigPlayer *player = arrive(rig, "Ada", quick_play(MODE_DUEL));
    arrive(rig, "Bo", quick_play(MODE_DUEL));
    AWAIT(rig, SECONDS(2), is_playing(player));
    uint64_t snapshots = client_stats(player->client).stream.snapshots;
    uint64_t packets = server_stats(rig->server).gateway.traffic.packets_in;

    RigPlayer *newcomer = rig_add(rig, &(RigPlayerConfig){0});
    rig_crash(newcomer); // it has an address now, and starts halfway through
    newcomer->config.client.room_request = create_and_start(room_settings_default(MODE_COOP));
    for (int millisecond = 0; millisecond < 1000 * FLOOD_SECONDS; millisecond++) {
        if (millisecond == 5000) {
            rig_launch(newcomer);
        } else if (millisecond == 5500) {
            assert_true(is_playing(newcomer));
        }
        flood_for_a_millisecond(rig, forge, newcomer->host->address);
    }

    GatewayStats stats = server_stats(rig->server).gateway;
    assert_true(stats.traffic.packets_in - packets > 1000 * FLOOD_SECONDS * PER_MILLISECOND);
    assert_int_equal(stats.handshakes, 3);
    assert_in_range(client_stats(player->client).stream.snapshots - snapshots,
                    (TICK_RATE / SNAPSHOT_INTERVAL) * FLOOD_SECONDS - 1,
                    (TICK_RATE / SNAPSHOT_INTERVAL) * FLOOD_SECONDS + 1);
    rig_destroy(rig);
}

static void junk_costs_no_snapshot_and_keeps_nobody_out(void **state) {
    (void)state;
    play_through(junk);
}

static void hellos_cost_no_snapshot_and_keep_nobody_out(void **state) {
    (void)state;
    play_through(hello);
}

static void status_queries_cost_no_snapshot_and_keep_nobody_out(void **state) {
    (void)state;
    play_through(status_query);
}

static void a_client_reads_only_so_many_snapshots_a_second(void **state) {
    (void)state;
    Level level;
    builtin_level(MODE_DUEL, 0, &level);
    WorldConfig config = world_config_default(MODE_DUEL);
    config.level = &level;
    Simulation *match = simulation_create(&config);
    PlayerStream stream = {0};
    StreamInfo info = simulation_open_stream(match, &stream, 0, 0, RULES_VERSION);
    MatchStream *match_stream = match_stream_create(NETCODE_PREDICT, (SceneListener){0});
    match_stream_start(match_stream, &info);
    Unpacker unpacker;
    assert_true(unpacker_init(&unpacker));

    for (Micros now = 0; now <= SECONDS(1); now += MILLISECONDS(1)) {
        simulation_step(match, &(Inputs){.occupied = config.occupied}, &(Events){0});
        uint8_t bytes[MAX_SNAPSHOT_SIZE];
        Writer out = writer_make(bytes, sizeof bytes);
        simulation_write_snapshot(match, &stream, &out);
        Reader fields;
        assert_true(unpack_array(&unpacker, bytes, out.size, &(size_t){0}, &fields));
        read_skip(&fields);
        assert_true(match_stream_receive(match_stream, now, &fields));
    }
    assert_int_equal(match_stream_stats(match_stream)->snapshots, 360 + 120);
    unpacker_destroy(&unpacker);
    match_stream_destroy(match_stream);
    simulation_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junk_costs_no_snapshot_and_keeps_nobody_out),
        cmocka_unit_test(hellos_cost_no_snapshot_and_keep_nobody_out),
        cmocka_unit_test(status_queries_cost_no_snapshot_and_keep_nobody_out),
        cmocka_unit_test(a_client_reads_only_so_many_snapshots_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
