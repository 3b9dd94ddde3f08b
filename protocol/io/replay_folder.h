// A folder of recorded matches. Files are named by their time, as in
// 20250131-184502-113-9f3c2a7e.replay, and any other file there is ignored.
//
// A name does not tell who recorded a file, since people copy replays in. So each recording gets a
// marker: an empty file in a subfolder, named after the replay and its place in the order of
// recording. Several processes can add and remove markers with no lock.
#pragma once

#include "common/os/file.h"
#include "protocol/replay/replay.h"

enum {
    REPLAY_NAME_SIZE = sizeof "YYYYMMDD-HHMMSS-mmm-xxxxxxxx.replay",
};

typedef struct ReplayFile {
    char name[REPLAY_NAME_SIZE];
    uint64_t size;
    uint64_t order; // higher for a later recording; 0 if it has no marker
} ReplayFile;

// Those with no marker by name, and then the others in the order of recording. The caller frees
// `files`.
typedef struct ReplayFiles {
    ReplayFile *files;
    int count;
} ReplayFiles;

// A name for a match that begins now.
void replay_folder_make_name(char name[REPLAY_NAME_SIZE]);

// Blocks. A folder that cannot be read gives an empty list.
ReplayFiles replay_folder_list(const char *folder);

// The same, but only the files that have a marker. It removes markers whose file is gone.
ReplayFiles replay_folder_list_marked(const char *folder);

// Both block, and return 0 or a libuv error. Mark a file after making it.
int replay_folder_mark(const char *folder, const char *name, uint64_t order);
int replay_folder_delete(const char *folder, const ReplayFile *file);

// Blocks. Whether some process is recording into the file: it has no end record, and was written or
// touched in the last minute.
bool replay_folder_is_in_use(const char *folder, const char *name);
void replay_folder_touch(const char *folder, const char *name);
