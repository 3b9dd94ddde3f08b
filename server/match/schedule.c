#include "server/match/schedule.h"

#include "common/base/time.h"
#include "protocol/snapshot/stream.h"

#define TICK_PERIOD (SECONDS(1) / TICK_RATE)

enum {
    TURN_RATE = TICK_RATE / SNAPSHOT_INTERVAL,
    LATE_PERCENT_OF_A_BAD_SECOND = 5,
    STRAINED = 3,
    MAX_STRAIN = 6,
};

_Static_assert(TICK_RATE % SNAPSHOT_INTERVAL == 0, "a second must hold whole turns");
_Static_assert(SECONDS(1) / TURN_RATE >= SCHEDULE_PHASES * PHASE_SPACING, "phases must fit a turn");

static Micros due_time(const Schedule *schedule, int phase) {
    return SECONDS(schedule->phases[phase].next_turn) / TURN_RATE + phase * PHASE_SPACING;
}

static int64_t last_turn_by(Micros now, int phase) {
    return (now - phase * PHASE_SPACING) * TURN_RATE / SECONDS(1);
}

void schedule_add(Schedule *schedule, ScheduleEntry *entry, void *owner, Micros now) {
    if (entry->phase) {
        return;
    }
    int emptiest = 0;
    for (int i = 1; i < SCHEDULE_PHASES; i++) {
        if (schedule->phases[i].count < schedule->phases[emptiest].count) {
            emptiest = i;
        }
    }
    SchedulePhase *phase = &schedule->phases[emptiest];
    if (phase->count++ == 0) {
        phase->next_turn = last_turn_by(now, emptiest) + 1;
    }
    *entry = (ScheduleEntry){.next = phase->entries, .phase = phase, .owner = owner};
    phase->entries = entry;
}

void schedule_remove(ScheduleEntry *entry) {
    if (!entry->phase) {
        return;
    }
    ScheduleEntry **link = &entry->phase->entries;
    while (*link != entry) {
        link = &(*link)->next;
    }
    *link = entry->next;
    entry->phase->count--;
    *entry = (ScheduleEntry){0};
}

// Returns when the next phase is due, and which it is.
static Micros find_next(const Schedule *schedule, int *phase) {
    Micros earliest = NEVER;
    for (int i = 0; i < SCHEDULE_PHASES; i++) {
        if (schedule->phases[i].count > 0 && due_time(schedule, i) < earliest) {
            earliest = due_time(schedule, i);
            *phase = i;
        }
    }
    return earliest;
}

static void run_phase(Schedule *schedule, int index, Micros now, MatchTickFn *tick, void *context) {
    SchedulePhase *phase = &schedule->phases[index];
    Micros lateness = now - due_time(schedule, index);
    int ticks = phase->count * SNAPSHOT_INTERVAL;
    if (lateness > MAX_CATCH_UP) {
        int64_t skipped = last_turn_by(now, index) - phase->next_turn;
        phase->next_turn += skipped;
        schedule->skipped_ticks += skipped * ticks;
    }
    phase->next_turn++;
    schedule->ticks += ticks;
    schedule->late_ticks += lateness > TICK_PERIOD ? ticks : 0;

    ScheduleEntry *next;
    for (ScheduleEntry *entry = phase->entries; entry; entry = next) {
        next = entry->next;
        tick(context, entry->owner, lateness);
    }
}

static void review_strain(Schedule *schedule) {
    uint64_t ticks = schedule->ticks - schedule->reviewed_ticks;
    uint64_t late = schedule->late_ticks - schedule->reviewed_late_ticks;
    schedule->reviewed_ticks = schedule->ticks;
    schedule->reviewed_late_ticks = schedule->late_ticks;
    if (late * 100 > ticks * LATE_PERCENT_OF_A_BAD_SECOND) {
        schedule->strain += schedule->strain < MAX_STRAIN;
    } else {
        schedule->strain -= schedule->strain > 0;
    }
}

void schedule_run(Schedule *schedule, Micros now, MatchTickFn *tick, void *context) {
    int phase = 0;
    while (find_next(schedule, &phase) <= now) {
        run_phase(schedule, phase, now, tick, context);
    }
    if (now >= schedule->review_at) {
        schedule->review_at = now + SECONDS(1);
        review_strain(schedule);
    }
}

Micros schedule_deadline(const Schedule *schedule) {
    return find_next(schedule, &(int){0});
}

bool schedule_is_strained(const Schedule *schedule) {
    return schedule->strain >= STRAINED;
}
