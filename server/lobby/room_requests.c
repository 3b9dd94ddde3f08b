// What people do inside a room.
#include "server/lobby/requests.h"

#include "server/lobby/room_match.h"

#include <string.h>

void request_ready(const Request *request) {
    Room *room = request->room;
    bool ready = request->body->flag;
    if (room->match || request->occupant->seat == NO_SEAT || request->occupant->ready == ready) {
        return;
    }
    if (ready && request->server->draining) {
        request_refuse(request, NOTICE_DRAINING, NULL);
        return;
    }
    // Otherwise two people could each play rematch after rematch against a bot.
    bool wants_company = ready && room->quick && room->occupant_count == 1;
    if (!wants_company || !matchmaking_find_company(request->server, request->user)) {
        request->occupant->ready = ready;
        room_touch(request->server, room, UPDATE_ROOM);
    }
}

void request_take_seat(const Request *request) {
    Room *room = request->room;
    int seat = request->body->number;
    if (seat == request->occupant->seat) {
        return;
    }
    if (seat != NO_SEAT && (seat >= room->state.settings.seats || room_occupant_at(room, seat))) {
        request_refuse(request, NOTICE_SEAT_TAKEN, NULL);
    } else if (room->match && seat != NO_SEAT && request->occupant->seat != NO_SEAT) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "Seats cannot be swapped during a match.");
    } else {
        room_move_occupant(request->server, room, request->occupant, seat);
    }
}

void request_pause(const Request *request) {
    Room *room = request->room;
    if (room->match && room->occupant_count == 1 && room->state.paused != request->body->flag) {
        room_match_set_paused(request->server, room, request->body->flag);
    }
}

void request_say(const Request *request) {
    ChatLine line = {.from = request->occupant->identity.id};
    memcpy(line.name, request->occupant->shown_name, sizeof line.name);
    memcpy(line.text, request->body->text, sizeof line.text);
    for (int i = 0; i < request->room->occupant_count && line.text[0]; i++) {
        const Occupant *listener = &request->room->occupants[i];
        if (listener->user) {
            user_send(request->server, listener->user, MESSAGE_CHAT, &line);
        }
    }
}

void request_configure(const Request *request) {
    RoomSettings settings = request->body->settings;
    char error[CHAT_SIZE];
    if (request->room->match) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "Settings cannot be changed during a match.");
    } else if (!room_settings_resolve(request->server, &settings, error)) {
        request_refuse(request, NOTICE_BAD_SETTINGS, error);
    } else {
        room_configure(request->server, request->room, &settings);
    }
}

void request_start(const Request *request) {
    Room *room = request->room;
    if (request->server->draining) {
        request_refuse(request, NOTICE_DRAINING, NULL);
    } else if (room_seated_count(room) == 0) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "Somebody has to take a seat first.");
    } else if (!room->match) {
        for (int i = 0; i < room->occupant_count; i++) {
            room->occupants[i].ready = room->occupants[i].seat != NO_SEAT;
        }
        room_touch(request->server, room, UPDATE_ROOM);
    }
}

void request_remove(const Request *request) {
    Occupant *occupant = room_occupant(request->room, request->body->number);
    if (!occupant || occupant == request->occupant) {
        return;
    }
    if (occupant->user) {
        user_send(request->server, occupant->user, MESSAGE_LEFT_ROOM, NULL);
        user_notify(request->server, occupant->user, NOTICE_REMOVED, NULL);
    }
    room_note_removal(request->room, &occupant->identity.key);
    room_drop_occupant(request->server, request->room, occupant);
}
