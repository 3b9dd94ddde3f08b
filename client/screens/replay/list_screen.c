// The list of recent matches.
#include "client/app/recorder.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

typedef struct ReplayList {
    RecentMatch matches[MAX_LISTED_MATCHES];
    int count;
    List list;
} ReplayList;

static void enter(App *app, void *state, const void *argument) {
    (void)argument;
    ReplayList *replays = state;
    replays->count = recent_matches(app, replays->matches, MAX_LISTED_MATCHES);
}

static void draw_match(Canvas *canvas, Rect row, int index, const void *context) {
    const RecentMatch *match = &((const ReplayList *)context)->matches[index];
    Rect when = cut_right(&row, 150, UI_GAP);
    if (row.w < 300) {
        // The time shares the first line, and the players have the whole of the second.
        row.w += when.w + UI_GAP;
        when.y -= 10;
    }
    draw_entry(canvas, row, match->title, match->players);
    TextStyle detail = {.size = TEXT_SMALL, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    draw_text(canvas, rect_right(when, 18), detail, match->when);
}

static void show_folder(App *app, Rect foot, const char *path) {
    if (ui_shortcut(app->ui, SDLK_c, SDL_CONTROLLER_BUTTON_X, "Copy the file's path")) {
        ui_copy(app->ui, "Path", path);
    }
    char note[MAX_PATH_BYTES + 64];
    SDL_snprintf(note, sizeof note, "The last %d matches are kept in %sreplays",
                 app->services->replays->kept_matches, app->store.folder);
    draw_paragraph(app->canvas, foot, style_muted(TEXT_SMALL), note);
}

// `path` is the selected replay's, or NULL.
static void transfer_buttons(App *app, Rect foot, const char *path) {
    ui_enable(app->ui, path != NULL);
    if (ui_button(app->ui, rect_column(foot, 0, 3), "Watch", BUTTON_PRIMARY)) {
        app_push(app, &REPLAY_SCREEN, path);
    }
    if (ui_button(app->ui, rect_column(foot, 1, 3), "Download", BUTTON_PLAIN)) {
        app->services->download(path);
    }
    ui_enable(app->ui, true);
    if (ui_button(app->ui, rect_column(foot, 2, 3), "Open file", BUTTON_PLAIN)) {
        app->services->pick_file();
    }
}

static void frame(App *app, void *state) {
    ReplayList *replays = state;
    Rect page = app_page(app, "Replays");
    Rect foot = cut_bottom(&page, UI_ROW, UI_GAP);
    ListRows rows = {.count = replays->count,
                     .height = 64,
                     .draw = draw_match,
                     .context = replays,
                     .click_selects = app->services->download != NULL,
                     .empty = "Play a match, and it will be here to watch again."};
    ui_prefer_next(app->ui);
    bool chosen = ui_list(app->ui, page, "Recent matches", &replays->list, rows);
    const char *path = replays->count > 0 ? replays->matches[replays->list.selected].path : NULL;
    if (app->services->download) {
        transfer_buttons(app, foot, path);
    } else if (path) {
        show_folder(app, foot, path);
    }
    if (chosen && path) {
        app_push(app, &REPLAY_SCREEN, path);
    }
}

const Screen REPLAYS_SCREEN = {
    .title = "Replays",
    .state_size = sizeof(ReplayList),
    .enter = enter,
    .frame = frame,
};
