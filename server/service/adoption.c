#include "server/service/adoption.h"

#include "common/os/log.h"
#include "common/platform/platform.h"
#include "server/service/set_store.h"

typedef struct Adoption {
    ServerConfig config;
    Database database;
    Server *core;
    bool has_write;
    Write write;
} Adoption;

static void hook_store(void *context, const Write *write) {
    Adoption *adoption = context;
    adoption->write = *write;
    adoption->has_write = true;
}

static void send_nowhere(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)context, (void)route, (void)bytes, (void)size;
}

static const char *restore(void *context, const uint8_t *bytes, size_t size) {
    Adoption *adoption = context;
    platform_random(adoption->config.seed, sizeof adoption->config.seed);
    adoption->core = server_create(&adoption->config, platform_now());
    if (!adoption->core) {
        return uv_strerror(UV_ENOMEM);
    }
    const char *fault = server_restore_state(adoption->core, platform_now(), bytes, size);
    if (fault) {
        server_destroy(adoption->core);
    }
    return fault;
}

static bool save_writes(void *context, const char *path) {
    Adoption *adoption = context;
    server_end_rooms(adoption->core, platform_now());
    server_shut_down(adoption->core, platform_now());
    bool saved = true;
    while (saved && adoption->has_write) {
        adoption->has_write = false;
        saved = database_write(&adoption->database, &adoption->write);
        server_confirm_write(adoption->core, platform_now(), saved);
    }
    saved = server_stats(adoption->core).unsaved_writes == 0;
    server_destroy(adoption->core);
    if (saved) {
        set_store_remove_all(path);
        log_write(LOG_INFO, "adoption", "ended the abandoned rooms in %s, and saved their scores",
                  path);
    }
    return saved;
}

void adoption_run(const char *data_folder, DatabaseFile *database, const ServerConfig *config) {
    Adoption adoption = {.config = *config};
    adoption.config.sender = (Sender){.send = send_nowhere};
    adoption.config.hooks = (ServerHooks){.store = hook_store, .context = &adoption};
    database_init(&adoption.database, database);
    state_file_adopt_abandoned(data_folder, restore, save_writes, &adoption);
    database_close(&adoption.database);
}
