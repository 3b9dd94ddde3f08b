#include "client/view/brick_colors.h"

#include "common/base/macros.h"
#include "common/game/bricks.h"

// In the order that LBreakout's picture levels expect.
static const uint32_t PLAIN_COLORS[BRICK_COLOURS] = {
    0xff4260, 0xff8c32, 0x35d46e, 0x3a8bff, 0xffd337, 0xb85cff, 0xc6d0ea, 0x69739a,
};

static const uint32_t COLORS[] = {
    [BRICK_STEEL] = 0x3b4468,       [BRICK_BORDER] = 0x2a3154,    [BRICK_STONE] = 0x7d6f73,
    [BRICK_CHAOS_STONE] = 0x65508c, [BRICK_TOUGH_1] = 0xd9925a,   [BRICK_TOUGH_2] = 0x9db4dc,
    [BRICK_TOUGH_3] = 0xe6b84a,     [BRICK_CRACKED_1] = 0xb98159, [BRICK_CRACKED_2] = 0x8b9fc4,
    [BRICK_CRACKED_3] = 0xc9a44c,   [BRICK_HIDDEN] = 0x97a0c6,    [BRICK_HEALING_1] = 0x1fb5ad,
    [BRICK_HEALING_2] = 0x25d0c4,   [BRICK_HEALING_3] = 0x4deadb, [BRICK_BOMB] = 0xff5a2b,
    [BRICK_SEED] = 0xa8e23c,
    [BRICK_GUARD] = 0xd5dbef, // pale, since the board tints it
};

uint32_t brick_rgb(int code) {
    int plain = brick_kind(code)->colour;
    if (plain > 0) {
        return PLAIN_COLORS[plain - 1];
    }
    return code >= 0 && code < (int)COUNT_OF(COLORS) && COLORS[code] ? COLORS[code]
                                                                     : PLAIN_COLORS[0];
}
