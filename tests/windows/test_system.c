// What only Windows can get wrong. It runs from the unpacked zip, where the fonts are.
#include "client/desktop/shell.h"
#include "common/base/address.h"
#include "common/os/file.h"
#include "common/os/udp.h"
#include "tests/unit/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void paths_take_backslashes_and_stray_quotes(void **state) {
    char path[MAX_PATH_BYTES];
    assert_int_equal(file_read_typed_path(path, "\"D:\\Meine Spiele\\Übung 林\" "), 0);
    assert_string_equal(path, "D:\\Meine Spiele\\Übung 林");
    assert_int_equal(platform_save(scratch_path(state, "a\\b\\file"), "x", 1), PLATFORM_OK);
    assert_true(file_exists(scratch_path(state, "a/b/file")));
}

static void close_soon(void *file) {
    uv_sleep(20);
    fclose(file);
}

static void a_save_waits_for_a_reader_or_keeps_the_old_contents(void **state) {
    const char *path = scratch_path(state, "file");
    uint8_t byte;
    assert_int_equal(platform_save(path, "1", 1), PLATFORM_OK);
    FILE *reader = fopen(path, "rb");
    assert_non_null(reader);
    assert_int_not_equal(platform_save(path, "2", 1), PLATFORM_OK);
    assert_int_equal(platform_peek(path, &byte, 1), 1);
    assert_int_equal(byte, '1');

    uv_thread_t closer;
    assert_int_equal(uv_thread_create(&closer, close_soon, reader), 0);
    PlatformError error = platform_save(path, "3", 1);
    uv_thread_join(&closer);
    assert_int_equal(error, PLATFORM_OK);
    assert_int_equal(platform_peek(path, &byte, 1), 1);
    assert_int_equal(byte, '3');
}

static void count(void *context, Micros now, const Route *route, const uint8_t *bytes,
                  size_t size) {
    (void)now, (void)route, (void)bytes, (void)size;
    ++*(int *)context;
}

static void a_departed_peer_does_no_harm_and_one_turn_reads_all(void **state) {
    (void)state;
    enum {
        BURST = 20,
    };
    uv_loop_t loop;
    uv_loop_init(&loop);
    int received = 0;
    UdpConfig config = {
        .bind = address_ipv4(127, 0, 0, 1, 0), .receive = count, .context = &received};
    Udp *server, *staying, *leaving;
    assert_int_equal(udp_open(&loop, &config, &staying), 0);
    assert_int_equal(udp_open(&loop, &config, &leaving), 0);
    config.serving = true;
    assert_int_equal(udp_open(&loop, &config, &server), 0);
    Route gone = {.remote = udp_address(leaving)};
    udp_close(leaving);
    for (int i = 0; i < BURST; i++) {
        uv_run(&loop, UV_RUN_NOWAIT);
        udp_send(server, &gone, (const uint8_t *)"?", 1);
    }
    for (int i = 0; i < BURST; i++) {
        udp_send(staying, &(Route){.remote = udp_address(server)}, (const uint8_t *)"!", 1);
    }
    while (received == 0) {
        uv_run(&loop, UV_RUN_ONCE);
    }
    assert_int_equal(received, BURST);
    udp_close(server);
    udp_close(staying);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

static void the_system_has_the_characters_that_the_shipped_font_lacks(void **state) {
    (void)state;
    assert_non_null(strstr(platform_find_font(U'Ü', false)->path, "林/fonts/Inter-Regular.otf"));
    assert_non_null(strstr(platform_find_font(U'Ж', true)->path, "Inter-Bold.otf"));
    assert_non_null(strstr(platform_find_font(U'林', true)->path, "Fonts/wqy-microhei.ttc"));
    assert_ptr_equal(platform_find_font(0x10FFFD, false), platform_find_font('a', false));
}

static void links_can_be_claimed_and_given_up(void **state) {
    (void)state;
    Services services = {0};
    shell_start(&services);
    assert_false(services.opens_links());
    assert_true(services.set_opens_links(true));
    assert_true(services.opens_links());
    assert_true(services.set_opens_links(false));
    assert_false(services.opens_links());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(paths_take_backslashes_and_stray_quotes),
        scratch_test(a_save_waits_for_a_reader_or_keeps_the_old_contents),
        cmocka_unit_test(a_departed_peer_does_no_harm_and_one_turn_reads_all),
        cmocka_unit_test(the_system_has_the_characters_that_the_shipped_font_lacks),
        cmocka_unit_test(links_can_be_claimed_and_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
