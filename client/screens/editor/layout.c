#include "client/screens/editor/layout.h"

#include "client/screens/editor/actions.h"
#include "client/screens/editor/grid.h"
#include "client/screens/editor/icons.h"
#include "client/screens/editor/level_list.h"
#include "client/screens/editor/palette.h"
#include "client/screens/editor/status.h"
#include "client/screens/widgets.h"
#include "common/game/modes.h"

#include <stdio.h>

#define MARGIN 16.0f
#define COMPACT_MARGIN 8.0f
#define GAP 6.0f
#define SIDEWAYS_GAP 4.0f
#define LIST_WIDTH 150.0f
#define PANEL_WIDTH 264.0f
#define PANEL_PADDING 10.0f
#define HINTS_HEIGHT 52.0f

// A row of equal buttons, for the actions from `first` on.
static void button_row(App *app, Editor *editor, Rect row, int first, int count) {
    float width = (row.w - GAP * (float)(count - 1)) / (float)count;
    for (int action = first; action < first + count; action++) {
        action_button(app, editor, cut_left(&row, width, GAP), (EditorAction)action);
    }
}

static void left_button(App *app, Editor *editor, Rect *row, float width, EditorAction action) {
    action_button(app, editor, cut_left(row, width, GAP), action);
}

static const char *saved_state(const Editor *editor) {
    return set_file_is_modified(&editor->file) ? "Not saved"
           : editor->file.path[0]              ? "No changes"
                                               : "New";
}

static void draw_set_name(Canvas *canvas, const Editor *editor, Rect area) {
    draw_label(canvas, cut_top(&area, 26, 0), style_strong(20), "%s", editor->file.name);
    int count = document_count(editor->file.document);
    TextStyle style = style_muted(13);
    char text[64];
    snprintf(text, sizeof text, "%s · %d level%s ·", mode_info(editor_mode(editor))->label, count,
             plural(count));
    cut_left(&area, draw_text(canvas, rect_left(area, 0), style, text), 4);
    style.color = set_file_is_modified(&editor->file) ? THEME_WARNING : THEME_MUTED;
    draw_label(canvas, area, style, "%s", saved_state(editor));
}

static void top_bar(App *app, Editor *editor, Rect bar) {
    left_button(app, editor, &bar, UI_TARGET, EDIT_BACK);
    Rect games = cut_right(&bar, 372, 20);
    Rect files = cut_right(&bar, 3 * UI_TARGET + 92 + 4 * GAP + 8, UI_GAP);
    cut_left(&bar, 8, 0);
    draw_set_name(app->canvas, editor, bar);
    left_button(app, editor, &files, UI_TARGET, EDIT_UNDO);
    left_button(app, editor, &files, UI_TARGET, EDIT_REDO);
    cut_left(&files, 8, GAP);
    left_button(app, editor, &files, 92, EDIT_SAVE);
    left_button(app, editor, &files, UI_TARGET, EDIT_MENU);
    left_button(app, editor, &games, 116, EDIT_TRIAL);
    left_button(app, editor, &games, 144, EDIT_FRIENDS);
    action_button(app, editor, games, EDIT_PLAY);
}

// The level's title and author, as a button that changes them.
static void level_heading(App *app, Editor *editor, Rect rect) {
    const Level *level = &editor->tools.level;
    WidgetState state = ui_area(app->ui, rect, editor_action_label(EDIT_DETAILS));
    draw_rect(app->canvas, rect, THEME_RADIUS, color_fade(THEME_RAISED, state.glow));
    draw_outline(app->canvas, rect, THEME_RADIUS, 2, color_fade(THEME_ACCENT, state.glow));
    cut_left(&rect, UI_GAP, 0);
    TextStyle style = {.size = TEXT_BODY, .color = THEME_ACCENT, .bold = true};
    cut_left(&rect, draw_textf(app->canvas, rect_left(rect, 0), style, "%d", editor->index + 1),
             10);
    style.color = level->title[0] ? THEME_TEXT : THEME_MUTED;
    style.max_width = rect.w - UI_TARGET;
    const char *title = level->title[0] ? level->title : "Name this level";
    cut_left(&rect, draw_text(app->canvas, rect_left(rect, 0), style, title), 10);
    draw_action_icon(app->canvas, rect_center(cut_right(&rect, 40, 0)), (EditorAction)TOOL_PENCIL,
                     color_mix(THEME_FAINT, THEME_TEXT, state.glow), THEME_GROUND);
    if (level->author[0] && rect.w > 60) {
        draw_label(app->canvas, rect, style_muted(TEXT_SMALL), "by %s", level->author);
    }
    if (state.activated) {
        action_run(app, editor, EDIT_DETAILS);
    }
}

static void side_panel(App *app, Editor *editor, Rect area) {
    Rect tools = cut_top(&area, 3 * UI_TARGET + 2 * GAP + 2 * PANEL_PADDING, UI_GAP);
    draw_panel(app->canvas, tools);
    tools = rect_inset(tools, PANEL_PADDING);
    button_row(app, editor, cut_top(&tools, UI_TARGET, GAP), TOOL_PENCIL, 5);
    Rect row = cut_top(&tools, UI_TARGET, GAP);
    button_row(app, editor, cut_left(&row, 3 * UI_TARGET + 2 * GAP, GAP), TOOL_SOLID_BOX, 3);
    action_button(app, editor, row, EDIT_MIRROR);
    button_row(app, editor, tools, EDIT_FLIP_ACROSS, 5);

    draw_panel(app->canvas, area);
    area = rect_inset(area, PANEL_PADDING);
    Brush shown;
    editor->focuses_grid |=
        palette_frame(app, &editor->tools, cut_top(&area, palette_height(area.w), GAP), &shown);
    cut_left(&area, GAP, 0);
    palette_describe(app->canvas, area, shown);
}

static void roomy_frame(App *app, Editor *editor) {
    Rect page = rect_inset(canvas_bounds(app->canvas), MARGIN);
    cut_bottom(&page, HINTS_HEIGHT - MARGIN, 0);
    top_bar(app, editor, cut_top(&page, UI_TARGET, UI_GAP));
    editor->focuses_grid |= level_list_frame(app, editor, cut_left(&page, LIST_WIDTH, UI_GAP));
    Rect side = cut_right(&page, PANEL_WIDTH, UI_GAP);

    // The heading and the status keep to the grid, however much room there is.
    float extra = UI_TARGET + STATUS_HEIGHT + 2 * GAP;
    Rect fitted =
        grid_place(app->canvas, (Rect){0, 0, page.w, page.h - extra}, editor_mode(editor));
    page =
        rect_around(rect_center(page), fminf(page.w, fitted.w + 10),
                    fminf(page.h, grid_height(app->canvas, fitted, editor_mode(editor)) + extra));
    level_heading(app, editor, cut_top(&page, UI_TARGET, GAP));
    Rect status = cut_bottom(&page, STATUS_HEIGHT, GAP);
    grid_frame(app, editor, page);
    status_draw(app, editor, rect_around(rect_center(status), status.w - 12, status.h));
    side_panel(app, editor, side);

    ui_hint(app->ui, "Arrows", "D-pad", "Move");
    ui_hint(app->ui, "Space", "A", "Use the tool");
    ui_hint(app->ui, "Shift+Arrows", NULL, "Draw or drag");
    ui_hint(app->ui, "Tab", "RB", "Next button");
    ui_hint(app->ui, "K", NULL, "All keys");
}

static void levels_button(App *app, Editor *editor, Rect rect) {
    WidgetState state = ui_area(app->ui, rect, "Levels");
    ui_draw_plate(app->ui, rect, state);
    Rect inside = rect_inset(rect, 5);
    TextStyle style = {.size = 13, .color = THEME_TEXT, .bold = true, .align = ALIGN_CENTER};
    char text[32];
    snprintf(text, sizeof text, "Level %d of %d", editor->index + 1,
             document_count(editor->file.document));
    draw_heading(app->canvas, cut_top(&inside, inside.h / 2 + 1, 0), style, text);
    bool modified = set_file_is_modified(&editor->file);
    style = (TextStyle){
        .size = 11, .color = modified ? THEME_WARNING : THEME_MUTED, .align = ALIGN_CENTER};
    draw_label(app->canvas, inside, style, "%s%s", editor->file.name, modified ? " •" : "");
    if (state.activated) {
        app_push(app, &LEVELS_SCREEN, editor);
    }
}

// Seven buttons to a row.
static void upright_frame(App *app, Editor *editor) {
    Rect page = rect_inset(canvas_bounds(app->canvas), COMPACT_MARGIN);
    float one = (page.w - 6 * GAP) / 7;
    float three = 3 * one + 2 * GAP;
    Rect row = cut_top(&page, UI_TARGET, GAP);
    left_button(app, editor, &row, one, EDIT_BACK);
    levels_button(app, editor, cut_left(&row, three, GAP));
    left_button(app, editor, &row, one, EDIT_UNDO);
    left_button(app, editor, &row, one, EDIT_REDO);
    action_button(app, editor, row, EDIT_MENU);

    Rect foot = cut_bottom(&page, 3 * UI_TARGET + 2 * GAP, GAP);
    Rect status = cut_bottom(&page, STATUS_HEIGHT, 2);
    grid_frame(app, editor, page);
    status_draw(app, editor, rect_around(rect_center(status), status.w - 8, status.h));
    button_row(app, editor, cut_top(&foot, UI_TARGET, GAP), TOOL_PENCIL, 7);
    button_row(app, editor, cut_top(&foot, UI_TARGET, GAP), TOOL_PICK, 7);
    palette_button(app, editor, cut_left(&foot, three, GAP));
    left_button(app, editor, &foot, one, EDIT_TRIAL);
    left_button(app, editor, &foot, one, EDIT_FRIENDS);
    action_button(app, editor, foot, EDIT_PLAY);
}

static Rect cut_slot(Rect *column) {
    return cut_top(column, UI_TARGET, SIDEWAYS_GAP);
}

static void button_pair(App *app, Editor *editor, Rect row, EditorAction left, EditorAction right) {
    action_button(app, editor, cut_left(&row, UI_TARGET, SIDEWAYS_GAP), left);
    action_button(app, editor, row, right);
}

// Columns of buttons on both sides, under the thumbs. Six rows fit under a browser's bar.
static void sideways_frame(App *app, Editor *editor) {
    Rect page = rect_inset(canvas_bounds(app->canvas), GAP);
    float width = 2 * UI_TARGET + SIDEWAYS_GAP;
    float height = 6 * UI_TARGET + 5 * SIDEWAYS_GAP;
    Rect left = rect_around(rect_center(cut_left(&page, width, GAP)), width, height);
    width += UI_TARGET + SIDEWAYS_GAP;
    Rect right = rect_around(rect_center(cut_right(&page, width, GAP)), width, height);
    button_pair(app, editor, cut_slot(&left), EDIT_BACK, EDIT_MENU);
    levels_button(app, editor, cut_slot(&left));
    button_pair(app, editor, cut_slot(&left), EDIT_UNDO, EDIT_REDO);
    cut_slot(&left);
    button_pair(app, editor, cut_slot(&left), EDIT_TRIAL, EDIT_FRIENDS);
    action_button(app, editor, cut_slot(&left), EDIT_PLAY);

    Rect status = cut_bottom(&page, STATUS_HEIGHT - 4, 2);
    grid_frame(app, editor, page);
    status_draw(app, editor, rect_around(rect_center(status), status.w - 8, status.h));
    Rect row = {0};
    for (int action = 0; action <= EDIT_DELETE; action++) {
        row = action % 3 == 0 ? cut_slot(&right) : row;
        action_button(app, editor, cut_left(&row, UI_TARGET, SIDEWAYS_GAP), (EditorAction)action);
    }
    palette_button(app, editor, right);
}

void layout_frame(App *app, Editor *editor) {
    switch (canvas_shape(app->canvas)) {
    case CANVAS_ROOMY:
        roomy_frame(app, editor);
        break;
    case CANVAS_UPRIGHT:
        upright_frame(app, editor);
        break;
    case CANVAS_SIDEWAYS:
        sideways_frame(app, editor);
        break;
    }
}
