#include "tests/support/netsim.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/dice.h"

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

static void launch(const NetHost *from, const NetHost *to, const uint8_t *bytes, size_t size) {
    Netsim *network = from->network;
    Datagram *datagram = malloc(sizeof *datagram + size);
    if (!datagram) {
        abort();
    }
    datagram->arrival = network->now + crossing_time(&network->dice, &from->line);
    datagram->arrival += crossing_time(&network->dice, &to->line);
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
    if (!to || loses(&network->dice, &from->line, &from->losing_up) ||
        loses(&network->dice, &to->line, &to->losing_down)) {
        return;
    }
    launch(from, to, bytes, size);
    if (dice_share(&network->dice) < from->line.duplicates + to->line.duplicates) {
        launch(from, to, bytes, size);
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
