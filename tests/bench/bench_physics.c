// Times one ball-step of the sweep beside Chipmunk2D's on the same board, and on a board with 100
// times the cells. Prints rows of the table in docs/performance.md.
//
// A run is many one-second flights among unbreakable bricks. A flight has tunnelled if the ball
// ever lands outside the walls, or in a pocket of the board that its start does not lead to.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#ifdef HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

#include "common/physics/sweep.h"
#include "tests/support/dice.h"

enum {
    COLS = 14,
    ROWS = 18,
    MOST_TILES = 10,
    MOST_CELLS = (COLS * MOST_TILES + 2) * (ROWS * MOST_TILES + 2),
    CELL_WIDTH = 40,
    CELL_HEIGHT = 20,
    RADIUS = 5,
    TICKS = 60,
    FLIGHTS = 2000,
    ROUNDS = 9,
    SLOW = 8,
    FAST = 64,
};

typedef struct Board {
    Grid grid;
    uint8_t cells[MOST_CELLS];
    int pockets[MOST_CELLS]; // open cells that are joined share a number above 0
} Board;

typedef struct Run {
    const Board *board;
    Flight starts[FLIGHTS];
    Vec paths[FLIGHTS][TICKS];
} Run;

// Fills in the paths, and returns the seconds of CPU that the steps took.
typedef double Engine(Run *run);

typedef struct Trial {
    Engine *engine;
    const Board *board;
    int speed;
    double nanoseconds, tunnelled_percent;
} Trial;

static void number_pocket(Board *board, int first) {
    static int queue[MOST_CELLS];
    int count = 0;
    board->pockets[first] = first;
    queue[count++] = first;
    const int steps[] = {-1, 1, -board->grid.cols, board->grid.cols};
    for (int done = 0; done < count; done++) {
        for (int i = 0; i < 4; i++) {
            int next = queue[done] + steps[i];
            if (!board->cells[next] && !board->pockets[next]) {
                board->pockets[next] = first;
                queue[count++] = next;
            }
        }
    }
}

// One half-full pattern, repeated `tiles` times each way inside a ring of walls.
static void make_board(Board *board, int tiles) {
    static const bool SOLID[256] = {false, true};
    uint8_t pattern[ROWS * COLS] = {0};
    Dice dice = {1};
    for (int placed = 0; placed < ROWS * COLS / 2;) {
        uint8_t *cell = &pattern[dice_between(&dice, 0, ROWS * COLS - 1)];
        placed += !*cell;
        *cell = 1;
    }
    int cols = COLS * tiles + 2;
    int rows = ROWS * tiles + 2;
    board->grid = (Grid){board->cells, SOLID, cols, rows, FIXED(CELL_WIDTH), FIXED(CELL_HEIGHT)};
    memset(board->cells, 1, sizeof board->cells);
    for (int row = 0; row < rows - 2; row++) {
        for (int col = 0; col < cols - 2; col++) {
            board->cells[(row + 1) * cols + col + 1] = pattern[row % ROWS * COLS + col % COLS];
        }
    }
    for (int cell = 0; cell < cols * rows; cell++) {
        if (!board->cells[cell] && !board->pockets[cell]) {
            number_pocket(board, cell);
        }
    }
}

static void choose_starts(Run *run, int speed) {
    const Grid *grid = &run->board->grid;
    Dice dice = {2};
    for (Flight *start = run->starts; start < run->starts + FLIGHTS; start++) {
        double angle = dice_share(&dice) * 2 * acos(-1);
        start->velocity = (Vec){FIXED(speed * cos(angle)), FIXED(speed * sin(angle))};
        start->radius = FIXED(RADIUS);
        do {
            start->position.x = dice_between(&dice, 0, grid->cols * grid->cell_width);
            start->position.y = dice_between(&dice, 0, grid->rows * grid->cell_height);
        } while (grid_overlaps(grid, start->position, start->radius));
    }
}

// 0 inside a brick, and -1 off the board.
static int pocket_at(const Board *board, Vec point) {
    int col = point.x / board->grid.cell_width;
    int row = point.y / board->grid.cell_height;
    if (point.x < 0 || point.y < 0 || col >= board->grid.cols || row >= board->grid.rows) {
        return -1;
    }
    return board->pockets[row * board->grid.cols + col];
}

static bool tunnelled(const Run *run, int flight) {
    int home = pocket_at(run->board, run->starts[flight].position);
    for (int tick = 0; tick < TICKS; tick++) {
        int pocket = pocket_at(run->board, run->paths[flight][tick]);
        if (pocket != 0 && pocket != home) {
            return true;
        }
    }
    return false;
}

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void step_ball(const Grid *grid, Flight *flight) {
    flight->now = 0;
    for (int hits = 0; hits < SWEEP_MAX_HITS; hits++) {
        Hit hit;
        bool found = sweep_find_hit(grid, flight, &hit);
        flight_advance(flight, hit.time);
        if (!found) {
            return;
        }
        flight->velocity = hit_reflect(&hit, flight->velocity);
    }
}

static double run_sweep(Run *run) {
    clock_t start = clock();
    for (int i = 0; i < FLIGHTS; i++) {
        Flight flight = run->starts[i];
        for (int tick = 0; tick < TICKS; tick++) {
            step_ball(&run->board->grid, &flight);
            run->paths[i][tick] = flight.position;
        }
    }
    return seconds_since(start);
}

#ifdef HAVE_CHIPMUNK
static cpVect to_chipmunk(Vec vec) {
    return cpv((double)vec.x / FIXED_ONE, (double)vec.y / FIXED_ONE);
}

static cpShape *add_elastic(cpSpace *space, cpShape *shape) {
    cpShapeSetElasticity(shape, 1);
    return cpSpaceAddShape(space, shape);
}

// Chipmunk's default settings, with one frictionless ball among static boxes.
static double run_chipmunk(Run *run) {
    static cpShape *shapes[MOST_CELLS];
    int count = 0;
    const Grid *grid = &run->board->grid;
    cpSpace *space = cpSpaceNew();
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++) {
            cpBB box = cpBBNew(col * CELL_WIDTH, row * CELL_HEIGHT, (col + 1) * CELL_WIDTH,
                               (row + 1) * CELL_HEIGHT);
            if (grid->cells[row * grid->cols + col]) {
                shapes[count++] =
                    add_elastic(space, cpBoxShapeNew2(cpSpaceGetStaticBody(space), box, 0));
            }
        }
    }
    cpBody *ball = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    shapes[count++] = add_elastic(space, cpCircleShapeNew(ball, RADIUS, cpvzero));

    clock_t start = clock();
    for (int i = 0; i < FLIGHTS; i++) {
        cpBodySetPosition(ball, to_chipmunk(run->starts[i].position));
        cpBodySetVelocity(ball, cpvmult(to_chipmunk(run->starts[i].velocity), TICKS));
        for (int tick = 0; tick < TICKS; tick++) {
            cpSpaceStep(space, 1.0 / TICKS);
            cpVect at = cpvclamp(cpBodyGetPosition(ball), INT16_MAX);
            run->paths[i][tick] = (Vec){FIXED(at.x), FIXED(at.y)};
        }
    }
    double seconds = seconds_since(start);

    cpSpaceFree(space);
    while (count > 0) {
        cpShapeFree(shapes[--count]);
    }
    cpBodyFree(ball);
    return seconds;
}
#endif

static void run_round(Trial *trial, bool first) {
    static Run run;
    run.board = trial->board;
    choose_starts(&run, trial->speed);
    double nanoseconds = trial->engine(&run) * 1e9 / (FLIGHTS * TICKS);
    trial->nanoseconds = first ? nanoseconds : fmin(trial->nanoseconds, nanoseconds);
    int count = 0;
    for (int flight = 0; flight < FLIGHTS; flight++) {
        count += tunnelled(&run, flight);
    }
    trial->tunnelled_percent = 100.0 * count / FLIGHTS;
}

// Each trial keeps its fastest round. They take turns, so a busy moment cannot spoil just one.
static void measure(Trial *trials, int count) {
    for (int round = 0; round < ROUNDS; round++) {
        for (Trial *trial = trials; trial < trials + count; trial++) {
            if (trial->engine) {
                run_round(trial, round == 0);
            }
        }
    }
}

static void print_comparison(const Trial *ours, const Trial *peer, const char *target) {
    char comparison[128] = "Chipmunk is not installed | not compared";
    if (peer->engine) {
        snprintf(comparison, sizeof comparison, "Chipmunk: %.0f ns; %.1f%% tunnel | %.1fx faster",
                 peer->nanoseconds, peer->tunnelled_percent, peer->nanoseconds / ours->nanoseconds);
    }
    printf("| Ball-step at %d px per tick | %.0f ns; %.1f%% of flights tunnel | %s | %s |\n",
           ours->speed, ours->nanoseconds, ours->tunnelled_percent, comparison, target);
}

int main(void) {
    static Board small;
    static Board large;
    make_board(&small, 1);
    make_board(&large, MOST_TILES);

    enum {
        OURS_SLOW,
        PEER_SLOW,
        OURS_FAST,
        PEER_FAST,
        OURS_LARGE,
        TRIAL_COUNT
    };
    Trial trials[TRIAL_COUNT] = {
        [OURS_SLOW] = {.engine = run_sweep, .board = &small, .speed = SLOW},
        [OURS_FAST] = {.engine = run_sweep, .board = &small, .speed = FAST},
        [OURS_LARGE] = {.engine = run_sweep, .board = &large, .speed = SLOW},
#ifdef HAVE_CHIPMUNK
        [PEER_SLOW] = {.engine = run_chipmunk, .board = &small, .speed = SLOW},
        [PEER_FAST] = {.engine = run_chipmunk, .board = &small, .speed = FAST},
#endif
    };
    measure(trials, TRIAL_COUNT);

    print_comparison(&trials[OURS_SLOW], &trials[PEER_SLOW], "at least 6x faster");
    print_comparison(&trials[OURS_FAST], &trials[PEER_FAST], "none");
    double base = trials[OURS_SLOW].nanoseconds;
    double wide = trials[OURS_LARGE].nanoseconds;
    printf("| Ball-step at %d px per tick, 100 times the cells | %.0f ns | %d x %d cells: %.0f ns "
           "| %.2fx | within 1.5x |\n",
           SLOW, wide, COLS, ROWS, base, wide / base);
    return 0;
}
