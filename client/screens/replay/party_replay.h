// The viewer's part for a party: all its boards, and the choice of the one to follow.
#pragma once

#include "client/app/app.h"
#include "client/board/party/party.h"
#include "client/screens/replay/replay_player.h"

// Starts zeroed.
typedef struct PartyReplay {
    PartyAnimation animation;
    bool shows_all;
} PartyReplay;

// Call these after the player has played on for `seconds`, and after it has jumped.
void party_replay_play(App *app, PartyReplay *replay, const ReplayPlayer *player, float seconds);
void party_replay_restart(PartyReplay *replay, const ReplayPlayer *player);

void party_replay_frame(App *app, PartyReplay *replay, ReplayPlayer *player, Rect area,
                        const BoardInfo *info);
