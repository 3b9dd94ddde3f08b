#include "client/netcode/snapshot_buffer.h"

void inbox_start(Inbox *inbox, const StreamInfo *stream) {
    inbox->stream = *stream;
    inbox->with_rules = stream->rules_version == RULES_VERSION && stream->seat != NO_SEAT &&
                        stream->seat < MAX_SEATS;
    inbox->cropped = false;
    inbox->newest = inbox->acknowledged = NO_SNAPSHOT;
    inbox->received.used = 0;
}

Receipt inbox_receive(Inbox *inbox, Reader *fields, Tick keep_from, SnapshotHeader *header) {
    *header = snapshot_read_header(fields, inbox->newest == NO_SNAPSHOT ? inbox->stream.tick
                                                                        : inbox->newest);
    if (!reader_ok(fields)) {
        return RECEIPT_MALFORMED;
    }
    if (header->stream != inbox->stream.number || header->tick <= inbox->newest) {
        return RECEIPT_USELESS;
    }
    Tick base_tick = header->tick - header->age;
    const World *base = header->age ? history_at(&inbox->received, base_tick) : NULL;
    if (header->age && (!base || inbox->acknowledged == NO_SNAPSHOT)) {
        inbox->acknowledged = NO_SNAPSHOT;
        return RECEIPT_USELESS;
    }

    World world;
    SnapshotResult result =
        snapshot_read_body(fields, header, base, &world, inbox->with_rules ? &inbox->trail : NULL);
    inbox->cropped |= result == SNAPSHOT_CROPPED;
    if (result == SNAPSHOT_MALFORMED || (result == SNAPSHOT_WRONG_CHECKSUM && !inbox->cropped)) {
        inbox->acknowledged = NO_SNAPSHOT;
        return result == SNAPSHOT_MALFORMED ? RECEIPT_MALFORMED : RECEIPT_DESYNC;
    }
    // The server's base only moves forward. Until it has one, any recent snapshot may become it.
    Tick oldest_base = base ? base_tick : header->tick - MAX_BASE_AGE;
    history_add(&inbox->received, &world, keep_from < oldest_base ? keep_from : oldest_base);
    inbox->newest = inbox->acknowledged = header->tick;
    return RECEIPT_NEW;
}

const World *inbox_newest(const Inbox *inbox) {
    return history_at(&inbox->received, inbox->newest);
}
