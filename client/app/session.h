// The player's stay on one server: the client, whatever carries its datagrams and, unless the
// server is remote, that server too. It records the matches that it sees.
#pragma once

#include "client/app/app.h"

typedef enum ServerKind {
    SERVER_SOLO,   // in this window, with no socket
    SERVER_HOSTED, // in this program, and open to others
    SERVER_REMOTE,
} ServerKind;

// Which server the player asked for, and what to do there.
typedef struct SessionRequest {
    ServerKind server_kind;
    Invite server; // if remote
    char password[PASSWORD_SIZE];
    RoomRequest room_request;
    OwnSet *own_set; // NULL, or the one that `room_request` names; the session takes a reference
    const Screen *lobby; // shown outside a room; with NULL, leaving the room ends the session
    bool prints_invite;
    bool is_trial;       // of a paddle rule: it does not replace the saved run
    bool is_from_editor; // a try of the level being drawn
} SessionRequest;

// Starts to connect. Only a lack of memory gives NULL.
Session *session_open(App *app, const SessionRequest *request);
// Says goodbye, and stops our own server. Accepts NULL.
void session_end(Session *session);
// Connects afresh. `password` replaces the request's, unless it is NULL.
void session_retry(Session *session, const char *password);
// Takes what has arrived, and runs the client for one frame with App.intents.
void session_pump(Session *session);
void session_leave_room(Session *session);

// Both are NULL until a pump has found the server, and while there is an error.
Client *session_client(const Session *session);
const ClientState *session_state(const Session *session);
// NULL, or a sentence that says why there is no client.
const char *session_error(const Session *session);
// Whether nothing listens at the server's address. The client keeps trying.
bool session_is_refused(const Session *session);
Carrier session_carrier(const Session *session);

const SessionRequest *session_request(const Session *session);
ServerKind session_kind(const Session *session);
// The server as others reach it, with its key and the present room. Needs a client.
Invite session_invite(const Session *session);
// Only for SERVER_HOSTED. Invites hold the address that was last chosen, at first number 0.
const HostAddresses *session_host_addresses(const Session *session);
void session_choose_address(Session *session, int choice);
