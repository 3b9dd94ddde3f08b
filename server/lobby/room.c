#include "server/lobby/room.h"

#include "common/base/address.h"
#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) (snprintf(error, CHAT_SIZE, __VA_ARGS__), false)

bool room_seats_are_valid(const RoomSettings *settings, char error[CHAT_SIZE]) {
    if (settings->mode == MODE_DUEL && settings->seats != 2 && settings->seats != 4) {
        return REFUSE(error, "A duel has 2 or 4 seats.");
    }
    if (settings->seats > MAX_SEATS) {
        return REFUSE(error, "A room has at most %d seats.", MAX_SEATS);
    }
    return true;
}

PaddleRule room_settings_rule(const Server *server, const RoomSettings *settings) {
    PaddleRule rule;
    char fault[PADDLE_RULE_TEXT_SIZE];
    bool named = settings->paddle_rule[0] &&
                 paddle_rule_parse(settings->paddle_rule, &rule, fault, sizeof fault);
    return named ? rule : server->config.paddle_rule;
}

bool room_settings_resolve(const Server *server, RoomSettings *settings, char error[CHAT_SIZE]) {
    if (!room_seats_are_valid(settings, error)) {
        return false;
    }
    const Catalog *catalog = server->config.catalog;
    const LevelSet *set = settings->set[0] ? catalog_find(catalog, settings->set)
                                           : catalog_default(catalog, settings->mode);
    if (!set) {
        return REFUSE(error, "This server has no level set called \"%s\".", settings->set);
    }
    if ((int32_t)set->mode != settings->mode) {
        return REFUSE(error, "The level set \"%s\" is for another mode.", set->name);
    }
    PaddleRule rule;
    char fault[PADDLE_RULE_TEXT_SIZE];
    if (settings->paddle_rule[0] &&
        !paddle_rule_parse(settings->paddle_rule, &rule, fault, sizeof fault)) {
        return REFUSE(error, "That paddle rule will not do: %s.", fault);
    }
    memcpy(settings->set, set->name, sizeof settings->set);
    if (settings->bots >= settings->seats) {
        settings->bots = settings->seats - 1;
    }
    return true;
}

Room *room_find(const Server *server, const char *code) {
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->occupant_count > 0 && strcmp(room->state.code, code) == 0) {
            return room;
        }
    }
    return NULL;
}

static void choose_code(Server *server, Room *room) {
    char code[ROOM_CODE_SIZE];
    do {
        room_code_generate(&server->entropy, code);
    } while (room_find(server, code));
    memcpy(room->state.code, code, sizeof code);
}

Room *room_create(Server *server, const RoomSettings *settings) {
    Room *room = server->room_count < server->capacity ? calloc(1, sizeof *room) : NULL;
    if (!room) {
        return NULL;
    }
    room->start_at = NEVER;
    server->rooms[server->room_count++] = room;
    room_configure(server, room, settings);
    return room;
}

void room_destroy(Server *server, Room *room) {
    int kept = 0;
    for (int i = 0; i < server->room_count; i++) {
        if (server->rooms[i] != room) {
            server->rooms[kept++] = server->rooms[i];
        }
    }
    server->room_count = kept;
    free(room);
}

void room_configure(Server *server, Room *room, const RoomSettings *settings) {
    // Anyone may have read a public room's code in the list.
    if (!room->state.code[0] || (settings->is_private && !room->state.settings.is_private)) {
        choose_code(server, room);
    }
    room->state.settings = *settings;
    room->state.checkpoint = (Checkpoint){0};
    room->bot_seats = 0;
    room->paddle_rule = room_settings_rule(server, settings);
    if (!settings->paddle_rule[0]) {
        paddle_rule_format(&room->paddle_rule, room->state.settings.paddle_rule, RULE_TEXT_SIZE);
    }
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        occupant->ready = false; // they agreed to other settings
        if (occupant->seat >= settings->seats) {
            occupant->seat = room_open_seat(room);
        }
    }
    room_touch(server, room, UPDATE_ROOM);
}

void room_touch(Server *server, Room *room, PendingUpdates updates) {
    for (int i = 0; i < room->occupant_count; i++) {
        room->occupants[i].updates |= updates;
    }
    state_note_change(&server->saver);
    if (!room->changed) {
        room->changed = true;
        room->next_changed = server->changed_rooms;
        server->changed_rooms = room;
    }
}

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
    occupant->seat = seat;
    occupant->ready = room->quick && seat != NO_SEAT;
    occupant->activity = (Activity){0};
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
