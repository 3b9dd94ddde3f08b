// WebSocket framing between two ends in memory, HTTP heads, and who is behind a proxy.
#include "common/base/address.h"
#include "protocol/io/http_head.h"
#include "protocol/io/websocket.h"
#include "protocol/transport/wire.h"
#include "server/service/proxies.h"
#include "tests/support/testing.h"

#include <sodium.h>
#include <string.h>

typedef struct Pair {
    WebSocket *from, *to;
    bool is_slow;
    int received;
    uint8_t marks[256];
    size_t last_size;
} Pair;

static void note_datagram(void *context, const uint8_t *bytes, size_t size) {
    Pair *pair = context;
    pair->marks[pair->received++ % sizeof pair->marks] = bytes[size - 1];
    pair->last_size = size;
}

static bool pass_byte_by_byte(void *context, const uint8_t *bytes, size_t size) {
    Pair *pair = context;
    for (size_t i = 0; i < size; i++) {
        assert_true(websocket_feed(pair->to, SECONDS(pair->received), bytes + i, 1));
    }
    return !pair->is_slow;
}

static void pair_open(Pair *pair, bool from_client) {
    WebSocketConfig config = {from_client, note_datagram, pass_byte_by_byte, pair};
    *pair = (Pair){.from = websocket_create(&config)};
    config.is_client = !from_client;
    pair->to = websocket_create(&config);
    websocket_resume(pair->from);
}

static void pair_close(Pair *pair) {
    websocket_destroy(pair->from);
    websocket_destroy(pair->to);
}

static int send_marked(Pair *pair, PacketType type, size_t size, uint8_t mark) {
    uint8_t bytes[MAX_DATAGRAM] = {(uint8_t)type};
    bytes[size - 1] = mark;
    return websocket_send(pair->from, bytes, size);
}

static void every_size_passes_both_ways(void **state) {
    (void)state;
    for (int from_client = 0; from_client < 2; from_client++) {
        Pair pair;
        pair_open(&pair, from_client);
        for (int size = 1; size <= MAX_DATAGRAM; size++) {
            send_marked(&pair, PACKET_MESSAGE, size, (uint8_t)size);
            assert_int_equal(pair.last_size, size);
            assert_int_equal(pair.marks[(size - 1) % 256], (uint8_t)size);
        }
        pair_close(&pair);
    }
}

static void a_slow_reader_gets_the_newest_whole_snapshot_and_all_else(void **state) {
    (void)state;
    Pair pair;
    pair_open(&pair, false);
    pair.is_slow = true;
    send_marked(&pair, PACKET_MESSAGE, 40, 1);
    send_marked(&pair, PACKET_MESSAGE, 40, 2);
    send_marked(&pair, PACKET_SEGMENT, 40, 3);
    assert_int_equal(send_marked(&pair, PACKET_FRAGMENT, MAX_DATAGRAM, 4), 1);
    send_marked(&pair, PACKET_FRAGMENT, 40, 5);
    assert_int_equal(send_marked(&pair, PACKET_FRAGMENT, MAX_DATAGRAM, 6), 2);
    send_marked(&pair, PACKET_FRAGMENT, 40, 7);
    send_marked(&pair, PACKET_CLOSE, 40, 8);
    websocket_resume(pair.from);
    assert_int_equal(pair.received, 2);
    pair.is_slow = false;
    websocket_resume(pair.from);
    assert_int_equal(pair.received, 5);
    assert_memory_equal(pair.marks, ((uint8_t[]){1, 3, 6, 7, 8}), 5);
    pair_close(&pair);
}

static void the_queue_has_a_limit(void **state) {
    (void)state;
    Pair pair;
    pair_open(&pair, false);
    pair.is_slow = true;
    int dropped = 0;
    for (int i = 0; i < 100; i++) {
        dropped += send_marked(&pair, PACKET_SEGMENT, MAX_DATAGRAM, 0);
    }
    pair.is_slow = false;
    websocket_resume(pair.from);
    assert_int_equal(pair.received, 1 + MAX_WEBSOCKET_QUEUE / MAX_DATAGRAM);
    assert_int_equal(pair.received + dropped, 100);
    pair_close(&pair);
}

static void a_head_reads_the_same_however_it_is_split(void **state) {
    (void)state;
    const char text[] = "GET /a?b HTTP/1.1\r\nEmpty:\r\nlist: x,  Y ;q=1 \r\nLast: z\r\n\r\nmore";
    for (size_t split = 1; split < sizeof text - sizeof "more"; split++) {
        HttpHead head;
        http_head_init(&head, HTTP_REQUEST);
        size_t used = http_head_feed(&head, (const uint8_t *)text, split);
        used += http_head_feed(&head, (const uint8_t *)text + split, strlen(text) - split);
        assert_string_equal(text + used, "more");
        assert_string_equal(http_head_target(&head), "/a?b");
        assert_string_equal(http_head_field(&head, "empty"), "");
        assert_string_equal(http_head_field(&head, "List"), "x,  Y ;q=1");
        assert_true(http_head_lists(&head, "list", "y") && !http_head_lists(&head, "list", "z"));
    }
}

static void only_named_proxies_are_believed(void **state) {
    (void)state;
    Proxies proxies;
    assert_null(proxies_parse(" 10.0.0.0/9, [::1] ,2001:db8::/32\r\n", &proxies));
    const char *const rows[][3] = {
        {"10.127.0.1", "192.0.2.1", "192.0.2.1"},
        {"10.128.0.1", "192.0.2.1", "10.128.0.1"},
        {"::1", "192.0.2.1, 192.0.2.2:80,10.0.0.1", "192.0.2.2"},
        {"2001:db8::5", "[fd00::1]:443", "fd00::1"},
        {"::1", "192.0.2.1, unknown", "::1"},
        {"::1", "", "::1"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        NetAddress peer, expected;
        assert_true(address_from_ip(rows[i][0], 7, &peer));
        assert_true(address_from_ip(rows[i][2], 7, &expected));
        NetAddress client = proxies_find_client(&proxies, &peer, rows[i][1]);
        assert_true(address_equal(&client, &expected));
    }
    assert_non_null(proxies_parse("0.0.0.0/0", &proxies));
    assert_non_null(proxies_parse("10.0.0.0/33", &proxies));
    assert_non_null(proxies_parse("10.0.0.0/8x", &proxies));
    assert_non_null(proxies_parse("10.0.0.1:10.0.0.2", &proxies));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_passes_both_ways),
        cmocka_unit_test(a_slow_reader_gets_the_newest_whole_snapshot_and_all_else),
        cmocka_unit_test(the_queue_has_a_limit),
        cmocka_unit_test(a_head_reads_the_same_however_it_is_split),
        cmocka_unit_test(only_named_proxies_are_believed),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
