// The figures around a party's boards: how many are left, attack strength, lives, and the feed of
// knock-outs.
#include "client/board/art.h"
#include "client/board/party/frame.h"
#include "common/game/extras.h"

#define FEED_LINE 19.0f
#define PADDING 10.0f

enum {
    FEED_LINES = 10,
    HURRY_SECONDS = 10,
    MOST_HEARTS = 5,
};

static TextStyle bold(float size, Color color) {
    return (TextStyle){.size = size, .color = color, .bold = true};
}

static void draw_time_left(const PartyFrame *frame, Point right, float size) {
    const Scene *scene = frame->view->view ? &frame->view->view->scene : NULL;
    if (scene && scene->status.phase == PHASE_PLAY) {
        int seconds =
            SDL_max(scene->status.phase_ends - scene->tick + TICK_RATE - 1, 0) / TICK_RATE;
        char text[16];
        SDL_snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
        TextStyle style = bold(size, seconds <= HURRY_SECONDS ? THEME_BAD : THEME_TEXT);
        right.x -= measure_figures(frame->canvas, style, text);
        draw_figures(frame->canvas, right, style, text);
    }
}

static void draw_count(const PartyFrame *frame, Rect card) {
    Canvas *canvas = frame->canvas;
    const Party *party = frame->view->party;
    draw_panel(canvas, card);
    float fell = life_spent(frame->animation->count_fell);
    TextStyle style = bold(roundf(card.h * 0.62f), color_mix(THEME_WARNING, THEME_TEXT, fell));
    char text[16];
    SDL_snprintf(text, sizeof text, "%d", SDL_max(party->left, 1));
    Point at = rect_left(card, PADDING);
    at.x += draw_figures(canvas, at, style, text) + 6;
    float small = fmaxf(roundf(card.h * 0.2f), 11);
    draw_text(canvas, point_add(at, 0, -0.6f * small), bold(small, THEME_TEXT), "LEFT");
    draw_textf(canvas, point_add(at, 0, 0.65f * small), bold(small, THEME_MUTED), "OF %d",
               party->count);
    draw_time_left(frame, rect_right(card, PADDING), roundf(card.h * 0.34f));
}

// A mark for each step of attack strength that knock-outs can add.
static void draw_strength(const PartyFrame *frame, Rect card) {
    Canvas *canvas = frame->canvas;
    int knockouts = frame->view->party->players[frame->view->shown].knockouts;
    int steps = party_strength(knockouts) - PLAIN_STRENGTH;
    Color color = knockouts > 0 ? TARGET_COLOR : THEME_MUTED;
    draw_panel(canvas, card);
    Rect inside = rect_around(rect_center(card), card.w - 2 * PADDING, 30);
    if (inside.w >= 150) {
        TextStyle style = bold(26, color);
        cut_left(&inside, draw_textf(canvas, rect_left(inside, 0), style, "%d", knockouts), 5);
        cut_left(&inside, draw_text(canvas, rect_left(inside, 0), bold(11, THEME_MUTED), "K.O."),
                 14);
    }
    Rect words = cut_top(&inside, 18, 4);
    draw_text(canvas, rect_left(words, 0), bold(11, THEME_MUTED), "ATTACK");
    TextStyle style = bold(14, color);
    style.align = ALIGN_RIGHT;
    draw_textf(canvas, rect_right(words, 0), style, "%d%%",
               100 * (PLAIN_STRENGTH + steps) / PLAIN_STRENGTH);
    float step = (inside.w + 3) / (TOP_STRENGTH - PLAIN_STRENGTH);
    for (int i = 0; i < TOP_STRENGTH - PLAIN_STRENGTH; i++) {
        draw_rect(canvas, (Rect){inside.x + step * (float)i, inside.y, step - 3, 5}, 2.5f,
                  i < steps ? TARGET_COLOR : THEME_LINE);
    }
}

static void draw_note(Canvas *canvas, Rect card, const char *note) {
    draw_panel(canvas, card);
    draw_outline(canvas, card, THEME_RADIUS, 1.5f, color_fade(THEME_ACCENT, 0.7f));
    TextStyle style = bold(card.w < 200 ? 13 : 16, THEME_TEXT);
    style.align = ALIGN_CENTER;
    float width = card.w - PADDING;
    draw_paragraph(
        canvas,
        rect_around(rect_center(card), width, measure_paragraph(canvas, width, style, note)), style,
        note);
}

// Each running effect, over a bar of the time that it has left.
static void draw_effects(Canvas *canvas, const Scene *scene, Rect row) {
    float radius = row.h * 0.3f;
    for (const Effect *effect = scene->effects;
         effect < scene->effects + SCENE_EFFECTS && row.w >= 3 * radius; effect++) {
        if (effect->extra != EXTRA_NONE && effect->starts <= scene->tick &&
            effect->ends > scene->tick) {
            Rect cell = cut_left(&row, 3 * radius, 6);
            Rect bar = cut_bottom(&cell, 2, 1);
            draw_extra(canvas, rect_center(cell), radius, effect->extra);
            bar.w *= (float)(effect->ends - scene->tick) / (float)(effect->ends - effect->starts);
            draw_rect(canvas, bar, 0, extra_color(effect->extra));
        }
    }
}

static void draw_strip(const PartyFrame *frame, Rect row) {
    Canvas *canvas = frame->canvas;
    const PartyView *view = frame->view;
    const Scene *scene = view->view ? &view->view->scene : NULL;
    int lives = scene ? scene->status.lives : view->boards[view->shown].summary.lives;
    float radius = row.h * 0.32f;
    for (int i = 0; i < (lives > 0 && lives <= MOST_HEARTS ? lives : 1); i++) {
        draw_heart(canvas, rect_center(cut_left(&row, 2.4f * radius, 0)), radius,
                   lives > 0 ? THEME_BAD : THEME_LINE);
    }
    TextStyle style = bold(roundf(row.h * 0.58f), THEME_TEXT);
    if (lives > MOST_HEARTS) {
        cut_left(&row, draw_textf(canvas, rect_left(row, 2), style, "× %d", lives), 2);
    }
    cut_left(&row, 8, 0);
    if (view->shown != view->own) {
        const char *name = party_board_name(view, view->shown);
        style.align = ALIGN_RIGHT;
        style.color = THEME_ACCENT;
        style.max_width = row.w;
        cut_right(&row,
                  draw_text(canvas, rect_right(row, 0), shrink_to_fit(canvas, style, name), name),
                  8);
    } else if (scene) {
        Digits score = digits_grouped(scene->players[0].score);
        Rect cell = cut_right(&row, measure_figures(canvas, style, score.text), 8);
        draw_figures(canvas, rect_left(cell, 0), style, score.text);
    }
    if (scene) {
        draw_effects(canvas, scene, row);
    }
}

static float draw_feed_name(const PartyFrame *frame, Point at, float width, int board) {
    const PartyView *view = frame->view;
    bool is_own = board == view->own;
    TextStyle style = {.size = 13, .bold = !view->boards[board].is_bot, .max_width = width};
    style.color = is_own ? TARGET_COLOR : THEME_TEXT;
    return draw_text(frame->canvas, at, style, party_board_name(view, board));
}

// Such as "23rd  Ann by Ben". A narrow line leaves out who has the credit.
static void draw_knockout(const PartyFrame *frame, Rect line, const Knockout *knockout) {
    Canvas *canvas = frame->canvas;
    Rect place = cut_left(&line, 36, 4);
    draw_text(canvas, rect_left(place, 2), bold(12, place_color(knockout->place)),
              place_label(knockout->place).text);
    cut_left(&line, draw_feed_name(frame, rect_left(line, 0), line.w, knockout->board), 5);
    TextStyle quiet = {.size = 12, .color = THEME_MUTED};
    if (knockout->by != NO_BOARD &&
        measure_text(canvas, bold(13, THEME_TEXT), party_board_name(frame->view, knockout->by)) +
                20 <=
            line.w) {
        cut_left(&line, draw_text(canvas, rect_left(line, 0), quiet, "by"), 5);
        draw_feed_name(frame, rect_left(line, 0), 0, knockout->by);
    }
}

static void draw_feed(const PartyFrame *frame, Rect area) {
    Knockout feed[FEED_LINES];
    int count =
        party_feed(frame->view->party, feed, SDL_clamp((int)(area.h / FEED_LINE), 0, FEED_LINES));
    for (int i = 0; i < count; i++) {
        Rect line = cut_top(&area, FEED_LINE, 0);
        float fresh = 1 - life_spent(frame->animation->miniatures[feed[i].board].knockout);
        draw_rect(frame->canvas, line, 5, color_fade(THEME_BAD, 0.35f * fresh));
        canvas_push(frame->canvas);
        canvas_fade(frame->canvas, 1 - 0.6f * (float)i / (float)SDL_max(count, 4));
        draw_knockout(frame, line, &feed[i]);
        canvas_pop(frame->canvas);
    }
}

void party_draw_cards(const PartyFrame *frame) {
    const PartyLayout *layout = frame->layout;
    draw_count(frame, layout->count);
    draw_feed(frame, layout->feed);
    if (frame->view->note) {
        draw_note(frame->canvas, layout->strength, frame->view->note);
    } else if (!layout->is_overview) {
        draw_strength(frame, layout->strength);
    }
    if (!layout->is_overview) {
        draw_strip(frame, layout->strip);
    }
}
