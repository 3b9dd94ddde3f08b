#include "common/game/rules/shots.h"

#include "common/game/bricks.h"
#include "common/game/rules/cells.h"

enum {
    RELOAD_TICKS = 20,
};

#define CRAWL_SPEED FIXED(1.5)
#define FLIGHT_SPEED FIXED(12) // less than a cell's height, so no brick is skipped

// The id tells when the shot was fired, so a shot needs no deadline of its own.
void shots_fire(Step *step, int seat) {
    const Player *player = &step->scene->players[seat];
    for (int row = 0; row < SCENE_SHOTS; row++) {
        Shot *shot = &step->scene->shots[row];
        if (shot->body.id == 0) {
            Vec crawl = {0, -side_direction(player->side) * CRAWL_SPEED};
            *shot = (Shot){{1 + step->now * MAX_SEATS + seat, {player->x, player->line}, crawl},
                           seat,
                           step_help_gave(step, seat, POWER_GUN)};
            return;
        }
    }
}

static void fly(Step *step, Shot *shot) {
    Body *body = &shot->body;
    Tick fired_at = (body->id - 1) / MAX_SEATS;
    body->position = vec_add(body->position, body->velocity);
    if (step->now - fired_at == ANNOUNCE_TICKS) {
        body->velocity.y = fixed_sign(body->velocity.y) * FLIGHT_SPEED;
    }
    int cell = field_cell_at(&step->scene->field, body->position);
    if (cell >= 0 && step->scene->cells[cell] == BRICK_NONE) {
        return;
    }
    if (cell >= 0) {
        cells_damage(step, cell, CAUSE_SHOT,
                     (Source){(int8_t)shot->owner, NO_BALL, shot->from_help != 0});
    }
    *shot = (Shot){0};
}

void shots_update(Step *step) {
    for (int row = 0; row < SCENE_SHOTS; row++) {
        if (step->scene->shots[row].body.id != 0) {
            fly(step, &step->scene->shots[row]);
        }
    }
    for (int seat = 0; step->now % RELOAD_TICKS == 0 && seat < MAX_SEATS; seat++) {
        if (step->scene->players[seat].look & PADDLE_ARMED) {
            shots_fire(step, seat);
        }
    }
}
