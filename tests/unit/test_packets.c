// The transport's parts, one at a time. That Noise matches the standard is shown by the Python
// client, which uses another implementation.
#include "common/base/address.h"
#include "common/base/macros.h"
#include "protocol/transport/fragments.h"
#include "protocol/transport/gateway_timers.h"
#include "protocol/transport/handshake.h"
#include "protocol/transport/rate.h"
#include "protocol/transport/reliable.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

#include <string.h>

enum {
    SEED = 5
};

static Entropy test_entropy(void) {
    return entropy_make((uint8_t[SEED_SIZE]){SEED});
}

static void a_cookie_is_bound_to_address_port_nonce_and_time(void **state) {
    (void)state;
    Entropy entropy = test_entropy();
    CookieSecret secret = cookie_secret_make(&entropy);
    CookieSecret other_secret = cookie_secret_make(&entropy);
    secret.clock_offset = other_secret.clock_offset = UINT32_MAX - 5; // the expiry wraps
    Route address = {.remote = address_ipv4(192, 0, 2, 1, 1000)};
    Route other_ip = {.remote = address_ipv4(192, 0, 2, 2, 1000)};
    Route other_port = {.remote = address_ipv4(192, 0, 2, 1, 1001)};
    Cookie cookie = cookie_make(&secret, 0, &address, 7);

    assert_true(cookie_is_valid(&secret, 0, &address, 7, &cookie));
    assert_true(cookie_is_valid(&secret, SECONDS(10), &address, 7, &cookie));
    assert_false(cookie_is_valid(&secret, SECONDS(11), &address, 7, &cookie));
    assert_false(cookie_is_valid(&secret, 0, &other_ip, 7, &cookie));
    Route other_carrier = {.remote = address.remote, .carrier = CARRIER_WEBSOCKET};
    assert_false(cookie_is_valid(&secret, 0, &other_carrier, 7, &cookie));
    assert_false(cookie_is_valid(&secret, 0, &other_port, 7, &cookie));
    assert_false(cookie_is_valid(&secret, 0, &address, 8, &cookie));
    assert_false(cookie_is_valid(&other_secret, 0, &address, 7, &cookie));
    cookie.expiry[0]++;
    assert_false(cookie_is_valid(&secret, SECONDS(11), &address, 7, &cookie));
}

static void a_damaged_handshake_message_fails_and_spoils_nothing(void **state) {
    (void)state;
    Entropy entropy = test_entropy();
    KeyPair client_keys = key_pair_generate(&entropy);
    KeyPair server_keys = key_pair_generate(&entropy);
    Noise client;
    Noise server;
    uint8_t init[NOISE_INIT_SIZE] = {0};
    uint8_t response[NOISE_RESPONSE_SIZE];
    uint8_t finish[NOISE_FINISH_SIZE];
    handshake_start(&client, (VersionRange){1, 1}, 1, &entropy);
    handshake_start(&server, (VersionRange){1, 1}, 1, &entropy);

    assert_false(noise_respond(&server, &server_keys, init, response)); // a key of low order
    noise_write_init(&client, init);
    assert_true(noise_respond(&server, &server_keys, init, response));
    for (size_t i = 0; i < sizeof response; i++) {
        response[i] ^= 1;
        assert_false(noise_read_response(&client, response));
        response[i] ^= 1;
    }
    assert_true(noise_read_response(&client, response));
    assert_true(noise_write_finish(&client, &client_keys, finish));
    for (size_t i = 0; i < sizeof finish; i++) {
        finish[i] ^= 1;
        assert_false(noise_read_finish(&server, finish));
        finish[i] ^= 1;
    }
    assert_true(noise_read_finish(&server, finish));

    assert_true(key_equal(&client.remote, &server_keys.public_key));
    assert_true(key_equal(&server.remote, &client_keys.public_key));
    SessionKeys ours = noise_split(&client);
    SessionKeys theirs = noise_split(&server);
    assert_memory_equal(&ours, &theirs, sizeof ours);
    assert_memory_not_equal(&ours.to_client, &ours.to_server, sizeof(CipherKey));
}

static void versions_changed_on_the_way_fail_the_handshake(void **state) {
    (void)state;
    Entropy entropy = test_entropy();
    KeyPair keys = key_pair_generate(&entropy);
    Noise client;
    Noise server;
    uint8_t init[NOISE_INIT_SIZE];
    uint8_t response[NOISE_RESPONSE_SIZE];
    handshake_start(&client, (VersionRange){1, 2}, 1, &entropy);
    handshake_start(&server, (VersionRange){1, 1}, 1, &entropy);
    noise_write_init(&client, init);
    assert_true(noise_respond(&server, &keys, init, response));
    assert_false(noise_read_response(&client, response));
}

static void every_bit_of_a_packet_is_authenticated(void **state) {
    (void)state;
    SendCipher send_cipher = {0};
    ReceiveCipher receive_cipher = {0};
    Packet packet;
    uint8_t datagram[MAX_DATAGRAM];
    size_t size =
        packet_seal(&send_cipher, PACKET_MESSAGE, 99, (const uint8_t *)"hello", 5, datagram);
    assert_int_equal(size, 23 + 5);
    for (size_t bit = 0; bit < size * 8; bit++) {
        datagram[bit / 8] ^= 1U << bit % 8;
        assert_int_equal(packet_open(&receive_cipher, datagram, size, &packet), OPEN_FORGED);
        datagram[bit / 8] ^= 1U << bit % 8;
    }
    assert_int_equal(packet_open(&receive_cipher, datagram, size, &packet), OPEN_OK);
    assert_memory_equal(packet.payload, "hello", 5);
}

static OpenResult open_counter(ReceiveCipher *receive_cipher, uint64_t counter, Packet *packet) {
    SendCipher send_cipher = {.next_counter = counter};
    uint8_t datagram[MAX_DATAGRAM];
    size_t size = packet_seal(&send_cipher, PACKET_MESSAGE, 0, (const uint8_t *)"x", 1, datagram);
    return packet_open(receive_cipher, datagram, size, packet);
}

static void each_packet_opens_once_in_any_order_across_every_wrap(void **state) {
    (void)state;
    static const uint64_t starts[] = {0, 0x8000 - 90, 0x10000 - 90, 0x100000000 - 90};
    Dice dice = {SEED};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        ReceiveCipher receive_cipher = {.next_counter = starts[i]};
        bool opened[400] = {0};
        int highest = -1;
        for (int step = 0; step < 1200; step++) {
            int offset = step / 4 + dice_between(&dice, 0, 99);
            Packet packet;
            bool fresh = !opened[offset] && highest - offset < REPLAY_WINDOW;
            assert_int_equal(open_counter(&receive_cipher, starts[i] + (uint64_t)offset, &packet),
                             fresh ? OPEN_OK : OPEN_REPLAYED);
            if (fresh) {
                assert_int_equal(packet.newest, offset > highest);
                opened[offset] = true;
                highest = offset > highest ? offset : highest;
            }
        }
    }
    // A packet from exactly one wrap ago has the right low bits, and the wrong nonce.
    ReceiveCipher receive_cipher = {.next_counter = 0x10005};
    assert_int_equal(open_counter(&receive_cipher, 5, &(Packet){0}), OPEN_FORGED);
}

static bool add_fragment(PacketType type, Fragments *fragments, const uint8_t *message, size_t size,
                         uint64_t first, int index) {
    Packet packet = {.type = (uint8_t)type, .counter = first + (uint64_t)index};
    packet.size = fragments_write(type, message, size, index, packet.payload);
    return fragments_add(fragments, &packet);
}

static void join_fragments(PacketType type, size_t size) {
    static uint8_t older[3000];
    static uint8_t newer[MAX_UNRELIABLE_SIZE + 1];
    Entropy entropy = test_entropy();
    entropy_fill(&entropy, newer, sizeof newer);
    Fragments fragments = {0};

    assert_false(add_fragment(type, &fragments, older, size, 0, 0));
    assert_false(add_fragment(type, &fragments, older, size, 0, 1));
    assert_false(add_fragment(type, &fragments, newer, size, 3, 2));
    assert_false(add_fragment(type, &fragments, newer, size, 3, 0));
    assert_false(add_fragment(type, &fragments, older, size, 0, 2));
    assert_true(add_fragment(type, &fragments, newer, size, 3, 1));
    assert_int_equal(fragments.size, size);
    assert_memory_equal(fragments.bytes, newer, size);

    for (int index = 0; index < fragments_count(type, MAX_UNRELIABLE_SIZE); index++) {
        assert_false(add_fragment(type, &fragments, newer, MAX_UNRELIABLE_SIZE + 1, 100, index));
    }
    fragments_destroy(&fragments);
}

static void fragments_join_in_any_order_and_never_mix_messages(void **state) {
    (void)state;
    join_fragments(PACKET_FRAGMENT, 3000);
    join_fragments(PACKET_SHORT_FRAGMENT, 1500);
}

// Moves what is due across a line that loses a third each way, and returns the messages completed.
static int exchange(SendQueue *outgoing, ReceiveQueue *incoming, Micros now, Dice *dice,
                    int next_number) {
    int received = 0;
    const Segment *segment;
    while ((segment = send_queue_take_due(outgoing, now, 0)) != NULL) {
        if (dice_between(dice, 0, 2) == 0) {
            continue;
        }
        uint8_t ack[ACK_SIZE];
        receive_queue_add(incoming, segment->payload, segment->size);
        receive_queue_write_ack(incoming, ack);
        if (dice_between(dice, 0, 2) != 0) {
            send_queue_acknowledge(outgoing, ack);
        }
        while (receive_queue_next(incoming) == RECEIVED_MESSAGE) {
            assert_int_equal(incoming->message[0], next_number + received++);
            receive_queue_release(incoming);
        }
    }
    return received;
}

static void reliable_messages_keep_their_order_as_the_sequence_wraps(void **state) {
    (void)state;
    Dice dice = {SEED};
    SendQueue outgoing = {.next_sequence = UINT16_MAX - 40};
    ReceiveQueue incoming = {.next_sequence = UINT16_MAX - 40};
    for (int number = 0; number < 200; number++) {
        assert_true(send_queue_add(&outgoing, &(uint8_t){(uint8_t)number}, 1));
    }
    int received = 0;
    for (Micros now = 0; send_queue_deadline(&outgoing) != NEVER; now += SECONDS(1)) {
        received += exchange(&outgoing, &incoming, now, &dice, received);
    }
    assert_int_equal(received, 200);
    assert_int_equal(outgoing.backlog, 0);
    assert_null(outgoing.last);
}

static void an_endless_reliable_message_is_refused_at_the_limit(void **state) {
    (void)state;
    ReceiveQueue incoming = {0};
    uint8_t segment[MAX_PAYLOAD] = {0};
    for (uint16_t sequence = 0; receive_queue_next(&incoming) != RECEIVED_TOO_LARGE; sequence++) {
        assert_true(incoming.size <= MAX_RELIABLE_SIZE);
        store_u16(segment, sequence);
        receive_queue_add(&incoming, segment, sizeof segment);
    }
    receive_queue_destroy(&incoming);
}

static void a_bucket_allows_its_burst_and_then_its_rate(void **state) {
    (void)state;
    Bucket bucket = {0};
    int taken = 0;
    for (Micros now = SECONDS(100); now <= SECONDS(102); now += MILLISECONDS(1)) {
        taken += bucket_take(&bucket, (Rate){MILLISECONDS(100), 5}, now);
    }
    assert_int_equal(taken, 5 + 20);
}

static void the_first_timer_is_always_the_earliest(void **state) {
    (void)state;
    enum {
        PEERS = 20
    };
    Dice dice = {SEED};
    PeerTimers timers;
    assert_true(peer_timers_init(&timers, PEERS));
    Micros due[PEERS];
    for (int peer = 0; peer < PEERS; peer++) {
        due[peer] = NEVER;
    }
    for (int step = 0; step < 5000; step++) {
        int changed = dice_between(&dice, 0, PEERS - 1);
        due[changed] = dice_between(&dice, 0, 2) == 0 ? NEVER : dice_between(&dice, 0, 99);
        peer_timers_set(&timers, (uint32_t)changed, due[changed]);
        Micros earliest = NEVER;
        for (int peer = 0; peer < PEERS; peer++) {
            earliest = earlier_of(earliest, due[peer]);
        }
        assert_int_equal(peer_timers_first(&timers).due, earliest);
        assert_int_equal(due[peer_timers_first(&timers).peer], earliest);
    }
    peer_timers_destroy(&timers);
}

int main(void) {
    print_message("seed %d\n", SEED);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cookie_is_bound_to_address_port_nonce_and_time),
        cmocka_unit_test(a_damaged_handshake_message_fails_and_spoils_nothing),
        cmocka_unit_test(versions_changed_on_the_way_fail_the_handshake),
        cmocka_unit_test(every_bit_of_a_packet_is_authenticated),
        cmocka_unit_test(each_packet_opens_once_in_any_order_across_every_wrap),
        cmocka_unit_test(fragments_join_in_any_order_and_never_mix_messages),
        cmocka_unit_test(reliable_messages_keep_their_order_as_the_sequence_wraps),
        cmocka_unit_test(an_endless_reliable_message_is_refused_at_the_limit),
        cmocka_unit_test(a_bucket_allows_its_burst_and_then_its_rate),
        cmocka_unit_test(the_first_timer_is_always_the_earliest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
