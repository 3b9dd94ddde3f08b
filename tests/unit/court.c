#include "tests/unit/court.h"
#include "common/base/macros.h"

#include <string.h>

void court_begin(Court *court, WorldConfig config) {
    Level level = court->level;
    *court = (Court){.level = level, .inputs.occupied = config.occupied};
    config.level = &court->level;
    world_init(&court->world, &config);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        court->inputs.seats[seat].target = court->world.scene.players[seat].x;
    }
}

void court_open(Court *court, Mode mode, uint32_t occupied) {
    WorldConfig config = world_config_default(mode);
    config.occupied = occupied;
    level_clear(&court->level);
    court->level.bricks[0][0] = BRICK_PLAIN_FIRST;
    court_begin(court, config);
    court->hold_help = true;
    memset(court->world.scene.balls, 0, sizeof court->world.scene.balls);
    court_run(court, court->world.scene.status.phase_ends);
    assert_int_equal(court->world.scene.status.phase, PHASE_PLAY);
}

static void run_one(Court *court) {
    World *world = &court->world;
    uint8_t reported[SCENE_CELLS];
    memcpy(reported, world->scene.cells, sizeof reported);
    if (court->hold_help) {
        world->rules.state.broken_at = world->rules.state.level_began_at = world->scene.tick;
    }
    world_step(world, &court->inputs, &court->events);

    for (int index = 0; index < court->events.count; index++) {
        const Event *event = &court->events.list[index];
        court->tally[event->kind]++;
        if (event->kind == EVENT_CELL) {
            reported[event->cell] = world->scene.cells[event->cell];
        } else if (event->kind == EVENT_LEVEL || event->kind == EVENT_ROW) {
            memcpy(reported, world->scene.cells, sizeof reported);
        }
    }
    assert_int_equal(memcmp(reported, world->scene.cells, sizeof reported), 0);
    assert_true(world_is_valid(world));
}

void court_run(Court *court, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        run_one(court);
    }
}

Event court_run_until(Court *court, EventKind kind, int limit) {
    for (int tick = 0; tick < limit; tick++) {
        run_one(court);
        for (int index = 0; index < court->events.count; index++) {
            if (court->events.list[index].kind == kind) {
                return court->events.list[index];
            }
        }
    }
    fail_msg("no event of kind %d in %d ticks", kind, limit);
    return (Event){0};
}

int court_cell(int col, int row) {
    return row * COURT_COLS + col;
}

uint8_t court_brick(const Court *court, int col, int row) {
    return court->world.scene.cells[court_cell(col, row)];
}

void court_place(Court *court, int col, int row, int brick, int extra) {
    World *world = &court->world;
    int cell = court_cell(col, row);
    world->rules.state.bricks_left +=
        brick_is_breakable(brick) - brick_is_breakable(world->scene.cells[cell]);
    world->scene.cells[cell] = (uint8_t)brick;
    world->rules.extras[cell] = (uint8_t)extra;
}

Ball *court_throw(Court *court, double x, double y, double vx, double vy) {
    Scene *scene = &court->world.scene;
    int row = 0;
    while (row < SCENE_BALLS - 1 && scene->balls[row].body.id != 0) {
        row++;
    }
    scene->balls[row] = (Ball){
        .body = {-1 - row, {FIXED(x), FIXED(y)}, {FIXED(vx), FIXED(vy)}},
        .radius = BALL_RADIUS,
    };
    court->world.rules.state.useful_at[row] = scene->tick;
    court->world.rules.state.beside[row] = 0;
    // A real ball gets its look when an effect starts, or from the paddle that returns it.
    static const int LOOKS[][2] = {{EXTRA_ENERGY, BALL_ENERGY},
                                   {EXTRA_EXPLOSIVE, BALL_EXPLOSIVE},
                                   {EXTRA_WEAK, BALL_WEAK},
                                   {EXTRA_CHAOS, BALL_CHAOTIC}};
    for (size_t index = 0; index < COUNT_OF(LOOKS); index++) {
        scene->balls[row].look |= court_effect(court, LOOKS[index][0]) ? LOOKS[index][1] : 0;
    }
    return &scene->balls[row];
}

void court_knock(Court *court, int col, int row) {
    Ball *ball = court_throw(court, col * 40 + 20, row * 20 + 28, 0, -5);
    court_run(court, 1);
    *ball = (Ball){0};
}

void court_catch(Court *court, int seat, int extra) {
    Scene *scene = &court->world.scene;
    const Player *player = &scene->players[seat];
    int catches = player->catches;
    Vec fall = {0, side_direction(player->side) * FIXED_ONE};
    scene->drops[SCENE_DROPS - 1] =
        (Drop){{-1 - scene->tick, {player->x, player->line}, fall}, extra};
    court_run(court, 1);
    assert_int_equal(player->catches, catches + 1);
}

void court_give(Court *court, int seat, int extra) {
    court_catch(court, seat, extra);
    court_run(court, ANNOUNCE_TICKS);
}

int court_count_balls(const Court *court) {
    int count = 0;
    for (int row = 0; row < SCENE_BALLS; row++) {
        count += court->world.scene.balls[row].body.id != 0;
    }
    return count;
}

int court_count_drops(const Court *court) {
    int count = 0;
    for (int row = 0; row < SCENE_DROPS; row++) {
        count += court->world.scene.drops[row].body.id != 0;
    }
    return count;
}

const Effect *court_effect(const Court *court, int extra) {
    for (int row = 0; row < SCENE_EFFECTS; row++) {
        if (court->world.scene.effects[row].extra == extra) {
            return &court->world.scene.effects[row];
        }
    }
    return NULL;
}
