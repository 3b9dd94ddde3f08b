// The scene: everything needed to draw one tick of a match, and nothing about the rules.
//
// Its meaning is stable across releases, since old clients and old replays depend on it: members
// and the codes of bricks, extras and looks may be added, never changed. A reader that meets an
// unknown one uses a plain look.
// Every member but `cells` is 32 bits wide, and an unused row is all zeros.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/physics/paddle.h"

// Ticks since the match began. A match ends long before this could wrap.
typedef int32_t Tick;

enum {
    TICK_RATE = 60,
    SCENE_PLAYERS = 8,
    SCENE_BALLS = 16,
    SCENE_DROPS = 24,
    SCENE_SHOTS = 16,
    SCENE_EFFECTS = 32,
    SCENE_CELLS = 1024,
    NO_SEAT = -1,
    GOALS_TO_WIN = 5, // unless MatchStatus.goals_to_win says otherwise
    UPGRADE_OFFERS = 3,
    ROW_QUEUE_SIZE = 8,
    MAX_SCORE = 999999999,
};

// Paddles rest on multiples of this, so that their moves are small numbers on the wire.
#define PADDLE_GRID FIXED(0.25)
#define BALL_RADIUS FIXED(6)
// How far behind a paddle's line the face of its floor lies.
#define FLOOR_DEPTH FIXED(24)
#define DROP_HALF_WIDTH FIXED(16)
#define DROP_HALF_HEIGHT FIXED(9)

typedef enum Mode {
    MODE_COOP,
    MODE_DUEL,
    MODE_PARTY, // the scene is one player's board; see party.h
    MODE_COUNT,
} Mode;

typedef enum Side {
    SIDE_BOTTOM,
    SIDE_TOP,
    SIDE_COUNT,
} Side;

typedef enum Phase {
    PHASE_COUNTDOWN,
    PHASE_PLAY,
    PHASE_LEVEL_CLEAR,
    PHASE_SUDDEN_DEATH,
    PHASE_OVER,
} Phase;

// Status.help: each stage adds to those before it.
typedef enum HelpStage {
    HELP_NONE,
    HELP_BALLS,
    HELP_ENERGY,
    HELP_GUN,
    HELP_DEMOLITION,
} HelpStage;

typedef enum Outcome {
    OUTCOME_NONE,
    OUTCOME_BOTTOM_WINS,
    OUTCOME_TOP_WINS, // in a party: the bricks have reached the paddle
    OUTCOME_SET_CLEARED,
    OUTCOME_OUT_OF_LIVES,
    OUTCOME_DRAW,
} Outcome;

// The grid covers the whole field, walls included. Cell 0,0 starts at the origin.
typedef struct Field {
    int32_t cols, rows;
    Fixed cell_width, cell_height;
} Field;

typedef struct MatchStatus {
    int32_t mode;    // Mode
    int32_t phase;   // Phase
    Tick phase_ends; // 0 if the phase has no set end
    int32_t level;   // levels played before this one
    int32_t lives;
    int32_t goals[SIDE_COUNT];
    int32_t outcome; // Outcome
    int32_t help;    // HelpStage

    // The rest are 0 in a scene of rules version 1, and in the mode that does not use them.
    // Co-op:
    int32_t passes;          // between teammates since a life was lost
    int32_t team_multiplier; // what those passes multiply everyone's points by
    int32_t departed_score;  // the points of players who have left
    Tick par_ends;           // a level cleared before this tick earns a speed bonus
    Tick cleared_at;         // when this level was cleared, or 0
    int32_t run_levels;      // how many levels a short run has; 0 in a classic set
    // Duel:
    int32_t charge[SIDE_COUNT]; // toward a goal, from bricks
    int32_t wave;               // waves of bricks so far, which is the number of the next
    Tick wave_at;               // when that wave grows, or 0 until it is announced
    int32_t goals_to_win;
    int32_t handicap; // sizes added to the bottom's paddles or, if negative, to the top's
} MatchStatus;

// The rows of bricks that come to a party's board and leave it. All zeros in the other modes.
typedef struct RowStatus {
    int32_t charge; // toward ROW_CHARGE, which cancels a queued row or else sends one
    Tick creeps_at; // when the next of the board's own rows comes in
    // Totals. Every brick has moved down by `crept` + `landed` rows since the start.
    int32_t crept, landed, cancelled, sent;
    // When each row from a rival is announced as an EXTRA_ROW, soonest first, and then zeros.
    Tick queue[ROW_QUEUE_SIZE];
} RowStatus;

typedef enum PaddleLook {
    PADDLE_STICKY = 1 << 0,
    PADDLE_ARMED = 1 << 1,
    PADDLE_FROZEN = 1 << 2,
    PADDLE_VANISHED = 1 << 3,
    PADDLE_IN_DARKNESS = 1 << 4, // this player sees the board dimmed
    PADDLE_HAS_FLOOR = 1 << 5,   // a floor guards this lane
} PaddleLook;

// How a player's last attempt at a smash stands.
typedef enum Swing {
    SWING_NONE,
    SWING_OPEN,    // the button was just pressed: a ball that lands now is smashed
    SWING_SMASHED, // one did
    SWING_EARLY,   // none did
    SWING_LATE,    // the ball had already left
} Swing;

// A seat is an index into Scene.players.
typedef struct Player {
    int32_t present;
    int32_t side; // Side
    Fixed x;      // the paddle's centre
    Fixed line;   // y of the face that returns balls; the body lies behind it
    Fixed half_width;
    Fixed lane_left, lane_right;
    int32_t look; // PaddleLook bits
    int32_t score;
    int32_t combo; // grows with each brick, and ends with a miss
    int32_t best_combo;
    int32_t returns, misses, bricks, catches;

    // The rest are 0 in a scene of rules version 1.
    int32_t swing;      // Swing
    Tick swing_at;      // when `swing` took its value
    int32_t multiplier; // what the combo multiplies a brick's points by
    int32_t smashes;
    int32_t speed_bonus, clean_bonus; // for the level just cleared; `score` includes them
    int32_t upgrades;                 // a bit for each Upgrade that is owned
    int32_t offers[UPGRADE_OFFERS];   // between the levels of a short run: Upgrades, left to right
    int32_t pick;                     // the one of them that was taken, or UPGRADE_NONE
} Player;

// What balls, drops and shots share. An id comes from when and where the thing was made, never
// from a counter, so a prediction and the server name it alike. Id 0 marks an unused row.
typedef struct Body {
    int32_t id;
    Vec position;
    Vec velocity;
} Body;

typedef enum BallLook {
    BALL_HELD = 1 << 0, // rests on its owner's paddle, with no velocity
    BALL_ENERGY = 1 << 1,
    BALL_EXPLOSIVE = 1 << 2,
    BALL_WEAK = 1 << 3,
    BALL_CHAOTIC = 1 << 4,
    BALL_SMASHED = 1 << 5,
    BALL_FROM_HELP = 1 << 6, // it goes when help ends, and missing it costs nothing
    BALL_BANKED = 1 << 7,    // it has come off a side wall, and its owner has Bank shot
} BallLook;

typedef struct Ball {
    Body body;
    Fixed radius;
    int32_t owner; // the seat that hit it last
    int32_t look;  // BallLook bits
    // Each arrival at a paddle line from the front adds one to exactly one of these two.
    int32_t returns, misses;
    Fixed aim;       // while held: the serve's vx over its speed
    Tick serves_at;  // while held: when it leaves by itself
    int32_t pierces; // while smashed: how many more bricks it can fly through
} Ball;

typedef struct Drop {
    Body body;
    int32_t extra; // ExtraCode
} Drop;

typedef struct Shot {
    Body body;
    int32_t owner;
    int32_t from_help;
} Shot;

// Something caught or granted. It is announced until `starts`, then runs until `ends`. One that
// acts once has `ends` equal to `starts`, and is gone from that tick on.
typedef struct Effect {
    int32_t extra;  // ExtraCode; 0 marks an unused row
    int32_t seats;  // a bit for each seat that it affects
    int32_t source; // the seat that caught it, or NO_SEAT for help
    Tick starts, ends;
} Effect;

typedef struct Scene {
    Tick tick;
    Field field;
    MatchStatus status;
    Player players[SCENE_PLAYERS];
    Ball balls[SCENE_BALLS];
    Drop drops[SCENE_DROPS];
    Shot shots[SCENE_SHOTS];
    Effect effects[SCENE_EFFECTS];
    RowStatus rows;
    uint8_t cells[SCENE_CELLS]; // BrickCode, row by row; 0 is empty
} Scene;

// Whether every size, index and coordinate is in a range that is safe to draw and compute with.
// Anything read from the network or a file passes this first.
bool scene_is_valid(const Scene *scene);

// The seat that defends `x` on `side`, or NO_SEAT.
int scene_defender(const Scene *scene, Side side, Fixed x);

// The points of a whole side. In co-op, those of players who have left count too.
int32_t scene_team_score(const Scene *scene, Side side);

static inline int32_t status_goals_to_win(const MatchStatus *status) {
    return status->goals_to_win > 0 ? status->goals_to_win : GOALS_TO_WIN;
}

static inline int rows_queued(const RowStatus *rows) {
    int count = 0;
    while (count < ROW_QUEUE_SIZE && rows->queue[count] != 0) {
        count++;
    }
    return count;
}

// The last row of the field that holds a brick, or 0 if only the frame is left.
int scene_lowest_row(const Scene *scene);

// The cell that holds `point`, as an index into Scene.cells, or -1 outside the field.
int field_cell_at(const Field *field, Vec point);

Vec field_cell_centre(const Field *field, int cell);

// What the sweep needs to move a ball among `cells`, which must outlive the result.
Grid field_grid(const Field *field, const uint8_t *cells);

// The far corner of the field.
Vec field_size(const Field *field);

// The sign of y's change on the way from the middle of the field to `side`.
static inline int side_direction(int side) {
    return side == SIDE_BOTTOM ? 1 : -1;
}

// The way that the paddles of `side` face.
static inline Facing side_facing(int side) {
    return side == SIDE_BOTTOM ? FACING_UP : FACING_DOWN;
}

// The side that something with this velocity is heading for.
static inline Side side_ahead(Vec velocity) {
    return velocity.y < 0 ? SIDE_TOP : SIDE_BOTTOM;
}
