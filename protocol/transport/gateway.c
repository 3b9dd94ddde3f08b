#include "protocol/transport/gateway.h"

#include "common/base/address.h"
#include "protocol/transport/gateway_internal.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define LINGER SECONDS(2)
#define CHALLENGE_INTERVAL MILLISECONDS(100)

// Four times what a client needs, with room for the queue that builds up while the server stalls.
static const Rate PACKET_RATE = {.interval = SECONDS(1) / 250, .burst = 750};
static const Rate FAST_PACKET_RATE = {.interval = SECONDS(1) / 50000, .burst = 50000};

// A connection id is the peer's index in its low 16 bits, and random above.
enum {
    INDEX_MASK = 0xffff
};

_Static_assert((int)MAX_PEERS <= INDEX_MASK, "a connection id holds the peer's index");

const char *drop_reason_name(DropReason reason) {
    static const char *const names[DROP_REASON_COUNT] = {
        [DROP_MALFORMED] = "malformed",
        [DROP_VERSION] = "version",
        [DROP_BAD_COOKIE] = "bad_cookie",
        [DROP_BAD_HANDSHAKE] = "bad_handshake",
        [DROP_HANDSHAKE_RATE] = "handshake_rate",
        [DROP_ADDRESS_RATE] = "address_rate",
        [DROP_ADDRESS_FULL] = "address_full",
        [DROP_SERVER_FULL] = "server_full",
        [DROP_UNKNOWN_CONNECTION] = "unknown_connection",
        [DROP_FORGED] = "forged",
        [DROP_REPLAYED] = "replayed",
        [DROP_PACKET_RATE] = "packet_rate",
    };
    return names[reason];
}

Gateway *gateway_create(const GatewayConfig *config) {
    Gateway *gateway = calloc(1, sizeof *gateway);
    if (gateway == NULL) {
        return NULL;
    }
    gateway->config = *config;
    if (config->max_peers > MAX_PEERS) {
        gateway->config.max_peers = MAX_PEERS;
    }
    gateway->entropy = entropy_make(config->seed);
    sodium_memzero(gateway->config.seed, SEED_SIZE);
    gateway->cookie_secret = cookie_secret_make(&gateway->entropy);
    address_buckets_init(&gateway->handshakes_by_address, &gateway->entropy);

    size_t peers = (size_t)gateway->config.max_peers;
    gateway->peers = calloc(peers, sizeof *gateway->peers);
    if (gateway->peers == NULL || !peer_timers_init(&gateway->timers, peers)) {
        gateway_destroy(gateway);
        return NULL;
    }
    return gateway;
}

void gateway_destroy(Gateway *gateway) {
    if (gateway == NULL) {
        return;
    }
    for (uint32_t i = 0; i < gateway->peers_touched; i++) {
        link_destroy(&gateway->peers[i].link);
    }
    peer_timers_destroy(&gateway->timers);
    free(gateway->peers);
    sodium_memzero(&gateway->config.keys, sizeof gateway->config.keys);
    free(gateway);
}

void gateway_transmit(void *gateway, const Route *route, const uint8_t *bytes, size_t size) {
    Gateway *self = gateway;
    self->stats.traffic.packets_out++;
    self->stats.traffic.bytes_out += size;
    self->config.sender.send(self->config.sender.context, route, bytes, size);
}

static Peer *find_peer(const Gateway *gateway, PeerId id) {
    if (id.index >= gateway->peers_touched) {
        return NULL;
    }
    Peer *peer = &gateway->peers[id.index];
    return peer->state == PEER_CONNECTED && peer->id.generation == id.generation ? peer : NULL;
}

// A scan of all peers is cheap enough here, since only a handshake or a move leads to one.
bool gateway_address_is_full(const Gateway *gateway, const NetAddress *address) {
    int limit = gateway->config.max_per_address;
    if (limit == 0 || gateway->stats.peers < limit) {
        return false;
    }
    int count = 0;
    for (uint32_t i = 0; i < gateway->peers_touched; i++) {
        const Peer *peer = &gateway->peers[i];
        count +=
            peer->state == PEER_CONNECTED && address_same_group(&peer->link.route.remote, address);
    }
    return count >= limit;
}

static uint32_t vacant_index(Gateway *gateway) {
    uint32_t lingering = 0;
    for (uint32_t i = 0; i < gateway->peers_touched; i++) {
        if (gateway->peers[i].state == PEER_FREE) {
            return i;
        }
        if (gateway->peers[i].state == PEER_LINGERING) {
            lingering = i;
        }
    }
    bool room = gateway->peers_touched < (uint32_t)gateway->config.max_peers;
    return room ? gateway->peers_touched++ : lingering;
}

static void deliver(void *context, Micros now, Delivery message) {
    const Peer *peer = context;
    const GatewayEvents *events = &peer->gateway->config.events;
    events->message(events->context, now, peer->id, message);
}

// A link that has closed by itself is due at once, so that the next update reports it.
static void schedule(Peer *peer, Micros now) {
    Micros due = peer->link.state == LINK_OPEN ? link_deadline(&peer->link) : now;
    peer_timers_set(&peer->gateway->timers, peer->id.index, due);
}

PeerId gateway_admit(Gateway *gateway, Micros now, const Route *route, const PublicKey *key,
                     const SessionKeys *keys) {
    assert(gateway->stats.peers < gateway->config.max_peers);
    uint32_t index = vacant_index(gateway);
    Peer *peer = &gateway->peers[index];
    PeerId id = {index, peer->id.generation % UINT32_MAX + 1}; // never 0
    link_destroy(&peer->link);
    *peer = (Peer){
        .state = PEER_CONNECTED, .id = id, .gateway = gateway, .key = *key, .admitted_at = now};
    peer->link = (Link){
        .id = entropy_u32(&gateway->entropy) << 16 | index,
        .send_cipher.key = keys->to_client,
        .receive_cipher.key = keys->to_server,
        .route = *route,
        .sender = {gateway_transmit, gateway},
        .deliver = deliver,
        .context = peer,
    };
    link_start(&peer->link, now);
    link_ping(&peer->link, now); // tells the client that it is in, and its id
    schedule(peer, now);
    gateway->stats.peers++;
    gateway->stats.handshakes++;
    gateway->config.events.connected(gateway->config.events.context, now, id);
    return id;
}

static void retire(Peer *peer, Micros now) {
    peer->state = PEER_LINGERING;
    peer->gateway->stats.peers--;
    peer_timers_set(&peer->gateway->timers, peer->id.index, now + LINGER);
}

static void report_closed(Peer *peer, Micros now) {
    const GatewayEvents *events = &peer->gateway->config.events;
    retire(peer, now);
    events->disconnected(events->context, now, peer->id, peer->link.reason);
}

void gateway_set_displaceable(Gateway *gateway, PeerId peer, bool displaceable) {
    Peer *found = find_peer(gateway, peer);
    if (found != NULL) {
        found->displaceable = displaceable;
    }
}

Peer *gateway_find_displaceable(const Gateway *gateway, const NetAddress *address) {
    Peer *oldest = NULL;
    for (uint32_t i = 0; i < gateway->peers_touched; i++) {
        Peer *peer = &gateway->peers[i];
        if (peer->state == PEER_CONNECTED && peer->displaceable &&
            (address == NULL || address_same_group(&peer->link.route.remote, address)) &&
            (oldest == NULL || peer->admitted_at < oldest->admitted_at)) {
            oldest = peer;
        }
    }
    return oldest;
}

void gateway_displace(Peer *peer, Micros now, CloseReason reason) {
    link_close(&peer->link, reason, NULL);
    report_closed(peer, now);
}

static void take_answer(Peer *peer, const Route *route, const Packet *packet) {
    Gateway *gateway = peer->gateway;
    if (!route_same_peer(route, &peer->move.route) ||
        sodium_memcmp(packet->payload, peer->move.token, ECHO_SIZE) != 0) {
        return;
    }
    // Otherwise joining from many addresses and then moving would get round the limit.
    if (!address_same_group(&route->remote, &peer->link.route.remote) &&
        gateway_address_is_full(gateway, &route->remote)) {
        gateway->stats.drops[DROP_ADDRESS_FULL]++;
    } else {
        peer->link.route = *route;
        gateway->stats.moves++;
    }
    peer->move = (PathChallenge){.challenge_at = peer->move.challenge_at};
}

static void challenge(Peer *peer, Micros now, const Route *route) {
    PathChallenge *move = &peer->move;
    if (now < move->challenge_at) {
        return;
    }
    if (!route_same_peer(route, &move->route)) {
        move->route = *route;
        entropy_fill(&peer->gateway->entropy, move->token, ECHO_SIZE);
    }
    move->challenge_at = now + CHALLENGE_INTERVAL;
    link_send_packet(&peer->link, route, PACKET_CHALLENGE, move->token, ECHO_SIZE);
}

// An authentic packet came from a new address. A source address can be forged, so the new one gets
// nothing but a challenge until it answers, and everything else still goes to the old one.
static void follow_move(Peer *peer, Micros now, const Route *route, const Packet *packet) {
    if (packet->size < ECHO_SIZE || route->remote.port == 0) {
        return; // a challenge would be larger than the packet, or could not be delivered
    }
    if (packet->type == PACKET_ANSWER) {
        take_answer(peer, route, packet);
    } else if (packet->newest) { // an older one may be a late copy from the address it left
        challenge(peer, now, route);
    }
}

static void receive_authentic(Peer *peer, Micros now, const Route *route, const Packet *packet) {
    Link *link = &peer->link;
    bool same_route = route_same_peer(route, &link->route);
    if (peer->state == PEER_LINGERING) {
        if (same_route && link->state == LINK_CLOSED_HERE && packet->type != PACKET_CLOSE) {
            link_repeat_close(link);
        }
        return;
    }
    if (!same_route) {
        follow_move(peer, now, route, packet);
    } else if (packet->newest) {
        memcpy(link->route.local_ip, route->local_ip, sizeof route->local_ip);
    }

    link_receive(link, now, packet);
    if (peer->state != PEER_CONNECTED) {
        return; // a callback closed it
    }
    if (link->state != LINK_OPEN) {
        report_closed(peer, now);
    } else if (packet->type == PACKET_ACK) {
        schedule(peer, now); // it may have let more segments out; nothing else hastens a deadline
    }
}

static void receive_sealed(Gateway *gateway, Micros now, const Route *route, const uint8_t *bytes,
                           size_t size) {
    uint64_t *drops = gateway->stats.drops;
    uint32_t id = packet_connection_id(bytes);
    uint32_t index = id & INDEX_MASK;
    Peer *peer = index < gateway->peers_touched ? &gateway->peers[index] : NULL;
    if (peer == NULL || peer->state == PEER_FREE || peer->link.id != id) {
        drops[DROP_UNKNOWN_CONNECTION]++;
        return;
    }
    Rate rate = gateway->config.fast_peers ? FAST_PACKET_RATE : PACKET_RATE;
    Packet packet;
    OpenResult result = packet_open(&peer->link.receive_cipher, bytes, size, &packet);
    if (result != OPEN_OK) {
        drops[result == OPEN_FORGED ? DROP_FORGED : DROP_REPLAYED]++;
    } else if (!bucket_take(&peer->packets, rate, now)) {
        // Counted only once authentic, or a stranger could use up a player's allowance.
        drops[DROP_PACKET_RATE]++;
    } else {
        receive_authentic(peer, now, route, &packet);
    }
}

void gateway_receive(Gateway *gateway, Micros now, const Route *route, const uint8_t *bytes,
                     size_t size) {
    gateway->stats.traffic.packets_in++;
    gateway->stats.traffic.bytes_in += size;
    if (packet_is_sealed(bytes, size)) {
        receive_sealed(gateway, now, route, bytes, size);
    } else {
        gateway_receive_clear(gateway, now, route, bytes, size);
    }
}

void gateway_update(Gateway *gateway, Micros now) {
    while (gateway_deadline(gateway) <= now) {
        Peer *peer = &gateway->peers[peer_timers_first(&gateway->timers).peer];
        if (peer->state == PEER_LINGERING) {
            peer->state = PEER_FREE;
            link_destroy(&peer->link);
            peer_timers_set(&gateway->timers, peer->id.index, NEVER);
            continue;
        }
        link_update(&peer->link, now);
        if (peer->link.state == LINK_OPEN) {
            schedule(peer, now);
        } else {
            report_closed(peer, now);
        }
    }
}

Micros gateway_deadline(const Gateway *gateway) {
    return peer_timers_first(&gateway->timers).due;
}

void gateway_use_short_fragments(Gateway *gateway, PeerId peer) {
    Peer *found = find_peer(gateway, peer);
    if (found != NULL) {
        found->link.short_fragments = true;
    }
}

bool gateway_send(Gateway *gateway, PeerId peer, const uint8_t *bytes, size_t size) {
    Peer *found = find_peer(gateway, peer);
    return found != NULL && link_send(&found->link, bytes, size);
}

bool gateway_send_reliable(Gateway *gateway, Micros now, PeerId peer, const uint8_t *bytes,
                           size_t size) {
    Peer *found = find_peer(gateway, peer);
    if (found == NULL) {
        return false;
    }
    bool queued = link_send_reliable(&found->link, now, bytes, size);
    schedule(found, now);
    return queued;
}

void gateway_close(Gateway *gateway, Micros now, PeerId peer, CloseReason reason,
                   const char *text) {
    Peer *found = find_peer(gateway, peer);
    if (found != NULL) {
        link_close(&found->link, reason, text);
        retire(found, now);
    }
}

void gateway_close_route(Gateway *gateway, Micros now, const Route *route) {
    for (uint32_t i = 0; i < gateway->peers_touched; i++) {
        Peer *peer = &gateway->peers[i];
        if (peer->state == PEER_CONNECTED && route_same_peer(&peer->link.route, route)) {
            link_close(&peer->link, CLOSE_TIMED_OUT, NULL);
            report_closed(peer, now);
        }
    }
}

bool gateway_peer_info(const Gateway *gateway, Micros now, PeerId peer, PeerInfo *info) {
    const Peer *found = find_peer(gateway, peer);
    if (found == NULL) {
        return false;
    }
    *info = (PeerInfo){
        .key = found->key,
        .address = found->link.route.remote,
        .carrier = found->link.route.carrier,
        .round_trip = found->link.round_trip,
        .silence = link_silence(&found->link, now),
        .backlog = found->link.outgoing.backlog,
    };
    return true;
}

const GatewayStats *gateway_stats(const Gateway *gateway) {
    return &gateway->stats;
}
