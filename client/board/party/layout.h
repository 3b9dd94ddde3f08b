// Where the boards of a party go on the screen, and the cards around them.
#pragma once

#include "client/board/party/animation.h"

#define PARTY_ASPECT 1.35f // a board's height over its width, inside the walls
#define PARTY_GAUGE 14.0f  // the room for a gauge on each side of the large board

// A miniature, with a line for its name under `field`.
typedef struct PartyTile {
    int board;
    Rect field;
    Point name_size;
    const char *role; // on a phone, why this rival is among the few; or NULL
} PartyTile;

// In canvas units. What a layout has no room for has no width.
typedef struct PartyLayout {
    bool is_overview;
    Rect field; // inside the walls of the shown board
    Rect strip; // its lives and effects
    Rect count, feed;
    Rect strength; // or PartyView.note
    // These are left free: for the choice of a target or a board, a button, chat, and a QR code.
    Rect control, menu, chat, invite;
    int tile_count;
    PartyTile tiles[PARTY_BOARDS + MAX_LEADERS];
} PartyLayout;

// One board in the middle, with all the others around it or, on a phone, those that matter to it.
PartyLayout party_layout(const Canvas *canvas, Rect area, const PartyView *view);
// For a projector: the shown board and the leaders, over all the boards. It needs a roomy canvas.
PartyLayout party_overview_layout(Rect area, const PartyView *view,
                                  const PartyAnimation *animation);

// With its name.
Rect party_tile_rect(const PartyTile *tile);
// The shown board's field, with its border, as steering needs it.
BoardLayout party_field_layout(const PartyLayout *layout);
