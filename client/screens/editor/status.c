#include "client/screens/editor/status.h"

#include "client/screens/editor/palette.h"
#include "client/screens/widgets.h"
#include "common/game/bricks.h"

#include <stdio.h>

enum {
    LINE_SIZE = 160,
};

static const char *const MOUSE_HINTS[TOOL_COUNT] = {
    [TOOL_PENCIL] = "Drag to draw. The right button erases.",
    [TOOL_ERASER] = "Drag to erase.",
    [TOOL_FILL] = "Click to fill an area.",
    [TOOL_LINE] = "Drag from one end to the other.",
    [TOOL_BOX] = "Drag from corner to corner.",
    [TOOL_SOLID_BOX] = "Drag from corner to corner.",
    [TOOL_SELECT] = "Drag to select, then drag that to move it.",
    [TOOL_PICK] = "Click a cell to paint with what it holds.",
};

static const char *const TOUCH_HINTS[TOOL_COUNT] = {
    [TOOL_PENCIL] = "Draw: tap or drag. Hold to aim, then lift.",
    [TOOL_ERASER] = "Erase: tap or drag. Hold to aim, then lift.",
    [TOOL_FILL] = "Fill: tap an area. Hold to aim, then lift.",
    [TOOL_LINE] = "Line: drag, or tap both ends.",
    [TOOL_BOX] = "Box: drag, or tap two corners.",
    [TOOL_SOLID_BOX] = "Solid box: drag, or tap two corners.",
    [TOOL_SELECT] = "Select: drag a box, then drag it to move it.",
    [TOOL_PICK] = "Pick: tap a cell to paint with what it holds.",
};

static const char *const SYMMETRIES[SYMMETRY_COUNT] = {"", "Mirror: left and right",
                                                       "Mirror: half turn", "Mirror: four ways"};

static Color report_trial(const Editor *editor, char text[LINE_SIZE]) {
    const PlayTest *totals = &editor->trial.totals;
    const MatchStatus *status = &editor->trial.world.scene.status;
    int seconds = totals->longest_level / TICK_RATE;
    if (editor_mode(editor) == MODE_DUEL) {
        snprintf(text, LINE_SIZE, "Two bots played for %d:%02d · goals %d to %d", seconds / 60,
                 seconds % 60, status->goals[SIDE_BOTTOM], status->goals[SIDE_TOP]);
        return THEME_GOOD;
    }
    snprintf(text, LINE_SIZE, "%s %d:%02d · %d %s lost · longest stall %d s",
             !totals->finished           ? "Gave up at"
             : totals->levels_demolished ? "Help ended it at"
                                         : "Cleared in",
             seconds / 60, seconds % 60, totals->lives_lost,
             totals->lives_lost == 1 ? "life" : "lives", totals->longest_stall / TICK_RATE);
    return totals->finished && !totals->levels_demolished ? THEME_GOOD : THEME_BAD;
}

static Color report_level(const Editor *editor, char text[LINE_SIZE]) {
    const Level *level = &editor->tools.level;
    Unreachable found = level_unreachable(level, editor_mode(editor));
    int sealed = cell_set_count(&found.sealed);
    int walled = cell_set_count(&found.walled);
    if (sealed > 0) {
        snprintf(text, LINE_SIZE, "No ball can reach %d brick%s behind steel", sealed,
                 plural(sealed));
        return THEME_BAD;
    }
    if (walled > 0) {
        snprintf(text, LINE_SIZE, "Only an energy ball can reach %d brick%s", walled,
                 plural(walled));
        return THEME_WARNING;
    }
    int bricks = 0;
    int extras = 0;
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            bricks += level->bricks[row][col] != '.' && brick_is_breakable(level->bricks[row][col]);
            extras += level_code_at(level, GRID_EXTRAS, (Cell){col, row}) != '.';
        }
    }
    if (bricks == 0) {
        snprintf(text, LINE_SIZE, "Nothing to break yet");
    } else {
        snprintf(text, LINE_SIZE, "%d brick%s · %d extra%s", bricks, plural(bricks), extras,
                 plural(extras));
    }
    return THEME_TEXT;
}

static void describe_cursor(const Tools *tools, char text[LINE_SIZE]) {
    Cell cell = tools->cursor;
    char extra_code = level_code_at(&tools->level, GRID_EXTRAS, cell);
    char brick[BRUSH_NAME_SIZE];
    char extra[BRUSH_NAME_SIZE];
    brush_name((Brush){GRID_BRICKS, level_code_at(&tools->level, GRID_BRICKS, cell)}, brick);
    brush_name((Brush){GRID_EXTRAS, extra_code}, extra);
    if (tools->in_stroke && tools->tool >= TOOL_LINE && tools->tool <= TOOL_SELECT) {
        Area area = tools->moves ? tools->selection.area : area_between(tools->anchor, cell);
        snprintf(text, LINE_SIZE, "Column %d, row %d · %d × %d", cell.col + 1, cell.row + 1,
                 area.cols, area.rows);
    } else {
        snprintf(text, LINE_SIZE, "Column %d, row %d · %s%s%s", cell.col + 1, cell.row + 1, brick,
                 extra_code == '.' ? "" : " · ", extra_code == '.' ? "" : extra);
    }
}

static const char *hint(const App *app, const Editor *editor) {
    const Tools *tools = &editor->tools;
    if (editor->has_trial) {
        return "Numbers are the seconds that a brick kept the bot waiting.";
    }
    if (tools->layer == GRID_EXTRAS && tools->tool == TOOL_PENCIL) {
        return "Paint an extra on the brick that is to drop it.";
    }
    return (ui_uses_touch(app->ui) ? TOUCH_HINTS : MOUSE_HINTS)[tools->tool];
}

static void draw_progress(Canvas *canvas, Rect line, TextStyle style, float progress) {
    draw_label(canvas, cut_left(&line, 132, UI_GAP), style, "The bot is playing");
    Rect track = rect_around(rect_center(line), line.w, 6);
    draw_rect(canvas, track, 3, THEME_RAISED);
    track.w = fmaxf(6, track.w * progress);
    draw_rect(canvas, track, 3, THEME_ACCENT);
}

void status_draw(App *app, const Editor *editor, Rect area) {
    Canvas *canvas = app->canvas;
    bool compact = canvas_is_compact(canvas);
    Rect first = cut_top(&area, area.h / 2, 0);
    char text[LINE_SIZE];
    TextStyle style = style_strong(compact ? 13 : TEXT_SMALL);
    if (editor->has_trial && !trial_is_over(&editor->trial)) {
        draw_progress(canvas, first, style, trial_progress(&editor->trial));
    } else {
        style.color = editor->has_trial ? report_trial(editor, text) : report_level(editor, text);
        const char *symmetry = editor->has_trial ? "" : SYMMETRIES[editor->tools.symmetry];
        TextStyle note = {.size = 13, .color = THEME_ACCENT, .align = ALIGN_RIGHT};
        if (measure_text(canvas, style, text) + measure_text(canvas, note, symmetry) + UI_GAP <
            first.w) {
            draw_label(canvas, first, note, "%s", symmetry);
        }
        draw_heading(canvas, first, style, text);
    }
    describe_cursor(&editor->tools, text);
    draw_heading(canvas, area, style_muted(13),
                 editor->shows_cursor && !editor->has_trial ? text : hint(app, editor));
}
