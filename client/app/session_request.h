// A session to a server as the player asked for it: which server, and what to do there.
#pragma once

#include "client/app/app.h"

typedef enum ServerKind {
    SERVER_SOLO,   // the built-in server, closed to others
    SERVER_HOSTED, // the built-in server, open to others
    SERVER_REMOTE,
} ServerKind;

typedef struct SessionRequest {
    ServerKind server_kind;
    Invite server; // if remote
    char password[PASSWORD_SIZE];
    RoomRequest room_request;
    const Screen *lobby; // shown outside a room; with NULL, leaving the room ends the request
    bool prints_invite;
    bool is_trial; // of a paddle rule: it does not replace the saved run
} SessionRequest;

SessionRequest session_request_solo(const RoomRequest *room_request);
// To the built-in server for a screen that needs only its level sets or its scores.
SessionRequest session_request_to_screen(const Screen *screen);
SessionRequest session_request_hosted(const Launch *launch);
// Into the invite's room if it names one, and otherwise to the list of rooms.
SessionRequest session_request_remote(const Invite *server);
SessionRequest session_request_from_launch(const Launch *launch);
