// The kinds of brick: one table that the rules, the bots and the renderer all read.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What Scene.cells holds. Codes that a level may use are the characters of its file. A kind needs
// a name here only if code refers to it.
typedef enum BrickCode {
    BRICK_NONE = 0,
    BRICK_STEEL = 'E',
    BRICK_STONE = '#',
    BRICK_CHAOS_STONE = '@',
    BRICK_TOUGH_1 = 'a',
    BRICK_TOUGH_2 = 'b',
    BRICK_TOUGH_3 = 'c',
    BRICK_HIDDEN = 'v',
    BRICK_HEALING_1 = 'x',
    BRICK_HEALING_2 = 'y',
    BRICK_HEALING_3 = 'z',
    BRICK_PLAIN_FIRST = 'd',
    BRICK_PLAIN_LAST = 'k',
    BRICK_GROWN_FIRST = 'F',
    BRICK_GROWN_LAST = 'K',
    BRICK_BOMB = '*',
    BRICK_SEED = '!',

    // Only the game makes these.
    BRICK_CRACKED_1 = 'A',
    BRICK_CRACKED_2 = 'B',
    BRICK_CRACKED_3 = 'C',
    BRICK_BORDER = '|', // the field's frame
    BRICK_GUARD = '=',  // the wall behind a duel's paddles; the nearer side owns it
} BrickCode;

typedef enum BrickTrait {
    BRICK_IN_FILES = 1 << 0,     // a level file may hold it
    BRICK_NEEDS_ENERGY = 1 << 1, // only an energy ball breaks it
    BRICK_SCATTERS = 1 << 2,     // balls leave it in a random direction
    BRICK_INVISIBLE = 1 << 3,
    BRICK_HEALS = 1 << 4,
    BRICK_EXPLODES = 1 << 5,
    BRICK_GROWS = 1 << 6,
    BRICK_IS_CRACKED = 1 << 7,
    BRICK_IS_GROWN = 1 << 8,
    BRICK_PERMANENT = 1 << 9, // nothing breaks it
} BrickTrait;

enum {
    BRICK_COLOURS = 8,
};

typedef struct BrickKind {
    const char *name;
    int16_t points;  // for all the hits that it has left
    uint16_t traits; // BrickTrait bits
    uint8_t hits;    // left until it breaks; 0 if no ordinary hit harms it
    uint8_t damaged; // the BrickCode that one hit leaves
    uint8_t healed;  // the BrickCode that it heals into, or 0
    uint8_t colour;  // 1 to BRICK_COLOURS for a plain or grown brick, else 0
} BrickKind;

// Never NULL: an unknown code is a plain brick that files may not hold.
const BrickKind *brick_kind(int code);

// Whether ordinary hits break it, and so whether it must go before a level is cleared.
bool brick_is_breakable(int code);

// Whether it is a brick that nothing ever breaks.
bool brick_is_permanent(int code);
