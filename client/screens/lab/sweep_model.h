// One tick of a ball among bricks that never break, taken apart into steps.
#pragma once

#include "client/screens/lab/bounce.h"

#define SWEEP_LAB_LEAST_RADIUS FIXED(2)
#define SWEEP_LAB_MOST_RADIUS FIXED(20)

enum {
    SWEEP_PRESET_COUNT = 5,
    NO_PRESET = -1,
    MAX_SHOWN_PER_LEG = 64, // more lines or candidates than this are not shown
};

typedef enum SweepHandle {
    SWEEP_HANDLE_NONE,
    SWEEP_HANDLE_START,
    SWEEP_HANDLE_END,
    SWEEP_HANDLE_BRUSH,
} SweepHandle;

typedef struct SweepLab {
    Field field;
    uint8_t cells[SCENE_CELLS];
    Vec start, end;
    Fixed radius;
    Vec view_centre, view_size; // the area that a pane always shows
    int preset;
    int step; // any value past the last step means the last

    int handle; // the SweepHandle that the arrows move
    SweepHandle dragged;
    int dragged_pane;
    Vec brush;
    bool erasing;
} SweepLab;

const char *sweep_preset_name(int preset);
void sweep_lab_load_preset(SweepLab *lab, int preset);
void sweep_lab_load_bounce(SweepLab *lab, const LabBounce *bounce);

Grid sweep_lab_grid(const SweepLab *lab);
// Off the field there is no brick, and painting does nothing.
bool sweep_lab_has_brick(const SweepLab *lab, Vec position);
void sweep_lab_paint(SweepLab *lab, Vec position, bool brick);

// A straight part of the path.
typedef struct Leg {
    Flight flight; // as it begins
    Hit hit;       // with no contacts if the tick ends first
} Leg;

typedef struct SweepTrace {
    int leg_count;
    Leg legs[SWEEP_MAX_HITS];
    Flight finish;
} SweepTrace;

void sweep_lab_trace(const SweepLab *lab, SweepTrace *trace);

// STEP_PATH comes first and STEP_RESULT last. The four between repeat for each leg with a hit.
typedef enum SweepStepKind {
    STEP_PATH,
    STEP_LINES,
    STEP_CANDIDATES,
    STEP_EARLIEST,
    STEP_REMAINDER,
    STEP_RESULT,
    STEP_KIND_COUNT,
} SweepStepKind;

typedef struct CrossedLine {
    Axis axis;
    Fixed coordinate;
    Fraction time;
} CrossedLine;

typedef struct SweepCandidate {
    Contact contact;
    Fraction time;
} SweepCandidate;

// What the sweep looked at during one step's leg.
typedef struct SweepStep {
    int number;
    SweepStepKind kind;
    int leg;
    int line_count, candidate_count;
    CrossedLine lines[MAX_SHOWN_PER_LEG];
    SweepCandidate candidates[MAX_SHOWN_PER_LEG];
} SweepStep;

int trace_hit_count(const SweepTrace *trace);
int trace_step_count(const SweepTrace *trace);
void sweep_lab_step(const SweepLab *lab, const SweepTrace *trace, SweepStep *step);

// What the usual shortcut does: jump to the end of the path, then let each brick that the ball
// overlaps there reverse the axis on which it is least deep.
typedef struct NaiveResult {
    Vec velocity;
    int overlaps;
} NaiveResult;

NaiveResult sweep_lab_naive(const SweepLab *lab);
bool sweep_lab_ends_in(const SweepLab *lab, int col, int row);
