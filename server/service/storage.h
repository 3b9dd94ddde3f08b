// Does the server core's reading and writing, off the tick thread, and gives the core the answers.
//
// Four workers run on libuv's pool, so that none waits for another: one writes the database, one
// reads scores, one reads bans and one writes the state file. While a worker runs, its part of the
// Storage is its own, so nothing here needs a lock. A running worker keeps the loop alive.
#pragma once

#include "common/os/ticker.h"
#include "server/service/data_folder.h"
#include "server/service/database.h"
#include "server/service/state_file.h"

enum {
    MAX_SCORE_READS = 1024, // waiting at once
};

typedef struct Storage Storage;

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
    Bans bans; // for database_prepare, as is `id`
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
    FileContents record; // the latest, kept in case the file is removed
    bool is_new;
    int error;
} StateWriter;

struct Storage {
    uv_loop_t *loop;
    Server *core;
    void (*answered)(void *context);
    void *context;
    DataFolder folder;
    DatabaseFile database;
    Ticker upkeep;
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

// `answered` runs on the loop after the core has been given something. Set `core` before any other
// call.
void storage_init(Storage *storage, uv_loop_t *loop, const char *database_path,
                  void (*answered)(void *context), void *context);

// These two block, and come before the loop runs. The first checks the database and gives the core
// its bans. It returns false if the file is foreign, with the cause in `writer.database.fault`.
bool storage_open_database(Storage *storage, const DataFolder *folder);
// Restores the rooms. Without this call, none are kept.
void storage_open_state(Storage *storage, const char *name);

// The core's hooks. Each copies what it is given.
void storage_write(Storage *storage, const Write *write);
void storage_read_scores(Storage *storage, uint64_t ticket, const ScoreQuery *query);
void storage_load_bans(Storage *storage);
void storage_save_state(Storage *storage, const uint8_t *bytes, size_t size);

// Looks for removed files within a second. An idle server has no timer that would.
void storage_check_soon(Storage *storage);
bool storage_is_broken(const Storage *storage);

// Starts no more workers. Accepts a zeroed Storage, as does storage_close.
void storage_stop(Storage *storage);
// Call once the core has shut down and the loop has ended. Blocks to write the final state, and for
// about half a second at most to try the unsaved writes.
void storage_close(Storage *storage);
