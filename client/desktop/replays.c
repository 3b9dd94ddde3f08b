#include "client/desktop/replays.h"

#include "protocol/io/replay_folder.h"
#include "protocol/io/replay_store.h"

#include <stdlib.h>

enum {
    KEPT_REPLAYS = 30,
    KEPT_BYTES = 200 << 20,
};

static void *open_store(const char *folder) {
    ReplayStore *store;
    int error = replay_store_open(folder, (ReplayLimits){KEPT_BYTES, KEPT_REPLAYS}, &store);
    if (error) {
        log_write(LOG_WARNING, "replays", "cannot keep replays in %s: %s", folder,
                  uv_strerror(error));
    }
    return store;
}

static void close_store(void *store) {
    replay_store_close(store);
}

static void *start(void *store, const RoomState *room, int tick_rate, int seat) {
    return recording_start(store, room, tick_rate, seat);
}

static void add(void *recording, const RoomState *room, const Scene *scene) {
    recording_add(recording, room, scene);
}

static void add_round(void *recording, const RoundFrame *frame) {
    recording_add_round(recording, frame);
}

static void finish(void *recording) {
    recording_finish(recording);
}

// Files that the player copied in come last.
static void list(const char *folder, void (*found)(void *, const char *), void *context) {
    ReplayFiles replays = replay_folder_list(folder);
    for (int i = replays.count - 1; i >= 0; i--) {
        found(context, replays.files[i].name);
    }
    free(replays.files);
}

const ReplayStorage REPLAY_FILES = {KEPT_REPLAYS, open_store, close_store, start,
                                    add,          add_round,  finish,      list};
