#include "client/board/board.h"

#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "common/game/bricks.h"

#define MARGIN 10.0f // around everything
#define GUTTER 16.0f // between the field and a column
#define NARROWEST_COLUMN 146.0f
#define WIDEST_COLUMN 240.0f
#define CARDS_HEIGHT 328.0f // of the left column; the rest is spare
#define COMPACT_GAP 6.0f
#define COMPACT_COLUMN 104.0f
#define COMPACT_CARD 50.0f
#define WALL 4.0f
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
// A phone cannot spare the width that this would cost.
static BoardLayout fit_field(const Canvas *canvas, Rect room, const View *view, Rect arena) {
    float pixel = canvas_pixel(canvas);
    float cell = to_float(view->scene.field.cell_height);
    float scale = clampf(fminf(room.w / arena.w, room.h / arena.h), 0.01f, LARGEST_SCALE);
    if (cell * scale >= 8 * pixel && !canvas_is_compact(canvas)) {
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

// The field takes the full width, under the scores. What is left below is for the thumb.
static BoardLayout stacked_layout(const Canvas *canvas, Rect area, const View *view) {
    Rect arena = find_arena(view);
    Rect rest = rect_inset(area, COMPACT_GAP);
    Rect status = cut_top(&rest, UI_TARGET, COMPACT_GAP);
    Rect players = cut_top(&rest, COMPACT_CARD, COMPACT_GAP + WALL);
    float width = area.w - 2 * WALL;
    Rect room =
        cut_top(&rest, fminf(width * arena.h / arena.w, rest.h - UI_TARGET - UI_GAP), UI_GAP);
    BoardLayout layout =
        fit_field(canvas, rect_around(rect_center(room), width, room.h), view, arena);
    layout.stacked = true;
    layout.menu = cut_right(&status, UI_TARGET, COMPACT_GAP);
    layout.status = status;
    layout.players = players;
    layout.effects = layout.spare = rest;
    layout.effects.h =
        fminf(rest.h, 2 * UI_ROW + (view->scene.status.mode == MODE_COOP ? UI_ROW : 0));
    cut_top(&layout.spare, layout.effects.h, 0);
    return layout;
}

static BoardLayout sideways_layout(const Canvas *canvas, Rect area, const View *view) {
    Rect arena = find_arena(view);
    Rect rest = rect_inset(area, COMPACT_GAP);
    float gutter = COMPACT_GAP + WALL;
    Rect room = rect_around(rect_center(rest), rest.w - 2 * (COMPACT_COLUMN + gutter), rest.h);
    BoardLayout layout = fit_field(canvas, room, view, arena);
    float beside = (rest.w - arena.w * layout.scale) / 2 - gutter;
    float width = fminf(beside, WIDEST_COLUMN);
    rest = rect_around(rect_center(rest), rest.w - 2 * (beside - width), rest.h);
    layout.players = layout.spare = cut_left(&rest, width, 0);
    layout.players.h = fminf(rest.h, SCENE_PLAYERS * (COMPACT_CARD + 8) + 20);
    cut_top(&layout.spare, rest.h / 2, 0);
    layout.effects = cut_right(&rest, width, 0);
    layout.menu = cut_top(&layout.effects, UI_TARGET, COMPACT_GAP);
    layout.status = cut_top(&layout.effects, 3 * 36 + 8, COMPACT_GAP);
    return layout;
}

static BoardLayout roomy_layout(const Canvas *canvas, Rect area, const View *view) {
    Rect inside = rect_inset(area, MARGIN);
    Point center = rect_center(inside);
    Rect arena = find_arena(view);
    Rect room = rect_around(center, inside.w - 2 * (NARROWEST_COLUMN + GUTTER), inside.h - 8);
    BoardLayout layout = fit_field(canvas, room, view, arena);

    float beside = arena.w * layout.scale / 2 + GUTTER;
    float width = clampf(inside.w / 2 - beside, NARROWEST_COLUMN, WIDEST_COLUMN);
    float height = clampf(arena.h * layout.scale + 8, inside.h * 0.75f, inside.h);
    float top = center.y - height / 2;
    layout.spare = (Rect){center.x - beside - width, top, width, height};
    layout.players = cut_top(&layout.spare, CARDS_HEIGHT, 0);
    layout.status = layout.effects = (Rect){center.x + beside, top, width, height};
    return layout;
}

BoardLayout board_layout(const Canvas *canvas, Rect area, const View *view) {
    if (!canvas_is_compact(canvas)) {
        return roomy_layout(canvas, area, view);
    }
    return area.w < 1.3f * area.h ? stacked_layout(canvas, area, view)
                                  : sideways_layout(canvas, area, view);
}

// Until the matching pop, drawing is in px of the field.
static void enter_field(const BoardFrame *frame) {
    canvas_push(frame->canvas);
    canvas_move(frame->canvas, frame->layout.field.x, frame->layout.field.y);
    canvas_zoom(frame->canvas, frame->layout.scale);
}

// Only the bricks shake and slide. Balls and paddles are always exactly where they are.
static void draw_shaken_bricks(const BoardFrame *frame) {
    Lifetime shake = frame->board->shake;
    float strength = frame->info->reduced_motion ? 0 : SHAKE_PX * (1 - life_spent(shake));
    canvas_push(frame->canvas);
    canvas_move(frame->canvas, strength * sinf(shake.age * 95), strength * cosf(shake.age * 71));
    if (!frame->info->reduced_motion) {
        float lag = 1 - ease_out(life_spent(frame->board->slide));
        canvas_move(frame->canvas, 0, -lag * to_float(frame->scene->field.cell_height));
    }
    board_draw_bricks(frame);
    canvas_pop(frame->canvas);
}

static void draw_scenery(const BoardFrame *frame) {
    enter_field(frame);
    board_draw_ground(frame);
    if (frame_has_rows(frame)) {
        board_draw_row_marks(frame);
    }
    canvas_clip(frame->canvas, frame->arena);
    draw_shaken_bricks(frame);
    board_draw_debris(frame);
    board_draw_drops_and_shots(frame);
    canvas_pop(frame->canvas);
}

static void draw_paddles_and_balls(const BoardFrame *frame) {
    enter_field(frame);
    canvas_clip(frame->canvas, frame->arena);
    board_draw_paddles(frame);
    board_draw_balls(frame);
    canvas_pop(frame->canvas);
}

static void draw_play(const BoardFrame *frame) {
    draw_scenery(frame);
    if (frame_has_rows(frame)) {
        board_draw_row_gauges(frame);
    }
    if (!frame->info->hides_notices) {
        board_draw_popups(frame);
        board_draw_notices(frame);
    }
    board_draw_connection_sign(frame);
    draw_paddles_and_balls(frame);
}

void board_draw(const Board *board, Canvas *canvas, Rect area, const View *view,
                const BoardInfo *info) {
    BoardFrame frame = {canvas,          board, view,
                        &view->scene,    info,  board_layout(canvas, area, view),
                        find_arena(view)};
    SkyColors sky = frame_sky_colors(&frame);
    draw_sky(canvas, area, sky.above, sky.below,
             info->reduced_motion ? 0 : board->clock / CLOCK_WRAP);
    board_draw_players(&frame);
    board_draw_score_panel(&frame);
    draw_play(&frame);
}

void board_draw_play(const Board *board, Canvas *canvas, BoardLayout layout, const View *view,
                     const BoardInfo *info) {
    draw_play(&(BoardFrame){canvas, board, view, &view->scene, info, layout, find_arena(view)});
}

void board_draw_field(const Board *board, Canvas *canvas, Rect area, const View *view,
                      const BoardInfo *info) {
    Rect arena = find_arena(view);
    BoardLayout layout = fit_field(canvas, rect_inset(area, MARGIN), view, arena);
    BoardFrame frame = {canvas, board, view, &view->scene, info, layout, arena};
    draw_scenery(&frame);
    draw_paddles_and_balls(&frame);
}
