// The first screen: every way into a game, beside a match that plays itself.
#include "client/app/recorder.h"
#include "client/board/art.h"
#include "client/profile/saved_run.h"
#include "client/screens/demo.h"
#include "client/screens/labels.h"
#include "client/screens/navigation.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>

#define MENU_WIDTH 372.0f
#define SMALLEST_DEMO 140.0f
#define WIDEST 1080.0f
#define REPLAY_HEIGHT UI_TARGET

enum {
    LISTED_REPLAYS = 3,
};

typedef struct HomeScreen {
    Demo *demo;
    bool up_to_date; // with the files; not after another screen or window was in use
    bool was_focused;
    SavedRuns runs;
    int shown_run;
    int replay_count;
    RecentMatch replays[LISTED_REPLAYS];
} HomeScreen;

static void enter(App *app, void *state, const void *argument) {
    (void)app;
    (void)argument;
    ((HomeScreen *)state)->demo = demo_create();
}

static void leave(App *app, void *state) {
    (void)app;
    demo_destroy(((HomeScreen *)state)->demo);
}

static void watch(App *app, void *state) {
    HomeScreen *home = state;
    home->up_to_date &= app_screen(app) == &HOME_SCREEN && app->focused == home->was_focused;
    home->was_focused = app->focused;
}

static void draw_logo(Canvas *canvas, Rect area) {
    draw_emblem(canvas, cut_left(&area, area.h, 18));
    TextStyle style = style_strong(roundf(area.h * 0.62f));
    draw_label(canvas, cut_top(&area, area.h * 0.66f, 0), style, "Breakout");
    cut_left(&area, 3, 0);
    draw_label(canvas, area, style_muted(16), "Together, or head to head");
}

static void saved_run_buttons(App *app, HomeScreen *home, Rect *row) {
    const RoomRequest *run = &home->runs.list[home->shown_run];
    bool several = home->runs.count > 1;
    char place[32] = "";
    if (several) {
        snprintf(place, sizeof place, " %d OF %d", home->shown_run + 1, home->runs.count);
    }
    char hint[SET_NAME_SIZE + 96];
    snprintf(hint, sizeof hint, "SAVED RUN%s · %s, level %d", place,
             set_label(run->settings.set, run->settings.mode), run->checkpoint.level + 1);
    draw_caption(app->canvas, &(Rect){row->x, row->y - 30, row->w, 0}, hint);
    Rect button = cut_left(row, several ? rect_column(*row, 0, 2).w : row->w * 0.6f, UI_GAP + 4);
    if (ui_button(app->ui, button, "Continue", BUTTON_PRIMARY)) {
        open_solo_game(app, *run);
    }
    if (several && ui_button(app->ui, cut_left(row, rect_column(*row, 0, 2).w, UI_GAP + 4), "Next",
                             BUTTON_PLAIN)) {
        home->shown_run = (home->shown_run + 1) % home->runs.count;
    }
}

static void run_button(App *app, Rect place, RunKind kind) {
    if (ui_button(app->ui, place, RUN_LABELS[kind], BUTTON_PLAIN)) {
        RoomRequest request = solo_room_request(MODE_COOP);
        request.settings.run_kind = kind;
        open_solo_game(app, request);
    }
}

static void solo_buttons(App *app, HomeScreen *home, Rect *menu) {
    Ui *ui = app->ui;
    Rect row = cut_top(menu, 68, UI_GAP + 4);
    bool has_run = home->runs.count > 0;
    if (has_run) {
        saved_run_buttons(app, home, &row);
    }
    if (ui_button(ui, row, "Play", has_run ? BUTTON_PLAIN : BUTTON_PRIMARY)) {
        open_solo_game(app, solo_room_request(MODE_COOP));
    }
    row = cut_row(menu);
    run_button(app, rect_column(row, 0, 2), RUN_SHORT);
    run_button(app, rect_column(row, 1, 2), RUN_DAILY);
    row = cut_top(menu, UI_ROW, 22);
    if (ui_button(ui, rect_column(row, 0, 2), "Duel a bot", BUTTON_PLAIN)) {
        open_solo_game(app, solo_room_request(MODE_DUEL));
    }
    if (ui_button(ui, rect_column(row, 1, 2), "Custom game", BUTTON_PLAIN)) {
        open_solo_screen(app, &SOLO_SCREEN);
    }
}

static void other_buttons(App *app, Rect menu) {
    Ui *ui = app->ui;
    draw_caption(app->canvas, &menu, "WITH FRIENDS");
    Rect row = cut_top(&menu, UI_ROW, canvas_is_compact(app->canvas) ? UI_GAP + 14 : 30);
    bool can_host = app->services->start_hosting || app->services->home_server;
    if (ui_button(ui, rect_column(row, 0, 2 + can_host), "Party", BUTTON_PRIMARY)) {
        app_push(app, &PARTY_SCREEN, NULL);
    }
    if (ui_button(ui, rect_column(row, 1, 2 + can_host), "Join", BUTTON_PLAIN)) {
        open_join(app);
    }
    if (can_host && ui_button(ui, rect_column(row, 2, 3), "Host", BUTTON_PLAIN)) {
        open_hosted_room(app);
    }
    row = cut_row(&menu);
    if (ui_button(ui, rect_column(row, 0, 2), "High scores", BUTTON_PLAIN)) {
        open_solo_screen(app, &SCORES_SCREEN);
    }
    if (ui_button(ui, rect_column(row, 1, 2), "Replays", BUTTON_PLAIN)) {
        app_push(app, &REPLAYS_SCREEN, NULL);
    }
    row = cut_row(&menu);
    if (ui_button(ui, rect_column(row, 0, 2), "Level editor", BUTTON_PLAIN)) {
        app_push(app, &EDITOR_SCREEN, NULL);
    }
    if (ui_button(ui, rect_column(row, 1, 2), "Bounce lab", BUTTON_PLAIN)) {
        app_push(app, &LAB_SCREEN, NULL);
    }
    row = cut_row(&menu);
    bool can_quit = app->services->can_quit;
    Rect quit = can_quit ? cut_right(&row, 64, UI_GAP) : row;
    if (ui_button(ui, rect_column(row, 0, 2), "How to play", BUTTON_PLAIN)) {
        app_push(app, &HOW_TO_PLAY_SCREEN, NULL);
    }
    if (ui_button(ui, rect_column(row, 1, 2), "Settings", BUTTON_PLAIN)) {
        app_push(app, &SETTINGS_SCREEN, NULL);
    }
    if (can_quit && ui_button(ui, quit, "Quit", BUTTON_QUIET)) {
        app_quit(app);
    }
}

static void replay_row(App *app, const RecentMatch *match, Rect row) {
    WidgetState touch = ui_area(app->ui, row, match->title);
    ui_draw_plate(app->ui, row, touch);
    Point mark = rect_left(cut_left(&row, 40, 0), 17);
    Point arrow[] = {point_add(mark, 0, -6), point_add(mark, 10, 0), point_add(mark, 0, 6)};
    draw_polygon(app->canvas, arrow, 3, THEME_ACCENT);
    TextStyle when = {.size = 13, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    cut_right(&row, draw_text(app->canvas, rect_right(row, 14), when, match->when), 26);
    draw_label(app->canvas, row, (TextStyle){.size = TEXT_SMALL, .color = THEME_TEXT}, "%s · %s",
               match->title, match->players);
    if (touch.activated) {
        app_push(app, &REPLAY_SCREEN, match->path);
    }
}

// There is no room for the replays, and only on a tall screen for the match that plays itself.
static void compact_frame(App *app, HomeScreen *home) {
    Rect page = ui_page(app->ui);
    bool upright = canvas_is_upright(app->canvas);
    float run_caption = home->runs.count > 0 ? 24 : 0;
    float height = (upright ? 524 + run_caption : 246 + run_caption) + UI_TARGET;
    float spare = page.h - height;
    bool shows_demo = upright && home->demo && spare >= SMALLEST_DEMO;
    cut_top(&page, shows_demo ? 0 : fmaxf(0, spare / 2), 0);
    Rect menu = ui_column(app->ui, &page, page.w / 2);
    cut_right(&menu, upright ? 0 : UI_GAP, 0);
    draw_logo(app->canvas, cut_top(&menu, 64, 20));
    if (shows_demo) {
        demo_frame(home->demo, app, cut_top(&menu, spare - UI_GAP, UI_GAP));
    }
    cut_top(&menu, run_caption, 0);
    solo_buttons(app, home, &menu);
    ui_end_column(app->ui, &page, menu);
    other_buttons(app, page);
}

static void frame(App *app, void *state) {
    HomeScreen *home = state;
    if (!home->up_to_date) {
        saved_runs_load(&app->store, &home->runs);
        home->shown_run = 0;
        home->replay_count = recent_matches(app, home->replays, LISTED_REPLAYS);
        home->up_to_date = true;
    }
    if (canvas_is_compact(app->canvas)) {
        compact_frame(app, home);
        return;
    }
    Rect bounds = canvas_bounds(app->canvas);
    Rect page = rect_around(rect_center(bounds), fminf(bounds.w - 80, WIDEST), 640);
    Rect menu = cut_left(&page, MENU_WIDTH, page.w * 0.25f - 180);
    draw_logo(app->canvas, cut_top(&menu, 84, 54));
    solo_buttons(app, home, &menu);
    other_buttons(app, menu);

    if (home->replay_count > 0) {
        Rect list = cut_bottom(&page, 22 + (REPLAY_HEIGHT + 6) * (float)home->replay_count, 16);
        draw_caption(app->canvas, &list, "WATCH AGAIN");
        for (int i = 0; i < home->replay_count; i++) {
            replay_row(app, &home->replays[i], cut_top(&list, REPLAY_HEIGHT, 6));
        }
    }
    if (home->demo) {
        demo_frame(home->demo, app, page);
    }
}

const Screen HOME_SCREEN = {
    .title = "Home",
    .state_size = sizeof(HomeScreen),
    .enter = enter,
    .frame = frame,
    .leave = leave,
    .watch = watch,
};
