#include "common/game/extras.h"

#include <stddef.h>

#define GOOD .nature = EXTRA_IS_GOOD
#define BAD .nature = EXTRA_IS_BAD
#define NOTICE .nature = EXTRA_IS_NOTICE
#define TEAM .reach = REACH_TEAM
#define EVERYONE .reach = REACH_EVERYONE
#define TIMED(duration, given) .seconds = (duration), .power = (given)

static const ExtraKind KINDS[EXTRA_CODES] = {
    [EXTRA_POINTS_200] = {"200", GOOD, .points = 200},
    [EXTRA_POINTS_500] = {"500", GOOD, .points = 500},
    [EXTRA_POINTS_1000] = {"1,000", GOOD, .points = 1000},
    [EXTRA_POINTS_2000] = {"2,000", GOOD, .points = 2000},
    [EXTRA_POINTS_5000] = {"5,000", GOOD, .points = 5000},
    [EXTRA_POINTS_10000] = {"10,000", GOOD, .points = 10000},
    [EXTRA_GOLD] = {"Gold rush", GOOD, TEAM, TIMED(20, POWER_GOLD)},
    [EXTRA_WIDER] = {"Wider", GOOD},
    [EXTRA_NARROWER] = {"Narrower", BAD},
    [EXTRA_LIFE] = {"Extra life", GOOD, TEAM},
    [EXTRA_BALL] = {"Extra ball", GOOD},
    [EXTRA_STICKY] = {"Sticky", GOOD, TIMED(20, POWER_STICKY)},
    [EXTRA_ENERGY] = {"Energy ball", GOOD, TEAM, TIMED(5, POWER_ENERGY)},
    [EXTRA_FLOOR] = {"Floor", GOOD, TEAM, TIMED(10, POWER_FLOOR)},
    [EXTRA_GUN] = {"Gun", GOOD, TIMED(5, POWER_GUN)},
    [EXTRA_EXPLOSIVE] = {"Explosive ball", GOOD, TEAM, TIMED(10, POWER_EXPLOSIVE)},
    [EXTRA_SLOW] = {"Slow", GOOD, EVERYONE, TIMED(20, POWER_SLOW), .ends = EXTRA_FAST},
    [EXTRA_FAST] = {"Fast", BAD, EVERYONE, TIMED(20, POWER_FAST), .ends = EXTRA_SLOW},
    [EXTRA_GOOD_MAGNET] = {"Good magnet", GOOD, TIMED(20, POWER_GOOD_MAGNET),
                           .ends = EXTRA_BAD_MAGNET},
    [EXTRA_BAD_MAGNET] = {"Bad magnet", BAD, TIMED(20, POWER_BAD_MAGNET),
                          .ends = EXTRA_GOOD_MAGNET},
    [EXTRA_JOKER] = {"Joker", GOOD},
    [EXTRA_CANCEL] = {"Cancel", EVERYONE},
    [EXTRA_MORE_TIME] = {"More time", TEAM},
    [EXTRA_RANDOM] = {.name = "Random"},
    [EXTRA_FROZEN] = {"Frozen", BAD, TIMED(1, POWER_FROZEN)},
    [EXTRA_DARKNESS] = {"Darkness", BAD, TIMED(20, POWER_DARKNESS)},
    [EXTRA_CHAOS] = {"Chaos", BAD, TEAM, TIMED(10, POWER_CHAOS)},
    [EXTRA_GHOST] = {"Ghost", BAD, TIMED(20, POWER_GHOST)},
    [EXTRA_WEAK] = {"Weak ball", BAD, TEAM, TIMED(10, POWER_WEAK)},

    [EXTRA_SERVE] = {"New ball", NOTICE},
    [EXTRA_LANES] = {"New lanes", NOTICE, EVERYONE},
    [EXTRA_DEMOLITION] = {"Demolition", NOTICE, EVERYONE},
    [EXTRA_SUDDEN_DEATH] = {"Sudden death", NOTICE, EVERYONE},
    [EXTRA_SQUEEZE] = {"Squeeze", NOTICE, EVERYONE},
    [EXTRA_RESCUE] = {"Rescue", NOTICE, TIMED(4, POWER_FLOOR)},
    [EXTRA_BRICK_GOAL] = {"Brick goal", NOTICE},
    [EXTRA_HELP_ENDS] = {"Help ends", NOTICE, EVERYONE},
    [EXTRA_SAFETY_NET] = {"Safety net", NOTICE, TIMED(20, POWER_FLOOR)},
    [EXTRA_ROW] = {"Incoming row", NOTICE},
};

static const ExtraKind UNKNOWN = {.name = "Extra"};

const ExtraKind *extra_kind(int code) {
    return code >= 0 && code < EXTRA_CODES && KINDS[code].name != NULL ? &KINDS[code] : &UNKNOWN;
}

bool extra_is_in_files(int code) {
    const ExtraKind *kind = extra_kind(code);
    return kind != &UNKNOWN && kind->nature != EXTRA_IS_NOTICE;
}
