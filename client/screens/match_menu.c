#include "client/screens/match_menu.h"
#include "client/screens/invitation.h"
#include "client/screens/labels.h"
#include "client/screens/screens.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

bool is_alone(const Session *session) {
    const RoomState *room = &session_state(session)->room;
    return room->member_count < 2 || room->members[1].kind == MEMBER_BOT;
}

void confirm_leaving(App *app, bool *leaving) {
    if (!*leaving) {
        return;
    }
    Answer answer = ANSWER_YES;
    if (session_kind(app->session) == SERVER_HOSTED && !is_alone(app->session)) {
        answer = ui_question(app->ui, "Stop hosting?",
                             "The game runs on your computer, so it ends for everyone.",
                             "Stop hosting", "Stay");
    }
    *leaving = answer == ANSWER_NONE;
    if (answer == ANSWER_YES) {
        app_pop(app);
    }
}

// One that is free or a bot's, or NO_SEAT.
static int open_seat(const RoomState *room) {
    for (int seat = 0; seat < room->settings.seats; seat++) {
        const MemberInfo *member = room_state_seated(room, seat);
        if (!member || member->kind == MEMBER_BOT) {
            return seat;
        }
    }
    return NO_SEAT;
}

// Returns whether the player sat down or stood up.
static bool company_buttons(App *app, Rect *area) {
    Ui *ui = app->ui;
    const ClientState *state = session_state(app->session);
    bool seated = state->seat != NO_SEAT;
    int seat = seated ? NO_SEAT : open_seat(&state->room);
    Rect row = cut_row(area);
    ui_enable(ui, seated || seat != NO_SEAT);
    bool moved =
        ui_button(ui, rect_column(row, 0, 2), seated ? "Just watch" : "Take a seat", BUTTON_PLAIN);
    ui_enable(ui, true);
    if (moved) {
        client_take_seat(session_client(app->session), seat);
    }
    if (ui_button(ui, rect_column(row, 1, 2), "Copy invite", BUTTON_PLAIN)) {
        copy_invite(app);
    }
    return moved;
}

MatchLayer match_menu(App *app) {
    Ui *ui = app->ui;
    const Session *session = app->session;
    bool solo = session_kind(session) == SERVER_SOLO;
    bool paused = solo || session_state(session)->room.paused;
    RoomRequest run;
    const char *message = paused ? "" : "The match goes on while you are here.";
    if (solo && !session_request(session)->is_trial &&
        client_checkpoint(session_client(session), &run) && run.checkpoint.level > 0) {
        message = "Your run is saved at the start of this level.";
    }
    bool compact = canvas_is_compact(app->canvas);
    float resume = compact ? UI_ROW : TALL_BUTTON;
    float gap = compact ? UI_GAP : 20;
    float height = resume + gap + UI_ROW + (solo ? 0 : 2 * (UI_ROW + UI_GAP));
    Rect area = ui_dialog_begin(ui, paused ? "Paused" : "Menu", message, height);
    if (session_kind(session) == SERVER_REMOTE) {
        TextStyle style = {.size = 13, .color = THEME_MUTED, .align = ALIGN_RIGHT};
        draw_label(app->canvas, ui_dialog_title(ui), style, "Connected by %s",
                   carrier_label(session_carrier(session)));
    }
    MatchLayer next = MATCH_MENU;
    if (ui_button(ui, cut_top(&area, resume, gap), "Resume", BUTTON_PRIMARY) ||
        ui_take(ui, UI_BACK) || ui_take_binding(ui, &app->preferences.bindings.of[ACTION_MENU])) {
        next = MATCH_PLAYING;
    }
    if (!solo) {
        Rect row = cut_row(&area);
        if (ui_button(ui, rect_column(row, 0, 2), "Chat", BUTTON_PLAIN)) {
            next = MATCH_CHATTING;
        }
        if (ui_button(ui, rect_column(row, 1, 2), "People", BUTTON_PLAIN)) {
            app_push(app, &PEOPLE_SCREEN, NULL);
        }
        next = company_buttons(app, &area) ? MATCH_PLAYING : next;
    }
    if (ui_button(ui, rect_column(area, 0, 2), "Settings", BUTTON_PLAIN)) {
        app_push(app, &SETTINGS_SCREEN, NULL);
    }
    if (ui_button(ui, rect_column(area, 1, 2), "Leave", BUTTON_DANGER)) {
        next = MATCH_LEAVING;
    }
    ui_dialog_end(ui);
    return next;
}
