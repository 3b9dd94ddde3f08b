// What the tests of the level editor share.
#pragma once

#include "client/screens/editor/editor.h"
#include "tests/desktop/driver.h"

Editor *editor_of(Driver *driver);
// The middle of a cell, on the canvas.
Point cell_point(Driver *driver, int col, int row);
// A row of the shown level, as the document holds it.
const char *brick_row(Driver *driver, int row);
const char *extra_row(Driver *driver, int row);
void drag_cells(Driver *driver, Cell from, Cell to);
// Presses the window's close button, and returns whether the program is about to end.
bool close_window(Driver *driver);
bool is_quitting(Driver *driver);
// A file in the driver's folder. The result lasts until the next call.
const char *folder_path(Driver *driver, const char *name);
// Both are relative to that folder. The caller frees the text.
char *get_file(Driver *driver, const char *name);
void put_file(Driver *driver, const char *name, const char *text);
int count_files(Driver *driver, const char *folder);
