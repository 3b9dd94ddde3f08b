// Choosing one of the server's level sets, from a list that can be searched.
#pragma once

#include "client/app/session.h"

#define SET_PICKER_HEIGHT 300.0f // the least that is of use

// Starts zeroed.
typedef struct SetPicker {
    char search[SET_NAME_SIZE];
    int first; // of the page
    List list;
    bool has_asked;
    Mode mode;         // that was asked about
    uint32_t received; // ClientState.sets_received, when the list was last taken up
    bool has_list;
} SetPicker;

// `set` is the chosen one's name. Returns whether it changed.
bool set_picker_frame(App *app, SetPicker *picker, Rect area, Mode mode, char set[SET_NAME_SIZE]);
