// A request under way: the client, its socket and, unless the server is remote, that server too.
#pragma once

#include "client/app/recorder.h"
#include "client/app/session_request.h"
#include "client/net/remote.h"
#include "server/service/embedded.h"

struct Session {
    SessionRequest request;
    uv_loop_t *loop;
    EmbeddedServer *server; // NULL if remote
    Invite outside;         // the server as others reach it
    Remote *remote;
    Recorder *recorder;
    // Both are NULL while the server's name is looked up, and for good once there is an `error`.
    Client *client;
    const ClientState *state;
    char error[FAILURE_TEXT_SIZE];
    Input intent; // the match screen keeps this up to date
    bool gave_up; // the player is being told why they cannot go on
};

// Starts to connect. Only a lack of memory gives NULL.
Session *session_open(App *app, const SessionRequest *request);
// Says goodbye. Accepts NULL.
void session_close(Session *session);
// Starts afresh on the same request.
void session_retry(Session *session, App *app);

// Takes what has arrived, and runs the client for one frame.
void session_update(Session *session);
// Sleeps for `timeout`, or until a datagram has been taken.
void session_wait(Session *session, Micros timeout);

// What leads others to the present room.
void session_invite(const Session *session, char text[INVITE_TEXT_SIZE]);
