#include "server/service/service.h"

#include "common/os/log.h"
#include "common/platform/platform.h"
#include "server/service/adoption.h"

#include <sodium.h>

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

static void hook_log(void *context, ServerLogLevel level, const char *event, const char *text) {
    (void)context;
    static const LogLevel levels[] = {[SERVER_LOG_DEBUG] = LOG_DEBUG,
                                      [SERVER_LOG_INFO] = LOG_INFO,
                                      [SERVER_LOG_WARNING] = LOG_WARNING};
    log_write(levels[level], event, "%s", text);
}

static void hook_tick_ran(void *context, Micros lateness) {
    Service *service = context;
    histogram_add(&service->tick_lateness, lateness);
}

static void hook_store(void *context, const Write *write) {
    Service *service = context;
    storage_write(&service->storage, write);
}

static void hook_load_bans(void *context) {
    Service *service = context;
    storage_load_bans(&service->storage);
}

static void hook_save_state(void *context, const uint8_t *bytes, size_t size) {
    Service *service = context;
    storage_save_state(&service->storage, bytes, size);
}

static void hook_query_scores(void *context, uint64_t ticket, const ScoreQuery *query) {
    Service *service = context;
    storage_read_scores(&service->storage, ticket, query);
}

static void *hook_match_began(void *context, const RoomState *room) {
    Service *service = context;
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
    randombytes_buf(config.seed, sizeof config.seed);
    config.sender = udp_sender(service->udp);
    config.hooks = (ServerHooks){.log = hook_log,
                                 .tick_ran = hook_tick_ran,
                                 .store = hook_store,
                                 .load_bans = hook_load_bans,
                                 .save_state = hook_save_state,
                                 .query_scores = hook_query_scores,
                                 .match_began = hook_match_began,
                                 .match_scene = hook_match_scene,
                                 .match_ended = hook_match_ended,
                                 .context = service};
    service->core = server_create(&config, platform_now());
    service->storage.core = service->core;
    return service->core != NULL;
}

bool service_open_data(Service *service, const DataFolder *folder, const char *state_name,
                       const ServerConfig *config) {
    Storage *storage = &service->storage;
    if (!storage_open_database(storage, folder)) {
        return false;
    }
    bool is_writable = !storage_is_broken(storage);
    storage_open_state(storage, state_name);
    if (is_writable) {
        ServerConfig adopter = *config;
        adopter.sender = udp_sender(service->udp);
        adoption_run(folder->path, &storage->database, &adopter);
    }
    return true;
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
    if (service->core) {
        server_destroy(service->core);
    }
    replay_store_close(service->replays);
}
