// breakout-server: the dedicated server. docs/hosting.md is its manual.
#include "common/os/system.h"
#include "protocol/io/key_store.h"
#include "server/dedicated/dedicated.h"
#include "server/dedicated/probe.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

static bool load_keys(const ServerOptions *options, KeyPair *keys) {
    bool needs_folder = !options->print_key || !options->key_elsewhere;
    int error = needs_folder ? file_make_private_folder(options->data_folder) : 0;
    if (error) {
        log_write(LOG_ERROR, "server", "cannot make the data folder %s: %s", options->data_folder,
                  uv_strerror(error));
        return false;
    }
    const char *fault = key_store_load_or_create(options->key_path, keys);
    if (fault) {
        log_write(LOG_ERROR, "server", "cannot %s the key file %s: %s",
                  file_exists(options->key_path) ? "read" : "write", options->key_path, fault);
    }
    return !fault;
}

static int run(const ServerOptions *options) {
    log_configure(options->log_level, options->log_format);
    if (sodium_init() < 0) {
        log_write(LOG_ERROR, "server", "cannot start libsodium");
        return EXIT_FAILURE;
    }
    if (options->probing) {
        return probe_run(&options->probe);
    }
    KeyPair keys;
    if (!load_keys(options, &keys)) {
        return EXIT_FAILURE;
    }
    if (options->print_key) {
        char text[KEY_TEXT_SIZE];
        key_format(&keys.public_key, text);
        puts(text);
        return EXIT_SUCCESS;
    }
    return dedicated_run(options, &keys);
}

int main(int argc, char **argv) {
    if (!system_start()) {
        return EXIT_FAILURE;
    }
    ServerOptions options;
    int status = server_options_read(&options, argc, argv);
    if (status == OPTIONS_PROCEED) {
        status = run(&options);
    }
    options_release(&options.line);
    return status;
}
