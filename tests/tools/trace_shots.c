// Moves a ball for one tick for each line of standard input, so that tests/oracle/check_sweep.py
// can compare the sweep with an exact reference. That script describes the format.
#include <stdio.h>
#include <string.h>

#include "common/physics/sweep.h"

enum {
    MAX_SIDE = 32
};

typedef struct Trace {
    char cells[MAX_SIDE * MAX_SIDE + 2];
    Grid grid;
    Flight flight;
} Trace;

static bool within(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

static bool vec_within(Vec vec, Fixed limit) {
    return within(vec.x, -limit, limit) && within(vec.y, -limit, limit);
}

static bool parse_shot(const char *line, Trace *trace) {
    Grid *grid = &trace->grid;
    Flight *flight = &trace->flight;
    int read = sscanf(line, "%d %d %d %d %d %d %d %d %d %1025s", &grid->cols, &grid->rows,
                      &grid->cell_width, &grid->cell_height, &flight->radius, &flight->position.x,
                      &flight->position.y, &flight->velocity.x, &flight->velocity.y, trace->cells);
    return read == 10 && within(grid->cols, 1, MAX_SIDE) && within(grid->rows, 1, MAX_SIDE) &&
           within(grid->cell_width, FIXED_ONE, SWEEP_MAX_COORDINATE / grid->cols) &&
           within(grid->cell_height, FIXED_ONE, SWEEP_MAX_COORDINATE / grid->rows) &&
           within(flight->radius, 1, SWEEP_MAX_RADIUS) &&
           vec_within(flight->position, SWEEP_MAX_COORDINATE) &&
           vec_within(flight->velocity, SWEEP_MAX_SPEED) &&
           vec_length(flight->velocity) <= SWEEP_MAX_SPEED &&
           strlen(trace->cells) == (size_t)grid->cols * grid->rows &&
           strspn(trace->cells, ".#123456789") == strlen(trace->cells);
}

static void damage(char *cell) {
    if (*cell != '#') {
        *cell = (char)(*cell == '1' ? '.' : *cell - 1);
    }
}

static void run_shot(Trace *trace) {
    Flight *flight = &trace->flight;
    Hit hits[SWEEP_MAX_HITS];
    int count = 0;
    for (; count < SWEEP_MAX_HITS; count++) {
        Hit *hit = &hits[count];
        bool found = sweep_find_hit(&trace->grid, flight, hit);
        flight_advance(flight, hit->time);
        if (!found) {
            break;
        }
        flight->velocity = hit_reflect(hit, flight->velocity);
        for (int i = 0; i < hit->count; i++) {
            damage(&trace->cells[hit->contacts[i].row * trace->grid.cols + hit->contacts[i].col]);
        }
    }
    printf("%d %d %d %d", flight->position.x, flight->position.y, flight->velocity.x,
           flight->velocity.y);
    for (const Hit *hit = hits; hit < hits + count; hit++) {
        for (int i = 0; i < hit->count; i++) {
            printf(" %d,%d", hit->contacts[i].col, hit->contacts[i].row);
        }
    }
    putchar('\n');
}

int main(void) {
    bool solid[256];
    for (int code = 0; code < 256; code++) {
        solid[code] = code != '.';
    }
    char line[2048];
    for (int number = 1; fgets(line, sizeof line, stdin); number++) {
        Trace trace = {.grid = {.cells = (uint8_t *)trace.cells, .solid = solid}};
        if (!parse_shot(line, &trace)) {
            fprintf(stderr, "trace-shots: line %d is not a shot within the limits\n", number);
            return 1;
        }
        run_shot(&trace);
    }
    return 0;
}
