// The folder that holds a server's files, with what it takes to make it again if it is removed.
#pragma once

#include "common/os/file.h"
#include "protocol/transport/keys.h"

#define SERVER_KEY_FILE "server.key"

typedef struct DataFolder {
    char path[MAX_PATH_BYTES]; // empty if it is not ours to make
    bool holds_key;
    KeyPair keys;
} DataFolder;

// Makes the folder and its key file if they are missing. Blocks, and returns 0 or a libuv error.
int data_folder_make(const DataFolder *folder);
