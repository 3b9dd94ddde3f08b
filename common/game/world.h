// The whole state of a match, and the one function that changes it. The server, a client's
// prediction, the bots and the lab all call world_step.
#pragma once

#include "common/game/level.h"
#include "common/game/scene.h"
#include "common/physics/paddle.h"

enum {
    // Raise this whenever world_step's results or the layout of HiddenState change.
    RULES_VERSION = 2,
    MAX_SEATS = 4,
    // Whatever one player sets off takes effect this much later, so no screen is surprised by it.
    ANNOUNCE_TICKS = 24,
    MAX_EVENTS = 384,
    MAX_HEALING = 16,
    NO_BALL = -1,
    // A match ends by itself after a day, so that a Tick never wraps.
    MATCH_TICK_LIMIT = 24 * 60 * 60 * TICK_RATE,
};

// The numbers of the rules that screens and bots need too.
enum {
    COMBO_STEP = 8, // each this much combo adds one to Player.multiplier
    TOP_MULTIPLIER = 8,
    SMASH_WINDOW = 8,    // ticks from a press in which a ball must land; see player_smash_window
    SWING_RECOVERY = 40, // ticks after a mistimed swing in which presses do nothing
    PASSES_PER_STEP = 3, // each this many passes add one to MatchStatus.team_multiplier
    TOP_TEAM_MULTIPLIER = 4,
    RESCUE_COST = 8,                 // in combo
    BONUS_TICKS = 5 * TICK_RATE / 2, // from MatchStatus.cleared_at, for counting the bonuses up
    PICK_TICKS = 15 * TICK_RATE,     // after that, for picking an upgrade
    SHORT_RUN_LEVELS = 7,
    CHARGE_FOR_GOAL = 300,
    WAVE_WARNING = 3 * TICK_RATE / 2, // ticks from a wave's announcement to MatchStatus.wave_at

    // A party's board. Bricks fill rows 1 to PARTY_ROWS, and one that is pushed further ends it.
    PARTY_COLS = 10, // without the frame
    PARTY_ROWS = 24,
    ROW_CHARGE = 200,
    ROW_QUEUE_TICKS = 4 * TICK_RATE, // the least that a rival's row waits in the queue
    // How long a round may last. With the countdown and the verdict, the longest is under 200 s.
    MIN_PARTY_SECONDS = 20,
    MAX_PARTY_SECONDS = 195,

    // What WorldConfig allows in a duel.
    MAX_GOALS_TO_WIN = 15,
    MIN_DUEL_SECONDS = 60,
    USUAL_DUEL_SECONDS = 180,
    MAX_DUEL_SECONDS = 600,
    MAX_HANDICAP = 3,
};

#define PADDLE_TOP_SPEED FIXED(30)

typedef enum Difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT,
} Difficulty;

// A damaged healing brick. `due` is 0 in an unused row.
typedef struct HealingBrick {
    int32_t cell;
    Tick due;
} HealingBrick;

// Travels as a list of 32-bit words, so it holds no narrower member. Deadlines are ticks, not
// countdowns: a word that stays the same costs no bytes.
typedef struct RuleVariables {
    uint32_t seed;
    int32_t difficulty;
    PaddleRule paddle_rule;
    uint32_t occupied; // the seats in play, or about to be
    int32_t verdict;   // the Outcome that is announced, if any
    Tick verdict_at;
    int32_t bricks_left; // breakable ones
    Tick level_began_at;
    Tick duel_ticks;             // the time limit of a duel or a party
    Tick broken_at;              // when a brick was last destroyed
    Tick helped_at;              // when help last came
    uint32_t buttons;            // those held in the last tick: BUTTON_BITS bits for each seat
    uint32_t scoring_balls;      // a bit for each ball that has hit a brick since it left a paddle
    uint32_t losers;             // a bit for each seat that has lost a life in this level
    int32_t rallies[MAX_SEATS];  // returns since the seat lost a life, up to STEADY_RALLY
    Tick returned_at[MAX_SEATS]; // when each paddle last returned a ball
    Tick served_at[MAX_SEATS];
    // For a ball that is beside a paddle's end, and may yet be returned: that seat plus one.
    int32_t beside[SCENE_BALLS];
    int32_t sizes[MAX_SEATS];    // steps wider than the usual paddle, or narrower
    Tick moved_at[MAX_SEATS];    // kept only while that paddle is a ghost
    Tick useful_at[SCENE_BALLS]; // when each ball last left a paddle or destroyed a brick
    HealingBrick healing[MAX_HEALING];
} RuleVariables;

// What prediction needs beyond the scene. It belongs to one RULES_VERSION.
typedef struct HiddenState {
    RuleVariables state;
    uint8_t extras[SCENE_CELLS]; // the ExtraCode that each brick hides
} HiddenState;

// Plain data with no pointers and no padding: copy it, compare it and hash it as bytes.
typedef struct World {
    Scene scene;
    HiddenState rules;
} World;

_Static_assert((int)MAX_SEATS <= (int)SCENE_PLAYERS, "a seat has no row in the scene");
_Static_assert(sizeof(World) == sizeof(Scene) + sizeof(RuleVariables) + SCENE_CELLS,
               "a world has padding");

typedef enum Button {
    // Serves a held ball. With none held, a new press swings for a smash, or picks an upgrade.
    BUTTON_SERVE = 1 << 0,
    // In co-op, a new press spends RESCUE_COST of the combo on a floor for every teammate.
    BUTTON_RESCUE = 1 << 1,
} Button;

enum {
    BUTTON_BITS = 2,
};

typedef struct Input {
    Fixed target; // where the player wants the paddle; the step limits speed and range
    uint32_t buttons;
} Input;

typedef struct Inputs {
    Input seats[MAX_SEATS];
    uint32_t occupied; // a bit for each seat that should be in play; see world_occupied
    // Read only when the world is ready for another level. With NULL it waits.
    const Level *next_level;
    bool last_level; // clearing the current level ends the run
    // From a party's referee; see party_deliver.
    uint8_t rows;    // that rivals have sent, to join the queue
    uint8_t verdict; // the Outcome that the board is to end with, if any
} Inputs;

typedef enum EventKind {
    EVENT_CELL,   // `cell` changed
    EVENT_RETURN, // `ball` bounced off or stuck to the paddle of `seat`
    EVENT_MISS,   // `ball` got past the line of `seat`
    // `ball` reached the line of `seat` beside the paddle. A return or a miss follows at once, or
    // in the next few ticks.
    EVENT_BESIDE,
    EVENT_LEVEL, // Inputs.next_level was loaded
    EVENT_OVER,
    EVENT_ROW, // a row came in at the top and moved every brick down, with no EVENT_CELL
} EventKind;

typedef enum Cause {
    CAUSE_BALL,
    CAUSE_BLAST,
    CAUSE_SHOT,
    CAUSE_GROWTH,
    CAUSE_HEALING,
    CAUSE_HELP,
} Cause;

typedef struct Event {
    uint8_t kind;        // EventKind
    uint8_t cause : 7;   // Cause, for EVENT_CELL
    uint8_t by_help : 1; // help did it, or a ball, energy or gun that help gave
    int8_t seat;         // who did it, or NO_SEAT
    int8_t ball; // the row of the ball that did it, through a blast or growth too, or NO_BALL
    int16_t cell;
} Event;

typedef struct Events {
    int count;
    Event list[MAX_EVENTS];
} Events;

typedef struct WorldConfig {
    Mode mode;
    Difficulty difficulty;
    PaddleRule paddle_rule;
    uint32_t seed;
    uint32_t occupied; // in a duel, even seats are at the bottom and odd seats at the top
    const Level *level;
    // Co-op. `levels_played` is the place of `level` in its set, so it also gives a starting level.
    // To resume a run, give its lives and score too: 0 gives the usual start.
    int32_t levels_played, lives, score;
    int32_t others_score; // what the rest of a resumed run's team had made
    bool short_run;       // SHORT_RUN_LEVELS levels, with an upgrade between them
    // Duel. 0 gives the usual, and a value out of range the nearest that is allowed. A party takes
    // its time limit from `duel_seconds` too.
    int32_t goals_to_win, duel_seconds;
    int32_t handicap;                // see MatchStatus.handicap
    const struct Progress *progress; // to resume a match on the same level, or NULL
} WorldConfig;

WorldConfig world_config_default(Mode mode);
void world_init(World *world, const WorldConfig *config);

// Advances one tick, and replaces `events` with what happened in it.
void world_step(World *world, const Inputs *inputs, Events *events);

// The value of Inputs.occupied that changes nothing.
uint32_t world_occupied(const World *world);

// Where one step toward `target` leaves a paddle. It needs no rules, so any client can show its
// own paddle at once.
Fixed paddle_step(const Player *player, Fixed target);

// Whether world_step can run on this without overflow, a bad index or a hang. A valid world stays
// safe to step.
bool world_is_valid(const World *world);
