// The player's preferences, and their key.
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

#define SETTING_HEIGHT 60.0f
#define SECTION_GAP 32.0f
#define SAVE_DELAY MILLISECONDS(500) // so that a dragged slider is not a stream of writes

typedef struct SettingsScreen {
    char name[NAME_SIZE]; // as typed
    Micros saves_at;      // 0 if nothing has changed
} SettingsScreen;

static void enter(App *app, void *state, const void *argument) {
    (void)argument;
    SDL_strlcpy(((SettingsScreen *)state)->name, app_player_name(app), NAME_SIZE);
}

static void save(App *app, void *state) {
    SettingsScreen *screen = state;
    if (screen->saves_at != 0) {
        screen->saves_at = 0;
        app_save_preferences(app);
    }
}

static void watch(App *app, void *state) {
    if (app->now >= ((SettingsScreen *)state)->saves_at) {
        save(app, state);
    }
}

static bool edit_name(App *app, SettingsScreen *screen, Rect row) {
    ui_text_field(app->ui, row, "Name", (TextField){.text = screen->name, .capacity = NAME_SIZE});
    char clean[NAME_SIZE];
    text_copy(clean, sizeof clean, screen->name);
    if (!clean[0] || strcmp(clean, app_player_name(app)) == 0) {
        return false;
    }
    app->launch.name[0] = '\0';
    SDL_strlcpy(app->preferences.name, clean, NAME_SIZE);
    return true;
}

static bool percent_slider(App *app, Rect *area, const char *label, float *value,
                           SliderRange range) {
    char shown[16];
    snprintf(shown, sizeof shown, "%.0f%%", (double)*value * 100);
    return ui_slider(app->ui, cut_top(area, SETTING_HEIGHT, UI_GAP), label, value, range, shown);
}

static void own_key(App *app, Rect card) {
    char key[KEY_TEXT_SIZE];
    key_format(&app->keys.public_key, key);
    draw_panel(app->canvas, card);
    card = rect_inset(card, ROW_PADDING);
    TextStyle style = {.size = 16, .color = THEME_ACCENT};
    draw_label(app->canvas, cut_top(&card, 24, 0), style, "%.26s", key);
    draw_label(app->canvas, cut_top(&card, 24, 8), style, "%s", key + 26);
    if (ui_button(app->ui, cut_bottom(&card, 40, 0), "Copy key", BUTTON_PLAIN)) {
        ui_copy(app->ui, "Key", key);
    }
    draw_paragraph(app->canvas, card, style_muted(TEXT_SMALL),
                   "Servers know you by this key. It is safe to share: a host can give it to "
                   "--admin to make you a moderator.");
}

static void frame(App *app, void *state) {
    SettingsScreen *screen = state;
    Preferences *preferences = &app->preferences;
    Ui *ui = app->ui;
    Rect page = app_page(app, "Settings");
    draw_label(app->canvas, cut_bottom(&page, 24, UI_GAP),
               (TextStyle){.size = 13, .color = THEME_FAINT},
               "Breakout " BREAKOUT_VERSION " · Your files are in %s", app->store.folder);
    Rect left = cut_left(&page, (page.w - COLUMN_GAP) / 2, COLUMN_GAP);

    draw_caption(app->canvas, &left, "SOUND");
    bool changed =
        percent_slider(app, &left, "Volume", &preferences->volume, (SliderRange){0, 1, 0.05f});
    cut_top(&left, SECTION_GAP - UI_GAP, 0);
    draw_caption(app->canvas, &left, "PICTURE");
    changed |= ui_toggle(ui, cut_top(&left, SETTING_HEIGHT, UI_GAP), "Fullscreen",
                         &preferences->fullscreen);
    changed |= ui_toggle(ui, cut_top(&left, SETTING_HEIGHT, SECTION_GAP), "Reduced motion",
                         &preferences->reduced_motion);
    draw_caption(app->canvas, &left, "CONTROLS");
    changed |= percent_slider(app, &left, "Mouse sensitivity", &preferences->mouse_sensitivity,
                              (SliderRange){SENSITIVITY_LOWEST, SENSITIVITY_HIGHEST, 0.05f});
    if (ui_button(ui, cut_top(&left, SETTING_HEIGHT, 0), "Keys and buttons", BUTTON_PLAIN)) {
        app_push(app, &CONTROLS_SCREEN, NULL);
    }

    draw_caption(app->canvas, &page,
                 app->session ? "YOUR NAME, FROM THE NEXT GAME ON" : "YOUR NAME");
    changed |= edit_name(app, screen, cut_top(&page, SETTING_HEIGHT, SECTION_GAP));
    draw_caption(app->canvas, &page, "YOUR KEY");
    own_key(app, cut_top(&page, 212, 0));
    if (changed) {
        app_apply_preferences(app);
        screen->saves_at = app->now + SAVE_DELAY;
    }
}

const Screen SETTINGS_SCREEN = {
    .title = "Settings",
    .state_size = sizeof(SettingsScreen),
    .enter = enter,
    .frame = frame,
    .leave = save,
    .watch = watch,
};
