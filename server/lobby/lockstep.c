#include "server/lobby/lockstep.h"

#include "server/lobby/room_match.h"
#include "server/lobby/room_party.h"
#include "server/lobby/room_stream.h"

bool lockstep_includes(const Server *server, const User *user) {
    return server->config.test.lockstep && user->capabilities & CAPABILITY_LOCKSTEP;
}

static bool has_current_stream(const Room *room, const User *user) {
    for (int i = 0; i < room->occupant_count; i++) {
        if (occupant_listener(&room->occupants[i]) == user) {
            return !(room->occupants[i].updates & UPDATE_STREAM);
        }
    }
    return false;
}

// A player who is out of a party has no input to give, and answers by acknowledging.
static bool has_answered(const Room *room, const Occupant *occupant) {
    const PlayerStream *stream = &occupant->user->stream;
    if (!has_current_stream(room, occupant->user)) {
        return false;
    }
    if (room->party && !room_party_is_in(room, occupant)) {
        return stream->acknowledged == stream->offered;
    }
    return player_stream_queue(stream, occupant->seat)->newest >=
           stream->offered + SNAPSHOT_INTERVAL;
}

static bool is_seated_and_connected(const Occupant *occupant) {
    return occupant->seat != NO_SEAT && occupant->user;
}

// With nobody connected, the match stands still for whoever comes back.
bool lockstep_is_waiting(const Server *server, const Room *room) {
    if (!server->config.test.lockstep) {
        return false;
    }
    bool has_player = false;
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (!is_seated_and_connected(occupant)) {
            continue;
        }
        if (lockstep_includes(server, occupant->user) && !has_answered(room, occupant)) {
            return true;
        }
        has_player = true;
    }
    return !has_player;
}

static bool needs_clock(const Server *server, const Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (is_seated_and_connected(occupant) && !lockstep_includes(server, occupant->user)) {
            return true;
        }
    }
    return false;
}

static bool is_running(const Room *room) {
    return room_is_playing(room) && !room->state.paused && !room->awaits_players;
}

static void update_room(Server *server, Room *room) {
    // Input is taken only INPUT_QUEUE_TICKS ahead, so one room cannot keep the others waiting.
    while (room_is_playing(room) && !needs_clock(server, room) &&
           !lockstep_is_waiting(server, room)) {
        server->schedule.ticks += SNAPSHOT_INTERVAL;
        room_match_tick(server, room, 0);
    }
    if (room_is_playing(room) && needs_clock(server, room)) {
        schedule_add(&server->schedule, &room->entry, room, server->now);
    } else {
        schedule_remove(&room->entry);
    }
}

void lockstep_update(Server *server) {
    for (int i = 0; server->config.test.lockstep && i < server->room_count; i++) {
        if (is_running(server->rooms[i])) {
            update_room(server, server->rooms[i]);
        }
    }
}

void lockstep_repeat_snapshot(Server *server, User *user) {
    Room *room = user->room;
    if (lockstep_includes(server, user) && room && room_is_playing(room) &&
        has_current_stream(room, user) && user->stream.acknowledged != user->stream.offered) {
        room_stream_send_snapshot(server, room, room_occupant(room, user->identity.id));
    }
}
