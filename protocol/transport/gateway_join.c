// The gateway's half of the handshake. A hello or a status query costs one small reply and no
// memory, so neither is limited: a limit would let a flood shut out newcomers. Key exchanges are
// limited, and come only after a cookie has shown that the address is real.
#include "protocol/transport/gateway_internal.h"
#include "protocol/transport/server_query.h"

#include <sodium.h>
#include <string.h>

// At about 0.2 ms a handshake: a tenth of a core, and a burst no longer than a tick.
static const Rate HANDSHAKE_RATE = {.interval = SECONDS(1) / 500, .burst = 80};
// The burst lets the most players allowed at one address join twice, as after a restart.
static const Rate ADDRESS_HANDSHAKE_RATE = {.interval = SECONDS(1) / 20, .burst = 256};

// A bad finish can cost a key exchange too.
enum {
    MAX_FINISH_FAILURES = 3
};

typedef struct JoinRequest {
    Micros now;
    const Route *route;
    uint64_t nonce;
} JoinRequest;

static void drop(Gateway *gateway, DropReason reason) {
    gateway->stats.drops[reason]++;
}

static void refuse(Gateway *gateway, const JoinRequest *request, CloseReason reason,
                   DropReason counted) {
    RefusalPacket refusal = {clear_header(PACKET_REFUSAL, request->nonce), (uint8_t)reason};
    gateway_transmit(gateway, request->route, (const uint8_t *)&refusal, sizeof refusal);
    drop(gateway, counted);
}

static bool check_version(Gateway *gateway, const JoinRequest *request, VersionRange offered) {
    if (offered.lowest > PROTOCOL_VERSION || offered.highest < PROTOCOL_VERSION) {
        refuse(gateway, request, CLOSE_VERSION, DROP_VERSION);
        return false;
    }
    return true;
}

static bool check_cookie(Gateway *gateway, const JoinRequest *request, const Cookie *cookie) {
    if (!cookie_is_valid(&gateway->cookie_secret, request->now, request->route, request->nonce,
                         cookie)) {
        drop(gateway, DROP_BAD_COOKIE);
        return false;
    }
    return true;
}

// The peer to disconnect so that a new one fits, and the reason to give it.
typedef struct Eviction {
    Peer *displaced; // or NULL
    CloseReason reason;
} Eviction;

static bool check_capacity(Gateway *gateway, const JoinRequest *request, Eviction *eviction) {
    const NetAddress *address = &request->route->remote;
    // Evicting a peer at a full address also makes room on a full server.
    bool address_full = gateway_address_is_full(gateway, address);
    *eviction = (Eviction){.reason = address_full ? CLOSE_ADDRESS_FULL : CLOSE_SERVER_FULL};
    if (!address_full && gateway->stats.peers < gateway->config.max_peers) {
        return true;
    }
    eviction->displaced = gateway_find_displaceable(gateway, address_full ? address : NULL);
    if (eviction->displaced == NULL) {
        refuse(gateway, request, eviction->reason,
               address_full ? DROP_ADDRESS_FULL : DROP_SERVER_FULL);
    }
    return eviction->displaced != NULL;
}

// An address past its own rate takes nothing from the allowance that everyone shares.
static bool check_rates(Gateway *gateway, const JoinRequest *request) {
    Bucket unlimited = {0};
    Bucket *own = gateway->config.max_per_address == 0
                      ? &unlimited
                      : address_bucket(&gateway->handshakes_by_address, &request->route->remote);
    if (!bucket_has_token(own, ADDRESS_HANDSHAKE_RATE, request->now)) {
        drop(gateway, DROP_ADDRESS_RATE);
        return false;
    }
    if (!bucket_take(&gateway->handshakes, HANDSHAKE_RATE, request->now)) {
        drop(gateway, DROP_HANDSHAKE_RATE);
        return false;
    }
    return bucket_take(own, ADDRESS_HANDSHAKE_RATE, request->now);
}

static bool is_handshake_of(const PendingHandshake *handshake, const Cookie *cookie) {
    return memcmp(&handshake->cookie, cookie, sizeof *cookie) == 0;
}

// The pending handshake with this cookie, or else the oldest in its set, to be replaced.
static PendingHandshake *handshake_place(Gateway *gateway, const Cookie *cookie) {
    PendingHandshake *set = gateway->pending[load_u32(cookie->mac) % HANDSHAKE_SETS];
    PendingHandshake *oldest = set;
    for (PendingHandshake *handshake = set; handshake < set + HANDSHAKES_PER_SET; handshake++) {
        if (is_handshake_of(handshake, cookie)) {
            return handshake;
        }
        if (handshake->started_at < oldest->started_at) {
            oldest = handshake;
        }
    }
    return oldest;
}

static void on_hello(Gateway *gateway, const JoinRequest *request, const HelloPacket *hello) {
    if (!check_version(gateway, request, hello->versions)) {
        return;
    }
    CookiePacket reply = {
        .header = clear_header(PACKET_COOKIE, request->nonce),
        .version = PROTOCOL_VERSION,
        .cookie =
            cookie_make(&gateway->cookie_secret, request->now, request->route, request->nonce),
    };
    gateway_transmit(gateway, request->route, (const uint8_t *)&reply, sizeof reply);
}

static bool start_handshake(Gateway *gateway, const JoinRequest *request, const InitPacket *init,
                            PendingHandshake *handshake) {
    if (!check_version(gateway, request, init->versions) || !check_rates(gateway, request) ||
        !check_capacity(gateway, request, &(Eviction){0})) {
        return false;
    }
    *handshake = (PendingHandshake){0};
    handshake_start(&handshake->noise, init->versions, PROTOCOL_VERSION, &gateway->entropy);
    if (!noise_respond(&handshake->noise, &gateway->config.keys, init->noise,
                       handshake->response)) {
        drop(gateway, DROP_BAD_HANDSHAKE);
        return false;
    }
    handshake->cookie = init->cookie;
    handshake->started_at = request->now;
    return true;
}

static void on_init(Gateway *gateway, const JoinRequest *request, const InitPacket *init) {
    if (!check_cookie(gateway, request, &init->cookie)) {
        return;
    }
    PendingHandshake *handshake = handshake_place(gateway, &init->cookie);
    if (is_handshake_of(handshake, &init->cookie) ||
        start_handshake(gateway, request, init, handshake)) {
        ResponsePacket reply = {.header = clear_header(PACKET_RESPONSE, request->nonce)};
        memcpy(reply.noise, handshake->response, sizeof reply.noise);
        gateway_transmit(gateway, request->route, (const uint8_t *)&reply, sizeof reply);
    }
}

// Our first sealed packet may have been lost. Once the client has sent one, it evidently was not.
static void on_repeated_finish(Gateway *gateway, const JoinRequest *request,
                               const PendingHandshake *handshake) {
    Peer *peer = &gateway->peers[handshake->peer.index];
    if (peer->id.generation != handshake->peer.generation || peer->state == PEER_FREE ||
        peer->link.receive_cipher.next_counter > 0) {
        drop(gateway, DROP_REPLAYED);
    } else if (peer->link.state == LINK_OPEN) {
        link_ping(&peer->link, request->now);
    } else {
        link_repeat_close(&peer->link);
    }
}

static void on_finish(Gateway *gateway, const JoinRequest *request, const FinishPacket *finish) {
    if (!check_cookie(gateway, request, &finish->cookie)) {
        return;
    }
    PendingHandshake *handshake = handshake_place(gateway, &finish->cookie);
    Eviction eviction;
    if (!is_handshake_of(handshake, &finish->cookie) ||
        handshake->failures >= MAX_FINISH_FAILURES) {
        drop(gateway, DROP_BAD_HANDSHAKE);
    } else if (handshake->peer.generation != 0) {
        on_repeated_finish(gateway, request, handshake);
    } else if (!check_capacity(gateway, request, &eviction)) {
        handshake->failures++;
    } else if (!noise_read_finish(&handshake->noise, finish->noise)) {
        handshake->failures++;
        drop(gateway, DROP_BAD_HANDSHAKE);
    } else {
        if (eviction.displaced != NULL) {
            gateway_displace(eviction.displaced, request->now, eviction.reason);
        }
        PublicKey key = handshake->noise.remote;
        SessionKeys keys = noise_split(&handshake->noise);
        handshake->peer = gateway_admit(gateway, request->now, request->route, &key, &keys);
        sodium_memzero(&keys, sizeof keys);
    }
}

static void on_status_query(Gateway *gateway, const JoinRequest *request) {
    const GatewayEvents *events = &gateway->config.events;
    ClearHeader header = clear_header(PACKET_STATUS_REPLY, request->nonce);
    uint8_t reply[sizeof header + MAX_STATUS_SIZE];
    _Static_assert(sizeof reply <= STATUS_QUERY_SIZE, "a reply is never larger than its query");
    memcpy(reply, &header, sizeof header);
    size_t size = events->status == NULL
                      ? 0
                      : events->status(events->context, reply + sizeof header, MAX_STATUS_SIZE);
    gateway_transmit(gateway, request->route, reply, sizeof header + size);
}

void gateway_receive_clear(Gateway *gateway, Micros now, const Route *route, const uint8_t *bytes,
                           size_t size) {
    JoinRequest request = {.now = now, .route = route};
    HandshakePacket packet;
    if (size <= MAX_DATAGRAM && status_query_read(bytes, size, &request.nonce)) {
        on_status_query(gateway, &request);
        return;
    }
    if (size > MAX_DATAGRAM || !handshake_read(bytes, size, &packet)) {
        drop(gateway, DROP_MALFORMED);
        return;
    }
    request.nonce = load_u64(packet.header.nonce);
    switch (packet.header.type) {
    case PACKET_HELLO:
        on_hello(gateway, &request, &packet.hello);
        break;
    case PACKET_INIT:
        on_init(gateway, &request, &packet.init);
        break;
    case PACKET_FINISH:
        on_finish(gateway, &request, &packet.finish);
        break;
    default: // a reply: answering one could set two servers talking for ever
        drop(gateway, DROP_MALFORMED);
    }
}
