// A link is one end of an established connection, the same on server and client: it carries
// messages in sealed packets, measures the round trip, and notices silence.
#pragma once

#include "protocol/transport/close_reason.h"
#include "protocol/transport/fragments.h"
#include "protocol/transport/reliable.h"

#define PING_INTERVAL SECONDS(1)

// The payload of a ping or a challenge, which the reply repeats. A challenge may be no larger
// than the packet that caused it, so with one size for both an idle client can move too.
enum {
    ECHO_SIZE = 4
};

typedef enum LinkState {
    LINK_OPEN,
    LINK_CLOSED_HERE,
    LINK_CLOSED_BY_PEER,
} LinkState;

typedef struct Link {
    // The owner sets these, with only the keys of the ciphers, and then calls link_start.
    uint32_t id;
    Route route;
    Sender sender;
    SendCipher send_cipher;
    ReceiveCipher receive_cipher;
    // May send on the link or close it, but not destroy it.
    void (*deliver)(void *context, Micros now, Delivery message);
    void *context;

    LinkState state;
    Micros heard_at;
    Micros woke_at; // when a stall of our own ended
    Micros ping_at;
    Micros round_trip; // smoothed
    bool measured;
    bool short_fragments; // the peer knows PACKET_SHORT_FRAGMENT

    SendQueue outgoing;
    ReceiveQueue incoming;
    Fragments fragments;

    CloseReason reason;
    char text[CLOSE_TEXT_SIZE];
} Link;

void link_start(Link *link, Micros now);
// Frees the buffers and erases the keys. Harmless on a link that is all zeros.
void link_destroy(Link *link);

// Takes a packet that was opened with `link->receive_cipher`.
void link_receive(Link *link, Micros now, const Packet *packet);
// Any of link_receive, link_update and link_send_reliable may close the link: check `state`.
void link_update(Link *link, Micros now);
Micros link_deadline(const Link *link);
// How long the peer has been silent while we were there to hear it.
Micros link_silence(const Link *link, Micros now);

bool link_send(Link *link, const uint8_t *bytes, size_t size);
bool link_send_reliable(Link *link, Micros now, const uint8_t *bytes, size_t size);
void link_ping(Link *link, Micros now);
// Sends one packet, by a route that need not be the link's own.
void link_send_packet(Link *link, const Route *route, PacketType type, const uint8_t *payload,
                      size_t size);

// Tells the peer. `text` may be NULL.
void link_close(Link *link, CloseReason reason, const char *text);
// Tells the peer once more.
void link_repeat_close(Link *link);
