// A party of bots for a studio to show.
#pragma once

#include "client/board/party/party.h"
#include "protocol/messages/limits.h"
#include "tests/look/studio.h"
#include "tests/support/bot_party.h"

typedef struct PartyStudio {
    Studio *studio;
    BotParty bots;
    char names[PARTY_BOARDS][NAME_SIZE];
    PartyView view;
    PartyAnimation animation;
} PartyStudio;

// Seen by a strong bot. Free it with SDL_free.
PartyStudio *party_studio_open(Studio *studio, int boards);
// One tick, and the view of it. The animation is not updated.
void party_studio_step(PartyStudio *party);
// Plays on, showing the animation each tick as a frame.
void party_studio_play(PartyStudio *party, int ticks);
// One whole frame, which is left with the renderer. Returns where things went.
PartyLayout party_studio_draw(PartyStudio *party, bool overview);
