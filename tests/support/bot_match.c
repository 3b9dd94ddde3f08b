#include "tests/support/bot_match.h"

#include <string.h>

#include "common/game/random_hash.h"
#include "common/levels/builtin/builtin.h"
#include "common/levels/short_run.h"

enum {
    BEGINNER_DELAY = TICK_RATE / 5,
};

static void load_level(BotMatch *match, Mode mode, int index) {
    builtin_level(mode, index % builtin_set(mode)->level_count, &match->next_level);
}

void bot_match_start(BotMatch *match, WorldConfig config, Strength even, Strength odd) {
    memset(match->scripts, 0, sizeof match->scripts);
    if (config.short_run) {
        short_run_level(config.seed, config.levels_played, &match->next_level);
        config.level = &match->next_level;
    } else if (config.level == NULL) {
        load_level(match, config.mode, config.levels_played);
        config.level = &match->next_level;
    }
    world_init(&match->world, &config);
    match->inputs = (Inputs){.occupied = world_occupied(&match->world)};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        brain_init(&match->brains[seat], seat % 2 == 0 ? even : odd,
                   random_hash(config.seed, (uint32_t)seat));
    }
}

// The ball that is nearest among those on their way, or else among all.
static Input follow(const Scene *scene, const Player *player, int delay) {
    Input input = {player->x, BUTTON_SERVE};
    Fixed nearest = INT32_MAX;
    int outward = side_direction(player->side);
    for (const Ball *ball = scene->balls; ball < scene->balls + SCENE_BALLS; ball++) {
        Fixed distance = (player->line - ball->body.position.y) * outward;
        Fixed rank = distance + (ball->body.velocity.y * outward > 0 ? 0 : FIXED(1000));
        if (ball->body.id != 0 && distance >= 0 && rank < nearest) {
            nearest = rank;
            input.target = ball->body.position.x - delay * ball->body.velocity.x;
        }
    }
    return input;
}

static Input think(BotMatch *match, int seat) {
    const Scene *scene = &match->world.scene;
    switch (match->scripts[seat]) {
    case SCRIPT_PARKED:
        return (Input){scene->players[seat].x, 0};
    case SCRIPT_FOLLOWER:
        return follow(scene, &scene->players[seat], 0);
    case SCRIPT_BEGINNER:
        return (Input){follow(scene, &scene->players[seat], BEGINNER_DELAY).target, 0};
    default:
        return brain_think(&match->brains[seat], scene, seat);
    }
}

void bot_match_think(BotMatch *match) {
    const Scene *scene = &match->world.scene;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        match->inputs.seats[seat] = think(match, seat);
    }
    int next = scene->status.level + 1;
    if (scene->status.phase == PHASE_LEVEL_CLEAR && scene->status.run_levels > 0) {
        short_run_level(match->world.rules.state.seed, next % SHORT_RUN_LEVELS, &match->next_level);
        match->inputs.next_level = &match->next_level;
    } else if (scene->status.phase == PHASE_LEVEL_CLEAR) {
        load_level(match, MODE_COOP, next);
        match->inputs.next_level = &match->next_level;
        match->inputs.last_level = next >= builtin_set(MODE_COOP)->level_count;
    }
}

bool bot_match_step(BotMatch *match) {
    bot_match_think(match);
    world_step(&match->world, &match->inputs, &match->events);
    return match->world.scene.status.phase != PHASE_OVER;
}

DuelRecord bot_match_duels(Strength bottom, Strength top, int duels) {
    DuelRecord record = {.duels = duels};
    for (int duel = 0; duel < duels; duel++) {
        WorldConfig config = world_config_default(MODE_DUEL);
        config.seed = (uint32_t)duel;
        config.levels_played = duel;
        BotMatch match;
        bot_match_start(&match, config, bottom, top);
        const Scene *scene = &match.world.scene;
        bool sudden_death = false;
        while (bot_match_step(&match)) {
            sudden_death |= scene->status.phase == PHASE_SUDDEN_DEATH;
        }
        record.wins[SIDE_BOTTOM] += scene->status.outcome == OUTCOME_BOTTOM_WINS;
        record.wins[SIDE_TOP] += scene->status.outcome == OUTCOME_TOP_WINS;
        record.goals += scene->status.goals[SIDE_BOTTOM] + scene->status.goals[SIDE_TOP];
        record.sudden_deaths += sudden_death;
        record.ticks += scene->tick;
        record.longest = fixed_max(record.longest, scene->tick);
    }
    return record;
}
