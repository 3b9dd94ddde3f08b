#include "client/screens/lab/lab.h"

#include "client/screens/lab/paddle_view.h"
#include "client/screens/lab/sweep_view.h"
#include "client/screens/screens.h"

#define TITLE "Bounce lab"
#define TABS_WIDTH 260.0f
#define UPRIGHT_TABS_WIDTH 140.0f

// A replay from another release may name a rule that this one lacks.
static PaddleRule starting_rule(App *app, const char *text) {
    PaddleRule rule = paddle_rule_default();
    char error[PADDLE_RULE_TEXT_SIZE];
    if (text && text[0] && !paddle_rule_parse(text, &rule, error, sizeof error)) {
        ui_toast(app->ui, TONE_NEUTRAL,
                 "The match's paddle rule is unknown, so this is the default");
    }
    return rule;
}

static void lab_enter(App *app, void *state, const void *argument) {
    Lab *lab = state;
    const LabBounce *bounce = argument;
    const char *rule = bounce ? bounce->paddle_rule : app->launch.paddle_rule;
    paddle_lab_init(&lab->paddle, starting_rule(app, rule));
    sweep_lab_load_preset(&lab->sweep, 0);
    if (bounce && bounce->off_paddle) {
        paddle_lab_load_bounce(&lab->paddle, bounce);
    } else if (bounce) {
        sweep_lab_load_bounce(&lab->sweep, bounce);
        lab->view = LAB_SWEEP;
    }
}

static void lab_frame(App *app, void *state) {
    static const char *const VIEW_NAMES[LAB_VIEW_COUNT] = {"Paddle", "Sweep"};
    Lab *lab = state;
    Rect page = app_page(app, TITLE);
    float width = canvas_is_upright(app->canvas) ? UPRIGHT_TABS_WIDTH : TABS_WIDTH;
    ui_tabs(app->ui, ui_header_corner(app->ui, &page, width), &lab->view, VIEW_NAMES,
            LAB_VIEW_COUNT);
    if (ui_shortcut(app->ui, SDLK_v, SDL_CONTROLLER_BUTTON_BACK, "Other view")) {
        lab->view = (lab->view + 1) % LAB_VIEW_COUNT;
    }
    if (lab->view == LAB_PADDLE) {
        paddle_view_frame(app, &lab->paddle, page);
    } else {
        sweep_view_frame(app->ui, app->canvas, &lab->sweep, page);
    }
}

const Screen LAB_SCREEN = {
    .title = TITLE,
    .state_size = sizeof(Lab),
    .plain_ground = true,
    .enter = lab_enter,
    .frame = lab_frame,
};
