// What a party adds to a room: who has which board and who watches which, the news of a round, and
// the standings. Each player's Occupant.seat is 0, the one seat of a board of their own.
#pragma once

#include "protocol/messages/party_types.h"
#include "server/lobby/room.h"
#include "server/match/party_match.h"

// From the end of a round to the start of the next, unless everyone is ready sooner.
#define PODIUM_TIME SECONDS(12)

enum {
    // One player can ask for 63 bots, so all parties together have only this many. Once they are in
    // use, a round gets no more than SURE_PARTY_BOTS.
    MAX_PARTY_BOTS = 1024,
    SURE_PARTY_BOTS = 3,
    // A player who has not moved in this many rounds running loses the seat.
    MAX_STILL_ROUNDS = 3,
};

struct RoomParty {
    PartyMatch *match; // NULL between rounds
    Round round;       // as the occupants know it; humans have the first boards
    int first_bot;
    Tick miniatures_at; // counts on after the referee has stopped
    MiniatureSender miniatures;
    Winnings bots[PARTY_BOARDS]; // of the first bot, the second and so on
};

// room_party.c

// Gives everyone who has a seat a board, or with `progress` the one that they had in `round`.
// If memory is short, the room is left with no match.
void room_party_begin(Server *server, Room *room, const MatchConfig *config,
                      const PartyProgress *progress, Entropy *entropy);
// Runs one turn and sends what it brought. Returns whether the round is finished.
bool room_party_take_turn(Server *server, Room *room);
void room_party_end(Server *server, Room *room);
// For a round that was not played to its end.
void room_party_forget_round(RoomParty *party);

// Whether the occupant has a board that is still in.
bool room_party_is_in(const Room *room, const Occupant *occupant);
bool room_party_has_lost(const Room *room, const Occupant *occupant);
// Starts the snapshots of the occupant's own board or, if that is out, of one to watch.
StreamStart room_party_open_stream(const Room *room, Occupant *occupant);
// Sends the round, with all its miniatures.
void room_party_send_round(Server *server, const Room *room, const User *user);

// party_standings.c

const char *party_bot_name(int bot);
// Adds the round, which is over, to everyone's winnings.
void party_standings_add_round(Room *room);
void party_standings_send(Server *server, const Room *room, const User *user);
