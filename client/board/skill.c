// What shows how well someone plays: the timing of a smash, the multiplier and the upgrades.
#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/ai/forecast.h"
#include "common/game/upgrades.h"
#include "common/game/world.h"

#define RING_PX_PER_TICK 1.1f

enum {
    RING_TICKS = 36, // before a ball lands, its ring appears
    FLASH_TICKS = 14,
};

static bool is_recovering(const Scene *scene, const Player *player) {
    return (player->swing == SWING_EARLY || player->swing == SWING_LATE) &&
           scene->tick - player->swing_at < SWING_RECOVERY;
}

void board_draw_swing(const BoardFrame *frame, int seat, Rect body) {
    Canvas *canvas = frame->canvas;
    const Player *player = &frame->scene->players[seat];
    float age = fmaxf((float)(frame->scene->tick - player->swing_at), 0);
    float radius = body.h / 2;
    if (player->swing == SWING_OPEN) {
        draw_halo(canvas, body, radius, 16, color_fade(THEME_WARNING, 0.6f));
        draw_outline(canvas, rect_inset(body, -2), radius + 2, 2.5f, THEME_WARNING);
    } else if (player->swing == SWING_SMASHED && age < FLASH_TICKS) {
        Color flash = color_fade(THEME_WARNING, 1 - age / FLASH_TICKS);
        draw_halo(canvas, body, radius, 30, flash);
        draw_rect(canvas, body, radius, flash);
    } else if (is_recovering(frame->scene, player)) {
        // The red drains away until the paddle can swing again.
        float width = fmaxf(body.w * (1 - age / SWING_RECOVERY), body.h);
        draw_rect(canvas, rect_around(rect_center(body), width, body.h), radius, THEME_BAD);
    }
}

// The ball that will reach the player's lane first, within RING_TICKS, or NULL.
static const Ball *next_to_land(const Scene *scene, const Player *player, int *ticks) {
    const Ball *next = NULL;
    *ticks = RING_TICKS;
    for (const Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
        Arrival arrival;
        if (forecast_arrival(scene, player, ball, &arrival) && arrival.incoming &&
            arrival.ticks < *ticks && arrival.x >= player->lane_left &&
            arrival.x < player->lane_right) {
            next = ball;
            *ticks = arrival.ticks;
        }
    }
    return next;
}

// It closes on the ball in the middle of the time in which a press smashes, and is gold for all
// of that time.
static void draw_ring_for(const BoardFrame *frame, const Player *player) {
    int ticks;
    const Ball *ball = next_to_land(frame->scene, player, &ticks);
    if (!ball || is_recovering(frame->scene, player)) {
        return;
    }
    Tick window = player_smash_window(player);
    float gap = fmaxf((float)ticks - (float)window / 2, 0) * RING_PX_PER_TICK;
    Color waiting = color_fade(THEME_TEXT, 0.75f * (1 - (float)ticks / RING_TICKS));
    draw_ring(frame->canvas, view_point(frame->view, ball->body.position),
              to_float(ball->radius) + 4 + gap, ticks < window ? 4 : 2,
              ticks < window ? THEME_WARNING : waiting);
}

void board_draw_smash_rings(const BoardFrame *frame) {
    Phase phase = (Phase)frame->scene->status.phase;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        const Player *player = &frame->scene->players[seat];
        if (view_owns(frame->view, seat) && player->multiplier > 0 &&
            (phase == PHASE_PLAY || phase == PHASE_SUDDEN_DEATH)) {
            draw_ring_for(frame, player);
        }
    }
}

void board_draw_multiplier(const BoardFrame *frame, int seat, Rect box) {
    const Player *player = &frame->scene->players[seat];
    if (player->multiplier == 0) {
        return;
    }
    Color color = player->multiplier > 1 ? THEME_WARNING : THEME_MUTED;
    color = color_mix(THEME_BAD, color, life_spent(frame->board->fall[seat]));
    Rect bar = cut_bottom(&box, 3, 1);
    TextStyle style = {.size = roundf(box.h * 0.9f), .color = color, .bold = true};
    style.align = ALIGN_CENTER;
    style.stretch = frame->info->reduced_motion
                        ? 1
                        : mixf(1.7f, 1, ease_out(life_spent(frame->board->rise[seat])));
    draw_textf(frame->canvas, rect_center(box), style, "×%d", player->multiplier);
    draw_rect(frame->canvas, bar, bar.h, THEME_LINE);
    if (player->multiplier < TOP_MULTIPLIER + player_has(player, UPGRADE_MOMENTUM)) {
        bar.w *= (float)(player->combo % COMBO_STEP) / COMBO_STEP;
    }
    draw_rect(frame->canvas, bar, bar.h, THEME_WARNING);
}

void board_draw_upgrades(const BoardFrame *frame, int seat, Rect row) {
    for (Upgrade upgrade = UPGRADE_NONE + 1; upgrade < UPGRADE_COUNT && row.w >= row.h; upgrade++) {
        if (player_has(&frame->scene->players[seat], upgrade)) {
            draw_upgrade(frame->canvas, rect_center(cut_left(&row, row.h, 2)), row.h / 2, upgrade);
        }
    }
}
