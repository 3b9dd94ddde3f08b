#include "server/service/storage.h"

#include "protocol/io/key_store.h"
#include "server/service/adoption.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CHECK_PERIOD SECONDS(1)
#define LAST_WRITES_SPAN MILLISECONDS(400)

enum {
    BAN_WAIT_MS = 100,    // for a lock, while logins wait for the bans
    START_WAIT_MS = 1000, // while nobody waits but the host
};

static void start_workers(Storage *storage);

static Micros core_time(const Storage *storage) {
    return storage->clock ? *storage->clock : platform_now();
}

// Makes the folder and its key file if they are missing.
static int data_folder_make(const DataFolder *folder) {
    if (!*folder->path) {
        return 0;
    }
    char key_path[MAX_PATH_BYTES];
    int error = file_make_private_folder(folder->path);
    if (error || !folder->holds_key) {
        return error;
    }
    error = file_join(key_path, folder->path, SERVER_KEY_FILE);
    return error ? error : key_store_save_if_missing(key_path, &folder->keys);
}

static void run_worker(uv_work_t *work) {
    Worker *worker = work->data;
    worker->run(worker->storage);
}

static void finish_worker(uv_work_t *work, int status) {
    (void)status;
    Worker *worker = work->data;
    Storage *storage = worker->storage;
    worker->finish(storage);
    worker->running = false;
    start_workers(storage);
    if (storage->answered) {
        storage->answered(storage->context);
    }
}

static void start(Storage *storage, Worker *worker, void (*run)(Storage *),
                  void (*finish)(Storage *)) {
    *worker = (Worker){
        .work.data = worker, .storage = storage, .run = run, .finish = finish, .running = true};
    uv_queue_work(storage->loop, &worker->work, run_worker, finish_worker);
}

void storage_check_soon(Storage *storage) {
    if (!storage->stopping && storage->database.path[0]) {
        ticker_wake_by(&storage->check_timer, platform_now() + CHECK_PERIOD);
    }
}

bool storage_is_broken(const Storage *storage) {
    return storage->write_failing || storage->prepare_failing || storage->state_failing;
}

// However often a write is tried, the log has one line when a file fails and one when it recovers.
static void log_change(bool was_failing, bool is_failing, const char *path, const char *fault) {
    if (is_failing && !was_failing) {
        log_write(LOG_ERROR, "storage", "cannot write %s: %s; play goes on, and saving is retried",
                  path, fault);
    } else if (was_failing && !is_failing) {
        log_write(LOG_INFO, "storage", "%s can be written again", path);
    }
}

static void note_database_result(Storage *storage, bool *failing) {
    bool was_failing = storage->write_failing || storage->prepare_failing;
    *failing = !storage->writer.succeeded;
    log_change(was_failing, storage->write_failing || storage->prepare_failing,
               storage->database.path, storage->writer.database.fault);
}

// Writing the database. It is closed after each job, since the host may replace the file.

static void run_write(Storage *storage) {
    DatabaseWriter *writer = &storage->writer;
    data_folder_make(&storage->folder); // if this fails, so does the write
    writer->succeeded = database_write(&writer->database, &writer->write);
    if (writer->succeeded && writer->write.kind == WRITE_RECORD) {
        database_read_placing(&writer->database, &writer->write.record, &writer->placing);
    }
    database_close(&writer->database);
}

static void finish_write(Storage *storage) {
    const Write *write = &storage->writer.write;
    bool saved = storage->writer.succeeded;
    if (saved && write->kind != WRITE_RECORD) {
        storage->bans_outdated = true;
        if (write->kind == WRITE_BAN) {
            bans_add(&storage->bans, &write->ban);
        } else {
            bans_remove(&storage->bans, &write->ban.key);
        }
    }
    if (saved && write->kind == WRITE_RECORD) {
        server_place_record(storage->core, &write->record, &storage->writer.placing);
    }
    note_database_result(storage, &storage->write_failing);
    server_confirm_write(storage->core, core_time(storage), saved);
}

static bool begin_prepare(Storage *storage) {
    bool copied = bans_copy(&storage->writer.bans, storage->bans.rows, storage->bans.count);
    storage->writer.id = storage->bans_id;
    storage->prepare_wanted = !copied;
    return copied;
}

static void run_prepare(Storage *storage) {
    DatabaseWriter *writer = &storage->writer;
    data_folder_make(&storage->folder);
    writer->succeeded = database_prepare(&writer->database, &writer->bans, &writer->id);
    database_close(&writer->database);
}

static void finish_prepare(Storage *storage) {
    bans_destroy(&storage->writer.bans);
    if (storage->writer.succeeded) {
        storage->bans_id = storage->writer.id;
        storage->bans_outdated = true;
        storage->bans_wanted = true;
    } else {
        storage->failures++;
        storage_check_soon(storage);
    }
    note_database_result(storage, &storage->prepare_failing);
}

// Reading scores.

static void run_score_read(Storage *storage) {
    ScoreReader *reader = &storage->score_reader;
    database_read_scores(&reader->database, &reader->read->table);
    database_close(&reader->database);
}

static void finish_score_read(Storage *storage) {
    ScoreRead *read = storage->score_reader.read;
    if (!read->table.available) {
        storage->failures++;
        storage->prepare_wanted |= !storage->prepare_failing; // which finds and logs the cause
    }
    if (!storage->stopping) {
        server_answer_scores(storage->core, core_time(storage), read->ticket, &read->table);
    }
    free(read);
}

static ScoreRead *take_score_read(Storage *storage) {
    ScoreRead *read = storage->first_read;
    storage->first_read = read->next;
    storage->waiting_reads--;
    return read;
}

// Reading bans.

static void run_ban_read(Storage *storage) {
    BanReader *reader = &storage->ban_reader;
    reader->unchanged = database_is_unchanged(&reader->database);
    reader->succeeded =
        reader->unchanged || database_read_bans(&reader->database, &reader->bans, &reader->id);
}

static bool bans_equal(const Bans *a, const Bans *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->rows, b->rows, a->count * sizeof(Ban)) == 0);
}

// Returns the answer for the core: a count of `storage->bans`, or why there is none.
static int take_bans(Storage *storage) {
    BanReader *reader = &storage->ban_reader;
    if (reader->unchanged) {
        return BANS_UNCHANGED;
    }
    bool lacks_ours = reader->id != storage->bans_id && storage->bans.count > 0;
    if (!reader->succeeded || lacks_ours || reader->id == NO_DATABASE) {
        storage->prepare_wanted |= !storage->prepare_failing;
    }
    if (!reader->succeeded || lacks_ours) {
        database_close(&reader->database); // so that the next read is a whole one
        return reader->succeeded && storage->bans_loaded ? BANS_UNCHANGED : BANS_UNREADABLE;
    }
    bool same = storage->bans_loaded && bans_equal(&reader->bans, &storage->bans);
    bans_destroy(&storage->bans);
    storage->bans = reader->bans;
    storage->bans_id = reader->id;
    storage->bans_loaded = true;
    reader->bans = (Bans){0};
    return same ? BANS_UNCHANGED : storage->bans.count;
}

static void finish_ban_read(Storage *storage) {
    BanReader *reader = &storage->ban_reader;
    if (storage->bans_outdated) {
        database_close(&reader->database);
        storage->bans_wanted = true;
    } else {
        int answer = take_bans(storage);
        // A question that came during the read waits for the next, which will see more.
        bool answers_question = storage->bans_asked && !storage->bans_wanted;
        if (!storage->stopping && (answers_question || answer >= 0)) {
            storage->bans_asked = false;
            server_answer_bans(storage->core, core_time(storage),
                               answer >= 0 ? storage->bans.rows : NULL, answer);
        }
    }
    bans_destroy(&reader->bans);
}

// Writing the state file.

static void run_state_write(Storage *storage) {
    StateWriter *writer = &storage->state_writer;
    if (!storage->keeps_state) {
        return;
    }
    int folder_error = data_folder_make(&storage->folder);
    const FileContents *record = &writer->record;
    int error = 0;
    if (writer->is_new) {
        error = set_store_save_state(&writer->sets, &writer->file, record->bytes, record->size);
    } else if (writer->error || !state_file_touch(&writer->file)) {
        error = state_file_write(&writer->file, record->bytes, record->size);
    }
    writer->error = error ? error : folder_error;
}

static void note_state_result(Storage *storage) {
    const StateWriter *writer = &storage->state_writer;
    bool failing = writer->error != 0;
    log_change(storage->state_failing, failing, writer->file.path,
               failing ? uv_strerror(writer->error) : NULL);
    storage->state_failing = failing;
    if (failing) {
        storage_check_soon(storage);
    }
}

static void finish_state_write(Storage *storage) {
    note_state_result(storage);
    if (storage->state_writer.is_new) {
        server_confirm_state(storage->core, core_time(storage), !storage->state_failing);
    }
}

static FileContents copy_record(const uint8_t *bytes, size_t size) {
    FileContents copy = {malloc(size + 1), size};
    if (copy.bytes && size > 0) {
        memcpy(copy.bytes, bytes, size);
    }
    return copy;
}

static void refuse_state_write(Storage *storage) {
    storage->state_writer.error = UV_ENOMEM;
}

static void start_state_writer(Storage *storage) {
    StateWriter *writer = &storage->state_writer;
    bool lacks_memory = storage->state_wanted && !storage->next_record.bytes;
    writer->is_new = storage->state_wanted;
    if (storage->next_record.bytes) {
        free(writer->record.bytes);
        writer->record = storage->next_record;
        storage->next_record = (FileContents){0};
    }
    storage->state_wanted = storage->state_check_wanted = false;
    start(storage, &writer->worker, lacks_memory ? refuse_state_write : run_state_write,
          finish_state_write);
}

static void start_workers(Storage *storage) {
    if (storage->stopping) {
        return;
    }
    Worker *writer = &storage->writer.worker;
    if (!writer->running && storage->write_wanted) {
        storage->write_wanted = false;
        start(storage, writer, run_write, finish_write);
    } else if (!writer->running && storage->prepare_wanted && begin_prepare(storage)) {
        start(storage, writer, run_prepare, finish_prepare);
    }
    if (!storage->score_reader.worker.running && storage->first_read) {
        storage->score_reader.read = take_score_read(storage);
        start(storage, &storage->score_reader.worker, run_score_read, finish_score_read);
    }
    if (!storage->ban_reader.worker.running && storage->bans_wanted) {
        storage->bans_wanted = storage->bans_outdated = false;
        start(storage, &storage->ban_reader.worker, run_ban_read, finish_ban_read);
    }
    if (!storage->state_writer.worker.running &&
        (storage->state_wanted || storage->state_check_wanted)) {
        start_state_writer(storage);
    }
}

static Micros check_files(void *context, Micros now) {
    (void)now;
    Storage *storage = context;
    storage->prepare_wanted |= storage->prepare_failing;
    storage->bans_wanted = true;
    storage->state_check_wanted = true;
    start_workers(storage);
    return NEVER;
}

void storage_init(Storage *storage, uv_loop_t *loop, const char *database_path,
                  void (*answered)(void *context), void *context) {
    *storage =
        (Storage){.loop = loop, .answered = answered, .context = context, .bans_id = NO_DATABASE};
    snprintf(storage->database.path, MAX_PATH_BYTES, "%s", database_path);
    database_init(&storage->writer.database, &storage->database);
    database_init(&storage->score_reader.database, &storage->database);
    database_init(&storage->ban_reader.database, &storage->database);
    storage->ban_reader.database.wait_ms = BAN_WAIT_MS;
    ticker_init(&storage->check_timer, loop, check_files, storage);
}

static void read_bans_now(Storage *storage) {
    storage->bans_wanted = storage->bans_outdated = false;
    run_ban_read(storage);
    finish_ban_read(storage);
}

bool storage_open_database(Storage *storage, const DataFolder *folder) {
    Database *database = &storage->writer.database;
    storage->folder = *folder;
    storage->writer.id = NO_DATABASE;
    database->wait_ms = START_WAIT_MS;
    run_prepare(storage);
    database->wait_ms = DATABASE_WAIT_MS;
    if (!storage->writer.succeeded && database->foreign) {
        return false;
    }
    database_make_private(&storage->database);
    finish_prepare(storage);
    storage->bans_asked = true;
    read_bans_now(storage);
    return true;
}

static const char *restore(void *context, const uint8_t *bytes, size_t size) {
    Storage *storage = context;
    // Until the core hands over a record of its own, this is the one to keep.
    FileContents copy = copy_record(bytes, size);
    const char *fault = copy.bytes
                            ? server_restore_state(storage->core, core_time(storage), bytes, size)
                            : uv_strerror(UV_ENOMEM);
    if (fault) {
        free(copy.bytes);
    } else {
        storage->state_writer.record = copy;
    }
    return fault;
}

void storage_open_state(Storage *storage, const char *name) {
    storage->keeps_state = true;
    state_file_open(&storage->state_writer.file, storage->folder.path, name, restore, storage);
}

bool storage_open(Storage *storage, const DataFolder *folder, const char *state_name,
                  const ServerConfig *config) {
    if (!storage_open_database(storage, folder)) {
        return false;
    }
    bool is_writable = !storage_is_broken(storage);
    storage_open_state(storage, state_name);
    if (is_writable) {
        adoption_run(folder->path, &storage->database, config);
    }
    return true;
}

// The core's hooks. Each copies what it is given.

static void hook_log(void *context, ServerLogLevel level, const char *event, const char *text) {
    (void)context;
    static const LogLevel levels[] = {[SERVER_LOG_DEBUG] = LOG_DEBUG,
                                      [SERVER_LOG_INFO] = LOG_INFO,
                                      [SERVER_LOG_WARNING] = LOG_WARNING};
    log_write(levels[level], event, "%s", text);
}

// The core asks for one write at a time, and database_prepare does not use `write`.
static void hook_store(void *context, const Write *write) {
    Storage *storage = context;
    storage->writer.write = *write;
    storage->write_wanted = true;
    start_workers(storage);
}

static void hook_query_scores(void *context, uint64_t ticket, const ScoreQuery *query) {
    Storage *storage = context;
    ScoreRead *read = storage->waiting_reads < MAX_SCORE_READS ? malloc(sizeof *read) : NULL;
    if (!read) {
        storage->failures++;
        log_write(LOG_WARNING, "scores", "cannot read the scores: too many questions are waiting");
        return;
    }
    *read = (ScoreRead){.ticket = ticket, .table.query = *query};
    if (storage->waiting_reads++ == 0) {
        storage->first_read = read;
    } else {
        storage->last_read->next = read;
    }
    storage->last_read = read;
    start_workers(storage);
}

static void hook_load_bans(void *context) {
    Storage *storage = context;
    storage->bans_asked = storage->bans_wanted = true;
    storage_check_soon(storage);
    start_workers(storage);
}

static void hook_save_state(void *context, const uint8_t *bytes, size_t size) {
    Storage *storage = context;
    free(storage->next_record.bytes);
    storage->next_record = copy_record(bytes, size);
    storage->state_wanted = true;
    start_workers(storage);
}

static void hook_keep_set(void *context, const SetKey *key, const uint8_t *text, size_t size) {
    Storage *storage = context;
    if (storage->keeps_state) {
        set_store_keep(&storage->state_writer.sets, key, text, size);
    }
}

static bool hook_load_set(void *context, const SetKey *key, uint8_t *text, size_t size) {
    StateWriter *writer = &((Storage *)context)->state_writer;
    return set_store_load(&writer->sets, &writer->file, key, text, size);
}

static int64_t hook_utc_seconds(void *context) {
    (void)context;
    return time(NULL);
}

Server *storage_create_core(Storage *storage, ServerConfig config) {
    assert(storage->loop && !storage->core);
    platform_random(config.seed, sizeof config.seed);
    config.hooks.log = hook_log;
    if (storage->database.path[0]) {
        config.hooks.store = hook_store;
        config.hooks.query_scores = hook_query_scores;
        config.hooks.load_bans = hook_load_bans;
        config.hooks.save_state = hook_save_state;
        config.hooks.keep_set = hook_keep_set;
        config.hooks.load_set = hook_load_set;
    }
    config.hooks.utc_seconds = hook_utc_seconds;
    config.hooks.context = storage;
    storage->core = server_create(&config, core_time(storage));
    return storage->core;
}

void storage_stop(Storage *storage) {
    if (storage->loop) {
        storage->stopping = true;
        ticker_close(&storage->check_timer);
    }
}

static void write_final_state(Storage *storage) {
    if (storage->keeps_state) {
        size_t size;
        const uint8_t *bytes = server_state(storage->core, &size);
        data_folder_make(&storage->folder);
        StateWriter *writer = &storage->state_writer;
        writer->error =
            bytes ? set_store_save_state(&writer->sets, &writer->file, bytes, size) : UV_ENOMEM;
        note_state_result(storage);
    }
}

static void try_last_writes(Storage *storage) {
    Micros ends_at = platform_now() + LAST_WRITES_SPAN;
    bool saved = true;
    while (saved && storage->write_wanted && platform_now() < ends_at) {
        storage->write_wanted = false;
        run_write(storage);
        saved = storage->writer.succeeded;
        finish_write(storage);
    }
    if (saved && storage->bans.count > 0) {
        storage->prepare_failing = storage->prepare_wanted = false;
        read_bans_now(storage);
        if (storage->prepare_wanted && storage->ban_reader.succeeded && begin_prepare(storage)) {
            run_prepare(storage);
            finish_prepare(storage);
        }
    }
}

void storage_close(Storage *storage) {
    if (storage->core) {
        write_final_state(storage); // first, in case whoever waits for the exit gives up
        try_last_writes(storage);
        write_final_state(storage);
        int unsaved = server_stats(storage->core).unsaved_writes;
        if (unsaved > 0) {
            bool kept = storage->keeps_state && !storage->state_failing;
            log_write(kept ? LOG_WARNING : LOG_ERROR, "storage", "unsaved scores and bans: %d; %s",
                      unsaved, kept ? "the next start will save them" : "they may be lost");
        }
        server_destroy(storage->core);
    }
    while (storage->first_read) {
        free(take_score_read(storage));
    }
    state_file_close(&storage->state_writer.file);
    set_store_destroy(&storage->state_writer.sets);
    database_close(&storage->ban_reader.database);
    bans_destroy(&storage->bans);
    free(storage->state_writer.record.bytes);
    free(storage->next_record.bytes);
}
