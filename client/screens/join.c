// Finding a server: by an address or invite, among recent ones, or on the local network.
#include "client/profile/servers.h"
#include "client/screens/navigation.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

typedef struct JoinScreen {
    char typed[MAX_FIELD_SIZE]; // with room for the message around an invite
    bool up_to_date;            // with the file of recent servers
    KnownServers recent;
    List recent_list, found_list;
    bool searching, has_searched;
    int found_count;
    FoundServer found[MAX_FOUND_SERVERS];
} JoinScreen;

static void stop_search(App *app, void *state) {
    JoinScreen *join = state;
    if (join->searching) {
        app->services->stop_search(app->services);
        join->searching = false;
    }
}

static void watch(App *app, void *state) {
    JoinScreen *join = state;
    join->up_to_date &= app_screen(app) == &JOIN_SCREEN;
    if (join->found_count > 0 && app_screen(app) == &JOIN_SCREEN) {
        snprintf(app->status, sizeof app->status, "%d found", join->found_count);
    }
    if (join->searching) {
        ui_keep_animating(app->ui);
        if (!app->services->poll_search(app->services, join->found, &join->found_count)) {
            stop_search(app, join);
        }
    }
}

static void go_to(App *app, const char *address) {
    Invite invite;
    const char *fault = invite_parse(address, &invite);
    if (fault) {
        ui_toast(app->ui, TONE_BAD, "That is not an address or an invite: %s.", fault);
        return;
    }
    open_remote_server(app, &invite);
}

static void address_entry(App *app, JoinScreen *join, Rect *page) {
    bool upright = canvas_is_upright(app->canvas);
    bool compact = canvas_is_compact(app->canvas);
    bool can_paste = app->services->can_paste;
    Rect row = compact ? cut_row(page) : cut_top(page, TALL_BUTTON, 28);
    Rect go = upright ? cut_row(page) : cut_right(&row, 130, UI_GAP);
    Rect paste = !can_paste ? row
                 : upright  ? cut_left(&go, 110, UI_GAP)
                            : cut_right(&row, 110, UI_GAP);
    TextField field = {.text = join->typed, .capacity = sizeof join->typed};
    bool entered = ui_text_field(app->ui, row, "Address or invite", field);
    if (can_paste && ui_button(app->ui, paste, "Paste", BUTTON_PLAIN)) {
        ui_paste_over(app->ui, field);
        ui_focus_next(app->ui);
    }
    if (ui_button(app->ui, go, "Join", BUTTON_PRIMARY) || entered) {
        go_to(app, join->typed);
    }
}

static void draw_recent(Canvas *canvas, Rect row, int index, const void *context) {
    const KnownServer *server = &((const KnownServers *)context)->list[index];
    draw_entry(canvas, row, server->name, server->address);
}

static void draw_found(Canvas *canvas, Rect row, int index, const void *context) {
    const FoundServer *found = &((const FoundServer *)context)[index];
    if (!found->status.accepting) {
        draw_badge(canvas, &row, "FULL", THEME_BAD);
    } else if (found->status.needs_password) {
        draw_badge(canvas, &row, "PASSWORD", THEME_WARNING);
    }
    char detail[ADDRESS_TEXT_SIZE + 32];
    snprintf(detail, sizeof detail, "%s · %d player%s", found->address, found->status.players,
             plural(found->status.players));
    draw_entry(canvas, row, found->status.name, detail);
}

static void start_search(App *app, JoinScreen *join) {
    const char *fault = app->services->start_search(app->services);
    join->searching = !fault;
    join->has_searched = true;
    join->found_count = 0;
    if (fault) {
        ui_toast(app->ui, TONE_BAD, "Could not search: %s.", fault);
    }
}

static void local_servers(App *app, JoinScreen *join, Rect area) {
    draw_caption(app->canvas, &area, "ON YOUR NETWORK");
    Rect button = cut_bottom(&area, UI_ROW, UI_GAP);
    ListRows rows = {.count = join->found_count,
                     .height = ENTRY_HEIGHT,
                     .draw = draw_found,
                     .context = join->found};
    if (!join->searching) {
        rows.empty = join->has_searched ? "No game answered." : "Search to see games near you.";
    }
    if (ui_list(app->ui, area, "Local servers", &join->found_list, rows)) {
        go_to(app, join->found[join->found_list.selected].address);
    }
    if (join->searching && join->found_count == 0) {
        draw_waiting(app, rect_center(area));
    }
    if (ui_button(app->ui, button, "Search", BUTTON_PLAIN) && !join->searching) {
        start_search(app, join);
    }
}

static void frame(App *app, void *state) {
    JoinScreen *join = state;
    if (!join->up_to_date) {
        servers_load(&app->store, &join->recent);
        join->up_to_date = true;
    }
    Rect page = app_page(app, "Join");
    Rect corner = ui_header_corner(app->ui, &page, canvas_is_compact(app->canvas) ? 190 : 252);
    address_entry(app, join, &page);
    bool can_search = app->services->start_search != NULL;
    page = ui_at_least(app->ui, page, 200);
    Rect column = can_search ? ui_column(app->ui, &page, (page.w - COLUMN_GAP) / 2) : page;
    Rect recent =
        cut_top(&column, can_search && canvas_is_upright(app->canvas) ? 184 : column.h, UI_GAP);
    if (can_search) {
        ui_end_column(app->ui, &page, column);
    }
    draw_caption(app->canvas, &recent, "RECENT");
    ListRows rows = {.count = join->recent.count,
                     .height = ENTRY_HEIGHT,
                     .draw = draw_recent,
                     .context = &join->recent,
                     .empty = "Servers that you join appear here."};
    if (ui_list(app->ui, recent, "Recent servers", &join->recent_list, rows)) {
        go_to(app, join->recent.list[join->recent_list.selected].address);
    }
    if (can_search) {
        local_servers(app, join, ui_at_least(app->ui, page, 216));
    }

    char name[NAME_SIZE + 16];
    snprintf(name, sizeof name, "Name: %s", app_player_name(app));
    if (ui_button(app->ui, corner, name, BUTTON_PLAIN)) {
        app_push(app, &SETTINGS_SCREEN, NULL);
    }
}

const Screen JOIN_SCREEN = {
    .title = "Join",
    .state_size = sizeof(JoinScreen),
    .frame = frame,
    .leave = stop_search,
    .watch = watch,
};
