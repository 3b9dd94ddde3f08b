#include "protocol/messages/set_transfer.h"

#include <string.h>

#define ID_FIELD(Type) INT_FIELD(Type, id, 1, INT32_MAX)
#define PART_FIELDS                                                                                \
    ID_FIELD(SetPart), COUNT_FIELD(SetPart, offset), DATA_FIELD(SetPart, bytes, size)

const Schema SET_OFFER_FIELDS[] = {
    COUNT_FIELD(SetOffer, id),
    TEXT_FIELD(SetOffer, name),
    CODE_FIELD(SetOffer, mode, MODE_COUNT),
    COUNT_FIELD(SetOffer, size),
    END_OF_FIELDS,
};

const Schema UPLOAD_PART_FIELDS[] = {PART_FIELDS, END_OF_FIELDS};

const Schema UPLOAD_STATUS_FIELDS[] = {
    ID_FIELD(UploadStatus),
    CODE_FIELD(UploadStatus, stage, UPLOAD_STAGE_COUNT),
    COUNT_FIELD(UploadStatus, received),
    TEXT_FIELD(UploadStatus, text),
    END_OF_FIELDS,
};

const Schema SET_PART_QUERY_FIELDS[] = {
    ID_FIELD(SetPartQuery),
    COUNT_FIELD(SetPartQuery, offset),
    INT_FIELD(SetPartQuery, size, 1, MAX_SET_PART_SIZE),
    END_OF_FIELDS,
};

const Schema SET_PART_FIELDS[] = {PART_FIELDS, RECORD_FIELD(SetPart, whole, SET_OFFER_FIELDS),
                                  END_OF_FIELDS};

SetOffer set_offer_make(const OwnSet *set) {
    SetOffer offer = {.id = set->id, .mode = set->mode, .size = (int32_t)set->size};
    memcpy(offer.name, set->name, sizeof offer.name);
    return offer;
}

void set_part_fill(SetPart *part, const OwnSet *set, int32_t offset, int32_t size) {
    assert(offset >= 0 && (size_t)offset <= set->size && size <= MAX_SET_PART_SIZE);
    part->id = set->id;
    part->offset = offset;
    part->size = fixed_min(size, (int32_t)set->size - offset);
    memcpy(part->bytes, set->text + offset, (size_t)part->size);
    part->whole = set_offer_make(set);
}

void room_settings_use_own_set(RoomSettings *settings, const OwnSet *set) {
    settings->own_set = set->id;
    memcpy(settings->set, set->name, sizeof settings->set);
    settings->run_kind = RUN_SET;
    settings->first_level = 0;
}
