#include "server/lobby/room_record.h"

#include "common/game/modes.h"
#include "common/game/upgrades.h"
#include "protocol/codec/schema.h"
#include "server/lobby/results.h"
#include "server/lobby/room_match.h"

#include <string.h>

// These tables are a stored format: add to their ends, or raise STATE_VERSION.

#define TICK_FIELD(Type, member) INT_FIELD(Type, member, 0, MATCH_TICK_LIMIT)
#define TALLY_FIELD(Type, member) INT_FIELD(Type, member, 0, MAX_SCORE)

static const Schema OCCUPANT[] = {
    RECORD_FIELD(OccupantRecord, identity, IDENTITY_FIELDS),
    TEXT_FIELD(OccupantRecord, shown_name),
    INT_FIELD(OccupantRecord, seat, NO_SEAT, MAX_SEATS - 1),
    BOOL_FIELD(OccupantRecord, ready),
    COUNT_FIELD(OccupantRecord, shares_with),
    BOOL_FIELD(OccupantRecord, queued),
    INT_FIELD(OccupantRecord, turn, 0, INT32_MAX / 2),
    INT_FIELD(OccupantRecord, winnings.wins, 0, MAX_WINS),
    TICK_FIELD(OccupantRecord, still_ticks),
    INT_FIELD(OccupantRecord, winnings.points, 0, MAX_WINS),
    INT_FIELD(OccupantRecord, winnings.knockouts, 0, MAX_WINS),
    END_OF_FIELDS,
};

static const Schema KEY[] = {BYTES_FIELD(PublicKey, bytes), END_OF_FIELDS};

static const Schema TALLY_ROW[] = {
    RECORD_FIELD(TallyRow, identity, IDENTITY_FIELDS),
    INT_FIELD(TallyRow, winnings.wins, 0, MAX_WINS),
    INT_FIELD(TallyRow, winnings.points, 0, MAX_WINS),
    INT_FIELD(TallyRow, winnings.knockouts, 0, MAX_WINS),
    END_OF_FIELDS,
};

static const Schema ROOM[] = {
    TEXT_FIELD(RoomRecord, code),
    RECORD_FIELD(RoomRecord, settings, ROOM_SETTINGS_FIELDS),
    INT_FIELD(RoomRecord, stage, 0, ROOM_STAGE_COUNT - 1),
    COUNT_FIELD(RoomRecord, owner),
    BOOL_FIELD(RoomRecord, quick),
    BOOL_FIELD(RoomRecord, paused),
    INT_FIELD(RoomRecord, level, 0, MAX_PLACE),
    INT_FIELD(RoomRecord, bot_seats, 0, (1 << MAX_SEATS) - 1),
    LIST_FIELD(RoomRecord, occupants, occupant_count, OCCUPANT),
    LIST_FIELD(RoomRecord, removed, removed_count, KEY),
    LIST_FIELD(RoomRecord, tally, tally_count, TALLY_ROW),
    COUNT_FIELD(RoomRecord, expires_at_minute),
    BYTES_FIELD(RoomRecord, own.key),
    RECORD_FIELD(RoomRecord, own.offer, SET_OFFER_FIELDS),
    END_OF_FIELDS,
};

static const Schema RESULTS[] = {
    RECORD_FIELD(RoomRecord, results, RESULTS_FIELDS),
    BYTES_FIELD(RoomRecord, results_id),
    END_OF_FIELDS,
};

static const Schema ONE_UPGRADE = {SCHEMA_INT, .highest = UPGRADE_COUNT - 1};

static const Schema PLAYER_PROGRESS[] = {
    TALLY_FIELD(PlayerProgress, score),
    TALLY_FIELD(PlayerProgress, best_combo),
    TALLY_FIELD(PlayerProgress, returns),
    TALLY_FIELD(PlayerProgress, misses),
    TALLY_FIELD(PlayerProgress, bricks),
    TALLY_FIELD(PlayerProgress, catches),
    TALLY_FIELD(PlayerProgress, combo),
    TALLY_FIELD(PlayerProgress, smashes),
    TALLY_FIELD(PlayerProgress, speed_bonus),
    TALLY_FIELD(PlayerProgress, clean_bonus),
    TALLY_FIELD(PlayerProgress, upgrades),
    ARRAY_FIELD(PlayerProgress, offers, &ONE_UPGRADE),
    INT_FIELD(PlayerProgress, pick, 0, UPGRADE_COUNT - 1),
    END_OF_FIELDS,
};

static const Schema ONE_PLAYER = {SCHEMA_RECORD, .inner = PLAYER_PROGRESS};
static const Schema ONE_GOAL_COUNT = {SCHEMA_INT, .highest = 1000};
static const Schema ONE_TICK_COUNT = {SCHEMA_INT, .highest = MATCH_TICK_LIMIT};
static const Schema ONE_SCORE = {SCHEMA_INT, .highest = MAX_SCORE};

static const Schema ROW_STATUS[] = {
    INT_FIELD(RowStatus, charge, 0, ROW_CHARGE),
    TICK_FIELD(RowStatus, creeps_at),
    TICK_FIELD(RowStatus, crept),
    TICK_FIELD(RowStatus, landed),
    TICK_FIELD(RowStatus, cancelled),
    TICK_FIELD(RowStatus, sent),
    ARRAY_FIELD(RowStatus, queue, &ONE_TICK_COUNT),
    END_OF_FIELDS,
};

const Schema PROGRESS_FIELDS[] = {
    TICK_FIELD(Progress, tick),
    INT_FIELD(Progress, phase, 0, PHASE_OVER - 1),
    TICK_FIELD(Progress, ticks_left),
    INT_FIELD(Progress, verdict, 0, OUTCOME_DRAW),
    INT_FIELD(Progress, level, 0, MAX_PLACE),
    INT_FIELD(Progress, lives, 0, MAX_SAVED_LIVES),
    ARRAY_FIELD(Progress, goals, &ONE_GOAL_COUNT),
    ARRAY_FIELD(Progress, players, &ONE_PLAYER),
    BYTES_FIELD(Progress, cells),
    INT_FIELD(Progress, seed, INT32_MIN, INT32_MAX),
    INT_FIELD(Progress, cols, 0, SCENE_CELLS),
    INT_FIELD(Progress, run_levels, 0, SHORT_RUN_LEVELS),
    TALLY_FIELD(Progress, passes),
    TALLY_FIELD(Progress, departed_score),
    TICK_FIELD(Progress, par_left),
    INT_FIELD(Progress, losers, 0, (1 << MAX_SEATS) - 1),
    ARRAY_FIELD(Progress, charge, &ONE_GOAL_COUNT),
    TICK_FIELD(Progress, wave),
    RECORD_FIELD(Progress, rows, ROW_STATUS),
    END_OF_FIELDS,
};

static const Schema PARTICIPANT[] = {
    RECORD_FIELD(Participant, identity, IDENTITY_FIELDS),
    INT_FIELD(Participant, side, 0, SIDE_COUNT - 1),
    TICK_FIELD(Participant, seated_ticks),
    TICK_FIELD(Participant, played_ticks),
    TICK_FIELD(Participant, seated_until),
    BOOL_FIELD(Participant, has_moved),
    BOOL_FIELD(Participant, in_team),
    END_OF_FIELDS,
};

static const Schema RANKING[] = {
    BYTES_FIELD(Ranking, id),
    TICK_FIELD(Ranking, ticks),
    ARRAY_FIELD(Ranking, ticks_by_team_size, &ONE_TICK_COUNT),
    ARRAY_FIELD(Ranking, seat_scores, &ONE_SCORE),
    COUNT_FIELD(Ranking, departed_score),
    COUNT_FIELD(Ranking, score),
    COUNT_FIELD(Ranking, levels_cleared),
    LIST_FIELD(Ranking, participants, participant_count, PARTICIPANT),
    COUNT_FIELD(Ranking, uncounted_score),
    COUNT_FIELD(Ranking, uncounted_levels),
    TICK_FIELD(Ranking, attended_ticks),
    TICK_FIELD(Ranking, attended_until),
    END_OF_FIELDS,
};

static const Schema MATCH[] = {
    RECORD_FIELD(RoomRecord, checkpoint, CHECKPOINT_FIELDS),
    RECORD_FIELD(RoomRecord, progress, PROGRESS_FIELDS),
    RECORD_FIELD(RoomRecord, ranking, RANKING),
    END_OF_FIELDS,
};

// A party's round is in a record of its own.
static bool has_match(const RoomRecord *record) {
    return record->stage == ROOM_PLAYING && record->settings.mode != MODE_PARTY;
}

static void write_part(Writer *writer, const Schema *table, const RoomRecord *record, bool wanted) {
    if (wanted) {
        write_array(writer, schema_length(table));
        schema_write(writer, table, record);
    } else {
        write_nil(writer);
    }
}

void room_record_write(Writer *writer, const RoomRecord *record) {
    write_array(writer, 3);
    write_part(writer, ROOM, record, true);
    write_part(writer, RESULTS, record, record->stage == ROOM_RESULTS);
    write_part(writer, MATCH, record, has_match(record));
}

static void read_part(Reader *fields, const Schema *table, RoomRecord *record, bool wanted) {
    if (wanted) {
        Reader members = read_array(fields);
        schema_read(&members, table, record);
    } else {
        read_skip(fields);
    }
}

// A connection's first player comes before its others, and no two of them have one number.
static bool shares_soundly(const RoomRecord *record, const OccupantRecord *occupant) {
    if (occupant->identity.local_player == 0) {
        return occupant->shares_with == 0;
    }
    bool has_first = false;
    for (const OccupantRecord *other = record->occupants; other < occupant; other++) {
        if (other->shares_with == occupant->shares_with &&
            other->identity.local_player == occupant->identity.local_player) {
            return false;
        }
        has_first |=
            other->identity.id == occupant->shares_with && other->identity.local_player == 0;
    }
    return has_first;
}

static bool occupants_are_valid(const RoomRecord *record) {
    bool is_party = record->settings.mode == MODE_PARTY;
    uint32_t seats = 0;
    int seated = 0;
    for (int i = 0; i < record->occupant_count; i++) {
        const OccupantRecord *occupant = &record->occupants[i];
        uint32_t bit = occupant->seat == NO_SEAT ? 0 : 1U << occupant->seat;
        bool is_misplaced =
            is_party ? occupant->seat > 0 || ((bit || occupant->queued) && occupant->shares_with)
                     : occupant->seat >= record->settings.seats || seats & bit;
        seated += bit != 0;
        if (occupant->identity.id == 0 || is_misplaced || (bit && occupant->queued) ||
            !shares_soundly(record, occupant)) {
            return false;
        }
        seats |= bit;
        for (int other = 0; other < i; other++) {
            if (record->occupants[other].identity.id == occupant->identity.id) {
                return false;
            }
        }
    }
    return record->occupant_count > 0 && seated <= record->settings.seats &&
           (is_party ? record->bot_seats == 0
                     : record->occupant_count <= ROOM_PEOPLE &&
                           record->bot_seats >> record->settings.seats == 0);
}

bool room_record_read(Reader *fields, RoomRecord *record) {
    memset(record, 0, sizeof *record);
    read_part(fields, ROOM, record, true);
    read_part(fields, RESULTS, record, record->stage == ROOM_RESULTS);
    read_part(fields, MATCH, record, has_match(record));
    char code[ROOM_CODE_SIZE];
    char error[CHAT_SIZE];
    return reader_ok(fields) && room_code_parse(record->code, code) == NULL &&
           room_seats_are_valid(&record->settings, error) &&
           (record->settings.run_kind == RUN_SET || mode_info(record->settings.mode)->has_runs) &&
           occupants_are_valid(record);
}

void room_record_make(const Room *room, RoomRecord *record) {
    const RoomState *state = &room->state;
    memcpy(record->code, state->code, sizeof record->code);
    record->settings = state->settings;
    record->stage = room_match_is_decided(room) ? ROOM_RESULTS : state->stage;
    record->owner = state->owner;
    record->quick = room->quick;
    record->paused = room->paused;
    record->level = state->level;
    record->bot_seats = (int32_t)room->bot_seats;
    record->occupant_count = room->occupant_count;
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        OccupantRecord *row = &record->occupants[i];
        *row = (OccupantRecord){
            .identity = occupant->identity,
            .seat = occupant->seat,
            .ready = occupant->ready && !room_is_playing(room),
            .shares_with = occupant->identity.local_player ? occupant->first_id : 0,
            .queued = occupant->queued,
            .turn = occupant->turn,
            .winnings = occupant->winnings,
        };
        if (room->match && occupant->seat != NO_SEAT) {
            row->still_ticks = match_still_ticks(room->match, occupant->seat);
        }
        memcpy(row->shown_name, occupant->shown_name, sizeof row->shown_name);
    }
    record->removed_count =
        room->removal_count < REMEMBERED_REMOVALS ? (int)room->removal_count : REMEMBERED_REMOVALS;
    memcpy(record->removed, room->removed, record->removed_count * sizeof *record->removed);
    record->tally_count = room->tally.count;
    for (int i = 0; i < room->tally.count; i++) {
        record->tally[i] = room->tally.rows[i];
    }
    record->own = room_set_record(room);
    record->expires_at_minute = (int32_t)((room->expires_at + 59) / 60);
    if (record->stage == ROOM_RESULTS) {
        record->results = room->results;
        record->results_id = room->results_id;
    } else if (has_match(record)) {
        record->checkpoint = state->checkpoint;
        record->progress = match_progress(room->match);
        record->ranking = *match_ranking(room->match);
    }
}

static void restore_occupants(Server *server, Room *room, const RoomRecord *record) {
    for (int i = 0; i < record->occupant_count; i++) {
        const OccupantRecord *row = &record->occupants[i];
        Occupant *occupant = &room->occupants[room->occupant_count++];
        *occupant = (Occupant){
            .held_until = server->now + SEAT_HOLD_TIME,
            .keeps_ownership = true,
            .identity = row->identity,
            .seat = row->seat,
            .ready = row->ready,
            .first_id = row->shares_with ? row->shares_with : row->identity.id,
            .queued = row->queued,
            .turn = row->turn,
            .winnings = row->winnings,
            .board = NO_BOARD,
            .watched = NO_BOARD,
        };
        room->last_turn = fixed_max(room->last_turn, row->turn);
        memcpy(occupant->shown_name, row->shown_name, sizeof occupant->shown_name);
        server->held_seats++;
    }
}

// NULL if there is no space, or its code is taken.
static Room *restore_room(Server *server, const RoomRecord *record) {
    Room *room = room_find(server, record->code) ? NULL : room_create(server, &record->settings);
    if (!room || !room_reserve(room, record->occupant_count)) {
        return NULL;
    }
    RoomState *state = &room->state;
    memcpy(state->code, record->code, sizeof state->code);
    state->stage = record->stage == ROOM_PLAYING ? ROOM_WAITING : record->stage;
    state->owner = record->owner;
    room_set_restore(server, room, &record->own);
    if (record->stage == ROOM_WAITING || !mode_info(record->settings.mode)->has_runs) {
        state->level = record->level;
        room_match_show_next(server, room);
    }
    if (record->stage == ROOM_PLAYING) {
        state->settings.day = record->settings.day; // a daily run stays on the board of its own day
    }
    for (int i = 0; i < record->tally_count; i++) {
        tally_keep(&room->tally, &record->tally[i].identity, record->tally[i].winnings);
    }
    room->quick = record->quick;
    room->bot_seats = (uint32_t)record->bot_seats;
    room->removal_count = (unsigned)record->removed_count;
    memcpy(room->removed, record->removed, sizeof room->removed);
    room->results = record->results;
    room->results_id = record->results_id;
    restore_occupants(server, room, record);
    return room;
}

static void restore_stillness(Room *room, const RoomRecord *record) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        occupant->idle = occupant->seat != NO_SEAT &&
                         match_restore_stillness(room->match, occupant->seat, occupant->identity.id,
                                                 record->occupants[i].still_ticks);
    }
}

Room *room_record_restore(Server *server, const RoomRecord *record) {
    if (record->expires_at_minute && server_utc_seconds(server) / 60 >= record->expires_at_minute) {
        return NULL;
    }
    Room *room = restore_room(server, record);
    if (!room) {
        server_log(server, SERVER_LOG_WARNING, "restore", "a stored room could not be reopened");
    }
    if (!has_match(record)) {
        return room;
    }
    if (room &&
        room_match_restore(server, room, record->level, &record->progress, &record->ranking)) {
        room->state.paused = room->paused = record->paused;
        restore_stillness(room, record);
        room->state.checkpoint = record->checkpoint;
    } else {
        results_save_unfinished(server, &record->settings, &record->ranking);
    }
    return room;
}
