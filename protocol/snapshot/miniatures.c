#include "protocol/snapshot/miniatures.h"

#include <assert.h>
#include <string.h>

// The number of each word. Rows of bricks lie in a ring, so that a row keeps its word while it
// creeps down, and a new row costs two words and not all of them.
enum {
    RING_ROWS = 32,
    WORD_SHIFTS = RING_ROWS,
    WORD_HALF_WIDTH,
    WORD_LIVES,
    WORD_QUEUED,
    WORD_DANGER,
    WORD_TARGET, // plus one
    WORD_ROWS_SENT,
    WORD_BALLS, // x and y of each ball after the first
    // In place of a word's number. The value is the board that the next entries are about.
    ENTRY_WHOLE_BOARD = 62, // whose words all become 0 first
    ENTRY_BOARD = 63,
};

enum {
    VALUE_BITS = 10,
    VALUE_MASK = (1 << VALUE_BITS) - 1,
    ENTRY_SIZE = 2,
    WHOLE_BOARD_SIZE = (1 + MINIATURE_WORDS) * ENTRY_SIZE,
    ENVELOPE_SIZE = 16, // the msgpack around the motion and the entries
    MASK_SIZE = PARTY_BOARDS / 8,
    MAX_MOTION_SIZE = MASK_SIZE + PARTY_BOARDS * MOTION_SIZE,
};

static_assert(WORD_BALLS + 2 * (SUMMARY_BALLS - 1) == MINIATURE_WORDS, "every word has a number");
static_assert((int)PARTY_ROWS <= RING_ROWS && (int)PARTY_COLS <= VALUE_BITS, "a row is one word");
static_assert(ENVELOPE_SIZE + MAX_MOTION_SIZE + 2 * WHOLE_BOARD_SIZE <= MAX_MINIATURES_SIZE,
              "a message has space for one whole board and the changes of another");

static int word_of_row(int row, int shifts) {
    return (int)((unsigned)(row - shifts) % RING_ROWS);
}

static PackedMiniature pack(const Miniature *miniature) {
    const BoardSummary *summary = &miniature->summary;
    PackedMiniature packed = {
        .motion = {summary->paddle_x, summary->balls[0].x, summary->balls[0].y},
        .words =
            {
                [WORD_SHIFTS] = summary->shifts,
                [WORD_HALF_WIDTH] = summary->paddle_half_width,
                [WORD_LIVES] = summary->lives,
                [WORD_QUEUED] = summary->queued,
                [WORD_DANGER] = summary->danger,
                [WORD_TARGET] = (uint16_t)(miniature->target + 1),
                [WORD_ROWS_SENT] = miniature->rows_sent,
            },
    };
    for (int row = 0; row < PARTY_ROWS; row++) {
        packed.words[word_of_row(row, summary->shifts)] = summary->bricks[row];
    }
    uint16_t *word = &packed.words[WORD_BALLS];
    for (int ball = 1; ball < SUMMARY_BALLS; ball++) {
        *word++ = summary->balls[ball].x;
        *word++ = summary->balls[ball].y;
    }
    return packed;
}

static uint8_t at_most(int value, int most) {
    return (uint8_t)fixed_min(value, most);
}

static SummaryBall unpack_ball(int x, int y) {
    return (SummaryBall){at_most(x, SUMMARY_WIDTH), at_most(y, SUMMARY_HEIGHT)};
}

Miniature miniature_unpack(const PackedMiniature *packed) {
    const uint16_t *words = packed->words;
    Miniature miniature = {
        .summary =
            {
                .balls = {unpack_ball(packed->motion[1], packed->motion[2])},
                .paddle_x = at_most(packed->motion[0], SUMMARY_WIDTH),
                .paddle_half_width = at_most(words[WORD_HALF_WIDTH], SUMMARY_WIDTH / 2),
                .lives = at_most(words[WORD_LIVES], UINT8_MAX),
                .queued = at_most(words[WORD_QUEUED], UINT8_MAX),
                .danger = at_most(words[WORD_DANGER], TOP_DANGER),
                .shifts = (uint8_t)words[WORD_SHIFTS],
            },
        .target = at_most(words[WORD_TARGET], PARTY_BOARDS) - 1,
        .rows_sent = (uint8_t)words[WORD_ROWS_SENT],
    };
    for (int row = 0; row < PARTY_ROWS; row++) {
        miniature.summary.bricks[row] = words[word_of_row(row, miniature.summary.shifts)];
    }
    const uint16_t *word = &words[WORD_BALLS];
    for (int ball = 1; ball < SUMMARY_BALLS; ball++, word += 2) {
        miniature.summary.balls[ball] = unpack_ball(word[0], word[1]);
    }
    return miniature;
}

void miniatures_set(MiniatureSender *sender, int board, const Miniature *miniature) {
    assert(board >= 0 && board < sender->count);
    PackedMiniature packed = pack(miniature);
    for (int word = 0; word < MINIATURE_WORDS; word++) {
        bool differs = packed.words[word] != sender->boards[board].words[word];
        sender->unsent[board] |= (uint64_t)differs << word;
    }
    bool has_moved = memcmp(packed.motion, sender->boards[board].motion, MOTION_SIZE) != 0;
    sender->moved |= (uint64_t)has_moved << board;
    sender->boards[board] = packed;
}

static void add_entry(Writer *entries, int number, int value) {
    assert(value >= 0 && value <= VALUE_MASK && entries->size + ENTRY_SIZE <= entries->capacity);
    int entry = number << VALUE_BITS | value;
    entries->bytes[entries->size++] = (uint8_t)(entry >> 8);
    entries->bytes[entries->size++] = (uint8_t)entry;
}

// Adds all of the words in `mask`, or none if they do not fit. Returns whether it did.
static bool add_board(Writer *entries, const MiniatureSender *sender, int board, int heading,
                      uint64_t mask) {
    size_t size = ENTRY_SIZE;
    for (uint64_t rest = mask; rest; rest &= rest - 1) {
        size += ENTRY_SIZE;
    }
    if (entries->size + size > entries->capacity) {
        return false;
    }
    add_entry(entries, heading, board);
    for (int word = 0; word < MINIATURE_WORDS; word++) {
        if (mask >> word & 1) {
            add_entry(entries, word, sender->boards[board].words[word]);
        }
    }
    return true;
}

static void add_whole_board(Writer *entries, const MiniatureSender *sender, int board) {
    uint64_t in_use = 0;
    for (int word = 0; word < MINIATURE_WORDS; word++) {
        in_use |= (uint64_t)(sender->boards[board].words[word] != 0) << word;
    }
    add_board(entries, sender, board, ENTRY_WHOLE_BOARD, in_use);
}

// The first board that does not fit is the first of the next message.
static void add_changes(Writer *entries, MiniatureSender *sender) {
    for (int turn = 0; turn < sender->count; turn++) {
        int board = sender->next_changed;
        uint64_t due = sender->unsent[board] | sender->unrepeated[board];
        if (due && !add_board(entries, sender, board, ENTRY_BOARD, due)) {
            return;
        }
        sender->unrepeated[board] = sender->unsent[board];
        sender->unsent[board] = 0;
        sender->next_changed = (board + 1) % sender->count;
    }
}

// Returns its size.
static size_t gather_motion(const MiniatureSender *sender, uint64_t boards,
                            uint8_t motion[MAX_MOTION_SIZE]) {
    size_t size = MASK_SIZE;
    memset(motion, 0, MASK_SIZE);
    for (int board = 0; board < sender->count; board++) {
        if (boards >> board & 1) {
            motion[board / 8] |= (uint8_t)(1 << board % 8);
            memcpy(motion + size, sender->boards[board].motion, MOTION_SIZE);
            size += MOTION_SIZE;
        }
    }
    return size;
}

static void write_message(Writer *out, MiniaturesHeader header, const uint8_t *motion,
                          size_t motion_size, const Writer *entries) {
    write_array(out, 6);
    write_int(out, MESSAGE_MINIATURES);
    write_int(out, header.round % STREAM_NUMBERS);
    write_int(out, header.tick);
    write_bool(out, header.is_whole);
    write_bytes(out, motion, motion_size);
    write_bytes(out, entries->bytes, entries->size);
}

void miniatures_write_changes(MiniatureSender *sender, int round, Tick tick, Writer *out) {
    assert(sender->count > 0 && sender->count <= PARTY_BOARDS);
    int whole = sender->next_whole;
    uint8_t motion[MAX_MOTION_SIZE];
    size_t motion_size =
        gather_motion(sender, sender->moved | sender->moved_before | UINT64_C(1) << whole, motion);
    sender->next_whole = (whole + 1) % sender->count;
    sender->moved_before = sender->moved;
    sender->moved = 0;

    uint8_t bytes[MAX_MINIATURES_SIZE];
    Writer entries = writer_make(bytes, sizeof bytes - ENVELOPE_SIZE - motion_size);
    add_whole_board(&entries, sender, whole);
    add_changes(&entries, sender);
    write_message(out, (MiniaturesHeader){round, tick, false}, motion, motion_size, &entries);
}

void miniatures_write_whole(const MiniatureSender *sender, int round, Tick tick, Writer *out) {
    uint8_t motion[MAX_MOTION_SIZE];
    size_t motion_size = gather_motion(sender, UINT64_MAX, motion);
    uint8_t bytes[PARTY_BOARDS * WHOLE_BOARD_SIZE];
    Writer entries = writer_make(bytes, sizeof bytes);
    for (int board = 0; board < sender->count; board++) {
        add_whole_board(&entries, sender, board);
    }
    write_message(out, (MiniaturesHeader){round, tick, true}, motion, motion_size, &entries);
}

MiniaturesHeader miniatures_read_header(Reader *from) {
    MiniaturesHeader header;
    header.round = (int)read_int(from, 0, STREAM_NUMBERS - 1);
    header.tick = (Tick)read_int(from, 0, MATCH_TICK_LIMIT);
    header.is_whole = read_bool(from);
    return header;
}

static bool read_motion(const uint8_t *bytes, size_t size, PackedMiniature *boards, int count) {
    size_t at = MASK_SIZE;
    for (int board = 0; board < PARTY_BOARDS && size >= MASK_SIZE; board++) {
        if (bytes[board / 8] >> board % 8 & 1) {
            if (board >= count || at + MOTION_SIZE > size) {
                return false;
            }
            memcpy(boards[board].motion, bytes + at, MOTION_SIZE);
            at += MOTION_SIZE;
        }
    }
    return at == size;
}

// A word from a later release is skipped.
static bool read_entries(const uint8_t *bytes, size_t size, PackedMiniature *boards, int count) {
    PackedMiniature *board = NULL;
    for (size_t at = 0; at < size; at += ENTRY_SIZE) {
        int entry = bytes[at] << 8 | bytes[at + 1];
        int number = entry >> VALUE_BITS;
        int value = entry & VALUE_MASK;
        if (number >= ENTRY_WHOLE_BOARD) {
            board = value < count ? &boards[value] : NULL;
        }
        if (!board) {
            return false;
        }
        if (number == ENTRY_WHOLE_BOARD) {
            memset(board->words, 0, sizeof board->words);
        } else if (number < MINIATURE_WORDS) {
            board->words[number] = (uint16_t)value;
        }
    }
    return true;
}

bool miniatures_read_body(Reader *from, PackedMiniature *boards, int count) {
    size_t motion_size;
    size_t entries_size;
    const uint8_t *motion = read_bytes(from, &motion_size);
    const uint8_t *entries = read_bytes(from, &entries_size);
    return reader_ok(from) && entries_size % ENTRY_SIZE == 0 &&
           read_motion(motion, motion_size, boards, count) &&
           read_entries(entries, entries_size, boards, count);
}
