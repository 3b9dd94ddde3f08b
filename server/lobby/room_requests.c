// What people do inside a room.
#include "server/lobby/requests.h"

#include "server/lobby/match.h"

#include <string.h>

static void refuse(const Request *request, NoticeKind kind, const char *text) {
    session_notify(request->server, request->session, kind, text);
}

void request_ready(const Request *request) {
    Room *room = request->room;
    bool ready = request->body->flag;
    if (room->run || request->guest->seat == NO_SEAT || request->guest->ready == ready) {
        return;
    }
    if (ready && request->server->stats.draining) {
        refuse(request, NOTICE_DRAINING, NULL);
        return;
    }
    // Otherwise two people could each play rematch after rematch against a bot.
    bool wants_company = ready && room->quick && room->guest_count == 1;
    if (!wants_company || !matchmaking_find_company(request->server, request->session)) {
        request->guest->ready = ready;
        room_touch(request->server, room, NEWS_ROOM);
    }
}

void request_take_seat(const Request *request) {
    Room *room = request->room;
    int seat = request->body->number;
    if (seat == request->guest->seat) {
        return;
    }
    if (seat != NO_SEAT && (seat >= room->state.settings.seats || room_guest_at(room, seat))) {
        refuse(request, NOTICE_SEAT_TAKEN, NULL);
    } else if (room->run && seat != NO_SEAT && request->guest->seat != NO_SEAT) {
        refuse(request, NOTICE_NOT_ALLOWED, "Seats cannot be swapped during a match.");
    } else {
        room_move_guest(request->server, room, request->guest, seat);
    }
}

void request_pause(const Request *request) {
    Room *room = request->room;
    if (room->run && room->guest_count == 1 && room->state.paused != request->body->flag) {
        run_set_paused(request->server, room, request->body->flag);
    }
}

void request_say(const Request *request) {
    ChatLine line = {.from = request->guest->person.id};
    memcpy(line.name, request->guest->shown_name, sizeof line.name);
    memcpy(line.text, request->body->text, sizeof line.text);
    for (int i = 0; i < request->room->guest_count && line.text[0]; i++) {
        const Guest *listener = &request->room->guests[i];
        if (listener->session) {
            session_send(request->server, listener->session, MESSAGE_CHAT, &line);
        }
    }
}

void request_configure(const Request *request) {
    RoomSettings settings = request->body->settings;
    char error[CHAT_SIZE];
    if (request->room->run) {
        refuse(request, NOTICE_NOT_ALLOWED, "Settings cannot be changed during a match.");
    } else if (!room_settings_resolve(request->server, &settings, error)) {
        refuse(request, NOTICE_BAD_SETTINGS, error);
    } else {
        room_configure(request->server, request->room, &settings);
    }
}

void request_start(const Request *request) {
    Room *room = request->room;
    if (request->server->stats.draining) {
        refuse(request, NOTICE_DRAINING, NULL);
    } else if (room_seated_count(room) == 0) {
        refuse(request, NOTICE_NOT_ALLOWED, "Somebody has to take a seat first.");
    } else if (!room->run) {
        for (int i = 0; i < room->guest_count; i++) {
            room->guests[i].ready = room->guests[i].seat != NO_SEAT;
        }
        room_touch(request->server, room, NEWS_ROOM);
    }
}

void request_remove(const Request *request) {
    Guest *guest = room_guest(request->room, request->body->number);
    if (!guest || guest == request->guest) {
        return;
    }
    if (guest->session) {
        session_send(request->server, guest->session, MESSAGE_LEFT_ROOM, NULL);
        session_notify(request->server, guest->session, NOTICE_REMOVED, NULL);
    }
    room_bar(request->room, &guest->person.key);
    room_drop_guest(request->server, request->room, guest);
}
