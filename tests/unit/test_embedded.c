// The hosted server with real clients on loopback: what it tells a player is what is on disk.
#include "client/net/remote.h"
#include "common/platform/platform.h"
#include "server/service/database.h"
#include "server/service/embedded.h"
#include "tests/unit/scratch.h"

#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#if !defined(_WIN32)
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

typedef struct Table {
    uv_loop_t loop;
    Remote *remotes[4];
    int count;
    Micros gives_up_at;
} Table;

static KeyPair make_keys(uint8_t player) {
    return key_pair_from_secret((uint8_t[KEY_SIZE]){0, player});
}

static HostedServer *start(const char *folder) {
    ServerConfig config = server_config_default();
    config.has_host = true;
    config.host_key = make_keys(0).public_key;
    HostedServer *server;
    assert_int_equal(hosted_server_start(folder, config, &server), 0);
    return server;
}

static void open_table(Table *table) {
    *table = (Table){.gives_up_at = platform_now() + SECONDS(120)};
    uv_loop_init(&table->loop);
}

// One frame, with every paddle left in a corner. The button shows that someone is playing.
static void play(Table *table) {
    assert_true(platform_now() < table->gives_up_at);
    remote_pump(&table->loop, MILLISECONDS(15));
    for (int i = 0; i < table->count; i++) {
        if (remote_client(table->remotes[i])) {
            client_update(remote_client(table->remotes[i]), platform_now(),
                          (Input[MAX_LOCAL_PLAYERS]){{.buttons = BUTTON_SERVE}});
        }
    }
}

static Client *join(Table *table, uint16_t port, uint8_t player, RoomRequest room_request) {
    ClientConfig config = {
        .keys = make_keys(player), .name = "Tester", .room_request = room_request};
    Remote *remote =
        remote_open(&table->loop, &(Invite){.host = "127.0.0.1", .port = port}, &config);
    table->remotes[table->count++] = remote;
    while (!remote_client(remote) ||
           client_state(remote_client(remote))->stage == CLIENT_CONNECTING) {
        play(table);
    }
    return remote_client(remote);
}

static void close_table(Table *table) {
    for (int i = 0; i < table->count; i++) {
        remote_close(table->remotes[i]);
    }
    uv_run(&table->loop, UV_RUN_DEFAULT);
    uv_loop_close(&table->loop);
}

#if !defined(_WIN32)
typedef enum ChildKind {
    ON_SOUND_DISK,
    ON_FULL_DISK,
} ChildKind;

typedef struct Child {
    pid_t pid;
    uint16_t port;
} Child;

static Child start_in_child(const char *folder, ChildKind kind) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Child child = {.pid = fork()};
    assert_true(child.pid >= 0);
    if (child.pid == 0) {
        child.port = hosted_server_invite(start(folder)).port;
        signal(SIGXFSZ, SIG_IGN);
        if (kind == ON_FULL_DISK) {
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
        }
        if (write(ends[1], &child.port, sizeof child.port) > 0) {
            sleep(150);
        }
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    assert_int_equal(read(ends[0], &child.port, sizeof child.port), sizeof child.port);
    close(ends[0]);
    return child;
}

static bool knows_of_saving(const Client *client) {
    const ClientState *state = client_state(client);
    return state->has_results && state->results.saving != SAVING_PENDING;
}

static void kill_child(Child *child) {
    kill(child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);
    child->pid = 0;
}

// Both runs are played at once, since they take real time.
static void saved_means_saved_and_a_full_disk_says_so(void **state) {
    Child sound = start_in_child(scratch_path(state, "sound"), ON_SOUND_DISK);
    Child full = start_in_child(scratch_path(state, "full"), ON_FULL_DISK);
    RoomRequest last_life = {REQUEST_CREATE, .settings = room_settings_default(MODE_COOP),
                             .start_at_once = true,
                             .checkpoint = {.level = 1, .lives = 1, .score = 4321}};
    last_life.settings.seats = 1;
    Table table;
    open_table(&table);
    Client *lucky = join(&table, sound.port, 0, last_life);
    Client *unlucky = join(&table, full.port, 0, last_life);
    while (sound.pid || !knows_of_saving(unlucky)) {
        play(&table);
        if (sound.pid && knows_of_saving(lucky)) {
            kill_child(&sound);
        }
    }
    assert_int_equal(client_state(lucky)->results.saving, SAVING_DONE);
    assert_int_equal(client_state(lucky)->results.rows[0].rank, 1);
    assert_int_equal(client_state(unlucky)->results.saving, SAVING_FAILED);
    client_set_ready(unlucky, true);
    while (client_state(unlucky)->matches_entered < 2) {
        play(&table);
    }
    kill_child(&full);

    HostedServer *restarted = start(scratch_path(state, "sound"));
    Client *reader = join(&table, hosted_server_invite(restarted).port, 0,
                          (RoomRequest){.kind = REQUEST_BROWSE});
    client_ask_scores(reader, &(ScoreQuery){.difficulty = DIFFICULTY_NORMAL, .team_size = 1});
    while (client_state(reader)->scores_received == 0) {
        play(&table);
    }
    const ScoreTable *scores = &client_state(reader)->scores;
    assert_int_equal(scores->count, 1);
    assert_string_equal(scores->rows[0].names, "Tester");
    assert_true(scores->rows[0].score >= last_life.checkpoint.score);
    close_table(&table);
    hosted_server_stop(restarted);
}

static Client *begin_run(Table *table, uint16_t port) {
    RoomRequest room_request = {REQUEST_CREATE, .settings = room_settings_default(MODE_COOP),
                                .start_at_once = true,
                                .checkpoint = {.level = 1, .lives = 50, .score = 4321}};
    room_request.settings.seats = 1;
    Client *client = join(table, port, 0, room_request);
    for (int live_frames = 0; live_frames < 30;) {
        play(table);
        const View *view = client_view(client);
        live_frames += view && view->scene.status.phase == PHASE_PLAY;
    }
    return client;
}

// The second new record was begun after this call.
static void await_save(Table *table, const char *path) {
    uint8_t last[crypto_generichash_BYTES] = {0};
    for (int records = 0; records < 3;) {
        play(table);
        FileContents file;
        if (file_read(path, 1 << 20, &file) == 0) {
            uint8_t hash[sizeof last];
            crypto_generichash(hash, sizeof hash, file.bytes, file.size, NULL, 0);
            records += memcmp(hash, last, sizeof last) != 0;
            memcpy(last, hash, sizeof last);
            free(file.bytes);
        }
    }
}

static int count_saved_runs(const char *path) {
    DatabaseFile file = {0};
    snprintf(file.path, sizeof file.path, "%s", path);
    Database database;
    database_init(&database, &file);
    ScoreTable table = {0};
    int boards;
    assert_true(database_list_boards(&database, "", &table.query, 1, &boards));
    assert_true(database_read_scores(&database, &table));
    database_close(&database);
    assert_true(table.count == 0 || table.rows[0].score >= 4321);
    return table.count;
}

static void after_a_crash_a_host_keeps_its_room(void **state) {
    Child host = start_in_child(scratch_path(state, "."), ON_SOUND_DISK);
    Table table;
    open_table(&table);
    begin_run(&table, host.port);
    await_save(&table, scratch_path(state, "rooms/host.state"));
    kill_child(&host);
    close_table(&table);
    assert_int_equal(count_saved_runs(scratch_path(state, DATABASE_FILE)), 0);

    open_table(&table);
    HostedServer *server = start(scratch_path(state, "."));
    Client *client =
        join(&table, hosted_server_invite(server).port, 0, (RoomRequest){.kind = REQUEST_BROWSE});
    assert_true(client_state(client)->welcome.seat_kept);
    hosted_server_stop(server);
    close_table(&table);
    assert_int_equal(count_saved_runs(scratch_path(state, DATABASE_FILE)), 1);
    assert_false(file_exists(scratch_path(state, "rooms/host.state")));
}
#endif

static void a_ban_and_the_key_outlive_a_restart(void **state) {
    HostedServer *server = start(scratch_path(state, "data"));
    PublicKey key = hosted_server_invite(server).key;
    Table table;
    open_table(&table);
    Client *host =
        join(&table, hosted_server_invite(server).port, 0, (RoomRequest){.kind = REQUEST_BROWSE});
    Client *guest =
        join(&table, hosted_server_invite(server).port, 1, (RoomRequest){.kind = REQUEST_BROWSE});
    client_ban(host, client_state(guest)->welcome.id, false);
    while (client_state(guest)->failure != FAILURE_BANNED) {
        play(&table);
    }
    hosted_server_stop(server);
    while (client_state(host)->stage == CLIENT_ONLINE) {
        play(&table);
    }
    assert_int_equal(client_state(host)->failure, FAILURE_SHUTDOWN);

    server = start(scratch_path(state, "data"));
    assert_memory_equal(hosted_server_invite(server).key.bytes, key.bytes, KEY_SIZE);
    guest =
        join(&table, hosted_server_invite(server).port, 1, (RoomRequest){.kind = REQUEST_BROWSE});
    assert_int_equal(client_state(guest)->failure, FAILURE_BANNED);
    close_table(&table);
    hosted_server_stop(server);
}

static void play_needs_no_usable_folder(void **state) {
    assert_int_equal(file_write_atomic(scratch_path(state, "file"), "", 0, FILE_PUBLIC), 0);
    HostedServer *server = start(scratch_path(state, "file/data"));
    assert_non_null(server);
    Table table;
    open_table(&table);
    Client *client =
        join(&table, hosted_server_invite(server).port, 0, (RoomRequest){.kind = REQUEST_BROWSE});
    assert_int_equal(client_state(client)->stage, CLIENT_ONLINE);
    close_table(&table);
    hosted_server_stop(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
#if !defined(_WIN32)
        scratch_test(saved_means_saved_and_a_full_disk_says_so), // forks, so before any thread
        scratch_test(after_a_crash_a_host_keeps_its_room),
#endif
        scratch_test(a_ban_and_the_key_outlive_a_restart),
        scratch_test(play_needs_no_usable_folder),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
