// What the gateway refuses: too many, too fast, replayed, forged, and aimed at someone else.
#include "common/base/address.h"
#include "protocol/transport/handshake.h"
#include "protocol/transport/server_query.h"
#include "tests/support/echo.h"
#include "tests/support/testing.h"

#include <string.h>

enum {
    SEED = 22,
    MAX_RECORDED = 64
};

static const Line GOOD = {.delay = MILLISECONDS(10)};
static const uint8_t INPUT[18];

// The first datagrams that one address sent, and the totals both ways.
typedef struct Watch {
    NetAddress address;
    size_t bytes_from, bytes_to;
    uint8_t last_to[MAX_DATAGRAM];
    int count;
    size_t sizes[MAX_RECORDED];
    uint8_t datagrams[MAX_RECORDED][MAX_DATAGRAM];
} Watch;

static Watch watch;

static void see(void *context, const NetAddress *from, const NetAddress *to, const uint8_t *bytes,
                size_t size) {
    (void)context;
    if (address_equal(to, &watch.address)) {
        watch.bytes_to += size;
        memcpy(watch.last_to, bytes, size);
    } else if (address_equal(from, &watch.address)) {
        watch.bytes_from += size;
        if (watch.count < MAX_RECORDED) {
            memcpy(watch.datagrams[watch.count], bytes, size);
            watch.sizes[watch.count++] = size;
        }
    }
}

static void start_watching(Echo *echo, NetAddress address) {
    watch = (Watch){.address = address};
    netsim_set_tap(echo->network, (Tap){see, NULL});
}

static Caller *call_from(Echo *echo, NetAddress address) {
    return echo_call_with(echo, address, GOOD, echo_config(echo));
}

static Caller *join_from(Echo *echo, NetAddress address) {
    Caller *caller = call_from(echo, address);
    echo_run(echo, MILLISECONDS(100));
    return caller;
}

static void inject(Echo *echo, NetAddress from, const void *bytes, size_t size) {
    netsim_inject(echo->network, from, echo->host->address, bytes, size);
}

static HelloPacket hello_offering(uint8_t lowest, uint8_t highest) {
    return (HelloPacket){.header = clear_header(PACKET_HELLO, 1),
                         .magic = {'B', 'R', 'K', 'O'},
                         .versions = {lowest, highest}};
}

static void a_full_server_or_address_refuses_with_its_reason(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 3, 2);
    Caller *first = join_from(echo, netsim_address(2, 1));
    join_from(echo, netsim_address(2, 2));
    assert_int_equal(join_from(echo, netsim_address(2, 3))->status->reason, CLOSE_ADDRESS_FULL);
    Caller *mover = join_from(echo, netsim_address(3, 1));
    assert_int_equal(join_from(echo, netsim_address(4, 1))->status->reason, CLOSE_SERVER_FULL);

    mover->host->address = netsim_address(2, 4); // moving is no way round the limit
    echo_run(echo, SECONDS(2));
    assert_int_equal(echo->stats->moves, 0);

    connection_close(first->connection, CLOSE_LEFT);
    assert_int_equal(join_from(echo, netsim_address(4, 2))->status->state, CONNECTION_OPEN);
    echo_destroy(echo);
}

// Starts 400 handshakes from one address at once, and returns how many finish in 100 ms.
static int rush(Echo *echo) {
    for (uint16_t port = 1; port <= 400; port++) {
        call_from(echo, netsim_address(2, port));
    }
    echo_run(echo, MILLISECONDS(100));
    return echo->stats->peers;
}

static void handshakes_are_limited_by_address_and_overall(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 1000, 1000);
    rush(echo);
    echo_run(echo, MILLISECONDS(1900));
    assert_in_range(echo->stats->peers, 256, 256 + 2 * 20);
    assert_int_equal(join_from(echo, netsim_address(3, 1))->status->state, CONNECTION_OPEN);
    echo_destroy(echo);

    echo = echo_create(SEED, 1000, 0);
    assert_int_equal(rush(echo), 80);
    echo_run(echo, SECONDS(2));
    assert_int_equal(echo->stats->peers, 400);
    assert_int_equal(echo->stats->drops[DROP_ADDRESS_RATE], 0);
    echo_destroy(echo);
}

static void a_later_client_is_served_if_it_can_and_told_if_it_cannot(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 8, 8);
    start_watching(echo, netsim_address(2, 1));
    HelloPacket hello = hello_offering(1, 9);
    inject(echo, watch.address, &hello, sizeof hello);
    assert_int_equal(watch.last_to[0], PACKET_COOKIE);
    assert_int_equal(watch.last_to[offsetof(CookiePacket, version)], 1);

    Caller *caller = call_from(echo, watch.address);
    watch.datagrams[0][offsetof(HelloPacket, versions.lowest)] = 2;
    inject(echo, watch.address, watch.datagrams[0], watch.sizes[0]);
    echo_run(echo, MILLISECONDS(100));
    assert_int_equal(caller->status->reason, CLOSE_VERSION);
    echo_destroy(echo);
}

static void a_replayed_session_achieves_nothing_from_anywhere(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 8, 8);
    start_watching(echo, netsim_address(2, 1));
    Caller *caller = join_from(echo, watch.address);
    connection_send(caller->connection, INPUT, sizeof INPUT);
    connection_send_reliable(caller->connection, netsim_now(echo->network), INPUT, sizeof INPUT);
    echo_run(echo, MILLISECONDS(100));

    int recorded = watch.count;
    for (int round = 0; round < 4; round++) { // the last two after the cookie has expired
        for (int i = 0; i < recorded; i++) {
            inject(echo, netsim_address(2 + round % 2, 1), watch.datagrams[i], watch.sizes[i]);
        }
        echo_run(echo, SECONDS(6));
    }
    assert_int_equal(echo->messages, 2);
    assert_int_equal(echo->stats->handshakes, 1);
    assert_int_equal(echo->stats->moves, 0);
    assert_true(echo->stats->drops[DROP_REPLAYED] >= 8);
    assert_int_equal(caller->status->state, CONNECTION_OPEN);
    echo_destroy(echo);
}

static void no_datagram_draws_a_larger_reply_to_an_unverified_address(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 8, 8);
    start_watching(echo, netsim_address(2, 1));
    join_from(echo, watch.address);
    static Watch samples;
    samples = watch;
    status_query_write(5, samples.datagrams[samples.count++]);
    HelloPacket unknown_version = hello_offering(9, 9);
    memcpy(samples.datagrams[samples.count++], &unknown_version, sizeof unknown_version);

    start_watching(echo, netsim_address(3, 1));
    for (int i = 0; i < samples.count; i++) {
        for (size_t size = 0; size <= MAX_DATAGRAM; size++) {
            size_t before = watch.bytes_to;
            inject(echo, watch.address, samples.datagrams[i], size);
            assert_true(watch.bytes_to - before <= size);
        }
    }
    size_t answered = watch.bytes_to;
    echo_run(echo, SECONDS(20));
    assert_int_equal(watch.bytes_to, answered);

    size_t size = 0;
    inject(echo, watch.address, samples.datagrams[samples.count - 2], STATUS_QUERY_SIZE);
    assert_null(status_reply_read(6, watch.last_to, watch.bytes_to - answered, &size));
    assert_non_null(status_reply_read(5, watch.last_to, watch.bytes_to - answered, &size));
    assert_int_equal(size, MAX_STATUS_SIZE);
    echo_destroy(echo);
}

static void a_client_cannot_aim_its_traffic_at_an_address_that_does_not_answer(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 8, 8);
    Caller *caller = join_from(echo, netsim_address(2, 1));
    start_watching(echo, netsim_address(3, 1));
    caller->host->address = watch.address;
    caller->host->receiver.receive = NULL;
    static const uint8_t snapshot[1000];
    for (size_t i = 0; i < 300; i++) {
        connection_send(caller->connection, INPUT, 1 + i / 30);
        gateway_send(echo->gateway, echo->newest_peer, snapshot, sizeof snapshot);
        size_t before = watch.bytes_to;
        echo_run(echo, MILLISECONDS(20));
        assert_true(watch.bytes_to - before <= 27 && watch.bytes_to <= watch.bytes_from);
    }
    assert_int_equal(watch.last_to[0], PACKET_CHALLENGE);
    assert_int_equal(echo->stats->moves, 0);
    echo_destroy(echo);
}

static void
a_flooding_client_is_held_to_its_rate_and_forgeries_cost_a_player_nothing(void **state) {
    (void)state;
    Echo *echo = echo_create(SEED, 8, 8);
    start_watching(echo, netsim_address(2, 1));
    Caller *player = join_from(echo, watch.address);
    Caller *flooder = join_from(echo, netsim_address(3, 1));
    uint8_t forged[40];
    memcpy(forged, watch.datagrams[watch.count - 1], sizeof forged);
    forged[6] = 0x10; // the player's id, and a counter that is still to come

    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < 100; i++) {
            connection_send(flooder->connection, INPUT, sizeof INPUT);
            inject(echo, watch.address, forged, sizeof forged);
        }
        connection_send(player->connection, INPUT, sizeof INPUT);
        echo_run(echo, MILLISECONDS(21));
    }
    assert_int_equal(player->unreliable, 100);
    assert_int_equal(echo->stats->drops[DROP_FORGED], 10000);
    assert_in_range(flooder->unreliable, 1200, 750 + 525);
    echo_destroy(echo);
}

static void remember_route(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)bytes;
    (void)size;
    *(Route *)context = *route;
}

static void a_reply_leaves_from_the_address_that_was_contacted(void **state) {
    (void)state;
    Route used = {0};
    Gateway *gateway =
        gateway_create(&(GatewayConfig){.max_peers = 1, .sender = {remember_route, &used}});
    Route route = {.remote = netsim_address(2, 1), .local_ip = {[15] = 7}};
    HelloPacket hello = hello_offering(1, 1);
    gateway_receive(gateway, 0, &route, (const uint8_t *)&hello, sizeof hello);
    assert_memory_equal(used.local_ip, route.local_ip, sizeof route.local_ip);
    gateway_destroy(gateway);
}

int main(void) {
    print_message("seed %d\n", SEED);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_server_or_address_refuses_with_its_reason),
        cmocka_unit_test(handshakes_are_limited_by_address_and_overall),
        cmocka_unit_test(a_later_client_is_served_if_it_can_and_told_if_it_cannot),
        cmocka_unit_test(a_replayed_session_achieves_nothing_from_anywhere),
        cmocka_unit_test(no_datagram_draws_a_larger_reply_to_an_unverified_address),
        cmocka_unit_test(a_client_cannot_aim_its_traffic_at_an_address_that_does_not_answer),
        cmocka_unit_test(a_flooding_client_is_held_to_its_rate_and_forgeries_cost_a_player_nothing),
        cmocka_unit_test(a_reply_leaves_from_the_address_that_was_contacted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
