#include "protocol/io/replay_store.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/os/log.h"
#include "protocol/io/replay_folder.h"

enum {
    // Half a minute of ordinary play. Pages that are never reached cost nothing.
    BUFFER_SIZE = 64 * 1024,
    PARTY_BUFFER_SIZE = 512 * 1024, // several seconds of 64 boards
    END_RESERVE = 16,
    // Making room frees this share of the limit too, so that the folder is rarely listed.
    SLACK_DIVISOR = 16,
};

#define WRITE_INTERVAL_NS UINT64_C(1000000000)

struct Recording {
    ReplayStore *store;
    Recording *next;
    char name[REPLAY_NAME_SIZE];

    // Under the store's lock.
    ReplayWriter writer;
    RoundWriter *round; // NULL unless it is a party
    Writer pending;
    bool finished;

    // For the store's thread alone.
    bool has_file, failed;

    uint8_t buffer[];
};

struct ReplayStore {
    char folder[MAX_PATH_BYTES];
    ReplayLimits limits;
    uv_thread_t thread;
    uv_mutex_t lock; // never held while the disk is used
    uv_cond_t wake;

    // Under the lock.
    Recording *arrivals;
    bool closing;
    bool hurried; // a match that runs faster than the clock is filling its buffer

    // For the store's thread alone.
    Recording *active;
    ReplayLimits used;
    uint64_t last_order;
    uint8_t chunk[PARTY_BUFFER_SIZE];
};

static bool is_active(const ReplayStore *store, const char *name) {
    for (const Recording *it = store->active; it; it = it->next) {
        if (!it->failed && strcmp(it->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool fits(ReplayLimits used, ReplayLimits more, ReplayLimits limits) {
    return used.bytes + more.bytes <= limits.bytes && used.files + more.files <= limits.files;
}

static bool may_delete(const ReplayStore *store, const char *name) {
    return !is_active(store, name) && !replay_folder_is_in_use(store->folder, name);
}

// Counts the folder afresh, since people and other processes change it too.
static void delete_oldest(ReplayStore *store, ReplayLimits needed) {
    ReplayFiles list = replay_folder_list_marked(store->folder);
    store->used = (ReplayLimits){.files = list.count};
    for (int i = 0; i < list.count; i++) {
        store->used.bytes += list.files[i].size;
        if (list.files[i].order > store->last_order) {
            store->last_order = list.files[i].order;
        }
    }
    const char *last_deleted = NULL;
    for (int i = 0; i < list.count && !fits(store->used, needed, store->limits); i++) {
        const ReplayFile *file = &list.files[i];
        if (may_delete(store, file->name) && replay_folder_delete(store->folder, file) == 0) {
            store->used.bytes -= file->size;
            store->used.files--;
            last_deleted = file->name;
        }
    }
    if (last_deleted) {
        log_write(LOG_INFO, "replays",
                  "deleted the oldest %d of %d recordings, up to %s, to keep %s within %d MiB and "
                  "%d files",
                  list.count - store->used.files, list.count, last_deleted, store->folder,
                  (int)(store->limits.bytes >> 20), store->limits.files);
    }
    free(list.files);
}

// The time orders the recordings of several processes. Never going back keeps a new recording after
// those made while the clock was ahead.
static uint64_t next_order(ReplayStore *store) {
    uv_timeval64_t time;
    uv_gettimeofday(&time);
    uint64_t now = (uint64_t)time.tv_sec * 1000000 + time.tv_usec;
    store->last_order = now > store->last_order ? now : store->last_order + 1;
    return store->last_order;
}

static int start_file(ReplayStore *store, const char *path, const char *name) {
    int error = file_make_folder(store->folder); // deleting the folder is one way to clear it
    error = error ? error : file_append(path, "", 0, true);
    if (error) {
        return error;
    }
    error = replay_folder_mark(store->folder, name, next_order(store));
    if (error) {
        file_remove(path);
    }
    return error;
}

static bool take_room(ReplayStore *store, ReplayLimits needed) {
    if (!fits(store->used, needed, store->limits)) {
        delete_oldest(store, (ReplayLimits){needed.bytes + store->limits.bytes / SLACK_DIVISOR,
                                            needed.files + store->limits.files / SLACK_DIVISOR});
    }
    if (!fits(store->used, needed, store->limits)) {
        return false;
    }
    store->used.bytes += needed.bytes;
    store->used.files += needed.files;
    return true;
}

// The file is opened for each write, so a thousand matches do not need a thousand descriptors.
static void write_chunk(ReplayStore *store, Recording *recording, size_t size) {
    char path[MAX_PATH_BYTES];
    file_join(path, store->folder, recording->name);
    const char *fault = "the running matches alone fill the limit";
    if (take_room(store, (ReplayLimits){size, !recording->has_file})) {
        int error = recording->has_file ? 0 : start_file(store, path, recording->name);
        error = error ? error : file_append(path, store->chunk, size, false);
        fault = error ? uv_strerror(error) : NULL;
    }
    recording->has_file = true;
    if (fault) {
        recording->failed = true;
        log_write(LOG_WARNING, "replays", "stopped recording %s: %s", path, fault);
    }
}

// Returns whether that was the last of it.
static bool write_pending(ReplayStore *store, Recording *recording) {
    uv_mutex_lock(&store->lock);
    bool finished = recording->finished;
    // With no scene there is nothing to watch, and no file is made.
    size_t size = recording->writer.scene_count > 0 ? recording->pending.size : 0;
    memcpy(store->chunk, recording->buffer, size);
    recording->pending.size -= size;
    uv_mutex_unlock(&store->lock);

    if (size > 0 && !recording->failed) {
        write_chunk(store, recording, size);
    } else if (recording->has_file && !recording->failed) {
        replay_folder_touch(store->folder, recording->name); // paused, and still in use
    }
    return finished;
}

// Sleeps until there is work, and takes on new recordings. Returns false if this round is the last.
static bool await_round(ReplayStore *store) {
    uv_mutex_lock(&store->lock);
    while (!store->active && !store->arrivals && !store->closing) {
        uv_cond_wait(&store->wake, &store->lock);
    }
    uint64_t due = uv_hrtime() + WRITE_INTERVAL_NS;
    for (uint64_t now = uv_hrtime(); now < due && !store->closing && !store->hurried;
         now = uv_hrtime()) {
        uv_cond_timedwait(&store->wake, &store->lock, due - now);
    }
    store->hurried = false;
    while (store->arrivals) {
        Recording *recording = store->arrivals;
        store->arrivals = recording->next;
        recording->next = store->active;
        store->active = recording;
    }
    bool goes_on = !store->closing;
    uv_mutex_unlock(&store->lock);
    return goes_on;
}

static void run_thread(void *context) {
    ReplayStore *store = context;
    delete_oldest(store, (ReplayLimits){0});
    for (bool goes_on = true; goes_on;) {
        goes_on = await_round(store);
        for (Recording **link = &store->active; *link;) {
            Recording *recording = *link;
            if (write_pending(store, recording)) {
                *link = recording->next;
                free(recording->round);
                free(recording);
            } else {
                link = &recording->next;
            }
        }
    }
}

static int check_folder(const char *folder) {
    char name[REPLAY_NAME_SIZE];
    char path[MAX_PATH_BYTES];
    replay_folder_make_name(name);
    int error = file_join(path, folder, name);
    error = error ? error : file_make_folder(folder);
    error = error ? error : file_append(path, "", 0, true);
    return error ? error : file_remove(path);
}

static void destroy(ReplayStore *store) {
    uv_cond_destroy(&store->wake);
    uv_mutex_destroy(&store->lock);
    free(store);
}

int replay_store_open(const char *folder, ReplayLimits limits, ReplayStore **opened) {
    *opened = NULL;
    int error = check_folder(folder);
    if (error) {
        return error;
    }
    ReplayStore *store = calloc(1, sizeof *store);
    if (!store || uv_mutex_init(&store->lock) != 0 || uv_cond_init(&store->wake) != 0) {
        free(store);
        return UV_ENOMEM;
    }
    snprintf(store->folder, sizeof store->folder, "%s", folder);
    store->limits = limits;
    error = uv_thread_create(&store->thread, run_thread, store);
    if (error) {
        destroy(store);
        return error;
    }
    *opened = store;
    return 0;
}

void replay_store_close(ReplayStore *store) {
    if (!store) {
        return;
    }
    uv_mutex_lock(&store->lock);
    store->closing = true;
    uv_cond_signal(&store->wake);
    uv_mutex_unlock(&store->lock);
    uv_thread_join(&store->thread);
    destroy(store);
}

Recording *recording_start(ReplayStore *store, const RoomState *room, int tick_rate, int seat) {
    bool is_party = room->settings.mode == MODE_PARTY;
    size_t buffer_size = is_party ? PARTY_BUFFER_SIZE : BUFFER_SIZE;
    Recording *recording = malloc(sizeof *recording + buffer_size);
    RoundWriter *round = is_party ? calloc(1, sizeof *round) : NULL;
    if (!recording || (is_party && !round)) {
        free(recording);
        free(round);
        return NULL;
    }
    *recording = (Recording){.store = store, .round = round};
    recording->pending = writer_make(recording->buffer, buffer_size - END_RESERVE);
    replay_folder_make_name(recording->name);
    ReplayHeader header = replay_header_make(room, time(NULL), tick_rate, seat);
    replay_write_header(&recording->writer, &header, &recording->pending);

    uv_mutex_lock(&store->lock);
    recording->next = store->arrivals;
    store->arrivals = recording;
    uv_cond_signal(&store->wake);
    uv_mutex_unlock(&store->lock);
    return recording;
}

// Call it with the lock held.
static void hurry_if_filling(Recording *recording) {
    if (recording->pending.size > recording->pending.capacity / 4) {
        recording->store->hurried = true;
        uv_cond_signal(&recording->store->wake);
    }
}

void recording_add(Recording *recording, const RoomState *room, const Scene *scene) {
    assert(!recording->round);
    ReplayCaptions captions = replay_captions_make(room);
    uv_mutex_lock(&recording->store->lock);
    replay_write_scene(&recording->writer, &captions, scene, &recording->pending);
    hurry_if_filling(recording);
    uv_mutex_unlock(&recording->store->lock);
}

void recording_add_round(Recording *recording, const RoundFrame *frame) {
    assert(recording->round);
    uv_mutex_lock(&recording->store->lock);
    replay_write_round(&recording->writer, recording->round, frame, &recording->pending);
    hurry_if_filling(recording);
    uv_mutex_unlock(&recording->store->lock);
}

void recording_finish(Recording *recording) {
    ReplayStore *store = recording->store;
    uv_mutex_lock(&store->lock);
    recording->pending.capacity += END_RESERVE;
    replay_write_end(&recording->pending);
    recording->finished = true;
    uv_mutex_unlock(&store->lock);
}
