// Taking turns when a room has more players than seats.
#include "server/lobby/room.h"

#include "common/game/modes.h"
#include "server/lobby/room_party.h"

#include <assert.h>
#include <stdio.h>

static void enqueue(Server *server, Room *room, Occupant *occupant) {
    occupant->queued = true;
    occupant->turn = ++room->last_turn;
    room_touch(server, room, UPDATE_ROOM);
}

// A connection has one stream, and so one board.
bool queue_admits(Server *server, const Room *room, const Occupant *occupant) {
    if (!room->party || occupant->identity.local_player == 0) {
        return true;
    }
    if (occupant->user) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text,
                 "A party has one board for each screen, so %s watches. Join on a phone to play.",
                 occupant->shown_name);
        user_notify_player(server, occupant->user, occupant->identity.local_player, NOTICE_SAT_OUT,
                           text);
    }
    return false;
}

void queue_join(Server *server, Room *room, Occupant *occupant) {
    assert(occupant->seat == NO_SEAT);
    if (!occupant->queued && queue_admits(server, room, occupant)) {
        enqueue(server, room, occupant);
        queue_fill_seats(server, room);
    }
}

int queue_place(const Room *room, const Occupant *occupant) {
    int place = 0;
    for (int i = 0; i < room->occupant_count && occupant->queued; i++) {
        place += room->occupants[i].queued && room->occupants[i].turn <= occupant->turn;
    }
    return place;
}

// Of those who joined the queue by `last_turn`. NULL if there is none.
static Occupant *next_in_queue(Room *room, int32_t last_turn) {
    Occupant *next = NULL;
    for (Occupant *other = room->occupants; other < room->occupants + room->occupant_count;
         other++) {
        if (other->queued && other->turn <= last_turn && !occupant_is_away(other) &&
            (!next || other->turn < next->turn)) {
            next = other;
        }
    }
    return next;
}

// On the player's own screen, a run has a seat for whoever picks up a gamepad.
static void add_seats_for_queue(Room *room) {
    RoomSettings *settings = &room->state.settings;
    const ModeInfo *mode = mode_info(settings->mode);
    int wanted = settings->bots;
    for (int i = 0; i < room->occupant_count; i++) {
        wanted += room->occupants[i].seat != NO_SEAT || room->occupants[i].queued;
    }
    if (!mode->bots_fill_seats && !room->party) {
        settings->seats = fixed_clamp(wanted, settings->seats, mode->max_seats);
    }
}

void queue_fill_seats(Server *server, Room *room) {
    if (server->config.solo) {
        add_seats_for_queue(room);
    }
    Occupant *next;
    while ((next = next_in_queue(room, room->last_turn)) && room_open_seat(room) != NO_SEAT) {
        room_move_occupant(server, room, next, room_open_seat(room));
    }
}

static bool has_lost(const Room *room, const Occupant *occupant) {
    if (room->party) {
        return room_party_has_lost(room, occupant);
    }
    const ResultRow *row = results_row(&room->results, occupant->identity.id);
    return row && !results_row_won(&room->results, row);
}

// Of those who sat down by `last_turn`. NULL if there is none.
static Occupant *next_to_make_way(Room *room, int32_t last_turn) {
    Occupant *next = NULL;
    for (Occupant *other = room->occupants; other < room->occupants + room->occupant_count;
         other++) {
        if (other->seat != NO_SEAT && other->turn <= last_turn && has_lost(room, other) &&
            (!next || other->turn < next->turn)) {
            next = other;
        }
    }
    return next;
}

void queue_rotate(Server *server, Room *room) {
    int32_t last_turn = room->last_turn;
    Occupant *coming;
    Occupant *going;
    while ((coming = next_in_queue(room, last_turn)) &&
           (going = next_to_make_way(room, last_turn))) {
        int seat = going->seat;
        room_move_occupant(server, room, going, NO_SEAT);
        enqueue(server, room, going);
        room_move_occupant(server, room, coming, seat);
    }
}
