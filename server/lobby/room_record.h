// The lasting part of a room, as plain data: no connections, no deadlines and no World.
#pragma once

#include "server/lobby/room.h"

typedef struct OccupantRecord {
    Identity identity;
    char shown_name[SHOWN_NAME_SIZE];
    int32_t seat;
    bool ready;
    int32_t shares_with; // as in MemberInfo
    bool queued;
    int32_t turn;
    Winnings winnings;
    Tick still_ticks; // since the player last moved
} OccupantRecord;

typedef struct RoomRecord {
    char code[ROOM_CODE_SIZE];
    RoomSettings settings;
    int32_t stage; // RoomStage
    int32_t owner;
    bool quick, paused;
    int32_t level; // the place in the set
    int32_t bot_seats;
    int32_t occupant_count;
    OccupantRecord occupants[PARTY_PEOPLE];
    int32_t removed_count;
    PublicKey removed[REMEMBERED_REMOVALS];
    int32_t tally_count;
    TallyRow tally[TALLY_ROWS];
    int32_t expires_at_minute; // as Room.expires_at, rounded up
    RoomSetRecord own;

    // In ROOM_RESULTS:
    Results results;
    RunId results_id;

    // In ROOM_PLAYING, unless it is a party:
    Checkpoint checkpoint;
    Progress progress;
    Ranking ranking;
} RoomRecord;

extern const Schema PROGRESS_FIELDS[];

void room_record_make(const Room *room, RoomRecord *record);
// Every occupant's place is held, and a match waits for its players. A room that cannot come back
// still has its run ranked, and gives NULL. `record` has passed room_record_read.
Room *room_record_restore(Server *server, const RoomRecord *record);

// Each is one array of three: the room, then its results and its match, or nil for either.
void room_record_write(Writer *writer, const RoomRecord *record);
// False if it is malformed, or is no room that a server could have had.
bool room_record_read(Reader *fields, RoomRecord *record);
