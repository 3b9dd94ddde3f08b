// The ways into a room: quick play, creating one, and joining one by its code.
#include "server/lobby/requests.h"

static bool deny_if_draining(Server *server, const Session *session) {
    if (server->stats.draining) {
        session_deny(server, session, NOTICE_DRAINING, NULL);
    }
    return server->stats.draining;
}

// NULL after telling the player why not.
static Room *open_room(const Request *request, RoomSettings settings) {
    Server *server = request->server;
    const Session *session = request->session;
    char error[CHAT_SIZE];
    if (deny_if_draining(server, session)) {
        return NULL;
    }
    if (!room_settings_resolve(server, &settings, error)) {
        session_deny(server, session, NOTICE_BAD_SETTINGS, error);
        return NULL;
    }
    if (!session_address_spend(server, session, ADDRESS_LIMIT_NEW_ROOMS)) {
        session_deny(server, session, NOTICE_TOO_FAST, NULL);
        return NULL;
    }
    Room *room = server_is_overloaded(server) ? NULL : room_create(server, &settings);
    if (!room) {
        session_deny(server, session, NOTICE_BUSY, NULL);
    }
    return room;
}

static bool has_player_present(const Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (room->occupants[i].seat != NO_SEAT && !occupant_is_away(&room->occupants[i])) {
            return true;
        }
    }
    return false;
}

// A room that is showing results is passed over, since its people may be in no hurry.
static bool suits_quick_play(const Room *room, Mode mode) {
    const RoomState *state = &room->state;
    return room->quick && state->settings.mode == (int32_t)mode && state->stage != ROOM_RESULTS &&
           !state->paused && !room->decided && room->occupant_count < ROOM_PEOPLE &&
           room_open_seat(room) != NO_SEAT && has_player_present(room);
}

// A match about to start is better than one under way, and the newest of those is best.
static Room *find_quick_room(const Server *server, const Session *session, Mode mode) {
    Room *found = NULL;
    for (int i = 0; i < server->stats.rooms; i++) {
        Room *room = server->rooms[i];
        if (room != session->room && suits_quick_play(room, mode)) {
            found = room;
            if (!room->match) {
                break;
            }
        }
    }
    return found;
}

void request_quick_play(const Request *request) {
    if (deny_if_draining(request->server, request->session)) {
        return;
    }
    Mode mode = request->body->number;
    Room *room = find_quick_room(request->server, request->session, mode);
    if (!room) {
        room = open_room(request, room_settings_default(mode));
    }
    if (room) {
        room->quick = true;
        room_enter(request->server, room, request->session, room_open_seat(room));
    }
}

bool matchmaking_find_company(Server *server, Session *session) {
    Room *room = find_quick_room(server, session, session->room->state.settings.mode);
    if (room) {
        room_enter(server, room, session, room_open_seat(room));
    }
    return room != NULL;
}

void request_create_room(const Request *request) {
    const CreateRoom *order = &request->body->order;
    Session *session = request->session;
    Room *room = open_room(request, order->settings);
    if (!room) {
        return;
    }
    room_enter(request->server, room, session, 0)->ready = order->start_at_once;
    room->state.owner = session->identity.id;
    // A checkpoint is only the client's word, so it is good only on the player's own server.
    if (session->is_host && order->settings.mode == MODE_COOP) {
        room->state.checkpoint = order->checkpoint;
    }
}

// Watchers may not take up the places of those who could still sit down.
static bool has_place(const Room *room, int seat) {
    int watchers = room->occupant_count - room_seated_count(room);
    return room->occupant_count < ROOM_PEOPLE &&
           (seat != NO_SEAT || watchers < ROOM_PEOPLE - MAX_SEATS);
}

static void join(Server *server, Session *session, Room *room, bool watch) {
    int seat = watch ? NO_SEAT : room_open_seat(room);
    if (room == session->room) {
        Occupant *occupant = room_occupant(room, session->identity.id);
        if (watch != (occupant->seat == NO_SEAT)) {
            room_move_occupant(server, room, occupant, seat);
        }
        room_touch(server, room, UPDATE_ROOM);
    } else if (room_bars(room, &session->identity.key)) {
        session_deny(server, session, NOTICE_REMOVED, NULL);
    } else if (!has_place(room, seat)) {
        session_deny(server, session, NOTICE_ROOM_FULL, NULL);
    } else if (!deny_if_draining(server, session)) {
        room_enter(server, room, session, seat);
    }
}

// Picks the public match with the most players, of those that have a place for a watcher.
static void watch_any_match(Server *server, Session *session) {
    Room *best = NULL;
    bool any_full = false;
    for (int i = 0; i < server->stats.rooms; i++) {
        Room *room = server->rooms[i];
        if (!room->match || room->state.settings.is_private || room->state.paused ||
            room == session->room || room_bars(room, &session->identity.key)) {
            continue;
        }
        if (!has_place(room, NO_SEAT)) {
            any_full = true;
        } else if (room_seated_count(room) > (best ? room_seated_count(best) : 0)) {
            best = room;
        }
    }
    if (best) {
        join(server, session, best, true);
    } else if (any_full) {
        session_deny(server, session, NOTICE_ROOM_FULL,
                     "Every public match has as many watchers as it can take.");
    } else {
        session_deny(server, session, NOTICE_NOTHING_TO_WATCH, NULL);
    }
}

static Room *find_by_code(Server *server, const char *typed) {
    char code[ROOM_CODE_SIZE];
    return room_code_parse(typed, code) == NULL ? room_find(server, code) : NULL;
}

static void answer_code(Server *server, Session *session) {
    Room *room = find_by_code(server, session->wanted_room.code);
    if (room) {
        join(server, session, room, session->wanted_room.watch);
        return;
    }
    session_spend(server, session, LIMIT_WRONG_CODES);
    session_address_spend(server, session, ADDRESS_LIMIT_WRONG_CODES);
    session_deny(server, session, NOTICE_UNKNOWN_ROOM, NULL);
}

static void turn_code_away(Server *server, Session *session) {
    session_deny(server, session, NOTICE_TOO_FAST,
                 "Too many wrong room codes. Wait a few seconds and try again.");
}

static const GuessKind CODE_GUESS = {ADDRESS_LIMIT_WRONG_CODES, answer_code, turn_code_away};

void request_join_room(const Request *request) {
    Server *server = request->server;
    Session *session = request->session;
    const JoinRoom *order = &request->body->join;
    Room *room = find_by_code(server, order->code);
    if (order->watch && !order->code[0]) {
        watch_any_match(server, session);
    } else if (room && !room->state.settings.is_private) {
        join(server, session, room, order->watch); // its code is in the list, so this is no guess
    } else if (!session_may(server, session, LIMIT_WRONG_CODES)) {
        turn_code_away(server, session);
    } else {
        session->wanted_room = *order;
        guess_submit(server, session, &CODE_GUESS);
    }
}

void request_leave_room(const Request *request) {
    room_leave(request->server, request->session);
    session_send(request->server, request->session, MESSAGE_LEFT_ROOM, NULL);
}
