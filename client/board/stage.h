// One frame of a board being drawn, and the parts that draw it.
#pragma once

#include "client/board/particles.h"
#include "client/view/floats.h"

typedef struct Stage {
    Canvas *canvas;
    const Board *board;
    const View *view;
    const Scene *scene;
    const BoardInfo *info;
    BoardLayout layout;
    Rect arena; // what the border encloses, in px of the field as it is shown
} Stage;

// The colours of the sky and the walls, at the top and the bottom of the screen.
typedef struct Mood {
    Color above, below;
} Mood;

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
Point stage_place(const Stage *stage, Point point);
Rect stage_arena(const Stage *stage);
// Like board_pulse, but steady under reduced motion.
float stage_pulse(const Stage *stage, float hertz);
bool stage_is_dark(const Stage *stage);
// Each level has its own, and a duel has those of its sides.
Mood stage_mood(const Stage *stage);
const char *stage_name(const Stage *stage, int seat);

// In px of the field, from back to front.
void stage_draw_ground(const Stage *stage);
void stage_draw_bricks(const Stage *stage);
void stage_draw_debris(const Stage *stage);
void stage_draw_drops_and_shots(const Stage *stage);
void stage_draw_paddles(const Stage *stage);
void stage_draw_balls(const Stage *stage);

// In canvas units.
void stage_draw_popups(const Stage *stage);
void stage_draw_notices(const Stage *stage);
void stage_draw_players(const Stage *stage, Rect column);
void stage_draw_status(const Stage *stage, Rect column);
void draw_net_graph(Canvas *canvas, Rect area, const NetHistory *history);
