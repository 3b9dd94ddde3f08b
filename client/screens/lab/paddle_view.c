#include "client/screens/lab/paddle_view.h"
#include "client/screens/navigation.h"

#include "client/ui/frame.h"

#define SIDEBAR_WIDTH 216.0f
#define CONTROL_HEIGHT UI_TARGET
#define CONTROL_GAP 3.0f
#define ACTIONS_HEIGHT (2 * UI_TARGET + 6)
#define CAPTION_HEIGHT 22.0f
#define COMPACT_CAPTION_HEIGHT 40.0f
#define COMPACT_PLOT_HEIGHT 190.0f
#define SPEED_NUDGE FIXED(0.25)

enum {
    PADDLE_NUDGES = 20
}; // from the centre to the stop

static const char *const DIAGRAM_LABELS[PADDLE_RULE_COUNT] = {"edge diagram", "classic diagram"};

static const char *const PLOT_LABELS[PLOT_COUNT] = {"Exit angle", "Exit speed"};

static const char *const CAPTIONS[] = {
    [PADDLE_HANDLE_NONE] = "Drag the ball or the paddle, or select a diagram.",
    [PADDLE_HANDLE_BALL] = "The arrows move the ball. Select again for the paddle.",
    [PADDLE_HANDLE_PADDLE] = "The arrows slide the paddle. Select again to let go.",
};

static PaddleHandle handle_under(PaddleDiagram diagram, Point pointer) {
    if (!rect_contains(diagram.well, pointer)) {
        return PADDLE_HANDLE_NONE;
    }
    return pointer.y > diagram.bodies.origin.y + 2 ? PADDLE_HANDLE_PADDLE : PADDLE_HANDLE_BALL;
}

static void drag(PaddleLab *lab, PaddleDiagram diagram, WidgetState state) {
    Fixed x = camera_position(diagram.bodies, state.pointer).x;
    if (state.pressed) {
        lab->dragged = handle_under(diagram, state.pointer);
        lab->grip = fixed_abs(x + lab->offset) <= lab->half_width ? x + lab->offset : 0;
    }
    if (lab->dragged == PADDLE_HANDLE_BALL) {
        Vec place = camera_position(diagram.velocities, state.pointer);
        paddle_lab_set_entry(lab, (Vec){-place.x, -place.y});
    } else if (lab->dragged == PADDLE_HANDLE_PADDLE) {
        paddle_lab_set_offset(lab, lab->grip - x);
    }
}

static void nudge_contact(PaddleLab *lab, int steps) {
    paddle_lab_set_offset(lab, lab->offset + steps * lab->half_width / PADDLE_NUDGES);
}

static WidgetState work_diagram(Ui *ui, PaddleLab *lab, PaddleRuleKind kind, Rect card) {
    WidgetState state = ui_area(ui, card, DIAGRAM_LABELS[kind]);
    Nudge nudge = take_nudge(ui, state, &lab->handles[kind], PADDLE_HANDLE_PADDLE);
    if (state.held) {
        drag(lab, paddle_diagram_layout(lab, card), state);
        if (state.pressed && lab->dragged != PADDLE_HANDLE_NONE) {
            ui_keep_drag(ui);
        }
    } else if (lab->handles[kind] == PADDLE_HANDLE_BALL && (nudge.x || nudge.y)) {
        Vec move = {nudge.x * SPEED_NUDGE, nudge.y * SPEED_NUDGE};
        paddle_lab_set_entry(lab, vec_sub(lab->entry, move));
    } else if (nudge.x) {
        nudge_contact(lab, -nudge.x);
    }
    return state;
}

// Dragging across a plot, or pressing left and right on it, chooses the point of contact.
static WidgetState work_plot(Ui *ui, PaddleLab *lab, PlotKind kind, Rect card) {
    WidgetState state = ui_area(ui, card, PLOT_LABELS[kind]);
    int step = state.focused ? ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT) : 0;
    if (state.sliding) {
        Rect area = paddle_plot_area(card);
        float share = clampf((state.pointer.x - rect_center(area).x) / (area.w / 2), -1, 1);
        paddle_lab_set_offset(lab, fixed_mul(paddle_lab_reach(lab), to_fixed(share)));
    } else if (step != 0) {
        nudge_contact(lab, step);
    }
    return state;
}

static double to_hundredths(float value) {
    return round(value * 100.0) / 100;
}

static void parameter_slider(Ui *ui, Rect rect, PaddleRule *rule,
                             const PaddleParameter *parameter) {
    SliderRange range = {(float)to_hundredths(to_float(parameter->low)),
                         (float)to_hundredths(to_float(parameter->high)), 0.01f};
    if (range.highest > 2) {
        range.step = range.highest > 30 ? 1 : 0.5f;
    }
    float value = to_float(paddle_rule_get(rule, parameter));
    char shown[16];
    SDL_snprintf(shown, sizeof shown, "%g", to_hundredths(value));
    if (ui_slider(ui, rect, parameter->name, &value, range, shown)) {
        paddle_rule_set(rule, parameter, FIXED(to_hundredths(value)));
    }
}

static void rule_actions(App *app, PaddleRule *rule, Rect area) {
    Ui *ui = app->ui;
    Rect play = cut_bottom(&area, UI_TARGET, 6);
    Rect pair = cut_bottom(&area, UI_TARGET, 0);
    bool copies = ui_shortcut(ui, SDLK_c, SDL_CONTROLLER_BUTTON_Y, "Copy for --paddle-rule");
    bool plays = ui_shortcut(ui, SDLK_p, SDL_CONTROLLER_BUTTON_X, "Play");
    if (ui_button(ui, rect_column(pair, 0, 2), "Copy", BUTTON_PLAIN) || copies) {
        char text[PADDLE_RULE_TEXT_SIZE];
        paddle_rule_format(rule, text, sizeof text);
        ui_copy(ui, "Paddle rule", text);
    }
    if (ui_button(ui, rect_column(pair, 1, 2), "Reset", BUTTON_PLAIN)) {
        int32_t kind = rule->kind;
        *rule = paddle_rule_default();
        rule->kind = kind;
    }
    if (ui_button(ui, play, "Play this rule", BUTTON_PRIMARY) || plays) {
        open_paddle_trial(app, rule);
    }
}

// Returns the parameter whose slider has the focus, or NULL.
static const PaddleParameter *rule_sliders(Ui *ui, PaddleRule *rule, Rect *sidebar) {
    const char *const names[PADDLE_RULE_COUNT] = {paddle_rule_name(PADDLE_RULE_EDGE),
                                                  paddle_rule_name(PADDLE_RULE_CLASSIC)};
    ui_tabs(ui, cut_top(sidebar, CONTROL_HEIGHT, 8), &rule->kind, names, PADDLE_RULE_COUNT);
    const PaddleParameter *focused = NULL;
    for (int i = 0; i < PADDLE_PARAMETER_COUNT; i++) {
        const PaddleParameter *parameter = &PADDLE_PARAMETERS[i];
        if (paddle_rule_uses(rule->kind, parameter)) {
            parameter_slider(ui, cut_top(sidebar, CONTROL_HEIGHT, CONTROL_GAP), rule, parameter);
            focused = SDL_strcmp(ui_focused_label(ui), parameter->name) == 0 ? parameter : focused;
        }
    }
    return focused;
}

static void draw_contact_point(Canvas *canvas, const PaddleLab *lab, Point at) {
    TextStyle style = {.size = TEXT_SMALL, .color = THEME_TEXT, .align = ALIGN_RIGHT};
    const char *side = lab->offset < 0 ? "left" : "right";
    if (lab->offset == 0) {
        draw_text(canvas, at, style, "Hit on the centre");
    } else if (fixed_abs(lab->offset) == lab->half_width) {
        draw_textf(canvas, at, style, "Hit on the %s corner", side);
    } else {
        draw_textf(canvas, at, style, "Hit %.1f px %s of centre", fabsf(to_float(lab->offset)),
                   side);
    }
}

static void draw_caption(Canvas *canvas, const PaddleLab *lab, const PaddleParameter *focused,
                         Rect rect) {
    TextStyle style = {.size = TEXT_SMALL, .color = THEME_MUTED, .max_width = rect.w};
    int handle = SDL_max(lab->handles[PADDLE_RULE_EDGE], lab->handles[PADDLE_RULE_CLASSIC]);
    if (focused) {
        char text[MAX_DRAWN_TEXT];
        SDL_snprintf(text, sizeof text, "%s: %s.", focused->name, focused->meaning);
        style.color = THEME_TEXT;
        draw_paragraph(canvas, rect, style, text);
    } else if (canvas_is_compact(canvas)) {
        draw_paragraph(canvas, rect, style,
                       handle ? CAPTIONS[handle] : "Drag the ball or the paddle.");
    } else {
        style.color = handle ? THEME_GOOD : THEME_MUTED;
        draw_text(canvas, rect_left(rect, 2), style, CAPTIONS[handle]);
        draw_contact_point(canvas, lab, rect_right(rect, 2));
    }
}

// Only the chosen rule's diagram fits, with its sliders beside or below it.
static void compact_frame(App *app, PaddleLab *lab, Rect page) {
    Ui *ui = app->ui;
    Rect column = ui_column(ui, &page, page.w - SIDEBAR_WIDTH - UI_GAP);
    Rect diagram = cut_top(&column, paddle_diagram_height(column.w), 8);
    Rect caption = cut_top(&column, COMPACT_CAPTION_HEIGHT, 4);
    PaddleRuleKind kind = lab->rule.kind;
    WidgetState state = work_diagram(ui, lab, kind, diagram);
    Rect *sidebar = canvas_is_upright(app->canvas) ? &column : &page;
    const PaddleParameter *focused = rule_sliders(ui, &lab->rule, sidebar);
    rule_actions(app, &lab->rule, cut_top(sidebar, ACTIONS_HEIGHT + 8, UI_GAP));
    for (int plot = 0; plot < PLOT_COUNT; plot++) {
        Rect card = cut_top(&column, COMPACT_PLOT_HEIGHT, UI_GAP);
        paddle_plot_draw(app->canvas, lab, plot, card, work_plot(ui, lab, plot, card).glow);
    }
    paddle_diagram_draw(app->canvas, lab, kind, diagram, state.glow);
    draw_caption(app->canvas, lab, focused, caption);
}

void paddle_view_frame(App *app, PaddleLab *lab, Rect page) {
    if (canvas_is_compact(app->canvas)) {
        compact_frame(app, lab, page);
        return;
    }
    Rect sidebar = cut_right(&page, SIDEBAR_WIDTH, UI_GAP);
    Rect caption = cut_bottom(&page, CAPTION_HEIGHT, 8);
    float diagram_height = paddle_diagram_height(rect_column(page, 0, PADDLE_RULE_COUNT).w);
    Rect diagrams = cut_top(&page, diagram_height, UI_GAP);

    // Input comes first, so that every diagram shows its result in the same frame.
    WidgetState states[PADDLE_RULE_COUNT];
    ui_prefer_next(app->ui);
    for (int kind = 0; kind < PADDLE_RULE_COUNT; kind++) {
        states[kind] =
            work_diagram(app->ui, lab, kind, rect_column(diagrams, kind, PADDLE_RULE_COUNT));
    }
    WidgetState plots[PLOT_COUNT];
    for (int kind = 0; kind < PLOT_COUNT; kind++) {
        plots[kind] = work_plot(app->ui, lab, kind, rect_column(page, kind, PLOT_COUNT));
    }
    const PaddleParameter *focused = rule_sliders(app->ui, &lab->rule, &sidebar);
    rule_actions(app, &lab->rule, ui_at_least(app->ui, sidebar, ACTIONS_HEIGHT));

    for (int kind = 0; kind < PADDLE_RULE_COUNT; kind++) {
        Rect card = rect_column(diagrams, kind, PADDLE_RULE_COUNT);
        paddle_diagram_draw(app->canvas, lab, kind, card, states[kind].glow);
    }
    for (int kind = 0; kind < PLOT_COUNT; kind++) {
        paddle_plot_draw(app->canvas, lab, kind, rect_column(page, kind, PLOT_COUNT),
                         plots[kind].glow);
    }
    draw_caption(app->canvas, lab, focused, caption);
}
