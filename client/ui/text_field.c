// One line of text in any script, with a caret, the clipboard and input methods.
#include "client/ui/state.h"
#include "common/base/text.h"

#include <assert.h>
#include <string.h>

#define PADDING 16.0f

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static size_t step_back(const char *text, size_t at) {
    while (at > 0 && continues_character(text[--at])) {
    }
    return at;
}

static size_t step_on(const char *text, size_t at) {
    if (text[at]) {
        text_next(text, strlen(text), &at);
    }
    return at;
}

static void erase(TextCursor *cursor, char *text, size_t from, size_t to) {
    if (cursor->all_selected) {
        from = 0;
        to = strlen(text);
    }
    memmove(text + from, text + to, strlen(text + to) + 1);
    cursor->caret = from;
    cursor->all_selected = false;
}

// All of it or none: half of a pasted invite or password would fail in a puzzling way.
static void insert(Ui *ui, TextField field, const char *addition) {
    TextCursor *cursor = &ui->cursor;
    size_t size = strlen(addition);
    if ((cursor->all_selected ? 0 : strlen(field.text)) + size >= field.capacity) {
        ui_toast(ui, TONE_BAD, "That is too long: this box holds %d bytes.",
                 (int)field.capacity - 1);
        return;
    }
    erase(cursor, field.text, cursor->caret, cursor->caret);
    char *at = field.text + cursor->caret;
    memmove(at + size, at, strlen(at) + 1);
    SDL_memcpy(at, addition, size);
    cursor->caret += size;
}

// Lines become words, or an address would run into the sentence around it.
static void insert_lines(Ui *ui, TextField field, char *lines) {
    for (char *at = strpbrk(lines, "\n\t"); at; at = strpbrk(at, "\n\t")) {
        *at = ' ';
    }
    char clean[sizeof ui->replacement];
    text_copy(clean, sizeof clean, lines);
    insert(ui, field, clean);
}

static void paste(Ui *ui, TextField field) {
    char *copied = SDL_GetClipboardText();
    insert_lines(ui, field, copied);
    SDL_free(copied);
}

void ui_paste_over(Ui *ui, TextField field) {
    ui->cursor.all_selected = true;
    paste(ui, field);
    ui->cursor.all_selected = false;
}

void ui_replace_text(Ui *ui, const char *text, bool submit) {
    // text_copy would trim a space that the player has just typed.
    size_t spaces = strlen(text);
    while (spaces > 0 && text[spaces - 1] == ' ') {
        spaces--;
    }
    text_copy(ui->replacement, sizeof ui->replacement, text);
    SDL_strlcat(ui->replacement, text + spaces, sizeof ui->replacement);
    ui->input.replaces_text = true;
    if (submit) {
        ui->input.command = UI_ACCEPT;
        ui->input.complete = true;
    }
    ui_keep_animating(ui);
}

bool ui_edited_field(const Ui *ui, EditedField *field) {
    const Widget *widget = ui_focused_widget(ui);
    if (!ui->was_typing || !widget || widget->id != ui->edited.id) {
        return false;
    }
    *field = ui->edited;
    field->label = widget->label;
    return true;
}

static void edit_with_clipboard(Ui *ui, TextField field, SDL_Keycode key) {
    if (key == SDLK_v) {
        paste(ui, field);
    } else if (key == SDLK_a) {
        ui->cursor.all_selected = true;
    } else if ((key == SDLK_c || key == SDLK_x) && !field.secret) {
        SDL_SetClipboardText(field.text);
        if (key == SDLK_x) {
            erase(&ui->cursor, field.text, 0, strlen(field.text));
        }
    } else if (key == SDLK_BACKSPACE) {
        erase(&ui->cursor, field.text, 0, ui->cursor.caret);
    }
}

static void move_caret(TextCursor *cursor, size_t to) {
    cursor->caret = to;
    cursor->all_selected = false;
}

static void edit(Ui *ui, TextField field) {
    TextCursor *cursor = &ui->cursor;
    if (ui->input.replaces_text && ui->edited.id == cursor->field) {
        cursor->all_selected = true;
        insert(ui, field, ui->replacement);
    }
    if (ui->input.text[0]) {
        insert(ui, field, ui->input.text);
    }
    SDL_Keycode key = ui->input.key;
    size_t caret = cursor->caret;
    if (ui->input.modifiers & (KMOD_CTRL | KMOD_GUI)) {
        edit_with_clipboard(ui, field, key);
    } else if (key == SDLK_INSERT && ui->input.modifiers & KMOD_SHIFT) {
        paste(ui, field);
    } else if (key == SDLK_BACKSPACE) {
        erase(cursor, field.text, step_back(field.text, caret), caret);
    } else if (key == SDLK_DELETE) {
        erase(cursor, field.text, caret, step_on(field.text, caret));
    } else if (key == SDLK_HOME || key == SDLK_END) {
        move_caret(cursor, key == SDLK_HOME ? 0 : strlen(field.text));
    } else if (key == SDLK_LEFT && caret > 0 && ui_take(ui, UI_LEFT)) {
        move_caret(cursor, step_back(field.text, caret));
    } else if (key == SDLK_RIGHT && field.text[caret] && ui_take(ui, UI_RIGHT)) {
        move_caret(cursor, step_on(field.text, caret));
    }
}

// The first `size` bytes as they are shown.
static void show(TextField field, size_t size, char shown[MAX_DRAWN_TEXT]) {
    shown[0] = '\0';
    if (!field.secret) {
        SDL_utf8strlcpy(shown, field.text, SDL_min(size + 1, MAX_DRAWN_TEXT));
        return;
    }
    for (size_t at = 0; at < size; at = step_on(field.text, at)) {
        SDL_strlcat(shown, "•", MAX_DRAWN_TEXT);
    }
}

static float width_up_to(Ui *ui, TextField field, size_t size) {
    char shown[MAX_DRAWN_TEXT];
    show(field, size, shown);
    return measure_text(ui->canvas, ui_label_style(ui, THEME_TEXT), shown);
}

// Where the text starts, which is left of the box once the caret would leave it.
static float text_start(Ui *ui, Rect rect, TextField field, size_t caret) {
    float width = width_up_to(ui, field, caret);
    if (ui->cursor.field == ui_last_widget(ui)->id) {
        width += measure_text(ui->canvas, ui_label_style(ui, THEME_TEXT), ui->cursor.composing);
    }
    return rect.x + PADDING - fmaxf(0, width - (rect.w - 2 * PADDING));
}

static size_t caret_under(Ui *ui, TextField field, float x) {
    size_t at = strlen(field.text);
    while (at > 0 && width_up_to(ui, field, at) > x + 5) {
        at = step_back(field.text, at);
    }
    return at;
}

// The caret does not blink, so that an idle screen draws nothing.
static void draw_caret(Ui *ui, Point at) {
    TextStyle style = ui_label_style(ui, THEME_ACCENT);
    at.x += draw_text(ui->canvas, at, style, ui->cursor.composing);
    draw_rect(ui->canvas, rect_around(at, 2, 22), 1, THEME_ACCENT);
    Point window = canvas_to_window(ui->canvas, at);
    SDL_SetTextInputRect(&(SDL_Rect){(int)window.x, (int)window.y, 1, 16});
}

static void draw_field(Ui *ui, Rect rect, const char *label, TextField field, WidgetState state) {
    draw_rect(ui->canvas, rect, THEME_RADIUS, THEME_WELL);
    draw_outline(ui->canvas, rect, THEME_RADIUS, 1 + state.glow,
                 color_mix(THEME_LINE, THEME_ACCENT, state.glow));
    size_t caret = state.focused ? ui->cursor.caret : 0;
    Point start = {text_start(ui, rect, field, caret), rect_center(rect).y};
    char shown[MAX_DRAWN_TEXT];
    show(field, strlen(field.text), shown);

    canvas_push(ui->canvas);
    canvas_clip(ui->canvas, rect_inset(rect, 6));
    float width = draw_text(ui->canvas, start, ui_label_style(ui, THEME_TEXT), shown);
    if (!shown[0] && !(state.focused && ui->cursor.composing[0])) {
        TextStyle faint = ui_label_style(ui, THEME_FAINT);
        faint.max_width = rect.w - PADDING - 12;
        draw_text(ui->canvas, point_add(start, 3, 0), shrink_to_fit(ui->canvas, faint, label),
                  label);
    }
    if (state.focused && ui->cursor.all_selected) {
        draw_rect(ui->canvas, (Rect){start.x, start.y - 13, width, 26}, 3,
                  color_fade(THEME_ACCENT, 0.3f));
    } else if (state.focused) {
        draw_caret(ui, point_add(start, width_up_to(ui, field, caret), 0));
    }
    canvas_pop(ui->canvas);
}

bool ui_text_field(Ui *ui, Rect rect, const char *label, TextField field) {
    assert(strlen(field.text) < field.capacity && field.capacity <= MAX_FIELD_SIZE);
    if (ui_responds(ui) && ui->input.press.right_click && rect_contains(rect, ui->pointer)) {
        ui_focus_next(ui);
    }
    WidgetState state = ui_add_widget(ui, rect, label, false);
    if (state.focused) {
        TextCursor *cursor = &ui->cursor;
        size_t size = strlen(field.text);
        WidgetId id = ui_last_widget(ui)->id;
        // The screen may have replaced the text since the last frame.
        if (cursor->field != id || cursor->caret > size ||
            continues_character(field.text[cursor->caret])) {
            *cursor = (TextCursor){.field = id, .caret = size};
        }
        if (state.pressed) {
            float x = state.pointer.x - text_start(ui, rect, field, cursor->caret);
            move_caret(cursor, caret_under(ui, field, x));
        }
        if (state.hovered && ui->input.press.right_click) {
            paste(ui, field);
        }
        edit(ui, field);
        ui->typing = true;
        SDL_strlcpy(ui->edited_text, field.text, sizeof ui->edited_text);
        ui->edited = (EditedField){id, rect, "", ui->edited_text, field.capacity, field.secret};
    }
    draw_field(ui, rect, label, field, state);
    return state.activated && !state.held;
}
