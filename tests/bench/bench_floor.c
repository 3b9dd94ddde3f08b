// The least that any server must do for a given traffic: receive, open, seal and send. It uses the
// real server's socket and wakes as often, so the ratio between the two is the cost of the game.
//
// bench_server.py runs it twice: as the server, and with --join as that server's players.
#include "common/base/address.h"
#include "common/base/macros.h"
#include "common/os/options.h"
#include "common/os/ticker.h"
#include "common/os/udp.h"
#include "common/platform/platform.h"
#include "protocol/transport/packet.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Peer {
    Udp *udp;
    Route route;
    SendCipher send_cipher;
    ReceiveCipher receive_cipher;
} Peer;

typedef struct Floor {
    int players, rate, size, join, wake_ms;
    Peer *peers;
    Udp *shared; // when serving
    Micros began;
    int64_t turns;
    uint64_t opened, sent;
} Floor;

static void on_datagram(void *context, Micros now, const Route *route, const uint8_t *bytes,
                        size_t size) {
    (void)now;
    Floor *run = context;
    if (!packet_is_sealed(bytes, size) || packet_connection_id(bytes) >= (uint32_t)run->players) {
        return;
    }
    Peer *peer = &run->peers[packet_connection_id(bytes)];
    Packet packet;
    if (packet_open(&peer->receive_cipher, bytes, size, &packet) == OPEN_OK) {
        peer->route = *route;
        run->opened++;
    }
}

// Peers take turns, evenly spread in time.
static Micros send_what_is_due(void *context, Micros now) {
    static const uint8_t payload[MAX_PAYLOAD];
    Floor *run = context;
    if (run->shared) {
        udp_drain(run->shared);
    }
    for (int64_t due = (now - run->began) * run->rate / SECONDS(1); run->turns < due;) {
        uint32_t id = (uint32_t)(run->turns++ % run->players);
        Peer *peer = &run->peers[id];
        if (!run->shared) {
            udp_set_waking(peer->udp, false); // as a bot does, which spares the sender a wake-up
            udp_drain(peer->udp);
        }
        if (peer->route.remote.port != 0) {
            uint8_t datagram[MAX_DATAGRAM];
            size_t size = packet_seal(&peer->send_cipher, PACKET_MESSAGE, id, payload,
                                      (size_t)run->size - PACKET_OVERHEAD, datagram);
            udp_send(peer->udp, &peer->route, datagram, size);
            run->sent++;
        }
    }
    if (run->shared) {
        udp_flush(run->shared);
    }
    return now + MILLISECONDS(run->wake_ms - 1) + 1; // timers round up to whole milliseconds
}

static int open_sockets(Floor *run, uv_loop_t *loop) {
    UdpConfig config = {.bind = address_ipv4(127, 0, 0, 1, 0),
                        .serving = !run->join,
                        .receive = on_datagram,
                        .context = run};
    int error = run->join ? 0 : udp_open(loop, &config, &run->shared);
    for (Peer *peer = run->peers; !error && peer < run->peers + run->players; peer++) {
        peer->udp = run->shared;
        if (run->join) {
            peer->route.remote = address_ipv4(127, 0, 0, 1, (uint16_t)run->join);
            error = udp_open(loop, &config, &peer->udp);
        }
    }
    return error;
}

static void print_counts(uv_signal_t *signal, int number) {
    (void)number;
    const Floor *run = signal->data;
    printf("opened %" PRIu64 " sent %" PRIu64 "\n", run->opened, run->sent);
    fflush(stdout);
}

int main(int argc, char **argv) {
    static Floor run = {.players = 1000, .rate = 30000, .size = 64, .wake_ms = 1};
    const Option options[] = {
        {"players", "N", "How many", .number = &run.players, .lowest = 1, .highest = 60000},
        {"rate", "N", "Datagrams to send each second, over all players", .number = &run.rate,
         .lowest = 1, .highest = 10000000},
        {"size", "BYTES", "Of each", .number = &run.size, .lowest = PACKET_OVERHEAD + 1,
         .highest = MAX_DATAGRAM},
        {"wake", "MS", "Time between wake-ups", .number = &run.wake_ms, .lowest = 1, .highest = 50},
        {"join", "PORT", "Be the players of the floor at this loopback port", .number = &run.join,
         .lowest = 1, .highest = UINT16_MAX},
    };
    CommandLine line = {.program = "bench-floor",
                        .usage = "[OPTIONS]",
                        .summary = "Moves sealed datagrams until killed. SIGHUP prints its counts.",
                        .options = options,
                        .option_count = COUNT_OF(options)};
    int status = options_parse(&line, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    uv_loop_t *loop = uv_default_loop();
    run.peers = calloc(run.players, sizeof *run.peers);
    int error = run.peers && sodium_init() >= 0 ? open_sockets(&run, loop) : UV_ENOMEM;
    if (error) {
        fprintf(stderr, "bench-floor: %s\n", uv_strerror(error));
        return EXIT_FAILURE;
    }
    uv_signal_t hangup = {.data = &run};
    uv_signal_init(loop, &hangup);
    uv_signal_start(&hangup, print_counts, SIGHUP);
    if (run.shared) {
        udp_set_waking(run.shared, false);
        printf("port %d\n", udp_address(run.shared).port);
        fflush(stdout);
    }
    Ticker ticker;
    ticker_init(&ticker, loop, send_what_is_due, &run);
    run.began = platform_now();
    ticker_wake_by(&ticker, run.began);
    return uv_run(loop, UV_RUN_DEFAULT);
}
