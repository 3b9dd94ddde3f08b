// The level, the lives or goals, the clock, and the running effects.
#include "client/board/art.h"
#include "client/board/frame.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/text.h"
#include "client/gfx/theme.h"
#include "common/game/extras.h"
#include "common/game/world.h"

#define GAP 8.0f
#define PADDING 12.0f
#define EFFECT_HEIGHT 44.0f
#define NARROWEST_NAME 90.0f
#define GRAPH_HEIGHT 232.0f
#define HURRY_SECONDS 10.0f
#define ENDLESS_SECONDS 100.0f // an effect with longer to run shows no time

enum {
    SLOW_PING_MS = 200
};

static TextStyle caption_style(float width) {
    return (TextStyle){.size = 12, .color = THEME_MUTED, .bold = true, .max_width = width};
}

static void draw_progress(const BoardFrame *frame, Rect bar) {
    const Board *board = frame->board;
    TextStyle style = {.size = 12, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    draw_textf(frame->canvas, rect_right(bar, 0), style, "%d left", board->bricks_left);
    bar.w -= 50;
    draw_rect(frame->canvas, bar, bar.h, THEME_LINE);
    bar.w *=
        (float)(board->most_bricks - board->bricks_left) / (float)SDL_max(board->most_bricks, 1);
    draw_rect(frame->canvas, bar, bar.h, THEME_ACCENT);
}

static void draw_level(const BoardFrame *frame, Rect *column) {
    Canvas *canvas = frame->canvas;
    const BoardInfo *info = frame->info;
    const char *title = info->level_title ? info->level_title : "";
    bool has_author = info->level_author && info->level_author[0];
    const char *credit = has_author ? info->level_author : info->set_name;
    float width = column->w - 2 * PADDING;
    TextStyle title_style = {.size = TEXT_BODY, .color = THEME_TEXT, .bold = true};
    float title_height =
        fminf(measure_paragraph(canvas, width, title_style, title), 2 * line_height(title_style));

    bool two_sides = frame_has_two_sides(frame);
    Rect card =
        cut_top(column, (two_sides ? 38.0f : 57.0f) + title_height + (credit ? 18 : 0), GAP);
    Point at = {card.x + PADDING, card.y + 19};
    int level = frame->scene->status.level + 1;
    draw_panel(canvas, card);
    if (two_sides) {
        draw_textf(canvas, at, caption_style(width), "FIRST TO %d",
                   status_goals_to_win(&frame->scene->status));
    } else if (level <= info->level_count) {
        draw_textf(canvas, at, caption_style(width), "LEVEL %d OF %d", level, info->level_count);
    } else {
        draw_textf(canvas, at, caption_style(width), "LEVEL %d", level);
    }
    draw_paragraph(canvas, (Rect){at.x, card.y + 28, width, title_height}, title_style, title);
    if (credit) {
        TextStyle style = {.size = 13, .color = THEME_MUTED, .max_width = width};
        draw_text(canvas, (Point){at.x, card.y + 37 + title_height}, style, credit);
    }
    if (!two_sides) {
        draw_progress(frame, (Rect){at.x, card.y + card.h - 19, width, 5});
    }
}

static void draw_lives(const BoardFrame *frame, Rect row) {
    int lives = frame->scene->status.lives;
    float step = 23;
    bool fits = lives > 0 && (float)lives * step <= row.w + 4;
    for (int i = 0; i < (fits ? lives : 1); i++) {
        draw_heart(frame->canvas, rect_left(row, 9.5f + (float)i * step), 9.5f,
                   lives > 0 ? THEME_BAD : THEME_LINE);
    }
    if (!fits) {
        TextStyle style = {.size = 20, .color = THEME_TEXT, .bold = true};
        draw_textf(frame->canvas, rect_left(row, 26), style, "× %d", lives);
    }
}

// A dot for each goal that wins, over a bar that bricks fill toward the next.
static void draw_goals(const BoardFrame *frame, Rect row, int side) {
    Canvas *canvas = frame->canvas;
    const MatchStatus *status = &frame->scene->status;
    Color color = view_side_color(frame->view, side);
    TextStyle style = {.size = 46, .color = color, .bold = true};
    cut_left(&row, draw_textf(canvas, rect_left(row, 0), style, "%d", status->goals[side]), 10);
    if (status->goals_to_win > 0) {
        Rect bar = cut_bottom(&row, 20, 0);
        TextStyle caption = {.size = 10, .color = THEME_MUTED, .bold = true};
        cut_left(&bar, draw_text(canvas, rect_left(bar, 0), caption, "BRICKS"), 5);
        bar = rect_around(rect_center(bar), fmaxf(bar.w, 0), 5);
        draw_rect(canvas, bar, bar.h, THEME_LINE);
        bar.w *= fminf((float)status->charge[side] / CHARGE_FOR_GOAL, 1);
        draw_rect(canvas, bar, bar.h, color);
    }
    int needed = status_goals_to_win(status);
    float step = fminf(row.w / (float)needed, 24);
    for (int i = 0; i < needed; i++) {
        Point at = rect_left(row, ((float)i + 0.4f) * step);
        if (i < status->goals[side]) {
            draw_disc(canvas, at, step * 0.36f, color);
        } else {
            draw_ring(canvas, at, step * 0.3f, 1.5f, THEME_FAINT);
        }
    }
}

// The time that is left for a speed bonus.
static void draw_par(const BoardFrame *frame, Rect row) {
    const MatchStatus *status = &frame->scene->status;
    Tick now = status->cleared_at > 0             ? status->cleared_at
               : status->phase == PHASE_COUNTDOWN ? status->phase_ends
                                                  : frame->scene->tick;
    int seconds = SDL_max(status->par_ends - now, 0) / TICK_RATE;
    TextStyle style = {.size = 13, .color = seconds > 0 ? THEME_WARNING : THEME_FAINT};
    style.bold = true;
    style.align = ALIGN_RIGHT;
    cut_right(
        &row,
        draw_textf(frame->canvas, rect_right(row, 0), style, "%d:%02d", seconds / 60, seconds % 60),
        4);
    style = (TextStyle){.size = 13, .color = THEME_MUTED, .max_width = fmaxf(row.w, 1)};
    draw_text(frame->canvas, rect_left(row, 0), style, "Speed bonus");
}

// A duel's clock runs down to sudden death. Any other shows the time played.
static void draw_clock(const BoardFrame *frame, Rect row) {
    const MatchStatus *status = &frame->scene->status;
    bool runs_down = frame_has_two_sides(frame) && status->phase_ends > 0 &&
                     (status->phase == PHASE_PLAY || status->phase == PHASE_SUDDEN_DEATH);
    float left = ceilf(view_seconds_until(frame->view, status->phase_ends));
    int seconds = runs_down ? (int)left : frame->scene->tick / SDL_max(frame->view->tick_rate, 1);
    bool urgent = status->phase == PHASE_SUDDEN_DEATH || (runs_down && left <= HURRY_SECONDS);
    TextStyle style = {.size = TEXT_BODY, .color = urgent ? THEME_BAD : THEME_TEXT, .bold = true};
    float used;
    if (frame_has_two_sides(frame) && status->phase == PHASE_COUNTDOWN) {
        used = draw_text(frame->canvas, rect_left(row, 0), style, "Ready");
    } else {
        used = draw_textf(frame->canvas, rect_left(row, 0), style, "%d:%02d", seconds / 60,
                          seconds % 60);
    }

    int ping = frame->info->ping_ms;
    if (ping > 0 && row.w - used >= (ping < 100 ? 40 : 48)) {
        TextStyle minor = {.size = 13, .align = ALIGN_RIGHT};
        minor.color = ping >= SLOW_PING_MS ? THEME_WARNING : THEME_MUTED;
        draw_textf(frame->canvas, rect_right(row, 0), minor, "%d ms", ping);
    }
}

static void draw_tally(const BoardFrame *frame, Rect *column) {
    const MatchStatus *status = &frame->scene->status;
    bool two_sides = frame_has_two_sides(frame);
    bool sudden = status->phase == PHASE_SUDDEN_DEATH;
    Rect card = cut_top(
        column, (two_sides ? 158.0f : 88.0f) + (sudden || status->par_ends > 0 ? 20.0f : 0), GAP);
    draw_panel(frame->canvas, card);
    Rect rest = rect_inset(card, PADDING);
    if (two_sides) {
        int near_side = view_near_side(frame->view);
        draw_goals(frame, cut_top(&rest, 46, 6), SIDE_COUNT - 1 - near_side);
        draw_goals(frame, cut_top(&rest, 46, 6), near_side);
    } else {
        draw_lives(frame, cut_top(&rest, 26, 8));
    }
    draw_rect(frame->canvas, cut_top(&rest, 1, 7), 0, color_fade(THEME_LINE, 0.7f));
    draw_clock(frame, cut_top(&rest, 22, 0));
    if (sudden) {
        TextStyle style = caption_style(rest.w);
        style.color = THEME_BAD;
        draw_text(frame->canvas, rect_left(rest, 0), style, "SUDDEN DEATH");
    } else if (status->par_ends > 0) {
        draw_par(frame, rest);
    }
}

static void draw_brief_level(const BoardFrame *frame, Rect cell) {
    TextStyle style = caption_style(cell.w);
    Point at = rect_left(cell, 0);
    if (frame->scene->status.phase == PHASE_SUDDEN_DEATH) {
        style.color = THEME_BAD;
        draw_text(frame->canvas, at, style, "NEXT GOAL");
    } else if (frame_has_two_sides(frame)) {
        draw_textf(frame->canvas, at, style, "FIRST TO %d",
                   status_goals_to_win(&frame->scene->status));
    } else {
        draw_textf(frame->canvas, point_add(at, 0, -7), style, "LEVEL %d",
                   frame->scene->status.level + 1);
        draw_progress(frame, (Rect){at.x, at.y + 6, cell.w, 5});
    }
}

static void draw_brief_goals(const BoardFrame *frame, Rect cell) {
    int near_side = view_near_side(frame->view);
    cell.w = 74;
    TextStyle style = {.size = 30, .color = THEME_FAINT, .bold = true, .align = ALIGN_CENTER};
    draw_text(frame->canvas, rect_center(cell), style, "–");
    for (int side = 0; side < SIDE_COUNT; side++) {
        style.color = view_side_color(frame->view, side);
        draw_textf(frame->canvas, point_add(rect_center(cell), side == near_side ? -27 : 27, 0),
                   style, "%d", frame->scene->status.goals[side]);
    }
}

// The level, the lives or goals, and the clock on one small card: in a row, or else in a column.
static void draw_brief_status(const BoardFrame *frame, Rect card) {
    draw_panel(frame->canvas, card);
    card = rect_around(rect_center(card), card.w - 2 * GAP, card.h - GAP);
    Rect cells[3];
    for (int i = 0; i < 3; i++) {
        cells[i] = frame->layout.stacked
                       ? rect_column(card, i, 3)
                       : (Rect){card.x, card.y + card.h / 3 * (float)i, card.w, card.h / 3};
    }
    draw_brief_level(frame, cells[0]);
    if (frame_has_two_sides(frame)) {
        draw_brief_goals(frame, cells[1]);
    } else {
        draw_lives(frame, cells[1]);
    }
    draw_clock(frame, cells[2]);
}

// The shapes of those that an effect reaches, leftward from `right`. Returns their width.
static float draw_reach(const BoardFrame *frame, const Effect *effect, Point right) {
    int present = 0;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        present |= frame->scene->players[seat].present << seat;
    }
    float width = 0;
    for (int seat = SCENE_PLAYERS - 1; seat >= 0 && (present & ~effect->seats); seat--) {
        if (effect->seats & present & 1 << seat) {
            draw_seat_shape(frame->canvas, seat, point_add(right, -width - 4, 0), 4.5f,
                            theme_seat_color(seat));
            width += 12;
        }
    }
    return width;
}

static void draw_effect(const BoardFrame *frame, const Effect *effect, Rect row) {
    Canvas *canvas = frame->canvas;
    Color color = extra_color(effect->extra);
    float whole = (float)(effect->ends - effect->starts);
    float share = fminf((float)(effect->ends - frame->scene->tick) / whole, 1);
    float left = view_seconds_until(frame->view, effect->ends) -
                 view_seconds_until(frame->view, effect->starts);
    draw_panel(canvas, row);
    draw_extra(canvas, rect_left(row, 21), 10, effect->extra);

    Rect words = {row.x + 41, row.y + 6, row.w - 49, 18};
    TextStyle name = {.size = 13, .color = THEME_TEXT, .bold = true, .max_width = words.w};
    bool named = words.w >= NARROWEST_NAME;
    if (named) {
        draw_text(canvas, rect_left(words, 0), name, extra_kind(effect->extra)->name);
    }

    Rect bar = {words.x, row.y + (named ? 29 : row.h / 2 - 2), words.w, 5};
    if (left < ENDLESS_SECONDS) {
        TextStyle time = {.size = 12, .color = THEME_MUTED, .bold = true, .align = ALIGN_RIGHT};
        draw_textf(canvas, rect_right(bar, 0), time, "%d", (int)ceilf(left));
        bar.w -= 19;
    }
    bar.w -= draw_reach(frame, effect, rect_right(bar, 0));
    draw_rect(canvas, bar, 2.5f, THEME_LINE);
    bar.w *= share;
    draw_rect(canvas, bar, 2.5f,
              color_fade(color, left < 2 ? 0.5f + frame_pulse(frame, 3) / 2 : 1));
}

// One that was caught again is listed once, with the longer time.
static bool is_listed(const Scene *scene, const Effect *effect) {
    if (effect->extra == EXTRA_NONE || effect->ends <= effect->starts ||
        effect->ends <= scene->tick) {
        return false;
    }
    for (const Effect *other = scene->effects; other < scene->effects + SCENE_EFFECTS; other++) {
        if (other->extra == effect->extra && other->seats == effect->seats &&
            (other->ends > effect->ends || (other->ends == effect->ends && other < effect))) {
            return false;
        }
    }
    return true;
}

// Those that reach the viewer come first, and the others are dimmed.
static void draw_effects(const BoardFrame *frame, Rect column) {
    const Scene *scene = frame->scene;
    int viewer = view_player(frame->view) ? (int)frame->view->own_seats : ~0;
    int unlisted = 0;
    int per_row = frame->layout.stacked ? 2 : 1;
    int listed = 0;
    Rect line = {0};
    float reserve = frame->layout.stacked ? 0 : 20;
    for (int others = 0; others < 2; others++) {
        canvas_push(frame->canvas);
        canvas_fade(frame->canvas, others ? 0.6f : 1);
        for (int row = 0; row < SCENE_EFFECTS; row++) {
            const Effect *effect = &scene->effects[row];
            bool theirs = (effect->seats & viewer) == 0;
            if (theirs != others || !is_listed(scene, effect)) {
                continue;
            }
            if (listed % per_row > 0 || column.h >= EFFECT_HEIGHT + reserve) {
                line = listed % per_row > 0 ? line : cut_top(&column, EFFECT_HEIGHT, 4);
                draw_effect(frame, effect, rect_column(line, listed++ % per_row, per_row));
            } else {
                unlisted++;
            }
        }
        canvas_pop(frame->canvas);
    }
    if (unlisted > 0) {
        draw_textf(frame->canvas, (Point){column.x + PADDING, column.y + 8},
                   caption_style(column.w), "AND %d MORE", unlisted);
    }
}

void board_draw_score_panel(const BoardFrame *frame) {
    Rect column = frame->layout.effects;
    Rect graph = {0};
    board_draw_team(frame, &column);
    if (canvas_is_compact(frame->canvas)) {
        draw_brief_status(frame, frame->layout.status);
        graph = frame->layout.stacked ? frame->layout.spare : frame->layout.effects;
    } else {
        draw_level(frame, &column);
        draw_tally(frame, &column);
        graph = frame->info->net_graph ? cut_bottom(&column, GRAPH_HEIGHT, GAP) : graph;
    }
    draw_effects(frame, column);
    if (frame->info->net_graph) {
        draw_net_graph(frame->canvas, graph, frame->info->net_graph);
    }
}
