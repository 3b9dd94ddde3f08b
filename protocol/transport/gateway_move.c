// Following a peer whose address has changed. A source address can be forged, so the new one gets
// nothing but a challenge until it answers, and everything else still goes to the old one.
#include "common/base/address.h"
#include "protocol/transport/gateway_internal.h"

#include <sodium.h>

#define CHALLENGE_INTERVAL MILLISECONDS(100)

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

void gateway_follow(Peer *peer, Micros now, const Route *route, const Packet *packet) {
    if (packet->size < ECHO_SIZE || route->remote.port == 0) {
        return; // too small to pay for a challenge, or from nowhere
    }
    if (packet->type == PACKET_ANSWER) {
        take_answer(peer, route, packet);
    } else if (packet->newest) { // an older one may be a late copy from the address it left
        challenge(peer, now, route);
    }
}
