// High scores and bans in one SQLite file. Every call blocks, and a Database belongs to one thread
// at a time.
//
// The file is opened on first use and again after any failure, so a disk that has been repaired
// needs no restart. A write that returns true has reached the disk.
#pragma once

#include "common/io/file.h"
#include "server/core/server.h"

#define DATABASE_FILE "breakout.db"

enum {
    DATABASE_VERSION = 1,
    KEPT_RUNS_PER_BOARD = 1000,
    KEPT_DUELLISTS = 100000,
};

typedef struct Database {
    char path[MAX_PATH_BYTES];
    struct sqlite3 *connection;
    // About the last failure. A foreign file is damaged, a later release's or another program's.
    char fault[256];
    bool foreign;
} Database;

void database_init(Database *database, const char *path);
void database_close(Database *database);

// Proves that the file can be written, making it if need be. A foreign file is never written.
bool database_check(Database *database);

bool database_save_record(Database *database, const MatchRecord *record);
// Fills in the best rows for `table->query`.
bool database_read_scores(Database *database, ScoreTable *table);
// Up to `capacity` co-op boards that have a run, the latest played first. `set` may be empty.
bool database_list_boards(Database *database, const char *set, ScoreQuery *boards, int capacity,
                          int *count);

bool database_add_ban(Database *database, const Ban *ban);
bool database_remove_ban(Database *database, const PublicKey *key);
bool database_read_bans(Database *database, void (*visit)(void *context, const Ban *ban),
                        void *context);
