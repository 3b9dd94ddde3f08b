// What a player sees in one frame. The desktop client draws it and breakout-bot plays from it,
// whether it comes from prediction, from interpolation or from a replay.
#pragma once

#include <assert.h>

#include "common/game/scene.h"

enum {
    MAX_CUES = 320,
    NET_HISTORY = 240,
};

// Something that became visible in this frame, to mark with sound or particles. Each comes once.
typedef enum CueKind {
    CUE_BOUNCE,        // a ball turned off a wall or a brick
    CUE_RETURN,        // `seat` returned a ball
    CUE_MISS,          // a ball got past `seat`
    CUE_SERVE,         // `seat` let go of a held ball
    CUE_BALL_LOST,     // a ball left the field
    CUE_BRICK_DAMAGED, // `code` is the brick before the hit
    CUE_BRICK_BROKEN,  // `code` is the brick that was there
    CUE_BRICK_GROWN,   // `code` is the new brick
    CUE_CATCH,         // `seat` caught the extra `code`
    CUE_SHOT,          // `seat` fired
    CUE_GOAL,          // the side `code` scored
    CUE_PHASE,         // the phase `code` began
    CUE_HELP,          // help rose to stage `code`
    CUE_SWING,         // `seat` pressed for a smash
    CUE_SMASH,         // `seat` smashed a ball; it comes with a CUE_RETURN
    CUE_MISTIME,       // the swing of `seat` failed; `code` is SWING_EARLY or SWING_LATE
    CUE_COMBO_RISE,    // the multiplier of `seat` rose to `code`
    CUE_COMBO_FALL,    // it fell to `code`
    CUE_PASS,          // a ball went from one teammate to another
    CUE_TEAM_RISE,     // the team's multiplier rose to `code`
    CUE_RESCUE,        // `seat` bought the teammates a floor
    CUE_WAVE_WARNING,  // a wave of bricks was announced
    CUE_WAVE,          // it grew
    CUE_PICK,          // `seat` took the upgrade `code`
    CUE_ROW_CREPT,     // a party's board gained a row of its own, and every brick moved down
    CUE_ROW_LANDED,    // it gained one from a rival
    CUE_ROW_QUEUED,    // `code` rows from rivals joined the queue
    CUE_ROW_CANCELLED, // the player's charge took one out of the queue
    CUE_ROW_SENT,      // it sent one to a rival
    CUE_COUNT,
} CueKind;

typedef struct Cue {
    CueKind kind;
    Vec position;
    int seat; // or NO_SEAT
    int code;
} Cue;

// A bit for each seat, as in Effect.seats.
typedef uint32_t SeatMask;

// The mask of one seat, or the empty mask for NO_SEAT.
static inline SeatMask seat_mask(int seat) {
    assert(seat >= NO_SEAT && seat < SCENE_PLAYERS);
    return seat == NO_SEAT ? 0 : 1U << seat;
}

static inline bool seat_mask_has(SeatMask mask, int seat) {
    return seat >= 0 && seat < SCENE_PLAYERS && (mask >> seat & 1);
}

typedef struct View {
    // Positions lie between ticks, and each ball may be shown at a time of its own.
    // `scene.tick` is the clock for deadlines such as Effect.ends.
    Scene scene;
    SeatMask own_seats; // those played at this screen; none for a spectator
    int seat;           // the one of them that the board is turned for, or NO_SEAT
    int tick_rate;
    int cue_count;
    Cue cues[MAX_CUES];
} View;

static inline bool view_owns(const View *view, int seat) {
    return seat_mask_has(view->own_seats, seat);
}

// Makes it the view of one player, or of a spectator for NO_SEAT.
static inline void view_set_seat(View *view, int seat) {
    view->own_seats = seat_mask(seat);
    view->seat = seat;
}

typedef struct NetSample {
    float round_trip_ms;
    float loss;          // the share of recent snapshots that never came
    float margin_ticks;  // how early input reached the server; below 0 it was late
    float correction_px; // the largest correction to a ball since the sample before
} NetSample;

// One sample per snapshot received. The newest is at (count - 1) % NET_HISTORY.
typedef struct NetHistory {
    uint64_t count;
    NetSample samples[NET_HISTORY];
} NetHistory;
