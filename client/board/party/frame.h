// One frame of a party being drawn, and the parts that draw it.
#pragma once

#include "client/board/party/party.h"
#include "client/gfx/layout.h"
#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"

#define TARGET_COLOR THEME_WARNING
#define ATTACKER_COLOR THEME_BAD

typedef struct PartyFrame {
    Canvas *canvas;
    const PartyAnimation *animation;
    const PartyLayout *layout;
    const PartyView *view;
    const BoardInfo *info;
} PartyFrame;

// "You" for the viewer.
const char *party_board_name(const PartyView *view, int board);
// From 0 to 1 and back, but steady under reduced motion.
float party_pulse(const PartyFrame *frame, float hertz);

// A board from its summary, inside `field`.
void party_draw_summary(const PartyFrame *frame, int board, Rect field);
void party_draw_miniatures(const PartyFrame *frame);
void party_draw_attacks(const PartyFrame *frame);
void party_draw_cards(const PartyFrame *frame);
