// Works both views of the lab through SDL events, and checks their figures against the core.
#include <string.h>

#include "client/app/program.h"
#include "client/app/session.h"
#include "client/screens/lab/lab.h"
#include "client/screens/lab/paddle_view.h"
#include "client/screens/lab/sweep_view.h"
#include "client/ui/frame.h"
#include "tests/desktop/driver.h"
#include "tests/support/bot_match.h"

#define assert_near(a, b, tolerance) assert_true(fabs((double)(a) - (b)) <= (tolerance))
#define assert_vec_equal(a, b) (assert_int_equal((a).x, (b).x), assert_int_equal((a).y, (b).y))

static int open_lab(void **state) {
    *state = driver_open("--lab");
    return 0;
}

static int close_lab(void **state) {
    driver_close(*state);
    return 0;
}

static Lab *lab_of(Driver *driver) {
    assert_ptr_equal(app_screen(driver_app(driver)), &LAB_SCREEN);
    return driver_screen_state(driver);
}

static void press(Driver *driver, SDL_Scancode key, int times) {
    for (int i = 0; i < times; i++) {
        driver_key(driver, key);
    }
}

static void tab_to(Driver *driver, const char *label) {
    for (int i = 0; strcmp(ui_focused_label(driver_app(driver)->ui), label) != 0; i++) {
        assert_true(i < MAX_WIDGETS);
        driver_key(driver, SDL_SCANCODE_TAB);
    }
}

static void slide_to_top(Driver *driver, const char *label) {
    Rect slider = driver_widget(driver, label);
    driver_drag(driver, rect_center(slider), rect_right(slider, 1));
}

static Vec core_exit(const PaddleLab *lab, PaddleRuleKind kind) {
    PaddleRule rule = lab->rule;
    rule.kind = kind;
    Paddle paddle = {.half_width = lab->half_width, .facing = FACING_UP};
    Flight flight = {{lab->offset, 0}, lab->entry, lab->radius, 0};
    return paddle_bounce(&rule, &paddle, &flight);
}

static void assert_exits_match_the_core(const PaddleLab *lab) {
    for (int kind = 0; kind < PADDLE_RULE_COUNT; kind++) {
        assert_vec_equal(paddle_lab_exit(lab, kind, lab->offset), core_exit(lab, kind));
    }
}

static void dragging_sets_the_velocity_and_the_contact(void **state) {
    Driver *driver = *state;
    PaddleLab *lab = &lab_of(driver)->paddle;
    PaddleDiagram diagram = paddle_diagram_layout(lab, driver_widget(driver, "classic diagram"));
    driver_drag(driver, camera_point(diagram.velocities, (Vec){-lab->entry.x, -lab->entry.y}),
                camera_point(diagram.velocities, (Vec){FIXED(6), FIXED(-8)}));
    assert_near(to_float(lab->entry.x), -6, 0.2);
    assert_near(to_float(lab->entry.y), 8, 0.2);
    assert_near(degrees_of(lab->entry), -36.9, 1);
    assert_near(speed_of(lab->entry), 10, 0.2);
    assert_exits_match_the_core(lab);

    Point paddle = camera_point(diagram.bodies, (Vec){-lab->offset, lab->radius + FIXED(4)});
    driver_drag(driver, paddle, rect_right(diagram.well, 1));
    assert_int_equal(lab->offset, -lab->half_width);
    assert_exits_match_the_core(lab);

    driver_drag(driver, rect_center(diagram.well), point_add(diagram.bodies.origin, 400, 200));
    assert_true(lab->entry.y > 0);
    assert_true(vec_length(lab->entry) <= lab->rule.max_speed + 1);
}

static bool is_painted(const SDL_Surface *picture, const Canvas *canvas, Point at, Color color) {
    Point pixel = canvas_to_window(canvas, at);
    const uint8_t *row = (const uint8_t *)picture->pixels + (ptrdiff_t)pixel.y * picture->pitch;
    uint32_t value;
    memcpy(&value, row + (ptrdiff_t)pixel.x * sizeof value, sizeof value);
    Uint8 r;
    Uint8 g;
    Uint8 b;
    SDL_GetRGB(value, picture->format, &r, &g, &b);
    return fabs(r - 255.0 * color.r) + fabs(g - 255.0 * color.g) + fabs(b - 255.0 * color.b) < 24;
}

// The fan is fainter than the arrow, so only the arrow's head has the rule's full colour.
static void each_arrow_is_drawn_to_the_exit_that_the_core_gives(void **state) {
    Driver *driver = *state;
    App *app = driver_app(driver);
    const PaddleLab *lab = &lab_of(driver)->paddle;
    Rect plot = paddle_plot_area(driver_widget(driver, "Exit angle"));
    driver_click_at(driver, rect_right(plot, plot.w / 4));
    assert_near(to_float(lab->offset), to_float(paddle_lab_reach(lab)) / 2, 0.5);

    driver_frames(driver, 30);
    SDL_Surface *picture = driver_capture(driver);
    for (int kind = 0; kind < PADDLE_RULE_COUNT; kind++) {
        Rect card =
            driver_widget(driver, kind == PADDLE_RULE_EDGE ? "edge diagram" : "classic diagram");
        Camera camera = paddle_diagram_layout(lab, card).velocities;
        Vec exit = core_exit(lab, kind);
        Vec head = vec_with_length(exit, to_fixed(7 / camera.zoom));
        Color color = paddle_rule_color(kind);
        assert_true(
            is_painted(picture, app->canvas, camera_point(camera, vec_sub(exit, head)), color));
        assert_false(
            is_painted(picture, app->canvas, camera_point(camera, vec_add(exit, head)), color));
    }
    SDL_FreeSurface(picture);
}

static void every_parameter_has_a_slider_and_is_copied(void **state) {
    Driver *driver = *state;
    PaddleLab *lab = &lab_of(driver)->paddle;
    for (int kind = 0; kind < PADDLE_RULE_COUNT; kind++) {
        driver_click(driver, paddle_rule_name(kind));
        driver_click(driver, "Reset");
        for (int i = PADDLE_PARAMETER_COUNT - 1; i >= 0; i--) {
            const PaddleParameter *parameter = &PADDLE_PARAMETERS[i];
            if (paddle_rule_uses(kind, parameter)) {
                slide_to_top(driver, parameter->name);
                assert_int_equal(paddle_rule_get(&lab->rule, parameter), parameter->high);
                assert_exits_match_the_core(lab);
            }
        }
        driver_key(driver, SDL_SCANCODE_C);
        char *text = SDL_GetClipboardText();
        PaddleRule copied;
        char error[PADDLE_RULE_TEXT_SIZE];
        assert_true(paddle_rule_parse(text, &copied, error, sizeof error));
        SDL_free(text);
        assert_int_equal(copied.kind, kind);
        assert_memory_equal(&copied, &lab->rule, sizeof copied);
    }
}

static void the_keyboard_alone_works_the_paddle_view(void **state) {
    Driver *driver = *state;
    PaddleLab *lab = &lab_of(driver)->paddle;
    PaddleLab before = *lab;
    driver_key(driver, SDL_SCANCODE_RETURN);
    press(driver, SDL_SCANCODE_UP, 4);
    assert_vec_equal(lab->entry, vec_add(before.entry, (Vec){0, FIXED(1)}));
    driver_key(driver, SDL_SCANCODE_RETURN);
    press(driver, SDL_SCANCODE_LEFT, 7);
    assert_int_equal(lab->offset, lab->half_width);
    driver_key(driver, SDL_SCANCODE_ESCAPE); // lets go, and stays in the lab

    tab_to(driver, "bite");
    press(driver, SDL_SCANCODE_LEFT, 5);
    assert_int_equal(lab_of(driver)->paddle.rule.bite, FIXED(0.7));
    assert_exits_match_the_core(lab);
}

static void a_gamepad_alone_works_the_paddle_view(void **state) {
    Driver *driver = *state;
    PaddleLab *lab = &lab_of(driver)->paddle;
    PaddleLab before = *lab;
    driver_plug(driver, true);
    driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    driver_stick(driver, 1);
    driver_stick(driver, 0);
    assert_vec_equal(lab->entry, vec_sub(before.entry, (Vec){FIXED(0.25), 0}));
    driver_button(driver, SDL_CONTROLLER_BUTTON_B);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_int_equal(lab->offset, before.offset - FIXED(2));

    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_UP);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_memory_not_equal(&lab->rule, &before.rule, sizeof before.rule);
    assert_exits_match_the_core(lab);
    driver_button(driver, SDL_CONTROLLER_BUTTON_Y);
    assert_true(driver_says(driver, "Paddle rule copied"));
}

static void the_lab_starts_from_the_rule_on_the_command_line(void **state) {
    Driver *driver = *state;
    driver_restart(driver, "--lab --paddle-rule Classic,limit=15.5");
    driver_key(driver, SDL_SCANCODE_C);
    char *text = SDL_GetClipboardText();
    assert_string_equal(text, "classic,turn=45,limit=15.5,gain=0.5,min=4,max=12");
    SDL_free(text);
}

static void one_key_plays_the_rule_and_comes_back_to_it(void **state) {
    Driver *driver = *state;
    App *app = driver_app(driver);
    slide_to_top(driver, "boost");
    PaddleRule tuned = lab_of(driver)->paddle.rule;
    driver_key(driver, SDL_SCANCODE_P);
    driver_await_title(driver, "Match");
    assert_string_equal(session_state(app->session)->room.settings.paddle_rule,
                        "edge,neutral=0.5,lean=0.07,floor=0.35,cap=0.94,bite=0.75,boost=1,"
                        "calm=0.25,min=4,max=12");
    driver_key(driver, SDL_SCANCODE_ESCAPE);
    driver_click(driver, "Leave");
    driver_await_title(driver, "Bounce lab");
    assert_memory_equal(&lab_of(driver)->paddle.rule, &tuned, sizeof tuned);
}

static void open_sweep(Driver *driver, const char *preset, SweepTrace *trace) {
    driver_click(driver, "Sweep");
    driver_click(driver, preset);
    sweep_lab_trace(&lab_of(driver)->sweep, trace);
}

static void presets_show_what_the_end_point_test_gets_wrong(void **state) {
    static const struct {
        const char *preset;
        int contacts, flip_x, flip_y; // a flip of 0 is a turn by some other angle
        const char *naive;
    } CASES[] = {
        {"Tunnelling", 1, 1, -1, "Passes through"},
        {"Corner", 1, 0, 0, "Turns the wrong way"},
        {"Seam", 2, 1, -1, "Carries on"},
        {"Inner corner", 2, -1, -1, "Turns the wrong way"},
    };
    Driver *driver = *state;
    const SweepLab *lab = &lab_of(driver)->sweep;
    for (size_t i = 0; i < SDL_arraysize(CASES); i++) {
        SweepTrace trace;
        open_sweep(driver, CASES[i].preset, &trace);
        const Leg *leg = &trace.legs[0];
        assert_int_equal(trace_hit_count(&trace), 1);
        assert_int_equal(leg->hit.count, CASES[i].contacts);
        if (CASES[i].flip_x) {
            assert_int_equal(trace.finish.velocity.x, CASES[i].flip_x * leg->flight.velocity.x);
            assert_int_equal(trace.finish.velocity.y, CASES[i].flip_y * leg->flight.velocity.y);
        } else {
            assert_true(leg->hit.contacts[0].normal.x && leg->hit.contacts[0].normal.y);
        }
        assert_string_equal(caption_for_naive(lab, &trace, sweep_lab_naive(lab)).heading,
                            CASES[i].naive);
    }
}

static SweepStep next_step(Driver *driver, const SweepTrace *trace, SweepStepKind expected) {
    driver_click(driver, "Next step");
    SweepStep step;
    sweep_lab_step(&lab_of(driver)->sweep, trace, &step);
    assert_int_equal(step.kind, expected);
    return step;
}

// The ball starts 42 px below touching the first of three bricks, and rises 105 px in the tick.
static void steps_go_through_lines_candidates_hit_and_remainder(void **state) {
    Driver *driver = *state;
    SweepTrace trace;
    open_sweep(driver, "Ricochet", &trace);
    next_step(driver, &trace, STEP_PATH);
    SweepStep step = next_step(driver, &trace, STEP_LINES);
    assert_int_equal(step.line_count, 6 + 4);
    assert_near(share_of_tick(step.lines[0].time), 2.0 / 105, 1e-8);

    step = next_step(driver, &trace, STEP_CANDIDATES);
    assert_int_equal(step.candidate_count, 3);
    Fraction least = FRACTION_ONE;
    for (int i = 0; i < step.candidate_count; i++) {
        least = SDL_min(least, step.candidates[i].time);
    }
    Grid grid = sweep_lab_grid(&lab_of(driver)->sweep);
    Hit hit;
    assert_true(sweep_find_hit(&grid, &trace.legs[0].flight, &hit));
    assert_int_equal(least, hit.time);

    step = next_step(driver, &trace, STEP_EARLIEST);
    assert_non_null(strstr(caption_for_step(&trace, &step).text, "t = 0.400"));
    step = next_step(driver, &trace, STEP_REMAINDER);
    assert_non_null(strstr(caption_for_step(&trace, &step).text, "= 117.3 px"));
    assert_int_equal(next_step(driver, &trace, STEP_LINES).leg, 1);
}

static void the_pointer_paints_bricks_and_moves_the_path(void **state) {
    Driver *driver = *state;
    SweepLab *lab = &lab_of(driver)->sweep;
    SweepTrace trace;
    open_sweep(driver, "Corner", &trace);
    driver_click(driver, "Clear bricks");
    Rect cards = driver_widget(driver, "Bricks and path");
    Camera camera = sweep_pane_layout(lab, rect_column(cards, 0, 2)).camera;
    driver_drag(driver, camera_point(camera, lab->start),
                camera_point(camera, (Vec){FIXED(220), FIXED(200)}));
    driver_drag(driver, camera_point(camera, lab->end),
                camera_point(camera, (Vec){FIXED(220), FIXED(70)}));
    driver_drag(driver, camera_point(camera, (Vec){FIXED(140), FIXED(110)}),
                camera_point(camera, (Vec){FIXED(300), FIXED(110)}));
    slide_to_top(driver, "Radius");

    sweep_lab_trace(lab, &trace);
    assert_int_equal(trace_hit_count(&trace), 1);
    assert_int_equal(trace.legs[1].flight.position.y, FIXED(120) + SWEEP_LAB_MOST_RADIUS);
    assert_near(to_float(trace.finish.position.y), 210, 1);

    camera = sweep_pane_layout(lab, rect_column(cards, 1, 2)).camera;
    driver_drag(driver, camera_point(camera, (Vec){FIXED(300), FIXED(110)}),
                camera_point(camera, (Vec){FIXED(180), FIXED(110)}));
    sweep_lab_trace(lab, &trace);
    assert_int_equal(trace_hit_count(&trace), 0);
    assert_true(sweep_lab_has_brick(lab, (Vec){FIXED(140), FIXED(110)}));
}

static void a_gamepad_alone_works_the_sweep_view(void **state) {
    Driver *driver = *state;
    SweepLab *lab = &lab_of(driver)->sweep;
    SweepLab before = *lab;
    driver_plug(driver, true);
    driver_button(driver, SDL_CONTROLLER_BUTTON_BACK);
    driver_button(driver, SDL_CONTROLLER_BUTTON_Y);
    assert_int_equal(lab->step, 0);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_UP);
    driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    assert_vec_equal(lab->start, vec_add(before.start, (Vec){FIXED(2), 0}));
    assert_vec_equal(lab->end, vec_add(before.end, (Vec){0, FIXED(2)}));
    driver_button(driver, SDL_CONTROLLER_BUTTON_A);
    driver_button(driver, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_false(sweep_lab_has_brick(lab, lab->brush));
    driver_button(driver, SDL_CONTROLLER_BUTTON_START);
    assert_true(sweep_lab_has_brick(lab, vec_sub(before.brush, (Vec){FIXED(40), 0})));
}

// The game's rules may change a return's speed, but not its angle.
static void assert_return_agrees(const LabBounce *bounce) {
    PaddleLab lab;
    paddle_lab_init(&lab, paddle_rule_default());
    paddle_lab_load_bounce(&lab, bounce);
    Vec exit = paddle_lab_exit(&lab, PADDLE_RULE_EDGE, lab.offset);
    assert_near(degrees_of(exit), degrees_of(bounce->exit), 0.01);
    assert_true(lab.recorded_exit.y < 0);
}

// They may also bend a rebound, so this checks that some ball left from the lab's point of contact.
static bool rebound_agrees(LabBounce bounce, const Scene *after) {
    SweepLab lab;
    SweepTrace trace;
    bounce.flipped = after->tick % 2;
    sweep_lab_load_bounce(&lab, &bounce);
    sweep_lab_trace(&lab, &trace);
    Flight leaving = trace.legs[trace.leg_count - 1].flight;
    if (bounce.flipped) {
        leaving.position.y = field_size(&after->field).y - leaving.position.y;
    }
    for (const Ball *ball = after->balls; ball < after->balls + SCENE_BALLS; ball++) {
        leaving.velocity = ball->body.velocity;
        Vec error = vec_sub(flight_position_at(&leaving, FRACTION_ONE), ball->body.position);
        if (vec_length(error) < FIXED(0.01)) {
            return true;
        }
    }
    return false;
}

static void bounces_from_a_match_open_as_they_happened(void **state) {
    Driver *driver = *state;
    static BotMatch match;
    bot_match_start(&match, world_config_default(MODE_DUEL), STRENGTH_COUNT - 1,
                    STRENGTH_COUNT - 1);
    int found[2] = {0, 0};
    for (bool playing = true; playing;) {
        Scene before = match.world.scene;
        playing = bot_match_step(&match);
        LabBounce bounce;
        if (!lab_find_bounce(&before, &match.world.scene, &bounce)) {
            continue;
        }
        if (bounce.off_paddle) {
            assert_return_agrees(&bounce);
        } else {
            assert_true(rebound_agrees(bounce, &match.world.scene));
        }
        if (found[bounce.off_paddle]++ == 0) {
            bounce.paddle_rule = "classic,turn=60";
            app_push(driver_app(driver), &LAB_SCREEN, &bounce);
            driver_frames(driver, 2);
            assert_true(
                driver_has_widget(driver, bounce.off_paddle ? "edge diagram" : "Next step"));
            assert_int_equal(lab_of(driver)->paddle.rule.turn, FIXED(60));
        }
    }
    assert_true(found[false] >= 20 && found[true] >= 20);
}

// A replay may come from anyone, so the lab must bear the ends of what a valid scene allows.
static void extreme_bounces_can_be_worked(void **state) {
    static const Field FIELDS[] = {{32, 32, FIXED(4), FIXED(4)}, {1, 1, FIXED(4096), FIXED(4096)}};
    Driver *driver = *state;
    App *app = driver_app(driver);
    for (int variant = 0; variant < 8; variant++) {
        bool huge = variant & 2;
        bool fast = variant & 4;
        LabBounce bounce = {.paddle_rule = "spin,curve=3",
                            .off_paddle = variant & 1,
                            .flight = {.position = {FIXED(-1), FIXED(-1)},
                                       .velocity = {fast ? FIXED(64) : 0, 0},
                                       .radius = huge == fast ? 1 : FIXED(64)},
                            .offset = FIXED(-8192),
                            .half_width = huge ? FIXED(4096) : 0,
                            .exit = {FIXED(64), 1},
                            .field = FIELDS[huge]};
        memset(bounce.cells, UINT8_MAX, sizeof bounce.cells);
        app_push(app, &LAB_SCREEN, &bounce);
        driver_frames(driver, 2);
        assert_true(driver_says(driver, "paddle rule is unknown"));
        driver_drag(driver, (Point){200, 300}, (Point){30000, -30000});
        press(driver, SDL_SCANCODE_PERIOD, 5);
        const Lab *lab = lab_of(driver);
        assert_true(fixed_abs(lab->paddle.offset) <= paddle_lab_reach(&lab->paddle));
        assert_true(paddle_lab_exit(&lab->paddle, PADDLE_RULE_EDGE, lab->paddle.offset).y < 0);
        driver_key(driver, SDL_SCANCODE_ESCAPE);
    }
}

#define LAB_TEST(name) cmocka_unit_test_setup_teardown(name, open_lab, close_lab)

int main(void) {
    const struct CMUnitTest tests[] = {
        LAB_TEST(dragging_sets_the_velocity_and_the_contact),
        LAB_TEST(each_arrow_is_drawn_to_the_exit_that_the_core_gives),
        LAB_TEST(every_parameter_has_a_slider_and_is_copied),
        LAB_TEST(the_keyboard_alone_works_the_paddle_view),
        LAB_TEST(a_gamepad_alone_works_the_paddle_view),
        LAB_TEST(the_lab_starts_from_the_rule_on_the_command_line),
        LAB_TEST(one_key_plays_the_rule_and_comes_back_to_it),
        LAB_TEST(presets_show_what_the_end_point_test_gets_wrong),
        LAB_TEST(steps_go_through_lines_candidates_hit_and_remainder),
        LAB_TEST(the_pointer_paints_bricks_and_moves_the_path),
        LAB_TEST(a_gamepad_alone_works_the_sweep_view),
        LAB_TEST(bounces_from_a_match_open_as_they_happened),
        LAB_TEST(extreme_bounces_can_be_worked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
