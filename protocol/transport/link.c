#include "protocol/transport/link.h"

#include "common/base/macros.h"
#include "common/base/text.h"

#include <sodium.h>
#include <string.h>

#define GUESSED_ROUND_TRIP MILLISECONDS(200)
#define LONGEST_ROUND_TRIP SECONDS(2)
// An update this much overdue means that we stalled, and the peer gets time to be heard again.
#define STALL SECONDS(1)
#define STALL_GRACE SECONDS(2)

enum {
    CLOSE_COPIES = 3,
    // About half a minute: a peer that sends but never acknowledges is disconnected then.
    MAX_SEGMENT_ATTEMPTS = 32,
};

void link_start(Link *link, Micros now) {
    link->heard_at = link->woke_at = link->ping_at = now;
    link->round_trip = GUESSED_ROUND_TRIP;
}

void link_destroy(Link *link) {
    send_queue_destroy(&link->outgoing);
    receive_queue_destroy(&link->incoming);
    fragments_destroy(&link->fragments);
    sodium_memzero(link, sizeof *link);
}

void link_send_packet(Link *link, const Route *route, PacketType type, const uint8_t *payload,
                      size_t size) {
    uint8_t datagram[MAX_DATAGRAM];
    size_t length = packet_seal(&link->send_cipher, type, link->id, payload, size, datagram);
    link->sender.send(link->sender.context, route, datagram, length);
}

static void transmit(Link *link, PacketType type, const uint8_t *payload, size_t size) {
    link_send_packet(link, &link->route, type, payload, size);
}

bool link_send(Link *link, const uint8_t *bytes, size_t size) {
    if (link->state != LINK_OPEN || size == 0 || size > MAX_UNRELIABLE_SIZE) {
        return false;
    }
    // Only UDP loses a datagram for its size.
    bool cuts_short = link->short_fragments && link->route.carrier == CARRIER_UDP;
    if (size <= (cuts_short ? SHORT_PAYLOAD : MAX_PAYLOAD)) {
        transmit(link, PACKET_MESSAGE, bytes, size);
        return true;
    }
    PacketType type = cuts_short ? PACKET_SHORT_FRAGMENT : PACKET_FRAGMENT;
    for (int index = 0; index < fragments_count(type, size); index++) {
        uint8_t payload[MAX_PAYLOAD];
        transmit(link, type, payload, fragments_write(type, bytes, size, index, payload));
    }
    return true;
}

static void send_due_segments(Link *link, Micros now) {
    const Segment *segment;
    while ((segment = send_queue_take_due(&link->outgoing, now, link->round_trip)) != NULL) {
        if (segment->attempts > MAX_SEGMENT_ATTEMPTS) {
            link_close(link, CLOSE_TIMED_OUT, NULL);
            return;
        }
        transmit(link, PACKET_SEGMENT, segment->payload, segment->size);
    }
}

bool link_send_reliable(Link *link, Micros now, const uint8_t *bytes, size_t size) {
    if (link->state != LINK_OPEN || size == 0 || size > MAX_RELIABLE_SIZE) {
        return false;
    }
    if (!send_queue_add(&link->outgoing, bytes, size)) {
        link_close(link, CLOSE_BACKLOG, NULL);
        return false;
    }
    send_due_segments(link, now);
    return true;
}

void link_ping(Link *link, Micros now) {
    uint8_t stamp[ECHO_SIZE];
    store_u32(stamp, (uint32_t)now);
    transmit(link, PACKET_PING, stamp, sizeof stamp);
    link->ping_at = now + PING_INTERVAL;
}

void link_repeat_close(Link *link) {
    uint8_t payload[1 + CLOSE_TEXT_SIZE] = {(uint8_t)link->reason};
    size_t length = strlen(link->text);
    memcpy(payload + 1, link->text, length + 1);
    transmit(link, PACKET_CLOSE, payload, 1 + length);
}

void link_close(Link *link, CloseReason reason, const char *text) {
    if (link->state != LINK_OPEN) {
        return;
    }
    link->state = LINK_CLOSED_HERE;
    link->reason = reason;
    text_copy(link->text, sizeof link->text, text);
    for (int i = 0; i < CLOSE_COPIES; i++) {
        link_repeat_close(link);
    }
}

static void on_message(Link *link, Micros now, const Packet *packet) {
    link->deliver(link->context, now, (Delivery){packet->payload, packet->size, false});
}

static void on_fragment(Link *link, Micros now, const Packet *packet) {
    if (fragments_add(&link->fragments, packet)) {
        link->deliver(link->context, now,
                      (Delivery){link->fragments.bytes, link->fragments.size, false});
    }
}

static void on_segment(Link *link, Micros now, const Packet *packet) {
    ReceiveQueue *incoming = &link->incoming;
    uint8_t ack[ACK_SIZE];
    receive_queue_add(incoming, packet->payload, packet->size);
    receive_queue_write_ack(incoming, ack);
    transmit(link, PACKET_ACK, ack, sizeof ack);

    ReceiveResult result = RECEIVED_NOTHING;
    while (link->state == LINK_OPEN &&
           (result = receive_queue_next(incoming)) == RECEIVED_MESSAGE) {
        link->deliver(link->context, now, (Delivery){incoming->message, incoming->size, true});
        receive_queue_release(incoming);
    }
    if (result == RECEIVED_TOO_LARGE) {
        link_close(link, CLOSE_PROTOCOL_ERROR, NULL);
    }
}

static void on_ack(Link *link, Micros now, const Packet *packet) {
    send_queue_acknowledge(&link->outgoing, packet->payload);
    send_due_segments(link, now);
}

static void on_ping(Link *link, Micros now, const Packet *packet) {
    (void)now;
    transmit(link, PACKET_PONG, packet->payload, ECHO_SIZE);
}

static void on_pong(Link *link, Micros now, const Packet *packet) {
    Micros sample = (uint32_t)((uint32_t)now - load_u32(packet->payload));
    if (sample > LONGEST_ROUND_TRIP) {
        return; // it measures a stall, not the path
    }
    link->round_trip = link->measured ? (3 * link->round_trip + sample) / 4 : sample;
    link->measured = true;
}

static void on_challenge(Link *link, Micros now, const Packet *packet) {
    (void)now;
    transmit(link, PACKET_ANSWER, packet->payload, ECHO_SIZE);
}

static void on_close(Link *link, Micros now, const Packet *packet) {
    (void)now;
    link->state = LINK_CLOSED_BY_PEER;
    link->reason = close_reason_from_wire(packet->payload[0]);
    text_clean(link->text, sizeof link->text, packet->payload + 1, packet->size - 1);
}

static const struct {
    size_t least_size;
    void (*handle)(Link *link, Micros now, const Packet *packet);
} HANDLERS[] = {
    [PACKET_MESSAGE] = {1, on_message},
    [PACKET_FRAGMENT] = {FRAGMENT_HEADER_SIZE + 1, on_fragment},
    [PACKET_SEGMENT] = {SEGMENT_HEADER_SIZE + 1, on_segment},
    [PACKET_ACK] = {ACK_SIZE, on_ack},
    [PACKET_PING] = {ECHO_SIZE, on_ping},
    [PACKET_PONG] = {ECHO_SIZE, on_pong},
    [PACKET_CHALLENGE] = {ECHO_SIZE, on_challenge},
    [PACKET_CLOSE] = {1, on_close},
    [PACKET_SHORT_FRAGMENT] = {FRAGMENT_HEADER_SIZE + 1, on_fragment},
};

void link_receive(Link *link, Micros now, const Packet *packet) {
    if (link->state != LINK_OPEN) {
        return;
    }
    link->heard_at = now;
    // Types that a later release adds are skipped.
    if (packet->type < COUNT_OF(HANDLERS) && HANDLERS[packet->type].handle != NULL &&
        packet->size >= HANDLERS[packet->type].least_size) {
        HANDLERS[packet->type].handle(link, now, packet);
    }
}

static Micros timeout_at(const Link *link) {
    return later_of(link->heard_at + LINK_TIMEOUT, link->woke_at + STALL_GRACE);
}

// One stall is forgiven for each time that the peer is heard, so a dead peer still times out.
static bool just_woke(const Link *link, Micros now) {
    return now - link->ping_at > STALL && link->woke_at <= link->heard_at;
}

void link_update(Link *link, Micros now) {
    if (link->state != LINK_OPEN) {
        return;
    }
    if (just_woke(link, now)) {
        link->woke_at = now;
    }
    if (now >= timeout_at(link)) {
        link_close(link, CLOSE_TIMED_OUT, NULL);
        return;
    }
    if (now >= link->ping_at) {
        link_ping(link, now);
    }
    send_due_segments(link, now);
}

Micros link_deadline(const Link *link) {
    if (link->state != LINK_OPEN) {
        return NEVER;
    }
    return earlier_of(earlier_of(link->ping_at, timeout_at(link)),
                      send_queue_deadline(&link->outgoing));
}

Micros link_silence(const Link *link, Micros now) {
    return just_woke(link, now) ? 0 : now - later_of(link->heard_at, link->woke_at);
}
