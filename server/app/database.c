#include "server/app/database.h"

#include "common/text/text.h"
#include "protocol/address.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

enum {
    APPLICATION_ID = 0x42524b4f, // "BRKO"
    BUSY_WAIT_MS = 700,          // for a backup, or another server on the same file
};

// Keys and addresses are text, so that a host can read and edit them with the sqlite3 program.
static const char SCHEMA[] =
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

// A statement's parameter: text if `text` is set, and otherwise a number.
typedef struct Value {
    const char *text;
    int number;
} Value;

typedef struct Query {
    const char *sql;
    Value values[6];
    void (*visit)(void *context, sqlite3_stmt *row);
    void *context;
} Query;

void database_init(Database *database, const char *path) {
    *database = (Database){0};
    snprintf(database->path, sizeof database->path, "%s", path);
}

void database_close(Database *database) {
    sqlite3_close(database->connection);
    database->connection = NULL;
}

// Closing also rolls back any transaction.
static bool fail(Database *database, const char *fault, bool foreign) {
    snprintf(database->fault, sizeof database->fault, "%s", fault);
    database->foreign = foreign;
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
    while (sqlite3_step(statement) == SQLITE_ROW && query.visit) {
        query.visit(query.context, statement);
    }
    return check(database, sqlite3_finalize(statement));
}

// The file may have been edited, so its text is cleaned like a stranger's.
static void read_column(sqlite3_stmt *row, int column, char *text, size_t capacity) {
    const unsigned char *bytes = sqlite3_column_text(row, column);
    text_clean(text, capacity, bytes, (size_t)sqlite3_column_bytes(row, column));
}

typedef struct Identity {
    int application, version, objects;
} Identity;

static void visit_identity(void *context, sqlite3_stmt *row) {
    *(Identity *)context = (Identity){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                                      sqlite3_column_int(row, 2)};
}

static bool write_schema(Database *database) {
    char stamp[128];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
             APPLICATION_ID, DATABASE_VERSION);
    return execute(database, "BEGIN IMMEDIATE") && execute(database, SCHEMA) &&
           execute(database, stamp);
}

static bool ensure_open(Database *database) {
    if (database->connection) {
        return true;
    }
    Identity identity = {0};
    Query identify = {"SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                      " FROM pragma_application_id, pragma_user_version",
                      .visit = visit_identity, .context = &identity};
    if (!check(database, sqlite3_open(database->path, &database->connection)) ||
        !check(database, sqlite3_busy_timeout(database->connection, BUSY_WAIT_MS)) ||
        !run(database, identify)) {
        return false;
    }
    if (identity.version > DATABASE_VERSION) {
        char fault[128];
        snprintf(fault, sizeof fault,
                 "its schema is version %d, from a newer release; this one reads up to %d",
                 identity.version, DATABASE_VERSION);
        return fail(database, fault, true);
    }
    if (identity.objects > 0 && identity.application != APPLICATION_ID) {
        return fail(database, "it is another program's database", true);
    }
    return execute(database, "PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY;"
                             "PRAGMA cache_size = -256") &&
           (identity.objects > 0 || write_schema(database));
}

bool database_check(Database *database) {
    return ensure_open(database) && write_schema(database);
}

static bool save_run(Database *database, const MatchRecord *record) {
    ScoreRow row;
    int length = 0;
    for (int i = 0; i < record->player_count; i++) {
        length += snprintf(row.names + length, sizeof row.names - length, "%s%s", i ? ", " : "",
                           record->players[i].name);
    }
    Query insert = {"INSERT INTO runs (level_set, difficulty, team_size, score, levels_cleared,"
                    " names) VALUES (?, ?, ?, ?, ?, ?)",
                    .values = {{.text = record->set},
                               {.number = record->difficulty},
                               {.number = record->team_size},
                               {.number = record->score},
                               {.number = record->levels_cleared},
                               {.text = row.names}}};
    Query prune = {
        "DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE level_set = ? AND"
        " difficulty = ? AND team_size = ? ORDER BY score DESC, id LIMIT -1 OFFSET ?)",
        .values = {
            insert.values[0], insert.values[1], insert.values[2], {.number = KEPT_RUNS_PER_BOARD}}};
    return run(database, insert) && run(database, prune);
}

static bool shares_key_with_earlier_player(const MatchRecord *record, int index) {
    for (int i = 0; i < index; i++) {
        if (key_equal(&record->players[i].key, &record->players[index].key)) {
            return true;
        }
    }
    return false;
}

static bool save_wins(Database *database, const MatchRecord *record) {
    for (int i = 0; i < record->player_count; i++) {
        char key[KEY_TEXT_SIZE];
        key_format(&record->players[i].key, key);
        Query credit = {"INSERT INTO duellists (key, name, wins) VALUES (?, ?, 1)"
                        " ON CONFLICT (key) DO UPDATE"
                        " SET name = excluded.name, wins = wins + 1, won_at = excluded.won_at",
                        .values = {{.text = key}, {.text = record->players[i].name}}};
        if (!shares_key_with_earlier_player(record, i) && !run(database, credit)) {
            return false;
        }
    }
    return run(database, (Query){"DELETE FROM duellists WHERE key IN (SELECT key FROM duellists"
                                 " ORDER BY wins DESC, won_at DESC LIMIT -1 OFFSET ?)",
                                 .values = {{.number = KEPT_DUELLISTS}}});
}

bool database_save_record(Database *database, const MatchRecord *record) {
    return ensure_open(database) && execute(database, "BEGIN IMMEDIATE") &&
           (record->mode == MODE_DUEL ? save_wins : save_run)(database, record) &&
           execute(database, "COMMIT");
}

static void visit_score(void *context, sqlite3_stmt *row) {
    ScoreTable *table = context;
    ScoreRow *score = &table->rows[table->count++];
    read_column(row, 0, score->names, sizeof score->names);
    score->score = sqlite3_column_int(row, 1);
    score->levels_cleared = sqlite3_column_int(row, 2);
}

bool database_read_scores(Database *database, ScoreTable *table) {
    Query query = {table->query.mode == MODE_DUEL
                       ? "SELECT name, wins, 0 FROM duellists"
                         " ORDER BY wins DESC, won_at DESC LIMIT ?1"
                       : "SELECT names, score, levels_cleared FROM runs"
                         " WHERE level_set = ?2 AND difficulty = ?3 AND team_size = ?4"
                         " ORDER BY score DESC, id LIMIT ?1",
                   {{.number = SCORE_ROWS},
                    {.text = table->query.set},
                    {.number = table->query.difficulty},
                    {.number = table->query.team_size}},
                   visit_score,
                   table};
    table->count = 0;
    table->available = ensure_open(database) && run(database, query);
    return table->available;
}

static void visit_board(void *context, sqlite3_stmt *row) {
    ScoreQuery **next = context;
    ScoreQuery *board = (*next)++;
    *board = (ScoreQuery){.mode = MODE_COOP,
                          .difficulty = sqlite3_column_int(row, 1),
                          .team_size = sqlite3_column_int(row, 2)};
    read_column(row, 0, board->set, sizeof board->set);
}

bool database_list_boards(Database *database, const char *set, ScoreQuery *boards, int capacity,
                          int *count) {
    ScoreQuery *next = boards;
    Query query = {"SELECT level_set, difficulty, team_size FROM runs"
                   " WHERE (?1 = '' OR level_set = ?1) AND difficulty BETWEEN 0 AND ?2"
                   " GROUP BY 1, 2, 3 ORDER BY max(id) DESC LIMIT ?3",
                   {{.text = set}, {.number = DIFFICULTY_COUNT - 1}, {.number = capacity}},
                   visit_board,
                   &next};
    bool listed = ensure_open(database) && run(database, query);
    *count = (int)(next - boards);
    return listed;
}

bool database_add_ban(Database *database, const Ban *ban) {
    char key[KEY_TEXT_SIZE];
    char address[ADDRESS_TEXT_SIZE] = "";
    key_format(&ban->key, key);
    if (ban->has_address) {
        address_format_ip(&ban->address, address);
    }
    Query query = {"REPLACE INTO bans (key, name, address) VALUES (?, ?, nullif(?, ''))",
                   .values = {{.text = key}, {.text = ban->name}, {.text = address}}};
    return ensure_open(database) && run(database, query);
}

bool database_remove_ban(Database *database, const PublicKey *key) {
    char text[KEY_TEXT_SIZE];
    key_format(key, text);
    Query query = {"DELETE FROM bans WHERE key = ? COLLATE NOCASE", .values = {{.text = text}}};
    return ensure_open(database) && run(database, query);
}

typedef struct BanVisitor {
    void (*visit)(void *context, const Ban *ban);
    void *context;
} BanVisitor;

static void visit_ban(void *context, sqlite3_stmt *row) {
    const BanVisitor *visitor = context;
    Ban ban = {0};
    char key[2 * KEY_TEXT_SIZE];
    char ip[ADDRESS_TEXT_SIZE];
    NetAddress address;
    read_column(row, 0, key, sizeof key);
    read_column(row, 1, ban.name, sizeof ban.name);
    read_column(row, 2, ip, sizeof ip);
    if (address_from_ip(ip, 0, &address)) {
        ban.has_address = true;
        ban.address = address_group(&address);
    }
    if (!key_parse(key, &ban.key)) {
        visitor->visit(visitor->context, &ban);
    }
}

bool database_read_bans(Database *database, void (*visit)(void *context, const Ban *ban),
                        void *context) {
    BanVisitor visitor = {visit, context};
    Query query = {"SELECT key, name, address FROM bans ORDER BY banned_at", .visit = visit_ban,
                   .context = &visitor};
    return ensure_open(database) && run(database, query);
}
