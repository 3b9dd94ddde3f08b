#include "protocol/replay/round.h"

#include <assert.h>
#include <string.h>

#include "common/base/text.h"
#include "protocol/snapshot/scene_delta.h"

// Where things are in a PackedBoard. These numbers are in files.
enum {
    AT_PADDLE,
    AT_HALF_WIDTH,
    AT_BALLS, // x and y of each
    AT_LIVES = 8,
    AT_QUEUED,
    AT_DANGER,
    AT_SHIFTS,
    AT_TARGET, // plus one
    AT_ROWS_SENT = 14,
    // A ring of words, so that a row keeps its place while it creeps down.
    AT_BRICKS = 16,
    RING_ROWS = 24,
};

enum {
    GROUP_SIZE = 8,
    GROUPS = PACKED_BOARD_SIZE / GROUP_SIZE,
    MOST_CHANGE_SIZE = 1 + GROUPS + PACKED_BOARD_SIZE,
};

static_assert(AT_BALLS + 2 * SUMMARY_BALLS == AT_LIVES && (int)PARTY_ROWS == RING_ROWS &&
                  AT_BRICKS + 2 * RING_ROWS == PACKED_BOARD_SIZE,
              "a summary of another shape needs a new record, and this one must still be read");

static int place_of_row(int row, int shifts) {
    return AT_BRICKS + 2 * ((row + RING_ROWS - shifts % RING_ROWS) % RING_ROWS);
}

static void put_word(uint8_t *bytes, int word) {
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
}

static uint16_t get_word(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static PackedBoard pack(const BoardSummary *summary, const PartyPlayer *player) {
    PackedBoard packed = {{
        [AT_PADDLE] = summary->paddle_x,
        [AT_HALF_WIDTH] = summary->paddle_half_width,
        [AT_LIVES] = summary->lives,
        [AT_QUEUED] = summary->queued,
        [AT_DANGER] = summary->danger,
        [AT_SHIFTS] = summary->shifts,
        [AT_TARGET] = (uint8_t)(player->target + 1),
    }};
    memcpy(&packed.bytes[AT_BALLS], summary->balls, sizeof summary->balls);
    put_word(&packed.bytes[AT_ROWS_SENT], player->rows_sent);
    for (int row = 0; row < PARTY_ROWS; row++) {
        put_word(&packed.bytes[place_of_row(row, summary->shifts)], summary->bricks[row]);
    }
    return packed;
}

static BoardSummary unpack(const PackedBoard *packed) {
    const uint8_t *bytes = packed->bytes;
    BoardSummary summary = {
        .paddle_x = bytes[AT_PADDLE],
        .paddle_half_width = bytes[AT_HALF_WIDTH],
        .lives = bytes[AT_LIVES],
        .queued = bytes[AT_QUEUED],
        .danger = bytes[AT_DANGER],
        .shifts = bytes[AT_SHIFTS],
    };
    memcpy(summary.balls, &bytes[AT_BALLS], sizeof summary.balls);
    for (int row = 0; row < PARTY_ROWS; row++) {
        summary.bricks[row] = get_word(&bytes[place_of_row(row, summary.shifts)]);
    }
    board_summary_clamp(&summary);
    return summary;
}

// A byte with a bit for each group that differs. For each of those, a byte with a bit for each of
// its bytes that differs, and then those bytes. Returns the size of it all.
static size_t encode_change(const PackedBoard *base, const PackedBoard *board, uint8_t *change) {
    size_t size = 1;
    change[0] = 0;
    for (int group = 0; group < GROUPS; group++) {
        const uint8_t *before = &base->bytes[group * GROUP_SIZE];
        const uint8_t *after = &board->bytes[group * GROUP_SIZE];
        if (memcmp(before, after, GROUP_SIZE) == 0) {
            continue;
        }
        change[0] |= (uint8_t)(1 << group);
        uint8_t *mask = &change[size++];
        *mask = 0;
        for (int index = 0; index < GROUP_SIZE; index++) {
            if (before[index] != after[index]) {
                *mask |= (uint8_t)(1 << index);
                change[size++] = after[index];
            }
        }
    }
    return size;
}

typedef struct Changes {
    const uint8_t *bytes;
    size_t size, used; // `used` goes past `size` if they are cut short
} Changes;

static uint8_t take_byte(Changes *changes) {
    size_t at = changes->used++;
    return at < changes->size ? changes->bytes[at] : 0;
}

static void decode_change(Changes *changes, PackedBoard *board) {
    int groups = take_byte(changes);
    for (int group = 0; group < GROUPS; group++) {
        int mask = groups >> group & 1 ? take_byte(changes) : 0;
        for (int index = 0; mask >> index != 0; index++) {
            if (mask >> index & 1) {
                board->bytes[group * GROUP_SIZE + index] = take_byte(changes);
            }
        }
    }
}

static void write_boards(Writer *out, const RoundFrame *frame) {
    write_array(out, 3);
    write_int(out, RECORD_BOARDS);
    write_int(out, frame->own);
    write_array(out, frame->party->count);
    for (int board = 0; board < frame->party->count; board++) {
        write_array(out, 2);
        write_text(out, frame->entrants[board].name);
        write_int(out, frame->entrants[board].id != 0 ? MEMBER_HUMAN : MEMBER_BOT);
    }
}

static void write_place(Writer *out, int board, const PartyPlayer *before,
                        const PartyPlayer *player) {
    if (player->place != before->place || player->knockouts != before->knockouts) {
        write_array(out, 6);
        write_int(out, RECORD_PLACE);
        write_int(out, board);
        write_int(out, player->place);
        write_int(out, player->knockouts);
        write_int(out, player->out_at);
        write_int(out, player->out_by);
    }
}

static bool is_news(const Scene *before, const Scene *scene) {
    return scene != NULL && scene->tick > before->tick && before->status.phase != PHASE_OVER;
}

static void write_scene(Writer *out, int board, const Scene *before, const Scene *scene) {
    write_array(out, 5);
    write_int(out, RECORD_BOARD_SCENE);
    write_int(out, board);
    replay_write_change(out, before, scene);
}

// Brings `packed` up to date.
static void write_summaries(Writer *out, const RoundFrame *frame, PackedBoard *packed) {
    uint8_t changes[PARTY_BOARDS * MOST_CHANGE_SIZE];
    size_t size = 0;
    for (int board = 0; board < frame->party->count; board++) {
        const Scene *scene = frame->scenes[board];
        BoardSummary summary = frame->summaries ? frame->summaries[board]
                               : scene          ? board_summary(scene)
                                                : (BoardSummary){0};
        PackedBoard newest = pack(&summary, &frame->party->players[board]);
        size += encode_change(&packed[board], &newest, changes + size);
        packed[board] = newest;
    }
    write_bytes(out, changes, size);
}

static Tick tick_of(const RoundFrame *frame) {
    Tick tick = 0;
    for (int board = 0; board < frame->party->count; board++) {
        tick = frame->scenes[board] ? fixed_max(tick, frame->scenes[board]->tick) : tick;
    }
    return tick;
}

bool replay_write_round(ReplayWriter *writer, RoundWriter *round, const RoundFrame *frame,
                        Writer *out) {
    const Party *party = frame->party;
    assert(party->count >= 1 && party->count <= PARTY_BOARDS);
    Tick tick = tick_of(frame);
    if (tick <= round->tick || tick > MATCH_TICK_LIMIT ||
        (round->count != 0 && round->count != party->count) ||
        writer->scene_count + party->count >= MAX_REPLAY_SCENES) {
        return false;
    }
    Writer draft = *out;
    if (writer->scene_count == 0) {
        write_boards(&draft, frame);
    }
    for (int board = 0; board < party->count; board++) {
        write_place(&draft, board, &round->players[board], &party->players[board]);
        if (is_news(&round->scenes[board], frame->scenes[board])) {
            write_scene(&draft, board, &round->scenes[board], frame->scenes[board]);
        }
    }
    PackedBoard packed[PARTY_BOARDS];
    memcpy(packed, round->packed, sizeof packed);
    bool has_summaries = tick >= round->summaries_due;
    write_array(&draft, 2 + has_summaries);
    write_int(&draft, RECORD_FRAME);
    write_int(&draft, tick);
    if (has_summaries) {
        write_summaries(&draft, frame, packed);
    }
    size_t size = writer->size + draft.size - out->size;
    if (draft.overflowed || size > MAX_REPLAY_SIZE - MAX_REPLAY_RECORD) {
        return false;
    }

    for (int board = 0; board < party->count; board++) {
        if (is_news(&round->scenes[board], frame->scenes[board])) {
            round->scenes[board] = *frame->scenes[board];
            writer->scene_count++;
        }
    }
    memcpy(round->players, party->players, sizeof round->players);
    memcpy(round->packed, packed, sizeof packed);
    round->count = party->count;
    round->tick = tick;
    round->summaries_due = has_summaries ? tick + SUMMARY_PERIOD : round->summaries_due;
    writer->scene_count++;
    writer->size = size;
    *out = draft;
    return true;
}

void round_read_boards(Reader *fields, RoundBoards *boards) {
    int own = (int)read_int(fields, NO_BOARD, PARTY_BOARDS - 1);
    Reader entrants = read_array(fields);
    if (entrants.left == 0 || entrants.left > PARTY_BOARDS || own >= (int)entrants.left) {
        reader_fail(fields);
        return;
    }
    *boards = (RoundBoards){.count = (int)entrants.left, .own = own};
    for (int board = 0; board < boards->count; board++) {
        Reader entrant = read_array(&entrants);
        size_t size;
        const uint8_t *name = read_bytes(&entrant, &size);
        text_clean(boards->names[board], SHOWN_NAME_SIZE, name, size);
        boards->is_bot[board] = read_int(&entrant, 0, UINT8_MAX) == MEMBER_BOT;
    }
}

void round_read_place(Reader *fields, RoundState *round) {
    Party *party = &round->party;
    PartyPlayer *player = &party->players[read_int(fields, 0, party->count - 1)];
    party->left -= player->place == 0;
    player->place = (int32_t)read_int(fields, 0, party->count);
    party->left += player->place == 0;
    player->knockouts = (int32_t)read_int(fields, 0, party->count);
    player->out_at = (Tick)read_int(fields, 0, MATCH_TICK_LIMIT);
    player->out_by = (int32_t)read_int(fields, NO_BOARD, party->count - 1);
    player->target = player->place == 0 ? player->target : NO_BOARD;
}

void round_read_frame(Reader *fields, RoundState *round) {
    Party *party = &round->party;
    party->tick = (Tick)read_int(fields, party->tick + 1, MATCH_TICK_LIMIT);
    if (fields->left == 0 || read_nil(fields)) {
        return;
    }
    Changes changes = {0};
    changes.bytes = read_bytes(fields, &changes.size);
    for (int board = 0; board < party->count; board++) {
        PackedBoard *packed = &round->newer[board];
        PartyPlayer *player = &party->players[board];
        round->older[board] = *packed;
        decode_change(&changes, packed);
        if (round->summarised_at == 0) {
            round->older[board] = *packed;
        }
        int target = packed->bytes[AT_TARGET] - 1;
        player->target = player->place == 0 && target < party->count ? target : NO_BOARD;
        player->rows_sent = get_word(&packed->bytes[AT_ROWS_SENT]);
    }
    round->summarised_at = party->tick;
    if (changes.used != changes.size) {
        reader_fail(fields);
    }
}

BoardSummary round_summary(const RoundState *round, int board, double time) {
    assert(board >= 0 && board < round->party.count);
    BoardSummary older = unpack(&round->older[board]);
    BoardSummary newer = unpack(&round->newer[board]);
    double share = (time - round->summarised_at) / SUMMARY_PERIOD;
    return board_summary_blend(&older, &newer,
                               share <= 0   ? 0
                               : share >= 1 ? FIXED_ONE
                                            : (Fixed)(share * FIXED_ONE));
}
