// Replays the datagrams of one session between the client and server cores of release 1.0: the
// handshake, a login with a password, chat, and a co-op match on a one-level set to its results.
// The expected values are those that the release's own client showed.
//
// The capture is a run of records: the receiver (1 byte), the time in microseconds (4), the size
// (2) and the datagram. Today's cores get the same keys and seeds, and so make the same session
// keys. If they come to draw from their seeds in another order, these tests fail at the handshake.
#include "common/base/address.h"
#include "protocol/snapshot/scene_delta.h"
#include "protocol/transport/handshake.h"
#include "tests/sim/scenario.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#define START SECONDS(1)

enum {
    TO_SERVER,
    TO_CLIENT,
};

typedef struct Record {
    int receiver;
    Micros time;
    size_t size;
    union {
        uint8_t bytes[MAX_DATAGRAM];
        HandshakePacket handshake;
    };
} Record;

typedef struct Observed {
    int scenes;
    uint32_t digest;
    Scene last;
    RoomState room;
    Cookie cookie;
} Observed;

static int open_capture(void **state) {
    *state = fopen(FIXTURES "/session-v1.capture", "rb");
    return *state == NULL || sodium_init() < 0;
}

static int close_capture(void **state) {
    return fclose(*state);
}

static bool read_record(FILE *capture, Record *record) {
    uint8_t header[7];
    if (fread(header, sizeof header, 1, capture) != 1) {
        return false;
    }
    *record =
        (Record){.receiver = header[0], .time = load_u32(header + 1), .size = load_u16(header + 5)};
    assert_in_range(record->size, 1, MAX_DATAGRAM);
    assert_int_equal(fread(record->bytes, record->size, 1, capture), 1);
    return true;
}

static KeyPair server_keys(void) {
    return key_pair_from_secret((uint8_t[KEY_SIZE]){0, 1});
}

static void keep_cookie(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    HandshakePacket packet;
    if (handshake_read(bytes, size, &packet) && packet.header.type == PACKET_COOKIE) {
        ((Observed *)context)->cookie = packet.cookie.cookie;
    }
}

static void see_scene(void *context, const Scene *scene) {
    Observed *observed = context;
    observed->scenes++;
    observed->digest = observed->digest * 31 + scene_checksum(scene);
    observed->last = *scene;
}

static void todays_client_understands_the_released_server(void **state) {
    Observed observed = {0};
    ClientConfig config = {
        .addresses = {address_ipv4(192, 0, 2, 1, DEFAULT_PORT)},
        .address_count = 1,
        .keys = key_pair_from_secret((uint8_t[KEY_SIZE]){0, 3}),
        .seed = {4},
        .trust = KEY_PINNED,
        .server_key = server_keys().public_key,
        .room_request = create_and_start(room_settings_default(MODE_COOP)),
        .listener = {see_scene, &observed},
        .sender = {keep_cookie, &observed},
    };
    Client *client = client_create(&config, START);
    for (Record record; read_record(*state, &record);) {
        if (record.receiver == TO_CLIENT) {
            client_receive(client, record.time, record.bytes, record.size);
        }
        client_update(client, record.time, (Input[MAX_LOCAL_PLAYERS]){0});
    }

    const ClientState *seen = client_state(client);
    assert_int_equal(seen->stage, CLIENT_ONLINE);
    assert_string_equal(seen->welcome.server_name, "Old server");
    assert_string_equal(seen->welcome.version, "1.0.0");
    assert_string_equal(seen->room.code, "KGTBQS");
    assert_string_equal(seen->room.settings.set, "Short");
    assert_string_equal(seen->chat[0].name, "Zoë");
    assert_string_equal(seen->chat[0].text, "héllo");
    assert_int_equal(observed.scenes, 205);
    assert_int_equal(observed.digest, 366352776);
    assert_int_equal(observed.last.tick, 410);
    assert_int_equal(observed.last.players[0].x, FIXED(400));
    assert_true(seen->has_results);
    assert_int_equal(seen->results.outcome, OUTCOME_SET_CLEARED);
    assert_int_equal(seen->results.rows[0].score, 2800);
    assert_int_equal(client_stats(client).malformed_messages, 0);
    assert_int_equal(client_stats(client).stream.desyncs, 0);
    client_destroy(client);
}

static void *begin_match(void *context, const RoomState *room) {
    ((Observed *)context)->room = *room;
    return context;
}

static void see_match_scene(void *context, void *recording, const RoomState *room,
                            const Scene *scene) {
    (void)recording;
    (void)room;
    see_scene(context, scene);
}

static void todays_server_understands_the_released_client(void **state) {
    Observed observed = {0};
    ServerConfig config = server_config_default();
    config.keys = server_keys();
    config.seed[0] = 2;
    config.password = "sesame";
    config.catalog = catalog_with_short_set("Short", 1);
    config.sender = (Sender){keep_cookie, &observed};
    config.hooks = (ServerHooks){
        .match_began = begin_match, .match_scene = see_match_scene, .context = &observed};
    Server *server = server_create(&config, START);
    Route route = {.remote = address_ipv4(192, 0, 2, 2, 40000)};
    for (Record record; read_record(*state, &record);) {
        // A cookie is opaque, so the released client would have repeated today's.
        if (record.bytes[0] == PACKET_INIT) {
            record.handshake.init.cookie = observed.cookie;
        } else if (record.bytes[0] == PACKET_FINISH) {
            record.handshake.finish.cookie = observed.cookie;
        }
        if (record.receiver == TO_SERVER) {
            server_receive(server, record.time, &route, record.bytes, record.size);
        }
        server_update(server, record.time);
    }

    ServerStats stats = server_stats(server);
    assert_int_equal(stats.logins, 1);
    assert_string_equal(observed.room.members[0].name, "Zoë");
    assert_string_equal(observed.room.settings.set, "Short");
    assert_int_equal(observed.last.players[0].x, FIXED(400));
    // The client left soon after the release's results, and today's rules count bonuses first.
    assert_true(observed.last.status.cleared_at > 0);
    assert_int_equal(stats.gateway.peers, 0); // it took the client's close
    assert_int_equal(stats.malformed_messages + stats.limited_messages, 0);
    for (int reason = 0; reason < DROP_REASON_COUNT; reason++) {
        assert_int_equal(stats.gateway.drops[reason], 0);
    }
    server_destroy(server);
    catalog_release(config.catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(todays_client_understands_the_released_server, open_capture,
                                        close_capture),
        cmocka_unit_test_setup_teardown(todays_server_understands_the_released_client, open_capture,
                                        close_capture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
