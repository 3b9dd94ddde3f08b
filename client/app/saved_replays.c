// Replays for a platform that has no threads and little room.
#include "client/app/services.h"
#include "common/platform/platform.h"
#include "protocol/replay/round.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    KEPT_REPLAYS = 3,
    BUFFER_SIZE = 512 * 1024, // a longer match is kept up to this point
    PARTY_BUFFER_SIZE = 768 * 1024,
    END_RESERVE = 16,
    MAX_NAMES = 64,
    REPLAY_NAME_SIZE = sizeof "YYYYMMDD-HHMMSS-mmm-xxxxxxxx.replay",
};

typedef struct BufferedReplay {
    const char *folder;
    time_t started;
    ReplayWriter writer;
    Writer out;
    RoundWriter round;
    uint8_t buffer[PARTY_BUFFER_SIZE];
} BufferedReplay;

typedef struct ReplayNames {
    int count;
    char list[MAX_NAMES][REPLAY_NAME_SIZE];
} ReplayNames;

static void add_name(void *context, const char *name) {
    ReplayNames *names = context;
    if (names->count < MAX_NAMES && strlen(name) == REPLAY_NAME_SIZE - 1) {
        memcpy(names->list[names->count++], name, REPLAY_NAME_SIZE);
    }
}

static int compare_newest_first(const void *a, const void *b) {
    return strcmp(b, a);
}

static ReplayNames read_names(const char *folder) {
    ReplayNames names = {0};
    platform_list(folder, add_name, &names);
    qsort(names.list, names.count, sizeof *names.list, compare_newest_first);
    return names;
}

static void list(const char *folder, void (*found)(void *, const char *), void *context) {
    ReplayNames names = read_names(folder);
    for (int i = 0; i < names.count; i++) {
        found(context, names.list[i]);
    }
}

static void *open_store(const char *folder) {
    char *copy = malloc(strlen(folder) + 1);
    return copy ? memcpy(copy, folder, strlen(folder) + 1) : NULL;
}

static void *start(void *store, const RoomState *room, int tick_rate, int seat) {
    BufferedReplay *replay = calloc(1, sizeof *replay);
    if (replay) {
        replay->folder = store;
        replay->started = time(NULL);
        size_t size = room->settings.mode == MODE_PARTY ? PARTY_BUFFER_SIZE : BUFFER_SIZE;
        replay->out = writer_make(replay->buffer, size - END_RESERVE);
        ReplayHeader header = replay_header_make(room, replay->started, tick_rate, seat);
        replay_write_header(&replay->writer, &header, &replay->out);
    }
    return replay;
}

static void add(void *recording, const RoomState *room, const Scene *scene) {
    BufferedReplay *replay = recording;
    ReplayCaptions captions = replay_captions_make(room);
    replay_write_scene(&replay->writer, &captions, scene, &replay->out);
}

static void add_round(void *recording, const RoundFrame *frame) {
    BufferedReplay *replay = recording;
    replay_write_round(&replay->writer, &replay->round, frame, &replay->out);
}

static void save(BufferedReplay *replay) {
    char path[MAX_PATH_BYTES];
    ReplayNames names = read_names(replay->folder);
    for (int i = KEPT_REPLAYS - 1; i < names.count; i++) {
        snprintf(path, sizeof path, "%s/%s", replay->folder, names.list[i]);
        platform_remove(path);
    }
    char date[REPLAY_NAME_SIZE];
    uint32_t tag;
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime(&replay->started));
    platform_random(&tag, sizeof tag);
    snprintf(path, sizeof path, "%s/%s-000-%08x.replay", replay->folder, date, (unsigned)tag);
    replay->out.capacity += END_RESERVE;
    replay_write_end(&replay->out);
    PlatformError error = platform_save(path, replay->buffer, replay->out.size);
    if (error) {
        log_write(LOG_WARNING, "replays", "cannot save %s: %s", path, platform_error_text(error));
    }
}

static void finish(void *recording) {
    BufferedReplay *replay = recording;
    if (replay->writer.scene_count > 0) {
        save(replay);
    }
    free(replay);
}

const ReplayStorage SAVED_REPLAYS = {KEPT_REPLAYS, open_store, free,   start,
                                     add,          add_round,  finish, list};
