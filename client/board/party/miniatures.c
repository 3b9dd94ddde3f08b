// Boards drawn from their summaries, each with its name, its place and what it is to the viewer.
#include "client/board/art.h"
#include "client/board/party/frame.h"
#include "common/game/bricks.h"

#include <string.h>

#define SMALLEST_DETAILED 130.0f // a board this wide has real bricks
#define SMALLEST_GAPPED 5.0f     // pixels; a row this high shows where its bricks end

enum {
    BRIGHT_COLOURS = 6, // of the plain bricks
    ALARMING_DANGER = 75,
};

// From steps of SUMMARY_UNIT in the whole field to canvas units.
static Point place_in(Rect field, int x, int y) {
    float scale = field.w / (PARTY_COLS * SUMMARY_CELL_WIDTH);
    return (Point){field.x + clampf((float)(x - SUMMARY_CELL_WIDTH) * scale, 0, field.w),
                   field.y + clampf((float)(y - SUMMARY_CELL_HEIGHT) * scale, 0, field.h)};
}

static Rect cell_in(Rect field, int row, int col, int cols) {
    float width = field.w / PARTY_COLS;
    return (Rect){field.x + width * (float)col, field.y + width / 2 * (float)row,
                  width * (float)cols, width / 2};
}

// Lower rows are hotter, so that a glance shows who is in trouble.
static Color row_color(int row) {
    static const Color STOPS[] = {COLOR_INIT(0x3a5fd9), COLOR_INIT(0x4cc9ff), COLOR_INIT(0xffc94d),
                                  COLOR_INIT(0xff4260), COLOR_INIT(0xff4260)};
    float depth = 3.3f * (float)row / (PARTY_ROWS - 1);
    int stop = (int)depth;
    return color_mix(STOPS[stop], STOPS[stop + 1], depth - (float)stop);
}

static void draw_plain_bricks(Canvas *canvas, const BoardSummary *summary, Rect field) {
    float pixel = canvas_pixel(canvas);
    bool gapped = cell_in(field, 0, 0, 1).h >= SMALLEST_GAPPED * pixel;
    for (int row = 0; row < PARTY_ROWS; row++) {
        Color color = row_color(row);
        color = color_darken(color, !gapped && (row - summary->shifts) % 2 ? 0.25f : 0);
        for (int col = 0; col < PARTY_COLS; col++) {
            int from = col;
            while (col < PARTY_COLS && summary->bricks[row] >> col & 1) {
                col++;
            }
            if (col > from) {
                Rect run = cell_in(field, row, from, col - from);
                run.h -= gapped ? pixel : 0;
                draw_rect(canvas, run, 0, color);
            }
        }
    }
    // Lines over the runs cost far less than a shape for each brick.
    int rows = PARTY_ROWS;
    while (rows > 0 && summary->bricks[rows - 1] == 0) {
        rows--;
    }
    for (int col = 1; col < PARTY_COLS && field.w >= 4 * PARTY_COLS * pixel; col++) {
        Rect cell = cell_in(field, rows, col, 1);
        draw_rect(canvas, (Rect){cell.x, field.y, pixel, cell.y - field.y}, 0,
                  color_fade(THEME_WELL, gapped ? 1 : 0.45f));
    }
}

// A summary has no colours, so each row is given one that it keeps on its way down.
static void draw_real_bricks(Canvas *canvas, const BoardSummary *summary, Rect field) {
    for (int row = 0; row < PARTY_ROWS; row++) {
        int colour = (summary->shifts - row + BRIGHT_COLOURS * PARTY_ROWS) % BRIGHT_COLOURS;
        for (int col = 0; col < PARTY_COLS; col++) {
            if (summary->bricks[row] >> col & 1) {
                draw_brick(canvas, cell_in(field, row, col, 1), BRICK_PLAIN_FIRST + colour);
            }
        }
    }
}

static void draw_paddle_and_balls(const PartyFrame *frame, int board, Rect field) {
    Canvas *canvas = frame->canvas;
    const BoardSummary *summary = &frame->view->boards[board].summary;
    Point left = place_in(field, summary->paddle_x - summary->paddle_half_width, SUMMARY_LINE);
    Point right = place_in(field, summary->paddle_x + summary->paddle_half_width, SUMMARY_LINE);
    Rect body = {left.x, left.y, right.x - left.x, fmaxf(field.w / 36, 2)};
    bool detailed = field.w >= SMALLEST_DETAILED;
    if (detailed) {
        draw_paddle(canvas, body, 0);
    } else {
        draw_rect(canvas, body, 0, theme_seat_color(0));
    }
    float radius = fmaxf(field.w / 62, 1.3f);
    for (int i = 0; i < SUMMARY_BALLS; i++) {
        SummaryBall ball = summary->balls[i];
        Point at = place_in(field, ball.x, ball.y);
        if (ball.x > 0 && detailed) {
            draw_ball(canvas, at, radius, 0, theme_seat_color(0));
        } else if (ball.x > 0) {
            draw_rect(canvas, rect_around(at, 2 * radius, 2 * radius), 0, THEME_TEXT);
        }
    }
}

static void draw_edge(Canvas *canvas, Rect field, float width, Color color) {
    draw_outline(canvas, rect_inset(field, -width), 0, width, color);
}

void party_draw_summary(const PartyFrame *frame, int board, Rect field) {
    Canvas *canvas = frame->canvas;
    const BoardSummary *summary = &frame->view->boards[board].summary;
    const MiniatureAnimation *miniature = &frame->animation->miniatures[board];
    bool is_in = party_is_in(frame->view->party, board);
    bool detailed = field.w >= SMALLEST_DETAILED;
    float alarm = is_in && summary->danger >= ALARMING_DANGER ? party_pulse(frame, 2) : 0;
    float edge = detailed ? 2 : 1;
    draw_rect(canvas, rect_inset(field, -edge), 0, color_fade(THEME_LINE, is_in ? 1 : 0.35f));
    draw_rect(canvas, field, 0, color_mix(THEME_WELL, THEME_BAD, 0.03f + 0.17f * alarm));
    float left = is_in ? 1 : 1 - life_spent(miniature->knockout);
    if (left > 0) {
        canvas_push(canvas);
        canvas_fade(canvas, left);
        (detailed ? draw_real_bricks : draw_plain_bricks)(canvas, summary, field);
        draw_paddle_and_balls(frame, board, field);
        canvas_pop(canvas);
    }
    float block = field.w / PARTY_COLS;
    for (int i = 0; is_in && i < SDL_min(summary->queued, ROW_QUEUE_SIZE); i++) {
        Rect mark = {field.x, field.y + field.h - block * (float)(i + 1), block / 2, block * 0.8f};
        draw_rect(canvas, mark, 0, ATTACKER_COLOR);
    }
    float hit = 1 - life_spent(miniature->hit);
    float flash = is_in ? 0.4f * hit : 0.9f * left * left * left;
    draw_rect(canvas, field, 0, color_fade(THEME_BAD, frame->info->reduced_motion ? 0 : flash));
}

void draw_sights(Canvas *canvas, Rect box) {
    float arm = fminf(box.w * 0.28f, 22);
    for (int corner = 0; corner < 4; corner++) {
        float dx = corner % 2 ? -arm : arm;
        float dy = corner / 2 ? -arm : arm;
        Point at = {box.x + (dx < 0 ? box.w : 0), box.y + (dy < 0 ? box.h : 0)};
        Point bracket[] = {point_add(at, dx, 0), at, point_add(at, 0, dy)};
        draw_path(canvas, bracket, 3, 2.5f, TARGET_COLOR);
    }
}

static void draw_relation(const PartyFrame *frame, const PartyTile *tile) {
    const PartyView *view = frame->view;
    const PartyPlayer *players = view->party->players;
    if (tile->board == view->shown) {
        draw_edge(frame->canvas, tile->field, 2, THEME_ACCENT);
    } else if (players[tile->board].target == view->shown) {
        draw_edge(frame->canvas, tile->field, 2, ATTACKER_COLOR);
    }
    if (players[view->shown].target == tile->board) {
        draw_sights(frame->canvas, rect_inset(tile->field, -1 - party_pulse(frame, 1)));
    }
}

// The whole name, or else its first word.
static void draw_name(Canvas *canvas, Rect line, TextStyle style, const char *name) {
    char word[64];
    if (measure_text(canvas, style, name) > line.w) {
        SDL_utf8strlcpy(word, name, SDL_min(strcspn(name, " ") + 1, sizeof word));
        name = word;
    }
    style.max_width = line.w;
    draw_text(canvas, style.align == ALIGN_CENTER ? rect_center(line) : rect_left(line, 0), style,
              name);
}

static void draw_large_caption(const PartyFrame *frame, const PartyTile *tile, Rect line) {
    const PartyPlayer *player = &frame->view->party->players[tile->board];
    Canvas *canvas = frame->canvas;
    line.y += 3;
    if (player->knockouts > 0) {
        TextStyle style = {.size = 15, .color = TARGET_COLOR, .bold = true, .align = ALIGN_RIGHT};
        cut_right(&line,
                  draw_textf(canvas, rect_right(line, 0), style, "%d K.O.", player->knockouts), 8);
    }
    draw_name(canvas, line, (TextStyle){.size = 18, .color = THEME_TEXT, .bold = true},
              party_board_name(frame->view, tile->board));
}

static void draw_words(const PartyFrame *frame, const PartyTile *tile) {
    Canvas *canvas = frame->canvas;
    const PartyPlayer *player = &frame->view->party->players[tile->board];
    Rect field = tile->field;
    Rect line = {rect_center(field).x - tile->name_size.x / 2, field.y + field.h + 1,
                 tile->name_size.x, tile->name_size.y};
    if (player->place > 0) {
        TextStyle style = {.size = roundf(field.w * 0.36f), .bold = true, .align = ALIGN_CENTER};
        style.color =
            player->place <= 3 ? place_color(player->place) : color_fade(THEME_FAINT, 0.6f);
        draw_textf(canvas, rect_center(field), style, "%d", player->place);
    }
    if (line.h > 20) {
        draw_large_caption(frame, tile, line);
        return;
    }
    // People stand out from the bots.
    bool is_person = !frame->view->boards[tile->board].is_bot;
    TextStyle style = {.size = field.w < 70 ? 10 : 12, .bold = is_person, .align = ALIGN_CENTER};
    style.color = player->place > 0 ? THEME_FAINT : is_person ? THEME_TEXT : THEME_MUTED;
    draw_name(canvas, line, style, party_board_name(frame->view, tile->board));
    if (player->knockouts > 0 && player->place == 0) {
        style = (TextStyle){.size = 10, .color = THEME_INK, .bold = true, .align = ALIGN_CENTER};
        Rect badge = {field.x + field.w - 14, field.y + field.h - 20, 13, 13};
        draw_rect(canvas, badge, 4, TARGET_COLOR);
        draw_textf(canvas, rect_center(badge), style, "%d", player->knockouts);
    }
    if (tile->role) {
        const PartyPlayer *shown = &frame->view->party->players[frame->view->shown];
        Rect band = cut_top(&field, 13, 0);
        draw_rect(canvas, band, 0,
                  shown->target == tile->board           ? TARGET_COLOR
                  : player->target == frame->view->shown ? ATTACKER_COLOR
                                                         : THEME_ACCENT);
        style = (TextStyle){.size = 9, .color = THEME_INK, .bold = true, .align = ALIGN_CENTER};
        draw_text(canvas, rect_center(band), style, tile->role);
    }
}

// All shapes come before all text, since each change between the two is a call to the GPU.
void party_draw_miniatures(const PartyFrame *frame) {
    const PartyLayout *layout = frame->layout;
    const PartyTile *end = layout->tiles + layout->tile_count;
    // An overview's first tile is only the caption of the shown board.
    const PartyTile *first = layout->tiles + layout->is_overview;
    for (const PartyTile *tile = first; tile < end; tile++) {
        party_draw_summary(frame, tile->board, tile->field);
    }
    for (const PartyTile *tile = first; tile < end; tile++) {
        draw_relation(frame, tile);
    }
    for (const PartyTile *tile = layout->tiles; tile < end; tile++) {
        draw_words(frame, tile);
    }
}
