// Notes that come and go by themselves, stacked at the top of the screen.
#include "client/ui/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FADE MILLISECONDS(200)
#define WIDEST 560.0f

static void remove_toast(Ui *ui, int index) {
    ui->toast_count--;
    memmove(&ui->toasts[index], &ui->toasts[index + 1], sizeof(Toast) * (ui->toast_count - index));
}

void ui_toast(Ui *ui, Tone tone, const char *format, ...) {
    Toast toast = {.tone = tone};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(toast.text, sizeof toast.text, format, arguments);
    va_end(arguments);
    for (int i = ui->toast_count - 1; i >= 0; i--) {
        if (strcmp(ui->toasts[i].text, toast.text) == 0) {
            remove_toast(ui, i);
        }
    }
    if (ui->toast_count == MAX_TOASTS) {
        remove_toast(ui, 0);
    }
    ui->toasts[ui->toast_count++] = toast;
    sound_play_ui(ui->sound, tone == TONE_BAD ? UI_SOUND_ERROR : UI_SOUND_MESSAGE);
    ui_keep_animating(ui);
}

void ui_copy(Ui *ui, const char *what, const char *text) {
    if (SDL_SetClipboardText(text) == 0) {
        ui_toast(ui, TONE_GOOD, "%s copied", what);
    } else {
        ui_toast(ui, TONE_BAD, "Could not copy: %s", SDL_GetError());
    }
}

// Returns the height used.
static float draw_toast(Ui *ui, const Toast *toast, float top, float shown) {
    const Color colors[] = {THEME_ACCENT, THEME_GOOD, THEME_BAD};
    static const char *const SYMBOLS[] = {"i", "✓", "!"};
    TextStyle style = {.size = 16, .color = THEME_TEXT};
    float widest = fminf(WIDEST, canvas_bounds(ui->canvas).w - 66 - 2 * UI_GAP);
    float width = fminf(measure_text(ui->canvas, style, toast->text) + 2, widest);
    float height = measure_paragraph(ui->canvas, width, style, toast->text);
    Rect box = {(canvas_bounds(ui->canvas).w - width - 66) / 2, top, width + 66, height + 22};

    canvas_push(ui->canvas);
    canvas_fade(ui->canvas, shown);
    canvas_move(ui->canvas, 0, ui->reduced_motion ? 0 : -14 * (1 - shown));
    draw_halo(ui->canvas, box, THEME_RADIUS, 20, color_fade(THEME_WELL, 0.6f));
    draw_rect(ui->canvas, box, THEME_RADIUS, THEME_RAISED);
    draw_outline(ui->canvas, box, THEME_RADIUS, 1, color_fade(colors[toast->tone], 0.6f));
    draw_disc(ui->canvas, rect_left(box, 25), 11, colors[toast->tone]);
    TextStyle symbol = {.size = 14, .color = THEME_INK, .bold = true, .align = ALIGN_CENTER};
    draw_text(ui->canvas, rect_left(box, 25), symbol, SYMBOLS[toast->tone]);
    draw_paragraph(ui->canvas, (Rect){box.x + 48, box.y + 11, width, 0}, style, toast->text);
    canvas_pop(ui->canvas);
    return (box.h + 8) * shown;
}

void ui_draw_toasts(Ui *ui) {
    for (int i = ui->toast_count - 1; i >= 0; i--) {
        Toast *toast = &ui->toasts[i];
        if (toast->ends == 0) {
            toast->starts = ui->now;
            toast->ends = ui->now + SECONDS(2) + MILLISECONDS(50) * (Micros)strlen(toast->text);
        } else if (ui->now >= toast->ends) {
            remove_toast(ui, i);
        }
    }
    float top = 14;
    for (int i = 0; i < ui->toast_count; i++) {
        const Toast *toast = &ui->toasts[i];
        Micros from_edge = SDL_min(ui->now - toast->starts, toast->ends - ui->now);
        top += draw_toast(ui, toast, top, ease_out((float)from_edge / (float)FADE));
        Micros next = from_edge <= FADE ? 0 : toast->ends - FADE;
        ui->deadline = SDL_min(ui->deadline, next);
    }
}
