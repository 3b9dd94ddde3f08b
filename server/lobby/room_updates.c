// Telling a room's occupants what has changed.
#include "server/lobby/room_party.h"
#include "server/lobby/room_stream.h"

#include <sodium.h>
#include <string.h>

enum {
    // An occupant with this much unacknowledged gets only the latest state, once it has caught up.
    SLOW_OCCUPANT_BACKLOG = 8192,
};

// Whether anything but the members differs from the last time that this was asked.
static bool details_have_changed(Server *server, Room *room) {
    RoomState *state = &room->state;
    int32_t member_count = state->member_count;
    Writer writer = writer_make(server->outgoing, sizeof server->outgoing);
    state->member_count = 0;
    message_write(&writer, MESSAGE_ROOM, state);
    state->member_count = member_count;

    uint8_t hash[sizeof room->details_hash];
    crypto_generichash(hash, sizeof hash, writer.bytes, writer.size, NULL, 0);
    bool changed = memcmp(hash, room->details_hash, sizeof hash) != 0;
    memcpy(room->details_hash, hash, sizeof hash);
    return changed;
}

static void send_room(Server *server, const Room *room, Occupant *occupant,
                      const MemberChanges *changes) {
    if (occupant->knows_room && occupant->user->capabilities & CAPABILITY_PARTY) {
        user_send(server, occupant->user, MESSAGE_MEMBERS, changes);
    } else {
        user_send(server, occupant->user, MESSAGE_ROOM, &room->state);
    }
    occupant->knows_room = true;
}

// Results go before the stage that announces them. A round and a stream go after their room.
static void tell_occupant(Server *server, const Room *room, Occupant *occupant,
                          const MemberChanges *changes) {
    User *user = occupant_listener(occupant);
    if (!user || !occupant->updates || user_link(server, user).backlog > SLOW_OCCUPANT_BACKLOG) {
        occupant->knows_room &= !(occupant->updates & UPDATE_ROOM);
        return;
    }
    if (occupant->updates & UPDATE_RESULTS && room->state.stage == ROOM_RESULTS && !room->party) {
        user_send(server, user, MESSAGE_RESULTS, &room->results);
    }
    if (occupant->updates & UPDATE_ROOM) {
        send_room(server, room, occupant, changes);
    }
    if (occupant->updates & UPDATE_ROUND && room->party) {
        room_party_send_round(server, room, user);
    }
    if (occupant->updates & UPDATE_RESULTS && room->party) {
        party_standings_send(server, room, user);
    }
    occupant->updates &= UPDATE_STREAM;
    if (room->awaits_players) {
        return;
    }
    if (occupant->updates && room_is_playing(room)) {
        room_stream_open(server, room, occupant);
    }
    occupant->updates = 0;
}

void room_tell_occupants(Server *server, Room *room, const MemberInfo *before, int before_count) {
    MemberChanges changes;
    bool members_differ = member_changes_find(before, before_count, &room->state, &changes);
    bool details_differ = details_have_changed(server, room);
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        occupant->updates |= members_differ || details_differ ? UPDATE_ROOM : 0;
        occupant->knows_room &= !details_differ;
        tell_occupant(server, room, occupant, &changes);
    }
}
