// What an admin can do on a server: kick, ban, unban and announce.
#include "client/app/session.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>

#define REFRESH_INTERVAL SECONDS(2)

typedef enum AdminTab {
    ADMIN_PLAYERS,
    ADMIN_BANS,
    ADMIN_TAB_COUNT,
} AdminTab;

typedef struct AdminScreen {
    int tab; // AdminTab
    int first;
    List list;
    char search[NAME_SIZE];
    char announcement[CHAT_SIZE];
    Micros asks_at;
    // The list changes by itself, so the question names a copy of its row. Id 0 is nobody.
    Identity target;
    bool to_ban, address_too;
} AdminScreen;

static void watch(App *app, void *state) {
    AdminScreen *admin = state;
    if (app->now < admin->asks_at) {
        return;
    }
    admin->asks_at = app->now + REFRESH_INTERVAL;
    if (admin->tab == ADMIN_PLAYERS) {
        client_ask_people(session_client(app->session), admin->search, admin->first);
    } else {
        client_ask_bans(session_client(app->session), admin->first);
    }
}

static void draw_holder(Canvas *canvas, Rect row, const char *name, const PublicKey *key) {
    char text[KEY_TEXT_SIZE];
    key_format(key, text);
    if (canvas_is_compact(canvas)) {
        SDL_strlcpy(text + 12, "…", sizeof text - 12); // enough to tell players apart
    }
    draw_entry(canvas, row, name, text);
}

static void draw_person(Canvas *canvas, Rect row, int index, const void *context) {
    const ClientState *state = context;
    const Identity *person = &state->people.rows[index];
    if (person->id == state->welcome.id) {
        draw_badge(canvas, &row, "YOU", THEME_ACCENT);
    } else if (person->has_left) {
        draw_badge(canvas, &row, "LEFT", THEME_WARNING);
    }
    draw_holder(canvas, row, person->name, &person->key);
}

static void draw_ban(Canvas *canvas, Rect row, int index, const void *context) {
    const BanSummary *ban = &((const BanList *)context)->rows[index];
    if (ban->has_address) {
        draw_badge(canvas, &row, "ADDRESS TOO", THEME_WARNING);
    }
    draw_holder(canvas, row, ban->name, &ban->key);
}

static void players_tab(App *app, AdminScreen *admin, Rect area, Rect side) {
    const ClientState *state = session_state(app->session);
    char before[NAME_SIZE];
    SDL_strlcpy(before, admin->search, sizeof before);
    TextField field = {.text = admin->search, .capacity = sizeof admin->search};
    ui_text_field(app->ui, cut_row(&area), "Search by name", field);
    if (SDL_strcmp(before, admin->search) != 0) {
        admin->asks_at = admin->first = 0;
    }
    if (turn_pages(app, &area, &admin->first, IDENTITY_PAGE, state->people.total)) {
        admin->asks_at = 0;
    }
    ListRows rows = {.count = state->people.count,
                     .height = ENTRY_HEIGHT,
                     .draw = draw_person,
                     .context = state,
                     .empty = "Nobody found.",
                     .click_selects = true};
    ui_list(app->ui, area, "Players online", &admin->list, rows);
    const Identity *person = &state->people.rows[admin->list.selected];
    bool is_other = rows.count > 0 && person->id != state->welcome.id;
    for (int ban = 0; ban <= 1; ban++) {
        ui_enable(app->ui, is_other && (ban || !person->has_left));
        if (ui_button(app->ui, next_action(app, &side, 2 - ban), ban ? "Ban" : "Kick",
                      BUTTON_DANGER)) {
            admin->target = *person;
            admin->to_ban = ban;
            admin->address_too = false;
        }
    }
    ui_enable(app->ui, true);
}

static void bans_tab(App *app, AdminScreen *admin, Rect area, Rect side) {
    const BanList *bans = &session_state(app->session)->bans;
    if (turn_pages(app, &area, &admin->first, IDENTITY_PAGE, bans->total)) {
        admin->asks_at = 0;
    }
    ListRows rows = {.count = bans->count,
                     .height = ENTRY_HEIGHT,
                     .draw = draw_ban,
                     .context = bans,
                     .empty = "Nobody is banned.",
                     .click_selects = true};
    ui_list(app->ui, area, "Banned players", &admin->list, rows);
    ui_enable(app->ui, rows.count > 0);
    if (ui_button(app->ui, next_action(app, &side, 1), "Unban", BUTTON_PLAIN)) {
        client_unban(session_client(app->session), &bans->rows[admin->list.selected].key);
        admin->asks_at = 0;
    }
    ui_enable(app->ui, true);
}

static void announce(App *app, AdminScreen *admin, Rect row) {
    Rect button = cut_actions(app, &row, 200);
    TextField field = {.text = admin->announcement, .capacity = sizeof admin->announcement};
    bool entered = ui_text_field(app->ui, row, "A message to everyone on the server", field);
    if ((ui_button(app->ui, button, "Announce", BUTTON_PLAIN) || entered) && field.text[0]) {
        client_announce(session_client(app->session), field.text);
        field.text[0] = '\0';
    }
}

static void confirm(App *app, AdminScreen *admin) {
    Ui *ui = app->ui;
    const char *verb = admin->to_ban ? "Ban" : "Kick";
    char title[NAME_SIZE + 8];
    snprintf(title, sizeof title, "%s %s?", verb, admin->target.name);
    Rect area =
        admin->to_ban
            ? ui_dialog_begin(ui, title,
                              "A ban holds their key. Their address may be shared with others.",
                              2 * UI_ROW + 20)
            : ui_dialog_begin(ui, title, "They can come back.", UI_ROW);
    if (admin->to_ban) {
        ui_toggle(ui, cut_top(&area, UI_ROW, 20), "Ban the address too", &admin->address_too);
    }
    if (ui_button(ui, rect_column(area, 0, 2), "Cancel", BUTTON_PLAIN) || ui_take(ui, UI_BACK)) {
        admin->target.id = 0;
    }
    if (ui_button(ui, rect_column(area, 1, 2), verb, BUTTON_DANGER)) {
        if (admin->to_ban) {
            client_ban(session_client(app->session), admin->target.id, admin->address_too);
        } else {
            client_kick(session_client(app->session), admin->target.id);
        }
        admin->asks_at = admin->target.id = 0;
    }
    ui_dialog_end(ui);
}

static void frame(App *app, void *state) {
    static const char *const TABS[ADMIN_TAB_COUNT] = {"Players", "Bans"};
    AdminScreen *admin = state;
    Rect page = app_page(app, "Admin");
    if (ui_tabs(app->ui,
                ui_header_corner(app->ui, &page, canvas_is_compact(app->canvas) ? 180 : 260),
                &admin->tab, TABS, ADMIN_TAB_COUNT)) {
        admin->asks_at = admin->first = 0;
    }
    bool upright = canvas_is_upright(app->canvas);
    page = ui_at_least(app->ui, page, upright ? 440 : 320);
    Rect foot = upright ? cut_bottom(&page, 2 * UI_ROW + UI_GAP, COLUMN_GAP)
                        : cut_bottom(&page, UI_ROW, UI_GAP);
    Rect side = cut_actions(app, &page, 200);
    if (admin->tab == ADMIN_PLAYERS) {
        players_tab(app, admin, page, side);
    } else {
        bans_tab(app, admin, page, side);
    }
    announce(app, admin, foot);
    if (admin->target.id != 0) {
        confirm(app, admin);
    }
}

const Screen ADMIN_SCREEN = {
    .title = "Admin",
    .state_size = sizeof(AdminScreen),
    .frame = frame,
    .watch = watch,
};
