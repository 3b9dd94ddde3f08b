#include "client/screens/set_sharing.h"

#include "client/core/own_sets.h"
#include "client/profile/level_folder.h"
#include "client/screens/widgets.h"

#include <string.h>

#define NOTICEABLE_WAIT MILLISECONDS(300)
#define PROGRESS_HEIGHT 34.0f

static void draw_progress(Canvas *canvas, Rect box, const char *label, Transferred bytes) {
    Rect bar = cut_bottom(&box, 6, 6);
    TextStyle amount = {.size = TEXT_SMALL, .color = THEME_MUTED, .align = ALIGN_RIGHT};
    draw_label(canvas, cut_right(&box, 130, 0), amount, "%d of %d KiB", bytes.done / 1024,
               (bytes.total + 1023) / 1024);
    draw_label(canvas, box, style_strong(16), "%s", label);
    draw_rect(canvas, bar, 3, THEME_WELL);
    bar.w = fmaxf(bar.h, bar.w * (float)bytes.done / (float)bytes.total);
    draw_rect(canvas, bar, 3, THEME_ACCENT);
}

static void upload_dialog(App *app, Transferred bytes) {
    Rect area = ui_dialog_begin(app->ui, "Sending the levels", "", PROGRESS_HEIGHT + 20 + UI_ROW);
    draw_progress(app->canvas, cut_top(&area, PROGRESS_HEIGHT, 20), "", bytes);
    if (ui_button(app->ui, area, "Cancel", BUTTON_PLAIN) || ui_take(app->ui, UI_BACK)) {
        client_cancel_upload(session_client(app->session));
    }
    ui_dialog_end(app->ui);
}

bool is_sending_set(const App *app) {
    const ClientState *state = session_state(app->session);
    return state && state->upload.total > 0;
}

void draw_transfer(App *app, TransferSign *sign, bool may_interrupt) {
    const ClientState *state = session_state(app->session);
    bool sends = is_sending_set(app);
    Transferred bytes = sends ? state->upload : state ? state->download : (Transferred){0};
    sign->since = sign->is_active ? sign->since : app->now;
    sign->is_active = bytes.total > 0;
    if (!sign->is_active) {
        return;
    }
    ui_keep_animating(app->ui);
    if (app->now - sign->since < NOTICEABLE_WAIT) {
        return;
    }
    if (sends && may_interrupt) {
        upload_dialog(app, bytes);
        return;
    }
    Rect bounds = canvas_bounds(app->canvas);
    Rect box = rect_around((Point){bounds.w / 2, 126}, fminf(380, bounds.w - 2 * UI_GAP),
                           PROGRESS_HEIGHT + 2 * 13);
    draw_halo(app->canvas, box, THEME_RADIUS, 28, color_fade(THEME_WELL, 0.7f));
    draw_rect(app->canvas, box, THEME_RADIUS, THEME_RAISED);
    draw_progress(app->canvas, rect_inset(box, 13),
                  sends ? "Sending the levels" : "Fetching the levels", bytes);
}

void stop_sending_button(App *app, Rect rect) {
    if (ui_button(app->ui, rect, "Cancel set", BUTTON_PLAIN)) {
        client_cancel_upload(session_client(app->session));
    }
}

bool offers_set_copy(const App *app) {
    const RoomState *room = &session_state(app->session)->room;
    return session_kind(app->session) != SERVER_SOLO && room->settings.own_set &&
           room->level_count > 0;
}

void set_copy_button(App *app, Rect rect) {
    if (ui_button(app->ui, rect, rect.w < 150 ? "Save set" : "Save a copy", BUTTON_PLAIN)) {
        client_fetch_set(session_client(app->session));
    }
}

void save_set_copy(App *app) {
    const OwnSet *set = client_fetched_set(session_client(app->session));
    if (!set) {
        return; // another is being fetched already
    }
    char path[MAX_PATH_BYTES];
    if (app->services->download_bytes) {
        level_file_safe_name(set, 1, path);
        app->services->download_bytes(path, set->text, set->size);
        return;
    }
    PlatformError error = level_folder_add(&app->store, set, path);
    if (error) {
        ui_toast(app->ui, TONE_BAD, "The copy could not be saved: %s.", platform_error_text(error));
    } else {
        ui_toast(app->ui, TONE_GOOD, "Saved among your level sets as \"%s\".",
                 strrchr(path, '/') + 1);
    }
}
