// Seats, their lanes and their paddles.
#pragma once

#include "common/game/rules/step.h"

// Steps of RuleVariables.sizes.
enum {
    NARROWEST_BY_EXTRAS = -2,
    NARROWEST = -4,
    WIDEST = 4,
};

// Whether a match can go on with these seats: every side needs a player.
bool paddles_can_seat(const Step *step, uint32_t seats);

// Brings exactly `seats` into play, and shares each side's line among them.
void paddles_seat(Step *step, uint32_t seats);

// Gives every paddle the width that its lane and size call for, and keeps it in its lane.
void paddles_fit(Step *step);

// Shows the powers that each player now has.
void paddles_refresh(Step *step);

void paddles_move(Step *step, const Inputs *inputs);

uint32_t paddles_present(const Step *step);
int paddles_count(const Step *step);
int paddles_first_seat(const Step *step);

// The seat whose lane on `side` is nearest to `x`, or NO_SEAT if nobody plays there.
int paddles_defender(const Step *step, Side side, Fixed x);
