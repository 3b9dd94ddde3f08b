// What people do inside a room.
#include "server/lobby/requests.h"

#include "server/lobby/room_match.h"

#include <stdio.h>
#include <string.h>

static bool has_seat_to_mark(const Request *request, bool ready) {
    for (int i = 0; i < request->room->occupant_count; i++) {
        const Occupant *occupant = &request->room->occupants[i];
        if (occupant->user == request->user && occupant->seat != NO_SEAT &&
            occupant->ready != ready) {
            return true;
        }
    }
    return false;
}

void request_ready(const Request *request) {
    Room *room = request->room;
    bool ready = request->body->flag;
    // In a party it asks for the next round, even during this one.
    if (room->match || !has_seat_to_mark(request, ready)) {
        return;
    }
    if (ready && request->server->draining) {
        request_refuse(request, NOTICE_DRAINING, NULL);
        return;
    }
    // Otherwise two people could each play rematch after rematch against a bot.
    bool wants_company = ready && room->quick && !room->party && room_is_one_connection(room);
    if (!wants_company || !matchmaking_find_company(request->server, request->user)) {
        room_set_ready(request->server, room, request->user->identity.id, ready);
    }
}

// NULL unless that player is present.
static Occupant *local_player(const Request *request, int player) {
    Occupant *occupant = room_local_player(request->room, request->user->identity.id, player);
    return occupant && occupant->user ? occupant : NULL;
}

static bool is_free(const Room *room, int seat) {
    return room->party ? seat == room_open_seat(room)
                       : seat < room->state.settings.seats && !room_occupant_at(room, seat);
}

void request_take_seat(const Request *request) {
    Room *room = request->room;
    int seat = request->body->take_seat.seat;
    Occupant *occupant = local_player(request, request->body->take_seat.local_player);
    if (!occupant || (seat == occupant->seat && !occupant->queued)) {
        return;
    }
    if (seat != NO_SEAT && !queue_admits(request->server, room, occupant)) {
        return;
    }
    if (seat != NO_SEAT && !is_free(room, seat)) {
        request_refuse(request, NOTICE_SEAT_TAKEN, NULL);
    } else if (room->match && seat != NO_SEAT && occupant->seat != NO_SEAT) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "Seats cannot be swapped during a match.");
    } else {
        room_move_occupant(request->server, room, occupant, seat);
    }
}

void request_queue(const Request *request) {
    Occupant *occupant = local_player(request, request->body->queue.local_player);
    if (!occupant || occupant->seat != NO_SEAT) {
        return;
    }
    if (request->body->queue.queued) {
        queue_join(request->server, request->room, occupant);
    } else {
        occupant->queued = false;
        room_touch(request->server, request->room, UPDATE_ROOM);
    }
}

void request_pause(const Request *request) {
    Room *room = request->room;
    if (room_is_playing(room) && room_is_one_connection(room) &&
        room->paused != request->body->flag) {
        room_match_set_paused(request->server, room, request->body->flag);
    }
}

void request_say(const Request *request) {
    ChatLine line = {.from = request->occupant->identity.id};
    memcpy(line.name, request->occupant->shown_name, sizeof line.name);
    memcpy(line.text, request->body->text, sizeof line.text);
    for (int i = 0; i < request->room->occupant_count && line.text[0]; i++) {
        const Occupant *listener = &request->room->occupants[i];
        if (occupant_listener(listener)) {
            user_send(request->server, listener->user, MESSAGE_CHAT, &line);
        }
    }
}

// False, with `error`, if someone who is in the room could not stay in one of that mode.
static bool all_can_stay(const Room *room, Mode mode, char error[CHAT_SIZE]) {
    if (mode != MODE_PARTY && room->occupant_count > ROOM_PEOPLE) {
        snprintf(error, CHAT_SIZE, "Only a party has places for more than %d people.", ROOM_PEOPLE);
        return false;
    }
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (occupant->user && !user_knows_mode(occupant->user, mode)) {
            snprintf(error, CHAT_SIZE, "The game of %s is too old for a party.",
                     occupant->shown_name);
            return false;
        }
    }
    return true;
}

void request_configure(const Request *request) {
    RoomSettings settings = request->body->settings;
    const OwnSet *own = room_set_asked_for(request->user, request->room, &settings);
    char error[CHAT_SIZE];
    if (room_is_playing(request->room)) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "Settings cannot be changed during a match.");
    } else if (!room_settings_resolve(request->server, &settings, own, error) ||
               !all_can_stay(request->room, settings.mode, error)) {
        request_refuse(request, NOTICE_BAD_SETTINGS, error);
    } else if (!room_configure(request->server, request->room, &settings)) {
        request_refuse(request, NOTICE_BUSY, NULL);
    } else {
        room_set_follow_settings(request->server, request->room, request->user);
    }
}

void request_start(const Request *request) {
    Room *room = request->room;
    if (request->server->draining) {
        request_refuse(request, NOTICE_DRAINING, NULL);
    } else if (room_seated_count(room) == 0) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "Somebody has to take a seat first.");
    } else if (!room_is_playing(room)) {
        for (int i = 0; i < room->occupant_count; i++) {
            room->occupants[i].ready = room->occupants[i].seat != NO_SEAT;
        }
        room_touch(request->server, room, UPDATE_ROOM);
    }
}

void request_end_match(const Request *request) {
    Room *room = request->room;
    if (room_is_playing(room) && !room_match_is_decided(room)) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "%s ended the match.", request->occupant->shown_name);
        room_notify(request->server, room, NOTICE_MATCH_ENDED, text);
        room_match_abandon(request->server, room);
    }
}

// Those on one connection have one key, so they go together.
void request_remove(const Request *request) {
    const Occupant *named = room_occupant(request->room, request->body->number);
    if (!named || named->first_id == request->occupant->first_id) {
        return;
    }
    const Occupant *first = room_occupant(request->room, named->first_id);
    if (first->user) {
        user_send(request->server, first->user, MESSAGE_LEFT_ROOM, NULL);
        user_notify(request->server, first->user, NOTICE_REMOVED, NULL);
    }
    room_note_removal(request->room, &first->identity.key);
    room_drop_connection(request->server, request->room, first->first_id);
}
