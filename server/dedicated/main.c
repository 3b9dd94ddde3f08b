// breakout-server: the dedicated server. docs/hosting.md is its manual.
#include "common/os/standard_streams.h"
#include "protocol/io/key_store.h"
#include "server/dedicated/dedicated.h"
#include "server/dedicated/probe.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

static bool load_keys(const Settings *settings, KeyPair *keys) {
    bool needs_folder = !settings->print_key || !settings->key_elsewhere;
    int error = needs_folder ? file_make_private_folder(settings->data_folder) : 0;
    if (error) {
        log_write(LOG_ERROR, "server", "cannot make the data folder %s: %s", settings->data_folder,
                  uv_strerror(error));
        return false;
    }
    const char *fault = key_store_load_or_create(settings->key_path, keys);
    if (fault) {
        log_write(LOG_ERROR, "server", "cannot %s the key file %s: %s",
                  file_exists(settings->key_path) ? "read" : "write", settings->key_path, fault);
    }
    return !fault;
}

static int run(const Settings *settings) {
    log_configure(settings->log_level, settings->log_format);
    if (sodium_init() < 0) {
        log_write(LOG_ERROR, "server", "cannot start libsodium");
        return EXIT_FAILURE;
    }
    if (settings->probing) {
        return probe_run(&settings->probe);
    }
    KeyPair keys;
    if (!load_keys(settings, &keys)) {
        return EXIT_FAILURE;
    }
    if (settings->print_key) {
        char text[KEY_TEXT_SIZE];
        key_format(&keys.public_key, text);
        puts(text);
        return EXIT_SUCCESS;
    }
    return dedicated_run(settings, &keys);
}

int main(int argc, char **argv) {
    if (!standard_streams_open()) {
        return EXIT_FAILURE;
    }
    Settings settings;
    int status = settings_read(&settings, argc, argv);
    if (status == OPTIONS_PROCEED) {
        status = run(&settings);
    }
    options_release(&settings.line);
    return status;
}
