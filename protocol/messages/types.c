#include "protocol/messages/types.h"

#include "common/ai/brain.h"
#include "common/game/modes.h"
#include "protocol/messages/messages.h"

RoomSettings room_settings_default(Mode mode) {
    return (RoomSettings){
        .mode = mode,
        .seats = mode_info(mode)->default_seats,
        .difficulty = DIFFICULTY_NORMAL,
        .bot_strength = STRENGTH_MEDIUM,
    };
}

const MemberInfo *room_state_seated(const RoomState *room, int seat) {
    for (int i = 0; i < room->member_count && seat != NO_SEAT; i++) {
        if (room->members[i].seat == seat) {
            return &room->members[i];
        }
    }
    return NULL;
}

const MemberInfo *room_state_member(const RoomState *room, int32_t id) {
    for (int i = 0; i < room->member_count && id != 0; i++) {
        if (room->members[i].id == id) {
            return &room->members[i];
        }
    }
    return NULL;
}

bool server_status_read(const uint8_t *bytes, size_t size, ServerStatus *status) {
    Unpacker unpacker;
    if (!unpacker_init(&unpacker)) {
        return false;
    }
    Reader fields;
    MessageBody body;
    bool valid = unpack_array(&unpacker, bytes, size, &(size_t){0}, &fields) &&
                 message_read_type(&fields) == MESSAGE_STATUS &&
                 message_read_body(&fields, MESSAGE_STATUS, &body);
    if (valid) {
        *status = body.status;
    }
    unpacker_destroy(&unpacker);
    return valid;
}
