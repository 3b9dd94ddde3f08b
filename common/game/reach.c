#include "common/game/reach.h"

#include <string.h>

#include "common/base/macros.h"
#include "common/game/bricks.h"

void reach_find(const Scene *scene, Reach *reach) {
    int cols = scene->field.cols;
    int cells = cols * scene->field.rows;
    const int steps[] = {-1, 1, -cols, cols};
    int16_t queue[SCENE_CELLS];
    int queued = 0;
    memset(reach, 0, sizeof *reach);
    queue[queued++] = (int16_t)(cells - 1 - cols / 2);
    reach->open[queue[0]] = true;
    for (int head = 0; head < queued; head++) {
        reach->bricks += brick_is_breakable(scene->cells[queue[head]]);
        for (size_t way = 0; way < COUNT_OF(steps); way++) {
            int next = queue[head] + steps[way];
            if (next >= 0 && next < cells && !reach->open[next] &&
                !brick_is_permanent(scene->cells[next])) {
                reach->open[next] = true;
                queue[queued++] = (int16_t)next;
            }
        }
    }
}
