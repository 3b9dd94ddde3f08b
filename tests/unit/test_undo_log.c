// Rewinding a world gives exactly an earlier one, or says that it cannot.
#include "server/match/undo_log.h"
#include "tests/support/dice.h"
#include "tests/support/testing.h"

enum {
    SEED = 16,
    KEPT = 32,
    TURN = 3,
};

static void a_rewound_world_is_exact_or_refused(void **state) {
    (void)state;
    static World worlds[KEPT];
    static UndoLog log;
    Dice dice = {SEED};
    int refused = 0;
    for (int turn = 1; turn < 600; turn++) {
        World *newest = &worlds[turn % KEPT];
        const World *before = &worlds[(turn - 1) % KEPT];
        *newest = *before;
        for (int changes = dice_between(&dice, 0, turn % 200); changes > 0; changes--) {
            ((uint8_t *)newest)[dice_between(&dice, 0, sizeof(World) - 1)]++;
        }
        newest->rules.extras[SCENE_CELLS - 1]++;
        newest->scene.tick = turn * TURN;
        undo_log_add(&log, before, newest);

        for (int back = 1; back < KEPT && back <= turn; back++) {
            World world = *newest;
            if (undo_log_rewind(&log, &world, (turn - back) * TURN)) {
                assert_memory_equal(&world, &worlds[(turn - back) % KEPT], sizeof world);
            } else {
                assert_true(back * (sizeof(World) / UNDO_BLOCK_SIZE + 1) > UNDO_BLOCKS);
                refused++;
            }
        }
        World between = *newest;
        assert_false(undo_log_rewind(&log, &between, turn * TURN - 1));
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_rewound_world_is_exact_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
