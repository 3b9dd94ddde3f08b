// Who is in a room, and in which seat.
#include "server/lobby/room.h"

#include "common/base/address.h"
#include "common/base/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOM_WATCHERS = ROOM_PEOPLE - MAX_SEATS,
};

static_assert(PARTY_BOARDS + ROOM_WATCHERS == PARTY_PEOPLE, "a full party has places to watch");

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

void room_rename_occupant(const Room *room, Occupant *occupant, const char *name) {
    if (strcmp(occupant->identity.name, name) != 0) {
        char shown[SHOWN_NAME_SIZE];
        occupant->shown_name[0] = '\0';
        room_choose_name(room, name, shown);
        memcpy(occupant->shown_name, shown, sizeof shown);
        snprintf(occupant->identity.name, NAME_SIZE, "%s", name);
    }
}

bool user_knows_mode(const User *user, Mode mode) {
    return mode != MODE_PARTY || user->capabilities & CAPABILITY_PARTY;
}

bool room_reserve(Room *room, int people) {
    int needed = room->occupant_count + people;
    if (needed <= room->occupant_capacity) {
        return true;
    }
    int capacity = fixed_max(needed, 2 * room->occupant_capacity);
    Occupant *occupants = realloc(room->occupants, capacity * sizeof *occupants);
    if (occupants) {
        room->occupants = occupants;
        room->occupant_capacity = capacity;
    }
    return occupants != NULL;
}

// Watchers may not take up the places of those who could still sit down.
bool room_has_place(const Room *room, int people, bool watch) {
    int watchers = room->occupant_count - room_seated_count(room);
    bool sits = !watch && room_open_seat(room) != NO_SEAT;
    int new_watchers = !sits ? people : room->party ? people - 1 : 0;
    return room->occupant_count + people <= (room->party ? PARTY_PEOPLE : ROOM_PEOPLE) &&
           (new_watchers == 0 || watchers + new_watchers <= ROOM_WATCHERS);
}

void room_add_local_player(Server *server, Room *room, User *user, int player, bool watch) {
    assert(room == user->room && room->occupant_count < room->occupant_capacity);
    const LocalPlayer *local = &user->players.list[player];
    Occupant occupant = {
        .user = user,
        .identity = user->identity,
        .first_id = user->identity.id,
        .seat = NO_SEAT,
        .bot_plays = local->bot_plays,
        .board = NO_BOARD,
        .watched = NO_BOARD,
        .updates = UPDATE_ALL,
    };
    if (player > 0) {
        occupant.identity.id = server_next_id(server);
        occupant.identity.local_player = player;
        memcpy(occupant.identity.name, local->name, NAME_SIZE);
    }
    occupant.winnings = tally_take(&room->tally, &occupant.identity);
    room_choose_name(room, occupant.identity.name, occupant.shown_name);
    room->occupants[room->occupant_count++] = occupant;
    if (!watch) {
        queue_join(server, room, &room->occupants[room->occupant_count - 1]);
    }
    room_touch(server, room, UPDATE_ROOM);
}

void room_enter(Server *server, Room *room, User *user, bool watch) {
    assert(room != user->room);
    room_leave(server, user);
    user->room = room;
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        if (user->players.list[player].present) {
            room_add_local_player(server, room, user, player, watch);
        }
    }
}

void room_leave(Server *server, User *user) {
    if (user->room) {
        room_drop_connection(server, user->room, user->identity.id);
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

bool room_keeps_place(const Room *room, int32_t first_id) {
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (occupant->first_id == first_id && (occupant->seat != NO_SEAT || occupant->queued)) {
            return true;
        }
    }
    return room->state.owner == first_id;
}

static bool is_inviting(const Room *room, const User *user) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (room->occupants[i].first_id != user->identity.id) {
            return false;
        }
    }
    return !room_is_playing(room) && room->state.owner == user->identity.id;
}

void room_hold_seat(Server *server, User *user) {
    Room *room = user->room;
    if (!room || !room_keeps_place(room, user->identity.id)) {
        return;
    }
    bool inviting = is_inviting(room, user);
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        if (occupant->user == user) {
            hold_place(server, room, occupant);
            occupant->keeps_ownership = inviting;
            occupant->held_until = server->now + (inviting ? INVITER_HOLD_TIME : SEAT_HOLD_TIME);
        }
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

// A connection has one stream for all its seats.
static void renew_stream(Room *room, const Occupant *occupant) {
    Occupant *first = room_occupant(room, occupant->first_id);
    if (first) {
        first->updates |= UPDATE_STREAM;
    }
}

void room_return_seat(Server *server, Room *room, Occupant *occupant, User *user) {
    assert(!occupant->user && user->room == (occupant->identity.local_player ? room : NULL));
    server->held_seats--;
    occupant->user = user;
    occupant->keeps_ownership = occupant->knows_room = false;
    occupant->updates = UPDATE_ALL;
    renew_stream(room, occupant);
    user->room = room;
    user->identity.id = occupant->first_id;
    room_touch(server, room, UPDATE_ROOM);
}

void room_drop_occupant(Server *server, Room *room, Occupant *occupant) {
    if (!occupant->user) {
        server->held_seats--;
    } else if (occupant_listener(occupant)) {
        occupant->user->room = NULL;
    } else if (occupant->seat != NO_SEAT) {
        renew_stream(room, occupant);
    }
    tally_keep(&room->tally, &occupant->identity, occupant->winnings);
    room->occupant_count--;
    memmove(occupant, occupant + 1,
            (room->occupants + room->occupant_count - occupant) * sizeof *occupant);
    room_touch(server, room, UPDATE_ROOM);
}

void room_drop_connection(Server *server, Room *room, int32_t first_id) {
    for (int i = room->occupant_count - 1; i >= 0; i--) {
        if (room->occupants[i].first_id == first_id) {
            room_drop_occupant(server, room, &room->occupants[i]);
        }
    }
}

void room_move_occupant(Server *server, Room *room, Occupant *occupant, int seat) {
    assert(seat == NO_SEAT ||
           (room->party ? seat == room_open_seat(room)
                        : seat < room->state.settings.seats && !room_occupant_at(room, seat)));
    if (occupant->seat == NO_SEAT) {
        occupant->turn = ++room->last_turn;
    }
    occupant->seat = seat;
    occupant->board = NO_BOARD; // given up, if it had one
    occupant->ready = room->quick && seat != NO_SEAT;
    occupant->idle = occupant->queued = false;
    renew_stream(room, occupant);
    room_touch(server, room, UPDATE_ROOM);
}

void room_set_ready(Server *server, Room *room, int32_t first_id, bool ready) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        if (occupant->first_id == first_id && occupant->seat != NO_SEAT &&
            occupant->ready != ready) {
            occupant->ready = ready;
            room_touch(server, room, UPDATE_ROOM);
        }
    }
}

void room_notify(Server *server, const Room *room, NoticeKind kind, const char *text) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (occupant_listener(&room->occupants[i])) {
            user_notify(server, room->occupants[i].user, kind, text);
        }
    }
}

Occupant *room_local_player(Room *room, int32_t first_id, int player) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        if (occupant->first_id == first_id && occupant->identity.local_player == player) {
            return occupant;
        }
    }
    return NULL;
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

bool room_is_one_connection(const Room *room) {
    for (int i = 1; i < room->occupant_count; i++) {
        if (room->occupants[i].first_id != room->occupants[0].first_id) {
            return false;
        }
    }
    return true;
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
    if (room->party) {
        return room_seated_count(room) < room->state.settings.seats ? 0 : NO_SEAT;
    }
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
    return !occupant->user || occupant->user->silent || occupant->idle || occupant->bot_plays;
}

User *occupant_listener(const Occupant *occupant) {
    return occupant->identity.local_player == 0 ? occupant->user : NULL;
}
