// Who attacks whom: lines to and from the shown board, and rows that fly from board to board.
// They pass behind the shown board, so nothing crosses its balls.
#include "client/board/party/frame.h"

#define TAIL 0.22f // of an attack's way
#define BOW 0.16f  // how far that way bends, for each unit of its length

enum {
    TAIL_POINTS = 8,
    FEW_BOARDS = 8, // with no more than these left, everyone's aim is shown
};

// False if the board is not on the screen. In an overview it is the small one, which comes last.
static bool find_board(const PartyFrame *frame, int board, Rect *field) {
    const PartyLayout *layout = frame->layout;
    if (board == frame->view->shown && !layout->is_overview) {
        *field = rect_inset(layout->field, -PARTY_GAUGE / 2);
        return true;
    }
    for (int i = layout->tile_count - 1; i >= 0; i--) {
        if (layout->tiles[i].board == board) {
            *field = layout->tiles[i].field;
            return true;
        }
    }
    return false;
}

// Where the way from the middle of `field` to `other` leaves it.
static Point edge_toward(Rect field, Point other) {
    Point center = rect_center(field);
    float across = field.w / 2 / fmaxf(fabsf(other.x - center.x), 1);
    float down = field.h / 2 / fmaxf(fabsf(other.y - center.y), 1);
    return point_mix(center, other, fminf(fminf(across, down), 1));
}

static void draw_aim(const PartyFrame *frame, int board, float width, Color color) {
    int target = frame->view->party->players[board].target;
    Rect from, to;
    if (target != NO_BOARD && find_board(frame, board, &from) && find_board(frame, target, &to)) {
        draw_arrow(frame->canvas, edge_toward(from, rect_center(to)),
                   edge_toward(to, rect_center(from)), width, color);
    }
}

static void draw_aims(const PartyFrame *frame) {
    const PartyView *view = frame->view;
    for (int board = 0; board < view->party->count; board++) {
        if (board == view->shown) {
            draw_aim(frame, board, 2, color_fade(TARGET_COLOR, 0.75f));
        } else if (view->party->players[board].target == view->shown) {
            draw_aim(frame, board, 2, color_fade(ATTACKER_COLOR, 0.7f));
        } else if (view->party->left <= FEW_BOARDS) {
            draw_aim(frame, board, 1.5f, color_fade(THEME_MUTED, 0.35f));
        }
    }
}

static Point along_bow(Point from, Point to, float share) {
    Point straight = point_mix(from, to, share);
    return point_add(straight, 0, -4 * share * (1 - share) * BOW * point_distance(from, to));
}

static void draw_attack(const PartyFrame *frame, const Attack *attack) {
    Rect from, to;
    if (!find_board(frame, attack->from, &from) || !find_board(frame, attack->to, &to)) {
        return;
    }
    int shown = frame->view->shown;
    bool concerns_shown = attack->from == shown || attack->to == shown;
    Point start = attack->from == shown ? edge_toward(from, rect_center(to)) : rect_center(from);
    Point end = attack->to == shown ? edge_toward(to, start) : rect_center(to);
    Color color = attack->from == shown ? TARGET_COLOR
                  : attack->to == shown ? ATTACKER_COLOR
                                        : color_fade(COLOR(0xd5c8ff), 0.8f);
    float spent = life_spent(attack->life);
    Point tail[TAIL_POINTS];
    for (int i = 0; i < TAIL_POINTS; i++) {
        tail[i] = along_bow(start, end, fmaxf(spent - TAIL * (float)i / TAIL_POINTS, 0));
    }
    float radius = concerns_shown ? 5 : 2.2f;
    draw_trail(frame->canvas, tail, TAIL_POINTS, 2 * radius, color);
    draw_disc(frame->canvas, tail[0], radius, color_lighten(color, 0.5f));
    if (concerns_shown) {
        draw_glow(frame->canvas, tail[0], 6 * radius, color);
    }
}

void party_draw_attacks(const PartyFrame *frame) {
    if (!canvas_is_compact(frame->canvas)) {
        draw_aims(frame);
    }
    for (int i = 0; i < MAX_ATTACKS && !frame->info->reduced_motion; i++) {
        if (is_alive(frame->animation->attacks[i].life)) {
            draw_attack(frame, &frame->animation->attacks[i]);
        }
    }
}
