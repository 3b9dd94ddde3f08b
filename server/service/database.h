// High scores and bans in one SQLite file. Every call blocks, and a Database belongs to one thread
// at a time.
//
// The file is opened on first use and again after any failure, so a disk that has been repaired
// needs no restart. Reads take any version up to this one, and a missing file as an empty one. The
// first write makes or migrates it. A write that returns true has reached the disk.
#pragma once

#include "common/os/file.h"
#include "server/lobby/bans.h"

#include <stdatomic.h>

#define DATABASE_FILE "breakout.db"

enum {
    DATABASE_VERSION = 2,
    KEPT_RUNS_PER_BOARD = 1000,
    KEPT_DAILY_RUNS = 400,   // the boards of that many days
    KEPT_DUELLISTS = 100000, // for each rules version
    KEPT_DUEL_IDS = 100000,
    // For a backup, or another server on the same file. Short, since an exit may wait twice.
    DATABASE_WAIT_MS = 300,
};

// Tells a database from one that was made in its place. A backup has the id of its original.
typedef int64_t DatabaseId;
#define NO_DATABASE ((DatabaseId)-1)

// What the connections of one process share.
typedef struct DatabaseFile {
    char path[MAX_PATH_BYTES];
    // While this is false, a write checks every page first. Whoever meets damage clears it.
    atomic_bool verified;
} DatabaseFile;

typedef struct Database {
    DatabaseFile *file;
    int wait_ms; // for a lock; takes effect when the file is next opened
    struct sqlite3 *connection;
    int version;          // of the open file; 0 if it has no tables
    int64_t data_version; // SQLite's count of changes, when this connection last read the bans
    // About the last failure. A foreign file is damaged, a later release's or another program's.
    char fault[256];
    bool foreign;
} Database;

void database_init(Database *database, DatabaseFile *file);
void database_close(Database *database);

// Proves that the file can be written. A foreign file is never written. If it is not the database
// `*id`, it is given those of `bans` that it lacks, and `*id` becomes its id.
bool database_prepare(Database *database, const Bans *bans, DatabaseId *id);
// Takes all rights to the file and its journals from other users.
void database_make_private(const DatabaseFile *file);

// Repeating a write changes nothing.
bool database_write(Database *database, const Write *write);

// For a record that has been written. A best counts only the runs that its board has kept.
bool database_read_placing(Database *database, const MatchRecord *record, Placing *placing);

// Fills in the best rows for `table->query`, which leaves nothing to the server.
bool database_read_scores(Database *database, ScoreTable *table);
// Up to `capacity` co-op boards that have a run, the latest played first. `set` may be empty.
bool database_list_boards(Database *database, const char *set, ScoreQuery *boards, int capacity,
                          int *count);

// The oldest MAX_BANS, for the caller to destroy. After a failure there are none.
bool database_read_bans(Database *database, Bans *bans, DatabaseId *id);
// Whether nobody has written or replaced the file since this connection read the bans. Cheap.
bool database_is_unchanged(Database *database);
