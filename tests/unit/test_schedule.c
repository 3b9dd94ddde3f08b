// When matches tick: at a true rate, spread over the period, and with no race after a stall.
#include "protocol/snapshot/stream.h"
#include "server/match/schedule.h"
#include "tests/support/testing.h"

enum {
    MATCHES = 500,
};

typedef struct Timetable {
    Schedule schedule;
    ScheduleEntry bookings[MATCHES];
    int ticks[MATCHES];
    int burst, largest_burst;
    Micros now;
} Timetable;

static void count_tick(void *context, void *owner, Micros lateness) {
    (void)lateness;
    Timetable *table = context;
    *(int *)owner += SNAPSHOT_INTERVAL;
    table->burst++;
}

static void book_all(Timetable *table, Micros now) {
    *table = (Timetable){.now = now};
    for (int i = 0; i < MATCHES; i++) {
        schedule_add(&table->schedule, &table->bookings[i], &table->ticks[i], now);
    }
}

// Wakes on whole milliseconds, as a libuv timer does.
static void run_for(Timetable *table, Micros span) {
    for (Micros end = table->now + span; table->now < end;) {
        table->now += MILLISECONDS(1);
        table->burst = 0;
        schedule_run(&table->schedule, table->now, count_tick, table);
        if (table->burst > table->largest_burst) {
            table->largest_burst = table->burst;
        }
    }
}

static void matches_that_start_together_tick_apart_at_the_true_rate(void **state) {
    (void)state;
    Timetable table;
    book_all(&table, SECONDS(400 * 24 * 60 * 60));
    run_for(&table, SECONDS(100));
    for (int i = 0; i < MATCHES; i++) {
        assert_int_equal(table.ticks[i], 100 * TICK_RATE);
    }
    assert_in_range(table.largest_burst, 1, MATCHES / SCHEDULE_PHASES + 1);
    assert_int_equal(table.schedule.late_ticks, 0);
}

static void a_short_stall_is_made_up_and_a_long_one_is_skipped(void **state) {
    (void)state;
    Timetable table;
    book_all(&table, SECONDS(1));
    table.now += MILLISECONDS(100);
    run_for(&table, MILLISECONDS(900));
    assert_int_equal(table.ticks[0], TICK_RATE);
    table.now += SECONDS(5);
    run_for(&table, SECONDS(1));
    assert_in_range(table.ticks[0], 2 * TICK_RATE, 2 * TICK_RATE + SNAPSHOT_INTERVAL);
    assert_false(schedule_is_strained(&table.schedule));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_that_start_together_tick_apart_at_the_true_rate),
        cmocka_unit_test(a_short_stall_is_made_up_and_a_long_one_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
