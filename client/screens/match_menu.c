#include "client/screens/match_menu.h"
#include "client/app/local_players.h"
#include "client/screens/editor/room_editing.h"
#include "client/screens/invitation.h"
#include "client/screens/labels.h"
#include "client/screens/screens.h"
#include "client/screens/set_sharing.h"
#include "client/screens/turns.h"
#include "client/screens/widgets.h"
#include "client/ui/frame.h"

#include <stdio.h>

void confirm_leaving(App *app, bool *leaving) {
    if (!*leaving) {
        return;
    }
    Answer answer = ANSWER_YES;
    if (session_kind(app->session) == SERVER_HOSTED &&
        !client_is_alone(session_client(app->session))) {
        answer = ui_question(app->ui, "Stop hosting?",
                             "The game runs on your computer, so it ends for everyone.",
                             "Stop hosting", "Stay");
    }
    *leaving = answer == ANSWER_NONE;
    if (answer == ANSWER_YES) {
        app_pop(app);
    }
}

MatchLayer confirm_ending(App *app) {
    Answer answer = ui_question(app->ui, "End the match?", "Everyone goes back to the room.",
                                "End match", "Play on");
    if (answer == ANSWER_YES) {
        client_end_match(session_client(app->session));
    }
    return answer == ANSWER_NONE ? MATCH_ENDING : MATCH_PLAYING;
}

// Returns whether the player sat down or stood up.
static bool company_buttons(App *app, Rect *area) {
    Rect row = cut_row(area);
    bool moved = seat_button(app, rect_column(row, 0, 2));
    if (ui_button(app->ui, rect_column(row, 1, 2), "Copy invite", BUTTON_PLAIN)) {
        copy_invite(app);
    }
    return moved;
}

// Returns whether the owner asks to end the match.
static bool player_buttons(App *app, Rect row) {
    const ClientState *state = session_state(app->session);
    bool ends = session_kind(app->session) != SERVER_SOLO && state->room.owner == state->welcome.id;
    ui_enable(app->ui, state->room.settings.mode != MODE_PARTY || couch_count(&app->couch) > 1);
    if (ui_button(app->ui, ends ? rect_column(row, 0, 2) : row,
                  couch_count(&app->couch) > 1 ? "Players here" : "Add a player", BUTTON_PLAIN)) {
        app_push(app, &LOCAL_PLAYERS_SCREEN, NULL);
    }
    ui_enable(app->ui, true);
    return ends && ui_button(app->ui, rect_column(row, 1, 2), "End match", BUTTON_PLAIN);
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
    char waiting[NAME_SIZE + 80];
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        if (app->couch.players[player].unplugged) {
            snprintf(waiting, sizeof waiting, "%s has no gamepad. Plug one in%s.",
                     local_player_name(app, player),
                     couch_count(&app->couch) > 1 ? ", or a bot plays for them" : " to go on");
            message = waiting;
        }
    }
    bool compact = canvas_is_compact(app->canvas);
    float resume = compact ? UI_ROW : TALL_BUTTON;
    float gap = compact ? UI_GAP : 20;
    // On a phone's side Resume shares its row, so that Leave is in sight.
    bool shares_row = compact && !solo && !canvas_is_upright(app->canvas);
    float height = resume + gap + UI_ROW + (solo ? 1 : 3 - shares_row) * (UI_ROW + UI_GAP);
    Rect area = ui_dialog_begin(ui, paused ? "Paused" : "Menu", message, height);
    if (session_kind(session) == SERVER_REMOTE) {
        TextStyle style = {.size = 13, .color = THEME_MUTED, .align = ALIGN_RIGHT};
        draw_label(app->canvas, ui_dialog_title(ui), style, "Connected by %s",
                   carrier_label(session_carrier(session)));
    }
    MatchLayer next = MATCH_MENU;
    Rect first = cut_top(&area, resume, gap);
    if (ui_button(ui, shares_row ? cut_left(&first, first.w * 0.36f, UI_GAP) : first, "Resume",
                  BUTTON_PRIMARY) ||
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
    next = player_buttons(app, shares_row ? first : cut_row(&area)) ? MATCH_ENDING : next;
    int columns = is_sending_set(app) || can_edit_room_set(app) || offers_set_copy(app) ? 3 : 2;
    if (ui_button(ui, rect_column(area, 0, columns), "Settings", BUTTON_PLAIN)) {
        app_push(app, &SETTINGS_SCREEN, NULL);
    }
    if (is_sending_set(app)) {
        stop_sending_button(app, rect_column(area, 1, columns));
    } else if (can_edit_room_set(app)) {
        edit_room_set_button(app, rect_column(area, 1, columns));
    } else if (offers_set_copy(app)) {
        set_copy_button(app, rect_column(area, 1, columns));
    }
    if (ui_button(ui, rect_column(area, columns - 1, columns), "Leave", BUTTON_DANGER)) {
        next = MATCH_LEAVING;
    }
    ui_dialog_end(ui);
    return next;
}
