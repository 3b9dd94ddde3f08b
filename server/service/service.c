#include "server/service/service.h"

#include "common/os/log.h"
#include "common/platform/platform.h"

// With the next deadline this near, datagrams wait for it instead of waking the loop one by one.
#define BATCHING_SPAN MILLISECONDS(6)

enum {
    FREE_PORT_TRIES = 16,
};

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

static void on_route_closed(void *context, Micros now, const Route *route) {
    Service *service = context;
    server_close_route(service->core, now, route);
}

static void send_datagram(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Service *service = context;
    if (route->carrier == CARRIER_WEBSOCKET) {
        web_port_send(service->web, route, bytes, size);
    } else {
        udp_send(service->udp, route, bytes, size);
    }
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

static void hook_party_scenes(void *context, void *recording, const Round *round,
                              const Party *party, const Scene *const scenes[]) {
    (void)context;
    RoundFrame frame = {party, round->entrants, .own = NO_BOARD};
    for (int board = 0; board < party->count; board++) {
        frame.scenes[board] = scenes[board];
    }
    recording_add_round(recording, &frame);
}

static void hook_match_ended(void *context, void *recording) {
    (void)context;
    recording_finish(recording);
}

int service_listen(Service *service, uv_loop_t *loop, const NetAddress *address,
                   const ServerConfig *config) {
    UdpConfig udp = {.bind = *address,
                     .serving = true,
                     .receive = on_datagram,
                     .after_receive = after_datagrams,
                     .context = service};
    WebPortConfig web = {.bind = *address,
                         .max_players = config->max_players,
                         .max_per_address = config->max_per_address,
                         .proxies = service->proxies,
                         .site = service->site,
                         .receive = on_datagram,
                         .route_closed = on_route_closed,
                         .after_receive = after_datagrams,
                         .context = service};
    // The free port that UDP is given may be taken in TCP.
    int tcp_error = UV_EADDRINUSE;
    for (int tries = address->port ? 1 : FREE_PORT_TRIES; tcp_error && tries > 0; tries--) {
        udp_close(service->udp);
        int error = udp_open(loop, &udp, &service->udp);
        if (error) {
            return error;
        }
        web.bind.port = udp_address(service->udp).port;
        tcp_error = web_port_open(loop, &web, &service->web);
    }
    if (tcp_error) {
        log_write(
            LOG_WARNING, "server",
            "cannot listen for TCP on port %d: %s; serving UDP alone, so browsers cannot join",
            web.bind.port, uv_strerror(tcp_error));
    }
    service->loop = loop;
    ticker_init(&service->ticker, loop, on_tick, service);
    return 0;
}

bool service_serves_site(const Service *service) {
    return service->web && service->site;
}

bool service_start(Service *service, ServerConfig config, const char *database_path) {
    config.serves_web = service_serves_site(service);
    storage_init(&service->storage, service->loop, database_path, after_storage, service);
    config.sender = (Sender){send_datagram, service};
    config.hooks = (ServerHooks){.tick_ran = hook_tick_ran,
                                 .match_began = hook_match_began,
                                 .match_scene = hook_match_scene,
                                 .party_scenes = hook_party_scenes,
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
    web_port_close(service->web);
    service->web = NULL;
    udp_close(service->udp);
    service->udp = NULL;
    ticker_close(&service->ticker);
}

void service_destroy(Service *service) {
    storage_close(&service->storage);
    replay_store_close(service->replays);
    site_destroy(service->site);
}
