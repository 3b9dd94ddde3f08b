// The state of REPLAY_SCREEN.
#pragma once

#include "client/board/board.h"
#include "client/screens/replay/party_replay.h"
#include "client/screens/replay/replay_player.h"

typedef struct ReplayViewer {
    ReplayPlayer *player;
    Board *board;
    PartyReplay party; // a party is drawn with this, and not with `board`
    bool paused;
    int speed; // a row of the viewer's table of speeds
} ReplayViewer;
