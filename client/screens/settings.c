// The player's preferences, and their key.
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

#define SETTING_HEIGHT 60.0f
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

static Rect next_setting(const App *app, Rect *area) {
    return canvas_is_compact(app->canvas) ? cut_top(area, UI_ROW, 8)
                                          : cut_top(area, SETTING_HEIGHT, UI_GAP);
}

static void end_section(const App *app, Rect *area) {
    cut_top(area, canvas_is_compact(app->canvas) ? 6 : 20, 0);
}

static bool percent_slider(App *app, Rect *area, const char *label, float *value,
                           SliderRange range) {
    char shown[16];
    snprintf(shown, sizeof shown, "%.0f%%", (double)*value * 100);
    return ui_slider(app->ui, next_setting(app, area), label, value, range, shown);
}

static void own_key(App *app, Rect card) {
    char key[KEY_TEXT_SIZE];
    key_format(&app->keys.public_key, key);
    draw_panel(app->canvas, card);
    card = rect_inset(card, ROW_PADDING);
    TextStyle style = {.size = card.w < 340 ? 13 : 16, .color = THEME_ACCENT};
    draw_label(app->canvas, cut_top(&card, 24, 0), style, "%.26s", key);
    draw_label(app->canvas, cut_top(&card, 24, 8), style, "%s", key + 26);
    if (ui_button(app->ui, cut_bottom(&card, UI_TARGET, 0), "Copy key", BUTTON_PLAIN)) {
        ui_copy(app->ui, "Key", key);
    }
    draw_paragraph(app->canvas, card, style_muted(TEXT_SMALL),
                   "Servers know you by this key. It is safe to share: a host can give it to "
                   "--admin to make you a moderator.");
}

static bool device_settings(App *app, Rect *area) {
    Preferences *preferences = &app->preferences;
    Ui *ui = app->ui;
    draw_caption(app->canvas, area, "SOUND");
    bool changed =
        percent_slider(app, area, "Volume", &preferences->volume, (SliderRange){0, 1, 0.05f});
    end_section(app, area);
    draw_caption(app->canvas, area, "PICTURE");
    changed |= ui_toggle(ui, next_setting(app, area), "Fullscreen", &preferences->fullscreen);
    changed |=
        ui_toggle(ui, next_setting(app, area), "Reduced motion", &preferences->reduced_motion);
    end_section(app, area);
    if (app->services->is_handheld && ui_uses_touch(ui)) {
        return changed;
    }
    draw_caption(app->canvas, area, "CONTROLS");
    changed |= percent_slider(app, area, "Mouse sensitivity", &preferences->mouse_sensitivity,
                              (SliderRange){SENSITIVITY_LOWEST, SENSITIVITY_HIGHEST, 0.05f});
    if (ui_button(ui, next_setting(app, area), "Keys and buttons", BUTTON_PLAIN)) {
        app_push(app, &CONTROLS_SCREEN, NULL);
    }
    end_section(app, area);
    return changed;
}

static bool name_setting(App *app, SettingsScreen *screen, Rect *area) {
    draw_caption(app->canvas, area, "YOUR NAME");
    bool changed = edit_name(app, screen, next_setting(app, area));
    end_section(app, area);
    return changed;
}

// The system keeps this one, so it is not among the preferences.
static void link_setting(App *app, Rect *area) {
    const Services *services = app->services;
    if (!services->opens_links) {
        return;
    }
    bool wanted = services->opens_links();
    if (ui_toggle(app->ui, next_setting(app, area), "Open invite links", &wanted) &&
        !services->set_opens_links(wanted)) {
        ui_toast(app->ui, TONE_BAD, "The system refused to change who opens links");
    }
}

static void frame(App *app, void *state) {
    SettingsScreen *screen = state;
    Rect page = app_page(app, "Settings");
    // At the top, the keyboard of a phone does not cover the name.
    bool upright = canvas_is_upright(app->canvas);
    bool changed = upright && name_setting(app, screen, &page);
    Rect left = ui_column(app->ui, &page, (page.w - COLUMN_GAP) / 2);
    changed |= device_settings(app, &left);
    ui_end_column(app->ui, &page, left);
    changed |= !upright && name_setting(app, screen, &page);
    draw_caption(app->canvas, &page, "YOUR KEY");
    own_key(app, cut_top(&page, 216, UI_GAP));
    link_setting(app, &page);
    char about[MAX_PATH_BYTES + 64];
    snprintf(about, sizeof about, "Breakout " BREAKOUT_VERSION "%s%s",
             !store_has_folder(&app->store) ? "\nThere is no home folder, so nothing is saved."
             : app->services->can_quit      ? "\nYour files are in "
                                            : "",
             app->services->can_quit ? app->store.folder : "");
    take_paragraph(app, &page, (TextStyle){.size = 13, .color = THEME_FAINT}, about);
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
