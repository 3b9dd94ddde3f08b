// The match screen's part for a party: its boards, the choice of a target, and watching.
#pragma once

#include "client/screens/party/screens.h"
#include "client/screens/qr_code.h"

// Starts zeroed.
typedef struct PartyRound {
    int32_t number; // PartyState.round
    PartyAnimation animation;
    bool has_switched; // between one board and all boards, from what suits the player at first
    bool held_target;  // the control that changes the target was down in the last frame
    QrCode code;
} PartyRound;

// False until the round's boards are known. `layout` gets the field, and the places of the menu's
// button and the chat.
bool party_round_layout(const App *app, const PartyRound *round, BoardLayout *layout);
// A party has no rescue, so that control changes the target. Call it after steering.
void party_round_steer(App *app, PartyRound *round);
// With `responds` false, a menu or the chat has the controls.
void party_round_frame(App *app, PartyRound *round, const BoardInfo *info, bool responds);
// For the window's title.
void party_round_describe(App *app);
