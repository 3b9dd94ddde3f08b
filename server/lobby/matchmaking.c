// The ways into a room: quick play, creating one, and joining one by its code.
#include "server/lobby/requests.h"

#include "common/game/modes.h"

static bool deny_if_draining(Server *server, const User *user) {
    if (server->draining) {
        user_deny(server, user, NOTICE_DRAINING, NULL);
    }
    return server->draining;
}

// A client that knows no parties would take one for a co-op room.
static bool deny_if_too_old(Server *server, const User *user, Mode mode) {
    if (user_knows_mode(user, mode)) {
        return false;
    }
    user_deny(server, user, NOTICE_NOT_ALLOWED,
              server->config.serves_web
                  ? "Your game is too old for a party. Update it, or open the link in a browser."
                  : "Your game is too old for a party. Update it to join.");
    return true;
}

// NULL after telling the player why not.
static Room *open_room(const Request *request, RoomSettings settings) {
    Server *server = request->server;
    const User *user = request->user;
    char error[CHAT_SIZE];
    if (deny_if_draining(server, user) || deny_if_too_old(server, user, settings.mode)) {
        return NULL;
    }
    if (!room_settings_resolve(server, &settings, room_set_asked_for(user, NULL, &settings),
                               error)) {
        user_deny(server, user, NOTICE_BAD_SETTINGS, error);
        return NULL;
    }
    if (!user_address_spend(server, user, ADDRESS_LIMIT_NEW_ROOMS)) {
        user_deny(server, user, NOTICE_TOO_FAST, NULL);
        return NULL;
    }
    Room *room = server_is_overloaded(server) ? NULL : room_create(server, &settings);
    if (!room) {
        user_deny(server, user, NOTICE_BUSY, NULL);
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

// A room that is showing results is passed over, since its people may be in no hurry. A party goes
// on without them.
static bool suits_quick_play(const Room *room, Mode mode, int people) {
    const RoomState *state = &room->state;
    bool is_over = state->stage == ROOM_RESULTS || room_match_is_decided(room);
    return room->quick && state->settings.mode == (int32_t)mode && (!is_over || room->party) &&
           !state->paused && room_has_place(room, people, false) &&
           room_seated_count(room) + people <= state->settings.seats && has_player_present(room);
}

// A match about to start is better than one under way, and the newest of those is best.
static Room *find_quick_room(const Server *server, const User *user, Mode mode) {
    Room *found = NULL;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room != user->room &&
            suits_quick_play(room, mode, local_players_count(&user->players))) {
            found = room;
            if (!room_is_playing(room)) {
                break;
            }
        }
    }
    return found && room_reserve(found, local_players_count(&user->players)) ? found : NULL;
}

void request_quick_play(const Request *request) {
    Mode mode = request->body->number;
    if (deny_if_draining(request->server, request->user) ||
        deny_if_too_old(request->server, request->user, mode)) {
        return;
    }
    Room *room = find_quick_room(request->server, request->user, mode);
    if (!room) {
        RoomSettings settings = room_settings_default(mode);
        if (local_players_count(&request->user->players) > settings.seats) {
            settings.seats = mode_info(mode)->max_seats;
        }
        if (mode == MODE_PARTY) {
            settings.seats =
                request->server->config.solo ? mode_info(mode)->solo_seats : settings.seats;
            settings.bots = settings.seats - 1;
        }
        room = open_room(request, settings);
    }
    if (room) {
        room->quick = true;
        room_enter(request->server, room, request->user, false);
    }
}

bool matchmaking_find_company(Server *server, User *user) {
    Room *room = find_quick_room(server, user, user->room->state.settings.mode);
    if (room) {
        room_enter(server, room, user, false);
    }
    return room != NULL;
}

void request_create_room(const Request *request) {
    const CreateRoom *create = &request->body->create;
    User *user = request->user;
    Room *room = open_room(request, create->settings);
    if (!room) {
        return;
    }
    room_set_follow_settings(request->server, room, user);
    room_enter(request->server, room, user, false);
    room_set_ready(request->server, room, user->identity.id, create->start_at_once);
    room->state.owner = user->identity.id;
    // A checkpoint is only the client's word, so it is good only on the player's own server.
    if (user->is_host && mode_info(create->settings.mode)->has_runs &&
        create->settings.run_kind == RUN_SET && !create->settings.own_set) {
        room->state.checkpoint = create->checkpoint;
    }
}

// For a user who asks for the room that it is in.
static void change_roles(Server *server, const User *user, Room *room, bool watch) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        if (occupant->user != user) {
            continue;
        }
        if (watch && (occupant->seat != NO_SEAT || occupant->queued)) {
            room_move_occupant(server, room, occupant, NO_SEAT);
        } else if (!watch && occupant->seat == NO_SEAT) {
            queue_join(server, room, occupant);
        }
    }
    room_touch(server, room, UPDATE_ROOM);
}

static void join(Server *server, User *user, Room *room, bool watch) {
    int people = local_players_count(&user->players);
    if (deny_if_too_old(server, user, room->state.settings.mode)) {
        return;
    }
    if (room == user->room) {
        change_roles(server, user, room, watch);
    } else if (room_has_removed(room, &user->identity.key)) {
        user_deny(server, user, NOTICE_REMOVED, NULL);
    } else if (!room_has_place(room, people, watch) || !room_reserve(room, people)) {
        user_deny(server, user, NOTICE_ROOM_FULL, NULL);
    } else if (!deny_if_draining(server, user)) {
        room_enter(server, room, user, watch);
    }
}

// Picks the public match with the most players, of those that have a place for a watcher.
static void watch_any_match(Server *server, User *user) {
    Room *best = NULL;
    bool any_full = false;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (!room_is_playing(room) || room->state.settings.is_private || room->state.paused ||
            !user_knows_mode(user, room->state.settings.mode) || room == user->room ||
            room_has_removed(room, &user->identity.key)) {
            continue;
        }
        if (!room_has_place(room, local_players_count(&user->players), true)) {
            any_full = true;
        } else if (room_seated_count(room) > (best ? room_seated_count(best) : 0)) {
            best = room;
        }
    }
    if (best) {
        join(server, user, best, true);
    } else if (any_full) {
        user_deny(server, user, NOTICE_ROOM_FULL,
                  "Every public match has as many watchers as it can take.");
    } else {
        user_deny(server, user, NOTICE_NOTHING_TO_WATCH, NULL);
    }
}

static Room *find_by_code(Server *server, const char *typed) {
    char code[ROOM_CODE_SIZE];
    return room_code_parse(typed, code) == NULL ? room_find(server, code) : NULL;
}

static void answer_code(Server *server, User *user) {
    Room *room = find_by_code(server, user->wanted_room.code);
    if (room) {
        join(server, user, room, user->wanted_room.watch);
        return;
    }
    user_spend(server, user, LIMIT_WRONG_CODES);
    user_address_spend(server, user, ADDRESS_LIMIT_WRONG_CODES);
    user_deny(server, user, NOTICE_UNKNOWN_ROOM, NULL);
}

static void turn_code_away(Server *server, User *user) {
    user_deny(server, user, NOTICE_TOO_FAST,
              "Too many wrong room codes. Wait a few seconds and try again.");
}

static const GuessKind CODE_GUESS = {ADDRESS_LIMIT_WRONG_CODES, answer_code, turn_code_away};

void request_join_room(const Request *request) {
    Server *server = request->server;
    User *user = request->user;
    const JoinRoom *wanted = &request->body->join;
    Room *room = find_by_code(server, wanted->code);
    if (wanted->watch && !wanted->code[0]) {
        watch_any_match(server, user);
    } else if (room && !room->state.settings.is_private) {
        join(server, user, room, wanted->watch); // its code is in the list, so this is no guess
    } else if (!user_may(server, user, LIMIT_WRONG_CODES)) {
        turn_code_away(server, user);
    } else {
        user->wanted_room = *wanted;
        guess_submit(server, user, &CODE_GUESS);
    }
}

void request_leave_room(const Request *request) {
    room_leave(request->server, request->user);
    user_send(request->server, request->user, MESSAGE_LEFT_ROOM, NULL);
}
