#include "common/game/progress.h"

#include "common/game/bricks.h"
#include "common/game/rules/mode.h"
#include "common/game/rules/resume.h"

#include <string.h>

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
    };
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Player *player = &scene->players[seat];
        progress.players[seat] =
            (PlayerProgress){player->score,  player->best_combo, player->returns,
                             player->misses, player->bricks,     player->catches};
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
    MatchStatus *status = &step->scene->status;
    status->level = progress->level;
    status->lives = fixed_min(progress->lives, MAX_LIVES);
    memcpy(status->goals, progress->goals, sizeof status->goals);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (step->scene->players[seat].present) {
            resume_player(&step->scene->players[seat], &progress->players[seat]);
        }
    }
    resume_cells(step, progress->cells);
    // A countdown would end by starting the clock afresh, so a match on the clock has none.
    bool is_live = progress->phase == PHASE_PLAY || progress->phase == PHASE_SUDDEN_DEATH;
    if (is_live && progress->ticks_left > 0) {
        mode_enter_phase(step, progress->phase, progress->ticks_left);
    }
    if (progress->verdict != OUTCOME_NONE) {
        mode_announce_verdict(step, progress->verdict);
    }
}
