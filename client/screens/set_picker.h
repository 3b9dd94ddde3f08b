// Choosing a level set, from a list that can be searched: the player's own, then the server's.
#pragma once

#include "client/app/session.h"
#include "client/profile/level_folder.h"

#define SET_PICKER_HEIGHT 300.0f // the least that is of use

typedef enum SetSource {
    SET_OF_ROOM,   // the room's own
    SET_OPENED,    // from a file that was picked or dropped
    SET_IN_FOLDER, // the player's level folder
} SetSource;

// A row above the server's.
typedef struct OwnRow {
    SetSource source;
    char name[SET_NAME_SIZE];
    int file; // in SetPicker.files
} OwnRow;

// Starts zeroed.
typedef struct SetPicker {
    char search[SET_NAME_SIZE];
    int first; // of the page
    List list;
    bool has_asked;
    Mode mode;         // that was asked about
    uint32_t received; // ClientState.sets_received, when the list was last taken up
    bool has_list;

    bool offers_own;
    SetFiles files;
    OwnSet *opened; // or NULL
    int own_count;
    OwnRow own_rows[2 + MAX_LISTED_SETS];
    int taken;                    // the row that the settings follow, or -1
    OwnSet *chosen;               // NULL unless it is one that the player would send
    bool chose_opened;            // `chosen` has the text of `opened`
    char error[LEVEL_ERROR_SIZE]; // why the chosen file cannot be played, or empty
    Preview preview;              // of `chosen`
} SetPicker;

void set_picker_destroy(SetPicker *picker);

// Among the server's sets alone. `set` is the chosen one's name. Returns whether it changed.
bool set_picker_frame(App *app, SetPicker *picker, Rect area, Mode mode, char set[SET_NAME_SIZE]);
// Among the player's own too. Returns whether the settings now name another set.
bool set_picker_frame_with_own(App *app, SetPicker *picker, Rect area, RoomSettings *settings);
// Chooses the set in a file that was picked or dropped, and its mode. False after a toast.
bool set_picker_open(App *app, SetPicker *picker, const char *path, RoomSettings *settings);

// The set that has to be sent for these settings, or NULL.
OwnSet *set_picker_own_set(const SetPicker *picker, const RoomSettings *settings);
// NULL, or why the set that these settings name cannot be played.
const char *set_picker_error(const SetPicker *picker, const RoomSettings *settings);

void set_picker_ask_preview(App *app, SetPicker *picker, const RoomSettings *settings, int level);
const Preview *set_picker_preview(const App *app, const SetPicker *picker,
                                  const RoomSettings *settings);
