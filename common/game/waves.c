#include "common/game/waves.h"

#include "common/base/macros.h"
#include "common/game/bricks.h"
#include "common/game/level.h"

enum {
    HALF_ROWS = 4,
};

// The upper half of each shape. The lower half is the same after a half turn, so that neither side
// is favoured.
// clang-format off
static const char SHAPES[][HALF_ROWS][LEVEL_COLS + 1] = {
    {"..............",
     ".ddd......ddd.",
     ".e*e..hh..e*e.",
     "......hh......"},
    {"gg..........ii",
     ".gg........ii.",
     "..g*......*i..",
     "...gg....ii..."},
    {".....ffff.....",
     "....f....f....",
     "hh..........hh",
     "h*....dd....*h"},
    {"..e..e..e..e..",
     "..e..e..e..e..",
     "..............",
     "ii.ii.**.ii.ii"},
    {"dddd..........",
     "..e*ee........",
     "..........ggg.",
     "....hhh....g*."},
};
// clang-format on

int wave_brick(const Field *field, int wave, int cell) {
    assert(wave >= 0);
    int row = cell / field->cols - field->rows / 2 + HALF_ROWS;
    int col = cell % field->cols - 1;
    if (row < 0 || row >= 2 * HALF_ROWS || col < 0 || col >= LEVEL_COLS) {
        return BRICK_NONE;
    }
    if (row >= HALF_ROWS) {
        row = 2 * HALF_ROWS - 1 - row;
        col = LEVEL_COLS - 1 - col;
    }
    char code = SHAPES[(size_t)wave % COUNT_OF(SHAPES)][row][col];
    return code == '.' ? BRICK_NONE : code;
}
