// A gateway and a connection over a loopback, whose datagrams can be made to arrive on any carrier.
#include "protocol/transport/connection.h"
#include "protocol/transport/gateway.h"
#include "protocol/transport/loopback.h"
#include "tests/support/testing.h"

#include <sodium.h>

typedef struct Ends {
    Loopback *loopback;
    Gateway *gateway;
    Connection *connection;
    Carrier arrives_on; // as the gateway is told
    Carrier sent_on;    // as the connection last asked
    PeerId peer;
    size_t echoed;
} Ends;

static void on_connected(void *context, Micros now, PeerId peer) {
    (void)now;
    ((Ends *)context)->peer = peer;
}

static void send_back(void *context, Micros now, PeerId peer, Delivery message) {
    gateway_send_reliable(((Ends *)context)->gateway, now, peer, message.bytes, message.size);
}

static void on_echo(void *context, Micros now, Delivery message) {
    (void)now;
    ((Ends *)context)->echoed += message.size;
}

static void client_sends(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Ends *ends = context;
    ends->sent_on = route->carrier;
    Sender sender = loopback_sender(ends->loopback, LOOPBACK_CLIENT);
    sender.send(sender.context, route, bytes, size);
}

static void to_server(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Ends *ends = context;
    assert_int_equal(route->carrier, CARRIER_LOOPBACK);
    Route relabelled = {.remote = route->remote, .carrier = (uint8_t)ends->arrives_on};
    gateway_receive(ends->gateway, 0, &relabelled, bytes, size);
}

static void to_client(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    connection_receive(((Ends *)context)->connection, 0, bytes, size);
}

static int exchange(Ends *ends) {
    int count = loopback_drain(ends->loopback, LOOPBACK_SERVER, to_server, ends);
    return count + loopback_drain(ends->loopback, LOOPBACK_CLIENT, to_client, ends);
}

static void settle(Ends *ends) {
    while (exchange(ends) > 0) {
    }
}

static void start_connection(Ends *ends, Carrier carrier) {
    ConnectionConfig config = {
        .addresses = {loopback_route().remote},
        .address_count = 1,
        .carrier = carrier,
        .keys = key_pair_from_secret((uint8_t[KEY_SIZE]){0, 2}),
        .seed = {(uint8_t)carrier},
        .sender = {client_sends, ends},
        .message = on_echo,
        .context = ends,
    };
    connection_destroy(ends->connection);
    ends->connection = connection_create(&config, 0);
    ends->arrives_on = carrier;
}

static int setup(void **state) {
    static Ends ends;
    assert_true(sodium_init() >= 0);
    ends = (Ends){.loopback = loopback_create()};
    ends.gateway = gateway_create(&(GatewayConfig){
        .keys = key_pair_from_secret((uint8_t[KEY_SIZE]){0, 1}),
        .max_peers = 4,
        .max_per_address = 1,
        .sender = loopback_sender(ends.loopback, LOOPBACK_SERVER),
        .events = {.connected = on_connected, .message = send_back, .context = &ends},
    });
    start_connection(&ends, CARRIER_LOOPBACK);
    *state = &ends;
    return 0;
}

static int teardown(void **state) {
    Ends *ends = *state;
    connection_destroy(ends->connection);
    gateway_destroy(ends->gateway);
    loopback_destroy(ends->loopback);
    return 0;
}

static Carrier carrier_of_peer(const Ends *ends) {
    PeerInfo info;
    assert_true(gateway_peer_info(ends->gateway, 0, ends->peer, &info));
    return info.carrier;
}

// The clock stands still, so nothing that was dropped could be sent again.
static void a_loopback_carries_a_burst_of_the_largest_messages(void **state) {
    static const uint8_t message[MAX_RELIABLE_SIZE];
    Ends *ends = *state;
    settle(ends);
    for (int i = 0; i < 6; i++) {
        assert_true(connection_send_reliable(ends->connection, 0, message, sizeof message));
    }
    settle(ends);
    assert_int_equal(ends->echoed, 6 * sizeof message);
    assert_int_equal(ends->sent_on, CARRIER_LOOPBACK);
}

static void a_full_queue_drops_the_rest(void **state) {
    Ends *ends = *state;
    settle(ends);
    for (int i = 0; i < 2 * LOOPBACK_QUEUE_LENGTH; i++) {
        connection_ping(ends->connection, 0);
    }
    assert_int_equal(loopback_drain(ends->loopback, LOOPBACK_SERVER, to_server, ends),
                     LOOPBACK_QUEUE_LENGTH);
    assert_int_equal(gateway_stats(ends->gateway)->drops[DROP_REPLAYED], 0);
}

static void a_cookie_is_no_good_on_another_carrier(void **state) {
    Ends *ends = *state;
    exchange(ends);
    ends->arrives_on = CARRIER_UDP;
    settle(ends);
    assert_int_equal(gateway_stats(ends->gateway)->drops[DROP_BAD_COOKIE], 1);
    assert_int_equal(gateway_stats(ends->gateway)->peers, 0);
}

static void a_change_of_carrier_is_challenged_like_a_new_address(void **state) {
    Ends *ends = *state;
    settle(ends);
    ends->arrives_on = CARRIER_WEBSOCKET;
    connection_ping(ends->connection, 0);
    exchange(ends);
    assert_int_equal(carrier_of_peer(ends), CARRIER_LOOPBACK);
    settle(ends);
    assert_int_equal(carrier_of_peer(ends), CARRIER_WEBSOCKET);
}

static void an_address_is_counted_across_carriers(void **state) {
    Ends *ends = *state;
    settle(ends);
    start_connection(ends, CARRIER_WEBSOCKET);
    settle(ends);
    assert_int_equal(connection_status(ends->connection)->reason, CLOSE_ADDRESS_FULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_loopback_carries_a_burst_of_the_largest_messages, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(a_full_queue_drops_the_rest, setup, teardown),
        cmocka_unit_test_setup_teardown(a_cookie_is_no_good_on_another_carrier, setup, teardown),
        cmocka_unit_test_setup_teardown(a_change_of_carrier_is_challenged_like_a_new_address, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(an_address_is_counted_across_carriers, setup, teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
