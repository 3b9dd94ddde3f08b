// Boxes that hold the player's attention until they are answered.
#include "client/ui/state.h"

#include <assert.h>
#include <stdio.h>

#define WIDTH 540.0f
#define PADDING 32.0f
#define COMPACT_PADDING 18.0f
#define TITLE_HEIGHT 32.0f

static float padding_of(const Ui *ui) {
    return canvas_is_compact(ui->canvas) ? COMPACT_PADDING : PADDING;
}

float ui_dialog_width(const Ui *ui) {
    return fminf(WIDTH, canvas_bounds(ui->canvas).w - 2 * UI_GAP) - 2 * padding_of(ui);
}

Rect ui_dialog_begin(Ui *ui, const char *title, const char *message, float height) {
    ui->layer = LAYER_DIALOG;
    ui->scope = ui_hash(0, title);
    ui->has_dialog = ui->enabled = true;
    ui->dialog_age = ui_approach(ui, ui->dialog_age, 1);
    snprintf(ui->dialog_text, sizeof ui->dialog_text, "%s\n%s", title, message);

    bool compact = canvas_is_compact(ui->canvas);
    Rect bounds = canvas_bounds(ui->canvas);
    float padding = padding_of(ui);
    float width = ui_dialog_width(ui) + 2 * padding;
    float title_gap = compact ? 4 : UI_GAP;
    TextStyle body = ui_label_style(ui, THEME_MUTED);
    float text = message[0] ? measure_paragraph(ui->canvas, width - 2 * padding, body, message) : 0;
    float gap = message[0] ? padding * 0.7f : 6;
    Rect box = rect_around(rect_center(bounds), width,
                           2 * padding + TITLE_HEIGHT + title_gap + text + gap + height);
    box.y = ui_scrolled_bounds(ui).y + fmaxf(box.y, UI_GAP);
    ui_at_least(ui, box, 0);
    canvas_push(ui->canvas);
    canvas_fade(ui->canvas, ui->dialog_age);
    draw_rect(ui->canvas, bounds, 0, color_fade(THEME_WELL, 0.78f));
    canvas_move(ui->canvas, 0, 16 * (1 - ui->dialog_age));
    draw_halo(ui->canvas, box, THEME_RADIUS, 48, color_fade(THEME_WELL, 0.7f));
    draw_rect(ui->canvas, box, THEME_RADIUS, THEME_PANEL);
    draw_outline(ui->canvas, box, THEME_RADIUS, 1, THEME_LINE);

    Rect inside = rect_inset(box, padding);
    TextStyle heading = {.size = TEXT_HEADING, .color = THEME_TEXT, .bold = true};
    heading.max_width = inside.w;
    heading = shrink_to_fit(ui->canvas, heading, title);
    ui->dialog_title = cut_top(&inside, TITLE_HEIGHT, title_gap);
    draw_text(ui->canvas, rect_left(ui->dialog_title, 0), heading, title);
    Rect paragraph = cut_top(&inside, text, gap);
    paragraph.h = 0;
    draw_paragraph(ui->canvas, paragraph, body, message);
    return inside;
}

Rect ui_dialog_title(const Ui *ui) {
    return ui->dialog_title;
}

void ui_dialog_end(Ui *ui) {
    assert(ui->layer == LAYER_DIALOG);
    canvas_pop(ui->canvas);
    ui->layer = LAYER_SCREEN;
}

Answer ui_question(Ui *ui, const char *title, const char *message, const char *yes,
                   const char *no) {
    Rect row = ui_dialog_begin(ui, title, message, UI_ROW);
    Answer answer = ANSWER_NONE;
    if (ui_button(ui, rect_column(row, 0, 2), no, BUTTON_PLAIN) || ui_take(ui, UI_BACK)) {
        answer = ANSWER_NO;
    }
    if (ui_button(ui, rect_column(row, 1, 2), yes, BUTTON_DANGER)) {
        answer = ANSWER_YES;
    }
    ui_dialog_end(ui);
    return answer;
}
