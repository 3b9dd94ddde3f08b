#include "server/dedicated/report.h"

#include "common/platform/platform.h"

void report_make(Service *service, Report *report) {
    report->status = server_status(service->core, platform_now());
    report->stats = server_stats(service->core);
    report->web = web_port_stats(service->web);
    report->datagrams = *udp_stats(service->udp);
    report->datagrams.packets_in += report->web.datagrams.packets_in;
    report->datagrams.packets_out += report->web.datagrams.packets_out;
    report->datagrams.bytes_in += report->web.datagrams.bytes_in;
    report->datagrams.bytes_out += report->web.datagrams.bytes_out;
    report->tick_duration = service->tick_duration;
    report->tick_lateness = service->tick_lateness;
    report->stats.storage_failures += service->storage.failures;
    report->stats.storage_broken |= storage_is_broken(&service->storage);
    storage_check_soon(&service->storage);
    for (int page = 0; page < REPORT_ROOM_PAGES; page++) {
        server_list_rooms(service->core, page * ROOM_PAGE, &report->rooms[page]);
    }
}

static void on_request(uv_async_t *request) {
    Reporter *reporter = request->data;
    uv_mutex_lock(&reporter->lock);
    reporter->made_at = platform_now();
    report_make(reporter->service, &reporter->report);
    uv_cond_broadcast(&reporter->answered);
    uv_mutex_unlock(&reporter->lock);
}

void reporter_init(Reporter *reporter, Service *service) {
    reporter->service = service;
    reporter->made_at = INT64_MIN;
    uv_mutex_init(&reporter->lock);
    uv_cond_init(&reporter->answered);
    uv_async_init(service->loop, &reporter->request, on_request);
    reporter->request.data = reporter;
}

void reporter_close(Reporter *reporter) {
    uv_mutex_lock(&reporter->lock);
    reporter->service = NULL;
    uv_cond_broadcast(&reporter->answered);
    uv_mutex_unlock(&reporter->lock);
    uv_close((uv_handle_t *)&reporter->request, NULL);
}

bool reporter_fetch(Reporter *reporter, Report *report) {
    Micros asked_at = platform_now();
    uv_mutex_lock(&reporter->lock);
    bool timed_out = false;
    while (reporter->service && reporter->made_at < asked_at && !timed_out) {
        uv_async_send(&reporter->request);
        timed_out = uv_cond_timedwait(&reporter->answered, &reporter->lock, REPORT_TIMEOUT * 1000);
    }
    bool answered = reporter->service && reporter->made_at >= asked_at;
    if (answered) {
        *report = reporter->report;
    }
    uv_mutex_unlock(&reporter->lock);
    return answered;
}
