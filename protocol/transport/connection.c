#include "protocol/transport/connection.h"

#include "protocol/transport/handshake.h"
#include "protocol/transport/link.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// Resends are spread at random, so that a crowd rejoining a restarted server does not keep step.
#define LEAST_RESEND_DELAY MILLISECONDS(150)
#define RESEND_SPREAD MILLISECONDS(150)
// After this long the server has probably forgotten us, or our address has changed: start over.
#define STEP_TIMEOUT SECONDS(3)
#define LOSS_WEIGHT (1.0F / 32) // of one packet

static const VersionRange VERSIONS = {PROTOCOL_VERSION, PROTOCOL_VERSION};

struct Connection {
    ConnectionConfig config;
    ConnectionStatus status;
    Entropy entropy;
    Link link;

    // While joining:
    HandshakePacket request; // sent again until it is answered
    uint64_t nonce;          // until an address answers, each gets this plus its index
    Noise noise;
    Micros resend_at, restart_at, give_up_at;
};

static void transmit(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    Connection *connection = context;
    connection->status.traffic.packets_out++;
    connection->status.traffic.bytes_out += size;
    connection->config.sender.send(connection->config.sender.context, route, bytes, size);
}

static Route route_to(const Connection *connection, NetAddress address) {
    return (Route){.remote = address, .carrier = (uint8_t)connection->config.carrier};
}

static void end(Connection *connection, ConnectionEnd how, CloseReason reason) {
    connection->status.state = CONNECTION_CLOSED;
    connection->status.end = how;
    connection->status.reason = reason;
}

static void send_request(Connection *connection, Micros now) {
    HandshakePacket *request = &connection->request;
    const uint8_t *bytes = (const uint8_t *)request;
    if (request->header.type == PACKET_HELLO) {
        for (int i = 0; i < connection->config.address_count; i++) {
            request->header = clear_header(PACKET_HELLO, connection->nonce + (uint64_t)i);
            Route route = route_to(connection, connection->config.addresses[i]);
            transmit(connection, &route, bytes, sizeof request->hello);
        }
    } else {
        Route route = route_to(connection, connection->status.address);
        bool is_init = request->header.type == PACKET_INIT;
        transmit(connection, &route, bytes, is_init ? sizeof(InitPacket) : sizeof(FinishPacket));
    }
    connection->resend_at =
        now + LEAST_RESEND_DELAY + entropy_u32(&connection->entropy) % RESEND_SPREAD;
}

static void begin_step(Connection *connection, Micros now) {
    bool is_hello = connection->request.header.type == PACKET_HELLO;
    connection->restart_at = is_hello ? NEVER : now + STEP_TIMEOUT;
    send_request(connection, now);
}

static void say_hello(Connection *connection, Micros now) {
    entropy_fill(&connection->entropy, &connection->nonce, sizeof connection->nonce);
    HelloPacket *hello = &connection->request.hello;
    *hello = (HelloPacket){.header.type = PACKET_HELLO, .versions = VERSIONS};
    memcpy(hello->magic, HANDSHAKE_MAGIC, sizeof hello->magic);
    begin_step(connection, now);
}

Connection *connection_create(const ConnectionConfig *config, Micros now) {
    assert(config->address_count > 0 && config->address_count <= MAX_SERVER_ADDRESSES);
    Connection *connection = calloc(1, sizeof *connection);
    if (connection == NULL) {
        return NULL;
    }
    connection->config = *config;
    connection->entropy = entropy_make(config->seed);
    sodium_memzero(connection->config.seed, SEED_SIZE);
    connection->status.address = config->addresses[0];
    connection->status.heard_at = now;
    connection->give_up_at = now + LINK_TIMEOUT;
    say_hello(connection, now);
    return connection;
}

void connection_destroy(Connection *connection) {
    if (connection != NULL) {
        link_destroy(&connection->link);
        sodium_memzero(connection, sizeof *connection);
        free(connection);
    }
}

static void on_cookie(Connection *connection, Micros now, const CookiePacket *reply) {
    if (reply->version < VERSIONS.lowest || reply->version > VERSIONS.highest) {
        end(connection, CONNECTION_END_SEE_REASON, CLOSE_VERSION);
        return;
    }
    uint64_t nonce = load_u64(reply->header.nonce);
    connection->status.address = connection->config.addresses[nonce - connection->nonce];
    connection->nonce = nonce;

    InitPacket *init = &connection->request.init;
    *init = (InitPacket){
        .header = clear_header(PACKET_INIT, nonce),
        .cookie = reply->cookie,
        .versions = VERSIONS,
    };
    handshake_start(&connection->noise, VERSIONS, reply->version, &connection->entropy);
    noise_write_init(&connection->noise, init->noise);
    begin_step(connection, now);
}

static void on_response(Connection *connection, Micros now, const ResponsePacket *reply) {
    const ConnectionConfig *config = &connection->config;
    if (!noise_read_response(&connection->noise, reply->noise)) {
        return;
    }
    connection->status.server_key = connection->noise.remote;
    if (config->pinned && !key_equal(&connection->noise.remote, &config->server_key)) {
        end(connection, CONNECTION_END_WRONG_KEY, CLOSE_OTHER);
        return;
    }
    FinishPacket finish = {
        .header = clear_header(PACKET_FINISH, connection->nonce),
        .cookie = connection->request.init.cookie,
    };
    if (!noise_write_finish(&connection->noise, &config->keys, finish.noise)) {
        return;
    }
    SessionKeys keys = noise_split(&connection->noise);
    connection->link = (Link){
        .send_cipher.key = keys.to_server,
        .receive_cipher.key = keys.to_client,
        .route = route_to(connection, connection->status.address),
        .sender = {transmit, connection},
        .deliver = config->message,
        .context = config->context,
    };
    link_start(&connection->link, now);
    connection->request.finish = finish;
    begin_step(connection, now);
}

static void receive_clear(Connection *connection, Micros now, const HandshakePacket *reply) {
    uint8_t asked = connection->request.header.type;
    uint64_t nonces = asked == PACKET_HELLO ? (uint64_t)connection->config.address_count : 1;
    if (load_u64(reply->header.nonce) - connection->nonce >= nonces) {
        return;
    }
    if (reply->header.type == PACKET_REFUSAL) {
        end(connection, CONNECTION_END_SEE_REASON, close_reason_from_wire(reply->refusal.reason));
    } else if (reply->header.type == PACKET_COOKIE && asked == PACKET_HELLO) {
        on_cookie(connection, now, &reply->cookie);
    } else if (reply->header.type == PACKET_RESPONSE && asked == PACKET_INIT) {
        on_response(connection, now, &reply->response);
    }
}

static void read_link_status(Connection *connection) {
    const Link *link = &connection->link;
    ConnectionStatus *status = &connection->status;
    status->round_trip = link->round_trip;
    status->heard_at = link->heard_at;
    if (link->state != LINK_OPEN) {
        memcpy(status->text, link->text, sizeof status->text);
        end(connection, CONNECTION_END_SEE_REASON, link->reason);
    }
}

// A packet that was only overtaken counts as lost until it comes.
static void measure_loss(float *loss, const Packet *packet, uint64_t expected) {
    if (!packet->newest) {
        *loss = *loss > LOSS_WEIGHT ? *loss - LOSS_WEIGHT : 0;
        return;
    }
    for (uint64_t lost = 0; lost < packet->counter - expected && lost < REPLAY_WINDOW; lost++) {
        *loss += (1 - *loss) * LOSS_WEIGHT;
    }
    *loss -= *loss * LOSS_WEIGHT;
}

static void receive_sealed(Connection *connection, Micros now, const uint8_t *bytes, size_t size) {
    Link *link = &connection->link;
    uint64_t expected = link->receive_cipher.next_counter;
    Packet packet;
    if (connection->request.header.type != PACKET_FINISH ||
        packet_open(&link->receive_cipher, bytes, size, &packet) != OPEN_OK) {
        return;
    }
    if (connection->status.state == CONNECTION_JOINING) {
        connection->status.state = CONNECTION_OPEN;
        link->id = packet_connection_id(bytes);
        link_ping(link, now);
    }
    measure_loss(&connection->status.loss, &packet, expected);
    link_receive(link, now, &packet);
    read_link_status(connection);
}

void connection_receive(Connection *connection, Micros now, const uint8_t *bytes, size_t size) {
    ConnectionStatus *status = &connection->status;
    HandshakePacket reply;
    status->traffic.packets_in++;
    status->traffic.bytes_in += size;
    if (status->state != CONNECTION_CLOSED && packet_is_sealed(bytes, size)) {
        receive_sealed(connection, now, bytes, size);
    } else if (status->state == CONNECTION_JOINING && handshake_read(bytes, size, &reply)) {
        receive_clear(connection, now, &reply);
    }
}

static void keep_joining(Connection *connection, Micros now) {
    if (now >= connection->give_up_at) {
        end(connection, CONNECTION_END_NO_ANSWER, CLOSE_TIMED_OUT);
    } else if (now >= connection->restart_at) {
        say_hello(connection, now);
    } else if (now >= connection->resend_at) {
        send_request(connection, now);
    }
}

void connection_update(Connection *connection, Micros now) {
    if (connection->status.state == CONNECTION_JOINING) {
        keep_joining(connection, now);
    } else if (connection->status.state == CONNECTION_OPEN) {
        link_update(&connection->link, now);
        read_link_status(connection);
    }
}

bool connection_send(Connection *connection, const uint8_t *bytes, size_t size) {
    return connection->status.state == CONNECTION_OPEN && link_send(&connection->link, bytes, size);
}

bool connection_send_reliable(Connection *connection, Micros now, const uint8_t *bytes,
                              size_t size) {
    if (connection->status.state != CONNECTION_OPEN) {
        return false;
    }
    bool queued = link_send_reliable(&connection->link, now, bytes, size);
    read_link_status(connection);
    return queued;
}

void connection_ping(Connection *connection, Micros now) {
    if (connection->status.state == CONNECTION_OPEN) {
        link_ping(&connection->link, now);
    }
}

void connection_close(Connection *connection, CloseReason reason) {
    if (connection->status.state == CONNECTION_OPEN) {
        link_close(&connection->link, reason, NULL);
        read_link_status(connection);
    } else if (connection->status.state == CONNECTION_JOINING) {
        end(connection, CONNECTION_END_SEE_REASON, reason);
    }
}

const ConnectionStatus *connection_status(const Connection *connection) {
    return &connection->status;
}
