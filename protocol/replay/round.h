// What a replay of a party holds besides scenes: whose each board is, the places, and a summary of
// every board. docs/replays.md defines the records.
#pragma once

#include "common/game/board_summary.h"
#include "protocol/messages/party_types.h"
#include "protocol/replay/replay.h"

enum {
    PACKED_BOARD_SIZE = 64,
    SUMMARY_PERIOD = TICK_RATE / 5, // the least ticks between two records of the summaries
};

// A board's summary, target and count of rows sent, as the file has them.
typedef struct PackedBoard {
    uint8_t bytes[PACKED_BOARD_SIZE];
} PackedBoard;

// One moment of a round, as far as whoever records it knows.
typedef struct RoundFrame {
    const Party *party;
    const Entrant *entrants; // for each board
    int own;                 // the board of the player who records, or NO_BOARD
    // NULL for a board that is not known exactly. The latest of their ticks is the frame's.
    const Scene *scenes[PARTY_BOARDS];
    const BoardSummary *summaries; // for each board; NULL to make them from `scenes`
} RoundFrame;

// What the next frame is written against. Zero it to begin. It is too large for a stack.
typedef struct RoundWriter {
    int count; // of boards
    Tick tick, summaries_due;
    PartyPlayer players[PARTY_BOARDS];
    PackedBoard packed[PARTY_BOARDS];
    Scene scenes[PARTY_BOARDS];
} RoundWriter;

// Takes the place of replay_write_scene in a party's replay, and fails as that does.
bool replay_write_round(ReplayWriter *writer, RoundWriter *round, const RoundFrame *frame,
                        Writer *out);

// The rest is for reading.

typedef struct RoundBoards {
    int count; // 0 in a replay of another mode
    int own;   // or NO_BOARD
    char names[PARTY_BOARDS][SHOWN_NAME_SIZE];
    bool is_bot[PARTY_BOARDS];
} RoundBoards;

typedef struct RoundState {
    // It has `tick`, `count` and `left`, and each player's `place`, `target`, `knockouts`,
    // `out_at`, `out_by` and `rows_sent`. It passes party_is_valid.
    Party party;
    Tick summarised_at; // the tick of `newer`
    PackedBoard older[PARTY_BOARDS], newer[PARTY_BOARDS];
} RoundState;

// Each takes the fields that follow the record's type, and fails the reader if they are wrong.
void round_read_boards(Reader *fields, RoundBoards *boards);
void round_read_place(Reader *fields, RoundState *round);
void round_read_frame(Reader *fields, RoundState *round);

// The board at `time`, in ticks. Its paddle and balls are on their way to the newest summary.
BoardSummary round_summary(const RoundState *round, int board, double time);
