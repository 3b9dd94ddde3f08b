// A player's own level set: the text of its file, which is what travels and what guests save, and
// the levels in it. It is shared by counting references, on one thread.
#pragma once

#include "common/levels/level_file.h"

enum {
    // With any blank lines before it. A usual level takes 600 bytes; this bounds one step of
    // reading.
    MAX_LEVEL_TEXT_SIZE = 16 * 1024,
};

typedef struct OwnSet {
    int references;
    int32_t id; // above 0; it tells this version from others
    char name[SET_NAME_SIZE];
    Mode mode;
    uint8_t *text;
    size_t size;
    LevelSet *levels; // NULL until the text has been read without a fault

    // While it is being read:
    size_t read_size;
    LevelFile file; // its `error` names any fault
    LevelSet partial;
} OwnSet;

// Copies and reads a whole file. NULL, with the cause in `error`, if it cannot be played.
OwnSet *own_set_parse(const char *name, Mode mode, const void *text, size_t size,
                      char error[LEVEL_ERROR_SIZE]);

// For text that arrives in parts: fill in `text`, and then call own_set_read until it gives false.
// NULL if memory is short.
OwnSet *own_set_create(int32_t id, const char *name, Mode mode, size_t size);
// Reads one more level. False once there is `levels`, or a fault.
bool own_set_read(OwnSet *set);

// Both accept NULL.
OwnSet *own_set_retain(OwnSet *set);
void own_set_release(OwnSet *set);

// The mode that a set is played in when it comes to a room: co-op levels can open a party.
Mode own_set_mode_in(Mode own, Mode room);
// A new reference to the set in that mode, or to the set as it is if memory is short.
OwnSet *own_set_for_room(OwnSet *set, Mode room);

// The most memory that a set of this size takes, and what this one takes or may come to.
size_t own_set_most_memory(size_t size);
size_t own_set_memory(const OwnSet *set);

// The place in `levels` of the file's level at `index`, both from 0. Only a duel plays a level
// with nothing to break; otherwise this gives -1.
int own_set_place(const OwnSet *set, int index);
