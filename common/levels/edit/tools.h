// The editor's tools, at work on one level. A stroke is a press, any number of drags and a
// release, whether a mouse, a finger or keys make it.
#pragma once

#include "common/levels/edit/drawing.h"

typedef enum Tool {
    TOOL_PENCIL,
    TOOL_ERASER,
    TOOL_FILL,
    TOOL_LINE,
    TOOL_BOX,
    TOOL_SOLID_BOX,
    TOOL_SELECT,
    TOOL_PICK,
    TOOL_COUNT,
} Tool;

typedef struct Selection {
    Area area; // empty if there is none
    // Once it has moved, it lies over `beneath`, and moving on uncovers what it hid.
    bool is_lifted;
    Clip lifted;
    Level beneath;
} Selection;

// Plain data.
typedef struct Tools {
    Tool tool;
    GridLayer layer;
    char codes[GRID_LAYER_COUNT]; // what is painted in each layer
    Symmetry symmetry;
    Cell cursor;
    Level level; // with the stroke so far
    Selection selection;
    Clip clipboard;

    bool in_stroke;
    bool erases, moves; // what this stroke does
    Cell anchor;
    Level level_before;
    Selection selection_before;
} Tools;

Tools tools_make(void);
// Works on another level, or on one that has been changed elsewhere. Nothing is then selected.
void tools_load(Tools *tools, const Level *level);
// Ends the selection.
void tools_choose(Tools *tools, Tool tool);
// Takes up the pencil too, unless the tool already paints.
void tools_set_brush(Tools *tools, Brush brush);

// With `erases`, a tool that paints erases instead.
void tools_press(Tools *tools, Cell cell, bool erases);
// Moves the cursor, and with it any stroke.
void tools_drag(Tools *tools, Cell cell);
void tools_release(Tools *tools);
// Takes back the stroke, if there is one.
void tools_cancel(Tools *tools);
// For a key or a tap, at the cursor. A line, a box, a selection and a move each take two.
void tools_tap(Tools *tools);

bool tools_has_selection(const Tools *tools);
void tools_select(Tools *tools, Area area);
// With no selection, these two act on the whole level.
void tools_flip(Tools *tools, bool left_right);
void tools_copy(Tools *tools);
// These two do nothing if there is no selection, or nothing was copied. What is pasted is
// selected, and lies at the cursor, or as near as it fits.
void tools_delete(Tools *tools);
void tools_paste(Tools *tools);
