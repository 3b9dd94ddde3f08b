// One frame of a board being drawn, and the parts that draw it.
#pragma once

#include "client/board/particles.h"
#include "client/view/floats.h"

typedef struct BoardFrame {
    Canvas *canvas;
    const Board *board;
    const View *view;
    const Scene *scene;
    const BoardInfo *info;
    BoardLayout layout;
    Rect arena; // what the border encloses, in px of the field as it is shown
} BoardFrame;

// The colours of the sky and the walls, at the top and the bottom of the screen.
typedef struct SkyColors {
    Color above, below;
} SkyColors;

// The viewer's player, or NULL for a spectator.
const Player *view_player(const View *view);
// The side that is shown at the bottom.
Side view_near_side(const View *view);
// In px of the field as it is shown.
Point view_point(const View *view, Vec position);
// 1 if `side` is shown at the bottom, and -1 at the top.
float view_outward(const View *view, int side);
// How long until `deadline`, and never below 0.
float view_seconds_until(const View *view, Tick deadline);
// The colour of a side's first player.
Color view_side_color(const View *view, int side);

// From px of the field as it is shown to canvas units.
Point frame_place(const BoardFrame *frame, Point point);
Rect frame_arena(const BoardFrame *frame);
// Like board_pulse, but steady under reduced motion.
float frame_pulse(const BoardFrame *frame, float hertz);
// Whether the top is defended too, as in a duel.
bool frame_has_two_sides(const BoardFrame *frame);
// Whether rows creep down, as on a party's board.
bool frame_has_rows(const BoardFrame *frame);
int frame_player_count(const BoardFrame *frame);
bool frame_is_dark(const BoardFrame *frame);
// Each level has its own colours. With two sides, they are the sides' colours.
SkyColors frame_sky_colors(const BoardFrame *frame);
const char *frame_seat_name(const BoardFrame *frame, int seat);

// In px of the field, from back to front.
void board_draw_ground(const BoardFrame *frame);
void board_draw_row_marks(const BoardFrame *frame);
void board_draw_bricks(const BoardFrame *frame);
void board_draw_debris(const BoardFrame *frame);
void board_draw_drops_and_shots(const BoardFrame *frame);
void board_draw_paddles(const BoardFrame *frame);
void board_draw_swing(const BoardFrame *frame, int seat, Rect body);
void board_draw_smash_rings(const BoardFrame *frame);
void board_draw_balls(const BoardFrame *frame);

// In canvas units.
void board_draw_row_gauges(const BoardFrame *frame);
void board_draw_popups(const BoardFrame *frame);
// From 0 to 1: how strongly a popup shows in a band across the field.
float board_popup_cover(const BoardFrame *frame, Rect band);
void board_draw_connection_sign(const BoardFrame *frame);
void board_draw_notices(const BoardFrame *frame);
void board_draw_level_end(const BoardFrame *frame);
// A player's multiplier, over a bar that fills toward the next. Nothing under rules version 1.
void board_draw_multiplier(const BoardFrame *frame, int seat, Rect box);
// A player's upgrades, as many as fit in a row.
void board_draw_upgrades(const BoardFrame *frame, int seat, Rect row);
void board_draw_players(const BoardFrame *frame);
void board_draw_score_panel(const BoardFrame *frame);
// In co-op with teammates, takes a card with their total and multiplier off the top of `column`.
void board_draw_team(const BoardFrame *frame, Rect *column);
// A band across `arena`. `age` is in seconds, and lets the title land with a thump.
void draw_banner(Canvas *canvas, Rect arena, const char *title, const char *detail, Color color,
                 float age);
void draw_net_graph(Canvas *canvas, Rect area, const NetHistory *history);
