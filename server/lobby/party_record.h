// The lasting part of a party. In the stored state it follows its room's record.
#pragma once

#include "server/lobby/room_party.h"
#include "server/lobby/room_record.h"

// Too large for a stack.
typedef struct PartyRecord {
    Round round;
    Winnings bots[PARTY_BOARDS];
    PartyProgress progress; // in ROOM_PLAYING
} PartyRecord;

// One array: the round and the bots' winnings, then the referee and each board that is in, or nil
// for both between rounds.
void party_record_write(Writer *writer, const Room *room);
// False if it is malformed, or is no party that this room could have had.
bool party_record_read(Reader *fields, const RoomRecord *room, PartyRecord *record);
// `room` is what room_record_restore has made of `room_record`.
void party_record_restore(Server *server, Room *room, const RoomRecord *room_record,
                          const PartyRecord *record);
