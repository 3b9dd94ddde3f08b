#include "tests/support/netsim.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/dice.h"

// Linux waits a round trip and this much before it resends. It is often quicker, by way of
// duplicate acknowledgements, so this is the worse case.
#define TCP_LEAST_TIMEOUT MILLISECONDS(200)
#define TCP_LONGEST_TIMEOUT SECONDS(60)

enum {
    IP_AND_UDP_HEADERS = 28,
};

typedef struct Datagram {
    struct Datagram *later;
    Micros arrival;
    NetAddress from, to;
    size_t size;
    uint8_t bytes[];
} Datagram;

struct Netsim {
    Micros now;
    Dice dice;
    Tap tap;
    Datagram *in_flight; // in order of arrival
    int host_count;
    NetHost hosts[NETSIM_MAX_HOSTS];
};

Netsim *netsim_create(uint64_t seed) {
    Netsim *network = calloc(1, sizeof *network);
    if (!network) {
        abort();
    }
    network->dice.state = seed;
    network->now = SECONDS(1);
    return network;
}

void netsim_destroy(Netsim *network) {
    while (network->in_flight) {
        Datagram *datagram = network->in_flight;
        network->in_flight = datagram->later;
        free(datagram);
    }
    free(network);
}

void netsim_set_tap(Netsim *network, Tap tap) {
    network->tap = tap;
}

NetAddress netsim_address(int number, uint16_t port) {
    return (NetAddress){
        .ip = {[10] = 0xff,
               0xff,
               127,
               (uint8_t)(number >> 16),
               (uint8_t)(number >> 8),
               (uint8_t)number},
        .port = port,
    };
}

NetHost *netsim_attach(Netsim *network, NetAddress address, Line line, Receiver receiver) {
    if (network->host_count == NETSIM_MAX_HOSTS) {
        abort();
    }
    NetHost *host = &network->hosts[network->host_count++];
    *host = (NetHost){.address = address, .line = line, .receiver = receiver, .network = network};
    return host;
}

static NetHost *host_at(Netsim *network, const NetAddress *address) {
    for (int i = 0; i < network->host_count; i++) {
        NetHost *host = &network->hosts[i];
        if (host->address.port == address->port &&
            memcmp(host->address.ip, address->ip, sizeof address->ip) == 0) {
            return host;
        }
    }
    return NULL;
}

// Bursts follow a two-state chain: their lengths are geometric, so some are far above the mean.
static bool loses(Dice *dice, const Line *line, bool *losing) {
    double chance = line->loss;
    if (line->burst > 0 && line->loss < 1) {
        chance = *losing ? 1 - 1 / line->burst : line->loss / (1 - line->loss) / line->burst;
    }
    *losing = dice_share(dice) < chance;
    return *losing;
}

static Micros crossing_time(Dice *dice, const Line *line) {
    return line->delay + (Micros)(dice_share(dice) * (double)line->jitter);
}

static void start_due_dropout(NetHost *host) {
    Netsim *network = host->network;
    const Line *line = &host->line;
    while (line->dropout_period > 0 && host->next_dropout <= network->now) {
        if (host->next_dropout > 0) {
            host->up.dropout_ends = host->next_dropout + line->dropout;
            host->down.dropout_ends = line->uplink_drops_alone ? 0 : host->up.dropout_ends;
        }
        host->next_dropout =
            (host->next_dropout > 0 ? host->next_dropout : network->now) +
            (Micros)((0.5 + dice_share(&network->dice)) * (double)line->dropout_period);
    }
}

// When a datagram that reaches the host's line at `time` gets onto it, or NEVER if it is lost.
static Micros enter_line(NetHost *host, LineState *state, Micros time, size_t size) {
    const Line *line = &host->line;
    start_due_dropout(host);
    Micros timeout = 2 * line->delay + TCP_LEAST_TIMEOUT;
    while (loses(&host->network->dice, line, &state->losing) || time < state->dropout_ends) {
        if (!line->tcp || timeout > TCP_LONGEST_TIMEOUT) {
            return NEVER;
        }
        time += timeout;
        timeout *= 2;
    }
    if (line->mtu > 0 && size > line->mtu) {
        return NEVER;
    }
    if (line->bytes_per_second == 0) {
        return time;
    }
    if (state->busy_until - time > line->queue) {
        return NEVER;
    }
    state->busy_until = later_of(state->busy_until, time) +
                        SECONDS(size + IP_AND_UDP_HEADERS) / line->bytes_per_second;
    return state->busy_until;
}

static Micros leave_line(NetHost *host, LineState *state, Micros time) {
    time += crossing_time(&host->network->dice, &host->line);
    state->last_arrival = host->line.tcp ? later_of(time, state->last_arrival) : time;
    return state->last_arrival;
}

static void launch(NetHost *from, NetHost *to, Micros wait, const uint8_t *bytes, size_t size) {
    Netsim *network = from->network;
    Datagram *datagram = malloc(sizeof *datagram + size);
    if (!datagram) {
        abort();
    }
    datagram->arrival = leave_line(to, &to->down, leave_line(from, &from->up, network->now + wait));
    datagram->from = from->address;
    datagram->to = to->address;
    datagram->size = size;
    memcpy(datagram->bytes, bytes, size);

    Datagram **place = &network->in_flight;
    while (*place && (*place)->arrival <= datagram->arrival) {
        place = &(*place)->later;
    }
    datagram->later = *place;
    *place = datagram;
}

static void send_datagram(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    NetHost *from = context;
    Netsim *network = from->network;
    if (size > MAX_DATAGRAM) {
        abort();
    }
    if (network->tap.see) {
        network->tap.see(network->tap.context, &from->address, &route->remote, bytes, size);
    }
    NetHost *to = host_at(network, &route->remote);
    Micros time = to ? enter_line(from, &from->up, network->now, size) : NEVER;
    time = time == NEVER ? NEVER : enter_line(to, &to->down, time, size);
    if (time == NEVER) {
        return;
    }
    launch(from, to, time - network->now, bytes, size);
    if (dice_share(&network->dice) < from->line.duplicates + to->line.duplicates) {
        launch(from, to, time - network->now, bytes, size);
    }
}

Sender netsim_sender(NetHost *host) {
    return (Sender){send_datagram, host};
}

void netsim_inject(Netsim *network, NetAddress from, NetAddress to, const uint8_t *bytes,
                   size_t size) {
    const NetHost *host = host_at(network, &to);
    if (host && host->receiver.receive) {
        Route route = {.remote = from};
        memcpy(route.local_ip, to.ip, sizeof route.local_ip);
        host->receiver.receive(host->receiver.context, &route, bytes, size);
    }
}

Micros netsim_now(const Netsim *network) {
    return network->now;
}

Micros netsim_clock(const NetHost *host) {
    return host->network->now + (Micros)((double)host->network->now * host->drift);
}

Micros netsim_next_arrival(const Netsim *network) {
    return network->in_flight ? network->in_flight->arrival : INT64_MAX;
}

void netsim_advance(Netsim *network, Micros until) {
    while (network->in_flight && network->in_flight->arrival <= until) {
        Datagram *datagram = network->in_flight;
        network->in_flight = datagram->later;
        network->now = datagram->arrival;
        netsim_inject(network, datagram->from, datagram->to, datagram->bytes, datagram->size);
        free(datagram);
    }
    if (until > network->now) {
        network->now = until;
    }
}
