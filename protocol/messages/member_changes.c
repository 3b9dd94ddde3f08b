#include "protocol/messages/member_changes.h"

#include <string.h>

static bool member_equal(const MemberInfo *a, const MemberInfo *b) {
    return a->id == b->id && strcmp(a->name, b->name) == 0 && a->kind == b->kind &&
           a->seat == b->seat && a->ready == b->ready && a->ping_ms == b->ping_ms &&
           a->local_player == b->local_player && a->shares_with == b->shares_with &&
           a->queue_place == b->queue_place && a->wins == b->wins;
}

bool member_changes_find(const MemberInfo *before, int before_count, const RoomState *after,
                         MemberChanges *changes) {
    const MemberInfo *kept[ROOM_MEMBERS];
    int kept_count = 0;
    changes->gone_count = changes->row_count = 0;
    changes->member_count = after->member_count;
    for (const MemberInfo *member = before; member < before + before_count; member++) {
        if (member->id == 0 || room_state_member(after, member->id)) {
            kept[kept_count++] = member;
        } else {
            changes->gone[changes->gone_count++] = member->id;
        }
    }
    for (int i = 0; i < after->member_count; i++) {
        if (i >= kept_count || !member_equal(kept[i], &after->members[i])) {
            changes->rows[changes->row_count++] = (MemberChange){i, after->members[i]};
        }
    }
    return changes->gone_count > 0 || changes->row_count > 0 || before_count != after->member_count;
}

bool member_changes_apply(const MemberChanges *changes, RoomState *room) {
    for (int i = 0; i < changes->gone_count; i++) {
        const MemberInfo *gone = room_state_member(room, changes->gone[i]);
        if (!gone) {
            return false;
        }
        ptrdiff_t index = gone - room->members;
        room->member_count--;
        memmove(room->members + index, gone + 1, (room->member_count - index) * sizeof *gone);
    }
    for (const MemberChange *row = changes->rows; row < changes->rows + changes->row_count; row++) {
        if (row->index > room->member_count) {
            return false;
        }
        room->member_count += row->index == room->member_count;
        room->members[row->index] = row->member;
    }
    if (changes->member_count > room->member_count) {
        return false;
    }
    room->member_count = changes->member_count;
    return true;
}
