// Draws a match: the field in the middle, turned so that the viewer's paddle is at the bottom, and
// the players, the score and the running effects on either side of it, or above and below it on an
// upright screen.
//
// A board holds only animations, such as trails and shards. The view holds the match.
#pragma once

#include "client/gfx/canvas.h"
#include "client/view/view.h"

typedef enum SeatRole {
    SEAT_ROLE_PERSON,
    SEAT_ROLE_BOT,
    SEAT_ROLE_STAND_IN, // a bot that plays for someone who has gone silent
} SeatRole;

typedef struct SeatLabel {
    const char *name;
    SeatRole role;
} SeatLabel;

// What is shown that a view does not hold. Any text may be NULL, and all zeros is valid.
typedef struct BoardInfo {
    SeatLabel seats[SCENE_PLAYERS];
    const char *set_name, *level_title, *level_author;
    int level_count; // in the set; 0 if unknown
    int ping_ms;     // shown if above 0
    bool poor_connection;
    int resumes_in; // seconds for which the match stands still after a restart of the server
    // The controls to teach in a first match, such as "Mouse" and "Space".
    const char *move_hint, *serve_hint, *smash_hint;
    const char *rescue_hint;     // shown while a rescue is possible
    int new_extra;               // an ExtraCode to explain, or 0
    bool stood_in_for;           // a bot plays for the viewer
    const NetHistory *net_graph; // drawn if set
    bool hides_notices;          // no popups, banners or hints
    bool reduced_motion;         // no shake, shards, trails or pulsing
} BoardInfo;

// Where things go, in canvas units.
typedef struct BoardLayout {
    Rect field;
    Rect players, status, effects; // where the board draws these
    Rect menu;                     // left free on a compact canvas, for a button
    Rect spare;                    // left free for chat
    bool stacked;                  // things are above and below the field, not beside it
    float scale;                   // canvas units per px of the field
    bool flipped;                  // top and bottom are swapped; left and right never are
} BoardLayout;

typedef struct Board Board;

Board *board_create(void);
void board_destroy(Board *board);
// Forgets trails and shards: for a new match, or a jump in a replay.
void board_reset(Board *board);

// Takes the view's cues and moves the particles on. Call it once for each new view.
void board_update(Board *board, const View *view, float seconds);
// `area` is normally canvas_bounds. The view's scene must pass scene_is_valid.
void board_draw(const Board *board, Canvas *canvas, Rect area, const View *view,
                const BoardInfo *info);
// The field and the words over it, at `layout.field` and `layout.scale`: for a party, which has
// cards of its own.
void board_draw_play(const Board *board, Canvas *canvas, BoardLayout layout, const View *view,
                     const BoardInfo *info);
// The field alone, as large as fits in `area`: for a match that plays behind a menu.
void board_draw_field(const Board *board, Canvas *canvas, Rect area, const View *view,
                      const BoardInfo *info);

BoardLayout board_layout(const Canvas *canvas, Rect area, const View *view);
// Where the card of one of Player.offers is drawn.
Rect board_offer_card(const BoardLayout *layout, const View *view, int offer);
