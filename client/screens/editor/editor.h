// The level editor's state, which its screens and panels share, and the steps that change it as a
// whole: going to a level, saving, and putting one set in the place of another.
#pragma once

#include "client/screens/editor/drafts.h"
#include "client/ui/frame.h"
#include "common/levels/edit/tools.h"
#include "common/levels/play_test.h"

typedef enum EditorDialog {
    DIALOG_NONE,
    DIALOG_MENU,
    DIALOG_KEYS,
    DIALOG_PALETTE,
    DIALOG_DETAILS,
    DIALOG_FRIENDS,
    DIALOG_RECOVER,
    DIALOG_UNSAVED,
    DIALOG_OVERWRITE,
    DIALOG_FAULTS,
} EditorDialog;

// What holds the grid, and how.
typedef enum Grip {
    GRIP_NONE,
    GRIP_RESTING, // a finger that may yet tap, draw or aim
    GRIP_AIMING,  // one that rested, and now moves the cursor slowly
    GRIP_DRAWING,
    GRIP_ERASING, // the right button
} Grip;

// What waits until the player has said what becomes of unsaved changes.
typedef struct EditorDeparture {
    bool quits;   // the program
    bool closes;  // or the editor
    SetFile file; // or else this one comes next, if it is open
    int level;
    char draft_id[DRAFT_ID_SIZE]; // that `file` came from, or empty
} EditorDeparture;

typedef struct Editor {
    SetFile file;
    DraftKeeper draft;
    int index; // of the level that is shown
    Tools tools;

    bool has_trial; // of the level as it is now
    Trial trial;
    uint32_t trials;
    bool is_playing;   // the screens above are a game of the level
    bool is_over_room; // and the player has not gone back to the room

    EditorDialog dialog;
    EditorDeparture departure;
    char save_path[MAX_PATH_BYTES];                                  // for DIALOG_OVERWRITE
    FoundDraft offered;                                              // for DIALOG_RECOVER
    char address[MAX_FIELD_SIZE];                                    // for DIALOG_FRIENDS
    char title[LEVEL_TEXT_SIZE], author[LEVEL_TEXT_SIZE], number[8]; // for DIALOG_DETAILS

    List levels;
    int revealed; // the index that the list last scrolled to
    Grip grip;
    Point grip_start;
    Micros grip_at;
    bool shows_cursor, focuses_grid;
    Rect grid; // where the cells were last drawn
    int tip;   // the EditorAction whose name to show at `tip_place` in this frame, or -1
    Rect tip_place;
} Editor;

// These take the Editor.
extern const Screen LEVELS_SCREEN;
extern const Screen LIBRARY_SCREEN;
extern const Screen OPEN_SET_SCREEN;
extern const Screen SAVE_SET_SCREEN;

Mode editor_mode(const Editor *editor);
// Shows the document's level at `index`, or the nearest.
void editor_go_to(Editor *editor, int index);
// Records what the tools have done as one step to undo, unless they are in the middle of it.
void editor_commit(Editor *editor);
// Puts it after the present level, or in the place of a set's only, blank one.
void editor_add_copy(App *app, Editor *editor, const Level *level);
// Goes to the new level, or says why there is none.
void editor_show_added(App *app, Editor *editor, bool added);

// Each of these asks first if that would lose changes.
void editor_close(App *app, Editor *editor);
void editor_quit(App *app, Editor *editor);
void editor_new(App *app, Editor *editor, Mode mode);
// These two tell the player of a fault, and then give false.
bool editor_open(App *app, Editor *editor, const char *path);
bool editor_recover(App *app, Editor *editor, const char *draft_id);
// Asks whether to recover the newest draft, if there is one. With a `path`, one of that file.
void editor_offer_draft(App *app, Editor *editor, const char *path);
// Screen.open_file for a screen over the editor, whose state starts with a pointer to the Editor.
bool editor_open_and_return(App *app, void *state, const char *path);
// The answers. The first goes on with the departure, and loses any changes.
void editor_depart(App *app, Editor *editor);
void editor_stay(Editor *editor);

// Asks for a name if the set has no file, and before it overwrites anything. A departure follows.
void editor_save(App *app, Editor *editor);
void editor_save_to(App *app, Editor *editor, const char *path);
// Saves to `save_path` without asking.
void editor_overwrite(App *app, Editor *editor);
