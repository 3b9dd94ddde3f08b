#include "server/lobby/room_stream.h"

#include "protocol/snapshot/input_run.h"
#include "server/lobby/lockstep.h"
#include "server/lobby/room_party.h"

static StreamStart open_stream(const Room *room, const Occupant *occupant) {
    User *user = occupant->user;
    int seat = NO_SEAT; // of the first of them who has one
    uint32_t other_seats = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *local = &room->occupants[i];
        if (local->user != user || local->seat == NO_SEAT) {
            continue;
        }
        if (seat == NO_SEAT) {
            seat = local->seat;
        } else {
            other_seats |= 1U << local->seat;
        }
    }
    return (StreamStart){
        .info =
            match_open_stream(room->match, &user->stream, seat, other_seats, user->rules_version),
        .match = room->match_id,
    };
}

void room_stream_open(Server *server, const Room *room, Occupant *occupant) {
    StreamStart start =
        room->party ? room_party_open_stream(room, occupant) : open_stream(room, occupant);
    user_send(server, occupant->user, MESSAGE_STREAM, &start);
}

static Match *streamed_match(const Room *room, const Occupant *occupant) {
    return room->party ? party_match_board(room->party->match, occupant->watched) : room->match;
}

static bool is_streaming(const Occupant *occupant) {
    return occupant_listener(occupant) && !(occupant->updates & UPDATE_STREAM);
}

static void send_snapshot(Server *server, const User *user, const Writer *writer) {
    if (server_can_send(server, writer, MESSAGE_SNAPSHOT) &&
        gateway_send(server->gateway, user->peer, writer->bytes, writer->size)) {
        server->stats.snapshots++;
    }
}

void room_stream_send_snapshot(Server *server, const Room *room, const Occupant *occupant) {
    User *user = occupant->user;
    Writer writer = writer_make(server->outgoing, MAX_SNAPSHOT_SIZE);
    match_write_snapshot(streamed_match(room, occupant), &user->stream, &writer);
    send_snapshot(server, user, &writer);
}

void room_stream_show_paused(Server *server, const Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (is_streaming(occupant) && occupant->user->stream.acknowledged == NO_SNAPSHOT) {
            room_stream_send_snapshot(server, room, occupant);
        }
    }
}

void room_stream_offer_snapshot(Server *server, const Room *room, const Occupant *occupant) {
    Writer writer = writer_make(server->outgoing, MAX_SNAPSHOT_SIZE);
    if (is_streaming(occupant) &&
        match_offer_snapshot(streamed_match(room, occupant), &occupant->user->stream, &writer)) {
        for (int n = player_stream_copies(&occupant->user->stream, writer.size); n > 0; n--) {
            send_snapshot(server, occupant->user, &writer);
        }
    }
}

static bool is_at_controls(const Server *server, Room *room, const Occupant *occupant) {
    const User *user = occupant->user;
    return user && (!user->silent || lockstep_includes(server, user)) && !occupant->bot_plays &&
           is_streaming(occupant->identity.local_player ? room_occupant(room, occupant->first_id)
                                                        : occupant);
}

// In a party, the stream of a player who is out may have moved on to another board.
MatchPlayer room_stream_player(const Server *server, Room *room, const Occupant *occupant) {
    const User *user = occupant->user;
    bool present = is_at_controls(server, room, occupant) && user->stream.seats != 0;
    return (MatchPlayer){&occupant->identity, present ? &user->stream : NULL, occupant->seat,
                         present && user->capabilities & CAPABILITY_PREDICTS &&
                             !lockstep_includes(server, user)};
}
