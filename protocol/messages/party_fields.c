#include "protocol/messages/party_fields.h"

#include "protocol/messages/party_types.h"
#include "protocol/transport/channel.h"

#include <assert.h>

// The order of each table is the order on the wire: add to the end.

static const Schema ENTRANT[] = {
    COUNT_FIELD(Entrant, id),
    TEXT_FIELD(Entrant, name),
    END_OF_FIELDS,
};

static const Schema BOARD_PLACE[] = {
    INT_FIELD(BoardPlace, board, 0, PARTY_BOARDS - 1),
    INT_FIELD(BoardPlace, place, 0, PARTY_BOARDS),
    INT_FIELD(BoardPlace, knockouts, 0, PARTY_BOARDS),
    INT_FIELD(BoardPlace, out_at, 0, MATCH_TICK_LIMIT),
    INT_FIELD(BoardPlace, out_by, NO_BOARD, PARTY_BOARDS - 1),
    END_OF_FIELDS,
};

const Schema PLACES_FIELDS[] = {
    LIST_FIELD(Places, rows, count, BOARD_PLACE),
    END_OF_FIELDS,
};

const Schema ROUND_FIELDS[] = {
    INT_FIELD(Round, number, 0, MAX_WINS),
    LIST_FIELD(Round, entrants, count, ENTRANT),
    LIST_FIELD(Round, places.rows, places.count, BOARD_PLACE),
    END_OF_FIELDS,
};

const Schema WINNINGS_FIELDS[] = {
    INT_FIELD(Winnings, wins, 0, MAX_WINS),
    INT_FIELD(Winnings, points, 0, MAX_WINS),
    INT_FIELD(Winnings, knockouts, 0, MAX_WINS),
    END_OF_FIELDS,
};

static const Schema STANDING[] = {
    RECORD_FIELD(Standing, who, ENTRANT),
    RECORD_FIELD(Standing, total, WINNINGS_FIELDS),
    INT_FIELD(Standing, gained, 0, MAX_WINS),
    END_OF_FIELDS,
};

const Schema STANDINGS_FIELDS[] = {
    COUNT_FIELD(Standings, next_round_ms),
    LIST_FIELD(Standings, rows, count, STANDING),
    END_OF_FIELDS,
};

// A row takes at most an eighth more on the wire than in its struct.
static_assert(sizeof(Standings) * 9 / 8 <= MAX_RELIABLE_SIZE, "the standings are one message");
