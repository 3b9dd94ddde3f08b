#include "common/game/bricks.h"

#include <stddef.h>

enum {
    CODES = 128,
    IN_FILES = BRICK_IN_FILES,
};

#define PLAIN(shade)                                                                               \
    .name = "Plain", .points = 100, .traits = IN_FILES, .hits = 1, .colour = (shade)
#define GROWN(shade)                                                                               \
    .name = "Grown", .points = 100, .traits = IN_FILES | BRICK_IS_GROWN, .hits = 1,                \
    .colour = (shade)

// Name, points, traits, hits, damaged form, healed form, colour.
static const BrickKind KINDS[CODES] = {
    [BRICK_NONE] = {"None", 0, 0, 0, 0, 0, 0},
    [BRICK_BORDER] = {"Border", 0, BRICK_PERMANENT, 0, 0, 0, 0},
    [BRICK_STEEL] = {"Steel", 0, IN_FILES | BRICK_PERMANENT, 0, 0, 0, 0},
    [BRICK_STONE] = {"Stone", 1000, IN_FILES | BRICK_NEEDS_ENERGY, 0, 0, 0, 0},
    [BRICK_CHAOS_STONE] = {"Chaos stone", 1000, IN_FILES | BRICK_NEEDS_ENERGY | BRICK_SCATTERS, 0,
                           0, 0, 0},
    [BRICK_TOUGH_1] = {"Tough", 100, IN_FILES, 1, BRICK_NONE, 0, 0},
    [BRICK_TOUGH_2] = {"Tough", 200, IN_FILES, 2, BRICK_CRACKED_1, 0, 0},
    [BRICK_TOUGH_3] = {"Tough", 300, IN_FILES, 3, BRICK_CRACKED_2, 0, 0},
    [BRICK_HIDDEN] = {"Hidden", 400, IN_FILES | BRICK_INVISIBLE, 4, BRICK_CRACKED_3, 0, 0},
    [BRICK_CRACKED_1] = {"Cracked", 100, BRICK_IS_CRACKED, 1, BRICK_NONE, 0, 0},
    [BRICK_CRACKED_2] = {"Cracked", 200, BRICK_IS_CRACKED, 2, BRICK_CRACKED_1, 0, 0},
    [BRICK_CRACKED_3] = {"Cracked", 300, BRICK_IS_CRACKED, 3, BRICK_CRACKED_2, 0, 0},
    [BRICK_HEALING_1] = {"Healing", 200, IN_FILES | BRICK_HEALS, 1, BRICK_NONE, BRICK_HEALING_2, 0},
    [BRICK_HEALING_2] = {"Healing", 400, IN_FILES | BRICK_HEALS, 2, BRICK_HEALING_1,
                         BRICK_HEALING_3, 0},
    [BRICK_HEALING_3] = {"Healing", 600, IN_FILES | BRICK_HEALS, 3, BRICK_HEALING_2, 0, 0},
    [BRICK_BOMB] = {"Bomb", 200, IN_FILES | BRICK_EXPLODES, 1, BRICK_NONE, 0, 0},
    [BRICK_SEED] = {"Seed", 200, IN_FILES | BRICK_GROWS, 1, BRICK_NONE, 0, 0},
    [BRICK_GUARD] = {"Wall", 100, 0, 1, BRICK_NONE, 0, 0},
    ['d'] = {PLAIN(1)},
    ['e'] = {PLAIN(2)},
    ['f'] = {PLAIN(3)},
    ['g'] = {PLAIN(4)},
    ['h'] = {PLAIN(5)},
    ['i'] = {PLAIN(6)},
    ['j'] = {PLAIN(7)},
    ['k'] = {PLAIN(8)},
    ['F'] = {GROWN(3)},
    ['G'] = {GROWN(4)},
    ['H'] = {GROWN(5)},
    ['I'] = {GROWN(6)},
    ['J'] = {GROWN(7)},
    ['K'] = {GROWN(8)},
};

static const BrickKind UNKNOWN = {.name = "Brick", .points = 100, .hits = 1, .colour = 1};

const BrickKind *brick_kind(int code) {
    return code >= 0 && code < CODES && KINDS[code].name != NULL ? &KINDS[code] : &UNKNOWN;
}

bool brick_is_breakable(int code) {
    return brick_kind(code)->hits > 0;
}

bool brick_is_permanent(int code) {
    return (brick_kind(code)->traits & BRICK_PERMANENT) != 0;
}
