#include "protocol/transport/reliable.h"

#include <stdlib.h>
#include <string.h>

#define RESEND_MARGIN MILLISECONDS(40)
#define LONGEST_BACKOFF SECONDS(1)

enum {
    ENDS_MESSAGE_OFFSET = 2,
    QUICK_ATTEMPTS = 3
};

_Static_assert(RELIABLE_WINDOW <= 32, "an ack has a bit for each segment in the window");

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

bool send_queue_add(SendQueue *queue, const uint8_t *message, size_t size) {
    while (size > 0) {
        size_t length = size < SEGMENT_DATA_SIZE ? size : SEGMENT_DATA_SIZE;
        size_t cost = sizeof(Segment) + SEGMENT_HEADER_SIZE + length;
        if (queue->backlog + cost > MAX_RELIABLE_BACKLOG) {
            return false;
        }
        Segment *segment = segment_create(SEGMENT_HEADER_SIZE + length);
        if (segment == NULL) {
            return false;
        }
        store_u16(segment->payload, queue->next_sequence++);
        segment->payload[ENDS_MESSAGE_OFFSET] = length == size;
        memcpy(segment->payload + SEGMENT_HEADER_SIZE, message, length);

        *(queue->last != NULL ? &queue->last->next : &queue->first) = segment;
        queue->last = segment;
        queue->backlog += cost;
        message += length;
        size -= length;
    }
    return true;
}

static bool in_window(const SendQueue *queue, const Segment *segment) {
    return segment != NULL &&
           distance_from(load_u16(queue->first->payload), segment->payload) < RELIABLE_WINDOW;
}

// The first few resends are quick. More losses suggest congestion, so the delay then doubles.
static Micros resend_delay(int attempts, Micros round_trip) {
    Micros delay = round_trip + round_trip / 4 + RESEND_MARGIN;
    for (int i = QUICK_ATTEMPTS; i < attempts && delay < LONGEST_BACKOFF; i++) {
        delay = earlier_of(2 * delay, LONGEST_BACKOFF);
    }
    return delay;
}

const Segment *send_queue_take_due(SendQueue *queue, Micros now, Micros round_trip) {
    for (Segment *segment = queue->first; in_window(queue, segment); segment = segment->next) {
        if (segment->resend_at <= now) {
            segment->attempts++;
            segment->resend_at = now + resend_delay(segment->attempts, round_trip);
            return segment;
        }
    }
    return NULL;
}

Micros send_queue_deadline(const SendQueue *queue) {
    Micros deadline = NEVER;
    for (Segment *segment = queue->first; in_window(queue, segment); segment = segment->next) {
        deadline = earlier_of(deadline, segment->resend_at);
    }
    return deadline;
}

static bool is_acknowledged(const Segment *segment, const uint8_t ack[ACK_SIZE]) {
    uint16_t distance = distance_from(load_u16(ack), segment->payload);
    return distance >= 0x8000 || (distance < RELIABLE_WINDOW && load_u32(ack + 2) >> distance & 1);
}

void send_queue_acknowledge(SendQueue *queue, const uint8_t ack[ACK_SIZE]) {
    Segment *kept = NULL;
    Segment **place = &queue->first;
    while (*place != NULL && (*place)->attempts > 0) {
        Segment *segment = *place;
        if (is_acknowledged(segment, ack)) {
            *place = segment->next;
            queue->backlog -= sizeof *segment + segment->size;
            free(segment);
        } else {
            kept = segment;
            place = &segment->next;
        }
    }
    if (*place == NULL) {
        queue->last = kept;
    }
}

void send_queue_destroy(SendQueue *queue) {
    while (queue->first != NULL) {
        Segment *segment = queue->first;
        queue->first = segment->next;
        free(segment);
    }
    *queue = (SendQueue){0};
}

void receive_queue_add(ReceiveQueue *queue, const uint8_t *payload, size_t size) {
    if (size <= SEGMENT_HEADER_SIZE ||
        distance_from(queue->next_sequence, payload) >= RELIABLE_WINDOW) {
        return;
    }
    Segment **place = &queue->waiting[load_u16(payload) % RELIABLE_WINDOW];
    if (*place == NULL) {
        *place = segment_create(size);
        if (*place != NULL) {
            memcpy((*place)->payload, payload, size);
        }
    }
}

static bool is_waiting(const ReceiveQueue *queue, int distance) {
    return distance < RELIABLE_WINDOW &&
           queue->waiting[(queue->next_sequence + distance) % RELIABLE_WINDOW] != NULL;
}

void receive_queue_write_ack(const ReceiveQueue *queue, uint8_t ack[ACK_SIZE]) {
    int in_order = 0;
    while (is_waiting(queue, in_order)) {
        in_order++;
    }
    uint32_t bits = 0;
    for (int bit = 0; bit < RELIABLE_WINDOW; bit++) {
        bits |= (uint32_t)is_waiting(queue, in_order + bit) << bit;
    }
    store_u16(ack, (uint16_t)(queue->next_sequence + in_order));
    store_u32(ack + 2, bits);
}

ReceiveResult receive_queue_next(ReceiveQueue *queue) {
    while (is_waiting(queue, 0)) {
        Segment **place = &queue->waiting[queue->next_sequence % RELIABLE_WINDOW];
        size_t length = (*place)->size - SEGMENT_HEADER_SIZE;
        size_t size = queue->size + length;
        uint8_t *message = size <= MAX_RELIABLE_SIZE ? realloc(queue->message, size) : NULL;
        if (message == NULL) {
            return RECEIVED_TOO_LARGE;
        }
        memcpy(message + queue->size, (*place)->payload + SEGMENT_HEADER_SIZE, length);
        queue->message = message;
        queue->size = size;
        queue->next_sequence++;

        bool complete = (*place)->payload[ENDS_MESSAGE_OFFSET] & 1;
        free(*place);
        *place = NULL;
        if (complete) {
            return RECEIVED_MESSAGE;
        }
    }
    return RECEIVED_NOTHING;
}

void receive_queue_release(ReceiveQueue *queue) {
    free(queue->message);
    queue->message = NULL;
    queue->size = 0;
}

void receive_queue_destroy(ReceiveQueue *queue) {
    for (int i = 0; i < RELIABLE_WINDOW; i++) {
        free(queue->waiting[i]);
    }
    free(queue->message);
    *queue = (ReceiveQueue){0};
}
