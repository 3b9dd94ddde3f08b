// Where a board shows a position of the field, worked out apart from the code that draws it.
#pragma once

#include "client/board/board.h"
#include "client/view/floats.h"

static inline Point board_point(const BoardLayout *layout, Vec position) {
    float y = to_float(position.y) * layout->scale;
    return (Point){layout->field.x + to_float(position.x) * layout->scale,
                   layout->field.y + (layout->flipped ? layout->field.h - y : y)};
}
