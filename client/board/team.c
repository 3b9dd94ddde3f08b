// The card of a co-op team: its total, and the multiplier that its passes have built.
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "client/view/bonuses.h"

#define PIP_STEP 11.0f

static void draw_total(const BoardFrame *frame, Rect row, float size) {
    Digits total = digits_grouped(counted_team_score(frame->scene));
    TextStyle style = {.size = size, .color = THEME_TEXT, .bold = true};
    while (style.size > 14 && measure_figures(frame->canvas, style, total.text) > row.w) {
        style.size -= 4;
    }
    draw_figures(frame->canvas, rect_left(row, 0), style, total.text);
}

// The multiplier, and a dot for each pass toward the next.
static void draw_passes(const BoardFrame *frame, Rect row) {
    Canvas *canvas = frame->canvas;
    const MatchStatus *status = &frame->scene->status;
    TextStyle style = {.size = 20, .bold = true, .align = ALIGN_CENTER};
    style.color = status->team_multiplier > 1 ? THEME_GOOD : THEME_MUTED;
    style.stretch = frame->info->reduced_motion
                        ? 1
                        : mixf(1.7f, 1, ease_out(life_spent(frame->board->team_rise)));
    draw_textf(canvas, rect_center(cut_right(&row, 28, 4)), style, "×%d", status->team_multiplier);
    int passes = status->team_multiplier < TOP_TEAM_MULTIPLIER ? status->passes % PASSES_PER_STEP
                                                               : PASSES_PER_STEP;
    for (int i = PASSES_PER_STEP - 1; i >= 0; i--) {
        draw_disc(canvas, rect_center(cut_right(&row, PIP_STEP, 0)), 4,
                  i < passes ? THEME_GOOD : THEME_LINE);
    }
    TextStyle caption = {.size = 12, .color = THEME_MUTED, .bold = true};
    if (measure_text(canvas, caption, "PASSES") < row.w) {
        draw_text(canvas, rect_left(row, 0), caption, "PASSES");
    }
}

void board_draw_team(const BoardFrame *frame, Rect *column) {
    if (frame_has_two_sides(frame) || frame_player_count(frame) < 2) {
        return;
    }
    bool compact = canvas_is_compact(frame->canvas);
    bool has_passes = frame->scene->status.team_multiplier > 0;
    float line = compact ? 22 : 36;
    float height = frame->layout.stacked ? 40 : 34 + line + (has_passes ? 24 : 0);
    cut_top(column, frame->layout.stacked ? 8 : 0, 0); // clear of the name tags
    Rect card = cut_top(column, height, compact ? 4 : 8);
    draw_panel(frame->canvas, card);
    card = rect_around(rect_center(card), card.w - (compact ? 16 : 24), card.h - 16);
    Rect caption = frame->layout.stacked ? cut_left(&card, 46, 0) : cut_top(&card, 18, 0);
    draw_text(frame->canvas, rect_left(caption, 0),
              (TextStyle){.size = 12, .color = THEME_MUTED, .bold = true}, "TEAM");
    if (has_passes) {
        draw_passes(frame,
                    frame->layout.stacked ? cut_right(&card, 124, 4) : cut_bottom(&card, 24, 0));
    }
    draw_total(frame, card, compact ? 22 : 34);
}
