// Boxes that hold the player's attention until they are answered.
#include "client/ui/state.h"

#include <assert.h>
#include <stdio.h>

#define WIDTH 540.0f
#define PADDING 32.0f
#define TITLE_HEIGHT 32.0f

Rect ui_dialog_begin(Ui *ui, const char *title, const char *message, float height) {
    ui->layer = LAYER_DIALOG;
    ui->scope = ui_hash(0, title);
    ui->has_dialog = ui->enabled = true;
    ui->dialog_age = ui_approach(ui, ui->dialog_age, 1);
    snprintf(ui->dialog_text, sizeof ui->dialog_text, "%s\n%s", title, message);

    TextStyle body = {.size = TEXT_BODY, .color = THEME_MUTED};
    float text = message[0] ? measure_paragraph(ui->canvas, WIDTH - 2 * PADDING, body, message) : 0;
    float gap = message[0] ? 22 : 6;
    Rect bounds = canvas_bounds(ui->canvas);
    Rect box = rect_around(rect_center(bounds), WIDTH,
                           2 * PADDING + TITLE_HEIGHT + UI_GAP + text + gap + height);
    canvas_push(ui->canvas);
    canvas_fade(ui->canvas, ui->dialog_age);
    draw_rect(ui->canvas, bounds, 0, color_fade(THEME_WELL, 0.78f));
    canvas_move(ui->canvas, 0, 16 * (1 - ui->dialog_age));
    draw_halo(ui->canvas, box, THEME_RADIUS, 48, color_fade(THEME_WELL, 0.7f));
    draw_rect(ui->canvas, box, THEME_RADIUS, THEME_PANEL);
    draw_outline(ui->canvas, box, THEME_RADIUS, 1, THEME_LINE);

    Rect inside = rect_inset(box, PADDING);
    TextStyle heading = {.size = TEXT_HEADING, .color = THEME_TEXT, .bold = true};
    heading.max_width = inside.w;
    draw_text(ui->canvas, rect_left(cut_top(&inside, TITLE_HEIGHT, UI_GAP), 0), heading, title);
    Rect paragraph = cut_top(&inside, text, gap);
    paragraph.h = 0;
    draw_paragraph(ui->canvas, paragraph, body, message);
    return inside;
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
