// The cues and the pictures of smashes, multipliers, bonuses and a duel's bricks.
#include "client/board/descriptions.h"
#include "client/view/bonuses.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "common/game/upgrades.h"
#include "tests/look/photo.h"
#include "tests/support/board_point.h"

#include <string.h>

static Photo before, after;

static void shoot(Studio *studio, Photo *photo) {
    studio_draw(studio);
    photo_take(photo, studio->canvas);
}

static int changes_in(Studio *studio, Rect area) {
    shoot(studio, &after);
    return photo_changes(&before, &after, area);
}

static BoardLayout layout_of(const Studio *studio) {
    return board_layout(studio->canvas, canvas_bounds(studio->canvas), &studio->view);
}

static Scene *start_in_play(Studio *studio, Mode mode) {
    studio_start(studio, mode, 2, 1, 0);
    studio->view.scene.status.phase = PHASE_PLAY;
    studio->view.scene.tick = 1000;
    cues_track(&studio->cues, &studio->view);
    return &studio->view.scene;
}

static int count_cues(const View *view, CueKind kind) {
    int count = 0;
    for (int i = 0; i < view->cue_count; i++) {
        count += view->cues[i].kind == kind;
    }
    return count;
}

static int next_cues(Studio *studio, CueKind kind) {
    cues_track(&studio->cues, &studio->view);
    return count_cues(&studio->view, kind);
}

static void each_smash_and_wave_of_a_duel_is_cued_once(void **state) {
    Studio *studio = *state;
    studio_start(studio, MODE_DUEL, 2, 0, 0);
    const Scene *scene = &studio->view.scene;
    int smashes = 0, warnings = 0, waves = 0;
    for (int tick = 0; tick < 90 * TICK_RATE; tick++) {
        studio_play(studio, 1);
        smashes += count_cues(&studio->view, CUE_SMASH);
        warnings += count_cues(&studio->view, CUE_WAVE_WARNING);
        waves += count_cues(&studio->view, CUE_WAVE);
    }
    assert_true(smashes > 0 && waves > 0);
    assert_int_equal(smashes, scene->players[0].smashes + scene->players[1].smashes);
    assert_int_equal(waves, scene->status.wave);
    assert_int_equal(warnings, waves + (scene->status.wave_at != 0));
}

static void a_correction_does_not_repeat_a_mistime(void **state) {
    Studio *studio = *state;
    Player *player = &start_in_play(studio, MODE_COOP)->players[0];
    player->swing = SWING_LATE;
    player->swing_at = 900;
    assert_int_equal(next_cues(studio, CUE_MISTIME), 1);
    player->swing_at += 2;
    assert_int_equal(next_cues(studio, CUE_MISTIME), 0);
    player->swing_at += SWING_RECOVERY;
    assert_int_equal(next_cues(studio, CUE_MISTIME), 1);
}

static void combo_spent_on_a_rescue_is_not_cued_as_lost(void **state) {
    Studio *studio = *state;
    Scene *scene = start_in_play(studio, MODE_COOP);
    scene->players[0].multiplier = 3;
    assert_int_equal(next_cues(studio, CUE_COMBO_RISE), 1);
    scene->players[0].multiplier = 2;
    scene->effects[0] = (Effect){EXTRA_RESCUE, 2, 0, scene->tick + 20, scene->tick + 260};
    assert_int_equal(next_cues(studio, CUE_COMBO_FALL), 0);
    assert_int_equal(count_cues(&studio->view, CUE_RESCUE), 1);
    assert_int_equal(next_cues(studio, CUE_RESCUE), 0);
    scene->tick += TICK_RATE;
    scene->players[0].multiplier = 1;
    assert_int_equal(next_cues(studio, CUE_COMBO_FALL), 1);
}

// How much a ball that is `ticks` from the paddle differs under the old rules, which have no ring.
static int ring_pixels(Studio *studio, int ticks, float within) {
    Scene *scene = start_in_play(studio, MODE_COOP);
    Player *player = &scene->players[0];
    Vec at = {player->x, player->line - BALL_RADIUS - ticks * FIXED(5)};
    scene->balls[0] = (Ball){{1, at, {0, FIXED(5)}}, .radius = BALL_RADIUS};
    shoot(studio, &before);
    player->multiplier = 0;
    BoardLayout layout = layout_of(studio);
    return changes_in(studio, rect_around(board_point(&layout, at), 2 * within, 2 * within));
}

static void a_ring_closes_on_a_ball_as_it_lands(void **state) {
    Studio *studio = *state;
    assert_int_equal(ring_pixels(studio, 50, 70), 0);
    assert_true(ring_pixels(studio, 18, 40) > 100);
    assert_int_equal(ring_pixels(studio, 18, 15), 0);
    assert_true(ring_pixels(studio, SMASH_WINDOW / 2, 15) > 100);
}

static void bonuses_count_up_to_the_real_score(void **state) {
    Scene *scene = start_in_play(*state, MODE_COOP);
    scene->players[0].score = 9400;
    scene->players[0].speed_bonus = 3400;
    scene->players[0].clean_bonus = 5000;
    scene->players[1].score = 50;
    scene->status.phase = PHASE_LEVEL_CLEAR;
    scene->status.cleared_at = scene->tick;
    assert_int_equal(counted_team_score(scene), 1050);
    for (int32_t last = 0; bonuses_are_shown(scene); scene->tick++) {
        assert_in_range(counted_team_score(scene), last, 9450);
        last = counted_team_score(scene);
    }
    scene->tick--;
    assert_int_equal(counted_team_score(scene), 9450);
}

static void a_duel_shows_its_charge_and_the_coming_wave(void **state) {
    Studio *studio = *state;
    Scene *scene = start_in_play(studio, MODE_DUEL);
    for (int cell = 0; cell < SCENE_CELLS; cell++) {
        scene->cells[cell] = scene->cells[cell] == BRICK_BORDER ? BRICK_BORDER : BRICK_NONE;
    }
    Rect field = layout_of(studio).field;
    shoot(studio, &before);
    scene->status.charge[SIDE_BOTTOM] = CHARGE_FOR_GOAL * 9 / 10;
    assert_true(changes_in(studio, field) > 500);
    shoot(studio, &before);
    scene->status.wave_at = scene->tick + WAVE_WARNING / 2;
    assert_true(changes_in(studio, field) > 1000);
}

static void the_stand_in_is_shown_for_as_long_as_it_plays(void **state) {
    Studio *studio = *state;
    start_in_play(studio, MODE_COOP);
    studio_play(studio, 20 * TICK_RATE);
    shoot(studio, &before);
    studio->info.stood_in_for = true;
    assert_true(changes_in(studio, layout_of(studio).field) > 500);
}

static void every_extra_and_kind_of_brick_is_described(void **state) {
    (void)state;
    for (int code = 1; code < EXTRA_CODES; code++) {
        if (extra_is_in_files(code) && extra_kind(code)->points == 0) {
            assert_string_not_equal(extra_description(code), "");
        }
        int described = 0;
        for (const DescribedBrick *brick = DESCRIBED_BRICKS; brick->code != BRICK_NONE; brick++) {
            described += strcmp(brick_kind(brick->code)->name, brick_kind(code)->name) == 0;
        }
        if (brick_kind(code)->traits & BRICK_IN_FILES) {
            assert_int_equal(described, 1);
        }
    }
}

static void a_hint_gives_way_to_a_popup_on_it(void **state) {
    Studio *studio = *state;
    Scene *scene = start_in_play(studio, MODE_COOP);
    Rect field = layout_of(studio).field;
    for (int covered = 0; covered < 2; covered++) {
        studio->info.move_hint = NULL;
        shoot(studio, &before);
        studio->info.move_hint = "Mouse";
        assert_int_equal(changes_in(studio, field) == 0, covered);
        Vec size = field_size(&scene->field);
        studio->view.cue_count = 1;
        studio->view.cues[0] = (Cue){CUE_MISTIME, {size.x / 2, size.y / 100 * 79}, 0, SWING_LATE};
        board_update(studio->board, &studio->view, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_smash_and_wave_of_a_duel_is_cued_once),
        cmocka_unit_test(a_correction_does_not_repeat_a_mistime),
        cmocka_unit_test(combo_spent_on_a_rescue_is_not_cued_as_lost),
        cmocka_unit_test(a_ring_closes_on_a_ball_as_it_lands),
        cmocka_unit_test(bonuses_count_up_to_the_real_score),
        cmocka_unit_test(a_duel_shows_its_charge_and_the_coming_wave),
        cmocka_unit_test(the_stand_in_is_shown_for_as_long_as_it_plays),
        cmocka_unit_test(a_hint_gives_way_to_a_popup_on_it),
        cmocka_unit_test(every_extra_and_kind_of_brick_is_described),
    };
    return cmocka_run_group_tests(tests, photo_open_studio, photo_close_studio);
}
