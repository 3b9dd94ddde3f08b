// What a party adds to one board: the line that its bricks must not cross, how near they are, and
// a gauge on each side, of the rows that are coming in and of the next one to go out.
#include "client/board/frame.h"
#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"
#include "common/game/board_summary.h"

#define GAUGE_WIDTH 7.0f
#define GAUGE_GAP 5.0f

enum {
    ALARM_ROWS = 7,                    // the alarm grows over this many rows above the line
    CREEP_WARNING = 3 * TICK_RATE / 2, // ticks
};

static float row_foot(const BoardFrame *frame, int row) {
    return to_float(frame->scene->field.cell_height) * (float)(row + 1);
}

// From 0 while all is well to 1 when the bricks, with those to come, reach the line.
static float alarm_of(const Scene *scene) {
    int reach = scene_lowest_row(scene) + board_incoming_rows(scene);
    return clampf((float)(reach - PARTY_ROWS + ALARM_ROWS) / ALARM_ROWS, 0, 1);
}

void board_draw_row_marks(const BoardFrame *frame) {
    Canvas *canvas = frame->canvas;
    const Scene *scene = frame->scene;
    Rect arena = frame->arena;
    float alarm = alarm_of(scene) * (0.6f + 0.4f * frame_pulse(frame, 2));
    float line = row_foot(frame, PARTY_ROWS);
    if (alarm > 0) {
        Color red = color_fade(THEME_BAD, 0.3f * alarm);
        draw_gradient(canvas, (Rect){arena.x, line - 160, arena.w, 160}, 0, color_fade(red, 0),
                      red);
        draw_halo(canvas, rect_inset(arena, -3), 3, 22, color_fade(THEME_BAD, 0.7f * alarm));
        draw_outline(canvas, rect_inset(arena, -3), 3, 3,
                     color_fade(THEME_BAD, fminf(2 * alarm, 1)));
    }
    draw_dashes(canvas, (Point){arena.x, line}, (Point){arena.x + arena.w, line}, 2, 7,
                color_fade(THEME_BAD, 0.35f + 0.65f * alarm));

    // Where the bricks will reach once the incoming rows have landed.
    int lowest = scene_lowest_row(scene);
    int last = SDL_min(lowest + board_incoming_rows(scene), PARTY_ROWS);
    for (int row = lowest; row < last; row++) {
        Rect band = {arena.x + 2, row_foot(frame, row) + 2, arena.w - 4, row_foot(frame, 0) - 4};
        draw_rect(canvas, band, 3, color_fade(THEME_BAD, 0.09f));
    }

    // The top wall lights up from its middle as the next row nears.
    float near_share = 1 - (float)(scene->rows.creeps_at - scene->tick) / CREEP_WARNING;
    if (scene->status.phase == PHASE_PLAY && near_share > 0) {
        Point middle = {rect_center(arena).x, arena.y - 2};
        draw_rect(canvas, rect_around(middle, arena.w * fminf(near_share, 1), 4), 2, THEME_TEXT);
    }
}

// A block for each row, the soonest lowest. It fills with red as its time comes.
static void draw_queue(const BoardFrame *frame, Rect gauge) {
    const Scene *scene = frame->scene;
    int count = SDL_min(board_incoming_rows(scene), ROW_QUEUE_SIZE);
    int announced = board_incoming_rows(scene) - rows_queued(&scene->rows);
    float step = gauge.h / ROW_QUEUE_SIZE;
    for (int i = 0; i < ROW_QUEUE_SIZE; i++) {
        Rect block = {gauge.x, gauge.y + gauge.h - step * (float)(i + 1) + 3, gauge.w, step - 3};
        if (i >= count) {
            draw_rect(frame->canvas, block, 3, color_fade(THEME_LINE, 0.45f));
            continue;
        }
        Tick wait = i < announced ? 0 : scene->rows.queue[i - announced] - scene->tick;
        float due = 1 - clampf((float)wait / ROW_QUEUE_TICKS, 0, 1);
        draw_halo(frame->canvas, block, 3, 10,
                  color_fade(THEME_BAD, 0.7f * due * frame_pulse(frame, wait < TICK_RATE ? 3 : 1)));
        draw_rect(frame->canvas, block, 3, color_darken(THEME_BAD, 0.45f));
        block.y += block.h * (1 - due);
        block.h *= due;
        draw_rect(frame->canvas, block, 3, THEME_BAD);
    }
}

// Green while a full gauge would cancel a row, and gold while it would send one.
static void draw_charge(const BoardFrame *frame, Rect gauge) {
    const RowStatus *rows = &frame->scene->rows;
    Color color = rows_queued(rows) > 0 ? THEME_GOOD : THEME_WARNING;
    float share = clampf((float)rows->charge / ROW_CHARGE, 0, 1);
    draw_rect(frame->canvas, gauge, 3, color_fade(THEME_LINE, 0.45f));
    float spent = 1 - life_spent(frame->board->discharge);
    draw_halo(frame->canvas, gauge, 3, 14, color_fade(color, 0.8f * spent));
    draw_rect(frame->canvas, gauge, 3, color_fade(color, spent));
    gauge.y += gauge.h * (1 - share);
    gauge.h *= share;
    draw_gradient(frame->canvas, gauge, 3, color_lighten(color, 0.3f), color_darken(color, 0.3f));
}

void board_draw_row_gauges(const BoardFrame *frame) {
    Rect arena = frame_arena(frame);
    Rect gauge = {arena.x - GAUGE_GAP - GAUGE_WIDTH, arena.y + arena.h * 0.4f, GAUGE_WIDTH,
                  arena.h * 0.6f};
    draw_queue(frame, gauge);
    gauge.x = arena.x + arena.w + GAUGE_GAP;
    draw_charge(frame, gauge);
}
