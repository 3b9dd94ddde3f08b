// Watching a replay: the board, with a timeline and buttons below it.
#include "client/screens/replay/viewer.h"

#include "client/screens/screens.h"

#define TIMELINE_HEIGHT UI_TARGET
#define BUTTON_HEIGHT UI_TARGET
#define STEP_WIDTH 100.0f
#define PLAY_WIDTH 120.0f
#define CLOCK_WIDTH 92.0f
#define MARGIN 40.0f
#define HINTS_HEIGHT 54.0f

enum {
    SKIP_SECONDS = 5,
    SPEED_COUNT = 6,
    NORMAL_SPEED = 3,
};

static const float SPEEDS[SPEED_COUNT] = {0.1f, 0.25f, 0.5f, 1, 2, 4};
static const char *const SPEED_NAMES[SPEED_COUNT] = {"0.1×", "0.25×", "0.5×", "1×", "2×", "4×"};

static bool is_party(const ReplayViewer *viewer) {
    return replay_player_info(viewer->player)->boards.count > 0;
}

static void enter(App *app, void *state, const void *path) {
    ReplayViewer *viewer = state;
    char error[REPLAY_ERROR_SIZE] = "out of memory";
    viewer->speed = NORMAL_SPEED;
    viewer->board = board_create();
    viewer->player = viewer->board ? replay_player_open(path, error) : NULL;
    if (!viewer->player) {
        ui_toast(app->ui, TONE_BAD, "Cannot play this replay: %s", error);
        app_pop(app);
        return;
    }
    if (is_party(viewer)) {
        party_replay_restart(&viewer->party, viewer->player);
    }
    if (replay_player_info(viewer->player)->is_cut) {
        ui_toast(app->ui, TONE_NEUTRAL, "This replay was cut off. It plays up to the cut.");
    }
}

static void leave(App *app, void *state) {
    (void)app;
    ReplayViewer *viewer = state;
    replay_player_close(viewer->player);
    if (viewer->board) {
        board_destroy(viewer->board);
    }
}

static int tick_rate(const ReplayViewer *viewer) {
    return replay_player_info(viewer->player)->header.tick_rate;
}

static bool is_at_end(const ReplayViewer *viewer) {
    return replay_player_time(viewer->player) >= replay_player_info(viewer->player)->last;
}

static void play_to(App *app, ReplayViewer *viewer, double time) {
    double before = replay_player_time(viewer->player);
    replay_player_play_to(viewer->player, time);
    float seconds = (float)((replay_player_time(viewer->player) - before) / tick_rate(viewer));
    const View *view = replay_player_view(viewer->player);
    if (is_party(viewer)) {
        party_replay_play(app, &viewer->party, viewer->player, seconds);
    } else {
        board_update(viewer->board, view, seconds);
    }
    if (view) {
        sound_play_view(app->sound, view);
    }
}

static void jump_to(ReplayViewer *viewer, double time) {
    replay_player_jump_to(viewer->player, time);
    if (is_party(viewer)) {
        party_replay_restart(&viewer->party, viewer->player);
    } else {
        board_reset(viewer->board);
        board_update(viewer->board, replay_player_view(viewer->player), 0);
    }
}

static void toggle_pause(ReplayViewer *viewer) {
    if (viewer->paused && is_at_end(viewer)) {
        jump_to(viewer, 0);
    }
    viewer->paused = !viewer->paused;
}

static void step_forward(App *app, ReplayViewer *viewer) {
    viewer->paused = true;
    play_to(app, viewer, floor(replay_player_time(viewer->player)) + 1);
}

static void step_back(ReplayViewer *viewer) {
    viewer->paused = true;
    jump_to(viewer, ceil(replay_player_time(viewer->player)) - 1);
}

static void open_lab(App *app, ReplayViewer *viewer) {
    viewer->paused = true;
    LabBounce bounce;
    if (replay_player_find_bounce(viewer->player, &bounce)) {
        app_push(app, &LAB_SCREEN, &bounce);
    } else {
        ui_toast(app->ui, TONE_NEUTRAL, "No ball has bounced yet");
    }
}

static void draw_match(App *app, ReplayViewer *viewer, Rect area) {
    const ReplayHeader *header = &replay_player_info(viewer->player)->header;
    const ReplayCaptions *captions = replay_player_captions(viewer->player);
    BoardInfo info = {.set_name = header->set,
                      .level_title = captions->level_title,
                      .level_author = captions->level_author,
                      .level_count = header->level_count,
                      .reduced_motion = app->preferences.reduced_motion};
    if (is_party(viewer)) {
        party_replay_frame(app, &viewer->party, viewer->player, area, &info);
        return;
    }
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        info.seats[seat].name = captions->names[seat];
        info.seats[seat].role = captions->kinds[seat] == MEMBER_BOT    ? SEAT_ROLE_BOT
                                : captions->kinds[seat] == MEMBER_AWAY ? SEAT_ROLE_STAND_IN
                                                                       : SEAT_ROLE_PERSON;
    }
    board_draw(viewer->board, app->canvas, area, replay_player_view(viewer->player), &info);
}

static void draw_clock(Canvas *canvas, Point at, TextStyle style, double seconds) {
    long long hundredths = (long long)(seconds * 100);
    draw_textf(canvas, at, style, "%lld:%02lld.%02lld", hundredths / 6000, hundredths / 100 % 60,
               hundredths % 100);
}

static void draw_timeline(App *app, const ReplayViewer *viewer, Rect rect, Rect track, float glow) {
    const ReplayInfo *info = replay_player_info(viewer->player);
    double played = replay_player_time(viewer->player) - info->first;
    double length = info->last - info->first;
    Rect done = track;
    done.w *= length > 0 ? (float)(played / length) : 1;
    Point knob = rect_right(done, 0);
    draw_rect(app->canvas, track, track.h, THEME_LINE);
    draw_rect(app->canvas, done, track.h, THEME_ACCENT);
    draw_glow(app->canvas, knob, 22, color_fade(THEME_ACCENT, 0.5f * glow));
    draw_disc(app->canvas, knob, 7 + 2 * glow, THEME_TEXT);

    TextStyle style = {.size = TEXT_BODY, .color = THEME_TEXT};
    if (canvas_is_compact(app->canvas)) {
        style.size = 12; // above the ends of the track
        rect.y -= 16;
    }
    draw_clock(app->canvas, rect_left(rect, 0), style, played / tick_rate(viewer));
    style = (TextStyle){.size = style.size, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    draw_clock(app->canvas, rect_right(rect, 0), style, length / tick_rate(viewer));
}

static void run_timeline(App *app, ReplayViewer *viewer, Rect rect) {
    const ReplayInfo *info = replay_player_info(viewer->player);
    float ends = canvas_is_compact(app->canvas) ? 8 : CLOCK_WIDTH;
    Rect track = rect_around(rect_center(rect), rect.w - 2 * ends, 6);
    ui_prefer_next(app->ui);
    WidgetState touch = ui_area(app->ui, rect, "Timeline");
    if (touch.held) {
        float share = (touch.pointer.x - track.x) / track.w;
        jump_to(viewer, round(info->first + (double)share * (info->last - info->first)));
    } else if (touch.activated) {
        toggle_pause(viewer);
    }
    draw_timeline(app, viewer, rect, track, touch.glow);
}

typedef struct ViewerLayout {
    Rect board, timeline, back, lab, step_back, pause, step_on, speed;
} ViewerLayout;

static ViewerLayout roomy_layout(Rect area) {
    cut_bottom(&area, HINTS_HEIGHT, 0);
    Rect row = cut_bottom(&area, TIMELINE_HEIGHT + BUTTON_HEIGHT, 0);
    row = rect_around(rect_center(row), CANVAS_MIN_WIDTH - 2 * MARGIN, row.h);
    ViewerLayout layout = {.board = area, .timeline = cut_top(&row, TIMELINE_HEIGHT, 0)};
    Rect middle = rect_around(rect_center(row), 2 * (STEP_WIDTH + UI_GAP) + PLAY_WIDTH, row.h);
    layout.back = cut_left(&row, 100, UI_GAP);
    layout.lab = cut_left(&row, 140, UI_GAP);
    layout.step_back = cut_left(&middle, STEP_WIDTH, UI_GAP);
    layout.pause = cut_left(&middle, PLAY_WIDTH, UI_GAP);
    layout.step_on = middle;
    layout.speed = cut_right(&row, 252, 0);
    return layout;
}

static ViewerLayout upright_layout(Rect area) {
    Rect controls = rect_inset(cut_bottom(&area, 3 * UI_TARGET + 32, 0), 8);
    ViewerLayout layout = {.board = area, .timeline = cut_top(&controls, UI_TARGET, 8)};
    Rect row = cut_top(&controls, UI_TARGET, 8);
    layout.step_back = rect_column(row, 0, 3);
    layout.pause = rect_column(row, 1, 3);
    layout.step_on = rect_column(row, 2, 3);
    layout.back = rect_column(controls, 0, 3);
    layout.speed = rect_column(controls, 1, 3);
    layout.lab = rect_column(controls, 2, 3);
    return layout;
}

static ViewerLayout sideways_layout(Rect area) {
    Rect row = rect_inset(cut_bottom(&area, UI_TARGET + 12, 0), 6);
    ViewerLayout layout = {.board = area, .back = cut_left(&row, 58, 6)};
    layout.step_back = cut_left(&row, 62, 6);
    layout.pause = cut_left(&row, 66, 6);
    layout.step_on = cut_left(&row, 62, UI_GAP);
    layout.lab = cut_right(&row, 96, 6);
    layout.speed = cut_right(&row, 58, UI_GAP);
    layout.timeline = row;
    return layout;
}

static void run_buttons(App *app, ReplayViewer *viewer, const ViewerLayout *layout) {
    Ui *ui = app->ui;
    if (ui_button(ui, layout->back, "Back", BUTTON_PLAIN)) {
        app_pop(app);
    }
    if (ui_button(ui, layout->lab, "Bounce lab", BUTTON_PLAIN)) {
        open_lab(app, viewer);
    }
    if (ui_button(ui, layout->step_back, "− Tick", BUTTON_PLAIN)) {
        step_back(viewer);
    }
    if (ui_button(ui, layout->pause, viewer->paused ? "Play" : "Pause", BUTTON_PRIMARY)) {
        toggle_pause(viewer);
    }
    if (ui_button(ui, layout->step_on, "+ Tick", BUTTON_PLAIN)) {
        step_forward(app, viewer);
    }
    if (!canvas_is_compact(app->canvas)) {
        ui_choice(ui, layout->speed, "Speed", &viewer->speed, SPEED_NAMES, SPEED_COUNT);
    } else if (ui_button(ui, layout->speed, SPEED_NAMES[viewer->speed], BUTTON_PLAIN)) {
        viewer->speed = (viewer->speed + 1) % SPEED_COUNT;
    }
}

// Every button has a key of its own, so the arrows are free to work as in a video player.
static void run_arrows(Ui *ui, ReplayViewer *viewer) {
    int skip = SKIP_SECONDS * (ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT));
    if (skip != 0) {
        jump_to(viewer, replay_player_time(viewer->player) + skip * tick_rate(viewer));
    }
    viewer->speed += ui_take(ui, UI_UP) - ui_take(ui, UI_DOWN);
    viewer->speed = SDL_clamp(viewer->speed, 0, SPEED_COUNT - 1);
    ui_hint(ui, "← →", "← →", "Seek");
    ui_hint(ui, "↑ ↓", "↑ ↓", "Speed");
}

static void run_shortcuts(App *app, ReplayViewer *viewer) {
    Ui *ui = app->ui;
    if (ui_shortcut(ui, SDLK_SPACE, SDL_CONTROLLER_BUTTON_START, "Play or pause")) {
        toggle_pause(viewer);
    }
    run_arrows(ui, viewer);
    if (ui_shortcut(ui, SDLK_COMMA, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "Tick back")) {
        step_back(viewer);
    }
    if (ui_shortcut(ui, SDLK_PERIOD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "Tick on")) {
        step_forward(app, viewer);
    }
    if (ui_shortcut(ui, SDLK_l, SDL_CONTROLLER_BUTTON_Y, "Last bounce in the lab")) {
        open_lab(app, viewer);
    }
    if (ui_take(ui, UI_BACK)) {
        app_pop(app);
    }
}

static void frame(App *app, void *state) {
    ReplayViewer *viewer = state;
    run_shortcuts(app, viewer);
    if (!viewer->paused) {
        double ticks = (double)app->seconds * SPEEDS[viewer->speed] * tick_rate(viewer);
        play_to(app, viewer, replay_player_time(viewer->player) + ticks);
        viewer->paused = is_at_end(viewer);
        ui_keep_animating(app->ui);
    }

    Rect area = canvas_bounds(app->canvas);
    ViewerLayout layout = !canvas_is_compact(app->canvas)  ? roomy_layout(area)
                          : canvas_is_upright(app->canvas) ? upright_layout(area)
                                                           : sideways_layout(area);
    draw_match(app, viewer, layout.board);
    run_timeline(app, viewer, layout.timeline);
    run_buttons(app, viewer, &layout);
}

const Screen REPLAY_SCREEN = {
    .title = "Replay",
    .state_size = sizeof(ReplayViewer),
    .plain_ground = true,
    .enter = enter,
    .frame = frame,
    .leave = leave,
};
