#include "client/board/party/layout.h"

#include "client/gfx/layout.h"

#define MARGIN 10.0f
#define GAP 6.0f
#define TILE_GAP 5.0f
#define NAME_HEIGHT 13.0f
#define LARGE_NAME_HEIGHT 30.0f
#define WIDEST_TILE 170.0f
#define WIDEST_SIDE 420.0f
#define CARD_HEIGHT 52.0f
#define FOOT_HEIGHT 76.0f
#define PHONE_TILE 58.0f
#define CELL_WIDTH ((float)(SUMMARY_CELL_WIDTH * SUMMARY_UNIT))
#define CELL_HEIGHT ((float)(SUMMARY_CELL_HEIGHT * SUMMARY_UNIT))

typedef struct TileGrid {
    int cols, rows;
    float width; // of a tile
} TileGrid;

static float tile_height(float width) {
    return width * PARTY_ASPECT + NAME_HEIGHT;
}

// The number of columns that makes the tiles largest, with a little favour for a full last row.
static TileGrid fit_tiles(Rect area, int count) {
    TileGrid best = {1, 1, 1};
    float best_merit = 0;
    for (int cols = 1; cols <= count; cols++) {
        int rows = (count + cols - 1) / cols;
        float across = (area.w + TILE_GAP) / (float)cols - TILE_GAP;
        float down = ((area.h + TILE_GAP) / (float)rows - TILE_GAP - NAME_HEIGHT) / PARTY_ASPECT;
        float width = floorf(fminf(fminf(across, down), WIDEST_TILE));
        float merit = width * (count % cols == 0 ? 1.1f : 1);
        if (merit > best_merit) {
            best_merit = merit;
            best = (TileGrid){cols, rows, width};
        }
    }
    return best;
}

// Row by row, in the middle of `area`. Returns the first of the new tiles.
static PartyTile *add_tiles(PartyLayout *layout, Rect area, TileGrid grid, const int *boards,
                            int count) {
    PartyTile *tiles = &layout->tiles[layout->tile_count];
    // Spare width goes between the tiles, where their names can use it.
    float gap = clampf(area.w / (float)grid.cols - grid.width, TILE_GAP, 3 * TILE_GAP);
    Point step = {grid.width + gap, tile_height(grid.width) + TILE_GAP};
    Rect block = rect_around(rect_center(area), step.x * (float)grid.cols - gap,
                             step.y * (float)grid.rows - TILE_GAP);
    for (int i = 0; i < count; i++) {
        int row = i / grid.cols;
        float indent = (float)SDL_max((row + 1) * grid.cols - count, 0) / 2;
        Rect field = {block.x + step.x * ((float)(i % grid.cols) + indent),
                      block.y + step.y * (float)row, grid.width, grid.width * PARTY_ASPECT};
        layout->tiles[layout->tile_count++] =
            (PartyTile){boards[i], field, {step.x - TILE_GAP, NAME_HEIGHT}, NULL};
    }
    return tiles;
}

static Rect fit_board(Rect room) {
    float width = fmaxf(fminf(room.w, room.h / PARTY_ASPECT), 1);
    return rect_around(rect_center(room), width, width * PARTY_ASPECT);
}

// All of them, or all but one. Returns how many.
static int list_boards(const PartyView *view, int left_out, int boards[PARTY_BOARDS]) {
    int count = 0;
    for (int board = 0; board < view->party->count; board++) {
        if (board != left_out) {
            boards[count++] = board;
        }
    }
    return count;
}

static PartyLayout roomy_layout(const Canvas *canvas, Rect area, const PartyView *view) {
    PartyLayout layout = {0};
    Rect inside = rect_inset(area, MARGIN);
    Rect middle = inside;
    Rect strip = cut_top(&middle, 34, MARGIN);
    Rect control = cut_bottom(&middle, UI_TARGET, MARGIN);
    middle = rect_around(rect_center(middle), inside.w / 2, middle.h);
    // A cell is a whole number of pixels high, so that every brick looks the same.
    float pixel = canvas_pixel(canvas);
    float cell = fit_board(middle).w / PARTY_COLS / 2;
    float width = fmaxf(floorf(cell / pixel), 1) * pixel * PARTY_COLS * 2;
    layout.field = rect_around(rect_center(middle), width, width * PARTY_ASPECT);
    layout.strip = rect_around(rect_center(strip), width, strip.h);
    layout.control = rect_around(rect_center(control), width + 2 * PARTY_GAUGE, control.h);

    float beside = width / 2 + PARTY_GAUGE + MARGIN;
    float side = fminf(inside.w / 2 - beside, WIDEST_SIDE);
    Rect left = {rect_center(inside).x - beside - side, inside.y, side, inside.h};
    Rect right = {rect_center(inside).x + beside, inside.y, side, inside.h};
    layout.count = cut_top(&left, CARD_HEIGHT, MARGIN);
    layout.strength = cut_top(&right, CARD_HEIGHT, MARGIN);
    layout.feed = cut_bottom(&right, FOOT_HEIGHT, GAP);
    layout.chat = cut_bottom(&left, FOOT_HEIGHT, GAP);
    layout.menu = cut_bottom(&layout.chat, UI_TARGET, 0);
    layout.menu.w = 2.5f * UI_TARGET;
    layout.chat = (Rect){left.x, layout.menu.y - 240, left.w, 240};

    int boards[PARTY_BOARDS];
    int count = list_boards(view, view->own, boards);
    int half = (count + 1) / 2;
    TileGrid grid = fit_tiles(left, half);
    add_tiles(&layout, left, grid, boards, half);
    add_tiles(&layout, right, grid, boards + half, count - half);
    return layout;
}

static const char *role_of(const PartyView *view, int board, int leader) {
    const PartyPlayer *players = view->party->players;
    return players[view->shown].target == board   ? "TARGET"
           : players[board].target == view->shown ? "ATTACKER"
           : board == leader                      ? "LEADER"
                                                  : NULL;
}

// The shown board's target, the leader, its attackers, and then the best of the rest.
static void add_rivals_that_matter(PartyLayout *layout, Rect area, TileGrid grid,
                                   const PartyView *view) {
    const PartyPlayer *players = view->party->players;
    int ranked[PARTY_BOARDS];
    party_view_rank(view, ranked);
    int leader = players[ranked[0]].knockouts > 0 ? ranked[0] : NO_BOARD;
    int chosen[PARTY_BOARDS];
    int count = 0;
    for (int urgency = 0; urgency < 4; urgency++) {
        for (int i = 0; i < view->party->count && count < grid.cols * grid.rows; i++) {
            int board = ranked[i];
            int its = players[view->shown].target == board   ? 0
                      : board == leader                      ? 1
                      : players[board].target == view->shown ? 2
                                                             : 3;
            if (its == urgency && board != view->shown) {
                chosen[count++] = board;
            }
        }
    }
    PartyTile *tiles = add_tiles(layout, area, grid, chosen, count);
    for (int i = 0; i < count; i++) {
        tiles[i].role = role_of(view, chosen[i], leader);
    }
}

static TileGrid phone_grid(Rect area) {
    int cols = (int)((area.w + TILE_GAP) / (PHONE_TILE - 6 + TILE_GAP));
    cols = SDL_clamp(cols, 1, 4);
    float width = fminf((area.w + TILE_GAP) / (float)cols - TILE_GAP, 1.4f * PHONE_TILE);
    int rows = (int)((area.h + TILE_GAP) / (tile_height(width) + TILE_GAP));
    return (TileGrid){cols, SDL_clamp(rows, 1, 6), floorf(width)};
}

// The controls are above the board, which leaves all below it to the thumb.
static PartyLayout upright_layout(Rect area, const PartyView *view) {
    PartyLayout layout = {0};
    Rect rest = rect_inset(area, GAP);
    Rect top = cut_top(&rest, UI_TARGET, GAP);
    layout.menu = cut_right(&top, UI_TARGET, GAP);
    layout.count = cut_left(&top, (top.w - GAP) / 2, GAP);
    layout.strength = top;
    layout.control = cut_top(&rest, UI_TARGET, GAP);

    Rect room = rest;
    cut_right(&room, PHONE_TILE, 2);
    cut_bottom(&room, UI_TARGET, GAP);
    Rect strip = cut_top(&room, 24, GAP);
    layout.field =
        fit_board((Rect){room.x + PARTY_GAUGE - 3, room.y, room.w - 2 * PARTY_GAUGE + 3, room.h});
    layout.field.y = room.y;
    layout.strip = (Rect){layout.field.x, strip.y, layout.field.w, strip.h};
    Rect rivals = cut_top(&rest, room.y + layout.field.h - rest.y, UI_GAP);
    rivals = cut_right(&rivals, PHONE_TILE, 0);
    add_rivals_that_matter(&layout, rivals, phone_grid(rivals), view);
    layout.chat = rest;
    layout.feed = cut_top(&rest, fminf(rest.h, FOOT_HEIGHT), 0);
    return layout;
}

// The controls are at the top, which leaves the lower corners to the thumbs.
static PartyLayout sideways_layout(Rect area, const PartyView *view) {
    PartyLayout layout = {0};
    Rect inside = rect_inset(area, GAP);
    layout.field = fit_board(rect_around(rect_center(inside), inside.w * 0.41f, inside.h));
    float beside = layout.field.w / 2 + PARTY_GAUGE + 2;
    float side = fminf(inside.w / 2 - beside, 240);
    Rect left = {rect_center(inside).x - beside - side, inside.y, side, inside.h};
    Rect right = {rect_center(inside).x + beside, inside.y, side, inside.h};
    layout.count = cut_top(&left, UI_TARGET, GAP);
    layout.control = cut_top(&left, 2 * UI_TARGET + GAP, GAP);
    layout.strip = cut_top(&left, 24, GAP);
    layout.chat = left;
    layout.feed = cut_top(&left, fminf(left.h, FOOT_HEIGHT), 0);
    layout.strength = cut_top(&right, UI_TARGET, GAP);
    layout.menu = cut_right(&layout.strength, UI_TARGET, GAP);
    add_rivals_that_matter(&layout, right, phone_grid(right), view);
    return layout;
}

PartyLayout party_layout(const Canvas *canvas, Rect area, const PartyView *view) {
    if (!canvas_is_compact(canvas)) {
        return roomy_layout(canvas, area, view);
    }
    return area.w < 1.3f * area.h ? upright_layout(area, view) : sideways_layout(area, view);
}

// The shown board comes first, since only that one is known exactly.
static void add_leaders(PartyLayout *layout, Rect row, const PartyView *view,
                        const PartyAnimation *animation) {
    float gap = 2 * PARTY_GAUGE;
    float width = (row.h - LARGE_NAME_HEIGHT) / PARTY_ASPECT;
    int count = (int)roundf(row.w / (width + gap));
    count = SDL_clamp(count, 1, SDL_min(MAX_LEADERS, view->party->count));
    width = fminf(width, row.w / (float)count - gap);
    float step = width + gap;
    Rect field = {rect_center(row).x - (step * (float)count - gap) / 2, row.y, width,
                  width * PARTY_ASPECT};
    layout->field = field;
    layout->tiles[layout->tile_count++] =
        (PartyTile){view->shown, field, {width, LARGE_NAME_HEIGHT}, NULL};
    for (int i = 0; i < MAX_LEADERS && layout->tile_count < count; i++) {
        int board = animation->leaders[i];
        if (board != NO_BOARD && board != view->shown) {
            field.x += step;
            layout->tiles[layout->tile_count++] =
                (PartyTile){board, field, {width, LARGE_NAME_HEIGHT}, NULL};
        }
    }
}

PartyLayout party_overview_layout(Rect area, const PartyView *view,
                                  const PartyAnimation *animation) {
    PartyLayout layout = {.is_overview = true};
    Rect rest = rect_inset(area, 16);
    Rect side = cut_right(&rest, clampf(rest.w * 0.2f, 210, 260), 16);
    layout.count = cut_top(&side, 76, MARGIN);
    layout.strength = view->note ? cut_top(&side, CARD_HEIGHT, MARGIN) : (Rect){0};
    layout.invite = cut_top(&side, side.w + 86, MARGIN);
    layout.menu = cut_bottom(&side, UI_TARGET, GAP);
    layout.control = cut_bottom(&side, UI_TARGET, MARGIN);
    layout.feed = layout.chat = side;

    int boards[PARTY_BOARDS];
    int count = list_boards(view, NO_BOARD, boards);
    if (count > 3) {
        Rect all = cut_bottom(&rest, rest.h * (count > 24 ? 0.48f : 0.34f), MARGIN);
        add_leaders(&layout, rest, view, animation);
        add_tiles(&layout, all, fit_tiles(all, count), boards, count);
    } else {
        float height = (rest.w / (float)count - 2 * PARTY_GAUGE) * PARTY_ASPECT + LARGE_NAME_HEIGHT;
        add_leaders(&layout, rect_around(rect_center(rest), rest.w, fminf(rest.h, height)), view,
                    animation);
    }
    return layout;
}

Rect party_tile_rect(const PartyTile *tile) {
    Rect rect = tile->field;
    rect.h += tile->name_size.y;
    return rect;
}

BoardLayout party_field_layout(const PartyLayout *layout) {
    Rect inside = layout->field;
    float scale = inside.w / (PARTY_COLS * CELL_WIDTH);
    return (BoardLayout){.field = {inside.x - CELL_WIDTH * scale, inside.y - CELL_HEIGHT * scale,
                                   SUMMARY_WIDTH * SUMMARY_UNIT * scale,
                                   SUMMARY_HEIGHT * SUMMARY_UNIT * scale},
                         .scale = scale};
}
