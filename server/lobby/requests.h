// What a client may ask of the server. The table in requests.c says who may send each message and
// how often, and has checked both before a handler runs.
#pragma once

#include "server/lobby/room.h"

// Takes one decrypted message. The user may be closed by the time that it returns.
void requests_receive(Server *server, User *user, Delivery message);

typedef struct Request {
    Server *server;
    User *user;
    Room *room;         // these two are NULL outside a room
    Occupant *occupant; // the user's first local player
    const MessageBody *body;
} Request;

typedef void RequestHandler(const Request *request);

// With no `text`, it uses the usual sentence for the kind.
void request_refuse(const Request *request, NoticeKind kind, const char *text);

// login.c
RequestHandler request_login;
// `password` is as in ServerConfig.
void login_set_password(Server *server, const char *password);
// Call several times a second until the user is online. It may close the user, or another.
void login_check(Server *server, User *user);
// Keeps a request that came between the login and the welcome, to be served after it. False if no
// login is waiting, or too much is kept already.
bool login_defer_request(User *user, Delivery message);

// local_players.c
RequestHandler request_local_players;
// Lets in, renames and sends away the user's local players, as far as the limits allow.
void local_players_set(Server *server, User *user, const LocalPlayers *wanted);
// Whether the user's address has max_per_address players already. The gateway counts only
// connections.
bool local_players_fill_address(const Server *server, const User *user);

// matchmaking.c
RequestHandler request_quick_play, request_create_room, request_join_room, request_leave_room;
// Moves a lone player to a quick room that has company. False if there is none.
bool matchmaking_find_company(Server *server, User *user);

// room_requests.c
RequestHandler request_ready, request_take_seat, request_queue, request_pause, request_say;
RequestHandler request_configure, request_start, request_end_match, request_remove;

// room_party.c
RequestHandler request_targeting, request_watch_board;

// queries.c
RequestHandler request_rooms, request_sets, request_preview, request_scores, request_people,
    request_bans;

// transfers.c
RequestHandler request_offer_set, request_upload_part, request_set_part;

// admin.c
RequestHandler request_kick, request_ban, request_unban, request_announce;
