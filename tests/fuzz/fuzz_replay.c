// Any bytes as a replay: what opens must give valid scenes, wherever it is sought.
//
// Changed scenes rarely keep their checksums, so they are also recorded afresh and watched again.
#include <stdlib.h>

#include "client/core/blend.h"
#include "client/core/cues.h"
#include "protocol/replay_reader.h"
#include "protocol/scene_delta.h"

enum {
    SEEKS = 24,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void watch(const uint8_t *bytes, size_t size) {
    char error[REPLAY_ERROR_SIZE] = "";
    Replay *replay = replay_open(bytes, size, error);
    if (!replay) {
        if (!error[0]) {
            abort();
        }
        return;
    }
    const ReplayInfo *info = replay_info(replay);
    static View view;
    CueTracker tracker = {0};
    for (int i = 0; i <= SEEKS; i++) {
        double share = (double)(i % 3 == 2 ? SEEKS - i : i) / SEEKS;
        double time = info->first + share * (info->last - info->first);
        const ReplayMoment *moment = replay_seek(replay, (Tick)time);
        if (!scene_is_valid(&moment->from) || moment->from.tick > time || moment->to.tick < time) {
            abort();
        }
        blend_scenes(&moment->from, &moment->to, time, &view.scene);
        view.seat = info->header.seat;
        view.tick_rate = info->header.tick_rate;
        cues_track(&tracker, &view);
    }
    replay_close(replay);
}

static void record_afresh(const uint8_t *bytes, size_t size, Writer *out) {
    Unpacker unpacker;
    if (!unpacker_init(&unpacker)) {
        return;
    }
    ReplayHeader header = {.tick_rate = TICK_RATE};
    ReplayWriter writer;
    replay_write_header(&writer, &header, out);
    Scene scene = EMPTY_SCENE;
    Reader fields;
    for (size_t offset = 0; unpack_array(&unpacker, bytes, size, &offset, &fields);) {
        read_skip(&fields);
        scene_delta_read(&fields, &scene, (Tick)read_int(&fields, 0, UINT16_MAX));
        if (reader_ok(&fields) && scene_is_valid(&scene)) {
            replay_write_scene(&writer, &header.captions, &scene, out);
        } else {
            scene = writer.scene;
        }
    }
    unpacker_destroy(&unpacker);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static uint8_t rewritten[1 << 18];
    Writer out = writer_make(rewritten, sizeof rewritten);
    watch(bytes, size);
    record_afresh(bytes, size, &out);
    watch(rewritten, out.size);
    return 0;
}
