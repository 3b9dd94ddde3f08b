// Does the server core's reading and writing, off the tick thread, and gives the core the answers.
//
// Four workers run on libuv's pool, so that none waits for another: one writes the database, one
// reads scores, one reads bans and one writes the state file. While a worker runs, its part of the
// Storage is its own, so nothing here needs a lock. A running worker keeps the loop alive.
#pragma once

#include "common/os/ticker.h"
#include "server/service/database.h"
#include "server/service/set_store.h"

#define SERVER_KEY_FILE "server.key"

enum {
    MAX_SCORE_READS = 1024, // waiting at once
};

typedef struct Storage Storage;

// The folder of a server's files, with what it takes to make it again if it is removed.
typedef struct DataFolder {
    char path[MAX_PATH_BYTES]; // empty if it is not ours to make
    bool holds_key;
    KeyPair keys;
} DataFolder;

typedef struct Worker {
    uv_work_t work;
    Storage *storage;
    void (*run)(Storage *storage);    // on the pool
    void (*finish)(Storage *storage); // then on the loop
    bool running;
} Worker;

typedef struct DatabaseWriter {
    Worker worker;
    Database database;
    Write write;
    Placing placing; // of a record; all zeros if it could not be read
    Bans bans;       // for database_prepare, as is `id`
    DatabaseId id;
    bool succeeded;
} DatabaseWriter;

typedef struct ScoreRead {
    uint64_t ticket;
    ScoreTable table;
    struct ScoreRead *next;
} ScoreRead;

typedef struct ScoreReader {
    Worker worker;
    Database database;
    ScoreRead *read;
} ScoreReader;

typedef struct BanReader {
    Worker worker;
    Database database; // stays open, to notice changes
    bool unchanged, succeeded;
    Bans bans;
    DatabaseId id;
} BanReader;

typedef struct StateWriter {
    Worker worker;
    StateFile file;
    SetStore sets;
    FileContents record; // the latest, kept in case the file is removed
    bool is_new;
    int error;
} StateWriter;

struct Storage {
    uv_loop_t *loop;
    Server *core;
    const Micros *clock; // the core's time, if that is not platform_now()
    void (*answered)(void *context);
    void *context;
    DataFolder folder;
    DatabaseFile database;
    Ticker check_timer;
    bool keeps_state, stopping;

    DatabaseWriter writer;
    ScoreReader score_reader;
    BanReader ban_reader;
    StateWriter state_writer;

    // What waits for a worker.
    bool write_wanted, prepare_wanted, bans_wanted, state_wanted, state_check_wanted;
    bool bans_asked; // the core waits for an answer
    ScoreRead *first_read, *last_read;
    int waiting_reads;
    FileContents next_record;

    // The bans in the database `bans_id`, for when it is lost.
    Bans bans;
    DatabaseId bans_id;
    bool bans_loaded;
    bool bans_outdated; // the running read may have missed a write of ours

    bool write_failing, prepare_failing, state_failing;
    uint64_t failures; // but for those that the core counts
};

// `answered` runs on the loop after the core has been given something, and may be NULL. With an
// empty `database_path` nothing is kept, and the storage is not to be opened.
void storage_init(Storage *storage, uv_loop_t *loop, const char *database_path,
                  void (*answered)(void *context), void *context);
// Call next. It supplies the seed and the hooks for the log and storage. Any other hooks get the
// Storage as their context. NULL if memory is short.
Server *storage_create_core(Storage *storage, ServerConfig config);

// Loads the bans, restores the rooms in the state file `state_name`, and saves the scores in
// abandoned ones. It blocks, and comes before the loop runs. Storage that cannot be written is
// logged and retried. A foreign database is left alone: then nothing is done, the result is false,
// and `writer.database.fault` has the cause.
bool storage_open(Storage *storage, const DataFolder *folder, const char *state_name,
                  const ServerConfig *config);
// Its first two steps, each by itself.
bool storage_open_database(Storage *storage, const DataFolder *folder);
void storage_open_state(Storage *storage, const char *name);

// Looks for removed files within a second. An idle server has no timer that would.
void storage_check_soon(Storage *storage);
bool storage_is_broken(const Storage *storage);

// Starts no more workers. Accepts a zeroed Storage, as does storage_close.
void storage_stop(Storage *storage);
// Call once the core has shut down and the loop has ended. Blocks to write the final state, and for
// about half a second at most to try the unsaved writes. Then it destroys the core.
void storage_close(Storage *storage);
