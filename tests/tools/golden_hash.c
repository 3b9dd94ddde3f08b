// Plays long scripted matches and hashes the world as they go. Every compiler and processor
// must get the same hash, or a client could not predict its server. It needs only the physics, the
// rules and libc, so that it is easy to cross-compile.
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/game/party.h"
#include "common/game/random_hash.h"
#include "common/game/world.h"

#define GOLDEN_HASH UINT32_C(0xc3c7a8b6)
#define GOLDEN_PARTY_HASH UINT32_C(0xb27c1fbb)

enum {
    GOLDEN_RULES_VERSION = 2,
    MATCH_TICKS = 10 * 60 * TICK_RATE,
    HASH_PERIOD = 10,
    PARTY_SIZE = DIFFICULTY_COUNT, // a board at each
    ROSTER_PERIOD = 45 * TICK_RATE,
};

static char pick(const char *choices, uint32_t random) {
    return choices[random_below(random, (int)strlen(choices))];
}

// A scatter of every brick, hiding every extra.
static void make_level(Level *level, uint32_t seed) {
    memset(level, 0, sizeof *level);
    for (uint32_t row = 0; row < LEVEL_ROWS; row++) {
        for (uint32_t col = 0; col < LEVEL_COLS; col++) {
            uint32_t random = random_hash(random_hash(seed, row), col);
            level->bricks[row][col] =
                pick(random % 3 == 0 ? "E#@abcvxyzdefghijkFK*!" : ".", random);
            level->extras[row][col] = pick("012345g+-lbsmwp*<>}{j!&?fdc~W", random_hash(random, 0));
        }
    }
}

// Follows the nearest ball, with a wobble. The bot brain is not part of the rules, so it is not
// used.
static Input follow(const Scene *scene, int seat) {
    const Player *player = &scene->players[seat];
    Fixed nearest = INT32_MAX;
    Fixed target = player->x;
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Body *body = &scene->balls[row].body;
        Fixed distance = fixed_abs(body->position.y - player->line);
        if (body->id != 0 && distance < nearest) {
            nearest = distance;
            target = body->position.x;
        }
    }
    uint32_t random = random_hash((uint32_t)scene->tick / TICK_RATE, (uint32_t)seat);
    // Buttons go down at random, and often as a ball lands.
    uint32_t buttons = nearest < FIXED(30) ? random : random & random >> 2 & random >> 4;
    return (Input){target + random_within(random, player->half_width),
                   buttons & (BUTTON_SERVE | BUTTON_RESCUE)};
}

static uint32_t hash_world(uint32_t hash, const World *world) {
    uint32_t words[sizeof *world / sizeof(uint32_t)];
    memcpy(words, world, sizeof words);
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        // Below the offset of the rows, the difference wraps to a large number.
        bool is_in_rows = index * sizeof *words - offsetof(World, scene.rows) < sizeof(RowStatus);
        if (!is_in_rows || world->scene.status.mode == MODE_PARTY) {
            hash = random_hash(hash, words[index]);
        }
    }
    return hash;
}

static uint32_t hash_match(uint32_t hash, Mode mode, Difficulty difficulty, PaddleRuleKind kind) {
    Level level;
    make_level(&level, hash);
    WorldConfig config = world_config_default(mode);
    config.difficulty = difficulty;
    config.paddle_rule.kind = kind;
    config.seed = hash;
    config.level = &level;
    config.lives = 99;
    config.short_run = difficulty != DIFFICULTY_EASY;
    config.handicap = (int32_t)difficulty - 1;
    World world;
    world_init(&world, &config);

    Inputs inputs = {.occupied = config.occupied, .next_level = &level};
    Events events;
    const Scene *scene = &world.scene;
    while (scene->tick < MATCH_TICKS && scene->status.phase != PHASE_OVER) {
        if (scene->tick % ROSTER_PERIOD == 0) {
            inputs.occupied = config.occupied | (hash & 0xF);
            make_level(&level, hash);
        }
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            inputs.seats[seat] = follow(scene, seat);
        }
        world_step(&world, &inputs, &events);
        if (scene->tick % HASH_PERIOD == 0) {
            hash = hash_world(hash, &world);
        }
    }
    return hash_world(hash, &world);
}

// Three boards and their referee.
static uint32_t hash_party(uint32_t hash) {
    Level level;
    make_level(&level, hash);
    WorldConfig config = world_config_default(MODE_PARTY);
    config.seed = hash;
    config.level = &level;
    Party party;
    party_init(&party, PARTY_SIZE, hash);
    World worlds[PARTY_SIZE];
    const Scene *scenes[PARTY_SIZE];
    for (int board = 0; board < PARTY_SIZE; board++) {
        config.difficulty = board;
        world_init(&worlds[board], &config);
        scenes[board] = &worlds[board].scene;
        party_set_targeting(&party, board, board);
    }
    while (!party_is_over(&party)) {
        for (int board = 0; board < PARTY_SIZE; board++) {
            Inputs inputs = {.seats = {follow(scenes[board], 0)}, .occupied = config.occupied};
            Events events;
            party_deliver(&party, board, &inputs);
            world_step(&worlds[board], &inputs, &events);
            if (party.tick % HASH_PERIOD == 0) {
                hash = hash_world(hash, &worlds[board]);
            }
        }
        party_step(&party, scenes);
    }
    return random_hash(hash, (uint32_t)party_winner(&party));
}

int main(void) {
    uint32_t hash = 0;
    for (Mode mode = 0; mode <= MODE_DUEL; mode++) {
        hash = hash_match(hash, mode, DIFFICULTY_EASY, PADDLE_RULE_CLASSIC);
        hash = hash_match(hash, mode, DIFFICULTY_NORMAL, PADDLE_RULE_EDGE);
        hash = hash_match(hash, mode, DIFFICULTY_HARD, PADDLE_RULE_EDGE);
    }
    uint32_t party_hash = hash_party(hash);
    printf("%08" PRIx32 " %08" PRIx32 "\n", hash, party_hash);
    if (hash != GOLDEN_HASH || party_hash != GOLDEN_PARTY_HASH ||
        (int)RULES_VERSION != (int)GOLDEN_RULES_VERSION) {
        fprintf(stderr,
                "Rules version %d gave the hashes %08" PRIx32 " %08" PRIx32
                ". If you changed the rules on purpose, "
                "raise RULES_VERSION in world.h, and record the new values in golden_hash.c.\n",
                GOLDEN_RULES_VERSION, GOLDEN_HASH, GOLDEN_PARTY_HASH);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
