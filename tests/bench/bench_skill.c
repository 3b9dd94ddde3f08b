// Whether playing well matters: seeded bots of every skill play the built-in levels on normal.
// Prints each figure beside its target, and exits 1 if one is missed. Arguments name the parts to
// run; with none it runs them all.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/game/bricks.h"
#include "common/game/upgrades.h"
#include "common/levels/builtin/builtin.h"
#include "common/levels/play_test.h"
#include "tests/support/bot_match.h"

enum {
    FIRST_LEVELS = 400,
    TEAM_RUNS = 200,
    SET_RUNS = 10,
    DUELS = 200,
    SHORT_RUNS = 60,
    SPARE_LIVES = 9,
    LAST_BRICKS = 3,
};

static BotMatch match;
static Scene *const scene = &match.world.scene;
static MatchStatus *const status = &match.world.scene.status;
static bool passed = true;

static void show(const char *figure, double value, const char *unit) {
    printf("| %s | %.1f%s | |\n", figure, value, unit);
}

static void at_most(const char *figure, double value, double limit, const char *unit) {
    printf("| %s | %.1f%s | at most %g%s%s |\n", figure, value, unit, limit, unit,
           value <= limit ? "" : ": MISSED");
    passed &= value <= limit;
}

static void at_least(const char *figure, double value, double limit, const char *unit) {
    printf("| %s | %.1f%s | at least %g%s%s |\n", figure, value, unit, limit, unit,
           value >= limit ? "" : ": MISSED");
    passed &= value >= limit;
}

static double percent(double part, double whole) {
    return 100 * part / whole;
}

static WorldConfig seeded(Mode mode, int seed) {
    WorldConfig config = world_config_default(mode);
    config.seed = (uint32_t)seed + 1;
    return config;
}

static void play_to_the_end(void) {
    while (bot_match_step(&match)) {
    }
}

static double first_level_clears(BotScript script) {
    int clears = 0;
    for (int seed = 0; seed < FIRST_LEVELS; seed++) {
        bot_match_start(&match, seeded(MODE_COOP, seed), STRENGTH_WEAK, STRENGTH_WEAK);
        match.scripts[0] = script;
        while (bot_match_step(&match) && status->phase != PHASE_LEVEL_CLEAR) {
        }
        clears += status->phase == PHASE_LEVEL_CLEAR;
    }
    return percent(clears, FIRST_LEVELS);
}

static void first_level(void) {
    at_most("A parked paddle clears level 1", first_level_clears(SCRIPT_PARKED), 5, "%");
    at_least("The weak bot clears level 1", first_level_clears(SCRIPT_NONE), 90, "%");
}

static double parked_ranks_last(int players) {
    int last = 0;
    for (int seed = 0; seed < TEAM_RUNS; seed++) {
        WorldConfig config = seeded(MODE_COOP, seed);
        config.occupied = (1U << players) - 1;
        bot_match_start(&match, config, STRENGTH_MEDIUM, STRENGTH_MEDIUM);
        int parked = seed % players;
        match.scripts[parked] = SCRIPT_PARKED;
        play_to_the_end();
        int above = 0;
        for (int seat = 0; seat < players; seat++) {
            above += scene->players[seat].score > scene->players[parked].score;
        }
        last += above == players - 1;
    }
    return percent(last, TEAM_RUNS);
}

static void team(void) {
    at_least("A parked teammate of one medium bot ranks last", parked_ranks_last(2), 95, "%");
    at_least("A parked teammate of three ranks last", parked_ranks_last(4), 95, "%");
}

// Lives are unlimited, so that everyone plays the same levels.
static double set_score(Strength strength, BotScript script) {
    double total = 0;
    for (int seed = 0; seed < SET_RUNS; seed++) {
        bot_match_start(&match, seeded(MODE_COOP, seed), strength, strength);
        match.scripts[0] = script;
        while (bot_match_step(&match)) {
            status->lives = SPARE_LIVES;
        }
        total += scene->players[0].score;
    }
    return total;
}

static void score(void) {
    double follower = set_score(STRENGTH_WEAK, SCRIPT_FOLLOWER);
    at_least("The strong bot's score over the follower's",
             set_score(STRENGTH_STRONG, SCRIPT_NONE) / follower, 2, "x");
    show("The medium bot's score over the follower's",
         set_score(STRENGTH_MEDIUM, SCRIPT_NONE) / follower, "x");
}

// Whether the ball is drawn touching the front half of the paddle, whose ends are round.
static bool touches_front(const Ball *ball, const Player *player) {
    Fixed behind = (ball->body.position.y - player->line) * side_direction(player->side);
    Fixed spine = player->half_width - PADDLE_THICKNESS / 2;
    Vec apart = {fixed_max(fixed_abs(ball->body.position.x - player->x) - spine, 0),
                 PADDLE_THICKNESS / 2 - behind};
    return ball->body.velocity.y * side_direction(player->side) > 0 && apart.y >= 0 &&
           !(player->look & PADDLE_VANISHED) &&
           vec_length(apart) <= ball->radius + PADDLE_THICKNESS / 2;
}

typedef struct Duels {
    int wins; // for the medium bot
    int ticks, bare_ticks;
    int goals, brick_goals;
    int misses, touching_misses;
} Duels;

static int bricks_in_middle(void) {
    int count = 0;
    for (int cell = 0; cell < scene->field.cols * scene->field.rows; cell++) {
        count += scene->cells[cell] != BRICK_GUARD && brick_is_breakable(scene->cells[cell]);
    }
    return count;
}

static void count_misses(Duels *duels, bool *touched) {
    for (int index = 0; index < match.events.count; index++) {
        const Event *event = &match.events.list[index];
        if (event->kind == EVENT_MISS || event->kind == EVENT_RETURN) {
            duels->misses += event->kind == EVENT_MISS;
            duels->touching_misses += event->kind == EVENT_MISS && touched[event->ball];
            touched[event->ball] = false;
        }
    }
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &scene->balls[row];
        const Player *ahead = &scene->players[side_ahead(ball->body.velocity)];
        touched[row] = ball->body.id != 0 && (touched[row] || touches_front(ball, ahead));
    }
}

static int brick_goals_due(void) {
    int count = 0;
    for (const Effect *effect = scene->effects; effect < scene->effects + SCENE_EFFECTS; effect++) {
        count += effect->extra == EXTRA_BRICK_GOAL && effect->starts == scene->tick + 1;
    }
    return count;
}

// The medium bot plays `rival`, from either side in turn.
static Duels play_duels(BotScript rival) {
    Duels duels = {0};
    for (int seed = 0; seed < DUELS; seed++) {
        WorldConfig config = seeded(MODE_DUEL, seed);
        config.levels_played = seed / 2;
        bot_match_start(&match, config, STRENGTH_MEDIUM, STRENGTH_MEDIUM);
        match.scripts[seed % 2] = rival;
        bool touched[SCENE_BALLS] = {false};
        while (bot_match_step(&match)) {
            duels.ticks++;
            duels.bare_ticks += bricks_in_middle() <= 3;
            duels.brick_goals += brick_goals_due();
            count_misses(&duels, touched);
        }
        duels.goals += status->goals[SIDE_BOTTOM] + status->goals[SIDE_TOP];
        duels.wins += status->outcome == (seed % 2 ? OUTCOME_BOTTOM_WINS : OUTCOME_TOP_WINS);
    }
    return duels;
}

static void duel(void) {
    Duels even = play_duels(SCRIPT_NONE);
    at_most("Time with three bricks or fewer in a duel's middle",
            percent(even.bare_ticks, even.ticks), 20, "%");
    at_most("Misses that touched the front half of the paddle",
            percent(even.touching_misses, even.misses), 0, "%");
    show("Goals that come from bricks", percent(even.brick_goals, even.goals), "%");
    show("A duel of medium bots lasts", (double)even.ticks / DUELS / TICK_RATE, " s");
    at_least("The follower loses to the medium bot",
             percent(play_duels(SCRIPT_FOLLOWER).wins, DUELS), 70, "%");
}

static void start_short_run(int seed, Strength strength) {
    WorldConfig config = seeded(MODE_COOP, seed);
    config.short_run = true;
    bot_match_start(&match, config, strength, strength);
}

static void short_run(void) {
    static const char *const NAMES[STRENGTH_COUNT] = {"weak", "medium", "strong"};
    for (Strength strength = 0; strength < STRENGTH_COUNT; strength++) {
        int finished = 0;
        double ticks = 0;
        for (int seed = 0; seed < SHORT_RUNS; seed++) {
            start_short_run(seed, strength);
            play_to_the_end();
            finished += status->outcome == OUTCOME_SET_CLEARED;
            start_short_run(seed, strength);
            while (bot_match_step(&match)) {
                status->lives = SPARE_LIVES;
            }
            ticks += scene->tick;
        }
        char figure[80];
        snprintf(figure, sizeof figure, "The %s bot finishes a short run", NAMES[strength]);
        show(figure, percent(finished, SHORT_RUNS), "%");
        snprintf(figure, sizeof figure, "With unlimited lives, the %s bot takes", NAMES[strength]);
        show(figure, ticks / SHORT_RUNS / TICK_RATE / 60, " min");
    }
}

// The score of a run whose first pick is `upgrade`.
static int32_t score_with(int seed, Upgrade upgrade) {
    start_short_run(seed, seed % 2 ? STRENGTH_STRONG : STRENGTH_MEDIUM);
    Player *player = &scene->players[0];
    while (bot_match_step(&match)) {
        for (int offer = 0; status->level == 0 && player->offers[0] && offer < UPGRADE_OFFERS;
             offer++) {
            player->offers[offer] = upgrade;
        }
    }
    return player->score;
}

// Plays each run once for each first pick. An upgrade that beats `beaten` of the `others` is the
// best of three on offer whenever both of its rivals are among those.
static void upgrades(void) {
    double best_of_three[UPGRADE_COUNT] = {0};
    int others = UPGRADE_COUNT - 2;
    for (int seed = 0; seed < SHORT_RUNS; seed++) {
        int32_t scores[UPGRADE_COUNT];
        for (Upgrade upgrade = 1; upgrade < UPGRADE_COUNT; upgrade++) {
            scores[upgrade] = score_with(seed, upgrade);
        }
        for (Upgrade upgrade = 1; upgrade < UPGRADE_COUNT; upgrade++) {
            int beaten = 0;
            for (Upgrade rival = 1; rival < UPGRADE_COUNT; rival++) {
                beaten += scores[upgrade] > scores[rival];
            }
            best_of_three[upgrade] +=
                percent(beaten * (beaten - 1), others * (others - 1)) / SHORT_RUNS;
        }
    }
    for (Upgrade upgrade = 1; upgrade < UPGRADE_COUNT; upgrade++) {
        char figure[80];
        snprintf(figure, sizeof figure, "%s is the best of three first picks",
                 upgrade_kind(upgrade)->name);
        at_most(figure, best_of_three[upgrade], 50, "%");
    }
}

static double last_bricks_seconds(Strength strength) {
    int ticks = 0;
    for (int seed = 0; seed < SET_RUNS; seed++) {
        bot_match_start(&match, seeded(MODE_COOP, seed), strength, strength);
        while (bot_match_step(&match)) {
            status->lives = SPARE_LIVES;
            ticks +=
                status->phase == PHASE_PLAY && match.world.rules.state.bricks_left <= LAST_BRICKS;
        }
    }
    return (double)ticks / SET_RUNS / builtin_set(MODE_COOP)->level_count / TICK_RATE;
}

static void help(void) {
    PlayTest test = {0};
    int levels = builtin_set(MODE_COOP)->level_count;
    for (int index = 0; index < SET_RUNS * levels; index++) {
        Level level;
        builtin_level(MODE_COOP, index % levels, &level);
        test = play_test_add(test, &level, MODE_COOP);
    }
    at_most("Bricks of the built-in run that help breaks",
            percent(test.bricks_by_any_help, test.bricks_broken), 5, "%");
    at_least("Levels that finish", percent(test.finished, test.levels), 100, "%");
    show("Levels that get help", percent(test.levels_helped, test.levels), "%");
    at_most("The last three bricks take the strong bot", last_bricks_seconds(STRENGTH_STRONG), 15,
            " s");
    at_most("The last three bricks take the medium bot", last_bricks_seconds(STRENGTH_MEDIUM), 20,
            " s");
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } PARTS[] = {
        {"first-level", first_level},
        {"team", team},
        {"score", score},
        {"duel", duel},
        {"help", help},
        {"short-run", short_run},
        {"upgrades", upgrades},
    };
    int ran = 0;
    puts("| Figure | Measured | Target |\n|---|---|---|");
    for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
        bool wanted = argc == 1;
        for (int index = 1; index < argc; index++) {
            wanted |= strcmp(argv[index], PARTS[part].name) == 0;
        }
        if (wanted) {
            PARTS[part].run();
            ran++;
        }
    }
    if (ran < argc - 1) {
        fputs("The parts are first-level, team, score, duel, help, short-run and upgrades.\n",
              stderr);
        return EXIT_FAILURE;
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
