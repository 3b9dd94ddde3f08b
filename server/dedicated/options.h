// What the host asked for, from the command line and the environment.
#pragma once

#include "common/os/file.h"
#include "common/os/options.h"
#include "protocol/transport/invite.h"
#include "server/lobby/server.h"
#include "server/service/proxies.h"

typedef struct ServerOptions {
    ServerConfig core; // all but the keys and the catalog
    NetAddress bind;
    char web_root[MAX_PATH_BYTES];     // or empty, to look for an installed site
    char public_url[INVITE_TEXT_SIZE]; // with no slash at the end; or empty
    Proxies proxies;
    bool serves_http;
    NetAddress http;
    char data_folder[MAX_PATH_BYTES];
    char key_path[MAX_PATH_BYTES];
    bool key_elsewhere; // than in the data folder
    char database_path[MAX_PATH_BYTES];
    OptionList level_folders;
    char record_folder[MAX_PATH_BYTES]; // or empty
    int record_mebibytes;
    int drain_seconds;
    int agones_port; // 0 outside Agones
    int agones_idle_seconds;
    int log_level, log_format;

    // Either of these replaces running a server.
    bool print_key;
    bool probing;
    Invite probe;

    CommandLine line;
} ServerOptions;

// Returns OPTIONS_PROCEED or a status to exit with. The options point into `argv`, the environment
// and `line`, which options_release frees.
int server_options_read(ServerOptions *options, int argc, char **argv);
