#include "client/screens/lab/sweep_view.h"

#include <limits.h>

#define CONTROL_HEIGHT 44.0f
#define COMPACT_CARD_HEIGHT 340.0f
#define GRAB_MARGIN 10.0f
#define NUDGE FIXED(2)
#define POINTER_HINT "Drag the path's ends, or paint bricks"

static const char *const HINTS[] = {
    [SWEEP_HANDLE_NONE] = "Select to move the path or paint",
    [SWEEP_HANDLE_START] = "The arrows move the start",
    [SWEEP_HANDLE_END] = "The arrows move the end",
    [SWEEP_HANDLE_BRUSH] = "The arrows move the brush",
};

// Whole pixels make it easy to aim at exactly a seam or a corner.
static Vec nearest_in_sight(Pane pane, Point point) {
    Rect room = rect_inset(pane.well, 4);
    point =
        (Point){clampf(point.x, room.x, room.x + room.w), clampf(point.y, room.y, room.y + room.h)};
    Vec position = camera_position(pane.camera, point);
    return (Vec){FIXED(divide_rounded(position.x, FIXED_ONE)),
                 FIXED(divide_rounded(position.y, FIXED_ONE))};
}

static void move_handle(SweepLab *lab, SweepHandle handle, Vec position) {
    *(handle == SWEEP_HANDLE_START ? &lab->start : &lab->end) = position;
    lab->preset = NO_PRESET;
}

static SweepHandle handle_under(const SweepLab *lab, Pane pane, Point pointer) {
    float to_start = point_distance(pointer, camera_point(pane.camera, lab->start));
    float to_end = point_distance(pointer, camera_point(pane.camera, lab->end));
    if (fminf(to_start, to_end) <= to_float(lab->radius) * pane.camera.zoom + GRAB_MARGIN) {
        return to_start < to_end ? SWEEP_HANDLE_START : SWEEP_HANDLE_END;
    }
    return rect_contains(pane.well, pointer) ? SWEEP_HANDLE_BRUSH : SWEEP_HANDLE_NONE;
}

// A stroke that begins on a brick erases. A quick one covers many cells between two frames.
static void paint_toward(SweepLab *lab, Vec position, bool begins) {
    enum {
        DABS = 64
    };
    if (begins) {
        lab->brush = position;
        lab->erasing = sweep_lab_has_brick(lab, position);
    }
    Vec stroke = vec_sub(position, lab->brush);
    for (int dab = 0; dab <= DABS; dab++) {
        Vec along = vec_scale(stroke, dab * (FRACTION_ONE / DABS));
        sweep_lab_paint(lab, vec_add(lab->brush, along), !lab->erasing);
    }
    lab->brush = position;
}

static void drag(SweepLab *lab, Pane pane, WidgetState state) {
    if (state.pressed) {
        lab->dragged = handle_under(lab, pane, state.pointer);
    }
    if (lab->dragged == SWEEP_HANDLE_BRUSH && rect_contains(pane.well, state.pointer)) {
        paint_toward(lab, camera_position(pane.camera, state.pointer), state.pressed);
    } else if (lab->dragged == SWEEP_HANDLE_START || lab->dragged == SWEEP_HANDLE_END) {
        move_handle(lab, lab->dragged, nearest_in_sight(pane, state.pointer));
    }
}

static void steer(Ui *ui, SweepLab *lab, Pane pane, Nudge nudge) {
    if (lab->handle == SWEEP_HANDLE_BRUSH) {
        Vec move = {nudge.x * lab->field.cell_width, nudge.y * lab->field.cell_height};
        Vec moved = vec_add(lab->brush, move);
        if (rect_contains(pane.well, camera_point(pane.camera, moved))) {
            lab->brush = moved;
        }
        if (ui_shortcut(ui, SDLK_b, SDL_CONTROLLER_BUTTON_START, "Paint or erase")) {
            paint_toward(lab, lab->brush, true);
        }
    } else if (nudge.x || nudge.y) {
        Vec from = lab->handle == SWEEP_HANDLE_START ? lab->start : lab->end;
        Vec moved = vec_add(from, (Vec){nudge.x * NUDGE, nudge.y * NUDGE});
        move_handle(lab, lab->handle, nearest_in_sight(pane, camera_point(pane.camera, moved)));
    }
}

static Rect card_of(Rect cards, int index) {
    if (cards.w >= 560) {
        return rect_column(cards, index, 2);
    }
    float height = (cards.h - UI_GAP) / 2;
    return (Rect){cards.x, cards.y + (height + UI_GAP) * (float)index, cards.w, height};
}

// Both panes are one widget, since they show the same bricks and path.
static WidgetState work_panes(Ui *ui, SweepLab *lab, Rect cards) {
    WidgetState state = ui_area(ui, cards, "Bricks and path");
    Nudge nudge = take_nudge(ui, state, &lab->handle, SWEEP_HANDLE_BRUSH);
    if (state.pressed) {
        lab->dragged_pane = rect_contains(card_of(cards, 1), state.pointer);
    }
    Pane pane = sweep_pane_layout(lab, card_of(cards, lab->dragged_pane));
    if (state.pressed && rect_contains(pane.well, state.pointer)) {
        ui_keep_drag(ui);
    }
    if (state.held) {
        drag(lab, pane, state);
    } else {
        steer(ui, lab, pane, nudge);
    }
    return state;
}

static void preset_tabs(Ui *ui, SweepLab *lab, Rect row) {
    const char *names[SWEEP_PRESET_COUNT];
    for (int i = 0; i < SWEEP_PRESET_COUNT; i++) {
        names[i] = sweep_preset_name(i);
    }
    int preset = lab->preset;
    bool narrow = row.w < 800;
    preset = narrow && preset == NO_PRESET ? 0 : preset;
    if (narrow ? ui_choice(ui, row, "Example", &preset, names, SWEEP_PRESET_COUNT)
               : ui_tabs(ui, row, &preset, names, SWEEP_PRESET_COUNT)) {
        sweep_lab_load_preset(lab, preset);
    }
}

// Stepping wraps around. Resting on the last step keeps the whole tick in view as the path changes.
static void step_buttons(Ui *ui, SweepLab *lab, int count, Rect row) {
    int move = -ui_shortcut(ui, SDLK_COMMA, SDL_CONTROLLER_BUTTON_X, "Previous");
    move += ui_shortcut(ui, SDLK_PERIOD, SDL_CONTROLLER_BUTTON_Y, "Next");
    move -= ui_button(ui, rect_column(row, 0, 2), "Previous step", BUTTON_PLAIN);
    ui_prefer_next(ui);
    move += ui_button(ui, rect_column(row, 1, 2), "Next step", BUTTON_PRIMARY);
    if (move != 0) {
        int step = (SDL_min(lab->step, count - 1) + move + count) % count;
        lab->step = step == count - 1 ? INT_MAX : step;
    }
}

static void board_controls(Ui *ui, SweepLab *lab, Rect row) {
    if (ui_button(ui, cut_left(&row, 150, UI_GAP), "Clear bricks", BUTTON_PLAIN)) {
        SDL_zeroa(lab->cells);
        lab->preset = NO_PRESET;
    }
    float radius = to_float(lab->radius);
    char shown[16];
    SDL_snprintf(shown, sizeof shown, "%.1f px", radius);
    SliderRange range = {to_float(SWEEP_LAB_LEAST_RADIUS), to_float(SWEEP_LAB_MOST_RADIUS), 0.5f};
    if (ui_slider(ui, row, "Radius", &radius, range, shown)) {
        lab->radius = to_fixed(radius);
        lab->preset = NO_PRESET;
    }
}

static void draw_caption(Canvas *canvas, Rect card, Pane pane, const Caption *caption,
                         Color color) {
    Rect box = {card.x + CARD_PADDING, pane.well.y + pane.well.h + 6, card.w - 2 * CARD_PADDING,
                sweep_caption_height(card) - 8};
    TextStyle heading = {.size = 15, .color = color, .bold = true};
    draw_text(canvas, rect_left(cut_top(&box, 24, 0), 0), heading, caption->heading);
    draw_paragraph(canvas, box, (TextStyle){.size = TEXT_SMALL, .color = THEME_MUTED},
                   caption->text);
}

static void draw_sweep_card(Canvas *canvas, const SweepLab *lab, const SweepTrace *trace, Rect card,
                            float glow) {
    SweepStep step;
    sweep_lab_step(lab, trace, &step);
    char progress[32];
    SDL_snprintf(progress, sizeof progress, "Step %d of %d", step.number + 1,
                 trace_step_count(trace));
    Pane pane = sweep_pane_layout(lab, card);
    Caption caption = caption_for_step(trace, &step);
    draw_card(canvas, card, "The sweep", THEME_ACCENT, glow);
    draw_card_note(canvas, card, THEME_TEXT, progress);
    sweep_pane_draw_step(canvas, lab, pane, trace, &step);
    draw_caption(canvas, card, pane, &caption, THEME_TEXT);
}

static void draw_naive_card(Canvas *canvas, const SweepLab *lab, const SweepTrace *trace, Rect card,
                            WidgetState state) {
    NaiveResult naive = sweep_lab_naive(lab);
    Pane pane = sweep_pane_layout(lab, card);
    Caption caption = caption_for_naive(lab, trace, naive);
    draw_card(canvas, card, "End-point test", THEME_BAD, state.glow);
    const char *hint = state.focused && !state.hovered ? HINTS[lab->handle] : POINTER_HINT;
    draw_card_note(canvas, card, lab->handle ? THEME_GOOD : THEME_MUTED,
                   canvas_is_compact(canvas) ? "Drag or paint" : hint);
    sweep_pane_draw_naive(canvas, lab, pane, naive);
    draw_caption(canvas, card, pane, &caption, THEME_TEXT);
}

void sweep_view_frame(Ui *ui, Canvas *canvas, SweepLab *lab, Rect page) {
    preset_tabs(ui, lab, cut_top(&page, CONTROL_HEIGHT, UI_GAP));
    Rect steps, board;
    if (canvas_is_upright(canvas)) {
        steps = cut_top(&page, CONTROL_HEIGHT, UI_GAP);
        page = ui_at_least(ui, page, 2 * (COMPACT_CARD_HEIGHT + UI_GAP) + CONTROL_HEIGHT);
        board = cut_bottom(&page, CONTROL_HEIGHT, UI_GAP);
    } else {
        bool compact = canvas_is_compact(canvas);
        Rect controls = (compact ? cut_top : cut_bottom)(&page, CONTROL_HEIGHT, UI_GAP);
        steps = rect_column(controls, 0, 2);
        board = rect_column(controls, 1, 2);
        page = ui_at_least(ui, page, COMPACT_CARD_HEIGHT - UI_GAP);
    }
    WidgetState state = work_panes(ui, lab, page);

    SweepTrace trace;
    sweep_lab_trace(lab, &trace);
    step_buttons(ui, lab, trace_step_count(&trace), steps);
    draw_sweep_card(canvas, lab, &trace, card_of(page, 0), state.glow);
    draw_naive_card(canvas, lab, &trace, card_of(page, 1), state);
    board_controls(ui, lab, board);
}
