// A server's lobby: its public rooms, quick play, and the way to a private room.
#include "client/app/session.h"
#include "client/screens/labels.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"

#include <stdio.h>
#include <string.h>

#define REFRESH_INTERVAL SECONDS(2)

typedef struct RoomsScreen {
    List list;
    int first;
    Micros asks_at;
    uint32_t received;
    char selected[ROOM_CODE_SIZE]; // the selection follows its room when the list changes
    char typed_code[32];
} RoomsScreen;

static void watch(App *app, void *state) {
    RoomsScreen *rooms = state;
    if (app->now >= rooms->asks_at && app_screen(app) == &ROOMS_SCREEN) {
        rooms->asks_at = app->now + REFRESH_INTERVAL;
        client_ask_rooms(session_client(app->session), rooms->first);
    }
    SDL_strlcpy(app->status, session_state(app->session)->welcome.server_name, sizeof app->status);
}

static void draw_room(Canvas *canvas, Rect row, int index, const void *context) {
    const RoomSummary *room = &((const RoomList *)context)->rows[index];
    bool narrow = row.w < 420; // then the count goes under the badge
    Rect state = cut_right(&row, narrow ? 92 : 104, 0);
    Rect count = narrow ? cut_bottom(&state, 24, 0) : cut_right(&row, 64, 0);
    bool playing = room->stage == ROOM_PLAYING;
    draw_badge(canvas, &state, playing ? "PLAYING" : "WAITING",
               playing ? THEME_ACCENT : THEME_GOOD);
    TextStyle players = {.size = TEXT_BODY, .color = THEME_TEXT, .align = ALIGN_RIGHT};
    if (narrow) {
        players.size = 13;
        cut_right(&count, UI_GAP + 8, 0);
    }
    draw_label(canvas, count, players, "%d/%d", room->players, room->seats);
    char name[SET_NAME_SIZE + 16];
    char detail[SHOWN_NAME_SIZE + 64];
    snprintf(name, sizeof name, room->mode == MODE_PARTY ? "%s" : "%s · %s",
             mode_info(room->mode)->label, room->set);
    int size =
        snprintf(detail, sizeof detail, "%s · %s", room->owner[0] ? room->owner : "Quick play",
                 DIFFICULTY_LABELS[room->difficulty]);
    if (room->watchers > 0) {
        snprintf(detail + size, sizeof detail - (size_t)size, " · %d watching", room->watchers);
    }
    draw_entry(canvas, row, name, detail);
}

static void go_to(App *app, RoomRequestKind kind, const char *code) {
    RoomRequest room_request = {.kind = kind};
    SDL_strlcpy(room_request.code, code, sizeof room_request.code);
    client_enter_room(session_client(app->session), &room_request);
}

// Such as "7 online · 2 in Co-op · 1 watching".
static void take_lobby_summary(App *app, Rect *area) {
    const LobbySummary *lobby = &session_state(app->session)->rooms.lobby;
    char text[160];
    int size = snprintf(text, sizeof text, "%d online", lobby->online);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (lobby->playing[mode] > 0) {
            size += snprintf(text + size, sizeof text - (size_t)size, " · %d playing %s",
                             lobby->playing[mode], mode_info(mode)->label);
        }
    }
    if (lobby->watching > 0) {
        size +=
            snprintf(text + size, sizeof text - (size_t)size, " · %d watching", lobby->watching);
    }
    if (lobby->waiting > 0) {
        snprintf(text + size, sizeof text - (size_t)size, " · %d waiting", lobby->waiting);
    }
    // The line is kept while the answer is awaited, so that no button moves under the pointer.
    draw_heading(app->canvas, cut_top(area, 22, UI_GAP),
                 (TextStyle){.size = 15, .color = THEME_GOOD}, lobby->online > 0 ? text : "");
}

static void room_list(App *app, RoomsScreen *rooms, Rect area) {
    const ClientState *state = session_state(app->session);
    const RoomList *page = &state->rooms;
    for (int i = 0; rooms->received != state->rooms_received && i < page->count; i++) {
        if (strcmp(page->rows[i].code, rooms->selected) == 0) {
            rooms->list.selected = i;
        }
    }
    rooms->received = state->rooms_received;

    draw_caption(app->canvas, &area, "PUBLIC ROOMS");
    Rect buttons = cut_bottom(&area, UI_ROW, UI_GAP);
    if (turn_pages(app, &area, &rooms->first, ROOM_PAGE, page->total)) {
        rooms->asks_at = 0;
    }
    ListRows rows = {.count = page->count,
                     .height = ENTRY_HEIGHT,
                     .draw = draw_room,
                     .context = page,
                     .click_selects = true,
                     .empty = state->rooms_received ? "No public rooms yet. Start one!" : ""};
    bool chosen = ui_list(app->ui, area, "Rooms", &rooms->list, rows);
    SDL_strlcpy(rooms->selected, page->rows[rooms->list.selected].code, sizeof rooms->selected);
    ui_enable(app->ui, page->count > 0);
    if (ui_button(app->ui, rect_column(buttons, 0, 2), "Join", BUTTON_PLAIN) || chosen) {
        go_to(app, REQUEST_JOIN, rooms->selected);
    }
    if (ui_button(app->ui, rect_column(buttons, 1, 2), "Watch", BUTTON_PLAIN) ||
        ui_shortcut(app->ui, SDLK_w, SDL_CONTROLLER_BUTTON_X, "Watch")) {
        go_to(app, REQUEST_WATCH, rooms->selected);
    }
    ui_enable(app->ui, true);
}

static void code_entry(App *app, RoomsScreen *rooms, Rect row) {
    Rect button = cut_right(&row, 84, 8);
    TextField field = {.text = rooms->typed_code, .capacity = sizeof rooms->typed_code};
    bool entered = ui_text_field(app->ui, row, "Room code", field);
    if (ui_button(app->ui, button, "Enter", BUTTON_PLAIN) || entered) {
        char code[ROOM_CODE_SIZE];
        const char *fault = room_code_parse(rooms->typed_code, code);
        if (fault) {
            ui_toast(app->ui, TONE_BAD, "That is not a room code: %s.", fault);
        } else {
            go_to(app, REQUEST_JOIN, code);
        }
    }
}

static void ways_in(App *app, RoomsScreen *rooms, Rect *side) {
    Ui *ui = app->ui;
    bool compact = canvas_is_compact(app->canvas);
    draw_caption(app->canvas, side, "QUICK PLAY");
    Rect row = compact ? cut_row(side) : cut_top(side, 68, 24);
    ui_prefer_next(ui);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (ui_button(ui, rect_column(row, mode, MODE_COUNT), mode_info(mode)->label,
                      BUTTON_PRIMARY)) {
            client_enter_room(session_client(app->session),
                              &(RoomRequest){.kind = REQUEST_QUICK_PLAY, .mode = mode});
        }
    }
    draw_caption(app->canvas, side, "WITH FRIENDS");
    if (ui_button(ui, cut_row(side), "New room", BUTTON_PLAIN)) {
        app_push(app, &NEW_ROOM_SCREEN, NULL);
    }
    code_entry(app, rooms, cut_top(side, UI_ROW, compact ? UI_GAP : 24));
    const Welcome *welcome = &session_state(app->session)->welcome;
    row = compact ? cut_row(side) : cut_bottom(side, UI_ROW, UI_GAP);
    if (welcome->is_admin &&
        ui_button(ui, cut_right(&row, rect_column(row, 0, 2).w, UI_GAP), "Admin", BUTTON_PLAIN)) {
        app_push(app, &ADMIN_SCREEN, NULL);
    }
    if (ui_button(ui, row, "High scores", BUTTON_PLAIN)) {
        app_push(app, &SCORES_SCREEN, NULL);
    }
    if (!compact) {
        draw_paragraph(app->canvas, rect_inset(*side, 4), style_muted(15), welcome->message);
    } else if (welcome->message[0]) {
        take_paragraph(app, side, style_muted(TEXT_SMALL), welcome->message);
    }
}

static void frame(App *app, void *state) {
    Rect page = app_page(app, session_state(app->session)->welcome.server_name);
    take_lobby_summary(app, &page);
    Rect side = ui_column(app->ui, &page, canvas_is_compact(app->canvas) ? 250 : 300);
    ways_in(app, state, &side);
    ui_end_column(app->ui, &page, side);
    int rooms = SDL_min(session_state(app->session)->rooms.count, 4);
    float height = canvas_is_upright(app->canvas) ? ENTRY_HEIGHT * (float)rooms + 160 : 0;
    room_list(app, state, ui_at_least(app->ui, page, fmaxf(height, 240)));
}

const Screen ROOMS_SCREEN = {
    .title = "Rooms",
    .state_size = sizeof(RoomsScreen),
    .frame = frame,
    .watch = watch,
};
