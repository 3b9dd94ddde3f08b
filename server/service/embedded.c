#include "server/service/embedded.h"

#include "common/base/address.h"
#include "common/os/level_folders.h"
#include "common/os/log.h"
#include "common/platform/platform.h"
#include "protocol/io/key_store.h"
#include "protocol/io/server_search.h"
#include "server/service/service.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_GUESTS = 64,
};

struct EmbeddedServer {
    uv_loop_t loop;
    uv_async_t stop_request;
    uv_thread_t thread;
    Service service;
    uint16_t port;
    PublicKey key;
};

static int listen_somewhere(EmbeddedServer *server, bool open_to_others) {
    NetAddress address = open_to_others ? (NetAddress){0} : address_ipv4(127, 0, 0, 1, 0);
    for (int i = 0; open_to_others && i < LOCAL_SEARCH_PORTS; i++) {
        NetAddress findable = {.port = (uint16_t)(DEFAULT_PORT + i)};
        if (service_listen(&server->service, &server->loop, &findable) == 0) {
            return 0;
        }
    }
    return service_listen(&server->service, &server->loop, &address);
}

// A broken disk must not keep anyone from playing, so the fallback is a key for this run alone.
static KeyPair find_keys(const char *folder) {
    char path[MAX_PATH_BYTES];
    KeyPair keys;
    int error = file_make_private_folder(folder);
    error = error ? error : file_join(path, folder, SERVER_KEY_FILE);
    const char *fault = error ? uv_strerror(error) : key_store_load_or_create(path, &keys);
    if (!fault) {
        return keys;
    }
    log_write(LOG_WARNING, "key", "cannot use %s in %s: %s", SERVER_KEY_FILE, folder, fault);
    uint8_t secret[KEY_SIZE];
    randombytes_buf(secret, sizeof secret);
    return key_pair_from_secret(secret);
}

static ServerConfig make_core_config(const EmbeddedConfig *config) {
    ServerConfig core = server_config_default();
    core.keys = find_keys(config->data_folder);
    core.max_players = MAX_GUESTS;
    core.solo = !config->open_to_others;
    if (config->name) {
        core.name = config->name;
    }
    if (config->paddle_rule) {
        core.paddle_rule = *config->paddle_rule;
    }
    if (config->host_key) {
        core.has_host = true;
        core.host_key = *config->host_key;
    }
    return core;
}

// Nobody returns to a solo room, so one that a crash left only gives up its score.
static void open_data(Service *service, const EmbeddedConfig *config, const ServerConfig *core) {
    DataFolder folder = {.holds_key = true, .keys = core->keys};
    snprintf(folder.path, sizeof folder.path, "%s", config->data_folder);
    const char *name = core->solo ? "solo" : "host";
    if (!storage_open(&service->storage, &folder, name, core)) {
        log_write(LOG_WARNING, "storage", "cannot save scores in %s: %s",
                  service->storage.database.path, service->storage.writer.database.fault);
        storage_open_state(&service->storage, name); // where scores wait for a sound database
    }
    if (core->solo) {
        server_end_rooms(service->core, platform_now());
    }
    service_update(service);
}

static int start_service(EmbeddedServer *server, const EmbeddedConfig *config) {
    char database_path[MAX_PATH_BYTES];
    int error = file_join(database_path, config->data_folder, DATABASE_FILE);
    error = error ? error : listen_somewhere(server, config->open_to_others);
    if (error) {
        return error;
    }
    ServerConfig core = make_core_config(config);
    core.catalog = level_folders_load(NULL, 0, true);
    bool started = service_start(&server->service, core, database_path);
    if (started) {
        open_data(&server->service, config, &core);
    }
    catalog_release(core.catalog);
    if (!started) {
        return UV_ENOMEM;
    }
    server->port = udp_address(server->service.udp).port;
    server->key = core.keys.public_key;
    return 0;
}

static void on_stop_request(uv_async_t *request) {
    EmbeddedServer *server = request->data;
    if (server->service.core) {
        server_end_rooms(server->service.core, platform_now());
    }
    service_stop(&server->service);
    uv_close((uv_handle_t *)request, NULL);
}

static void run_to_the_end(void *context) {
    EmbeddedServer *server = context;
    uv_run(&server->loop, UV_RUN_DEFAULT);
    service_destroy(&server->service);
    uv_loop_close(&server->loop);
}

EmbeddedServer *embedded_start(const EmbeddedConfig *config, char *error, size_t error_size) {
    EmbeddedServer *server = calloc(1, sizeof *server);
    int result = server ? uv_loop_init(&server->loop) : UV_ENOMEM;
    if (result == 0) {
        uv_async_init(&server->loop, &server->stop_request, on_stop_request);
        server->stop_request.data = server;
        result = start_service(server, config);
        result = result ? result : uv_thread_create(&server->thread, run_to_the_end, server);
        if (result == 0) {
            return server;
        }
        on_stop_request(&server->stop_request);
        run_to_the_end(server);
    }
    snprintf(error, error_size, "The built-in server could not start: %s.", uv_strerror(result));
    free(server);
    return NULL;
}

void embedded_stop(EmbeddedServer *server) {
    if (server) {
        uv_async_send(&server->stop_request);
        uv_thread_join(&server->thread);
        free(server);
    }
}

uint16_t embedded_port(const EmbeddedServer *server) {
    return server->port;
}

PublicKey embedded_key(const EmbeddedServer *server) {
    return server->key;
}
