#include "client/screens/editor/grid.h"

#include "client/board/art.h"
#include "client/screens/editor/play.h"
#include "common/game/bricks.h"
#include "common/game/modes.h"

#define BORDER 4.0f
#define PADDLE_ROOM 30.0f
#define TALLEST_CELL 0.8f // of its width, on a small screen, where a finger needs the room
#define LOUPE_CELL_WIDTH 40.0f
#define LOUPE_CELL_HEIGHT 26.0f
#define LOUPE_GAP 52.0f

enum {
    LOUPE_COLS = 5,
    LOUPE_ROWS = 3,
};

// The room above and below the cells, where a paddle shows which ends are open.
static float room_at(Canvas *canvas, Mode mode, Side side) {
    bool is_open = side == SIDE_BOTTOM || mode_info(mode)->sides > 1;
    return is_open && !canvas_is_compact(canvas) ? PADDLE_ROOM : BORDER;
}

Rect grid_place(Canvas *canvas, Rect area, Mode mode) {
    cut_top(&area, room_at(canvas, mode, SIDE_TOP), 0);
    cut_bottom(&area, room_at(canvas, mode, SIDE_BOTTOM), 0);
    float pixel = canvas_pixel(canvas);
    float width = fminf((area.w - 2 * BORDER) / LEVEL_COLS, 2 * area.h / LEVEL_ROWS);
    float height =
        canvas_is_compact(canvas) ? fminf(area.h / LEVEL_ROWS, width * TALLEST_CELL) : width / 2;
    width = fmaxf(floorf(width / pixel), 1) * pixel;
    height = fmaxf(floorf(height / pixel), 1) * pixel;
    Rect grid = rect_around(rect_center(area), width * LEVEL_COLS, height * LEVEL_ROWS);
    return (Rect){roundf(grid.x / pixel) * pixel, roundf(grid.y / pixel) * pixel, grid.w, grid.h};
}

float grid_height(Canvas *canvas, Rect grid, Mode mode) {
    return room_at(canvas, mode, SIDE_TOP) + grid.h + room_at(canvas, mode, SIDE_BOTTOM) + 1;
}

static void draw_field(Canvas *canvas, Rect grid, Mode mode) {
    float above = room_at(canvas, mode, SIDE_TOP);
    float below = room_at(canvas, mode, SIDE_BOTTOM);
    Rect field = {grid.x - BORDER, grid.y - above, grid.w + 2 * BORDER, above + grid.h + below};
    draw_rect(canvas, field, 8, THEME_WELL);
    draw_outline(canvas, field, 8, 1.5f, THEME_LINE);
    Point middle = rect_center(grid);
    if (below > BORDER) {
        draw_paddle(canvas, rect_around(point_add(middle, 0, (grid.h + below) / 2), 72, 9), 0);
    }
    if (above > BORDER) {
        draw_paddle(canvas, rect_around(point_add(middle, 0, -(grid.h + above) / 2), 72, 9), 1);
    }
}

static void draw_rules(Canvas *canvas, Rect grid) {
    float pixel = canvas_pixel(canvas);
    Color faint = color_fade(THEME_LINE, 0.5f);
    for (int col = 0; col <= LEVEL_COLS; col++) {
        Rect line = {grid_cell_rect(grid, (Cell){col, 0}).x, grid.y, pixel, grid.h};
        draw_rect(canvas, line, 0, col == LEVEL_COLS / 2 ? THEME_LINE : faint);
    }
    for (int row = 0; row <= LEVEL_ROWS; row++) {
        Rect line = {grid.x, grid_cell_rect(grid, (Cell){0, row}).y, grid.w, pixel};
        draw_rect(canvas, line, 0, row == LEVEL_ROWS / 2 ? THEME_LINE : faint);
    }
}

// A brick keeps its shape, so its colour fills the rest of a taller cell.
static void draw_cell_brick(Canvas *canvas, Rect cell, char code, float opacity) {
    if (cell.h > cell.w / 2 + 1 && !(brick_kind(code)->traits & BRICK_INVISIBLE)) {
        draw_rect(canvas, rect_inset(cell, 0.7f), 2.5f,
                  color_fade(color_darken(brick_color(code), 0.24f), opacity * opacity));
    }
    draw_tinted_brick(canvas, rect_around(rect_center(cell), cell.w, cell.w / 2), code,
                      color_fade(THEME_WHITE, opacity));
}

static void draw_hidden_extra(Canvas *canvas, Rect cell, char code, float size) {
    float radius = fminf(cell.w / 3, cell.h / 2) * size;
    draw_rect(canvas, rect_around(rect_center(cell), 3 * radius + 3, 2 * radius + 3), radius,
              THEME_WELL);
    draw_extra(canvas, rect_center(cell), radius, code);
}

// While extras are painted, they stand out from dimmed bricks.
static void draw_cells(Canvas *canvas, Rect grid, const Level *level, GridLayer layer) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            Rect cell = grid_cell_rect(grid, (Cell){col, row});
            char extra = level_code_at(level, GRID_EXTRAS, (Cell){col, row});
            if (level->bricks[row][col] != '.') {
                draw_cell_brick(canvas, cell, level->bricks[row][col],
                                layer == GRID_EXTRAS ? 0.5f : 1);
            }
            if (extra != '.') {
                draw_hidden_extra(canvas, cell, extra, layer == GRID_EXTRAS ? 0.86f : 0.68f);
            }
        }
    }
}

// The marks differ in shape as well as in colour: a cross, and a bar.
static void mark_unreachable(Canvas *canvas, Rect cell, bool is_sealed) {
    Color color = is_sealed ? THEME_BAD : THEME_WARNING;
    Point center = rect_center(cell);
    float arm = cell.h * 0.15f;
    float width = fmaxf(1.5f, cell.h * 0.085f);
    draw_rect(canvas, rect_inset(cell, 0.5f), 2, color_fade(THEME_WELL, 0.55f));
    draw_outline(canvas, rect_inset(cell, 1), 3, 1.2f, color);
    draw_disc(canvas, center, cell.h * 0.36f, color);
    if (is_sealed) {
        draw_line(canvas, point_add(center, -arm, -arm), point_add(center, arm, arm), width,
                  THEME_INK);
        draw_line(canvas, point_add(center, -arm, arm), point_add(center, arm, -arm), width,
                  THEME_INK);
    } else {
        draw_line(canvas, point_add(center, -arm * 1.3f, 0), point_add(center, arm * 1.3f, 0),
                  width, THEME_INK);
    }
}

static void mark_stall(Canvas *canvas, Rect cell, TrialCell stall) {
    if (stall.stall < SHORTEST_STALL && !stall.demolished) {
        return;
    }
    Color color = stall.demolished || stall.stall >= LONG_STALL ? THEME_BAD : THEME_WARNING;
    draw_halo(canvas, cell, 3, cell.h * 0.7f, color_fade(color, 0.55f));
    draw_rect(canvas, rect_inset(cell, 0.5f), 3, color);
    TextStyle style = {.size = clampf(cell.h * 0.55f, 10, 15),
                       .color = THEME_INK,
                       .bold = true,
                       .align = ALIGN_CENTER};
    if (stall.stall < SHORTEST_STALL) {
        draw_text(canvas, rect_center(cell), style, cell.w >= 34 ? "help" : "!");
    } else {
        draw_textf(canvas, rect_center(cell), style, "%d%s", stall.stall / TICK_RATE,
                   cell.w >= 34 ? " s" : "");
    }
}

static void draw_marks(Canvas *canvas, Rect grid, const Editor *editor) {
    Unreachable found = level_unreachable(&editor->tools.level, editor_mode(editor));
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            Cell cell = {col, row};
            bool is_sealed = cell_set_has(&found.sealed, cell);
            if (is_sealed || cell_set_has(&found.walled, cell)) {
                mark_unreachable(canvas, grid_cell_rect(grid, cell), is_sealed);
            }
        }
    }
}

// The level lies dim under the bricks that the bot has yet to break.
static void draw_trial(Canvas *canvas, Rect grid, const Trial *trial) {
    draw_rect(canvas, grid, 0, color_fade(THEME_WELL, trial_is_over(trial) ? 0.5f : 0.8f));
    if (!trial_is_over(trial)) {
        Level standing;
        trial_bricks(trial, &standing);
        draw_cells(canvas, grid, &standing, GRID_BRICKS);
    }
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            mark_stall(canvas, grid_cell_rect(grid, (Cell){col, row}), trial->map[row][col]);
        }
    }
}

static void draw_axes(Canvas *canvas, Rect grid, Symmetry symmetry) {
    Point middle = rect_center(grid);
    Color color = color_fade(THEME_ACCENT, 0.75f);
    if (symmetry == SYMMETRY_LEFT_RIGHT || symmetry == SYMMETRY_FOUR_WAYS) {
        draw_dashes(canvas, (Point){middle.x, grid.y}, (Point){middle.x, grid.y + grid.h}, 1.5f, 6,
                    color);
    }
    if (symmetry == SYMMETRY_FOUR_WAYS) {
        draw_dashes(canvas, rect_left(grid, 0), rect_right(grid, 0), 1.5f, 6, color);
    }
    if (symmetry == SYMMETRY_HALF_TURN) {
        draw_disc(canvas, middle, 2.5f, color);
        draw_arc(canvas, middle, 8, 0, TAU * 0.35f, 1.8f, color);
        draw_arc(canvas, middle, 8, TAU * 0.5f, TAU * 0.85f, 1.8f, color);
    }
}

static void draw_selection(Canvas *canvas, Rect rect) {
    Point corners[] = {{rect.x, rect.y},
                       {rect.x + rect.w, rect.y},
                       {rect.x + rect.w, rect.y + rect.h},
                       {rect.x, rect.y + rect.h}};
    draw_rect(canvas, rect, 0, color_fade(THEME_ACCENT, 0.16f));
    draw_outline(canvas, rect_inset(rect, -1.5f), 0, 3, THEME_WELL);
    for (int i = 0; i < 4; i++) {
        draw_dashes(canvas, corners[i], corners[(i + 1) % 4], 2, 5, THEME_TEXT);
    }
}

// The cursor and its mirror images, each with a faint picture of what it would paint.
static void draw_cursor(Canvas *canvas, Rect grid, const Tools *tools) {
    bool draws = tools->tool != TOOL_SELECT && tools->tool != TOOL_PICK;
    Brush brush = {tools->layer, tools->codes[tools->layer]};
    bool paints = draws && tools->tool != TOOL_ERASER && brush.code != '.' && !tools->in_stroke;
    CellSet images = cell_set_mirror(cell_set_line(tools->cursor, tools->cursor),
                                     draws ? tools->symmetry : SYMMETRY_NONE);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            Cell cell = {col, row};
            if (!cell_set_has(&images, cell)) {
                continue;
            }
            Rect rect = grid_cell_rect(grid, cell);
            canvas_push(canvas);
            canvas_fade(canvas, 0.5f);
            if (paints && brush.layer == GRID_BRICKS) {
                draw_cell_brick(canvas, rect, brush.code, 1);
            } else if (paints && level_can_hide_extra(&tools->level, cell)) {
                draw_hidden_extra(canvas, rect, brush.code, 0.86f);
            }
            draw_outline(canvas, rect_inset(rect, -1), 4, 1.5f, THEME_TEXT);
            canvas_pop(canvas);
        }
    }
    Rect rect = grid_cell_rect(grid, tools->cursor);
    draw_outline(canvas, rect_inset(rect, -3), 6, 4, THEME_WELL);
    draw_outline(canvas, rect_inset(rect, -2), 5, 2, THEME_TEXT);
}

static void draw_contents(Canvas *canvas, Rect grid, const Editor *editor) {
    const Tools *tools = &editor->tools;
    draw_rules(canvas, grid);
    draw_cells(canvas, grid, &tools->level, tools->layer);
    draw_marks(canvas, grid, editor);
    if (editor->has_trial) {
        draw_trial(canvas, grid, &editor->trial);
    } else {
        draw_axes(canvas, grid, tools->symmetry);
    }
    if (tools_has_selection(tools)) {
        draw_selection(canvas, grid_area_rect(grid, tools->selection.area));
    }
    if (editor->shows_cursor && !editor->has_trial) {
        draw_cursor(canvas, grid, tools);
    }
}

void grid_draw(App *app, const Editor *editor) {
    draw_field(app->canvas, editor->grid, editor_mode(editor));
    draw_contents(app->canvas, editor->grid, editor);
}

void grid_draw_loupe(App *app, const Editor *editor) {
    if (editor->grip == GRIP_NONE || editor->grip == GRIP_RESTING || !ui_uses_touch(app->ui)) {
        return;
    }
    Canvas *canvas = app->canvas;
    Cell cursor = editor->tools.cursor;
    Point finger = rect_center(grid_cell_rect(editor->grid, cursor));
    Rect loupe = rect_around(finger, LOUPE_COLS * LOUPE_CELL_WIDTH, LOUPE_ROWS * LOUPE_CELL_HEIGHT);
    float width = canvas_bounds(canvas).w;
    loupe.y -= LOUPE_GAP + loupe.h / 2;
    if (loupe.y < BORDER) {
        loupe.y = BORDER;
        loupe.x += (finger.x < width / 2 ? 1.0f : -1.0f) * (loupe.w + LOUPE_GAP) / 2;
    }
    loupe.x = clampf(loupe.x, BORDER, width - loupe.w - BORDER);

    Point middle = rect_center(loupe);
    Rect grid = {middle.x - LOUPE_CELL_WIDTH * ((float)cursor.col + 0.5f),
                 middle.y - LOUPE_CELL_HEIGHT * ((float)cursor.row + 0.5f),
                 LOUPE_CELL_WIDTH * LEVEL_COLS, LOUPE_CELL_HEIGHT * LEVEL_ROWS};
    draw_halo(canvas, rect_inset(loupe, -3), 6, 20, THEME_WELL);
    draw_rect(canvas, rect_inset(loupe, -3), 6, THEME_WELL);
    canvas_push(canvas);
    canvas_clip(canvas, loupe);
    draw_contents(canvas, grid, editor);
    canvas_pop(canvas);
    draw_outline(canvas, rect_inset(loupe, -3), 6, 2,
                 editor->grip == GRIP_AIMING ? THEME_ACCENT : THEME_MUTED);
}
