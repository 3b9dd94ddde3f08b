// How a room's list of members differs from the one that a client was last sent. One player's ping
// then costs a row, and not the whole room.
#pragma once

#include "protocol/messages/types.h"

typedef struct MemberChange {
    int32_t index; // in the new list
    MemberInfo member;
} MemberChange;

// They apply in this order.
typedef struct MemberChanges {
    int32_t gone_count;
    int32_t gone[ROOM_MEMBERS]; // the ids of those who have left; later rows move up
    int32_t row_count;
    MemberChange rows[ROOM_MEMBERS];
    int32_t member_count; // the length of the new list
} MemberChanges;

// Returns whether there are any.
bool member_changes_find(const MemberInfo *before, int before_count, const RoomState *after,
                         MemberChanges *changes);
// False if they do not fit this list, and `room` is then of no use.
bool member_changes_apply(const MemberChanges *changes, RoomState *room);
