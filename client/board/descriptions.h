// What bricks and extras do, in a line each. Their names are in the game's tables.
#pragma once

typedef struct DescribedBrick {
    int code;
    const char *description;
} DescribedBrick;

// One code for each kind of brick, and then BRICK_NONE.
extern const DescribedBrick DESCRIBED_BRICKS[];

// "" for points, a notice or an unknown code.
const char *extra_description(int code);
