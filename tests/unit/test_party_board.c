// One board of a party: creeping rows, the queue, charge, and its summary.
#include <string.h>

#include "client/view/cues.h"
#include "common/game/board_summary.h"
#include "common/game/progress.h"
#include "common/levels/builtin/builtin.h"
#include "tests/unit/court.h"

enum {
    COLS = PARTY_COLS + 2,
    FIRST_COL = (LEVEL_COLS - PARTY_COLS) / 2, // of a level, that a board has
    NEVER = 1000 * SECOND,
};

static Court court;
static Scene *const scene = &court.world.scene;
static RowStatus *const rows = &court.world.scene.rows;

// Past the countdown, with `count` full rows, no ball, and no row of its own on the way.
static void open_board(int count) {
    level_clear(&court.level);
    court_begin(&court, world_config_default(MODE_PARTY));
    for (int row = 1; row <= count; row++) {
        memset(&scene->cells[row * COLS + 1], BRICK_PLAIN_FIRST, PARTY_COLS);
    }
    court.world.rules.state.bricks_left = count * PARTY_COLS;
    memset(scene->balls, 0, sizeof scene->balls);
    court_run(&court, scene->status.phase_ends);
    rows->creeps_at = NEVER;
}

static void creep(void) {
    rows->creeps_at = scene->tick + 1;
    court_run(&court, 1);
    rows->creeps_at = NEVER;
}

static void receive(int count) {
    court.inputs.rows = (uint8_t)count;
    court_run(&court, 1);
    court.inputs.rows = 0;
}

// Breaks the brick with a ball from just below it.
static void knock(int col, int row, int look) {
    Ball *ball = court_throw(&court, col * 40 + 20, row * 20 + 28, 0, -5);
    ball->look = look;
    court_run_until(&court, EVENT_CELL, 5);
    *ball = (Ball){0};
}

static void a_new_row_moves_bricks_down_with_their_extras(void **state) {
    (void)state;
    open_board(6);
    scene->cells[6 * COLS + 3] = BRICK_TOUGH_3;
    court.world.rules.extras[6 * COLS + 3] = EXTRA_GOLD;
    creep();
    assert_int_equal(scene_lowest_row(scene), 7);
    assert_int_equal(scene->cells[7 * COLS + 3], BRICK_TOUGH_3);
    assert_int_equal(court.world.rules.extras[7 * COLS + 3], EXTRA_GOLD);
    assert_int_equal(court.world.rules.state.bricks_left, 7 * PARTY_COLS);
}

static void no_brick_comes_down_on_a_ball(void **state) {
    (void)state;
    open_board(6);
    court_throw(&court, 140, 150, 0, 0.1);
    creep();
    assert_int_equal(scene->cells[7 * COLS + 3], BRICK_NONE);
    assert_int_equal(scene->cells[7 * COLS + 4], BRICK_PLAIN_FIRST);
}

static void every_board_gets_the_same_rows_whatever_rivals_send(void **state) {
    (void)state;
    uint8_t first[COLS];
    open_board(6);
    creep();
    memcpy(first, &scene->cells[COLS], COLS);
    open_board(6);
    receive(1);
    court_run_until(&court, EVENT_ROW, 10 * SECOND);
    creep();
    assert_memory_equal(&scene->cells[COLS], first, COLS);
}

static void bricks_that_reach_the_paddle_end_the_board(void **state) {
    (void)state;
    open_board(PARTY_ROWS - 1);
    creep();
    court_run(&court, SECOND);
    assert_int_equal(scene->status.phase, PHASE_PLAY);
    assert_int_equal(board_danger(scene), TOP_DANGER);
    creep();
    court_run(&court, ANNOUNCE_TICKS);
    assert_int_equal(scene->status.outcome, OUTCOME_TOP_WINS);
}

static void a_board_that_is_about_to_end_can_still_win(void **state) {
    (void)state;
    open_board(PARTY_ROWS);
    creep();
    court.inputs.verdict = OUTCOME_BOTTOM_WINS;
    court_run(&court, ANNOUNCE_TICKS);
    assert_int_equal(scene->status.outcome, OUTCOME_BOTTOM_WINS);
}

static void a_rival_s_row_waits_and_is_announced_before_it_lands(void **state) {
    (void)state;
    open_board(6);
    receive(2);
    assert_int_equal(rows_queued(rows), 2);
    court_run(&court, ROW_QUEUE_TICKS);
    assert_non_null(court_effect(&court, EXTRA_ROW));
    assert_int_equal(board_incoming_rows(scene), 2);
    court_run(&court, ANNOUNCE_TICKS - 1);
    assert_int_equal(scene_lowest_row(scene), 6);
    court_run(&court, 1);
    assert_int_equal(scene_lowest_row(scene), 7);
    assert_int_equal(rows->landed, 1);
    assert_int_equal(board_incoming_rows(scene), 1);
}

static void a_flood_of_rows_cannot_end_a_board_in_half_a_minute(void **state) {
    (void)state;
    builtin_level(MODE_PARTY, 0, &court.level);
    court_begin(&court, world_config_default(MODE_PARTY));
    memset(scene->balls, 0, sizeof scene->balls);
    court.inputs.rows = UINT8_MAX;
    court_run(&court, 30 * SECOND);
    assert_true(rows_queued(rows) >= ROW_QUEUE_SIZE - 1);
    assert_int_equal(scene->status.phase, PHASE_PLAY);
    court_run_until(&court, EVENT_OVER, 45 * SECOND);
}

static void a_full_charge_cancels_a_queued_row_or_else_sends_one(void **state) {
    (void)state;
    open_board(6);
    receive(1);
    rows->charge = ROW_CHARGE - 1;
    knock(2, 6, 0);
    assert_true(rows->cancelled == 1 && rows->sent == 0 && rows_queued(rows) == 0);
    rows->charge = ROW_CHARGE - 1;
    knock(4, 6, 0);
    assert_true(rows->cancelled == 1 && rows->sent == 1 && rows->charge < ROW_CHARGE / 2);
}

static void combos_and_smashes_charge_faster(void **state) {
    (void)state;
    open_board(6);
    knock(2, 6, 0);
    int plain = rows->charge;
    knock(4, 6, BALL_SMASHED);
    assert_true(rows->charge - plain > 2 * plain);
    rows->charge = 0;
    scene->players[0].combo = COMBO_STEP * TOP_MULTIPLIER;
    knock(6, 6, 0);
    assert_true(rows->charge > 2 * plain);
}

static void bricks_that_are_cut_loose_break_and_count(void **state) {
    (void)state;
    open_board(5);
    static const int TAIL[][2] = {{3, 6}, {4, 6}, {4, 7}, {4, 8}, {5, 8}};
    for (int index = 0; index < 5; index++) {
        scene->cells[TAIL[index][1] * COLS + TAIL[index][0]] = BRICK_PLAIN_FIRST;
    }
    scene->cells[5 * COLS + 4] = BRICK_NONE;
    court.world.rules.state.bricks_left += 4;
    knock(3, 6, 0);
    assert_int_equal(scene_lowest_row(scene), 5);
    assert_int_equal(scene->players[0].combo, 5);
}

static void a_board_that_is_nearly_clear_soon_gets_more(void **state) {
    (void)state;
    open_board(1);
    court_run(&court, 5 * SECOND);
    assert_int_equal(scene_lowest_row(scene), 5);
}

static void every_opening_hangs_from_the_top(void **state) {
    (void)state;
    for (int index = 0; index < builtin_set(MODE_PARTY)->level_count; index++) {
        builtin_level(MODE_PARTY, index, &court.level);
        court_begin(&court, world_config_default(MODE_PARTY));
        court.hold_help = true; // which makes each tick look for loose bricks
        court_run(&court, 2);
        assert_int_equal(court.tally[EVENT_CELL], 0);
        assert_true(scene_lowest_row(scene) >= 5);
    }
}

static void a_level_s_lasting_bricks_become_ones_that_break(void **state) {
    (void)state;
    level_clear(&court.level);
    memcpy(&court.level.bricks[0][FIRST_COL], "E#z!v", 5);
    court_begin(&court, world_config_default(MODE_PARTY));
    assert_memory_equal(&scene->cells[COLS + 1], "bbbbb", 5);
}

static void a_resumed_board_keeps_its_bricks_its_queue_and_its_clock(void **state) {
    (void)state;
    open_board(9);
    court_run(&court, 20 * SECOND);
    creep();
    receive(3);
    Scene before = *scene;
    Progress progress = world_progress(&court.world);
    WorldConfig config = world_config_default(MODE_PARTY);
    config.progress = &progress;
    court_begin(&court, config);
    court_run(&court, 3 * SECOND);
    assert_memory_equal(scene->cells, before.cells, SCENE_CELLS);
    assert_int_equal(rows->queue[0] - scene->tick, ROW_QUEUE_TICKS);
    assert_true(rows_queued(rows) == 3 && rows->crept == 1);
    assert_int_equal(scene->status.phase_ends, before.status.phase_ends);
}

static void a_summary_shows_the_board(void **state) {
    (void)state;
    open_board(6);
    knock(1, 6, 0);
    receive(3);
    court_throw(&court, 100, 400, 0, 0);
    BoardSummary summary = board_summary(scene);
    assert_true(summary.bricks[4] == 0x3FF && summary.bricks[5] == 0x3FE && !summary.bricks[6]);
    assert_true(summary.balls[0].x == 25 && summary.balls[0].y == 100 && !summary.balls[1].x);
    assert_int_equal(summary.paddle_x, SUMMARY_WIDTH / 2);
    assert_int_equal(summary.danger, (6 + 3) * TOP_DANGER / PARTY_ROWS);
    assert_true(summary.queued == 3 && summary.lives == 5);
    assert_int_equal(FIXED(SUMMARY_LINE * SUMMARY_UNIT), scene->players[0].line);
    assert_int_equal(FIXED(SUMMARY_HEIGHT * SUMMARY_UNIT), field_size(&scene->field).y);
}

static const View *show(CueTracker *tracker, const Scene *shown) {
    static View view;
    view.scene = *shown;
    cues_track(tracker, &view);
    return &view;
}

static void a_new_row_is_one_cue_even_if_a_correction_repeats_it(void **state) {
    (void)state;
    static CueTracker tracker;
    open_board(6);
    scene->cells[3 * COLS + 3] = BRICK_NONE;
    scene->cells[4 * COLS + 5] = BRICK_TOUGH_3;
    Scene before = *scene;
    show(&tracker, &before);
    creep();
    const View *view = show(&tracker, scene);
    assert_true(view->cue_count == 1 && view->cues[0].kind == CUE_ROW_CREPT);
    assert_int_equal(show(&tracker, &before)->cue_count, 0);
    assert_int_equal(show(&tracker, scene)->cue_count, 0);
    receive(2);
    view = show(&tracker, scene);
    assert_true(view->cues[0].kind == CUE_ROW_QUEUED && view->cues[0].code == 2);
    assert_int_equal(show(&tracker, scene)->cue_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_row_moves_bricks_down_with_their_extras),
        cmocka_unit_test(no_brick_comes_down_on_a_ball),
        cmocka_unit_test(every_board_gets_the_same_rows_whatever_rivals_send),
        cmocka_unit_test(bricks_that_reach_the_paddle_end_the_board),
        cmocka_unit_test(a_board_that_is_about_to_end_can_still_win),
        cmocka_unit_test(a_rival_s_row_waits_and_is_announced_before_it_lands),
        cmocka_unit_test(a_flood_of_rows_cannot_end_a_board_in_half_a_minute),
        cmocka_unit_test(a_full_charge_cancels_a_queued_row_or_else_sends_one),
        cmocka_unit_test(combos_and_smashes_charge_faster),
        cmocka_unit_test(bricks_that_are_cut_loose_break_and_count),
        cmocka_unit_test(a_board_that_is_nearly_clear_soon_gets_more),
        cmocka_unit_test(every_opening_hangs_from_the_top),
        cmocka_unit_test(a_level_s_lasting_bricks_become_ones_that_break),
        cmocka_unit_test(a_resumed_board_keeps_its_bricks_its_queue_and_its_clock),
        cmocka_unit_test(a_summary_shows_the_board),
        cmocka_unit_test(a_new_row_is_one_cue_even_if_a_correction_repeats_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
