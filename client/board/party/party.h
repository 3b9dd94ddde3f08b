// Draws a party: one board large, the others as miniatures, who attacks whom, and who is out.
//
//     party_animate(&animation, &view, seconds);
//     PartyLayout layout = party_layout(canvas, area, &view);
//     party_draw(&animation, canvas, &layout, &view, &info);
#pragma once

#include "client/board/party/layout.h"
#include "client/gfx/text.h"

// `info` is for the shown board.
void party_draw(const PartyAnimation *animation, Canvas *canvas, const PartyLayout *layout,
                const PartyView *view, const BoardInfo *info);

// The choice of a target, for PartyLayout.control. `key` names what changes it, and may be NULL.
void party_draw_targeting(Canvas *canvas, Rect place, Targeting chosen, const char *key);
Rect party_targeting_cell(Rect place, Targeting targeting);

// The best three of a round that is over. They rise in their first second, and confetti falls for
// a few more.
void party_draw_podium(Canvas *canvas, Rect area, const PartyView *view, float seconds);

// The mark of a target: brackets on the corners of `box`.
void draw_sights(Canvas *canvas, Rect box);

// "1st", "2nd" and so on.
Digits place_label(int place);
// Gold, silver and bronze, and then a quiet grey.
Color place_color(int place);
