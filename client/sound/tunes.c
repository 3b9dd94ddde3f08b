#include "client/sound/tunes.h"

#include "client/view/bonuses.h"
#include "common/base/macros.h"
#include "common/game/board_summary.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"

#include <assert.h>

#define OTHERS_GAIN 0.5f // what others do is quieter than what the viewer does

enum {
    TUNE_NOTES = 5,
    COMBO_STEPS = 14,
    BONUS_STEPS = 12,
    HEARTBEAT_TICKS = 45,
    HEARTBEAT_ROWS = 5,
};

// A note with no gain ends the tune.
typedef struct Tune {
    SynthNote notes[TUNE_NOTES];
} Tune;

typedef enum TuneName {
    TUNE_NONE,
    TUNE_BOUNCE,
    TUNE_RETURN,
    TUNE_MISS,
    TUNE_SERVE,
    TUNE_LOST,
    TUNE_DENT,
    TUNE_BREAK,
    TUNE_BLAST,
    TUNE_GROW,
    TUNE_GOOD,
    TUNE_BAD,
    TUNE_SHOT,
    TUNE_COUNT_DOWN,
    TUNE_GO,
    TUNE_CHEER,
    TUNE_SIGH,
    TUNE_ALARM,
    TUNE_HELP,
    TUNE_SWING,
    TUNE_SMASH,
    TUNE_MISTIME,
    TUNE_RISE,
    TUNE_FALL,
    TUNE_PASS,
    TUNE_TEAM,
    TUNE_RESCUE,
    TUNE_WARNING,
    TUNE_WAVE,
    TUNE_PICK,
    TUNE_COIN,
    TUNE_CREEP,
    TUNE_THUD,
    TUNE_INCOMING,
    TUNE_PARRY,
    TUNE_ATTACK,
    TUNE_HEARTBEAT,
    TUNE_COUNT,
} TuneName;

// Pitch, bend, length, delay, gain.
// clang-format off
#define PURE(...) {TIMBRE_PURE, __VA_ARGS__}
#define BELL(...) {TIMBRE_BELL, __VA_ARGS__}
#define REED(...) {TIMBRE_REED, __VA_ARGS__}
#define HISS(...) {TIMBRE_NOISE, __VA_ARGS__}

static const Tune TUNES[TUNE_COUNT] = {
    [TUNE_BOUNCE] = {{PURE(67, -3, 0.06f, 0, 0.22f)}},
    [TUNE_RETURN] = {{REED(55, -2, 0.16f, 0, 0.5f), PURE(48, -10, 0.12f, 0, 0.5f)}},
    [TUNE_MISS] = {{PURE(52, -7, 0.18f, 0, 0.3f)}},
    [TUNE_SERVE] = {{PURE(60, 14, 0.16f, 0, 0.4f)}},
    [TUNE_LOST] = {{REED(52, -14, 0.5f, 0, 0.45f), HISS(70, -24, 0.4f, 0, 0.4f)}},
    [TUNE_DENT] = {{BELL(64, 0, 0.09f, 0, 0.3f), HISS(105, -12, 0.04f, 0, 0.2f)}},
    [TUNE_BREAK] = {{BELL(67, 0, 0.32f, 0, 0.42f), HISS(108, -10, 0.05f, 0, 0.12f)}},
    [TUNE_BLAST] = {{HISS(84, -36, 0.5f, 0, 0.9f), PURE(45, -16, 0.35f, 0, 0.7f)}},
    [TUNE_GROW] = {{PURE(55, 12, 0.22f, 0, 0.3f)}},
    [TUNE_GOOD] = {{BELL(76, 0, 0.15f, 0, 0.3f), BELL(79, 0, 0.15f, 0.06f, 0.3f),
                    BELL(84, 0, 0.35f, 0.12f, 0.3f)}},
    [TUNE_BAD] = {{REED(57, -1, 0.16f, 0, 0.35f), REED(51, -3, 0.3f, 0.1f, 0.35f)}},
    [TUNE_SHOT] = {{REED(88, -22, 0.09f, 0, 0.14f)}},
    [TUNE_COUNT_DOWN] = {{BELL(67, 0, 0.25f, 0, 0.4f)}},
    [TUNE_GO] = {{BELL(79, 0, 0.6f, 0, 0.4f), BELL(72, 0, 0.6f, 0, 0.25f)}},
    [TUNE_CHEER] = {{BELL(72, 0, 0.3f, 0, 0.35f), BELL(76, 0, 0.3f, 0.09f, 0.35f),
                     BELL(79, 0, 0.3f, 0.18f, 0.35f), BELL(84, 0, 1, 0.27f, 0.4f),
                     REED(60, 0, 1, 0.27f, 0.25f)}},
    [TUNE_SIGH] = {{REED(64, 0, 0.35f, 0, 0.3f), REED(60, 0, 0.35f, 0.16f, 0.3f),
                    REED(57, -1, 0.9f, 0.32f, 0.35f)}},
    [TUNE_ALARM] = {{REED(69, 5, 0.35f, 0, 0.35f), REED(69, 5, 0.35f, 0.25f, 0.35f),
                     REED(69, 5, 0.5f, 0.5f, 0.35f)}},
    [TUNE_HELP] = {{PURE(72, 0, 0.4f, 0, 0.3f), PURE(79, 0, 0.4f, 0.1f, 0.3f),
                    PURE(86, 0, 0.7f, 0.2f, 0.3f)}},
    [TUNE_SWING] = {{HISS(84, 20, 0.1f, 0, 0.22f)}},
    [TUNE_SMASH] = {{HISS(112, -40, 0.16f, 0, 0.7f), PURE(50, -22, 0.22f, 0, 0.9f),
                     BELL(84, 0, 0.45f, 0, 0.4f), REED(67, 17, 0.2f, 0.02f, 0.25f)}},
    [TUNE_MISTIME] = {{REED(43, -2, 0.09f, 0, 0.4f), REED(41, -4, 0.16f, 0.09f, 0.4f)}},
    [TUNE_RISE] = {{PURE(72, 0, 0.1f, 0, 0.28f), PURE(79, 0, 0.1f, 0.05f, 0.28f),
                    BELL(84, 0, 0.3f, 0.1f, 0.28f)}},
    [TUNE_FALL] = {{BELL(67, -1, 0.12f, 0, 0.25f), BELL(60, -5, 0.3f, 0.08f, 0.25f)}},
    [TUNE_PASS] = {{PURE(76, 3, 0.09f, 0.04f, 0.16f)}},
    [TUNE_TEAM] = {{REED(60, 0, 0.45f, 0, 0.2f), REED(67, 0, 0.4f, 0.06f, 0.2f),
                    BELL(76, 0, 0.5f, 0.12f, 0.3f)}},
    [TUNE_RESCUE] = {{REED(55, 12, 0.4f, 0, 0.3f), BELL(79, 0, 0.5f, 0.4f, 0.35f),
                      BELL(72, 0, 0.5f, 0.4f, 0.25f)}},
    [TUNE_WARNING] = {{PURE(62, 0, 0.14f, 0, 0.25f), PURE(62, 0, 0.14f, 0.5f, 0.25f),
                       PURE(62, 0, 0.14f, 1, 0.25f)}},
    [TUNE_WAVE] = {{PURE(48, 19, 0.3f, 0, 0.45f), HISS(72, 24, 0.25f, 0, 0.25f)}},
    [TUNE_PICK] = {{BELL(67, 0, 0.2f, 0, 0.3f), BELL(74, 0, 0.2f, 0.07f, 0.3f),
                    BELL(79, 0, 0.7f, 0.14f, 0.35f), REED(55, 0, 0.6f, 0.14f, 0.2f)}},
    [TUNE_COIN] = {{BELL(72, 0, 0.07f, 0, 0.2f)}},
    [TUNE_CREEP] = {{PURE(50, -5, 0.14f, 0, 0.3f)}},
    [TUNE_THUD] = {{PURE(46, -14, 0.3f, 0, 0.7f), HISS(66, -20, 0.2f, 0, 0.45f)}},
    [TUNE_INCOMING] = {{REED(70, 0, 0.08f, 0, 0.25f), REED(64, 0, 0.16f, 0.09f, 0.25f)}},
    [TUNE_PARRY] = {{BELL(88, -2, 0.25f, 0, 0.3f), HISS(112, -8, 0.06f, 0, 0.2f)}},
    [TUNE_ATTACK] = {{REED(60, 24, 0.25f, 0, 0.25f), HISS(78, 30, 0.22f, 0, 0.25f)}},
    [TUNE_HEARTBEAT] = {{PURE(48, -7, 0.12f, 0, 0.5f), PURE(45, -7, 0.16f, 0.16f, 0.4f)}},
};

static const Tune UI_TUNES[UI_SOUND_COUNT] = {
    [UI_SOUND_MOVE] = {{PURE(79, 0, 0.05f, 0, 0.14f)}},
    [UI_SOUND_CONFIRM] = {{BELL(72, 0, 0.1f, 0, 0.22f), BELL(79, 0, 0.2f, 0.05f, 0.22f)}},
    [UI_SOUND_BACK] = {{PURE(72, 0, 0.08f, 0, 0.22f), PURE(67, 0, 0.15f, 0.05f, 0.22f)}},
    [UI_SOUND_ERROR] = {{REED(50, 0, 0.14f, 0, 0.3f), REED(50, -1, 0.22f, 0.12f, 0.3f)}},
    [UI_SOUND_MESSAGE] = {{PURE(84, 0, 0.12f, 0, 0.2f), PURE(88, 0, 0.3f, 0.07f, 0.2f)}},
    [UI_SOUND_RIVAL_OUT] = {{PURE(72, -12, 0.14f, 0, 0.12f)}},
    [UI_SOUND_KNOCKOUT] = {{HISS(96, -30, 0.2f, 0, 0.5f), BELL(79, 0, 0.15f, 0, 0.35f),
                            BELL(84, 0, 0.15f, 0.07f, 0.35f), BELL(91, 0, 0.5f, 0.14f, 0.35f)}},
    [UI_SOUND_FANFARE] = {{REED(60, 0, 0.2f, 0.25f, 0.25f), REED(64, 0, 0.2f, 0.5f, 0.25f),
                           REED(67, 0, 0.2f, 0.75f, 0.25f), REED(72, 0, 0.9f, 1, 0.3f),
                           BELL(84, 0, 0.9f, 1, 0.3f)}},
};
// clang-format on

// For the cues whose sound depends on nothing else.
static const TuneName CUE_TUNES[] = {
    [CUE_BOUNCE] = TUNE_BOUNCE,       [CUE_RETURN] = TUNE_RETURN,
    [CUE_MISS] = TUNE_MISS,           [CUE_SERVE] = TUNE_SERVE,
    [CUE_BALL_LOST] = TUNE_LOST,      [CUE_BRICK_DAMAGED] = TUNE_DENT,
    [CUE_BRICK_GROWN] = TUNE_GROW,    [CUE_SHOT] = TUNE_SHOT,
    [CUE_HELP] = TUNE_HELP,           [CUE_SWING] = TUNE_SWING,
    [CUE_SMASH] = TUNE_SMASH,         [CUE_MISTIME] = TUNE_MISTIME,
    [CUE_COMBO_RISE] = TUNE_RISE,     [CUE_COMBO_FALL] = TUNE_FALL,
    [CUE_PASS] = TUNE_PASS,           [CUE_TEAM_RISE] = TUNE_TEAM,
    [CUE_RESCUE] = TUNE_RESCUE,       [CUE_WAVE_WARNING] = TUNE_WARNING,
    [CUE_WAVE] = TUNE_WAVE,           [CUE_PICK] = TUNE_PICK,
    [CUE_ROW_CREPT] = TUNE_CREEP,     [CUE_ROW_LANDED] = TUNE_THUD,
    [CUE_ROW_QUEUED] = TUNE_INCOMING, [CUE_ROW_CANCELLED] = TUNE_PARRY,
    [CUE_ROW_SENT] = TUNE_ATTACK,
};

static void play(Synth *synth, const Tune *tune, float transpose, float gain, float pan) {
    for (int i = 0; i < TUNE_NOTES && tune->notes[i].gain > 0; i++) {
        SynthNote note = tune->notes[i];
        note.pitch += transpose;
        note.gain *= gain;
        synth_play(synth, note, pan);
    }
}

void tunes_play_ui(Synth *synth, UiSound which) {
    assert(which < UI_SOUND_COUNT);
    play(synth, &UI_TUNES[which], 0, 1, 0);
}

// A spectator is on everyone's side.
static TuneName verdict(const View *view, int winning_side) {
    bool seated = view->seat >= 0 && view->seat < SCENE_PLAYERS;
    return seated && view->scene.players[view->seat].side != winning_side ? TUNE_SIGH : TUNE_CHEER;
}

static TuneName phase_tune(const View *view, int phase) {
    int outcome = view->scene.status.outcome;
    if (phase != PHASE_OVER) {
        return phase == PHASE_PLAY           ? TUNE_GO
               : phase == PHASE_LEVEL_CLEAR  ? TUNE_CHEER
               : phase == PHASE_SUDDEN_DEATH ? TUNE_ALARM
                                             : TUNE_NONE;
    }
    if (outcome == OUTCOME_BOTTOM_WINS || outcome == OUTCOME_TOP_WINS) {
        return verdict(view, outcome == OUTCOME_TOP_WINS ? SIDE_TOP : SIDE_BOTTOM);
    }
    return outcome == OUTCOME_SET_CLEARED ? TUNE_CHEER : TUNE_SIGH;
}

static TuneName cue_tune(const View *view, const Cue *cue) {
    switch (cue->kind) {
    case CUE_BRICK_BROKEN:
        return brick_kind(cue->code)->traits & BRICK_EXPLODES ? TUNE_BLAST : TUNE_BREAK;
    case CUE_CATCH:
        return extra_kind(cue->code)->nature == EXTRA_IS_BAD ? TUNE_BAD : TUNE_GOOD;
    case CUE_GOAL:
        return verdict(view, cue->code);
    case CUE_PHASE:
        return phase_tune(view, cue->code);
    default:
        return cue->kind < COUNT_OF(CUE_TUNES) ? CUE_TUNES[cue->kind] : TUNE_NONE;
    }
}

// Keys above the first note of a combo, up a pentatonic scale.
static float combo_keys(int combo) {
    static const int SCALE[] = {0, 2, 5, 7, 9};
    int keys = combo / 5 * 12 + SCALE[combo % 5];
    return (float)keys;
}

static void count_down(Tunes *tunes, Synth *synth, const View *view) {
    const MatchStatus *status = &view->scene.status;
    Tick left = status->phase_ends - view->scene.tick;
    bool counting = status->phase == PHASE_COUNTDOWN && left > 0 && view->tick_rate > 0;
    int number = counting ? (left - 1) / view->tick_rate + 1 : 0;
    if (counting && number != tunes->countdown) {
        play(synth, &TUNES[TUNE_COUNT_DOWN], 0, 1, 0);
    }
    tunes->countdown = number;
}

static void count_bonuses(Tunes *tunes, Synth *synth, const View *view) {
    int step = (int)(bonuses_counted(&view->scene) * BONUS_STEPS);
    if (step > tunes->counted && bonuses_are_shown(&view->scene)) {
        play(synth, &TUNES[TUNE_COIN], combo_keys(step), 1, 0);
    }
    tunes->counted = step;
}

// While the bricks of the viewer's party board are near its line.
static void beat_heart(Tunes *tunes, Synth *synth, const View *view) {
    const Scene *scene = &view->scene;
    int beat = scene->tick / HEARTBEAT_TICKS;
    if (beat != tunes->beat && scene->status.mode == MODE_PARTY && view->seat != NO_SEAT &&
        scene->status.phase == PHASE_PLAY &&
        scene_lowest_row(scene) + board_incoming_rows(scene) > PARTY_ROWS - HEARTBEAT_ROWS) {
        play(synth, &TUNES[TUNE_HEARTBEAT], 0, 1, 0);
    }
    tunes->beat = beat;
}

static float transposition(const Tunes *tunes, TuneName name, const Cue *cue) {
    if (name == TUNE_RISE) {
        return combo_keys(fixed_clamp(cue->code - 2, 0, COMBO_STEPS));
    }
    return name == TUNE_BREAK ? combo_keys(tunes->combo) : 0;
}

// These matter only to the player that they happen to.
static bool is_private(TuneName name) {
    return name == TUNE_SWING || name == TUNE_MISTIME || name == TUNE_RISE || name == TUNE_FALL;
}

void tunes_play_view(Tunes *tunes, Synth *synth, const View *view) {
    // A blast breaks a dozen bricks in one frame. Each tune plays once.
    bool played[TUNE_COUNT] = {false};
    float width = (float)field_size(&view->scene.field).x;
    for (const Cue *cue = view->cues; cue < view->cues + view->cue_count; cue++) {
        bool ours = view_owns(view, cue->seat) || cue->seat == NO_SEAT || view->seat == NO_SEAT;
        if (ours && (cue->kind == CUE_RETURN || cue->kind == CUE_SERVE)) {
            tunes->combo = 0;
        }
        TuneName name = cue_tune(view, cue);
        if (played[name] || (is_private(name) && !view_owns(view, cue->seat))) {
            continue;
        }
        played[name] = true;
        play(synth, &TUNES[name], transposition(tunes, name, cue), ours ? 1 : OTHERS_GAIN,
             (float)cue->position.x / width - 0.5f);
        tunes->combo += name == TUNE_BREAK && tunes->combo < COMBO_STEPS;
    }
    count_down(tunes, synth, view);
    count_bonuses(tunes, synth, view);
    beat_heart(tunes, synth, view);
}
