// A party's animations: the large board's own, attacks in flight and knock-outs. None of them
// changes the game.
#pragma once

#include "client/board/particles.h"
#include "client/board/party/view.h"

enum {
    MAX_ATTACKS = 48,
    MAX_LEADERS = 4,
};

typedef struct MiniatureAnimation {
    int32_t rows_sent;
    bool is_out;
    Lifetime hit, knockout;
} MiniatureAnimation;

typedef struct Attack {
    Lifetime life;
    int from, to;
} Attack;

// Starts zeroed, and is zeroed again for a new round or a jump in a replay.
typedef struct PartyAnimation {
    bool started;
    Board board;
    int shown; // what `board` belongs to
    MiniatureAnimation miniatures[PARTY_BOARDS];
    Attack attacks[MAX_ATTACKS]; // a ring: a new one replaces the oldest
    unsigned attacks_made;
    // They keep their order for a while, so that the eye can follow them. NO_BOARD fills the rest.
    int leaders[MAX_LEADERS];
    Lifetime leaders_stay;
    Lifetime count_fell, own_place, own_knockout;
    int victim; // of `own_knockout`
} PartyAnimation;

// What an update has found, to mark with a sound.
typedef struct PartyCues {
    bool rival_out;
    bool own_knockout; // the viewer has the credit
} PartyCues;

// Call it once for each new view.
PartyCues party_animate(PartyAnimation *animation, const PartyView *view, float seconds);
