#include "client/netcode/clock.h"

#include <assert.h>
#include <math.h>

// All in ticks. The margin is how early input is meant to reach the server, and the buffer is how
// far `confirmed` trails arriving snapshots. Each covers the worst recent delay, within bounds.
#define MIN_MARGIN 1.5
#define FIRST_MARGIN 3.0
#define MAX_MARGIN 8.0
// All lead comes out of the time that a player has to react, so a long round trip gets less margin.
#define LEAD_BUDGET 20.0
#define MIN_BUFFER 3.0
#define MAX_BUFFER 7.0
#define PEAK_DECAY (1.0 / 300)
#define MAX_INPUT_LEAD 52.0
// An error above this is no jitter: something has changed, and a clock jumps or starts afresh.
#define LARGE_ERROR 8.0
// How long prediction goes on when snapshots stop. It outlasts the server's longest wait for a
// player's input, and some lost snapshots on top.
#define MAX_EXTRAPOLATION 40.0
// How much `confirmed` makes up for by running fast once they resume. It skips any more.
#define MAX_BACKLOG 44.0
#define OUTLIERS_TO_RESET 6

static double clamp(double value, double lowest, double highest) {
    return fmin(fmax(value, lowest), highest);
}

static double margin(const NetClock *clock) {
    double affordable = clamp(LEAD_BUDGET - clock->input_lead, FIRST_MARGIN, MAX_MARGIN);
    return clamp(clock->extra_lead, MIN_MARGIN, affordable);
}

static double buffer_ticks(const NetClock *clock) {
    return clock->fixed_buffer > 0 ? clock->fixed_buffer
                                   : clamp(clock->longest_wait, MIN_BUFFER, MAX_BUFFER);
}

static double arriving_tick(const NetClock *clock, double real) {
    return real + clock->arrival_offset;
}

void net_clock_start(NetClock *clock, double real, Tick tick, double round_trip,
                     double fixed_buffer) {
    *clock = (NetClock){
        .real = real,
        .newest = tick,
        .confirmed = tick,
        .arrival_offset = tick - real,
        .fixed_buffer = fixed_buffer,
        .input_lead = fmin(round_trip + 1, MAX_INPUT_LEAD),
        .extra_lead = FIRST_MARGIN,
    };
    clock->predicted = tick + clock->input_lead + margin(clock);
}

// Delay only ever makes a snapshot late, so an early one is believed at once and a late one barely.
// Many late ones over a stretch of time mean that the server has stalled and lost that time.
static void observe_arrival(NetClock *clock, double real, Tick tick) {
    double lateness = arriving_tick(clock, real) - tick;
    if (lateness <= LARGE_ERROR) {
        clock->longest_wait =
            fmax(clock->longest_wait, fmin(arriving_tick(clock, real) - clock->newest, MAX_BUFFER));
        clock->arrival_offset -= lateness < 0 ? lateness : lateness / 64;
        clock->late_snapshots = 0;
        return;
    }
    if (clock->late_snapshots++ == 0) {
        clock->late_since = real;
    }
    clock->measurable_from = (Tick)clock->predicted + 2;
    if (clock->late_snapshots >= OUTLIERS_TO_RESET && real - clock->late_since > LARGE_ERROR) {
        clock->arrival_offset -= lateness;
        clock->late_snapshots = 0;
    }
}

// Input that was sent 9 ticks ahead and arrived 2 early needed a lead of 7. That stays true however
// the clock has been steered since, so acting on an old measurement cannot make the clock swing.
static void observe_lead(NetClock *clock, const SnapshotHeader *snapshot) {
    Tick input = snapshot->tick + snapshot->lead;
    if (snapshot->lead == MIN_LEAD || input < clock->measurable_from ||
        input > clock->predicted + 1 || input < clock->predicted + 2 - INPUT_LOG_TICKS) {
        return;
    }
    // A message stays the newest until the next arrives, so it may have come earlier than it seems.
    int skipped = clock->skipped[input % INPUT_LOG_TICKS];
    double needed =
        (double)clock->sent_ahead[input % INPUT_LOG_TICKS] - snapshot->lead - skipped / 2.0;
    double error = needed - clock->input_lead;
    // The server bridges one lost message while no ball is near, so that needs no margin.
    double excess = error - (skipped > 0 ? SNAPSHOT_INTERVAL : 0);
    clock->extra_lead = fmax(clock->extra_lead, fmin(excess, MAX_MARGIN));
    clock->lead_outliers = fabs(error) > LARGE_ERROR / 2 ? clock->lead_outliers + 1 : 0;
    if (clock->lead_outliers >= 2 * OUTLIERS_TO_RESET) {
        clock->input_lead = needed;
        clock->lead_outliers = 0;
    } else {
        clock->input_lead += clamp(error, -2, 2) / 16;
    }
    clock->input_lead = clamp(clock->input_lead, 0, MAX_INPUT_LEAD);
}

void net_clock_observe(NetClock *clock, double real, const SnapshotHeader *snapshot) {
    assert(snapshot->tick > clock->newest);
    observe_arrival(clock, real, snapshot->tick);
    observe_lead(clock, snapshot);
    clock->newest = snapshot->tick;
}

// Runs a clock for `elapsed`, a little fast or slow so that it closes on `goal`.
static double slew(double time, double goal, double elapsed, double max_speedup) {
    double error = goal - (time + elapsed);
    double change = clamp(error / 12, -0.5, max_speedup) * elapsed;
    return time + elapsed + (fabs(change) < fabs(error) ? change : error);
}

void net_clock_advance(NetClock *clock, double real) {
    assert(real >= clock->real);
    double elapsed = real - clock->real;
    clock->real = real;
    clock->longest_wait = fmax(0, clock->longest_wait - elapsed * PEAK_DECAY);
    clock->extra_lead = fmax(0, clock->extra_lead - elapsed * PEAK_DECAY);

    double confirmed =
        slew(clock->confirmed, arriving_tick(clock, real) - buffer_ticks(clock), elapsed, 1.5);
    clock->confirmed = clamp(confirmed, clock->newest - MAX_BACKLOG, clock->newest);

    double ahead = clock->input_lead + margin(clock);
    double goal = arriving_tick(clock, real) + ahead;
    double predicted = slew(clock->predicted, goal, elapsed, 0.25);
    predicted = goal - predicted > LARGE_ERROR ? goal : predicted;
    double furthest = fmin(ahead + MAX_EXTRAPOLATION, CLOCK_SPAN - MAX_BACKLOG - 2);
    predicted = clamp(predicted, clock->newest, clock->newest + furthest);
    clock->predicted = fmax(clock->predicted, predicted);
}

double net_clock_snapshot_wait(const NetClock *clock) {
    return arriving_tick(clock, clock->real) - clock->newest;
}

void net_clock_hold(NetClock *clock, double real) {
    clock->arrival_offset -= real - clock->real;
    clock->real = real;
    clock->confirmed = fmax(clock->confirmed, clock->newest - MAX_BACKLOG);
    clock->predicted = fmax(clock->predicted, clock->newest);
}

void net_clock_input_sent(NetClock *clock, Tick previous, Tick tick) {
    assert(previous < tick);
    clock->skipped[previous % INPUT_LOG_TICKS] =
        (uint8_t)(fmin(tick - previous, SNAPSHOT_INTERVAL) - 1);
    clock->skipped[tick % INPUT_LOG_TICKS] = 0;
    clock->sent_ahead[tick % INPUT_LOG_TICKS] = (float)(tick - arriving_tick(clock, clock->real));
}
