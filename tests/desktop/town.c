#include "tests/desktop/town.h"

#include "common/base/address.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int running_pid; // of a breakout-server, which must not outlive a test that fails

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

static void kill_leftover(void) {
    if (running_pid) {
        uv_kill(running_pid, SIGKILL);
    }
}

static void process_ended(uv_process_t *process, int64_t status, int signal_number) {
    running_pid = 0;
    uv_close((uv_handle_t *)process, NULL);
    assert_true(status == 0 && signal_number == 0);
}

// 0 until the server has logged it.
static uint16_t logged_port(const char *log_path) {
    static const char BEFORE[] = "listening on 127.0.0.1:";
    char text[4096] = "";
    platform_peek(log_path, (uint8_t *)text, sizeof text - 1);
    const char *line = strstr(text, BEFORE);
    return line && strchr(line, '\n') ? (uint16_t)strtol(line + strlen(BEFORE), NULL, 10) : 0;
}

// The tests are built in a folder beside that of the programs.
static void find_server(char program[MAX_PATH_BYTES]) {
    char folder[MAX_PATH_BYTES];
    assert_int_equal(uv_exepath(folder, &(size_t){sizeof folder}), 0);
    *strrchr(folder, '/') = '\0';
    assert_int_equal(file_join(program, folder, "../bin/breakout-server"), 0);
}

static void start_process(Town *town) {
    char program[MAX_PATH_BYTES];
    find_server(program);
    char data[MAX_PATH_BYTES];
    char log_path[MAX_PATH_BYTES];
    assert_int_equal(file_join(data, driver_app(town->driver)->store.folder, "town"), 0);
    assert_int_equal(file_join(log_path, driver_app(town->driver)->store.folder, "town.log"), 0);
    FILE *log = fopen(log_path, "w");
    assert_non_null(log);
    char *arguments[] = {program, "--bind", "127.0.0.1", "--port", "0", "--data", data, NULL};
    uv_stdio_container_t output = {UV_INHERIT_FD, .data.fd = fileno(log)};
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, output, output};
    uv_process_options_t options = {process_ended, program, arguments,
                                    .stdio_count = COUNT_OF(streams), .stdio = streams};
    assert_int_equal(uv_spawn(&town->loop, &town->process, &options), 0);
    fclose(log);
    running_pid = town->process.pid;
    atexit(kill_leftover);
    DRIVER_AWAIT(town->driver, logged_port(log_path));
    town->invite = (Invite){.host = "127.0.0.1", .port = logged_port(log_path)};
    invite_format_server(&town->invite, town->address);
}

static void stop_server(Town *town) {
    uv_idle_stop(&town->neighbour_turn);
    remote_close(town->neighbour);
    town->neighbour = NULL;
    while (town->crowd_count > 0) {
        remote_close(town->crowd[--town->crowd_count]);
    }
    if (town->process.pid) {
        assert_int_equal(uv_process_kill(&town->process, SIGTERM), 0);
        uv_run(&town->loop, UV_RUN_DEFAULT);
        return;
    }
    service_stop(&town->service);
    uv_run(&town->loop, UV_RUN_DEFAULT);
    service_destroy(&town->service);
}

static void open_loop(Town *town, Driver *driver) {
    *town = (Town){.driver = driver};
    assert_int_equal(uv_loop_init(&town->loop), 0);
    uv_idle_init(&town->loop, &town->neighbour_turn);
    town->neighbour_turn.data = town;
    driver_share_loop(driver, &town->loop);
}

void town_open(Town *town, Driver *driver, ServerConfig config) {
    open_loop(town, driver);
    start_server(town, config);
}

void town_open_process(Town *town, Driver *driver) {
    open_loop(town, driver);
    start_process(town);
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
