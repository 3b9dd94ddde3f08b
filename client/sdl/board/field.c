// The parts of the field that stand still: the ground, its walls and lanes, and the bricks.
#include "client/sdl/board/art.h"
#include "client/sdl/board/stage.h"
#include "client/sdl/gfx/shapes.h"
#include "client/sdl/gfx/theme.h"
#include "common/game/bricks.h"

#define WALL_WIDTH 4.0f
#define DARKNESS 0.07f    // how much of a brick shows in the dark
#define LAMP_REACH 110.0f // a ball lights the bricks this near
#define GLOW_REACH 14.0f

// A wash of colour that is strongest at `y`, and gone `depth` further on.
static void draw_wash(Canvas *canvas, float x, float width, float y, float depth, Color color) {
    Color clear = color_fade(color, 0);
    Rect band = {x, fminf(y, y + depth), width, fabsf(depth)};
    draw_gradient(canvas, band, 0, depth > 0 ? color : clear, depth > 0 ? clear : color);
}

static Color wall_color(const Stage *stage) {
    if (stage->scene->status.phase == PHASE_SUDDEN_DEATH) {
        return color_darken(THEME_BAD, 0.4f - 0.3f * stage_pulse(stage, 1));
    }
    return COLOR(0x4a58a8);
}

// An end with no wall is where balls are lost. It glows in the colour of those who defend it.
static void draw_open_end(const Stage *stage, int side) {
    Rect arena = stage->arena;
    float outward = view_outward(stage->view, side);
    float y = outward > 0 ? arena.y + arena.h : arena.y;
    if (stage->scene->status.mode == MODE_DUEL) {
        Color color = view_side_color(stage->view, side);
        draw_wash(stage->canvas, arena.x, arena.w, y, -outward * 36, color_fade(color, 0.22f));
    }
    Life breach = stage->board->breach[side];
    if (is_alive(breach)) {
        draw_wash(stage->canvas, arena.x, arena.w, y, -outward * 110,
                  color_fade(THEME_BAD, 0.45f * (1 - life_spent(breach))));
    }
}

static void draw_grid(const Stage *stage) {
    Rect arena = stage->arena;
    float hair = canvas_pixel(stage->canvas);
    float step = fmaxf(px(stage->scene->field.cell_width), 24 * hair);
    Color color = color_fade(THEME_LINE, 0.16f);
    for (int i = 1; (float)i * step < arena.w - 1; i++) {
        draw_rect(stage->canvas, (Rect){arena.x + (float)i * step, arena.y, hair, arena.h}, 0,
                  color);
    }
    for (int i = 1; (float)i * step < arena.h - 1; i++) {
        draw_rect(stage->canvas, (Rect){arena.x, arena.y + (float)i * step, arena.w, hair}, 0,
                  color);
    }
}

static void draw_lane(const Stage *stage, int seat) {
    Canvas *canvas = stage->canvas;
    const Player *player = &stage->scene->players[seat];
    Color color = theme_seat_color(seat);
    float outward = view_outward(stage->view, player->side);
    float y = view_point(stage->view, (Vec){0, player->line}).y;
    float left = fmaxf(px(player->lane_left), stage->arena.x);
    float right = fminf(px(player->lane_right), stage->arena.x + stage->arena.w);
    float track = y + outward * px(PADDLE_THICKNESS) / 2;
    bool own = seat == stage->view->seat;

    if (own) {
        draw_wash(canvas, left, right - left, track, -outward * 70, color_fade(color, 0.11f));
    }
    draw_rect(canvas, (Rect){left + 3, track - 0.75f, right - left - 6, 1.5f}, 0,
              color_fade(color, own ? 0.5f : 0.25f));
    if (left > stage->arena.x + 1) {
        draw_dashes(canvas, (Point){left, track + outward * 14}, (Point){left, y - outward * 64},
                    1.2f, 4, color_fade(THEME_FAINT, 0.7f));
    }
    if (player->look & PADDLE_HAS_FLOOR) {
        float face = y + outward * px(FLOOR_DEPTH);
        Rect floor = {left + 1, outward > 0 ? face : face - 4, right - left - 2, 4};
        draw_halo(canvas, floor, 2, 12, color_fade(THEME_GOOD, 0.45f));
        draw_rect(canvas, floor, 2, THEME_GOOD);
    }
}

void stage_draw_ground(const Stage *stage) {
    Canvas *canvas = stage->canvas;
    Rect arena = stage->arena;
    Rect frame = rect_inset(arena, -WALL_WIDTH);
    Color wall = wall_color(stage);
    draw_halo(canvas, frame, 2 * WALL_WIDTH, 22, color_fade(wall, 0.28f));
    draw_rect(canvas, rect_inset(arena, -1), 0, THEME_WELL);
    draw_grid(stage);
    draw_outline(canvas, frame, 2 * WALL_WIDTH, WALL_WIDTH, color_darken(wall, 0.62f));

    // Only what a ball bounces off is lit.
    float middle = WALL_WIDTH / 2;
    Rect rails = rect_inset(arena, -middle);
    float bottom = arena.y + arena.h;
    draw_line(canvas, (Point){rails.x, arena.y + middle}, (Point){rails.x, bottom - middle},
              WALL_WIDTH, wall);
    draw_line(canvas, (Point){rails.x + rails.w, arena.y + middle},
              (Point){rails.x + rails.w, bottom - middle}, WALL_WIDTH, wall);
    if (arena.y > 0) {
        canvas_push(canvas);
        canvas_clip(canvas, (Rect){frame.x, frame.y, frame.w, 4 * WALL_WIDTH});
        draw_outline(canvas, frame, 2 * WALL_WIDTH, WALL_WIDTH, wall);
        canvas_pop(canvas);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        draw_open_end(stage, side);
    }
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (stage->scene->players[seat].present) {
            draw_lane(stage, seat);
        }
    }
}

typedef struct ShownBrick {
    Rect cell;
    int code;
    Color tint;
    bool exposed; // beside an empty cell, where its glow can be seen
} ShownBrick;

static float light_at(const Stage *stage, Point point) {
    const Player *viewer = view_player(stage->view);
    if (!viewer || !(viewer->look & PADDLE_IN_DARKNESS)) {
        return 1;
    }
    float light = DARKNESS;
    for (const Ball *ball = stage->scene->balls; ball < stage->scene->balls + SCENE_BALLS; ball++) {
        if (ball->body.id != 0) {
            float distance = point_distance(point, view_point(stage->view, ball->body.position));
            light = fmaxf(light, 0.6f * (1 - distance / LAMP_REACH));
        }
    }
    return light;
}

// A new level's bricks appear from the top down.
static float arrival_at(const Stage *stage, Point point) {
    float depth = (point.y - stage->arena.y) / stage->arena.h;
    return stage->info->reduced_motion
               ? 1
               : clampf(3 * life_spent(stage->board->arrival) - 2 * depth, 0, 1);
}

static bool is_exposed(const Scene *scene, int cell) {
    int cols = scene->field.cols;
    int neighbours[] = {cell - 1, cell + 1, cell - cols, cell + cols};
    for (size_t i = 0; i < SDL_arraysize(neighbours); i++) {
        int other = neighbours[i];
        if (other >= 0 && other < cols * scene->field.rows &&
            (scene->cells[other] == BRICK_NONE ||
             brick_kind(scene->cells[other])->traits & BRICK_INVISIBLE)) {
            return true;
        }
    }
    return false;
}

static bool show_brick(const Stage *stage, int cell, ShownBrick *brick) {
    const Field *field = &stage->scene->field;
    int code = stage->scene->cells[cell];
    if (code == BRICK_NONE || brick_kind(code)->traits & BRICK_INVISIBLE) {
        return false;
    }
    Point center = view_point(stage->view, field_cell_centre(field, cell));
    if (!rect_contains(stage->arena, center)) {
        return false;
    }
    Color tint = THEME_WHITE;
    if (code == BRICK_GUARD) {
        bool top = cell / field->cols < field->rows / 2;
        tint = view_side_color(stage->view, top ? SIDE_TOP : SIDE_BOTTOM);
    }
    *brick = (ShownBrick){rect_around(center, px(field->cell_width), px(field->cell_height)), code,
                          color_fade(tint, light_at(stage, center) * arrival_at(stage, center)),
                          is_exposed(stage->scene, cell)};
    return true;
}

static void paint_glow(Canvas *canvas, int variant) {
    (void)variant;
    Rect source = {GLOW_REACH + 4, GLOW_REACH + 4, 32, 12};
    draw_halo(canvas, source, 4, GLOW_REACH + 4, THEME_WHITE);
}

static void draw_brick_glow(Canvas *canvas, const ShownBrick *brick) {
    static const Stamp GLOW = {paint_glow, 0, 40 + 2 * GLOW_REACH, 20 + 2 * GLOW_REACH};
    Color color = brick->code == BRICK_GUARD ? brick->tint : brick_color(brick->code);
    color.a = 0.75f * brick->tint.a;
    Rect place = rect_around(rect_center(brick->cell), brick->cell.w * GLOW.width / 40,
                             brick->cell.h * GLOW.height / 20);
    canvas_stamp(canvas, GLOW, place, color);
}

static int by_code(const void *a, const void *b) {
    return ((const ShownBrick *)a)->code - ((const ShownBrick *)b)->code;
}

void stage_draw_bricks(const Stage *stage) {
    ShownBrick bricks[SCENE_CELLS];
    int count = 0;
    for (int cell = 0; cell < stage->scene->field.cols * stage->scene->field.rows; cell++) {
        count += show_brick(stage, cell, &bricks[count]);
    }
    for (const ShownBrick *brick = bricks; brick < bricks + count; brick++) {
        if (brick->exposed && brick_is_breakable(brick->code)) {
            draw_brick_glow(stage->canvas, brick);
        }
    }
    // Bricks of a kind share a texture, so in this order each kind is one call to the GPU.
    SDL_qsort(bricks, count, sizeof *bricks, by_code);
    for (const ShownBrick *brick = bricks; brick < bricks + count; brick++) {
        draw_tinted_brick(stage->canvas, brick->cell, brick->code, brick->tint);
    }
}
