// The kinds of extra: one table that the rules, the bots and the renderer all read.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What Drop.extra and Effect.extra hold. Codes that a level may use are the characters of its file.
typedef enum ExtraCode {
    EXTRA_NONE = 0,
    EXTRA_POINTS_200 = '0',
    EXTRA_POINTS_500 = '1',
    EXTRA_POINTS_1000 = '2',
    EXTRA_POINTS_2000 = '3',
    EXTRA_POINTS_5000 = '4',
    EXTRA_POINTS_10000 = '5',
    EXTRA_GOLD = 'g',
    EXTRA_WIDER = '+',
    EXTRA_NARROWER = '-',
    EXTRA_LIFE = 'l',
    EXTRA_BALL = 'b',
    EXTRA_STICKY = 's',
    EXTRA_ENERGY = 'm',
    EXTRA_FLOOR = 'w',
    EXTRA_GUN = 'p',
    EXTRA_EXPLOSIVE = '*',
    EXTRA_SLOW = '<',
    EXTRA_FAST = '>',
    EXTRA_GOOD_MAGNET = '}',
    EXTRA_BAD_MAGNET = '{',
    EXTRA_JOKER = 'j',
    EXTRA_CANCEL = '!',
    EXTRA_MORE_TIME = '&',
    EXTRA_RANDOM = '?',
    EXTRA_FROZEN = 'f',
    EXTRA_DARKNESS = 'd',
    EXTRA_CHAOS = 'c',
    EXTRA_GHOST = '~',
    EXTRA_WEAK = 'W',

    // Notices: the game's own announcements. They appear as effects, and never fall.
    EXTRA_SERVE = 'S',        // a lost ball comes back
    EXTRA_LANES = 'L',        // Effect.seats are the seats about to be in play
    EXTRA_DEMOLITION = 'D',   // help removes bricks that no ball reaches
    EXTRA_SUDDEN_DEATH = 'X', // the board is cleared
    EXTRA_SQUEEZE = 'Q',      // sudden death narrows every paddle
    EXTRA_RESCUE = 'R',       // Effect.source spent combo on a floor for Effect.seats
    EXTRA_BRICK_GOAL = 'G',   // the side of Effect.source has a full charge
    EXTRA_HELP_ENDS = 'H',    // the players break bricks again, so help takes back what it gave
    EXTRA_SAFETY_NET = 'N',   // the floor of that upgrade
    EXTRA_ROW = 'O',          // a row from a rival lands on a party's board
} ExtraCode;

enum {
    EXTRA_CODES = 128, // every known code is below this
};

typedef enum ExtraNature {
    EXTRA_IS_NEUTRAL,
    EXTRA_IS_GOOD,
    EXTRA_IS_BAD,
    EXTRA_IS_NOTICE,
} ExtraNature;

// Who a caught extra affects. One that changes balls changes those that these players hit last.
typedef enum ExtraReach {
    REACH_CATCHER,
    REACH_TEAM, // the catcher's side: in co-op, everyone
    REACH_EVERYONE,
} ExtraReach;

// What a timed extra gives to the players that it affects, while it runs.
typedef enum Power {
    POWER_GOLD = 1 << 0,
    POWER_STICKY = 1 << 1,
    POWER_ENERGY = 1 << 2,
    POWER_FLOOR = 1 << 3,
    POWER_GUN = 1 << 4,
    POWER_EXPLOSIVE = 1 << 5,
    POWER_SLOW = 1 << 6,
    POWER_FAST = 1 << 7,
    POWER_GOOD_MAGNET = 1 << 8,
    POWER_BAD_MAGNET = 1 << 9,
    POWER_FROZEN = 1 << 10,
    POWER_DARKNESS = 1 << 11,
    POWER_CHAOS = 1 << 12,
    POWER_GHOST = 1 << 13,
    POWER_WEAK = 1 << 14,
} Power;

typedef struct ExtraKind {
    const char *name; // short enough for a label
    ExtraNature nature;
    ExtraReach reach;
    int seconds;    // 0 if it acts once
    uint32_t power; // the Power of a timed extra
    int points;
    ExtraCode ends; // the opposite extra, which this one puts an end to
} ExtraKind;

// Never NULL: an unknown code is a neutral extra that does nothing.
const ExtraKind *extra_kind(int code);

// Whether it is one of the 29 that a level file may hold.
bool extra_is_in_files(int code);
