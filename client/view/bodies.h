// Balls, drops and shots. They are found by id, since a body's row may differ between scenes.
#pragma once

#include <stddef.h>

#include "common/base/macros.h"
#include "common/game/scene.h"

// Rows of `size` bytes that each start with a Body. Id 0 finds an unused row.
static inline int body_row(const void *rows, size_t size, int count, int32_t id) {
    for (int row = 0; row < count; row++) {
        if (((const Body *)((const char *)rows + row * size))->id == id) {
            return row;
        }
    }
    return -1;
}

// The row of `id` in an array such as scene->balls, or -1.
#define BODY_ROW(rows, id) body_row((rows), sizeof(rows)[0], COUNT_OF(rows), (id))

static inline const Ball *ball_with_id(const Scene *scene, int32_t id) {
    int row = BODY_ROW(scene->balls, id);
    return id && row >= 0 ? &scene->balls[row] : NULL;
}

static inline const Drop *drop_with_id(const Scene *scene, int32_t id) {
    int row = BODY_ROW(scene->drops, id);
    return id && row >= 0 ? &scene->drops[row] : NULL;
}

// How often a ball has reached a paddle line.
static inline int64_t ball_arrivals(const Ball *ball) {
    return (int64_t)ball->returns + ball->misses;
}

// How far a body's centre is past a paddle's line. Negative in front of it.
static inline double depth_behind(const Player *player, const Body *body) {
    return ((double)body->position.y - player->line) * side_direction(player->side);
}
