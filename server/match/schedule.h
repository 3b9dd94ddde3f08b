// When each running match takes its next turn. A turn runs all the ticks of one snapshot, so a
// world is fetched into the cache once for them. Matches are spread over phases, so their packets
// do not leave in one burst and an update costs only what is due.
#pragma once

#include "common/base/net.h"

enum {
    SCHEDULE_PHASES = 16,
};

#define PHASE_SPACING MILLISECONDS(3)
// A phase that is further behind than this skips the missed ticks instead of racing through them.
#define MAX_CATCH_UP MILLISECONDS(200)

// Lives inside whatever is scheduled. All zeros is off the schedule.
typedef struct ScheduleEntry {
    struct ScheduleEntry *next;
    struct SchedulePhase *phase;
    void *owner;
} ScheduleEntry;

typedef struct SchedulePhase {
    ScheduleEntry *entries;
    int count;
    int64_t next_turn; // counted from the clock's zero, so rounding never adds up
} SchedulePhase;

// All zeros is an empty schedule.
typedef struct Schedule {
    SchedulePhase phases[SCHEDULE_PHASES];
    uint64_t ticks, late_ticks, skipped_ticks;

    Micros review_at;
    uint64_t reviewed_ticks, reviewed_late_ticks;
    int strain; // up one for each second with many late ticks, down one for each other second
} Schedule;

// Adding what is on the schedule, or removing what is not, does nothing.
void schedule_add(Schedule *schedule, ScheduleEntry *entry, void *owner, Micros now);
void schedule_remove(ScheduleEntry *entry);

// Runs one turn. It may remove its own entry, and no other.
typedef void MatchTickFn(void *context, void *owner, Micros lateness);

// Runs every turn that is due, oldest first.
void schedule_run(Schedule *schedule, Micros now, MatchTickFn *tick, void *context);
// NEVER if nothing is scheduled.
Micros schedule_deadline(const Schedule *schedule);
// Whether ticks have kept running late for seconds. One stall, however long, is not enough.
bool schedule_is_strained(const Schedule *schedule);
