// The bricks of a party's board. They hang from the top, where each new row pushes the rest down.
#pragma once

#include "common/game/rules/step.h"

// How likely each brick of a row is to be a bomb, to be tough, and to hide an extra.
typedef struct RowRecipe {
    int bomb_percent, tough_percent, extra_percent;
} RowRecipe;

// Fills the empty board with the middle columns of a level's first rows.
void rows_load(Step *step, const Level *level);

// Each brings in one row. Call them only while the last of the PARTY_ROWS is empty.
void rows_push_own(Step *step, const RowRecipe *recipe);
void rows_push_from_rival(Step *step);

// Breaks every brick that no chain of bricks joins to the top, with the credit to `source`.
void rows_drop_loose(Step *step, Source source);
