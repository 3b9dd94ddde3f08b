#include "tests/support/echo.h"

#include "protocol/transport/wire.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static void on_connected(void *context, Micros now, PeerId peer) {
    (void)now;
    Echo *echo = context;
    echo->newest_peer = peer;
}

static void on_message(void *context, Micros now, PeerId peer, Delivery message) {
    Echo *echo = context;
    echo->messages++;
    if (echo->mute) {
        return;
    }
    if (message.reliable) {
        gateway_send_reliable(echo->gateway, now, peer, message.bytes, message.size);
    } else {
        gateway_send(echo->gateway, peer, message.bytes, message.size);
    }
}

static void on_disconnected(void *context, Micros now, PeerId peer, CloseReason reason) {
    (void)now;
    (void)peer;
    Echo *echo = context;
    echo->disconnects++;
    echo->last_reason = reason;
}

static size_t write_fullest_status(void *context, uint8_t *bytes, size_t capacity) {
    (void)context;
    memset(bytes, 's', capacity);
    return capacity;
}

static void server_receives(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Echo *echo = context;
    if (!echo->stalled) {
        gateway_receive(echo->gateway, netsim_now(echo->network), route, bytes, size);
    }
}

Echo *echo_create(uint64_t seed, int max_peers, int max_per_address) {
    Echo *echo = calloc(1, sizeof *echo);
    if (echo == NULL || sodium_init() < 0) {
        abort();
    }
    store_u64(echo->entropy.key, seed);
    echo->keys = key_pair_generate(&echo->entropy);
    echo->network = netsim_create(seed);
    echo->host = netsim_attach(echo->network, netsim_address(1, DEFAULT_PORT), (Line){0},
                               (Receiver){server_receives, echo});
    GatewayConfig config = {
        .keys = echo->keys,
        .max_peers = max_peers,
        .max_per_address = max_per_address,
        .sender = netsim_sender(echo->host),
        .events = {on_connected, on_message, on_disconnected, write_fullest_status, echo},
    };
    entropy_fill(&echo->entropy, config.seed, SEED_SIZE);
    echo->gateway = gateway_create(&config);
    echo->stats = gateway_stats(echo->gateway);
    return echo;
}

void echo_destroy(Echo *echo) {
    for (int i = 0; i < echo->caller_count; i++) {
        connection_destroy(echo->callers[i].connection);
    }
    gateway_destroy(echo->gateway);
    netsim_destroy(echo->network);
    free(echo);
}

uint64_t echo_digest(uint64_t digest, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digest = digest * 31 + bytes[i];
    }
    return digest * 31 + size;
}

static void on_echo(void *context, Micros now, Delivery message) {
    (void)now;
    Caller *caller = context;
    caller->last_size = message.size;
    if (message.reliable) {
        caller->reliable++;
        caller->digest = echo_digest(caller->digest, message.bytes, message.size);
    } else {
        caller->unreliable++;
    }
}

static void caller_receives(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    Caller *caller = context;
    connection_receive(caller->connection, netsim_now(caller->host->network), bytes, size);
}

ConnectionConfig echo_config(Echo *echo) {
    ConnectionConfig config = {
        .addresses = {echo->host->address},
        .address_count = 1,
        .keys = key_pair_generate(&echo->entropy),
        .pinned = true,
        .server_key = echo->keys.public_key,
    };
    entropy_fill(&echo->entropy, config.seed, SEED_SIZE);
    return config;
}

Caller *echo_call_with(Echo *echo, NetAddress from, Line line, ConnectionConfig config) {
    if (echo->caller_count == MAX_CALLERS) {
        abort();
    }
    Caller *caller = &echo->callers[echo->caller_count++];
    caller->host = netsim_attach(echo->network, from, line, (Receiver){caller_receives, caller});
    config.sender = netsim_sender(caller->host);
    config.message = on_echo;
    config.context = caller;
    caller->connection = connection_create(&config, netsim_now(echo->network));
    caller->status = connection_status(caller->connection);
    return caller;
}

Caller *echo_call(Echo *echo, Line line) {
    return echo_call_with(echo, netsim_address(2 + echo->caller_count, 5000), line,
                          echo_config(echo));
}

// Updates whatever is due, and returns when something next will be.
static Micros update_due(Echo *echo, Micros now) {
    Micros next = now + MILLISECONDS(10); // the callers' next frame
    if (!echo->stalled) {
        gateway_update(echo->gateway, now);
        next = earlier_of(next, gateway_deadline(echo->gateway));
    }
    for (int i = 0; i < echo->caller_count; i++) {
        connection_update(echo->callers[i].connection, now);
    }
    return earlier_of(next, netsim_next_arrival(echo->network));
}

void echo_run(Echo *echo, Micros span) {
    Micros until = netsim_now(echo->network) + span;
    do {
        Micros next = update_due(echo, netsim_now(echo->network));
        netsim_advance(echo->network, earlier_of(next, until));
    } while (netsim_now(echo->network) < until);
}
