// Each scene depends on the one before, so the pass that checks the file leaves bookmarks to seek
// from. The file itself needs no index, and so loses nothing but its tail when it is cut off.
#include "protocol/replay/replay_reader.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "protocol/snapshot/scene_delta.h"
#include "protocol/snapshot/stream.h"

enum {
    BOOKMARKS = 256,
    BOOKMARKED_SCENES = 2048, // a bookmark has a scene for each board, so a large party gets fewer
    LAST_TICK = INT32_MAX / 2,
    // A board with no newer scene than this, that has not ended, is no longer being recorded.
    STALE_TICKS = TICK_RATE / 2,
};

// The start of the year 10000.
#define LATEST_DATE INT64_C(253402300800)

// A place in the file, just after a scene or a party's frame. What its pointers lead to is its own.
typedef struct Cursor {
    size_t offset;
    Tick tick;
    int scene_count; // so far, with a party's frames
    int newest_board;
    ReplayCaptions captions;
    Scene *scenes;     // one, or one for each board
    RoundState *round; // NULL unless it is a party
} Cursor;

struct Replay {
    const uint8_t *bytes;
    size_t size;
    Unpacker unpacker;
    ReplayInfo info;
    int followed;  // a row of Cursor.scenes
    Cursor cursor; // at `moment.to`
    ReplayMoment moment;
    int bookmark_count, bookmark_limit;
    Cursor bookmarks[BOOKMARKS];
};

typedef enum ReadResult {
    READ_SCENE,
    READ_END,
    READ_FAULT,
} ReadResult;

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
    if (version > PARTY_REPLAY_VERSION) {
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

static int count_scenes(const Replay *replay) {
    return fixed_max(replay->info.boards.count, 1);
}

static bool cursor_create(const Replay *replay, Cursor *cursor) {
    bool is_party = replay->info.boards.count > 0;
    cursor->scenes = calloc(count_scenes(replay), sizeof *cursor->scenes);
    cursor->round = is_party ? calloc(1, sizeof *cursor->round) : NULL;
    return cursor->scenes && (cursor->round || !is_party);
}

static void cursor_destroy(Cursor *cursor) {
    free(cursor->scenes);
    free(cursor->round);
}

static void cursor_copy(const Replay *replay, Cursor *to, const Cursor *from) {
    to->offset = from->offset;
    to->tick = from->tick;
    to->scene_count = from->scene_count;
    to->newest_board = from->newest_board;
    to->captions = from->captions;
    memcpy(to->scenes, from->scenes, count_scenes(replay) * sizeof *to->scenes);
    if (to->round) {
        *to->round = *from->round;
    }
}

static void read_scene(Reader *fields, Tick earliest, Scene *scene) {
    Tick tick = (Tick)read_int(fields, earliest, LAST_TICK);
    // A later release may record more rows than fit here, and the checksum covers those too.
    bool is_whole = scene_delta_read(fields, scene, tick);
    uint32_t checksum = (uint32_t)read_int(fields, 0, UINT32_MAX);
    if (!scene_is_valid(scene) || (is_whole && checksum != scene_checksum(scene))) {
        reader_fail(fields);
    }
}

// Each of these two takes in a record, and returns whether that completes a moment.

static bool read_match_record(Reader *fields, int64_t type, Cursor *cursor) {
    if (type == RECORD_SCENE) {
        read_scene(fields, cursor->tick + (cursor->scene_count++ > 0), cursor->scenes);
        cursor->tick = cursor->scenes->tick;
    }
    return type == RECORD_SCENE;
}

static bool read_party_record(Reader *fields, int64_t type, Cursor *cursor) {
    if (type == RECORD_BOARD_SCENE) {
        cursor->newest_board = (int)read_int(fields, 0, cursor->round->party.count - 1);
        Scene *scene = &cursor->scenes[cursor->newest_board];
        read_scene(fields, scene->tick + 1, scene);
        cursor->scene_count++;
        if (scene->status.mode != MODE_PARTY) {
            reader_fail(fields);
        }
    } else if (type == RECORD_PLACE) {
        round_read_place(fields, cursor->round);
    } else if (type == RECORD_FRAME) {
        round_read_frame(fields, cursor->round);
        cursor->tick = cursor->round->party.tick;
        cursor->scene_count++;
    }
    return type == RECORD_FRAME;
}

// After a fault the cursor's offset is that of the bad record, and the rest of it is spoilt.
static ReadResult read_next_scene(Replay *replay, Cursor *cursor) {
    for (;;) {
        size_t next = cursor->offset;
        Reader fields;
        if (!unpack_record(&replay->unpacker, replay->bytes, replay->size, &next, &fields)) {
            return READ_FAULT;
        }
        int64_t type = read_int(&fields, 0, INT32_MAX);
        if (type == RECORD_CAPTIONS) {
            read_captions(&fields, &cursor->captions);
        }
        bool is_complete = cursor->round ? read_party_record(&fields, type, cursor)
                                         : read_match_record(&fields, type, cursor);
        if (!reader_ok(&fields) || cursor->scene_count > MAX_REPLAY_SCENES) {
            return READ_FAULT;
        }
        if (type == RECORD_END) {
            return next == replay->size ? READ_END : READ_FAULT;
        }
        cursor->offset = next;
        if (is_complete) {
            return READ_SCENE;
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

// False if memory is short.
static bool note_scene(Replay *replay, const Cursor *cursor) {
    if (replay->info.scene_count++ == 0) {
        replay->info.first = cursor->tick;
    }
    replay->info.last = cursor->tick;
    if (replay->bookmark_count == replay->bookmark_limit ||
        cursor->offset < replay->bookmark_count * (replay->size / replay->bookmark_limit)) {
        return true;
    }
    Cursor *bookmark = &replay->bookmarks[replay->bookmark_count++];
    if (!cursor_create(replay, bookmark)) {
        return false;
    }
    cursor_copy(replay, bookmark, cursor);
    return true;
}

// A party's first record says how many boards there are. The offset moves past it if it is sound.
static void read_boards(Replay *replay, size_t *offset) {
    size_t next = *offset;
    Reader fields;
    if (unpack_record(&replay->unpacker, replay->bytes, replay->size, &next, &fields) &&
        read_int(&fields, 0, INT32_MAX) == RECORD_BOARDS) {
        round_read_boards(&fields, &replay->info.boards);
        *offset = reader_ok(&fields) ? next : *offset;
    }
}

static bool start_cursor(Replay *replay, char error[REPLAY_ERROR_SIZE]) {
    ReplayInfo *info = &replay->info;
    Cursor *cursor = &replay->cursor;
    if (!read_header(&replay->unpacker, replay->bytes, replay->size, &cursor->offset, &info->header,
                     error)) {
        return false;
    }
    size_t header_size = cursor->offset;
    if (info->header.mode == MODE_PARTY) {
        read_boards(replay, &cursor->offset);
        if (cursor->offset == header_size) {
            return refuse(error, "its list of boards is cut off or damaged");
        }
    }
    if (!cursor_create(replay, cursor)) {
        return refuse(error, "out of memory");
    }
    if (cursor->round) {
        party_init(&cursor->round->party, info->boards.count, 0);
    }
    cursor->captions = info->header.captions;
    return true;
}

static bool check_and_index(Replay *replay, char error[REPLAY_ERROR_SIZE]) {
    ReplayInfo *info = &replay->info;
    Cursor *cursor = &replay->cursor;
    replay->bookmark_limit = fixed_min(BOOKMARKED_SCENES / count_scenes(replay), BOOKMARKS);
    ReadResult result;
    while ((result = read_next_scene(replay, cursor)) == READ_SCENE) {
        if (!note_scene(replay, cursor)) {
            return refuse(error, "out of memory");
        }
    }
    if (cursor->scene_count > MAX_REPLAY_SCENES) {
        snprintf(error, REPLAY_ERROR_SIZE, "it holds more than %d scenes", MAX_REPLAY_SCENES);
        return false;
    }
    info->is_cut = result == READ_FAULT;
    if (info->is_cut && !is_cut_at(replay, cursor->offset)) {
        snprintf(error, REPLAY_ERROR_SIZE, "it is damaged at byte %zu", cursor->offset);
        return false;
    }
    return info->scene_count > 0 || refuse(error, "it ends before its first scene");
}

static void advance(Replay *replay) {
    Cursor *cursor = &replay->cursor;
    ReplayMoment *moment = &replay->moment;
    const Scene *scene = &cursor->scenes[replay->followed];
    moment->from = *scene;
    moment->from_at = cursor->tick;
    moment->captions = cursor->captions;
    moment->has_scene = scene->field.cols > 0 && (scene->status.phase == PHASE_OVER ||
                                                  cursor->tick - scene->tick <= STALE_TICKS);
    if (cursor->round) {
        moment->newest_board = cursor->newest_board;
        moment->round = *cursor->round;
    }
    if (cursor->tick < replay->info.last) {
        read_next_scene(replay, cursor);
    }
    moment->to = *scene;
    moment->to_at = cursor->tick;
}

static void start_from(Replay *replay, const Cursor *bookmark) {
    cursor_copy(replay, &replay->cursor, bookmark);
    advance(replay);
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
    if (!start_cursor(replay, error) || !check_and_index(replay, error)) {
        replay_close(replay);
        return NULL;
    }
    start_from(replay, &replay->bookmarks[0]);
    return replay;
}

void replay_close(Replay *replay) {
    if (replay) {
        for (int index = 0; index < replay->bookmark_count; index++) {
            cursor_destroy(&replay->bookmarks[index]);
        }
        cursor_destroy(&replay->cursor);
        unpacker_destroy(&replay->unpacker);
        free(replay);
    }
}

const ReplayInfo *replay_info(const Replay *replay) {
    return &replay->info;
}

void replay_follow(Replay *replay, int board) {
    assert(board >= 0 && board < replay->info.boards.count);
    replay->followed = board;
    start_from(replay, &replay->bookmarks[0]);
}

const ReplayMoment *replay_seek(Replay *replay, Tick tick) {
    const Cursor *bookmark = &replay->bookmarks[replay->bookmark_count - 1];
    while (bookmark > replay->bookmarks && bookmark->tick > tick) {
        bookmark--;
    }
    ReplayMoment *moment = &replay->moment;
    if (tick < moment->from_at || bookmark->tick > moment->to_at) {
        start_from(replay, bookmark);
    }
    while (tick >= moment->to_at && moment->from_at < replay->info.last) {
        advance(replay);
    }
    return moment;
}
