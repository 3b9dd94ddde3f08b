// The client's clocks against a model of the server, with time counted in ticks.
#include "client/netcode/clock.h"
#include "tests/support/testing.h"

typedef struct Wire {
    NetClock clock;
    int now;
    int up, down;        // delays
    int server_lost;     // ticks that the server has lost to a stall
    bool silent;         // no snapshot arrives
    int lead;            // in the last snapshot
    double largest_step; // of `confirmed`
    Tick sent[4096];     // the newest input sent at each time
} Wire;

static void run(Wire *wire, int ticks) {
    NetClock *clock = &wire->clock;
    for (int end = wire->now + ticks; wire->now < end; wire->now++) {
        int left_server = wire->now - wire->down;
        Tick tick = left_server - wire->server_lost;
        if (!wire->silent && tick % SNAPSHOT_INTERVAL == 0 && tick > clock->newest) {
            wire->lead = wire->sent[left_server - wire->up] - tick;
            int told = wire->lead < MIN_LEAD ? MIN_LEAD : wire->lead;
            net_clock_observe(clock, wire->now, &(SnapshotHeader){.tick = tick, .lead = told});
        }
        NetClock before = *clock;
        net_clock_advance(clock, wire->now);
        assert_true(clock->predicted >= before.predicted && clock->confirmed >= before.confirmed);
        assert_true(clock->confirmed <= clock->newest);
        assert_true(clock->predicted - clock->confirmed < CLOCK_SPAN);
        double step = clock->confirmed - before.confirmed;
        wire->largest_step = step > wire->largest_step ? step : wire->largest_step;

        Tick sent = wire->sent[wire->now] = wire->sent[wire->now - 1];
        Tick newest = (Tick)clock->predicted + 1;
        if (newest / SNAPSHOT_INTERVAL > sent / SNAPSHOT_INTERVAL) {
            wire->sent[wire->now] = newest;
            net_clock_input_sent(clock, sent, newest);
        }
    }
}

static void settle(Wire *wire, int up, int down) {
    *wire = (Wire){.now = 100, .up = up, .down = down};
    net_clock_start(&wire->clock, wire->now, wire->now - down, up + down, 0);
    run(wire, 600);
    wire->largest_step = 0;
}

static void input_arrives_just_in_time(void **state) {
    (void)state;
    const int delays[][2] = {{1, 1}, {8, 8}, {14, 2}, {2, 14}};
    for (int i = 0; i < 4; i++) {
        Wire wire;
        settle(&wire, delays[i][0], delays[i][1]);
        assert_in_range(wire.lead, 0, SNAPSHOT_INTERVAL);
        assert_in_range(wire.clock.newest - wire.clock.confirmed, 0, SNAPSHOT_INTERVAL + 1);
    }
}

static void the_clock_follows_a_change_of_route(void **state) {
    (void)state;
    Wire wire;
    settle(&wire, 2, 2);
    wire.up = 15;
    run(&wire, TICK_RATE * 3 / 2);
    assert_true(wire.lead >= 0);
    wire.up = 2;
    run(&wire, 45 * TICK_RATE);
    assert_in_range(wire.lead, 0, SNAPSHOT_INTERVAL);
}

static void a_burst_of_losses_is_made_up_without_a_jump(void **state) {
    (void)state;
    Wire wire;
    settle(&wire, 5, 5);
    wire.silent = true;
    run(&wire, 20);
    wire.silent = false;
    run(&wire, TICK_RATE);
    assert_true(wire.largest_step <= 2.5);
    assert_in_range(wire.clock.newest - wire.clock.confirmed, 1, 7);
}

static void after_a_server_stall_the_clocks_wait_for_it(void **state) {
    (void)state;
    Wire wire;
    settle(&wire, 5, 5);
    wire.server_lost = 5 * TICK_RATE;
    run(&wire, 8 * TICK_RATE);
    assert_in_range(wire.lead, 0, 2 * SNAPSHOT_INTERVAL);
    assert_true(wire.largest_step <= 2.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_arrives_just_in_time),
        cmocka_unit_test(the_clock_follows_a_change_of_route),
        cmocka_unit_test(a_burst_of_losses_is_made_up_without_a_jump),
        cmocka_unit_test(after_a_server_stall_the_clocks_wait_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
