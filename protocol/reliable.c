#include "protocol/reliable.h"

#include <stdlib.h>
#include <string.h>

#define RESEND_MARGIN MILLISECONDS(40)
#define LONGEST_BACKOFF SECONDS(1)

enum { ENDS_MESSAGE_OFFSET = 2, QUICK_ATTEMPTS = 3 };

static Segment *segment_create(size_t size) {
    Segment *segment = calloc(1, sizeof *segment + size);
    if (segment != NULL) {
        segment->size = size;
    }
    return segment;
}

// How far a segment is past `sequence`, around the wrap: 0x8000 or more means before it.
static uint16_t distance_from(uint16_t sequence, const uint8_t *payload) {
    return (uint16_t)(load_u16(payload) - sequence);
}

bool outbox_add(Outbox *outbox, const uint8_t *message, size_t size) {
    while (size > 0) {
        size_t length = size < SEGMENT_DATA_SIZE ? size : SEGMENT_DATA_SIZE;
        size_t cost = sizeof(Segment) + SEGMENT_HEADER_SIZE + length;
        if (outbox->backlog + cost > MAX_RELIABLE_BACKLOG) {
            return false;
        }
        Segment *segment = segment_create(SEGMENT_HEADER_SIZE + length);
        if (segment == NULL) {
            return false;
        }
        store_u16(segment->payload, outbox->next_sequence++);
        segment->payload[ENDS_MESSAGE_OFFSET] = length == size;
        memcpy(segment->payload + SEGMENT_HEADER_SIZE, message, length);

        *(outbox->last != NULL ? &outbox->last->next : &outbox->first) = segment;
        outbox->last = segment;
        outbox->backlog += cost;
        message += length;
        size -= length;
    }
    return true;
}

static bool in_window(const Outbox *outbox, const Segment *segment) {
    return segment != NULL &&
           distance_from(load_u16(outbox->first->payload), segment->payload) < RELIABLE_WINDOW;
}

// The first few losses are taken for bad luck, and later ones for a path that needs a rest.
static Micros resend_delay(int attempts, Micros round_trip) {
    Micros delay = round_trip + round_trip / 4 + RESEND_MARGIN;
    for (int i = QUICK_ATTEMPTS; i < attempts && delay < LONGEST_BACKOFF; i++) {
        delay = earlier_of(2 * delay, LONGEST_BACKOFF);
    }
    return delay;
}

const Segment *outbox_take_due(Outbox *outbox, Micros now, Micros round_trip) {
    for (Segment *segment = outbox->first; in_window(outbox, segment); segment = segment->next) {
        if (segment->resend_at <= now) {
            segment->attempts++;
            segment->resend_at = now + resend_delay(segment->attempts, round_trip);
            return segment;
        }
    }
    return NULL;
}

Micros outbox_deadline(const Outbox *outbox) {
    Micros deadline = NEVER;
    for (Segment *segment = outbox->first; in_window(outbox, segment); segment = segment->next) {
        deadline = earlier_of(deadline, segment->resend_at);
    }
    return deadline;
}

static bool is_acknowledged(const Segment *segment, const uint8_t ack[ACK_SIZE]) {
    uint16_t distance = distance_from(load_u16(ack), segment->payload);
    return distance >= 0x8000 || (distance < RELIABLE_WINDOW && load_u32(ack + 2) >> distance & 1);
}

void outbox_acknowledge(Outbox *outbox, const uint8_t ack[ACK_SIZE]) {
    Segment *kept = NULL;
    Segment **place = &outbox->first;
    while (*place != NULL && (*place)->attempts > 0) {
        Segment *segment = *place;
        if (is_acknowledged(segment, ack)) {
            *place = segment->next;
            outbox->backlog -= sizeof *segment + segment->size;
            free(segment);
        } else {
            kept = segment;
            place = &segment->next;
        }
    }
    if (*place == NULL) {
        outbox->last = kept;
    }
}

void outbox_destroy(Outbox *outbox) {
    while (outbox->first != NULL) {
        Segment *segment = outbox->first;
        outbox->first = segment->next;
        free(segment);
    }
    *outbox = (Outbox){0};
}

void inbox_add(Inbox *inbox, const uint8_t *payload, size_t size) {
    if (size <= SEGMENT_HEADER_SIZE ||
        distance_from(inbox->next_sequence, payload) >= RELIABLE_WINDOW) {
        return;
    }
    Segment **place = &inbox->waiting[load_u16(payload) % RELIABLE_WINDOW];
    if (*place == NULL) {
        *place = segment_create(size);
        if (*place != NULL) {
            memcpy((*place)->payload, payload, size);
        }
    }
}

static bool is_waiting(const Inbox *inbox, int distance) {
    return distance < RELIABLE_WINDOW &&
           inbox->waiting[(inbox->next_sequence + distance) % RELIABLE_WINDOW] != NULL;
}

void inbox_write_ack(const Inbox *inbox, uint8_t ack[ACK_SIZE]) {
    int in_order = 0;
    while (is_waiting(inbox, in_order)) {
        in_order++;
    }
    uint32_t bits = 0;
    for (int bit = 0; bit < RELIABLE_WINDOW; bit++) {
        bits |= (uint32_t)is_waiting(inbox, in_order + bit) << bit;
    }
    store_u16(ack, (uint16_t)(inbox->next_sequence + in_order));
    store_u32(ack + 2, bits);
}

InboxResult inbox_next(Inbox *inbox) {
    while (is_waiting(inbox, 0)) {
        Segment **place = &inbox->waiting[inbox->next_sequence % RELIABLE_WINDOW];
        size_t length = (*place)->size - SEGMENT_HEADER_SIZE;
        size_t size = inbox->size + length;
        uint8_t *message = size <= MAX_RELIABLE_SIZE ? realloc(inbox->message, size) : NULL;
        if (message == NULL) {
            return INBOX_TOO_LARGE;
        }
        memcpy(message + inbox->size, (*place)->payload + SEGMENT_HEADER_SIZE, length);
        inbox->message = message;
        inbox->size = size;
        inbox->next_sequence++;

        bool complete = (*place)->payload[ENDS_MESSAGE_OFFSET] & 1;
        free(*place);
        *place = NULL;
        if (complete) {
            return INBOX_MESSAGE;
        }
    }
    return INBOX_EMPTY;
}

void inbox_release(Inbox *inbox) {
    free(inbox->message);
    inbox->message = NULL;
    inbox->size = 0;
}

void inbox_destroy(Inbox *inbox) {
    for (int i = 0; i < RELIABLE_WINDOW; i++) {
        free(inbox->waiting[i]);
    }
    free(inbox->message);
    *inbox = (Inbox){0};
}
