#include "client/screens/lab/sweep_model.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "common/game/bricks.h"

#define LEAST_VIEW FIXED(48)

enum {
    STEPS_PER_HIT = STEP_REMAINDER - STEP_PATH,
    LAB_BRICK = BRICK_PLAIN_FIRST + 3, // a quiet blue, for the marks to stand out on
    PRESET_COLS = 5,
    PRESET_ROWS = 8,
    PRESET_MARGIN = 3, // cells around a preset, which a wide window shows
};

typedef struct Preset {
    const char *name;
    int start[2], end[2]; // in px from the picture's corner
    int radius;
    const char *picture[PRESET_ROWS];
} Preset;

// clang-format off
static const Preset PRESETS[SWEEP_PRESET_COUNT] = {
    {"Ricochet", {20, 130}, {185, 25}, 8,
     {"....#", "...#.", ".....", "..#..", ".....", ".....", "....#", "....."}},
    {"Tunnelling", {60, 138}, {130, 34}, 8,
     {".....", ".....", ".....", ".###.", ".....", ".....", ".....", "....."}},
    {"Corner", {114, 142}, {132, 62}, 14,
     {".....", ".....", ".....", "..#..", ".....", ".....", ".....", "....."}},
    {"Seam", {96, 132}, {126, 52}, 8,
     {".....", ".....", ".####", ".....", ".....", ".....", ".....", "....."}},
    {"Inner corner", {56, 120}, {176, 30}, 8,
     {".....", ".####", "....#", "....#", "....#", "....#", ".....", "....."}},
};
// clang-format on

static void reset(SweepLab *lab, Field field, int preset) {
    *lab = (SweepLab){.field = field, .preset = preset, .step = INT_MAX};
}

const char *sweep_preset_name(int preset) {
    return PRESETS[preset].name;
}

void sweep_lab_load_preset(SweepLab *lab, int preset) {
    assert(preset >= 0 && preset < SWEEP_PRESET_COUNT);
    const Preset *chosen = &PRESETS[preset];
    Field field = {PRESET_COLS + 2 * PRESET_MARGIN, PRESET_ROWS + 2 * PRESET_MARGIN, FIXED(40),
                   FIXED(20)};
    reset(lab, field, preset);
    for (int row = 0; row < PRESET_ROWS; row++) {
        uint8_t *cells = &lab->cells[(row + PRESET_MARGIN) * field.cols + PRESET_MARGIN];
        for (int col = 0; col < PRESET_COLS; col++) {
            bool brick = chosen->picture[row][col] == '#';
            cells[col] = brick ? LAB_BRICK : BRICK_NONE;
        }
    }
    Vec corner = {PRESET_MARGIN * field.cell_width, PRESET_MARGIN * field.cell_height};
    lab->start = vec_add(corner, (Vec){FIXED(chosen->start[0]), FIXED(chosen->start[1])});
    lab->end = vec_add(corner, (Vec){FIXED(chosen->end[0]), FIXED(chosen->end[1])});
    lab->radius = FIXED(chosen->radius);
    Vec size = {PRESET_COLS * field.cell_width, PRESET_ROWS * field.cell_height};
    lab->view_size = vec_add(size, (Vec){FIXED(24), FIXED(8)});
    lab->view_centre = vec_add(corner, vec_scale(size, FRACTION_ONE / 2));
    lab->brush = vec_add(lab->view_centre, (Vec){0, field.cell_height / 2});
}

static void flip(SweepLab *lab, const uint8_t *cells) {
    size_t cols = lab->field.cols;
    for (int row = 0; row < lab->field.rows; row++) {
        memcpy(lab->cells + row * cols, cells + (lab->field.rows - 1 - row) * cols, cols);
    }
    lab->start.y = field_size(&lab->field).y - lab->start.y;
    lab->end.y = field_size(&lab->field).y - lab->end.y;
}

void sweep_lab_load_bounce(SweepLab *lab, const LabBounce *bounce) {
    reset(lab, bounce->field, NO_PRESET);
    memcpy(lab->cells, bounce->cells, sizeof lab->cells);
    lab->start = bounce->flight.position;
    lab->end = flight_position_at(&bounce->flight, FRACTION_ONE);
    if (bounce->flipped) {
        flip(lab, bounce->cells);
    }
    lab->radius = bounce->flight.radius;
    Fixed size = fixed_max(2 * vec_length(bounce->flight.velocity) + 4 * lab->radius, LEAST_VIEW);
    lab->view_size = (Vec){size, size};
    lab->view_centre = vec_scale(vec_add(lab->start, lab->end), FRACTION_ONE / 2);
    lab->brush = lab->view_centre;
}

Grid sweep_lab_grid(const SweepLab *lab) {
    return field_grid(&lab->field, lab->cells);
}

bool sweep_lab_has_brick(const SweepLab *lab, Vec position) {
    int cell = field_cell_at(&lab->field, position);
    return cell >= 0 && lab->cells[cell] != BRICK_NONE;
}

void sweep_lab_paint(SweepLab *lab, Vec position, bool brick) {
    int cell = field_cell_at(&lab->field, position);
    if (cell >= 0 && brick != sweep_lab_has_brick(lab, position)) {
        lab->cells[cell] = brick ? LAB_BRICK : BRICK_NONE;
        lab->preset = NO_PRESET;
    }
}

void sweep_lab_trace(const SweepLab *lab, SweepTrace *trace) {
    Grid grid = sweep_lab_grid(lab);
    Flight flight = {lab->start, vec_sub(lab->end, lab->start), lab->radius, 0};
    bool found = true;
    for (trace->leg_count = 0; found && trace->leg_count < SWEEP_MAX_HITS; trace->leg_count++) {
        Leg *leg = &trace->legs[trace->leg_count];
        leg->flight = flight;
        found = sweep_find_hit(&grid, &flight, &leg->hit);
        flight_advance(&flight, leg->hit.time);
        flight.velocity = hit_reflect(&leg->hit, flight.velocity);
    }
    trace->finish = flight;
}

int trace_hit_count(const SweepTrace *trace) {
    return trace->leg_count - (trace->legs[trace->leg_count - 1].hit.count == 0);
}

// A last leg that hits nothing has only its lines to show.
int trace_step_count(const SweepTrace *trace) {
    int hits = trace_hit_count(trace);
    return 1 + hits * STEPS_PER_HIT + (trace->leg_count - hits) + 1;
}

static void note_line(void *context, Axis axis, Fixed coordinate, Fraction time) {
    SweepStep *step = context;
    if (step->line_count < MAX_SHOWN_PER_LEG) {
        step->lines[step->line_count++] = (CrossedLine){axis, coordinate, time};
    }
}

static void note_candidate(void *context, Contact contact, Fraction time) {
    SweepStep *step = context;
    for (int i = 0; i < step->candidate_count; i++) {
        SweepCandidate *known = &step->candidates[i];
        if (known->contact.col == contact.col && known->contact.row == contact.row) {
            return;
        }
    }
    if (step->candidate_count < MAX_SHOWN_PER_LEG) {
        step->candidates[step->candidate_count++] = (SweepCandidate){contact, time};
    }
}

void sweep_lab_step(const SweepLab *lab, const SweepTrace *trace, SweepStep *step) {
    int last = trace_step_count(trace) - 1;
    *step = (SweepStep){.number = lab->step < last ? lab->step : last, .kind = STEP_PATH};
    if (step->number == last) {
        step->kind = STEP_RESULT;
        step->leg = trace->leg_count - 1;
    } else if (step->number > 0) {
        step->kind = STEP_LINES + (step->number - 1) % STEPS_PER_HIT;
        step->leg = (step->number - 1) / STEPS_PER_HIT;
    }
    Grid grid = sweep_lab_grid(lab);
    SweepObserver observer = {step, note_line, note_candidate};
    Hit hit;
    sweep_observe(&grid, &trace->legs[step->leg].flight, &observer, &hit);
}

// The end of the path, measured from a cell's corner.
static Vec end_from_cell(const SweepLab *lab, int col, int row) {
    return vec_sub(lab->end, (Vec){col * lab->field.cell_width, row * lab->field.cell_height});
}

bool sweep_lab_ends_in(const SweepLab *lab, int col, int row) {
    Grid one = sweep_lab_grid(lab);
    one.cells += row * one.cols + col;
    one.cols = one.rows = 1;
    return grid_overlaps(&one, end_from_cell(lab, col, row), lab->radius);
}

NaiveResult sweep_lab_naive(const SweepLab *lab) {
    NaiveResult result = {.velocity = vec_sub(lab->end, lab->start)};
    for (int row = 0; row < lab->field.rows; row++) {
        for (int col = 0; col < lab->field.cols; col++) {
            if (!sweep_lab_ends_in(lab, col, row)) {
                continue;
            }
            Vec end = end_from_cell(lab, col, row);
            Fixed depth_x = fixed_min(end.x, lab->field.cell_width - end.x);
            Fixed depth_y = fixed_min(end.y, lab->field.cell_height - end.y);
            Fixed *reversed = depth_x < depth_y ? &result.velocity.x : &result.velocity.y;
            *reversed = -*reversed;
            result.overlaps++;
        }
    }
    return result;
}
