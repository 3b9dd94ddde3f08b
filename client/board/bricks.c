// The bricks on the field, with their glow, and dimmed for a player in darkness.
#include "common/game/bricks.h"
#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/theme.h"

#define DARKNESS 0.07f    // how much of a brick shows in the dark
#define LAMP_REACH 110.0f // a ball lights the bricks this near

typedef struct ShownBrick {
    Rect cell;
    int code;
    Color tint;
    bool exposed; // beside an empty cell, where its glow can be seen
} ShownBrick;

static float light_at(const BoardFrame *frame, Point point) {
    if (!frame_is_dark(frame)) {
        return 1;
    }
    float light = DARKNESS;
    for (const Ball *ball = frame->scene->balls; ball < frame->scene->balls + SCENE_BALLS; ball++) {
        if (ball->body.id != 0) {
            float distance = point_distance(point, view_point(frame->view, ball->body.position));
            light = fmaxf(light, 0.6f * (1 - distance / LAMP_REACH));
        }
    }
    return light;
}

// A new level's bricks appear from the top down.
static float arrival_at(const BoardFrame *frame, Point point) {
    float depth = (point.y - frame->arena.y) / frame->arena.h;
    return frame->info->reduced_motion
               ? 1
               : clampf(3 * life_spent(frame->board->arrival) - 2 * depth, 0, 1);
}

static bool is_exposed(const Scene *scene, int cell) {
    int cols = scene->field.cols;
    int neighbours[] = {cell - 1, cell + 1, cell - cols, cell + cols};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        int other = neighbours[i];
        if (other >= 0 && other < cols * scene->field.rows &&
            (scene->cells[other] == BRICK_NONE ||
             brick_kind(scene->cells[other])->traits & BRICK_INVISIBLE)) {
            return true;
        }
    }
    return false;
}

static bool show_brick(const BoardFrame *frame, int cell, ShownBrick *brick) {
    const Field *field = &frame->scene->field;
    int code = frame->scene->cells[cell];
    if (code == BRICK_NONE || brick_kind(code)->traits & BRICK_INVISIBLE) {
        return false;
    }
    Point center = view_point(frame->view, field_cell_centre(field, cell));
    if (!rect_contains(frame->arena, center)) {
        return false;
    }
    Color tint = THEME_WHITE;
    if (code == BRICK_GUARD) {
        bool top = cell / field->cols < field->rows / 2;
        tint = view_side_color(frame->view, top ? SIDE_TOP : SIDE_BOTTOM);
    }
    *brick =
        (ShownBrick){rect_around(center, to_float(field->cell_width), to_float(field->cell_height)),
                     code, color_fade(tint, light_at(frame, center) * arrival_at(frame, center)),
                     is_exposed(frame->scene, cell)};
    return true;
}

static int by_code(const void *a, const void *b) {
    return ((const ShownBrick *)a)->code - ((const ShownBrick *)b)->code;
}

void board_draw_bricks(const BoardFrame *frame) {
    ShownBrick bricks[SCENE_CELLS];
    int count = 0;
    for (int cell = 0; cell < frame->scene->field.cols * frame->scene->field.rows; cell++) {
        count += show_brick(frame, cell, &bricks[count]);
    }
    for (const ShownBrick *brick = bricks; brick < bricks + count; brick++) {
        if (brick->exposed && brick_is_breakable(brick->code)) {
            Color color = brick->code == BRICK_GUARD ? brick->tint : brick_color(brick->code);
            color.a = 0.3f * brick->tint.a;
            draw_brick_light(frame->canvas, brick->cell, color);
        }
    }
    // Bricks of a kind share a texture, so in this order each kind is one call to the GPU.
    SDL_qsort(bricks, count, sizeof *bricks, by_code);
    for (const ShownBrick *brick = bricks; brick < bricks + count; brick++) {
        draw_tinted_brick(frame->canvas, brick->cell, brick->code, brick->tint);
    }
}
