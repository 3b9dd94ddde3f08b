// A replay: the scenes of one match as a stream of msgpack arrays. It holds no input and no rules,
// so it plays the same in any later release. docs/replays.md defines the format.
//
// This is the writing half, and what both halves share. replay_reader.h is the other.
#pragma once

#include "protocol/codec/pack.h"
#include "protocol/messages/types.h"
#include "protocol/snapshot/stream.h"

#define REPLAY_MAGIC "breakout-replay"
#define REPLAY_END_MARK "end"

enum {
    // Only a party needs the second version, so older releases can still play the other modes.
    REPLAY_VERSION = 1,
    PARTY_REPLAY_VERSION = 2,
    MAX_REPLAY_SIZE = 64 * 1024 * 1024,
    MAX_REPLAY_SCENES = 4 * 3600 * 30, // four hours, at the rate that release 1.0 recorded
    MAX_REPLAY_RECORD = 16 * 1024,
};

// These numbers are in files: add to the end.
typedef enum RecordType {
    RECORD_SCENE,
    RECORD_CAPTIONS,
    RECORD_END,
    // A party has these, and no RECORD_SCENE; see round.h.
    RECORD_BOARDS,
    RECORD_BOARD_SCENE,
    RECORD_PLACE,
    RECORD_FRAME,
} RecordType;

// The words that go with the scenes. They change as players come and go, and with each level.
typedef struct ReplayCaptions {
    char level_title[LEVEL_TEXT_SIZE];
    char level_author[LEVEL_TEXT_SIZE];
    char names[SCENE_PLAYERS][SHOWN_NAME_SIZE];
    uint8_t kinds[SCENE_PLAYERS]; // MemberKind
} ReplayCaptions;

typedef struct ReplayHeader {
    int64_t started; // seconds since 1970, UTC
    int tick_rate;
    int seat; // of the player who recorded it, or NO_SEAT
    int mode; // Mode
    char set[SET_NAME_SIZE];
    int level_count;
    char paddle_rule[RULE_TEXT_SIZE];
    ReplayCaptions captions; // at the start
} ReplayHeader;

// A replay may be passed around, so neither of these takes the room's code.
ReplayHeader replay_header_make(const RoomState *room, int64_t started, int tick_rate, int seat);
ReplayCaptions replay_captions_make(const RoomState *room);

// What the next record is written against.
typedef struct ReplayWriter {
    Scene scene;
    ReplayCaptions captions;
    int scene_count;
    size_t size;
} ReplayWriter;

void replay_write_header(ReplayWriter *writer, const ReplayHeader *header, Writer *out);

// False, with nothing written, if the scene is no later than the one before, the replay is at its
// limit, or `out` is too full. The replay stays valid without it.
bool replay_write_scene(ReplayWriter *writer, const ReplayCaptions *captions, const Scene *scene,
                        Writer *out);

// The last three fields of a scene's record.
void replay_write_change(Writer *out, const Scene *before, const Scene *scene);

void replay_write_end(Writer *out);
