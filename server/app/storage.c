#include "server/app/storage.h"

#include "common/io/log.h"

#include <stdlib.h>

static const char *const JOB_PHRASES[] = {
    [JOB_SAVE_RECORD] = "save a score",
    [JOB_READ_SCORES] = "read the scores",
    [JOB_ADD_BAN] = "save a ban",
    [JOB_REMOVE_BAN] = "remove a ban",
};

void storage_init(Storage *storage, uv_loop_t *loop, const char *path, JobFinished finished,
                  void *context) {
    *storage = (Storage){.loop = loop, .finished = finished, .context = context};
    storage->work.data = storage;
    database_init(&storage->database, path);
}

static bool perform(Database *database, Job *job) {
    switch (job->kind) {
    case JOB_SAVE_RECORD:
        return database_save_record(database, &job->record);
    case JOB_READ_SCORES:
        return database_read_scores(database, &job->scores);
    case JOB_ADD_BAN:
        return database_add_ban(database, &job->ban);
    case JOB_REMOVE_BAN:
        return database_remove_ban(database, &job->ban.key);
    }
    return false;
}

static void run_first(uv_work_t *work) {
    Storage *storage = work->data;
    Job *job = storage->first;
    job->succeeded = perform(&storage->database, job);
    database_close(&storage->database); // the host may replace the file before the next job
}

static void report_failure(Storage *storage, JobKind kind, const char *fault) {
    storage->failures++;
    log_write(LOG_ERROR, "storage", "cannot %s in %s: %s", JOB_PHRASES[kind],
              storage->database.path, fault);
}

static void finish_first(uv_work_t *work, int status) {
    (void)status;
    Storage *storage = work->data;
    Job *job = storage->first;
    if (!job->succeeded) {
        report_failure(storage, job->kind, storage->database.fault);
    }
    storage->first = job->next;
    storage->waiting--;
    if (storage->first) {
        uv_queue_work(storage->loop, work, run_first, finish_first);
    }
    storage->finished(storage->context, job);
    free(job);
}

void storage_submit(Storage *storage, const Job *job) {
    int limit = job->kind == JOB_READ_SCORES ? MAX_STORAGE_JOBS / 2 : MAX_STORAGE_JOBS;
    Job *copy = storage->waiting < limit ? malloc(sizeof *copy) : NULL;
    if (!copy) {
        report_failure(storage, job->kind, "too much is waiting for the disk");
        return;
    }
    *copy = *job;
    copy->next = NULL;
    if (storage->waiting++ == 0) {
        storage->first = copy;
        uv_queue_work(storage->loop, &storage->work, run_first, finish_first);
    } else {
        storage->last->next = copy;
    }
    storage->last = copy;
}

void storage_drop_reads(Storage *storage) {
    storage->last = storage->first; // which is running
    while (storage->last && storage->last->next) {
        Job *job = storage->last->next;
        if (job->kind == JOB_READ_SCORES) {
            storage->last->next = job->next;
            storage->waiting--;
            free(job);
        } else {
            storage->last = job;
        }
    }
}

void storage_destroy(Storage *storage) {
    database_close(&storage->database);
}
