#include "server/service/embedded.h"

#include "common/os/level_folders.h"
#include "protocol/io/key_store.h"
#include "protocol/io/server_search.h"
#include "server/service/service.h"

#include <stdio.h>
#include <stdlib.h>

struct SoloServer {
    uv_loop_t loop;
    Storage storage;
};

struct HostedServer {
    uv_loop_t loop;
    uv_async_t stop_request;
    uv_thread_t thread;
    Service service;
    Invite invite;
    bool serves_site;
};

// A broken disk must not keep anyone from playing, so the fallback is a key for this run alone.
static KeyPair find_keys(const char *folder) {
    char path[MAX_PATH_BYTES];
    KeyPair keys;
    if (!folder[0]) {
        return key_pair_random(platform_random);
    }
    int error = file_make_private_folder(folder);
    error = error ? error : file_join(path, folder, SERVER_KEY_FILE);
    const char *fault = error ? uv_strerror(error) : key_store_load_or_create(path, &keys);
    if (fault) {
        log_write(LOG_WARNING, "key", "cannot use %s in %s: %s", SERVER_KEY_FILE, folder, fault);
    }
    return fault ? key_pair_random(platform_random) : keys;
}

static int find_database(const char *folder, char path[MAX_PATH_BYTES]) {
    path[0] = '\0';
    return folder[0] ? file_join(path, folder, DATABASE_FILE) : 0;
}

static void open_data(Storage *storage, const char *path, const ServerConfig *config) {
    if (!path[0]) {
        return;
    }
    DataFolder folder = {.holds_key = true, .keys = config->keys};
    snprintf(folder.path, sizeof folder.path, "%s", path);
    const char *name = config->solo ? "solo" : "host";
    if (!storage_open(storage, &folder, name, config)) {
        log_write(LOG_WARNING, "storage", "cannot save scores in %s: %s", storage->database.path,
                  storage->writer.database.fault);
        storage_open_state(storage, name); // where scores wait for a sound database
    }
}

SoloServer *solo_server_open(const char *folder, ServerConfig config, const Micros *clock) {
    char database_path[MAX_PATH_BYTES];
    SoloServer *server = calloc(1, sizeof *server);
    if (!server || find_database(folder, database_path) != 0 || uv_loop_init(&server->loop) != 0) {
        free(server);
        return NULL;
    }
    storage_init(&server->storage, &server->loop, database_path, NULL, NULL);
    server->storage.clock = clock;
    config.keys = find_keys(folder);
    config.catalog = level_folders_load(NULL, 0, true);
    if (storage_create_core(&server->storage, config)) {
        open_data(&server->storage, folder, &config);
        // Nobody returns to a solo room, so one that a crash left only gives up its score.
        server_end_rooms(server->storage.core, *clock);
    } else {
        solo_server_close(server);
        server = NULL;
    }
    catalog_release(config.catalog);
    return server;
}

Server *solo_server_core(const SoloServer *server) {
    return server->storage.core;
}

void solo_server_poll(SoloServer *server) {
    uv_run(&server->loop, UV_RUN_NOWAIT);
}

void solo_server_close(SoloServer *server) {
    Storage *storage = &server->storage;
    storage_stop(storage);
    if (storage->core) {
        server_end_rooms(storage->core, *storage->clock);
        server_shut_down(storage->core, *storage->clock);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    storage_close(storage);
    uv_loop_close(&server->loop);
    free(server);
}

static void load_site(Service *service) {
    char folder[MAX_PATH_BYTES];
    const char *fault = site_find(folder) ? site_load(folder, &service->site) : NULL;
    if (fault) {
        log_write(LOG_WARNING, "site", "cannot serve %s: %s", folder, fault);
    }
}

static int listen_somewhere(HostedServer *server, const ServerConfig *config) {
    for (int i = 0; i < LOCAL_SEARCH_PORTS; i++) {
        NetAddress findable = {.port = (uint16_t)(DEFAULT_PORT + i)};
        if (service_listen(&server->service, &server->loop, &findable, config) == 0) {
            return 0;
        }
    }
    return service_listen(&server->service, &server->loop, &(NetAddress){0}, config);
}

static int start_service(HostedServer *server, const char *folder, ServerConfig config) {
    char database_path[MAX_PATH_BYTES];
    int error = find_database(folder, database_path);
    load_site(&server->service);
    error = error ? error : listen_somewhere(server, &config);
    if (error) {
        return error;
    }
    config.keys = find_keys(folder);
    config.catalog = level_folders_load(NULL, 0, true);
    bool started = service_start(&server->service, config, database_path);
    if (started) {
        open_data(&server->service.storage, folder, &config);
        service_update(&server->service);
    }
    catalog_release(config.catalog);
    server->serves_site = service_serves_site(&server->service);
    server->invite = (Invite){.host = "127.0.0.1",
                              .port = udp_address(server->service.udp).port,
                              .has_key = true,
                              .key = config.keys.public_key};
    return started ? 0 : UV_ENOMEM;
}

static void on_stop_request(uv_async_t *request) {
    HostedServer *server = request->data;
    if (server->service.core) {
        server_stop_hosting(server->service.core, platform_now());
    }
    service_stop(&server->service);
    uv_close((uv_handle_t *)request, NULL);
}

static void run_to_the_end(void *context) {
    HostedServer *server = context;
    uv_run(&server->loop, UV_RUN_DEFAULT);
    service_destroy(&server->service);
    uv_loop_close(&server->loop);
}

int hosted_server_start(const char *folder, ServerConfig config, HostedServer **started) {
    HostedServer *server = calloc(1, sizeof *server);
    int error = server ? uv_loop_init(&server->loop) : UV_ENOMEM;
    if (!error) {
        uv_async_init(&server->loop, &server->stop_request, on_stop_request);
        server->stop_request.data = server;
        error = start_service(server, folder, config);
        error = error ? error : uv_thread_create(&server->thread, run_to_the_end, server);
        if (!error) {
            *started = server;
            return 0;
        }
        on_stop_request(&server->stop_request);
        run_to_the_end(server);
    }
    free(server);
    return error;
}

void hosted_server_stop(HostedServer *server) {
    uv_async_send(&server->stop_request);
    uv_thread_join(&server->thread);
    free(server);
}

bool hosted_server_serves_site(const HostedServer *server) {
    return server->serves_site;
}

Invite hosted_server_invite(const HostedServer *server) {
    return server->invite;
}
