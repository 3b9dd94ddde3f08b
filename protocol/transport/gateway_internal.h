// Shared by gateway.c, which serves peers, and gateway_join.c, which runs the handshake.
#pragma once

#include "protocol/transport/gateway.h"
#include "protocol/transport/gateway_timers.h"
#include "protocol/transport/handshake.h"
#include "protocol/transport/link.h"
#include "protocol/transport/rate.h"

typedef enum PeerState {
    PEER_FREE,
    PEER_CONNECTED,
    PEER_LINGERING, // closed, and kept a moment to repeat the close packet if that was lost
} PeerState;

// An address that a peer seems to have moved to, and that has not yet answered.
typedef struct PathChallenge {
    Route route;
    uint8_t token[ECHO_SIZE];
    Micros challenge_at;
} PathChallenge;

typedef struct Peer {
    PeerState state;
    PeerId id;
    Gateway *gateway;
    Bucket packets;
    Link link;
    PublicKey key;
    PathChallenge move;
    Micros admitted_at;
    bool displaceable;
} Peer;

// A handshake that has been answered, known by its cookie. It is kept after it finishes, so that
// repeated and replayed packets cost no key exchange and make no second peer.
typedef struct PendingHandshake {
    Cookie cookie;
    Micros started_at;
    Noise noise;
    uint8_t response[NOISE_RESPONSE_SIZE];
    int failures;
    PeerId peer; // once finished
} PendingHandshake;

// A cookie's MAC picks one of the sets. Together they hold some seconds of handshakes at the
// highest rate allowed.
enum {
    HANDSHAKE_SETS = 256,
    HANDSHAKES_PER_SET = 8
};

struct Gateway {
    GatewayConfig config;
    GatewayStats stats;
    Entropy entropy;
    Peer *peers;
    uint32_t peers_touched; // none from here on has ever been used
    PeerTimers timers;

    CookieSecret cookie_secret;
    Bucket handshakes;
    AddressBuckets handshakes_by_address;
    PendingHandshake pending[HANDSHAKE_SETS][HANDSHAKES_PER_SET];
};

// gateway.c
void gateway_transmit(void *gateway, const Route *route, const uint8_t *bytes, size_t size);
bool gateway_address_is_full(const Gateway *gateway, const NetAddress *address);
// The oldest displaceable peer in the group of `address`, or anywhere if that is NULL. May be NULL.
Peer *gateway_find_displaceable(const Gateway *gateway, const NetAddress *address);
void gateway_displace(Peer *peer, Micros now, CloseReason reason);
// There must be fewer than max_peers.
PeerId gateway_admit(Gateway *gateway, Micros now, const Route *route, const PublicKey *key,
                     const SessionKeys *keys);

// gateway_join.c
void gateway_receive_clear(Gateway *gateway, Micros now, const Route *route, const uint8_t *bytes,
                           size_t size);
