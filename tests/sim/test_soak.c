// A short run of what bench-soak does for a day.
#include "tests/sim/scenario.h"
#include "tests/support/soak.h"

static void ten_rough_minutes_leave_no_leak_desync_or_stuck_room(void **state) {
    (void)state;
    SoakReport report = soak_run(scenario_seed(), 12, SECONDS(600));
    assert_true(report.crashes > 0 && report.outages > 0);
    assert_true(report.server.seats_reclaimed > 0 && report.server.matches_finished > 0);
    assert_true(soak_passed(&report));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_rough_minutes_leave_no_leak_desync_or_stuck_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
