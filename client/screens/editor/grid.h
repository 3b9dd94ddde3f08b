// The level's cells on the screen: grid_view.c draws them, and grid_input.c works the tools.
#pragma once

#include "client/screens/editor/editor.h"

// Fits the grid into `area`, acts on the player's input, and draws the result.
void grid_frame(App *app, Editor *editor, Rect area);

// Where the cells go in `area`, with room for their frame.
Rect grid_place(Canvas *canvas, Rect area, Mode mode);
// The height of those cells with their frame.
float grid_height(Canvas *canvas, Rect grid, Mode mode);
void grid_draw(App *app, const Editor *editor);
// The cells around the cursor, enlarged, clear of the finger that hides them.
void grid_draw_loupe(App *app, const Editor *editor);

static inline Rect grid_area_rect(Rect grid, Area area) {
    float width = grid.w / LEVEL_COLS;
    float height = grid.h / LEVEL_ROWS;
    return (Rect){grid.x + width * (float)area.col, grid.y + height * (float)area.row,
                  width * (float)area.cols, height * (float)area.rows};
}

static inline Rect grid_cell_rect(Rect grid, Cell cell) {
    return grid_area_rect(grid, (Area){cell.col, cell.row, 1, 1});
}
