// What someone sees of a party in one frame, whether it comes from a server or from a replay.
#pragma once

#include "client/view/view.h"
#include "common/game/board_summary.h"
#include "common/game/party.h"

typedef struct PartyEntry {
    const char *name;
    bool is_bot;
    BoardSummary summary;
} PartyEntry;

typedef struct PartyView {
    const Party *party; // it passes party_is_valid
    PartyEntry boards[PARTY_BOARDS];
    int own;   // the viewer's board, or NO_BOARD
    int shown; // the board that is drawn large; never NO_BOARD
    // Of that board. While it is NULL, the board is drawn from its summary.
    const View *view;
    const char *note; // to a viewer who is not playing, such as their place; or NULL
} PartyView;

static inline bool party_view_is_playing(const PartyView *view) {
    return view->own != NO_BOARD && party_is_in(view->party, view->own);
}

// Fills `boards` with every board, the best first: by place, and those who are in by knock-outs
// and rows sent.
void party_view_rank(const PartyView *view, int boards[PARTY_BOARDS]);
// The next board that is in, after the shown one or, with a `step` of -1, before it.
int party_view_neighbour(const PartyView *view, int step);
