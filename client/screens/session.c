// Holds a visit, and keeps on top of itself the screen that fits what the server says.
#include "client/profile/saved_run.h"
#include "client/profile/servers.h"
#include "client/screens/gate.h"
#include "client/screens/screens.h"

#include <stdio.h>
#include <string.h>

typedef struct Session {
    ClientState seen;    // as of the last frame
    const Screen *shown; // what we put on top; NULL while the gate shows
    bool leaving;        // the player has left the room, and the server has yet to agree
    bool in_run;         // a solo run is being played
    RoomRequest run;     // as this window last saved it, or resumed it
    Gate gate;
} Session;

static void enter(App *app, void *state, const void *argument) {
    ((Session *)state)->run = ((const Trip *)argument)->room_request;
    app->visit = visit_open(app, argument);
    if (!app->visit) {
        ui_toast(app->ui, TONE_BAD, "There is not enough memory.");
        app_pop(app);
    }
}

static void leave(App *app, void *state) {
    const Session *session = state;
    if (session->in_run) {
        // Another window may have resumed the same run, and lost it.
        saved_run_save(&app->store, &session->run, &session->run.checkpoint);
    }
    visit_close(app->visit);
    app->visit = NULL;
}

static void greet_server(App *app) {
    const Visit *visit = app->visit;
    if (visit->state->key_changed) {
        ui_toast(app->ui, TONE_BAD, "This server's key has changed since your last visit.");
        return;
    }
    KnownServer server = {.key = visit->state->server_key};
    invite_format_server(&visit->trip.server, server.address);
    SDL_strlcpy(server.name, visit->state->welcome.server_name, sizeof server.name);
    servers_remember(&app->store, &server);
}

static void tell_of_arrivals(App *app, const RoomState *before, const RoomState *now) {
    for (int i = 0; i < now->member_count; i++) {
        const MemberInfo *member = &now->members[i];
        if (member->id != 0 && member->id != app->visit->state->welcome.id &&
            !room_state_member(before, member->id)) {
            ui_toast(app->ui, TONE_NEUTRAL, "%s joined", member->name);
        }
    }
}

static void tell_news(App *app, const Session *session) {
    Visit *visit = app->visit;
    const ClientState *now = visit->state;
    const ClientState *seen = &session->seen;
    if (now->stage == CLIENT_ONLINE && seen->stage != CLIENT_ONLINE && !visit->server) {
        greet_server(app);
        if (seen->stage == CLIENT_RECONNECTING) {
            ui_toast(app->ui, TONE_GOOD, "Reconnected");
        } else if (now->welcome.message[0] && now->entering) {
            ui_toast(app->ui, TONE_NEUTRAL, "%s", now->welcome.message);
        }
    }
    if (now->notice_count > seen->notice_count && (session->shown || !now->denied)) {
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
        tell_of_arrivals(app, &seen->room, &now->room);
    }
    if (now->in_room && !now->entering && visit->trip.prints_invite) {
        char invite[INVITE_TEXT_SIZE];
        visit_invite(visit, invite);
        puts(invite);
        fflush(stdout);
        visit->trip.prints_invite = false;
    }
}

static void keep_run(App *app, Session *session) {
    const Visit *visit = app->visit;
    RoomRequest run;
    if (client_checkpoint(visit->client, &run)) {
        if (!session->in_run ||
            memcmp(&run.checkpoint, &session->run.checkpoint, sizeof run.checkpoint) != 0) {
            saved_run_save(&app->store, &run, &session->run.checkpoint);
            session->run = run;
            session->in_run = true;
        }
    } else if (session->in_run) {
        if (visit->state->has_results) {
            saved_run_remove(&app->store, &session->run.checkpoint);
        }
        session->in_run = false;
        session->run = (RoomRequest){0};
    }
}

static const Screen *fitting_screen(const Visit *visit, const Session *session) {
    const ClientState *state = visit->state;
    if (!state || (state->stage != CLIENT_ONLINE && state->stage != CLIENT_RECONNECTING)) {
        return NULL;
    }
    if (state->in_room && !session->leaving) {
        if (state->room.stage == ROOM_PLAYING) {
            return &MATCH_SCREEN;
        }
        return state->has_results ? &RESULTS_SCREEN : &ROOM_SCREEN;
    }
    // On the way into a room, or turned away from one, the player stays where they asked from.
    bool asked_from_lobby = session->shown == visit->trip.lobby;
    return (state->entering || state->denied) && !asked_from_lobby ? NULL : visit->trip.lobby;
}

// Returns false if that ends the trip.
static bool follow_player_out(App *app, Session *session) {
    Visit *visit = app->visit;
    if (!visit->trip.lobby || session->shown == visit->trip.lobby || !visit->client) {
        return false;
    }
    client_enter_room(visit->client, &(RoomRequest){.kind = REQUEST_BROWSE});
    recorder_stop(visit->recorder);
    session->leaving = true;
    session->shown = NULL;
    return true;
}

static void navigate(App *app, Session *session) {
    const Visit *visit = app->visit;
    bool closed_by_player = session->shown && app_screen(app) == &SESSION_SCREEN;
    if (closed_by_player && !follow_player_out(app, session)) {
        app_pop(app);
        return;
    }
    session->leaving &= visit->state && visit->state->in_room;
    const Screen *fitting = fitting_screen(visit, session);
    if (fitting != session->shown) {
        app_pop_to(app, &SESSION_SCREEN);
        session->shown = fitting;
        if (fitting) {
            app_push(app, fitting, NULL);
        }
    }
}

static void watch(App *app, void *state) {
    Session *session = state;
    Visit *visit = app->visit;
    visit_update(visit);
    if (visit->state) {
        session->seen.round_trip = visit->state->round_trip; // not worth a frame
        if (SDL_memcmp(&session->seen, visit->state, sizeof session->seen) != 0) {
            tell_news(app, session);
            if (visit->trip.venue == VENUE_SOLO && !visit->trip.is_trial) {
                keep_run(app, session);
            }
            memcpy(&session->seen, visit->state, sizeof session->seen);
            ui_keep_animating(app->ui);
        }
    }
    navigate(app, session);

    Obstacle obstacle = session->shown ? (Obstacle){0} : gate_obstacle(visit);
    if (obstacle.title && !visit->gave_up) {
        log_write(LOG_ERROR, "connection", "%s: %s", obstacle.title, obstacle.advice);
        sound_play_ui(app->sound, UI_SOUND_ERROR);
        ui_keep_animating(app->ui);
    }
    visit->gave_up = obstacle.title != NULL;
    if (obstacle.title) {
        SDL_strlcpy(app->status, obstacle.title, sizeof app->status);
    } else if (visit->state && visit->state->stage == CLIENT_RECONNECTING) {
        SDL_strlcpy(app->status, "Reconnecting", sizeof app->status);
    }
}

static void frame(App *app, void *state) {
    gate_frame(app, &((Session *)state)->gate);
}

static void overlay(App *app, void *state) {
    (void)state;
    const ClientState *client = app->visit->state;
    if (client && (client->stage == CLIENT_RECONNECTING || client->server_silent)) {
        gate_draw_reconnecting(app);
    }
}

const Screen SESSION_SCREEN = {
    .title = "Connecting",
    .state_size = sizeof(Session),
    .enter = enter,
    .frame = frame,
    .leave = leave,
    .watch = watch,
    .overlay = overlay,
};
