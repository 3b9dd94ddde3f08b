#include "server/service/database.h"

#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/game/modes.h"

#include <sodium.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    APPLICATION_ID = 0x42524b4f, // "BRKO"
    RUN_ID_TEXT_SIZE = 2 * sizeof(RunId) + 1,
};

// Keys and addresses are text, so that a host can read and edit them with the sqlite3 program.
static const char VERSION_1[] =
    "CREATE TABLE IF NOT EXISTS runs ("
    "  id INTEGER PRIMARY KEY, level_set TEXT NOT NULL COLLATE NOCASE,"
    "  difficulty INTEGER NOT NULL, team_size INTEGER NOT NULL, score INTEGER NOT NULL,"
    "  levels_cleared INTEGER NOT NULL, names TEXT NOT NULL,"
    "  played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);"
    "CREATE INDEX IF NOT EXISTS best_runs ON runs (level_set, difficulty, team_size, score DESC);"
    "CREATE TABLE IF NOT EXISTS duellists ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, wins INTEGER NOT NULL,"
    "  won_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP) WITHOUT ROWID;"
    "CREATE INDEX IF NOT EXISTS best_duellists ON duellists (wins DESC, won_at DESC);"
    "CREATE TABLE IF NOT EXISTS bans ("
    "  key TEXT PRIMARY KEY, name TEXT NOT NULL, address TEXT,"
    "  banned_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP) WITHOUT ROWID;";

static const char VERSION_2[] =
    "ALTER TABLE runs ADD COLUMN run_id TEXT;"
    "ALTER TABLE runs ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE runs ADD COLUMN run_kind INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE runs ADD COLUMN day INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE runs ADD COLUMN keys TEXT NOT NULL DEFAULT '';"
    "CREATE UNIQUE INDEX runs_by_id ON runs (run_id);"
    "DROP INDEX best_runs;"
    "CREATE INDEX best_runs ON runs"
    "  (run_kind, day, level_set, difficulty, team_size, rules_version, score DESC);"
    "ALTER TABLE duellists RENAME TO old_duellists;"
    // The primary key's columns come first, or SQLite 3.40's integrity check reports false damage.
    "CREATE TABLE duellists ("
    "  key TEXT NOT NULL, rules_version INTEGER NOT NULL, name TEXT NOT NULL,"
    "  wins INTEGER NOT NULL, won_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,"
    "  PRIMARY KEY (key, rules_version)) WITHOUT ROWID;"
    "INSERT INTO duellists SELECT key, 1, name, wins, won_at FROM old_duellists;"
    "DROP TABLE old_duellists;"
    "CREATE INDEX best_duellists ON duellists (rules_version, wins DESC, won_at DESC);"
    "CREATE TABLE counted_duels (id INTEGER PRIMARY KEY, run_id TEXT NOT NULL UNIQUE);"
    "CREATE TABLE identity (id INTEGER NOT NULL);";

// Put before a SELECT, this shows it the scores of a version 1 file with today's columns.
static const char AS_VERSION_2[] =
    "WITH runs AS (SELECT *, 1 AS rules_version, 0 AS run_kind, 0 AS day FROM main.runs),"
    " duellists AS (SELECT *, 1 AS rules_version FROM main.duellists) ";

// The runs of the board that board_query has put in the first six parameters.
#define ON_BOARD                                                                                   \
    " level_set = ?1 AND difficulty = ?2 AND team_size = ?3 AND rules_version = ?4"                \
    " AND run_kind = ?5 AND day = ?6 "

// A statement's parameter: text if `text` is set, and otherwise a number.
typedef struct Value {
    const char *text;
    int number;
} Value;

typedef struct Query {
    const char *sql;
    Value values[11];
    void (*on_row)(void *context, sqlite3_stmt *row);
    void *context;
} Query;

void database_init(Database *database, DatabaseFile *file) {
    *database = (Database){.file = file, .wait_ms = DATABASE_WAIT_MS};
}

void database_close(Database *database) {
    sqlite3_close(database->connection);
    database->connection = NULL;
}

// Closing also rolls back any transaction.
static bool fail(Database *database, const char *fault, bool foreign) {
    snprintf(database->fault, sizeof database->fault, "%s", fault);
    database->foreign = foreign;
    if (foreign) {
        database->file->verified = false;
    }
    database_close(database);
    return false;
}

static bool check(Database *database, int result) {
    if (result == SQLITE_OK) {
        return true;
    }
    // SQLite's words for these two do not say why.
    bool is_vague = result == SQLITE_CANTOPEN || result == SQLITE_IOERR;
    int cause = is_vague ? sqlite3_system_errno(database->connection) : 0;
    return fail(database,
                cause ? uv_strerror(uv_translate_sys_error(cause)) : sqlite3_errstr(result),
                result == SQLITE_NOTADB || result == SQLITE_CORRUPT);
}

static bool execute(Database *database, const char *script) {
    return check(database, sqlite3_exec(database->connection, script, NULL, NULL, NULL));
}

static bool run(Database *database, Query query) {
    sqlite3_stmt *statement;
    if (!check(database,
               sqlite3_prepare_v2(database->connection, query.sql, -1, &statement, NULL))) {
        return false;
    }
    for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++) {
        if (query.values[i].text) {
            sqlite3_bind_text(statement, i + 1, query.values[i].text, -1, SQLITE_STATIC);
        } else {
            sqlite3_bind_int(statement, i + 1, query.values[i].number);
        }
    }
    while (sqlite3_step(statement) == SQLITE_ROW && query.on_row) {
        query.on_row(query.context, statement);
    }
    return check(database, sqlite3_finalize(statement));
}

// The file may have been edited, so its text is cleaned like a stranger's.
static void read_column(sqlite3_stmt *row, int column, char *text, size_t capacity) {
    const unsigned char *bytes = sqlite3_column_text(row, column);
    text_clean(text, capacity, bytes, (size_t)sqlite3_column_bytes(row, column));
}

static void take_number(void *context, sqlite3_stmt *row) {
    *(int64_t *)context = sqlite3_column_int64(row, 0);
}

static bool read_number(Database *database, const char *sql, int64_t *number) {
    *number = 0;
    return run(database, (Query){sql, .on_row = take_number, .context = number});
}

typedef struct Stamp {
    int application, version, objects;
} Stamp;

static void take_stamp(void *context, sqlite3_stmt *row) {
    *(Stamp *)context =
        (Stamp){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)};
}

static bool read_version(Database *database) {
    Stamp stamp = {0};
    Query query = {"SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                   " FROM pragma_application_id, pragma_user_version",
                   .on_row = take_stamp, .context = &stamp};
    if (!run(database, query)) {
        return false;
    }
    if (stamp.version > DATABASE_VERSION) {
        char fault[128];
        snprintf(fault, sizeof fault,
                 "its schema is version %d, from a newer release; this one reads up to %d",
                 stamp.version, DATABASE_VERSION);
        return fail(database, fault, true);
    }
    if (stamp.objects > 0 && stamp.application != APPLICATION_ID) {
        return fail(database, "it is another program's database", true);
    }
    database->version = stamp.objects > 0 ? stamp.version : 0;
    return true;
}

static bool ensure_open(Database *database) {
    return database->connection ||
           (check(database, sqlite3_open_v2(database->file->path, &database->connection,
                                            SQLITE_OPEN_READWRITE, NULL)) &&
            check(database, sqlite3_busy_timeout(database->connection, database->wait_ms)) &&
            read_version(database) &&
            execute(database, "PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY;"
                              "PRAGMA cache_size = -256"));
}

static bool is_missing(const Database *database) {
    return !database->connection && !file_exists(database->file->path);
}

static bool run_read(Database *database, Query query) {
    if (is_missing(database)) {
        return true;
    }
    if (!ensure_open(database) || !read_version(database)) { // it may have been migrated
        return false;
    }
    char sql[1024];
    snprintf(sql, sizeof sql, "%s%s", database->version == 1 ? AS_VERSION_2 : "", query.sql);
    query.sql = sql;
    return database->version == 0 || run(database, query);
}

// A database that began as version 1 has the id 0, and so do its backups from before the migration.
static bool read_id(Database *database, DatabaseId *id) {
    *id = database->version == 0 ? NO_DATABASE : 0;
    return database->version < 2 || read_number(database, "SELECT id FROM identity", id);
}

static bool verify(Database *database) {
    int64_t sound;
    if (!read_number(database, "SELECT integrity_check = 'ok' FROM pragma_integrity_check(1)",
                     &sound)) {
        return false;
    }
    database->file->verified = sound;
    return sound || check(database, SQLITE_CORRUPT);
}

static bool write_stamp(Database *database) {
    char stamp[128];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, DATABASE_VERSION);
    database->version = DATABASE_VERSION;
    return execute(database, stamp);
}

static bool migrate(Database *database) {
    int from = database->version;
    return from == DATABASE_VERSION ||
           (execute(database, VERSION_1) && execute(database, VERSION_2) &&
            (from > 0 || execute(database, "INSERT INTO identity VALUES (abs(random() >> 1))")) &&
            write_stamp(database));
}

// The version is read again under the lock, since another process may have migrated the file.
static bool begin_write(Database *database) {
    // SQLite would make it readable by all. It gives a journal the mode of the database.
    int error =
        is_missing(database) ? file_create_atomic(database->file->path, "", 0, FILE_PRIVATE) : 0;
    if (error && error != UV_EEXIST) {
        return fail(database, uv_strerror(error), false);
    }
    if (!ensure_open(database) || !(database->file->verified || verify(database))) {
        return false;
    }
    database_make_private(database->file);
    return execute(database, "BEGIN IMMEDIATE") && read_version(database) && migrate(database);
}

void database_make_private(const DatabaseFile *file) {
    static const char *const ENDINGS[] = {"", "-journal", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        char path[MAX_PATH_BYTES + sizeof "-journal"];
        snprintf(path, sizeof path, "%s%s", file->path, ENDINGS[i]);
        file_make_private(path);
    }
}

static ScoreQuery board_of(const MatchRecord *record) {
    ScoreQuery board = {.mode = record->mode,
                        .difficulty = record->difficulty,
                        .team_size = record->team_size,
                        .rules_version = record->rules_version,
                        .run_kind = record->run_kind,
                        .day = record->day};
    memcpy(board.set, record->set, sizeof board.set);
    return board;
}

// The parameters from ?7 on are left for the caller.
static Query board_query(const char *sql, const ScoreQuery *board) {
    return (Query){sql, .values = {{.text = board->set},
                                   {.number = board->difficulty},
                                   {.number = board->team_size},
                                   {.number = board->rules_version},
                                   {.number = board->run_kind},
                                   {.number = board->day}}};
}

static bool save_run(Database *database, const MatchRecord *record, const char *id) {
    ScoreRow row = {0};
    char keys[MAX_SEATS * (KEY_TEXT_SIZE + 1)] = "";
    int length = 0;
    int keys_length = 0;
    for (int i = 0; i < record->player_count; i++) {
        length += snprintf(row.names + length, sizeof row.names - length, "%s%s", i ? ", " : "",
                           record->players[i].name);
        char key[KEY_TEXT_SIZE];
        key_format(&record->players[i].key, key);
        keys_length +=
            snprintf(keys + keys_length, sizeof keys - keys_length, "%s%s", i ? " " : "", key);
    }
    ScoreQuery board = board_of(record);
    Query insert = board_query(
        "INSERT INTO runs (level_set, difficulty, team_size, rules_version, run_kind, day, score,"
        " levels_cleared, names, keys, run_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, "
        "?11)"
        " ON CONFLICT (run_id) DO UPDATE SET level_set = ?1, difficulty = ?2, team_size = ?3,"
        " rules_version = ?4, score = ?7, levels_cleared = ?8, names = ?9, keys = ?10"
        " WHERE score <= ?7",
        &board);
    insert.values[6].number = record->score;
    insert.values[7].number = record->levels_cleared;
    insert.values[8].text = row.names;
    insert.values[9].text = keys;
    insert.values[10].text = id;
    Query prune = board_query("DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE" ON_BOARD
                              "ORDER BY score DESC, id LIMIT -1 OFFSET ?7)",
                              &board);
    prune.values[6].number = KEPT_RUNS_PER_BOARD;
    // Counted in days that were played, so that a clock which is far ahead deletes nothing.
    Query prune_days = {"DELETE FROM runs WHERE run_kind = ?1 AND day IN (SELECT day FROM runs"
                        " WHERE run_kind = ?1 GROUP BY day ORDER BY day DESC LIMIT -1 OFFSET ?2)",
                        .values = {{.number = RUN_DAILY}, {.number = KEPT_DAILY_RUNS}}};
    return run(database, insert) && run(database, prune) &&
           (record->run_kind != RUN_DAILY || run(database, prune_days));
}

static bool shares_key_with_earlier_player(const MatchRecord *record, int index) {
    for (int i = 0; i < index; i++) {
        if (key_equal(&record->players[i].key, &record->players[index].key)) {
            return true;
        }
    }
    return false;
}

static bool save_wins(Database *database, const MatchRecord *record, const char *id) {
    if (!run(database, (Query){"INSERT OR IGNORE INTO counted_duels (run_id) VALUES (?)",
                               .values = {{.text = id}}})) {
        return false;
    }
    if (sqlite3_changes(database->connection) == 0) {
        return true;
    }
    for (int i = 0; i < record->player_count; i++) {
        char key[KEY_TEXT_SIZE];
        key_format(&record->players[i].key, key);
        Query credit = {"INSERT INTO duellists (key, name, rules_version, wins) VALUES (?, ?, ?, 1)"
                        " ON CONFLICT (key, rules_version) DO UPDATE"
                        " SET name = excluded.name, wins = wins + 1, won_at = excluded.won_at",
                        .values = {{.text = key},
                                   {.text = record->players[i].name},
                                   {.number = record->rules_version}}};
        if (!shares_key_with_earlier_player(record, i) && !run(database, credit)) {
            return false;
        }
    }
    return run(database, (Query){"DELETE FROM duellists WHERE rules_version = ?1 AND key IN"
                                 " (SELECT key FROM duellists WHERE rules_version = ?1"
                                 " ORDER BY wins DESC, won_at DESC LIMIT -1 OFFSET ?2)",
                                 .values = {{.number = record->rules_version},
                                            {.number = KEPT_DUELLISTS}}}) &&
           run(database, (Query){"DELETE FROM counted_duels"
                                 " WHERE id <= (SELECT max(id) FROM counted_duels) - ?",
                                 .values = {{.number = KEPT_DUEL_IDS}}});
}

static bool save_record(Database *database, const MatchRecord *record) {
    char id[RUN_ID_TEXT_SIZE];
    sodium_bin2hex(id, sizeof id, record->id.bytes, sizeof record->id.bytes);
    return mode_info(record->mode)->ranking == RANKED_BY_WINS ? save_wins(database, record, id)
                                                              : save_run(database, record, id);
}

static bool save_ban(Database *database, const Ban *ban, bool replace) {
    char key[KEY_TEXT_SIZE];
    char address[ADDRESS_TEXT_SIZE] = "";
    key_format(&ban->key, key);
    if (ban->has_address) {
        address_format_ip(&ban->address, address);
    }
    return run(
        database,
        (Query){"INSERT INTO bans (key, name, address) VALUES (?1, ?2, nullif(?3, ''))"
                " ON CONFLICT (key) DO UPDATE SET name = ?2, address = excluded.address,"
                " banned_at = excluded.banned_at WHERE ?4",
                .values = {
                    {.text = key}, {.text = ban->name}, {.text = address}, {.number = replace}}});
}

static bool remove_ban(Database *database, const PublicKey *key) {
    char text[KEY_TEXT_SIZE];
    key_format(key, text);
    // A key that was typed in by hand may have spaces or small letters.
    return run(database, (Query){"DELETE FROM bans WHERE upper(replace(key, ' ', '')) = ?",
                                 .values = {{.text = text}}});
}

static bool apply(Database *database, const Write *write) {
    if (write->kind == WRITE_RECORD) {
        return save_record(database, &write->record);
    }
    return write->kind == WRITE_BAN ? save_ban(database, &write->ban, true)
                                    : remove_ban(database, &write->ban.key);
}

bool database_write(Database *database, const Write *write) {
    return begin_write(database) && apply(database, write) && execute(database, "COMMIT");
}

typedef struct Place {
    int32_t *rank, *best;
} Place;

static void take_place(void *context, sqlite3_stmt *row) {
    const Place *place = context;
    *place->rank = fixed_max(sqlite3_column_int(row, 0), 0);
    *place->best = fixed_max(sqlite3_column_int(row, 1), 0);
}

bool database_read_placing(Database *database, const MatchRecord *record, Placing *placing) {
    // Those with equal wins share a rank. Of equal runs, the earlier is ahead, as on the board.
    static const char OF_DUELLIST[] =
        "SELECT 1 + (SELECT count(*) FROM duellists WHERE rules_version = ?4 AND wins > own.wins),"
        " wins FROM duellists own WHERE rules_version = ?4 AND key = ?7";
    static const char OF_RUN[] =
        "SELECT (SELECT count(*) FROM runs, (SELECT id AS own_id, score AS own FROM runs"
        "   WHERE run_id = ?8) WHERE" ON_BOARD
        "AND (score > own OR (score = own AND id <= own_id))),"
        " (SELECT max(score) FROM runs WHERE" ON_BOARD "AND run_id != ?8 AND instr(keys, ?7))";
    char id[RUN_ID_TEXT_SIZE];
    sodium_bin2hex(id, sizeof id, record->id.bytes, sizeof record->id.bytes);
    ScoreQuery board = board_of(record);
    *placing = (Placing){0};
    bool read = true;
    for (int i = 0; read && i < record->player_count; i++) {
        char key[KEY_TEXT_SIZE];
        key_format(&record->players[i].key, key);
        Query query = board_query(
            mode_info(record->mode)->ranking == RANKED_BY_WINS ? OF_DUELLIST : OF_RUN, &board);
        query.values[6].text = key;
        query.values[7].text = id;
        query.on_row = take_place;
        query.context = &(Place){&placing->ranks[i], &placing->bests[i]};
        read = ensure_open(database) && run(database, query);
    }
    return read;
}

bool database_prepare(Database *database, const Bans *bans, DatabaseId *id) {
    DatabaseId found = NO_DATABASE;
    bool written = begin_write(database) && write_stamp(database) && read_id(database, &found);
    for (int i = 0; written && found != *id && i < bans->count; i++) {
        written = save_ban(database, &bans->rows[i], false);
    }
    if (!written || !execute(database, "COMMIT")) {
        return false;
    }
    *id = found;
    return true;
}

static void take_score(void *context, sqlite3_stmt *row) {
    ScoreTable *table = context;
    ScoreRow *score = &table->rows[table->count++];
    read_column(row, 0, score->names, sizeof score->names);
    score->score = sqlite3_column_int(row, 1);
    score->levels_cleared = sqlite3_column_int(row, 2);
}

bool database_read_scores(Database *database, ScoreTable *table) {
    Query query = board_query(mode_info(table->query.mode)->ranking == RANKED_BY_WINS
                                  ? "SELECT name, wins, 0 FROM duellists WHERE rules_version = ?4"
                                    " ORDER BY wins DESC, won_at DESC LIMIT ?7"
                                  : "SELECT names, score, levels_cleared FROM runs WHERE" ON_BOARD
                                    "ORDER BY score DESC, id LIMIT ?7",
                              &table->query);
    query.values[6].number = SCORE_ROWS;
    query.on_row = take_score;
    query.context = table;
    table->count = 0;
    table->available = run_read(database, query);
    return table->available;
}

static void take_board(void *context, sqlite3_stmt *row) {
    ScoreQuery **next = context;
    ScoreQuery *board = (*next)++;
    *board = (ScoreQuery){.mode = MODE_COOP,
                          .difficulty = sqlite3_column_int(row, 1),
                          .team_size = sqlite3_column_int(row, 2),
                          .rules_version = sqlite3_column_int(row, 3),
                          .run_kind = sqlite3_column_int(row, 4),
                          .day = sqlite3_column_int(row, 5)};
    read_column(row, 0, board->set, sizeof board->set);
}

bool database_list_boards(Database *database, const char *set, ScoreQuery *boards, int capacity,
                          int *count) {
    ScoreQuery *next = boards;
    Query query = {"SELECT level_set, difficulty, team_size, rules_version, run_kind, day FROM runs"
                   " WHERE (?1 = '' OR level_set = ?1) AND difficulty BETWEEN 0 AND ?2"
                   " AND run_kind BETWEEN 0 AND ?4 AND day BETWEEN 0 AND ?5"
                   " GROUP BY 5, 6, 1, 2, 3, 4 ORDER BY max(id) DESC LIMIT ?3",
                   {{.text = set},
                    {.number = DIFFICULTY_COUNT - 1},
                    {.number = capacity},
                    {.number = RUN_KIND_COUNT - 1},
                    {.number = MAX_DAY}},
                   take_board,
                   &next};
    bool listed = run_read(database, query);
    *count = (int)(next - boards);
    return listed;
}

static void take_ban(void *context, sqlite3_stmt *row) {
    Bans *bans = context;
    Ban *ban = &bans->rows[bans->count];
    char key[2 * KEY_TEXT_SIZE];
    char ip[ADDRESS_TEXT_SIZE];
    NetAddress address;
    read_column(row, 0, key, sizeof key);
    if (key_parse(key, &ban->key)) {
        return;
    }
    read_column(row, 1, ban->name, sizeof ban->name);
    read_column(row, 2, ip, sizeof ip);
    if (address_from_ip(ip, 0, &address)) {
        ban->has_address = true;
        ban->address = address_group(&address);
    }
    bans->count++;
}

static bool read_ban_rows(Database *database, Bans *bans) {
    int64_t count;
    if (!read_number(database, "SELECT count(*) FROM bans", &count)) {
        return false;
    }
    bans->capacity = count < MAX_BANS ? (int)count : MAX_BANS;
    bans->rows = calloc(bans->capacity + 1, sizeof(Ban));
    return check(database, bans->rows ? SQLITE_OK : SQLITE_NOMEM) &&
           run(database, (Query){"SELECT key, name, address FROM bans ORDER BY banned_at LIMIT ?",
                                 {{.number = bans->capacity}},
                                 take_ban,
                                 bans});
}

bool database_read_bans(Database *database, Bans *bans, DatabaseId *id) {
    *bans = (Bans){0};
    *id = NO_DATABASE;
    database_close(database); // the file may have been replaced
    if (is_missing(database)) {
        return true;
    }
    bool read = ensure_open(database) && execute(database, "BEGIN") && read_version(database) &&
                read_number(database, "PRAGMA data_version", &database->data_version) &&
                read_id(database, id) &&
                (database->version == 0 || read_ban_rows(database, bans)) &&
                execute(database, "COMMIT");
    if (!read) {
        bans_destroy(bans);
    }
    return read;
}

bool database_is_unchanged(Database *database) {
    int moved = 0;
    int64_t data_version;
    return database->connection &&
           sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_HAS_MOVED, &moved) ==
               SQLITE_OK &&
           !moved && read_number(database, "PRAGMA data_version", &data_version) &&
           data_version == database->data_version;
}
