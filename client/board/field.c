// What lies under the play: the ground, its walls and lanes, and a duel's markings.
#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/game/bricks.h"
#include "common/game/waves.h"
#include "common/game/world.h"

#define WALL_WIDTH 3.0f
#define WALL_GLOW 14.0f
#define CHARGE_RADIUS 62.0f

// A wash of colour that is strongest at `y`, and gone `depth` further on.
static void draw_wash(Canvas *canvas, float x, float width, float y, float depth, Color color) {
    Color clear = color_fade(color, 0);
    Rect band = {x, fminf(y, y + depth), width, fabsf(depth)};
    draw_gradient(canvas, band, 0, depth > 0 ? color : clear, depth > 0 ? clear : color);
}

// An end with no wall is where balls are lost. It glows in the colour of those who defend it.
static void draw_open_end(const BoardFrame *frame, int side) {
    Rect arena = frame->arena;
    float outward = view_outward(frame->view, side);
    float y = outward > 0 ? arena.y + arena.h : arena.y;
    if (frame_has_two_sides(frame)) {
        Color color = view_side_color(frame->view, side);
        draw_wash(frame->canvas, arena.x, arena.w, y, -outward * 36, color_fade(color, 0.22f));
    }
    Lifetime breach = frame->board->breach[side];
    if (is_alive(breach)) {
        draw_wash(frame->canvas, arena.x, arena.w, y, -outward * 110,
                  color_fade(THEME_BAD, 0.45f * (1 - life_spent(breach))));
    }
}

static void draw_grid(const BoardFrame *frame) {
    Rect arena = frame->arena;
    float hair = canvas_pixel(frame->canvas);
    float step = fmaxf(to_float(frame->scene->field.cell_width), 24 * hair);
    Color color = color_fade(THEME_LINE, 0.16f);
    for (int i = 1; (float)i * step < arena.w - 1; i++) {
        draw_rect(frame->canvas, (Rect){arena.x + (float)i * step, arena.y, hair, arena.h}, 0,
                  color);
    }
    for (int i = 1; (float)i * step < arena.h - 1; i++) {
        draw_rect(frame->canvas, (Rect){arena.x, arena.y + (float)i * step, arena.w, hair}, 0,
                  color);
    }
}

static void draw_lane(const BoardFrame *frame, int seat) {
    Canvas *canvas = frame->canvas;
    const Player *player = &frame->scene->players[seat];
    Color color = theme_seat_color(seat);
    float outward = view_outward(frame->view, player->side);
    float y = view_point(frame->view, (Vec){0, player->line}).y;
    float left = fmaxf(to_float(player->lane_left), frame->arena.x);
    float right = fminf(to_float(player->lane_right), frame->arena.x + frame->arena.w);
    float track = y + outward * to_float(PADDLE_THICKNESS) / 2;
    bool own = view_owns(frame->view, seat);

    if (own) {
        draw_wash(canvas, left, right - left, track, -outward * 70, color_fade(color, 0.11f));
    }
    draw_rect(canvas, (Rect){left + 3, track - 0.75f, right - left - 6, 1.5f}, 0,
              color_fade(color, own ? 0.5f : 0.25f));
    if (left > frame->arena.x + 1) {
        draw_dashes(canvas, (Point){left, track + outward * 14}, (Point){left, y - outward * 64},
                    1.2f, 4, color_fade(THEME_FAINT, 0.7f));
    }
    if (player->look & PADDLE_HAS_FLOOR) {
        float face = y + outward * to_float(FLOOR_DEPTH);
        Rect floor = {left + 1, outward > 0 ? face : face - 4, right - left - 2, 4};
        draw_halo(canvas, floor, 2, 12, color_fade(THEME_GOOD, 0.45f));
        draw_rect(canvas, floor, 2, THEME_GOOD);
    }
}

// A ring around a side's goals, which its bricks fill toward one more.
static void draw_charge(const BoardFrame *frame, int side, Point center) {
    Color color = view_side_color(frame->view, side);
    float share = fminf((float)frame->scene->status.charge[side] / CHARGE_FOR_GOAL, 1);
    draw_ring(frame->canvas, center, CHARGE_RADIUS, 7, color_fade(color, 0.07f));
    if (share > 0) {
        draw_arc(frame->canvas, center, CHARGE_RADIUS, -TAU / 4, TAU * (share - 0.25f), 7,
                 color_fade(color, share > 0.85f ? 0.35f + 0.25f * frame_pulse(frame, 2) : 0.3f));
    }
}

// Where the announced wave will grow. The outlines brighten as it nears.
static void draw_coming_wave(const BoardFrame *frame) {
    const Scene *scene = frame->scene;
    float wait = clampf((float)(scene->status.wave_at - scene->tick) / WAVE_WARNING, 0, 1);
    float strength = mixf(0.9f, 0.35f, wait) * (0.7f + 0.3f * frame_pulse(frame, 2));
    for (int cell = 0; cell < scene->field.cols * scene->field.rows; cell++) {
        int code = wave_brick(&scene->field, scene->status.wave, cell);
        if (code != BRICK_NONE && scene->cells[cell] == BRICK_NONE) {
            Rect box = rect_around(view_point(frame->view, field_cell_centre(&scene->field, cell)),
                                   to_float(scene->field.cell_width) - 4,
                                   to_float(scene->field.cell_height) - 4);
            draw_outline(frame->canvas, box, 3, 1.5f, color_fade(brick_color(code), strength));
        }
    }
}

// The halfway line, and each side's goals written large and faint in its own half.
static void draw_court(const BoardFrame *frame) {
    Rect arena = frame->arena;
    Point center = rect_center(arena);
    Color chalk = color_fade(THEME_LINE, 0.55f);
    draw_rect(frame->canvas, rect_around(center, arena.w, 2), 0, chalk);
    draw_ring(frame->canvas, center, 64, 2, chalk);
    for (int side = 0; side < SIDE_COUNT; side++) {
        TextStyle style = {.size = 104, .bold = true, .align = ALIGN_CENTER};
        style.color = color_fade(view_side_color(frame->view, side), 0.2f);
        Point at = point_add(center, 0, view_outward(frame->view, side) * arena.h * 0.225f);
        draw_textf(frame->canvas, at, style, "%d", frame->scene->status.goals[side]);
        if (frame->scene->status.goals_to_win > 0) {
            draw_charge(frame, side, at);
        }
    }
    if (frame->scene->status.wave_at != 0) {
        draw_coming_wave(frame);
    }
}

// Each ball lights the ground around it.
static void draw_lamps(const BoardFrame *frame) {
    canvas_push(frame->canvas);
    canvas_clip(frame->canvas, frame->arena);
    for (const Ball *ball = frame->scene->balls; ball < frame->scene->balls + SCENE_BALLS; ball++) {
        if (ball->body.id != 0) {
            draw_glow(frame->canvas, view_point(frame->view, ball->body.position), 110,
                      color_fade(theme_seat_color(ball->owner), 0.15f));
        }
    }
    canvas_pop(frame->canvas);
}

// Only what a ball bounces off is lit: the sides, and the top unless it is open.
static void draw_walls(const BoardFrame *frame, SkyColors sky) {
    Canvas *canvas = frame->canvas;
    Rect arena = frame->arena;
    Color above = color_lighten(sky.above, 0.2f);
    Color below = color_lighten(sky.below, 0.2f);
    Rect walls = rect_inset(arena, -WALL_WIDTH);
    draw_halo(canvas, walls, WALL_WIDTH, WALL_GLOW,
              color_fade(color_mix(above, below, 0.5f), 0.2f));
    draw_outline(canvas, walls, WALL_WIDTH, WALL_WIDTH, color_darken(THEME_LINE, 0.4f));
    for (int right = 0; right < 2; right++) {
        Rect rail = {right ? arena.x + arena.w : walls.x, walls.y, WALL_WIDTH, walls.h};
        draw_gradient(canvas, rail, WALL_WIDTH, above, below);
    }
    if (arena.y > 0) {
        draw_rect(canvas, (Rect){walls.x, walls.y, walls.w, WALL_WIDTH}, WALL_WIDTH, above);
    }
}

void board_draw_ground(const BoardFrame *frame) {
    SkyColors sky = frame_sky_colors(frame);
    draw_gradient(frame->canvas, rect_inset(frame->arena, -1), 0,
                  color_mix(THEME_WELL, sky.above, 0.09f), color_mix(THEME_WELL, sky.below, 0.02f));
    draw_grid(frame);
    if (frame_has_two_sides(frame)) {
        draw_court(frame);
    }
    draw_walls(frame, sky);
    for (int side = 0; side < SIDE_COUNT; side++) {
        draw_open_end(frame, side);
    }
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (frame->scene->players[seat].present) {
            draw_lane(frame, seat);
        }
    }
    draw_lamps(frame);
}
