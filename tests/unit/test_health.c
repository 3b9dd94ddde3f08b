// /healthz follows the event loop, not the threads that serve it.
#include "common/base/address.h"
#include "server/dedicated/http.h"
#include "tests/unit/scratch.h"

#include <civetweb.h>
#include <sodium.h>

typedef struct Visit {
    uv_work_t work;
    int port, status;
} Visit;

static void ask_health(uv_work_t *work) {
    Visit *visit = work->data;
    char fault[128];
    struct mg_connection *connection = mg_download("127.0.0.1", visit->port, 0, fault, sizeof fault,
                                                   "%s", "GET /healthz HTTP/1.0\r\n\r\n");
    visit->status = connection ? mg_get_response_info(connection)->status_code : 0;
    mg_close_connection(connection);
}

static void stop_loop(uv_work_t *work, int status) {
    (void)status;
    uv_stop(work->loop);
}

static void a_stuck_loop_is_unhealthy_until_it_runs_again(void **state) {
    static Service service;
    static Reporter reporter;
    static Http http;
    uv_loop_t *loop = uv_default_loop();
    NetAddress loopback = address_ipv4(127, 0, 0, 1, 0);
    const char *database = scratch_path(state, DATABASE_FILE);
    assert_int_equal(service_listen(&service, loop, &loopback), 0);
    assert_true(service_start(&service, server_config_default(), database));
    reporter_init(&reporter, &service);
    assert_int_equal(http_start(&http, &loopback, &reporter, &service.storage.database), 0);

    Visit visit = {.work.data = &visit, .port = http.address.port};
    ask_health(&visit.work);
    assert_int_equal(visit.status, 503);

    uv_queue_work(loop, &visit.work, ask_health, stop_loop);
    uv_run(loop, UV_RUN_DEFAULT);
    assert_int_equal(visit.status, 200);

    reporter_close(&reporter);
    service_stop(&service);
    uv_run(loop, UV_RUN_DEFAULT);
    service_destroy(&service);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_stuck_loop_is_unhealthy_until_it_runs_again)};
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
