// Files, keys, the log, the ticker and the socket. Options are tested through the server's flags.
#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/os/file.h"
#include "common/os/log.h"
#include "common/os/ticker.h"
#include "common/os/udp.h"
#include "common/platform/platform.h"
#include "protocol/io/key_store.h"
#include "tests/unit/scratch.h"

#include <cjson/cJSON.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_file_holds(const char *path, const char *expected) {
    FileContents file;
    assert_int_equal(file_read(path, strlen(expected), &file), 0);
    assert_string_equal((const char *)file.bytes, expected);
    free(file.bytes);
}

static void files_are_read_up_to_their_limit(void **state) {
    static const uint8_t bytes[8193];
    const char *path = scratch_path(state, "file");
    const size_t sizes[] = {1, 4095, 4096, 4097, sizeof bytes};
    FileContents file;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(file_write_atomic(path, bytes, sizes[i], FILE_PUBLIC), 0);
        assert_int_equal(file_read(path, sizes[i] - 1, &file), UV_EFBIG);
        assert_int_equal(file_read(path, sizes[i], &file), 0);
        assert_int_equal(file.size, sizes[i]);
        free(file.bytes);
    }
#if !defined(_WIN32)
    assert_int_equal(file_read("/dev/zero", 100000, &file), UV_EFBIG);
#endif
    assert_int_equal(file_read(scratch_path(state, "missing"), 1, &file), UV_ENOENT);
}

static void creating_never_replaces(void **state) {
    assert_int_equal(file_make_folder(scratch_path(state, "a//b/")), 0);
    const char *path = scratch_path(state, "a/b/file");
    assert_int_equal(file_create_atomic(path, "old", 3, FILE_PUBLIC), 0);
    assert_int_equal(file_create_atomic(path, "new", 3, FILE_PUBLIC), UV_EEXIST);
    assert_file_holds(path, "old");
    assert_int_equal(file_make_folder(path), UV_ENOTDIR);
    assert_int_equal(remove(path), 0);
    assert_int_equal(rmdir(scratch_path(state, "a/b")), 0); // so no draft was left behind
}

static void a_key_is_made_once_and_never_overwritten(void **state) {
    const char *path = scratch_path(state, "key");
    KeyPair first;
    KeyPair second;
    assert_null(key_store_load_or_create(path, &first));
    assert_null(key_store_load_or_create(path, &second));
    assert_memory_equal(&first, &second, sizeof first);
#if !defined(_WIN32)
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
#endif

    assert_int_equal(file_write_atomic(path, "damaged", 7, FILE_PRIVATE), 0);
    assert_non_null(key_store_load_or_create(path, &second));
    assert_file_holds(path, "damaged");
}

// The caller frees the text.
static char *capture_log(void **state, LogFormat format, const char *topic, const char *message,
                         int times) {
    const char *path = scratch_path(state, "log");
    int original = dup(STDERR_FILENO);
    FILE *file = fopen(path, "w");
    dup2(fileno(file), STDERR_FILENO);
    log_configure(LOG_INFO, format);
    for (int i = 0; i < times; i++) {
        log_write(LOG_DEBUG, topic, "too quiet to show");
        log_write(LOG_WARNING, topic, "%s", message);
    }
    log_flush();
    dup2(original, STDERR_FILENO);
    close(original);
    fclose(file);
    FileContents contents;
    assert_int_equal(file_read(path, 1 << 20, &contents), 0);
    return (char *)contents.bytes;
}

static void repeated_lines_are_limited(void **state) {
    char *text = capture_log(state, LOG_TEXT, "repeats", "again\nand again", 1000);
    int lines = 0;
    for (const char *it = text; *it; it++) {
        lines += *it == '\n';
    }
    assert_int_equal(lines, LOG_BURST);
    assert_non_null(strstr(text, "Z warning repeats: again?and again\n"));
    free(text);
}

static void players_text_stays_text_in_the_log(void **state) {
    char *text = capture_log(state, LOG_JSON, "names", "\",\"level\":\"x\x1b[2J\xff%s é\\", 1);
    cJSON *line = cJSON_ParseWithOpts(text, NULL, true);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(line, "level")), "warning");
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(line, "message")),
                        "\",\"level\":\"x?[2J?%s é\\");
    cJSON_Delete(line);
    free(text);
}

static void a_lock_has_one_holder(void **state) {
    uv_file lock = file_try_lock(scratch_path(state, "lock"));
    assert_true(lock >= 0);
    assert_int_equal(file_try_lock(scratch_path(state, "lock")), UV_EBUSY);
    file_close(lock);
    lock = file_try_lock(scratch_path(state, "lock"));
    assert_true(lock >= 0);
    file_close(lock);
}

static Micros count_down(void *context, Micros now) {
    int *left = context;
    return --*left > 0 ? now : NEVER;
}

static void a_ticker_with_no_deadline_runs_no_timer(void **state) {
    (void)state;
    uv_loop_t loop;
    uv_loop_init(&loop);
    Ticker ticker;
    int left = 3;
    ticker_init(&ticker, &loop, count_down, &left);
    ticker_wake_by(&ticker, platform_now() + SECONDS(3600));
    ticker_wake_by(&ticker, platform_now());
    ticker_wake_by(&ticker, platform_now() + SECONDS(3600));
    uv_run(&loop, UV_RUN_DEFAULT); // returns only when nothing is left to wait for
    assert_int_equal(left, 0);
    ticker_close(&ticker);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

typedef struct Endpoint {
    Udp *udp;
    int received;
} Endpoint;

static void echo(void *context, Micros now, const Route *route, const uint8_t *bytes, size_t size) {
    (void)now;
    Endpoint *server = context;
    server->received++;
    udp_send(server->udp, route, bytes, size);
}

static void flush(void *context) {
    udp_flush(((Endpoint *)context)->udp);
}

static void expect_in_order(void *context, Micros now, const Route *route, const uint8_t *bytes,
                            size_t size) {
    (void)now, (void)route;
    Endpoint *client = context;
    assert_int_equal(size, client->received ? 1 : MAX_DATAGRAM);
    assert_int_equal(bytes[0], client->received++);
}

static void more_than_a_batch_of_datagrams_comes_back(void **state) {
    (void)state;
    enum {
        COUNT = 70,
    };
    uv_loop_t loop;
    uv_loop_init(&loop);
    Endpoint server = {0};
    Endpoint client = {0};
    UdpConfig config = {
        .bind = address_ipv4(127, 0, 0, 1, 0), .receive = expect_in_order, .context = &client};
    assert_int_equal(udp_open(&loop, &config, &client.udp), 0);
    config = (UdpConfig){config.bind, .serving = true, .receive = echo, flush, &server};
    assert_int_equal(udp_open(&loop, &config, &server.udp), 0);
    Route route = {.remote = udp_address(server.udp)};
    Udp *rival;
    config.bind = route.remote;
    assert_int_equal(udp_open(&loop, &config, &rival), UV_EADDRINUSE);

    uint8_t bytes[MAX_DATAGRAM + 1] = {0};
    udp_send(client.udp, &route, bytes, MAX_DATAGRAM + 1);
    for (; bytes[0] < COUNT; bytes[0]++) {
        udp_send(client.udp, &route, bytes, bytes[0] ? 1 : MAX_DATAGRAM);
    }
    while (client.received < COUNT) {
        uv_run(&loop, UV_RUN_ONCE);
    }
    assert_int_equal(udp_stats(client.udp)->unsent, 1);
    assert_int_equal(udp_stats(server.udp)->packets_in, COUNT);
    assert_int_equal(udp_stats(server.udp)->bytes_out, MAX_DATAGRAM + COUNT - 1);
    udp_close(client.udp);
    udp_close(server.udp);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(files_are_read_up_to_their_limit),
        scratch_test(creating_never_replaces),
        scratch_test(a_key_is_made_once_and_never_overwritten),
        scratch_test(a_lock_has_one_holder),
        scratch_test(repeated_lines_are_limited),
        scratch_test(players_text_stays_text_in_the_log),
        cmocka_unit_test(a_ticker_with_no_deadline_runs_no_timer),
        cmocka_unit_test(more_than_a_batch_of_datagrams_comes_back),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
