// The database, kept off the tick thread. Jobs run one at a time and in order on libuv's pool, so
// nothing here needs a lock. A running job keeps the loop alive.
#pragma once

#include "server/app/database.h"

enum {
    // Reads are refused at half of this, so that they cannot crowd out writes.
    MAX_STORAGE_JOBS = 2048,
};

typedef enum JobKind {
    JOB_SAVE_RECORD,
    JOB_READ_SCORES,
    JOB_ADD_BAN,
    JOB_REMOVE_BAN,
} JobKind;

typedef struct Job {
    JobKind kind;
    uint64_t ticket;
    union {
        MatchRecord record;
        ScoreTable scores;
        Ban ban;
    };
    bool succeeded;
    struct Job *next;
} Job;

typedef void (*JobFinished)(void *context, const Job *job);

typedef struct Storage {
    Database database; // the owner may use it directly before the first job
    uv_loop_t *loop;
    uv_work_t work;
    Job *first, *last;
    int waiting;
    uint64_t failures;
    JobFinished finished;
    void *context;
} Storage;

void storage_init(Storage *storage, uv_loop_t *loop, const char *path, JobFinished finished,
                  void *context);

// Copies the job. `finished` runs later, on the loop, and a failure has been logged by then. A job
// past the limit is logged and dropped.
void storage_submit(Storage *storage, const Job *job);

// Forgets the reads that have not begun, so that a slow disk does not hold up an exit for them.
void storage_drop_reads(Storage *storage);

// Call once the loop has ended.
void storage_destroy(Storage *storage);
