#include "client/screens/editor/grid.h"

#include "client/ui/frame.h"

#define AIM_DELAY MILLISECONDS(350)
#define AIM_GEARING 0.5f // of the cursor's move to the finger's
#define RESTING_SLOP 8.0f

static Cell cell_at(Rect grid, Point point) {
    return cell_clamp((Cell){(int)floorf((point.x - grid.x) / grid.w * LEVEL_COLS),
                             (int)floorf((point.y - grid.y) / grid.h * LEVEL_ROWS)});
}

// A stroke that a key or a tap began goes on.
static void start_stroke(Editor *editor, Point point, Grip grip) {
    editor->grip = grip;
    if (!editor->tools.in_stroke) {
        tools_press(&editor->tools, cell_at(editor->grid, point), grip == GRIP_ERASING);
    }
}

static void take_grip(App *app, Editor *editor, WidgetState state) {
    if (state.pressed && ui_uses_touch(app->ui)) {
        editor->grip = GRIP_RESTING;
        editor->grip_start = state.pointer;
        editor->grip_at = app->now;
        ui_keep_drag(app->ui);
    } else if (state.pressed) {
        start_stroke(editor, state.pointer, GRIP_DRAWING);
    } else if (state.hovered && ui_press(app->ui).right_click) {
        start_stroke(editor, state.pointer, GRIP_ERASING);
    }
}

// A finger is wider than a cell. One that moves at once draws, and one that rests first aims, and
// taps where it lifts.
static void watch_resting_finger(App *app, Editor *editor, Point finger) {
    if (point_distance(finger, editor->grip_start) > RESTING_SLOP) {
        start_stroke(editor, editor->grip_start, GRIP_DRAWING);
    } else if (app->now - editor->grip_at >= AIM_DELAY) {
        editor->grip = GRIP_AIMING;
    }
    ui_keep_animating(app->ui);
}

static void follow_pointer(App *app, Editor *editor, WidgetState state) {
    Tools *tools = &editor->tools;
    if (editor->grip == GRIP_NONE) {
        take_grip(app, editor, state);
    }
    if (editor->grip == GRIP_RESTING) {
        watch_resting_finger(app, editor, state.pointer);
    }
    bool taps = editor->grip == GRIP_RESTING || editor->grip == GRIP_AIMING;
    if (editor->grip != GRIP_NONE || state.hovered) {
        float share = editor->grip == GRIP_AIMING ? AIM_GEARING : 0;
        Point point = taps ? point_mix(editor->grip_start, state.pointer, share) : state.pointer;
        tools_drag(tools, cell_at(editor->grid, point));
    }
    bool holds = editor->grip == GRIP_ERASING ? ui_right_button_is_down(app->ui)
                                              : state.held && !state.released;
    if (editor->grip != GRIP_NONE && !holds) {
        editor->grip = GRIP_NONE;
        if (!taps) {
            tools_release(tools);
        } else if (state.released) {
            tools_tap(tools);
        }
    }
}

// With Shift, the pencil and the eraser work as they go, and a selection comes along.
static void step_cursor(Tools *tools, int cols, int rows, bool shifted) {
    bool is_stroke = shifted && !tools->in_stroke &&
                     (tools->tool == TOOL_PENCIL || tools->tool == TOOL_ERASER ||
                      area_contains(tools->selection.area, tools->cursor));
    if (is_stroke) {
        tools_press(tools, tools->cursor, false);
    }
    tools_drag(tools, (Cell){tools->cursor.col + cols, tools->cursor.row + rows});
    if (is_stroke) {
        tools_release(tools);
    }
}

static void follow_keys(Ui *ui, Tools *tools, WidgetState state) {
    static const struct {
        UiCommand command;
        SDL_Keycode key;
        int cols, rows;
    } ARROWS[] = {{UI_LEFT, SDLK_LEFT, -1, 0},
                  {UI_RIGHT, SDLK_RIGHT, 1, 0},
                  {UI_UP, SDLK_UP, 0, -1},
                  {UI_DOWN, SDLK_DOWN, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(ARROWS); i++) {
        bool shifted = ui_key(ui, ARROWS[i].key, KMOD_SHIFT);
        if (shifted || ui_take(ui, ARROWS[i].command)) {
            step_cursor(tools, ARROWS[i].cols, ARROWS[i].rows, shifted);
        }
    }
    if (state.activated && !state.held) {
        tools_tap(tools);
    }
}

void grid_frame(App *app, Editor *editor, Rect area) {
    Ui *ui = app->ui;
    editor->grid = grid_place(app->canvas, area, editor_mode(editor));
    if (editor->focuses_grid) {
        editor->focuses_grid = false;
        ui_focus_next(ui);
    }
    ui_prefer_next(ui);
    WidgetState state = ui_area(ui, editor->grid, "Grid");
    follow_pointer(app, editor, state);
    if (state.focused) {
        follow_keys(ui, &editor->tools, state);
    }
    editor_commit(editor);
    bool points = ui_uses_mouse(ui) || ui_uses_touch(ui);
    editor->shows_cursor = editor->grip != GRIP_NONE || editor->tools.in_stroke ||
                           (points ? state.hovered && !state.released : state.focused);
    grid_draw(app, editor);
}
