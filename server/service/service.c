#include "server/service/service.h"

#include "common/platform/platform.h"

// With the next deadline this near, datagrams wait for it instead of waking the loop one by one.
#define BATCHING_SPAN MILLISECONDS(2)

static Micros update_core(Service *service) {
    Micros started = platform_now();
    uint64_t ticks_before = service->tick_lateness.count;
    Micros deadline = server_update(service->core, started);
    udp_flush(service->udp);
    if (service->tick_lateness.count != ticks_before) {
        histogram_add(&service->tick_duration, platform_now() - started);
    }
    udp_set_waking(service->udp, deadline > started + BATCHING_SPAN);
    return deadline;
}

void service_update(Service *service) {
    ticker_wake_by(&service->ticker, update_core(service));
}

static Micros on_tick(void *context, Micros now) {
    (void)now;
    Service *service = context;
    udp_drain(service->udp);
    return update_core(service);
}

static void on_datagram(void *context, Micros now, const Route *route, const uint8_t *bytes,
                        size_t size) {
    Service *service = context;
    server_receive(service->core, now, route, bytes, size);
}

static void after_datagrams(void *context) {
    service_update(context);
}

static void after_storage(void *context) {
    Service *service = context;
    if (service->udp) {
        service_update(service);
    }
}

// The hooks share one context, which is the storage.
static Service *service_of(void *context) {
    return ((Storage *)context)->context;
}

static void hook_tick_ran(void *context, Micros lateness) {
    Service *service = service_of(context);
    histogram_add(&service->tick_lateness, lateness);
}

static void *hook_match_began(void *context, const RoomState *room) {
    Service *service = service_of(context);
    return service->replays ? recording_start(service->replays, room, TICK_RATE, NO_SEAT) : NULL;
}

static void hook_match_scene(void *context, void *recording, const RoomState *room,
                             const Scene *scene) {
    (void)context;
    recording_add(recording, room, scene);
}

static void hook_match_ended(void *context, void *recording) {
    (void)context;
    recording_finish(recording);
}

int service_listen(Service *service, uv_loop_t *loop, const NetAddress *address) {
    UdpConfig config = {.bind = *address,
                        .serving = true,
                        .receive = on_datagram,
                        .after_receive = after_datagrams,
                        .context = service};
    int error = udp_open(loop, &config, &service->udp);
    if (!error) {
        service->loop = loop;
        ticker_init(&service->ticker, loop, on_tick, service);
    }
    return error;
}

bool service_start(Service *service, ServerConfig config, const char *database_path) {
    storage_init(&service->storage, service->loop, database_path, after_storage, service);
    config.sender = udp_sender(service->udp);
    config.hooks = (ServerHooks){.tick_ran = hook_tick_ran,
                                 .match_began = hook_match_began,
                                 .match_scene = hook_match_scene,
                                 .match_ended = hook_match_ended};
    service->core = storage_create_core(&service->storage, config);
    return service->core != NULL;
}

void service_stop(Service *service) {
    if (!service->udp) {
        return;
    }
    storage_stop(&service->storage);
    if (service->core) {
        server_shut_down(service->core, platform_now());
    }
    udp_close(service->udp);
    service->udp = NULL;
    ticker_close(&service->ticker);
}

void service_destroy(Service *service) {
    storage_close(&service->storage);
    replay_store_close(service->replays);
}
