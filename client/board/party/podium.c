// The end of a round: the best three on steps of bricks, under confetti.
#include "client/board/art.h"
#include "client/board/party/frame.h"
#include "common/game/bricks.h"

#define RISE_SECONDS 0.5f
#define CONFETTI_SECONDS 6.0f

enum {
    STEPS = 3,
    MOST_CONFETTI = 120,
};

static void draw_confetti(Canvas *canvas, Rect area, float seconds) {
    float opacity = clampf(CONFETTI_SECONDS - seconds, 0, 1);
    int count = SDL_min((int)(area.w * area.h / 3000), MOST_CONFETTI);
    for (int i = 0; i < count && opacity > 0; i++) {
        // Multiples of irrational steps scatter evenly.
        float across = fmodf((float)i * 0.754878f, 1);
        float lag = fmodf((float)i * 0.569840f, 1);
        float fallen = seconds * (0.28f + 0.04f * (float)(i % 5)) - lag;
        if (fallen < 0) {
            continue;
        }
        fallen = fmodf(fallen, 1);
        float turn = seconds * 5 + (float)i;
        Point at = {area.x + 12 + (area.w - 24) * across + 8 * sinf(turn / 2),
                    area.y + area.h * fallen};
        draw_line(canvas, at, point_polar(at, turn, 6), 3.5f,
                  color_fade(brick_color(BRICK_PLAIN_FIRST + i % 6),
                             opacity * fminf(4 * fminf(fallen, 1 - fallen), 0.9f)));
    }
}

static void draw_crown(Canvas *canvas, Point foot, float size, Color color) {
    for (int i = -1; i <= 1; i++) {
        Point tip = point_add(foot, (float)i * size * 0.62f, -size * (i == 0 ? 0.85f : 0.65f));
        Point spike[] = {point_add(foot, -size / 2, 0), tip, point_add(foot, size / 2, 0)};
        draw_polygon(canvas, spike, 3, color);
        draw_disc(canvas, tip, size * 0.09f, color);
    }
}

static void draw_step(Canvas *canvas, Rect column, const PartyView *view, int board, float risen) {
    const PartyPlayer *player = &view->party->players[board];
    float unit = clampf(fminf(column.h / 16, column.w / 9), 11, 22);
    Color color = place_color(player->place);
    float room = column.h - 5.2f * unit; // under the name and the crown
    float height = room * (1.22f - 0.22f * (float)SDL_min(player->place, STEPS));
    Rect step = cut_bottom(&column, height * risen, unit * 0.4f);
    draw_gradient(canvas, step, 6, color_mix(THEME_PANEL, color, 0.42f),
                  color_mix(THEME_PANEL, color, 0.06f));
    draw_rect(canvas, (Rect){step.x, step.y, step.w, fminf(step.h, 4)}, 2, color);
    canvas_push(canvas);
    canvas_fade(canvas, risen * risen);
    TextStyle style = {
        .size = roundf(fminf(3 * unit, height * 0.7f)), .color = color, .bold = true};
    style.align = ALIGN_CENTER;
    draw_textf(canvas, rect_center(step), style, "%d", player->place);

    style = (TextStyle){.size = fmaxf(roundf(0.75f * unit), 12), .color = THEME_MUTED};
    style.align = ALIGN_CENTER;
    draw_textf(canvas, rect_center(cut_bottom(&column, 1.3f * unit, 0)), style, "%d K.O.",
               player->knockouts);
    const char *name = party_board_name(view, board);
    style = (TextStyle){.size = roundf(1.25f * unit), .bold = true, .align = ALIGN_CENTER};
    style.color = board == view->own ? THEME_ACCENT : THEME_TEXT;
    style.max_width = column.w;
    draw_text(canvas, rect_center(cut_bottom(&column, 1.6f * unit, 0.2f * unit)),
              shrink_to_fit(canvas, style, name), name);
    if (player->place == 1) {
        Point foot = {rect_center(column).x, column.y + column.h};
        draw_glow(canvas, point_add(foot, 0, -0.6f * unit), 3 * unit, color_fade(color, 0.35f));
        draw_crown(canvas, foot, 1.7f * unit, color);
    }
    canvas_pop(canvas);
}

void party_draw_podium(Canvas *canvas, Rect area, const PartyView *view, float seconds) {
    static const int COLUMNS[STEPS] = {1, 0, 2};
    int ranked[PARTY_BOARDS];
    party_view_rank(view, ranked);
    draw_confetti(canvas, area, seconds - 2 * RISE_SECONDS);
    Rect steps = rect_around(rect_center(area), fminf(area.w, 620), area.h);
    float width = steps.w / STEPS;
    for (int i = 0; i < SDL_min(STEPS, view->party->count); i++) {
        Rect column = {steps.x + width * (float)COLUMNS[i] + 3, steps.y, width - 6, steps.h};
        float wait = (float)(STEPS - 1 - i) * RISE_SECONDS / 2;
        draw_step(canvas, column, view, ranked[i], ease_out((seconds - wait) / RISE_SECONDS));
    }
}
