#include "client/board/board.h"

#include "client/board/art.h"
#include "client/board/stage.h"
#include "common/game/bricks.h"

#define MARGIN 10.0f // around everything
#define GUTTER 16.0f // between the field and a column
#define NARROWEST_COLUMN 146.0f
#define WIDEST_COLUMN 240.0f
#define CARDS_HEIGHT 328.0f // of the left column; the rest is spare
#define LARGEST_SCALE 3.0f
#define SHAKE_PX 3.0f

// The box around every cell that is not border, in px of the field as it is shown. The border is
// drawn as a thin wall, which leaves its room to the columns.
static Rect find_arena(const View *view) {
    const Field *field = &view->scene.field;
    int left = field->cols, right = 0, top = field->rows, bottom = 0;
    for (int row = 0; row < field->rows; row++) {
        for (int col = 0; col < field->cols; col++) {
            if (view->scene.cells[row * field->cols + col] != BRICK_BORDER) {
                left = SDL_min(left, col);
                right = SDL_max(right, col + 1);
                top = SDL_min(top, row);
                bottom = SDL_max(bottom, row + 1);
            }
        }
    }
    Point a = view_point(view, (Vec){left * field->cell_width, top * field->cell_height});
    Point b = view_point(view, (Vec){right * field->cell_width, bottom * field->cell_height});
    return (Rect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(b.x - a.x), fabsf(b.y - a.y)};
}

// A cell is a whole number of pixels high, so that every brick and every gap looks the same.
static BoardLayout fit_field(const Canvas *canvas, Rect room, const View *view, Rect arena) {
    float pixel = canvas_pixel(canvas);
    float cell = to_float(view->scene.field.cell_height);
    float scale = clampf(fminf(room.w / arena.w, room.h / arena.h), 0.01f, LARGEST_SCALE);
    if (cell * scale >= 8 * pixel) {
        scale = floorf(cell * scale / pixel) * pixel / cell;
    }
    Vec size = field_size(&view->scene.field);
    float x = rect_center(room).x - rect_center(arena).x * scale;
    float y = rect_center(room).y - rect_center(arena).y * scale;
    return (BoardLayout){
        .field = {roundf(x / pixel) * pixel, roundf(y / pixel) * pixel, to_float(size.x) * scale,
                  to_float(size.y) * scale},
        .scale = scale,
        .flipped = view_near_side(view) == SIDE_TOP,
    };
}

BoardLayout board_layout(const Canvas *canvas, Rect area, const View *view) {
    Rect inside = rect_inset(area, MARGIN);
    Point center = rect_center(inside);
    Rect arena = find_arena(view);
    Rect room = rect_around(center, inside.w - 2 * (NARROWEST_COLUMN + GUTTER), inside.h - 8);
    BoardLayout layout = fit_field(canvas, room, view, arena);

    float beside = arena.w * layout.scale / 2 + GUTTER;
    float width = clampf(inside.w / 2 - beside, NARROWEST_COLUMN, WIDEST_COLUMN);
    float height = clampf(arena.h * layout.scale + 8, inside.h * 0.75f, inside.h);
    float top = center.y - height / 2;
    layout.left = (Rect){center.x - beside - width, top, width, height};
    layout.right = (Rect){center.x + beside, top, width, height};
    layout.spare = (Rect){layout.left.x, top + CARDS_HEIGHT, width, height - CARDS_HEIGHT};
    return layout;
}

// Until the matching pop, drawing is in px of the field.
static void enter_field(const Stage *stage) {
    canvas_push(stage->canvas);
    canvas_move(stage->canvas, stage->layout.field.x, stage->layout.field.y);
    canvas_zoom(stage->canvas, stage->layout.scale);
}

// Only the bricks shake. Balls and paddles are always exactly where they are.
static void draw_shaken_bricks(const Stage *stage) {
    Life shake = stage->board->shake;
    float strength = stage->info->reduced_motion ? 0 : SHAKE_PX * (1 - life_spent(shake));
    canvas_push(stage->canvas);
    canvas_move(stage->canvas, strength * sinf(shake.age * 95), strength * cosf(shake.age * 71));
    stage_draw_bricks(stage);
    canvas_pop(stage->canvas);
}

static void draw_scenery(const Stage *stage) {
    enter_field(stage);
    stage_draw_ground(stage);
    canvas_clip(stage->canvas, stage->arena);
    draw_shaken_bricks(stage);
    stage_draw_debris(stage);
    stage_draw_drops_and_shots(stage);
    canvas_pop(stage->canvas);
}

static void draw_paddles_and_balls(const Stage *stage) {
    enter_field(stage);
    canvas_clip(stage->canvas, stage->arena);
    stage_draw_paddles(stage);
    stage_draw_balls(stage);
    canvas_pop(stage->canvas);
}

void board_draw(const Board *board, Canvas *canvas, Rect area, const View *view,
                const BoardInfo *info) {
    Stage stage = {canvas,          board, view,
                   &view->scene,    info,  board_layout(canvas, area, view),
                   find_arena(view)};
    Mood mood = stage_mood(&stage);
    draw_sky(canvas, area, mood.above, mood.below,
             info->reduced_motion ? 0 : board->clock / CLOCK_WRAP);
    Rect cards = stage.layout.left;
    cards.h = CARDS_HEIGHT;
    stage_draw_players(&stage, cards);
    stage_draw_status(&stage, stage.layout.right);
    draw_scenery(&stage);
    stage_draw_popups(&stage);
    stage_draw_notices(&stage);
    draw_paddles_and_balls(&stage);
}

void board_draw_field(const Board *board, Canvas *canvas, Rect area, const View *view,
                      const BoardInfo *info) {
    Rect arena = find_arena(view);
    BoardLayout layout = fit_field(canvas, rect_inset(area, MARGIN), view, arena);
    Stage stage = {canvas, board, view, &view->scene, info, layout, arena};
    draw_scenery(&stage);
    draw_paddles_and_balls(&stage);
}
