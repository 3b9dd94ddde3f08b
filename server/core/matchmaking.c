// The ways into a room: quick play, creating one, and joining or returning to one by its code.
#include "server/core/requests.h"

#include <string.h>

static bool deny_if_draining(const Request *request) {
    if (request->server->stats.draining) {
        session_deny(request->server, request->session, NOTICE_DRAINING, NULL);
    }
    return request->server->stats.draining;
}

// NULL after telling the player why not.
static Room *open_room(const Request *request, RoomSettings settings) {
    Server *server = request->server;
    const Session *session = request->session;
    char error[CHAT_SIZE];
    if (deny_if_draining(request)) {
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
    for (int i = 0; i < room->guest_count; i++) {
        if (room->guests[i].seat != NO_SEAT && !guest_is_away(&room->guests[i])) {
            return true;
        }
    }
    return false;
}

// A room that is showing results is passed over, since its people may be in no hurry.
static bool suits_quick_play(const Room *room, Mode mode) {
    const RoomState *state = &room->state;
    return room->quick && state->settings.mode == (int32_t)mode && state->stage != ROOM_RESULTS &&
           !state->paused && !room->decided && room->guest_count < ROOM_PEOPLE &&
           room_open_seat(room) != NO_SEAT && has_player_present(room);
}

// A match about to start is better than one under way, and the newest of those is best.
static Room *find_quick_room(const Server *server, const Session *session, Mode mode) {
    Room *found = NULL;
    for (int i = 0; i < server->stats.rooms; i++) {
        Room *room = server->rooms[i];
        if (room != session->room && suits_quick_play(room, mode)) {
            found = room;
            if (!room->run) {
                break;
            }
        }
    }
    return found;
}

void request_quick_play(const Request *request) {
    if (deny_if_draining(request)) {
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
    const RoomOrder *order = &request->body->order;
    Session *session = request->session;
    Room *room = open_room(request, order->settings);
    if (!room) {
        return;
    }
    room_enter(request->server, room, session, 0)->ready = order->start_at_once;
    room->state.owner = session->person.id;
    // A checkpoint is only the client's word, so it is good only on the player's own server.
    if (session->is_host && order->settings.mode == MODE_COOP) {
        room->state.checkpoint = order->checkpoint;
    }
}

// False after telling the player why not. Past the limit a right guess looks like a wrong one.
static bool allows_guess(Server *server, Session *session, const Room *found) {
    if (found && !found->state.settings.is_private) {
        return true;
    }
    if (!session_may(server, session, LIMIT_WRONG_CODES) ||
        !session_address_may(server, session, ADDRESS_LIMIT_WRONG_CODES)) {
        session_deny(server, session, NOTICE_TOO_FAST,
                     "Too many wrong room codes. Wait a few seconds and try again.");
        return false;
    }
    if (!found) {
        session_spend(server, session, LIMIT_WRONG_CODES);
        session_address_spend(server, session, ADDRESS_LIMIT_WRONG_CODES);
    }
    return true;
}

// The old code is kept, so that friends and their invites find the room again.
static Room *reopen_room(const Request *request, const char *code, const RoomSettings *settings) {
    Room *room = open_room(request, *settings);
    if (room) {
        memcpy(room->state.code, code, ROOM_CODE_SIZE);
        room->owner_awaited_until = request->server->now + SEAT_HOLD_TIME;
    }
    return room;
}

// With `settings`, a room that has gone is reopened. NULL after telling the player why not.
static Room *look_up_code(const Request *request, const char *typed, const RoomSettings *settings) {
    char code[ROOM_CODE_SIZE];
    bool is_code = room_code_parse(typed, code) == NULL;
    Room *room = is_code ? room_find(request->server, code) : NULL;
    if (!allows_guess(request->server, request->session, room)) {
        return NULL;
    }
    if (!room && is_code && settings) {
        return reopen_room(request, code, settings);
    }
    if (!room) {
        session_deny(request->server, request->session, NOTICE_UNKNOWN_ROOM, NULL);
    }
    return room;
}

// The public match with the most players, or NULL after saying that there is none.
static Room *choose_match_to_watch(Server *server, const Session *session) {
    Room *best = NULL;
    for (int i = 0; i < server->stats.rooms; i++) {
        Room *room = server->rooms[i];
        bool open = room->run && !room->state.settings.is_private && !room->state.paused &&
                    room->guest_count < ROOM_PEOPLE && !room_bars(room, &session->person.key);
        if (open && room != session->room &&
            room_seated_count(room) > (best ? room_seated_count(best) : 0)) {
            best = room;
        }
    }
    if (!best) {
        session_deny(server, session, NOTICE_NOTHING_TO_WATCH, NULL);
    }
    return best;
}

// Watchers may not take up the places of those who could still sit down.
static bool has_place(const Room *room, int seat) {
    int watchers = room->guest_count - room_seated_count(room);
    return room->guest_count < ROOM_PEOPLE &&
           (seat != NO_SEAT || watchers < ROOM_PEOPLE - MAX_SEATS);
}

static void join(const Request *request, Room *room, bool watch) {
    Server *server = request->server;
    Session *session = request->session;
    int seat = watch ? NO_SEAT : room_open_seat(room);
    if (room == request->room) {
        if (watch != (request->guest->seat == NO_SEAT)) {
            room_move_guest(server, room, request->guest, seat);
        }
        room_touch(server, room, NEWS_ROOM);
    } else if (room_bars(room, &session->person.key)) {
        session_deny(server, session, NOTICE_REMOVED, NULL);
    } else if (!has_place(room, seat)) {
        session_deny(server, session, NOTICE_ROOM_FULL, NULL);
    } else if (!deny_if_draining(request)) {
        room_enter(server, room, session, seat);
    }
}

void request_join_room(const Request *request) {
    const JoinOrder *order = &request->body->join;
    Room *room = order->watch && !order->code[0]
                     ? choose_match_to_watch(request->server, request->session)
                     : look_up_code(request, order->code, NULL);
    if (room) {
        join(request, room, order->watch);
    }
}

// Having been the owner is only the client's word. It is good once, in a room just reopened, which
// anyone who knew the code could have reopened as their own.
void request_return(const Request *request) {
    const ReturnOrder *order = &request->body->way_back;
    Room *room = look_up_code(request, order->join.code, &order->settings);
    if (!room) {
        return;
    }
    join(request, room, order->join.watch);
    if (order->was_owner && request->session->room == room &&
        request->server->now < room->owner_awaited_until) {
        room->state.owner = request->session->person.id;
        room->owner_awaited_until = 0;
    }
}

void request_leave_room(const Request *request) {
    room_leave(request->server, request->session);
    session_send(request->server, request->session, MESSAGE_LEFT_ROOM, NULL);
}
