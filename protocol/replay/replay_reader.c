// Each scene depends on the one before, so the pass that checks the file leaves bookmarks to seek
// from. The file itself needs no index, and so loses nothing but its tail when it is cut off.
#include "protocol/replay/replay_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "protocol/snapshot/scene_delta.h"
#include "protocol/snapshot/stream.h"

enum {
    BOOKMARKS = 256,
    LAST_TICK = INT32_MAX / 2,
};

// The start of the year 10000.
#define LATEST_DATE INT64_C(253402300800)

// A place in the file, just after a scene.
typedef struct Cursor {
    size_t offset;
    bool has_scene;
    Scene scene;
    ReplayCaptions captions;
} Cursor;

struct Replay {
    const uint8_t *bytes;
    size_t size;
    Unpacker unpacker;
    ReplayInfo info;
    Cursor cursor; // at `moment.to`
    ReplayMoment moment;
    int bookmark_count;
    Cursor bookmarks[BOOKMARKS];
};

typedef enum Step {
    STEP_SCENE,
    STEP_END,
    STEP_FAULT,
} Step;

static void read_clean_text(Reader *from, char *text, size_t capacity) {
    size_t size;
    const uint8_t *bytes = read_bytes(from, &size);
    text_clean(text, capacity, bytes, size);
}

static void read_captions(Reader *from, ReplayCaptions *captions) {
    *captions = (ReplayCaptions){0};
    Reader fields = read_array(from);
    read_clean_text(&fields, captions->level_title, sizeof captions->level_title);
    read_clean_text(&fields, captions->level_author, sizeof captions->level_author);
    Reader seats = read_array(&fields);
    for (int seat = 0; seat < SCENE_PLAYERS && seats.left > 0; seat++) {
        Reader member = read_array(&seats);
        read_clean_text(&member, captions->names[seat], SHOWN_NAME_SIZE);
        captions->kinds[seat] = (uint8_t)read_int(&member, 0, UINT8_MAX);
    }
}

static bool unpack_record(Unpacker *unpacker, const uint8_t *bytes, size_t size, size_t *offset,
                          Reader *fields) {
    size_t limit = *offset + MAX_REPLAY_RECORD;
    return unpack_array(unpacker, bytes, size < limit ? size : limit, offset, fields);
}

static bool refuse(char error[REPLAY_ERROR_SIZE], const char *cause) {
    snprintf(error, REPLAY_ERROR_SIZE, "%s", cause);
    return false;
}

// The magic word follows the one byte that opens an array of up to 15, and the one that opens text.
static bool starts_as_replay(const uint8_t *bytes, size_t size) {
    size_t length = strlen(REPLAY_MAGIC);
    return size >= 2 + length && memcmp(bytes + 2, REPLAY_MAGIC, length) == 0;
}

static bool read_header(Unpacker *unpacker, const uint8_t *bytes, size_t size, size_t *offset,
                        ReplayHeader *header, char error[REPLAY_ERROR_SIZE]) {
    if (!starts_as_replay(bytes, size)) {
        return refuse(error, size == 0 ? "the file is empty" : "it is not a Breakout replay");
    }
    Reader fields;
    if (!unpack_record(unpacker, bytes, size, offset, &fields)) {
        return refuse(error, "its header is cut off or damaged");
    }
    read_skip(&fields);
    int version = (int)read_int(&fields, 1, INT32_MAX);
    if (version > REPLAY_VERSION) {
        snprintf(error, REPLAY_ERROR_SIZE, "its format is version %d, which needs a newer Breakout",
                 version);
        return false;
    }
    *header = (ReplayHeader){0};
    header->started = read_int(&fields, 0, LATEST_DATE);
    header->tick_rate = (int)read_int(&fields, 1, MAX_TICK_RATE);
    int64_t seat = read_int(&fields, NO_SEAT, INT32_MAX);
    header->seat = seat < SCENE_PLAYERS ? (int)seat : NO_SEAT;
    header->mode = (int)read_int(&fields, 0, INT32_MAX);
    read_clean_text(&fields, header->set, sizeof header->set);
    header->level_count = (int)read_int(&fields, 0, INT32_MAX);
    read_clean_text(&fields, header->paddle_rule, sizeof header->paddle_rule);
    read_captions(&fields, &header->captions);
    return reader_ok(&fields) || refuse(error, "its header is damaged");
}

bool replay_read_header(const uint8_t *bytes, size_t size, ReplayHeader *header,
                        char error[REPLAY_ERROR_SIZE]) {
    Unpacker unpacker;
    if (!unpacker_init(&unpacker)) {
        return refuse(error, "out of memory");
    }
    size_t offset = 0;
    bool ok = read_header(&unpacker, bytes, size, &offset, header, error);
    unpacker_destroy(&unpacker);
    return ok;
}

static bool read_scene(Reader *fields, Cursor *cursor) {
    Tick tick = (Tick)read_int(fields, cursor->scene.tick + cursor->has_scene, LAST_TICK);
    // A later release may record more rows than fit here, and the checksum covers those too.
    bool is_whole = scene_delta_read(fields, &cursor->scene, tick);
    uint32_t checksum = (uint32_t)read_int(fields, 0, UINT32_MAX);
    cursor->has_scene = true;
    return reader_ok(fields) && scene_is_valid(&cursor->scene) &&
           (!is_whole || checksum == scene_checksum(&cursor->scene));
}

// After a fault the cursor's offset is that of the bad record, and the rest of it is spoilt.
static Step read_next_scene(Replay *replay, Cursor *cursor) {
    for (;;) {
        size_t next = cursor->offset;
        Reader fields;
        if (!unpack_record(&replay->unpacker, replay->bytes, replay->size, &next, &fields)) {
            return STEP_FAULT;
        }
        int64_t type = read_int(&fields, 0, INT32_MAX);
        if (type == RECORD_CAPTIONS) {
            read_captions(&fields, &cursor->captions);
        }
        if (!reader_ok(&fields) || (type == RECORD_SCENE && !read_scene(&fields, cursor))) {
            return STEP_FAULT;
        }
        if (type == RECORD_END) {
            return next == replay->size ? STEP_END : STEP_FAULT;
        }
        cursor->offset = next;
        if (type == RECORD_SCENE) {
            return STEP_SCENE;
        }
    }
}

// A crash leaves no end mark, part of one record at most, and on some file systems a run of zeros.
static bool is_cut_at(Replay *replay, size_t offset) {
    uint8_t mark[16];
    Writer end = writer_make(mark, sizeof mark);
    replay_write_end(&end);
    if (memcmp(replay->bytes + replay->size - end.size, mark, end.size) == 0) {
        return false;
    }
    size_t size = replay->size;
    while (size > offset && replay->bytes[size - 1] == 0) {
        size--;
    }
    Reader fields;
    return size - offset < MAX_REPLAY_RECORD &&
           !unpack_record(&replay->unpacker, replay->bytes, size, &offset, &fields);
}

static void note_scene(Replay *replay, const Cursor *cursor) {
    if (replay->info.scene_count++ == 0) {
        replay->info.first = cursor->scene.tick;
    }
    replay->info.last = cursor->scene.tick;
    if (replay->bookmark_count < BOOKMARKS &&
        cursor->offset >= replay->bookmark_count * (replay->size / BOOKMARKS)) {
        replay->bookmarks[replay->bookmark_count++] = *cursor;
    }
}

static bool check_and_index(Replay *replay, char error[REPLAY_ERROR_SIZE]) {
    ReplayInfo *info = &replay->info;
    Cursor cursor = {.scene = EMPTY_SCENE};
    if (!read_header(&replay->unpacker, replay->bytes, replay->size, &cursor.offset, &info->header,
                     error)) {
        return false;
    }
    cursor.captions = info->header.captions;
    Step step;
    while ((step = read_next_scene(replay, &cursor)) == STEP_SCENE) {
        if (info->scene_count == MAX_REPLAY_SCENES) {
            snprintf(error, REPLAY_ERROR_SIZE, "it holds more than %d scenes", MAX_REPLAY_SCENES);
            return false;
        }
        note_scene(replay, &cursor);
    }
    info->is_cut = step == STEP_FAULT;
    if (info->is_cut && !is_cut_at(replay, cursor.offset)) {
        snprintf(error, REPLAY_ERROR_SIZE, "it is damaged at byte %zu", cursor.offset);
        return false;
    }
    return info->scene_count > 0 || refuse(error, "it ends before its first scene");
}

static void advance(Replay *replay) {
    replay->moment.from = replay->cursor.scene;
    replay->moment.captions = replay->cursor.captions;
    if (replay->cursor.scene.tick < replay->info.last) {
        read_next_scene(replay, &replay->cursor);
    }
    replay->moment.to = replay->cursor.scene;
}

Replay *replay_open(const uint8_t *bytes, size_t size, char error[REPLAY_ERROR_SIZE]) {
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay || !unpacker_init(&replay->unpacker)) {
        free(replay);
        refuse(error, "out of memory");
        return NULL;
    }
    replay->bytes = bytes;
    replay->size = size;
    if (!check_and_index(replay, error)) {
        replay_close(replay);
        return NULL;
    }
    replay->cursor = replay->bookmarks[0];
    advance(replay);
    return replay;
}

void replay_close(Replay *replay) {
    if (replay) {
        unpacker_destroy(&replay->unpacker);
        free(replay);
    }
}

const ReplayInfo *replay_info(const Replay *replay) {
    return &replay->info;
}

const ReplayMoment *replay_seek(Replay *replay, Tick tick) {
    const Cursor *bookmark = &replay->bookmarks[replay->bookmark_count - 1];
    while (bookmark > replay->bookmarks && bookmark->scene.tick > tick) {
        bookmark--;
    }
    ReplayMoment *moment = &replay->moment;
    if (tick < moment->from.tick || bookmark->scene.tick > moment->to.tick) {
        replay->cursor = *bookmark;
        advance(replay);
    }
    while (tick >= moment->to.tick && moment->from.tick < replay->info.last) {
        advance(replay);
    }
    return moment;
}
