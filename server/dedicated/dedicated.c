#include "server/dedicated/dedicated.h"

#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/os/interfaces.h"
#include "common/os/level_folders.h"
#include "common/os/system.h"
#include "common/platform/platform.h"
#include "server/dedicated/agones.h"
#include "server/dedicated/heap.h"
#include "server/dedicated/monitor.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DRAIN_CHECK_PERIOD MILLISECONDS(50)
// After the last match, for its results and "saved" to reach the players.
#define DRAIN_LINGER SECONDS(1)

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

enum {
    SIGNAL_COUNT = COUNT_OF(SIGNALS),
    MAX_REPLAY_FILES = 100000,
};

typedef struct Reload {
    uv_work_t work;
    bool running, wanted_again;
    Catalog *catalog;
} Reload;

typedef struct Drain {
    Ticker ticker;
    bool begun;
    Micros ends_at, quiet_at;
} Drain;

typedef struct Dedicated {
    const ServerOptions *options;
    uv_loop_t loop;
    uv_signal_t signals[SIGNAL_COUNT];
    Service service;
    Reporter reporter;
    Monitor monitor;
    Agones agones;
    Reload reload;
    Drain drain;
    bool stopped;
} Dedicated;

static Catalog *load_levels(const ServerOptions *options) {
    return level_folders_load(options->level_folders.items, options->level_folders.count, true);
}

static void reload_in_background(uv_work_t *work) {
    Dedicated *server = work->data;
    server->reload.catalog = load_levels(server->options);
}

static void begin_reload(Dedicated *server);

static void finish_reload(uv_work_t *work, int status) {
    (void)status;
    Dedicated *server = work->data;
    Reload *reload = &server->reload;
    reload->running = false;
    if (reload->catalog && !server->stopped) {
        server_set_catalog(server->service.core, reload->catalog);
        service_update(&server->service);
        log_write(LOG_INFO, "levels", "reloaded: %d level sets", catalog_count(reload->catalog));
    }
    catalog_release(reload->catalog);
    heap_return_unused();
    if (reload->wanted_again && !server->stopped) {
        begin_reload(server);
    }
}

static void begin_reload(Dedicated *server) {
    Reload *reload = &server->reload;
    reload->wanted_again = reload->running;
    if (!reload->running) {
        reload->running = true;
        reload->work.data = server;
        uv_queue_work(&server->loop, &reload->work, reload_in_background, finish_reload);
    }
}

// Signals stay handled, so that one more cannot cut the last write short or change the exit status.
static void stop(Dedicated *server) {
    server->stopped = true;
    if (server->reporter.service) {
        reporter_close(&server->reporter);
    }
    monitor_close(&server->monitor);
    service_stop(&server->service);
    ticker_close(&server->drain.ticker);
}

static Micros check_drain(void *context, Micros now) {
    Dedicated *server = context;
    Drain *drain = &server->drain;
    ServerStats stats = server_stats(server->service.core);
    // What broken storage does not take goes into the state file.
    if (stats.matches > 0 || (stats.unsaved_writes > 0 && !stats.storage_broken)) {
        drain->quiet_at = now + DRAIN_LINGER;
    }
    if (now >= drain->ends_at || now >= drain->quiet_at) {
        stop(server);
    }
    return now + DRAIN_CHECK_PERIOD;
}

static void begin_drain(Dedicated *server, int seconds) {
    Micros now = platform_now();
    server->drain.begun = true;
    server->drain.ends_at = now + SECONDS(seconds);
    server_drain(server->service.core, now, SECONDS(seconds));
    service_update(&server->service);
    log_write(LOG_INFO, "server", "draining for up to %d s; matches running: %d", seconds,
              server_stats(server->service.core).matches);
    ticker_wake_by(&server->drain.ticker, now);
}

static void on_signal(uv_signal_t *handle, int number) {
    Dedicated *server = handle->data;
    if (server->stopped) {
        return;
    }
    if (number == SIGHUP && HANGUP_MEANS_RELOAD) {
        begin_reload(server);
    } else if (number != SIGHUP && server->options->drain_seconds > 0 && !server->drain.begun) {
        begin_drain(server, server->options->drain_seconds);
    } else {
        stop(server);
    }
}

static void watch_signals(Dedicated *server) {
#if defined(SIGPIPE)
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a limit on file size then fails a write, as a full disk does
#endif
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, SIGNALS[i]);
        uv_unref((uv_handle_t *)&server->signals[i]);
    }
}

static bool check_listening(int error, const char *protocol, const NetAddress *address) {
    if (error) {
        char text[ADDRESS_TEXT_SIZE];
        address_format(address, text);
        log_write(LOG_ERROR, "server", "cannot listen for %s at %s: %s", protocol, text,
                  uv_strerror(error));
    }
    return !error;
}

// Such as "192.0.2.1-19760", or "all-19760" for every address.
static void name_state_file(const Dedicated *server, char name[STATE_NAME_SIZE]) {
    NetAddress address = server->options->bind;
    address.port = 0;
    char ip[ADDRESS_TEXT_SIZE] = "all";
    if (!address_equal(&address, &(NetAddress){0})) {
        address_format_ip(&address, ip);
    }
    for (char *colon = strchr(ip, ':'); colon; colon = strchr(colon, ':')) {
        *colon = '_'; // not every file system allows a colon
    }
    snprintf(name, STATE_NAME_SIZE, "%s-%d", ip, udp_address(server->service.udp).port);
}

// Running without a foreign file would forget its bans. A full or read-only disk loses nothing old.
static bool open_data(Dedicated *server, const ServerConfig *core) {
    const ServerOptions *options = server->options;
    DataFolder folder = {.holds_key = !options->key_elsewhere, .keys = core->keys};
    snprintf(folder.path, sizeof folder.path, "%s", options->data_folder);
    char name[STATE_NAME_SIZE];
    name_state_file(server, name);
    if (!storage_open(&server->service.storage, &folder, name, core)) {
        log_write(LOG_ERROR, "storage", "cannot use %s, and left it untouched: %s",
                  options->database_path, server->service.storage.writer.database.fault);
        return false;
    }
    service_update(&server->service);
    return true;
}

static bool open_replays(Service *service, const ServerOptions *options) {
    const char *folder = options->record_folder;
    if (!*folder) {
        return true;
    }
    ReplayLimits limits = {(uint64_t)options->record_mebibytes << 20, MAX_REPLAY_FILES};
    int error = replay_store_open(folder, limits, &service->replays);
    if (error) {
        log_write(LOG_ERROR, "replays", "cannot record in %s: %s", folder, uv_strerror(error));
    }
    return !error;
}

// A site that the host named must be there. Without an installed one, only browsers lose.
static bool load_site(Service *service, const ServerOptions *options) {
    char installed[MAX_PATH_BYTES];
    bool named = *options->web_root;
    const char *folder = named ? options->web_root : installed;
    const char *fault = named || site_find(installed) ? site_load(folder, &service->site) : NULL;
    if (fault) {
        log_write(named ? LOG_ERROR : LOG_WARNING, "site", "cannot serve %s: %s", folder, fault);
    }
    return !fault || !named;
}

static bool start_service(Dedicated *server, const KeyPair *keys) {
    const ServerOptions *options = server->options;
    server->service.proxies = options->proxies;
    if (!load_site(&server->service, options) ||
        !check_listening(
            service_listen(&server->service, &server->loop, &options->bind, &options->core), "UDP",
            &options->bind)) {
        return false;
    }
    ServerConfig core = options->core;
    core.keys = *keys;
    core.catalog = load_levels(options);
    bool started = service_start(&server->service, core, options->database_path);
    if (!started) {
        log_write(LOG_ERROR, "server", "not enough memory for %d players", core.max_players);
    }
    // Replays come first, so that a restored match is recorded.
    started = started && open_replays(&server->service, options) && open_data(server, &core);
    catalog_release(core.catalog);
    return started;
}

// It comes before the service, so that it wins if it is given the number of the game's port.
static bool start_monitor(Dedicated *server) {
    const NetAddress *address = &server->options->http;
    return !server->options->serves_http ||
           check_listening(monitor_open(&server->monitor, &server->loop, &server->service, address),
                           "HTTP", address);
}

static bool start_agones(Dedicated *server) {
    const ServerOptions *options = server->options;
    reporter_init(&server->reporter, &server->service);
    int error = options->agones_port
                    ? agones_start(&server->agones, &server->reporter, options->agones_port,
                                   SECONDS(options->agones_idle_seconds))
                    : 0;
    if (error) {
        log_write(LOG_ERROR, "agones", "cannot start: %s", uv_strerror(error));
    }
    return !error;
}

// A server that listens on every address names the first that other machines could use.
static void log_link(const Dedicated *server, const char *key) {
    NetAddress address = server->options->bind;
    uint16_t port = udp_address(server->service.udp).port;
    char host[ADDRESS_TEXT_SIZE];
    address_format_ip(&address, host);
    bool is_everywhere = strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0;
    if (is_everywhere && interfaces_addresses(port, &address, 1) == 0) {
        address = address_ipv4(127, 0, 0, 1, port);
    }
    address.port = port;
    address_format(&address, host);
    const char *url = server->options->public_url;
    log_write(LOG_INFO, "site", "play at %s%s/#%s", *url ? url : "http://", *url ? "" : host, key);
}

static void warn_of_test_options(const TestOptions *test) {
    if (test->has_seed) {
        log_write(LOG_WARNING, "server",
                  "for tests: matches follow from seed %d, and none is ranked", test->seed);
    }
    if (test->lockstep) {
        log_write(LOG_WARNING, "server", "for tests: matches run in lockstep, and none is ranked");
    }
}

static void announce(const Dedicated *server, const PublicKey *key) {
    char address[ADDRESS_TEXT_SIZE];
    char key_text[KEY_TEXT_SIZE];
    NetAddress bound = udp_address(server->service.udp);
    address_format(&bound, address);
    key_format(key, key_text);
    warn_of_test_options(&server->options->core.test);
    log_write(LOG_INFO, "server", "listening on %s (%s), version %s, data in %s, key %s", address,
              server->service.web ? "UDP and TCP" : "UDP", BREAKOUT_VERSION,
              server->options->data_folder, key_text);
    if (service_serves_site(&server->service)) {
        log_link(server, key_text);
    } else if (server->service.web) {
        log_write(LOG_INFO, "site",
                  "no browser client to serve: run scripts/build-web, or give --web-root");
    }
    if (server->options->serves_http) {
        bound = http_server_address(server->monitor.http);
        address_format(&bound, address);
        log_write(LOG_INFO, "http", "HTTP on %s", address);
    }
}

int dedicated_run(const ServerOptions *options, const KeyPair *keys) {
    static Dedicated server; // the Agones threads outlive this call
    server.options = options;
    heap_share_between_threads();
    int error = uv_loop_init(&server.loop);
    if (error) {
        log_write(LOG_ERROR, "server", "cannot start: %s", uv_strerror(error));
        return EXIT_FAILURE;
    }
    watch_signals(&server);
    ticker_init(&server.drain.ticker, &server.loop, check_drain, &server);
    bool started = start_monitor(&server) && start_service(&server, keys) && start_agones(&server);
    if (started) {
        announce(&server, &keys->public_key);
    } else {
        stop(&server);
    }
    uv_run(&server.loop, UV_RUN_DEFAULT);
    service_destroy(&server.service);
    if (!started) {
        return EXIT_FAILURE;
    }
    if (options->agones_port) {
        agones_shut_down(&server.agones);
    }
    log_write(LOG_INFO, "server", "stopped");
    return EXIT_SUCCESS;
}
