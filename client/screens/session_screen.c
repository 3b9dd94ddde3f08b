// Holds a session, and keeps on top of itself the screen that fits what the server says.
#include "client/profile/saved_run.h"
#include "client/profile/servers.h"
#include "client/screens/connect_panel.h"
#include "client/screens/screens.h"

#include <stdio.h>
#include <string.h>

typedef struct SessionScreen {
    ClientState seen;    // as of the last frame
    const Screen *shown; // what we put on top; NULL while the panel shows
    bool leaving;        // the player has left the room, and the server has yet to agree
    bool in_run;         // a solo run is being played
    RoomRequest run;     // as this window last saved it, or resumed it
    ConnectPanel panel;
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
    session_close(app->session);
    app->session = NULL;
}

static void greet_server(App *app) {
    const Session *session = app->session;
    if (session->state->key_changed) {
        ui_toast(app->ui, TONE_BAD, "This server's key has changed since your last visit.");
        return;
    }
    KnownServer server = {.key = session->state->server_key};
    invite_format_server(&session->request.server, server.address);
    SDL_strlcpy(server.name, session->state->welcome.server_name, sizeof server.name);
    servers_remember(&app->store, &server);
}

static void show_arrivals(App *app, const RoomState *before, const RoomState *now) {
    for (int i = 0; i < now->member_count; i++) {
        const MemberInfo *member = &now->members[i];
        if (member->id != 0 && member->id != app->session->state->welcome.id &&
            !room_state_member(before, member->id)) {
            ui_toast(app->ui, TONE_NEUTRAL, "%s joined", member->name);
        }
    }
}

static void show_changes(App *app, const SessionScreen *screen) {
    Session *session = app->session;
    const ClientState *now = session->state;
    const ClientState *seen = &screen->seen;
    if (now->stage == CLIENT_ONLINE && seen->stage != CLIENT_ONLINE && !session->server) {
        greet_server(app);
        if (seen->stage == CLIENT_RECONNECTING) {
            ui_toast(app->ui, TONE_GOOD, "Reconnected");
        } else if (now->welcome.message[0] && now->entering) {
            ui_toast(app->ui, TONE_NEUTRAL, "%s", now->welcome.message);
        }
    }
    if (now->notice_count > seen->notice_count && (screen->shown || !now->denied)) {
        NoticeKind kind = now->notice.kind;
        Tone tone = kind == NOTICE_DONE           ? TONE_GOOD
                    : kind == NOTICE_ANNOUNCEMENT ? TONE_NEUTRAL
                                                  : TONE_BAD;
        ui_toast(app->ui, tone, "%s", now->notice.text);
    }
    if (now->chat_received > seen->chat_received) {
        sound_play_ui(app->sound, UI_SOUND_MESSAGE);
    }
    if (now->in_room && seen->in_room && strcmp(now->room.code, seen->room.code) == 0) {
        show_arrivals(app, &seen->room, &now->room);
    }
    if (now->in_room && !now->entering && session->request.prints_invite) {
        char invite[INVITE_TEXT_SIZE];
        session_invite(session, invite);
        puts(invite);
        fflush(stdout);
        session->request.prints_invite = false;
    }
}

static void keep_run(App *app, SessionScreen *screen) {
    const Session *session = app->session;
    RoomRequest run;
    if (client_checkpoint(session->client, &run)) {
        if (!screen->in_run ||
            memcmp(&run.checkpoint, &screen->run.checkpoint, sizeof run.checkpoint) != 0) {
            saved_run_save(&app->store, &run, &screen->run.checkpoint);
            screen->run = run;
            screen->in_run = true;
        }
    } else if (screen->in_run) {
        if (session->state->has_results) {
            saved_run_remove(&app->store, &screen->run.checkpoint);
        }
        screen->in_run = false;
        screen->run = (RoomRequest){0};
    }
}

static const Screen *fitting_screen(const Session *session, const SessionScreen *screen) {
    const ClientState *state = session->state;
    if (!state || (state->stage != CLIENT_ONLINE && state->stage != CLIENT_RECONNECTING)) {
        return NULL;
    }
    if (state->in_room && !screen->leaving) {
        if (state->room.stage == ROOM_PLAYING) {
            return &MATCH_SCREEN;
        }
        return state->has_results ? &RESULTS_SCREEN : &ROOM_SCREEN;
    }
    // On the way into a room, or turned away from one, the player stays where they asked from.
    bool asked_from_lobby = screen->shown == session->request.lobby;
    return (state->entering || state->denied) && !asked_from_lobby ? NULL : session->request.lobby;
}

// Returns false if that ends the request.
static bool follow_player_out(App *app, SessionScreen *screen) {
    Session *session = app->session;
    if (!session->request.lobby || screen->shown == session->request.lobby || !session->client) {
        return false;
    }
    client_enter_room(session->client, &(RoomRequest){.kind = REQUEST_BROWSE});
    recorder_stop(session->recorder);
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
    screen->leaving &= session->state && session->state->in_room;
    const Screen *fitting = fitting_screen(session, screen);
    if (fitting != screen->shown) {
        app_pop_to(app, &SESSION_SCREEN);
        screen->shown = fitting;
        if (fitting) {
            app_push(app, fitting, NULL);
        }
    }
}

static void watch(App *app, void *state) {
    SessionScreen *screen = state;
    Session *session = app->session;
    session_update(session);
    if (session->state) {
        screen->seen.round_trip = session->state->round_trip; // not worth a frame
        if (SDL_memcmp(&screen->seen, session->state, sizeof screen->seen) != 0) {
            show_changes(app, screen);
            if (session->request.server_kind == SERVER_SOLO && !session->request.is_trial) {
                keep_run(app, screen);
            }
            memcpy(&screen->seen, session->state, sizeof screen->seen);
            ui_keep_animating(app->ui);
        }
    }
    navigate(app, screen);

    ConnectError error = screen->shown ? (ConnectError){0} : connect_error(session);
    if (error.title && !session->gave_up) {
        log_write(LOG_ERROR, "connection", "%s: %s", error.title, error.advice);
        sound_play_ui(app->sound, UI_SOUND_ERROR);
        ui_keep_animating(app->ui);
    }
    session->gave_up = error.title != NULL;
    if (error.title) {
        SDL_strlcpy(app->status, error.title, sizeof app->status);
    } else if (session->state && session->state->stage == CLIENT_RECONNECTING) {
        SDL_strlcpy(app->status, "Reconnecting", sizeof app->status);
    }
}

static void frame(App *app, void *state) {
    connect_panel_frame(app, &((SessionScreen *)state)->panel);
}

static void overlay(App *app, void *state) {
    (void)state;
    const ClientState *client = app->session->state;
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
