#include "client/netcode/snapshot_buffer.h"

void snapshot_buffer_start(SnapshotBuffer *buffer, const StreamInfo *stream) {
    buffer->stream = *stream;
    buffer->with_rules = stream->rules_version == RULES_VERSION &&
                         (stream->seat != NO_SEAT || stream->watcher_has_rules) &&
                         stream_seats(stream) >> MAX_SEATS == 0;
    buffer->cropped = false;
    buffer->newest = buffer->acknowledged = NO_SNAPSHOT;
    buffer->received.used = 0;
}

ReceiveStatus snapshot_buffer_receive(SnapshotBuffer *buffer, Reader *fields, Tick keep_from,
                                      SnapshotHeader *header) {
    *header = snapshot_read_header(fields, buffer->newest == NO_SNAPSHOT ? buffer->stream.tick
                                                                         : buffer->newest);
    if (!reader_ok(fields)) {
        return RECEIVE_MALFORMED;
    }
    if (header->stream != buffer->stream.number || header->tick <= buffer->newest) {
        return RECEIVE_IGNORED;
    }
    Tick base_tick = header->tick - header->age;
    const World *base = header->age ? history_at(&buffer->received, base_tick) : NULL;
    if (header->age && (!base || buffer->acknowledged == NO_SNAPSHOT)) {
        buffer->acknowledged = NO_SNAPSHOT;
        return RECEIVE_IGNORED;
    }

    World world;
    SnapshotResult result = snapshot_read_body(fields, header, base, &world,
                                               buffer->with_rules ? &buffer->inputs_applied : NULL);
    buffer->cropped |= result == SNAPSHOT_CROPPED;
    if (result == SNAPSHOT_MALFORMED || (result == SNAPSHOT_WRONG_CHECKSUM && !buffer->cropped)) {
        buffer->acknowledged = NO_SNAPSHOT;
        return result == SNAPSHOT_MALFORMED ? RECEIVE_MALFORMED : RECEIVE_DESYNC;
    }
    // The server's base only moves forward. Until it has one, any recent snapshot may become it.
    Tick oldest_base = base ? base_tick : header->tick - MAX_BASE_AGE;
    history_add(&buffer->received, &world, keep_from < oldest_base ? keep_from : oldest_base);
    buffer->newest = buffer->acknowledged = header->tick;
    return RECEIVE_NEW;
}

const World *snapshot_buffer_newest(const SnapshotBuffer *buffer) {
    return history_at(&buffer->received, buffer->newest);
}
