// What a player can see of a match, checked on the pixels.
#include "client/board/frame.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"
#include "tests/look/photo.h"
#include "tests/support/board_point.h"
#include "tests/support/dice.h"

static Photo before, after;

static void shoot(Studio *studio, Photo *photo) {
    studio_draw(studio);
    photo_take(photo, studio->canvas);
}

static BoardLayout layout_of(const Studio *studio) {
    return board_layout(studio->canvas, canvas_bounds(studio->canvas), &studio->view);
}

static Point place(const Studio *studio, Vec position) {
    BoardLayout layout = layout_of(studio);
    return board_point(&layout, position);
}

// The middle of a paddle's body, `along` px from its centre.
static Point on_paddle(const Studio *studio, int seat, int along) {
    const Player *player = &studio->view.scene.players[seat];
    Fixed y = player->line + side_direction(player->side) * PADDLE_THICKNESS / 2;
    return place(studio, (Vec){player->x + along * FIXED_ONE, y});
}

// A match in play with no particles about, photographed as `before`.
static Scene *frame_match(Studio *studio, Mode mode, int seat) {
    studio_start(studio, mode, 2, 1, seat);
    studio->view.scene.status.phase = PHASE_PLAY;
    board_update(studio->board, &studio->view, 0);
    shoot(studio, &before);
    return &studio->view.scene;
}

static int changes_in(Studio *studio, Rect area) {
    shoot(studio, &after);
    return photo_changes(&before, &after, area);
}

static void show_cue(Studio *studio, Cue cue, int frames) {
    studio->view.cues[0] = cue;
    for (int frame = 0; frame <= frames; frame++) {
        studio->view.cue_count = frame == 0;
        board_update(studio->board, &studio->view, 1.0f / TICK_RATE);
    }
}

static void nothing_covers_a_ball_in_the_fullest_world(void **state) {
    Studio *studio = *state;
    for (int frame = 0; frame < 40; frame++) {
        studio_show_fullest(studio, frame);
        board_update(studio->board, &studio->view, 1.0f / TICK_RATE);
    }
    Scene *scene = &studio->view.scene;
    for (Phase phase = PHASE_COUNTDOWN; phase <= PHASE_OVER; phase++) {
        scene->status.phase = phase;
        for (int i = 0; i < SCENE_BALLS; i++) {
            scene->balls[i].body.position =
                (Vec){(80 + 30 * i) * FIXED_ONE, (40 + 30 * i) * FIXED_ONE};
        }
        shoot(studio, &after);
        for (int i = 0; i < SCENE_BALLS; i++) {
            Point center = place(studio, scene->balls[i].body.position);
            assert_int_equal(photo_mean_grey(&after, rect_around(center, 5, 5)), 255);
        }
    }
}

static void a_chain_of_blasts_is_never_as_bright_as_a_ball(void **state) {
    Studio *studio = *state;
    frame_match(studio, MODE_COOP, 0);
    Vec center = {FIXED(320), FIXED(340)};
    for (int i = 0; i < 12; i++) {
        show_cue(studio, (Cue){CUE_BRICK_BROKEN, center, NO_SEAT, BRICK_BOMB}, 0);
    }
    shoot(studio, &after);
    int brightest = 0;
    for (int dy = -30; dy <= 30; dy++) {
        Point at = point_add(place(studio, center), 0, (float)dy);
        brightest = SDL_max(brightest, photo_grey(&after, at));
    }
    assert_in_range(brightest, 60, 200);
}

static void darkness_dims_the_bricks_but_not_the_ball_or_the_paddle(void **state) {
    Studio *studio = *state;
    Scene *scene = frame_match(studio, MODE_COOP, 0);
    Rect field = layout_of(studio).field;
    Rect bricks = {field.x + 100, field.y + 60, field.w - 200, 150};
    scene->players[1].look |= PADDLE_IN_DARKNESS;
    assert_int_equal(changes_in(studio, bricks), 0);

    scene->players[0].look |= PADDLE_IN_DARKNESS;
    shoot(studio, &after);
    assert_true(3 * photo_mean_grey(&after, bricks) < photo_mean_grey(&before, bricks));
    assert_int_equal(photo_grey(&after, place(studio, scene->balls[0].body.position)), 255);
    Point paddle = on_paddle(studio, 0, 15);
    assert_int_equal(photo_grey(&after, paddle), photo_grey(&before, paddle));
}

static void your_paddle_is_at_the_bottom_and_the_only_solid_one(void **state) {
    Studio *studio = *state;
    for (int seat = 0; seat < 2; seat++) {
        frame_match(studio, MODE_DUEL, seat);
        Point own = on_paddle(studio, seat, 15);
        Point other = on_paddle(studio, 1 - seat, 15);
        assert_true(own.y > other.y + 300);
        assert_true(photo_grey(&before, own) > 2 * photo_grey(&before, other));
    }
}

static void a_paddle_reacts_to_a_hit_and_settles(void **state) {
    Studio *studio = *state;
    frame_match(studio, MODE_COOP, 0);
    SDL_zeroa(studio->view.scene.balls);
    shoot(studio, &before);
    Rect paddle = rect_around(on_paddle(studio, 0, 0), 120, 30);
    Cue hit = {CUE_RETURN, {FIXED(320), FIXED(100)}, 0, 0};
    show_cue(studio, hit, 4);
    assert_true(changes_in(studio, paddle) > 200);
    show_cue(studio, hit, TICK_RATE);
    assert_int_equal(changes_in(studio, paddle), 0);
}

static void reduced_motion_has_no_shake_shards_or_trails(void **state) {
    Studio *studio = *state;
    Scene *scene = frame_match(studio, MODE_COOP, 0);
    scene->balls[0].look = 0;
    scene->balls[0].body.position = (Vec){FIXED(300), FIXED(340)};
    studio->info.reduced_motion = true;
    shoot(studio, &before);
    for (int step = 10; step >= 0; step--) {
        scene->balls[0].body.position.x = FIXED(300) - step * FIXED(6);
        show_cue(studio, (Cue){CUE_BRICK_BROKEN, {FIXED(200), FIXED(300)}, NO_SEAT, BRICK_BOMB}, 0);
    }
    Rect field = layout_of(studio).field;
    field = (Rect){field.x + 50, field.y + 30, field.w - 100, 400};
    assert_int_equal(changes_in(studio, field), 0);
    studio->info.reduced_motion = false;
    assert_true(changes_in(studio, field) > 1000);
}

static void an_effect_is_announced_at_the_paddle_then_shows_its_time(void **state) {
    Studio *studio = *state;
    Scene *scene = frame_match(studio, MODE_COOP, 0);
    Rect over_paddle = rect_around(point_add(on_paddle(studio, 0, 0), 0, -34), 40, 24);
    Rect list = layout_of(studio).effects;
    list = (Rect){list.x, list.y + 332, list.w, 60};
    scene->effects[0] = (Effect){EXTRA_SLOW, 1, 0, ANNOUNCE_TICKS, 20 * TICK_RATE};
    assert_true(changes_in(studio, over_paddle) > 100);

    scene->tick = ANNOUNCE_TICKS;
    assert_int_equal(changes_in(studio, over_paddle), 0);
    int full = photo_mean_grey(&after, list);
    scene->tick = 17 * TICK_RATE;
    assert_true(changes_in(studio, list) > 100);
    assert_true(photo_mean_grey(&after, list) < full);
    scene->tick = 20 * TICK_RATE;
    assert_int_equal(changes_in(studio, list), 0);
}

static void help_and_first_match_hints_show_and_then_leave(void **state) {
    Studio *studio = *state;
    Scene *scene = frame_match(studio, MODE_COOP, 0);
    Rect words = rect_around(place(studio, (Vec){FIXED(320), FIXED(375)}), 120, 50);
    scene->status.help = HELP_GUN;
    Cue help = {CUE_HELP, {0, 0}, NO_SEAT, HELP_GUN};
    show_cue(studio, help, 20);
    assert_true(changes_in(studio, words) > 200);
    show_cue(studio, help, 4 * TICK_RATE);
    assert_true(changes_in(studio, words) < 50);

    studio->info.move_hint = "Mouse";
    assert_true(changes_in(studio, words) > 200);
    scene->players[0].returns = 3;
    assert_true(changes_in(studio, words) < 50);
}

static void the_graph_plots_a_spike_in_each_measure(void **state) {
    static const NetSample SPIKES[] = {
        {.round_trip_ms = 90}, {.loss = 0.1f}, {.margin_ticks = -2}, {.correction_px = 8}};
    Studio *studio = *state;
    frame_match(studio, MODE_DUEL, 0);
    studio->history = (NetHistory){.count = 2 * (uint64_t)NET_HISTORY};
    studio->info.net_graph = &studio->history;
    shoot(studio, &before);
    for (size_t i = 0; i < SDL_arraysize(SPIKES); i++) {
        studio->history.samples[100] = SPIKES[i];
        assert_true(changes_in(studio, layout_of(studio).effects) > 4);
    }
}

static void a_poor_connection_is_shown_on_the_field(void **state) {
    Studio *studio = *state;
    frame_match(studio, MODE_DUEL, 0);
    shoot(studio, &before);
    studio->info.poor_connection = true;
    assert_true(changes_in(studio, layout_of(studio).field) > 200);
    studio->info.poor_connection = false;
}

static void the_layout_fits_every_window(void **state) {
    static const Rect AREAS[] = {
        {0, 0, 960, 720}, {0, 0, 1280, 720}, {0, 0, 2560, 720}, {0, 0, 960, 1700}};
    Studio *studio = *state;
    for (size_t i = 0; i < MODE_COUNT * SDL_arraysize(AREAS); i++) {
        Rect area = AREAS[i / MODE_COUNT];
        studio_start(studio, (Mode)(i % MODE_COUNT), 2, 0, 1);
        const Player *player = &studio->view.scene.players[1];
        BoardLayout layout = board_layout(studio->canvas, area, &studio->view);
        assert_true(layout.players.x >= 0 && layout.status.x + layout.status.w <= area.w);
        Point corner = board_point(&layout, (Vec){player->lane_right, player->line});
        assert_true(corner.x < layout.status.x && rect_contains(area, corner));
    }
}

// A server or a replay may send any scene that is valid. The sanitizers watch this one.
static void any_valid_scene_can_be_drawn(void **state) {
    static const int32_t VALUES[] = {0, 1, -1, 7, 127, 255, 65536, 40000000, INT32_MAX, INT32_MIN};
    Studio *studio = *state;
    Dice dice = {20};
    print_message("seed %d\n", (int)dice.state);
    int kept = 0;
    for (int round = 0; round < 12; round++) {
        studio_show_fullest(studio, 0);
        Scene *scene = &studio->view.scene;
        for (int i = 0; i < 600; i++) {
            Scene changed = *scene;
            int word =
                dice_between(&dice, 0, (i % 4 ? sizeof changed : offsetof(Scene, balls)) / 4 - 1);
            SDL_memcpy((char *)&changed + 4 * (size_t)word,
                       &VALUES[dice_roll(&dice) % SDL_arraysize(VALUES)], 4);
            if (scene_is_valid(&changed)) {
                *scene = changed;
                kept++;
            }
        }
        cues_track(&studio->cues, &studio->view);
        board_update(studio->board, &studio->view, 1.0f / TICK_RATE);
        shoot(studio, &after);
    }
    assert_true(kept > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_covers_a_ball_in_the_fullest_world),
        cmocka_unit_test(a_chain_of_blasts_is_never_as_bright_as_a_ball),
        cmocka_unit_test(darkness_dims_the_bricks_but_not_the_ball_or_the_paddle),
        cmocka_unit_test(your_paddle_is_at_the_bottom_and_the_only_solid_one),
        cmocka_unit_test(a_paddle_reacts_to_a_hit_and_settles),
        cmocka_unit_test(reduced_motion_has_no_shake_shards_or_trails),
        cmocka_unit_test(an_effect_is_announced_at_the_paddle_then_shows_its_time),
        cmocka_unit_test(help_and_first_match_hints_show_and_then_leave),
        cmocka_unit_test(the_graph_plots_a_spike_in_each_measure),
        cmocka_unit_test(a_poor_connection_is_shown_on_the_field),
        cmocka_unit_test(the_layout_fits_every_window),
        cmocka_unit_test(any_valid_scene_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, photo_open_studio, photo_close_studio);
}
