// The game's pieces one at a time, for the board and for menus, the lab and the manual.
#pragma once

#include "client/gfx/canvas.h"
#include "common/game/level.h"

// Codes are those of Scene.cells and Drop.extra. An unknown code gets a plain look.
void draw_brick(Canvas *canvas, Rect cell, int code);
void draw_tinted_brick(Canvas *canvas, Rect cell, int code, Color tint);
Color brick_color(int code);
// An extra is three radii wide and two high.
void draw_extra(Canvas *canvas, Point center, float radius, int code);
Color extra_color(int code);
// An upgrade is round, in the colour of its family.
void draw_upgrade(Canvas *canvas, Point center, float radius, int upgrade);
Color upgrade_color(int upgrade);

// `look` holds BallLook bits, and `tint` colours the glow.
void draw_ball(Canvas *canvas, Point center, float radius, int look, Color tint);
void draw_paddle(Canvas *canvas, Rect body, int seat);
// The paddle of anyone but the viewer.
void draw_hollow_paddle(Canvas *canvas, Rect body, int seat);
// The light of a brick in `cell`, which reaches a little beyond it.
void draw_brick_light(Canvas *canvas, Rect cell, Color color);
void draw_heart(Canvas *canvas, Point center, float radius, Color color);

// The backdrop. Stars move as `drift` runs from 0 to 1, and end where they began.
void draw_sky(Canvas *canvas, Rect area, Color above, Color below, float drift);

// A level's bricks, as large as fits in `area`. They are 14 wide to 9 high.
void draw_level_thumbnail(Canvas *canvas, Rect area, const Level *level);

// The game's emblem, and the same as a window icon that the caller frees. Call the second between
// frames.
void draw_emblem(Canvas *canvas, Rect square);
SDL_Surface *emblem_surface(Canvas *canvas, int pixels);
