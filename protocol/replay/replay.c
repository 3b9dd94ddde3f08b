#include "protocol/replay/replay.h"

#include <string.h>

#include "protocol/snapshot/scene_delta.h"

// Text is copied with strncpy for the zeros that it pads with: captions are compared as bytes.
ReplayCaptions replay_captions_make(const RoomState *room) {
    ReplayCaptions captions = {0};
    strncpy(captions.level_title, room->level_title, sizeof captions.level_title);
    strncpy(captions.level_author, room->level_author, sizeof captions.level_author);
    // In a party everyone has seat 0, and the first few names stand for them all.
    bool is_party = room->settings.mode == MODE_PARTY;
    for (int i = 0, named = 0; i < room->member_count && named < SCENE_PLAYERS; i++) {
        const MemberInfo *member = &room->members[i];
        if (member->seat != NO_SEAT) {
            int seat = is_party ? named++ : member->seat;
            strncpy(captions.names[seat], member->name, SHOWN_NAME_SIZE);
            captions.kinds[seat] = (uint8_t)member->kind;
        }
    }
    return captions;
}

ReplayHeader replay_header_make(const RoomState *room, int64_t started, int tick_rate, int seat) {
    ReplayHeader header = {
        .started = started,
        .tick_rate = tick_rate,
        .seat = seat,
        .mode = room->settings.mode,
        .level_count = room->level_count,
        .captions = replay_captions_make(room),
    };
    memcpy(header.set, room->settings.set, sizeof header.set);
    memcpy(header.paddle_rule, room->settings.paddle_rule, sizeof header.paddle_rule);
    return header;
}

static void write_captions(Writer *out, const ReplayCaptions *captions) {
    int seats = SCENE_PLAYERS;
    while (seats > 0 && !captions->names[seats - 1][0]) {
        seats--;
    }
    write_array(out, 3);
    write_text(out, captions->level_title);
    write_text(out, captions->level_author);
    write_array(out, seats);
    for (int seat = 0; seat < seats; seat++) {
        write_array(out, 2);
        write_text(out, captions->names[seat]);
        write_int(out, captions->kinds[seat]);
    }
}

void replay_write_header(ReplayWriter *writer, const ReplayHeader *header, Writer *out) {
    size_t start = out->size;
    write_array(out, 10);
    write_text(out, REPLAY_MAGIC);
    write_int(out, header->mode == MODE_PARTY ? PARTY_REPLAY_VERSION : REPLAY_VERSION);
    write_int(out, header->started);
    write_int(out, header->tick_rate);
    write_int(out, header->seat);
    write_int(out, header->mode);
    write_text(out, header->set);
    write_int(out, header->level_count);
    write_text(out, header->paddle_rule);
    write_captions(out, &header->captions);
    *writer = (ReplayWriter){EMPTY_SCENE, header->captions, .size = out->size - start};
}

void replay_write_change(Writer *out, const Scene *before, const Scene *scene) {
    write_int(out, scene->tick);
    scene_delta_write(out, before, scene, true);
    write_int(out, scene_checksum(scene));
}

bool replay_write_scene(ReplayWriter *writer, const ReplayCaptions *captions, const Scene *scene,
                        Writer *out) {
    if ((writer->scene_count > 0 && scene->tick <= writer->scene.tick) ||
        writer->scene_count == MAX_REPLAY_SCENES ||
        writer->size > MAX_REPLAY_SIZE - 2 * MAX_REPLAY_RECORD) {
        return false;
    }
    Writer draft = *out;
    if (memcmp(captions, &writer->captions, sizeof *captions) != 0) {
        write_array(&draft, 2);
        write_int(&draft, RECORD_CAPTIONS);
        write_captions(&draft, captions);
    }
    write_array(&draft, 4);
    write_int(&draft, RECORD_SCENE);
    replay_write_change(&draft, &writer->scene, scene);
    if (draft.overflowed) {
        return false;
    }
    writer->scene = *scene;
    writer->captions = *captions;
    writer->scene_count++;
    writer->size += draft.size - out->size;
    *out = draft;
    return true;
}

void replay_write_end(Writer *out) {
    write_array(out, 2);
    write_int(out, RECORD_END);
    write_text(out, REPLAY_END_MARK);
}
