// Everything that a button or a key does in the editor. Each action is one row of a table.
#pragma once

#include "client/screens/editor/editor.h"

typedef enum EditorAction {
    // The first TOOL_COUNT actions choose that Tool.
    EDIT_MIRROR = TOOL_COUNT,
    EDIT_FLIP_ACROSS,
    EDIT_FLIP_DOWN,
    EDIT_COPY,
    EDIT_PASTE,
    EDIT_DELETE,
    EDIT_CUT,
    EDIT_SELECT_ALL,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_SWITCH_LAYER,
    EDIT_NEXT_BRUSH,
    EDIT_PREVIOUS_BRUSH,

    EDIT_ADD_LEVEL,
    EDIT_DUPLICATE_LEVEL,
    EDIT_LIBRARY,
    EDIT_MOVE_EARLIER,
    EDIT_MOVE_LATER,
    EDIT_REMOVE_LEVEL,
    EDIT_DETAILS,
    EDIT_NEXT_LEVEL,
    EDIT_PREVIOUS_LEVEL,

    EDIT_PLAY,
    EDIT_TRIAL,
    EDIT_FRIENDS,

    EDIT_SAVE,
    EDIT_SAVE_AS,
    EDIT_OPEN,
    EDIT_KEYS,
    EDIT_MENU,
    EDIT_BACK,
    EDIT_ACTION_COUNT,
} EditorAction;

enum {
    KEY_NAME_SIZE = 32,
};

const char *editor_action_label(EditorAction action);
// "Ctrl+Z" and the like. It is empty if the action has no key.
void action_key_name(EditorAction action, char name[KEY_NAME_SIZE]);
void action_run(App *app, Editor *editor, EditorAction action);
// Runs the action whose key was pressed, if it is from `first` to `last`.
void actions_take_keys(App *app, Editor *editor, EditorAction first, EditorAction last);

// A button with the action's icon and, if it is wide enough, its label.
void action_button(App *app, Editor *editor, Rect rect, EditorAction action);
// The label and key of the button that the player points at. Call it after the buttons.
void actions_draw_tip(App *app, Editor *editor);
