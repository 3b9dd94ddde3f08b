// A party as its client knows it: every board in miniature, who is out, and the standings. The one
// board that is followed exactly is in client_view.
#pragma once

#include "client/core/client.h"
#include "common/game/board_summary.h"
#include "protocol/messages/party_types.h"

typedef struct PartyState {
    // The round under way, or else the last one, whose places are the podium. It counts from 1 in
    // each room. Before the first it is 0, and there are no boards.
    int32_t round;
    // For party_feed, party_attackers and the like. It has `tick`, `count` and `left`, and each
    // player's `place`, `target`, `knockouts`, `out_at`, `out_by` and `rows_sent`.
    Party party;
    Entrant entrants[PARTY_BOARDS];
    BoardSummary summaries[PARTY_BOARDS]; // paddles and balls move in every frame
    int own;             // NO_BOARD for a watcher, and for a latecomer until the next round
    int watched;         // the board of client_view, which is `own` until that is out; or NO_BOARD
    Targeting targeting; // as asked for; it is kept from round to round

    Standings standings;
    Micros next_round_in; // 0 unless the next round is about to start by itself
} PartyState;

// NULL outside a party's room. It is good until the next call that changes the client.
const PartyState *client_party(const Client *client);

void client_party_set_targeting(Client *client, Targeting targeting);
// For someone who is out or has no board: follows a board that is still in. When that one is out,
// the server picks another. There is no view for a round trip after each change.
void client_party_watch(Client *client, int board);
