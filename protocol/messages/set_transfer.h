// The messages that carry a player's own level set to a server, and from there to a guest.
// docs/messages.md describes the exchange.
#pragma once

#include "common/levels/own_set.h"
#include "protocol/codec/schema.h"
#include "protocol/messages/types.h"

enum {
    MAX_UPLOAD_SIZE = 1024 * 1024,
    MAX_SET_PART_SIZE = 8192,
};

typedef struct SetOffer {
    int32_t id;
    char name[SET_NAME_SIZE];
    int32_t mode;
    int32_t size;
} SetOffer;

typedef enum UploadStage {
    UPLOAD_REFUSED,
    UPLOAD_WANTS_MORE,
    UPLOAD_ACCEPTED,
    UPLOAD_STAGE_COUNT,
} UploadStage;

typedef struct UploadStatus {
    int32_t id;
    int32_t stage; // UploadStage
    int32_t received;
    char text[CHAT_SIZE]; // why it is refused
} UploadStatus;

typedef struct SetPartQuery {
    int32_t id, offset, size;
} SetPartQuery;

typedef struct SetPart {
    int32_t id, offset;
    int32_t size;
    uint8_t bytes[MAX_SET_PART_SIZE];
    SetOffer whole; // only from the server; all zeros if the room has no such set
} SetPart;

extern const Schema SET_OFFER_FIELDS[], UPLOAD_PART_FIELDS[], UPLOAD_STATUS_FIELDS[],
    SET_PART_QUERY_FIELDS[], SET_PART_FIELDS[];

SetOffer set_offer_make(const OwnSet *set);
// Up to `size` bytes from `offset`, which is within the set.
void set_part_fill(SetPart *part, const OwnSet *set, int32_t offset, int32_t size);

// Has the settings ask for this set, from its first level. Their mode must suit it.
void room_settings_use_own_set(RoomSettings *settings, const OwnSet *set);
