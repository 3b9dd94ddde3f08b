#include "protocol/snapshot/scene_delta.h"

#include "common/base/macros.h"
#include "protocol/snapshot/delta.h"

const Scene EMPTY_SCENE = {0};

// The order of the columns is the wire format: add to the end only. Those that change most come
// first, where their mask fits in one byte.
#define AT(member) offsetof(Field, member)
static const uint8_t FIELD_COLUMNS[] = {AT(cols), AT(rows), AT(cell_width), AT(cell_height)};
#undef AT
#define AT(member) offsetof(MatchStatus, member)
static const uint8_t STATUS_COLUMNS[] = {
    AT(phase),     AT(phase_ends), AT(lives),           AT(goals[0]),   AT(goals[1]),
    AT(help),      AT(level),      AT(outcome),         AT(mode),       AT(charge[0]),
    AT(charge[1]), AT(passes),     AT(team_multiplier), AT(wave),       AT(wave_at),
    AT(par_ends),  AT(cleared_at), AT(departed_score),  AT(run_levels), AT(goals_to_win),
    AT(handicap),
};
#undef AT
#define AT(member) offsetof(Player, member)
static const uint8_t PLAYER_COLUMNS[] = {
    AT(x),          AT(score),       AT(combo),       AT(bricks),     AT(returns),   AT(best_combo),
    AT(half_width), AT(look),        AT(misses),      AT(catches),    AT(lane_left), AT(lane_right),
    AT(present),    AT(side),        AT(line),        AT(multiplier), AT(swing),     AT(swing_at),
    AT(smashes),    AT(speed_bonus), AT(clean_bonus), AT(upgrades),   AT(offers[0]), AT(offers[1]),
    AT(offers[2]),  AT(pick),
};
#undef AT
#define MOTION AT(body.position.x), AT(body.position.y), AT(body.velocity.x), AT(body.velocity.y)
#define AT(member) offsetof(Ball, member)
static const uint8_t BALL_COLUMNS[] = {
    MOTION,   AT(returns),   AT(owner),  AT(aim),     AT(misses),
    AT(look), AT(serves_at), AT(radius), AT(body.id), AT(pierces),
};
#undef AT
#define AT(member) offsetof(Drop, member)
static const uint8_t DROP_COLUMNS[] = {MOTION, AT(body.id), AT(extra)};
#undef AT
#define AT(member) offsetof(Shot, member)
static const uint8_t SHOT_COLUMNS[] = {MOTION, AT(body.id), AT(owner), AT(from_help)};
#undef AT
#define AT(member) offsetof(Effect, member)
static const uint8_t EFFECT_COLUMNS[] = {AT(extra), AT(seats), AT(source), AT(starts), AT(ends)};
#undef AT
#define AT(member) offsetof(RowStatus, member)
static const uint8_t ROW_COLUMNS[] = {
    AT(charge),   AT(creeps_at), AT(crept),    AT(landed),   AT(cancelled),
    AT(sent),     AT(queue[0]),  AT(queue[1]), AT(queue[2]), AT(queue[3]),
    AT(queue[4]), AT(queue[5]),  AT(queue[6]), AT(queue[7]),
};
#undef AT

typedef struct Table {
    size_t offset, row_size;
    const uint8_t *columns;
    int column_count, rows;
    int summed_columns; // how many scene_checksum covers
    bool moves;         // each row starts with a Body
} Table;

#define TABLE(member, type, rows, columns, summed, moves)                                          \
    { offsetof(Scene, member), sizeof(type), (columns), sizeof(columns), (rows), (summed), (moves) }

enum {
    TABLE_FIELD,
    TABLE_STATUS,
    TABLE_PLAYERS,
    TABLE_BALLS,
    TABLE_DROPS,
    TABLE_SHOTS,
    TABLE_EFFECTS,
    TABLE_ROWS,
    TABLE_COUNT,
    WORD_SIZE = 4,
    KEY_CELLS = 15,
    KEYS_PER_ROW = 16,
    MAX_COLUMNS = 32, // the bits of RowChange.mask
    MAX_ROWS = 3 + SCENE_PLAYERS + SCENE_BALLS + SCENE_DROPS + SCENE_SHOTS + SCENE_EFFECTS,
};

// Released clients and replays check the sum of exactly these columns. Never change the counts, and
// give a new table 0.
static const Table TABLES[TABLE_COUNT] = {
    [TABLE_FIELD] = TABLE(field, Field, 1, FIELD_COLUMNS, 4, false),
    [TABLE_STATUS] = TABLE(status, MatchStatus, 1, STATUS_COLUMNS, 9, false),
    [TABLE_PLAYERS] = TABLE(players, Player, SCENE_PLAYERS, PLAYER_COLUMNS, 15, false),
    [TABLE_BALLS] = TABLE(balls, Ball, SCENE_BALLS, BALL_COLUMNS, 12, true),
    [TABLE_DROPS] = TABLE(drops, Drop, SCENE_DROPS, DROP_COLUMNS, 6, true),
    [TABLE_SHOTS] = TABLE(shots, Shot, SCENE_SHOTS, SHOT_COLUMNS, 6, true),
    [TABLE_EFFECTS] = TABLE(effects, Effect, SCENE_EFFECTS, EFFECT_COLUMNS, 5, false),
    [TABLE_ROWS] = TABLE(rows, RowStatus, 1, ROW_COLUMNS, 0, false),
};

#define CHECK_COLUMNS(type, columns)                                                               \
    _Static_assert(COUNT_OF(columns) * WORD_SIZE == sizeof(type) &&                                \
                       COUNT_OF(columns) <= MAX_COLUMNS,                                           \
                   "each member of " #type " needs a column, up to MAX_COLUMNS")
CHECK_COLUMNS(Field, FIELD_COLUMNS);
CHECK_COLUMNS(MatchStatus, STATUS_COLUMNS);
CHECK_COLUMNS(Player, PLAYER_COLUMNS);
CHECK_COLUMNS(Ball, BALL_COLUMNS);
CHECK_COLUMNS(Drop, DROP_COLUMNS);
CHECK_COLUMNS(Shot, SHOT_COLUMNS);
CHECK_COLUMNS(Effect, EFFECT_COLUMNS);
CHECK_COLUMNS(RowStatus, ROW_COLUMNS);
_Static_assert(TABLE_COUNT <= KEY_CELLS, "a table's number must fit in a key");

static size_t row_offset(const Table *table, int row) {
    return table->offset + row * table->row_size;
}

// How far the body in the row at `offset` flies along `axis` (0 or 1), if it flies straight.
static uint32_t flight(const Scene *scene, size_t offset, int axis, uint32_t ticks) {
    return word_at(scene, offset + offsetof(Body, velocity) + axis * sizeof(Fixed)) * ticks;
}

typedef struct RowChange {
    int key;
    uint32_t mask; // 0 clears the row
    int count;
    uint32_t differences[MAX_COLUMNS];
} RowChange;

static bool same_bytes(const Scene *a, const Scene *b, size_t offset, size_t size) {
    return memcmp((const uint8_t *)a + offset, (const uint8_t *)b + offset, size) == 0;
}

// Returns whether the row is other than a reader would expect from the base alone.
static bool compare_row(const Table *table, size_t offset, const Scene *base, const Scene *scene,
                        int first_column, RowChange *change) {
    change->mask = 0;
    change->count = 0;
    for (int column = first_column; column < table->column_count; column++) {
        size_t at = offset + table->columns[column];
        uint32_t difference = word_at(scene, at) - word_at(base, at);
        if (table->moves && column < 2) {
            difference -= flight(base, offset, column, (uint32_t)(scene->tick - base->tick));
        }
        if (difference != 0) {
            change->mask |= 1U << column;
            change->differences[change->count++] = difference;
        }
    }
    bool changed = change->mask != 0;
    if (changed && same_bytes(scene, &EMPTY_SCENE, offset, table->row_size)) {
        change->mask = 0;
    }
    return changed;
}

// Most tables are empty or unchanged most of the time, which one comparison shows.
static bool is_at_rest(const Table *table, const Scene *base, const Scene *scene) {
    size_t size = table->rows * table->row_size;
    return same_bytes(base, scene, table->offset, size) &&
           (!table->moves || same_bytes(base, &EMPTY_SCENE, table->offset, size));
}

static int find_changes(const Scene *base, const Scene *scene, bool with_paddle_moves,
                        RowChange *changes) {
    int count = 0;
    for (int number = 0; number < TABLE_COUNT; number++) {
        const Table *table = &TABLES[number];
        int first_column = number == TABLE_PLAYERS && !with_paddle_moves;
        int rows = is_at_rest(table, base, scene) ? 0 : table->rows;
        for (int row = 0; row < rows; row++) {
            size_t offset = row_offset(table, row);
            bool flies = table->moves && (flight(base, offset, 0, 1) | flight(base, offset, 1, 1));
            if ((flies || !same_bytes(base, scene, offset, table->row_size)) &&
                compare_row(table, offset, base, scene, first_column, &changes[count])) {
                changes[count++].key = number + KEYS_PER_ROW * row;
            }
        }
    }
    return count;
}

static void write_change(Writer *out, const RowChange *change) {
    write_array(out, change->mask ? 2 + change->count : 1);
    write_int(out, change->key);
    if (change->mask) {
        write_int(out, change->mask);
        for (int i = 0; i < change->count; i++) {
            write_difference(out, change->differences[i]);
        }
    }
}

void scene_delta_write(Writer *out, const Scene *base, const Scene *scene, bool with_paddle_moves) {
    RowChange changes[MAX_ROWS];
    int count = find_changes(base, scene, with_paddle_moves, changes);
    bool cells_changed = memcmp(base->cells, scene->cells, SCENE_CELLS) != 0;
    write_array(out, count + cells_changed);
    for (int i = 0; i < count; i++) {
        write_change(out, &changes[i]);
    }
    if (cells_changed) {
        cell_runs_write(out, KEY_CELLS, base->cells, scene->cells);
    }
}

static void fly_straight(Scene *scene, uint32_t ticks) {
    for (const Table *table = TABLES; table < TABLES + TABLE_COUNT; table++) {
        for (int row = 0; table->moves && row < table->rows; row++) {
            size_t offset = row_offset(table, row);
            for (int axis = 0; axis < 2; axis++) {
                word_add(scene, offset + table->columns[axis], flight(scene, offset, axis, ticks));
            }
        }
    }
}

static void read_row(Reader *change, const Table *table, int row, Scene *scene) {
    size_t offset = row_offset(table, row);
    if (change->left == 0) {
        memset((uint8_t *)scene + offset, 0, table->row_size);
        return;
    }
    int64_t mask = read_int(change, 0, INT64_MAX);
    for (int column = 0; column < table->column_count; column++) {
        if (mask >> column & 1) {
            word_add(scene, offset + table->columns[column], read_difference(change));
        }
    }
}

bool scene_delta_read(Reader *from, Scene *scene, Tick tick) {
    fly_straight(scene, (uint32_t)tick - (uint32_t)scene->tick);
    scene->tick = tick;
    bool complete = true;
    Reader changes = read_array(from);
    while (changes.left > 0) {
        Reader change = read_array(&changes);
        int key = (int)read_int(&change, 0, INT32_MAX);
        int number = key % KEYS_PER_ROW;
        int row = key / KEYS_PER_ROW;
        if (key == KEY_CELLS) {
            cell_runs_read(&change, scene->cells);
        } else if (number < TABLE_COUNT && row < TABLES[number].rows) {
            read_row(&change, &TABLES[number], row, scene);
        } else if (number < TABLE_COUNT) {
            complete = false;
        }
    }
    return complete;
}

// Zeros are left out, so the sum does not depend on how many rows a reader has room for.
static uint32_t add_value(uint32_t checksum, int key, int column, uint32_t value) {
    if (value == 0) {
        return checksum;
    }
    return checksum_add(checksum_add(checksum_add(checksum, key), column), value);
}

uint32_t scene_checksum(const Scene *scene) {
    uint32_t checksum = CHECKSUM_START;
    for (int number = 0; number < TABLE_COUNT; number++) {
        const Table *table = &TABLES[number];
        for (int row = 0; row < table->rows; row++) {
            if (same_bytes(scene, &EMPTY_SCENE, row_offset(table, row), table->row_size)) {
                continue;
            }
            for (int column = 0; column < table->summed_columns; column++) {
                uint32_t value = word_at(scene, row_offset(table, row) + table->columns[column]);
                checksum = add_value(checksum, number + KEYS_PER_ROW * row, column, value);
            }
        }
    }
    for (int cell = 0; cell < SCENE_CELLS; cell++) {
        checksum = add_value(checksum, KEY_CELLS, cell, scene->cells[cell]);
    }
    return checksum;
}
