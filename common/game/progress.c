#include "common/game/progress.h"

#include "common/game/bricks.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/paddles.h"
#include "common/game/rules/resume.h"
#include "common/game/rules/scoring.h"

#include <string.h>

static PlayerProgress player_progress(const Player *player) {
    PlayerProgress progress = {
        .score = player->score,
        .best_combo = player->best_combo,
        .returns = player->returns,
        .misses = player->misses,
        .bricks = player->bricks,
        .catches = player->catches,
        .combo = player->combo,
        .smashes = player->smashes,
        .speed_bonus = player->speed_bonus,
        .clean_bonus = player->clean_bonus,
        .upgrades = player->upgrades,
        .pick = player->pick,
    };
    memcpy(progress.offers, player->offers, sizeof progress.offers);
    return progress;
}

Progress world_progress(const World *world) {
    const Scene *scene = &world->scene;
    const MatchStatus *status = &scene->status;
    assert(status->phase != PHASE_OVER);
    Progress progress = {
        .tick = scene->tick,
        .phase = status->phase,
        .ticks_left = status->phase_ends ? fixed_max(status->phase_ends - scene->tick, 1) : 0,
        .verdict = world->rules.state.verdict,
        .level = status->level,
        .lives = status->lives,
        .goals = {status->goals[SIDE_BOTTOM], status->goals[SIDE_TOP]},
        .seed = (int32_t)world->rules.state.seed,
        .cols = scene->field.cols,
        .run_levels = status->run_levels,
        .passes = status->passes,
        .departed_score = status->departed_score,
        .par_left = fixed_max(status->par_ends - scene->tick, 0),
        .losers = (int32_t)world->rules.state.losers,
        .charge = {status->charge[SIDE_BOTTOM], status->charge[SIDE_TOP]},
        .wave = status->wave,
        .rows = scene->rows,
    };
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        progress.players[seat] = player_progress(&scene->players[seat]);
    }
    memcpy(progress.cells, scene->cells, sizeof progress.cells);
    return progress;
}

static void resume_player(Player *player, const PlayerProgress *progress) {
    player->score = progress->score;
    player->best_combo = progress->best_combo;
    player->returns = progress->returns;
    player->misses = progress->misses;
    player->bricks = progress->bricks;
    player->catches = progress->catches;
    player->smashes = progress->smashes;
    player->speed_bonus = progress->speed_bonus;
    player->clean_bonus = progress->clean_bonus;
    player->upgrades = progress->upgrades;
    player->pick = progress->pick;
    memcpy(player->offers, progress->offers, sizeof player->offers);
    scoring_set_combo(player, progress->combo);
}

// The frame stays as the mode made it, whatever `cells` holds there.
static void resume_cells(Step *step, const uint8_t *cells) {
    Scene *scene = step->scene;
    step->state->bricks_left = 0;
    for (int cell = 0; cell < scene->field.cols * scene->field.rows; cell++) {
        if (scene->cells[cell] != BRICK_BORDER) {
            scene->cells[cell] = cells[cell];
        }
        if (scene->cells[cell] == BRICK_NONE) {
            step->hidden_extras[cell] = EXTRA_NONE;
        }
        step->state->bricks_left += brick_is_breakable(scene->cells[cell]);
    }
}

void resume_progress(Step *step, const Progress *progress) {
    step->scene->status.level = progress->level;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (step->scene->players[seat].present) {
            resume_player(&step->scene->players[seat], &progress->players[seat]);
        }
    }
    resume_cells(step, progress->cells);
    paddles_fit(step);
    step->mode->resume(step, progress);
    if (progress->verdict != OUTCOME_NONE) {
        mode_announce_verdict(step, progress->verdict);
    }
}
