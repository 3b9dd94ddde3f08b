// A gateway and its connections on good, bad and changing networks.
#include "common/base/address.h"
#include "common/base/macros.h"
#include "protocol/transport/link.h"
#include "tests/support/dice.h"
#include "tests/support/echo.h"
#include "tests/support/testing.h"

enum {
    SEED = 21
};

static const Line GOOD = {.delay = MILLISECONDS(25)};
static const Line AWFUL = {
    .delay = MILLISECONDS(75), .jitter = MILLISECONDS(60), .loss = 0.2, .duplicates = 0.1};

static uint8_t filler[MAX_RELIABLE_SIZE + 1];

static int setup(void **state) {
    *state = echo_create(SEED, 200, 64);
    return 0;
}

static int teardown(void **state) {
    echo_destroy(*state);
    return 0;
}

static Caller *joined(Echo *echo) {
    Caller *caller = echo_call(echo, GOOD);
    echo_run(echo, MILLISECONDS(300));
    assert_int_equal(caller->status->state, CONNECTION_OPEN);
    return caller;
}

// Sends a message each tick, as a player does, and returns how many came back meanwhile.
static int chatter(Echo *echo, Caller *caller, int ticks) {
    int before = caller->unreliable;
    for (int i = 0; i < ticks; i++) {
        connection_send(caller->connection, filler, 18);
        echo_run(echo, SECONDS(1) / 60);
    }
    return caller->unreliable - before;
}

static void both_ends_learn_who_the_other_is_and_how_far(void **state) {
    Echo *echo = *state;
    assert_int_equal(gateway_deadline(echo->gateway), NEVER);
    ConnectionConfig config = echo_config(echo);
    config.pinned = false;
    config.addresses[1] = config.addresses[0];
    assert_true(address_from_ip("::1", DEFAULT_PORT, &config.addresses[0])); // nobody is there
    config.address_count = 2;
    Caller *caller = echo_call_with(echo, netsim_address(2, 1), GOOD, config);
    echo_run(echo, MILLISECONDS(300));

    PeerInfo info;
    assert_true(gateway_peer_info(echo->gateway, 0, echo->newest_peer, &info));
    assert_true(key_equal(&info.key, &config.keys.public_key));
    assert_true(key_equal(&caller->status->server_key, &echo->keys.public_key));
    assert_true(address_equal(&caller->status->address, &echo->host->address));
    assert_int_equal(info.round_trip, MILLISECONDS(50));
    assert_int_equal(caller->status->round_trip, MILLISECONDS(50));

    connection_close(caller->connection, CLOSE_LEFT);
    echo_run(echo, SECONDS(3));
    assert_int_equal(echo->disconnects, 1);
    assert_int_equal(echo->last_reason, CLOSE_LEFT);
    assert_int_equal(gateway_deadline(echo->gateway), NEVER);
}

static void everyone_joins_once_over_an_awful_line(void **state) {
    Echo *echo = *state;
    for (int i = 0; i < 200; i++) {
        echo_call(echo, AWFUL);
    }
    echo_run(echo, SECONDS(9));
    for (int i = 0; i < 200; i++) {
        assert_int_equal(echo->callers[i].status->state, CONNECTION_OPEN);
    }
    assert_int_equal(echo->stats->handshakes, 200);
}

static void a_wrong_key_is_left_before_it_learns_ours(void **state) {
    Echo *echo = *state;
    ConnectionConfig config = echo_config(echo);
    config.server_key = config.keys.public_key;
    Caller *caller = echo_call_with(echo, netsim_address(2, 1), GOOD, config);
    echo_run(echo, SECONDS(2));
    assert_int_equal(caller->status->end, CONNECTION_END_WRONG_KEY);
    assert_true(key_equal(&caller->status->server_key, &echo->keys.public_key));
    assert_int_equal(caller->status->traffic.packets_out, 2); // the hello and the init
}

static void silence_ends_a_connection_after_ten_seconds_and_no_sooner(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    chatter(echo, caller, 10);
    caller->host->line.loss = 1;
    Caller *unanswered = echo_call(echo, (Line){.loss = 1});
    echo_run(echo, MILLISECONDS(9990));
    assert_int_equal(echo->disconnects, 0);
    assert_int_equal(caller->status->state, CONNECTION_OPEN);
    echo_run(echo, MILLISECONDS(100));
    assert_int_equal(echo->last_reason, CLOSE_TIMED_OUT);
    assert_int_equal(caller->status->end, CONNECTION_END_SEE_REASON);
    assert_int_equal(caller->status->reason, CLOSE_TIMED_OUT);
    assert_int_equal(unanswered->status->end, CONNECTION_END_NO_ANSWER);
}

static void a_stalled_server_does_not_blame_its_clients(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    // The server last hears the client 3 s before a stall of 8 s.
    caller->host->line.loss = 1;
    echo_run(echo, SECONDS(3));
    caller->host->line.loss = 0;
    gateway_send(echo->gateway, echo->newest_peer, filler, 1);
    echo->stalled = true;
    echo_run(echo, SECONDS(8));
    echo->stalled = false;

    PeerInfo info;
    gateway_peer_info(echo->gateway, netsim_now(echo->network), echo->newest_peer, &info);
    assert_int_equal(info.silence, 0);
    assert_true(chatter(echo, caller, 300) > 290);
    assert_int_equal(echo->disconnects, 0);
}

static void a_message_costs_23_bytes_and_an_idle_second_54(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    Traffic before = caller->status->traffic;
    echo_run(echo, SECONDS(60));
    assert_int_equal(caller->status->traffic.bytes_out - before.bytes_out, 60 * 54);
    assert_int_equal(caller->status->traffic.bytes_in - before.bytes_in, 60 * 54);
    before = caller->status->traffic;
    connection_send(caller->connection, filler, 18);
    assert_int_equal(caller->status->traffic.bytes_out - before.bytes_out, 23 + 18);
}

// The fake network aborts on a datagram above 1,200 bytes.
static void messages_of_every_awkward_size_arrive_whole(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    static const size_t sizes[] = {1, MAX_PAYLOAD, MAX_PAYLOAD + 1, 2 * (size_t)FRAGMENT_DATA_SIZE,
                                   MAX_UNRELIABLE_SIZE};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_true(connection_send(caller->connection, filler, sizes[i]));
        echo_run(echo, MILLISECONDS(100));
        assert_int_equal(caller->last_size, sizes[i]);
    }
    assert_false(connection_send(caller->connection, filler, MAX_UNRELIABLE_SIZE + 1));
    assert_false(connection_send_reliable(caller->connection, 0, filler, MAX_RELIABLE_SIZE + 1));
}

static void reliable_messages_arrive_once_and_in_order_over_an_awful_line(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    caller->host->line = AWFUL;
    Dice dice = {SEED};
    uint64_t digest = 0;
    for (int i = 0; i < 300; i++) {
        size_t size = i % 50 == 0 ? MAX_RELIABLE_SIZE : (size_t)dice_between(&dice, 1, 2500);
        entropy_fill(&echo->entropy, filler, size);
        digest = echo_digest(digest, filler, size);
        assert_true(
            connection_send_reliable(caller->connection, netsim_now(echo->network), filler, size));
        echo_run(echo, MILLISECONDS(150));
    }
    echo_run(echo, SECONDS(20));
    assert_int_equal(caller->reliable, 300);
    assert_int_equal(caller->digest, digest);
}

// Passes 65,536 packets and segments each way, and the 71 minutes of the ping's clock.
static void a_long_session_outlives_every_counter(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    for (int i = 0; i < 70000; i++) {
        connection_send_reliable(caller->connection, netsim_now(echo->network), filler, 1);
        echo_run(echo, MILLISECONDS(62));
        assert_int_equal(caller->status->round_trip, MILLISECONDS(50));
    }
    assert_true(netsim_now(echo->network) > UINT32_MAX);
    assert_int_equal(caller->reliable, 70000);
    caller->host->line.delay *= 2;
    echo_run(echo, SECONDS(20));
    assert_true(caller->status->round_trip > MILLISECONDS(95));
}

static void play_goes_on_within_a_second_of_a_new_address(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    caller->host->line = (Line){.delay = MILLISECONDS(125), .jitter = MILLISECONDS(20)};
    const NetAddress moves[] = {netsim_address(2, 5001), netsim_address(99, 7)};
    for (int i = 0; i < 2; i++) {
        caller->host->address = moves[i];
        chatter(echo, caller, 45);
        assert_true(chatter(echo, caller, 15) >= 13);
        assert_int_equal(echo->stats->moves, i + 1);
    }
    caller->host->address.port++; // an idle client is followed too
    echo_run(echo, MILLISECONDS(1500));
    assert_int_equal(echo->stats->moves, 3);
    assert_int_equal(echo->stats->handshakes, 1);
}

static void the_reason_for_a_close_arrives_even_if_it_is_first_lost(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    PeerId kicked = echo->newest_peer;
    caller->host->line.loss = 1;
    gateway_close(echo->gateway, netsim_now(echo->network), kicked, CLOSE_KICKED, "Be nice");
    caller->host->line.loss = 0;
    echo_run(echo, SECONDS(3));
    assert_int_equal(caller->status->state, CONNECTION_CLOSED);
    assert_int_equal(caller->status->reason, CLOSE_KICKED);
    assert_string_equal(caller->status->text, "Be nice");
    assert_int_equal(echo->disconnects, 0);

    joined(echo);
    assert_int_equal(echo->newest_peer.index, kicked.index);
    assert_false(gateway_send(echo->gateway, kicked, filler, 1));
}

static void a_peer_that_cannot_keep_up_is_closed_at_the_backlog_limit(void **state) {
    Echo *echo = *state;
    Caller *caller = joined(echo);
    int queued = 0;
    while (gateway_send_reliable(echo->gateway, netsim_now(echo->network), echo->newest_peer,
                                 filler, MAX_RELIABLE_SIZE)) {
        queued++;
    }
    assert_int_equal(queued, MAX_RELIABLE_BACKLOG / MAX_RELIABLE_SIZE - 1);
    echo_run(echo, MILLISECONDS(100));
    assert_int_equal(echo->last_reason, CLOSE_BACKLOG);
    assert_int_equal(caller->status->reason, CLOSE_BACKLOG);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, setup, teardown)

int main(void) {
    print_message("seed %d\n", SEED);
    const struct CMUnitTest tests[] = {
        TEST(both_ends_learn_who_the_other_is_and_how_far),
        TEST(everyone_joins_once_over_an_awful_line),
        TEST(a_wrong_key_is_left_before_it_learns_ours),
        TEST(silence_ends_a_connection_after_ten_seconds_and_no_sooner),
        TEST(a_stalled_server_does_not_blame_its_clients),
        TEST(a_message_costs_23_bytes_and_an_idle_second_54),
        TEST(messages_of_every_awkward_size_arrive_whole),
        TEST(reliable_messages_arrive_once_and_in_order_over_an_awful_line),
        TEST(a_long_session_outlives_every_counter),
        TEST(play_goes_on_within_a_second_of_a_new_address),
        TEST(the_reason_for_a_close_arrives_even_if_it_is_first_lost),
        TEST(a_peer_that_cannot_keep_up_is_closed_at_the_backlog_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
