// Detects a server's restart before the connection times out. A restarted server has lost our
// session keys, so it cannot tell us securely. When the connection falls silent we open a second
// one, and switch to it if the same server keeps answering only there.
#include "client/core/client_internal.h"

// Pings come first, since they cost the server less than a handshake and cure most silences.
#define SILENCE_BEFORE_STANDBY MILLISECONDS(1500)
#define PROBE_INTERVAL MILLISECONDS(100)
#define TRIAL_TIME MILLISECONDS(500)
#define RETRY_DELAY MILLISECONDS(500)

void standby_drop(Client *client) {
    Standby *standby = &client->standby;
    if (standby->connection) {
        connection_close(standby->connection, CLOSE_LEFT);
        client_destroy_connection(client, standby->connection);
        standby->connection = NULL;
    }
}

static void keep_trying(Client *client) {
    Standby *standby = &client->standby;
    Micros silence = client->now - connection_status(client->connection)->heard_at;
    if (standby->connection) {
        connection_update(standby->connection, client->now);
    } else if (silence >= SILENCE_BEFORE_STANDBY && client->now >= standby->retry_at) {
        standby->connection = client_create_connection(client, &client->state.server_key);
        standby->trial_ends_at = NEVER;
    }
    if (client->now >= standby->probe_at) {
        standby->probe_at = client->now + PROBE_INTERVAL;
        connection_ping(client->connection, client->now);
        if (standby->connection) {
            connection_ping(standby->connection, client->now);
        }
    }
}

Connection *standby_update(Client *client) {
    Standby *standby = &client->standby;
    if (!client->state.server_silent) {
        standby_drop(client);
        return NULL;
    }
    keep_trying(client);
    Connection *connection = standby->connection;
    if (!connection) {
        return NULL;
    }
    const ConnectionStatus *status = connection_status(connection);
    if (status->state == CONNECTION_CLOSED) {
        // A refusal can be forged, so it says nothing about the first connection.
        standby_drop(client);
        standby->retry_at = client->now + RETRY_DELAY;
    } else if (status->state == CONNECTION_OPEN) {
        standby->trial_ends_at = earlier_of(standby->trial_ends_at, client->now + TRIAL_TIME);
        if (status->heard_at >= standby->trial_ends_at) {
            standby->connection = NULL;
            return connection;
        }
    }
    return NULL;
}
