#include "tests/desktop/editing.h"

#include "client/app/internals.h"
#include "client/screens/editor/grid.h"

#include <stdio.h>
#include <string.h>

Editor *editor_of(Driver *driver) {
    Editor *editor = app_state_of(driver_app(driver), &EDITOR_SCREEN);
    assert_non_null(editor);
    return editor;
}

Point cell_point(Driver *driver, int col, int row) {
    return rect_center(grid_cell_rect(driver_widget(driver, "Grid"), (Cell){col, row}));
}

static const Level *shown_level(Driver *driver) {
    return document_level(editor_of(driver)->file.document, editor_of(driver)->index);
}

const char *brick_row(Driver *driver, int row) {
    return shown_level(driver)->bricks[row];
}

const char *extra_row(Driver *driver, int row) {
    return shown_level(driver)->extras[row];
}

void drag_cells(Driver *driver, Cell from, Cell to) {
    driver_drag(driver, cell_point(driver, from.col, from.row), cell_point(driver, to.col, to.row));
}

bool is_quitting(Driver *driver) {
    return driver_app(driver)->internals->quitting;
}

bool close_window(Driver *driver) {
    driver_event(driver, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    return is_quitting(driver);
}

const char *folder_path(Driver *driver, const char *name) {
    static char path[MAX_PATH_BYTES];
    snprintf(path, sizeof path, "%s%s", driver_app(driver)->store.folder, name);
    return path;
}

char *get_file(Driver *driver, const char *name) {
    FileContents file;
    assert_int_equal(file_read(folder_path(driver, name), MAX_LEVEL_FILE_SIZE, &file), 0);
    return (char *)file.bytes;
}

void put_file(Driver *driver, const char *name, const char *text) {
    assert_int_equal(platform_save(folder_path(driver, name), text, strlen(text)), PLATFORM_OK);
}

static void count_one(void *context, const char *name) {
    (void)name;
    ++*(int *)context;
}

int count_files(Driver *driver, const char *folder) {
    int count = 0;
    platform_list(folder_path(driver, folder), count_one, &count);
    return count;
}
