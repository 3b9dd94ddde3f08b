// Between levels: the bonuses count up, and in a short run each player picks an upgrade.
#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "client/view/bonuses.h"
#include "common/game/upgrades.h"

#define CARD_GAP 8.0f
#define NARROW_CARD 150.0f

// The viewer's own, or for a spectator everyone's.
static void sum_bonuses(const BoardFrame *frame, int32_t *speed, int32_t *clean) {
    int64_t sums[2] = {0};
    const Player *viewer = view_player(frame->view);
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *player = &frame->scene->players[seat];
        if (!viewer || player == viewer) {
            sums[0] += player->speed_bonus;
            sums[1] += player->clean_bonus;
        }
    }
    *speed = (int32_t)SDL_min(sums[0], MAX_SCORE);
    *clean = (int32_t)SDL_min(sums[1], MAX_SCORE);
}

static void draw_figure_row(Canvas *canvas, Rect row, TextStyle style, const char *label,
                            const char *figure) {
    draw_figures(canvas, rect_right(row, measure_figures(canvas, style, figure)), style, figure);
    draw_text(canvas, rect_left(row, 0), (TextStyle){.size = 17, .color = THEME_TEXT}, label);
}

static void draw_bonus(const BoardFrame *frame, Rect row, const char *label, int32_t bonus,
                       const char *missed) {
    char figure[24];
    SDL_snprintf(figure, sizeof figure, "+%s",
                 digits_grouped(bonus_so_far(frame->scene, bonus)).text);
    TextStyle style = {.size = 20, .color = THEME_WARNING, .bold = true};
    if (bonus > 0) {
        draw_figure_row(frame->canvas, row, style, label, figure);
    } else {
        draw_figure_row(frame->canvas, row, style, label, "");
        style = (TextStyle){.size = 15, .color = THEME_MUTED, .align = ALIGN_RIGHT};
        draw_text(frame->canvas, rect_right(row, 0), style, missed);
    }
}

static void draw_bonuses(const BoardFrame *frame) {
    Canvas *canvas = frame->canvas;
    Rect arena = frame_arena(frame);
    bool low = arena.h < 260; // the full card would reach the paddles
    Rect card = rect_around(rect_center(arena), fminf(arena.w - 24, 340), low ? 160 : 204);
    draw_rect(canvas, card, THEME_RADIUS, color_fade(THEME_PANEL, 0.94f));
    draw_outline(canvas, card, THEME_RADIUS, 1.5f, color_fade(THEME_GOOD, 0.6f));
    card = rect_inset(card, low ? 12 : 18);

    float age = (float)(frame->scene->tick - frame->scene->status.cleared_at) / TICK_RATE;
    TextStyle title = {
        .size = low ? 26 : 34, .color = THEME_GOOD, .bold = true, .align = ALIGN_CENTER};
    title.stretch = frame->info->reduced_motion ? 1 : mixf(1.35f, 1, ease_out(age / 0.3f));
    draw_text(canvas, rect_center(cut_top(&card, low ? 32 : 44, low ? 4 : 10)), title,
              "Level clear");

    int32_t speed, clean;
    sum_bonuses(frame, &speed, &clean);
    draw_bonus(frame, cut_top(&card, low ? 27 : 32, 0), "Speed bonus", speed, "Out of time");
    draw_bonus(frame, cut_top(&card, low ? 27 : 32, 6), "Clean bonus", clean, "Lost a life");
    draw_rect(canvas, cut_top(&card, 1, 8), 0, THEME_LINE);
    draw_figure_row(canvas, card, (TextStyle){.size = 26, .color = THEME_TEXT, .bold = true},
                    frame_player_count(frame) > 1 ? "Team" : "Score",
                    digits_grouped(counted_team_score(frame->scene)).text);
}

Rect board_offer_card(const BoardLayout *layout, const View *view, int offer) {
    assert(offer >= 0 && offer < UPGRADE_OFFERS);
    Rect arena = rect_inset(layout->field, to_float(view->scene.field.cell_width) * layout->scale);
    float width = clampf((arena.w - 4 * CARD_GAP) / UPGRADE_OFFERS, 1, 200);
    Point center = point_add(rect_center(arena), (float)(offer - 1) * (width + CARD_GAP), 0);
    return rect_around(center, width, width < NARROW_CARD ? 156 : 216);
}

static void draw_offer(const BoardFrame *frame, Rect card, int upgrade, bool lit, bool passed) {
    Canvas *canvas = frame->canvas;
    const UpgradeKind *kind = upgrade_kind(upgrade);
    Color color = upgrade_color(upgrade);
    bool narrow = card.w < NARROW_CARD;
    canvas_push(canvas);
    canvas_fade(canvas, passed ? 0.3f : 1);
    if (lit) {
        draw_halo(canvas, card, THEME_RADIUS, 16, color_fade(color, 0.45f));
    }
    draw_rect(canvas, card, THEME_RADIUS, color_mix(THEME_PANEL, color, lit ? 0.16f : 0));
    draw_outline(canvas, card, THEME_RADIUS, lit ? 2.5f : 1, lit ? color : THEME_LINE);
    card = rect_inset(card, narrow ? 5 : 12);
    draw_upgrade(canvas, rect_center(cut_top(&card, narrow ? 48 : 84, 0)), narrow ? 18 : 30,
                 upgrade);
    TextStyle style = {.size = narrow ? 13 : 19, .color = THEME_TEXT, .bold = true};
    style.align = ALIGN_CENTER;
    draw_text(canvas, rect_center(cut_top(&card, narrow ? 20 : 28, 2)), style, kind->name);
    style = (TextStyle){.size = narrow ? 12 : 15, .align = ALIGN_CENTER};
    style.color = lit ? THEME_TEXT : THEME_MUTED;
    draw_paragraph(canvas, card, style, kind->description);
    canvas_pop(canvas);
}

// The viewer, or for one who has no offers the first player who has. NULL if nobody has.
static const Player *shown_picker(const BoardFrame *frame) {
    const Player *player = view_player(frame->view);
    for (int seat = 0; seat < SCENE_PLAYERS && !(player && player->offers[0]); seat++) {
        player = &frame->scene->players[seat];
    }
    return player->offers[0] ? player : NULL;
}

// On each card, the shapes of the others who took the same.
static void draw_takers(const BoardFrame *frame, const Player *picker, Rect card, int upgrade) {
    Point at = {card.x + 14, card.y + 14};
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *player = &frame->scene->players[seat];
        if (player != picker && player->present && player->pick == upgrade) {
            draw_seat_shape(frame->canvas, seat, at, 5, theme_seat_color(seat));
            at.y += 14;
        }
    }
}

static void draw_pick_title(const BoardFrame *frame, const Player *picker, Point at, float size) {
    TextStyle style = {.size = size, .color = THEME_TEXT, .bold = true, .align = ALIGN_CENTER};
    style.max_width = frame_arena(frame).w - 16;
    bool waiting = false;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        waiting |= player_is_picking(frame->scene, &frame->scene->players[seat]);
    }
    if (picker->pick != UPGRADE_NONE) {
        draw_text(frame->canvas, at, style, waiting ? "Waiting for the others" : "Get ready");
    } else if (picker == view_player(frame->view)) {
        draw_text(frame->canvas, at, style, "Pick an upgrade");
    } else {
        draw_textf(frame->canvas, at, style, "%s is picking",
                   frame_seat_name(frame, (int)(picker - frame->scene->players)));
    }
}

static void draw_offers(const BoardFrame *frame, const Player *picker) {
    Canvas *canvas = frame->canvas;
    bool picked = picker->pick != UPGRADE_NONE;
    draw_rect(canvas, frame_arena(frame), 0, color_fade(THEME_WELL, 0.6f));
    for (int offer = 0; offer < UPGRADE_OFFERS; offer++) {
        int upgrade = picker->offers[offer];
        bool lit = picked ? upgrade == picker->pick : offer == player_pointed_offer(picker);
        Rect card = board_offer_card(&frame->layout, frame->view, offer);
        draw_offer(frame, card, upgrade, lit, picked && !lit);
        draw_takers(frame, picker, card, upgrade);
    }
    Rect middle = board_offer_card(&frame->layout, frame->view, 1);
    bool narrow = middle.w < NARROW_CARD;
    draw_pick_title(frame, picker, (Point){rect_center(middle).x, middle.y - (narrow ? 16 : 40)},
                    narrow ? 18 : 30);
    if (!picked) {
        Rect bar = {middle.x, middle.y + middle.h + (narrow ? 8 : 24), middle.w, 4};
        draw_rect(canvas, bar, bar.h, THEME_LINE);
        Tick left = frame->scene->status.phase_ends - frame->scene->tick;
        bar.w *= clampf((float)left / PICK_TICKS, 0, 1);
        draw_rect(canvas, bar, bar.h, THEME_ACCENT);
    }
}

static void draw_small_offer(const BoardFrame *frame, Rect card, int seat, int offer) {
    Canvas *canvas = frame->canvas;
    const Player *picker = &frame->scene->players[seat];
    int upgrade = picker->offers[offer];
    bool picked = picker->pick != UPGRADE_NONE;
    bool lit = picked ? upgrade == picker->pick : offer == player_pointed_offer(picker);
    Color color = theme_seat_color(seat);
    canvas_push(canvas);
    canvas_fade(canvas, picked && !lit ? 0.3f : 1);
    draw_rect(canvas, card, 8, color_mix(THEME_PANEL, color, lit ? 0.2f : 0));
    draw_outline(canvas, card, 8, lit ? 2.5f : 1, lit ? color : THEME_LINE);
    card = rect_inset(card, card.w < NARROW_CARD ? 4 : 8);
    Rect top = cut_top(&card, fminf(card.h, 24), 2);
    draw_upgrade(canvas, rect_center(cut_left(&top, 22, 4)), 10, upgrade);
    TextStyle style = {.size = 15, .color = THEME_TEXT, .bold = true, .max_width = top.w};
    const UpgradeKind *kind = upgrade_kind(upgrade);
    draw_text(canvas, rect_left(top, 0), shrink_to_fit(canvas, style, kind->name), kind->name);
    style = (TextStyle){.size = 12, .color = lit ? THEME_TEXT : THEME_MUTED};
    if (measure_paragraph(canvas, card.w, style, kind->description) <= card.h + 4) {
        draw_paragraph(canvas, card, style, kind->description);
    }
    canvas_pop(canvas);
}

// Several players at one screen pick at the same time, each in a row of their own.
static void draw_offer_rows(const BoardFrame *frame, const int *seats, int count) {
    // The field is too low for four rows, so they take the larger space on either side of the
    // paddles.
    Rect arena = frame_arena(frame);
    Rect below = canvas_bounds(frame->canvas);
    draw_rect(frame->canvas, below, 0, color_fade(THEME_WELL, 0.88f));
    Rect above = cut_top(&below, arena.y + arena.h * 0.88f, arena.h * 0.12f);
    Rect area = above.h > below.h ? above : below;
    float height = fminf((area.h - 44) / (float)count, 124);
    area = rect_around(rect_center(area), fminf(area.w - 2 * CARD_GAP, 720),
                       44 + height * (float)count);
    TextStyle style = {.size = 20, .color = THEME_TEXT, .bold = true, .align = ALIGN_CENTER};
    draw_text(frame->canvas, rect_center(cut_top(&area, 32, 0)), style,
              "Move to choose, serve to pick");
    for (int i = 0; i < count; i++) {
        Rect row = cut_top(&area, height - 4, 4);
        style = (TextStyle){.size = 14, .bold = true, .max_width = row.w};
        style.color = color_lighten(theme_seat_color(seats[i]), 0.35f);
        draw_text(frame->canvas, rect_left(cut_top(&row, 20, 0), 4), style,
                  frame_seat_name(frame, seats[i]));
        for (int offer = 0; offer < UPGRADE_OFFERS; offer++) {
            draw_small_offer(frame, rect_column(row, offer, UPGRADE_OFFERS), seats[i], offer);
        }
    }
    Rect bar = {area.x, area.y + 6, area.w, 4};
    Tick left = frame->scene->status.phase_ends - frame->scene->tick;
    bar.w *= clampf((float)left / PICK_TICKS, 0, 1);
    draw_rect(frame->canvas, bar, bar.h, THEME_ACCENT);
}

void board_draw_level_end(const BoardFrame *frame) {
    const Player *picker = shown_picker(frame);
    int own[SCENE_PLAYERS];
    int count = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (view_owns(frame->view, seat) && frame->scene->players[seat].offers[0]) {
            own[count++] = seat;
        }
    }
    if (count > 1 && !bonuses_are_shown(frame->scene)) {
        draw_offer_rows(frame, own, count);
    } else if (picker && !bonuses_are_shown(frame->scene)) {
        draw_offers(frame, picker);
    } else {
        draw_bonuses(frame);
    }
}
