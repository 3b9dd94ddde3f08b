// The server's end of the transport: it turns datagrams into authenticated peers and their
// messages, and drops and counts everything else.
//
// Callbacks run only inside gateway_receive, gateway_update and gateway_close_route. They may send
// to or close any peer.
#pragma once

#include "protocol/transport/channel.h"
#include "protocol/transport/close_reason.h"
#include "protocol/transport/keys.h"
#include "protocol/transport/traffic.h"

enum {
    MAX_PEERS = 65535
};

typedef struct Gateway Gateway;

// `index` is below max_peers, so it can index an array. All zeros is no peer. An id whose peer has
// gone is safe to use: calls with it do nothing.
typedef struct PeerId {
    uint32_t index, generation;
} PeerId;

typedef struct GatewayEvents {
    void (*connected)(void *context, Micros now, PeerId peer);
    void (*message)(void *context, Micros now, PeerId peer, Delivery message);
    // The id is already stale. Not called for gateway_close, whose caller knows.
    void (*disconnected)(void *context, Micros now, PeerId peer, CloseReason reason);
    // Writes the content of a status reply and returns its size. Strangers can ask at any rate, so
    // it must be cheap. May be NULL.
    size_t (*status)(void *context, uint8_t *bytes, size_t capacity);
    void *context;
} GatewayEvents;

typedef struct GatewayConfig {
    KeyPair keys;
    uint8_t seed[SEED_SIZE];
    int max_peers;       // up to MAX_PEERS; the next is refused with CLOSE_SERVER_FULL
    int max_per_address; // 0 lifts every per-address limit, rates included
    bool fast_peers;     // for matches that run faster than the clock
    Sender sender;
    GatewayEvents events;
} GatewayConfig;

typedef enum DropReason {
    DROP_MALFORMED,
    DROP_VERSION,
    DROP_BAD_COOKIE,
    DROP_BAD_HANDSHAKE,
    DROP_HANDSHAKE_RATE,
    DROP_ADDRESS_RATE,
    DROP_ADDRESS_FULL,
    DROP_SERVER_FULL,
    DROP_UNKNOWN_CONNECTION,
    DROP_FORGED,
    DROP_REPLAYED,
    DROP_PACKET_RATE,
    DROP_REASON_COUNT,
} DropReason;

typedef struct GatewayStats {
    int peers;
    uint64_t handshakes, moves;
    Traffic traffic;
    uint64_t drops[DROP_REASON_COUNT];
} GatewayStats;

typedef struct PeerInfo {
    PublicKey key;
    NetAddress address;
    Carrier carrier;
    Micros round_trip;
    Micros silence; // a live peer is heard twice a second or more; our own stalls do not count
    size_t backlog; // reliable bytes not yet acknowledged
} PeerInfo;

// NULL if memory is short.
Gateway *gateway_create(const GatewayConfig *config);
// Tells nobody: close the peers first.
void gateway_destroy(Gateway *gateway);

void gateway_receive(Gateway *gateway, Micros now, const Route *route, const uint8_t *bytes,
                     size_t size);
// Resends, keeps alive and times out. It costs only what is due.
void gateway_update(Gateway *gateway, Micros now);
// When gateway_update is next needed: NEVER with no peers. Any other call may bring it forward.
Micros gateway_deadline(const Gateway *gateway);

// Both send at once. False if the peer has gone or the message is empty or too large
// (MAX_UNRELIABLE_SIZE, MAX_RELIABLE_SIZE). A peer past its backlog is disconnected at the next
// update.
bool gateway_send(Gateway *gateway, PeerId peer, const uint8_t *bytes, size_t size);
bool gateway_send_reliable(Gateway *gateway, Micros now, PeerId peer, const uint8_t *bytes,
                           size_t size);
// Tells the peer why, with `text` (may be NULL) for the player. Reliable messages that are not yet
// acknowledged may be lost.
void gateway_close(Gateway *gateway, Micros now, PeerId peer, CloseReason reason, const char *text);

// The route's socket has closed, so its peers are disconnected now, with CLOSE_TIMED_OUT.
void gateway_close_route(Gateway *gateway, Micros now, const Route *route);

// When the server or an address is full, a newcomer takes the place of the oldest peer so marked,
// which is disconnected with CLOSE_SERVER_FULL or CLOSE_ADDRESS_FULL. Peers start unmarked.
void gateway_set_displaceable(Gateway *gateway, PeerId peer, bool displaceable);

// Call it once the peer has said that it knows them. Every datagram then fits a narrow path.
void gateway_use_short_fragments(Gateway *gateway, PeerId peer);

// False if the peer has gone.
bool gateway_peer_info(const Gateway *gateway, Micros now, PeerId peer, PeerInfo *info);
const GatewayStats *gateway_stats(const Gateway *gateway);
// For metrics: "bad_cookie".
const char *drop_reason_name(DropReason reason);
