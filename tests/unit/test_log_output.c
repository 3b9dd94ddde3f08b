// The log when standard error is not read, or cannot be written.
#define _GNU_SOURCE
#include "common/os/log.h"
#include "tests/support/testing.h"

#include <cjson/cJSON.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>
#include <uv.h>

enum {
    LINES = 10 * MAX_WAITING_LOG_LINES,
};

static int original;

static int save_standard_error(void **state) {
    (void)state;
    original = dup(STDERR_FILENO);
    log_configure(LOG_DEBUG, LOG_JSON);
    return 0;
}

static int restore_standard_error(void **state) {
    (void)state;
    log_flush();
    dup2(original, STDERR_FILENO);
    return close(original);
}

static void log_to(int output) {
    dup2(output, STDERR_FILENO);
    close(output);
}

// Returns the number in the next line, and how many lines it says were dropped.
static int read_line(FILE *input, int *dropped) {
    char text[3 * MAX_LOG_MESSAGE];
    assert_non_null(fgets(text, sizeof text, input));
    cJSON *line = cJSON_Parse(text);
    assert_non_null(line);
    const cJSON *count = cJSON_GetObjectItem(line, "dropped");
    *dropped = count ? count->valueint : 0;
    long number = strtol(cJSON_GetStringValue(cJSON_GetObjectItem(line, "message")), NULL, 10);
    cJSON_Delete(line);
    return (int)number;
}

static uint64_t flood(void) {
    int flags = fcntl(STDERR_FILENO, F_GETFL);
    uint64_t before = log_dropped_lines();
    for (int i = 1; i <= LINES; i++) {
        log_write(LOG_INFO, "test", "%d", i);
    }
    assert_int_equal(fcntl(STDERR_FILENO, F_GETFL), flags);
    assert_true(log_dropped_lines() > before);
    return log_dropped_lines() - before;
}

// Each gap is owned up to by the line after it, and the last line is there.
static void expect_lines(int descriptor, uint64_t lost) {
    FILE *input = fdopen(descriptor, "r");
    for (int last = 0; last < LINES;) {
        int dropped;
        int number = read_line(input, &dropped);
        assert_int_equal(dropped, number - last - 1);
        lost -= dropped;
        last = number;
    }
    assert_int_equal(lost, 0);
    log_flush();
    fclose(input);
}

static void a_pipe_that_is_not_read(void **state) {
    (void)state;
    for (int flags = 0; flags <= O_NONBLOCK; flags += O_NONBLOCK) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        fcntl(ends[1], F_SETFL, flags);
        log_to(ends[1]);
        expect_lines(ends[0], flood());
    }
}

static void a_socket_that_is_not_read(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    log_to(ends[1]);
    expect_lines(ends[0], flood());
}

static void a_stopped_terminal(void **state) {
    (void)state;
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    log_to(open(ptsname(terminal), O_RDWR | O_NOCTTY));
    assert_int_equal(tcflow(STDERR_FILENO, TCOOFF), 0);
    uint64_t lost = flood();
    assert_int_equal(tcflow(STDERR_FILENO, TCOON), 0);
    expect_lines(terminal, lost);
}

static void lines_for_a_reader_that_has_gone_are_counted(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    log_to(ends[1]);
    uint64_t before = log_dropped_lines();
    log_write(LOG_INFO, "test", "1");
    log_write(LOG_INFO, "test", "2");
    while (log_dropped_lines() < before + 2) {
        log_flush();
    }

    assert_int_equal(pipe(ends), 0);
    log_to(ends[1]);
    log_configure(LOG_DEBUG, LOG_TEXT);
    log_write(LOG_INFO, "test", "3");
    char text[MAX_LOG_MESSAGE] = "";
    assert_true(read(ends[0], text, sizeof text - 1) > 0);
    assert_non_null(
        strstr(text, "test: 3 (2 earlier lines could not be written and were dropped)\n"));
    close(ends[0]);
}

#define log_test(test)                                                                             \
    cmocka_unit_test_setup_teardown(test, save_standard_error, restore_standard_error)

int main(void) {
    const struct CMUnitTest tests[] = {
        log_test(a_pipe_that_is_not_read),
        log_test(a_socket_that_is_not_read),
        log_test(a_stopped_terminal),
        log_test(lines_for_a_reader_that_has_gone_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
