// A card for each player, in the order that the sides are shown.
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "client/view/bonuses.h"

#include <string.h>

#define CARD_HEIGHT 72.0f
#define COMPACT_CARD_HEIGHT 50.0f
#define NARROWEST_TAGGED 130.0f
#define CARD_GAP 8.0f
#define VERSUS_HEIGHT 12.0f
#define PADDING 12.0f

static const char *role_tag(const BoardFrame *frame, int seat) {
    switch (frame->info->seats[seat].role) {
    case SEAT_ROLE_BOT:
        return "BOT";
    case SEAT_ROLE_STAND_IN:
        return "STAND-IN";
    default:
        // With several players at the screen, the word would tell none of them apart.
        return frame->view->own_seats == seat_mask(seat) ? "YOU" : NULL;
    }
}

// Ends at `right`, and returns the width that it took.
static float draw_tag(const BoardFrame *frame, int seat, Point right) {
    const char *tag = role_tag(frame, seat);
    if (!tag) {
        return 0;
    }
    SeatRole role = frame->info->seats[seat].role;
    TextStyle style = {.size = 11, .bold = true, .align = ALIGN_CENTER};
    style.color = role == SEAT_ROLE_BOT ? THEME_TEXT : THEME_INK;
    Color fill = role == SEAT_ROLE_BOT        ? THEME_LINE
                 : role == SEAT_ROLE_STAND_IN ? THEME_WARNING
                                              : theme_seat_color(seat);
    float width = measure_text(frame->canvas, style, tag) + 10;
    Point center = point_add(right, -width / 2, 0);
    draw_rect(frame->canvas, rect_around(center, width, 17), 5, fill);
    draw_text(frame->canvas, center, style, tag);
    return width + 4;
}

// Points decide nothing in a duel, so there they are small.
static void draw_score(const BoardFrame *frame, int seat, Point at, float room) {
    const Player *player = &frame->scene->players[seat];
    bool compact = canvas_is_compact(frame->canvas);
    Digits score = digits_grouped(counted_score(frame->scene, player));
    TextStyle style = {.size = compact ? 18 : 26, .color = THEME_TEXT, .bold = true};
    if (frame_has_two_sides(frame)) {
        style = (TextStyle){.size = compact ? 14 : 18, .color = THEME_MUTED};
    }
    float side = compact ? 20 : 26;
    board_draw_multiplier(frame, seat, (Rect){at.x + room - side, at.y - side / 2, side, side});
    room -= player->multiplier > 0 ? side + 3 : 0;
    while (style.size > 10 && measure_figures(frame->canvas, style, score.text) > room) {
        style.size -= 2;
    }
    draw_figures(frame->canvas, at, style, score.text);
}

// A name with too little room becomes "You", or keeps its first word.
static void draw_name(const BoardFrame *frame, int seat, Point at, TextStyle style) {
    Canvas *canvas = frame->canvas;
    const char *name = frame_seat_name(frame, seat);
    char first_word[64];
    SDL_utf8strlcpy(first_word, name, SDL_min(strcspn(name, " ") + 1, sizeof first_word));
    TextStyle whole = shrink_to_fit(canvas, style, name);
    whole.max_width = 0;
    if (measure_text(canvas, whole, name) > style.max_width) {
        name = frame->view->own_seats == seat_mask(seat) ? "You" : first_word;
    }
    draw_text(canvas, at, shrink_to_fit(canvas, style, name), name);
}

static void draw_card(const BoardFrame *frame, int seat, Rect card) {
    Canvas *canvas = frame->canvas;
    Color color = theme_seat_color(seat);
    bool own = view_owns(frame->view, seat);
    draw_rect(canvas, card, THEME_RADIUS, color_mix(THEME_PANEL, color, own ? 0.1f : 0));
    draw_outline(canvas, card, THEME_RADIUS, own ? 1.5f : 1,
                 own ? color_fade(color, 0.8f) : color_fade(THEME_LINE, 0.55f));

    bool narrow = card.w < NARROWEST_TAGGED;
    float padding = narrow ? 7 : PADDING;
    Point start = {card.x + padding, card.y + card.h * 0.28f};
    float room = card.w - 2 * padding;
    float tag = narrow ? 0 : draw_tag(frame, seat, point_add(start, room + 3, 0));
    TextStyle name = {.size = narrow ? 12 : 15, .color = color_lighten(color, 0.35f), .bold = true};
    float indent = narrow ? 13 : 19;
    name.max_width = fmaxf(room - tag - indent + 3, 1);
    draw_seat_shape(canvas, seat, point_add(start, narrow ? 4 : 6, 0), narrow ? 5 : 6.5f, color);
    draw_name(frame, seat, point_add(start, indent, 0), name);
    draw_score(frame, seat, (Point){start.x, card.y + card.h * 0.65f}, room);
    float badge = canvas_is_compact(canvas) ? 11 : 17;
    board_draw_upgrades(frame, seat,
                        (Rect){start.x, card.y + card.h - 0.7f * badge, room + 6, badge});
}

static void draw_versus(Canvas *canvas, Rect row) {
    Point center = rect_center(row);
    TextStyle style = {.size = 12, .color = THEME_MUTED, .bold = true, .align = ALIGN_CENTER};
    float rule = (row.w - draw_text(canvas, center, style, "VS")) / 2 - 2 * PADDING;
    draw_rect(canvas, (Rect){row.x + PADDING, center.y, rule, 1}, 0, THEME_FAINT);
    draw_rect(canvas, (Rect){row.x + row.w - PADDING - rule, center.y, rule, 1}, 0, THEME_FAINT);
}

void board_draw_players(const BoardFrame *frame) {
    Rect column = frame->layout.players;
    int order[SCENE_PLAYERS];
    int count = 0;
    for (int is_near = 0; is_near < 2; is_near++) {
        for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
            const Player *player = &frame->scene->players[seat];
            if (player->present && (view_outward(frame->view, player->side) > 0) == is_near) {
                order[count++] = seat;
            }
        }
    }
    if (frame->layout.stacked) {
        float width = (column.w + 4) / (float)SDL_max(count, 1) - 4;
        for (int i = 0; i < count; i++) {
            draw_card(frame, order[i], cut_left(&column, width, 4));
        }
        return;
    }
    float tallest = canvas_is_compact(frame->canvas) ? COMPACT_CARD_HEIGHT : CARD_HEIGHT;
    const Player *players = frame->scene->players;
    float room = column.h - (frame_has_two_sides(frame) ? VERSUS_HEIGHT + CARD_GAP : 0);
    for (int i = 0; i < count; i++) {
        if (i > 0 && players[order[i]].side != players[order[i - 1]].side) {
            draw_versus(frame->canvas, cut_top(&column, VERSUS_HEIGHT, CARD_GAP));
        }
        float height = fminf(tallest, room / (float)count - CARD_GAP);
        draw_card(frame, order[i], cut_top(&column, height, CARD_GAP));
    }
}
