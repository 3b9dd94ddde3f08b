#include "server/lobby/party_record.h"

#include "protocol/messages/party_fields.h"
#include "server/lobby/room_match.h"

#include <string.h>

// These tables are a stored format: add to their ends, or raise STATE_VERSION.

static const Schema ONE_WINNINGS = {SCHEMA_RECORD, .inner = WINNINGS_FIELDS};

#define PARTY_FIELDS(Type)                                                                         \
    RECORD_FIELD(Type, round, ROUND_FIELDS), ARRAY_FIELD(Type, bots, &ONE_WINNINGS), END_OF_FIELDS

static const Schema FROM_ROOM[] = {PARTY_FIELDS(RoomParty)};
static const Schema TO_RECORD[] = {PARTY_FIELDS(PartyRecord)};

// party_is_valid checks the ranges.
#define WORD_FIELD(Type, member) INT_FIELD(Type, member, INT32_MIN, INT32_MAX)

static const Schema PLAYER[] = {
    WORD_FIELD(PartyPlayer, place),
    WORD_FIELD(PartyPlayer, targeting),
    WORD_FIELD(PartyPlayer, target),
    WORD_FIELD(PartyPlayer, knockouts),
    WORD_FIELD(PartyPlayer, out_at),
    WORD_FIELD(PartyPlayer, out_by),
    WORD_FIELD(PartyPlayer, attacker),
    WORD_FIELD(PartyPlayer, attacked_at),
    WORD_FIELD(PartyPlayer, rows_sent),
    WORD_FIELD(PartyPlayer, spare),
    WORD_FIELD(PartyPlayer, rows_due),
    WORD_FIELD(PartyPlayer, retargets_at),
    END_OF_FIELDS,
};

static const Schema REFEREE[] = {
    WORD_FIELD(Party, seed), WORD_FIELD(Party, tick),
    WORD_FIELD(Party, left), LIST_FIELD(Party, players, count, PLAYER),
    END_OF_FIELDS,
};

static void write_record(Writer *writer, const Schema *table, const void *record) {
    write_array(writer, schema_length(table));
    schema_write(writer, table, record);
}

static void read_record(Reader *fields, const Schema *table, void *record) {
    Reader members = read_array(fields);
    schema_read(&members, table, record);
}

void party_record_write(Writer *writer, const Room *room) {
    const PartyMatch *match = room->party->match;
    write_array(writer, 3);
    write_record(writer, FROM_ROOM, room->party);
    if (!match || room_match_is_decided(room)) {
        write_nil(writer);
        write_nil(writer);
        return;
    }
    const Party *referee = party_match_referee(match);
    write_record(writer, REFEREE, referee);
    write_array(writer, referee->left);
    for (int board = 0; board < referee->count; board++) {
        if (party_is_in(referee, board)) {
            Progress progress = match_progress(party_match_board(match, board));
            write_record(writer, PROGRESS_FIELDS, &progress);
        }
    }
}

static bool read_progress(Reader *fields, int count, PartyProgress *progress) {
    const Party *referee = &progress->referee;
    read_record(fields, REFEREE, &progress->referee);
    if (referee->count != count || !party_is_valid(referee) || party_is_over(referee)) {
        return false;
    }
    Reader boards = read_array(fields);
    for (int board = 0; board < count; board++) {
        if (party_is_in(referee, board)) {
            read_record(&boards, PROGRESS_FIELDS, &progress->boards[board]);
        } else if (referee->players[board].place <= referee->left) {
            return false; // that place is still to be won
        }
    }
    return true;
}

// Humans come first, each with one board, and every board has a row of places.
static bool round_is_valid(const Round *round) {
    for (int board = 0; board < round->count; board++) {
        int32_t id = round->entrants[board].id;
        bool follows_bot = board > 0 && round->entrants[board - 1].id == 0;
        const BoardPlace *row = &round->places.rows[board];
        if ((id != 0 && (follows_bot || round_board_of(round, id) != board)) ||
            row->board != board || row->place > round->count || row->out_by >= round->count) {
            return false;
        }
    }
    return round->places.count == round->count;
}

bool party_record_read(Reader *fields, const RoomRecord *room, PartyRecord *record) {
    memset(record, 0, sizeof *record);
    read_record(fields, TO_RECORD, record);
    return round_is_valid(&record->round) &&
           (room->stage != ROOM_PLAYING ||
            read_progress(fields, record->round.count, &record->progress)) &&
           reader_ok(fields);
}

void party_record_restore(Server *server, Room *room, const RoomRecord *room_record,
                          const PartyRecord *record) {
    RoomParty *party = room->party;
    party->round = record->round;
    memcpy(party->bots, record->bots, sizeof party->bots);
    while (party->first_bot < party->round.count && party->round.entrants[party->first_bot].id) {
        party->first_bot++;
    }
    if (room_record->stage != ROOM_PLAYING) {
        return;
    }
    if (room_match_restore_party(server, room, &record->progress)) {
        room->state.paused = room->paused = room_record->paused;
    } else {
        room_party_forget_round(party);
    }
}
