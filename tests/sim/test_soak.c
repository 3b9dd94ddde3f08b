// A short run of what bench-soak does for a day.
#include "tests/sim/scenario.h"
#include "tests/support/soak.h"

static void twenty_rough_minutes_leave_no_loss_leak_desync_or_stuck_room(void **state) {
    (void)state;
    SoakReport report = soak_run(scenario_seed(), 12, SECONDS(1200));
    assert_true(report.crashes > 0 && report.outages > 0);
    assert_true(report.seats_reclaimed > 0 && report.matches_finished > 0 &&
                report.party_seconds > 0);
    assert_true(report.restarts > 0 && report.storage_failures > 0);
    assert_true(report.checked.rooms > 0 && report.checked.scores > 0 && report.checked.bans > 0);
    assert_int_equal(report.desyncs, 0);
    assert_int_equal(report.malformed_messages, 0);
    assert_int_equal(report.lost, 0);
    assert_int_equal(report.desyncs, 0);
    assert_int_equal(report.malformed_messages, 0);
    assert_int_equal(report.left_behind, 0);
    assert_true(report.leaked_bytes <= 0);
    assert_true(soak_passed(&report));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_rough_minutes_leave_no_loss_leak_desync_or_stuck_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
