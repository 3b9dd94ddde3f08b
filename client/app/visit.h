// A trip under way: the client, its socket and, unless the server is remote, that server too.
#pragma once

#include "client/app/recorder.h"
#include "client/app/trip.h"
#include "client/net/remote.h"
#include "server/service/embedded.h"

struct Visit {
    Trip trip;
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
Visit *visit_open(App *app, const Trip *trip);
// Says goodbye. Accepts NULL.
void visit_close(Visit *visit);
// Starts afresh on the same trip.
void visit_retry(Visit *visit, App *app);

// Takes what has arrived, and runs the client for one frame.
void visit_update(Visit *visit);
// Sleeps for `patience`, or until a datagram has been taken.
void visit_wait(Visit *visit, Micros patience);

// What leads others to the present room.
void visit_invite(const Visit *visit, char text[INVITE_TEXT_SIZE]);
