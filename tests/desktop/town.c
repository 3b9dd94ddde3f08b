#include "tests/desktop/town.h"

#include "common/base/address.h"

static KeyPair keys_from(uint8_t seed) {
    return key_pair_from_secret((uint8_t[KEY_SIZE]){[1] = seed});
}

ServerConfig town_config(uint8_t key_seed) {
    ServerConfig config = server_config_default();
    config.keys = keys_from(key_seed);
    config.name = "Test town";
    config.max_per_address = 0;
    return config;
}

static void start_server(Town *town, ServerConfig config) {
    NetAddress address = address_ipv4(127, 0, 0, 1, town->invite.port);
    char database[MAX_PATH_BYTES];
    assert_int_equal(file_join(database, driver_app(town->driver)->store.folder, "town.db"), 0);
    town->service = (Service){0};
    assert_int_equal(service_listen(&town->service, &town->loop, &address, &config), 0);
    assert_true(service_start(&town->service, config, database));
    assert_true(storage_open_database(&town->service.storage, &(DataFolder){0}));
    town->invite = (Invite){.host = "127.0.0.1", .port = udp_address(town->service.udp).port};
    invite_format_server(&town->invite, town->address);
}

static void stop_server(Town *town) {
    uv_idle_stop(&town->neighbour_turn);
    remote_close(town->neighbour);
    town->neighbour = NULL;
    while (town->crowd_count > 0) {
        remote_close(town->crowd[--town->crowd_count]);
    }
    service_stop(&town->service);
    uv_run(&town->loop, UV_RUN_DEFAULT);
    service_destroy(&town->service);
}

void town_open(Town *town, Driver *driver, ServerConfig config) {
    *town = (Town){.driver = driver};
    assert_int_equal(uv_loop_init(&town->loop), 0);
    uv_idle_init(&town->loop, &town->neighbour_turn);
    town->neighbour_turn.data = town;
    start_server(town, config);
    driver_share_loop(driver, &town->loop);
}

void town_restart(Town *town, ServerConfig config) {
    stop_server(town);
    start_server(town, config);
}

void town_close(Town *town) {
    driver_share_loop(town->driver, NULL);
    stop_server(town);
    uv_close((uv_handle_t *)&town->neighbour_turn, NULL);
    uv_run(&town->loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&town->loop), 0);
}

static void run_player(Remote *remote) {
    Client *client = remote ? remote_client(remote) : NULL;
    if (client) {
        client_update(client, platform_now(), (Input[MAX_LOCAL_PLAYERS]){0});
    }
}

static void run_neighbour(uv_idle_t *turn) {
    Town *town = turn->data;
    run_player(town->neighbour);
    for (int i = 0; i < town->crowd_count; i++) {
        run_player(town->crowd[i]);
    }
}

void town_add_crowd(Town *town, int count, RoomRequest room_request) {
    assert_true(town->crowd_count + count <= PARTY_BOARDS);
    for (int i = 0; i < count; i++) {
        ClientConfig config = {.keys = keys_from((uint8_t)(100 + town->crowd_count)),
                               .seed = {(uint8_t)(1 + town->crowd_count)},
                               .room_request = room_request};
        town->crowd[town->crowd_count] = remote_open(&town->loop, &town->invite, &config);
        assert_non_null(town->crowd[town->crowd_count++]);
    }
    uv_idle_start(&town->neighbour_turn, run_neighbour);
}

Client *town_add_neighbour(Town *town, const char *name, RoomRequest room_request) {
    remote_close(town->neighbour);
    ClientConfig config = {.keys = keys_from(200), .name = name, .room_request = room_request};
    town->neighbour = remote_open(&town->loop, &town->invite, &config);
    assert_non_null(town->neighbour);
    uv_idle_start(&town->neighbour_turn, run_neighbour);
    DRIVER_AWAIT(town->driver, remote_client(town->neighbour));
    const ClientState *state = client_state(remote_client(town->neighbour));
    DRIVER_AWAIT(town->driver, state->stage == CLIENT_ONLINE && !state->entering);
    return remote_client(town->neighbour);
}
