#include "client/screens/editor/actions.h"

#include "client/screens/editor/icons.h"
#include "client/screens/editor/palette.h"
#include "client/screens/editor/play.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

#define LABELLED_WIDTH 88.0f

typedef struct ActionInfo {
    const char *label;
    SDL_Keycode key;
    SDL_Keymod modifiers;
} ActionInfo;

static const ActionInfo ACTIONS[EDIT_ACTION_COUNT] = {
    [TOOL_PENCIL] = {"Draw", SDLK_d, KMOD_NONE},
    [TOOL_ERASER] = {"Erase", SDLK_e, KMOD_NONE},
    [TOOL_FILL] = {"Fill", SDLK_f, KMOD_NONE},
    [TOOL_LINE] = {"Line", SDLK_l, KMOD_NONE},
    [TOOL_BOX] = {"Box", SDLK_b, KMOD_NONE},
    [TOOL_SOLID_BOX] = {"Solid box", SDLK_b, KMOD_SHIFT},
    [TOOL_SELECT] = {"Select", SDLK_s, KMOD_NONE},
    [TOOL_PICK] = {"Pick", SDLK_i, KMOD_NONE},
    [EDIT_MIRROR] = {"Mirror", SDLK_m, KMOD_NONE},
    [EDIT_FLIP_ACROSS] = {"Flip across", SDLK_h, KMOD_NONE},
    [EDIT_FLIP_DOWN] = {"Flip down", SDLK_v, KMOD_NONE},
    [EDIT_COPY] = {"Copy", SDLK_c, KMOD_CTRL},
    [EDIT_PASTE] = {"Paste", SDLK_v, KMOD_CTRL},
    [EDIT_DELETE] = {"Delete selection", SDLK_DELETE, KMOD_NONE},
    [EDIT_CUT] = {"Cut", SDLK_x, KMOD_CTRL},
    [EDIT_SELECT_ALL] = {"Select all", SDLK_a, KMOD_CTRL},
    [EDIT_UNDO] = {"Undo", SDLK_z, KMOD_CTRL},
    [EDIT_REDO] = {"Redo", SDLK_y, KMOD_CTRL},
    [EDIT_SWITCH_LAYER] = {"Bricks or extras", SDLK_x, KMOD_NONE},
    [EDIT_NEXT_BRUSH] = {"Next brick", SDLK_PERIOD, KMOD_NONE},
    [EDIT_PREVIOUS_BRUSH] = {"Previous brick", SDLK_COMMA, KMOD_NONE},
    [EDIT_ADD_LEVEL] = {"Add level", SDLK_n, KMOD_NONE},
    [EDIT_DUPLICATE_LEVEL] = {"Duplicate level", SDLK_d, KMOD_CTRL},
    [EDIT_LIBRARY] = {"Copy installed level", SDLK_n, KMOD_SHIFT},
    [EDIT_MOVE_EARLIER] = {"Move up", SDLK_PAGEUP, KMOD_SHIFT},
    [EDIT_MOVE_LATER] = {"Move down", SDLK_PAGEDOWN, KMOD_SHIFT},
    [EDIT_REMOVE_LEVEL] = {"Remove level", SDLK_DELETE, KMOD_SHIFT},
    [EDIT_DETAILS] = {"Name level", SDLK_r, KMOD_NONE},
    [EDIT_NEXT_LEVEL] = {"Next level", SDLK_PAGEDOWN, KMOD_NONE},
    [EDIT_PREVIOUS_LEVEL] = {"Previous level", SDLK_PAGEUP, KMOD_NONE},
    [EDIT_PLAY] = {"Play", SDLK_p, KMOD_NONE},
    [EDIT_TRIAL] = {"Bot test", SDLK_t, KMOD_NONE},
    [EDIT_FRIENDS] = {"With friends", SDLK_w, KMOD_NONE},
    [EDIT_SAVE] = {"Save", SDLK_s, KMOD_CTRL},
    [EDIT_SAVE_AS] = {"Save as", SDLK_s, KMOD_CTRL | KMOD_SHIFT},
    [EDIT_OPEN] = {"Open", SDLK_o, KMOD_CTRL},
    [EDIT_KEYS] = {"Keys", SDLK_k, KMOD_NONE},
    [EDIT_MENU] = {"Menu", SDLK_UNKNOWN, KMOD_NONE},
    [EDIT_BACK] = {"Back", SDLK_UNKNOWN, KMOD_NONE},
};

const char *editor_action_label(EditorAction action) {
    return ACTIONS[action].label;
}

void action_key_name(EditorAction action, char name[KEY_NAME_SIZE]) {
    const ActionInfo *info = &ACTIONS[action];
    snprintf(name, KEY_NAME_SIZE, "%s%s%s", info->modifiers & KMOD_CTRL ? "Ctrl+" : "",
             info->modifiers & KMOD_SHIFT ? "Shift+" : "", SDL_GetKeyName(info->key));
}

static bool is_possible(const Editor *editor, EditorAction action) {
    const Document *document = editor->file.document;
    switch (action) {
    case EDIT_DELETE:
    case EDIT_CUT:
        return tools_has_selection(&editor->tools);
    case EDIT_PASTE:
        return editor->tools.clipboard.cols > 0;
    case EDIT_UNDO:
        return document_can_undo(document);
    case EDIT_REDO:
        return document_can_redo(document);
    case EDIT_MOVE_EARLIER:
    case EDIT_PREVIOUS_LEVEL:
        return editor->index > 0;
    case EDIT_MOVE_LATER:
    case EDIT_NEXT_LEVEL:
        return editor->index < document_count(document) - 1;
    case EDIT_REMOVE_LEVEL:
        return document_count(document) > 1;
    default:
        return true;
    }
}

static bool is_on(const Editor *editor, EditorAction action) {
    return (int)action == (int)editor->tools.tool ||
           (action == EDIT_MIRROR && editor->tools.symmetry != SYMMETRY_NONE) ||
           (action == EDIT_TRIAL && editor->has_trial);
}

static void run_on_cells(Tools *tools, EditorAction action) {
    switch (action) {
    case EDIT_MIRROR:
        tools->symmetry = (tools->symmetry + 1) % SYMMETRY_COUNT;
        break;
    case EDIT_FLIP_ACROSS:
    case EDIT_FLIP_DOWN:
        tools_flip(tools, action == EDIT_FLIP_ACROSS);
        break;
    case EDIT_COPY:
        tools_copy(tools);
        break;
    case EDIT_PASTE:
        tools_paste(tools);
        break;
    case EDIT_CUT:
        tools_copy(tools);
        tools_delete(tools);
        break;
    case EDIT_DELETE:
        tools_delete(tools);
        break;
    case EDIT_SELECT_ALL:
        tools_select(tools, (Area){0, 0, LEVEL_COLS, LEVEL_ROWS});
        break;
    case EDIT_SWITCH_LAYER:
        tools->layer = tools->layer == GRID_BRICKS ? GRID_EXTRAS : GRID_BRICKS;
        break;
    case EDIT_NEXT_BRUSH:
    case EDIT_PREVIOUS_BRUSH:
        palette_step(tools, action == EDIT_NEXT_BRUSH ? 1 : -1);
        break;
    default:
        tools_choose(tools, (Tool)action);
        break;
    }
}

static void add_blank_level(App *app, Editor *editor) {
    Level level;
    level_clear(&level);
    SDL_strlcpy(level.author, editor->tools.level.author, sizeof level.author);
    editor_show_added(app, editor,
                      document_insert(editor->file.document, editor->index + 1, &level));
}

static void ask_for_details(const App *app, Editor *editor) {
    const Level *level = &editor->tools.level;
    bool is_unnamed = !level->title[0] && !level->author[0];
    SDL_strlcpy(editor->title, level->title, sizeof editor->title);
    SDL_strlcpy(editor->author, is_unnamed ? app_player_name(app) : level->author,
                sizeof editor->author);
    snprintf(editor->number, sizeof editor->number, "%d", editor->index + 1);
    editor->dialog = DIALOG_DETAILS;
}

void action_run(App *app, Editor *editor, EditorAction action) {
    if (!is_possible(editor, action)) {
        return;
    }
    tools_cancel(&editor->tools);
    Document *document = editor->file.document;
    int step = action == EDIT_MOVE_LATER || action == EDIT_NEXT_LEVEL ? 1 : -1;
    switch (action) {
    case EDIT_UNDO:
        editor_go_to(editor, document_undo(document));
        break;
    case EDIT_REDO:
        editor_go_to(editor, document_redo(document));
        break;
    case EDIT_ADD_LEVEL:
        add_blank_level(app, editor);
        break;
    case EDIT_DUPLICATE_LEVEL:
        editor_show_added(app, editor, document_duplicate(document, editor->index));
        break;
    case EDIT_LIBRARY:
        app_push(app, &LIBRARY_SCREEN, editor);
        break;
    case EDIT_MOVE_EARLIER:
    case EDIT_MOVE_LATER:
        document_move(document, editor->index, editor->index + step);
        editor_go_to(editor, editor->index + step);
        break;
    case EDIT_REMOVE_LEVEL:
        document_remove(document, editor->index);
        editor_go_to(editor, editor->index);
        break;
    case EDIT_DETAILS:
        ask_for_details(app, editor);
        break;
    case EDIT_NEXT_LEVEL:
    case EDIT_PREVIOUS_LEVEL:
        editor_go_to(editor, editor->index + step);
        break;
    case EDIT_PLAY:
        play_level(app, editor);
        break;
    case EDIT_TRIAL:
        play_toggle_trial(app, editor);
        break;
    case EDIT_FRIENDS:
        play_ask_for_room(app, editor);
        break;
    case EDIT_SAVE:
        editor_save(app, editor);
        break;
    case EDIT_SAVE_AS:
    case EDIT_OPEN:
        app_push(app, action == EDIT_OPEN ? &OPEN_SET_SCREEN : &SAVE_SET_SCREEN, editor);
        break;
    case EDIT_KEYS:
    case EDIT_MENU:
        editor->dialog = action == EDIT_KEYS ? DIALOG_KEYS : DIALOG_MENU;
        break;
    case EDIT_BACK:
        editor_close(app, editor);
        break;
    default:
        run_on_cells(&editor->tools, action);
        editor_commit(editor);
        editor->focuses_grid = true;
        break;
    }
}

void actions_take_keys(App *app, Editor *editor, EditorAction first, EditorAction last) {
    for (EditorAction action = first; action <= last; action++) {
        // Both of the usual keys redo, and a Mac's Delete key is Backspace.
        if (ui_key(app->ui, ACTIONS[action].key, ACTIONS[action].modifiers) ||
            (action == EDIT_REDO && ui_key(app->ui, SDLK_z, KMOD_CTRL | KMOD_SHIFT)) ||
            (action == EDIT_DELETE && ui_key(app->ui, SDLK_BACKSPACE, KMOD_NONE))) {
            action_run(app, editor, action);
            ui_keep_animating(app->ui);
        }
    }
}

void action_button(App *app, Editor *editor, Rect rect, EditorAction action) {
    bool possible = is_possible(editor, action);
    ui_enable(app->ui, possible);
    WidgetState state = ui_area(app->ui, rect, ACTIONS[action].label);
    ui_draw_plate(app->ui, rect, state);
    ui_enable(app->ui, true);
    Color ink = possible ? THEME_TEXT : THEME_LINE;
    Color paper = THEME_RAISED;
    if (action == EDIT_PLAY || is_on(editor, action)) {
        paper = action == EDIT_PLAY ? THEME_GOOD : THEME_ACCENT;
        ink = THEME_INK;
        float inset = 4 * state.glow;
        draw_gradient(app->canvas, rect_inset(rect, inset), THEME_RADIUS - inset, paper,
                      color_darken(paper, 0.14f));
    }
    Point icon = rect_center(rect);
    if (rect.w >= LABELLED_WIDTH) {
        TextStyle style = {.size = 15, .color = ink, .bold = true, .max_width = rect.w - 48};
        style = shrink_to_fit(app->canvas, style, ACTIONS[action].label);
        icon.x -= measure_text(app->canvas, style, ACTIONS[action].label) / 2 + 4;
        draw_text(app->canvas, point_add(icon, 17, 0), style, ACTIONS[action].label);
    }
    draw_action_icon(app->canvas, icon, action, ink, paper);
    if (!ui_uses_touch(app->ui) && (ui_uses_mouse(app->ui) ? state.hovered : state.focused)) {
        editor->tip = (int)action;
        editor->tip_place = rect;
    }
    if (state.activated) {
        sound_play_ui(app->sound, UI_SOUND_MOVE);
        action_run(app, editor, action);
    }
}

void actions_draw_tip(App *app, Editor *editor) {
    if (editor->tip < 0) {
        return;
    }
    Canvas *canvas = app->canvas;
    const char *label = editor_action_label((EditorAction)editor->tip);
    char key[KEY_NAME_SIZE];
    action_key_name((EditorAction)editor->tip, key);
    editor->tip = -1;

    TextStyle style = style_strong(TEXT_SMALL);
    float width = measure_text(canvas, style, label) + 24;
    width += key[0] ? measure_keycap(canvas, key) + 4 : 0;
    Rect bounds = canvas_bounds(canvas);
    Rect place = editor->tip_place;
    Rect tip = rect_around(point_add(rect_center(place), 0, place.y < 48 ? 45 : -45), width, 36);
    tip.x = clampf(tip.x, 4, bounds.w - width - 4);
    draw_halo(canvas, tip, 8, 12, color_fade(THEME_WELL, 0.6f));
    draw_rect(canvas, tip, 8, THEME_WELL);
    draw_outline(canvas, tip, 8, 1, THEME_LINE);
    float used = draw_text(canvas, rect_left(tip, 12), style, label);
    if (key[0]) {
        draw_keycap(canvas, rect_left(tip, used + 22), key);
    }
}
