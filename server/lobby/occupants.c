// Who is in a room, and in which seat.
#include "server/lobby/room.h"

#include "common/base/address.h"
#include "common/base/text.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static bool name_is_taken(const Room *room, const char *name) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (text_equal(room->occupants[i].shown_name, name)) {
            return true;
        }
    }
    return false;
}

void room_choose_name(const Room *room, const char *name, char shown[SHOWN_NAME_SIZE]) {
    snprintf(shown, SHOWN_NAME_SIZE, "%s", name);
    for (int number = 2; name_is_taken(room, shown); number++) {
        snprintf(shown, SHOWN_NAME_SIZE, "%s (%d)", name, number);
    }
}

Occupant *room_enter(Server *server, Room *room, User *user, int seat) {
    assert(room != user->room && room->occupant_count < ROOM_PEOPLE);
    assert(seat == NO_SEAT || (seat < room->state.settings.seats && !room_occupant_at(room, seat)));
    room_leave(server, user);
    Occupant occupant = {
        .user = user, .identity = user->identity, .seat = seat, .updates = UPDATE_ALL};
    occupant.ready = room->quick && seat != NO_SEAT;
    room_choose_name(room, occupant.identity.name, occupant.shown_name);
    user->room = room;
    room->occupants[room->occupant_count++] = occupant;
    room_touch(server, room, UPDATE_ROOM);
    return &room->occupants[room->occupant_count - 1];
}

void room_leave(Server *server, User *user) {
    if (user->room) {
        room_drop_occupant(server, user->room, room_occupant(user->room, user->identity.id));
    }
}

static void hold_place(Server *server, Room *room, Occupant *occupant) {
    occupant->held_until = server->now + SEAT_HOLD_TIME;
    occupant->held_for = occupant->user->address;
    occupant->user->room = NULL;
    occupant->user = NULL;
    server->held_seats++;
    room_touch(server, room, UPDATE_ROOM);
}

void room_hold_seat(Server *server, User *user) {
    Occupant *occupant = user->room ? room_occupant(user->room, user->identity.id) : NULL;
    if (occupant && occupant->seat != NO_SEAT) {
        hold_place(server, user->room, occupant);
    }
}

void room_hold_all(Server *server, Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (room->occupants[i].user) {
            hold_place(server, room, &room->occupants[i]);
        }
    }
}

bool room_may_hold_seat(const Server *server, const NetAddress *address) {
    int limit = server->config.max_per_address;
    if (limit == 0 || server->held_seats < limit) {
        return true;
    }
    int held = 0;
    for (int r = 0; r < server->room_count; r++) {
        const Room *room = server->rooms[r];
        for (const Occupant *occupant = room->occupants;
             occupant < room->occupants + room->occupant_count; occupant++) {
            held += !occupant->user && address_same_group(&occupant->held_for, address);
        }
    }
    return held < limit;
}

void room_return_seat(Server *server, Room *room, Occupant *occupant, User *user) {
    assert(!occupant->user && !user->room);
    server->held_seats--;
    occupant->user = user;
    occupant->restored = false;
    occupant->updates = UPDATE_ALL;
    user->room = room;
    user->identity.id = occupant->identity.id;
    room_touch(server, room, UPDATE_ROOM);
}

void room_drop_occupant(Server *server, Room *room, Occupant *occupant) {
    if (occupant->user) {
        occupant->user->room = NULL;
    } else {
        server->held_seats--;
    }
    room->occupant_count--;
    memmove(occupant, occupant + 1,
            (room->occupants + room->occupant_count - occupant) * sizeof *occupant);
    room_touch(server, room, UPDATE_ROOM);
}

void room_move_occupant(Server *server, Room *room, Occupant *occupant, int seat) {
    assert(seat == NO_SEAT || (seat < room->state.settings.seats && !room_occupant_at(room, seat)));
    occupant->seat = seat;
    occupant->ready = room->quick && seat != NO_SEAT;
    occupant->idle = false;
    occupant->updates |= UPDATE_STREAM;
    room_touch(server, room, UPDATE_ROOM);
}

Occupant *room_occupant(Room *room, int32_t id) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (room->occupants[i].identity.id == id) {
            return &room->occupants[i];
        }
    }
    return NULL;
}

const Occupant *room_occupant_at(const Room *room, int seat) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (room->occupants[i].seat == seat) {
            return &room->occupants[i];
        }
    }
    return NULL;
}

uint32_t room_human_seats(const Room *room) {
    uint32_t seats = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        seats |= room->occupants[i].seat == NO_SEAT ? 0 : 1U << room->occupants[i].seat;
    }
    return seats;
}

int room_seated_count(const Room *room) {
    int count = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        count += room->occupants[i].seat != NO_SEAT;
    }
    return count;
}

static int first_seat_outside(const Room *room, uint32_t seats) {
    for (int seat = 0; seat < room->state.settings.seats; seat++) {
        if (!(seats >> seat & 1)) {
            return seat;
        }
    }
    return NO_SEAT;
}

int room_open_seat(const Room *room) {
    uint32_t humans = room_human_seats(room);
    int free_seat = first_seat_outside(room, humans | room->bot_seats);
    return free_seat != NO_SEAT ? free_seat : first_seat_outside(room, humans);
}

void room_note_removal(Room *room, const PublicKey *key) {
    room->removed[room->removal_count++ % REMEMBERED_REMOVALS] = *key;
}

bool room_has_removed(const Room *room, const PublicKey *key) {
    for (unsigned i = 0; i < room->removal_count && i < REMEMBERED_REMOVALS; i++) {
        if (key_equal(&room->removed[i], key)) {
            return true;
        }
    }
    return false;
}

bool occupant_is_away(const Occupant *occupant) {
    return !occupant->user || occupant->user->silent || occupant->idle;
}
