#include "common/game/rules/drops.h"

#include "common/game/rules/effects.h"
#include "common/game/rules/paddles.h"
#include "common/game/rules/scoring.h"

enum {
    // A gold rush leaves the other rows to the extras that the level's author placed.
    GOLD_ROWS = SCENE_DROPS * 2 / 3,
    LEVELS_PER_ID_CYCLE = 16,
    PROSPECTOR_ODDS = 5,
    COLLECTOR_COMBO = 4,
};

#define FALL_SPEED FIXED(2.5)
#define MAGNET_SPEED FIXED(3)

static bool id_is_taken(const Scene *scene, int32_t id) {
    for (int row = 0; row < SCENE_DROPS; row++) {
        if (scene->drops[row].body.id == id) {
            return true;
        }
    }
    return false;
}

// The id ignores the tick, so a prediction that breaks the brick a little late still has it right.
static int32_t id_for(const Scene *scene, int cell) {
    int32_t id = 1 + cell + SCENE_CELLS * (scene->status.level % LEVELS_PER_ID_CYCLE);
    while (id_is_taken(scene, id)) {
        id += SCENE_CELLS * LEVELS_PER_ID_CYCLE;
    }
    return id;
}

static bool strikes_gold(const Step *step, int cell, int seat) {
    uint32_t random =
        random_hash(step->state->seed + (uint32_t)step->scene->status.level, (uint32_t)cell);
    return (step->powers[seat] & POWER_GOLD) ||
           (player_has(&step->scene->players[seat], UPGRADE_PROSPECTOR) &&
            random_below(random, PROSPECTOR_ODDS) == 0);
}

void drops_release(Step *step, int cell, int seat) {
    Scene *scene = step->scene;
    int extra = step->hidden_extras[cell];
    int rows = SCENE_DROPS;
    if (extra == EXTRA_NONE && strikes_gold(step, cell, seat)) {
        extra = EXTRA_POINTS_1000;
        rows = GOLD_ROWS;
    }
    for (int row = 0; extra != EXTRA_NONE && row < rows; row++) {
        if (scene->drops[row].body.id == 0) {
            Vec fall = {0, side_direction(scene->players[seat].side) * FALL_SPEED};
            scene->drops[row] =
                (Drop){{id_for(scene, cell), field_cell_centre(&scene->field, cell), fall}, extra};
            return;
        }
    }
}

// The extra that a drop turns out to be when it is caught.
static int reveal(const Step *step, const Drop *drop, const Player *catcher) {
    int extra = drop->extra;
    uint32_t random = random_hash(step->state->seed, (uint32_t)drop->body.id);
    for (uint32_t draw = 0; extra == EXTRA_RANDOM; draw++) {
        int code = random_below(random_hash(random, draw), EXTRA_CODES);
        extra = extra_is_in_files(code) ? code : EXTRA_RANDOM;
    }
    bool charmed = player_has(catcher, UPGRADE_CHARM) && extra_kind(extra)->nature == EXTRA_IS_BAD;
    return charmed ? EXTRA_POINTS_2000 : extra;
}

void drops_play_joker(Step *step, int seat) {
    Player *player = &step->scene->players[seat];
    for (int row = 0; row < SCENE_DROPS; row++) {
        Drop *drop = &step->scene->drops[row];
        const ExtraKind *kind = extra_kind(drop->extra);
        if (drop->body.id == 0 || (int32_t)side_ahead(drop->body.velocity) != player->side ||
            kind->nature == EXTRA_IS_NEUTRAL) {
            continue;
        }
        // Points change nothing on the field, so they need no announcement and no row.
        if (kind->points > 0) {
            player_add_score(player, 2 * kind->points);
        } else if (kind->nature == EXTRA_IS_GOOD) {
            effects_catch(step, drop->extra, seat);
            effects_catch(step, drop->extra, seat);
        }
        player->catches += kind->nature == EXTRA_IS_GOOD;
        *drop = (Drop){0};
    }
}

// A magnet pulls only within its own lane, so two of them never fight over a drop.
static Fixed magnet_pull(const Step *step, const Drop *drop) {
    int seat = paddles_defender(step, side_ahead(drop->body.velocity), drop->body.position.x);
    if (seat == NO_SEAT) {
        return 0;
    }
    ExtraNature nature = extra_kind(drop->extra)->nature;
    uint32_t powers = step->powers[seat];
    bool pulled = (nature == EXTRA_IS_GOOD && (powers & POWER_GOOD_MAGNET)) ||
                  (nature == EXTRA_IS_BAD && (powers & POWER_BAD_MAGNET));
    Fixed gap = step->scene->players[seat].x - drop->body.position.x;
    return pulled ? fixed_clamp(gap, -MAGNET_SPEED, MAGNET_SPEED) : 0;
}

static bool touches(const Player *player, Vec position) {
    Fixed middle = player->line + side_direction(player->side) * PADDLE_THICKNESS / 2;
    return player->present &&
           fixed_abs(position.y - middle) <= DROP_HALF_HEIGHT + PADDLE_THICKNESS / 2 &&
           fixed_abs(position.x - player->x) <= DROP_HALF_WIDTH + player->half_width;
}

// With no row left for its effect, a drop falls through the paddle.
static bool try_catch(Step *step, const Drop *drop) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Player *player = &step->scene->players[seat];
        if (touches(player, drop->body.position) &&
            effects_catch(step, reveal(step, drop, player), seat)) {
            player->catches++;
            if (player_has(player, UPGRADE_COLLECTOR)) {
                scoring_set_combo(player, player->combo + COLLECTOR_COMBO);
            }
            return true;
        }
    }
    return false;
}

void drops_move(Step *step) {
    for (int row = 0; row < SCENE_DROPS; row++) {
        Drop *drop = &step->scene->drops[row];
        if (drop->body.id == 0) {
            continue;
        }
        drop->body.velocity.x = magnet_pull(step, drop);
        drop->body.position = vec_add(drop->body.position, drop->body.velocity);
        if (try_catch(step, drop) || field_cell_at(&step->scene->field, drop->body.position) < 0) {
            *drop = (Drop){0};
        }
    }
}
