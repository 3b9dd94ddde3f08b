#include "client/screens/editor/level_list.h"

#include "client/board/art.h"
#include "client/screens/editor/actions.h"
#include "client/screens/editor/dialogs.h"
#include "client/screens/widgets.h"

#include <stdio.h>

#define NARROW 200.0f
#define NARROW_ROW_HEIGHT 108.0f
#define BUTTON_GAP 6.0f
#define LIST_MARGIN 12.0f

static const EditorAction BUTTONS[] = {EDIT_ADD_LEVEL,    EDIT_DUPLICATE_LEVEL, EDIT_LIBRARY,
                                       EDIT_MOVE_EARLIER, EDIT_MOVE_LATER,      EDIT_REMOVE_LEVEL};

void draw_level_row(Canvas *canvas, Rect row, int index, const Level *level) {
    char title[LEVEL_TEXT_SIZE + 16];
    snprintf(title, sizeof title, "%s%d%s%s", level->title[0] ? "" : "Level ", index + 1,
             level->title[0] ? " · " : "", level->title);
    bool is_narrow = row.w < NARROW;
    row = rect_inset(row, 4);
    Rect picture = is_narrow ? cut_top(&row, 80, 0) : cut_left(&row, 120, 0);
    picture = rect_around(rect_center(picture), 116, 76);
    draw_rect(canvas, picture, 5, THEME_WELL);
    draw_level_thumbnail(canvas, rect_inset(picture, 2), level);
    if (is_narrow) {
        TextStyle style = {.size = 13, .color = THEME_TEXT, .align = ALIGN_CENTER};
        draw_label(canvas, row, style, "%s", title);
    } else {
        row.x -= 6;
        row.y += level->author[0] ? 0 : 10;
        draw_entry(canvas, row, title, level->author);
    }
}

static void draw_row(Canvas *canvas, Rect row, int index, const void *context) {
    draw_level_row(canvas, row, index, document_level(context, index));
}

static bool list_frame(App *app, Editor *editor, Rect area) {
    ListRows rows = {.count = document_count(editor->file.document),
                     .height = area.w < NARROW ? NARROW_ROW_HEIGHT : LEVEL_ROW_HEIGHT,
                     .draw = draw_row,
                     .context = editor->file.document,
                     .click_selects = true};
    List *list = &editor->levels;
    if (editor->revealed != editor->index) {
        float top = (float)editor->index * rows.height;
        list->scroll = clampf(list->scroll, top + rows.height + LIST_MARGIN - area.h, top);
    }
    list->selected = editor->index;
    bool chosen = ui_list(app->ui, area, "Levels", list, rows);
    if (list->selected != editor->index) {
        editor_go_to(editor, list->selected);
    }
    editor->revealed = editor->index;
    return chosen;
}

bool level_list_frame(App *app, Editor *editor, Rect area) {
    Rect buttons = cut_bottom(&area, 2 * UI_TARGET + BUTTON_GAP, BUTTON_GAP);
    bool chosen = list_frame(app, editor, area);
    float width = (buttons.w - 2 * BUTTON_GAP) / 3;
    for (int i = 0; i < (int)COUNT_OF(BUTTONS); i++) {
        Rect rect = {buttons.x + (width + BUTTON_GAP) * (float)(i % 3),
                     buttons.y + (i < 3 ? 0 : UI_TARGET + BUTTON_GAP), width, UI_TARGET};
        action_button(app, editor, rect, BUTTONS[i]);
    }
    return chosen;
}

static void enter(App *app, void *state, const void *argument) {
    (void)app;
    Editor *editor = *(Editor **)state = (Editor *)argument;
    editor->revealed = -1;
}

// There is room here for each button's label.
static void frame(App *app, void *state) {
    Editor *editor = *(Editor **)state;
    actions_take_keys(app, editor, EDIT_ADD_LEVEL, EDIT_PREVIOUS_LEVEL);
    actions_take_keys(app, editor, EDIT_UNDO, EDIT_REDO);
    Rect page = app_page(app, "Levels");
    Rect corner = ui_header_corner(app->ui, &page, 2 * UI_TARGET + BUTTON_GAP);
    float height = 4 * UI_TARGET + 3 * BUTTON_GAP;
    Rect buttons = canvas_is_upright(app->canvas) ? cut_bottom(&page, height, UI_GAP)
                                                  : cut_right(&page, 310, UI_GAP);
    ui_prefer_next(app->ui);
    if (list_frame(app, editor, page)) {
        app_pop(app);
    }
    action_button(app, editor, cut_left(&corner, UI_TARGET, BUTTON_GAP), EDIT_UNDO);
    action_button(app, editor, corner, EDIT_REDO);
    static const EditorAction PAIRS[][2] = {{EDIT_ADD_LEVEL, EDIT_DUPLICATE_LEVEL},
                                            {EDIT_MOVE_EARLIER, EDIT_MOVE_LATER},
                                            {EDIT_DETAILS, EDIT_REMOVE_LEVEL}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        Rect row = cut_top(&buttons, UI_TARGET, BUTTON_GAP);
        action_button(app, editor, cut_left(&row, (row.w - BUTTON_GAP) / 2, BUTTON_GAP),
                      PAIRS[i][0]);
        action_button(app, editor, row, PAIRS[i][1]);
    }
    action_button(app, editor, cut_top(&buttons, UI_TARGET, 0), EDIT_LIBRARY);
    actions_draw_tip(app, editor);
    dialogs_frame(app, editor);
}

const Screen LEVELS_SCREEN = {
    .title = "Levels",
    .state_size = sizeof(Editor *),
    .enter = enter,
    .frame = frame,
    .open_file = editor_open_and_return,
    .takes_chords = true,
};
