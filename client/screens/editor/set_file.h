// A level set that is open in the editor, and the file that it belongs to.
#pragma once

#include "client/app/app.h"
#include "common/levels/edit/document.h"

#define UNTITLED_SET "Untitled"
// Stands for a file that could be read only in part, so that no save replaces it unasked.
#define FAULTY_DIGEST 0

typedef struct SetFile {
    Document *document;        // NULL if nothing is open
    char name[SET_NAME_SIZE];  // which also gives the mode
    char path[MAX_PATH_BYTES]; // empty until there is one
    uint64_t digest;           // of the bytes at `path`, as last read or written here
    int64_t saved_revision;
    LevelFaults faults; // that were passed over in opening it
} SetFile;

// Each of these gives false, with the cause in `error` and nothing open, if it fails. None of them
// writes anything.
bool set_file_create(SetFile *file, Mode mode, char error[LEVEL_ERROR_SIZE]);
bool set_file_read(SetFile *file, const char *name, FileSpan text, char error[LEVEL_ERROR_SIZE]);
// A path where there is no file yet gives an empty set. A file with faults gives what can be read.
bool set_file_open(SetFile *file, const char *path, char error[LEVEL_ERROR_SIZE]);
void set_file_close(SetFile *file);

Mode set_file_mode(const SetFile *file);
bool set_file_is_modified(const SetFile *file);

// Whether saving to `path` would destroy anything but what this window last read or wrote there.
bool set_file_would_overwrite(const SetFile *file, const char *path);
// Saves atomically, and takes the path and its name. Tells the player if it fails.
bool set_file_save(App *app, SetFile *file, const char *path);
// Hands the set to the player, where Services.download_bytes can.
void set_file_download(App *app, const SetFile *file);
