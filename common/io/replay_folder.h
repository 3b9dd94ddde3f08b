// A folder of recorded matches. Files are named by their time, as in
// 20250131-184502-113-9f3c2a7e.replay, and any other file there is left alone.
#pragma once

#include "common/io/file.h"
#include "protocol/replay.h"

enum {
    REPLAY_NAME_SIZE = sizeof "YYYYMMDD-HHMMSS-mmm-xxxxxxxx.replay",
};

typedef struct ReplayFile {
    char name[REPLAY_NAME_SIZE];
    uint64_t size;
} ReplayFile;

// Oldest first. The caller frees `files`.
typedef struct ReplayFiles {
    ReplayFile *files;
    int count;
} ReplayFiles;

// A name for a match that begins now.
void replay_folder_make_name(char name[REPLAY_NAME_SIZE]);

// Blocks. A folder that cannot be read gives an empty list.
ReplayFiles replay_folder_list(const char *folder);

// Blocks. False if the file cannot be read or is not a replay.
bool replay_folder_read_header(const char *path, ReplayHeader *header);
