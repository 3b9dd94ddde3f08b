// A file that the player has dropped on the window, picked, or named on the command line.
#pragma once

#include "client/app/app.h"

typedef enum FileKind {
    FILE_UNKNOWN,
    FILE_REPLAY,
    FILE_LEVEL_SET,
} FileKind;

// By how the file begins, so a damaged one still has its kind.
FileKind file_kind(const char *path);

// The top screen gets the first chance at it. Otherwise a replay is watched, and a level set is
// played alone, or becomes the set of the player's own room.
void open_file(App *app, const char *path);
