// Holds a session, and keeps on top of itself the screen that fits what the server says.
#include "client/app/local_players.h"
#include "client/core/party.h"
#include "client/profile/reached.h"
#include "client/profile/saved_run.h"
#include "client/profile/servers.h"
#include "client/screens/connect_panel.h"
#include "client/screens/screens.h"
#include "client/screens/set_sharing.h"
#include "client/ui/frame.h"
#include "common/game/modes.h"

#include <stdio.h>
#include <string.h>

typedef struct SessionScreen {
    const Screen *shown; // what we put on top; NULL while the connect panel shows
    bool leaving;        // the player has left the room, and the server has yet to agree
    bool in_run;         // a solo run is being played
    RoomRequest run;     // as this window last saved it, or resumed it
    bool printed_invite;
    uint32_t noted_match; // with `noted_level`, what reached_note was last told of
    int noted_level;
    Notice other_rules;
    bool owes_dialog, owes_toast; // about `other_rules`
    ConnectPanel panel;
    TransferSign transfer;
} SessionScreen;

static void enter(App *app, void *state, const void *argument) {
    ((SessionScreen *)state)->run = ((const SessionRequest *)argument)->room_request;
    app->session = session_open(app, argument);
    if (!app->session) {
        ui_toast(app->ui, TONE_BAD, "There is not enough memory.");
        app_pop(app);
    }
}

static void leave(App *app, void *state) {
    const SessionScreen *screen = state;
    if (screen->in_run) {
        // Another window may have resumed the same run, and lost it.
        saved_run_save(&app->store, &screen->run, &screen->run.checkpoint);
    }
    session_end(app->session);
    app->session = NULL;
    SDL_zeroa(app->intents);
    app->failed = false;
}

static void remember_server(App *app) {
    const Session *session = app->session;
    if (session_state(session)->key_changed) {
        ui_toast(app->ui, TONE_BAD, "This server's key has changed since your last visit.");
        return;
    }
    KnownServer server = {.key = session_state(session)->server_key};
    invite_format_server(&session_request(session)->server, server.address);
    SDL_strlcpy(server.name, session_state(session)->welcome.server_name, sizeof server.name);
    servers_remember(&app->store, &server);
}

static void greet(App *app, bool again) {
    const ClientState *state = session_state(app->session);
    if (session_kind(app->session) != SERVER_REMOTE) {
        return;
    }
    remember_server(app);
    if (again) {
        ui_toast(app->ui, TONE_GOOD, "Reconnected");
    } else if (state->welcome.message[0] && state->entering) {
        ui_toast(app->ui, TONE_NEUTRAL, "%s", state->welcome.message);
    }
}

static void show_notice(App *app, const Notice *notice) {
    if (notice->kind == NOTICE_STAND_IN) {
        return; // the board says so for as long as it lasts
    }
    Tone tone = notice->kind == NOTICE_DONE ? TONE_GOOD
                : notice->kind == NOTICE_ANNOUNCEMENT || notice->kind == NOTICE_MATCH_ENDED
                    ? TONE_NEUTRAL
                    : TONE_BAD;
    ui_toast(app->ui, tone, "%s", notice->text);
}

static void print_invite(const Session *session, SessionScreen *screen) {
    const ClientState *state = session_state(session);
    if (session_request(session)->prints_invite && !screen->printed_invite && state->in_room &&
        !state->entering) {
        char text[INVITE_TEXT_SIZE];
        Invite invite = session_invite(session);
        invite_format(&invite, text);
        puts(text);
        fflush(stdout);
        screen->printed_invite = true;
    }
}

static void keep_run(App *app, SessionScreen *screen) {
    const Session *session = app->session;
    RoomRequest run;
    if (client_checkpoint(session_client(session), &run)) {
        if (!screen->in_run ||
            memcmp(&run.checkpoint, &screen->run.checkpoint, sizeof run.checkpoint) != 0) {
            saved_run_save(&app->store, &run, &screen->run.checkpoint);
            screen->run = run;
            screen->in_run = true;
        }
    } else if (screen->in_run) {
        if (session_state(session)->has_results) {
            saved_run_remove(&app->store, &screen->run.checkpoint);
        }
        screen->in_run = false;
        screen->run = (RoomRequest){0};
    }
}

static void note_level(App *app, SessionScreen *screen) {
    const Client *client = session_client(app->session);
    const ClientState *state = client_state(client);
    const RoomState *room = &state->room;
    const View *view = client_view(client);
    if (view && view->own_seats && mode_info(room->settings.mode)->has_runs &&
        room->settings.run_kind == RUN_SET && !room->settings.own_set &&
        (screen->noted_match != state->matches_entered || screen->noted_level != room->level)) {
        screen->noted_match = state->matches_entered;
        screen->noted_level = room->level;
        reached_note(&app->store, room->settings.set, room->level + 1);
    }
}

// On a phone the chat is at the foot of the page, out of sight. A party would bury the screen.
static void show_hidden_chat(App *app, const ChatLine *line) {
    bool has_chat = app_screen(app) == &ROOM_SCREEN || app_screen(app) == &RESULTS_SCREEN;
    const ClientState *state = session_state(app->session);
    if (has_chat && canvas_is_compact(app->canvas) && !ui_is_typing(app->ui) && line->from != 0 &&
        line->from != state->welcome.id && state->room.settings.mode != MODE_PARTY) {
        ui_toast(app->ui, TONE_NEUTRAL, "%s: %s", line->name, line->text);
    }
}

static void take_event(App *app, SessionScreen *screen, const ClientEvent *event) {
    switch (event->kind) {
    case CLIENT_EVENT_LOGGED_IN:
    case CLIENT_EVENT_RECONNECTED:
        greet(app, event->kind == CLIENT_EVENT_RECONNECTED);
        break;
    case CLIENT_EVENT_NOTICE:
        if (event->notice.kind == NOTICE_NO_PLACE && event->notice.local_player > 0) {
            couch_leave(&app->couch, event->notice.local_player);
        }
        if (event->notice.kind == NOTICE_OTHER_RULES) {
            screen->other_rules = event->notice;
            screen->owes_dialog = screen->owes_toast = true;
        } else {
            show_notice(app, &event->notice);
        }
        break;
    case CLIENT_EVENT_DENIED:
        if (screen->shown) { // or else the connect panel shows it
            show_notice(app, &event->notice);
        }
        break;
    case CLIENT_EVENT_CHAT:
        sound_play_ui(app->sound, UI_SOUND_MESSAGE);
        show_hidden_chat(app, &event->chat);
        break;
    case CLIENT_EVENT_MEMBER_JOINED:
        // So many join a party that they would bury the screen.
        if (event->member.shares_with != session_state(app->session)->welcome.id &&
            !client_party(session_client(app->session))) {
            ui_toast(app->ui, TONE_NEUTRAL, "%s joined", event->member.name);
        }
        break;
    case CLIENT_EVENT_SET_FETCHED:
        save_set_copy(app);
        break;
    case CLIENT_EVENT_CHANGED:
        print_invite(app->session, screen);
        if (session_kind(app->session) == SERVER_SOLO && !session_request(app->session)->is_trial) {
            keep_run(app, screen);
        }
        ui_keep_animating(app->ui);
        break;
    default:
        break;
    }
}

static bool has_podium(const Session *session) {
    const PartyState *party = client_party(session_client(session));
    return party && party->party.count > 0;
}

static const Screen *fitting_screen(const Session *session, const SessionScreen *screen) {
    const ClientState *state = session_state(session);
    if (!state || (state->stage != CLIENT_ONLINE && state->stage != CLIENT_RECONNECTING)) {
        return NULL;
    }
    if (state->in_room && !screen->leaving) {
        if (state->room.stage == ROOM_PLAYING) {
            return &MATCH_SCREEN;
        }
        if (state->room.stage == ROOM_RESULTS && has_podium(session)) {
            return &PODIUM_SCREEN;
        }
        return state->has_results ? &RESULTS_SCREEN : &ROOM_SCREEN;
    }
    // On the way into a room, or turned away from one, the player stays where they asked from.
    bool asked_from_lobby = screen->shown == session_request(session)->lobby;
    return (state->entering || state->denied) && !asked_from_lobby
               ? NULL
               : session_request(session)->lobby;
}

// Returns false if that ends the session.
static bool follow_player_out(App *app, SessionScreen *screen) {
    Session *session = app->session;
    if (!session_request(session)->lobby || screen->shown == session_request(session)->lobby ||
        !session_client(session)) {
        return false;
    }
    session_leave_room(session);
    screen->leaving = true;
    screen->shown = NULL;
    return true;
}

static void navigate(App *app, SessionScreen *screen) {
    const Session *session = app->session;
    bool closed_by_player = screen->shown && app_screen(app) == &SESSION_SCREEN;
    if (closed_by_player && !follow_player_out(app, screen)) {
        app_pop(app);
        return;
    }
    screen->leaving &= session_state(session) && session_state(session)->in_room;
    const Screen *fitting = fitting_screen(session, screen);
    if (fitting != screen->shown) {
        app_pop_to(app, &SESSION_SCREEN);
        screen->shown = fitting;
        if (fitting) {
            app_push(app, fitting, NULL);
        }
    }
}

// A dialog would take the paddle away, so a match gets a toast, and the dialog comes after it.
static void warn_of_other_rules(App *app, SessionScreen *screen) {
    if (screen->shown == &MATCH_SCREEN && screen->owes_toast) {
        screen->owes_toast = false;
        ui_toast(app->ui, TONE_NEUTRAL, "%s", screen->other_rules.text);
    } else if (screen->owes_dialog && screen->shown != &MATCH_SCREEN &&
               app_screen(app) == screen->shown) {
        screen->owes_dialog = false;
        app_push(app, &OTHER_RULES_SCREEN, &screen->other_rules);
    }
}

static void watch(App *app, void *state) {
    SessionScreen *screen = state;
    Session *session = app->session;
    session_pump(session);
    Client *client = session_client(session);
    for (ClientEvent event; client && client_next_event(client, &event);) {
        take_event(app, screen, &event);
    }
    if (client) {
        note_level(app, screen);
        local_players_tell_client(app, client);
    }
    navigate(app, screen);
    warn_of_other_rules(app, screen);

    ConnectError error = screen->shown ? (ConnectError){0} : connect_error(session);
    if (error.title && !app->failed) {
        log_write(LOG_ERROR, "connection", "%s: %s", error.title, error.advice);
        sound_play_ui(app->sound, UI_SOUND_ERROR);
        ui_keep_animating(app->ui);
    }
    app->failed = error.title != NULL;
    if (error.title) {
        SDL_strlcpy(app->status, error.title, sizeof app->status);
    } else if (session_state(session) && session_state(session)->stage == CLIENT_RECONNECTING) {
        SDL_strlcpy(app->status, "Reconnecting", sizeof app->status);
    }
}

static void frame(App *app, void *state) {
    connect_panel_frame(app, &((SessionScreen *)state)->panel);
}

static void overlay(App *app, void *state) {
    SessionScreen *screen = state;
    // A dialog would take the paddle away, and the connect panel has a Cancel of its own.
    draw_transfer(app, &screen->transfer, screen->shown && app_screen(app) != &MATCH_SCREEN);
    const ClientState *client = session_state(app->session);
    if (client && (client->stage == CLIENT_RECONNECTING || client->server_silent)) {
        draw_reconnecting(app);
    }
}

const Screen SESSION_SCREEN = {
    .title = "Connecting",
    .state_size = sizeof(SessionScreen),
    .enter = enter,
    .frame = frame,
    .leave = leave,
    .watch = watch,
    .overlay = overlay,
};
